#!/usr/bin/env bats
# How every command reads its command line.

load common

@test "a short option takes its value with or without a space" {
    run -0 airpact run --no-analysis -j1 -tnative-lenient -omy-out attempt
    equals "$(jq -r .target my-out/report.json)" native-lenient
    run -2 airpact list --name -j1
    contains "$output" "no name with '-j1'"
}

@test "the rerun line works for a folder whose name starts with a hyphen" {
    mkdir ./-d
    echo 'require("airpact").case "a" { template = "1" }' >./-d/a.lua
    run -1 airpact run -- ./-d
    rerun=$(sed -n 's/^ *rerun *//p' <<<"$output" | head -1)
    run -1 bash -c "$rerun"
    contains "$output" "1 unexpected"
}
