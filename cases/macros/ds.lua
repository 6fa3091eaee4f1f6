-- The macros that work on date stamps, and Airflow's date filters.
local t = require "airpact"

local function each(cases)
  for _, case in ipairs(cases) do
    t.case(case[1]) { template = case[2], run = case[3] and t.scheduled(case[3]) }
  end
end

each {
  { "ds_add goes forward", "{{ macros.ds_add(ds, 7) }}" },
  { "ds_add goes back", "{{ macros.ds_add(ds, -1) }}" },
  { "ds_add crosses a month end", "{{ macros.ds_add(ds, 1) }}", "2026-01-31" },
  { "ds_add goes back over a year end", "{{ macros.ds_add(ds, -20) }}" },
  { "ds_add reaches a leap day", "{{ macros.ds_add(ds, 1) }}", "2028-02-28" },
  { "ds_add knows that 2100 has no leap day", "{{ macros.ds_add('2100-02-28', 1) }}" },
  { "ds_add of zero days does not parse its date", "{{ macros.ds_add('not a date', 0) }}" },
  { "ds_add of zero days prints a whole datetime", "{{ macros.ds_add(logical_date, 0) }}" },
  { "ds_add of None days returns its date", "{{ macros.ds_add(ds, none) }}" },
  { "ds_add refuses a datetime", "{{ macros.ds_add(logical_date, 1) }}" },
  { "ds_add takes a date object", "{{ macros.ds_add(logical_date.date(), 1) }}" },
  { "ds_add refuses ds_nodash", "{{ macros.ds_add(ds_nodash, 1) }}" },
  { "ds_add refuses ts", "{{ macros.ds_add(ts, 1) }}" },
  { "ds_add refuses days as text", "{{ macros.ds_add(ds, '1') }}" },
  { "ds_add drops half a day forward", "{{ macros.ds_add(ds, 1.5) }}" },
  { "ds_add counts half a day back as a whole one", "{{ macros.ds_add(ds, -0.5) }}" },
  { "ds_add takes True as one day", "{{ macros.ds_add(ds, true) }}" },
  { "ds_add pads a date written without zeros", "{{ macros.ds_add('2026-1-5', 1) }}" },
  { "ds_add refuses a day that does not exist", "{{ macros.ds_add('2026-02-30', 1) }}" },
  { "ds_add overflows past the year 9999", "{{ macros.ds_add('9999-12-31', 1) }}" },
  { "ds_add does not pad an early year", "{{ macros.ds_add('0999-01-01', 1) }}" },
  { "ds_add takes keywords", "{{ macros.ds_add(days=2, ds=ds) }}" },
  { "ds_add needs its days", "{{ macros.ds_add(ds) }}" },
  { "ds_add of an undefined date", "{{ macros.ds_add(day, 1) }}" },
  { "ds_add of undefined days", "{{ macros.ds_add(ds, offset) }}" },
  { "ds_add in a loop lists a week", "{% for n in range(7) %}{{ macros.ds_add(ds, -n) }} {% endfor %}" },
  { "ds_add is not a name of its own", "{{ ds_add(ds, 1) }}" },
  { "ds_add is not a filter", "{{ ds | ds_add(1) }}" },
}

