-- The catalogue, part 5: how Airflow sets Jinja up, and what a DAG can change about that.
local t = require "airpact"

local probe = t.feature "user-macros" {
  tier = "everyday", repositories = 11,
  spec = "The names in a DAG's `user_defined_macros` are visible to its templates.",
  fault = "the DAG's own macros are not in the context",
  fix = "Add `user_defined_macros` to the environment's globals.",
  uses = "key:dag.macros",
}
probe "a DAG's own macro is read" { template = "{{ project }}", dag = { macros = { project = "shop" } } }

probe = t.feature "native-rendering" {
  tier = "everyday", repositories = 14,
  spec = "With `render_template_as_native_obj`, a field gets the Python value of its template, not text.",
  fault = "`render_template_as_native_obj` is not followed",
  fix = "Render with Jinja's NativeEnvironment when the DAG asks for it.",
  uses = "key:dag.native",
}
probe "a native list stays a list" { template = "{{ [1, 2] }}", dag = { native = true }, paths = { "operator", "python" } }

probe = t.feature "jinja-options" {
  tier = "exotic", repositories = 0,
  spec = "A DAG's `jinja_environment_kwargs`, such as `trim_blocks` and `extensions`, apply to its templates.",
  fault = "the DAG's `jinja_environment_kwargs` are not followed",
  fix = "Pass `jinja_environment_kwargs` to the environment, over Airflow's defaults.",
  uses = "key:dag.jinja",
}
probe "a DAG keeps the final newline" { template = "echo {{ 1 }}\n", dag = { jinja = { keep_trailing_newline = true } } }

probe = t.feature "undefined-policy" {
  tier = "occasional", repositories = 2,
  spec = "A DAG's `template_undefined` chooses between StrictUndefined and Jinja's lenient Undefined.",
  fault = "the DAG's `template_undefined` is not followed",
  fix = "Pass the DAG's `template_undefined` to the environment as `undefined`.",
  uses = "key:dag.undefined",
  shows = { "airflow:UndefinedError & differs:executes", "target:UndefinedError & !airflow:*", "differs:refuses" },
}
probe "a DAG asks for strictness" { template = "a{{ nothing }}", dag = { undefined = "strict" } }
probe "a DAG asks for leniency" { template = "a{{ nothing }}", dag = { undefined = "lenient" } }

probe = t.feature "strict-undefined" {
  tier = "everyday", repositories = 50,
  spec = "A name or a member that does not exist fails the task with UndefinedError.",
  fault = "an undefined name or member renders, where Airflow fails the task",
  fix = "Render with `undefined=StrictUndefined`, or declare the deviation `lenient-undefined`. `airpact strict` says what the change would break.",
  uses = "text:template",
  shows = "airflow:UndefinedError & differs:executes",
}
probe "an undefined name fails" { template = "a{{ nothing }}" }
probe "a member of an undefined name fails" { template = "a{{ nothing.name }}" }

probe = t.feature "sandbox" {
  tier = "exotic", repositories = 0,
  spec = "A template cannot reach an attribute that starts with two underscores, but can read one that starts with one.",
  fault = "the sandbox does not guard what Airflow's guards",
  fix = "Render in a SandboxedEnvironment whose `is_safe_attribute` refuses only Jinja's internal attributes, as Airflow's does.",
  uses = "member:_*",
}
probe "a class is out of reach" { template = "{{ 'a'.__class__.__name__ }}" }
probe "a private attribute can be read" { template = "{% set box = namespace(_n=7) %}{{ box._n }}" }

probe = t.feature "do-statement" {
  tier = "exotic", repositories = 0,
  spec = "`{% do %}` evaluates an expression and prints nothing.",
  fault = "the `do` tag is not enabled",
  fix = "Add `jinja2.ext.do` to the environment's extensions.",
  uses = "tag:do",
}
probe "do prints nothing" { template = "{% do 1 %}{{ 2 }}" }
