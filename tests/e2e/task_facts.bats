#!/usr/bin/env bats
# airpact-task makes up no value: what a task file leaves out, doubtful YAML, and the local zone.
# shellcheck disable=SC2016 # the dollar signs are for the task's bash

load common

# task EXPRESSION KEYS: a task file that prints the expression, with these further keys.
task() {
    printf 'fields:\n  a: >-\n    {{ %s }}\ncommand: [jq, -r, .a]\n%b\n' "$1" "$2" >task.yaml
}

@test "a fact that is left out fails and names its key, and that key gives it" {
    while IFS=';' read -r expression key given expected; do
        task "($expression) | default(1)" ''
        run -1 airpact-task run --profile lenient task.yaml
        contains "$output" "is not known; add $key to the task file"
        task "$expression" "$given"
        run -0 airpact-task run task.yaml
        equals "$output" "$expected"
    done <<'END'
ds;run.logical_date;run: {logical_date: 2026-03-01};2026-03-01
logical_date.day;run.logical_date;run: {logical_date: 2026-03-01};1
data_interval_end | ds;run.data_interval;run: {data_interval: [2026-03-01, 2026-03-02]};2026-03-02
dag.dag_id;dag.id;dag: {id: shop};shop
task.task_id;task.id;task: {id: purge};purge
ti.stats_tags.task_id;dag.id and task.id;dag: {id: shop}\ntask: {id: purge};purge
run_id;run.id;run: {id: r1};r1
dag_run.run_type.value;run.type;run: {type: manual};manual
dag_run.run_after.day;run.run_after;run: {run_after: 2026-03-04};4
dag_run.start_date.day;run.start_date;run: {start_date: 2026-03-05};5
dag_run.clear_number;run.clear_number;run: {clear_number: 2};2
dag_run.note;run.note;run: {note: null};None
dag_run.triggering_user_name;run.triggering_user_name;run: {triggering_user_name: ops};ops
dag_run.team_name;run.team_name;run: {team_name: data};data
partition_key;run.partition_key;run: {partition_key: eu};eu
partition_date.day;run.partition_date;run: {partition_date: 2026-03-06};6
prev_start_date_success or 'never';run.previous_success.start_date;run: {previous_success: {start_date: 2026-02-28}};2026-02-28 00:00:00+00:00
triggering_asset_events | length;run.asset_events;run: {asset_events: []};0
ti.xcom_pull('a');xcoms;xcoms: {a: {return_value: 7}};7
ti.hostname;task.hostname;task: {hostname: node-1};node-1
ti.id.hex[:4];task.instance_id;task: {instance_id: 0195aaaa-0000-7000-8000-000000000000};0195
ti.dag_version_id.version;task.dag_version_id;task: {dag_version_id: 0195aaaa-0000-7000-8000-000000000000};7
ti.start_date.day;task.started_at;task: {started_at: 2026-03-07};7
ti.log_url;task.log_url;task: {log_url: /logs/1};/logs/1
task_reschedule_count;task.reschedule_count;task: {reschedule_count: 3};3
task.task_type;task.operator;task: {operator: PurgeOperator};PurgeOperator
task.owner;task.attributes.owner;task: {attributes: {owner: ops}};ops
ti.queue;task.attributes.queue;dag: {attributes: {default_args: {queue: big}}};big
task.retry_delay;task.attributes.retry_delay;retry_delay: 90;0:01:30
task.upstream_task_ids | list;task.upstream;task: {upstream: [a]};['a']
inlets | length;task.inlets;task: {inlets: [{name: a}]};1
dag.description;dag.attributes.description;dag: {attributes: {description: null}};None
dag.tags | sort;dag.attributes.tags;dag: {attributes: {tags: [b, a]}};['a', 'b']
dag.timezone.name;dag.attributes.start_date;dag: {attributes: {start_date: {$datetime: 2026-01-01}}};UTC
dag.schedule;dag.schedule;dag: {schedule: "@daily"};@daily
dag.folder;dag.folder;dag: {folder: /opt/dags};/opt/dags
dag.fileloc;dag.fileloc;dag: {fileloc: /opt/dags/a.py};/opt/dags/a.py
END
}

