-- dag.timezone, which is the zone of the DAG's start date.
local t = require "airpact"

local ZONE = "{{ [dag.timezone] }} {{ logical_date.in_timezone(dag.timezone) }} {{ dag.start_date }}"
local PARIS = t.datetime("2026-01-01", "Europe/Paris")

local function under(name, attributes, template)
  t.case(name) {
    template = template or ZONE,
    dag = { attributes = attributes },
    run = t.scheduled "2026-07-19T22:00",
  }
end

under("a DAG's zone gives the local day", { start_date = PARIS },
  "{{ ds }} {{ logical_date.in_timezone(dag.timezone) | ds }}")
under("a DAG has the zone of its start date", { start_date = PARIS })
under("a start date with an offset gives a fixed zone", { start_date = t.datetime "2026-01-01T00:00+01:00" })
under("default_args can give a DAG its zone", { default_args = { start_date = PARIS } })
under("a DAG's own zone wins over that of default_args",
  { start_date = t.datetime("2026-01-01T00:00Z", "Asia/Tokyo"), default_args = { start_date = PARIS } })
under("a naive start date beside a zone in default_args",
  { start_date = t.datetime "2026-01-01", default_args = { start_date = PARIS } })
