-- Objects that pass for plain text or numbers until some operation looks closer. An enum's text is
-- "scheduled", but it prints as "DagRunType.SCHEDULED".
local t = require "airpact"

local case = t.with { paths = "operator" }
local escaping = t.with { paths = "operator", dag = { jinja = { autoescape = true } } }
local native = t.with { paths = "operator", dag = { native = true } }

case "formatting an enum gives back the member" {
  template = "{{ ti.state.format(1) }} {{ ti.state.format_map({}) }} {{ ti.state % {} }} {{ ti.state | format }}",
}
native "formatting an enum gives back the member without the sandbox too" { template = "<{{ ti.state.format(1) }}>" }
case "an enum has no place for a percent argument" { template = "{{ ti.state % 1 }}" }
case "a partition that finds nothing keeps the member" {
  template = "{{ ti.state.partition('-') }} {{ ti.state.rpartition('-') }} {{ ti.state.partition('n') }}",
}
case "a split keeps the member only for a separator that could not fit" {
  template = "{{ ti.state.split('-') }} {{ ti.state.split('a longer one') }} {{ ti.state.rsplit('東') }} "
    .. "{{ ti.state.split('é') }} {{ ti.state.rsplit(maxsplit=1) }}",
}
case "urlencode takes a weekday for a number" { template = "{{ logical_date.day_of_week | urlencode }}" }
case "a partition hands back the separator itself" {
  template = "{{ run_id.partition(dag_run.run_type) }} {{ (run_id | safe).partition(dag_run.run_type) }}",
}

escaping "under autoescape a tilde takes an enum's text" { template = "{{ 'is ' ~ ti.state }}" }
escaping "beside Markup a tilde prints an enum" { template = "{{ (ds | safe) ~ ti.state }}" }
escaping "Markup prints the enums that it joins" {
  template = "{{ [ti.state, 1] | join(',' | safe) }} {{ [ti.state, ds | safe] | join(',') }}",
}
escaping "replace prints an enum only for Markup" {
  template = "{{ ds | replace('-', ti.state) }} {{ ds | safe | replace('-', ti.state) }}",
}
escaping "a weekday is escaped as a number" {
  template = "{{ logical_date.day_of_week }} {{ logical_date.day_of_week is escaped }}",
}

-- Escaping asks for `__html__`, which an accessor takes for the name of a variable or a connection.
case "escaping var.value looks up a variable" { template = "{{ var.value | e }}" }
case "escaping conn looks up a connection" { template = "{{ conn | e }}" }
case "striptags on var.json looks up a variable" { template = "{{ var.json | striptags }}" }
escaping "joining with conn looks up a connection" { template = "{{ [] | join(conn) }}" }
escaping "joining conn to text looks up a connection" { template = "{{ [ds, conn] | join }}" }
escaping "replacing conn looks up a connection" { template = "{{ ds | replace(conn, '') }}" }

case "sameas is sure of small numbers and of unequal values" {
  template = "{{ ti.try_number is sameas 1 }} {{ ds is sameas ts }} {{ 1000 is sameas 1001 }} "
    .. "{{ ti.state is sameas 'running' }}",
}
