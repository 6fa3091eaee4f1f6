-- pendulum's Interval and Duration, and lengths of time in words.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "subtracting DateTimes gives an Interval" {
  template = "{{ (data_interval_end - data_interval_start) }}",
}
case "a plain datetime on either side gives an Interval" {
  template = "{{ logical_date - (dag_run.logical_date - macros.timedelta(1)) }} {{ (dag_run.logical_date + macros.timedelta(1)) - logical_date }}",
}
case "a naive datetime cannot be subtracted from the logical date" {
  template = "{{ logical_date - macros.datetime(2026, 1, 1) }}",
}
case "a date cannot be subtracted from a DateTime" {
  template = "{{ logical_date - logical_date.date() }}",
}
case "two Dates give an Interval" {
  template = "{% set i = logical_date.date() - macros.datetime(2025, 11, 5).date() %}{{ i }} {{ i.in_words() }} {{ i.days }}",
}
case "the totals of an Interval" {
  template = "{% set i = logical_date.add(days=10, hours=12) - logical_date %}{{ [i.total_seconds(), i.total_minutes(), i.total_hours(), i.total_days(), i.total_weeks()] }}",
}
case "whole units of an Interval" {
  template = "{% set i = logical_date.add(years=1, months=2, days=3, hours=4) - logical_date %}{{ [i.in_years(), i.in_months(), i.in_weeks(), i.in_days(), i.in_hours(), i.in_minutes(), i.in_seconds()] }}",
}
case "the parts of an Interval" {
  template = "{% set i = logical_date.add(1, 2, 1, 3, 4, 5, 6, 7) - logical_date %}{{ [i.years, i.months, i.weeks, i.remaining_days, i.hours, i.minutes, i.remaining_seconds, i.microseconds, i.days, i.seconds] }}",
}
case "a backward Interval has negative parts" {
  template = "{% set i = logical_date - logical_date.add(days=1, hours=1) %}{{ [i.days, i.seconds, i.hours, i.invert] }} {{ i.in_words() }}",
}
case "in_days counts midnights" {
  template = "{% set i = logical_date.add(hours=1) - logical_date.subtract(hours=1) %}{{ i.in_days() }} {{ i.days }}",
}
case "diff is absolute unless told otherwise" {
  template = "{{ logical_date.diff(logical_date.subtract(days=2)).in_days() }} {{ logical_date.diff(logical_date.subtract(days=2), false).in_days() }}",
}
case "diff refuses text" { template = "{{ logical_date.diff(ds) }}" }
case "month ends are whole months apart" {
  template = "{{ (logical_date.on(2026, 2, 28) - logical_date.on(2026, 1, 31)).in_words() }}|{{ (logical_date.on(2026, 3, 1) - logical_date.on(2026, 1, 31)).in_words() }}",
}
case "an Interval knows its ends" {
  template = "{{ (data_interval_end - data_interval_start).start }} {{ (data_interval_end - data_interval_start).end }} {{ (-(data_interval_end - data_interval_start)).start }} {{ (-(data_interval_end - data_interval_start))|abs }}",
}
case "an Interval iterates over days, with both ends" {
  template = "{% for day in logical_date.add(days=2) - logical_date %}{{ day|ds }} {% endfor %}",
}
case "range takes a unit and a step" {
  template = "{{ (data_interval_end - data_interval_start).range('hours', 8)|map(attribute='hour')|list }}",
}
case "a range of months returns to the 31st" {
  template = "{{ (logical_date.on(2026, 4, 1) - logical_date.on(2026, 1, 31)).range('months')|map('ds')|list }}",
}
case "a backward Interval ranges backward" {
  template = "{{ (logical_date - logical_date.add(days=2))|map('ds')|list }}",
}
case "range needs a plural unit" {
  template = "{{ (data_interval_end - data_interval_start).range('day')|list }}",
}
case "an Interval holds both of its ends" {
  template = "{{ logical_date in (data_interval_end - data_interval_start) }} {{ data_interval_end in (data_interval_end - data_interval_start) }} {{ logical_date.subtract(seconds=1) in (data_interval_end - data_interval_start) }}",
}
case "an Interval has no length" {
  template = "{{ (data_interval_end - data_interval_start)|length }}",
}
case "an Interval compares with a timedelta" {
  template = "{{ (data_interval_end - data_interval_start) == macros.timedelta(1) }} {{ macros.timedelta(1) == (data_interval_end - data_interval_start) }} {{ (data_interval_end - data_interval_start) > macros.timedelta(hours=23) }} {{ not (logical_date - logical_date) }}",
}
case "Intervals of one length are not equal" {
  template = "{{ (data_interval_end - data_interval_start) == logical_date - logical_date.subtract(days=1) }} {{ (data_interval_end - data_interval_start) == (data_interval_end - data_interval_start) }}",
}
case "arithmetic on an Interval gives a Duration" {
  template = "{{ [(data_interval_end - data_interval_start) * 8, (data_interval_end - data_interval_start) / 16, (data_interval_end - data_interval_start) + macros.timedelta(hours=1), macros.timedelta(hours=1) + (data_interval_end - data_interval_start), (data_interval_end - data_interval_start) - macros.timedelta(2), (data_interval_end - data_interval_start) // 5, 0.5 * (data_interval_end - data_interval_start)] }}",
}
case "a timedelta less an Interval stays a timedelta" {
  template = "{{ [macros.timedelta(2) - (data_interval_end - data_interval_start), macros.timedelta(2) / (data_interval_end - data_interval_start)] }}",
}
case "an Interval cannot be divided by a timedelta" {
  template = "{{ (data_interval_end - data_interval_start) / macros.timedelta(hours=1) }}",
}
case "an Interval is divided by another" {
  template = "{% set hour = logical_date.add(hours=5) - logical_date %}{{ (data_interval_end - data_interval_start) / hour }} {{ (data_interval_end - data_interval_start) // hour }} {{ (data_interval_end - data_interval_start) % hour }}",
}
case "as_duration and as_timedelta" {
  template = "{{ (data_interval_end - data_interval_start).as_duration() }}|{{ [(data_interval_end - data_interval_start).as_duration(), (data_interval_end - data_interval_start).as_timedelta()] }}",
}
case "a Duration negates, but its abs is a timedelta" {
  template = "{{ [-((data_interval_end - data_interval_start) * 1.5), ((data_interval_end - data_interval_start) * -1.5)|abs] }}",
}
case "the previous interval's start" {
  template = "{{ data_interval_start - (data_interval_end - data_interval_start) }} {{ data_interval_end + (data_interval_end - data_interval_start) * 2 }}",
}
case "adding an Interval adds its months" {
  template = "{{ logical_date.on(2026, 2, 1) + (logical_date.add(months=1) - logical_date) }}",
}
case "subtracting an Interval counts its months twice" {
  template = "{{ logical_date.on(2026, 6, 1) - (logical_date.add(months=1) - logical_date) }}",
}
case "in_words lists the units that are there" {
  template = "{{ (logical_date.add(years=2, weeks=1, hours=1, seconds=2) - logical_date).in_words() }}",
}
case "in_words takes a separator" {
  template = "{{ (logical_date.add(days=2, minutes=1) - logical_date).in_words(separator=', ', locale='en') }}",
}
case "in_words of nothing" { template = "{{ (logical_date - logical_date).in_words() }}" }
case "in_words of less than a second" {
  template = "{% set i = logical_date.add(microseconds=126000) - logical_date %}{{ i.in_words() }}|{{ i.as_duration() }}",
}
case "diff_for_humans says before or after" {
  template = "{{ logical_date.diff_for_humans(logical_date.add(days=2)) }}|{{ logical_date.diff_for_humans(logical_date.subtract(hours=1)) }}|{{ logical_date.diff_for_humans(logical_date.add(minutes=5), true) }}",
}
case "ten seconds are a few" {
  template = "{{ logical_date.diff_for_humans(logical_date.add(seconds=10)) }}|{{ logical_date.diff_for_humans(logical_date.add(seconds=11)) }}",
}
case "22 hours round a day up" {
  template = "{{ logical_date.diff_for_humans(logical_date.add(days=1, hours=21)) }}|{{ logical_date.diff_for_humans(logical_date.add(days=1, hours=22)) }}",
}
case "four days round a week up" {
  template = "{{ logical_date.diff_for_humans(logical_date.add(days=10)) }}|{{ logical_date.diff_for_humans(logical_date.add(days=11)) }}",
}
case "27 days round a month up" {
  template = "{{ logical_date.diff_for_humans(logical_date.add(months=1, days=26)) }}|{{ logical_date.diff_for_humans(logical_date.add(months=1, days=27)) }}",
}
case "nearly a year is a year" {
  template = "{{ logical_date.diff_for_humans(logical_date.add(months=11, days=15)) }}|{{ logical_date.diff_for_humans(logical_date.add(months=11, days=16)) }}|{{ logical_date.diff_for_humans(logical_date.add(months=19)) }}",
}
case "without another date it speaks of now" {
  template = "{{ logical_date.now().subtract(hours=3, minutes=30).diff_for_humans() }}|{{ logical_date.now().add(hours=3, minutes=30).diff_for_humans() }}",
}
case "diff ignores the time of day of a plain datetime" {
  template = "{{ logical_date.diff(dag_run.logical_date + macros.timedelta(hours=5)).in_words() }}|{{ logical_date.diff_for_humans(dag_run.logical_date + macros.timedelta(days=1, hours=23)) }}",
}
