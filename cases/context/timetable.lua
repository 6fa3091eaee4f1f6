-- dag.timetable, for each kind of schedule.
local t = require "airpact"

local function under(name, schedule, template, attributes)
  t.case(name) { template = template, dag = { schedule = schedule, attributes = attributes }, run = t.asset_triggered() }
end

local WHOLE = "{{ dag.timetable }}"
local FLAGS = "{{ dag.timetable.can_be_scheduled }} {{ dag.timetable.active_runs_limit }} {{ dag.timetable.asset_condition }}"

under("a cron string becomes a trigger timetable", "0 6 * * *", WHOLE)
under("a preset is spelled out in the timetable", "@quarterly", "{{ dag.schedule }} {{ dag.timetable.expression }}")
under("a timedelta becomes a trigger timetable", { seconds = 5400 }, WHOLE .. " {{ dag.timetable.delta }}")
under("a timetable given as the schedule is dag.schedule too", { cron_interval = "@daily", timezone = "Europe/Madrid" },
  "{{ dag.schedule.can_be_scheduled }} {{ dag.schedule.active_runs_limit }} " ..
  "{{ dag.schedule is sameas dag.timetable }}")
under("an interval timetable is the class that a DAG imports", { cron_interval = "@daily", timezone = "Europe/Madrid" },
  "{{ dag.timetable.expression }} {{ dag.timetable.timezone }}")
under("an interval timetable printed whole", { cron_interval = "@daily", timezone = "Europe/Madrid" }, WHOLE)
under("an interval timetable's summary", { cron_interval = "@daily" }, "{{ dag.timetable.summary }}")
under("a DAG without a schedule still has a timetable", nil, FLAGS)
under("a DAG that runs once can be scheduled", "@once", FLAGS)
under("a continuous DAG allows one run at a time", "@continuous", FLAGS, { max_active_runs = 1 })
under("a timetable's summary", "@daily", "{{ dag.timetable.summary }}")
under("a timetable's description behind a default", "@daily", "{{ dag.timetable.description | default('none') }}")
under("a timetable asked for an interval", "@daily", "{{ dag.timetable.infer_manual_data_interval(run_after=dag_run.run_after) }}")

t.case "a DAG with a schedule and no start date" {
  template = "{{ dag.start_date }} {{ task.start_date }}",
  dag = { schedule = { cron_interval = "@daily" } },
}
