#!/usr/bin/env bats
# Installing from a clone and from the packages. Each installation is used with the clone gone.

load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    git clone --quiet "file://$(git -C "$BATS_TEST_DIRNAME" rev-parse --show-toplevel)" clone
    # Unoptimised, which builds in a third of the time, and is still static.
    cmake -S clone -B clone/build -DCMAKE_BUILD_TYPE=None >/dev/null
    cmake --build clone/build -j "$(nproc)" >/dev/null
    cmake --install clone/build --prefix "$PWD/from clone" >/dev/null
    cpack --config clone/build/CPackConfig.cmake -B packages >/dev/null
    rm -rf clone
}

# works PREFIX
works() {
    run -0 "$1/bin/airpact" run --family macros --family shell
    contains "$output" "PASS"
    [[ -s reports/out/report.html ]]
    diff -r "$ROOT/harness/schemas" "$1/share/airpact/harness/schemas"
    run -0 env LEOFLOW_DS=2026-01-20 LEOFLOW_TS=2026-01-20T00:00:00Z "$1/bin/airpact-task" bash 'echo {{ ds }}'
    equals "$output" 2026-01-20
    run -0 man --warnings -M "$1/share/man" airpact airpact-task
    lacks "$output" "warning"
}

@test "cmake --install, from a clone" {
    works "$BATS_FILE_TMPDIR/from clone"
}

@test "the tarball, whose adapters can record a user's case" {
    tar -xzf "$BATS_FILE_TMPDIR"/packages/airpact-*.tar.gz --strip-components 1
    works "$PWD"
    mkdir mine
    echo 'require("airpact").case "mine" { template = "{{ ds_nodash }}" }' >mine/one.lua
    run -0 bin/airpact record mine
    contains "$output" '"20260120"'
}

@test "the Debian package, which names its libraries" {
    dpkg-deb --extract "$BATS_FILE_TMPDIR"/packages/airpact_*.deb .
    works "$PWD/usr"
    contains "$(dpkg-deb --field "$BATS_FILE_TMPDIR"/packages/airpact_*.deb Depends)" liblua5.4
}

@test "the man page names every command" {
    for command in $(airpact --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        grep -qx ".B $command" "$ROOT/man/airpact.1"
    done
}
