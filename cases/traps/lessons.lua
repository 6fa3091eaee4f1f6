-- What guides and runtimes' documents teach about templates, put to Airflow.
local t = require "airpact"

-- Choosing rows

local BY_DS = "select * from orders where order_date = '{{ ds }}'"
local BY_INTERVAL = "select * from orders where at >= '{{ data_interval_start }}' and at < '{{ data_interval_end }}'"
local daily = t.with { dag = { schedule = { cron_interval = "0 0 * * *" } } }

daily "ds picks the interval's day on a scheduled run" { template = BY_DS }
daily "ds picks the next day on a manual run of the same interval" { template = BY_DS, run = t.manual "2026-01-21" }
daily "the interval picks its day on a scheduled run" { template = BY_INTERVAL }
daily "the interval picks the same day on a manual run" { template = BY_INTERVAL, run = t.manual "2026-01-21" }

t.case "the interval picks no rows under a cron string" {
  template = BY_INTERVAL,
  dag = { schedule = "0 0 * * *" },
  run = { data_interval = { "2026-01-20", "2026-01-20" } },
}

local INCREMENT = "from {{ prev_data_interval_end_success }} to {{ data_interval_end }}"

daily "an incremental load after a failed run covers both days" {
  template = INCREMENT,
  run = t.scheduled("2026-01-21", {
    previous_success = { data_interval_start = "2026-01-19", data_interval_end = "2026-01-20" },
  }),
}
daily "an incremental load starts from None the first time" { template = INCREMENT }
daily "or gives an incremental load its first start" {
  template = "from {{ prev_data_interval_end_success or data_interval_start }}",
}

-- XCom

local PULL = "echo got {{ ti.xcom_pull(task_ids='push_path') }}"

t.case "a pull that runs before its producer gets None" { template = PULL }
t.case "a pull with no edge works when the order is lucky" {
  template = PULL,
  xcoms = { push_path = { return_value = "s3://shop/orders/2026-01-20/" } },
}
t.case "a pull of a renamed task gets None" { template = PULL, xcoms = { write_path = { return_value = "x" } } }
t.case "a pull makes no edge" {
  template = "{{ ti.xcom_pull(task_ids='push_path') }} {{ task.upstream_task_ids | list }}",
  xcoms = { push_path = { return_value = "x" } },
}
t.case "passing an output makes the edge" {
  fields = { edges = "{{ task.upstream_task_ids | list }}", rows = t.xcom "extract" },
  xcoms = { extract = { return_value = { { 105, "tea" } } } },
}
t.case "one key of an output, by reference and by pull" {
  fields = { by_pull = "{{ ti.xcom_pull(task_ids='extract', key='rows') }}", by_reference = t.xcom("extract", "rows") },
  xcoms = { extract = { rows = 12 } },
}
t.case "a task that pulls its own output gets None" { template = "{{ ti.xcom_pull(task_ids=task.task_id) }}" }

-- What is rendered

t.case "a function's arguments are rendered" {
  fields = { day = "{{ ds }}", path = "s3://shop/orders/{{ ds }}/" },
  run = t.manual "2026-01-21",
  paths = "python",
}
t.case "what is not a template field keeps its braces" {
  template = "{{ task.path }}",
  task = { attributes = { path = "s3://shop/orders/{{ ds }}/" } },
}
t.case "a space after .sh keeps a command from being a file" {
  template = "bash /opt/scripts/load.sh ",
  task = { template_ext = { ".sh" } },
}
t.case "without that space the file is loaded and rendered" {
  template = "load.sh",
  task = { template_ext = { ".sh" } },
  dag = { files = { ["load.sh"] = "load --day {{ ds }}\n" } },
}
t.case "a rendered field may rightly hold braces" { template = "{% raw %}{{ .Name }}{% endraw %} {{ '{{' }}" }
t.case "native rendering keeps a list, a dict and a number" {
  fields = { count = "{{ params.ids | length }}", ids = "{{ params.ids }}", map = "{{ {'day': ds} }}" },
  dag = { native = true, params = { ids = { 1, 2 } } },
}
t.case "without native rendering they are text" {
  fields = { count = "{{ params.ids | length }}", ids = "{{ params.ids }}", map = "{{ {'day': ds} }}" },
  dag = { params = { ids = { 1, 2 } } },
}
t.case "a secret passed by reference stays out of the command" {
  template = 'psql "$DATABASE_URL" -c "call load(\'{{ ds }}\')"',
}

