-- What fails before rendering and what during it, and where Jinja's folding of constants shows.
local t = require "airpact"
local case = t.with { dag = { params = { n = 2, off = false } } }

case "an unknown filter fails before rendering" { template = "{{ nothing }}{{ ds | quote }}" }
case "an unknown test fails before rendering" { template = "{{ ds is date }}" }
case "an unknown filter in a branch not taken" {
  template = "{% if params.off %}{{ ds | quote }}{% endif %}fine",
}
case "an unknown filter in a branch taken" {
  template = "{% if params.n %}{{ ds | quote }}{% endif %}",
}
case "an unknown filter with a keyword in a branch taken" {
  template = "{% if params.n %}{{ ds | quote(a=1) }}{% endif %}",
}
case "an unknown test in a condition" { template = "{% if ds is date %}date{% endif %}" }
case "an unknown filter in an inline condition not taken" {
  template = "{{ ds | quote if params.off else 'fine' }}",
}
case "a loop within a branch hides no unknown filter" {
  template = "{% if params.off %}{% for x in [] %}{{ x | quote }}{% endfor %}{% endif %}",
}
case "a macro never called hides no unknown filter" {
  template = "{% macro m() %}{{ ds | quote }}{% endmacro %}",
}
case "a dotted filter name" { template = "{{ ds | text.upper }}" }
case "a constant and folds away an unknown filter" { template = "{{ false and ds | quote }}" }
case "a variable and does not fold away an unknown filter" {
  template = "{{ params.off and ds | quote }}",
}
case "a constant division by zero waits for its branch" {
  template = "{% if params.off %}{{ 1 / 0 }}{% endif %}fine",
}
case "a constant unhashable key does not wait for its branch" {
  template = "{% if params.off %}{{ {[]: 1} | length }}{% endif %}",
}
case "a constant undefined in a tilde does not wait for its branch" {
  template = "{% if params.off %}{{ [].x ~ 'a' }}{% endif %}.",
}
case "slicing a constant number is undefined" { template = "{{ 5[1:] is defined }}" }
case "a negative constant base loses its brackets" {
  template = "{{ (-3) ** params.n }} {{ (-3) ** 2 }}",
}
case "constant infinity prints" { template = "{{ 1e999 }} {{ [-1e999] }}" }
case "constant infinity in a live expression is an unknown name" {
  template = "{{ params.n < 1e999 }}",
}
case "infinity from a filter folds too" { template = "{% set top = 'inf' | float %}{{ top }}" }
case "with the optimizer off infinity from a filter survives" {
  template = "{% set top = 'inf' | float %}{{ top }}",
  dag = { jinja = { optimized = false } },
}
case "a constant list is new on each turn" {
  template = "{% for i in 'ab' %}{% set xs = [0] + [1] %}{% do xs.append(i) %}{{ xs }}{% endfor %}",
}
case "folding separates repeated rows" {
  template = "{% set grid = [[]] * 2 %}{% do grid[0].append(1) %}{{ grid }}",
}
case "without folding repeated rows are shared" {
  template = "{% set grid = [[]] * params.n %}{% do grid[0].append(1) %}{{ grid }}",
}
case "a folded tilde forgets Markup" {
  template = "{% autoescape true %}{{ '<' | safe ~ '>' }} {{ '<' | safe ~ params.n ~ '>' }}{% endautoescape %}",
}
case "a constant of 5000 digits fails before rendering" {
  template = "{% if params.off %}{{ 10 ** 5000 > params.n }}{% endif %}",
}
case "a name used only in a set block's filter" {
  template = "{% set s | replace('a', ds) %}a{% endset %}",
}
case "a name in a set block's filter that is used elsewhere" {
  template = "{% set s | replace('a', ds) %}a{% endset %}{{ s == ds }}",
}

-- The limits of the Python code that Jinja writes, and of its own recursion.
local function nested(count, opening, inner, closing)
  return opening:rep(count) .. inner .. closing:rep(count)
end

case "20 nested loops" { template = nested(20, "{% for x in [1] %}", "a", "{% endfor %}") }
case "21 nested loops" { template = nested(21, "{% for x in [1] %}", "a", "{% endfor %}") }
case "98 nested conditions" { template = nested(98, "{% if ds %}", "a", "{% endif %}") }
case "99 nested conditions" { template = nested(99, "{% if ds %}", "a", "{% endif %}") }
case "300 nested with tags" { template = nested(300, "{% with %}", "a", "{% endwith %}") }
case "60 nested brackets" { template = "{{ " .. nested(60, "(", "ds", ")") .. " }}" }
case "80 nested brackets" { template = "{{ " .. nested(80, "(", "ds", ")") .. " }}" }
case "a sum of 190 terms" { template = "{{ 0" .. (" + params.n"):rep(190) .. " }}" }
case "a sum of 220 terms" { template = "{{ 0" .. (" + params.n"):rep(220) .. " }}" }
case "a chain of 600 filters" { template = "{{ ds" .. (" | trim"):rep(600) .. " }}" }
case "a tilde of 600 parts" { template = "{{ (''" .. (" ~ params.n"):rep(600) .. ") | length }}" }
