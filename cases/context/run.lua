-- The members of dag_run and ti.
local t = require "airpact"

local function each(cases)
  for _, case in ipairs(cases) do
    t.case(case[1]) { template = case[2], run = case.run, task = case.task }
  end
end

each {
  { "dag_run names its DAG and itself", "{{ dag_run.dag_id }} {{ dag_run.run_id }}" },
  { "dag_run.logical_date is a plain datetime", "{{ [dag_run.logical_date] }}" },
  { "dag_run.logical_date lacks pendulum's methods", "{{ dag_run.logical_date.subtract(days=1) }}" },
  { "dag_run.logical_date equals the key", "{{ dag_run.logical_date == logical_date }}" },
  { "dag_run.logical_date is None without a date", "{{ dag_run.logical_date }}", run = t.asset_triggered() },
  { "dag_run.run_after stands in for a missing date", "{{ (dag_run.logical_date or dag_run.run_after) | ds }}", run = t.asset_triggered() },
  { "dag_run.run_after is the end of the interval", "{{ dag_run.run_after }}" },
  { "dag_run has the interval", "{{ dag_run.data_interval_start.isoformat() }}/{{ dag_run.data_interval_end | ts }}" },
  { "dag_run has started but not ended", "{{ dag_run.start_date }} {{ dag_run.end_date }}" },
  { "dag_run.start_date less the logical date", "{{ dag_run.start_date - dag_run.logical_date }}" },
  { "dag_run has no history yet", "{{ dag_run.clear_number }} {{ dag_run.note }} {{ dag_run.triggering_user_name }} {{ dag_run.team_name }}" },
  { "a manual run has the user who triggered it", "{{ dag_run.triggering_user_name }}", run = t.manual() },
  { "a backfill has the user who asked for it", "{{ dag_run.triggering_user_name }}", run = t.backfill { triggering_user_name = "ana" } },
  { "a manual run that a task triggered may have no user", "{{ dag_run.triggering_user_name }}",
    run = t.manual { triggering_user_name = t.null } },
  { "dag_run members can be subscripted", "{{ dag_run['run_id'] }}" },
  { "dag_run has no execution_date", "{{ dag_run.execution_date }}" },
  { "dag_run has no id", "{{ dag_run.id }}" },
  { "dag_run cannot query its task instances", "{{ dag_run.get_task_instance('load') }}" },
  { "dag_run dumps to a dict", "{{ dag_run.model_dump() }}" },
  { "dag_run iterates over its fields", "{{ dag_run | map('first') | join(' ') }}" },
  { "dag_run shows its class inside a list", "{{ [dag_run] }}" },
  { "dag_run is not JSON", "{{ dag_run | tojson }}" },
}

each {
  { "run_type prints its class", "{{ dag_run.run_type }}" },
  { "run_type has a value and a name", "{{ dag_run.run_type.value }} {{ dag_run.run_type.name }}", run = t.asset_triggered() },
  { "run_type equals its text", "{{ dag_run.run_type == 'manual' }} {{ dag_run.run_type in ['manual', 'backfill'] }}", run = t.manual() },
  { "run_type is a string to tests", "{{ dag_run.run_type is string }} {{ dag_run.run_type | length }}" },
  { "run_type joined with a tilde shows its class", "{{ 'kind=' ~ dag_run.run_type }}" },
  { "run_type added to text shows its value", "{{ 'kind=' + dag_run.run_type }}" },
  { "run_type formatted shows its class", "{{ '%s' % dag_run.run_type }} {{ '{:>22}'.format(dag_run.run_type) }}" },
  { "run_type in capitals shows its value", "{{ dag_run.run_type | upper }} {{ dag_run.run_type.upper() }}" },
  { "run_type through the string filter", "{{ dag_run.run_type | string == 'scheduled' }}" },
  { "run_type through the replace filter", "{{ dag_run.run_type | replace('_', '-') }}", run = t.asset_triggered() },
  { "run_type as JSON is its value", "{{ dag_run.run_type | tojson }}" },
  { "run_type inside a list shows both", "{{ [dag_run.run_type] }}" },
  { "run_type finds its text among keys", "{{ {'scheduled': 'nightly'}[dag_run.run_type] }}" },
  { "run_type knows the other types", "{{ dag_run.run_type == dag_run.run_type.BACKFILL }}", run = t.backfill() },
  { "the states print their classes", "{{ dag_run.state }} {{ ti.state }} {{ ti.state == 'running' }}" },
}