@test "what follows from a task file is known" {
    while IFS=';' read -r expression given expected; do
        task "$expression" "$given"
        run -0 airpact-task run task.yaml
        equals "$output" "$expected"
    done <<'END'
[params, dag_run.conf, ti.try_number, ti.max_tries, ti.map_index];;[{}, {}, 1, 0, -1]
run_id;run: {type: backfill, logical_date: 2026-03-01, data_interval: [2026-03-01, 2026-03-02]};backfill__2026-03-02T00:00:00+00:00
run_id;run: {type: manual, logical_date: 2026-03-01, run_after: 2026-03-04};manual__2026-03-04T00:00:00+00:00
(triggering_asset_events.values() | first | first).source_dag_run.logical_date | ds;run: {asset_events: [{asset: {name: a}, source_dag_id: d, source_run_id: r, source_dag_run: {logical_date: 2026-03-08}}]};2026-03-08
dag_run.run_after.day;run: {data_interval: [2026-03-01, 2026-03-02]};2
[ds is defined, dag_run.data_interval_end];run: {logical_date: null};[False, None]
prev_end_date_success or 'never';run: {previous_success: {}};never
dag_run.consumed_asset_events;run: {type: manual};[]
ti.max_tries;dag: {attributes: {default_args: {retries: 2}}};2
END
}

@test "what does not follow from a task file stays unknown" {
    while IFS=';' read -r expression given message; do
        task "$expression" "$given"
        run -1 airpact-task run task.yaml
        contains "$output" "$message"
    done <<'END'
run_id;run: {type: scheduled, logical_date: 2026-03-01};add run.id
run_id;run: {type: asset_triggered, logical_date: null, run_after: 2026-03-01};add run.id
(triggering_asset_events.values() | first | first).source_dag_run.conf;run: {asset_events: [{asset: {name: a}, source_dag_id: d, source_run_id: r, source_dag_run: {}}]};'source_dag_run.conf' needs the run's conf
ds;run: {data_interval: [2026-03-01, 2026-03-02]};add run.logical_date
run_id;run: {type: manual, logical_date: null};add run.id
run_id;run: {logical_date: 2026-03-01};add run.id
dag_run.run_after;run: {type: manual, data_interval: [2026-03-01, 2026-03-02]};add run.run_after
prev_end_date_success;run: {previous_success: {start_date: 2026-02-28}};add run.previous_success.end_date
(triggering_asset_events.values() | first)[0].timestamp;run: {asset_events: [{asset: {name: a}}]};add run.asset_events[].timestamp
dag_run.consumed_asset_events[0].source_dag_id;run: {asset_events: [{asset: {name: a}}]};add run.asset_events[].source_dag_id
task;task: {id: purge};add task.operator
dag.task_ids;task: {id: purge};a task file cannot give
ti.xcom_pull('a', include_prior_dates=true);xcoms: {};a task file cannot give
ti.xcom_pull('a', dag_id='other');xcoms: {}\ndag: {id: shop};a task file cannot give
END
}

@test "no sample reaches the command's environment or the log" {
    echo '{fields: {}, command: "env | grep ^AIRFLOW_CTX"}' >task.yaml
    AIRFLOW_CTX_DAG_ID=stale run -0 airpact-task run task.yaml
    equals "$output" AIRFLOW_CTX_TRY_NUMBER=1
    task missing ''
    run -1 airpact-task run task.yaml
    contains "$output" "template field 'a' failed to render"
}

@test "the lenient profile does not take an unknown date for none" {
    run -1 airpact-task bash --profile lenient 'echo {{ logical_date }}'
    contains "$output" UnsupportedError
}

