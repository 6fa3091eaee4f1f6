-- The globals of one case file. It can't reach files, the clock or another case file, and it gives
-- the same cases every time.
local host = require "airpact.host"
local mistake = require "airpact.mistake"
local order = require "airpact.order"

local SHARED = {
  "assert", "error", "getmetatable", "ipairs", "pcall", "rawequal", "rawget", "rawlen", "select",
  "tonumber", "tostring", "type", "_VERSION",
}
local COPIED = { "math", "string", "table", "utf8" }

-- The standard globals that a case file may not use. They read as nil, where any other unknown
-- name is an error, since `x = null` would drop x in silence.
-- Lua runs the handler of xpcall where the time budget can't stop it.
local WITHHELD = {
  collectgarbage = true, coroutine = true, debug = true, dofile = true, io = true, loadfile = true,
  os = true, package = true, rawset = true, warn = true, xpcall = true,
}

getmetatable("").__metatable = false

local function copy(map)
  local result = {}
  for key, value in next, map do
    result[key] = value
  end
  return result
end

-- `setmetatable` without finalizers, which run where the time budget can't stop them.
local function set_metatable(value, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    mistake.raise("a case file can't use __gc")
  end
  return setmetatable(value, metatable)
end

local function print_to_stderr(...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = tostring(parts[index])
  end
  host.print(table.concat(parts, " "))
end

local GLOBALS = {
  __metatable = false,
  __index = function(_, name)
    if name == "null" or name == "None" then
      mistake.raise("'%s' is not defined; did you mean t.null?", name)
    elseif name == "t" then
      mistake.raise("'t' is not defined; start the file with: local t = require \"airpact\"")
    elseif not WITHHELD[name] then
      mistake.raise("'%s' is not defined", name)
    end
  end,
}

-- Makes the globals for one file. `dsl` is all that `require` finds.
return function(dsl)
  local globals = {
    next = order.next,
    pairs = order.pairs,
    print = print_to_stderr,
    setmetatable = set_metatable,
  }
  for _, name in ipairs(SHARED) do
    globals[name] = _G[name]
  end
  for _, name in ipairs(COPIED) do
    globals[name] = copy(_G[name])
  end
  math.randomseed(0)
  globals.math.randomseed = function(seed)
    math.randomseed(seed)
  end
  function globals.load(chunk, name, _, environment)
    return load(chunk, name, "t", environment or globals)
  end
  function globals.require(name)
    if name ~= "airpact" then
      mistake.raise('a case file can require only "airpact"')
    end
    return dsl
  end
  globals._G = globals
  return setmetatable(globals, GLOBALS)
end
