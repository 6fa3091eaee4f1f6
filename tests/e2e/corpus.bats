#!/usr/bin/env bats
# The bundled corpus on the bundled runtime, and what the corpus covers.

load common

@test "both profiles pass, with gaps only in the family unsandboxed" {
    for target in native native-lenient; do
        run -0 airpact run --no-analysis --target "$target"
        equals "$(jq -c '[.results[] | select(.standing != "pass") | [.family, .verdict]] | unique' \
            reports/out/report.json)" '[["unsandboxed","loud"]]'
    done
}

@test "native has every key of Airflow's, and no member with another value" {
    run -0 airpact context
    # The repr of a lazy proxy holds an address, so its value is not compared here.
    equals "$(jq -c '[.rows[] | select(.section == "keys") | .cells[].status] | unique' reports/out/context.json)" \
        '["same","unprintable"]'
}

@test "some case exercises each key, macro, filter, test and tag that Airflow has" {
    airpact list --scenarios "$ROOT/cases" | jq -r '.fields, .dag.files | .. | strings' | sort -u >templates
    jq -r '([.keys[] | keys[]] | unique[] | "\\{[{%].*\\b\(.)\\b"),
        (.members.macros.members | keys[] | "\\bmacros\\.\(.)\\b"),
        (.filters | keys[] | "\\| *\(.)\\b"),
        (.tests | keys[] | if test("^\\w") then "\\bis +(not +)?\(.)\\b|(select|reject).*[\"'\'']\(.)[\"'\'']"
                           else "[\"'\'']\(.)[\"'\'']" end),
        (.globals | keys[] | "\\b\(.)\\("),
        (.tags[] | "\\{%[-+]? *\(.)\\b")' "$ROOT/cases/recordings/3.3/context.json" >patterns
    (($(wc -l <patterns) > 150))
    equals "$(while read -r pattern; do grep -qE "$pattern" templates || echo "$pattern"; done <patterns)" ""
}