@test "a bare YAML value with two readings is refused by line, and is text in quotes" {
    for word in yes Yes YES no No NO on On ON off Off OFF; do
        task params.v "dag: {params: {v: $word}}"
        run -2 airpact-task run task.yaml
        contains "$output" "task.yaml:5: a bare $word is ambiguous"
        task params.v "dag: {params: {v: '$word'}}"
        equals "$(airpact-task run task.yaml)" "$word"
    done
    task 'params.on ~ var.value.country' 'dag: {params: {on: 1}}\nvariables: {country: NO}'
    equals "$(airpact-task run task.yaml)" 1NO
    task 'params.values() | join(" ")' 'dag: {params: {a: +5, b: 1_000, c: 01234}}'
    equals "$(airpact-task run task.yaml)" "+5 1_000 01234"
}

@test "bash and run obey TZ as Python does, and serve does not" {
    template='{% set d = macros.datetime %}{{ d.fromtimestamp(0) }} {{ d(2026, 7, 1).astimezone() }}'
    template+=' {{ d(2026, 10, 25, 2, 30, fold=1).timestamp() }} {{ macros.time.localtime(0).tm_zone }}'
    template+=' {{ d(2026, 7, 1, tzinfo=macros.dateutil.tz.tzlocal()).utcoffset() }}'
    paris='1970-01-01 01:00:00 2026-07-01 00:00:00+02:00 1792891800.0 CET 2:00:00'
    for zone in Europe/Paris :Europe/Paris CET-1CEST,M3.5.0,M10.5.0/3; do
        equals "$(TZ=$zone airpact-task bash "echo $template")" "$paris"
    done
    task "logical_date ~ ' ' ~ logical_date.in_tz('local')" 'run: {logical_date: 2026-03-01}'
    equals "$(TZ=Asia/Tokyo airpact-task run task.yaml)" '2026-03-01 00:00:00+00:00 2026-03-01 09:00:00+09:00'
    served=$(echo '{"fields": {"a": "{{ macros.datetime.fromtimestamp(0) }}"}}' | TZ=Asia/Tokyo airpact-task serve)
    contains "$served" '1970-01-01 00:00:00'
}

@test "a TZ that is not installed fails only a template that reads local time" {
    TZ=Europe/Atlantis run -1 airpact-task bash 'echo {{ macros.datetime.now() }}'
    contains "$output" "TZ names the zone 'Europe/Atlantis', which is not installed"
    TZ=Europe/Atlantis run -0 airpact-task bash 'echo {{ macros.datetime.utcnow() }}'
}

@test "a default time zone other than UTC fails only what it would change" {
    export AIRFLOW__CORE__DEFAULT_TIMEZONE=Asia/Tokyo
    for expression in dag.timezone dag.start_date; do
        task "$expression" 'dag: {attributes: {start_date: {$datetime: "2026-03-01T00:00:00"}}}'
        run -1 airpact-task run task.yaml
        contains "$output" "AIRFLOW__CORE__DEFAULT_TIMEZONE is 'Asia/Tokyo'"
        AIRFLOW__CORE__DEFAULT_TIMEZONE=UTC run -0 airpact-task run task.yaml
    done
    task 'dag.timezone.name ~ dag.start_date.day' 'dag: {attributes: {start_date: {$datetime: "2026-03-01T00:00:00Z"}}}'
    equals "$(airpact-task run task.yaml)" UTC1
}

@test "on Airflow 2, a run's id follows from its logical date" {
    task run_id 'run: {type: scheduled, logical_date: 2026-03-01}'
    run -0 airpact-task run --airflow 2.11 task.yaml
    equals "$output" scheduled__2026-03-01T00:00:00+00:00
}

@test "a broken map_index_template fails the task after its command, unless that skips" {
    task 7 'task: {attributes: {map_index_template: "{{ shelf }}"}}\non_failure_callback: echo called'
    run -1 airpact-task run task.yaml
    equals "${lines[0]}" 7
    contains "$output" "map_index_template failed to render: UndefinedError: 'shelf' is undefined"
    contains "$output" called
    sed -i 's/^command: .*/command: exit 99/' task.yaml
    run -99 airpact-task run task.yaml
    [[ $output != *called* ]]
}
