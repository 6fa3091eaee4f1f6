#!/usr/bin/env bats
# The dexaflow adapter: what it delivers, what it observes, and what it refuses to trust.
# shellcheck disable=SC2016 # backticks in messages, and variables of jq

load common
load example

# Makes the copy print its arguments and the agent's variables, as its log's first line.
print_delivery() {
    edit __main__.py 'def main() -> None:' 'def main() -> None:
    names = [n for n in os.environ if n.startswith(("LEOFLOW_", "DEXAFLOW_", "AIRFLOW_VAR", "AIRFLOW_CONN"))]
    print(json.dumps({"argv": sys.argv[1:]} | {n.removeprefix("LEOFLOW_"): os.environ[n] for n in names}))'
}

# delivered ID FILTER: from the observations in seen.jsonl.
delivered() {
    jq -c --arg id "$1" "select(.id == \$id) | .log[0] | fromjson | $2" seen.jsonl
}

# seen ID FILTER
seen() {
    jq -c --arg id "$1" "select(.id == \$id) | $2" seen.jsonl
}

# refused PART [OPTION...]: the adapter won't start, and says why without a trace.
refused() {
    run -2 --separate-stderr adapter "${@:2}" </dev/null
    equals "$output" ""
    # shellcheck disable=SC2154 # set by run
    contains "$stderr" "$1"
    lacks "$stderr" Traceback
    (($(wc -l <<<"$stderr") <= 2))
}

@test "the runtime gets the agent's arguments and variables, and no others of its kind" {
    own_runtime
    print_delivery
    export LEOFLOW_TOKEN=secret DEXAFLOW_TS=never LEOFLOW_STAGING_DIR=/stage
    observe >seen.jsonl <<'END'
{"id": "bash", "path": "bash", "fields": {"bash_command": "echo {{ ds }}"}, "xcoms": {"up": {"return_value": 1}},
 "run": {"type": "manual", "logical_date": "2026-03-01T01:15:30.25+02:00", "conf": {"m": 3}},
 "dag": {"params": {"z": 1, "m": 1, "a": {"$param": {"default": {"y": 1, "x": 2}}}, "required": {"$param": {}}}},
 "task": {"params": {"z": 2}, "retries": 2}, "variables": {"my-key": "v"}, "connections": {"db": "a://b"}}
{"id": "python", "path": "python", "run": {"logical_date": null, "conf": {"b": 1, "a": 2}},
 "fields": {"day": {"$tuple": ["{{ ds }}"]}, "rows": {"$xcom": {"task": "up"}},
            "all": [{"$xcom": {"task": "up"}}, {"$xcom": {"task": "quiet"}}]},
 "xcoms": {"up": {"return_value": [1], "other": 2}}}
{"id": "operator", "fields": {"sql": "{{ ds }}"},
 "task": {"operator": "Query", "params": {"p": 1}, "attributes": {"owner": "ana", "pool": "big"}}}
END
    equals "$(delivered bash '[.argv, .TS, .DS, .RUN_TYPE, .MAX_TRIES, .RUN_CONF, .PARAMS]')" \
        '[["--bash","echo {{ ds }}"],"2026-02-28T23:15:30Z","2026-02-28","manual","3","{\"m\":3}","{\"a\":{\"y\":1,\"x\":2},\"m\":3,\"z\":2}"]'
    equals "$(delivered bash '[."AIRFLOW_VAR_MY-KEY", .AIRFLOW_CONN_DB, .STAGING_DIR]')" '["v","a://b","/stage"]'
    equals "$(delivered bash '[.TOKEN, .DEXAFLOW_TS, .UPSTREAM_XCOM, .ON_FAILURE_CALLBACK] | unique')" '[null]'
    equals "$(delivered python '[.TS, .DS, .DATA_INTERVAL_END, .AIRFLOW_CONN_DB] | unique')" '[null]'
    equals "$(delivered python '[.PARAMS, .CALL_ARGS_JSON, .XCOM_ROWS, .XCOM_ALL, .UPSTREAM_TASK_IDS, .UPSTREAM_XCOM] | map(fromjson)')" \
        '[{"b":1,"a":2},{"day":["{{ ds }}"]},[1],[[1],null],["quiet","up"],{"up":[1]}]'
    equals "$(delivered operator '[.argv[0], (.argv[1] | split(".")[-1]), (.OPERATOR_ARGS | fromjson), .UPSTREAM_TASK_IDS]')" \
        '["--operator","Query",{"owner":"ana","params":{"p":1},"sql":"{{ ds }}"},null]'
}

