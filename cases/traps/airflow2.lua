-- Names that Airflow 2 had. `airpact diff` shows what an upgrade does to each.
local t = require "airpact"

local case = t.with {
  tags = "upgrade",
  dag = { schedule = { cron_interval = "0 0 * * *" } },
  run = { previous_success = { data_interval_start = "2026-01-19", data_interval_end = "2026-01-20" } },
}

for _, key in ipairs {
  "execution_date", "next_execution_date", "prev_execution_date", "prev_execution_date_success",
  "next_ds", "next_ds_nodash", "prev_ds", "prev_ds_nodash",
  "yesterday_ds", "yesterday_ds_nodash", "tomorrow_ds", "tomorrow_ds_nodash",
  "test_mode", "expanded_ti_count",
} do
  case("Airflow 2 had " .. key) { template = "{{ " .. key .. " }}" }
end

for _, row in ipairs {
  { "conf", "{{ conf.get('core', 'default_timezone') }}" },
  { "triggering_dataset_events", "{{ triggering_dataset_events | length }}" },
  { "dag_run.execution_date", "{{ dag_run.execution_date }}" },
  { "dag_run.is_backfill", "{{ dag_run.is_backfill }}" },
  { "ti.execution_date", "{{ ti.execution_date }}" },
  { "ti.get_dagrun", "{{ ti.get_dagrun().run_id }}" },
  { "ti.dag_run", "{{ ti.dag_run.run_id }}" },
  { "ti.operator", "{{ ti.operator }}" },
  { "dag.schedule_interval", "{{ dag.schedule_interval }}" },
  { "dag.following_schedule", "{{ dag.following_schedule(logical_date) }}" },
} do
  case("Airflow 2 had " .. row[1]) { template = row[2] }
end

case "macros.hive is absent without its provider" { template = "{{ macros.hive is defined }}" }
case "default hides that execution_date is gone" { template = "{{ execution_date | default('1970-01-01') }}" }
case "the replacements for yesterday_ds and tomorrow_ds" {
  template = "{{ macros.ds_add(ds, -1) }} {{ macros.ds_add(ds, 1) }}",
}
case "the replacements for next_ds and prev_execution_date_success" {
  template = "{{ data_interval_end | ds }} {{ prev_data_interval_start_success }}",
}
