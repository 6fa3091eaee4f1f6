-- Reading dates: strptime and fromisoformat.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "strptime reads ds" { template = "{{ [macros.datetime.strptime(ds, '%Y-%m-%d')] }}" }
case "strptime reads ts with its offset" {
  template = "{{ [macros.datetime.strptime(ts, '%Y-%m-%dT%H:%M:%S%z')] }}",
}
case "strptime reads fields that touch" {
  template = "{{ macros.datetime.strptime(ts_nodash, '%Y%m%dT%H%M%S') }}",
}
case "leading zeros are optional" {
  template = "{{ macros.datetime.strptime('1/5/2026 3:4', '%m/%d/%Y %H:%M') }}",
}
case "touching fields give back digits until they fit" {
  template = "{{ macros.datetime.strptime('2026111', '%Y%m%d') }} {{ macros.datetime.strptime('202611', '%Y%m%d') }} {{ macros.datetime.strptime('2026131', '%Y%m%d') }}",
}
case "missing fields come from 1900" {
  template = "{{ macros.datetime.strptime('09:30', '%H:%M') }}",
}
case "a short year turns at 69" {
  template = "{{ macros.datetime.strptime('68', '%y').year }} {{ macros.datetime.strptime('69', '%y').year }}",
}
case "a full year needs four digits" {
  template = "{{ macros.datetime.strptime('26-01-20', '%Y-%m-%d') }}",
}
case "names are read in any case" {
  template = "{{ macros.datetime.strptime('tuesday 20 JAN 2026', '%A %d %b %Y') }} {{ macros.datetime.strptime('March', '%B').month }}",
}
case "a full name is not an abbreviation" {
  template = "{{ macros.datetime.strptime('January 2026', '%b %Y') }}",
}
case "a wrong weekday is ignored" {
  template = "{{ macros.datetime.strptime('Fri 2026-01-20', '%a %Y-%m-%d') }}",
}
case "AM and PM move the twelve-hour clock" {
  template = "{% for s in ['12 AM', '12 pm', '1 PM'] %}{{ macros.datetime.strptime(s, '%I %p').hour }} {% endfor %}",
}
case "PM does not move the 24-hour clock" {
  template = "{{ macros.datetime.strptime('01 PM', '%H %p').hour }}",
}
case "a short fraction is padded on the right" {
  template = "{{ macros.datetime.strptime('5.25', '%S.%f').microsecond }}",
}
case "nanoseconds are left over" {
  template = "{{ macros.datetime.strptime('5.123456789', '%S.%f') }}",
}
case "one space matches any run of blanks" {
  template = [[{{ macros.datetime.strptime('2026 \t 01', '%Y %m') }}]],
}
case "a trailing newline is left over" {
  template = [[{{ macros.datetime.strptime('2026-01-20\n', '%Y-%m-%d') }}]],
}
case "a day may start with a space" {
  template = "{{ macros.datetime.strptime('01- 5', '%m-%d') }}",
}
case "letters of the format match in any case" {
  template = "{{ macros.datetime.strptime('2026t05É', '%YT%Hé') }}",
}
case "a percent sign and regex characters are literal" {
  template = "{{ macros.datetime.strptime('(5%).*', '(%d%%).*').day }}",
}
case "offsets in every spelling" {
  template = "{% for z in ['Z', '+0530', '-05:30', '+01:02:03.5'] %}{{ macros.datetime.strptime(z, '%z').utcoffset() }}|{% endfor %}",
}
case "an offset needs its minutes" { template = "{{ macros.datetime.strptime('+05', '%z') }}" }
case "an offset's colons must agree" {
  template = "{{ macros.datetime.strptime('+05:3000', '%z') }}",
}
case "a zone name alone leaves it naive" {
  template = "{{ [macros.datetime.strptime('2026 UTC', '%Y %Z')] }}",
}
case "a zone name names the offset" {
  template = "{{ [macros.datetime.strptime('+0100 gmt', '%z %Z').tzinfo] }}",
}
case "other zone names are not read" {
  template = "{{ macros.datetime.strptime('2026 CET', '%Y %Z') }}",
}
case "a day of the year" { template = "{{ macros.datetime.strptime('2024-060', '%Y-%j') }}" }
case "day 366 runs into the next year" {
  template = "{{ macros.datetime.strptime('2026-366', '%Y-%j') }}",
}
case "a week with a weekday" {
  template = "{{ macros.datetime.strptime('2026 03 1', '%Y %W %w')|ds }} {{ macros.datetime.strptime('2026 00 0', '%Y %U %w')|ds }}",
}
case "a week alone is ignored" { template = "{{ macros.datetime.strptime('2026 30', '%Y %W') }}" }
case "an ISO week date" { template = "{{ macros.datetime.strptime('2026-W01-1', '%G-W%V-%u') }}" }
case "an ISO week needs the ISO year" {
  template = "{{ macros.datetime.strptime('2026-W01-1', '%Y-W%V-%u') }}",
}
case "an ISO year needs a weekday" {
  template = "{{ macros.datetime.strptime('2026-W01', '%G-W%V') }}",
}
case "the C locale's formats are read" {
  template = "{{ macros.datetime.strptime('Tue Jan  6 01:02:03 2026', '%c') }} {{ macros.datetime.strptime('01/20/26 04:05:06', '%x %X') }}",
}
case "an impossible day is refused" {
  template = "{{ macros.datetime.strptime('2026-02-30', '%Y-%m-%d') }}",
}
case "29 February without a year is refused" {
  template = "{{ macros.datetime.strptime('02-29', '%m-%d') }}",
}
case "a leap second is refused" {
  template = "{{ macros.datetime.strptime('23:59:60', '%H:%M:%S') }}",
}
case "strptime has no F code" { template = "{{ macros.datetime.strptime(ds, '%F') }}" }
case "strptime has no flags" { template = "{{ macros.datetime.strptime('5', '%-d') }}" }
case "a stray percent sign is refused" { template = "{{ macros.datetime.strptime('5%', '%d%') }}" }
case "a code used twice is a regex error" {
  template = "{{ macros.datetime.strptime('01:02', '%M:%M') }}",
}
case "strptime takes no keywords" {
  template = "{{ macros.datetime.strptime(ds, format='%Y-%m-%d') }}",
}
case "strptime refuses a datetime" {
  template = "{{ macros.datetime.strptime(logical_date, '%Y-%m-%d') }}",
}
case "fromisoformat reads ds and ts" {
  template = "{{ [macros.datetime.fromisoformat(ds), macros.datetime.fromisoformat(ts)] }}",
}
case "fromisoformat reads the basic format" {
  template = "{{ macros.datetime.fromisoformat(ds_nodash) }} {{ macros.datetime.fromisoformat(ts_nodash_with_tz) }}",
}
case "Z is UTC" { template = "{{ [macros.datetime.fromisoformat('2026-01-20T01:02Z').tzinfo] }}" }
case "a small z is not" { template = "{{ macros.datetime.fromisoformat('2026-01-20T01:02z') }}" }
case "an offset becomes a timezone" {
  template = "{% set z = macros.datetime.fromisoformat('2026-01-20T01-05:30').tzinfo %}{{ z }} {{ [z] }} {{ z.dst(none) }}",
}
case "any character may separate the time" {
  template = "{{ macros.datetime.fromisoformat('2026-01-20 01:02') }} {{ macros.datetime.fromisoformat('2026-01-20é01') }}",
}
case "extra decimals are cut, after a point or a comma" {
  template = "{{ macros.datetime.fromisoformat('2026-01-20T01:02:03.123456789') }} {{ macros.datetime.fromisoformat('2026-01-20T01:02:03,5') }}",
}
case "a space before the offset is overlooked" {
  template = "{{ macros.datetime.fromisoformat('2026-01-20 01:02:03 +0200') }}",
}
case "fromisoformat reads week dates" {
  template = "{{ macros.datetime.fromisoformat('2026-W04-2T03') }} {{ macros.datetime.fromisoformat('2026W04') }}",
}
case "fromisoformat needs leading zeros" {
  template = "{{ macros.datetime.fromisoformat('2026-1-20') }}",
}
case "fromisoformat needs the day" { template = "{{ macros.datetime.fromisoformat('2026-01') }}" }
case "fromisoformat refuses 24:00" {
  template = "{{ macros.datetime.fromisoformat('2026-01-20T24:00') }}",
}
case "fromisoformat refuses an offset of a day" {
  template = "{{ macros.datetime.fromisoformat('2026-01-20T00:00+24:00') }}",
}
case "fromisoformat refuses None" {
  template = "{{ macros.datetime.fromisoformat(dag_run.conf.get('since')) }}",
}
case "a date's fromisoformat refuses a time" {
  template = "{{ dag_run.logical_date.date().fromisoformat(ts) }}",
}
case "a time's fromisoformat" {
  template = "{{ [dag_run.logical_date.time().fromisoformat('T0102Z')] }}",
}
