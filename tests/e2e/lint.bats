#!/usr/bin/env bats
# airpact lint. In a folder of DAGs, a comment `expect: RULE` marks each line that has a finding.
load common

expected() {
    grep -rnoE 'expect( above)?: [a-z-]+' "$1" --include='*.py' --include='*.sql' |
        awk -F: '{ print $1 ":" $2 - ($3 ~ /above/) ":" $4 }' | sort
}

found() {
    airpact lint --format json "$@" | jq -r '.findings[] | "\(.file):\(.line): \(.rule)"' | sort
}

# dag COMMAND [DAG_ARGUMENTS]: writes dags/a.py, with the command on line 4.
dag() {
    mkdir -p dags
    printf '%s\n' 'from airflow import DAG' 'from airflow.operators.bash import BashOperator' \
        "with DAG('shop', ${2:-}):" "    BashOperator(task_id='load', bash_command=$1)" >dags/a.py
}

@test "the example folder shows every rule, and has no other finding" {
    cd "$ROOT"
    equals "$(found --advice examples/dags)" "$(expected examples/dags)"
    equals "$(expected examples/dags | cut -d' ' -f2 | sort -u)" \
        "$(airpact lint --rules | cut -d' ' -f1 | sort)"
}

@test "every rule has a recorded case and a row in the manual" {
    recorded=$(airpact run --out out "$ROOT/cases/lint" >/dev/null && jq -r '.results[].case' out/report.json)
    for rule in $(airpact lint --rules | cut -d' ' -f1); do
        grep -qx "lint/$rule" <<<"$recorded"
        grep -q "^| \`$rule\` |" "$ROOT/docs/lint.md"
    done
}

@test "templates are followed through constants, helpers, classes, files and groups" {
    cd "$ROOT/tests/dags"
    equals "$(found routes)" "$(expected routes)"
}

@test "guards, other tools' braces and what cannot be seen raise nothing" {
    run -0 airpact lint --all "$ROOT/tests/dags/quiet"
    contains "$output" "0 findings"
    contains "$output" "whether VendorOperator renders this field is not known"
    contains "$output" "whether there is a task \`made_elsewhere\` is not known"
}

@test "a finding says its effect, place, task, field and fix, in each format" {
    dag "'é\\t' 'echo {{ dss }}'"
    run -1 airpact lint dags
    equals "${lines[0]}" "dags/a.py:4:62: will fail: \`dss\` is undefined [unknown-name]"
    equals "${lines[3]}" "  in task load of DAG shop, field bash_command"
    equals "${lines[4]}" "  fix: did you mean \`ds\`?"
    run -1 airpact lint --format github dags
    contains "${lines[0]}" "::error file=dags/a.py,line=4,col=62"
    run -1 airpact lint --format json dags
    equals "$(jq -c '.findings[0] | [.file, .line, .column, .rule, .severity]' <<<"$output")" \
        '["dags/a.py",4,62,"unknown-name","error"]'
}

@test "the version of Airflow decides which names exist, and which traps" {
    dag "'{{ yesterday_ds }} {{ dag_run.run_type }} {{ ti.xcom_pull(key=\"a\") }} {{ ds }}'" "schedule=['a']"
    run -0 airpact lint --airflow 2.11 dags
    equals "$(found dags | cut -d' ' -f2 | xargs)" \
        "enum-prints-class no-logical-date not-in-version pull-without-task-ids"
    dag "'{{ dag_run.run_after }} {{ partition_key }}'"
    run -0 airpact lint dags
    equals "$(found --airflow 3.1 dags | wc -l) $(found --airflow 2.11 dags | wc -l)" "1 2"
}

@test "under the lenient Undefined a misspelt name is silently wrong" {
    dag "'purge tmp/{{ ds_nodahs }}'" "template_undefined=jinja2.Undefined"
    run -1 airpact lint dags
    contains "$output" "silently wrong: \`ds_nodahs\` is undefined"
}

