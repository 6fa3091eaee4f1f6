-- Filters that lay text out: indent, truncate and wordwrap.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "indent leaves the first line and empty lines" { template = [[{{ 'a\nb\n\nc'|indent }}]] }
case "indent can include the first line" { template = [[{{ 'a\nb'|indent(2, true) }}]] }
case "indent can include empty lines" { template = [[{{ 'a\n\nb'|indent(2, blank=true) }}]] }
case "indent keeps a last line break" {
  template = [=[[{{ 'a\n'|indent }}][{{ 'a\n'|indent(blank=true) }}]]=],
}
case "indent takes text for a margin" { template = [[{{ 'a\nb'|indent('-- ', first=true) }}]] }
case "indent turns every line break into a newline" {
  template = [[{{ 'a\r\nb\rc\x0cd\u2028e'|indent(1) }}]],
}
case "indent joins a last carriage return to its own newline" {
  template = [=[[{{ 'a\r'|indent(1) }}]]=],
}
case "indent of empty text" { template = "[{{ ''|indent }}][{{ ''|indent(first=true) }}]" }
case "indent by a negative width" { template = [[{{ 'a\nb'|indent(-2) }}]] }
case "indent refuses a float width" { template = [[{{ 'a\nb'|indent(2.0) }}]] }
case "indent refuses a number" { template = "{{ 5|indent }}" }
case "indent of a list fails for lack of a method" { template = "{{ ['a']|indent }}" }
case "indent of an undefined name" { template = "{{ missing|indent }}" }
case "indent of Markup trusts the margin" { template = [[{{ ['<a>\n<b>'|safe|indent('>')] }}]] }
case "indent by Markup escapes the later lines" {
  template = [[{{ ['<a>\n<b>'|indent('>'|safe)] }}]],
}
case "indent after tojson" { template = "{{ {'a': [1]}|tojson(2)|indent(2) }}" }

case "truncate cuts at a word" { template = "{{ 'alpha beta gamma delta'|truncate(14) }}" }
case "truncate can cut inside a word" {
  template = "{{ 'alpha beta gamma delta'|truncate(11, true) }}",
}
case "truncate allows five more characters" {
  template = "{{ ('x' * 15)|truncate(10) }} {{ ('x' * 16)|truncate(10) }}",
}
case "truncate with no leeway" { template = "{{ 'alpha beta'|truncate(9, leeway=0) }}" }
case "truncate is 255 long by default" {
  template = "{{ ('x' * 260)|truncate|length }} {{ ('x' * 261)|truncate|length }}",
}
case "truncate takes its own ending" { template = "{{ 'àéîõü àéîõü àéîõü'|truncate(8, end='…') }}" }
case "truncate to the ending alone" { template = "{{ 'alpha beta gamma'|truncate(3) }}" }
case "truncate refuses a length below the ending's" { template = "{{ 'a'|truncate(2) }}" }
case "truncate refuses a negative leeway" { template = "{{ 'a'|truncate(leeway=-1) }}" }
case "truncate passes a short list through" { template = "{{ [1, 2]|truncate }}" }
case "truncate cuts a list when the ending is one" {
  template = "{{ [1, 2, 3, 4]|truncate(3, true, ['etc'], 0) }}",
}
case "truncate refuses a number" { template = "{{ 12345|truncate(3) }}" }
case "truncate takes a float length until it must cut" { template = "{{ 'ab'|truncate(3.5) }}" }
case "truncate cannot cut at a float" { template = "{{ 'alpha beta gamma'|truncate(5.0) }}" }
case "truncate of Markup escapes the ending" {
  template = "{{ '<b>alpha beta</b>'|safe|truncate(9, end='>') }}",
}
case "truncate of an undefined name" { template = "[{{ missing|truncate }}]" }

case "wordwrap is 79 wide by default" { template = "{{ ('word ' * 20)|wordwrap }}" }
case "wordwrap fills a line exactly" { template = "{{ 'aaa bbb ccc ddd'|wordwrap(7) }}" }
case "wordwrap keeps paragraphs and empty lines" {
  template = [[{{ 'aa bb cc\n\ndd ee\n'|wordwrap(5) }}]],
}
case "wordwrap keeps spaces only at a paragraph's start" {
  template = "[{{ '  aa   bb   cc  '|wordwrap(5) }}]",
}
case "wordwrap counts a tab as one" { template = [[{{ 'a\tb\tc\td'|wordwrap(3) }}]] }
case "wordwrap starts a long word on the open line" {
  template = "{{ 'ab cdefghijklm'|wordwrap(5) }}",
}
case "wordwrap keeps a space before a long word that cannot start" {
  template = "[{{ 'abcd efghijk'|wordwrap(5) }}]",
}
case "wordwrap can leave long words whole" {
  template = "{{ 'ab cdefghijklm no'|wordwrap(5, false) }}",
}
case "wordwrap breaks after hyphens between letters" {
  template = "{{ 'well-known x-ray 10-20 a-b-cd-ef'|wordwrap(7) }}",
}
case "wordwrap can ignore hyphens" {
  template = "{{ 'a well-known fact'|wordwrap(10, break_on_hyphens=false) }}",
}
case "wordwrap splits at hyphens only for True itself" {
  template = "{{ 'a well-known fact'|wordwrap(10, break_on_hyphens=1) }}",
}
case "wordwrap cuts a long word at its last hyphen" {
  template = "{{ '2026-01-20-12345'|wordwrap(9) }}",
}
case "wordwrap does not cut after leading hyphens" { template = "{{ '--abcdefgh'|wordwrap(5) }}" }
case "wordwrap sets a dash apart" {
  template = "{{ 'stop--wait---go! --flag'|wordwrap(5, false) }}",
}
case "wordwrap does not break at a no-break space" {
  template = [[{{ 'aa\u00a0bb cc'|wordwrap(4, false) }}]],
}
case "wordwrap counts characters" { template = "{{ 'ééé 東京都 😀😀😀😀'|wordwrap(3) }}" }
case "wordwrap joins lines with wrapstring" {
  template = [[{{ 'aa bb\ncc'|wordwrap(2, wrapstring='<br>') }}]],
}
case "wordwrap with a Markup wrapstring escapes the lines" {
  template = "{{ 'a< b>'|wordwrap(2, wrapstring='<br>'|safe) }}",
}
case "wordwrap uses the environment's newline" {
  template = "{{ 'aa bb'|wordwrap(2) }}",
  dag = { jinja = { newline_sequence = "\r\n" } },
}
case "wordwrap refuses a width of zero" { template = "{{ 'a'|wordwrap(0) }}" }
case "wordwrap of empty text never reads the width" { template = "[{{ ''|wordwrap(0) }}]" }
case "wordwrap takes a float width for short words" { template = "{{ 'aa bb cc'|wordwrap(5.5) }}" }
case "wordwrap cannot cut a word at a float" { template = "{{ 'abcdefgh'|wordwrap(5.5) }}" }
case "wordwrap refuses a number" { template = "{{ 5|wordwrap }}" }
case "wordwrap of an undefined name" { template = "{{ missing|wordwrap }}" }
