-- The tag extends, with blocks and super.
local t = require "airpact"

local case = t.with {
  dag = {
    params = { off = false },
    files = {
      ["base.sql"] = "select {% block columns %}*{% endblock %} from {% block source %}t{% endblock %}",
      ["middle.sql"] = "{% extends 'base.sql' %}{% block columns %}id, {{ super() }}{% endblock %}",
      ["nested.sql"] = "{% block outer %}({% block inner %}i{% endblock %}){% endblock %}",
      ["rows.sql"] = "{% for x in 'ab' %}{% block row scoped %}{% endblock %}{% endfor %}",
      ["variable.sql"] = "{{ x }}{% set y = 'parent' %}{% block b %}{% endblock %}",
      ["abstract.sql"] = "[{% block body required %}{% endblock %}]",
      ["cycle.sql"] = "{% extends 'cycle.sql' %}",
    },
  },
}

case "a child replaces one block" {
  template = "{% extends 'base.sql' %}{% block source %}t_{{ ds_nodash }}{% endblock %}",
}
case "super reaches through three levels" {
  template = "{% extends 'middle.sql' %}{% block columns %}n, {{ super() }}{% endblock %}",
}
case "super.super skips a level" {
  template = "{% extends 'middle.sql' %}{% block columns %}{{ super.super() }}{% endblock %}",
}
case "text before extends is kept and after it dropped" {
  template = "before {% extends 'base.sql' %} after {{ nothing | quote }}",
}
case "an include after extends is still written" {
  template = "{% extends 'base.sql' %}{% include 'nested.sql' %}",
}
case "a block that the parent lacks is never run" {
  template = "{% extends 'base.sql' %}{% block extra %}{{ nothing }}{% endblock %}",
}
case "a condition cannot switch an override off" {
  template = "{% extends 'base.sql' %}{% if params.off %}{% block source %}u{% endblock %}{% endif %}",
}
case "an inner block can be replaced alone" {
  template = "{% extends 'nested.sql' %}{% block inner %}mine{% endblock %}",
}
case "self gives the child's version" {
  template = "{% extends 'middle.sql' %}{% block source %}({{ self.columns() }}){% endblock %}",
}
case "an override of a scoped block sees the parent's loop" {
  template = "{% extends 'rows.sql' %}{% block row %}{{ x }}{% endblock %}",
}
case "parent and child see each other's variables" {
  template = "{% extends 'variable.sql' %}{% set x = 'child ' %}{% block b %}{{ y }}{% endblock %}",
}
case "a child's block calls the child's macro" {
  template = "{% extends 'base.sql' %}{% macro m() %}u{% endmacro %}{% block source %}{{ m() }}{% endblock %}",
}
case "a required block that is filled" {
  template = "{% extends 'abstract.sql' %}{% block body %}filled{% endblock %}",
}
case "a required block that is not filled" { template = "{% extends 'abstract.sql' %}" }
case "extends in a branch not taken" {
  template = "{% if params.off %}{% extends 'base.sql' %}{% endif %}own {% block source %}u{% endblock %}",
}
case "a computed parent" { template = "{% extends 'base.sql' if params.off else 'middle.sql' %}" }
case "extends twice" { template = "{% extends 'base.sql' %}{% extends 'middle.sql' %}" }
case "extends within a loop" { template = "{% for x in [] %}{% extends 'base.sql' %}{% endfor %}" }
case "a missing parent" { template = "{% extends 'absent.sql' %}" }
case "an included child keeps its blocks to itself" {
  template = "{% block columns %}mine {% endblock %}{% include 'middle.sql' %}",
}
case "a template that extends itself" { template = "{% extends 'cycle.sql' %}" }
