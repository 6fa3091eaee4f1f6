-- What rendering does to a field's own text: every string goes through Jinja, template or not.
local t = require "airpact"

t.case "an empty string" { template = "" }

t.case "text with no Jinja" { template = "echo plain $HOME {single} 100%" }

t.case "only blanks" { template = "  \t " }

t.case "only a statement" { template = "{% set day = ds %}" }

t.case "statements and no expression" { template = "echo {% if ds %}dated{% else %}undated{% endif %}" }

t.case "a loop and no expression" { template = "echo{% for _ in range(3) %} again{% endfor %}" }

t.case "only a comment" { template = "{# nothing to run #}" }

t.case "a comment and no other Jinja" { template = "echo before {# note #}after" }

t.case "a raw block and no other Jinja" { template = "docker ps --format '{% raw %}{{.Names}}{% endraw %}'" }

t.case "bash's length expansion opens a comment" { template = 'echo "${#items[@]}"' }

t.case "a percent sign after a brace opens a statement" { template = "echo ${%x}" }

t.case "one trailing newline is dropped" { template = "echo {{ ds }}\n" }

t.case "only one of two trailing newlines is dropped" { template = "echo {{ ds }}\n\n" }

t.case "text with no Jinja loses its trailing newline too" { template = "echo plain\n" }

t.case "keep_trailing_newline keeps it" {
  template = "echo {{ ds }}\n",
  dag = { jinja = { keep_trailing_newline = true } },
}

t.case "only a newline" { template = "\n" }

t.case "leading newline and indentation stay" { template = "\n    echo {{ ds }}\n    " }

t.case "CRLF becomes LF" { template = "echo one\r\necho {{ ds }}\r\n" }

t.case "a lone carriage return becomes LF" { template = "echo one\recho {{ ds }}" }

t.case "newlines inside a value are kept" {
  template = "echo {{ params.text }}",
  task = { params = { text = "one\r\ntwo\n" } },
}

t.case "each string of a list loses its own trailing newline" { template = { "a\n", "{{ ds }}\n" } }

t.case "statement lines leave their newlines" {
  template = "{% if true %}\necho {{ ds }}\n{% endif %}\necho end",
}

t.case "text outside ASCII" { template = "echo café 日本 {{ ds }} \u{1F680}" }

t.case "a byte order mark stays" { template = "\u{FEFF}echo {{ ds }}" }

t.case "a NUL in the author's text" { template = "a\0{{ ds }}", paths = { "operator", "python" } }
