# `record` and `show`, against a fake interpreter.
load common
load cases

RECORDING=mine/recordings/3.3/a.jsonl

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    fake_airflow
    cases mine/a.lua <<'LUA'
t.case "plain" { template = "hello" }
t.case "missing" { template = "a MISSING b" }
LUA
}

record() {
    airpact record --python fake/python "$@"
}

# answer SCENARIO FILTER [OPTION...]
answer() {
    airpact show --json mine --id "mine/$1" "${@:3}" | jq -cr ".airflow | $2"
}

@test "each answer is printed, and stored once in a sorted file under a header" {
    run -0 record mine
    contains "$output" 'Airflow: "hello"'
    contains "$output" 'Airflow, lenient: "a··b"'
    equals "$(head -1 $RECORDING)" '{"format":1,"versions":{"airflow":"3.3.2"}}'
    equals "$(jq -c 'select(.case) | [.case, (.answers | length)]' $RECORDING | xargs)" \
        "[missing,4] [plain,2]"
    equals "$(answer plain@bash .stock.marks)" "[[0,5]]"
    equals "$(answer missing@python '[.stock.error.type, .lenient.fields.text]')" '["UndefinedError","a  b"]'
    equals "$(xargs <fake/starts)" "1 2"
}

@test "a run without a date is recorded four ways, and a scenario's own policy wins" {
    cases mine/a.lua <<'LUA'
t.case "no date" { template = "DATE", run = t.asset_triggered(), image = { jinja2 = false } }
t.case "own policy" { template = "MISSING", dag = { undefined = "strict" } }
LUA
    record mine
    equals "$(answer no-date@operator '[.[].fields.text]')" '["none","none","None","None"]'
    equals "$(answer own-policy@operator '[.[].state]')" '["failed","failed"]'
    lacks "$(cat fake/requests)" image
}

@test "only new and changed cases are recorded, and nothing starts when there are none" {
    record mine
    rm fake/starts fake/requests
    run -0 airpact record --python /nonexistent mine/a.lua
    contains "$output" "2 cases up to date"
    sed -i s/hello/goodbye/ mine/a.lua
    equals "$(airpact show --json mine --name plain | jq -r .recording | uniq)" stale
    record mine
    equals "$(jq -r '.id | sub("@.*"; "")' fake/requests | uniq)" mine/plain
    equals "$(answer plain@operator .stock.fields.text)" goodbye
}

@test "recording again changes no byte, although messages hold addresses" {
    record mine
    cp $RECORDING before
    record --all mine
    equals "$(wc -l <fake/starts)" 4
    cmp before $RECORDING
}

@test "a scenario's hash is the one that earlier releases stored" {
    record mine
    equals "$(jq -r 'select(.case == "plain").bash[0]' $RECORDING)" \
        "$(printf %s '","path":"bash","fields":{"bash_command":"hello"}}' | sha1sum | cut -c-12)"
}

@test "--check takes one pass, ignores messages, and fails on drift without writing" {
    record mine
    cp $RECORDING before
    echo reworded >fake/message
    run -0 record --check mine
    equals "$(wc -l <fake/starts)" 3
    printf ' ' >fake/suffix
    run -1 record --check mine
    contains "$output" "drift: mine/plain  mine/a.lua:2"
    contains "$output" '"hello "'
    cmp before $RECORDING
}

@test "--check fails on a new or changed case" {
    record mine
    cases mine/a.lua <<'LUA'
t.case "plain" { template = "hello", paths = "bash" }
t.case "missing" { template = "a MISSING b" }
t.case "new" { template = "x" }
LUA
    run -1 record --check mine
    contains "$output" "changed since it was recorded: mine/plain"
    contains "$output" "unrecorded: mine/new"
}

@test "orphans fail --check, and record removes them but no other file" {
    cases mine/b.lua <<<'t.case "other" { template = "x" }'
    record mine
    echo '{"notes": 1}' >mine/recordings/3.3/notes.jsonl
    sed -i /plain/d mine/a.lua
    rm mine/b.lua
    run -1 record --check mine
    contains "$output" "orphan: plain in $RECORDING"
    contains "$output" "orphan: other in mine/recordings/3.3/b.jsonl"
    record mine
    equals "$(cd mine/recordings/3.3 && echo *)" "a.jsonl notes.jsonl"
    run -0 record --check mine
}

