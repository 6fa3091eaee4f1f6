#!/usr/bin/env bats
# airpact-task bash: the agent's environment, and becoming bash.
# shellcheck disable=SC2016,SC2154 # the dollar signs are for the task's bash; run sets stderr

load common
load task

@test "a templated task runs with nothing but bash on PATH" {
    mkdir bin
    ln -s "$(command -v bash)" bin/bash
    run -0 env -i PATH="$PWD/bin" LEOFLOW_DAG_ID=shop LEOFLOW_TS=2026-01-31T00:00:00Z \
        "$BUILD/airpact-task" -u -m leoflow_runtime --bash 'echo {{ macros.ds_add(ds, 1) }}'
    equals "$output" 2026-02-01
}

@test "every delivered fact reaches the template" {
    run -0 agent LEOFLOW_PARAMS='{"n": 5, "who": "é"}' LEOFLOW_RUN_CONF='{"n": 5}' LEOFLOW_RUN_STATE=running \
        LEOFLOW_RUN_AFTER=2026-03-02T06:00:00Z LEOFLOW_RUN_START_DATE=2026-03-02T06:00:07Z \
        AIRFLOW_VAR_MY-KEY=v AIRFLOW_CONN_DB=postgres://app@db.invalid:5432/shop airpact-task bash '
echo {{ dag.dag_id }} {{ task.task_id }} {{ run_id }} {{ dag_run.run_type.value }} {{ ti.try_number }}/{{ ti.max_tries }}
echo {{ ds }} {{ ts }} {{ data_interval_end }} {{ dag_run.run_after.hour }} {{ dag_run.start_date.second }}
echo {{ params.who }} {{ dag_run.conf.n + 1 }} {{ var.value["my-key"] }} {{ var.value.get("other", "none") }} {{ conn.db.port }}
echo $AIRFLOW_CTX_DAG_ID $AIRFLOW_CTX_TASK_ID $AIRFLOW_CTX_DAG_RUN_ID $AIRFLOW_CTX_LOGICAL_DATE $AIRFLOW_CTX_TRY_NUMBER'
    equals "$output" "shop load run-1 scheduled 2/2
2026-03-01 2026-03-01T06:00:00+00:00 2026-03-02 06:00:00+00:00 6 7
é 6 v none 5432
shop load run-1 2026-03-01T06:00:00+00:00 2"
}

@test "a fact that is not delivered fails, even behind default and in the lenient profile" {
    for fact in 'ti.xcom_pull("a")' prev_start_date_success prev_data_interval_end_success ti.map_index \
        ti.start_date dag_run.start_date dag_run.run_after task.owner dag.description ti.log_url \
        triggering_asset_events; do
        run -1 agent airpact-task bash --profile lenient "touch made; echo {{ $fact | default(1) }}"
        contains "$output" "failed to render: UnsupportedError"
    done
    [[ ! -e made ]]
}

@test "a missing date is none under the agent, and unknown without it" {
    run -0 env LEOFLOW_DAG_ID=shop airpact-task bash 'echo {{ ds | default("none") }} {{ dag_run.data_interval_end }}'
    equals "$output" "none None"
    for fact in ds dag_run.logical_date params run_id dag.dag_id; do
        run -1 airpact-task bash "echo {{ $fact | default(1) }}"
        contains "$output" UnsupportedError
    done
}

@test "malformed context is an error that names the variable" {
    for setting in LEOFLOW_TS=yesterday LEOFLOW_DS=2026-03-02 LEOFLOW_PARAMS='{"a":' LEOFLOW_RUN_CONF='[]' \
        LEOFLOW_TRY_NUMBER=0 LEOFLOW_MAX_TRIES=2x LEOFLOW_RUN_TYPE=cron LEOFLOW_TASK_ID= \
        LEOFLOW_RUN_ID=$'\xff' LEOFLOW_DATA_INTERVAL_END=2026-13-01; do
        run -2 agent "$setting" airpact-task bash 'touch made {{ ds }}'
        contains "$output" "airpact-task: ${setting%%=*} "
    done
    [[ ! -e made ]]
}

@test "input, both outputs and the exit status are bash's" {
    run -42 --separate-stderr agent airpact-task bash 'cat; echo {{ ds }} >&2; exit {{ 6 * 7 }}' <<<piped
    equals "$output" piped
    equals "$stderr" 2026-03-01
}

@test "the process becomes bash, so a signal reaches the task" {
    airpact-task bash 'trap "exit {{ 7 }}" TERM; echo $$ >pid; while :; do sleep 0.02; done' 3>&- &
    await pid
    equals "$(cat pid)" $!
    kill -TERM $!
    status=0
    wait $! || status=$?
    equals $status 7
}