@test "names from airpact.yaml, comments and --disable silence a finding" {
    dag "'{{ region | slug }}'"
    echo 'lint: {names: [region, slug]}' >names.yaml
    run -0 airpact lint --config names.yaml dags
    run -0 airpact lint --disable unknown-filter dags
    sed -i '4s/$/  # airpact: ignore[unknown-name]/' dags/a.py
    run -1 airpact lint dags
    sed -i 's/unknown-name/unknown-name, unknown-filter/' dags/a.py
    run -0 airpact lint dags
    contains "$output" "1 silenced"
    dag "'{{ region }}'"
    echo '# airpact: ignore-file' >>dags/a.py
    run -0 airpact lint dags
}

@test "a baseline outlasts moved lines and another folder, and hides nothing new" {
    dag "'{{ dss }}'"
    run -0 airpact lint --write-baseline baseline.json dags
    sed -i '1i # a new first line' dags/a.py
    (cd dags && airpact lint --baseline ../baseline.json .)
    echo "    BashOperator(task_id='new', bash_command='{{ dss }}')" >>dags/a.py
    equals "$(found --baseline baseline.json dags)" "dags/a.py:6: unknown-name"
}

@test "nothing of the user's is run, not even a module with the name of one of Python's" {
    dag "'{{ dss }}'"
    echo "open('$PWD/ran', 'w')" | tee dags/json.py json.py ast.py >>dags/a.py
    PYTHONPATH=$PWD run -1 airpact lint dags
    [ ! -e ran ]
}

@test "a BOM, CRLF and another encoding change no place" {
    dag "'é {{ dss }}'"
    airpact lint --format json dags >plain.json || true
    cp dags/a.py original
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' original; } >dags/a.py
    run -1 airpact lint --format json dags
    equals "$output" "$(cat plain.json)"
    sed '1s/.*/# coding: latin-1/; 2s/^/from airflow import DAG; /' original |
        iconv -t latin1 >dags/a.py
    run -1 airpact lint --format json dags
    equals "$output" "$(cat plain.json)"
}

@test "broken, endless and huge files are not checked, and cost no other finding" {
    dag "'{{ dss }}'"
    echo 'with DAG(' >dags/broken.py
    printf 'dag = "\xff"\n' >dags/bytes.py
    head -c 5000000 /dev/zero >dags/huge.py
    printf '%s\n' 'for dag in range(9999):' '  for b in range(9999): pass' >dags/endless.py
    printf '%s\n' 'def dag(): return dag() + dag()' 'a = [dag(), "x" * 10**12]' 'a.append(a)' \
        'while True: a += a' >dags/recursive.py
    mkfifo dags/pipe.py
    ln -s . dags/loop
    ln -s .. dags/up
    ln -s missing dags/dangling.py
    run -1 airpact lint --format json dags
    equals "$(jq -r '.findings[].file' <<<"$output")" dags/a.py
    equals "$(jq -r '.not_checked[].file' <<<"$output" | xargs -n1 basename | xargs)" \
        "broken.py bytes.py dangling.py endless.py huge.py pipe.py"
}

@test "a template that never ends is not checked" {
    dag "'{% macro m() %}{% if var.value.a %}{{ m() }}{{ m() }}{% endif %}{% endmacro %}{{ m() }}'"
    run -0 airpact lint dags
    contains "$output" "1 not checked"
}

@test ".airflowignore is obeyed" {
    dag "'{{ dss }}'"
    echo 'a.*' >dags/.airflowignore
    run -2 airpact lint dags
    contains "$output" "no Python file was found in dags"
    touch dags/b.py
    run -0 airpact lint dags
}

@test "bad usage exits with 2, and says what to do" {
    run -2 airpact lint missing
    contains "$output" "missing: there is no such file or folder"
    run -2 airpact lint --disable unknown-nam .
    contains "$output" "did you mean 'unknown-name'?"
    run -2 airpact lint --python no-such-python .
    contains "$output" "--python"
    echo '{}' >other.json
    touch a.py
    run -2 airpact lint --baseline other.json .
    contains "$output" "--write-baseline"
}
