-- Checks what an author wrote for one case, and turns it into what the host stores.
local host = require "airpact.host"
local mistake = require "airpact.mistake"
local scenario = require "airpact.scenario"
local shapes = require "airpact.shapes"
local values = require "airpact.values"

local KEYS = {
  template = true, fields = true, paths = true, id = true, tags = true, placeholders = true,
  execute = true, refused = true,
}
for _, member in ipairs(scenario) do
  KEYS[member[1]] = true
end

-- Keys that authors write at the top of a case by mistake, and the key that each belongs under.
local PARENT_OF = {
  params = "dag", macros = "dag", files = "dag", native = "dag", undefined = "dag",
  conf = "run", logical_date = "run", data_interval = "run",
  retries = "task", template_ext = "task",
}

local path = shapes.one_of { "operator", "bash", "python" }
local placeholder = shapes.one_of(host.placeholders)
local EMPTY = {}

local function word(value, where)
  shapes.text(value, where)
  if not value:find "^[%w_.-]+$" then
    mistake.raise("%s: '%s' may hold only letters, digits, '_', '.' and '-'", where, value)
  end
end

-- A checked copy of a list, or of one string that stands for a list of itself.
local function words(list, check, where)
  if list == nil then
    return EMPTY
  end
  if type(list) == "string" then
    list = { list }
  end
  list = values.items(list, where)
  local copy = table.move(list, 1, #list, 1, {})
  for _, item in ipairs(copy) do
    check(item, where)
  end
  return copy
end

-- The JSON text of `fields`, and that of the bash command if the fields can be one.
local function encode_fields(spec)
  if (spec.template == nil) == (spec.fields == nil) then
    mistake.raise("give either template or fields")
  elseif spec.template ~= nil then
    local encoded = values.any(spec.template, "template")
    return '{"text":' .. encoded .. "}", type(spec.template) == "string" and encoded
  end
  local entries = values.entries(spec.fields, "fields")
  local encoded = values.object(entries, values.any, "fields")
  if #entries == 1 and type(entries[1][2]) == "string" then
    return encoded, values.text(entries[1][2])
  end
  return encoded, false
end

local function choose_paths(spec, command)
  if spec.paths == nil then
    return { operator = true, bash = command, python = true }
  end
  local chosen = {}
  for _, name in ipairs(words(spec.paths, path, "path")) do
    chosen[name] = true
  end
  if next(chosen) == nil then
    mistake.raise("paths is empty")
  elseif chosen.bash and not command then
    mistake.raise("the bash path takes one field, which is a string")
  end
  return chosen
end

local function check_execute(spec, paths)
  if spec.execute ~= nil then
    shapes.boolean(spec.execute, "execute")
  end
  if spec.execute and not paths.bash then
    mistake.raise("execute needs the bash path")
  end
end

-- Builds the record of one case. Its keys are read by harness/corpus/lua_case.c.
return function(name, line, spec)
  shapes.check_keys(spec, KEYS, nil, PARENT_OF)
  if spec.id ~= nil then
    word(spec.id, "id")
  end
  local fields, command = encode_fields(spec)
  local paths = choose_paths(spec, command)
  check_execute(spec, paths)
  if spec.refused ~= nil then
    shapes.boolean(spec.refused, "refused")
  end
  local rest = shapes.members(scenario, spec, "")
  local image = spec.image or EMPTY
  return {
    name = name,
    line = line,
    id = spec.id,
    tags = words(spec.tags, word, "tags"),
    placeholders = words(spec.placeholders, placeholder, "placeholder"),
    execute = spec.execute,
    refused = spec.refused,
    operator = paths.operator and fields,
    bash = paths.bash and '{"bash_command":' .. command .. "}",
    python = paths.python and fields,
    rest = rest,
    undefined = (spec.dag or EMPTY).undefined,
    dateless = (spec.run or EMPTY).logical_date == values.null,
    without_jinja2 = image.jinja2 == false,
    without_task_sdk = image.task_sdk == false,
  }
end
