/* A task's scenario has two forms, which must agree: JSON, which a command can add to or send to a
 * target, and the runtime's struct, which lint makes anew for each evaluation. */
#include "dags/symbolic/scenario.h"

#include "airflow/tags.h"
#include "dags/symbolic/opaque.h"
#include "support/json.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/str.h"

const char *const RUN_KIND_NAMES[] = {"scheduled", "asset_triggered", "manual", "backfill", NULL};

bool dag_has_runs(const Dag *dag, RunKind kind, const Release *release) {
    if (kind == RUN_MANUAL) {
        return true;
    }
    if (kind == RUN_ASSET_TRIGGERED) {
        return dag->runs_on_assets;
    }
    if (dag->schedule == SCHEDULE_DEFAULT) {
        return release->schedules_daily_by_default;
    }
    return dag->schedule != SCHEDULE_NONE;
}

bool run_has_logical_date(const Dag *dag, RunKind kind, const Release *release) {
    if (kind == RUN_MANUAL || release->always_has_logical_date) {
        return true;
    }
    return kind != RUN_ASSET_TRIGGERED && !dag->is_partitioned;
}

bool dag_has_dateless_runs(const Dag *dag, const Release *release) {
    return !release->always_has_logical_date &&
           (dag->runs_on_assets || dag->is_partitioned || dag->dateless_parent);
}

/* Only such a task is given the overlay, which is copied for each of its evaluations. */
static bool may_load_files(const Task *task) {
    for (const DagString *one = task->strings; one != task->strings + task->string_count; one++) {
        if (task_file_extension(task, one->text) || text_has(one->text, "include") ||
            text_has(one->text, "import") || text_has(one->text, "extends")) {
            return true;
        }
    }
    return false;
}

json_t *task_scenario(const Dag *dag, const Task *task, RunKind kind, const Release *release) {
    json_t *run = json_pack("{ss}", "type", RUN_KIND_NAMES[kind]);
    if (!run_has_logical_date(dag, kind, release)) {
        json_object_set_new(run, "logical_date", json_null());
    }
    json_t *dag_part = json_pack("{ss so sO* sO* sb}", "id", dag->id, "params",
                                 json_copy(dag->params.known), "macros", dag->macros.known, "jinja",
                                 dag->jinja, "native", task_is_native(dag, task, release));
    if (dag->is_lenient) {
        json_object_set_new(dag_part, "undefined", json_string("lenient"));
    }
    if (dag->overlay && may_load_files(task)) {
        json_object_set_new(dag_part, "files", dag_overlay_files(dag));
    }
    json_t *task_part =
        json_pack("{ss so so*}", "id", task->id, "params", json_copy(task->params.known),
                  "template_ext", text_list_json(task->template_ext));
    return json_pack("{s{} so so so}", "fields", "run", run, "dag", dag_part, "task", task_part);
}

void run_drop_dates(RunSpec *run) {
    run->logical_date = run->data_interval_start = run->data_interval_end = NO_DATE;
}

RunSpec default_run(const Dag *dag, RunKind kind, const Release *release) {
    RunSpec run = scenario_default(release).run;
    run.type = text_of(RUN_KIND_NAMES[kind]);
    run.partition_key = NONE;
    if (!run_has_logical_date(dag, kind, release)) {
        run_drop_dates(&run);
        run.run_after = run.start_date;
    }
    return run;
}

static Value container_of_json(Vm *vm, json_t *json) {
    Value container = json_is_array(json) ? list_new(vm) : dict_new(vm);
    for (size_t i = 0; i < json_array_size(json); i++) {
        list_append(vm, container, value_of_json(vm, json_array_get(json, i)));
    }
    const char *key;
    size_t length;
    json_t *member;
    json_object_keylen_foreach(json, key, length, member) {
        dict_set(vm, container, str_copy(vm, (Text){key, length}), value_of_json(vm, member));
    }
    return vm_failed(vm) ? FAILED : container;
}

Value value_of_json(Vm *vm, const json_t *json) {
    if (!json) {
        return ABSENT;
    }
    switch (json_typeof(json)) {
    case JSON_STRING:
        return str_copy(vm, json_text(json));
    case JSON_INTEGER:
        return int_value(json_integer_value(json));
    case JSON_REAL:
        return float_value(json_real_value(json));
    case JSON_TRUE:
    case JSON_FALSE:
        return bool_value(json_is_true(json));
    case JSON_NULL:
        return NONE;
    default:
        return container_of_json(vm, (json_t *)json);
    }
}

/* The dict, with the values that its `$` tags stand for. */
static Value untagged(Vm *vm, Value dict, TagPlace place, const char *key) {
    bool is_plain = is_failed(dict) || count_of(dict) == 0;
    return is_plain || tags_decode(vm, &(TagReader){place, key}, dict) ? dict : FAILED;
}

static Value params_of(Vm *vm, const Names *names, OpenParams open, const char *key) {
    Value params = value_of_json(vm, names->known);
    for (size_t i = 0; open != OPEN_NO_PARAM && i < count_of(params); i++) {
        DictEntry *param = &params.dict->entries[i];
        bool is_empty =
            is_none(param->value) || (param->value.kind == VALUE_STR && !param->value.length);
        if (is_empty || open == OPEN_DAG_PARAMS) {
            param->value = opaque_new(vm, value_text(param->key));
        }
    }
    return vm_failed(vm) ? FAILED : untagged(vm, params, IN_PARAMS, key);
}

static Value schedule_of(Vm *vm, const json_t *schedule) {
    const json_t *seconds = json_object_get(schedule, "seconds");
    if (seconds) {
        return timedelta_of(vm, ABSENT, value_of_json(vm, seconds));
    }
    return schedule ? value_of_json(vm, schedule) : NONE;
}

Value text_list_value(Vm *vm, TextList texts) {
    Value list = list_new(vm);
    for (size_t i = 0; i < texts.count; i++) {
        list_append(vm, list, str_value(texts.items[i]));
    }
    return list;
}

bool task_run_scenario(Vm *vm, const Dag *dag, const TaskRun *run, const Release *release,
                       Scenario *scenario) {
    const Task *task = run->task;
    g_autoptr(json_t) files = dag->overlay && may_load_files(task) ? dag_overlay_files(dag) : NULL;
    *scenario = scenario_default(release);
    scenario->run = run->run;
    scenario->dag = (DagSpec){
        .id = text_of(dag->id),
        .params = params_of(vm, &dag->params, run->open_params, "dag.params"),
        .native = task_is_native(dag, task, release),
        .undefined = dag->is_lenient ? UNDEFINED_LENIENT : UNDEFINED_BY_PROFILE,
        .schedule = schedule_of(vm, run->schedule),
        .macros = untagged(vm, value_of_json(vm, dag->macros.known), IN_DATA, "dag.macros"),
        .jinja = untagged(vm, value_of_json(vm, dag->jinja), IN_DATA, "dag.jinja"),
        .files = value_of_json(vm, files),
    };
    scenario->task.id = text_of(task->id);
    scenario->task.params =
        params_of(vm, &task->params, MIN(run->open_params, OPEN_EMPTY_PARAMS), "task.params");
    scenario->task.template_ext = text_list_value(vm, task->template_ext);
    return !vm_failed(vm);
}
