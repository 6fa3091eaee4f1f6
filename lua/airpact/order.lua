-- One order for the keys of a table. Lua's own changes from run to run, and a scenario's text,
-- which is hashed, must not.
local order = {}

local RANK = { boolean = 1, number = 2, string = 3 }

local function before(a, b)
  local kind, other = type(a), type(b)
  if not (RANK[kind] and RANK[other]) then
    error("keys that are tables or functions have no steady order: use a list", 0)
  elseif kind ~= other then
    return RANK[kind] < RANK[other]
  elseif kind == "boolean" then
    return b and not a
  end
  return a < b
end

function order.keys(map)
  local keys, compare = {}, nil -- strings alone sort much faster without a function
  for key in next, map do
    keys[#keys + 1] = key
    if type(key) ~= "string" then
      compare = before
    end
  end
  table.sort(keys, compare)
  return keys
end

function order.pairs(map)
  local keys, index = order.keys(map), 0
  return function()
    repeat
      index = index + 1
    until keys[index] == nil or rawget(map, keys[index]) ~= nil
    return keys[index], rawget(map, keys[index])
  end
end

function order.next(map, after)
  local least
  for key in next, map do
    if (after == nil or before(after, key)) and (least == nil or before(key, least)) then
      least = key
    end
  end
  return least, rawget(map, least)
end

return order
