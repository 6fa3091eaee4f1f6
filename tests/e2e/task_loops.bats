#!/usr/bin/env bats
# Ordinary loops that copy or search their result on every turn stay within the limits.

load common
load task

# renders COUNT TEMPLATE RESULT: `x` is a list of that many paths, of 36 characters each.
renders() {
    jq -nc --argjson count "$1" --arg template "{% set x = ti.xcom_pull('e') %}$2" '{fields: {a: $template},
        xcoms: {e: {return_value: [range($count) | "s3://lake/orders/part-\(100000 + .).parquet"]}}}' >input
    equals "$(observe '.error.message // .fields.a' <input)" "$3"
}

# folds COUNT START STEP LENGTH: the length of `ns.v` after it has been set to STEP for each `f`.
folds() {
    renders "$1" "{% set ns = namespace(v=$2) %}{% for f in x %}{% set ns.v = $3 %}{% endfor %}{{ ns.v | length }}" "$4"
}

@test "a loop copies a dict, a list or a string on every turn" {
    folds 6000 '{}' 'dict(ns.v, **{f: 1})' 6000
    folds 3000 '{}' 'dict({f: 1}, **ns.v)' 3000
    folds 9000 '[]' '(ns.v + [f]) | list' 9000
    folds 8000 "''" "(ns.v ~ f ~ ' ') | trim" 288000
    folds 8000 "']'" "ns.v[:-1] ~ f ~ ',]'" 296001
    folds 4000 "x | join(',')" "ns.v | replace(f, f[1:] | upper)" 143999
}

@test "a loop searches a list on every turn" {
    renders 10500 '{% set s = [] %}{% for f in x + x[:9] if f not in s %}{% do s.append(f) %}{% endfor %}{{ s | length }}' 10500
    renders 10000 "{{ x | reject('in', x[:5000]) | list | length }}" 5000
}

@test "a loop that makes garbage without end runs out of steps" {
    renders 0 "{% set s = 'x' * 1000 * 20000 %}{% for i in range(100000) %}{% do s[:-1] ~ i %}{% endfor %}" \
        "the templates take more than 50000000 steps"
}
