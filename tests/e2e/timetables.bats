#!/usr/bin/env bats
# The runtime's timetables against real Airflow's. The nightly job does this for every release.
load common

@test "random schedules give the runs that Airflow's timetables give" {
    python=$("$ROOT/ci/install-airflow" "$("$ROOT/ci/releases" | tail -1)")
    AIRFLOW_HOME=$PWD "$python" -B "$ROOT/tests/timetables/compare.py" \
        "$BUILD/tests/timetables/timetable_driver" 1 1000
}
