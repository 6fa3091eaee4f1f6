#!/usr/bin/env bats
# strict, context and explore on real targets, and the two targets of airpact.yaml.
# shellcheck disable=SC2016 # backticks in messages, and variables of jq

load common
load example

# from FILE FILTER: from a report of the last command.
from() {
    jq -c "$2" "reports/out/$1.json"
}

@test "strict: only its logical_date of None, which is a declared deviation, keeps native-lenient from ready" {
    run -1 airpact strict --target native-lenient
    equals "$(from strict '[.blockers[].cause]')" '["`logical_date` is None, where Airflow leaves it undefined"]'
    equals "$(from strict '.total | [.right_today, .unjudged, .gains > 0]')" '[0,0,true]'
    run -0 airpact strict --target native-lenient undefined
    [[ ${lines[0]} == Ready:* ]]
}

@test "strict: the example is not ready, and its missing keys are named" {
    own_runtime
    run -1 --separate-stderr airpact strict --target mine --path python "$ROOT/cases/logical_date/keys.lua"
    [[ ${lines[0]} == "Not ready:"* ]]
    contains "${lines[1]}" "StrictUndefined Jinja2's default"
    for key in ts_nodash ts_nodash_with_tz prev_data_interval_start_success; do
        contains "$(from strict '[.blockers[].cause]')" "\`$key\` is not in the context"
    done
    equals "$(from strict '.blockers | map(.results) | . == (sort | reverse)')" true
    equals "$(from strict '.blockers[] | select(.cause | startswith("`ts_nodash`")).example
        | [.today != .airflow and (.today | startswith("\"")), .strict]')" \
        "[true,\"fails with UndefinedError: 'ts_nodash' is undefined\"]"
    equals "$(from strict '[.gains, .uncaught] | map(length > 0)')" '[true,true]'
}

@test "strict: what is right today is told from what is wrong, and comes first in the order" {
    own_runtime
    run -1 --separate-stderr airpact strict --target mine --path python "$ROOT/cases/context"
    equals "$(from strict '.total | [.right_today > 0, .wrong_today > 0, .right_today + .wrong_today == .blockers]')" \
        '[true,true,true]'
    contains "${lines[0]}" "$(from strict .total.wrong_today) silently wrong today would become loud"
    equals "$(from strict '[.right_today[].example | .today == .airflow] | all')" true
    equals "$(from strict '[.wrong_today[].example | .today != .airflow] | all')" true
    equals "$(from strict '[.order[].step] - ["warn"]')" '["mend-right","turn-on","mend-loud","mend-uncaught"]'
    equals "$(from strict '.order[0].causes[0] == .right_today[0].cause')" true
    contains "$output" "1. Mend what is right today and would break"
}

@test "strict: of two names with one member, the one that lacks it is blamed" {
    own_runtime
    edit context.py 'SimpleNamespace(run_id=' 'SimpleNamespace(state="running", run_id='
    run -1 airpact strict --target mine --path python --id context/the-states-print-their-classes
    equals "$(from strict '[.blockers[].cause]')" '["`ti` has no `state`"]'
}

@test "strict: what hides behind a guard is told apart, and blocks nothing" {
    own_runtime
    run -0 airpact strict --target mine --name "the keys that need no date exist on a backfill"
    contains "$output" "behind a guard: \`conn\` is not defined: 3 results"
}

@test "strict: a runtime that stays lenient proves nothing" {
    own_runtime
    edit render.py 'finalize=finalize,' 'finalize=finalize, undefined=__import__("jinja2").Undefined,'
    run -2 airpact strict --target mine --id macros/ds-add-crosses-a-month-end
    contains "$output" "must fail with UndefinedError, and does not"
}

@test "strict: a case that can't be judged prevents ready" {
    own_runtime
    edit render.py 'getattr(operator, "render_template", render_value)' 'lambda *given: operator.render_template(*given) if "ds_add" in given[0] else render_value(*given)'
    run -1 --separate-stderr airpact strict --target mine --id macros/ds-add-crosses-a-month-end
    contains "${lines[0]}" "Not ready: 1 result could not be judged"
}

@test "context: the example has keys that are the same, missing, extra and of another type" {
    own_runtime
    run -1 airpact context --target mine
    status_of() {
        from context "[.rows[] | select(.group == \"$1\" and .name == \"$2\").cells[].status] | unique[]"
    }
    equals "$(status_of scheduled ds)" '"same"'
    equals "$(status_of scheduled ts_nodash)" '"missing"'
    equals "$(status_of scheduled logical_date)" '"type"'
    equals "$(status_of asset_triggered logical_date)" '"extra"'
    equals "$(status_of logical_date logical_date.subtract)" '"missing"'
    equals "$(status_of ti ti.try_number)" '"same"'
    contains "$output" "keys, scheduled run: as on the backfill run"
    lacks "$output" " at 0x"
}

@test "explore finds a gap of the example unaided" {
    own_runtime
    run --separate-stderr airpact explore --target mine --seed 1 --count 40 --shrink 1 --jobs 1
    ((status == 1 || status == 3))
    contains "$output" 't.case "find 1 of seed 1"'
}

@test "the example has only its pinned gaps without Jinja2 or the Task SDK" {
    run -0 airpact run --config "$ROOT/airpact.yaml" --target example jinja2_absence
    equals "$(from report '[.results[] | select(.verdict == "match")] | length > 50')" true
}

@test "the Airflow adapter, as a target, matches its own recordings" {
    jq -n --arg python "$("$ROOT/ci/install-airflow" 3.3)" '{targets: {real: {adapter: "airflow", $python}}}' >airpact.yaml
    run -0 airpact run --target real --jobs 1 --shard 1/25
    equals "$(from report '[(.results | length > 200), (.results | map(.verdict) | unique)]')" '[true,["match"]]'
}

@test "the drop-in is loud about what it isn't given, and silent only through the agent" {
    sed "s|build/airpact-task|$BUILD/airpact-task|; s|known: |&$ROOT/|; /pythonpath/d" "$ROOT/airpact.yaml" >airpact.yaml
    run airpact run --target drop-in --path bash
    equals "$(from report '.results | map(select(.standing | IN("changed", "fixed")).id)')" '[]'
    equals "$(from report '[.results[] | select(.target.error.message // "" | test("was not given")).verdict]
        | [length > 200, unique - ["breach"]]')" '[true,["loud"]]'
    equals "$(from report '.results[] | select(.id == "xcom/a-return-value-by-task-id@bash") | [.verdict, .standing]')" \
        '["loud","known"]'
    equals "$(from report '
        def not_routed: .scenario.fields.bash_command | contains("{{") | not;
        def date_cut: .scenario.run | tojson | test(":\\d\\d\\.\\d");
        def option_dropped: .scenario.dag | .jinja or .native or .macros;
        def schema_dropped: .airflow.error.type | IN("ParamValidationError", "SchemaError");
        def params_as_json: (.symptom // .cause) == "`params` has another value" and ((.scenario | tojson | contains("$tuple"))
            or (.id | test("whole-float|nested-keys"))
            or (.scenario.fields.bash_command | test("params(\\.items|\\s*[|}])")));
        def key_in_capitals: .scenario | .variables and (tojson | test("BUCKET|Bucket|Zone"));
        def no_callback: .symptom // .cause | startswith("rule 3: on_failure_callback does not run");
        [.results[] | select(.verdict | IN("match", "deviates", "loud", "unsupported", "refused") | not)
            | select(not_routed or date_cut or option_dropped or schema_dropped or params_as_json
                or key_in_capitals or no_callback | not).id]')" '[]'
}
