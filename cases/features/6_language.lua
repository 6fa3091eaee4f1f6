-- The catalogue, part 6: Jinja's language and Python's values. A runtime that renders with Jinja2 has all of these.
local t = require "airpact"

local probe = t.feature "no-escaping" {
  tier = "everyday", repositories = 46,
  spec = "A value is printed as it is. Nothing is escaped for HTML unless the template asks.",
  fault = "values are escaped for HTML",
  fix = "Leave `autoescape` off.",
  uses = "syntax:print",
  shows = "differs:entities",
}
probe "a value is not escaped" { template = "{{ 'a<b' }}" }

probe = t.feature "control-flow" {
  tier = "everyday", repositories = 15,
  spec = "`if`, `for` with its `loop`, `set` and whitespace control work as in Jinja2.",
  fault = "`if`, `for` or `set` does not work as in Jinja2",
  fix = "Follow Jinja2's rules for these statements, for `loop` and for the scope of a name, or render with Jinja2 itself.",
  uses = "tag:if|for|set",
}
probe "a branch is chosen" { template = "{% if 1 > 2 %}a{% else -%} {{ 'b' }}{% endif %}" }
probe "a loop knows its last item" { template = "{% set items = ['a', 'b'] %}{% for x in items %}{{ x }}{% if not loop.last %},{% endif %}{% endfor %}" }

probe = t.feature "string-methods" {
  tier = "everyday", repositories = 6,
  spec = "A string has Python's methods, such as `split`, `replace`, `startswith` and `format`, and formats with `%`.",
  fault = "strings lack Python's methods or formatting",
  fix = "Give strings the methods of Python's `str`, and its `%` operator.",
  uses = {
    [[member:*split*|*strip|*partition|replace|startswith|endswith|join|format|format_map|upper|lower|title|capitalize|casefold|
      swapcase|zfill|center|ljust|rjust|*find|*index|count|encode|decode|expandtabs|translate|remove*fix|is*]],
    "syntax:percent", "filter:format",
  },
}
probe "a string is split and replaced in" { template = "{{ 'a-b'.split('-')[1].replace('b', 'c') }}" }
probe "a string formats values" { template = "{{ '{}/{:03d}'.format('a', 7) }}/{{ '%03d' % 7 }}" }

probe = t.feature "collection-methods" {
  tier = "everyday", repositories = 8,
  spec = "A dict has `get`, `items`, `keys` and `values`, and lists and dicts have the methods that change them.",
  fault = "dicts or lists lack Python's methods",
  fix = "Give dicts and lists the methods of Python's `dict` and `list`.",
  uses = "member:get|items|keys|values|update|setdefault|pop*|append|extend|insert|remove|sort|reverse|copy|clear|fromkeys",
}
probe "a dict gives a default" { template = "{{ {'a': 1}.get('b', 2) }}/{{ {'a': 1}.values() | first }}" }
probe "a list is appended to" { template = "{% set items = [] %}{% set _ = items.append(7) %}{{ items[0] }}" }

probe = t.feature "common-filters" {
  tier = "everyday", repositories = 12,
  spec = "Jinja's most used filters, such as `default`, `join`, `lower`, `replace`, `int` and `tojson`, give what Jinja2's give.",
  fault = "a much used filter of Jinja's is missing or gives another value",
  fix = "Follow Jinja2's definition of each filter. `tojson` sorts keys, puts a space after each comma and colon, and escapes `<`, `>`, `&` and `'`.",
  uses = "filter:string|lower|upper|tojson|replace|join|first|last|int|default|d|length|trim|map|max|min|list",
}
probe "text is filtered" { template = "{{ ' Ab ' | trim | lower | replace('a', 'c') }}/{{ '7' | int + 1 }}/{{ nothing | default('d') }}" }
probe "a list is filtered" { template = "{{ [3, 1] | map('string') | join('-') }}/{{ [3, 1] | first }}/{{ [3, 1] | length }}" }
probe "a value becomes JSON" { template = "{{ {'b': [1, none], 'a': '<'} | tojson }}" }