@test "an upstream value past 96 KiB is named and left out" {
    own_runtime
    print_delivery
    jq -n '{id: "big", fields: {a: 1}, xcoms: {big: {return_value: ("x" * 99000)}, small: {return_value: 1}}}' |
        observe >seen.jsonl
    equals "$(delivered big '[.UPSTREAM_XCOM, .UPSTREAM_XCOM_OMITTED] | map(fromjson)')" '[{"small":1},["big"]]'
}

@test "bash is routed by {{ alone and never run, and only what can't be deployed is refused" {
    own_runtime
    sed "s|MARKER|$PWD/ran|" <<'END' | observe >seen.jsonl
{"id": "plain", "path": "bash", "fields": {"bash_command": "{% if 1 %}touch MARKER{% endif %}"}}
{"id": "templated", "path": "bash", "fields": {"bash_command": "touch {{ 'MARKER' }}\n\n"}}
{"id": "dropped", "fields": {"a": "{{ env }}{{ 1 }}"}, "dag": {"files": {"a": "b"}, "undefined": "strict"}}
{"id": "retry", "path": "python", "fields": {"a": "{{ 1 / 0 }}"}, "task": {"retries": 1}}
{"id": "last", "fields": {"a": "{{ 1 / 0 }}"}, "task": {"retries": 1, "try_number": 2}}
{"id": "mapped", "fields": {"a": 1}, "task": {"map_index": 0}}
{"id": "pull", "fields": {"a": "{{ ti.xcom_pull(\"shards\") }}"}, "xcoms": {"shards": {"return_value": {"$mapped": [1]}}}}
{"id": "beside", "fields": {"a": "shards {{ 1 }}"}, "xcoms": {"shards": {"return_value": {"$mapped": [1]}}}}
{"id": "date", "fields": {"a": {"$datetime": "2026-01-01"}}}
END
    [[ ! -e ran ]]
    equals "$(seen plain '[.fields[], .log, .callbacks]')" "[\"{% if 1 %}touch $PWD/ran{% endif %}\",[],null]"
    equals "$(seen templated '.fields[]')" "\"touch $PWD/ran\\n\""
    equals "$(seen dropped .fields)" '{"a":"1"}'
    equals "$(seen retry '[.state, .callbacks]')" '["up_for_retry",[]]'
    equals "$(seen last '[.state, .callbacks, .error]')" \
        '["failed",["on_failure"],{"type":"ZeroDivisionError","message":"division by zero","field":"a"}]'
    contains "$(seen mapped .unsupported)" "no mapped tasks"
    contains "$(seen pull .unsupported)" "no mapped tasks"
    equals "$(seen beside .fields)" '{"a":"shards 1"}'
    contains "$(seen date .unsupported)" "JSON can't hold"
}

@test "what the compiler refuses is refused by its key, and needs no pin" {
    own_runtime
    jq -n '({dag: {native: true}}, {dag: {jinja: {trim_blocks: true}}}, {dag: {macros: {m: 1}}},
            {dag: {schedule: {seconds: 60}}}, {dag: {attributes: {fail_fast: true}}},
            {dag: {attributes: {default_args: {queue: "gpu"}}}}, {task: {outlets: [{name: "a"}]}},
            {task: {attributes: {priority_weight: true}}},
            {dag: {native: false, schedule: "@daily", attributes: {default_args: {queue: "gpu"}}},
             task: {attributes: {queue: "default", priority_weight: 1}}}) + {fields: {a: 1}}' | observe >seen.jsonl
    equals "$(jq -sr 'map(.refuses // .state) | join(" ")' seen.jsonl)" "dag.native dag.jinja dag.macros dag.schedule \
dag.attributes.fail_fast dag.attributes.default_args.queue task.outlets task.attributes.priority_weight success"
    cat >two.lua <<'END'
