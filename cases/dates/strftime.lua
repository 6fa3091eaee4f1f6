-- strftime, as glibc gives it, and isoformat.
local t = require "airpact"

local case = t.with { paths = "operator", run = t.manual "2026-03-08T17:05:09.012345" }

case "the usual numeric codes" { template = "{{ logical_date.strftime('%Y-%m-%d %H:%M:%S.%f') }}" }
case "names of days and months" { template = "{{ logical_date.strftime('%a %A %b %B %h') }}" }
case "the twelve-hour clock" {
  template = "{{ logical_date.strftime('%I %l %p %P') }} {{ logical_date.at(0).strftime('%I%p') }} {{ logical_date.at(12).strftime('%I%p') }}",
}
case "the century and the short year" { template = "{{ logical_date.strftime('%C %y') }}" }
case "numbers of the day" { template = "{{ logical_date.strftime('%j %u %w %e') }}" }
case "three week numbers differ at New Year" {
  template = "{{ macros.datetime(2027, 1, 3).strftime('%U %W %V %G %g') }}",
}
case "codes that stand for several" { template = "{{ logical_date.strftime('%F|%T|%D|%R|%r') }}" }
case "the formats of the C locale" { template = "{{ logical_date.strftime('%c|%x|%X') }}" }
case "a percent sign, a tab and a newline" {
  template = "{{ logical_date.strftime('100%%%t%n%%d') }}",
}
case "seconds since 1970" { template = "{{ logical_date.strftime('%s') }}" }
case "seconds since 1970 ignore the offset" {
  template = "{{ logical_date.in_tz(9).strftime('%s') }} {{ logical_date.in_tz(9).int_timestamp }}",
}
case "the offset and the zone's name" {
  template = "{{ logical_date.strftime('%z %Z') }} {{ logical_date.in_tz(-3.5).strftime('%z %Z') }}",
}
case "a naive datetime has no zone to print" {
  template = "{{ macros.datetime(2026, 1, 1).strftime('[%z][%Z]') }}",
}
case "an offset with seconds prints them" {
  template = "{{ macros.datetime.fromisoformat('2026-01-01T00:00+01:02:03').strftime('%z %Z') }}",
}
case "a percent sign in a zone's name stays" {
  template = "{{ macros.datetime(2026, 1, 1, tzinfo=macros.dateutil.tz.tzoffset('%d', 0)).strftime('%Z') }}",
}
case "a minus drops the padding" { template = "{{ logical_date.strftime('%-m/%-d %-I:%-M %-j') }}" }
case "an underscore pads with spaces" { template = "{{ logical_date.strftime('%_m|%_j') }}" }
case "a zero pads with zeros" { template = "{{ logical_date.strftime('%0e %0l %k') }}" }
case "a caret gives capitals" { template = "{{ logical_date.strftime('%^b %^A %^c') }}" }
case "a hash swaps case, and keeps the padding" {
  template = "{{ logical_date.strftime('%#b %#p %#d') }}",
}
case "a width pads numbers and names" {
  template = "{{ logical_date.strftime('%6Y|%_5d|%10B|%010a|%-4d') }}",
}
case "a width on f does not give milliseconds" { template = "{{ logical_date.strftime('%3f') }}" }
case "the modifiers E and O change nothing where they are allowed" {
  template = "{{ logical_date.strftime('%EY %Od %Ed') }}",
}
case "an unknown code is copied" { template = "{{ logical_date.strftime('%Q %N %i') }}" }
case "a colon in the offset code is not known" { template = "{{ logical_date.strftime('%:z') }}" }
case "a percent sign at the end is kept" { template = "{{ logical_date.strftime('%d%') }}" }
case "pendulum tokens are plain text to strftime" {
  template = "{{ logical_date.strftime('YYYY-MM-DD') }}",
}
case "text outside ASCII passes through" { template = "{{ logical_date.strftime('%Y年%m月%d日') }}" }
case "an empty format gives nothing" { template = "[{{ logical_date.strftime('') }}]" }
case "an early year is not padded" {
  template = "{{ macros.datetime(33, 4, 3).strftime('%Y %F %C %y %G') }}",
}
case "a date prints midnight" { template = "{{ logical_date.date().strftime('%F %T %f%z') }}" }
case "a time prints 1900" { template = "{{ logical_date.time().strftime('%F %T') }}" }
case "the format must be text" { template = "{{ logical_date.strftime(none) }}" }
case "the format may be a keyword" { template = "{{ logical_date.strftime(format='%Y') }}" }
case "text has no strftime" { template = "{{ ds.strftime('%Y') }}" }
case "str.format passes its spec to strftime" {
  template = "{{ '{:%Y/%m} {}'.format(dag_run.logical_date, dag_run.logical_date.date()) }}",
}
case "a width in str.format is taken for a date format" {
  template = "{{ '{:>30}'.format(dag_run.logical_date) }}",
}
case "isoformat shows microseconds only when there are some" {
  template = "{{ logical_date.isoformat() }} {{ logical_date.replace(microsecond=0).isoformat() }}",
}
case "isoformat takes a separator" {
  template = "{{ logical_date.isoformat(' ') }} {{ logical_date.isoformat(sep='é') }}",
}
case "the separator is one character" { template = "{{ logical_date.isoformat('  ') }}" }
case "timespec cuts without rounding" {
  template = "{% for s in ['hours', 'minutes', 'seconds', 'milliseconds', 'microseconds'] %}{{ macros.datetime.max.isoformat(timespec=s) }} {% endfor %}",
}
case "an unknown timespec is refused" { template = "{{ logical_date.isoformat(timespec='days') }}" }
case "a date's isoformat takes no separator" {
  template = "{{ logical_date.date().isoformat('T') }}",
}
