#!/usr/bin/env bats
# The runtime's examples run as documented.

load common

# runs_as_written PAGE: the commands of its console blocks print what the page shows.
runs_as_written() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    session=$(sed -n '/^```console$/,/^```$/{/^```/!p}' "$ROOT/docs/$1")
    contains "$session" '$ airpact-task '
    printed=$(cd "$ROOT" && bash -c "$(sed -n 's/^\$ //p' <<<"$session")" 2>&1) || true
    equals "$printed" "$(grep -v '^\$ ' <<<"$session")"
}

@test "docs/runtime.md runs as written, and shows every example task" {
    runs_as_written runtime.md
    for task in "$ROOT"/examples/tasks/*.{yaml,json}; do
        grep -qF "airpact-task run ${task#"$ROOT"/}" "$ROOT/docs/runtime.md"
    done
}

@test "docs/shell-quoting.md runs as written" {
    runs_as_written shell-quoting.md
}