@test "a hostile value arrives intact, through macros and blocks too" {
    value=$'it\'s "$(touch M)" `touch M`; touch M \\'
    run -0 agent LEOFLOW_PARAMS="$(jq -nc --arg v "$value" '{v: $v}')" airpact-task bash '
{%- macro same(x) %}{{ x }}{% endmacro %}{% macro around() %}{{ caller() }}{% endmacro %}
{%- set held %}{{ params.v }}{% endset -%}
printf "%s\n" {{ params.v | safe }} "{{ same(params.v) }}" '\''{{ held }}'\'' {% call around() %}{{ params.v }}{% endcall %}
cat <<END
{% filter string %}{{ params.v }}{% endfilter %}
END'
    equals "$output" "$(printf '%s\n' "$value" "$value" "$value" "$value" "$value")"
    [[ ! -e M ]]
}

@test "a failure is one line, then each place that led to it, and nothing runs" {
    mkdir lib
    printf '{%% macro share(n) %%}\n\t日本 {{ n.total }}\n{%% endmacro %%}' >lib/macros.j2
    run -1 --separate-stderr agent airpact-task bash --searchpath lib \
        $'touch made\n{% from "macros.j2" import share %}echo {{ share(none) }}'
    equals "$output" ""
    equals "$stderr" "template field 'bash_command' of BashOperator failed to render: UndefinedError: 'None' has no attribute 'total'
  in file 'macros.j2', line 2:
     日本 {{ n.total }}
             ^^^^^^^
  reached from field 'bash_command', line 2:
    {% from \"macros.j2\" import share %}echo {{ share(none) }}
                                               ^^^^^^^^^^^"
    [[ ! -e made ]]
}

@test "newlines and control characters in an error cannot drive a terminal" {
    run -1 agent LEOFLOW_PARAMS='{"v": "\n\u001b[2J\u009b\u202e"}' airpact-task bash \
        $'\e[1m{{ macros.datetime.strptime("2026" ~ params.v, "%Y") }}'
    contains "${lines[0]}" 'ValueError: unconverted data remains: \n\x1b[2J\x9b\u202e'
    contains "${lines[2]}" '\x1b[1m{{'
    lacks "$output" $'\e'
}

@test "secrets from the environment are masked in errors, and reach the task whole" {
    export AIRFLOW_CONN_DB=postgres://app:p%40ss-word@db.invalid AIRFLOW_VAR_API_KEY=key-12345
    run -1 agent airpact-task bash 'echo {{ {}[conn.db.password ~ " " ~ var.value.api_key].x }}'
    contains "${lines[0]}" "*** ***"
    lacks "$output" ss-word
    run -0 agent airpact-task bash 'echo {{ conn.db.password }}'
    equals "$output" p@ss-word
}

@test "a secret is masked as a URL or bytes spell it, and line by line" {
    local spelling secrets=('AIRFLOW_CONN_DB=postgres://app:%C3%A9%2Fpass!@db.invalid'
        AIRFLOW_VAR_PRIVATE_KEY=$'line-one\nline-two')
    for spelling in 'conn.db.password | urlencode' 'conn.db.password.encode()' 'var.value.private_key.split()[1]'; do
        run -1 agent "${secrets[@]}" airpact-task bash "echo {{ {}[$spelling] }}"
        contains "${lines[0]}" "***'"
    done
}

@test "a command that ends like a script's name is told how to run" {
    run -1 agent airpact-task bash 'cd {{ ds }} && ./load.sh'
    contains "${lines[0]}" TemplateNotFound
    contains "${lines[0]}" "end it with a space"
}

@test "a script is read from the search path alone" {
    mkdir jobs
    echo 'echo {{ ds }}' >jobs/day.sh
    echo 'echo outside' >outside.sh
    run -0 agent AIRPACT_SEARCHPATH=jobs airpact-task -u -m leoflow_runtime --bash day.sh
    equals "$output" 2026-03-01
    run -1 agent airpact-task bash --searchpath jobs ../outside.sh
    contains "$output" TemplateNotFound
}

@test "without a search path, a template cannot take a file for missing" {
    run -1 agent airpact-task bash 'echo {% include "extra.j2" ignore missing %}{{ ds }}'
    contains "$output" UnsupportedError
}

@test "a command too long for one argument still runs" {
    run -0 agent airpact-task bash 'v={{ "x" * 300000 }}; echo {{ "length" }} $(printf %s $v | wc -c); cat' <<<piped
    equals "$output" $'length 300000\npiped'
}

@test "a command that cannot start says why" {
    run -127 agent PATH=/nowhere "$BUILD/airpact-task" bash 'echo {{ ds }}'
    contains "$output" "cannot start bash"
}

@test "the template's literals are code, and data gives several words only when it is split" {
    touch a.tmp b.tmp
    run -0 agent LEOFLOW_PARAMS='{"full": false, "files": ["x", "y z"], "flags": "-j 4", "none": "", "glob": "*.tmp"}' \
        airpact-task bash "show() { printf '<%s>' \"\$@\"; echo; }
show run {{ '--full-refresh' if params.full else '' }} {{ params.get('depth', '-d 1') }}
show {{ params.files | join(' ') }}
show {{ params.flags }} {{ params.flags.split() | join(' ') }}
show {{ params.none }} {{ params.none or '' }} {{ params.glob }}
pattern=\"{{ params.glob }}\"; show \$pattern
{% for f in params.files %}show {{ f }}{{ ' && ' if not loop.last }}{% endfor %}"
    equals "$output" "<run><-d><1>
<x><y z>
<-j 4><-j><4>
<><*.tmp>
<a.tmp><b.tmp>
<x>
<y z>"
}

@test "formatting does not make data part of a whole script" {
    for script in "'echo %s' % v" "'echo %s %s' % (v, 1)" "'echo %(a)s' % {'a': v}" "'echo {}'.format(v)" \
        "'echo {a}'.format(a=v) | trim" "'echo %s' | format(v)" "'echo V' | replace('V', v)" \
        "('echo ' ~ v) | replace('_', '-') | lower" "' ' ~ 'echo %s' % v" "'echo V' | lower | replace('v', v)" \
        "'echo %s %%s' % 'day' % v" "'%s' % ('echo ' ~ v)" "('echo ' ~ v ~ ';')[:-1]"; do
        template="{% set v = params.v %}s=\"{{ $script }}\"; bash -c \"\$s\""
        run -0 agent LEOFLOW_PARAMS='{"v": "2026-03-01"}' airpact-task bash "$template"
        contains "$output" 2026-03-01
        run -1 agent LEOFLOW_PARAMS='{"v": "1; touch ran"}' airpact-task bash "$template"
        contains "$output" "a script for an inner shell"
    done
    run -1 agent LEOFLOW_PARAMS='{"v": "; touch ran"}' airpact-task bash "bash -c {{ ('echo %s' % 1) ~ params.v }}"
    contains "$output" "a script for an inner shell"
    run -0 agent LEOFLOW_PARAMS='{"v": "echo a; echo b"}' airpact-task bash 'bash -c {{ params.v | upper | lower }}'
    equals "$output" $'a\nb'
}

@test "values that one tag puts together are each part of a script" {
    names='{% set a, b = params.a, params.b %}{% macro both() %}{{ a }}{{ b }}{% endmacro %}'
    for script in '{{ a ~ b }}' '{{ a + b }}' '{{ [a, b] | join }}' "{{ ''.join([a, b]) }}" '{{ both() }}' \
        "{{ ' ' ~ a ~ b }}" "{{ (' ' ~ a ~ b) | trim }}" '{{ (a ~ b) | lower }}' '{{ (a ~ b)[:99] }}' \
        '{{ (a ~ b).splitlines()[0] }}' "{{ ('ec' ~ b).split(',') | first }}" '{{ a | replace(a, a ~ b) }}' \
        "{{ params.format % b }}" '{{ params.format | format(b) }}' "{{ params.format.replace('%s', b) }}" \
        "{% autoescape true %}{{ 'ec' ~ b }}{% endautoescape %}" \
        "{% autoescape true %}{{ [a, b] | join('' | safe) }}{% endautoescape %}"; do
        template="$names bash -c \"$script\""
        run -0 agent LEOFLOW_PARAMS='{"a": "ec", "b": "ho", "format": "ec%s"}' airpact-task bash "$template"
        run -1 agent LEOFLOW_PARAMS='{"a": "ec", "b": "ho; touch ran", "format": "ec%s"}' airpact-task bash "$template"
        contains "$output" "a script for an inner shell"
    done
    [ ! -e ran ]
}

@test "one value stays a whole script beside other values" {
    for template in "{{ 'bash -c ' ~ params.script ~ ' _ ' ~ params.v }}" \
        "bash -c {{ params.script | replace('#', '') ~ '' }} _ {{ params.v ~ params.none }}"; do
        run -0 agent LEOFLOW_PARAMS='{"script": "echo \"$1\"", "v": "a; b", "none": ""}' airpact-task bash "$template"
        equals "$output" 'a; b'
    done
}
