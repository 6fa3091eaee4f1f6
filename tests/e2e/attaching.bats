#!/usr/bin/env bats
# Attaching a target: airpact init, the Python module for adapters, and targets --check.
# shellcheck disable=SC2016 # a scenario's tags start with $

load common

# adapter ARGUMENTS: the target `mine`, whose render() has the body on standard input.
adapter() {
    {
        printf 'from airpact_adapters.target import *\nprint("noise")\nseen = []\ndef render(scenario):\n'
        sed 's/^/    /'
        echo "serve(render, name='mine', version='1', engine='own', ${1:-})"
    } >mine.py
    echo 'targets: {mine: {adapter: mine.py}}' >airpact.yaml
}

# observe SCENARIO...: the adapter's answers.
observe() {
    printf '%s\n' "$@" | PYTHONPATH=$ROOT/harness/adapters python3 -m airpact_adapters.script mine.py 2>/dev/null |
        tail -n +2
}

# script: the target `mine`, from the shell script on standard input.
script() {
    cat >mine.sh
    echo "targets: {mine: {command: [bash, mine.sh], timeout: ${1:-10}, start_timeout: 10}}" >airpact.yaml
}

GREET="echo '{\"protocol\": 1}'"
ANSWER='{id, state: "success", executed: true, fields}'

# answering FILTER: a target that greets, and answers with a jq filter.
answering() {
    script <<<"$GREET; jq -c --unbuffered '$1'"
}

# is_wrong DEMAND DETAIL: targets --check fails that demand for that reason.
is_wrong() {
    run -1 airpact targets --check --target mine
    contains "$(grep -A 3 "WRONG  *$1" <<<"$output")" "$2"
}

@test "the starter speaks the protocol, and a run judges it" {
    run -0 airpact init "my tést"
    cd "my tést"
    run -0 airpact targets --check
    lacks "$output" "not checked"
    run -1 airpact run --target mine --path operator "$ROOT/tests/e2e/fixtures/cases/demo"
    equals "$(jq -c '.summary | [.match > 0, .crash, .silent, .breach]' reports/out/report.json)" '[true,0,0,0]'
}

@test "a missing configuration or module comes with the setting that mends it" {
    run -2 airpact run --target mine
    contains "$output" "This folder has no airpact.yaml"
    airpact init
    run -2 airpact run --target other
    lacks "$output" "has no airpact.yaml"
    echo 'import my_runtime' >airpact_target.py
    run -1 airpact targets --check --target mine
    contains "$output" "cannot import my_runtime. In airpact.yaml, set the target's"
}

@test "init overwrites nothing, and writes nothing beside a file that is in its way" {
    echo mine >airpact.yaml
    run -2 airpact init
    contains "$output" "airpact.yaml exists, so nothing was written"
    equals "$(ls)/$(<airpact.yaml)" airpact.yaml/mine
    rm airpact.yaml
    ln -s elsewhere airpact_target.py
    run -2 airpact init
    equals "$(ls)" airpact_target.py
}

@test "the module fills in defaults, reads tags and writes values" {
    adapter <<<'return decode(scenario.fields, {"$literal": str.upper}) | {"run": scenario.run.id}'
    run -0 observe '{"id": "a", "fields": {"t": {"$tuple": [1]}, "l": {"$literal": "x"}}}' \
        '{"id": "b", "fields": {"x": {"$xcom": {"task": "t"}}}}' '{"id": "c", "fields": {}, "dga": 1}'
    equals "$(jq -c '.unsupported // .fields' <<<"$output")" \
        '{"t":{"$repr":"(1,)"},"l":"X","run":"scheduled__2026-01-20T00:00:00+00:00"}
"the target takes no $xcom"
"malformed scenario: unknown key dga"'
}

@test "the module gives the arguments of the scenario's DAG" {
    adapter <<<'return dag_arguments(scenario, {"$param": lambda schema: schema["default"]})'
    run -0 observe '{"fields": {}, "dag": {"native": true, "params": {"p": {"$param": {"default": 1}}}, "attributes": {"tags": ["a"]}}}'
    equals "$(jq -c .fields <<<"$output")" \
        '{"params":{"p":1},"render_template_as_native_obj":true,"user_defined_macros":null,"jinja_environment_kwargs":null,"tags":["a"]}'
}

@test "a date that needs pendulum is refused where there is none, and is no failure" {
    adapter <<<'__import__("sys").modules["pendulum"] = None; return decode(scenario.fields)'
    run -0 observe '{"fields": {"d": {"$datetime": "2026-01-01T00:00Z[Asia/Tokyo]"}}}'
    equals "$(jq -r .refuses <<<"$output")" fields
}

