#!/usr/bin/env bats
# The JSON Schemas of the protocol are true of everything that reads or writes it.

load common

setup_file() {
    "$ROOT/ci/install-example"
    # Airflow depends on the jsonschema package, so its interpreter has a real validator.
    PYTHON=$("$ROOT/ci/install-airflow" 3.3)
    export PYTHON PYTHONPATH=$ROOT/harness/adapters
}

# validates SCHEMA LEAST: standard input is at least so many lines, and each is valid.
validates() {
    local count
    count=$("$PYTHON" "$ROOT/tests/schemas/validate.py" "$1") && ((count >= $2))
}

# speaks COMMAND...: its greeting and its observations are valid, whichever way a task ends.
speaks() {
    airpact list --scenarios --family attempt >scenarios
    echo '{"id": "malformed"}' >>scenarios
    "$@" <scenarios >lines
    head -1 lines | validates greeting 1
    tail -n +2 lines | validates observation "$(wc -l <scenarios)"
}

@test "the runtime reads the scenarios of the schema, and no others" {
    "$PYTHON" "$ROOT/tests/schemas/readers.py" C
}

@test "the Python adapters read the scenarios of the schema, and no others" {
    "$PYTHON" "$ROOT/tests/schemas/readers.py" Python
}

@test "a Lua case makes the scenarios of the schema, and no others" {
    "$PYTHON" "$ROOT/tests/schemas/readers.py" Lua
}

@test "the harness takes the greetings and observations of the schemas, and no others" {
    "$PYTHON" "$ROOT/tests/schemas/replies.py"
}

@test "every scenario of the corpus is valid" {
    airpact list --scenarios | validates scenario 7000
}

@test "every recorded answer is a valid observation" {
    cat "$ROOT"/cases/recordings/*/*/*.jsonl | jq -c '.answers[]? | .id = "a"' | sort -u |
        validates observation 4000
}

@test "the bundled runtime's lines are valid" {
    speaks airpact-task serve
}

@test "the Airflow adapter's lines are valid" {
    speaks "$PYTHON" -m airpact_adapters.airflow
}

@test "the Dexaflow adapter's lines are valid" {
    local example=$ROOT/examples/python-runtime
    speaks env PYTHONPATH="$PYTHONPATH:$example:$example/site-packages" \
        python3 -m airpact_adapters.dexaflow --module example_runtime
}

@test "docs/scenario.md has the schemas' tables, and valid examples" {
    "$ROOT/ci/tabulate-schemas" --check
    grep '^{"protocol"' "$ROOT/docs/scenario.md" | validates greeting 1
    grep '^{"id"' "$ROOT/docs/scenario.md" | validates observation 3
}
