-- timedelta, and arithmetic on plain datetimes and dates.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "the first argument is days" {
  template = "{{ macros.timedelta(1) }}|{{ macros.timedelta(2, 3, 4) }}",
}
case "every unit adds up" {
  template = "{{ [macros.timedelta(weeks=1, days=1, hours=1, minutes=1, seconds=1, milliseconds=1, microseconds=1)] }}",
}
case "zero prints a clock and is false" {
  template = "{{ macros.timedelta() }} {{ [macros.timedelta()] }} {{ not macros.timedelta() }}",
}
case "a negative length borrows a day" {
  template = "{{ macros.timedelta(hours=-1) }} {{ [macros.timedelta(hours=-1)] }}",
}
case "seconds is not the total" {
  template = "{% set d = macros.timedelta(days=2, minutes=1) %}{{ d.days }} {{ d.seconds }} {{ d.microseconds }} {{ d.total_seconds() }}",
}
case "fractions of a unit carry down" {
  template = "{{ macros.timedelta(days=1.5) }} {{ macros.timedelta(hours=0.1) }}",
}
case "half a microsecond rounds to even" {
  template = "{{ [macros.timedelta(microseconds=0.5), macros.timedelta(microseconds=1.5), macros.timedelta(seconds=1, microseconds=-2.5)] }}",
}
case "there is no months unit" { template = "{{ macros.timedelta(months=1) }}" }
case "an amount in text is refused" { template = "{{ macros.timedelta(days='1') }}" }
case "an amount of None is refused" { template = "{{ macros.timedelta(days=none) }}" }
case "a billion days overflow" { template = "{{ macros.timedelta(days=1000000000) }}" }
case "the limits of a timedelta" {
  template = "{{ macros.timedelta.min }}|{{ macros.timedelta.max }}|{{ macros.timedelta.resolution }}",
}
case "microseconds pass 64 bits" {
  template = "{{ macros.timedelta.max // macros.timedelta.resolution }} {{ macros.timedelta(microseconds=10 ** 19).days }}",
}
case "negating the longest timedelta overflows" { template = "{{ -macros.timedelta.max }}" }
case "a timedelta has no hours" { template = "{{ macros.timedelta(hours=5).hours }}" }
case "timedeltas add and subtract" {
  template = "{{ macros.timedelta(1) + macros.timedelta(hours=36) }}|{{ macros.timedelta(1) - macros.timedelta(hours=36) }}",
}
case "signs and abs" {
  template = "{{ -macros.timedelta(hours=1) }}|{{ +macros.timedelta(hours=1) }}|{{ macros.timedelta(hours=-1)|abs }}",
}
case "multiplying works from either side" {
  template = "{{ macros.timedelta(hours=5) * 5 }}|{{ 0.5 * macros.timedelta(1) }}",
}
case "multiplying by a float is exact" { template = "{{ macros.timedelta(days=36500) * 0.1 }}" }
case "dividing by a number rounds to even" {
  template = "{{ macros.timedelta(microseconds=5) / 2 }} {{ macros.timedelta(microseconds=7) / 2 }} {{ macros.timedelta(1) / 0.7 }}",
}
case "floor division rounds down" { template = "{{ macros.timedelta(microseconds=-5) // 2 }}" }
case "floor division refuses a float" { template = "{{ macros.timedelta(1) // 2.0 }}" }
case "one timedelta measures another" {
  template = "{{ macros.timedelta(1) / macros.timedelta(hours=5) }} {{ macros.timedelta(1) // macros.timedelta(hours=5) }} {{ macros.timedelta(1) % macros.timedelta(hours=5) }}",
}
case "dividing by an empty timedelta fails" {
  template = "{{ macros.timedelta(1) / macros.timedelta() }}",
}
case "a number is not added to a timedelta" { template = "{{ macros.timedelta(1) + 1 }}" }
case "timedeltas compare by length" {
  template = "{{ macros.timedelta(1) == macros.timedelta(hours=24) }} {{ macros.timedelta(-1) < macros.timedelta() }} {{ macros.timedelta() == 0 }}",
}
case "a timedelta is not ordered against a number" { template = "{{ macros.timedelta(1) > 0 }}" }
case "timedeltas sum from a start" {
  template = "{{ [macros.timedelta(1), macros.timedelta(2)]|sum(start=macros.timedelta()) }}",
}
case "a timedelta takes no format" { template = "{{ '{:%H}'.format(macros.timedelta(1)) }}" }
case "a day is added across a year's end" {
  template = "{{ macros.datetime(2025, 12, 31) + macros.timedelta(1) }} {{ macros.timedelta(1) + macros.datetime(2024, 2, 28) }}",
}
case "a timedelta cannot lose a datetime" {
  template = "{{ macros.timedelta(1) - macros.datetime(2026, 1, 1) }}",
}
case "a number is not added to a datetime" { template = "{{ logical_date + 1 }}" }
case "a timedelta is not added to ds" { template = "{{ ds + macros.timedelta(1) }}" }
case "going past the year 9999 overflows" {
  template = "{{ macros.datetime.max + macros.timedelta.resolution }}",
}
case "two datetimes give a timedelta" {
  template = "{{ [macros.datetime(2026, 3, 1) - macros.datetime(2024, 2, 1, 12)] }}",
}
case "subtraction allows for offsets" {
  template = "{{ dag_run.logical_date - macros.datetime.fromisoformat('2026-01-20T00:00+05:30') }}",
}
case "naive and aware cannot be subtracted" {
  template = "{{ dag_run.logical_date - macros.datetime(2026, 1, 1) }}",
}
case "a date ignores the hours of a timedelta" {
  template = "{{ dag_run.logical_date.date() + macros.timedelta(hours=23) }} {{ dag_run.logical_date.date() - macros.timedelta(hours=1) }} {{ dag_run.logical_date.date() + macros.timedelta(hours=-1) }}",
}
case "two dates give whole days" {
  template = "{{ (dag_run.logical_date.date() - macros.datetime(2025, 12, 25).date()).days }}",
}
case "a date is not subtracted from a datetime" {
  template = "{{ dag_run.logical_date - dag_run.logical_date.date() }}",
}
case "the last day of the previous month" {
  template = "{{ (dag_run.logical_date.replace(day=1) - macros.timedelta(days=1))|ds }}",
}
case "the Monday of the week" {
  template = "{{ (dag_run.logical_date - macros.timedelta(days=dag_run.logical_date.weekday()))|ds }}",
}