-- Failing

local bigquery = t.with { task = { operator = "BigQueryInsertJobOperator" } }

bigquery "macros is there, so the query is not sent raw" { fields = { sql = "{{ macros.ds_add(ds, 1) }}" } }
bigquery "a failure in the second field stops the task" {
  fields = t.dict { { "job_id", "load_{{ ds_nodash }}" }, { "sql", "select {{ macro.ds_add(ds, 1) }}" } },
}
bigquery "a failure to render is retried" { fields = { sql = "{{ nope.x }}" }, task = { retries = 1 } }
bigquery "the last failure to render calls back" { fields = { sql = "{{ nope.x }}" }, task = { retries = 1, try_number = 2 } }
t.case "a bare unknown name" { template = "[{{ name }}]" }
t.case "an attribute of an unknown name" { template = "[{{ name.x }}]" }
t.case "a call of an unknown name" { template = "[{{ name() }}]" }
t.case "an undeclared param" { template = "{{ params.tabel }}", dag = { params = { table = "orders" } } }
t.case "an unclosed expression" { template = "select {{ ds" }
t.case "a refusal by the sandbox fails the task" { template = "{{ ds.__class__.__name__ }}" }
t.case "a user macro is a known name" { template = "{{ env_name }}", dag = { macros = { env_name = "prod" } } }

-- What editors offer to complete

local function offered(name, prefix, words)
  local parts = {}
  for word in words:gmatch "%S+" do
    parts[#parts + 1] = ("%s={{ %s%s is defined }}"):format(word, prefix, word)
  end
  t.case("which of the " .. name .. " that editors offer exist") {
    template = table.concat(parts, " "),
    connections = { db = "postgres://app:made-up@db.invalid:5432/shop" },
  }
end

offered("context keys", "", [[ds ds_nodash ts ts_nodash ts_nodash_with_tz logical_date data_interval_start
  data_interval_end run_id dag dag_run params var conn ti task_instance task macros conf task_instance_key_str
  partition_key triggering_asset_events outlet_events inlet_events expanded_ti_count test_mode]])
offered("connection members", "conn.db.", "host port login password schema conn_type extra extra_dejson")
offered("macros", "macros.", "ds_add ds_format datetime timedelta time uuid random dateutil json")
offered("task instance members", "ti.", "xcom_pull task_id dag_id run_id try_number map_index")
offered("run members", "dag_run.", "conf run_id run_type logical_date data_interval_start data_interval_end start_date dag_id")
offered("date members", "logical_date.", "strftime isoformat add subtract start_of end_of year month day hour minute timestamp")

t.case "the text filters that editors offer" {
  template = "{{ ' a b ' | upper | trim | lower | title | replace(' ', '_') | capitalize | string }}",
}
t.case "the number filters that editors offer" { template = "{{ '-2.55' | float | abs | round(1) }} {{ '7' | int }} {{ nope | default(0) }}" }
t.case "the list filters that editors offer" {
  template = "{% set v = [3, 1, 3] | unique | sort | list %}{{ v | join('+') }} {{ v | first }} {{ v | last }} {{ v | length }} {{ v | tojson }}",
}
t.case "the quote filter that editors offer doesn't exist" { template = "echo {{ run_id | quote }}" }
t.case "partition_key on a run that has none" { template = "{{ partition_key }}" }
t.case "both views of a Variable" { template = "{{ var.value.site }} {{ var.json.site.region }}", variables = { site = t.json { region = "eu" } } }
