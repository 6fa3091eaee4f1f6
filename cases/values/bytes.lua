-- Bytes, and the encodings that lead to and from them.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "bytes print with a prefix" { template = [[{{ 'aé\n'.encode() }} {{ "it's".encode() }}]] }
case "bytes are measured and indexed by byte" {
  template = "{{ 'é'.encode()|length }} {{ 'é'.encode()[0] }} {{ 'aé'.encode()[1:] }} {{ 'ab'.encode()|list }}",
}
case "bytes never equal a string" {
  template = "{{ 'a'.encode() == 'a' }} {{ {'a': 1}.get('a'.encode()) }}",
}
case "bytes do not join a string" { template = "{{ 'a'.encode() + 'b' }}" }
case "tilde prints the prefix of bytes" { template = "{{ 'x' ~ 'a'.encode() }}" }
case "bytes add and repeat" { template = "{{ 'a'.encode() + 'b'.encode() * 2 }}" }
case "in bytes takes a number" {
  template = "{{ 97 in 'abc'.encode() }} {{ 'abc'.encode().find(99) }}",
}
case "in bytes refuses a number past 255" { template = "{{ 256 in 'a'.encode() }}" }
case "methods of bytes refuse a string" { template = "{{ 'a,b'.encode().split(',') }}" }
case "bytes change only ASCII case" {
  template = "{{ 'aé b'.encode().upper() }} {{ 'aéb'.encode().title() }} {{ 'é'.encode().isalpha() }}",
}
case "bytes know only ASCII blanks and breaks" {
  template = [[{{ 'a\x1cb c'.encode().split() }} {{ 'a\x0bb\rc'.encode().splitlines() }}]],
}
case "bytes join and pad" {
  template = "{{ '-'.encode().join('a b'.encode().split()).center(7, '*'.encode()) }}",
}
case "hex groups from either end" {
  template = "{{ 'abc'.encode().hex() }} {{ 'abc'.encode().hex(':', 2) }} {{ 'abc'.encode().hex(':', -2) }}",
}
case "fromhex skips blanks between bytes" {
  template = "{{ ''.encode().fromhex('c3 A9').decode() }}",
}
case "fromhex refuses half a byte" { template = "{{ ''.encode().fromhex('abc') }}" }
case "bytes translate and delete" {
  template = "{% set b = 'abc'.encode() %}{{ b.translate(b.maketrans(b[:1], b[2:]), b[1:2]) }}",
}
case "encoding names ignore case and punctuation" {
  template = "{{ 'é'.encode('UTF8') }} {{ 'é'.encode('Latin-1') }} {{ 'é'.encode(encoding='ISO 8859-1') }}",
}
case "an unknown encoding fails" { template = "{{ 'a'.encode('nonsense') }}" }
case "ASCII refuses an accent" { template = "{{ 'é'.encode('ascii') }}" }
case "handlers replace what cannot be encoded" {
  template = "{% for how in ['ignore', 'replace', 'backslashreplace', 'xmlcharrefreplace'] %}{{ 'aé😀'.encode('ascii', how) }} {% endfor %}",
}
case "an unknown handler matters only when it is needed" {
  template = "{{ 'a'.encode('ascii', 'nonsense') }}",
}
case "decode refuses broken UTF-8" { template = "{{ 'é'.encode()[:1].decode() }}" }
case "a cut character is replaced once" {
  template = "{{ ('😀'.encode()[:3] + 'a'.encode() + 'é'.encode()[1:]).decode(errors='replace') }}",
}
case "decoding as Latin-1 garbles UTF-8" { template = "{{ 'é'.encode().decode('latin-1') }}" }
case "unicode_escape reads and writes escapes" {
  template = [[{{ 'a\\tb\\u00e9'.encode().decode('unicode_escape') }} {{ 'é\n'.encode('unicode_escape') }}]],
}
case "a string has no decode" { template = "{{ 'a'.decode() }}" }
