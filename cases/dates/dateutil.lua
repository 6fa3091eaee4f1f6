-- macros.dateutil's relativedelta, parser and easter.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "a month is added on the calendar" {
  template = "{{ logical_date + macros.dateutil.relativedelta.relativedelta(months=1) }} {{ (logical_date - macros.dateutil.relativedelta.relativedelta(years=1, months=2))|ds }}",
}
case "a month from the 31st is clamped" {
  template = "{{ macros.datetime(2026, 1, 31) + macros.dateutil.relativedelta.relativedelta(months=1) }}",
}
case "a singular name sets the field" {
  template = "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(day=1))|ds }} {{ (logical_date + macros.dateutil.relativedelta.relativedelta(days=1))|ds }} {{ (logical_date + macros.dateutil.relativedelta.relativedelta(year=2000, month=6))|ds }}",
}
case "day 31 is the end of any month" {
  template = "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(months=1, day=31))|ds }}",
}
case "fields are set before days are added" {
  template = "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(day=1, days=-1))|ds }}",
}
case "subtracting negates amounts but not fields" {
  template = "{{ (logical_date - macros.dateutil.relativedelta.relativedelta(months=1, day=5))|ds }}",
}
case "a field of 0 is ignored for the date but not the time" {
  template = "{{ logical_date.at(9) + macros.dateutil.relativedelta.relativedelta(day=0, hour=0) }}",
}
case "month 13 cannot be set" {
  template = "{{ logical_date + macros.dateutil.relativedelta.relativedelta(month=13) }}",
}
case "hour 24 cannot be set" {
  template = "{{ logical_date + macros.dateutil.relativedelta.relativedelta(hour=24) }}",
}
case "a weekday goes forward or stays" {
  template = "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(weekday=macros.dateutil.relativedelta.FR))|ds }} {{ (logical_date + macros.dateutil.relativedelta.relativedelta(weekday=macros.dateutil.relativedelta.TU))|ds }} {{ (logical_date + macros.dateutil.relativedelta.relativedelta(weekday=0))|ds }}",
}
case "a counted weekday goes either way" {
  template = "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(weekday=macros.dateutil.relativedelta.MO(-1)))|ds }} {{ (logical_date + macros.dateutil.relativedelta.relativedelta(day=1, weekday=macros.dateutil.relativedelta.TH(3)))|ds }}",
}
case "the last Friday of the month" {
  template = "{{ (logical_date + macros.dateutil.relativedelta.relativedelta(day=31, weekday=macros.dateutil.relativedelta.FR(-1)))|ds }}",
}
case "weekdays print and compare" {
  template = "{{ [macros.dateutil.relativedelta.SU, macros.dateutil.relativedelta.WE(2), macros.dateutil.relativedelta.SA(-1)] }} {{ macros.dateutil.relativedelta.WE(2).n }} {{ macros.dateutil.relativedelta.WE.weekday }} {{ macros.dateutil.relativedelta.MO == macros.dateutil.relativedelta.MO(1) }}",
}
case "a relativedelta has no weekday 7" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(weekday=7) }}",
}
case "yearday counts the leap day and nlyearday does not" {
  template = "{{ macros.datetime(2024, 1, 1) + macros.dateutil.relativedelta.relativedelta(yearday=100) }} {{ macros.datetime(2024, 1, 1) + macros.dateutil.relativedelta.relativedelta(nlyearday=100) }}",
}
case "there is no yearday 367" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(yearday=367) }}",
}
case "leapdays apply after February of a leap year" {
  template = "{{ macros.datetime(2024, 3, 5) + macros.dateutil.relativedelta.relativedelta(leapdays=1) }} {{ macros.datetime(2026, 3, 5) + macros.dateutil.relativedelta.relativedelta(leapdays=1) }}",
}
case "a date stays a date unless a time is involved" {
  template = "{{ [dag_run.logical_date.date() + macros.dateutil.relativedelta.relativedelta(days=1), dag_run.logical_date.date() + macros.dateutil.relativedelta.relativedelta(hours=1), logical_date.date() + macros.dateutil.relativedelta.relativedelta(weeks=1)] }}",
}
case "amounts carry upward, except days" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(months=14, days=40, minutes=-150, seconds=61) }}",
}
case "the repr shows amounts and then fields" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(day=1, weeks=2, weekday=macros.dateutil.relativedelta.MO(2), hours=1.5) }} {{ macros.dateutil.relativedelta.relativedelta() }}",
}
case "a large amount prints in exponent form" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(days=1234567) }}",
}
case "the members of a relativedelta" {
  template = "{% set d = macros.dateutil.relativedelta.relativedelta(years=1, days=15, month=2) %}{{ [d.years, d.months, d.days, d.weeks, d.month, d.day] }}",
}
case "normalized moves fractions down" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(days=1.5, hours=2.25).normalized() }}",
}
case "a fraction of a month is refused" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(months=0.5) }}",
}
case "months in text are refused" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(months='1') }}",
}
case "relativedelta has no quarters" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(quarters=1) }}",
}
case "the module is not the class" { template = "{{ macros.dateutil.relativedelta(months=1) }}" }
case "two dates give their distance" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(logical_date, logical_date.create(1990, 5, 31, 6)) }} {{ macros.dateutil.relativedelta.relativedelta(macros.datetime(2020, 1, 1), dag_run.logical_date.date()) }}",
}
case "a distance needs dates" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(ds, ds) }}",
}
case "one positional argument is ignored" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(1) }}",
}
case "relativedeltas add and subtract" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(months=11, day=1) + macros.dateutil.relativedelta.relativedelta(months=2, day=2) }} {{ macros.dateutil.relativedelta.relativedelta(day=1) - macros.dateutil.relativedelta.relativedelta(days=1, day=2) }} {{ macros.dateutil.relativedelta.relativedelta(months=1) + macros.timedelta(hours=25) }}",
}
case "scaling cuts each amount" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(years=1, days=3) * 1.5 }} {{ 3 * macros.dateutil.relativedelta.relativedelta(months=5) }} {{ macros.dateutil.relativedelta.relativedelta(days=7) / 2 }}",
}
case "negation, abs and truth" {
  template = "{{ -macros.dateutil.relativedelta.relativedelta(days=1, day=2) }} {{ macros.dateutil.relativedelta.relativedelta(days=-1)|abs }} {{ not macros.dateutil.relativedelta.relativedelta() }} {{ not macros.dateutil.relativedelta.relativedelta(hour=0) }}",
}
case "relativedeltas are equal by their parts" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(months=12) == macros.dateutil.relativedelta.relativedelta(years=1) }} {{ macros.dateutil.relativedelta.relativedelta(days=1) == macros.timedelta(1) }} {{ macros.dateutil.relativedelta.relativedelta(weekday=macros.dateutil.relativedelta.MO) == macros.dateutil.relativedelta.relativedelta(weekday=macros.dateutil.relativedelta.MO(1)) }}",
}
case "relativedeltas have no order" {
  template = "{{ macros.dateutil.relativedelta.relativedelta(days=1) < macros.dateutil.relativedelta.relativedelta(days=2) }}",
}
case "a relativedelta is not added to ds" {
  template = "{{ ds + macros.dateutil.relativedelta.relativedelta(days=1) }}",
}
case "isoparse reads ts as tzutc" { template = "{{ [macros.dateutil.parser.isoparse(ts)] }}" }
case "isoparse gives a tzoffset" {
  template = "{{ [macros.dateutil.parser.isoparse('20260120T0102-0530'), macros.dateutil.parser.isoparse('2026-01-20 01+02')] }}",
}
case "isoparse reads a bare year or month" {
  template = "{{ macros.dateutil.parser.isoparse('2026') }} {{ macros.dateutil.parser.isoparse('2026-03') }}",
}
case "isoparse refuses a month without a dash" {
  template = "{{ macros.dateutil.parser.isoparse('202603') }}",
}
case "isoparse reads weeks and days of the year" {
  template = "{{ macros.dateutil.parser.isoparse('2026-W04-2') }} {{ macros.dateutil.parser.isoparse('2026-060') }}",
}
case "isoparse reads 24:00 as the next day" {
  template = "{{ macros.dateutil.parser.isoparse('2026-01-31T24:00') }}",
}
case "isoparse refuses other spellings" {
  template = "{{ macros.dateutil.parser.isoparse('20/01/2026') }}",
}
case "isoparse refuses None" { template = "{{ macros.dateutil.parser.isoparse(none) }}" }
case "parse reads ds and ds_nodash" {
  template = "{{ macros.dateutil.parser.parse(ds) }} {{ macros.dateutil.parser.parse(ds_nodash) }} {{ macros.dateutil.parser.parse(ts_nodash) }}",
}
case "parse reads UTC as the local zone" {
  template = "{{ [macros.dateutil.parser.parse(ts), macros.dateutil.parser.parse('2026-01-20T01:02:03.5Z')] }}",
}
case "parse reads an offset" {
  template = "{{ [macros.dateutil.parser.parse('2026/1/20 01:02 -0500')] }} {{ macros.dateutil.parser.parse(ts, ignoretz=true) }}",
}
case "parse reads a mail header's date" {
  template = "{{ [macros.dateutil.parser.parse('Tue, 20 Jan 2026 10:00:00 GMT')] }}",
}
case "parse reads month names and PM" {
  template = "{{ macros.dateutil.parser.parse('January 5, 2026 3:04 PM') }} {{ macros.dateutil.parser.parse('05-Jan-2026') }}",
}
case "parse reads a stamp with no separators" {
  template = "{{ macros.dateutil.parser.parse('20260120103005') }} {{ macros.dateutil.parser.parse('202601201030') }}",
}
case "parse reads an hour alone" {
  template = "{{ macros.dateutil.parser.parse('2026-01-20T10') }} {{ macros.dateutil.parser.parse('Jan 20 2026 3pm') }}",
}
case "parse reads the time of a log line" { template = "{{ macros.dateutil.parser.parse('2026-01-20 10:00:00,123') }}" }
case "parse reads ordinals" {
  template = "{{ macros.dateutil.parser.parse('January 22nd, 2026') }} {{ macros.dateutil.parser.parse('1st May, 2026') }}",
}
case "parse reads a month's name after the year" { template = "{{ macros.dateutil.parser.parse('2026-Jan-05') }}" }
case "parse refuses a missing value as text" {
  template = "{{ macros.dateutil.parser.parse(dag_run.conf.get('day') | string) }}",
}
case "parse takes the month first when it can" {
  template = "{{ macros.dateutil.parser.parse('02/03/2026')|ds }} {{ macros.dateutil.parser.parse('13/03/2026')|ds }}",
}
case "dayfirst swaps even an ISO date" {
  template = "{{ macros.dateutil.parser.parse('02.03.2026', dayfirst=true)|ds }} {{ macros.dateutil.parser.parse('2026-02-03', dayfirst=true)|ds }}",
}
case "parse refuses an impossible day" {
  template = "{{ macros.dateutil.parser.parse('2026-02-30') }}",
}
case "parse refuses empty text" { template = "{{ macros.dateutil.parser.parse('') }}" }
case "parse refuses a datetime" { template = "{{ macros.dateutil.parser.parse(logical_date) }}" }
case "Easter in the West" {
  template = "{% for year in [1954, 2024, 2025, 2038] %}{{ macros.dateutil.easter.easter(year) }} {% endfor %}",
}
case "Orthodox and Julian Easter" {
  template = "{% set e = macros.dateutil.easter %}{{ e.easter(2024, e.EASTER_ORTHODOX) }} {{ e.easter(2024, method=1) }}",
}
case "Easter has three methods" { template = "{{ macros.dateutil.easter.easter(2024, 4) }}" }
