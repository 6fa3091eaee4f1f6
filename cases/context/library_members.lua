-- Members that Airflow's objects have from the libraries that they are built on.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "a template can ask whether ti has a method" {
  template = "{{ ti.get_ti_count is defined }} {{ ti.get_nothing is defined }}",
}
case "a method that is never called is still callable and true" {
  template = "{{ dag.cli is callable }} {{ task.defer is none }} {{ 1 if dag_run.copy else 0 }}",
}
case "a model has no computed or extra fields" {
  template = "{{ ti.model_computed_fields }} {{ ti.model_extra }} {{ dag_run.model_extra }}",
}
case "macros.time numbers its clocks as Linux does" {
  template = "{% for name in ['REALTIME', 'MONOTONIC', 'MONOTONIC_RAW', 'PROCESS_CPUTIME_ID', "
    .. "'THREAD_CPUTIME_ID', 'BOOTTIME', 'TAI'] %}{{ macros.time['CLOCK_' ~ name] }} {% endfor %}",
}
case "a model shows its configuration" { template = "{{ ti.model_config }} {{ dag_run.model_config }}" }
case "the modules of macros are not being type-checked" {
  template = "{{ macros.TYPE_CHECKING }} {{ macros.yaml.TYPE_CHECKING }}",
}
case "a template can ask whether a class is there" {
  template = "{{ macros.json.JSONDecoder is defined }} {{ dag.template_undefined is callable }} "
    .. "{{ task.operator_class is none }} {{ macros.Any is defined }}",
}
case "a date's field read from its class is a descriptor" {
  template = "{{ macros.datetime.year }} {{ macros.datetime.hour }} {{ macros.timedelta.days }}",
}
case "a descriptor equals only itself" {
  template = "{{ macros.datetime.day == macros.datetime.day }} {{ macros.datetime.day == macros.datetime.month }} "
    .. "{{ macros.datetime.day is number }}",
}