each {
  { "ti names its task", "{{ ti.dag_id }}.{{ ti.task_id }}.{{ ti.run_id }}" },
  { "ti and task_instance are one object", "{{ ti is sameas task_instance }} {{ ti.task is sameas task }}" },
  { "ti.try_number starts at one", "{{ ti.try_number }} {{ ti.try_number + 1 }}" },
  { "ti.max_tries counts retries and not attempts", "{{ ti.try_number }}/{{ ti.max_tries }}", task = { retries = 3, try_number = 2 } },
  { "ti.map_index is minus one when not mapped", "{{ ti.map_index }}" },
  { "ti has started but not ended", "{{ ti.start_date }} {{ ti.end_date }}" },
  { "ti.start_date is a plain datetime", "{{ [ti.start_date] }}" },
  { "ti knows where it runs", "{{ ti.hostname }} {{ ti.queue }}", task = { attributes = { queue = "gpu" } } },
  { "ti.id is a UUID", "{{ ti.id }} {{ ti.id.version }} {{ ti.dag_version_id }}" },
  { "ti.log_url quotes the run id", "{{ ti.log_url }}", task = { retries = 1, try_number = 2 } },
  { "ti.log_url keeps a slash in the run id", "{{ ti.mark_success_url }}", run = { id = "a/b c" },
    task = { attributes = { do_xcom_push = false } } }, -- under such an id, a push gets 404
  { "ti.stats_tags", "{{ ti.stats_tags }}" },
  { "ti has not been rescheduled", "{{ ti.get_first_reschedule_date({}) }}" },
  { "ti printed whole", "{{ task_instance }}" },
  { "ti has no logical date", "{{ ti.logical_date }}" },
  { "ti has no execution_date", "{{ ti.execution_date }}" },
  { "ti has no dag_run", "{{ ti.dag_run.conf }}" },
  { "ti has no get_dagrun", "{{ ti.get_dagrun().run_id }}" },
  { "ti lacks the columns of the database", "{% for name in ['duration', 'pool', 'operator', 'job_id', 'key'] %}{{ ti[name] is defined }} {% endfor %}" },
}

local MAPPED = { map_index = 2, map_length = 4 }
each {
  { "a mapped task knows its index", "part-{{ '%03d' % ti.map_index }}", task = MAPPED },
  { "the first instance of a mapped task has a false index", "{{ ti.map_index or 'unmapped' }}", task = { map_index = 0 } },
  { "a mapped task is unmapped before it renders", "{{ task.is_mapped }} {{ ti.is_mapped }} {{ task.task_id }}", task = MAPPED },
  { "a mapped task does not know its length", "{{ expanded_ti_count }}", task = MAPPED },
  { "a mapped task has its index in its log URL", "{{ ti.log_url }}", task = MAPPED },
  { "the key of a mapped task lacks its index", "{{ task_instance_key_str }}", task = MAPPED },
  { "map_index_template is not yet rendered", "{{ map_index_template }} {{ ti.rendered_map_index }}",
    task = { map_index = 1, attributes = { map_index_template = "{{ ti.map_index }}" } } },
}

-- Airflow renders map_index_template after the task has run, so a broken one fails a task that did its work.
local function labelled(name, label, task, dag)
  task.attributes = task.attributes or {}
  task.attributes.map_index_template = label
  t.case(name) { template = "select 1", task = task, dag = dag }
end

labelled("an unknown name in map_index_template", "{{ shelf }}", { map_index = 0, map_length = 2 })
labelled("bad syntax in map_index_template", "{{ ti.map_index", { map_index = 0 })
labelled("a broken map_index_template is retried", "{{ shelf.row }}", { map_index = 0, retries = 1 })
labelled("map_index_template is rendered for a task that is not mapped", "{{ 1 / 0 }}", {})
labelled("a native map_index_template that gives text", "part {{ ti.map_index }}", { map_index = 1 }, { native = true })
labelled("a native map_index_template that gives a number", "{{ ti.map_index }}", { map_index = 1 }, { native = true })
labelled("map_index_template ignores the operator's native rendering", "{{ ti.map_index }}",
  { map_index = 1, attributes = { render_template_as_native_obj = true } })

t.case "native rendering hands on run_type as its text" { template = "{{ dag_run.run_type }}", dag = { native = true } }

t.case "native rendering hands on ti as it is after the last field" {
  fields = t.dict { { "during", "{{ ti.is_mapped }}" }, { "after", "{{ ti }}" } },
  dag = { native = true },
  paths = "operator",
}
