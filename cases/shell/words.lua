-- Rule 5 where the author's own text makes a value's place hard to tell.
local t = require "airpact"

local bash = t.with { paths = "bash", execute = true }

local HOSTILE = [[a'b"c; touch M $(touch M)]]

local function case(name, template, value)
  bash(name) {
    template = template,
    dag = { params = { v = value or HOSTILE } },
  }
end

case("a glob is not expanded", "touch a.csv; printf '[%s]' {{ params.v }}", "*.csv")
case("braces and a tilde are not expanded", "printf '[%s]' {{ params.v }}", "~/{a,b}")
case("a leading hash does not start a comment", "printf '[%s]' {{ params.v }} end", "#1")
case("signs inside a word are text", "printf '[%s]' {{ params.v }}", "a#b~c! d")
case("a redirection is not opened", "printf '[%s]' {{ params.v }}", ">M")
case("accents and emoji arrive whole", "printf '[%s]' {{ params.v }}", "café 数据 🚀")
case("a value inside a longer word", "printf '[%s]' --name={{ params.v }}.csv")
case("two values side by side", "printf '[%s]' {{ params.v }}{{ params.v }}")
case("a value in an assignment", [[V={{ params.v }}; printf '[%s]' "$V"]])
case("a value in a here-string", "cat <<< {{ params.v }}")
case("a value in a subshell", "(printf '[%s]' {{ params.v }})")
case("a value in a process substitution", "cat <(printf '[%s]' {{ params.v }})")
case("a value in a for list", [[for x in {{ params.v }} b; do printf '[%s]' "$x"; done]])
case("a value in JSON inside single quotes", [[printf %s '{"name": "{{ params.v }}"}']])
case("a value in SQL inside double quotes", [[printf %s "where name = '{{ params.v }}'"]])
case("an escaped quote opens nothing", [[printf '[%s]' it\'s {{ params.v }}]])
case("an escaped double quote closes nothing", [[printf '[%s]' "say \" {{ params.v }}"]])
case("an apostrophe in a comment opens nothing", "# don't\nprintf '[%s]' {{ params.v }}")
case("a hash inside a word starts no comment", "printf '[%s]' a#b '{{ params.v }}'")
case("an apostrophe in a heredoc opens nothing", "cat <<END\nit's\nEND\nprintf '[%s]' {{ params.v }}")
case("a value in the second heredoc of a line", "cat <<A; cat <<'B'\none\nA\n{{ params.v }}\nB")
case("a value in an indented heredoc", "cat <<-END\n\tx {{ params.v }}\n\tEND")
case("a value in a substitution in a heredoc", "cat <<END\n$(printf '[%s]' {{ params.v }})\nEND")
case("a value after a closed substitution", [[printf '[%s]' "$(echo a) {{ params.v }}"]])
case("a value after a line continuation", "printf '[%s]' \\\n  {{ params.v }}")
case("a command may compute with a value", "printf %s {{ params.v }} | wc -c; printf %s '{{ params.v }}' | tr a-z A-Z")
case("a command may compare a value", [[if [ "{{ params.v }}" = 'a b' ]; then echo same; fi]], "a b")
case("the word case as an argument opens nothing", [[printf '[%s]' "$(echo in case of) {{ params.v }}"]])
case("a backslash before a value stays text", [[printf '[%s]' "C:\{{ params.v }}"]], "$HOME")
case("a list prints as one word", "printf '[%s]' {{ params.v }}", { "a b", "c" })
case("a quote opened in a branch is followed", "printf '[%s]' {% if ds %}'{% endif %}{{ params.v }}'")

case("each value of a loop is quoted", "printf '[%s]'{% for x in params.v %} {{ x }}{% endfor %}",
  { "a b", "; touch M" })
case("the output of a macro is quoted once",
  "{% macro arg(x) %}--v={{ x }}{% endmacro %}printf '[%s]' {{ arg(params.v) }}")
case("the output of a set block is quoted once",
  "{% set arg %}--v={{ params.v }}{% endset %}printf '[%s]' {{ arg }}")
case("the output of a filter block is quoted once",
  "printf '[%s]' {% filter trim %} {{ params.v }} {% endfilter %}")
case("the output of a call block is quoted once",
  "{% macro wrap() %}<{{ caller() }}>{% endmacro %}printf '[%s]' {% call wrap() %}{{ params.v }}{% endcall %}")
case("the safe filter is no way round quoting", "printf '[%s]' {{ params.v | safe }}")

bash "a value in an included file is quoted for its place" {
  template = [[printf '[%s]' "{% include 'part.txt' %}"]],
  dag = { params = { v = HOSTILE }, files = { ["part.txt"] = "a {{ params.v }} z" } },
}

bash "a value from the run's conf stays text" {
  template = [[printf '[%s]' "{{ dag_run.conf['v'] }}"]],
  run = { type = "manual", conf = { v = HOSTILE } },
}

bash "a value from a Variable stays text" {
  template = "printf '[%s]' '{{ var.value.v }}'",
  variables = { v = HOSTILE },
}

bash "a printed date is one word" {
  template = "printf '[%s]' {{ data_interval_end }}",
}

bash "under native rendering a block called again is one word" {
  template = "printf '[%s]' {% block words %}a b{% endblock %} {{ self.words() }}",
  dag = { native = true },
}

bash "under native rendering a macro of plain text is one word" {
  template = "{% macro words() %}a b{% endmacro %}printf '[%s]' {{ words() }}",
  dag = { native = true },
}
