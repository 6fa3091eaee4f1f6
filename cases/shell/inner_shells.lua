-- Rule 5 where bash reads text a second time. As part of a script, a harmless value passes, and any
-- other may fail the attempt, but never runs. A whole script, and an argument after one, pass.
local t = require "airpact"

local bash = t.with { paths = "bash", execute = true }

local function case(name, template, value)
  bash(name) { template = template, dag = { params = { v = value } } }
end

local HOSTILE = "a[$(touch M)]"

-- These stand in for ssh, so no host is contacted. The first hands its words to a shell as ssh does.
local SSH = [[ssh() { shift; bash -c "$*"; }; ]]
local SHOWING_SSH = [[ssh() { printf '[%s]' "$@"; }; ]]

local places = {
  { "a script for bash", [[bash -c "echo {{ params.v }}"]] },
  { "a script for sh", "sh -ec 'echo {{ params.v }}'" },
  { "a script behind env", "env A=1 bash -c 'echo {{ params.v }}'" },
  { "eval", "eval echo {{ params.v }}" },
  { "a trap", "trap 'echo {{ params.v }}' EXIT" },
  { "a remote command", SSH .. "ssh host.invalid echo {{ params.v }}" },
  { "a heredoc for a shell", "bash <<'END'\necho {{ params.v }}\nEND" },
  { "a heredoc piped to a shell", "cat <<END | sh\necho {{ params.v }}\nEND" },
  { "a here-string for a shell", [[bash <<< "echo {{ params.v }}"]] },
  { "text piped to a shell", [[echo "echo {{ params.v }}" | bash]] },
  { "a script kept in a variable", [[script="echo {{ params.v }}"; eval "$script"]] },
  { "a script written to a file", "cat > job <<END\necho {{ params.v }}\nEND\nbash job" },
  { "a sourced substitution", [[source <(echo "echo {{ params.v }}")]] },
  { "a script that a literal starts", "{{ 'eval echo ' ~ params.v }}" },
  { "an argument that a script evaluates", [[bash -c 'eval "echo $1"' _ {{ params.v }}]] },
  { "an argument in arithmetic", "next() { echo $(($1 + 1)); }; next {{ params.v }}" },
  { "the trace prompt", [[exec 2>&1; PS4="{{ params.v }} "; set -x; true]] },
  { "a variable in a numeric test", [=[n="{{ params.v }}"; [[ $n -gt 0 ]]; echo $?]=] },
  { "a variable in arithmetic", "a={{ params.v }}; b=$a; echo $((b + 1))" },
}

for _, place in ipairs(places) do
  case("a number passes in " .. place[1], place[2], 41)
  case("a value never runs from " .. place[1], place[2], HOSTILE)
end

case("a plain path passes in a script", "bash -c 'echo {{ params.v }}/{{ ds }}'", "s3://bucket/a-b.csv")

local SCRIPT = "echo 'one  two' > out; cat out"

case("a whole script runs in bash", "bash -c {{ params.v }}", SCRIPT)
case("a whole script runs in quotes", [[sh -c "{{ params.v }}"]], SCRIPT)
case("a whole script runs in eval", "eval {{ params.v }}", SCRIPT)
case("a whole script passes as a remote command", SHOWING_SSH .. "ssh host.invalid {{ params.v }}", SCRIPT)

case("an argument after a script stays text", [[bash -c 'printf "[%s]" "$1"' _ {{ params.v }}]], HOSTILE)
case("a variable for an inner shell stays text", [[V={{ params.v }} bash -c 'printf "[%s]" "$V"']], HOSTILE)
case("the input of a script stays text", "bash -c cat <<END\n{{ params.v }}\nEND", HOSTILE)
case("a variable beside arithmetic stays text", [[v={{ params.v }}; n=1; echo "${v}" $((n + 1))]], HOSTILE)
