-- How the DAG's params, the task's and the run's conf become `params`, and how their values print.
local t = require "airpact"

local function manual(conf)
  return t.manual { conf = conf }
end

t.case "a DAG's param" { template = "{{ params.table }}", dag = { params = { table = "orders" } } }

t.case "a task's param overrides the DAG's" {
  template = "{{ params.table }} {{ params.schema }}",
  dag = { params = { table = "orders", schema = "shop" } },
  task = { params = { table = "refunds" } },
}

t.case "conf overrides the task's param" {
  template = "{{ params.table }}",
  task = { params = { table = "refunds" } },
  run = manual { table = "stock" },
}

t.case "conf adds params that nobody declared" { template = "{{ params }}", run = manual { extra = 1 } }

t.case "an override keeps the place of its key" {
  template = "{{ params }}",
  dag = { params = t.dict { { "z", 1 }, { "m", 2 } } },
  task = { params = t.dict { { "b", 3 }, { "z", 4 } } },
  run = manual(t.dict { { "a", 5 }, { "m", 6 } }),
}

t.case "a nested dict is replaced and not merged" {
  template = "{{ params.db }}",
  dag = { params = { db = { host = "a", port = 1 } } },
  run = manual { db = { host = "b" } },
}

t.case "None in conf overrides a default" {
  template = "{{ params.rows }} {{ params.rows | default(5) }} {{ params.get('rows', 5) }}",
  dag = { params = { rows = 100 } },
  run = manual { rows = t.null },
}

t.case "false values in conf override too" {
  template = "{{ params }}",
  dag = { params = { flag = true, name = "x", rows = 100 } },
  run = manual { flag = false, name = "", rows = 0 },
}

t.case "conf may change the type of a plain param" {
  template = "{{ params.rows * 2 }}",
  dag = { params = { rows = 100 } },
  run = manual { rows = "7" },
}

t.case "dag.params keeps the default and task.params takes the conf" {
  template = "{{ dag.params }} {{ task.params }}",
  dag = { params = { rows = 100 } },
  task = { params = { mode = "full" } },
  run = manual { rows = 5, other = 1 },
}

t.case "a param is not a name of its own" { template = "{{ table }}", dag = { params = { table = "orders" } } }

t.case "a param named ds does not change ds" { template = "{{ ds }} {{ params.ds }}", run = manual { ds = "1999-01-01" } }

t.case "a mapped task merges params alike" {
  template = "{{ params }}",
  dag = { params = { a = 1, b = 1 } },
  task = { map_index = 0, params = { b = 2, c = 2 } },
  run = manual { c = 3 },
}

t.case "a change to params is seen by the next field" {
  fields = t.dict { { "first", "{% do params.update(day=ds) %}set" }, { "second", "{{ params.day }} {{ dag_run.conf }}" } },
}

local PARAMS = {
  count = 3,
  empty = "",
  flag = true,
  ids = { 1, 2 },
  items = "mine",
  ["my-key"] = "dashed",
  names = { "a", "it's" },
  nested = { db = { hosts = { "x", "y" } } },
  nothing = t.null,
  pair = t.tuple { 1, "b" },
  ratio = 1.0,
  text = "café ☕",
  tiny = 0.00001,
}

