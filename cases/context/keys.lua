-- Every key of the context, on every kind of run.
local t = require "airpact"

local RUNS = {
  { "a scheduled run", t.scheduled "2026-03-01" },
  { "a manual run", t.manual "2026-03-01T09:15:30.250000" },
  { "a backfill", t.backfill "2025-12-31" },
  { "an asset-triggered run", t.asset_triggered() },
  { "a manual run without a date", t.manual(t.null) },
}

-- These follow from the run's type and dates.
local VARYING = {
  "ds", "ds_nodash", "ts", "ts_nodash", "ts_nodash_with_tz", "logical_date", "data_interval_start",
  "data_interval_end", "prev_data_interval_start_success", "prev_data_interval_end_success",
  "prev_start_date_success", "prev_end_date_success", "run_id", "task_instance_key_str", "dag_run",
}

-- These print alike on every run.
local STEADY = {
  "conn", "dag", "inlet_events", "inlets", "map_index_template", "outlet_events", "outlets", "params",
  "partition_date", "partition_key", "task", "task_reschedule_count", "task_state_store",
  "triggering_asset_events", "var",
}

for _, run in ipairs(RUNS) do
  for _, key in ipairs(VARYING) do
    t.case(key .. " on " .. run[1]) { template = "{{ " .. key .. " }}", run = run[2] }
  end
  local tests = {}
  for _, key in ipairs { "macros", "ti", "task_instance", table.unpack(STEADY) } do
    tests[#tests + 1] = ("%s={{ %s is defined }}"):format(key, key)
  end
  t.case("the keys that need no date exist on " .. run[1]) { template = table.concat(tests, " "), run = run[2] }
end

for _, key in ipairs(STEADY) do
  t.case(key .. " printed whole") { template = "{{ " .. key .. " }}" }
end

-- Airflow 2 had these, or the Context type declares them, or they exist only in a callback.
local ABSENT = {
  "conf", "exception", "expanded_ti_count", "next_ds", "next_execution_date", "prev_ds", "prev_execution_date",
  "prev_execution_date_success", "reason", "start_date", "templates_dict", "test_mode", "tomorrow_ds",
  "triggering_dataset_events", "try_number",
}

for _, key in ipairs(ABSENT) do
  t.case(key .. " is not a key") { template = "{{ " .. key .. " | default('absent') }}" }
end

t.case "the ids of the DAG and the task are not keys" { template = "{{ dag_id is defined }} {{ task_id is defined }}" }

t.case "a run with a date but no interval has None for its bounds" {
  template = "{{ data_interval_start }} {{ data_interval_end is none }} {{ dag_run.run_after }}",
  run = t.manual("2026-03-01", { data_interval = t.null }),
}

t.case "an asset-triggered run that has a date has ds" {
  template = "{{ ds }} {{ run_id }}",
  run = { type = "asset_triggered" },
}

t.case "a date with an offset is moved to UTC" {
  template = "{{ ds }} {{ ts }} {{ run_id }}",
  run = t.manual "2026-03-01T00:30+05:30",
}

t.case "a run id is whatever the user gave" {
  template = "{{ run_id }}|{{ dag_run.run_id }}|{{ ti.run_id }}",
  run = t.manual("2026-03-01", { id = "rerun 7 (ana's)" }),
}

t.case "a partitioned run has its key" {
  template = "{{ partition_key }} {{ dag_run.partition_key }} {{ partition_date }}",
  run = t.asset_triggered { partition_key = "2026-01-20|eu" },
}

t.case "a partitioned run has its date" {
  template = "{{ partition_date | ds }} {{ [partition_date, dag_run.partition_date] }}",
  run = t.asset_triggered { partition_key = "2026-01-20T07:00:00", partition_date = "2026-01-20T08:00+01:00" },
}

for name, run in pairs {
  ["a scheduled run"] = t.scheduled("2026-03-01", { run_after = "2026-03-02" }),
  ["a backfill"] = t.backfill("2026-03-01", { run_after = "2026-03-02" }),
  ["a manual run"] = t.manual("2026-03-01", { run_after = "2026-03-04T09:15:07.250000" }),
  ["a manual run without a date"] = t.manual(t.null, { run_after = "2026-03-04T09:15" }),
  ["an asset-triggered run"] = t.asset_triggered { run_after = "2026-03-04T09:15" },
  ["an asset-triggered run with a date"] = { type = "asset_triggered", run_after = "2026-03-04T09:15" },
} do
  t.case("the id that Airflow gives " .. name) { template = "{{ run_id }}", run = run }
end

t.case "run_after need not be the end of the interval" {
  template = "{{ dag_run.run_after }} {{ data_interval_end }}",
  run = { run_after = "2026-01-21T04:00+02:00" },
}

t.case "a key that a template sets does not leak into the next field" {
  fields = t.dict { { "first", "{% set ds = 'mine' %}{{ ds }}" }, { "second", "{{ ds }}" } },
}
