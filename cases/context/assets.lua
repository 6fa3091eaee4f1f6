-- Inlets, outlets, and the events that triggered a run.
local t = require "airpact"

local ORDERS = { name = "orders", uri = "s3://lake/orders", extra = { team = "sales" } }
local STOCK = { name = "stock", uri = "s3://lake/stock" }

local EVENTS = {
  { asset = ORDERS, extra = { rows = 12 }, timestamp = "2026-01-20T23:00:00+00:00",
    source_dag_id = "ingest", source_task_id = "copy", source_run_id = "manual__1" },
  { asset = STOCK, timestamp = "2026-01-20T23:10:00+00:00" },
  { asset = ORDERS, extra = { rows = 30 }, timestamp = "2026-01-20T23:20:00+00:00" },
}

local case = t.with {
  run = t.asset_triggered { asset_events = EVENTS },
  task = { inlets = { ORDERS }, outlets = { { name = "report" } } },
}

for _, row in ipairs {
  { "an inlet printed whole", "{{ inlets[0] }}" },
  { "an inlet has a name, a URI and extras", "{{ inlets[0].name }} {{ inlets[0].uri }} {{ inlets[0].extra.team }}" },
  { "an asset with only a name uses it as its URI", "{{ outlets | map(attribute='uri') | join }}" },
  { "the task holds the same inlets", "{{ task.inlets is sameas inlets }}" },
  { "triggering events are counted by asset", "{{ triggering_asset_events | length }}" },
  { "triggering events by asset in a loop",
    "{% for asset, events in triggering_asset_events.items() %}{{ asset.uri }}:{{ events | length }} {% endfor %}" },
  { "the run that sent the first event", "{{ (triggering_asset_events.values() | first | first).source_run_id }}" },
  { "the keys of triggering events have lost their extras", "{{ (triggering_asset_events | first).extra }}" },
  { "triggering events are found by an inlet", "{{ triggering_asset_events[inlets[0]][-1].extra.rows }}" },
  { "triggering events are not found by a URI", "{{ triggering_asset_events['s3://lake/orders'] }}" },
  { "triggering events refuse get with a name", "{{ triggering_asset_events.get('orders') }}" },
  { "triggering events are found by for_asset", "{{ triggering_asset_events.for_asset(name='stock')[0].timestamp }}" },
  { "for_asset refuses an unknown name", "{{ triggering_asset_events.for_asset(name='other') }}" },
  { "an asset that did not trigger has no events but is added",
    "{{ triggering_asset_events[outlets[0]] }} {{ triggering_asset_events | length }}" },
  { "triggering events printed whole", "{{ triggering_asset_events }}" },
  { "an event that no task sent has no source", "{{ triggering_asset_events[inlets[0]][1].source_dag_run }}" },
  { "the run lists its events in order", "{{ dag_run.consumed_asset_events | map(attribute='asset.name') | list }}" },
  { "a consumed event printed whole", "{{ dag_run.consumed_asset_events[0] }}" },
  { "the last event of an inlet", "{{ inlet_events[inlets[0]][-1].extra }}" },
  { "inlet events are found by position", "{{ inlet_events[0] | length }} {{ (inlet_events[0] | last).timestamp }}" },
  { "an inlet event printed whole", "{{ inlet_events[0][0] }}" },
  { "inlet events newest first and limited", "{{ inlet_events[0].ascending(false).limit(1) | map(attribute='extra') | list }}" },
  { "inlet events after a time", "{{ inlet_events.for_asset(name='orders').after('2026-01-20T23:05:00Z') | length }}" },
  { "inlet events refuse an asset that is no inlet", "{{ inlet_events[outlets[0]] }}" },
  { "inlet events print their inlets", "{{ inlet_events }}" },
  { "an outlet event starts empty", "{{ outlet_events[outlets[0]] }} {{ outlet_events | length }}" },
  { "a task with assets has an asset state store", "{{ asset_state_store }}" },
  { "the asset state store must be told which asset", "{{ asset_state_store.get('mark') }}" },
  { "the state of one asset starts empty", "{{ asset_state_store[inlets[0]].get('mark', 0) }}" },
} do
  case(row[1]) { template = row[2] }
end

local SENT = {
  asset = ORDERS, source_dag_id = "ingest", source_task_id = "copy", source_run_id = "manual__1",
  source_dag_run = t.manual("2026-01-19T06:00", { conf = { full = true }, run_after = "2026-01-19T06:00:02" }),
}

for _, row in ipairs {
  { "the day of the run that sent an event", "{{ event.source_dag_run.logical_date | ds }}" },
  { "the run that sent an event printed whole", "{{ [event.source_dag_run] }}" },
  { "the task that sent an event", "{% set sender = event.source_task_instance %}" ..
    "{{ sender.dag_id }} {{ sender.run_id }} {{ sender.task_id }} {{ sender.map_index }} {{ sender.dag_run.conf }}" },
  { "an inlet event has the run that sent it", "{{ inlet_events[0][0].source_dag_run.data_interval_end }}" },
  { "a consumed event lacks the run that sent it", "{{ dag_run.consumed_asset_events[0].source_dag_run is defined }}" },
} do
  t.case(row[1]) {
    template = "{% set event = triggering_asset_events.values() | first | first %}" .. row[2],
    run = t.asset_triggered { asset_events = { SENT } },
    task = { inlets = { ORDERS } },
  }
end

t.case "a task without assets has no asset state store" { template = "{{ asset_state_store is defined }}" }

t.case "the task's state starts empty" { template = "{{ task_state_store.get('job') }} {{ task_state_store.get('job', 'new') }}" }

t.case "no triggering events is false" { template = "{{ 'asset' if triggering_asset_events else 'clock' }}" }

t.case "an asset's URI is put in normal form" {
  template = "{{ inlets | map(attribute='uri') | join(' ') }}",
  task = { inlets = { { uri = "S3://user:made-up@lake/orders/?b=2&a=1#top" }, { uri = "s3://lake" }, { uri = "x-my://A/" } } },
}
