# For tests that drive a Python runtime through the dexaflow adapter.

EXAMPLE=$ROOT/examples/python-runtime

setup_file() {
    "$ROOT/ci/install-example"
    # The interpreter itself, since a version manager's shim takes longer to start than Python does.
    PYTHON=$(python3 -c 'import sys; print(sys.executable)')
    export PYTHON
}

# own_runtime [SETTING...]: copies the example into runtime/, as the target `mine`.
own_runtime() {
    rm -rf runtime
    mkdir runtime
    cp -r "$EXAMPLE/example_runtime" runtime
    jq -n --arg python "$PYTHON" --arg example "$EXAMPLE" -r '"targets:
  mine:
    adapter: dexaflow
    python: \($python | tojson)
    module: example_runtime
    pythonpath: \(["runtime", $example + "/site-packages"])
    deviations: [lenient-undefined, null-logical-date, shell-quoting]"' >airpact.yaml
    printf '    %s\n' "$@" >>airpact.yaml
}

# edit FILE OLD NEW: changes the copy. \n in NEW is a newline.
edit() {
    local file=runtime/example_runtime/$1 text
    text=$(<"$file")
    contains "$text" "$2" || return
    printf '%s\n' "${text/"$2"/"${3//\\n/$'\n'}"}" >"$file"
    rm -rf runtime/example_runtime/__pycache__
}

# adapter [OPTION...]: the adapter by itself, on the copy.
adapter() {
    PYTHONPATH=$ROOT/harness/adapters:runtime:$EXAMPLE/site-packages \
        "$PYTHON" -m airpact_adapters.dexaflow --module example_runtime "$@"
}

# observe [OPTION...]: the observations of the scenarios on standard input.
observe() {
    jq -c . | adapter "$@" | tail -n +2
}
