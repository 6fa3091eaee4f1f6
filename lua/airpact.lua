-- What `require "airpact"` gives a case file; docs/cases.md is its reference. The loader adds
-- `case`, `with` and `feature`, which belong to one file.
local dates = require "airpact.dates"
local mistake = require "airpact.mistake"
local values = require "airpact.values"

---@class airpact
---@field case airpact.CaseFunction Declares a case: `t.case "name" { template = "..." }`.
---@field with fun(defaults: airpact.Case): airpact.CaseFunction A `case` that starts from defaults.
---@field feature fun(name: string): fun(spec: table): airpact.CaseFunction For the catalogue.
local t = {}

---Python's None.
---@type airpact.Token
t.null = values.null

local function tagged(tag, text)
  return values.token('{"$' .. tag .. '":' .. text .. "}")
end

---A list, which may be empty.
---@param items? airpact.Value[]
---@return airpact.Token
function t.list(items)
  return values.list(items or {})
end

---A dict that keeps its order, may be empty, and may have keys of any kind.
---@param entries? [airpact.Value, airpact.Value][]
---@return airpact.Token
function t.dict(entries)
  return values.ordered_dict(entries or {})
end

---@param items? airpact.Value[]
---@return airpact.Token
function t.tuple(items)
  return tagged("tuple", values.array(items or {}, values.any, "t.tuple"))
end

---An integer of any size.
---@param digits string
---@return airpact.Token
function t.int(digits)
  if type(digits) ~= "string" or not digits:find "^%-?%d+$" then
    mistake.raise('t.int takes digits in a string, as in t.int "18446744073709551616"')
  end
  return tagged("int", '"' .. digits .. '"')
end

---A plain Python datetime, which is naive unless the text has an offset. With a zone, it is
---pendulum's, in that zone.
---@param text string
---@param zone? string
---@return airpact.Token
function t.datetime(text, zone)
  local full = dates.full(text, "t.datetime")
  local aware = text:find "Z$" or text:find "[+-]%d%d:%d%d$"
  if zone ~= nil and not (type(zone) == "string" and zone:find "^[%w/_+-]+$") then
    mistake.expected("t.datetime", "the name of a zone", zone)
  end
  local suffix = zone and "[" .. zone .. "]" or ""
  return tagged("datetime", '"' .. (aware and full or full:sub(1, -7)) .. suffix .. '"')
end

---A reference to an upstream task's output, as `task.output` is in a DAG.
---@param task string
---@param key? string
---@return airpact.Token
function t.xcom(task, key)
  return tagged("xcom", ('{"task":%s,"key":%s}'):format(
    values.text(task, "t.xcom's task"), values.text(key or "return_value", "t.xcom's key")))
end

---The XCom of a mapped upstream task: one value for each of its instances.
---@param items airpact.Value[]
---@return airpact.Token
function t.mapped(items)
  return tagged("mapped", values.array(items, values.any, "t.mapped"))
end

---A field's value that is never rendered.
---@param value airpact.Value
---@return airpact.Token
function t.literal(value)
  return tagged("literal", values.any(value, "t.literal"))
end

---A `Param`: its default beside the keywords of its JSON schema.
---@param schema table<string, airpact.Value>
---@return airpact.Token
function t.param(schema)
  return tagged("param", values.object(values.entries(schema, "t.param"), values.any, "t.param"))
end

---JSON text, for a Variable or a connection.
---@param value airpact.Value
---@return string
function t.json(value)
  return values.any(value, "t.json")
end

-- Makes `t.scheduled` and its like. `interval_of` gives a date its default data interval.
local function run_of(kind, interval_of)
  return function(date, more)
    if more == nil and values.is_plain_table(date) then
      date, more = nil, date
    end
    local run = { type = kind, logical_date = date }
    if more ~= nil and not values.is_plain_table(more) then
      mistake.expected("the rest of t." .. kind, "a plain table", more)
    end
    for key, value in next, more or {} do
      run[key] = value
    end
    if run.logical_date == nil and kind == "asset_triggered" then
      run.logical_date = t.null
    elseif run.logical_date ~= nil and run.logical_date ~= t.null then
      run.data_interval = run.data_interval or interval_of(run.logical_date, "t." .. kind)
    end
    return run
  end
end

---A scheduled run, whose interval is the day that starts at its date.
---@type airpact.RunFunction
t.scheduled = run_of("scheduled", dates.day_from)

---A backfill run, with the interval of a scheduled one.
---@type airpact.RunFunction
t.backfill = run_of("backfill", dates.day_from)

---A manual run, whose interval is the last whole day before its date. `t.null` gives it neither.
---@type airpact.RunFunction
t.manual = run_of("manual", dates.day_before)

---A run that an asset triggered, which has no date and no interval.
---@type airpact.RunFunction
t.asset_triggered = run_of("asset_triggered", dates.day_from)

return t
