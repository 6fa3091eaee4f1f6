/* From a scenario to an environment with the user's own names. */
#include "dags/symbolic/context.h"

#include "airflow/context.h"
#include "dags/symbolic/imported.h"
#include "dags/symbolic/opaque.h"
#include "dags/written_secrets.h"
#include "jinja/builtins.h"
#include "jinja/errors.h"
#include "value/containers.h"
#include "value/str.h"

/* Far above what a real template needs, and small enough that a folder of bad ones is quick. */
enum { MOST_STEPS = 500000, MOST_MIB = 64, MOST_GUESSED_FILTERS = 64 };

/* What no DAG file tells, and is therefore always opaque. */
static const Facts NEVER_KNOWN =
    FACT_RUN_HISTORY | FACT_PARTITION | FACT_ASSET_EVENTS | FACT_TRY_NUMBER | FACT_RETRIES |
    FACT_MAP_INDEX | FACT_TASK_ATTRIBUTES | FACT_DAG_ATTRIBUTES | FACT_DEPLOYMENT | FACT_XCOMS |
    FACT_VARIABLES | FACT_CONNECTIONS | FACT_OPERATOR | FACT_OTHER_TASKS | FACT_SETUP;

static Value stand_in(Vm *vm, void *host, Fact fact, Text name) {
    return opaque_new(vm, name);
}

bool symbolic_allows(const SymbolicContext *symbolic, Text name) {
    for (char *const *extra = symbolic->extra_names; extra && *extra; extra++) {
        if (text_is(name, *extra)) {
            return true;
        }
    }
    return false;
}

/* Whether `name` is among those macros or filters, and is to be run. */
static bool is_run(const SymbolicContext *symbolic, Names names, Text name) {
    return symbolic->runs_macros && symbolic->dag->importer &&
           json_object_getn(names.known, name.data, name.length);
}

static bool may_be_defined(const SymbolicContext *symbolic, Text name) {
    return symbolic->dag->macros.is_open || symbolic->added.is_open ||
           symbolic_allows(symbolic, name);
}

bool symbolic_has_global(Vm *vm, const SymbolicContext *symbolic, Text name) {
    return !is_absent(dict_find(symbolic->environment.globals, name)) ||
           !is_absent(jinja_global(vm, &symbolic->environment, name));
}

/* Resolves a name: Airflow's own, or an opaque value where the user's code may define it. */
static Value look_up(Vm *vm, void *host, Text name) {
    const SymbolicContext *symbolic = host;
    if (json_object_getn(symbolic->added.known, name.data, name.length)) {
        return opaque_new(vm, name);
    }
    Value value = symbolic->airflow->lookup(vm, symbolic->airflow->host, name);
    if (is_absent(value) && is_run(symbolic, symbolic->dag->macros, name) &&
        value_holds_opaque(vm, dict_find(symbolic->environment.globals, name))) {
        return imported_macro(vm, symbolic->dag, name);
    }
    if (!is_absent(value) || !may_be_defined(symbolic, name)) {
        return value;
    }
    return symbolic_has_global(vm, symbolic, name) ? ABSENT : opaque_new(vm, name);
}

/* Loads a template file as Airflow does, and notes that it was read. */
static Value load(Vm *vm, void *host, Text path) {
    const SymbolicContext *symbolic = host;
    Value text = symbolic->airflow->load(vm, symbolic->airflow->host, path);
    if (symbolic->dag->secret_fill && text.kind == VALUE_STR) {
        g_autofree char *safe =
            template_without_secrets(value_text(text), symbolic->dag->secret_fill);
        text = safe ? str_copy(vm, (Text){safe, text.length}) : text;
    }
    if (symbolic->files_read && text.kind == VALUE_STR) {
        json_object_setn_new(symbolic->files_read, path.data, path.length,
                             json_stringn(text.bytes, text.length));
    }
    return text;
}

/* Applies a filter of the user's. Unless its Python is run, the result is opaque. */
static Value apply_filter(Vm *vm, void *host, Text name, const Arguments *arguments) {
    const SymbolicContext *symbolic = host;
    if (is_run(symbolic, symbolic->dag->filters, name)) {
        return imported_filter_call(vm, symbolic->dag, name, arguments);
    }
    return opaque_new(vm, TEXT("a filter of the DAG's own"));
}

