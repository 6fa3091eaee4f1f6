#!/usr/bin/env bats
# Comparing and merging reports, the Markdown summary, and the reports that are published.

load common
load faulty

@test "diff says what is new, changed and fixed" {
    faulty 'if .id | test("(first|second)@operator") then .fields.text = "old" else . end'
    run -1 airpact run --target faulty --out old cases
    faulty 'if .id | test("(second|third)@operator") then .fields.text = "new" else . end'
    run -1 airpact run --target faulty --out new cases
    run -1 airpact diff old/report.json new/report.json
    equals "${lines[0]}" "1 new, 1 changed, 1 fixed"
    contains "$output" "new      demo/third@operator  match → silent"
    contains "$output" 'before    "old"'
    contains "$output" "fixed    demo/first@operator  silent → match"
    run -0 airpact diff new/report.json new/report.json
}

@test "shards part the cases, and merge into the whole run's report" {
    faulty 'if .id == "demo/third@operator" then .fields.text = "20" else . end'
    run -1 airpact run --target faulty --out whole cases
    for shard in 1 2 3; do
        run airpact run --target faulty --shard "$shard/3" --out "$shard" cases
    done
    run -1 airpact merge --out merged {1,2,3}/report.json
    cmp whole/report.json merged/report.json
    run -2 airpact merge {1,3}/report.json
    contains "$output" "the report of shard 2/3 is missing"
}

@test "a file that is no report is refused" {
    echo '{"results": []}' >other.json
    printf '{\n"format": 1,' >cut.json
    run -2 airpact diff other.json other.json
    contains "$output" "other.json: not a report.json"
    run -2 airpact merge cut.json
    contains "$output" "cut.json:2: not valid JSON"
}

@test "a target's text stays text in summary.md" {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    faulty 'if .id == "demo/third@operator" then .fields.text = "a|b\n<img src=x>`[c](d)" else . end'
    run -1 airpact run --target faulty cases
    local row
    row=$(grep -F 'demo/third@operator' reports/out/summary.md)
    equals "${row//[^|]/}" "|||||||||"
    contains "$row" "a&#124;b↵&#60;img src=x&#62;&#96;&#91;c&#93;(d)"
}

@test "the upgrade report keeps failures apart from silent changes" {
    run -0 airpact diff 2.11 3.3 traps
    contains "$(sed -n '/^Will fail/,/^Starts/p' <<<"$output")" "{{ yesterday_ds }}"
    contains "$(sed -n '/^Silently changes/,/^Will fail/p' <<<"$output")" "xcom_pull(key="
    run -0 airpact diff 3.1 3.3 macros/uuid4-differs-each-time
    contains "$output" "1  Stays the same"
    run -2 airpact diff 2.11 3.3 cases
    contains "$output" "not recorded for Airflow 2.11"
}

@test "the published reports are current: ci/publish writes them" {
    AIRPACT_BUILD=$BUILD "$ROOT/ci/publish" "$PWD/fresh"
    for report in fresh/*.md; do
        diff "$report" "$ROOT/reports/${report##*/}"
    done
}

@test "the terminal, the summary and diff lead with the causes and their fixes" {
    run -0 airpact run --out before cases
    faulty 'if .executed then .fields |= map_values("") else . end'
    run -1 airpact run --target faulty cases
    fix=$(jq -r '.causes[0].fix' reports/out/report.json)
    equals "${lines[1]}" "Causes, worst first"
    contains "${lines[3]}" "$fix"
    equals "$(sed -n 3p reports/out/summary.md)" "### Causes"
    run -1 airpact diff before/report.json reports/out/report.json
    equals "$(grep -cE '^[0-9]+ new: ' <<<"$output")" "$(jq '.causes | length' reports/out/report.json)"
    contains "$output" "$fix"
}

@test "neither a target's words nor an error become a command of a CI runner" {
    faulty 'if .id == "demo/markup@operator" then .fields.text = "##[error]a ###vso[task.complete]" else . end'
    run -1 airpact run --target faulty cases
    contains "$output" '##\x5berror]a ###vso\x5btask.complete]'
    run -2 airpact upgrade --from 2.11 $'##[error]a\n ::error::b'
    equals "$output" $'airpact: ##\\x5berror]a\n \\x3a:error::b: there is no such file or folder'
}
