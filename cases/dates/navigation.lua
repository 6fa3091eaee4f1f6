-- start_of, end_of, next, previous, first_of, last_of and nth_of.
local t = require "airpact"

local case = t.with { paths = "operator", run = t.manual "2024-02-14T15:16:17.181920" }

for _, unit in ipairs { "second", "minute", "hour", "day", "week", "month", "year", "decade", "century" } do
  case("the start and end of the " .. unit) {
    template = ("{{ logical_date.start_of('%s') }} {{ logical_date.end_of('%s') }}"):format(unit, unit),
  }
end

for _, unit in ipairs { "month", "quarter", "year" } do
  local prefix = ("{%% set d, unit = logical_date, '%s' %%}"):format(unit)
  case("the first and last day of the " .. unit) {
    template = prefix .. "{{ d.first_of(unit) }} {{ d.last_of(unit) }}",
  }
  case("the first, third and last Friday of the " .. unit) {
    template = prefix .. "{{ d.first_of(unit, 4) }} {{ d.nth_of(unit, 3, 4) }} {{ d.last_of(unit, 4) }}",
  }
end

case "start_of has no quarter" { template = "{{ logical_date.start_of('quarter') }}" }
case "start_of has no plural units" { template = "{{ logical_date.start_of('days') }}" }
case "a week runs from Monday to Sunday" {
  template = "{{ logical_date.on(2024, 2, 12).start_of('week')|ds }} {{ logical_date.on(2024, 2, 18).start_of('week')|ds }} {{ logical_date.on(2024, 2, 18).end_of('week')|ds }}",
}
case "the year 2000 ends a century" {
  template = "{{ logical_date.set(year=2000).start_of('century')|ds }}",
}
case "the end of the previous month" {
  template = "{{ logical_date.subtract(months=1).end_of('month').to_date_string() }}",
}
case "next is a week on by default, at midnight" {
  template = "{{ logical_date.next() }} {{ logical_date.previous() }}",
}
case "Monday is 0 and Sunday is 6" {
  template = "{{ logical_date.next(0)|ds }} {{ logical_date.previous(6)|ds }}",
}
case "next never stays on the same day" { template = "{{ logical_date.next(2)|ds }}" }
case "keep_time keeps the time" {
  template = "{{ logical_date.next(4, keep_time=true) }} {{ logical_date.previous(4, true) }}",
}
case "there is no weekday 7" { template = "{{ logical_date.next(7) }}" }
case "a weekday is not a name" { template = "{{ logical_date.next('monday') }}" }
case "first_of has no week" { template = "{{ logical_date.first_of('week') }}" }
case "first_of counts a negative weekday from the end" {
  template = "{{ logical_date.first_of('month', -1)|ds }}",
}
case "first_of fails on weekday 7 as an index" {
  template = "{{ logical_date.first_of('month', 7) }}",
}
case "a leap February has a fifth Thursday" {
  template = "{{ logical_date.nth_of('month', 5, 3)|ds }} {{ logical_date.nth_of('month', 1, 3)|ds }}",
}
case "a fifth Friday that is not there" { template = "{{ logical_date.nth_of('month', 5, 4) }}" }
case "the zeroth weekday is the first day" {
  template = "{{ logical_date.nth_of('month', 0, 4)|ds }}",
}
case "a Date moves in the same ways" {
  template = "{% set d = logical_date.date() %}{{ [d.start_of('week'), d.end_of('month'), d.next(0), d.previous(), d.last_of('quarter', 0), d.nth_of('year', 53, 0)] }}",
}
case "a Date has no start of the hour" { template = "{{ logical_date.date().start_of('hour') }}" }
case "a Date's next cannot keep a time" {
  template = "{{ logical_date.date().next(0, keep_time=true) }}",
}
case "the first decade starts before the calendar" {
  template = "{{ logical_date.min.start_of('decade') }}",
}