@test "recording one case or one file leaves the others' answers alone" {
    cases mine/b.lua <<<'t.case "other" { template = "x" }'
    record mine
    record --all mine/a.lua --name plain --path bash
    run -0 record --check mine
}

@test "a span that varies needs its placeholder, and other cases are still recorded" {
    cat >>mine/a.lua <<'LUA'
t.case "id" { template = "x-UUID" }
t.case "order" { template = "SEED", placeholders = "uuid" }
t.case "steady" { template = "UUID", placeholders = { "uuid", "clock" } }
t.case "refused" { template = "REFUSE" }
LUA
    run -1 record mine
    contains "$output" "mine/a.lua:4: case 'id': the answer varies from run to run: give the case placeholders = { \"uuid\" }"
    contains "$output" "mine/a.lua:5: case 'order': the answer varies from run to run: no placeholder"
    contains "$output" "mine/a.lua:6: case 'steady': the answer is steady where the placeholder 'clock'"
    contains "$output" "mine/a.lua:7: case 'refused': Airflow refuses it on the operator path: no such thing"
    equals "$(jq -r '.case // empty' $RECORDING | xargs)" "missing plain"
}

@test "a refusal is recorded for a case that expects one, and only a refusal" {
    cases mine/a.lua <<'LUA'
t.case "refused" { template = "REFUSE", refused = true }
t.case "starts" { template = "x", refused = true }
LUA
    run -1 record mine
    contains "$output" "case 'starts': Airflow starts it on the operator path"
    equals "$(answer refused@operator .stock.unsupported)" "no such thing"
}

@test "a placeholder covers only the span that varies" {
    cases mine/a.lua <<'LUA'
t.case "spans" {
  template = "UUID 12345678-0000-4000-8000-000000000000 POINTER NOW",
  placeholders = { "uuid", "address", "clock" },
}
LUA
    record mine
    local stored='⟨uuid⟩ 12345678-0000-4000-8000-000000000000 ⟨address⟩ ⟨clock⟩'
    equals "$(answer spans@bash .stock.fields.bash_command)" "$stored"
    equals "$(answer spans@bash .stock.marks)" "[[0,$(printf %s "$stored" | wc -c)]]"
    run -0 record --check mine
    echo 7 >fake/suffix
    run -1 record --check mine
}

@test "a marker that Airflow really printed is plain text" {
    cases mine/a.lua <<<'t.case "literal" { template = "⟨uuid⟩" }'
    record mine
    run -0 record --check mine
}

@test "an older version is recorded whatever it refuses or varies in" {
    echo 2.11.0 >fake/version
    cases mine/a.lua <<'LUA'
t.case "refused" { template = "REFUSE" }
t.case "id" { template = "UUID" }
t.case "order" { template = "SEED" }
t.case "steady" { template = "x", placeholders = "uuid" }
LUA
    record --airflow 2.11 mine
    equals "$(airpact show --json --airflow 2.11 --path operator mine |
        jq -r '.airflow.stock | .unsupported // .fields.text')" "no such thing
⟨uuid⟩
Airflow's answer differs from run to run
x"
    run -0 record --check --airflow 2.11 mine
}

@test "another release is checked against recordings only on request, and never stored as them" {
    record mine
    echo 3.30.0 >fake/version
    run -2 record --check mine
    contains "$output" "has Airflow 3.30.0, not 3.3"
    run -0 record --check --any-release mine
    contains "$output" "No drift from Airflow 3.30.0"
    run -2 record --any-release mine
    run -2 record --all mine
    contains "$output" "has Airflow 3.30.0, not 3.3"
    run -2 record --airflow ../3.3 mine
}