local t = require "airpact"
t.case "native" { template = "{{ 1 }}", paths = "python", dag = { native = true } }
t.case "strict" { template = "{{ 1 }}", paths = "python", dag = { undefined = "strict" } }
END
    run -0 airpact run --target mine two.lua "$ROOT/cases/runtimes/rebuilt_task.lua" --path python --name native --name strict --name "the do statement"
    equals "$(jq -c '[.refused.keys, .summary.match]' reports/out/report.json)" '[{"dag.native":1,"dag.undefined":1},1]'
}

@test "arguments and a task's params arrive as Go's JSON leaves them" {
    own_runtime
    observe >seen.jsonl <<'END'
{"id": "go", "path": "python", "dag": {"params": {"d": {"b": 1, "a": 2}}}, "task": {"params": {"t": {"b": 1, "a": 2}}},
 "fields": {"n": {"z": {"$int": "9007199254740993"}, "a": [1.5, {"$int": "18446744073709551616"}]}, "text": "{{ params.d }} {{ params.t }}"}}
END
    equals "$(seen go .fields.text)" "\"{'b': 1, 'a': 2} {'a': 2, 'b': 1}\""
    contains "$(<seen.jsonl)" '{"a": [1.5, {"$repr": "18446744073709552000"}], "z": 9007199254740992}'
    adapter >seen.jsonl <<<'{"id": "whole", "fields": {"a": [100.0, 1e21]}}'
    contains "$(<seen.jsonl)" '[100, 1e+21]'
}

@test "a cause says whether it lies in the agent or in the runtime" {
    own_runtime
    run -1 airpact run --target mine "$ROOT/cases/runtimes/transport.lua" --path python --name "whole float"
    contains "$output" ", in the agent"
    equals "$(jq -c '[.causes[].lies_in] | unique' reports/out/report.json)" '["agent"]'
    run -1 airpact run --target mine "$ROOT/cases/runtimes/rebuilt_task.lua" --path python --name "a date filter"
    equals "$(jq -c '[.causes[].lies_in]' reports/out/report.json)" '["runtime"]'
}

@test "a callback that is handed a wrapper of the error breaks rule 3" {
    own_runtime
    run -0 airpact run --target mine attempt --name "the callback is handed"
    edit __main__.py '"exception": cause' '"exception": error'
    run -1 airpact run --target mine attempt --name "the callback is handed"
    equals "$(jq -c '[.results[] | [.rule, .parity]] | unique' reports/out/report.json)" '[[3,"match"]]'
    contains "$output" "it is handed RenderError, and not the ZeroDivisionError"
}

@test "a failure that the runtime doesn't name is read from its trace, or from its ending" {
    own_runtime
    edit __main__.py 'print("[example]", error)' 'os.environ["LEOFLOW_TASK_ID"] == "killed" and os.kill(os.getpid(), 9)'
    edit render.py 'raise RenderError(line)' 'raise RenderError("no good")'
    observe >seen.jsonl <<'END'
{"id": "trace", "fields": {"a": "{{ 1 / 0 }}"}}
{"id": "killed", "fields": {"a": "{{ 1 / 0 }}"}, "task": {"id": "killed"}}
END
    equals "$(seen trace .error)" '{"type":"RenderError","message":"no good"}'
    equals "$(seen killed '[.state, .error.type, .log]')" '["failed","signal 9",[]]'
}

@test "a fork and a fresh process agree on 20 scenarios" {
    own_runtime
    airpact list --scenarios attempt jinja2_absence xcom secrets params |
        jq -sc '(length / 20 | floor) as $step | .[range(20) * $step]' >scenarios.jsonl
    observe <scenarios.jsonl | jq -c 'del(.log)' >forked.jsonl
    observe --fresh <scenarios.jsonl | jq -c 'del(.log)' >fresh.jsonl
    equals "$(jq -sc '[length, (map(.executed | values) | unique)]' forked.jsonl)" '[20,[false,true]]'
    diff forked.jsonl fresh.jsonl
}

