/* A walk finds each Variable, connection, XCom and conf key that a template reads, and the members
 * that it then asks of them. The samples are given that shape. */
#include "dags/cases/samples.h"

#include "airflow/objects/attributes.h"
#include "corpus/case.h"
#include "dags/run_dates.h"
#include "dags/symbolic/pull.h"
#include "judge/outcome.h"
#include "value/containers.h"
#include "value/ops.h"

enum { LONGEST_SAMPLE_LIST = 16 };

static const char SAMPLE_CONNECTION[] = "generic://login:made-up@host.invalid:1234/schema";

/* Collections that are given no sample. */
static const char ALWAYS_EMPTY[] =
    "task.downstream_task_ids task.inlets task.outlets inlets outlets triggering_asset_events";

typedef struct {
    Observer observer;
    SymbolicContext symbolic;
    const Task *task;
    const Sampling *sampling;
    json_t *scenario;
    json_t *variables; /* key: JSON, to be written as text */
    Sampled *result;
} Sampler;

/* Whether the expression around the step works on its value, as `x.a`, `x[0]` and `x | f` do on x.
 */
static bool is_subject(const Step *step) {
    return step->outer && step->outer->node->subject == step->node;
}

/* The constant key that is asked of the step's value, or absent. `*member` is then the step that
 * gives what the key holds. */
static Value key_asked_of(const Sampler *sampler, const Step *step, const Step **member) {
    const Step *outer = *member = step->outer;
    if (!is_subject(step)) {
        return ABSENT;
    }
    if (outer->node->kind == NODE_ITEM) {
        return outer->node->operands->constant;
    }
    if (outer->node->kind != NODE_ATTRIBUTE) {
        return ABSENT;
    }
    if (!is_subject(outer) || outer->outer->node->kind != NODE_CALL) {
        return str_value(outer->node->name);
    }
    const Node *key = argument_node(outer->outer->node, 0, "key");
    if (text_is(outer->node->name, "get") && key && key->constant.kind == VALUE_STR &&
        !sampler->sampling->uses_defaults) {
        *member = outer->outer;
        return key->constant;
    }
    return text_is_one_of(outer->node->name, "get items keys values") ? STR("sample") : ABSENT;
}

/* A new reference to `sample`, which may be NULL, grown to have what is asked of `step`. */
static json_t *shaped(const Sampler *sampler, json_t *sample, const Step *step) {
    const Step *member;
    Value key = key_asked_of(sampler, step, &member);
    if (key.kind == VALUE_STR) {
        sample = json_is_object(sample) ? json_incref(sample) : json_object();
        json_t *old = json_object_getn(sample, key.bytes, key.length);
        json_object_setn_new(sample, key.bytes, key.length, shaped(sampler, old, member));
        return sample;
    }
    if (key.kind != VALUE_INT) {
        return sample ? json_incref(sample) : json_string(sampler->sampling->text);
    }
    sample = json_is_array(sample) ? json_incref(sample) : json_array();
    size_t index = (size_t)CLAMP(key.integer, 0, LONGEST_SAMPLE_LIST);
    while (json_array_size(sample) <= index) {
        json_array_append_new(sample, json_string(sampler->sampling->text));
    }
    json_array_set_new(sample, index, shaped(sampler, json_array_get(sample, index), member));
    return sample;
}

/* Gives `owner` a sample called `name`, or grows the one that it has, to suit `step`. */
static void add_sample(const Sampler *sampler, json_t *owner, Text name, const Step *step) {
    json_object_setn_new(owner, name.data, name.length,
                         shaped(sampler, json_object_getn(owner, name.data, name.length), step));
}

/* The scenario's XComs of one task, made if need be. NULL if `task_id` names none. */
static json_t *xcoms_of(Vm *vm, const Sampler *sampler, Value task_id) {
    const char *task = task_id.kind == VALUE_STR ? vm_string(vm, value_text(task_id)) : NULL;
    return task && *task ? json_section(json_section(sampler->scenario, "xcoms"), task) : NULL;
}

