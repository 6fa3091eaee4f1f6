-- IANA zones across gaps and folds. Every date is in the past, or in a zone whose rules are fixed.
local t = require "airpact"

local case = t.with { paths = "operator", run = t.scheduled "2021-07-09T23:30" }

case "in_timezone can change the day" {
  template = "{{ logical_date.in_timezone('Asia/Seoul') }} {{ logical_date.in_tz('America/Los_Angeles') }}",
}
case "summer and winter in Paris" {
  template = "{% for d in [logical_date, logical_date.subtract(months=6)] %}{% set d = d.in_tz('Europe/Paris') %}{{ d }} {{ d.tzname() }} {{ d.dst() }} {{ d.is_dst() }}|{% endfor %}",
}
case "the southern summer is in January" {
  template = "{{ logical_date.in_tz('Australia/Canberra').offset_hours }} {{ logical_date.set(month=1).in_tz('Australia/Canberra').offset_hours }}",
}
case "offsets of half and quarter hours" {
  template = "{{ logical_date.in_tz('Asia/Kolkata') }} {{ logical_date.in_tz('Asia/Kathmandu') }}",
}
case "Lord Howe saves half an hour" {
  template = "{{ logical_date.set(month=1).in_tz('Australia/Lord_Howe').dst() }}",
}
case "an abbreviation may be a number" {
  template = "{{ logical_date.in_tz('America/Sao_Paulo').tzname() }}",
}
case "local mean time has seconds" {
  template = "{% set d = logical_date.set(year=1880).in_tz('America/New_York') %}{{ d }} {{ d.tzname() }} {{ d.format('Z') }}",
}
case "the sign of an Etc zone is reversed" {
  template = "{{ logical_date.in_tz('Etc/GMT+5') }} {{ logical_date.set(year=9000).in_tz('Etc/GMT-14') }}",
}
case "an old name keeps its spelling" { template = "{{ [logical_date.in_tz('US/Eastern')] }}" }
case "UTC is known in any case, and is the local zone" {
  template = "{{ [logical_date.in_tz('utc').tz, logical_date.in_tz('local').tz, logical_date.in_tz(none).tz, logical_date.in_tz('Etc/UTC').tz] }}",
}
case "a number is hours" {
  template = "{{ [logical_date.in_tz(-3.5)] }} {{ logical_date.in_tz(2).timezone_name }} {{ logical_date.in_tz(2).tz.offset }}",
}
case "an offset in text is no zone" { template = "{{ logical_date.in_tz('+02:00') }}" }
case "an abbreviation is no zone" { template = "{{ logical_date.in_tz('PST') }}" }
case "a misspelt zone is refused" { template = "{{ logical_date.in_tz('Europe/Pariss') }}" }
case "a name cannot climb out of the database" {
  template = "{{ logical_date.in_tz('../zoneinfo/UTC') }}",
}
case "a name cannot be an absolute path" {
  template = "{{ logical_date.in_tz('/usr/share/zoneinfo/UTC') }}",
}
case "an empty name is refused" { template = "{{ logical_date.in_tz('') }}" }
case "a table of the database is no zone" { template = "{{ logical_date.in_tz('zone.tab') }}" }
case "an undefined zone fails" { template = "{{ logical_date.in_tz(params.zone) }}" }
case "a Timezone's members" {
  template = "{% set z = logical_date.in_tz('Europe/Paris').tz %}{{ z }} {{ z.name }} {{ z.key }} {{ z.utcoffset(logical_date) }} {{ z.tzname(logical_date) }} {{ z.utcoffset(none) }}",
}
case "zones are equal by name" {
  template = "{{ logical_date.in_tz('Asia/Tokyo').tz == logical_date.in_tz('Asia/Tokyo').tz }} {{ logical_date.tz == logical_date.in_tz('Etc/UTC').tz }} {{ logical_date.tz == 'UTC' }}",
}
case "a Timezone converts and makes datetimes" {
  template = "{% set z = logical_date.in_tz('Asia/Tokyo').tz %}{{ [z.convert(dag_run.logical_date), z.convert(macros.datetime(2021, 1, 1)), z.datetime(2021, 1, 1)] }}",
}
case "astimezone refuses a name" { template = "{{ logical_date.astimezone('Europe/Paris') }}" }
case "a plain datetime converts with a pendulum zone" {
  template = "{{ [dag_run.logical_date.astimezone(logical_date.in_tz('Asia/Tokyo').tz)] }}",
}
case "a naive DateTime is taken to be in the zone" {
  template = "{{ logical_date.naive().in_tz('Asia/Tokyo') }}",
}
case "the clocks jump over an hour" {
  template = "{% for m in [59, 60] %}{{ logical_date.create(2021, 3, 28).add(minutes=m).in_tz('Europe/Paris') }} {% endfor %}",
}
case "a skipped time moves forward, or back with fold 0" {
  template = "{{ logical_date.create(2021, 3, 28, 2, 30, tz='Europe/Paris') }} {{ logical_date.create(2021, 3, 28, 2, 30, tz='Europe/Paris', fold=0) }}",
}
case "a repeated time is the later, or the earlier with fold 0" {
  template = "{{ logical_date.create(2021, 10, 31, 2, 30, tz='Europe/Paris') }} {{ logical_date.create(2021, 10, 31, 2, 30, tz='Europe/Paris', fold=0) }}",
}
case "a skipped time can be refused" {
  template = "{{ logical_date.create(2021, 3, 28, 2, 30, tz='Europe/Paris', raise_on_unknown_times=true) }}",
}
case "a repeated time can be refused" {
  template = "{{ logical_date.create(2021, 10, 31, 2, 30, tz='Europe/Paris', raise_on_unknown_times=true) }}",
}
case "converting sets the fold in the repeated hour" {
  template = "{% for h in [0, 1, 2] %}{% set d = logical_date.create(2021, 10, 31, h, 30).in_tz('Europe/Paris') %}{{ d }} {{ d.fold }} {% endfor %}",
}
case "a day is not 24 hours across a change" {
  template = "{% set d = logical_date.create(2021, 3, 27, 12, tz='Europe/Paris') %}{{ d.add(days=1) }} {{ d.add(hours=24) }}",
}
case "hours beside days move the wall clock too" {
  template = "{{ logical_date.create(2021, 3, 27, 0, tz='Europe/Paris').add(days=1, hours=12) }}",
}
case "a DateTime adds a timedelta as elapsed time" {
  template = "{{ logical_date.create(2021, 3, 27, 12, tz='Europe/Paris') + macros.timedelta(days=1) }}",
}
case "a plain datetime adds it on the wall clock" {
  template = "{{ macros.datetime(2021, 3, 27, 12, tzinfo=macros.dateutil.tz.gettz('Europe/Paris')) + macros.timedelta(days=1) }}",
}
case "an Interval across a change" {
  template = "{% set i = logical_date.create(2021, 3, 28, 12, tz='Europe/Paris') - logical_date.create(2021, 3, 27, 12, tz='Europe/Paris') %}{{ i.in_hours() }} {{ i.in_days() }} {{ i.in_words() }}",
}
case "plain datetimes in one zone subtract wall clocks" {
  template = "{% set z = macros.dateutil.tz.gettz('Europe/Paris') %}{{ macros.datetime(2021, 3, 28, 12, tzinfo=z) - macros.datetime(2021, 3, 27, 12, tzinfo=z) }}",
}
case "the two readings of a repeated time are equal" {
  template = "{{ logical_date.create(2021, 10, 31, 2, 30, tz='Europe/Paris') == logical_date.create(2021, 10, 31, 2, 30, tz='Europe/Paris', fold=0) }}",
}
case "a repeated time equals nothing in another zone" {
  template = "{% set d = logical_date.create(2021, 10, 31, 2, 30, tz='Europe/Paris') %}{{ d == d.in_tz('UTC') }} {{ d <= d.in_tz('UTC') }}",
}
case "a day whose midnight was skipped" {
  template = "{% set d = logical_date.create(2018, 11, 4, 12, tz='America/Sao_Paulo') %}{{ d.start_of('day') }} {{ d.in_tz('UTC').in_tz(d.tz).start_of('day') }}",
}
case "Samoa skipped a whole day" {
  template = "{{ logical_date.create(2011, 12, 29, 12, tz='Pacific/Apia').add(days=1) }}",
}
case "a plain datetime keeps a skipped time" {
  template = "{% set d = macros.datetime(2021, 3, 28, 2, 30, tzinfo=macros.dateutil.tz.gettz('Europe/Paris')) %}{{ d }} {{ d.replace(fold=1) }}",
}
case "gettz gives a tzfile" {
  template = "{% set z = macros.dateutil.tz.gettz('America/New_York') %}{{ dag_run.logical_date.astimezone(z) }} {{ z.key }} {{ z.dst(dag_run.logical_date) }} {{ z.tzname(dag_run.logical_date) }} {{ z == macros.dateutil.tz.gettz('US/Eastern') }}",
}
case "gettz of an unknown name is None, so astimezone stays in UTC" {
  template = "{{ macros.dateutil.tz.gettz('Europe/Pariss') }} {{ dag_run.logical_date.astimezone(macros.dateutil.tz.gettz('Europe/Pariss')) }}",
}
case "a DateTime in a dateutil zone has no timezone" {
  template = "{% set d = logical_date.astimezone(macros.dateutil.tz.gettz('Asia/Tokyo')) %}{{ d }} {{ d.timezone_name }} {{ d.in_tz(macros.dateutil.tz.gettz('Asia/Seoul')).timezone_name }}",
}
case "adding to a DateTime in a dateutil zone makes it naive" {
  template = "{% set d = logical_date.astimezone(macros.dateutil.tz.gettz('Asia/Tokyo')) %}{{ d.add(days=1) }} {{ d + macros.timedelta(hours=1) }} {{ d.start_of('day') }}",
}
case "dateutil's UTC and local zone" {
  template = "{{ [macros.dateutil.tz.UTC, macros.dateutil.tz.tzutc(), macros.dateutil.tz.tzlocal()] }} {{ macros.dateutil.tz.UTC == macros.dateutil.tz.tzoffset(none, 0) }} {{ dag_run.logical_date.astimezone(macros.dateutil.tz.tzlocal()).tzname() }}",
}
case "tzoffset takes seconds or a timedelta" {
  template = "{{ [macros.dateutil.tz.tzoffset('IST', 19800), macros.dateutil.tz.tzoffset(none, macros.timedelta(hours=-3))] }} {{ dag_run.logical_date.astimezone(macros.dateutil.tz.tzoffset('IST', 19800)).strftime('%H:%M %Z') }}",
}
case "a dateutil zone is unhashable" { template = "{{ {macros.dateutil.tz.UTC: 1} }}" }
case "dateutil finds and mends a skipped time" {
  template = "{% set d = macros.datetime(2021, 3, 28, 2, 30, tzinfo=macros.dateutil.tz.gettz('Europe/Paris')) %}{{ macros.dateutil.tz.datetime_exists(d) }} {{ macros.dateutil.tz.resolve_imaginary(d) }}",
}
case "dateutil finds and folds a repeated time" {
  template = "{% set d = macros.datetime(2021, 10, 31, 2, 30, tzinfo=macros.dateutil.tz.gettz('Europe/Paris')) %}{{ macros.dateutil.tz.datetime_ambiguous(d) }} {{ d.tzinfo.is_ambiguous(d) }} {{ macros.dateutil.tz.enfold(d) }}",
}
case "a timezone is made from a timedelta" {
  template = "{% set timezone = macros.dateutil.tz.datetime.timezone %}{{ [timezone(macros.timedelta(hours=9), 'JST'), timezone(macros.timedelta()), timezone.max] }} {{ timezone.utc == dag_run.logical_date.tzinfo }}",
}
case "a timezone must be within a day" {
  template = "{{ macros.dateutil.tz.datetime.timezone(macros.timedelta(1)) }}",
}
case "nth_of keeps its month when the first midnight was skipped" {
  template = "{{ logical_date.create(2017, 10, 1, 0, 30, tz='America/Asuncion').nth_of('month', 3, 4) }}",
}
case "dateutil calls a skipped time ambiguous in a pendulum zone" {
  template = "{% set zone = logical_date.in_tz('Europe/Paris').tz %}{{ macros.dateutil.tz.datetime_ambiguous(macros.datetime(2021, 3, 28, 2, 30), zone) }}",
}

case "a region alone is not a zone" { template = "{{ logical_date.in_tz('Europe') }}" }
case "pendulum keeps the offset of a datetime in a dateutil zone" {
  template = "{{ logical_date.diff(macros.datetime(2021, 8, 1, 2, 0, tzinfo=macros.dateutil.tz.gettz('America/New_York'))) }}",
}
