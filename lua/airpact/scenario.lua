-- The keys of a scenario after `fields`, in the order in which they are written.
-- tests/e2e/schemas.bats holds them and their defaults to harness/schemas/scenario.json.
--
-- Recordings hold a hash of the text made here. A new key may go anywhere, but moving a key or
-- changing a default would leave every stored recording stale.
local mistake = require "airpact.mistake"
local shapes = require "airpact.shapes"
local values = require "airpact.values"

local any, boolean, date, text = shapes.any, shapes.boolean, shapes.date, shapes.text
local list_of, map_of, nullable = shapes.list_of, shapes.map_of, shapes.nullable
local integer_from, one_of, record = shapes.integer_from, shapes.one_of, shapes.record

local function interval(value, where)
  local encoded = list_of(date)(value, where)
  if #values.items(value, where) ~= 2 then
    mistake.raise("%s must be { start, end }", where)
  end
  return encoded
end

local timetable = shapes.with_either("seconds", "cron_interval", record {
  { "seconds", integer_from(1) },
  { "cron_interval", text },
  { "timezone", text },
})

local function schedule(value, where)
  if type(value) == "table" then
    return timetable(value, where)
  end
  return text(value, where)
end

local asset = shapes.with_either("name", "uri", record {
  { "name", text },
  { "uri", text },
  { "extra", map_of(any), "{}" },
})

local run_type =
  { "type", one_of { "scheduled", "manual", "backfill", "asset_triggered" }, '"scheduled"' }
local logical_date = { "logical_date", nullable(date), '"2026-01-20T00:00:00+00:00"' }
local data_interval = {
  "data_interval",
  nullable(interval),
  '["2026-01-20T00:00:00+00:00","2026-01-21T00:00:00+00:00"]',
}

local source_run = record {
  run_type,
  logical_date,
  data_interval,
  { "run_after", date },
  { "conf", map_of(any), "{}" },
  { "partition_key", nullable(text), "null" },
  { "partition_date", nullable(date), "null" },
  { "triggering_user_name", nullable(text) },
}

local event_keys = record {
  { "asset", asset, required = true },
  { "extra", map_of(any), "{}" },
  { "timestamp", date },
  { "source_dag_id", nullable(text) },
  { "source_task_id", nullable(text) },
  { "source_run_id", nullable(text) },
  { "source_dag_run", source_run },
}

local function asset_event(value, where)
  local encoded = event_keys(value, where)
  for _, key in ipairs(value.source_dag_run and { "source_dag_id", "source_run_id" } or {}) do
    if type(value[key]) ~= "string" or value[key] == "" then
      mistake.raise("%s.source_dag_run needs %s beside it", where, key)
    end
  end
  return encoded
end

local previous_success = record {
  { "data_interval_start", nullable(date) },
  { "data_interval_end", nullable(date) },
  { "start_date", nullable(date) },
  { "end_date", nullable(date) },
}

local run = record {
  run_type,
  logical_date,
  data_interval,
  { "run_after", date },
  { "id", text },
  { "conf", map_of(any), "{}" },
  { "previous_success", previous_success, "{}" },
  { "partition_key", nullable(text), "null" },
  { "partition_date", nullable(date), "null" },
  { "triggering_user_name", nullable(text) },
  { "asset_events", list_of(asset_event), "[]" },
}

local dag = record {
  { "id", text, '"orders"' },
  { "params", map_of(any), "{}" },
  { "native", boolean, "false" },
  { "undefined", nullable(one_of { "strict", "lenient" }), "null" },
  { "schedule", nullable(schedule), "null" },
  { "macros", map_of(any), "{}" },
  { "jinja", map_of(any), "{}" },
  { "files", map_of(text), "{}" },
  { "attributes", map_of(any), "{}" },
}

local task = record {
  { "id", text, '"load"' },
  { "operator", text, '"ProbeOperator"' },
  { "params", map_of(any), "{}" },
  { "template_ext", list_of(text), "[]" },
  { "retries", integer_from(0), "0" },
  { "try_number", integer_from(1), "1" },
  { "map_index", integer_from(-1), "-1" },
  { "map_length", integer_from(0) },
  { "inlets", list_of(asset), "[]" },
  { "outlets", list_of(asset), "[]" },
  { "upstream", list_of(text), "[]" },
  { "attributes", map_of(any), "{}" },
}

return {
  { "run", run, "{}" },
  { "dag", dag, "{}" },
  { "task", task, "{}" },
  { "variables", map_of(text), "{}" },
  { "connections", map_of(text), "{}" },
  { "xcoms", map_of(map_of(any)), "{}" },
  { "image", record { { "jinja2", boolean, "true" }, { "task_sdk", boolean, "true" } }, "{}" },
}