for _, row in ipairs {
  { "a boolean prints as in Python", "{{ params.flag }} {{ params.flag | lower }} {{ params.flag | tojson }}" },
  { "None prints as None", "{{ params.nothing }}" },
  { "floats print as in Python", "{{ params.ratio }} {{ params.tiny }}" },
  { "a list prints with Python's quotes", "{{ params.names }}" },
  { "a list is joined for SQL", "in ({{ params.ids | join(', ') }})" },
  { "a tuple stays a tuple", "{{ params.pair }}" },
  { "text is not escaped", "{{ params.text }} {{ params.text | tojson }}" },
  { "a number stays a number", "{{ params.count + 1 }} {{ macros.ds_add(ds, -params.count) }}" },
  { "nested values are reached by dots and subscripts", "{{ params.nested.db['hosts'].1 }}" },
  { "a key with a dash needs a subscript", "{{ params['my-key'] }}" },
  { "a key with a dash after a dot is a subtraction", "{{ params.my-key }}" },
  { "a key named items is hidden by the method", "{{ params.items is callable }} {{ params['items'] }}" },
  { "a missing param is undefined", "{{ params.missing }}" },
  { "a member of a missing param fails even under default", "{{ params.missing.deeper | default('x') }}" },
  { "a missing param can be guarded", "{{ params.missing | default('x') }} {{ params.get('missing') }} {{ 'missing' in params }}" },
  { "a missing param in a condition", "{% if params.missing %}yes{% else %}no{% endif %}" },
  { "an empty param is defined", "[{{ params.empty | default('x') }}] [{{ params.empty or 'x' }}]" },
  { "keys keep their letter case", "{{ params.COUNT is defined }}" },
} do
  t.case(row[1]) { template = row[2], dag = { params = PARAMS } }
end

t.case "an integer past 64 bits keeps its digits" {
  template = "{{ params.huge + 1 }}",
  dag = { params = { huge = t.int "18446744073709551615" } },
}

t.case "a DAG with a param past 64 bits is refused" {
  template = "{{ params.huge + 1 }}",
  dag = { params = { huge = t.int "18446744073709551616" } },
  refused = true,
}

local SMALL = { params = t.dict { { "b", 1 }, { "a", { "x" } } } }

for _, row in ipairs {
  { "params is a plain dict", "{{ params.items() }} {{ params | tojson }}" },
  { "params loops in the order of declaration", "{% for key, value in params.items() %}{{ key }}={{ value }};{% endfor %}" },
  { "params spreads into format", "{{ '{b}-{a[0]}'.format(**params) }}" },
  { "dag.params reads like a dict", "{{ dag.params.b }} {{ dag.params.get('c', 2) }} {{ dag.params | list }} {{ dag.params == params }}" },
  { "dag.params is not JSON until it is dumped", "{{ dag.params | tojson }}" },
  { "dag.params dumps to a dict", "{{ dag.params.dump() | tojson }} {{ dag.params.keys() }}" },
  { "the items of dag.params are Params", "{% for key, param in dag.params.items() %}{{ key }}={{ param.value }};{% endfor %}" },
} do
  t.case(row[1]) { template = row[2], dag = SMALL }
end

t.case "conf is an empty dict on a scheduled run" { template = "{{ dag_run.conf }} {{ dag_run.conf.get('day', ds) }}" }

t.case "conf holds only what the trigger gave" {
  template = "{{ dag_run.conf }}",
  dag = { params = { rows = 100 } },
  run = manual(t.dict { { "z", true }, { "a", { 1.5, t.null } } }),
}

t.case "conf guarded by its own truth fails on a missing key" {
  template = "{{ dag_run.conf['day'] if dag_run.conf else ds }}",
  run = manual { other = 1 },
}

t.case "Jinja in conf is not rendered" { template = "{{ dag_run.conf.path }} {{ params.path }}", run = manual { path = "{{ ds }}" } }

t.case "conf has been through JSON" {
  template = "{{ dag_run.conf }}",
  run = manual { pair = t.tuple { 1, 2 }, table = t.dict { { 1, "one" } } },
}

t.case "a key that starts with a dollar is plain data" {
  template = "{{ params.query }}",
  run = manual { query = { total = { ["$gte"] = 5 } } },
}

t.case "a DAG with a template field named params is refused" {
  refused = true,
  fields = t.dict { { "params", { day = "{{ ds }}" } }, { "sql", "{{ params.day }} {{ task.params.day }}" } },
  paths = "operator",
}

for _, owner in ipairs { "params", "task.params", "dag.params" } do
  t.case("a list changed through " .. owner .. " shows only in its own copy") {
    template = "{% do " .. owner .. ".ids.append(3) %}"
      .. "{{ params.ids }} {{ task.params.ids }} {{ dag.params.ids }} {{ dag.get_task('extract').params.ids }}",
    dag = { params = { ids = { 1, 2 } } },
    task = { upstream = { "extract" } },
    paths = "operator",
  }
end