static void sample_pull(Vm *vm, Sampler *sampler, const Step *step, const Pull *pull) {
    Value key = value_or(pull->key, STR("return_value"));
    if (key.kind != VALUE_STR) {
        return;
    }
    add_sample(sampler, xcoms_of(vm, sampler, pull->task_ids), value_text(key), step);
    for (size_t i = 0; pull->task_ids.kind == VALUE_LIST && i < pull->task_ids.list->length; i++) {
        json_object_setn_new(xcoms_of(vm, sampler, pull->task_ids.list->items[i]), key.bytes,
                             key.length, json_string(sampler->sampling->text));
    }
}

/* The default that the DAG file gives the param `key`, or NULL. */
static json_t *param_default(const Sampler *sampler, Text key) {
    json_t *param = json_object_getn(sampler->task->params.known, key.data, key.length);
    if (!param) {
        param = json_object_getn(sampler->symbolic.dag->params.known, key.data, key.length);
    }
    json_t *described = json_object_get(param, "$param");
    return described ? json_object_get(described, "default") : param;
}

/* Makes up the key that is asked of conf. Conf overrides params, so a key that is also a param
 * keeps that one's default. */
static void sample_conf(Sampler *sampler, const Step *step) {
    const Step *member;
    Value key = key_asked_of(sampler, step, &member);
    if (key.kind == VALUE_STR) {
        json_t *conf = json_section(json_section(sampler->scenario, "run"), "conf");
        json_t *fallback = param_default(sampler, value_text(key));
        if (fallback && !json_is_null(fallback)) {
            json_object_setn_new(conf, key.bytes, key.length, json_deep_copy(fallback));
        } else {
            add_sample(sampler, conf, value_text(key), member);
        }
    }
}

/* Makes up a connection. Each key that is asked of `extra_dejson` goes into the URI's query. */
static void sample_connection(Sampler *sampler, const Step *step, Text id) {
    json_t *connections = json_section(sampler->scenario, "connections");
    const char *old = json_string_value(json_object_getn(connections, id.data, id.length));
    g_autoptr(GString) uri = g_string_new(old ? old : SAMPLE_CONNECTION);
    const Step *member;
    Value part = key_asked_of(sampler, step, &member);
    if (part.kind == VALUE_STR && text_is(value_text(part), "extra_dejson")) {
        Value key = key_asked_of(sampler, member, &member);
        if (key.kind == VALUE_STR) {
            g_autofree char *name = g_uri_escape_bytes((const guint8 *)key.bytes, key.length, NULL);
            g_string_append_printf(uri, "%c%s=%s", strchr(uri->str, '?') ? '&' : '?', name,
                                   sampler->sampling->text);
        }
    }
    json_object_setn_new(connections, id.data, id.length, json_string(uri->str));
}

/* Makes up the value that the context has just made opaque under `label`. */
static void sample_fact(Sampler *sampler, const Step *step, Text label) {
    if (text_starts_with(label, TEXT("var.json."))) {
        add_sample(sampler, sampler->variables, text_from(label, strlen("var.json.")), step);
    } else if (text_starts_with(label, TEXT("var.value."))) {
        Text key = text_from(label, strlen("var.value."));
        json_object_setn_new(json_section(sampler->scenario, "variables"), key.data, key.length,
                             json_string(sampler->sampling->text));
    } else if (text_starts_with(label, TEXT("conn."))) {
        sample_connection(sampler, step, text_from(label, strlen("conn.")));
    } else if (text_is(label, "dag_run.conf")) {
        sample_conf(sampler, step);
    } else if (text_is(label, "dag.tags")) {
        json_object_set_new(json_section(sampler->scenario, "dag"), "attributes",
                            json_pack("{s[s]}", "tags", sampler->sampling->text));
    } else if (text_is(label, "task.upstream_task_ids")) {
        json_object_set_new(json_section(sampler->scenario, "task"), "upstream",
                            json_pack("[s]", "made_up"));
    }
}

/* Whether the step uses a macro, a filter or a value that only the user's Python can give. */
static bool is_users_python(const Sampler *sampler, const Step *step, Value value) {
    const Node *node = step->node;
    const Dag *dag = sampler->symbolic.dag;
    if (node->kind == NODE_FILTER) {
        return dag->filters.is_open ||
               json_object_getn(dag->filters.known, node->name.data, node->name.length);
    }
    bool is_from_outside =
        node->kind == NODE_NAME && text_equal(opaque_label(value), node->name) && !node->symbol;
    bool is_macro = node->kind == NODE_NAME &&
                    json_object_getn(dag->macros.known, node->name.data, node->name.length);
    return text_is_opaque(node->name) || is_from_outside || (is_macro && value_is_opaque(value));
}

