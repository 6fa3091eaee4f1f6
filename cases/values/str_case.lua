-- Changing and testing the case and class of characters.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "upper and lower leave digits and punctuation" {
  template = "{{ 'Sales_2026-q1'.upper() }} {{ 'Sales_2026-Q1'.lower() }}",
}
case "upper expands sharp s and ligatures" { template = "{{ 'straße ﬁn ŉ'.upper() }}" }
case "lower of a dotted capital I adds a combining dot" {
  template = "{{ 'İstanbul'.lower() }} {{ 'İ'.lower()|length }}",
}
case "lower uses the final sigma at the end of a word" {
  template = "{{ 'ΟΔΟΣ ΟΔΟΣ. ΣΟΣΑ'.lower() }}",
}
case "a lone sigma is not final" { template = "{{ 'Σ 1Σ'.lower() }}" }
case "the final sigma looks past apostrophes" { template = [[{{ "Α'Σ ΑΣ'Α".lower() }}]] }
case "title starts a word after any uncased character" {
  template = [[{{ "it's a dog_house 2nd-rate".title() }}]],
}
case "title uses the title case of digraphs" { template = "{{ 'ǆungla ﬂy ßa'.title() }}" }
case "capitalize lowers the rest" { template = "{{ 'hELLO World'.capitalize() }}" }
case "capitalize does not look for the first letter" {
  template = "{{ '1st PLACE'.capitalize() }} {{ ' aB'.capitalize() }}",
}
case "swapcase leaves title-case letters" { template = "{{ 'aBßǅΣ'.swapcase() }}" }
case "casefold goes further than lower" {
  template = "{{ 'Maße ς ſ'.casefold() }} {{ 'Maße ς ſ'.lower() }}",
}
case "case methods on an empty string" {
  template = "{{ [''.upper(), ''.title(), ''.capitalize(), ''.swapcase()] }}",
}
case "upper takes no argument" { template = "{{ 'a'.upper(1) }}" }
case "islower needs a cased character" {
  template = "{{ 'a1'.islower() }} {{ '1'.islower() }} {{ 'aB'.islower() }}",
}
case "isupper rejects title-case letters" { template = "{{ 'A1'.isupper() }} {{ 'Aǅ'.isupper() }}" }
case "istitle checks each word" {
  template = "{{ 'Daily Load 2'.istitle() }} {{ 'Daily load'.istitle() }} {{ 'DAily'.istitle() }}",
}
case "a superscript is a digit but not a decimal" {
  template = "{{ '²'.isdecimal() }} {{ '²'.isdigit() }} {{ '²'.isnumeric() }}",
}
case "fractions and Han numerals are only numeric" {
  template = "{{ '½'.isdigit() }} {{ '½'.isnumeric() }} {{ '三万'.isnumeric() }}",
}
case "Arabic-Indic digits are decimals" { template = "{{ '٣٤'.isdecimal() }}" }
case "isdigit rejects a sign and a point" {
  template = "{{ '-1'.isdigit() }} {{ '1.5'.isdigit() }} {{ '15'.isdigit() }}",
}
case "isalpha rejects a combining accent" {
  template = [[{{ 'é'.isalpha() }} {{ 'e\u0301'.isalpha() }}]],
}
case "isalnum rejects an underscore" { template = "{{ 'a1'.isalnum() }} {{ 'a_1'.isalnum() }}" }
case "isspace knows separators and the no-break space" {
  template = [[{{ '\x1c\xa0\u3000'.isspace() }} {{ '\u200b'.isspace() }}]],
}
case "isidentifier accepts keywords and accents" {
  template = "{{ 'class'.isidentifier() }} {{ 'é_1'.isidentifier() }} {{ '1a'.isidentifier() }}",
}
case "isprintable accepts only the plain space" {
  template = [[{{ 'a b'.isprintable() }} {{ 'a\xa0b'.isprintable() }} {{ '\n'.isprintable() }}]],
}
case "isascii accepts control characters" {
  template = [[{{ '\x00\x7f'.isascii() }} {{ '\x80'.isascii() }}]],
}
case "only some tests hold for an empty string" {
  template = "{{ ''.isalpha() }} {{ ''.isspace() }} {{ ''.isidentifier() }} {{ ''.isascii() }} {{ ''.isprintable() }}",
}
