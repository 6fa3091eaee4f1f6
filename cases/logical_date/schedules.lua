-- The date and interval that each kind of schedule gives. Airflow's own timetable confirms every run
-- here when it is recorded.
local t = require "airpact"

local function scheduled(name, schedule, run, template)
  t.case(name) {
    template = template or "{{ ds }} from {{ data_interval_start }} to {{ data_interval_end }}",
    dag = { schedule = schedule },
    run = run,
  }
end

local function between(start, stop)
  return t.scheduled(start, { data_interval = { start, stop } })
end

local DAILY = { cron_interval = "0 0 * * *" }
local MADRID = { cron_interval = "0 0 * * *", timezone = "Europe/Madrid" }
local HOURS = "{{ ds }} lasts {{ (data_interval_end - data_interval_start).in_hours() }} hours"

scheduled("a cron string gives an empty interval", "0 6 * * *", between("2026-01-20T06:00", "2026-01-20T06:00"))
scheduled("a preset gives an empty interval", "@daily", between("2026-01-20", "2026-01-20"))
scheduled("a cron interval covers the day", DAILY, t.scheduled "2026-01-20")
scheduled("a monthly cron interval covers February", { cron_interval = "@monthly" }, between("2026-02-01", "2026-03-01"))
scheduled("Friday's interval on weekdays covers the weekend", { cron_interval = "0 0 * * 1-5" },
  between("2026-01-23", "2026-01-26"), HOURS)
scheduled("the last hour of a day ends in the next", { cron_interval = "@hourly" },
  between("2026-01-20T23:00", "2026-01-21"), "{{ ds }} {{ data_interval_end | ds }}")
scheduled("a manual run takes the last full interval", DAILY, t.manual "2026-01-21T09:15")
scheduled("a manual run under a cron string has an empty interval at its date", "0 6 * * *",
  t.manual("2026-01-21T09:15", { data_interval = { "2026-01-21T09:15", "2026-01-21T09:15" } }))
scheduled("a backfill follows the schedule", DAILY, t.backfill "2024-02-29")
scheduled("local midnight is the day before in ds", MADRID, t.scheduled "2026-07-10T00:00+02:00")
scheduled("the day that clocks go forward is short", MADRID,
  between("2026-03-29T00:00+01:00", "2026-03-30T00:00+02:00"), HOURS)
scheduled("the day that clocks go back is long", MADRID,
  between("2026-10-25T00:00+02:00", "2026-10-26T00:00+01:00"), HOURS)
