-- Numbers, strings, containers and names, as the lexer and parser read them.
local t = require "airpact"
local case = t.case

case "underscores group digits" { template = "{{ 1_000_000 }} {{ 1_0.2_5 }}" }
case "two underscores end a number" { template = "{{ 1__0 }}" }
case "binary, octal and hex integers" { template = "{{ 0b101 }} {{ 0o17 }} {{ 0xFf }} {{ 0X_a }}" }
case "a leading zero is a syntax error" { template = "{{ 08 }}" }
case "several zeros are zero" { template = "{{ 000 }} {{ 0_0 }}" }
case "a float may have leading zeros" { template = "{{ 007.5 }}" }
case "exponents make floats" { template = "{{ 1e3 }} {{ 2.5E-2 }} {{ 1e+2 }}" }
case "a float needs a digit before the dot" { template = "{{ .5 }}" }
case "a float needs a digit after the dot" { template = "{{ 5. }}" }
case "an integer literal past 64 bits" { template = "{{ 123456789012345678901234567890 + 1 }}" }
case "constants in both spellings" {
  template = "{{ true }} {{ True }} {{ false }} {{ False }} {{ none }} {{ None }}",
}
case "null and TRUE are ordinary names" { template = "{{ null is defined }} {{ TRUE is defined }}" }
case "adjacent strings are joined" { template = [[{{ 'a' "b" 'c' }}]] }
case "escapes in a string" { template = [[{{ ['\t\\\'\x41\u00e9\U0001F600\101'] }}]] }
case "an unknown escape keeps its backslash" { template = [[{{ 'C:\data\d+' }}]] }
case "a Windows path with a bad escape" { template = [[{{ 'C:\users' }}]] }
case "a named character escape" { template = [[{{ '\N{EN DASH}' }}]] }
case "a backslash before an accented letter prints its code" { template = [[{{ '\é' }}]] }
case "a backslash joins lines in a string" { template = "{{ 'one \\\ntwo' }}" }
case "a string may span lines" { template = "{{ 'one\ntwo' }}" }
case "closing braces inside a string" { template = "{{ '}} and %}' }}" }
case "a string that is never closed" { template = "{{ 'open }}" }
case "curly quotes are not quotes" { template = "{{ ‘a’ }}" }
case "lists with a trailing comma" { template = "{{ [] }} {{ [1, 'a',] }}" }
case "a list cannot be a lone comma" { template = "{{ [,] }}" }
case "tuples of every small size" { template = "{{ () }} {{ (1,) }} {{ (1) }} {{ (1, 2) }}" }
case "a bare tuple in a placeholder" { template = "{{ 1, 2 }} {{ 3, }}" }
case "a later dict key wins and keeps the first place" {
  template = "{{ {'a': 1, 'b': 2, 'a': 3} }}",
}
case "nested dicts end in several braces" { template = "{{ {'a': {'b': 1}} }}" }
case "a dict key is an expression" { template = "{{ {ds: 1, 1 + 1: 2} }}" }
case "a list cannot be a dict key" { template = "{{ {[1]: ds} }}" }
case "there is no set literal" { template = "{{ {1, 2} }}" }
case "there is no list comprehension" { template = "{{ [x for x in range(3)] }}" }
case "there is no f-string" { template = "{{ f'{ds}' }}" }
case "accented and Japanese names" {
  template = "{% set größe = 1 %}{% set 日付 = ds %}{{ größe }} {{ 日付 }}",
}
case "an emoji is no name" { template = "{{ 🐍 }}" }
case "keywords can be variables" {
  template = "{% set class = 1 %}{% set in = 2 %}{{ class }} {{ in }}",
}
case "an empty placeholder" { template = "{{ }}" }
case "a placeholder inside a placeholder" { template = "{{ macros.ds_add({{ ds }}, 1) }}" }
case "a Go template field" { template = "docker ps --format '{{.Names}}'" }
case "a bash array length opens a comment" { template = "echo ${#items[@]} done" }
case "a placeholder that is never closed" { template = "{{ ds" }
case "one closing brace is too few" { template = "{{ ds }" }
case "stray closing markers are text" { template = "a }} b %} c #} { d }" }
case "mismatched brackets" { template = "{{ [1, 2) }}" }
case "a dollar sign inside a placeholder" { template = "{{ $HOME }}" }
case "a semicolon inside a placeholder" { template = "{{ 1; 2 }}" }