each {
  { "ds_format makes a partition path", "{{ macros.ds_format(ds, '%Y-%m-%d', 'y=%Y/m=%m/d=%d') }}" },
  { "ds_format reads ds_nodash", "{{ macros.ds_format(ds_nodash, '%Y%m%d', '%d.%m.%Y') }}" },
  { "ds_format of ds_add", "{{ macros.ds_format(macros.ds_add(ds, -1), '%Y-%m-%d', '%Y%m%d') }}" },
  { "ds_format names the month and the day in English", "{{ macros.ds_format(ds, '%Y-%m-%d', '%A %d %B, %a %b') }}" },
  { "ds_format gives the ISO week and its year", "{{ macros.ds_format(ds, '%Y-%m-%d', '%G-W%V-%u') }}", "2027-01-01" },
  { "ds_format drops padding on request", "{{ macros.ds_format(ds, '%Y-%m-%d', '%-m/%-d') }}", "2026-03-05" },
  { "ds_format keeps the offset that it read", "{{ macros.ds_format(ts, '%Y-%m-%dT%H:%M:%S%z', '%H%M %z %Z') }}" },
  { "ds_format reads the offset of ts as text", "{{ macros.ds_format(ts, '%Y-%m-%dT%H:%M:%S+00:00', '%Y%m%d%H') }}" },
  { "ds_format finds no Z at the end of ts", "{{ macros.ds_format(ts, '%Y-%m-%dT%H:%M:%SZ', '%Y%m%d%H') }}" },
  { "ds_format has no zone unless it read one", "[{{ macros.ds_format(ds, '%Y-%m-%d', '%z%Z') }}]" },
  { "ds_format reads a number as text", "{{ macros.ds_format(20260120, '%Y%m%d', '%F') }}" },
  { "ds_format reads a datetime as it prints", "{{ macros.ds_format(logical_date, '%Y-%m-%d %H:%M:%S%z', '%j') }}" },
  { "ds_format fills in 1900 for a missing year", "{{ macros.ds_format('03-15', '%m-%d', '%Y-%m-%d') }}" },
  { "ds_format turns the century at 69", "{% for y in ['68', '69'] %}{{ macros.ds_format(y, '%y', '%Y') }} {% endfor %}" },
  { "ds_format refuses text left over", "{{ macros.ds_format(ts, '%Y-%m-%d', '%Y') }}" },
  { "ds_format refuses a format that does not fit", "{{ macros.ds_format(ds, '%d/%m/%Y', '%Y') }}" },
  { "ds_format prints pendulum tokens as they are", "{{ macros.ds_format(ds, '%Y-%m-%d', 'YYYY-MM-DD') }}" },
  { "ds_format needs both formats", "{{ macros.ds_format(ds, '%Y%m%d') }}" },
  { "ds_format refuses None as a format", "{{ macros.ds_format(ds, '%Y-%m-%d', none) }}" },
  { "ds_format takes keywords", "{{ macros.ds_format(ds, output_format='%m', input_format='%Y-%m-%d') }}" },
  { "ds_format_locale takes Unicode patterns", "{{ macros.ds_format_locale(ds, '%Y-%m-%d', 'EEEE d MMMM yyyy', 'en_US') }}" },
  { "ds_format_locale is English by default", "{{ macros.ds_format_locale(ds, '%Y-%m-%d', 'EEE, MMM d yy') }}" },
  { "ds_format_locale keeps quoted text", [[{{ macros.ds_format_locale('15', '%H', "h 'o''clock' a") }}]] },
  { "ds_format_locale misreads strftime codes", "{{ macros.ds_format_locale(ds, '%Y-%m-%d', '%d/%m') }}" },
}

local humans = "{{ macros.datetime_diff_for_humans(%s) }}"
each {
  { "datetime_diff_for_humans of an earlier date", humans:format "data_interval_start, data_interval_end" },
  { "datetime_diff_for_humans of a later date", humans:format "data_interval_end, data_interval_start" },
  { "datetime_diff_for_humans of equal dates", humans:format "logical_date, logical_date" },
  { "datetime_diff_for_humans of plain datetimes", humans:format "dag_run.logical_date, dag_run.start_date" },
  { "datetime_diff_for_humans in weeks", humans:format "logical_date.subtract(days=20), since=logical_date" },
  { "datetime_diff_for_humans takes a naive date as UTC", humans:format "macros.datetime(2024, 1, 1), logical_date" },
  { "datetime_diff_for_humans compares with now by default", "{{ macros.datetime_diff_for_humans(macros.datetime(2001, 1, 1))[-9:] }}" },
  { "datetime_diff_for_humans refuses text", humans:format "ds, logical_date" },
}

for _, filter in ipairs { "ds", "ds_nodash", "ts", "ts_nodash", "ts_nodash_with_tz" } do
  each {
    { ("the %s filter keeps the zone of its date"):format(filter),
      ("{{ logical_date.in_timezone('America/St_Johns') | %s }}"):format(filter), "2026-01-20T02:03:04.500000" },
    { ("the %s filter passes None through"):format(filter), ("{{ dag_run.end_date | %s }}"):format(filter) },
    { ("the %s filter takes a date without a time"):format(filter), ("{{ logical_date.date() | %s }}"):format(filter) },
  }
end

each {
  { "a date filter refuses text", "{{ ds | ds_nodash }}" },
  { "a date filter refuses an undefined name", "{{ execution_date | ds }}" },
  { "a date filter takes no format", "{{ logical_date | ds('%Y') }}" },
  { "a date filter binds tighter than minus", "{{ logical_date - macros.timedelta(days=1) | ds }}" },
  { "a date filter after arithmetic in brackets", "{{ (logical_date - macros.timedelta(days=1)) | ds }}" },
  { "a date filter works through map", "{{ [data_interval_start, data_interval_end] | map('ds') | join(',') }}" },
  { "the ts filter of a naive datetime has no offset", "{{ macros.datetime(2026, 1, 2, 3) | ts }}" },
}
