-- The parts that a schema is built from. A shape is a function(value, where) that checks a value
-- and returns its JSON text; `where` names the value in messages.
local dates = require "airpact.dates"
local mistake = require "airpact.mistake"
local order = require "airpact.order"
local values = require "airpact.values"

local shapes = { text = values.text, any = values.any }

local MAX_INTEGER = 0x7fffffff

function shapes.boolean(value, where)
  if type(value) ~= "boolean" then
    mistake.expected(where, "true or false", value)
  end
  return tostring(value)
end

function shapes.integer_from(least)
  return function(value, where)
    if math.type(value) ~= "integer" or value < least then
      mistake.raise("%s must be an integer, %d or more", where, least)
    elseif value > MAX_INTEGER then
      mistake.raise("%s must be at most %d", where, MAX_INTEGER)
    end
    return tostring(value)
  end
end

function shapes.date(value, where)
  return '"' .. dates.full(value, where) .. '"'
end

function shapes.one_of(words)
  local known = {}
  for _, word in ipairs(words) do
    known[word] = '"' .. word .. '"'
  end
  return function(value, where)
    shapes.text(value, where)
    return known[value] or mistake.unknown(where, value, known)
  end
end

function shapes.nullable(shape)
  return function(value, where)
    return value == values.null and "null" or shape(value, where)
  end
end

function shapes.list_of(shape)
  return function(value, where)
    return values.array(value, shape, where)
  end
end

function shapes.map_of(shape)
  return function(value, where)
    return values.object(values.entries(value, where), function(member, _, _, key)
      return shape(member, where .. "." .. key)
    end, where)
  end
end

-- Refuses a key that isn't in `known`: of several, always the same one. `parent_of`, if given,
-- says under which other key a stray one belongs.
function shapes.check_keys(value, known, where, parent_of)
  if not values.is_plain_table(value) then
    mistake.expected(where or "a case", "a plain table", value)
  end
  for key in next, value do
    if not known[key] then
      for first in order.pairs(value) do
        if not known[first] and parent_of and parent_of[first] then
          mistake.raise("unknown key '%s'; write %s = { %s = ... }", first, parent_of[first], first)
        elseif not known[first] then
          mistake.unknown(where and where .. " key" or "key", first, known)
        end
      end
    end
  end
end

-- The text of those `members` that `value` has, with a comma before each. A member is
-- { key, shape, the JSON text of its default }; one that has its default is left out.
function shapes.members(members, value, prefix)
  local text = ""
  for index = 1, #members do
    local member = members[index]
    local key = member[1]
    if value[key] ~= nil then
      local encoded = member[2](value[key], prefix .. key)
      if encoded ~= member[3] then
        text = text .. ',"' .. key .. '":' .. encoded
      end
    elseif member.required then
      mistake.raise("%s%s is missing", prefix, key)
    end
  end
  return text
end

function shapes.record(members)
  local known = {}
  for _, member in ipairs(members) do
    known[member[1]] = true
  end
  return function(value, where)
    shapes.check_keys(value, known, where)
    return "{" .. shapes.members(members, value, where .. "."):sub(2) .. "}"
  end
end

-- Narrows the shape of a record to those that have at least one of two keys.
function shapes.with_either(key, other, shape)
  return function(value, where)
    local encoded = shape(value, where)
    if value[key] == nil and value[other] == nil then
      mistake.raise("%s needs %s or %s", where, key, other)
    end
    return encoded
  end
end

return shapes
