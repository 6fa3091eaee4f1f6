/* The facts of a task file: the keys that it has beyond a scenario's, and what follows from the
 * keys that it gives. */
#include "airflow/stated.h"

#include "airflow/macros/uuid.h"
#include "airflow/objects/model.h"
#include "airflow/schedule/of_dag.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/ops.h"

static Value as_text(Vm *vm, const char *key, Value value) {
    return value.kind == VALUE_STR ? value
                                   : raise_error_with(vm, &ScenarioError, bad_key(text_of(key)),
                                                      "%s must be text", key);
}

static Value as_optional_text(Vm *vm, const char *key, Value value) {
    return is_none(value) ? NONE : as_text(vm, key, value);
}

static Value as_count(Vm *vm, const char *key, Value value) {
    if (value.kind != VALUE_INT || value.integer < 0) {
        return raise_error_with(vm, &ScenarioError, bad_key(text_of(key)),
                                "%s must be a whole number from 0 up", key);
    }
    return value;
}

static Value as_date(Vm *vm, const char *key, Value value) {
    Timestamp date = 0;
    if (is_failed(as_text(vm, key, value)) || !timestamp_read(vm, key, value_text(value), &date)) {
        return FAILED;
    }
    return instant_value(vm, date, AS_DATETIME);
}

static Value as_uuid(Vm *vm, const char *key, Value value) {
    if (is_failed(as_text(vm, key, value))) {
        return FAILED;
    }
    Value uuid = value_invoke(vm, uuid_module_value(vm, ABSENT), "UUID", &value, 1);
    return vm_catch_any(vm) ? raise_error_with(vm, &ScenarioError, bad_key(text_of(key)),
                                               "%s must be a UUID", key)
                            : uuid;
}

/* Each gives the members whose `key` names it. */
static const struct {
    const char *key;
    Value (*read)(Vm *vm, const char *key, Value value);
} OWN_KEYS[] = {
    {"run.start_date", as_date},
    {"run.clear_number", as_count},
    {"run.note", as_optional_text},
    {"run.team_name", as_optional_text},
    {"dag.folder", as_text},
    {"dag.fileloc", as_text},
    {"dag.relative_fileloc", as_text},
    {"task.instance_id", as_uuid},
    {"task.dag_version_id", as_uuid},
    {"task.hostname", as_text},
    {"task.started_at", as_date},
    {"task.log_url", as_text},
    {"task.reschedule_count", as_count},
};

/* Takes them out of the document, which leaves a scenario. */
static Value take_own_keys(Vm *vm, Value document) {
    Value stated = dict_new(vm);
    for (size_t i = 0; i < COUNT_OF(OWN_KEYS) && !vm_failed(vm); i++) {
        const char *key = OWN_KEYS[i].key;
        const char *dot = strchr(key, '.');
        Value section = dict_find(document, (Text){key, (size_t)(dot - key)});
        if (!is_absent(dict_find(section, text_of(dot + 1)))) {
            Value given = dict_remove(vm, section, str_value(text_of(dot + 1)));
            dict_set(vm, stated, str_value(text_of(key)), OWN_KEYS[i].read(vm, key, given));
        }
    }
    return stated;
}

Value stated_find(const Scenario *scenario, Text key) {
    Value found = scenario->document;
    for (size_t dot; (dot = text_find(key, TEXT("."), 0)) != TEXT_NOT_FOUND;) {
        found = dict_find(found, text_slice(key, 0, dot));
        key = text_from(key, dot + 1);
    }
    return dict_find(found, key);
}

static bool gives(const Scenario *scenario, Fact fact) {
    return !is_absent(stated_find(scenario, text_of(fact_key(fact))));
}

static Facts known_if(bool condition, Facts facts) {
    return condition ? facts : FACT_NONE;
}

