#!/usr/bin/env bats
# report.html, in Chromium.

load common
load faulty

# browse SCENE [FRAGMENT]: what that scene of fixtures/browse.js saw, as JSON.
browse() {
    {
        cat "${PAGE:-reports/out/report.html}"
        echo "<script>const SCENE = '$1';"
        cat "$ROOT/tests/e2e/fixtures/browse.js"
        echo "</script>"
    } >page.html
    local seen
    seen=$(chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --disable-component-update --host-resolver-rules="MAP * ~NOTFOUND" --user-data-dir="$PWD/profile" \
        --window-size=500,900 --virtual-time-budget=5000 --dump-dom "file://$PWD/page.html${2:-}" 2>/dev/null |
        sed -n 's/.*<output id="seen">\([^<]*\)<.*/\1/p')
    printf '%b' "${seen//%/\\x}"
}

hostile_run() {
    faulty 'if .id == "demo/markup@operator" then .fields.text =
        "</script><script>document.title=1</script><img src=x><!--\u0000\u202e "
        elif .id == "demo/typo@operator" then .log = [] else . end'
    run -1 airpact run --target faulty cases
}

@test "the top gives the answers, and causes come silent first" {
    hostile_run
    equals "$(browse overview | jq -c '[.answers, .causes, .cells]')" \
        '[["✕Not safe to ship","?Not measured","✕Run failed"],["✕silent","▲loud"],["71%","100%","100%"]]'
    equals "$(grep -cE '(src|href)="(http|//)|url\(|@import' reports/out/report.html || true)" 0
}

@test "a link opens its case, where markup and control bytes are only text" {
    hostile_run
    equals "$(browse linked '#results?id=demo/markup@operator' | jq -r '.status, .images, .title, .panes[]')" \
        '1 result
0
faulty against Airflow 3.3 · airpact
</failure>&\x1b[2J{{ ds }}
</failure>&\x1b[2J2026-01-20
</script><script>document.title=1</script><img src=x><!--\x00\u202e·'
}

@test "search and filters work from the keyboard, and show in the address" {
    run -0 airpact run cases
    equals "$(browse filtering)" '["13 results","q","3 results","1 result","#results?q=DS_ADD&path=bash","7 results"]'
}

@test "20,000 results are drawn a page at a time" {
    run -0 airpact run --out small cases
    jq '.results = [range(20000) as $n | .results[$n % 13] | .id += "-\($n)"]' small/report.json >large.json
    run -0 airpact merge large.json
    equals "$(browse paging)" '["20,000 results",50,100,"SUMMARY"]'
}

@test "nothing overflows a phone" {
    hostile_run
    equals "$(browse narrow)" 0
}

@test "the whole corpus passes on native, and its report has strict mode and the context" {
    run -0 airpact run
    equals "$(browse overview | jq -c '[.answers, .sections]')" \
        '[["✓Safe to ship","✓Ready","✓Run passed"],["Causes","Parity","Left out","Strict mode","Context","Results"]]'
}

@test "an upgrade's page and Markdown put silent causes first, mark the difference, and keep text as text" {
    mkdir dags && echo 'import airflow; DAG(' >dags/broken.py
    cat >dags/a.py <<'DAG'
from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
with DAG("a|<img src=x>", schedule="@daily", start_date=datetime(2026, 1, 1)):
    BashOperator(task_id="early", bash_command="echo {{ yesterday_ds }}")
    BashOperator(task_id="load", bash_command="a\nb\nc\nd\n</script><img src=x>|`{{ ds }}` *b*")
DAG
    run -1 airpact upgrade dags --from 2.11 --to 3.3 --at 2026-03-02T09:00 --format markdown --out out
    equals "$output" "$(cat out/upgrade.md)"
    equals "$(grep -oE '^### [^:]*' out/upgrade.md | uniq | xargs)" "### Silent ### Will fail ### Not checked"
    contains "$output" '&#124;&#96;<ins><b>2026-03-01</b></ins>&#96; &#42;b&#42;</code> | <code>'
    contains "$output" 'DAG a\|\<img src=x\>, task load'
    contains "$output" "| dags/broken.py:1 |"
    seen=$(PAGE=out/upgrade.html browse upgrade)
    equals "$(jq -c '[.answers, .causes, .gaps, .marks, .images, .title]' <<<"$seen")" \
        '[["✕1 task in 1 DAG","▲1 task in 1 DAG","?1 place"],["✕silent","▲will fail"],["?no proof"],["2026-03-01","2026-03-02"],0,"Airflow 2.11 to 3.3 · airpact"]'
    # shellcheck disable=SC2016 # the backticks are the user's text
    equals "$(jq -r '.cut, .whole' <<<"$seen" | xargs -d '\n')" \
        '⋮ c d </script><img src=x>|`2026-03-02` *b* a b c d </script><img src=x>|`2026-03-02` *b*'
    run -2 airpact upgrade dags --from 2.11 --fix --out out
    contains "$(PAGE=out/upgrade.html browse rewrites)" 'dags/a.py:5 macros.ds_add(ds, -1) for yesterday_ds'
    run -2 airpact upgrade dags --from 1.10 --out out
    equals "$(ls out)" ""
}

@test "numbers are shown as the target wrote them, not as JavaScript reads them" {
    faulty 'if .id == "demo/markup@operator" then .fields.text = [24680] else . end'
    run -1 airpact run --target faulty cases
    sed -i 's/\[24680\]/[1.0,9007199254740993,2]/g' reports/out/report.html
    equals "$(browse linked '#results?id=demo/markup@operator' | jq -r '.panes[-1]')" "[1.0, 9007199254740993, 2]"
}
