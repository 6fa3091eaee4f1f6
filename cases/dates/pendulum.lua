-- pendulum's DateTime: its members, and setting and adding.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "logical_date is a DateTime" {
  template = "{{ [logical_date] }} {{ [logical_date.add(microseconds=5)] }}",
}
case "dag_run's date carries another UTC" {
  template = "{{ [dag_run.logical_date] }} {{ dag_run.logical_date.tzname() }} {{ dag_run.logical_date.dst() }} {{ logical_date.dst() }}",
}
case "calendar properties" {
  template = "{{ [logical_date.day_of_year, logical_date.week_of_year, logical_date.week_of_month, logical_date.days_in_month, logical_date.quarter] }}",
}
case "day_of_week prints as a number" {
  template = "{{ logical_date.day_of_week }} {{ [logical_date.day_of_week] }} {{ logical_date.day_of_week.name }} {{ logical_date.day_of_week.value }}",
}
case "day_of_week works as an int" {
  template = "{{ logical_date.day_of_week == 1 }} {{ logical_date.day_of_week + 1 }} {{ 'MTWTFSS'[logical_date.day_of_week] }} {{ '%02d' % logical_date.day_of_week }} {{ logical_date.day_of_week|tojson }}",
}
case "one weekday leads to the others" {
  template = "{{ logical_date.next(logical_date.day_of_week.FRIDAY)|ds }}",
}
case "timestamps" {
  template = "{% set d = logical_date.add(seconds=0.75) %}{{ d.int_timestamp }} {{ d.float_timestamp }} {{ d.timestamp() }}",
}
case "a naive DateTime has no int_timestamp" {
  template = "{{ logical_date.naive().int_timestamp }}",
}
case "the zone of the logical date" {
  template = "{{ logical_date.timezone_name }} {{ [logical_date.tz, logical_date.timezone] }} {{ logical_date.offset }} {{ logical_date.offset_hours }} {{ logical_date.get_offset() }}",
}
case "questions about the zone" {
  template = "{{ logical_date.is_utc() }} {{ logical_date.is_local() }} {{ logical_date.is_dst() }} {{ logical_date.in_tz(1).is_utc() }}",
}
case "a naive DateTime claims daylight saving" {
  template = "{% set d = logical_date.naive() %}{{ [d] }} {{ d.is_dst() }} {{ d.offset }} {{ d.timezone_name }}",
}
case "leap years and long years" {
  template = "{{ logical_date.is_leap_year() }} {{ logical_date.is_long_year() }} {{ logical_date.set(year=2024).is_leap_year() }} {{ logical_date.set(year=2024).is_long_year() }}",
}
case "past and future" {
  template = "{{ logical_date.EPOCH.is_past() }} {{ logical_date.max.is_future() }} {{ logical_date.min.date().is_future() }} {{ logical_date.EPOCH.age > 50 }}",
}
case "the same day and anniversaries" {
  template = "{{ logical_date.is_same_day(dag_run.logical_date) }} {{ logical_date.is_anniversary(macros.datetime(1990, 1, 20)) }} {{ logical_date.is_birthday(macros.datetime(1990, 1, 21).date()) }}",
}
case "add takes every unit" {
  template = "{{ logical_date.add(years=1, months=2, weeks=1, days=1, hours=1, minutes=1, seconds=1, microseconds=1) }}",
}
case "the first argument of add is years" { template = "{{ logical_date.add(1)|ds }}" }
case "subtract crosses a year's start" {
  template = "{{ logical_date.subtract(days=20) }} {{ logical_date.subtract(months=13)|ds }} {{ logical_date.add(days=-1)|ds }}",
}
case "a month from the 31st ends with the month" {
  template = "{{ logical_date.set(day=31).add(months=1)|ds }} {{ logical_date.on(2024, 2, 29).add(years=1)|ds }}",
}
case "months are added before days" {
  template = "{{ logical_date.set(day=31).add(months=1, days=1)|ds }}",
}
case "days and hours may be fractions" {
  template = "{{ logical_date.add(days=1.5) }} {{ logical_date.subtract(hours=0.25) }} {{ logical_date.add(weeks=0.5) }}",
}
case "months may not be a fraction" { template = "{{ logical_date.add(months=1.5) }}" }
case "add has no singular units" { template = "{{ logical_date.add(day=1) }}" }
case "add refuses text" { template = "{{ logical_date.add(days='1') }}" }
case "add refuses a timedelta" { template = "{{ logical_date.add(macros.timedelta(1)) }}" }
case "add fails on an undefined amount" { template = "{{ logical_date.add(days=params.lag) }}" }
case "too many years are a bad value" { template = "{{ logical_date.add(years=8000) }}" }
case "too many days are an overflow" { template = "{{ logical_date.add(days=3000000) }}" }
case "a timedelta keeps the class" {
  template = "{{ [logical_date - macros.timedelta(hours=1), macros.timedelta(1) + logical_date] }}",
}
case "set changes fields" { template = "{{ logical_date.set(month=3, hour=4, second=none) }}" }
case "set does not clamp the day" { template = "{{ logical_date.set(day=31).set(month=2) }}" }
case "set moves the wall time to another zone" { template = "{{ logical_date.set(tz=2) }}" }
case "on converts text to numbers" { template = "{{ logical_date.on('2025', 2.9, 3) }}" }
case "at resets the smaller fields" {
  template = "{{ logical_date.add(minutes=5, seconds=6).at(9) }}",
}
case "replace accepts None and a zone's name" {
  template = "{{ logical_date.replace(day=none, tzinfo='Asia/Tokyo', year=2020) }}",
}
case "replace can make it naive" { template = "{{ [logical_date.replace(tzinfo=none)] }}" }
case "replace turns a foreign zone into pendulum's" {
  template = "{{ [logical_date.replace(tzinfo=dag_run.logical_date.tzinfo).tz, logical_date.replace(tzinfo=macros.dateutil.tz.tzoffset('X', 3600)).tz] }}",
}
case "create makes another from any instance" {
  template = "{{ logical_date.create(2020, 2, 3, 4, tz='Asia/Tokyo') }} {{ [logical_date.create(2020, 2, 3, tz=none)] }}",
}
case "instance wraps a plain datetime" {
  template = "{{ [logical_date.instance(dag_run.logical_date), logical_date.instance(macros.datetime(2020, 1, 1), tz=1)] }}",
}
case "instance refuses text" { template = "{{ logical_date.instance(ds) }}" }
case "strptime on an instance gives UTC" {
  template = "{{ [logical_date.strptime('2020', '%Y')] }}",
}
case "the other class methods give a DateTime" {
  template = "{{ [logical_date.fromtimestamp(0), logical_date.utcfromtimestamp(0), logical_date.fromordinal(1), logical_date.fromisoformat(ds), logical_date.combine(dag_run.logical_date.date(), dag_run.logical_date.time())] }}",
}
case "now is in UTC or the given zone" {
  template = "{{ logical_date.now().timezone_name }} {{ logical_date.today().tzname() }} {{ logical_date.now('Asia/Tokyo').timezone_name }}",
}
case "average is halfway" { template = "{{ data_interval_start.average(data_interval_end) }}" }
case "closest and farthest choose among several" {
  template = "{{ logical_date.closest(logical_date.add(days=3), dag_run.logical_date - macros.timedelta(2), logical_date.add(days=2))|ds }} {{ logical_date.farthest(logical_date.add(days=3), dag_run.logical_date - macros.timedelta(2))|ds }}",
}
case "closest needs a candidate" { template = "{{ logical_date.closest() }}" }
case "date gives a pendulum Date" {
  template = "{{ [logical_date.date()] }} {{ logical_date.date() }} {{ logical_date.date().add(months=1, days=-20) }} {{ logical_date.date().subtract(weeks=1).day_of_year }}",
}
case "a Date takes no hours" { template = "{{ logical_date.date().add(hours=1) }}" }
case "a Date has set and replace" {
  template = "{{ logical_date.date().set(day=2) }} {{ logical_date.date().replace(2020, none) }}",
}
case "a Date moves by a timedelta's days" {
  template = "{{ [logical_date.date() + macros.timedelta(hours=47), logical_date.date() - macros.timedelta(1), macros.timedelta(1) + logical_date.date()] }}",
}
case "a Date equals a plain datetime of that day" {
  template = "{{ logical_date.date() == macros.datetime(2026, 1, 20, 5) }} {{ logical_date.date() == logical_date }} {{ logical_date.date().is_same_day(dag_run.logical_date.date()) }}",
}
case "a Date's average, closest and farthest" {
  template = "{% set d = logical_date.date() %}{{ d.average(d.add(days=5)) }} {{ d.closest(d.add(days=1), d.add(days=-1)) }} {{ d.farthest(logical_date.add(days=9), d) }}",
}
case "time gives a pendulum Time" {
  template = "{{ [logical_date.time(), logical_date.time().replace(hour=5, microsecond=6)] }}",
}
case "a Time wraps round midnight" {
  template = "{{ logical_date.time().subtract(minutes=1) }} {{ logical_date.time().add(hours=25) }} {{ logical_date.time() + macros.timedelta(minutes=5) }}",
}
case "a Time refuses a timedelta with days" {
  template = "{{ logical_date.time().add_timedelta(macros.timedelta(1)) }}",
}
case "two Times give a Duration" {
  template = "{{ [logical_date.time() - logical_date.at(1, 30).time(), logical_date.at(2).time().diff(logical_date.time())] }} {{ logical_date.at(2).time().diff_for_humans(logical_date.time()) }}",
}
