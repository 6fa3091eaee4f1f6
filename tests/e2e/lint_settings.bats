#!/usr/bin/env bats
# Lint's settings in pyproject.toml, and its findings as SARIF.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir 'my dags'
    cat >'my dags/é.py' <<'END'
from airflow import DAG
from airflow.operators.bash import BashOperator
with DAG("shop", schedule="@daily"):
    BashOperator(task_id="a", bash_command="𝄞 {{ ds_nodahs }} {{ team }} {{ next_ds }}")
    BashOperator(task_id="b", bash_command=unseen(), output_encoding="{{ ds }}[a](b)")
END
}

rules_found() {
    airpact lint --format json "$@" 'my dags' | jq -r '[.findings[].rule] | join(" ")'
}

@test "[tool.airpact] has the keys of airpact.yaml, also with a BOM and CRLF, and options win" {
    printf '\xef\xbb\xbf%s\r\n' '[project]' >pyproject.toml
    printf '%s\r\n' 'name = "é"' '[tool.airpact]' 'airflow = 2.11' 'lint.names = ["team"]' \
        'lint.disable = ["not-a-template-field"]' >>pyproject.toml
    equals "$(rules_found)" unknown-name
    equals "$(rules_found --airflow 3.3 --disable unknown-name)" not-in-version
    echo 'lint: {disable: unknown-name}' >airpact.yaml
    run -1 airpact lint 'my dags'
    contains "$output" "[tool.airpact] is not read"
    contains "$output" "[not-a-template-field]"
    echo '# no [tool.airpact] here' >pyproject.toml
    equals "$(airpact targets 2>&1 | xargs)" "native native-lenient"
}

@test "the table is found however TOML spells it, and a version keeps its last zero" {
    for table in '[ tool . "airpact" ]\nairflow = 2.10' '[tool]\r\nother = 1\r\nairpact.airflow = 2.10' \
        'tool = { airpact = { airflow = 2.10 } }'; do
        printf '%b\n' "$table" >pyproject.toml
        run -1 airpact lint 'my dags'
        contains "$output" "Airflow 2.10 is taken as 2.11"
    done
    touch airpact.yaml
    printf '%s\n' '[tool]' '[tool.airpact-extra]' '[tool.poetry.dependencies]' 'airpact = "*"' >pyproject.toml
    equals "$(airpact targets 2>&1 | xargs)" "native native-lenient"
    rm pyproject.toml
    mkfifo pyproject.toml
    equals "$(airpact targets 2>&1 | xargs)" "native native-lenient"
}

@test "a mistake in pyproject.toml is named with its line" {
    for pair in 'names = "a"\nnmaes = []|:5: unknown key' 'names = [|: not valid TOML' \
        'disable = ["unknown-nmae"]|:4: no rule is called' 'variables = [\n"a",\n[1],\n]|: variables must be'; do
        printf '[project]\nnames = 1\n[tool.airpact.lint]\n%b\n' "${pair%|*}" >pyproject.toml
        run -2 airpact lint 'my dags'
        contains "$output" "airpact: pyproject.toml:"
        contains "$output" "${pair#*|}"
    done
}

@test "a settings file that can't be taken is refused in one line" {
    echo 'tool = 1' >flat.toml
    mkdir folder.toml
    truncate -s 8G pyproject.toml
    for pair in 'flat.toml|flat.toml:1: tool.airpact must be a table' 'folder.toml|cannot read folder.toml: Is a directory'; do
        run -2 airpact targets --config "${pair%|*}"
        equals "$output" "airpact: ${pair#*|}"
    done
    run -2 airpact targets
    equals "$output" "airpact: pyproject.toml: larger than the limit of 64 MiB"
}

@test "a mistake far down a long list is named with its line" {
    { printf '[tool.airpact.lint]\nvariables = [\n' && seq -f '"v%g", # " "' 20000 && printf '"",\n]\n'; } >pyproject.toml
    run -2 airpact targets
    contains "$output" "pyproject.toml:20003: '' is not a name"
}

@test "a file that is written again keeps its mode, and a pipe is never replaced" {
    touch private.json && chmod 600 private.json
    run -0 airpact lint --write-baseline private.json 'my dags'
    equals "$(stat -c %a private.json)" 600
    mkfifo pipe
    run -2 airpact lint --write-baseline pipe 'my dags'
    contains "$output" "cannot write pipe: it is not a regular file"
}

@test "SARIF has each finding's rule, help, range and fix, and what was not checked" {
    airpact lint --format sarif 'my dags' >log.sarif || (($? == 1))
    sarif() { jq -r ".runs[0] | $1" log.sarif; }
    equals "$(sarif '[.tool.driver.rules[.results[].ruleIndex].id] == [.results[].ruleId]')" true
    contains "$(sarif '.tool.driver.rules[.results[0].ruleIndex].help.markdown')" '```python'
    equals "$(sarif '.results[0].locations[0].physicalLocation | [.artifactLocation.uri, .region[]] | join(" ")')" \
        "my%20dags/%C3%A9.py 4 50 4 59"
    equals "$(sarif '.results[0].fixes[0].artifactChanges[0].replacements[0] | [.deletedRegion[], .insertedContent.text] | join(" ")')" \
        "4 50 4 59 ds_nodash"
    contains "$(sarif '.results[-1].message.text')" '{{{{ ds }}}}'
    contains "$(sarif '.invocations[0].toolExecutionNotifications[0].message.text')" "Not checked"
}
