-- ti.xcom_pull in all its forms.
local t = require "airpact"

local case = t.with {
  xcoms = {
    count = { return_value = 12, table = "orders", ["odd key/é"] = "found" },
    list = { return_value = { "a.csv", "b.csv" } },
    single = { return_value = { "only" } },
    blank = { return_value = t.null, zero = 0 },
    shards = { return_value = t.mapped { 10, 20, 30 } },
    shard = { return_value = t.mapped { 10 } },
  },
}

for _, row in ipairs {
  { "a return value by task id", "task_ids='count'" },
  { "the task id may be positional", "'count'" },
  { "a value under another key", "task_ids='count', key='table'" },
  { "a key with a slash and an accent", "task_ids='count', key='odd key/é'" },
  { "the second positional argument is the DAG and not the key", "'count', 'table'" },
  { "the key is the third positional argument", "'count', none, 'table'" },
  { "a missing key is None", "task_ids='count', key='rows'" },
  { "an unknown task is None", "task_ids='cuont'" },
  { "task ids keep their letter case", "task_ids='Count'" },
  { "without a task id only the task itself is searched", "key='table'" },
  { "with no arguments at all", "" },
  { "task_id is not an argument", "task_id='count'" },
  { "default is ignored without map_indexes", "task_ids='other', default='fallback'" },
  { "default applies with map_indexes", "task_ids='other', map_indexes=-1, default='fallback'" },
  { "default replaces a stored None", "task_ids='blank', map_indexes=none, default='fallback'" },
  { "default does not replace zero", "task_ids='blank', key='zero', map_indexes=-1, default=1" },
  { "default cannot be positional", "'other', none, 'return_value', false, 'fallback'" },
  { "a list of tasks gives a list in that order", "task_ids=['list', 'count']" },
  { "a list of one task still gives a list", "task_ids=['count']" },
  { "a tuple of tasks gives a list", "task_ids=('count', 'single')" },
  { "a missing task leaves None in the list", "task_ids=['count', 'other', 'count']" },
  { "an empty list of tasks", "task_ids=[]" },
  { "tasks from a lazy filter", "task_ids=['COUNT'] | map('lower')" },
  { "a stored list of one item is not unwrapped", "task_ids='single'" },
  { "a number is no task id", "task_ids=5" },
  { "a number in the list of task ids", "task_ids=[5]" },
  { "an undefined task id", "task_ids=upstream" },
  { "an undefined key", "task_ids='count', key=name" },
  { "an empty key", "task_ids='count', key=''" },
  { "the task's own DAG and run may be named", "task_ids='count', dag_id=dag.dag_id, run_id=run_id" },
  { "another DAG has no such XCom", "task_ids='count', dag_id='other'" },
  { "another run has no such XCom", "task_ids='count', run_id='manual__1'" },
  { "include_prior_dates finds this run's value", "task_ids='count', include_prior_dates=true" },
  { "a mapped task gives a plain list", "task_ids='shards'" },
  { "a mapped task with one instance gives no list", "task_ids='shard'" },
  { "mapped values are flattened among other tasks", "task_ids=['shards', 'count']" },
  { "one instance of a mapped task", "task_ids='shards', map_indexes=1" },
  { "several instances of a mapped task", "task_ids='shards', map_indexes=[2, 0, 7], default='gap'" },
  { "a range of instances", "task_ids='shards', map_indexes=range(2)" },
  { "a negative index does not count from the end", "task_ids='shards', map_indexes=-1" },
  { "an index finds nothing in a task that is not mapped", "task_ids='count', map_indexes=0" },
  { "tasks and indexes multiply", "task_ids=['shards', 'shard'], map_indexes=[0, 1]" },
  { "a float is no map index", "task_ids='shards', map_indexes=1.0" },
} do
  case(row[1]) { template = "{{ ti.xcom_pull(" .. row[2] .. ") }}" }
end

case "task_instance pulls as ti does" { template = "{{ task_instance.xcom_pull(task_ids='count') + 1 }}" }

case "a pull needs no edge but can follow them" {
  template = "{{ ti.xcom_pull(task_ids=task.upstream_task_ids) }}",
  task = { upstream = { "count" } },
}

case "a mapped task pulls its own share" {
  template = "{{ ti.xcom_pull(task_ids='shards', map_indexes=ti.map_index) }}",
  task = { map_index = 2, map_length = 3 },
}

case "the default filter does not replace a missing XCom" { template = "{{ ti.xcom_pull('other') | default('none yet') }}" }

case "or replaces a missing XCom" { template = "{{ ti.xcom_pull('other') or 'none yet' }}" }

case "a member of a missing XCom is undefined" { template = "{{ ti.xcom_pull('other')['path'] }}" }

case "a loop over a missing XCom" { template = "{% for file in ti.xcom_pull('other') %}{{ file }}{% endfor %}" }

case "each pull is a fresh copy" { template = "{% do ti.xcom_pull('list').append('c') %}{{ ti.xcom_pull('list') }}" }

case "a template can push and pull back" { template = "{{ ti.xcom_push('day', (ds, 1)) }} {{ ti.xcom_pull(key='day') }}" }

case "a run without a date has XComs too" { template = "{{ ti.xcom_pull('count') }}", run = t.asset_triggered() }
