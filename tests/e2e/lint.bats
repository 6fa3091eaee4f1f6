#!/usr/bin/env bats
# airpact lint. In a folder of DAGs, a comment `expect: RULE` marks each line that has a finding.
load common

# dag COMMAND [DAG_ARGUMENTS]: writes dags/a.py, with the command on line 4.
dag() {
    mkdir -p dags
    printf '%s\n' 'from airflow import DAG' 'from airflow.operators.bash import BashOperator' \
        "with DAG('shop', ${2:-}):" "    BashOperator(task_id='load', bash_command=$1)" >dags/a.py
}

# The rules about templates, without the two about the lint's own input.
template_rules() {
    airpact lint --rules | grep -vE 'not (checked|understood)$' | cut -d' ' -f1
}

@test "the example folder has the findings that it marks, and no other" {
    cd "$ROOT"
    equals "$(found --advice examples/dags)" "$(expected examples/dags)"
}

@test "every rule is proved by a recorded case, or by a run on real Airflow" {
    proved=$(airpact run --out out "$ROOT/cases/lint" >/dev/null && jq -r '.results[].case' out/report.json)
    proved+=$'\n'$(sed -nE 's|^ *def test_(\w+)\(.*|lint/\1|p' "$ROOT"/tests/proofs/test_*.py | tr _ -)
    for rule in $(template_rules); do
        grep -qx "lint/$rule" <<<"$proved" || equals "$rule" "a rule that is proved"
    done
}