static bool lacks_params(const Sampler *sampler) {
    return sampler->symbolic.dag->params.is_open || sampler->task->params.is_open;
}

static bool reads_unknown_param(const Sampler *sampler, const Step *step) {
    const Step *member;
    Value key = key_asked_of(sampler, step, &member);
    if (step->node->kind != NODE_NAME || !text_is(step->node->name, "params") ||
        key.kind != VALUE_STR) {
        return false;
    }
    const json_t *fallback = param_default(sampler, value_text(key));
    g_autofree char *text = json_to_string(fallback);
    return fallback ? text_is_opaque(text_of(text)) : lacks_params(sampler);
}

/* Notes what about this step keeps the template from being tried, wholly or in part. */
static void note_limits(Sampler *sampler, const Step *step, Value value) {
    Sampled *result = sampler->result;
    result->reads_empty |= text_is_one_of(node_source(step->template, step->node), ALWAYS_EMPTY);
    if (is_users_python(sampler, step, value)) {
        result->obstacle = "it needs your own Python";
    } else if (step_varies(step)) {
        result->obstacle = "it reads the clock or a random value";
    } else if (reads_unknown_param(sampler, step)) {
        result->caveat =
            "tried with a made-up value for a param that is secret, or whose default is not known";
    } else if (step->is_doubtful && is_absent(step->node->constant) && !result->caveat) {
        result->caveat = "it branches or loops on a made-up value, so not every part may be tried";
    }
}

static Value review(Vm *vm, Observer *observer, const Step *step, Value value) {
    Sampler *sampler = (Sampler *)observer;
    note_limits(sampler, step, value);
    Pull pull;
    if (pull_read(step, &pull)) {
        sample_pull(vm, sampler, step, &pull);
    } else if (!step->has_opaque_operand && step->count > 0) {
        sample_fact(sampler, step, opaque_label(value));
    }
    return value;
}

static void note_fault(Vm *vm, Observer *observer, const Fault *fault) {
    ((Sampler *)observer)->result->always_fails |=
        fault->error && !fault->is_doubtful && !error_is_refusal(fault->error);
}

TaskPath dag_string_path(const Task *task, const DagString *string) {
    if (g_str_equal(string->field, "bash_command")) {
        return PATH_BASH;
    }
    if (task->runs_python && g_str_has_prefix(string->field, "op_")) {
        return PATH_PYTHON;
    }
    return PATH_OPERATOR;
}

/* Puts `text` in place of each opaque part of the member `key`, if there is one. */
static void make_up(json_t *owner, const char *key, const char *text) {
    g_autofree char *json = json_to_string(json_object_get(owner, key));
    if (text_is_opaque(text_of(json))) {
        g_autoptr(GRegex) opaque = g_regex_new(OPAQUE_START ".*?" OPAQUE_END, 0, 0, NULL);
        g_autofree char *known = g_regex_replace_literal(opaque, json, -1, 0, text, 0, NULL);
        json_object_set_new(owner, key, json_loads(known, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL));
    }
}

static int compare_as_postgresql(const void *a, const void *b) {
    const char *one = *(char *const *)a;
    const char *other = *(char *const *)b;
    return strlen(one) == strlen(other) ? strcmp(one, other) : (int)(strlen(one) - strlen(other));
}

/* Puts the keys of every object in `value` in the order in which PostgreSQL gives them back. SQLite
 * keeps any order, so a target gets the same XComs and conf from either. */
static void sort_as_stored(json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        sort_as_stored(json_array_get(value, i));
    }
    g_autoptr(json_t) members = json_is_object(value) ? json_copy(value) : NULL;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    const char *key;
    json_t *member;
    json_object_foreach(members, key, member) {
        sort_as_stored(member);
        g_ptr_array_add(keys, (char *)key);
    }
    g_ptr_array_sort(keys, compare_as_postgresql);
    for (size_t i = 0; i < keys->len; i++) {
        json_object_del(value, keys->pdata[i]); /* so that it is added at the end */
        json_object_set(value, keys->pdata[i], json_object_get(members, keys->pdata[i]));
    }
}

