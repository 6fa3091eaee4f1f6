-- logical_date and the interval's bounds are pendulum dates; the ones on dag_run are not. A runtime
-- that hands out plain datetimes passes only part of this file.
local t = require "airpact"

local case = t.with { run = t.scheduled "2026-03-31T22:45:10" }

for _, row in ipairs {
  { "calendar fields", "{{ logical_date.year }}/{{ logical_date.month }}/{{ logical_date.day }}" },
  { "clock fields", "{{ logical_date.hour }}:{{ logical_date.minute }}:{{ logical_date.second }}" },
  { "strftime", "{{ logical_date.strftime('%Y/%m/%d %H:%M:%S %z') }}" },
  { "isoformat", "{{ logical_date.isoformat() }}" },
  { "date", "{{ logical_date.date() }}" },
  { "timestamp", "{{ logical_date.timestamp() }}" },
  { "weekday", "{{ logical_date.weekday() }} {{ logical_date.isoweekday() }}" },
  { "replace", "{{ logical_date.replace(day=1, hour=0, minute=0, second=0) }}" },
  { "zone name", "{{ logical_date.tzinfo }} {{ logical_date.tzname() }} {{ logical_date.utcoffset() }}" },
  { "int_timestamp", "{{ logical_date.int_timestamp }}" },
  { "add", "{{ logical_date.add(days=1, hours=2) }}" },
  { "subtract", "{{ logical_date.subtract(months=1) }}" },
  { "start_of", "{{ logical_date.start_of('month') }} {{ logical_date.start_of('week') }}" },
  { "end_of", "{{ logical_date.end_of('day') }}" },
  { "format", "{{ logical_date.format('YYYY-MM-DD HH:mm') }}" },
  { "to_date_string", "{{ logical_date.to_date_string() }}" },
  { "to_iso8601_string", "{{ logical_date.to_iso8601_string() }}" },
  { "in_timezone", "{{ logical_date.in_timezone('Europe/Paris') }}" },
  { "in_tz", "{{ logical_date.in_tz('Asia/Seoul') | ds }}" },
  { "at", "{{ logical_date.at(6) }}" },
  { "next and previous", "{{ logical_date.next(0) | ds }} {{ logical_date.previous(0) | ds }}" },
  { "quarter and week", "{{ logical_date.quarter }} {{ logical_date.week_of_year }} {{ logical_date.day_of_year }}" },
} do
  case("logical_date has " .. row[1]) { template = row[2] }
end

case "logical_date minus a timedelta is still pendulum's" {
  template = "{{ (logical_date - macros.timedelta(days=31)).to_date_string() }}",
}
case "a number can't be added to logical_date" { template = "{{ logical_date + 1 }}" }
case "logical_date can't be ordered against a naive date" {
  template = "{{ logical_date > macros.datetime(2026, 1, 1) }}",
}
case "a member that no date has" { template = "{{ logical_date.tomorow }}" }

case "the interval's bounds are pendulum's too" {
  template = "{{ data_interval_start.start_of('day') }} {{ data_interval_end.subtract(seconds=1) }}",
}
case "the interval's length" {
  template = "{{ (data_interval_end - data_interval_start).total_seconds() }} {{ (data_interval_end - data_interval_start).in_hours() }}",
}
case "a scheduled run's date is its interval's start" {
  template = "{{ logical_date == data_interval_start }} {{ logical_date < data_interval_end }}",
}

case "dag_run.logical_date is the same instant" {
  template = "{{ dag_run.logical_date }} {{ dag_run.logical_date == logical_date }}",
}
case "dag_run.logical_date has what a plain datetime has" {
  template = "{{ dag_run.logical_date.strftime('%Y%m%d') }} {{ dag_run.logical_date | ts }}",
}
case "dag_run.logical_date has no subtract" { template = "{{ dag_run.logical_date.subtract(days=1) }}" }
case "dag_run.logical_date has no int_timestamp" { template = "{{ dag_run.logical_date.int_timestamp }}" }
case "dag_run.data_interval_end has no in_timezone" {
  template = "{{ dag_run.data_interval_end.in_timezone('Europe/Paris') }}",
}
case "dag_run.logical_date shows a plain repr" { template = "{{ [dag_run.logical_date] }}" }
case "run_after is the interval's end" { template = "{{ dag_run.run_after }}" }
case "the run starts at another time than it is about" { template = "{{ dag_run.start_date }} {{ logical_date }}" }
case "the task instance has no logical_date" { template = "{{ ti.logical_date }}" }
