#!/usr/bin/env bats
# The values of pass_env reach the target, and nothing that airpact prints or writes.
# shellcheck disable=SC2016 # variables of jq and of the target's shell

load common
load faulty

export TOKEN="zq7:kx9'vw3\"jy5" URL=postgres://app:gh4%2Fmb8@db/x PIN=907311

# nothing_leaked: not even a piece, in the last output or in any file.
nothing_leaked() {
    echo "$output" >output.txt
    run -1 grep -rE 'zq[7…]|kx[9…]|vw[3…]|jy[5…]|gh[4…]|mb[8…]|907311' output.txt reports gaps.yaml
}

setup_files() {
    mkdir reports && echo "gaps: []" >gaps.yaml
}

# shell_target SCRIPT: the target `sh`, which greets and then runs it.
shell_target() {
    printf '%s\n' "echo '{\"protocol\": 1}'" "$1" >target.sh
    echo 'targets: {sh: {command: [sh, target.sh], pass_env: [TOKEN, URL, PIN]}}' >airpact.yaml
}

@test "standard error and a broken line are masked, also where they are cut" {
    setup_files
    for script in 'echo "with $TOKEN" >&2' 'printf "%s%4090s" "$TOKEN" . >&2' \
        'printf "%110s%s\n" . "$TOKEN"' 'echo "{$TOKEN"' 'echo "bad password gh4/mb8" >&2'; do
        shell_target "read -r line; $script"
        run -1 airpact run --target sh --id demo/third@operator cases
        contains "$(<reports/out/report.json)" '***'
        nothing_leaked
    done
}

@test "a credential is masked when it is taken out of a connection" {
    setup_files
    shell_target 'read -r line; echo "db refuses gh4/mb8" >&2'
    for connection in '{"host": "db", "password": "gh4/mb8"}' '{"extra": {"tokens": ["gh4\/mb8"]}}' \
        '{"extra": "{\"api_key\": \"gh4/mb8\"}"}' '{"url": "pg://u:gh4%2Fmb8@db"}' 'http://db?host=db&api_key=gh4%2Fmb8' \
        '{"extra": {"bearer": "gh4/mb8"}}' '{"Webhook-URL": "gh4/mb8"}' 'my_db://u:gh4%2Fmb8@db' \
        'pg://u:gh4%2Fmb8@db/100%' 'http://db?__extra__=%7B%22token%22%3A+%22gh4%2Fmb8%22%7D'; do
        URL=$connection run -1 airpact run --target sh --id demo/third@operator cases
        contains "$output" 'db refuses ***'
        nothing_leaked
    done
}

@test "a value is masked as Python's JSON, HTML and a query spell it" {
    setup_files
    for spelling in 'zq7\u00e9 &kx9' 'zq7é &amp;kx9' 'zq7%C3%A9+%26kx9'; do
        shell_target "read -r line; printf 'no %s' '$spelling' >&2"
        TOKEN='zq7é &kx9' run -1 airpact run --target sh --id demo/third@operator cases
        contains "$output" 'no ***'
        nothing_leaked
    done
}

@test "a variable that is not there to pass on keeps its value from env" {
    echo 'targets: {sh: {command: [sh, -c, "echo mode=$MODE >&2"], env: {MODE: plain}, pass_env: [MODE]}}' >airpact.yaml
    run -2 env -u MODE airpact run --target sh cases
    contains "$output" mode=plain
}

@test "a target that won't start is masked" {
    setup_files
    shell_target ''
    echo 'echo "no way to $URL" >&2' >target.sh
    run -2 airpact run --target sh cases
    contains "$output" "no way to ***"
    nothing_leaked
}

@test "fields, errors and logs are masked in reports and known gaps, and the pins hold" {
    setup_files
    faulty 'if .id == "canary" then .
        elif .id == "demo/first@operator" then .fields.text = {(env.TOKEN): (env.PIN | tonumber)}
        elif .id == "demo/second@operator" then {id, unsupported: env.URL}
        elif .id == "demo/third@operator" then
            {id, state: "failed", executed: false, error: {type: "E", message: "no \(env.TOKEN | tojson)"}}
        elif .id == "demo/third@python" then .fields.text = "x" * 145 + env.TOKEN
        else .log += [env.TOKEN | @sh] end' "pass_env: [TOKEN, URL, PIN]"
    run -1 airpact run --target faulty cases
    equals "$(member demo/first@operator got)" '{"text":{"***":"***"}}'
    nothing_leaked
    run airpact strict --target faulty cases
    contains "$output" '***'
    nothing_leaked
    run -0 airpact accept --target faulty --reason r cases
    nothing_leaked
    PIN=55501 run -0 airpact run --target faulty cases
}

@test "the context matrix is masked" {
    setup_files
    shell_target 'exec jq -c --unbuffered "{id, state: \"failed\", executed: false, error: {type: \"E\", message: env.TOKEN}}"'
    run -1 airpact context --target sh
    contains "$output" 'E: ***'
    nothing_leaked
}

@test "a value that is also ordinary text changes no verdict and no field" {
    faulty "$NO_FAULT" "pass_env: [YEAR, WORD, DAY]"
    YEAR=2026 WORD=field DAY=20 run -0 airpact run --target faulty cases
    contains "$(member demo/second@operator target)" 2026-01-21
}
