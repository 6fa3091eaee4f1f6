-- prev_*_success: lazy proxies, which act as a date or as None without being either.
local t = require "airpact"

local PREVIOUS = {
  data_interval_start = "2026-01-17T00:00:00+00:00",
  data_interval_end = "2026-01-18T00:00:00+00:00",
  start_date = "2026-01-18T00:00:04.120000+00:00",
  end_date = "2026-01-18T00:07:30+00:00",
}

local function later(name, template)
  t.case(name) { template = template, run = { previous_success = PREVIOUS } }
end

local function first(name, template)
  t.case("on the first run " .. name) { template = template }
end

later("the four dates of the previous success",
  "{{ prev_data_interval_start_success }}|{{ prev_data_interval_end_success }}|"
    .. "{{ prev_start_date_success }}|{{ prev_end_date_success }}")
later("a previous date has pendulum's methods", "{{ prev_start_date_success.add(days=1).to_date_string() }}")
later("a previous date takes the date filters", "{{ prev_start_date_success | ds }} {{ prev_start_date_success | ts }}")
later("a previous date can be moved", "{{ prev_end_date_success - macros.timedelta(hours=1) }}")
later("a previous date can be subtracted", "{{ (data_interval_end - prev_data_interval_end_success).in_days() }}")
later("a previous date compares from either side",
  "{{ prev_start_date_success < logical_date }} {{ logical_date > prev_start_date_success }}")
later("a previous date wins over a fallback", "{{ prev_start_date_success or 'epoch' }}")
later("a previous date joins with text", "{{ 'since ' ~ prev_end_date_success }}")
later("a previous date is not JSON", "{{ prev_end_date_success | tojson }}")

first("a previous date is not none", "{{ prev_start_date_success is none }}")
first("a previous date equals none", "{{ prev_start_date_success == none }}")
first("a previous date is false", "{{ 'incremental' if prev_start_date_success else 'full' }}")
first("or supplies a fallback", "{{ prev_data_interval_end_success or '1970-01-01' }}")
first("default supplies no fallback", "{{ prev_start_date_success | default('1970-01-01') }}")
first("default for false values supplies one", "{{ prev_start_date_success | default('1970-01-01', true) }}")
first("a date filter fails on the proxy", "{{ prev_start_date_success | ds }}")
first("a previous date has no methods", "{{ prev_start_date_success.isoformat() }}")
first("a previous date cannot be compared", "{{ prev_start_date_success < logical_date }}")
first("a previous date is not JSON null", "{{ prev_start_date_success | tojson }}")
first("there is no previous DAG run", "{{ ti.get_previous_dagrun() }}")

t.case "a run without a date finds no previous success" {
  template = "{{ prev_start_date_success }}",
  run = t.asset_triggered { previous_success = PREVIOUS },
}