/* Makes the scenario stand alone: it gets the template as its field, and nothing stays opaque. */
static void finish_scenario(Sampler *sampler, const DagString *string) {
    const Task *task = sampler->task;
    json_t *scenario = sampler->scenario;
    const char *key;
    json_t *value;
    json_object_foreach(sampler->variables, key, value) {
        g_autofree char *text = json_to_string(value);
        json_object_set_new(json_section(scenario, "variables"), key, json_string(text));
    }
    TaskPath path = dag_string_path(task, string);
    json_object_set_new(scenario, "path", json_string(case_path_name(path)));
    json_object_set_new(json_section(scenario, "fields"), template_field(path),
                        json_stringn(string->text.data, string->text.length));
    if (path == PATH_BASH || !task_file_extension(task, string->text)) {
        json_object_del(json_section(scenario, "task"), "template_ext");
    }
    /* An operator's own flag differs from its DAG's: each tag still gives text. */
    if (task->is_native && !sampler->symbolic.dag->is_native) {
        json_object_set_new(json_section(scenario, "dag"), "native", json_false());
        json_object_set_new(json_section(json_section(scenario, "task"), "attributes"),
                            NATIVE_ARGUMENT, json_true());
    }
    /* A label is Python source, which bash must not get to read. */
    static const char *const UNKNOWN[][2] = {{"dag", "id"},  {"dag", "params"},  {"dag", "macros"},
                                             {"task", "id"}, {"task", "params"}, {"run", "conf"}};
    for (size_t i = 0; i < COUNT_OF(UNKNOWN); i++) {
        make_up(json_section(scenario, UNKNOWN[i][0]), UNKNOWN[i][1], sampler->sampling->text);
    }
    make_up(json_section(scenario, "fields"), template_field(path), "unknown");
    sort_as_stored(json_object_get(json_object_get(scenario, "run"), "conf"));
    sort_as_stored(json_object_get(scenario, "xcoms"));
}

/* Evaluates the template symbolically, which adds to the scenario a sample of all that it reads. */
static void walk_string(Vm *vm, Sampler *sampler, const DagString *string, Facts unknown) {
    const Dag *dag = sampler->symbolic.dag;
    Sampled *result = sampler->result;
    sampler->symbolic.unknown = unknown | (lacks_params(sampler) ? FACT_PARAMS : 0);
    if (!dag->jinja || !symbolic_context_init(vm, &sampler->symbolic, sampler->scenario)) {
        result->obstacle = "its DAG's params or Jinja options could not be resolved";
        return;
    }
    /* A target is told the id that Airflow makes, since its own default is only a sample. */
    Text run_id = value_text(scenario_run_id(vm, &sampler->symbolic.scenario));
    json_object_set_new(json_section(sampler->scenario, "run"), "id",
                        json_stringn(run_id.data, run_id.length));
    const Template *template = symbolic_compile(vm, &sampler->symbolic, sampler->task, string);
    result->always_fails = !template;
    if (text_is_opaque(string->text)) {
        const char **limit = template ? &result->caveat : &result->obstacle;
        *limit = "a part of its text is known only when the file is imported";
    } else if (!template && dag->has_hidden_folders &&
               task_file_extension(sampler->task, string->text)) {
        result->obstacle = "its file is on no search path that is known here";
    }
    walk_template(vm, &sampler->symbolic.environment, template, &sampler->observer);
}

/* The scheduled run before the one that starts at `moment`, as a success. Without one, it is a run
 * for the day before. */
static json_t *previous_success(const Dag *dag, Timestamp moment, const Release *release) {
    DatedRun run;
    RunDates *dates = &run.dates;
    if (!dag_find_run(dag, RUN_SCHEDULED, (RunName){BY_START, moment - 1}, release, &run, NULL)) {
        Timestamp day = moment - wall_clock(moment) - MICROS_PER_DAY;
        *dates = (RunDates){day, day, day + MICROS_PER_DAY, day + MICROS_PER_DAY};
    }
    return json_pack("{so so so so}", "data_interval_start",
                     timestamp_json(dates->data_interval_start), "data_interval_end",
                     timestamp_json(dates->data_interval_end), "start_date",
                     timestamp_json(dates->run_after + 5 * MICROS_PER_SECOND), "end_date",
                     timestamp_json(dates->run_after + 30 * MICROS_PER_SECOND));
}

