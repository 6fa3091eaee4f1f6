-- Runs without a logical date, and the guards that people write for them. Leaving the key out and
-- setting it to None differ on most of these.
local t = require "airpact"

local case = t.with { run = t.asset_triggered() }

for _, row in ipairs {
  { "is defined", "{{ logical_date is defined }}" },
  { "is none", "{{ logical_date is none }}" },
  { "compared with none", "{{ logical_date == none }}" },
  { "as a condition", "{% if logical_date %}dated{% else %}undated{% endif %}" },
  { "before or", "{{ logical_date or dag_run.run_after }}" },
  { "with default", "{{ logical_date | default('undated') }}" },
  { "with default for false values", "{{ logical_date | default('undated', true) }}" },
  { "guarded by is defined", "{{ logical_date.year if logical_date is defined else 'undated' }}" },
  { "in a branch not taken", "{{ logical_date.year if dag_run.logical_date else 'undated' }}" },
  { "with an attribute", "year={{ logical_date.year }}" },
  { "with a call", "{{ logical_date.strftime('%Y') }}" },
  { "through the ds filter", "day={{ logical_date | ds }}" },
  { "minus a timedelta", "{{ logical_date - macros.timedelta(days=1) }}" },
  { "joined with a tilde", "{{ 'out/' ~ logical_date }}" },
  { "assigned and never read", "{% set day = logical_date %}fine" },
} do
  case("an absent logical_date " .. row[1]) { template = row[2] }
end

case "an absent ds with default" { template = "{{ ds | default(dag_run.run_after | ds) }}" }
case "an absent ds given to ds_add" { template = "{{ macros.ds_add(ds, -1) }}" }
case "an absent ds in a slice" { template = "{{ ds[:7] }}" }
case "an absent ds in the default of conf.get, although conf has the key" {
  template = "{{ dag_run.conf.get('day', ds) }}",
  run = { conf = { day = "2026-02-02" } },
}

for _, member in ipairs { "logical_date", "data_interval_start", "data_interval_end" } do
  case("dag_run." .. member .. " is None without a date") {
    template = ("{{ dag_run.%s }} {{ dag_run.%s is none }}"):format(member, member),
  }
end

case "a call on the None of dag_run.logical_date" { template = "{{ dag_run.logical_date.strftime('%Y') }}" }
case "the date filters pass None through" {
  template = "{{ dag_run.logical_date | ds }} {{ dag_run.logical_date | ts_nodash }}",
}
case "default doesn't replace the None of dag_run.logical_date" {
  template = "{{ dag_run.logical_date | default('undated') }}",
}
case "falling back to run_after" { template = "{{ (dag_run.logical_date or dag_run.run_after) | ds }}" }
case "the run id without a date" { template = "{{ run_id }}" }
case "a template that reads no date needs none" { template = "{{ dag.dag_id }}.{{ task.task_id }}" }

case "the day of the event that triggered the run" {
  template = "{{ (triggering_asset_events.values() | first | first).timestamp | ds }}",
  run = { asset_events = { { asset = { name = "orders" }, timestamp = "2026-01-19T23:58" } } },
}

t.case "ds on a manual run without a date" { template = "day={{ ds }}", run = t.manual(t.null) }
t.case "logical_date on a manual run without a date" { template = "{{ logical_date }}", run = t.manual(t.null) }
t.case "a guard is skipped when the run has a date" {
  template = "{{ logical_date | default('undated') }} {{ (dag_run.logical_date or dag_run.run_after) | ds }}",
}
