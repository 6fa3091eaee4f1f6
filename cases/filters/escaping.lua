-- Filters that prepare a value for HTML, JSON or a URL, and Markup under autoescape.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "escape covers five characters" { template = [[{{ '<a b="c">&\'/'|escape }}]] }
case "escape leaves Markup alone" { template = "{{ '<'|e|e }} {{ '<'|safe|e }}" }
case "escape takes the str of any value" { template = "{{ ['<', none]|e }} {{ [1|e] }}" }
case "escape of an undefined name" { template = "{{ [missing|e] }}" }

case "escaped text escapes what is added to it" { template = "{{ '<'|e + '<' }} {{ '<'|e ~ '<' }}" }

case "forceescape escapes Markup again" {
  template = "{{ '<'|e|forceescape }} {{ ['<'|forceescape] }}",
}

case "safe marks the str of any value" { template = "{{ [none|safe, '<'|safe] }}" }
case "safe of an undefined name" { template = "[{{ missing|safe }}]" }
case "safe passes through autoescape" {
  template = "{% autoescape true %}{{ '<'|safe }}{{ '<' }}{% endautoescape %}",
}

case "striptags removes tags and folds whitespace" {
  template = [[{{ '<p>a\n  <b class="x">b</b></p> c '|striptags }}]],
}
case "striptags removes a comment that holds tags" { template = "{{ 'a<!-- <b> -->c'|striptags }}" }
case "striptags leaves what is never closed" {
  template = "{{ '<i>a</i> < b'|striptags }} {{ 'a<!-- b> c'|striptags }}",
}
case "striptags takes a comparison for a tag" { template = "{{ 'a < b and c > d'|striptags }}" }
case "striptags reads named entities" {
  template = "{{ '&lt;b&gt; &amp;amp; &quot;&nbsp;&eacute;&euro;'|striptags }}",
}
case "striptags reads numeric entities" {
  template = "{{ '&#65;&#x42;&#67 &#128;&#0;&#xD800;&#1;'|striptags }}",
}
case "striptags reads old entities without a semicolon" {
  template = "{{ 'a &amp b &ltc'|striptags }}",
}
case "striptags leaves a lone ampersand" { template = "{{ 'a & b &; &#; R&D'|striptags }}" }
case "striptags drops Markup" { template = "{{ ['<b>x</b>'|safe|striptags, 5|striptags] }}" }

case "tojson sorts keys" { template = "{{ {'b': [1, 2.0, none], 'a': true}|tojson }}" }
case "tojson escapes what HTML would read" { template = [[{{ "</script> & 'q'"|tojson }}]] }
case "tojson escapes all that is not ASCII" { template = [[{{ 'é😀\x7f\n"\\'|tojson }}]] }
case "tojson indents" { template = "{{ {'a': [1, {}], 'b': []}|tojson(2) }}" }
case "tojson with an indent of zero breaks lines" {
  template = "{{ [1, 2]|tojson(0) }} {{ [1, 2]|tojson(none) }}",
}
case "tojson indents with text" {
  template = [[{{ [1]|tojson(indent='\t') }} {{ [1]|tojson('>') }}]],
}
case "tojson turns keys into text after sorting" {
  template = "{{ {10: 1, 9: 2}|tojson }} {{ {none: 1}|tojson }}",
}
case "tojson refuses mixed keys" { template = "{{ {1: 1, 'a': 2}|tojson }}" }
case "tojson writes tuples, big integers and NaN" {
  template = "{{ (10 ** 20, 1e20, params.text|float)|tojson }}",
  dag = { params = { text = "nan" } },
}
case "tojson of params" {
  template = "{{ params|tojson }}",
  dag = { params = { region = "eu", limit = 5 } },
}
case "tojson refuses a date" { template = "{{ logical_date|tojson }}" }
case "tojson refuses a range" { template = "{{ range(2)|tojson }}" }
case "tojson refuses a list that holds itself" {
  template = "{% set a = [] %}{% do a.append(a) %}{{ a|tojson }}",
}
case "tojson takes no sort_keys" { template = "{{ {}|tojson(sort_keys=false) }}" }
case "tojson of an undefined name is a TypeError" { template = "{{ missing|tojson }}" }
case "tojson gives Markup, which escapes added text" { template = [[{{ 'a'|tojson + '"' }}]] }

case "urlencode keeps slashes in text" { template = "{{ 'a b/c?d=é&~_.-+'|urlencode }}" }
case "urlencode of a timestamp" { template = "{{ ts|urlencode }} {{ logical_date|urlencode }}" }
case "urlencode of a number and of None" { template = "{{ 1.5|urlencode }} {{ none|urlencode }}" }
case "urlencode makes a query of a dict" {
  template = "{{ {'q': 'a b/c', 'n': none, 1: [2]}|urlencode }}",
}
case "urlencode makes a query of pairs" { template = "{{ [('a', 1), ['a', 2], 'xy']|urlencode }}" }
case "urlencode takes bytes as they are in a query" {
  template = "{{ {'k': 'é'.encode('latin-1')}|urlencode }}",
}
case "urlencode refuses items that are not pairs" { template = "{{ ['abc']|urlencode }}" }
case "urlencode refuses a list of numbers" { template = "{{ [1]|urlencode }}" }
case "urlencode of an undefined name" { template = "[{{ missing|urlencode }}]" }

case "xmlattr escapes values" { template = [[<a{{ {'href': '?a&b="c"', 'n': 0}|xmlattr }}>]] }
case "xmlattr skips None and undefined values" {
  template = "[{{ {'a': none, 'b c': missing}|xmlattr }}]",
}
case "xmlattr can leave out the first space" {
  template = "[{{ {'a': 1, 'b': '<'|safe}|xmlattr(false) }}]",
}
case "xmlattr refuses a space in a name" { template = "{{ {'a b': 1}|xmlattr }}" }
case "xmlattr refuses an equals sign in a name" { template = "{{ {'a=': 1}|xmlattr }}" }
case "xmlattr refuses a number for a name" { template = "{{ {1: 1}|xmlattr }}" }
case "xmlattr refuses a list" { template = "{{ [('a', 1)]|xmlattr }}" }
case "xmlattr is Markup only under autoescape" {
  template = "{{ {}|xmlattr is escaped }}{% autoescape true %} {{ {'a': ds}|xmlattr }}"
    .. "{% endautoescape %}",
}

case "join under autoescape is escaped once" {
  template = "{% autoescape true %}{{ ['<', ds]|join('&') }}{% endautoescape %}",
}
case "join under autoescape spares a Markup item" {
  template = "{% autoescape true %}{{ ['<'|safe, '>', ds]|join('&') }}{% endautoescape %}",
}
case "join under autoescape spares a Markup separator" {
  template = "{% autoescape true %}{{ ['<', ds]|join('<br>'|safe) }}{% endautoescape %}",
}

case "replace under autoescape spares a Markup replacement" {
  template = "{% autoescape true %}{{ (ds ~ '<')|replace('-', '<br>'|safe) }}{% endautoescape %}",
}
case "replace in Markup under autoescape escapes the replacement" {
  template = "{% autoescape true %}{{ ds|safe|replace('-', '<') }}{% endautoescape %}",
}
case "replace of Markup under autoescape searches escaped text" {
  template = "{% autoescape true %}{{ (ds ~ '<')|replace('&lt;'|safe, '!') }}{% endautoescape %}",
}
