#!/usr/bin/env bats
# Targets that break down, and what is left of them afterwards.

load common
load faulty

# survives FAULT VERDICT: that one scenario is lost, the rest are judged, and no process remains.
survives() {
    faulty "$1" "timeout: ${TIMEOUT:-60}"
    run -1 airpact run --target faulty cases
    equals "$(verdict demo/second@operator)" "$2"
    equals "$(jq '.summary.match + .summary.deviates' reports/out/report.json)" 12
    nothing_is_left
}

nothing_is_left() {
    equals "$(pgrep -f "^(sleep|yes) $MARK\$" || true)" ""
}

@test "a crash costs one result, and shows the signal and standard error" {
    survives crash crash
    contains "$output" "it died of signal 11"
    contains "$output" "out of luck"
}

@test "an early exit is a crash" {
    survives exit crash
    contains "$output" "it exited with status 3"
}

@test "an exit is a crash even when a child keeps the output open" {
    TIMEOUT=3 survives orphan crash
    contains "$output" "it exited with status 3"
}

@test "a hang is a timeout" {
    TIMEOUT=3 survives hang timeout
}

@test "a flood of output is cut off" {
    survives flood crash
    contains "$output" "without ending the line"
}

@test "a flood of standard error ends in a timeout" {
    TIMEOUT=3 survives chatter timeout
}

@test "garbage is a crash, and is quoted harmlessly" {
    survives garbage crash
    contains "$output" 'Starting up\x1b[2J'
    jq -e . reports/out/report.json >/dev/null
}

@test "a malformed answer is a crash" {
    faulty '.id = "another"'
    run -1 airpact run --target faulty --name third cases
    contains "$output" "does not echo the scenario's id"
    faulty 'del(.fields)'
    run -1 airpact run --target faulty --name third cases
    equals "$(verdicts)" "1 crash"
}

@test "a line that is nearly JSON is told why it is not" {
    printf '%s\n' '{"protocol": 1}' '{"id": NaN}' >lines
    printf 'targets:\n  nan: {command: [cat, ./lines]}\n' >airpact.yaml
    run -1 airpact run --target nan --name third cases
    contains "$output" "invalid token near 'NaN'"
}

@test "a BOM, CRLF, blank lines and members that are written although unset change nothing" {
    cat >loose.sh <<'SH'
printf '\357\273\277'
airpact-task serve | jq -c --unbuffered '{unsupported: "", error: null, fields: null} + .' | sed -u 's/$/\r\n/'
SH
    printf 'targets:\n  loose: {command: [sh, loose.sh], deviations: [shell-quoting]}\n' >airpact.yaml
    run -0 airpact run --target loose cases
}

@test "a target's words cannot start a line of the report" {
    faulty '{id, unsupported: "no\nPASS: forged"}'
    run -1 airpact run --target faulty --name third cases
    lacks "$output" $'\nPASS'
}

@test "a target that exits before it greets is told where it ran" {
    printf 'targets:\n  lost: {command: [sh, -c, "cat airpact.yaml"]}\n' >airpact.yaml
    run -2 airpact run --target lost cases
    contains "$output" "starts in a scratch folder"
}

@test "an engine that the protocol lacks is refused, since rule 4 depends on it" {
    ENGINE=Jinja2 faulty "$NO_FAULT"
    run -2 airpact run --target faulty cases
    contains "$output" 'neither "own" nor "jinja2"'
}

@test "a process that leaves the target's group is killed too" {
    faulty daemon
    run -0 airpact run --target faulty cases
    nothing_is_left
}

@test "an interrupt kills the targets and writes no report" {
    faulty hang "timeout: 600"
    airpact run --target faulty cases &
    local harness=$! status=0
    timeout 60 bash -c "until pgrep -f '^sleep $MARK' >/dev/null; do sleep 0.1; done"
    kill -TERM "$harness"
    wait "$harness" || status=$?
    equals "$status" 143
    nothing_is_left
    [[ ! -e reports ]]
}

@test "restarts are bounded" {
    printf '#!/bin/sh\necho x >>%q\necho "{\\"protocol\\": 1}"\n' "$PWD/starts" >dies
    chmod +x dies
    printf 'targets:\n  dies: {command: [./dies]}\n' >airpact.yaml
    run -1 airpact run --target dies cases
    equals "$(verdicts)" "13 crash"
    equals "$(wc -l <starts)" 12
}

@test "a target that won't start proves nothing" {
    printf 'targets:\n  gone: {command: [./gone]}\n  rude: {command: [echo, hello]}\n' >airpact.yaml
    printf '  mute: {command: [sleep, "%s"], start_timeout: 0.2}\n' "$MARK" >>airpact.yaml
    for name in gone rude mute; do
        run -2 airpact run --target "$name" cases
        contains "$output" "the target '$name' won't start"
    done
    nothing_is_left
}

@test "a target gets a scratch folder, and only the variables that are passed on" {
    printf '{ env; pwd; } >%q\nmkdir -p a/b && chmod 500 a\nexec airpact-task serve\n' "$PWD/seen" >spy.sh
    printf 'targets:\n  spy: {command: [sh, spy.sh], pass_env: [WANTED]}\n' >airpact.yaml
    run -0 env API_TOKEN=hunter2 WANTED=yes airpact run --target spy --name third cases
    lacks "$(<seen)" hunter2
    contains "$(<seen)" WANTED=yes
    contains "$(<seen)" "HOME=$(tail -n 1 seen)"
    [[ ! -e $(tail -n 1 seen) ]]
}

@test "a target inherits no open file, and dies with a harness that is killed" {
    printf 'ls /proc/self/fd >%q\nexec sleep %s\n' "$PWD/open" "$MARK" >waits.sh
    printf 'targets:\n  waits: {command: [sh, waits.sh]}\n' >airpact.yaml
    TMPDIR=$PWD airpact run --target waits cases 9<airpact.yaml <&- &
    timeout 60 bash -c "until pgrep -f '^sleep $MARK' >/dev/null; do sleep 0.1; done"
    kill -KILL $!
    timeout 60 bash -c "while pgrep -f '^sleep $MARK' >/dev/null; do sleep 0.1; done"
    equals "$(xargs <open)" "0 1 2 3" # the last is the folder that ls reads
}
