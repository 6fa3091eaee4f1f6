-- The members of dag and task.
local t = require "airpact"

local function each(cases)
  for _, case in ipairs(cases) do
    t.case(case[1]) { template = case[2], dag = case.dag, task = case.task, run = case.run }
  end
end

local function members(object, names)
  return (names:gsub("%S+", function(name)
    return ("%s={{ %s.%s }}"):format(name, object, name)
  end))
end

each {
  { "dag.dag_id", "{{ dag.dag_id }} {{ task.dag_id }} {{ task.dag.dag_id }}", dag = { id = "sales.daily-v2" } },
  { "the defaults of a DAG", members("dag", "description catchup max_active_runs max_active_tasks start_date end_date tags default_args doc_md") },
  { "a DAG is shown by its id unless it has a display name", "{{ dag.dag_display_name }}" },
  { "a DAG's own description and name", members("dag", "description dag_display_name"),
    dag = { attributes = { description = "Loads {{ ds }}", dag_display_name = "Orders" } } },
  { "a DAG's tags are a set", "{{ dag.tags }} {{ 'etl' in dag.tags }}", dag = { attributes = { tags = { "etl" } } } },
  { "a DAG's tags can be sorted", "{{ dag.tags | sort | join(',') }}", dag = { attributes = { tags = { "sales", "etl" } } } },
  { "a DAG's tags cannot be indexed", "{{ dag.tags[0] }}", dag = { attributes = { tags = { "etl" } } } },
  { "a DAG knows its file", members("dag", "fileloc folder relative_fileloc") },
  { "a DAG's zone is UTC", "{{ dag.timezone }} {{ logical_date.in_timezone(dag.timezone) }}" },
  { "a DAG's start date is a pendulum date", "{{ dag.start_date.to_date_string() }} {{ task.start_date }}",
    dag = { attributes = { start_date = t.datetime "2025-06-01T00:00" } } },
  { "dag.schedule is what the author wrote", "{{ dag.schedule }}", dag = { schedule = "@daily" },
    run = { data_interval = { "2026-01-20", "2026-01-20" } } },
  { "dag.schedule can be a timedelta", "{{ dag.schedule }}", dag = { schedule = { seconds = 86400 } }, run = t.asset_triggered() },
  { "dag.schedule_interval is gone", "{{ dag.schedule_interval }}" },
  { "dag.following_schedule is gone", "{{ dag.following_schedule(logical_date) }}" },
  { "default_args reach the task", "{{ dag.default_args.owner }} {{ task.owner }} {{ dag.owner }} {{ task.retry_delay }}",
    dag = { attributes = { default_args = { owner = "data", retry_delay = 90 } } } },
  { "a DAG lists its tasks in the order of definition", "{{ dag.task_ids }} {{ dag.tasks }}", task = { upstream = { "extract", "check" } } },
  { "a DAG knows its first and last tasks", "{{ dag.roots }} {{ dag.leaves }}", task = { upstream = { "extract" } } },
  { "a DAG finds a task by id", "{{ dag.get_task('extract').downstream_task_ids }} {{ dag.has_task('other') }}", task = { upstream = { "extract" } } },
  { "a DAG refuses an unknown task", "{{ dag.get_task('other') }}" },
  { "a task can be read as a member of its DAG", "{{ dag.load.task_id }} {{ dag['load'] == task }}" },
}

each {
  { "task.task_id keeps the group prefix", "{{ task.task_id }} {{ ti.task_id }}", task = { id = "prep.count" } },
  { "a task names its class", members("task", "task_type operator_name"), task = { operator = "CopyOperator" } },
  { "the defaults of a task", members("task", "owner queue pool pool_slots priority_weight retries retry_delay email depends_on_past execution_timeout do_xcom_push") },
  { "a task's own settings", members("task", "owner pool retries email label"),
    task = { retries = 2, attributes = { owner = "ana", pool = "db", email = { "a@example.invalid" }, task_display_name = "Load" } } },
  { "a task's rules print their classes", members("task", "trigger_rule weight_rule") },
  { "a trigger rule given as text becomes an enum", "{{ task.trigger_rule }} {{ task.trigger_rule == 'all_done' }}",
    task = { attributes = { trigger_rule = "all_done" } } },
  { "a weight rule given as text stays text", "{{ task.weight_rule }}", task = { attributes = { weight_rule = "absolute" } } },
  { "a pool of None is the default pool", "{{ task.pool }}", task = { attributes = { pool = t.null } } },
  { "waiting for downstream implies depending on the past", "{{ task.depends_on_past }}", task = { attributes = { wait_for_downstream = true } } },
  { "a start date in default_args is moved to UTC", "{{ dag.default_args }} {{ task.start_date }}",
    dag = { attributes = { default_args = { start_date = t.datetime "2025-01-01T00:00+02:00" } } } },
  { "the DAG holds a mapped task unexpanded", "{{ dag.tasks }} {{ dag.tasks[0].is_mapped }} {{ dag.owner }}", task = { map_index = 0 } },
  { "an attribute of the operator's own", "{{ task.table }}", task = { attributes = { table = "orders" } } },
  { "an attribute that is no template field is not rendered", "{{ task.table }}", task = { attributes = { table = "t_{{ ds }}" } } },
  { "an attribute that the operator lacks is undefined", "{{ task.table }}" },
  { "a task lists its template fields", members("task", "template_fields template_ext") },
  { "upstream_task_ids is a set", "{{ task.upstream_task_ids }} {{ task.downstream_task_ids }}", task = { upstream = { "extract" } } },
  { "upstream_task_ids can be sorted", "{{ task.upstream_task_ids | sort }}", task = { upstream = { "b", "a" } } },
  { "upstream_list holds tasks", "{{ task.upstream_list[0].task_id }} {{ task.get_direct_relative_ids(upstream=true) }}", task = { upstream = { "extract" } } },
  { "a task outside any group has the root group", "{{ task.task_group.group_id }} {{ task.task_group.is_root }}" },
  { "task.output prints as a template", "{{ task.output }}" },
}

local operator = t.with { paths = "operator" }

operator "a field reads an earlier one rendered" {
  fields = t.dict { { "table", "t_{{ ds_nodash }}" }, { "sql", "drop table {{ task.table }}" } },
}

operator "a field reads a later one raw" {
  fields = t.dict { { "sql", "drop table {{ task.table }}" }, { "table", "t_{{ ds_nodash }}" } },
}

operator "a field reads itself raw" { fields = { sql = "<{{ task.sql }}>" } }

operator "a field reads a later file as its text" {
  fields = t.dict { { "note", "{{ task.sql }}" }, { "sql", "q.sql" } },
  dag = { files = { ["q.sql"] = "select '{{ ds }}'\r\n" } },
  task = { template_ext = { ".sql" } },
}

operator "the DAG's copy of the task stays raw" {
  fields = t.dict { { "table", "{{ ds }}" }, { "sql", "{{ dag.get_task('load').table }} {{ ti.task.table }}" } },
}

operator "a later literal is still wrapped" {
  fields = t.dict { { "sql", "{{ task.raw }}" }, { "raw", t.literal "{{ ds }}" } },
}

t.case "op_kwargs stay raw until all are rendered" {
  fields = t.dict { { "day", "{{ ds }}" }, { "path", "out/{{ task.op_kwargs.day }}" } },
  paths = "python",
}

t.case "a bash task has its own attributes" { template = members("task", "env cwd append_env"), paths = "bash" }
