#!/usr/bin/env bats
# How the runtime reads a scenario, and what it says of the context that it cannot give.
load common

# observe SCENARIO FILTER: a part of the runtime's observation.
observe() {
    airpact-task serve <<<"$1" | tail -1 | jq -r "$2"
}

# refuses MEMBERS MESSAGE: a scenario with these members, beside empty fields, is refused so.
refuses() {
    contains "$(observe "{\"fields\": {}, $1}" .unsupported)" "$2"
}

@test "a scenario needs fields, and is answered under its id even so" {
    contains "$(observe '{"id": "a"}' '.id + " " + .unsupported')" "a "
    contains "$(observe '{"id": "a"}' .unsupported)" "fields is required"
    contains "$(observe '[]' .unsupported)" "a scenario must be an object"
}

@test "an unknown key is named, with the right ones" {
    refuses '"run": {"logicaldate": null}' "unknown key 'logicaldate' in run; the keys are: type logical_date"
    refuses '"task": {"inlets": [{"url": "a"}]}' "unknown key 'url' in task.inlets"
}

@test "a value of the wrong kind is named by its whole key" {
    refuses '"task": {"retries": "2"}' "task.retries must be an integer"
    refuses '"task": {"retries": -1}' "task.retries must be from 0"
    refuses '"task": {"template_ext": [".sql", 1]}' "task.template_ext[1] must be text"
    refuses '"variables": {"rows": 5}' "variables.rows must be text"
    refuses '"run": {"type": "cron"}' "run.type cannot be 'cron'; it is one of: scheduled"
    refuses '"run": {"data_interval": ["2026-01-20"]}' "run.data_interval must be a list of two dates"
    refuses '"run": {"previous_success": {"end_date": "01/02/2026"}}' \
        "run.previous_success.end_date must be an ISO 8601 date"
    refuses '"path": "bash"' "fields has one key: bash_command"
}

@test "a tag that is malformed or out of place is refused" {
    # shellcheck disable=SC2016 # the dollars are the tags' own
    {
        refuses '"dag": {"params": {"a": {"$int": "1.5"}}}' 'dag.params: bad $int'
        refuses '"dag": {"macros": {"a": {"$tuple": 1}}}' 'dag.macros: $tuple must hold a list'
        refuses '"run": {"conf": {"a": {"$xcom": {"task": "t"}}}}' 'run.conf: $xcom cannot be used here'
        refuses '"run": {"conf": {"a": {"$float": "nan"}}}' "run.conf can hold only what JSON can"
    }
}

@test "what only Airflow's deployment could answer fails loudly, even when guarded" {
    for expression in "ti.get_dr_count('orders')" "dag.timetable" "conn.db.get_hook()" \
        "ti._ti_context_from_server" "macros.ds_format_locale(ds, '%Y-%m-%d', 'MMMM', 'fr_FR')"; do
        scenario=$(jq -nc --arg text "{{ $expression | default('') }}" \
            '{fields: {$text}, dag: {undefined: "lenient"}, connections: {db: "ssh://host"}}')
        equals "$(observe "$scenario" .error.type)" UnsupportedError
    done
}