@test "the runtime is imported once, and nothing reaches the next scenario" {
    own_runtime
    edit context.py 'Context = dict' "open('$PWD/imports', 'a').write('x')\nContext = dict"
    edit context.py '"macros": Macros(),' '"macros": Macros(), "os": os,'
    adapter </dev/null
    local at_start
    at_start=$(<imports)
    rm imports
    observe >seen.jsonl <<'END'
{"id": "first", "variables": {"v": "1"},
 "fields": {"a": "{% do macros.json.encoder.ESCAPE_DCT.clear() %}{% do os.mkdir('left') %}{% do os.environ.update(LEFT='1') %}"}}
{"id": "next", "fields": {"a": "{{ macros.json.encoder.ESCAPE_DCT | length > 0 }} {{ os.listdir() }} {{ os.getenv('LEFT') }} {{ var.value.get('v') }}"}}
END
    equals "$(seen first .executed)" true
    equals "$(seen next .fields.a)" '"True [] None None"'
    equals "$(<imports)" "$at_start"
}

@test "a runtime that reads its variables as it is imported sees each scenario's" {
    own_runtime
    edit context.py 'Context = dict' 'TASK = os.getenv("LEOFLOW_TASK_ID")\nContext = dict'
    edit context.py 'self.task_id = os.environ["LEOFLOW_TASK_ID"]' 'self.task_id = TASK'
    jq -n '("a", "b") | {task: {id: .}, fields: {id: "{{ ti.task_id }}"}}' | observe >seen.jsonl
    equals "$(jq -sc 'map(.fields.id)' seen.jsonl)" '["a","b"]'
}

@test "a hung attempt dies with the adapter" {
    own_runtime
    edit __main__.py 'def save(result: object) -> None:' "def save(result: object) -> None:
    if os.environ['LEOFLOW_TASK_ID'] == 'hang':
        open('$PWD/pid', 'w').write(str(os.getpid()))
        __import__('time').sleep(60)"
    mkfifo pid
    echo '{"fields": {}, "task": {"id": "hang"}}' >scenario.jsonl
    TMPDIR=$PWD PYTHONPATH=$ROOT/harness/adapters:runtime:$EXAMPLE/site-packages \
        "$PYTHON" -m airpact_adapters.dexaflow --module example_runtime <scenario.jsonl 3>&- &
    local attempt
    attempt=$(timeout 60 cat pid)
    kill -KILL $!
    for _ in {1..100}; do
        [[ $(ps -o stat= -p "$attempt") == [^Z]* ]] || return 0
        sleep 0.1
    done
    false
}

@test "each wrong set-up gets one message that says what to fix" {
    own_runtime
    refused 'cannot find the module leoflow_runtime. Set `pythonpath`' --module leoflow_runtime
    refused "agent_python: ./missing is not a program" --agent-python ./missing
    edit __main__.py 'os.execvp("bash", ["bash", "-c", command])' 'os.execv("/bin/sh", ["sh", "-c", command])'
    refused 'without starting the first `bash` on PATH'
    edit context.py 'import json' 'import json, no_such_library'
    refused "No module named 'no_such_library'"
    rm runtime/example_runtime/__main__.py
    refused "is a package and cannot be directly executed"
    refused "is a package and cannot be directly executed" --fresh
    "$PYTHON" -m venv --without-pip bare
    PYTHON=bare/bin/python EXAMPLE=/nonexistent refused "has no Jinja2. Install it"
}

@test "the harness shows a wrong set-up's message once" {
    own_runtime
    rm -r runtime/example_runtime
    run -2 airpact run --target mine --jobs 2 jinja2_absence
    equals "$(grep -c 'cannot find the module example_runtime' <<<"$output")" 1
}

