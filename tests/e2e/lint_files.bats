#!/usr/bin/env bats
# Which files lint reads, and how: YAML, JSON, zip archives, and the search path of templates.
load common

BASH_OPERATOR=airflow.providers.standard.operators.bash.BashOperator

# report FILTER ARGUMENT...: that part of the JSON report.
report() {
    airpact lint --format json "${@:2}" | jq -r "$1"
}

found() {
    report '.findings[] | "\(.file):\(.line): \(.rule)"' "$@" | sort
}

# dag FILE COMMAND [DAG_ARGUMENTS]: writes a DAG file, with the command on line 4.
dag() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' 'from airflow import DAG' 'from airflow.operators.bash import BashOperator' \
        "with DAG('$1', ${3:-}):" "    BashOperator(task_id='load', bash_command='$2')" >"$1"
}

@test "YAML DAGs have the findings that they mark, and Jinja that reaches no task is listed" {
    cd "$ROOT/tests/dags/yaml"
    equals "$(found .)" "$(grep -rnoE 'expect: [a-z-]+' -- * | sed 's/expect://' | sort)"
    equals "$(report '.not_checked[] | select(.task == null) | "\(.file):\(.line)"' . | xargs)" \
        "dags/conf/jobs/nightly.yaml:1 other/settings.yml:1"
}

@test "Jinja in a TOML or INI file, or in a variable called description, is listed and searched for slips" {
    dag dags/orders.py 'echo {{ ds }}'
    printf '%s\n' 'description = "on {{ dss }}"' 'doc_md = "Use {{ dss }}"' >>dags/orders.py
    printf '%s\n' '[load]' '# {{ ds }}' 'command = "load {{ ds_nodahs }}"' >dags/jobs.toml
    printf '%s\n' '[rows]' '; {{ ds }}' 'query = select {{ logical_date }}' >dags/queries.ini
    printf '%s\n' '[project]' 'name = "{{ cookiecutter.name }}"' >dags/other.toml
    equals "$(report '.not_checked[] | "\(.file):\(.line)"' dags | xargs)" \
        "dags/jobs.toml:3 dags/orders.py:5 dags/queries.ini:3"
    equals "$(found dags | xargs)" "dags/jobs.toml:3: unknown-name dags/orders.py:5: unknown-name"
}

@test "a YAML file that is named is checked with its loader, and shows only its own findings" {
    cd "$ROOT/tests/dags/yaml/dags"
    equals "$(found team/orders.yml unloaded.yml | cut -d: -f1,3 | sort -u | xargs)" \
        "$(grep -oE 'expect: [a-z-]+' team/orders.yml unloaded.yml | sed 's/expect://' | sort -u | xargs)"
}

@test "a finding covers just its own text in each kind of scalar, whatever the BOM and line ends" {
    mkdir dags
    cat >styles.yml <<EOF
styles:
  tasks:
    run:
      operator: $BASH_OPERATOR
      bash_command: é plain {{ ds }}
        goes on {{ bad_plain }}
      env:
        A: 'it''s {{ ds ~ ''x'' ~ bad_single }}'
        B: "\\"é\\u00e9\\t\\" {{ ds }}\\n\\
          \\ {{ ds ~ \\"x\\" ~ bad_double }}"
        C: &anchor !!str |+2 # {{ bad_block }}
            {{ ds }}

          {{ ds }} {{ bad_block }}
        D: >-
          {{ ds }} bad_folded
          {{ ds
          ~ bad_folded }}
EOF
    echo '{"é": ["\ud83d\ude00 \"{{ ds }}\" {{ bad_json }}"]}' >styles.json
    dag dags/a.py "' + json.load(open(os.path.dirname(__file__) + '/styles.json'))['é'][0] + '"
    sed -i '1i import json, os' dags/a.py
    cp styles.* dags
    places='.findings[] | "\(.line):\(.column)-\(.end_line):\(.end_column)"'
    expected='1:38-1:46 6:20-6:29 8:35-8:45 10:29-10:39 14:23-14:32 18:13-18:23'
    equals "$(report "$places" dags | xargs)" "$expected"
    for file in styles.*; do
        sed $'1s/^/\xef\xbb\xbf/; s/$/\r/' "$file" >"dags/$file"
    done
    equals "$(report "$places" dags | xargs)" "$expected"
}

@test "a fix that could break a YAML string is not offered as an edit" {
    printf '%s\n' 'a:' '  tasks:' '    b:' "      operator: $BASH_OPERATOR" \
        '      bash_command: bash run.sh' '      cwd: /{{ dss }}' >a.yml
    equals "$(report '.findings[] | .autofix.edits[0].replacement' a.yml | xargs)" "null ds"
}

