#!/usr/bin/env bats
# airpact-task run: skips, and the end of the processes that a command starts.
# shellcheck disable=SC2016 # the dollar signs are for the task's bash

load common
load task

# exits STATUS SETTINGS TRAIL: a command that exits so leaves that trail of tries and callbacks.
exits() {
    rm -f trail
    echo "{path: bash, fields: {bash_command: 'echo try >>trail; exit $1'},
        on_failure_callback: 'echo callback >>trail', $2}" >task.yaml
    run "-$1" airpact-task run task.yaml
    equals "$(xargs <trail)" "$3"
}

# Starts a child in the command's group and one in a session of its own, and lists all three in pids.
write_family() {
    cat >family <<'END'
sleep 60 & echo $! >>started
setsid bash -c 'echo $$ >left; exec sleep 60' &
until [[ -s left ]]; do sleep 0.01; done
echo $$ | cat - started left >all; mv all pids
END
}

await_end_of() {
    for _ in {1..500}; do
        kill -0 "$1" 2>/dev/null || return 0
        sleep 0.02
    done
    return 1
}

@test "exit 99 is a skip: one try and no callback" {
    exits 99 'task: {retries: 1}' try
    equals "$output" "airpact-task: bash exited with status 99; the task is skipped"
}

@test "skip_on_exit_code chooses the statuses that skip" {
    exits 3 'task: {retries: 1, attributes: {skip_on_exit_code: [2, 3]}}' try
    exits 99 'task: {retries: 1, attributes: {skip_on_exit_code: 3}}' 'try try callback'
    exits 99 'task: {attributes: {skip_on_exit_code: null}}' 'try callback'
    exits 4 'dag: {attributes: {default_args: {skip_on_exit_code: 4}}}' try
    printf 'fields: {}\ncommand: [cat]\ntask:\n  attributes: {skip_on_exit_code: "3"}\n' >task.yaml
    run -2 airpact-task run task.yaml
    contains "$output" "task.yaml:4: task.attributes.skip_on_exit_code must be a status"
}

@test "neither the command nor its children outlive a runtime that is killed" {
    write_family
    echo '{fields: {}, command: "trap \"\" TERM; . ./family; wait"}' >task.yaml
    airpact-task run task.yaml 3>&- &
    await pids
    kill -KILL $!
    equals "$(wc -l <pids)" 3
    while read -r pid; do
        await_end_of "$pid"
    done <pids
}

@test "the children of a failed try have ended when the next starts" {
    write_family
    cat >task.yaml <<'END'
fields: {}
command: |
  [[ -e pids ]] || { . ./family; exit 1; }
  while read -r pid; do kill -0 $pid 2>/dev/null && echo running || echo ended; done <pids >seen
task: {retries: 1}
END
    run -0 airpact-task run task.yaml
    equals "$(xargs <seen)" "ended ended ended"
}

@test "what a successful command leaves in the background goes on" {
    echo '{fields: {}, command: "(until [[ -e go ]]; do sleep 0.02; done; echo x >late) &"}' >task.yaml
    airpact-task run task.yaml 3>&-
    touch go
    await late
}
