#!/usr/bin/env bats
# docs/unsupported.md is true: what it shows is refused, and it names all that the context lacks.

load common
load task

# spans COLUMN: the code spans in that column of the table, one a line.
spans() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    awk -F ' [|]( |$)' -v column="$1" '/^[|] / { print $column }' "$ROOT/docs/unsupported.md" |
        grep -o '`[^`]*`' | sed 's/`//g; s/\\|/|/g'
}

@test "every example in docs/unsupported.md fails with UnsupportedError, under both profiles" {
    spans 3 | jq -Rc '{id: .} + if startswith("{\"") then fromjson else {fields: {a: .}} end' >input
    (($(wc -l <input) >= $(grep -c '^| ' "$ROOT/docs/unsupported.md")))
    for profile in strict lenient; do
        observe '"\(.error.type) \(.id)"' --profile "$profile" <input >answers
        equals "$(cat answers)" "$(jq -r '"UnsupportedError \(.id)"' input)"
    done
}

@test "docs/unsupported.md names exactly what airpact context finds lacking on native" {
    run airpact context --target native --out out
    found=$(jq -r '.rows[] | select(any(.cells[]; .status != "same")) | .name' out/context.json |
        sed 's/^task_instance\./ti./' | sort -u)
    [[ $found ]]
    named=$(bash -c "printf '%s\n' $(spans 4 | tr '\n' ' ')" | sort)
    equals "$named" "$found"
}
