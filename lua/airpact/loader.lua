-- Runs one case file, and collects its cases. The host calls the function that this returns.
local build_case = require "airpact.case"
local build_feature = require "airpact.feature"
local dsl = require "airpact"
local host = require "airpact.host"
local mistake = require "airpact.mistake"
local new_environment = require "airpact.environment"
local values = require "airpact.values"

local MERGED = { run = true, dag = true, task = true, image = true }

-- `spec` laid over `defaults`. The keys in `deeper` are merged in turn, where others are replaced.
local function merge(defaults, spec, deeper)
  if not (values.is_plain_table(defaults) and values.is_plain_table(spec)) then
    return spec
  end
  local merged = {}
  for key, value in next, defaults do
    merged[key] = value
  end
  for key, value in next, spec do
    if deeper and deeper[key] then
      value = merge(defaults[key], value)
    end
    merged[key] = value
  end
  return merged
end

local function check_finished(file)
  if file.unfinished then
    error(("%s:%d: case '%s' has no table after its name"):format(
      host.chunk_name, file.unfinished_line, file.unfinished), 0)
  end
end

-- Makes `t.case`, which takes a name and returns the function that takes the table after it.
-- With a `feature`, its cases are that feature's probes.
local function case_function(file, defaults, feature)
  return function(name, extra)
    check_finished(file)
    if type(name) ~= "string" or extra ~= nil then
      mistake.raise('write a case as t.case "its name" { ... }')
    elseif not utf8.len(name) or name:find "%c" then
      mistake.raise("a case's name must be one line of UTF-8 text")
    end
    local line = host.line()
    file.unfinished, file.unfinished_line = name, line
    return function(spec)
      file.unfinished = nil
      local ok, result = pcall(build_case, name, line, merge(defaults, spec, MERGED))
      if not ok then
        mistake.raise("case '%s': %s", name, result)
      end
      if feature and feature ~= file.feature then
        mistake.raise("probe '%s' must come before the next feature", name)
      end
      result.feature = feature
      file.probed = feature or file.probed
      file.cases[#file.cases + 1] = result
    end
  end
end

local function check_probed(file)
  if file.probed ~= file.feature then
    mistake.raise("feature '%s' has no probe", file.feature.name)
  end
end

-- Makes `t.feature`, which takes a name and a table, and returns a `case` function for its probes.
local function feature_function(file)
  return function(name)
    return function(spec)
      check_probed(file)
      file.feature = build_feature(name, spec, file.feature and file.feature.number + 1 or 1)
      return case_function(file, nil, file.feature)
    end
  end
end

local function unknown_function(t, name)
  mistake.unknown("airpact function", name, t)
end

-- What `require "airpact"` gives one file. It shares no table that the file could change.
local function dsl_for(file)
  local t = merge(dsl, { case = case_function(file), feature = feature_function(file) })
  function t.with(defaults)
    if not values.is_plain_table(defaults) then
      mistake.expected("the defaults of t.with", "a plain table", defaults)
    end
    return case_function(file, defaults)
  end
  return setmetatable(t, { __index = unknown_function })
end

return function(source)
  local file = { cases = {} }
  local chunk, problem = load(source, "=" .. host.chunk_name, "t", new_environment(dsl_for(file)))
  if not chunk then
    error(problem, 0)
  end
  chunk()
  check_finished(file)
  check_probed(file)
  return file.cases
end