@test "--explain prints a rule's reason and examples, and the reference is made of the same" {
    run -0 airpact lint --explain pull-without-edge
    contains "$output" "may start first"
    contains "$output" "        extract >> load"
    run -2 airpact lint --explain pull-without-egde
    contains "$output" "pull-without-edge"
    airpact lint --rules --format markdown | diff - "$ROOT/docs/rules.md"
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

@test "a name that is never evaluated is checked in every included file" {
    dag "\"{% for n in range(40) %}{% include n ~ '.sql' %}{% endfor %}\""
    for n in {0..38}; do echo '{{ ds }}' >"dags/$n.sql"; done
    echo "{{ logical_dtae | default('') }}" >dags/39.sql
    run -1 airpact lint dags
    contains "$output" "dags/39.sql:1:4"
}

@test "a template that takes too many steps is listed, with lint's own limit" {
    dag "'{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}'"
    run -2 airpact lint --all dags
    contains "$output" "more than 500000 steps"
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
    dag "'{{ dag_run.run_after | ts }} {{ partition_key }}'"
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

@test "broken, endless and huge files are findings, and cost no other finding" {
    dag "'{{ dss }}'"
    echo 'with airflow.DAG(' >dags/broken.py
    printf 'airflow.dag = "\xff"\n' >dags/bytes.py
    head -c 5000000 /dev/zero >dags/huge.py
    printf 'dag = [*range(9999)]\n%.0s' {1..999} >dags/endless.py
    printf '%s\n' 'def dag(): return dag() + dag()' 'a = [dag(), "x" * 10**12]' 'a.append(a)' \
        'while True: a += a' >dags/recursive.py
    mkfifo dags/pipe.py
    ln -s . dags/loop
    ln -s .. dags/up
    ln -s missing dags/dangling.py
    echo damaged >dags/packed.zip
    python3 -m zipfile -c dags/data.zip "$ROOT/README.md"
    run -1 airpact lint --format json dags
    equals "$(jq -r '.findings[] | select(.rule != "unreadable-file").file' <<<"$output")" dags/a.py
    for list in '.not_checked[]' '.findings[1:][]'; do
        equals "$(jq -r "$list.file" <<<"$output" | xargs -n1 basename | xargs)" \
            "broken.py bytes.py dangling.py endless.py huge.py packed.zip pipe.py"
    done
}

@test "an unreadable file fails in every format, and neither empties a baseline nor hides in one" {
    dag "'{{ dss }}'"
    airpact lint --write-baseline baseline.json dags
    cp baseline.json before.json
    echo '(  # airpact: ignore-file' >>dags/a.py
    run -2 airpact lint dags
    contains "${lines[0]}" "dags/a.py:5:1: not checked: Python"
    run -2 airpact lint --format github dags
    contains "${lines[0]}" "::error file=dags/a.py,line=5"
    run -2 airpact lint --write-baseline baseline.json dags
    run -2 airpact lint --disable unreadable-file --write-baseline baseline.json dags
    cmp baseline.json before.json
    digest=$(tail -1 dags/a.py | tr -d '\n' | sha256sum | cut -c1-12)
    jq ".findings[0] += {rule: \"unreadable-file\", line_digest: \"$digest\"}" before.json >baseline.json
    equals "$(found --baseline baseline.json dags)" "dags/a.py:5: unreadable-file"
}

@test "an imported module that cannot be parsed is a finding, unless it says so by name" {
    dag "'{{ ds }}'"
    echo 'from texts import COMMAND' >>dags/a.py
    echo 'COMMAND = (' >dags/texts.py
    equals "$(found dags/a.py)" "dags/texts.py:1: unreadable-file"
    echo '# airpact: ignore-file[unreadable-file]' >>dags/texts.py
    run -0 airpact lint dags
    contains "$output" "dags/texts.py:1:1: not checked"
}

@test "an editor's lock and macOS's metadata are no files of a DAG folder" {
    dag "'{{ ds }}'"
    ln -s user@host.1 'dags/.#a.py'
    printf '\0\5\26\7' | tee dags/._a.py >dags/._b.zip
    run -0 airpact lint dags
    sed 's/ds }}/dss }}/' dags/a.py >dags/._a.py
    equals "$(found dags)" "dags/._a.py:4: unknown-name"
}

@test "a run that checked nothing is no proof" {
    dag "'{% macro m() %}{% if var.value.a %}{{ m() }}{{ m() }}{% endif %}{% endmacro %}{{ m() }}'"
    run -2 airpact lint dags
    contains "$output" "nothing was proved. Checked 0 templates"
    echo "    BashOperator(task_id='other', bash_command='{{ ds }}')" >>dags/a.py
    run -0 airpact lint dags
    contains "$output" "1 not checked"
    echo 'x = 1' >dags/a.py
    run -2 --separate-stderr airpact lint --format json --write-baseline baseline.json dags
    equals "$(jq .nothing_checked <<<"$output")" true
    [ ! -e baseline.json ]
}

@test "a template file that is named is checked in its task, or else alone" {
    dag "'sql/run.sh'" "params={'table': 'a'}, user_defined_macros={'shop': 1}"
    echo "    BashOperator(task_id='other', bash_command='{{ dss }}')" >>dags/a.py
    mkdir dags/sql
    echo '{{ shop }} {% include "sql/part.sql" %}' >dags/sql/run.sh
    echo '{{ params.tabel }}' | tee dags/sql/part.sql >dags/sql/lone.sql
    run -0 airpact lint dags/sql/run.sh dags/sql/lone.sql
    contains "$output" "Checked 2 templates in 1 task of 1 DAG, in 2 files."
    equals "$(found dags/sql/part.sql)" "dags/sql/part.sql:1: undeclared-param"
    printf '%s\n' '{{ ds_nodahs }}' '{{ next_ds }}' '{{ ti.try_numer }}' >dags/sql/lone.sql
    equals "$(found dags/sql/lone.sql | cut -d' ' -f2 | xargs)" "unknown-name not-in-version unknown-member"
    echo '{{ warehouse }}' >dags/sql/lone.sql
    run -2 airpact lint dags/sql/lone.sql
    contains "$output" "unless the file's DAG defines it"
    echo '{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}' >dags/sql/run.sh
    contains "$(found dags)" "dags/sql/run.sh:1: unreadable-file"
}

@test "a near miss of an ignore comment silences nothing, and is reported" {
    for comment in ': ignore'{' [R]','(R)','=R',': R',' R','[R','[]','[unknown-nam]','d','_file',' -- R',' # R'} \
        ': ignore'{,-file}' # '{'[eaten-brace]',Eaten_Braces} \
        ': ignore'{'-file [R]','-file(R)',' file','-files',',R','"R"'} ':ignore' ' ignore' ': IGNORE' ': disable=R'; do
        dag "'{{ dss }}'"
        sed -i "4s/\$/  # airpact${comment/%R/eaten-braces}/; s/R\([])\"]\)/eaten-braces\1/" dags/a.py
        equals "$comment $(found dags | cut -d' ' -f2 | xargs)" "$comment bad-ignore-comment unknown-name"
    done
}

@test "a reason in plain words leaves an ignore comment whole" {
    dag "'{{ dss }}'"
    sed -i '4s/$/  # airpact: ignore # [OPS-12] a plugin gives this unknown name/' dags/a.py
    run -0 airpact lint dags
    contains "$output" "1 silenced"
}

@test "an ignore comment covers what it names, and no more" {
    dag "'a.sh'"
    printf '%s\n' '{{ a1 }} {# airpact: ignore #}' '{{ a2 }}' '{# airpact: ignore #} {{ a3 }}' '{{ a4 }}' \
        '# airpact: ignore[unknown-name, bogus] since' '{{ a6 }}' 'echo "airpact: ignore-file"' \
        '# airpact: ignore-file[uncalled-method]' '# airpact: ignore-file[nested-jinja]' '{{ ds.upper }}' >dags/a.sh
    equals "$(found dags | cut -d: -f2- | xargs)" "2: unknown-name 4: unknown-name 5: bad-ignore-comment"
}

@test "no text of the user's makes a line or a CI command of its own" {
    dag "'a.sh'"
    sed -i 's/load/a\\n::error::id\\r::error::id ##[error]id/' dags/a.py
    echo '::error::line {{ dss }} ##[error]line' >dags/a.sh
    echo '(' | tee ::error::name.py >$'b\n::error::name.py'
    for format in text github json; do
        run -1 airpact lint --all --format $format .
        lacks "$output" '##['
        run -1 grep -E $'(^|\r)\\s*::error::' <<<"$output"
    done
    contains "$(airpact lint --format json . | jq -r '.findings[].task')" '##[error]id'
    run -2 airpact lint $'c\n::error::name'
    equals "${#lines[@]}" 1
}

@test ".airflowignore is obeyed, and hides no more than it does from Airflow" {
    dag "'{{ dss }}'"
    echo 'a.*' >dags/.airflowignore
    run -2 airpact lint dags
    contains "$output" "no Python file or YAML DAG was found in dags"
    echo '!a.py' >>dags/.airflowignore
    run -1 airpact lint dags
    mkdir -p dags/x/y
    mv dags/a.py dags/x/y
    printf '%s\n' 'x/*.py' 'a.py/' >dags/.airflowignore
    run -1 airpact lint dags
    echo 'x/**/*.py' >dags/.airflowignore
    run -2 airpact lint dags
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

@test "the JSON gives a finding's range, and its fix as edits" {
    echo 'select {{ ds_nodahs }}, {{ ds.year }}' >query.sql
    run -1 airpact lint --format json query.sql
    equals "$(jq -c '.findings[] | [.line, .column, .end_line, .end_column, .autofix]' <<<"$output")" \
        '[1,11,1,20,{"safe":false,"edits":[{"file":"query.sql","line":1,"column":11,"end_line":1,"end_column":20,"replacement":"ds_nodash"}]}]
[1,28,1,35,null]'
}

@test "each rule is named after its file, and none includes the driver" {
    cd "$ROOT/harness/dags/rules"
    equals "$(printf '%s\n' *.c | sed 's/\.c$//; s/_/-/g' | sort)" "$(airpact lint --rules | cut -d' ' -f1 | sort)"
    run -1 grep -rE 'dags/lint/(driver|evaluation).h' .
}
