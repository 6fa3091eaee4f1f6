# Which cases a command takes, seen through `list`.
load common
load cases

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    own_bundle
    cases "$BUNDLE/macros/add.lua" <<'LUA'
t.case "adds days" { template = "a", tags = { "dates", "core" } }
t.case "adds weeks" { template = "b", tags = "dates" }
LUA
    cases "$BUNDLE/xcom/pull.lua" <<<'t.case "pulls" { template = "c", tags = "core" }'
    cases "my cases/bugs/one.lua" <<<'t.case "mine" { template = "d" }'
}

# selects IDS ARGUMENT...
selects() {
    equals "$(airpact list "${@:2}" | cut -f1 | xargs)" "$1"
}

@test "with no CASES, the bundled corpus runs with the folders of airpact.yaml" {
    selects "macros/adds-days macros/adds-weeks xcom/pulls"
    echo 'cases: ["my cases"]' >airpact.yaml
    selects "macros/adds-days macros/adds-weeks xcom/pulls bugs/mine"
    selects "bugs/mine" bugs
}

@test "CASES are files, folders, families and ids, each taken once" {
    selects "bugs/mine" "my cases" "my cases/bugs/one.lua" "./my cases/bugs/"
    selects "bugs/mine xcom/pulls" xcom "my cases"
    selects "macros/adds-weeks" macros/adds-weeks
    equals "$(airpact list macros/adds-weeks@bash | cut -f2)" bash
}

@test "values of one option are alternatives, and different options all hold" {
    selects "macros/adds-days xcom/pulls" --tag core
    selects "macros/adds-days" --tag core --family macros
    selects "macros/adds-weeks xcom/pulls" --name WEEK --name pull
    cases "my cases/bugs/two.lua" <<<'t.case "Été" { template = "e" }'
    selects "bugs/Été" "my cases" --name éTÉ
    equals "$(airpact list --id xcom/pulls --path python --path bash | cut -f2)" bash,python
}

@test "a selector that matches nothing is an error with the nearest word" {
    run -2 airpact list --family macros --family xcmo
    contains "$output" "no family 'xcmo'; did you mean 'xcom'?"
    run -2 airpact list --tag date
    contains "$output" "did you mean 'dates'?"
    run -2 airpact list macros/adds-day
    contains "$output" "did you mean 'macros/adds-days'?"
    run -2 airpact list --family xcom --tag dates
    run -2 airpact list missing.lua
    contains "$output" "missing.lua"
    mkdir empty
    run -2 airpact list empty
    contains "$output" "no case selected"
}

@test "shards split the cases between them, and keep a case's paths together" {
    cases many/a.lua <<<'for i = 1, 60 do t.case("case " .. i) { template = "x" } end'
    for shard in 1 2 3; do
        airpact list many --shard $shard/3 >part$shard
        (($(wc -l <part$shard) >= 10))
    done
    equals "$(sort part?)" "$(airpact list many | sort)"
    run -2 airpact list many --shard 0/3
    run -2 airpact list many --shard 4/3
}

@test "a folder that links to itself is searched once" {
    ln -s .. "my cases/bugs/up"
    selects "bugs/mine" "my cases"
}
