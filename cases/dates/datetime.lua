-- Python's datetime, date and time: making them, their members, and comparing them.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "the class prints with its module" {
  template = "{{ macros.datetime }} {{ macros.timedelta }}",
}
case "a date alone is midnight" { template = "{{ macros.datetime(2026, 1, 20) }}" }
case "every field by position" { template = "{{ macros.datetime(2026, 1, 20, 3, 4, 5, 6) }}" }
case "fields by keyword" {
  template = "{{ macros.datetime(day=20, month=1, year=2026, minute=7) }}",
}
case "the repr drops trailing zero fields" {
  template = "{{ [macros.datetime(2026, 1, 2), macros.datetime(2026, 1, 2, 0, 0, 3), macros.datetime(2026, 1, 2, 0, 0, 0, 4)] }}",
}
case "the repr shows the fold before the zone" {
  template = "{{ [macros.datetime(2026, 1, 2, tzinfo=macros.dateutil.tz.UTC, fold=1)] }}",
}
case "a year below 1000 is padded when printed" { template = "{{ macros.datetime(33, 4, 3) }}" }
case "the day is required" { template = "{{ macros.datetime(2026, 1) }}" }
case "ISO text is no argument for the constructor" { template = "{{ macros.datetime(ds) }}" }
case "a field given as text is refused" { template = "{{ macros.datetime('2026', 1, 1) }}" }
case "a float field is refused" { template = "{{ macros.datetime(2026, 1, 1.0) }}" }
case "a bool counts as a field" { template = "{{ macros.datetime(2026, true, true) }}" }
case "29 February needs a leap year" { template = "{{ macros.datetime(2100, 2, 29) }}" }
case "the year 2000 was a leap year" { template = "{{ macros.datetime(2000, 2, 29) }}" }
case "month 13 does not roll over" { template = "{{ macros.datetime(logical_date.year, 13, 1) }}" }
case "hour 24 is out of range" { template = "{{ macros.datetime(2026, 1, 1, 24) }}" }
case "the year 0 does not exist" { template = "{{ macros.datetime(0, 1, 1) }}" }
case "a year past a C int overflows" { template = "{{ macros.datetime(2 ** 31, 1, 1) }}" }
case "a zone name is no tzinfo" { template = "{{ macros.datetime(2026, 1, 1, tzinfo='UTC') }}" }
case "a fold is 0 or 1" { template = "{{ macros.datetime(2026, 1, 1, fold=2) }}" }
case "an undefined field is a type error" { template = "{{ macros.datetime(2026, 1, missing) }}" }
case "the limits and the resolution" {
  template = "{{ macros.datetime.min }} {{ macros.datetime.max }} {{ macros.datetime.resolution }}",
}
case "the fields of a datetime" {
  template = "{% set d = macros.datetime(2026, 1, 20, 3, 4, 5, 6) %}{{ [d.year, d.month, d.day, d.hour, d.minute, d.second, d.microsecond, d.tzinfo, d.fold] }}",
}
case "weekday counts from 0 and isoweekday from 1" {
  template = "{{ macros.datetime(2026, 1, 25).weekday() }} {{ macros.datetime(2026, 1, 25).isoweekday() }}",
}
case "isocalendar is a named tuple" {
  template = "{% set c = macros.datetime(2027, 1, 1).isocalendar() %}{{ c }} {{ c.week }} {{ c[0] }} {{ c|list }} {{ c == (2026, 53, 5) }}",
}
case "the last days of December can be in week 1" {
  template = "{{ macros.datetime(2024, 12, 30).isocalendar() }}",
}
case "fromisocalendar finds the day" {
  template = "{{ macros.datetime.fromisocalendar(2026, 53, 7) }}",
}
case "fromisocalendar refuses a week that the year lacks" {
  template = "{{ macros.datetime.fromisocalendar(2025, 53, 1) }}",
}
case "ordinals go both ways" {
  template = "{{ macros.datetime(2026, 1, 20).toordinal() }} {{ macros.datetime.fromordinal(1) }}",
}
case "ordinal 0 is refused" { template = "{{ macros.datetime.fromordinal(0) }}" }
case "ctime pads the day with a space" { template = "{{ macros.datetime(2026, 1, 5, 6).ctime() }}" }
case "replace keeps the other fields" {
  template = "{{ macros.datetime(2026, 1, 20, 3, 4).replace(day=1, hour=0) }}",
}
case "replace checks the day against the new month" {
  template = "{{ macros.datetime(2026, 1, 31).replace(month=2) }}",
}
case "replace refuses None for a field" {
  template = "{{ macros.datetime(2026, 1, 31).replace(day=none) }}",
}
case "replace drops the zone" { template = "{{ dag_run.logical_date.replace(tzinfo=none) }}" }
case "date and time split a datetime" {
  template = "{{ [dag_run.logical_date.date(), dag_run.logical_date.time()] }}",
}
case "timetz keeps the zone" {
  template = "{{ macros.datetime(2026, 1, 1, 9, tzinfo=macros.dateutil.tz.UTC).timetz() }}",
}
case "combine joins a date and a time" {
  template = "{{ macros.datetime.combine(logical_date.date(), macros.datetime.max.time()) }}",
}
case "combine takes a zone" {
  template = "{{ macros.datetime.combine(logical_date, macros.datetime.min.time(), logical_date.tzinfo).isoformat() }}",
}
case "combine needs a time" {
  template = "{{ macros.datetime.combine(logical_date, logical_date) }}",
}
case "a naive timestamp is read as UTC" {
  template = "{{ macros.datetime(2026, 1, 20, 0, 0, 0, 250000).timestamp() }}",
}
case "a timestamp before 1970 is negative" {
  template = "{{ macros.datetime(1969, 12, 31, 23, 59, 59, 500000, macros.dateutil.tz.UTC).timestamp() }}",
}
case "fromtimestamp is naive without a zone" {
  template = "{{ macros.datetime.fromtimestamp(1768867200) }} {{ macros.datetime.utcfromtimestamp(-1.5) }}",
}
case "fromtimestamp rounds to microseconds" {
  template = "{{ macros.datetime.fromtimestamp(0.0000005) }} {{ macros.datetime.fromtimestamp(0.9999996) }}",
}
case "fromtimestamp refuses milliseconds since 1970" {
  template = "{{ macros.datetime.fromtimestamp(1768867200000) }}",
}
case "fromtimestamp refuses text" { template = "{{ macros.datetime.fromtimestamp('1768867200') }}" }
case "fromtimestamp overflows past 64 bits" {
  template = "{{ macros.datetime.fromtimestamp(1e19) }}",
}
case "now is naive and recent" {
  template = "{{ macros.datetime.now().tzinfo }} {{ macros.datetime.utcnow() > macros.datetime(2020, 1, 1) }} {{ macros.datetime.today().fold }}",
}
case "now takes a zone" { template = "{{ macros.datetime.now(logical_date.tzinfo).tzname() }}" }
case "a naive datetime has no offset" {
  template = "{% set d = macros.datetime(2026, 1, 1) %}{{ d.utcoffset() }} {{ d.dst() }} {{ d.tzname() }}",
}
case "astimezone without a zone is in UTC" {
  template = "{{ [macros.datetime(2026, 1, 1).astimezone()] }}",
}
case "timetuple counts the day of the year" {
  template = "{{ macros.datetime(2024, 12, 31).timetuple() }}",
}
case "utctimetuple moves to UTC" {
  template = "{{ macros.datetime.fromisoformat('2026-01-01T01:00+02:00').utctimetuple() }}",
}
case "a method called on the class takes the date first" {
  template = "{{ macros.datetime.strftime(logical_date, '%Y/%m') }} {{ [macros.datetime.date(logical_date)] }}",
}
case "a method called on the class refuses text" {
  template = "{{ macros.datetime.strftime(ds, '%Y') }}",
}
case "the class is not the module" { template = "{{ macros.datetime.datetime(2026, 1, 1) }}" }
case "the class has no timedelta" { template = "{{ macros.datetime.timedelta(days=1) }}" }
case "a plain datetime has no add" { template = "{{ dag_run.logical_date.add(days=1) }}" }
case "a plain datetime has no format" { template = "{{ dag_run.logical_date.format('YYYY') }}" }
case "datetimes sort" {
  template = "{{ [macros.datetime(2026, 3, 1), macros.datetime(2025, 3, 1), macros.datetime(2026, 2, 1)]|sort|map('ds')|join(' ') }}",
}
case "naive and aware cannot be ordered" {
  template = "{{ macros.datetime(2026, 1, 1) < logical_date }}",
}
case "naive and aware are never equal" {
  template = "{{ macros.datetime(2026, 1, 20) == logical_date }} {{ macros.datetime(2026, 1, 20) != logical_date }}",
}
case "one instant is equal in any zone" {
  template = "{{ macros.datetime.fromisoformat('2026-01-20T02:00+02:00') == logical_date }} {{ dag_run.logical_date == logical_date }}",
}
case "equal instants are one dict key" {
  template = "{{ {logical_date: 'found'}[macros.datetime.fromisoformat('2026-01-19T19:00-05:00')] }}",
}
case "a date is not equal to its midnight" {
  template = "{{ dag_run.logical_date.date() == macros.datetime(2026, 1, 20) }}",
}
case "a date cannot be ordered against a datetime" {
  template = "{{ dag_run.logical_date.date() < dag_run.logical_date }}",
}
case "a datetime is not equal to its text" { template = "{{ dag_run.logical_date.date() == ds }}" }
case "a datetime cannot be ordered against text" { template = "{{ logical_date > '2026-01-01' }}" }
case "times of day compare" {
  template = "{{ dag_run.logical_date.time() < macros.datetime.max.time() }} {{ dag_run.logical_date.time() == logical_date.time() }}",
}
case "midnight is true" { template = "{{ 'yes' if dag_run.logical_date.time() else 'no' }}" }
case "a date's members" {
  template = "{% set d = dag_run.logical_date.date() %}{{ d.isoformat() }} {{ d.replace(day=1) }} {{ d.min }} {{ d.max }} {{ d.resolution }} {{ d.ctime() }}",
}
case "a date has no hour" { template = "{{ dag_run.logical_date.date().hour }}" }
case "a time's members" {
  template = "{% set c = dag_run.logical_date.time().replace(9, 5, fold=1) %}{{ [c] }} {{ c.isoformat('minutes') }} {{ c.max }} {{ c.utcoffset() }}",
}
case "a time takes no timedelta" {
  template = "{{ dag_run.logical_date.time() + macros.timedelta(hours=1) }}",
}
case "a datetime is not JSON" { template = "{{ dag_run.logical_date|tojson }}" }
case "a datetime is no number" {
  template = "{{ dag_run.logical_date|int }} {{ dag_run.logical_date is number }}",
}
case "dateutil's modules lead to the datetime module" {
  template = "{% set m = macros.dateutil.tz.datetime %}{{ m.date(2026, 1, 2) }} {{ m.time(3, 4) }} {{ m.UTC }}",
}
case "the sandbox refuses the class's dunder members" { template = "{{ macros.datetime.__mro__ }}" }
