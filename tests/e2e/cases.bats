# The case language, and what it says about mistakes.
load common
load cases

# The scenarios of a file on the operator path, through a jq filter.
scenarios() {
    airpact list --scenarios --path operator "$1" | jq -c "$2"
}

# refuses LUA MESSAGE: a file with LUA on its line 2 doesn't load, and says MESSAGE about that line.
refuses() {
    cases mine/a.lua <<<"$1"
    run -2 airpact list mine/a.lua
    contains "$output" "mine/a.lua:2: "
    contains "$output" "$2"
}

# The blocks of one language in docs/cases.md.
examples() {
    awk -v fence="\`\`\`$1" '$0 == fence { on = 1; next } /^```/ { on = 0 } on' "$ROOT/docs/cases.md"
}

@test "a case becomes one scenario for each path, with readable ids and no defaults" {
    cases macros/a.lua <<'LUA'
t.case "ds_add crosses a month's end" {
  template = "{{ ds }}",
  run = t.scheduled "2026-01-20",
  dag = { id = "orders", params = {}, native = false },
  task = { retries = 1, try_number = 1 },
}
LUA
    run -0 airpact list --scenarios macros
    local id=macros/ds-add-crosses-a-months-end rest='"{{ ds }}"},"task":{"retries":1}}'
    equals "$output" '{"id":"'$id'@operator","path":"operator","fields":{"text":'"$rest"'
{"id":"'$id'@bash","path":"bash","fields":{"bash_command":'"$rest"'
{"id":"'$id'@python","path":"python","fields":{"text":'"$rest"
}

@test "a path that is not UTF-8 is refused, since reports could not hold it" {
    cases $'caf\xe9/a.lua' <<<'t.case "a" { template = "x" }'
    run -2 airpact list $'caf\xe9'
    contains "$output" 'caf\xe9/a.lua: its path is not UTF-8'
}

@test "t.list goes wherever a list does" {
    cases mine/a.lua <<'LUA'
t.case "lists" {
  template = "x",
  paths = t.list { "operator" },
  run = { data_interval = t.list { "2026-03-01", "2026-03-02" } },
  task = { upstream = t.list { "extract" }, inlets = t.list {} },
}
LUA
    equals "$(scenarios mine '[.run.data_interval[1], .task]')" '["2026-03-02T00:00:00+00:00",{"upstream":["extract"]}]'
}

@test "only fields that can be a command go to the bash path" {
    cases mine/a.lua <<'LUA'
t.case "one" { fields = { sql = "x" } }
t.case "two" { fields = { sql = "x", table = "y" } }
t.case "nested" { template = { "x" } }
t.case "named" { template = "x", paths = { "python", "bash" } }
LUA
    equals "$(airpact list mine | cut -f2 | xargs)" \
        "operator,bash,python operator,python operator,python bash,python"
}

@test "runs get the interval of a daily schedule, across month and year ends" {
    cases mine/a.lua <<'LUA'
for index, run in ipairs {
  t.scheduled "2024-02-28", t.backfill "2025-12-31 23:30Z", t.manual "2024-03-01T09:15+01:00",
  t.manual "2026-01-01", t.manual(t.null), t.asset_triggered { conf = { a = 1 } },
} do
  t.case("run " .. index) { template = "x", run = run }
end
LUA
    equals "$(scenarios mine '.run | .data_interval // .')" \
        '["2024-02-28T00:00:00+00:00","2024-02-29T00:00:00+00:00"]
["2025-12-31T23:30:00+00:00","2026-01-01T23:30:00+00:00"]
["2024-02-29T00:00:00+01:00","2024-03-01T00:00:00+01:00"]
["2025-12-31T00:00:00+00:00","2026-01-01T00:00:00+00:00"]
{"type":"manual","logical_date":null}
{"type":"asset_triggered","logical_date":null,"conf":{"a":1}}'
}

@test "t.with merges sections, and leaves its defaults as they were" {
    cases mine/a.lua <<'LUA'
local native = t.with { dag = { native = true, params = { a = 1 } } }
native "own params" { template = "x", dag = { params = { b = 2 } } }
native "default params" { template = "x" }
LUA
    equals "$(scenarios mine .dag)" '{"params":{"b":2},"native":true}
{"params":{"a":1},"native":true}'
}

@test "a dict whose key looks like a tag stays a dict" {
    cases mine/a.lua <<<"t.case 'a' { template = { ['\$int'] = '1' } }"
    equals "$(scenarios mine .fields.text)" "{\"\$dict\":[[\"\$int\",\"1\"]]}"
}

@test "each value in the reference's table makes the JSON beside it" {
    local count=0
    while IFS='`' read -r _ lua _ json _; do
        cases mine/a.lua <<<"t.case 'a' { template = $lua }"
        contains "$(airpact list --scenarios --path operator mine)" "{\"text\":$json}"
        count=$((count + 1))
    done < <(sed -n '/^| Lua | In the scenario/,/^$/p' "$ROOT/docs/cases.md" | tail -n +3 | grep .)
    ((count > 15))
}

@test "the reference's examples load, and the bundled runtime accepts them" {
    examples lua | cases mine/a.lua
    airpact list --scenarios --path operator mine | airpact-task serve >observations
    equals "$(jq -r '.state // .unsupported // empty' observations | xargs)" \
        "success failed failed failed success success success success success"
}

@test "a file saved with a BOM and CRLF gives the same scenarios" {
    printf 'local t = require "airpact"\nt.case "café" { template = [[a\nb]] }\n' >clean.lua
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' clean.lua; } >'from windows.lua'
    equals "$(scenarios 'from windows.lua' .)" "$(scenarios clean.lua .)"
    equals "$(scenarios clean.lua .fields.text)" '"a\nb"'
}

@test "pairs, next and random give the same cases in every run" {
    cases mine/a.lua <<'LUA'
local words = { delta = 1, alpha = 1, echo = 1, charlie = 1, bravo = 1, 10, 20 }
for key in pairs(words) do
  t.case("key " .. key) { template = next(words, 2) .. math.random(1000000) }
end
LUA
    equals "$(airpact list mine | cut -f4 | cut -c5- | xargs)" "1 2 alpha bravo charlie delta echo"
    contains "$(scenarios mine .fields.text)" '"alpha'
    equals "$(scenarios mine .)" "$(scenarios mine .)"
}

@test "a file can't reach the machine, binary chunks or the next file" {
    cases mine/a.lua <<'LUA'
assert(io == nil and os == nil and debug == nil and package == nil and dofile == nil)
assert(load(string.dump(function() end)) == nil)
assert(load "return os"() == nil)
assert(getmetatable "" == false)
leaked, string.upper, t.null, getmetatable(t).leaked = 1, nil, nil, 1
LUA
    cases mine/b.lua <<'LUA'
assert(rawget(_G, "leaked") == nil and getmetatable(t).leaked == nil)
t.case(string.upper "a") { template = t.null }
LUA
    for copy in {1..8}; do cp mine/a.lua "mine/a$copy.lua"; done # so that each thread runs one first
    run -0 airpact list mine
    refuses 'require "os"' 'can require only "airpact"'
}

@test "a misspelt word gets the nearest right one" {
    refuses 't.case "a" { templte = "x" }' "case 'a': unknown key 'templte'; did you mean 'template'?"
    refuses 't.case "a" { template = "x", params = {} }' "write dag = { params = ... }"
    refuses 't.case "a" { template = "x", dag = { parms = {} } }' "did you mean 'params'?"
    refuses 't.case "a" { template = "x", run = { type = "manaul" } }' "did you mean 'manual'?"
    refuses 't.case "a" { template = "x", paths = "bsah" }' "did you mean 'bash'?"
    refuses 't.case "a" { template = "x", placeholders = "guid" }' "did you mean 'uuid'?"
    refuses 't.case "a" { template = "x", run = t.schedueld() }' "did you mean 'scheduled'?"
    refuses 't.case "a" { template = null }' "did you mean t.null?"
}

@test "other mistakes are reported with their file and line" {
    refuses 't.case "a" { template = = }' "unexpected symbol"
    refuses 'error {}' "error"
    refuses 't.case "a"' "has no table after its name"
    refuses 't.case("a", { template = "x" })' 'write a case as t.case "its name"'
    refuses 't.case "a" {}' "give either template or fields"
    refuses 't.case "?" { template = "x" }' "no letter or digit"
    refuses 't.case "a" { template = { {} } }' "write t.list {} or t.dict {}"
    refuses 't.case "a" { template = { 1, nil, 3 } }' "use t.null"
    refuses 't.case "a" { template = "\xff" }' "not UTF-8"
    refuses $'-- caf\xe9' "save the file as UTF-8"
    refuses 't.case "a" { template = { "x" }, paths = "bash" }' "the bash path takes one field"
    refuses 't.case "a" { template = "x", variables = { n = 1 } }' "variables.n must be a string"
    refuses 't.scheduled "2026-02-29"' "'2026-02-29' is not a date"
    refuses 't.dict { a = 1 }' "t.dict takes a list of pairs"
    refuses 'local a = {}; a[1] = a; t.list(a)' "holds itself"
    refuses 'local a = 1; for _ = 1, 2100 do a = t.list { a } end; t.case "a" { template = a }' "more than 2048 deep"
}

@test "a case made by a helper is placed at the call" {
    cases mine/a.lua <<'LUA'
local function shows(name, key) t.case(name) { [key] = "x" } end
shows("good", "template")
LUA
    contains "$(airpact list mine)" "mine/a.lua:3"
    echo 'shows("bad", "tmplate")' >>mine/a.lua
    run -2 airpact list mine
    contains "$output" "mine/a.lua:2: case 'bad'"
    contains "$output" "(called from line 4)"
}

@test "two cases can't share a name or an id, even in different files" {
    cases mine/a.lua <<<'t.case "a + b" { template = "x" }'
    cases mine/b.lua <<<'t.case "a + b" { template = "y" }'
    run -2 airpact list mine
    contains "$output" "mine/b.lua:2: duplicate name 'a + b', first used at mine/a.lua:2"
    cases mine/b.lua <<<'t.case "a - b" { template = "y" }'
    run -2 airpact list mine
    contains "$output" "mine/b.lua:2: duplicate id mine/a-b"
    cases mine/b.lua <<<'t.case "a - b" { template = "y", id = "minus" }'
    equals "$(airpact list mine | cut -f1 | xargs)" "mine/a-b mine/minus"
}

@test "cases and the first error come in the files' order, whichever file ends first" {
    cases mine/a.lua <<<'for _ = 1, 3e6 do end t.case "slow" { template = "x" }'
    cases mine/b.lua <<<'t.case "quick" { template = "x" }'
    equals "$(airpact list mine | cut -f1 | xargs)" "mine/slow mine/quick"
    echo 'error "late"' >>mine/a.lua
    echo 'error "early"' >>mine/b.lua
    run -2 airpact list mine
    equals "$output" "airpact: mine/a.lua:3: late"
}

@test "an endless loop is stopped, even under pcall and on any thread" {
    cases mine/a.lua <<<'while true do pcall(function() while true do end end) end'
    cp mine/a.lua mine/b.lua
    run -2 airpact list mine
    contains "$output" "mine/a.lua:2: still running after 3 seconds; is this loop endless?"
}

@test "a library call that never returns is stopped too" {
    refuses 'local x = pcall(string.rep, "", 1 << 40)' "is this loop endless?"
}

@test "pairs and next walk the globals, and any table with __index" {
    cases mine/a.lua <<<'for name in pairs(_G) do if name == "utf8" then t.case(name) { template = "x" } end end
        assert(next(_G, "zzz") == nil)'
    equals "$(airpact list mine | cut -f1)" mine/utf8
}

@test "endless recursion, growth and finalizers are stopped" {
    refuses 'local function f() return 1 + f() end f()' "stack overflow"
    refuses 'local s = ("x"):rep(1 << 30)' "more than 256 MiB"
    refuses 'setmetatable({}, { __gc = function() while true do end end })' "can't use __gc"
}

@test "a file's memory limit does not depend on the files that ran before it" {
    local hold='local kept = {} for i = 1, %d do kept[i] = ("x"):rep(1024):rep(1024) end'
    for name in a b c d; do
        cases "mine/$name.lua" <<<"${hold/\%d/20}"
    done
    cases mine/z.lua <<<"${hold/\%d/262}"
    run -2 airpact list mine
    contains "$output" "more than 256 MiB"
}

@test "a file past the size limit is refused" {
    truncate -s $((16 * 1024 * 1024 + 1)) big.lua
    run -2 airpact list big.lua
    contains "$output" "at most 16 MiB"
}