/* Gives the run the dates of the DAG's own schedule, where they can be told. */
static void date_run(const Dag *dag, const Sampling *sampling, json_t *run) {
    Timestamp start = day_number(2026, 1, 20) * MICROS_PER_DAY + 12 * MICROS_PER_HOUR;
    DatedRun found;
    dag_find_run(dag, sampling->kind, (RunName){NEAR, start}, sampling->release, &found, NULL);
    if (found.dates.data_interval_end != NO_DATE) {
        run_dates_store(&found.dates, run);
        start = found.dates.run_after;
    }
    if (sampling->follows_success) {
        json_object_set_new(run, "previous_success",
                            previous_success(dag, start, sampling->release));
    }
}

bool scenario_mentions(const json_t *scenario, const char *word) {
    g_autofree char *fields = json_to_string(json_object_get(scenario, "fields"));
    g_autofree char *files =
        json_to_string(json_object_get(json_object_get(scenario, "dag"), "files"));
    return strstr(fields, word) || strstr(files, word);
}

static bool mentions_schedule(const json_t *scenario) {
    static const char *const WORDS[] = {
        "next_ds",      "prev_ds",       "next_execution_date", "prev_execution_date",
        "dag.schedule", "dag.timetable", "following_schedule",  "previous_schedule"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (scenario_mentions(scenario, WORDS[i])) {
            return true;
        }
    }
    return false;
}

/* Not every target takes a DAG's schedule and attributes, so only a template that needs them has
 * any. A schedule needs the start date, for its zone. */
static void drop_unread_timing(json_t *scenario) {
    json_t *dag = json_section(scenario, "dag");
    if (!mentions_schedule(scenario)) {
        json_object_del(dag, "schedule");
    }
    if (!json_object_get(dag, "schedule") && !scenario_mentions(scenario, "timezone") &&
        !scenario_mentions(scenario, "start_date")) {
        json_object_del(dag, "attributes");
    }
}

static Sampled sample_with_unknown(Vm *vm, const Dag *dag, const Task *task,
                                   const DagString *string, const Sampling *sampling,
                                   Facts unknown) {
    g_autoptr(json_t) scenario = task_scenario(dag, task, sampling->kind, sampling->release);
    g_autoptr(json_t) variables = json_object();
    date_run(dag, sampling, json_section(scenario, "run"));
    json_object_set_new(json_section(scenario, "dag"), "attributes", dag_start_attributes(dag));
    json_object_set_new(json_section(scenario, "dag"), "schedule",
                        dag_schedule_json(dag, sampling->release));
    Sampled result = {NULL};
    json_t *files = json_section(json_section(scenario, "dag"), "files");
    Sampler sampler = {.observer = {review, note_fault},
                       .symbolic = {.dag = dag, .release = sampling->release, .files_read = files},
                       .task = task,
                       .sampling = sampling,
                       .scenario = scenario,
                       .variables = variables,
                       .result = &result};
    walk_string(vm, &sampler, string, unknown);
    if (!result.obstacle) {
        finish_scenario(&sampler, string);
        drop_unread_timing(scenario);
        result.scenario = g_steal_pointer(&scenario);
    }
    return result;
}

Sampled sample_string(Vm *vm, const Dag *dag, const Task *task, const DagString *string,
                      const Sampling *sampling) {
    /* An unknown conf hides the params, so it counts as unknown only if the template reads it. */
    if (sampling->kind == RUN_MANUAL) {
        Sampled sampled = sample_with_unknown(vm, dag, task, string, sampling, FACT_CONF);
        if (sampled.obstacle || json_object_get(json_object_get(sampled.scenario, "run"), "conf")) {
            return sampled;
        }
        sampled_clear(&sampled);
    }
    return sample_with_unknown(vm, dag, task, string, sampling, FACT_NONE);
}

void sampled_clear(Sampled *sampled) {
    json_decref(sampled->scenario);
}
