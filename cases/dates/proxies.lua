-- The previous run's dates, which are lazy proxies, as operands and arguments of other dates.
local t = require "airpact"

local case = t.with {
  paths = "operator",
  run = { previous_success = { data_interval_start = "2026-01-17T06:00:00+00:00" } },
}

local function with_previous(name, expression)
  case(name) { template = "{% set previous = prev_data_interval_start_success %}{{ " .. expression .. " }}" }
end

with_previous("a proxy is subtracted from a DateTime", "(logical_date - previous).in_words()")
with_previous("a proxy is subtracted from a plain datetime", "[dag_run.logical_date - previous]")
with_previous("a DateTime is subtracted from a proxy", "(previous - logical_date).in_hours()")
with_previous("a proxy takes a timedelta on either side", "[previous + macros.timedelta(1), macros.timedelta(1) + previous]")
with_previous("a proxy takes a relativedelta", "previous - macros.dateutil.relativedelta.relativedelta(months=1)")
with_previous("relativedelta measures to a proxy", "macros.dateutil.relativedelta.relativedelta(logical_date, previous)")
with_previous("a proxy is ordered against dates", "[logical_date > previous, previous < dag_run.logical_date, logical_date == previous]")
with_previous("diff_for_humans takes a proxy", "logical_date.diff_for_humans(previous)")
with_previous("closest takes a proxy", "logical_date.closest(previous)")
with_previous("an Interval looks for a proxy", "previous in logical_date - logical_date.subtract(weeks=1)")
with_previous("a method called on the class refuses a proxy", "macros.datetime.strftime(previous, '%Y')")
with_previous("combine refuses a proxy", "macros.datetime.combine(previous, logical_date.time())")
