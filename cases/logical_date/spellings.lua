-- How one instant is spelt by each key and filter, at the edges of the calendar and the clock.
local t = require "airpact"

local ALL = "{{ logical_date }} {{ ds }} {{ ds_nodash }} {{ ts }} {{ ts_nodash }} {{ ts_nodash_with_tz }}"

for _, row in ipairs {
  { "on a leap day", "2024-02-29" },
  { "in the last second of a year", "2025-12-31T23:59:59" },
  { "with microseconds", "2026-05-06T07:08:09.000042" },
  { "with milliseconds only", "2026-05-06T07:08:09.250" },
  { "in the last microsecond of a day", "2026-05-06T23:59:59.999999" },
  { "given east of UTC, where it is tomorrow", "2026-01-01T02:00+09:00" },
  { "given west of UTC, where it is yesterday", "2026-02-28T20:00-08:00" },
  { "given at an offset of 45 minutes", "2026-06-01T00:00+05:45" },
  { "at the Unix epoch", "1970-01-01" },
  { "before the Unix epoch", "1969-07-20T20:17:40" },
  { "past the end of 32-bit time", "2038-01-19T03:14:08" },
} do
  t.case("every spelling of a date " .. row[1]) { template = ALL, run = t.scheduled(row[2]) }
end

local precise = t.with { run = t.manual "2026-05-06T07:08:09.123456" }

for _, filter in ipairs { "ds", "ds_nodash", "ts", "ts_nodash", "ts_nodash_with_tz" } do
  precise("the " .. filter .. " filter agrees with the key") {
    template = ("{{ logical_date | %s }} {{ (logical_date | %s) == %s }}"):format(filter, filter, filter),
  }
  precise("the " .. filter .. " filter in another zone") {
    template = "{{ logical_date.in_timezone('Pacific/Honolulu') | " .. filter .. " }}",
  }
end

precise "the ds filter refuses the text of ds" { template = "{{ ds | ds_nodash }}" }
precise "ds is text and logical_date is not" { template = "{{ ds is string }} {{ logical_date is string }}" }
precise "ds has no date members" { template = "{{ ds.year }}" }
precise "ds is cut into parts as text" { template = "{{ ds[:4] }}/{{ ds.split('-')[1] }}/{{ ds[-2:] }}" }
precise "ds never equals the date that it spells" { template = "{{ ds == logical_date }} {{ ds == logical_date.date() }}" }
precise "a date can't be ordered against text" { template = "{{ logical_date > '2026-01-01' }}" }
precise "joining with a tilde prints the date" { template = "{{ 'at ' ~ logical_date }}" }
precise "adding a date to text fails" { template = "{{ 'at ' + logical_date }}" }
precise "inside a list the date shows its repr" { template = "{{ [logical_date] }}" }
precise "a date is not JSON" { template = "{{ logical_date | tojson }}" }
precise "a format spec is a strftime pattern" { template = "{{ '{:%Y/%m/%d}'.format(logical_date) }}" }

t.case "native rendering hands over the date itself" {
  template = "{{ logical_date }}",
  dag = { native = true },
  paths = { "operator", "python" },
}

t.case "native rendering makes a number of ds_nodash but not of ds" {
  fields = { day = "{{ ds }}", number = "{{ ds_nodash }}" },
  dag = { native = true },
}
