#!/usr/bin/env bats
# What users stored with a release opens whole. The files in tests/stored/0.1.0 are for, or were
# written by, the programs of commit 1226606: never edit or regenerate them.
# shellcheck disable=SC2016 # the dollars are jq's

load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$ROOT/tests/stored/0.1.0/." .
}

# Each result's id, verdict, standing and reason.
results() {
    jq -c '[.results[] | [.id, .verdict, .standing, .reason]] | sort' "$1"
}

@test "cases, recordings, configuration and known gaps give the results that they gave" {
    run -0 airpact run --target shop --no-analysis
    contains "$output" "15 results, 0 unexpected, 6 known gaps"
    equals "$(results reports/out/report.json)" "$(results report.json)"
}

@test "recordings need no new recording, on any version" {
    for version in 3.3 2.11; do
        run -0 airpact record --airflow "$version" --python /nonexistent cases
        run -0 airpact show --airflow "$version" shop/a-dated-path
        contains "$output" orders/20260131/2026-02-01
    done
    diff -r cases "$ROOT/tests/stored/0.1.0/cases"
}

@test "accept keeps every reason of a known-gaps file" {
    run -0 airpact accept --target shop
    contains "$(<known-gaps.yaml)" "format: 2"
    run -0 airpact run --target shop --no-analysis
    equals "$(results reports/out/report.json)" "$(results report.json)"
}

@test "known gaps of format 1 migrate in parts, and outlast a crash on the way" {
    sed -i "0,/print nothing'/s//print nothing in bash'/" known-gaps.yaml
    run -0 airpact run --target shop --no-analysis --out before
    cp known-gaps.yaml format-1.yaml
    run -0 airpact accept --target shop --path bash
    run -0 airpact run --target shop --no-analysis
    equals "$(results reports/out/report.json)" "$(results before/report.json)"
    run -0 airpact accept --target shop
    lacks "$(<known-gaps.yaml)" "not sorted yet"
    run -0 airpact run --target shop --no-analysis
    equals "$(results reports/out/report.json)" "$(results before/report.json)"
    # As if only the pins had been written.
    cp format-1.yaml known-gaps.yaml
    run -0 airpact run --target shop --no-analysis
    equals "$(results reports/out/report.json)" "$(results before/report.json)"
}

@test "a report can be accepted" {
    rm known-gaps.yaml
    run -0 airpact accept --from report.json
    run -0 airpact run --target shop --no-analysis
}

@test "a report can be compared with a new one" {
    run -0 airpact run --target shop --no-analysis --since report.json
    run -0 airpact diff report.json reports/out/report.json
    contains "$output" "0 new, 0 changed, 0 fixed"
}

@test "the reports of shards merge" {
    run -0 airpact merge --out merged shard-1.json shard-2.json
    equals "$(results merged/report.json)" "$(results report.json)"
}

@test "a lint baseline silences the findings that it holds, and no other" {
    run -1 airpact lint dags
    run -0 airpact lint --baseline lint-baseline.json dags
    contains "$output" "2 silenced"
    echo '    BashOperator(task_id="new", bash_command="{{ tss }}")' >>dags/orders.py
    run -1 airpact lint --baseline lint-baseline.json dags
    contains "$output" "1 finding"
}

@test "a task file runs" {
    run -0 airpact-task run task.yaml
    equals "$(jq -r .sql <<<"$output")" "select * from orders where day = '2026-03-01' -- shop.export"
}
