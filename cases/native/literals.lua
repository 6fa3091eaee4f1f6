-- Native rendering reads text as a Python literal when it is one, even text that was meant as text.
local t = require "airpact"

local function case(name, text)
  t.case(name) {
    template = "{{ params.text }}",
    paths = { "operator", "python" },
    dag = { native = true, params = { text = text } },
  }
end

case("digits become an integer", "12345")
case("a leading zero keeps a postcode text", "01234")
case("all zeros become zero", "000")
case("a version loses its last zero", "3.10")
case("a version of three parts stays text", "3.10.1")
case("a hash that looks like an exponent becomes a float", "12e34")
case("hex becomes an integer", "0x1F")
case("underscores vanish from an id", "2026_01_20")
case("a phone number loses its plus", "+4930123")
case("two signs stay text", "--1")
case("a sum stays text", "1+2")
case("a date without zeros stays text", "2026-11-20")
case("a thousands separator makes a tuple", "1,234")
case("brackets around a number vanish", "(42)")
case("True becomes a boolean", "True")
case("true stays text", "true")
case("None becomes None", "None")
case("nan stays text", "nan")
case("empty text stays empty", "")
case("quotes are taken off", "'a b'")
case("adjacent quoted strings are joined", [['a' "b"]])
case("escapes within quotes are decoded", [["C:\new"]])
case("a raw string keeps its backslashes", [[r'\d+']])
case("an f-string stays text", "f'a'")
case("a hash starts a comment", "7 # lucky")
case("a leading newline is allowed", "\n[1,\n 2]\n")
case("a leading tab is not allowed", "\t1")
case("two lines stay text", "1\n2")
case("JSON without constants becomes a dict", '{"a": [1, 2.5], "b": {}}')
case("JSON with null stays text", '{"a": null}')
case("a list of names stays text", "[a, b]")
case("a call stays text", "dict(a=1)")
case("an unhashable key fails", "{[1]: 2}")
case("doubled braces around a number fail", "{{1}}")
case("doubled braces around a name stay text", "{{ ds }}")
