-- Raises the errors that a case's author reads. The host adds the file and the line.
local host = require "airpact.host"
local order = require "airpact.order"

local mistake = {}

function mistake.raise(format, ...)
  error(format:format(...), 0)
end

-- Refuses a `word` that isn't a key of `known`, and suggests the nearest.
function mistake.unknown(what, word, known)
  local words = order.keys(known)
  local nearest = type(word) == "string" and host.nearest(word, words)
  if nearest then
    mistake.raise("unknown %s '%s'; did you mean '%s'?", what, word, nearest)
  end
  mistake.raise("unknown %s '%s'; use one of %s", what, word, table.concat(words, ", "))
end

function mistake.expected(where, wanted, value)
  local kind = math.type(value) or type(value)
  mistake.raise("%s must be %s, not %s", where, wanted, kind == "table" and "this table" or kind)
end

return mistake
