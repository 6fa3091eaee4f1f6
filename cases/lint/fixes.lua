-- What the code that `airpact lint` offers as a fix gives on real Airflow. tests/e2e/fixes.bats
-- holds lint's fixes to these templates, and compares the recorded values.
local t = require "airpact"

local case = t.with { paths = "operator" }

-- Each line is an expression of Airflow 2, and what lint offers for it on Airflow 3.
local REPLACED = {
  { "execution_date", "logical_date" },
  { "yesterday_ds", "macros.ds_add(ds, -1)" },
  { "yesterday_ds_nodash", "macros.ds_add(ds, -1).replace('-', '')" },
  { "tomorrow_ds", "macros.ds_add(ds, 1)" },
  { "tomorrow_ds_nodash", "macros.ds_add(ds, 1).replace('-', '')" },
  { "dag_run.execution_date", "dag_run.logical_date" },
  { "dag_run.external_trigger", "(dag_run.run_type == 'manual')" },
  { "ti.execution_date", "dag_run.logical_date" },
}
local WITH_INTERVALS = {
  { "next_execution_date", "(logical_date if dag_run.run_type == 'manual' else data_interval_end)" },
  { "next_ds", "((logical_date if dag_run.run_type == 'manual' else data_interval_end) | ds)" },
  { "next_ds_nodash", "((logical_date if dag_run.run_type == 'manual' else data_interval_end) | ds_nodash)" },
}
local WITH_PLAIN_SCHEDULES = {
  { "dag.schedule_interval", "dag.schedule" },
}

-- Airflow 2 renders the old expressions and Airflow 3 the new, so their recordings must agree.
local function replaced(name, schedule, run, more)
  local template = ""
  for _, list in ipairs { REPLACED, more } do
    for _, pair in ipairs(list) do
      template = template .. ("{{ %s if yesterday_ds is defined else %s }};"):format(pair[1], pair[2])
    end
  end
  case("replacements keep their values " .. name) { template = template, dag = { schedule = schedule }, run = run }
end

local WEEKDAYS = { cron_interval = "0 0 * * 1-5" }
local FRIDAY = t.scheduled("2026-01-23", { data_interval = { "2026-01-23", "2026-01-26" } })

replaced("over a weekend", WEEKDAYS, FRIDAY, WITH_INTERVALS)
replaced("on a manual run", WEEKDAYS, t.manual "2026-01-21T09:15", WITH_INTERVALS)
replaced("on a backfill", WEEKDAYS, t.backfill "2026-01-20", WITH_INTERVALS)

-- Airflow 2 has no such empty intervals. These share their dates with the first two cases.
local function empty(run, date)
  return run(date, { data_interval = { date, date } })
end

replaced("under a cron string", "0 0 * * 1-5", empty(t.scheduled, "2026-01-23"), WITH_PLAIN_SCHEDULES)
replaced("under a timedelta, by hand", { seconds = 5400 }, empty(t.manual, "2026-01-21T09:15"), WITH_PLAIN_SCHEDULES)

local ANY_DATE = "{{ (dag_run.logical_date or dag_run.run_after) }}"
  .. " {{ ((dag_run.logical_date or dag_run.run_after) | ds) }}"
  .. " {{ ((dag_run.logical_date or dag_run.run_after) | ts_nodash) }}"

case "the fallback date leaves a scheduled run its own" {
  template = { "{{ logical_date }} {{ ds }} {{ ts_nodash }}", ANY_DATE },
}
case "the fallback date of an asset-triggered run is its trigger" { template = ANY_DATE, run = t.asset_triggered() }

case "rewritten names, keys and layouts give what was meant" {
  template = {
    "{% include 'sql/' ~ (params.report) ~ '.sql' %}",
    "s3://lake/{{ ds }}.sql{{ '' }}",
    "{{ var.json['shop-config'].bucket }} {{ params['row-limit'] }}",
    "{{ logical_date.strftime('%Y%m%d %H:%M') }}",
    "{{ (var.value.get('tier', none) or 'basic') }} {{ var.value.get('zone', none) is none }}",
    "{{ (prev_start_date_success or 'first') }} {{ not prev_start_date_success }}",
  },
  dag = { params = { report = "daily", ["row-limit"] = 5 }, files = { ["sql/daily.sql"] = "select '{{ ds }}'" } },
  task = { template_ext = { ".sql" } },
  variables = { ["shop-config"] = t.json { bucket = "north" }, tier = "" },
}
