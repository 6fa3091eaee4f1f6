-- What Airflow's sandbox refuses, and what it lets through. A refused attribute is an undefined
-- value that raises SecurityError when used, so the two undefined policies differ here.
local t = require "airpact"

local case = t.with {
  dag = { params = { row = t.dict { { "_id", 1 }, { "__typename", "Order" }, { "__class__", "economy" } } } },
}

case "the class of a string" { template = "{{ ds.__class__ }}" }
case "the class of a constant" { template = "{{ ''.__class__ }}" }
case "the class of a number" { template = "{{ (1).__class__ }}" }
case "the class of None" { template = "{{ none.__class__ }}" }
case "the class of a date" { template = "{{ logical_date.__class__ }}" }
case "the name of a class" { template = "{{ ds.__class__.__name__ }}" }
case "the bases of a tuple's class" {
  template = "{{ ().__class__.__bases__[0].__subclasses__() }}",
}
case "the dict of the task" { template = "{{ task.__dict__ }}" }
case "the constructor of the task instance" { template = "{{ ti.__init__.__globals__ }}" }
case "the dict of the DAG" { template = "{{ dag.__dict__.keys() }}" }
case "the globals of a macro function" { template = "{{ macros.ds_add.__globals__ }}" }
case "the builtins of the macros module" { template = "{{ macros.__builtins__['open'] }}" }
case "the name of a module" { template = "{{ macros.json.__name__ }}" }
case "the globals of a Jinja global" { template = "{{ lipsum.__globals__['os'] }}" }
case "the constructor of cycler" { template = "{{ cycler.__init__.__globals__ }}" }
case "the constructor of self" { template = "{{ self.__init__.__globals__ }}" }
case "the owner of a bound method" { template = "{{ ds.upper.__self__ }}" }
case "a macro's own call method" { template = "{% macro m() %}{% endmacro %}{{ m.__call__() }}" }
case "the loop's own next method" {
  template = "{% for x in 'ab' %}{{ loop.__next__() }}{% endfor %}",
}
case "even a harmless special method is refused" { template = "{{ [1].__len__() }}" }
case "the class of an undefined name" { template = "{{ nothing.__class__ }}" }
case "mro of a class" { template = "{{ dict.mro() }}" }
case "the frame of a lazy filter" { template = "{{ ([1] | select).gi_frame.f_locals }}" }
case "the code of a lazy filter" { template = "{{ ([1] | map('string')).gi_code.co_name }}" }

-- Other ways to spell an attribute.
case "a special attribute through brackets" { template = "{{ ds['__class__'] }}" }
case "a special attribute with a computed name" {
  template = "{{ ds['_' * 2 ~ 'class' ~ '_' * 2].mro() }}",
}
case "a special attribute spelt with escapes" { template = [[{{ ds['\x5f\x5fclass__']() }}]] }
case "a special attribute through the attr filter" {
  template = "{{ ds | attr('__class__') | attr('__name__') }}",
}
case "a special attribute through map" {
  template = "{{ [ds] | map(attribute='__class__.__name__') | list }}",
}
case "a special attribute through join" { template = "{{ [ds] | join(attribute='__doc__') }}" }
case "a special attribute as a sort key" {
  template = "{{ ['b', 'a'] | sort(attribute='__class__.__name__') }}",
}
case "a special attribute in a format field" { template = "{{ '{0.__class__}'.format(ds) }}" }
case "a chain in a format field" { template = "{{ '{x.__class__.__mro__}'.format(x=ds) }}" }
case "a special attribute in a format_map field" {
  template = "{{ '{x.__class__.__name__}'.format_map({'x': 1}) }}",
}
case "format kept in a variable is still guarded" {
  template = "{% set f = '{0.__class__.__name__}'.format %}{{ f(1) }}",
}
case "format reached through attr is still guarded" {
  template = "{{ ('{0.__class__.__name__}' | attr('format'))(1) }}",
}
case "format of Markup is still guarded" {
  template = "{{ ('{0.__class__.__name__}' | safe).format(1) }}",
}
case "an included file is sandboxed too" {
  template = "{% include 'f.j2' %}",
  dag = { files = { ["f.j2"] = "{{ ds.__class__.mro() }}" } },
}

-- A refusal is an undefined value.
case "a refused attribute is not defined" { template = "{{ ds.__class__ is defined }}" }
case "default hides a refusal" { template = "{{ ds.__class__ | default('hidden') }}" }
case "a refusal that is never used is no error" { template = "{% set c = ds.__class__ %}{{ [c] }}" }
case "a refusal as a condition" { template = "{% if ds.__class__ %}yes{% else %}no{% endif %}" }
case "arithmetic on a refusal" { template = "{{ ds.__len__ + 1 }}" }
case "a special name that does not exist is only undefined" { template = "{{ ds.__nothing__.x }}" }

-- What is allowed.
case "keys may start with underscores" {
  template = "{{ params.row._id }} {{ params.row.__typename }}",
}
case "brackets find a key named like a special attribute" {
  template = "{{ params.row['__class__'] }}",
}
case "a dot finds the special attribute before the key" { template = "{{ params.row.__class__ }}" }
case "variables may start with underscores" {
  template = "{% set __x = 1 %}{% set _y = 2 %}{{ __x + _y }}",
}
case "a namespace member with two underscores is refused" {
  template = "{{ namespace(__x=1).__x }}",
}
case "a namespace member with one underscore is allowed" { template = "{{ namespace(_x=1)._x }}" }
case "format fields reach ordinary attributes and keys" {
  template = "{{ '{0.year} {1[_id]} {1._id}'.format(logical_date, params.row) }}",
}
case "lists and dicts may be changed" {
  template = "{% set d = {'a': [1]} %}{% do d.a.clear() %}{% do d.update(b=2) %}{{ d }}",
}
case "Python's builtins are not names" {
  template = "{{ [open is defined, eval is defined, __import__ is defined, len is defined] }}",
}
case "the largest range" { template = "{{ range(100000) | length }}" }
case "a range past the limit" { template = "{{ range(100001) | length }}" }
case "a wide range with few items" { template = "{{ range(0, 10 ** 9, 10 ** 8) | length }}" }

-- One underscore does not hide a module's member, so what `macros` holds matters.
case "a module's private member is allowed" { template = "{{ macros.time._STRUCT_TM_ITEMS }}" }
case "macros has no private member" { template = "{{ macros._module is defined }}" }
case "random is no module with private members" { template = "{{ macros.random._os is defined }}" }
t.case "macros has no private member without the SDK" {
  template = "echo {{ macros._random is defined }} {{ macros._module is defined }}",
  image = { task_sdk = false },
  paths = { "bash", "python" },
}
