-- The dates of a case: short spellings in, one full ISO 8601 spelling out.
local mistake = require "airpact.mistake"

local dates = {}

local MONTH_DAYS = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }

local function days_in(year, month)
  local leap = year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0)
  if month == 2 and leap then
    return 29
  end
  return MONTH_DAYS[month] or 0
end

-- "HH:MM:SS[.ffffff]" and the offset, from what follows the day; nothing if it is malformed.
local function parse_time(text)
  local clock, offset = text:match "^[T ](%d%d:[0-5]%d[%d:.]*)(.*)$"
  if text == "" then
    return "00:00:00", "+00:00"
  elseif not clock or clock >= "24" then
    return
  end
  if #clock == #"HH:MM" then
    clock = clock .. ":00"
  end
  if offset == "" or offset == "Z" then
    offset = "+00:00"
  end
  local clock_ok = clock:find "^.....:[0-5]%d$" or clock:find "^.....:[0-5]%d%.%d+$"
  if clock_ok and offset:find "^[+-][01]%d:[0-5]%d$" then
    return clock, offset
  end
end

local function parse(text, where)
  if type(text) ~= "string" then
    mistake.expected(where, "a date in a string", text)
  end
  local year, month, day, rest = text:match "^(%d%d%d%d)%-(%d%d)%-(%d%d)(.*)$"
  if year then
    year, month, day = tonumber(year), tonumber(month), tonumber(day)
    local clock, offset = parse_time(rest)
    if clock and year >= 1 and day >= 1 and day <= days_in(year, month) then
      return year, month, day, clock, offset
    end
  end
  return mistake.raise("%s: '%s' is not a date like 2026-01-31 or 2026-01-31T09:15:00+01:00",
    where, text)
end

local function format(year, month, day, clock, offset)
  return ("%04d-%02d-%02dT%s%s"):format(year, month, day, clock, offset)
end

-- `text` with its time, seconds and offset spelled out.
function dates.full(text, where)
  return format(parse(text, where))
end

-- The 24 hours that start at `text`.
function dates.day_from(text, where)
  local year, month, day, clock, offset = parse(text, where)
  local start = format(year, month, day, clock, offset)
  if day < days_in(year, month) then
    return { start, format(year, month, day + 1, clock, offset) }
  end
  return { start, format(year + month // 12, month % 12 + 1, 1, clock, offset) }
end

-- The last whole day before `text`, midnight to midnight at its offset.
function dates.day_before(text, where)
  local year, month, day, _, offset = parse(text, where)
  local stop = format(year, month, day, "00:00:00", offset)
  if day == 1 then
    month = month - 1
    if month == 0 then
      year, month = year - 1, 12
    end
    day = days_in(year, month) + 1
  end
  return { format(year, month, day - 1, "00:00:00", offset), stop }
end

return dates
