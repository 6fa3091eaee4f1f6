#!/usr/bin/env bats
# What `cmake --install` makes of the build under test. tests/packages installs the packages.

load common

setup_file() {
    export PREFIX="$BATS_FILE_TMPDIR/my prefix"
    cmake --install "$BUILD" --prefix "$PREFIX" >/dev/null
}

@test "an installation runs its own corpus and a task, and has its manual pages" {
    run -0 "$PREFIX/bin/airpact" run --family macros
    contains "$output" "PASS"
    [[ -s reports/out/report.html ]]
    contains "$(jq -r '.results[0].file' reports/out/report.json)" "$PREFIX/share/airpact/cases"
    run -0 env LEOFLOW_DS=2026-01-20 LEOFLOW_TS=2026-01-20T00:00:00Z "$PREFIX/bin/airpact-task" bash 'echo {{ ds }}'
    equals "$output" 2026-01-20
    run -0 man --warnings -M "$PREFIX/share/man" airpact airpact-task
    lacks "$output" "warning"
}

@test "whatever in harness/ is not compiled is installed, since it is read at run time" {
    git -C "$ROOT" ls-files harness | grep -vE '\.[ch]$|CMakeLists' >wanted
    (cd "$PREFIX/share/airpact" && xargs ls >/dev/null) <wanted
}

@test "the installed adapters can record a user's case" {
    mkdir mine
    echo 'require("airpact").case "mine" { template = "{{ ds_nodash }}" }' >mine/one.lua
    run -0 "$PREFIX/bin/airpact" record mine
    contains "$output" '"20260120"'
}

@test "a build without the libraries names them all, and how to install them" {
    run -1 env PKG_CONFIG_LIBDIR="$PWD" cmake -S "$ROOT" -B build
    contains "$(tr -s ' \n' ' ' <<<"$output")" "without: glib-2.0 >= 2.70, yaml-0.1, libtommath, jansson >= 2.14, lua5.4"
    contains "$output" "apt-get install gcc pkg-config libglib2.0-dev"
}

@test "the manual pages and the page of commands are current: ci/tabulate-commands writes them" {
    AIRPACT_BUILD=$BUILD "$ROOT/ci/tabulate-commands" --check
}