bool is_own_filter(const Builtin *filter) {
    return filter && !filter->call;
}

static bool add_filter(Vm *vm, Environment *environment, Text name) {
    size_t count = 1;
    while (environment->filters[count - 1].name) {
        count++;
    }
    Builtin *filters = vm_alloc(vm, (count + 1) * sizeof *filters);
    if (filters) {
        filters[0] = (Builtin){vm_string(vm, name), "*args, **kwargs"};
        memcpy(filters + 1, environment->filters, count * sizeof *filters);
        environment->filters = filters;
    }
    return !vm_failed(vm);
}

static bool add_own_filters(Vm *vm, SymbolicContext *symbolic) {
    const char *name;
    json_t *value;
    json_object_foreach(symbolic->dag->filters.known, name, value) {
        add_filter(vm, &symbolic->environment, text_of(name));
    }
    for (char *const *extra = symbolic->extra_names; extra && *extra; extra++) {
        if (!environment_filter(&symbolic->environment, text_of(*extra))) {
            add_filter(vm, &symbolic->environment, text_of(*extra));
        }
    }
    return !vm_failed(vm);
}

static void reset(Vm *vm) {
    vm_reset(vm);
    vm_limit_steps(vm, MOST_STEPS);
    vm->arena.limit = MOST_MIB * MIB;
}

/* Builds the context of `symbolic->scenario`. */
static bool build_context(Vm *vm, SymbolicContext *symbolic) {
    symbolic->scenario.unknown = NEVER_KNOWN | symbolic->unknown;
    symbolic->scenario.run.is_named_by_airflow = true;
    /* The id is made of the time at which the run is due, which is the end of its interval. */
    if (symbolic->unknown & FACT_DATA_INTERVAL && !symbolic->release->names_runs_by_logical_date) {
        symbolic->scenario.unknown |= FACT_RUN_ID;
    }
    symbolic->scenario.dag.searchpath = text_list_value(vm, symbolic->dag->search_path);
    if (vm_failed(vm)) {
        return false;
    }
    const Context *context =
        context_new(vm, &symbolic->scenario, (ContextOptions){.stand_in = stand_in});
    if (!context) {
        return false;
    }
    symbolic->airflow = context_environment(context);
    symbolic->environment = *symbolic->airflow;
    symbolic->environment.host = symbolic;
    symbolic->environment.lookup = look_up;
    symbolic->environment.load = load;
    symbolic->environment.apply_filter = apply_filter;
    return add_own_filters(vm, symbolic);
}

bool symbolic_context_init(Vm *vm, SymbolicContext *symbolic, const json_t *scenario) {
    reset(vm);
    Value document = value_of_json(vm, scenario);
    return !is_failed(document) &&
           scenario_read(vm, document, NULL, symbolic->release, &symbolic->scenario) &&
           build_context(vm, symbolic);
}

bool symbolic_context_of_run(Vm *vm, SymbolicContext *symbolic, const TaskRun *run) {
    reset(vm);
    return task_run_scenario(vm, symbolic->dag, run, symbolic->release, &symbolic->scenario) &&
           build_context(vm, symbolic);
}

Value symbolic_key(Vm *vm, const SymbolicContext *symbolic, const char *name) {
    return symbolic->airflow->lookup(vm, symbolic->airflow->host, text_of(name));
}

const Template *symbolic_compile(Vm *vm, SymbolicContext *symbolic, const Task *task,
                                 const DagString *string) {
    Text text = string->text;
    bool keeps_context = string->stage == STAGE_RESULT && !symbolic->release->renders_result_afresh;
    symbolic->added = keeps_context || string->stage == STAGE_AFTER ? task->added : (Names){0};
    for (int guessed = 0;; guessed++) {
        const Template *template = dag_string_extension(task, string)
                                       ? template_load(vm, &symbolic->environment, text)
                                       : template_parse(vm, &symbolic->environment, text);
        bool lacks_filter =
            vm->error.type == &TemplateAssertionError && vm->error.reason == REASON_UNKNOWN_FILTER;
        if (!lacks_filter || !symbolic->dag->filters.is_open || guessed == MOST_GUESSED_FILTERS) {
            return template;
        }
        /* The DAG has filters that could not be read, so this may be one of them. */
        add_filter(vm, &symbolic->environment, vm_take_error(vm).subject);
    }
}
