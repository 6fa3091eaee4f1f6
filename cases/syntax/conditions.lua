-- The tags if, print and do, and mistakes in the shape of tags.
local t = require "airpact"
local case = t.with { dag = { params = { n = 2 } } }

case "if takes the first true branch" {
  template = "{% if params.n > 2 %}a{% elif params.n > 1 %}b{% elif params.n > 0 %}c{% endif %}",
}
case "else runs when no branch does" {
  template = "{% if params.n > 5 %}a{% elif params.n > 4 %}b{% else %}c{% endif %}",
}
case "later conditions are not evaluated" {
  template = "{% if params.n %}a{% elif nothing.here %}b{% endif %}",
}
case "empty values are false" {
  template = "{% for v in [0, 0.0, '', [], (), {}, none] %}{% if v %}T{% else %}F{% endif %}{% endfor %}",
}
case "the text False is true" { template = "{% if 'False' %}true{% endif %}" }
case "a tuple as a condition is true" { template = "{% if 0, 0 %}true{% endif %}" }
case "an inline condition in an if needs brackets" {
  template = "{% if 1 if params.n else 0 %}a{% endif %}",
}
case "a tag may end in a colon" { template = "{% if params.n: %}a{% else: %}b{% endif %}" }
case "empty branches" { template = "a{% if params.n %}{% else %}{% endif %}b" }
case "else if is not elif" { template = "{% if false %}a{% else if true %}b{% endif %}" }
case "elif after else" { template = "{% if false %}a{% else %}b{% elif true %}c{% endif %}" }
case "an if without a condition" { template = "{% if %}a{% endif %}" }
case "an if that is never closed" { template = "{% if true %}a" }
case "an end tag without its opening" { template = "a{% endif %}" }
case "tags closed in the wrong order" {
  template = "{% if true %}{% for x in [] %}{% endif %}{% endfor %}",
}
case "an end tag takes no words" { template = "{% if true %}a{% endif true %}" }
case "an empty tag" { template = "{% %}" }
case "an unknown tag" { template = "{% snapshot orders %}" }
case "tag names are case-sensitive" { template = "{% IF true %}a{% ENDIF %}" }
case "the i18n extension is not loaded" { template = "{% trans %}a{% endtrans %}" }
case "print writes each expression" { template = "{% print ds, '/', params.n %}" }
case "print may be empty" { template = "a{% print %}b" }
case "do runs a call and prints nothing" {
  template = "{% set xs = [] %}{% do xs.append(1) %}{% do xs.append(2), xs.append(3) %}{{ xs }}",
}
case "a call in a placeholder prints None" {
  template = "{% set xs = [] %}{{ xs.append(1) }}{{ xs }}",
}
case "do reports errors" { template = "{% do 1 // 0 %}" }
case "do is gone when extensions are replaced" {
  template = "{% do 1 %}",
  dag = { jinja = { extensions = { "jinja2.ext.loopcontrols" } } },
}
