#!/usr/bin/env bats
# The runtime's timetables against real Airflow's. The nightly job does this for every release.
load common

@test "random schedules give the runs that Airflow's timetables give" {
    python=$("$ROOT/ci/install-airflow" "$("$ROOT/ci/releases" | tail -1)")
    AIRFLOW_HOME=$PWD "$python" -B "$ROOT/tests/timetables/compare.py" \
        "$BUILD/tests/timetables/timetable_driver" 1 1000
}

# shellcheck disable=SC2016 # the dollar signs are YAML's
@test "a task file's dates follow from its schedule and its start, only where they are certain" {
    paris='attributes: {start_date: {$datetime: "2026-01-01T00:00[Europe/Paris]"}}'
    while IFS=';' read -r release setting type dag expected; do
        cat >task.yaml <<END
fields: {a: "{{ ts[5:16] }} {{ data_interval_end | ds }}"}
command: [jq, -r, .a]
run: {type: $type, run_after: "2026-03-02T04:00:00Z"}
dag: {${dag/PARIS/$paris}}
END
        run env ${setting:+"AIRFLOW__SCHEDULER__CREATE_$setting"} \
            airpact-task run --airflow "$release" task.yaml
        contains "$output" "${expected:-add run.logical_date to the task file}"
    done <<'END'
3.3;;scheduled;schedule: "0 4 * * *";03-02T04:00 2026-03-02
2.11;;scheduled;schedule: "0 5 * * *", PARIS;03-01T04:00 2026-03-02
3.3;CRON_DATA_INTERVALS=True;backfill;schedule: {seconds: 3600};03-02T03:00 2026-03-02
3.3;DELTA_DATA_INTERVALS=True;scheduled;schedule: {seconds: 3600};03-02T04:00 2026-03-02
3.3;;scheduled;schedule: {cron_interval: "0 4 * * 1-5"};02-27T04:00 2026-03-02
2.11;;scheduled;schedule: "0 4 * * *";
3.3;;scheduled;schedule: "0 4 * * *", PARIS;
3.3;;scheduled;schedule: "@once";
3.3;;manual;schedule: "0 4 * * *";
END
}
