# What the tests of airpact-task share.

# agent COMMAND...: runs it with what the Dexaflow agent delivers for a scheduled run.
# Leading NAME=VALUE words change that, as for env.
agent() {
    env LEOFLOW_DAG_ID=shop LEOFLOW_TASK_ID=load LEOFLOW_RUN_ID=run-1 LEOFLOW_RUN_TYPE=scheduled \
        LEOFLOW_TS=2026-03-01T06:00:00Z LEOFLOW_DS=2026-03-01 \
        LEOFLOW_DATA_INTERVAL_START=2026-03-01T06:00:00Z LEOFLOW_DATA_INTERVAL_END=2026-03-02T06:00:00Z \
        LEOFLOW_RUN_CONF='{}' LEOFLOW_TRY_NUMBER=2 LEOFLOW_MAX_TRIES=3 "$@"
}

# observe FILTER [OPTION...]: serves standard input, and prints each observation through jq.
observe() {
    airpact-task serve "${@:2}" | tail -n +2 | jq -rc "$1"
}

# await FILE: waits for a process in the background to write it.
await() {
    for _ in {1..500}; do
        [[ -s $1 ]] && return
        sleep 0.02
    done
    return 1
}