@test "what an image lacks can't be imported or found, even by the runtime's children" {
    own_runtime
    mkdir runtime/airflow
    touch runtime/airflow/__init__.py
    edit __main__.py 'def main() -> None:' 'def main() -> None:
    import importlib.util, subprocess
    for name in ("jinja2", "airflow") * (os.environ["LEOFLOW_TASK_ID"] == "look"):
        status = subprocess.call([sys.executable, "-c", f"import {name}"], stderr=subprocess.DEVNULL)
        print(name, bool(importlib.util.find_spec(name)), name in sys.modules, status)'
    jq -n '({jinja2: false}, {task_sdk: false}) | {image: ., task: {id: "look"}, fields: {a: "{{ 1 }}"}}' >scenarios.json
    for mode in --fresh --module=example_runtime; do
        observe "$mode" <scenarios.json >seen.jsonl
        equals "$(jq -sc '[.[0].log[0], .[0].error.message, .[1].log[1], .[1].fields.a]' seen.jsonl)" \
            '["jinja2 False False 1","No module named '\'jinja2\''","airflow False False 1","1"]'
    done
}

@test "an image that fails to hide Jinja2 is not trusted" {
    own_runtime
    echo 'import sys, importlib.machinery as m; sys.meta_path.append(m.PathFinder)' >runtime/sitecustomize.py
    observe >seen.jsonl <<<'{"id": "a", "image": {"jinja2": false}, "fields": {"a": "{{ 1 }}"}}'
    contains "$(seen a .unsupported)" "jinja2 can be imported although the image lacks it"
}

@test "the Task SDK brings the probe operator's renderer, and the check of a trigger's params" {
    own_runtime
    edit render.py 'getattr(operator, "render_template", render_value)' 'operator.render_template'
    edit render.py '    render = operator.render_template' '    render = lambda *given: operator.render_template(*given)'
    PYTHON=$("$ROOT/ci/install-airflow" 3.3) observe >seen.jsonl <<'END'
{"id": "filter", "fields": {"sql": "{{ logical_date | ds_nodash }} {{ task.owner }} {{ task.table }}"},
 "task": {"attributes": {"owner": "ana", "table": "t"}, "params": {"p": 1}}}
{"id": "failure", "fields": {"sql": "{{ no.such }}"}, "task": {"operator": "Query"}}
{"id": "no sdk", "fields": {"sql": "{{ ds }}"}, "image": {"task_sdk": false}}
{"id": "no jinja2", "fields": {"sql": "plain"}, "image": {"jinja2": false}}
{"id": "fits", "fields": {"a": "{{ params.p }}"}, "run": {"type": "manual", "conf": {"p": 2}}, "dag": {"params": {"p": {"$param": {"maximum": 2}}}}}
{"id": "breaks", "fields": {"a": "{{ params.p }}"}, "run": {"type": "manual", "conf": {"p": 3}}, "dag": {"params": {"p": {"$param": {"maximum": 2}}}}}
{"id": "lacks", "fields": {"a": "{{ params.p }}"}, "run": {"type": "manual"}, "dag": {"params": {"p": {"$param": {}}}}}
END
    equals "$(seen filter .fields.sql)" '"20260120 ana t"'
    contains "$(seen failure '.log[0]')" "template field 'sql' of Query failed to render: UndefinedError"
    contains "$(seen "no sdk" .unsupported)" "the Task SDK, which is absent"
    contains "$(seen "no jinja2" .unsupported)" "lacks Jinja2"
    equals "$(seen fits .fields.a)" '"2"'
    contains "$(seen breaks .unsupported)" "breaks its schema"
    contains "$(seen lacks .unsupported)" "lacks a required param"
}

@test "Jinja2's default is strict with AIRPACT_UNDEFINED, and only then" {
    own_runtime
    echo '{"fields": {"a": "[{{ typo }}]"}, "dag": {"undefined": "strict"}}' >scenario.jsonl
    equals "$(adapter <scenario.jsonl | jq -sc '[.[0].note, .[1].fields.a]')" '[null,"[]"]'
    AIRPACT_UNDEFINED=strict adapter <scenario.jsonl >seen.jsonl
    equals "$(jq -sc '[(.[0].note | test("StrictUndefined")), .[1].error.type]' seen.jsonl)" '[true,"UndefinedError"]'
}
