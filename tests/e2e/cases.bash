# What the tests of case files and recordings share.

# cases FILE: writes a case file whose line 1 requires the DSL and whose rest is standard input.
cases() {
    mkdir -p "$(dirname "$1")"
    { echo 'local t = require "airpact"' && cat; } >"$1"
}

# Puts a fake interpreter at fake/python.
fake_airflow() {
    mkdir -p fake
    cp "$ROOT/tests/e2e/fixtures/fake-airflow" fake/python
}

# Puts on PATH an installed airpact whose bundled corpus, at $BUNDLE, is empty and ours to change.
own_bundle() {
    local share=$PWD/prefix/share/airpact
    BUNDLE=$share/cases
    mkdir -p prefix/bin "$BUNDLE"
    cp "$BUILD/airpact" prefix/bin
    ln -s "$BUILD/airpact-task" prefix/bin
    ln -s "$ROOT/lua" "$share"
    PATH=$PWD/prefix/bin:$PATH
}
