/* The agent leaves out a variable that has nothing to say. So a missing date means "this run has
 * none" under the agent, and "not known" anywhere else. */
#include "attempt/agent.h"

#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

#include "value/containers.h"
#include "value/json.h"
#include "value/unicode.h"

typedef struct {
    Vm *vm;
    Scenario *scenario;
} Reader;

static void learn(const Reader *reader, Facts facts, bool known) {
    if (known) {
        reader->scenario->unknown &= ~facts;
    }
}

/* Each of these says whether the variable is there and sound. */

static bool read_text(const Reader *reader, const char *name, Text *out) {
    const char *text = getenv(name);
    if (!text || vm_failed(reader->vm)) {
        return false;
    }
    if (!*text || !unicode_is_valid(text_of(text))) {
        return vm_fail(reader->vm, &ScenarioError, "%s is %s", name,
                       *text ? "not valid UTF-8" : "empty; give it a value or unset it");
    }
    *out = text_of(text);
    return true;
}

static bool read_date(const Reader *reader, const char *name, Timestamp *out) {
    Text text = TEXT("");
    return read_text(reader, name, &text) && timestamp_read(reader->vm, name, text, out);
}

static bool read_count(const Reader *reader, const char *name, int64_t *out) {
    Text text = TEXT("");
    if (!read_text(reader, name, &text)) {
        return false;
    }
    gint64 count;
    if (!g_ascii_string_to_signed(text.data, 10, 1, G_MAXINT32, &count, NULL)) {
        return vm_fail(reader->vm, &ScenarioError, "%s must be a whole number from 1 up, not '%s'",
                       name, text.data);
    }
    *out = count;
    return true;
}

static bool read_object(const Reader *reader, const char *name, Value *out) {
    Text text = TEXT("");
    if (!read_text(reader, name, &text)) {
        return false;
    }
    Value value = json_decode(reader->vm, text);
    if (is_failed(value)) {
        Error error = vm_take_error(reader->vm);
        return vm_fail(reader->vm, &ScenarioError, "%s cannot be read as JSON: %.*s", name,
                       TEXT_ARG(error.message));
    }
    if (value.kind != VALUE_DICT) {
        return vm_fail(reader->vm, &ScenarioError, "%s must be a JSON object", name);
    }
    *out = value;
    return true;
}

static bool read_run_type(const Reader *reader, Text *out) {
    return read_text(reader, "LEOFLOW_RUN_TYPE", out) &&
           (run_type_exists(*out) ||
            vm_fail(reader->vm, &ScenarioError,
                    "LEOFLOW_RUN_TYPE must be scheduled, manual, backfill or asset_triggered, not "
                    "'%s'",
                    out->data));
}

static void check_day(const Reader *reader, Timestamp logical_date) {
    Timestamp day;
    if (!read_date(reader, "LEOFLOW_DS", &day)) {
        return;
    }
    if (logical_date == NO_DATE) {
        vm_fail(reader->vm, &ScenarioError,
                "LEOFLOW_DS is set without LEOFLOW_TS; set that too, as in 2026-01-20T00:00:00Z");
    } else if (day % G_TIME_SPAN_DAY != 0 || logical_date < day ||
               logical_date - day >= G_TIME_SPAN_DAY) {
        vm_fail(reader->vm, &ScenarioError, "LEOFLOW_DS is not the UTC day of LEOFLOW_TS");
    }
}

static void read_dates(const Reader *reader, bool under_agent) {
    RunSpec *run = &reader->scenario->run;
    run->logical_date = run->data_interval_start = run->data_interval_end = NO_DATE;
    bool dated = read_date(reader, "LEOFLOW_TS", &run->logical_date);
    check_day(reader, run->logical_date);
    learn(reader, FACT_LOGICAL_DATE, dated || under_agent);

    bool starts = read_date(reader, "LEOFLOW_DATA_INTERVAL_START", &run->data_interval_start);
    bool ends = read_date(reader, "LEOFLOW_DATA_INTERVAL_END", &run->data_interval_end);
    learn(reader, FACT_DATA_INTERVAL,
          (starts && ends) || (under_agent && !dated && !starts && !ends));
    learn(reader, FACT_RUN_AFTER, read_date(reader, "LEOFLOW_RUN_AFTER", &run->run_after));
    learn(reader, FACT_RUN_START, read_date(reader, "LEOFLOW_RUN_START_DATE", &run->start_date));
}

static void read_run(const Reader *reader, bool under_agent) {
    RunSpec *run = &reader->scenario->run;
    learn(reader, FACT_RUN_ID, read_text(reader, "LEOFLOW_RUN_ID", &run->id));
    learn(reader, FACT_RUN_TYPE, read_run_type(reader, &run->type));
    learn(reader, FACT_RUN_STATE, read_text(reader, "LEOFLOW_RUN_STATE", &run->state));
    learn(reader, FACT_CONF, read_object(reader, "LEOFLOW_RUN_CONF", &run->conf));
    read_dates(reader, under_agent);
}

static void read_task(const Reader *reader, bool under_agent) {
    TaskSpec *task = &reader->scenario->task;
    task->operator_name = TEXT("BashOperator");
    task->has_failure_callback = false;
    learn(reader, FACT_TASK_ID, read_text(reader, "LEOFLOW_TASK_ID", &task->id));
    learn(reader, FACT_PARAMS, read_object(reader, "LEOFLOW_PARAMS", &task->params) || under_agent);
    learn(reader, FACT_TRY_NUMBER, read_count(reader, "LEOFLOW_TRY_NUMBER", &task->try_number));
    int64_t tries = 1;
    learn(reader, FACT_RETRIES, read_count(reader, "LEOFLOW_MAX_TRIES", &tries));
    task->retries = tries - 1;
}

bool agent_scenario(Vm *vm, Text command, const Release *release, Scenario *scenario) {
    *scenario = scenario_default(release);
    scenario->path = PATH_BASH;
    scenario->environment = environ;
    scenario->unknown = ALL_FACTS & ~(Facts)(FACT_VARIABLES | FACT_CONNECTIONS | FACT_OPERATOR);
    if (!unicode_is_valid(command)) {
        return vm_fail(vm, &ScenarioError, "the command is not valid UTF-8, at byte %zu",
                       unicode_find_invalid(command));
    }
    scenario->fields = dict_new(vm);
    dict_set(vm, scenario->fields, STR("bash_command"), str_value(command));

    Reader reader = {vm, scenario};
    bool under_agent = read_text(&reader, "LEOFLOW_DAG_ID", &scenario->dag.id);
    learn(&reader, FACT_DAG_ID, under_agent);
    read_run(&reader, under_agent);
    read_task(&reader, under_agent);
    return !vm_failed(vm);
}