probe = t.feature "other-filters" {
  tier = "exotic", repositories = 1,
  spec = "The rest of Jinja2's filters, tests and globals are there, with all of their arguments.",
  fault = "a less used filter, test or global of Jinja's is missing or gives another value",
  fix = "Add the filters, tests and globals that `airpact context` lists, after Jinja2's definitions.",
  uses = {
    [[filter:abs|attr|batch|capitalize|center|count|dictsort|e|escape|filesizeformat|float|forceescape|groupby|indent|items|
      pprint|random|reject*|reverse|round|safe|select*|slice|sort|striptags|sum|title|truncate|unique|url*|word*|xmlattr]],
    "test:* & !test:defined|none", "name:range|dict|namespace|cycler|joiner|lipsum",
  },
}
probe "text is laid out" { template = "{{ 'one two three' | truncate(9, leeway=0) }}/{{ 'a b' | wordwrap(1, wrapstring='-') }}/{{ 1500 | filesizeformat }}" }
probe "items are selected and sorted" { template = "{{ range(5) | select('odd') | sort(reverse=true) | sum }}/{{ 2.5 | round }}" }
probe "the globals keep state" { template = "{% set turn = cycler('a', 'b') %}{{ turn.next() }}{{ turn.next() }}" }

probe = t.feature "template-macros" {
  tier = "exotic", repositories = 1,
  spec = "`macro`, `call`, `with`, `filter`, `block` and `autoescape`, and `set` with a body, work as in Jinja2.",
  fault = "a macro or a block does not work as in Jinja2",
  fix = "Follow Jinja2's rules for these tags: a body's text is one value, and a macro takes `varargs` and `kwargs`.",
  uses = "tag:macro|call|with|filter|block|autoescape|endset",
}
probe "a macro takes any arguments" { template = "{% macro m(a=1) %}{{ a }}{{ varargs[0] }}{% endmacro %}{{ m(2, 3) }}" }
probe "a block is filtered and captured" { template = "{% filter upper %}a{{ 'b' }}{% endfilter %}{% set x %}c{% endset %}{{ x }}" }

probe = t.feature "operators" {
  tier = "everyday", repositories = 23,
  spec = "Subscripts, slices, arithmetic, comparisons, `and`, `or` and the conditional expression work as in Python.",
  fault = "an operator does not work as Python's does",
  fix = "Follow Python: `or` gives an operand, `/` a float, `//` and `%` round down, and integers have no limit.",
  uses = "syntax:subscript|slice|arithmetic|comparison|logic|concatenation",
}
probe "items are picked and chosen" { template = "{{ [1, 2][-1] }}/{{ 'abc'[1:] }}/{{ '' or 'x' }}/{{ 'y' if 1 in [1] else 'n' }}/{{ 'a' ~ 1 }}" }
probe "numbers are worked out" { template = "{{ 4 / 2 }}/{{ -7 // 2 }}/{{ 2 ** 70 }}" }

probe = t.feature "python-printing" {
  tier = "everyday", repositories = 20,
  spec = "A value prints as Python's `str` prints it: `1e+20`, `(1, 2)` and `['a', 1]`.",
  fault = "values do not print as Python prints them",
  fix = "Print floats as `repr` does, and lists and dicts with Python's quotes.",
  uses = "syntax:print",
}
probe "a float prints as in Python" { template = "{{ 1e20 }}/{{ 2.0 }}" }
probe "a list prints with Python's quotes" { template = "{{ ['a', (1, 2), {'b': none}] }}" }

probe = t.feature "syntax-errors" {
  tier = "occasional", repositories = 2,
  spec = "Text that Jinja2 cannot parse fails the task with TemplateSyntaxError.",
  fault = "text that is not a valid template does not fail as it does in Airflow",
  fix = "Let the parser's error fail the task, as TemplateSyntaxError.",
  uses = "syntax:invalid",
}
probe "an open tag fails" { template = "echo {{ 1" }
