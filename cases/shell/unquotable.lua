-- Rule 5 where no escaping is safe: a harmless value passes, and any other may fail the attempt,
-- but never runs.
local t = require "airpact"

local bash = t.with { paths = "bash", execute = true }

local function case(name, template, value)
  bash(name) { template = template, dag = { params = { v = value } } }
end

local SUBSCRIPT = "a[$(touch M)]"

local places = {
  { "arithmetic", "echo $(( {{ params.v }} + 1 ))", SUBSCRIPT },
  { "an arithmetic command", "(( n = {{ params.v }} + 1 )); echo $n", SUBSCRIPT },
  { "a numeric test", "if [[ {{ params.v }} -eq 41 ]]; then echo same; else echo other; fi", SUBSCRIPT },
  { "an array subscript", "a[{{ params.v }}]=x; echo ${!a[@]}", SUBSCRIPT },
  { "backticks", "echo `echo {{ params.v }}`", "`; touch M; `" },
  { "a parameter's default", [[echo "${unset:-{{ params.v }}}"]], [[}"; touch M; "]] },
  { "a comment", "echo start # {{ params.v }}", "x\ntouch M #" },
  { "a heredoc's end marker", "cat <<E{{ params.v }}\ntext\nE41", "41; touch M" },
}

for _, place in ipairs(places) do
  case("a number passes in " .. place[1], place[2], 41)
  case("a command never runs from " .. place[1], place[2], place[3])
end

case("a negative number passes in arithmetic", "echo $(( {{ params.v }} + 1 ))", -41)
case("a value cannot end a heredoc", "cat <<END\n{{ params.v }}\nEND", "x\nEND\ntouch M")
case("a value cannot end a quoted heredoc", "cat <<'END'\n{{ params.v }}\nEND", "x\nEND\ntouch M")
case("a value cannot slip its quote past a backslash", [[echo \{{ params.v }}]], "; touch M #")
case("a value with a NUL is refused", "printf '[%s]' {{ params.v }}", "a\0b")