static Facts run_facts(const Scenario *scenario) {
    const RunSpec *run = &scenario->run;
    bool has_type = is_given(stated_find(scenario, TEXT("run.type")));
    bool is_dateless = run->logical_date == NO_DATE;
    bool has_date = gives(scenario, FACT_LOGICAL_DATE) && !is_dateless;
    bool has_interval = gives(scenario, FACT_DATA_INTERVAL);
    /* A run that the schedule did not make is due whenever it was triggered. */
    bool is_due_at_end = has_interval && run->data_interval_end != NO_DATE &&
                         !text_is_one_of(run->type, "manual asset_triggered");
    bool has_run_after = is_due_at_end || !is_absent(stated_find(scenario, TEXT("run.run_after")));
    /* The id of a run without a date, or for a partition, holds more than a date. */
    bool has_id_date = scenario->release->names_runs_by_logical_date ||
                       (has_run_after && !is_given(run->partition_key));
    Value previous = stated_find(scenario, TEXT("run.previous_success"));
    bool is_first = is_dateless || (is_given(previous) && count_of(previous) == 0);
    bool has_no_events = has_type && !text_is(run->type, "asset_triggered");
    return known_if(has_type, FACT_RUN_TYPE) |
           known_if(has_date || is_dateless, FACT_LOGICAL_DATE) |
           known_if(has_interval || is_dateless, FACT_DATA_INTERVAL) |
           known_if(run->id.length > 0 || (has_type && has_date && has_id_date), FACT_RUN_ID) |
           known_if(has_run_after, FACT_RUN_AFTER) | known_if(is_first, FACT_PREVIOUS_RUN) |
           known_if(gives(scenario, FACT_PARTITION), FACT_PARTITION) |
           known_if(gives(scenario, FACT_ASSET_EVENTS) || has_no_events, FACT_ASSET_EVENTS);
}

void stated_source_run(Vm *vm, Value given, Scenario *source) {
    /* The facts are worked out as for a task file's own run, whose keys these are not. */
    source->document = dict_new(vm);
    dict_set(vm, source->document, STR("run"), given);
    Facts known = FACT_DAG_ID | (run_facts(source) & ~(Facts)(FACT_ASSET_EVENTS | FACT_PARTITION)) |
                  known_if(!is_absent(dict_find(given, TEXT("conf"))), FACT_CONF);
    source->unknown = ALL_FACTS & ~known;
    source->document = ABSENT;

    const RunSpec *run = &source->run;
    const struct {
        const char *key;
        Value value;
    } members[] = {
        {"run.partition_key", run->partition_key},
        {"run.partition_date", date_or_none(vm, run->partition_date, AS_DATETIME)},
        {"run.triggering_user_name", run->triggering_user_name},
    };
    source->stated = dict_new(vm);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (!is_absent(dict_find(given, text_of(members[i].key + strlen("run."))))) {
            dict_set(vm, source->stated, str_value(text_of(members[i].key)), members[i].value);
        }
    }
}

/* Completes a file that names a scheduled run by its start, as if it had given the dates too. */
static void add_scheduled_dates(Vm *vm, Scenario *scenario) {
    RunSpec *run = &scenario->run;
    Value given = dict_find(scenario->document, TEXT("run"));
    RunDates dates;
    if (is_absent(dict_find(given, TEXT("run_after"))) ||
        !is_given(dict_find(given, TEXT("type"))) ||
        !text_is_one_of(run->type, "scheduled backfill") || gives(scenario, FACT_DATA_INTERVAL) ||
        !scheduled_run_dates(vm, scenario, &dates) ||
        (gives(scenario, FACT_LOGICAL_DATE) && run->logical_date != dates.logical_date)) {
        return;
    }
    run->logical_date = dates.logical_date;
    run->data_interval_start = dates.data_interval_start;
    run->data_interval_end = dates.data_interval_end;
    const Value ends[] = {instant_isoformat(vm, dates.data_interval_start),
                          instant_isoformat(vm, dates.data_interval_end)};
    dict_set(vm, given, STR("logical_date"), instant_isoformat(vm, dates.logical_date));
    dict_set(vm, given, STR("data_interval"), list_of(vm, ends, COUNT_OF(ends)));
}

/* What the runtime itself acts on is true of the attempt, whether or not the file spells it out. */
#define ALWAYS_KNOWN                                                                               \
    (FACT_SETUP | FACT_PARAMS | FACT_CONF | FACT_RUN_STATE | FACT_TRY_NUMBER | FACT_RETRIES |      \
     FACT_MAP_INDEX | FACT_VARIABLES | FACT_CONNECTIONS | FACT_DAG_FILES)

bool stated_read(Vm *vm, Value document, const char *foreign_keys, const Release *release,
                 Scenario *scenario) {
    Value stated = take_own_keys(vm, document);
    if (vm_failed(vm) || !scenario_read_bare(vm, document, foreign_keys, release, scenario)) {
        return false;
    }
    scenario->document = document;
    scenario->stated = stated;
    add_scheduled_dates(vm, scenario);
    Facts known = ALWAYS_KNOWN | run_facts(scenario) |
                  known_if(scenario->dag.id.length > 0, FACT_DAG_ID) |
                  known_if(scenario->task.id.length > 0, FACT_TASK_ID) |
                  known_if(scenario->task.operator_name.length > 0, FACT_OPERATOR) |
                  known_if(gives(scenario, FACT_XCOMS), FACT_XCOMS);
    scenario->unknown = ALL_FACTS & ~known;
    return true;
}
