# `new`: from a template to a recorded, judged case. The fake interpreter echoes a template, so the
# bundled runtime agrees with it on plain text and differs on Jinja.
load common
load cases

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    fake_airflow
    own_bundle
    cases "$BUNDLE/macros/a.lua" <<<'t.case "taken" { template = "x" }'
}

new() {
    airpact new --python fake/python "$@"
}

@test "it writes the case, records it and runs it" {
    run -0 new bugs "plain text passes" --template hello
    contains "$output" "Wrote cases/bugs/plain-text-passes.lua"
    contains "$output" 'Airflow: "hello"'
    contains "$output" match
    run -0 airpact record --check --python fake/python cases
}

@test "it fails as run does when the target differs, and keeps the case" {
    run -1 new bugs "differs" --template '{{ ds }}'
    contains "$output" 2026-01-20
    [ -f cases/bugs/differs.lua ]
}

@test "every option reaches the scenario, and text stays text" {
    local template=$'say "a\\b" ]] é\n\t1'
    new bugs 'a "quoted" name' --template "$template" --run manual --date 2026-03-01T09:00 \
        --param 'z=a=b' --param 'a="'
    airpact list --scenarios --path operator cases >scenario
    equals "$(jq -r .fields.text scenario)" "$template"
    equals "$(jq -c '[.run.type, .run.logical_date, .dag.params]' scenario)" \
        '["manual","2026-03-01T09:00:00+00:00",{"z":"a=b","a":"\""}]'
}

@test "in a folder of airpact.yaml, the case keeps its recording and joins the bundled ones" {
    mkdir ours
    echo 'cases: [ours]' >airpact.yaml
    new macros "our own" --template hello
    [ -f ours/macros/recordings/3.3/our-own.jsonl ]
    equals "$(airpact list | cut -f1 | xargs)" "macros/taken macros/our-own"
}

@test "it overwrites nothing, and leaves no file that doesn't load" {
    new bugs once --template first
    run -2 new bugs once --template second
    contains "$(cat cases/bugs/once.lua)" first
    run -2 new macros taken --template x
    contains "$output" "duplicate name 'taken'"
    run -2 new bugs "bad date" --template x --date tomorrow
    run -2 new ../up name --template x
    run -2 new bugs "no template"
    equals "$(find cases -name '*.lua')" cases/bugs/once.lua
}

@test "when recording fails, the case is kept and the next step is named" {
    run -1 new bugs varies --template UUID
    contains "$output" "Go on with 'airpact record' on cases/bugs/varies.lua"
}

# Makes ./leave-mark, a command that shows whether it ran.
marking_command() {
    printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" >leave-mark
    chmod +x leave-mark
}

@test "a command is executed only when its case says so" {
    marking_command
    run -0 new shell "not asked" --template "$PWD/leave-mark"
    [[ ! -e ran && $output != *Executed* ]]
    run -0 new bugs asked --template "$PWD/leave-mark" --execute
    [[ -e ran ]]
    contains "$output" "Executed 1 command in bash"
}

@test "execute keeps a recording valid, and needs the bash path" {
    marking_command
    new bugs later --template "$PWD/leave-mark"
    ln -s "$ROOT/reports" prefix/share/airpact
    sed -i 's/^}/execute = true }/' cases/bugs/later.lua
    run -0 airpact run cases
    [[ -e ran ]]

    cases cases/bugs/later.lua <<<'t.case "x" { template = "x", paths = "python", execute = true }'
    run -2 airpact list cases
    contains "$output" "execute needs the bash path"
    cases cases/bugs/later.lua <<<'t.case "x" { template = "x", execute = "no" }'
    run -2 airpact list cases
    contains "$output" "true or false"
}

@test "it says when later runs would leave the case out" {
    run -0 new bugs "first" --template hello
    contains "$output" "Later runs will leave this case out: add 'cases' to \`cases\`"
    printf 'cases: [cases]\ntargets: {mine: {command: [airpact-task, serve], families: [macros]}}\n' >airpact.yaml
    run -0 new bugs "second" --template hello
    lacks "$output" "Later runs"
    run -0 new bugs "third" --template hello --target mine
    contains "$output" "Later runs of mine will leave this case out: add 'bugs' to its \`families\`"
}

@test "the time that bash takes over one case is not charged to the target's next" {
    cases cases/slow/a.lua <<'LUA'
t.case "sleeps" { template = "sleep 2.2", paths = "bash", execute = true }
t.case "is longer than a pipe holds" { template = ("x"):rep(400000), paths = "operator" }
LUA
    echo 'targets: {quick: {command: [airpact-task, serve], timeout: 2, start_timeout: 10}}' >airpact.yaml
    airpact record --python fake/python cases
    run airpact run --target quick -j1 cases
    equals "$(jq -c '[.results[0].ran_in_bash, .results[1].verdict]' reports/out/report.json)" '[true,"match"]'
}

@test "it records the version that the configuration has it run against" {
    echo 'airflow: "3.1"' >airpact.yaml
    echo 3.1.8 >fake/version
    run -0 new bugs plain --template hello
    contains "$output" "Recorded 1 case from Airflow 3.1"
}
