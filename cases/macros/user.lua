-- user_defined_macros that are plain values.
local t = require "airpact"

t.case "a user macro is a name of its own" {
  template = "{{ project }}.{{ tables.orders }}",
  dag = { macros = { project = "shop", tables = { orders = "orders_v2" } } },
}

t.case "a user macro is not under macros" { template = "{{ macros.project }}", dag = { macros = { project = "shop" } } }

t.case "the context wins over a user macro" { template = "{{ ds }}", dag = { macros = { ds = "mine" } } }

t.case "a user macro fills in for a key that the run lacks" {
  template = "{{ ds }}",
  run = t.asset_triggered(),
  dag = { macros = { ds = "latest" } },
}

t.case "a user macro wins over a Jinja global" { template = "{{ range }}", dag = { macros = { range = "A1:B2" } } }

t.case "a user macro is not rendered" { template = "{{ target }}", dag = { macros = { target = "out/{{ ds }}" } } }

t.case "an imported file sees user macros but not the context" {
  template = "{% import 'lib.j2' as lib %}{{ lib.show() }}",
  dag = {
    macros = { project = "shop" },
    files = { ["lib.j2"] = "{% macro show() %}{{ project }} {{ ds is defined }} {{ macros is defined }}{% endmacro %}" },
  },
}

t.case "the DAG lists its user macros" { template = "{{ dag.user_defined_macros }}", dag = { macros = { n = 1 } } }
