-- The tags filter, autoescape and block, within one template.
local t = require "airpact"
local case = t.with { dag = { params = { on = true, html = "<a&b>" } } }
local escaped = t.with { dag = { jinja = { autoescape = true }, params = { html = "<a&b>" } } }

case "a filter block changes text and values alike" {
  template = "{% filter upper %}run {{ run_id[:9] }}{% endfilter %}",
}
case "a filter block with a chain and arguments" {
  template = "{% filter trim | replace('-', params.html) %} a-b {% endfilter %}",
}
case "filter blocks nest" {
  template = "{% filter reverse %}a{% filter upper %}bc{% endfilter %}{% endfilter %}",
}
case "a filter block is a scope" {
  template = "{% filter trim %}{% set x = 1 %}{% endfilter %}{{ x is defined }}",
}
case "a filter block's arguments see its variables" {
  template = "{% set x = 'old' %}{% filter replace('a', x) %}{% set x = 'new' %}a{% endfilter %}",
}
case "a filter block must give text" { template = "{% filter length %}abc{% endfilter %}" }
case "a later error comes before a filter block's wrong type" {
  template = "{% filter length %}abc{% endfilter %}{{ 1 // 0 }}",
}
case "a filter block with an unknown filter" {
  template = "{% if false %}{% filter quote %}{% endfilter %}{% endif %}",
}
case "nothing is escaped by default" { template = "<p>{{ params.html }}" }
case "autoescape escapes values but not text" {
  template = "{% autoescape true %}<p>{{ params.html }}{{ '<' }}{% endautoescape %}{{ params.html }}",
}
case "autoescape can be turned off inside" {
  template = "{% autoescape true %}{% autoescape false %}{{ params.html }}{% endautoescape %}{% endautoescape %}",
}
case "autoescape by a variable" {
  template = "{% autoescape params.on %}{{ params.html }}{% endautoescape %}",
}
case "autoescape by a variable misses constants" {
  template = "{% autoescape params.on %}{{ '<' }}{% endautoescape %}",
}
case "autoescape is a scope" {
  template = "{% autoescape false %}{% set x = 1 %}{% endautoescape %}{{ x is defined }}",
}
case "a macro from outside autoescape is trusted" {
  template = "{% macro m() %}{{ params.html }}{% endmacro %}{% autoescape true %}{{ m() }}{% endautoescape %}",
}
case "a block inside autoescape is not escaped" {
  template = "{% autoescape true %}{% block b %}{{ params.html }}{% endblock %}{% endautoescape %}",
}
escaped "the autoescape option spares safe values" {
  template = "{{ params.html }} {{ params.html | safe }} {{ [params.html] }}",
}
escaped "a macro's output is escaped once" {
  template = "{% macro m(x) %}<i>{{ x }}{% endmacro %}{{ m(params.html) }}",
}
escaped "a set block's text is escaped once" {
  template = "{% set q %}<i>{{ params.html }}{% endset %}{{ q }} {{ q is escaped }}",
}
escaped "a filter block receives Markup" {
  template = "{% filter replace('x', '<') %}<i>x{% endfilter %}",
}
escaped "a tilde escapes the plain side only" {
  template = "{{ params.html | safe ~ params.html }}",
}
escaped "a recursive loop is escaped once" {
  template = "{% for x in [['<']] recursive %}<i>{{ x if x is string else loop(x) }}{% endfor %}",
}
case "a block renders in place" { template = "a{% block b %}{{ ds }}{% endblock b %}c" }
case "endblock with another name" { template = "{% block b %}{% endblock c %}" }
case "a block name cannot hold a hyphen" { template = "{% block a-b %}{% endblock %}" }
case "a block defined twice" {
  template = "{% block b %}{% endblock %}{% if false %}{% block b %}{% endblock %}{% endif %}",
}
case "self renders a block again" {
  template = "{% block b %}x{% endblock %}{{ self.b() }}{{ self['b']() }}",
}
case "self renders a block that is switched off" {
  template = "{% if false %}{% block b %}x{% endblock %}{% endif %}{{ self.b() }}",
}
case "self has no unknown block" { template = "{{ self }} {{ self.b is defined }}" }
case "a block that renders itself" { template = "{% block b %}{{ self.b() }}{% endblock %}" }
case "a block sees top-level variables set so far" {
  template = "{% set x = 1 %}{% block b %}{{ x }} {{ y is defined }}{% endblock %}{% set y = 2 %}",
}
case "a block does not see the loop around it" {
  template = "{% for x in [1] %}{% block b %}{{ x is defined }}{% endblock %}{% endfor %}",
}
case "a scoped block sees the loop around it" {
  template = "{% for x in 'ab' %}{% block b scoped %}{{ x }}{{ loop.index }}{% endblock %}{% endfor %}",
}
case "a set in a block stays there" {
  template = "{% block b %}{% set x = 1 %}{% endblock %}{{ x is defined }}",
}
case "super without a parent" { template = "{% block b %}{{ super() }}{% endblock %}" }
case "a required block that nothing fills" {
  template = "{% block b required %} {# none #} {% endblock %}",
}
case "a required block cannot have content" { template = "{% block b required %}a{% endblock %}" }