@test "YAML that is broken or past a limit is a finding, and costs no other" {
    dag dags/a.py '{{ dss }}'
    task=$(printf '%s\n' 'a:' '  tasks:' '    b:' "      operator: $BASH_OPERATOR")
    printf '%s\n' "$task" '      cwd: a: b' >dags/broken.yml
    printf '%s\n' "$task" '      cwd: {{ ds }}' >dags/braces.yml
    printf '%s\n' "$task" "      cwd: $(printf '[%.0s' {1..9999})" >dags/deep.yml
    printf '%s\n' "$task" '      cwd: &own [*own]' >dags/circle.yml
    printf '%s\n' "$task" 'n0: &n0 [x]' >dags/wide.yml
    for n in {1..30}; do
        echo "n$n: &n$n [*n$((n - 1)), *n$((n - 1))]"
    done >>dags/wide.yml
    echo 'not: a: dag' >dags/other.yml
    equals "$(found dags | xargs)" "dags/a.py:4: unknown-name $(printf 'dags/%s: unreadable-file\n' \
        braces.yml:5 broken.yml:5 deep.yml:5 wide.yml:1 | xargs)"
}

@test "the reader's forks share the parser of YAML" {
    mkdir dags # the reader forks from 200 DAG files on
    for n in {1..220}; do
        printf '%s\n' "d$n:" '  tasks:' '    b:' "      operator: $BASH_OPERATOR" \
            "      bash_command: x {{ bad$n }}" >"dags/$n.conf"
        printf '%s\n' 'import airflow, dagfactory' "dagfactory.DagFactory('$PWD/dags/$n.conf')" >"dags/$n.py"
    done
    # shellcheck disable=SC2016 # this is jq
    own='select((.file | ltrimstr("dags/") | rtrimstr(".conf")) as $n | .message | contains("`bad\($n)`"))'
    equals "$(report "[.findings[] | $own] | length" dags)" 220
}

@test "the modules at the top of a zip archive are read, and its templates are out of reach" {
    dag top.py "' + TEXT + '"
    sed -i '1i from inner.texts import TEXT' top.py
    dag script.py run.sh
    dag inner/unread.py '{{ dss }}'
    echo 'TEXT = "{{ dss }}"' >inner/texts.py
    mkdir dags
    touch run.sh compiled.pyc
    python3 -m zipfile -c dags/packed.zip top.py script.py run.sh inner
    python3 -m zipfile -c dags/compiled.zip compiled.pyc
    equals "$(found dags | xargs)" "dags/compiled.zip:1: unreadable-file $(
        )dags/packed.zip/inner/texts.py:1: unknown-name dags/packed.zip/script.py:4: missing-template-file"
    run -1 airpact lint dags/packed.zip
    contains "$output" 'TEXT = "{{ dss }}"'
    contains "$output" 'Airflow loads no template from a zip archive'
}

@test "Python that cannot be parsed is a finding only if Airflow loads it, or it is named" {
    dag dags/a.py '{{ ds }}'
    echo 'print "an old script about a dag"' >dags/script.py
    echo 'print "an Airflow DAG"' >dags/loaded.py
    equals "$(found dags)" "dags/loaded.py:1: unreadable-file"
    equals "$(found dags/script.py)" "dags/script.py:1: unreadable-file"
}

@test "a template file is looked for where Airflow looks" {
    mkdir -p dags/{sql,lib} include copied
    touch dags/sql/a.sh dags/lib/a.sh include/a.sh copied/a.sh
    dag dags/relative.py a.sh "template_searchpath='sql'"
    dag dags/from_home.py a.sh "template_searchpath=['include']"
    dag dags/deployed.py a.sh "template_searchpath='/opt/airflow/dags/sql'"
    echo '{{ dss }}' >include/b.sh
    dag dags/from_environment.py include/b.sh "template_searchpath=os.environ['HOME']"
    dag dags/beside.py include/a.sh
    dag dags/copied.py copied/a.sh
    dag dags/outside.py made.sh "template_searchpath='/usr'"
    dag dags/written.py made.sh
    echo "    BashOperator(task_id='make', bash_command='echo ls > dags/made.sh ')" >>dags/written.py
    dag dags/lib/factory.py a.sh
    sed -i '3,$s/^/  /; 3i def make():' dags/lib/factory.py
    printf '%s\n' '# An Airflow DAG' 'from lib.factory import make' 'make()' >dags/caller.py
    run -1 airpact lint --format json dags
    equals "$(jq -r '.findings[].file' <<<"$output" | xargs)" \
        "dags/beside.py dags/lib/factory.py dags/relative.py include/b.sh"
    equals "$(jq -r '.not_checked[].file' <<<"$output" | xargs)" \
        "dags/copied.py dags/outside.py dags/written.py"
    contains "$output" "not beside the module that makes the DAG"
    contains "$output" "starts from the worker's working folder"
}
