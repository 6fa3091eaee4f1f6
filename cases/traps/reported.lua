-- Mistakes that Airflow's users have reported, each as it was written.
local t = require "airpact"

t.case "yesterday_ds is gone" { fields = { sql = "delete from visits where day = '{{ yesterday_ds }}'" } }

t.case "execution_date is gone" { fields = { sql = "part={{ execution_date.year }}" } }

t.case "an asset-triggered run has no ds" { fields = { sql = "stock/{{ ds }}.csv" }, run = t.asset_triggered() }

t.case "an asset-triggered run prints None for its interval" {
  fields = { sql = "until={{ dag_run.data_interval_end }}" },
  run = t.asset_triggered(),
}

t.case "a pull by key alone doesn't search other tasks" {
  fields = { sql = "batch={{ ti.xcom_pull(key='batch') }}" },
  xcoms = { open_batch = { batch = 41 } },
}

t.case "a pull with key None" {
  fields = { sql = "{{ ti.xcom_pull(task_ids='count', key=None) }}" },
  xcoms = { count = { return_value = 3 } },
}

t.case "a pull without the group prefix gets None" {
  fields = t.dict {
    { "short", "{{ ti.xcom_pull(task_ids='count') }}" },
    { "full", "{{ ti.xcom_pull(task_ids='prep.count') }}" },
  },
  xcoms = { ["prep.count"] = { return_value = 12 } },
}

t.case "a printed date has a space where ts has a T" {
  fields = { bare = "{{ data_interval_end }}", filtered = "{{ data_interval_end | ts }}" },
}

t.case "external_trigger is gone" { fields = { sql = "{{ 'adhoc' if dag_run.external_trigger else 'nightly' }}" } }

t.case "native rendering makes numbers of plain strings" {
  fields = { op_kwargs = t.dict { { "store", "4100" }, { "release", "2.10" }, { "zip", "01234" } } },
  dag = { native = true },
}

t.case "a command that ends in .sh is taken for a file" {
  fields = { bash_command = "chmod +x rotate.sh" },
  task = { template_ext = { ".sh", ".bash" } },
}

t.case "Jinja inside a param is not rendered" {
  fields = { sql = "copy to '{{ params.target }}'" },
  task = { params = { target = "out/{{ ds_nodash }}" } },
}

t.case "Jinja that arrives through XCom is not rendered" {
  fields = { sql = "{{ ti.xcom_pull(task_ids='plan') }}" },
  xcoms = { plan = { return_value = "drop day {{ ds }}" } },
}

t.case "ds is the day in UTC, not the local one" {
  fields = t.dict { { "utc", "{{ ds }}" }, { "local", "{{ logical_date.in_timezone('Europe/Madrid') | ds }}" } },
  run = t.scheduled "2026-07-09T23:30",
}

t.case "a manual run's ds and interval name different days" {
  fields = { sql = "{{ ds }} {{ data_interval_start | ds }}" },
  run = t.manual "2026-01-21T09:15",
}

t.case "a param's default doesn't reach conf" {
  fields = { sql = "limit {{ dag_run.conf['rows'] }}" },
  dag = { params = { rows = 500 } },
}

t.case "a lenient typo widens a path" {
  fields = { bash_command = "purge lake/tmp/{{ ds_nodahs }}" },
  dag = { undefined = "lenient" },
}

t.case "default doesn't guard a missing Variable" {
  fields = { sql = "{{ var.value.get('tier', 'std') }} {{ var.value.tier | default('std') }}" },
}

t.case "a password ends up in the rendered field" {
  fields = { bash_command = "dump --password {{ conn.shop.password }}" },
  connections = { shop = "generic://app:made-up-pw@db.invalid/shop" },
}

t.case "single braces are plain text" {
  fields = { sql = "select * from t limit {params[rows]}" },
  dag = { params = { rows = 5 } },
}

t.case "a missing previous success prints None but is not none" {
  template = "{{ prev_start_date_success }} {{ 'first' if prev_start_date_success is none else 'later' }}",
}

t.case "the run type prints its class but equals its value" {
  template = "{{ dag_run.run_type }} {{ dag_run.run_type == 'scheduled' }} {{ dag_run.run_type.value }}",
}

t.case "Docker's format string is not Jinja" { template = "docker inspect -f {{.State.Status}} web" }
t.case "bash's length expansion opens a comment" { template = "echo ${#files[@]}" }
t.case "braces that an f-string ate" { template = "day={ ds }" }
t.case "braces inside braces are text" { template = "{{ macros.ds_format('{{ ds }}', '%Y-%m-%d', '%Y') }}" }
t.case "a param called items is the method" { template = "{{ params.items is callable }} {{ params['items'] }}", dag = { params = { items = 3 } } }
t.case "a list prints as Python, not as JSON" {
  template = "{{ params.ids }} {{ params.ids | tojson }}",
  dag = { params = { ids = { "a", true, t.null } } },
}
t.case "a Variable that says false is true" {
  template = "{{ 'on' if var.value.enabled else 'off' }}",
  variables = { enabled = "false" },
}
t.case "pendulum's format doesn't take percent codes" { template = "{{ logical_date.format('%Y-%m-%d') }}" }
t.case "a placeholder in an SQL comment is still rendered" { template = "-- was {{ old_table }}\nselect 1" }