@test "an error fails the attempt as its retries say, and no scenario sees another's changes" {
    adapter <<'END'
if "sql" in scenario.fields:
    return scenario.fields
seen.append(1)
raise KeyError(len(seen))
END
    run -0 observe '{"fields": {}}' '{"fields": {}, "task": {"retries": 1}}'
    equals "$(jq -r '"\(.state) \(.executed) \(.error.type) \(.error.message)"' <<<"$output")" \
        $'failed false KeyError 1\nup_for_retry false KeyError 1'
}

@test "a key that the adapter doesn't take is refused, unless it has its default" {
    adapter "takes=['task', 'dag.params']" <<<'return scenario.fields'
    run -0 observe '{"fields": {}, "dag": {"native": true}}' '{"fields": {}, "variables": {"a": "b"}}' \
        '{"fields": {}, "dag": {"native": false, "params": {"a": 1}}, "task": {"id": "x"}}'
    equals "$(jq -r '.refuses // .state' <<<"$output" | xargs)" "dag.native variables success"
}

@test "mentions looks only inside tags" {
    adapter <<<'return {"found": mentions(scenario, "ti|dag")}'
    run -0 observe '{"fields": {"a": "ti {{ title }} dag"}}' '{"fields": {"a": ["{{ {1: {2: 3}} or ti }}"]}}'
    equals "$(jq -c .fields.found <<<"$output" | xargs)" "null ti"
}

@test "an adapter that is broken or missing won't start" {
    adapter <<<'return rendered'
    run -2 airpact run --target mine macros
    contains "$output" "won't start"
    contains "$output" "NameError: name 'rendered' is not defined"
    adapter <<<'pass'
    run -2 airpact run --target mine macros
    contains "$output" "render must return a dict of the fields, or an Attempt, not None"
    rm mine.py
    run -2 airpact targets
    contains "$output" "mine.py, which does not exist"
}

@test "check passes a sound target, whatever it renders" {
    answering "$ANSWER"
    run -0 airpact targets --check --target mine
    equals "$(grep -c '^  ok' <<<"$output")" 8
}

@test "check names a bad greeting, and leaves the rest unchecked" {
    script <<<"echo Starting; $GREET"
    is_wrong greets "not a JSON object: Starting"
    equals "$(grep -c 'not checked' <<<"$output")" 7
    script <<<"echo '{\"protocol\": 1, \"version\": 2}'; jq -c --unbuffered '$ANSWER'"
    is_wrong greets '"version" must have the type ["string","null"]'
}

@test "check names an answer that is held back, stray output and a wrong id" {
    script 0.5 <<<"$GREET; jq -c '$ANSWER'"
    is_wrong "answers a scenario" "does it flush each line?"
    answering "\"debug\", $ANSWER"
    is_wrong "answers a scenario" "print all else to standard error"
    answering "$ANSWER | .id |= gsub(\"é\"; \"e\")"
    is_wrong "echoes an id" "does not echo the scenario's id"
}

@test "check holds answers to their schema" {
    answering "$ANSWER | .log = [1]"
    is_wrong "answers a scenario" '"log[0]" must have the type "string"'
    answering "$ANSWER | .fields = {}"
    is_wrong "answers a scenario" "lacks the scenario's field"
    answering "if .id == \"failing\" then {id, state: \"failed\", executed: false, error: {}} else $ANSWER end"
    is_wrong "answers a template that fails" '"error.type" is missing'
    answering '{id, unsupported: "no"}'
    is_wrong "answers a scenario" "it refuses even"
}

@test "check catches a target that runs the command" {
    script <<END
$GREET
while read -r line; do
    bash -c "\$(jq -r '.fields.bash_command' <<<"\$line")" >&2
    jq -c '$ANSWER' <<<"\$line"
done
END
    is_wrong "never runs" "it ran the command"
}

@test "check catches a target that outlives its input, or prints after it" {
    script 2 <<<"$GREET; jq -c --unbuffered '$ANSWER'; sleep 60"
    is_wrong ends "still running 2 s after its input ended"
    script <<<"$GREET; jq -c --unbuffered '$ANSWER'; echo Bye"
    is_wrong ends "it printed more than its answers: Bye"
}

@test "a key that no scenario has in takes stops the target" {
    adapter "takes=['task', 'run.config']" <<<'return scenario.fields'
    run -2 airpact run --target mine macros
    contains "$output" "takes: 'run.config' is no key of a scenario"
}
