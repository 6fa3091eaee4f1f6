-- The tags macro and call.
local t = require "airpact"
local case = t.case

case "a macro with arguments and a default" {
  template = "{% macro m(a, b='!') %}{{ a }}{{ b }}{% endmacro %}{{ m(1) }} {{ m(1, 2) }} {{ m(b=3, a=4) }}",
}
case "a macro gives text" { template = "{% macro m() %}1{% endmacro %}{{ m() + m() }}" }
case "a macro sees the context" { template = "{% macro m() %}{{ ds }}{% endmacro %}{{ m() }}" }
case "a macro sees later assignments" {
  template = "{% macro m() %}{{ x }}{% endmacro %}{% set x = 1 %}{{ m() }}{% set x = 2 %}{{ m() }}",
}
case "a macro does not see its caller's variables" {
  template = "{% macro m() %}{{ i is defined }}{% endmacro %}{% for i in [1] %}{{ m() }}{% endfor %}",
}
case "a macro defined in a loop sees the turn" {
  template = "{% for i in 'ab' %}{% macro m() %}{{ i }}{{ loop.index }}{% endmacro %}{{ m() }}{% endfor %}",
}
case "a set in a macro stays there" {
  template = "{% set x = 1 %}{% macro m() %}{% set x = x + 1 %}{{ x }}{% endmacro %}{{ m() }}{{ m() }}{{ x }}",
}
case "a macro cannot be called before it is defined" {
  template = "{{ m() }}{% macro m() %}{% endmacro %}",
}
case "a macro can call one defined after it" {
  template = "{% macro a() %}{{ b() }}{% endmacro %}{% macro b() %}b{% endmacro %}{{ a() }}",
}
case "a macro can be redefined" {
  template = "{% macro m() %}1{% endmacro %}{% set old = m %}{% macro m() %}2{% endmacro %}{{ old() }}{{ m() }}",
}
case "a macro within a macro" {
  template = "{% macro a(x) %}{% macro b(y) %}{{ x }}{{ y }}{% endmacro %}{{ b(2) }}{% endmacro %}{{ a(1) }}",
}
case "a macro as an argument" {
  template = "{% macro twice(f) %}{{ f() * 2 }}{% endmacro %}{% macro m() %}a{% endmacro %}{{ twice(m) }}",
}
case "a macro recurses 150 deep" {
  template = "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{% else %}end{% endif %}{% endmacro %}{{ m(150) }}",
}
case "a macro recurses 300 deep" {
  template = "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(300) }}",
}
case "a default sees earlier parameters" {
  template = "{% macro m(a, b=a * 2) %}{{ b }}{% endmacro %}{{ m(4) }}",
}
case "a default does not see later parameters" {
  template = "{% macro m(a=b, b=1) %}{{ a is defined }}{% endmacro %}{{ m() }}",
}
case "a default cannot read the name it hides" {
  template = "{% macro m(ds=ds) %}{{ ds is defined }}{% endmacro %}{{ m() }}",
}
case "a default is new at each call" {
  template = "{% macro m(xs=[]) %}{% do xs.append(1) %}{{ xs }}{% endmacro %}{{ m() }}{{ m() }}",
}
case "None does not stand for the default" {
  template = "{% macro m(a=1) %}{{ a }}{% endmacro %}{{ m(none) }}",
}
case "a parameter without a default after one with" {
  template = "{% macro m(a=1, b) %}{% endmacro %}",
}
case "two parameters of one name" { template = "{% macro m(a, a) %}{% endmacro %}" }
case "a signature cannot end in a comma" { template = "{% macro m(a,) %}{% endmacro %}" }
case "a signature has no stars" { template = "{% macro m(*args) %}{% endmacro %}" }
case "a macro needs its brackets" { template = "{% macro m %}{% endmacro %}" }
case "too many arguments for a macro" { template = "{% macro m(a) %}{% endmacro %}{{ m(1, 2) }}" }
case "an unknown keyword for a macro" { template = "{% macro m(a) %}{% endmacro %}{{ m(b=1) }}" }
case "one argument given twice to a macro" {
  template = "{% macro m(a) %}{% endmacro %}{{ m(1, a=2) }}",
}
case "varargs takes the extra arguments" {
  template = "{% macro m(a) %}{{ varargs }}{% endmacro %}{{ m(1) }}{{ m(1, 2, 3) }}",
}
case "kwargs takes the extra keywords" {
  template = "{% macro m(a) %}{{ kwargs }}{% endmacro %}{{ m(z=1, a=2, y=3) }}",
}
case "kwargs takes an argument given twice" {
  template = "{% macro m(a) %}{{ a }}{{ kwargs }}{% endmacro %}{{ m(1, a=2) }}",
}
case "a parameter named kwargs is ordinary" {
  template = "{% macro m(kwargs) %}{{ kwargs }}{% endmacro %}{{ m(1) }} {{ m.catch_kwargs }}",
}
case "setting varargs first makes it ordinary" {
  template = "{% macro m() %}{% set varargs = 1 %}{{ varargs }}{% endmacro %}{{ m(2) }}",
}
case "a macro's name, arguments and repr" {
  template = "{% macro m(a, b=1) %}{% endmacro %}{{ m.name }} {{ m.arguments }} {{ m }}",
}
case "a macro says which specials it uses" {
  template = "{% macro m() %}{{ varargs }}{{ caller }}{% endmacro %}{{ [m.catch_varargs, m.catch_kwargs, m.caller] }}",
}
case "a call block hands over its body" {
  template = "{% macro m() %}({{ caller() }}{{ caller() }}){% endmacro %}{% call m() %}{{ ds }}{% endcall %}",
}
case "a call block takes arguments" {
  template = "{% macro m() %}{{ caller(1) }} {{ caller(2, b=3) }}{% endmacro %}{% call(a, b=0) m() %}{{ a }}{{ b }}{% endcall %}",
}
case "a call block sees the loop around it" {
  template = "{% macro m() %}{{ caller() }}{% endmacro %}{% for x in 'ab' %}{% call m() %}{{ loop.index }}{% endcall %}{% endfor %}",
}
case "call blocks nest" {
  template = "{% macro m(c) %}{{ c }}{{ caller() }}{{ c }}{% endmacro %}{% call m(1) %}{% call m(2) %}x{% endcall %}{% endcall %}",
}
case "the caller is an anonymous macro" {
  template = "{% macro m() %}{{ caller }} {{ caller.name }}{% endmacro %}{% call m() %}{% endcall %}",
}
case "caller is undefined in a plain call" {
  template = "{% macro m() %}{{ caller is defined }}{% endmacro %}{{ m() }} {{ m(caller=none) }}",
}
case "calling an absent caller" {
  template = "{% macro m() %}{{ caller() }}{% endmacro %}{{ m() }}",
}
case "a macro that ignores caller refuses a call block" {
  template = "{% macro m() %}{% endmacro %}{% call m() %}{% endcall %}",
}
case "kwargs takes an ignored caller" {
  template = "{% macro m() %}{{ kwargs }}{% endmacro %}{% call m() %}{% endcall %}",
}
case "caller as a parameter with a default" {
  template = "{% macro m(caller=none) %}{{ caller() if caller else 'no' }}{% endmacro %}{{ m() }} {% call m() %}yes{% endcall %}",
}
case "caller as a parameter without a default" {
  template = "{% macro m(caller) %}{{ caller() }}{% endmacro %}",
}
case "a call block needs a call" { template = "{% call ds %}{% endcall %}" }
case "a call block must give text" { template = "{% call dict() %}{% endcall %}" }
