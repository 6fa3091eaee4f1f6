#!/usr/bin/env bats
# --import. Airflow takes seconds to start, so each test starts it once.
# shellcheck disable=SC2016
load common

setup_file() {
    PYTHON=$("$ROOT/ci/install-airflow" "${AIRPACT_AIRFLOW:-3.3}")
    export PYTHON
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    unset "${!AIRFLOW@}"
    export AIRFLOW_VAR_SHOP_PASSWORD=zx81-Qw7e-55k AIRFLOW_VAR_OTHER_PASSWORD=c64-Rt9y-12m
    export SHOP_TOKEN=k3Jd8sLq0Zp4Vn7Xb2Mc
    mkdir -p home 'café shop' installed/vendor-1.dist-info
    cp "$ROOT/tests/imported/vendor.py" installed
    export PYTHONPATH=$PWD/installed
    export HOME=$PWD/home
    cp -r "$ROOT"/tests/imported/{dags,plugins,broken} 'café shop'
    cd 'café shop' || return
}

places() {
    jq -r '.findings[] | "\(.file):\(.line): \(.rule)"' | sort
}

@test "lint --import finds what only running shows, in its place, and all that plain lint finds" {
    before=$(find . ../home | sort)
    run -1 --separate-stderr airpact lint --import --python "$PYTHON" --format json dags
    equals "$(places <<<"$output")" "$(grep -rnoE 'expect: [a-z-]+' dags | sed 's/expect://' | sort)"
    equals "$(jq -c .not_checked <<<"$output")" "[]"
    equals "$(jq -r '.findings[] | select(.file == "dags/shops.txt") | .column' <<<"$output")" 15
    contains "$output" 'did you mean `quarter`'
    equals "$(find . ../home | sort)" "$before"
    plain=$(airpact lint --format json dags | places)
    contains "$plain" "dags/written.py"
    equals "$(comm -13 <(places <<<"$output") - <<<"$plain")" ""
}

@test "lint --import accepts what a DAG gets by a roundabout way, as plain lint does" {
    run -0 airpact lint --import --python "$PYTHON" "$ROOT/tests/dags/quiet/roundabout.py"
    contains "$output" "0 findings"
}

@test "a file that exits, crashes, hangs or fails is a finding, and costs no other file" {
    printf 'x = 1\nimport no_such_plugin_package\n' >plugins/fiscal.py
    export AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT=4 AIRFLOW__CORE__PLUGINS_FOLDER=$PWD/plugins
    run -1 airpact lint --import --python "$PYTHON" broken
    failed="3:1: not checked: Airflow cannot import the file:"
    contains "$output" "crashes.py:$failed it crashed (Segmentation fault)"
    contains "$output" "ends.py:$failed it ended the process, with status 4"
    contains "$output" "exits.py:$failed SystemExit: 3"
    contains "$output" "hangs.py:$failed it took more than 4 s"
    contains "$output" "hangs_deaf.py:$failed it took more than 4 s"
    contains "$output" "lacks_module.py:$failed ModuleNotFoundError: No module named 'no_such_package'"
    contains "$output" "uses_helper.py:$failed KeyError: 'region' (in settings_of_shop.py, line 2)"
    contains "$output" "plugins/fiscal.py:2:1: not checked: Airflow cannot import the file: ModuleNotFoundError"
    contains "$output" 'lacks_module.py:7:56: will fail: `dss` is undefined'
    contains "$output" 'noisy.py:12:62: will fail: `dz` is undefined'
    contains "$output" "11 findings"
    lacks "$output" "noise"
}

@test "render --import calls the team's macros, filters and plugins" {
    run -1 airpact render --import --python "$PYTHON" dags/written.py --task macros \
        --date 2026-05-20 --var bucket=lake
    contains "$output" $'bash_command:\nlake\n'
    contains "$output" "main.orders_20260520 2.20"
    contains "$output" "2026-05-13 2026-05-18"
    contains "$output" "{'eu': (1, 2.5), 7: None}"
    contains "$output" "'2026-05-20' \"a\"\"b\""
    contains "$output" $'PLUGIN:\nQ2\n'
    contains "$output" "⟨var.value.team | quoted⟩ ⟨week_before⟩"
    contains "$output" "⟨error: PermissionError: not today⟩"
    contains "$output" "⟨error: No answer: it crashed (Aborted)⟩"
    contains "$output" $'PASSWORD:\n***\n'
    contains "$output" $'SECRET:\n***\n'
    contains "$output" $'GOES_ON:\nmain'
}

@test "run --dags --import puts the generated tasks to the target" {
    run -0 airpact run --dags dags/generated.py --import --python "$PYTHON" --out out
    contains "$(jq -r '.results[].case' out/report.json)" shop_north
}

@test "--import says when the interpreter has no Airflow, or there is nothing to import" {
    python3 -m venv --without-pip bare
    run -2 airpact lint --import --python bare/bin/python dags
    contains "$output" "it is not installed; name the Python that runs your DAGs with --python"
    run -2 airpact lint --import --python bare/bin/python --airflow 3.3 dags
    contains "$output" "it does not start (ModuleNotFoundError: No module named 'airflow')"
    run -2 airpact render --import '{{ ds }}'
    contains "$output" "--import and --python go with --task, --all or a file"
    run -2 airpact run --import
    contains "$output" "go with --dags"
}

@test "the reader agrees with the import on Airflow's example DAGs, but for the listed differences" {
    [[ -z ${AIRPACT_AIRFLOW:-} ]] || skip "the list is that of 3.3"
    examples=("${PYTHON%/bin/*}"/lib/*/site-packages/airflow/{,providers/standard/}example_dags)
    "$PYTHON" "$ROOT/harness/dags/reader/import_dags.py" "${examples[@]}" </dev/null >imported.json
    PYTHONPATH=$ROOT/harness/dags/reader python3 -m airpact_reader "${examples[@]}" >read.json
    run -0 python3 "$ROOT/tests/imported/compare.py" read.json imported.json
    equals "$(grep ^wrong <<<"$output" | grep -vxFf "$ROOT/tests/imported/differences.txt")" ""
    awk '/^count (dag|task|order|template) same/ { enough += $4 >= least[$2] } END { exit enough != 4 }
        BEGIN { least["dag"] = 100; least["task"] = 400; least["order"] = 1000; least["template"] = 20 }' <<<"$output"
}

@test "render --all --import gives the exports to the team's code, without their secrets" {
    mkdir own && cat >own/a.py <<'DAG'
from airflow import DAG
try:
    from airflow.providers.standard.operators.bash import BashOperator
    from airflow.sdk import BaseHook, Variable
except ImportError:
    from airflow.hooks.base import BaseHook
    from airflow.models import Variable
    from airflow.operators.bash import BashOperator
db = BaseHook.get_connection("warehouse")
with DAG("a", user_defined_filters={"loud": str.upper}, user_defined_macros={"get": Variable.get}):
    BashOperator(task_id="t", bash_command=f"{Variable.get('owner').lower()} {db.host.title()} {db.password[:7]}"
                 " {{ get('bucket') | loud }} {{ get('api_token')[1:] }} {{ var.value.api_token | loud }}")
DAG
    run -0 airpact render own --all --field bash_command --import --python "$PYTHON" \
        --variables "$ROOT/tests/exports/3.3/variables.json" --connections "$ROOT/tests/exports/3.3/connections.env"
    contains "${lines[0]}" "airpact: using Airflow"
    equals "${lines[*]:1}" "zoë Db.Invalid *** SHOP-LAKE ** ***"
}
