-- Python's JSON, through macros.json.
local t = require "airpact"

local params = { inf = math.huge, nan = 0 / 0 }
local case = t.with { paths = "operator" }
local with_params = t.with { paths = "operator", dag = { params = params } }

case "dumps writes Python's scalars" {
  template = "{{ macros.json.dumps([none, true, 1, 1.0, 0.1, 1e22, 2**70, (1,)]) }}",
}
case "dumps escapes all but ASCII" { template = [[{{ macros.json.dumps('é😀\x7f\x01\n"\\/') }}]] }
case "dumps can keep Unicode" {
  template = [[{{ macros.json.dumps('é😀\x01', ensure_ascii=false) }}]],
}
with_params "dumps writes NaN and infinities" {
  template = "{{ macros.json.dumps([params.nan, params.inf, -params.inf]) }}",
}
with_params "dumps can refuse NaN" { template = "{{ macros.json.dumps(params.nan, allow_nan=false) }}" }
case "dumps turns scalar keys into strings" {
  template = "{{ macros.json.dumps({2: 0, 1.5: 0, true: 0, none: 0}) }}",
}
case "dumps refuses a tuple key" { template = "{{ macros.json.dumps({(1, 2): 0}) }}" }
case "dumps can skip such keys" {
  template = "{{ macros.json.dumps({(1,): 0, 'a': 1, (2,): 0}, skipkeys=true) }}",
}
case "dumps sorts keys before it converts them" {
  template = "{{ macros.json.dumps({10: 0, 9: {'b': 0, 'a': 0} }, sort_keys=true) }}",
}
case "dumps cannot sort mixed keys" {
  template = "{{ macros.json.dumps({1: 0, 'a': 0}, sort_keys=true) }}",
}
case "dumps indents all but empty containers" {
  template = "{{ macros.json.dumps({'a': [1, {}], 'b': []}, indent=2) }}",
}
case "dumps indents by zero or by a string" {
  template = [[{{ macros.json.dumps([1, 2], indent=0) }} {{ macros.json.dumps([1], indent='\t') }}]],
}
case "dumps takes separators" {
  template = "{{ macros.json.dumps({'a': [1, 2]}, separators=(',', ':')) }}",
}
case "dumps refuses a view" { template = "{{ macros.json.dumps({'a': 1}.keys()) }}" }
case "dumps refuses bytes" { template = "{{ macros.json.dumps('a'.encode()) }}" }
case "dumps calls default for the rest" {
  template = "{{ macros.json.dumps([range(2)], default='{}'.format) }}",
}
case "dumps refuses a list that holds itself" {
  template = "{% set a = [] %}{% do a.append(a) %}{{ macros.json.dumps(a) }}",
}
case "dumps without the cycle check recurses" {
  template = "{% set a = [] %}{% do a.append(a) %}{{ macros.json.dumps(a, check_circular=false) }}",
}
case "dumps takes its options only by keyword" { template = "{{ macros.json.dumps([], 2) }}" }
case "loads tells integers from floats" {
  template = "{{ macros.json.loads('[1, 1.0, 1e2, -0, -0.0, 12345678901234567890123, 1e999]') }}",
}
case "loads reads NaN and infinities" {
  template = "{{ macros.json.loads('[NaN, Infinity, -Infinity]') }}",
}
case "loads joins surrogate pairs" {
  template = [[{{ [macros.json.loads('"\\ud83d\\ude00\\u00e9\\/\\u0000"')] }}]],
}
case "loads keeps the last of a repeated key" {
  template = [[{{ macros.json.loads(' {"a": 1, "b": null, "a": 3}\n') }}]],
}
case "loads reads bytes" { template = [[{{ macros.json.loads('["é"]'.encode()) }}]] }
case "loads refuses a dict" { template = "{{ macros.json.loads({}) }}" }
case "loads refuses an empty string" { template = "{{ macros.json.loads('') }}" }
case "loads refuses Python's repr" { template = "{{ macros.json.loads({'a': 1}|string) }}" }
case "loads refuses a trailing comma" { template = "{{ macros.json.loads('[1,]') }}" }
case "loads refuses a leading zero" { template = "{{ macros.json.loads('01') }}" }
case "loads refuses a byte order mark" { template = [[{{ macros.json.loads('\ufeff{}') }}]] }
case "loads refuses an unknown escape" { template = [[{{ macros.json.loads('"\\x41"') }}]] }
case "loads refuses a raw newline in a string" { template = [[{{ macros.json.loads('"a\nb"') }}]] }
case "loads takes a raw newline when not strict" {
  template = [[{{ [macros.json.loads('"a\nb"', strict=false)] }}]],
}
case "loads refuses an integer of 4301 digits" {
  template = "{{ macros.json.loads('1' * 4301) > 0 }}",
}
case "loads refuses endless nesting" { template = "{{ macros.json.loads('[' * 5000) }}" }
