-- Lua values to the JSON text of a scenario.
--
-- What a plain Lua value can't say (null, order, an empty list, the $ tags) is a token: an empty
-- table that stands for text encoded when it was made, so a mistake in it is reported on its line.
local host = require "airpact.host"
local mistake = require "airpact.mistake"
local order = require "airpact.order"

local values = {}

local MAX_DEPTH = 200
local concat, find, type, next = table.concat, string.find, type, next
local token_text = setmetatable({}, { __mode = "k" })
local token_entries = setmetatable({}, { __mode = "k" })
local token_items = setmetatable({}, { __mode = "k" })
local TOKEN = {
  __metatable = false,
  __newindex = function()
    mistake.raise("a value made by airpact can't be changed")
  end,
}

function values.token(text)
  local token = setmetatable({}, TOKEN)
  token_text[token] = text
  return token
end

values.null = values.token "null"

function values.is_plain_table(value)
  return type(value) == "table" and not token_text[value]
end

-- Whether the keys of a plain table are 1 to n.
function values.is_sequence(list)
  local count = 0
  for _ in next, list do
    count = count + 1
    if list[count] == nil then
      return false
    end
  end
  return true
end

function values.text(value, where)
  if type(value) ~= "string" then
    mistake.expected(where, "a string", value)
  end
  return host.quote(value) or mistake.raise("%s is not UTF-8 text: save the file as UTF-8", where)
end

local function float(value)
  if value ~= value then
    return '{"$float":"nan"}'
  elseif value == math.huge or value == -math.huge then
    return value > 0 and '{"$float":"inf"}' or '{"$float":"-inf"}'
  end
  return host.float(value)
end

-- The {key, value} pairs of a t.dict in its order, or of a plain table in the order of its keys.
function values.entries(map, where)
  if token_entries[map] then
    return token_entries[map]
  elseif not values.is_plain_table(map) then
    mistake.expected(where, "a table with string keys, or t.dict", map)
  end
  local entries = order.keys(map)
  for index, key in ipairs(entries) do
    if type(key) ~= "string" then
      mistake.raise("%s has the key %s: a list can't hold nil (use t.null), and keys that aren't "
        .. "strings need t.dict", where, key)
    end
    entries[index] = { key, map[key] }
  end
  return entries
end

-- The items of a t.list, or of a plain table that is a sequence.
function values.items(list, where)
  if token_items[list] then
    return token_items[list]
  elseif not (values.is_plain_table(list) and values.is_sequence(list)) then
    mistake.expected(where, "a list", list)
  end
  return list
end

function values.array(list, encode, where, depth)
  list = values.items(list, where)
  local items = {}
  for index = 1, #list do
    items[index] = encode(list[index], where, depth)
  end
  return "[" .. concat(items, ",") .. "]"
end

function values.object(entries, encode, where, depth)
  local members = {}
  for index = 1, #entries do
    local key, value = entries[index][1], entries[index][2]
    members[index] = values.text(key, where) .. ":" .. encode(value, where, depth, key)
    if find(key, "\0", 1, true) then
      mistake.raise("a name in %s holds a NUL", where)
    end
  end
  return "{" .. concat(members, ",") .. "}"
end

local function entry_as_array(entry, where, depth)
  return values.array(entry, values.any, where, depth)
end

-- A JSON object, or the $dict tag if an object can't hold one of the keys.
local function dict(entries, where, depth)
  for index = 1, #entries do
    local key = entries[index][1]
    if type(key) ~= "string" or find(key, "^%$") or find(key, "\0", 1, true) then
      return '{"$dict":' .. values.array(entries, entry_as_array, where, depth) .. "}"
    end
  end
  return values.object(entries, values.any, where, depth)
end

local function container(value, where, depth)
  if depth > MAX_DEPTH then
    mistake.raise("%s holds itself, or is nested more than %d deep", where, MAX_DEPTH)
  elseif next(value) == nil then
    mistake.raise("{} in %s could be a list or a dict: write t.list {} or t.dict {}", where)
  elseif values.is_sequence(value) then
    return values.array(value, values.any, where, depth)
  end
  return dict(values.entries(value, where), where, depth)
end

-- The JSON text of any value that a template may be given.
function values.any(value, where, depth)
  local kind = type(value)
  if kind == "string" then
    return values.text(value, where)
  elseif kind == "table" then
    return token_text[value] or container(value, where, (depth or 0) + 1)
  elseif math.type(value) == "float" then
    return float(value)
  elseif kind == "number" or kind == "boolean" then
    return tostring(value)
  end
  return mistake.expected(where, "data", value)
end

function values.list(list)
  local items = values.items(list, "t.list")
  local token = values.token(values.array(items, values.any, "t.list"))
  token_items[token] = table.move(items, 1, #items, 1, {})
  return token
end

function values.ordered_dict(list)
  local entries, seen = {}, {}
  if not (values.is_plain_table(list) and values.is_sequence(list)) then
    mistake.raise('t.dict takes a list of pairs, as in t.dict { { "b", 1 }, { "a", 2 } }')
  end
  for index, entry in ipairs(list) do
    if not (values.is_plain_table(entry) and values.is_sequence(entry) and #entry == 2) then
      mistake.raise("entry %d of t.dict must be { key, value }; null is t.null", index)
    end
    local key = values.any(entry[1], "t.dict")
    if seen[key] then
      mistake.raise("t.dict has the key %s twice", key)
    end
    seen[key], entries[index] = true, { entry[1], entry[2] }
  end
  local token = values.token(dict(entries, "t.dict"))
  token_entries[token] = entries
  return token
end

return values
