-- The context keys that come from the logical date, on each kind of run.
local t = require "airpact"

local DATE_KEYS = {
  "logical_date", "ds", "ds_nodash", "ts", "ts_nodash", "ts_nodash_with_tz",
  "data_interval_start", "data_interval_end",
  "prev_data_interval_start_success", "prev_data_interval_end_success",
}

local PREVIOUS = {
  data_interval_start = "2026-03-07", data_interval_end = "2026-03-08",
  start_date = "2026-03-08T00:00:04", end_date = "2026-03-08T00:12:30",
}

for _, key in ipairs(DATE_KEYS) do
  local template = "{{ " .. key .. " }}"
  t.case(key .. " on a scheduled run") {
    template = template,
    run = t.scheduled("2026-03-08T06:30", { previous_success = PREVIOUS }),
  }
  t.case(key .. " on a manual run") {
    template = template,
    run = t.manual("2026-03-09T14:05:09.123456", { previous_success = PREVIOUS }),
  }
  t.case(key .. " is missing on an asset-triggered run") {
    template = template,
    run = t.asset_triggered { previous_success = PREVIOUS },
  }
end

local function which_defined(keys)
  local parts = {}
  for index, key in ipairs(keys) do
    parts[index] = key .. "={{ " .. key .. " is defined }}"
  end
  return table.concat(parts, " ")
end

t.case "a backfill run has every date key" {
  template = which_defined(DATE_KEYS),
  run = t.backfill "2019-06-01",
}

t.case "a manual run without a date lacks every date key" {
  template = which_defined(DATE_KEYS),
  run = t.manual(t.null),
}

t.case "an asset-triggered run that was given a date has every date key" {
  template = which_defined(DATE_KEYS),
  run = t.asset_triggered "2026-03-08",
}

t.case "keys that every run has, even without a date" {
  template = which_defined { "run_id", "task_instance_key_str", "prev_start_date_success", "prev_end_date_success" },
  run = t.asset_triggered(),
}

t.case "a backfill run's keys are about its own day" {
  template = "{{ ds }} {{ ts_nodash }} {{ data_interval_end }} {{ run_id }}",
  run = t.backfill "2019-06-01",
}

t.case "a date without an interval" {
  template = "{{ ds }} {{ data_interval_start }} {{ data_interval_end }}",
  run = t.manual("2026-03-09T14:05", { data_interval = t.null }),
}

t.case "a filter on the missing interval of a dated run" {
  template = "{{ data_interval_start | ds }}",
  run = t.manual("2026-03-09T14:05", { data_interval = t.null }),
}

t.case "task_instance_key_str ends in the day" {
  template = "{{ task_instance_key_str }}",
  run = t.scheduled "2026-03-08T06:30",
}

t.case "task_instance_key_str without a date" {
  template = "{{ task_instance_key_str }}",
  run = t.asset_triggered(),
}

t.case "the run id of a scheduled run holds its date" {
  template = "{{ run_id }}",
  run = t.scheduled "2026-03-08T06:30",
}

t.case "a run id that the user chose says nothing of the date" {
  template = "{{ run_id }} {{ ds }}",
  run = t.manual("2026-03-09", { id = "rerun-2025-12-24" }),
}

t.case "a run without a date sees no previous success" {
  template = "{{ prev_start_date_success }} {{ prev_end_date_success }}",
  run = t.asset_triggered { previous_success = PREVIOUS },
}

t.case "a first run has no previous interval" {
  template = "{{ prev_data_interval_start_success }} {{ prev_data_interval_end_success }}",
}

t.case "conf can't move the logical date" {
  template = "{{ ds }} {{ logical_date }} {{ params.ds }}",
  run = t.manual("2026-03-09", { conf = { ds = "1999-01-01", logical_date = "1999-01-01" } }),
}

t.case "the context's ds wins over a user macro of that name" {
  template = "{{ ds }}",
  dag = { macros = { ds = "1999-01-01" } },
}

t.case "a user macro called ds stands in when there is no date" {
  template = "{{ ds }}",
  run = t.asset_triggered(),
  dag = { macros = { ds = "1999-01-01" } },
}

t.case "a retry keeps the logical date" {
  template = "{{ ts }} try {{ ti.try_number }}",
  run = t.scheduled "2025-11-02T01:30",
  task = { retries = 3, try_number = 3 },
}
