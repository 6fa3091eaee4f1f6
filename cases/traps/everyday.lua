-- The shapes that templates take in public DAGs, most widespread first.
local t = require "airpact"

local case = t.with {
  tags = "everyday",
  run = t.scheduled("2026-03-01T05:00", { conf = { source = "refunds", options = { full = true } } }),
  dag = {
    params = { schema = "sales", table = "orders", columns = { "id", "total", "day" }, days = "7", limit = t.null },
  },
  variables = { bucket = "shop-lake", etl = t.json { image = "etl:4.2", db = { host = "db.invalid", port = 5432 } } },
  connections = { warehouse = "postgres://loader:made-up@dw.invalid:5439/dw?sslmode=require" },
  xcoms = {
    extract = { return_value = { files = { "a.csv", "b.csv" }, stats = { rows = 120 } }, path = "tmp/run 1" },
    count = { return_value = 0 },
  },
}

-- Only the cases that read these have them, since some runtimes refuse any DAG with macros.
local own_macros = { macros = { env = "prod", buckets = { raw = "lake-raw" } } }

for _, row in ipairs {
  { "a table named by params", "select * from {{ params.schema }}.{{ params['table'] }}" },
  { "an optional param", "{{ params.get('mode', 'append') }} {{ params.limit or 'all' }}" },
  { "a pull by position and by key", "{{ ti.xcom_pull('count') }} {{ task_instance.xcom_pull(task_ids='extract', key='path') }}" },
  { "a pull with subscripts", "{{ ti.xcom_pull(task_ids='extract')['files'][0] }}" },
  { "a pull with attributes", "{{ ti.xcom_pull(task_ids='extract').stats.rows }}" },
  { "a pull from a list of tasks", "{{ ti.xcom_pull(task_ids=['count', 'absent']) | list }}" },
  { "a pull that names its DAG", "{{ ti.xcom_pull(dag_id='orders', task_ids='count') }}" },
  { "a pull handed on as JSON", "{{ ti.xcom_pull(task_ids='extract') | tojson }}" },
  { "a pulled zero lost to or", "{{ ti.xcom_pull(task_ids='count') or 'unknown' }}" },
  { "a dated path", "s3://{{ var.value.bucket }}/{{ dag.dag_id }}/{{ ds_nodash }}/{{ task.task_id }}_{{ ts_nodash }}.csv" },
  { "a window of days", "between '{{ macros.ds_add(ds, -(params.days | int)) }}' and '{{ ds }}'" },
  { "yesterday in another format", "{{ macros.ds_format(macros.ds_add(ds, -1), '%Y-%m-%d', '%Y/%m/%d') }}" },
  { "a partition from the interval's end", "{{ data_interval_end.strftime('year=%Y/month=%m/day=%d/hour=%H') }}" },
  { "an hour before the interval", "{{ (data_interval_start - macros.timedelta(hours=1)).isoformat() }}" },
  { "a local day", "{{ data_interval_end.in_timezone('America/Montreal').format('YYYY-MM-DD HH') }}" },
  { "an ISO week", "{{ logical_date.strftime('%Y-W%V') }}" },
  { "milliseconds for an API", "{{ data_interval_start.int_timestamp * 1000 }}" },
  { "a name made of the run id", "job-{{ run_id | replace(':', '-') | replace('+', '-') | lower }}" },
  { "conf three ways", "{{ dag_run.conf.source }} {{ dag_run.conf['options']['full'] }} {{ dag_run.conf.get('day', ds) }}" },
  { "conf as a whole", "{{ dag_run.conf }}" },
  { "conf with a fallback", "{{ dag_run.conf['day'] if dag_run.conf and 'day' in dag_run.conf else ds }}" },
  { "the run's own date", "{{ dag_run.logical_date.date() }} {{ dag_run.start_date | ts }}" },
  { "settings in a JSON Variable", "{{ var.json.etl.image }} {{ var.json.etl.db.host }}:{{ var.json.etl.db.get('port') }}" },
  { "a Variable with a default", "{{ var.value.get('tier', 'std') }} {{ var.json.get('limits', {'rows': 5}).rows }}" },
  { "a URL made of a connection", "{{ conn.warehouse.login }}:{{ conn.warehouse.password }}@{{ conn.warehouse.host }}:{{ conn.warehouse.port }}/{{ conn.warehouse.schema }}" },
  { "a connection's extra", "{{ conn.get('warehouse').extra_dejson.get('sslmode') }}" },
  { "user macros as values", "{{ buckets.raw ~ '-' ~ env }}", own_macros },
  { "an alert about the attempt", "{{ ti.task_id }} try {{ ti.try_number }} index {{ ti.map_index }}: {{ ti.log_url }}" },
  { "a column list", "select {% for c in params.columns %}{{ c }}{{ ', ' if not loop.last }}{% endfor %} from t" },
  { "an optional clause", "select 1\n{%- if params.limit is not none %} limit {{ params.limit }}{% elif env != 'prod' %} limit 10{% endif %}\n", own_macros },
  { "text methods", "{{ ds.split('-') | first }} {{ '_'.join(params.columns) }} {{ run_id.startswith('manual') }} {{ '{}_tmp'.format(params.table) }}" },
} do
  case("everyday: " .. row[1]) { template = row[2], dag = row[3] }
end

case "everyday: a pod's arguments and environment" {
  fields = {
    arguments = { "--day", "{{ ds }}", "--retries", 3 },
    env_vars = { DB_HOST = "{{ var.json.etl.db.host }}", DB_PORT = "{{ var.json.etl.db.port }}" },
  },
}

case "everyday: a job's nested configuration" {
  fields = {
    configuration = {
      query = {
        destinationTable = { datasetId = "{{ params.schema }}", tableId = "{{ params.table }}${{ ds_nodash }}" },
        queryParameters = { { name = "day", parameterValue = { value = "{{ ds }}" } } },
        useLegacySql = false,
      },
    },
  },
}

case "everyday: an SQL file with a macro and an include" {
  fields = { sql = "sql/load.sql" },
  paths = "operator",
  task = { template_ext = { ".sql" } },
  dag = {
    files = {
      ["sql/window.sql"] = "day >= '{{ macros.ds_add(ds, -2) }}'",
      ["sql/load.sql"] = [[
{# Chargé chaque nuit #}
{% set target = params.schema ~ '.' ~ params.table -%}
{% macro cents(column) %}round({{ column }} * 100){% endmacro -%}
insert into {{ target }} -- café
select id, {{ cents('total') }} from staging where {% include 'sql/window.sql' %};
]],
    },
  },
}