@test "a new patch release records the whole file, so that its header stays true" {
    record mine
    echo 3.3.9 >fake/version
    echo '!' >fake/suffix
    echo 't.case "new" { template = "x" }' >>mine/a.lua
    record mine
    contains "$(head -1 $RECORDING)" 3.3.9
    equals "$(answer plain@operator .stock.fields.text)" 'hello!'
}

# Both have read the recording before either writes it: the first waits until the second is done.
record_twice_at_once() {
    mkfifo started go
    printf '#!/bin/sh\ncd "%s"\n[ ! -p go ] || { echo >started; cat go >/dev/null; rm go; }\nexec fake/python "$@"\n' "$PWD" >slow
    chmod +x slow
    airpact record --python ./slow mine --name plain 3>&- &
    cat started
    record mine --name missing
    "$@"
    echo >go
    wait $!
}

@test "two records at once keep each other's cases" {
    record_twice_at_once true
    equals "$(jq -r '.case // empty' $RECORDING | xargs)" "missing plain"
}

@test "two records at once never mix releases in one file" {
    run -2 record_twice_at_once sed -i s/3.3.2/3.3.9/ $RECORDING
    contains "$output" "recorded from another release meanwhile"
}

@test "a crash leaves the old file as it was" {
    record mine
    cp $RECORDING before
    sed -i s/hello/goodbye/ mine/a.lua
    echo 't.case "fatal" { template = "CRASH", paths = "bash" }' >>mine/a.lua
    run -2 record mine
    contains "$output" "mine/a.lua:4: nothing was recorded"
    cmp before $RECORDING
}

@test "a damaged recording is named with its line, and --all replaces it" {
    record mine
    cp $RECORDING sound
    for damage in '2s/.*/<<<<<<< HEAD/' '2s/,0,1]/,0,9]/' '2s/\[\[0,4]]/[[0,99]]/'; do
        sed "$damage" sound >$RECORDING
        run -2 airpact show mine
        contains "$output" "$RECORDING:2: not a recorded case"
    done
    run -2 record mine
    record --all mine
    cmp sound $RECORDING
}

@test "a recording of a later format is never overwritten" {
    record mine
    sed -i '1s/"format":1/"format":2/' $RECORDING
    run -2 record --all mine
    contains "$output" "a later airpact wrote this"
}

@test "a recording checked out with CRLF is still current" {
    record mine
    sed -i 's/$/\r/' $RECORDING
    run -0 record --check mine
}

@test "families of a folder called cases share its recordings, also in a copy" {
    cases cases/macros/a.lua <<<'t.case "a" { template = "x" }'
    record cases/macros/a.lua
    [ -f cases/recordings/3.3/macros/a.jsonl ]
    cp -r cases copy
    run -0 record --check copy
    cases copy/xcom/b.lua <<<'t.case "b" { template = "x" }'
    rm -r copy/macros
    run -1 record --check copy
    contains "$output" "orphan: a in copy/recordings/3.3/macros/a.jsonl"
}

@test "the bundled corpus has its context recorded and checked" {
    own_bundle
    cases "$BUNDLE/macros/a.lua" <<<'t.case "a" { template = "x" }'
    record "$BUNDLE/macros"
    run -1 record --check
    contains "$output" "the context of Airflow 3.3 is not recorded"
    record
    equals "$(jq -c '[.format, .keys]' "$BUNDLE/recordings/3.3/context.json")" '[1,{"scheduled":{"ds":"str"}}]'
    run -0 record --check
    echo ts >fake/key
    run -1 record --check
    contains "$output" "keys.scheduled.ds is gone"
    contains "$output" "keys.scheduled.ts is new"
}

@test "show prints the scenario and its answer, and no escape reaches the terminal" {
    cases mine/a.lua <<<'t.case "escape" { template = "\27[2J\u{9b}", paths = "bash" }'
    run -0 airpact show mine
    contains "$output" "unrecorded"
    record mine
    run -0 airpact show mine
    equals "$output" 'mine/escape  mine/a.lua:2
  {"id":"mine/escape@bash","path":"bash","fields":{"bash_command":"\u001b[2J\u009b"}}
  Airflow: "\x1b[2J\u009b"'
}
