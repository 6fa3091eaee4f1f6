/* A pull selects rows: one for each task, key and map index. A filter that is None is left out, so
 * it matches any task or key, and a task that pushed nothing leaves no gap among the results.
 *
 * Rows count as pushed in the order in which the scenario lists them. */
#include "airflow/airflow2/xcom_query.h"

#include "airflow/airflow2/selection.h"
#include "airflow/objects/xcom.h"
#include "value/json.h"
#include "value/number.h"

enum { TASK_IDS, DAG_ID, KEY, INCLUDE_PRIOR_DATES, SESSION, MAP_INDEXES, DEFAULT };

static Value through_json(Vm *vm, Value value);

static Value members_through_json(Vm *vm, Value container) {
    bool is_dict = container.kind == VALUE_DICT;
    Value copy = is_dict ? dict_new(vm) : list_new(vm);
    for (size_t i = 0; i < count_of(container) && !vm_failed(vm); i++) {
        if (!is_dict) {
            list_append(vm, copy, through_json(vm, container.list->items[i]));
            continue;
        }
        DictEntry entry = container.dict->entries[i];
        if (entry.key.kind == VALUE_TUPLE || entry.key.kind == VALUE_OBJECT) {
            return raise_error(vm, &UnsupportedError, "an XCom with a key of type %s",
                               value_type_name(entry.key));
        }
        Value key = entry.key.kind == VALUE_STR ? entry.key : json_encode(vm, entry.key, NULL);
        dict_set(vm, copy, key, through_json(vm, entry.value));
    }
    return vm_failed(vm) ? FAILED : copy;
}

/* What JSON does to containers: a tuple becomes a list, and a key is spelled as JSON spells it. */
static Value through_json(Vm *vm, Value value) {
    if (value.kind != VALUE_DICT && value.kind != VALUE_LIST && value.kind != VALUE_TUPLE) {
        return value;
    }
    if (!vm_spend(vm, count_of(value)) || !vm_enter(vm)) {
        return FAILED;
    }
    Value copy = members_through_json(vm, value);
    vm_leave(vm);
    return copy;
}

/* Airflow's serializers see a value before JSON does only if it is a tuple. */
static Value read_back(Vm *vm, Value value) {
    value = value.kind == VALUE_TUPLE ? value : through_json(vm, value);
    return is_failed(value) ? FAILED : xcom_round_trip(vm, value);
}

static Value selection_of(Vm *vm, Value values) {
    Value items = list_new(vm);
    for (size_t i = 0; i < count_of(values); i++) {
        list_append(vm, items, read_back(vm, values.list->items[i]));
    }
    return selection_new(vm, items);
}

Value xcom_query_stored(Vm *vm, Value stored) {
    Value mapped = xcom_mapped_values(stored);
    if (is_absent(mapped)) {
        return is_absent(stored) ? ABSENT : read_back(vm, stored);
    }
    return count_of(mapped) > 0 ? selection_of(vm, mapped) : ABSENT;
}

typedef struct {
    Value tasks;      /* a dict of each id to its place in the order, or absent for any */
    Value indexes;    /* likewise */
    Value key;        /* a str, or absent for any */
    Value values;     /* a list of what was selected, oldest first */
    Value ranks;      /* a list of the (task, index) by which each of those is ordered */
    bool ends_mapped; /* the newest is from a mapped task */
} Query;

static bool is_many(Vm *vm, Value filter) {
    Value inner = value_unwrap(vm, filter);
    return inner.kind == VALUE_LIST || inner.kind == VALUE_TUPLE || inner.kind == VALUE_DICT ||
           inner.kind == VALUE_OBJECT;
}

/* Reads a filter that is None, one value or several. Databases differ over what a value of the
 * wrong type matches, so only a number is let through, which matches no task. */
static Value read_filter(Vm *vm, Value filter) {
    if (!is_given(filter)) {
        return ABSENT;
    }
    Value items = is_many(vm, filter) ? list_from(vm, filter) : list_of(vm, &filter, 1);
    Value places = dict_new(vm);
    for (size_t i = 0; i < count_of(items); i++) {
        Value item = value_base(vm, items.list->items[i]);
        if (item.kind != VALUE_STR && item.kind != VALUE_INT && item.kind != VALUE_FLOAT) {
            return raise_error(vm, &UnsupportedError, "a %s in the filter of a pull",
                               value_type_name(item));
        }
        dict_set(vm, places, item, int_value((int64_t)i));
    }
    return vm_failed(vm) ? FAILED : places;
}

/* Where `value` comes in the order, or absent if the filter leaves it out. */
static Value rank_in(Vm *vm, Value filter, Value value) {
    return is_absent(filter) ? value : dict_get(vm, filter, value);
}

static void select_row(Vm *vm, Query *query, Value task_rank, int64_t index, Value value) {
    Value index_rank = rank_in(vm, query->indexes, int_value(index));
    if (!is_absent(index_rank) && vm_spend(vm, 1)) {
        list_append(vm, query->values, value);
        list_append(vm, query->ranks, tuple_pair(vm, task_rank, index_rank));
        query->ends_mapped = index >= 0;
    }
}

/* `pushed` is a dict of key to what is stored. `hidden` holds keys that were pushed again. */
static void select_from_task(Vm *vm, Query *query, Value task_id, Value pushed, Value hidden) {
    Value task_rank = rank_in(vm, query->tasks, task_id);
    for (size_t i = 0; !is_absent(task_rank) && i < count_of(pushed) && vm_spend(vm, 1); i++) {
        const DictEntry *entry = &pushed.dict->entries[i];
        Text key = value_text(entry->key);
        if ((!is_absent(query->key) && !text_equal(key, value_text(query->key))) ||
            !is_absent(dict_find(hidden, key))) {
            continue;
        }
        Value mapped = xcom_mapped_values(entry->value);
        if (is_absent(mapped)) {
            select_row(vm, query, task_rank, -1, entry->value);
        }
        for (size_t index = 0; index < count_of(mapped); index++) {
            select_row(vm, query, task_rank, (int64_t)index, mapped.list->items[index]);
        }
    }
}

static void select_rows(Vm *vm, const Context *context, Query *query) {
    const Scenario *scenario = context->scenario;
    for (size_t i = 0; i < count_of(scenario->xcoms) && vm_spend(vm, 1); i++) {
        const DictEntry *task = &scenario->xcoms.dict->entries[i];
        bool is_own = text_equal(value_text(task->key), scenario->task.id);
        select_from_task(vm, query, task->key, task->value, is_own ? context->pushed : ABSENT);
    }
    select_from_task(vm, query, str_value(scenario->task.id), context->pushed, ABSENT);
}

static bool read_query(Vm *vm, const Value *args, Query *query) {
    if (is_given(args[SESSION])) {
        return vm_fail(vm, &AttributeError, "'%s' object has no attribute 'query'",
                       value_type_name(args[SESSION]));
    }
    Value key = value_or(args[KEY], STR(XCOM_RETURN_KEY));
    bool has_key = false;
    if (!argument_truth(vm, key, &has_key)) {
        return false;
    }
    key = value_base(vm, key);
    if (has_key && key.kind != VALUE_STR) {
        return vm_fail(vm, &UnsupportedError, "a %s as the key of a pull", value_type_name(key));
    }
    if (value_base(vm, value_or(args[MAP_INDEXES], NONE)).kind == VALUE_STR) {
        return vm_fail(vm, &UnsupportedError, "text as the map index of a pull");
    }
    if (is_number(args[TASK_IDS])) {
        return !is_failed(list_from(vm, args[TASK_IDS])); /* Airflow's TypeError */
    }
    *query = (Query){read_filter(vm, args[TASK_IDS]), read_filter(vm, args[MAP_INDEXES]),
                     has_key ? key : ABSENT, list_new(vm), list_new(vm)};
    return !vm_failed(vm);
}

/* Whether the pull is from the task's own DAG. */
static Answer is_own_dag(Vm *vm, Value ti, Value dag_id) {
    Value dags = read_filter(vm, dag_id);
    return is_absent(dags) ? ANSWER_YES : value_contains(vm, dags, member_of(vm, ti, "dag_id"));
}

/* One task gives its newest row, unless that is of a mapped task and no index was asked for. */
static Value result_of(Vm *vm, const Context *context, const Query *query, const Value *args) {
    size_t count = count_of(query->values);
    bool is_one_task =
        !is_given(args[TASK_IDS]) || value_unwrap(vm, args[TASK_IDS]).kind == VALUE_STR;
    bool is_single = is_one_task && !is_many(vm, value_or(args[MAP_INDEXES], NONE));
    if (is_single && count == 0) {
        return value_or(args[DEFAULT], NONE);
    }
    if (is_single && (!query->ends_mapped || !is_absent(query->indexes))) {
        Value unknown =
            count > 1 ? context_unknown(vm, context, FACT_RUN_HISTORY, "ti", TEXT("xcom_pull"))
                      : ABSENT;
        return is_absent(unknown) ? read_back(vm, query->values.list->items[count - 1]) : unknown;
    }
    return list_sort(vm, query->values, query->ranks, false) ? selection_of(vm, query->values)
                                                             : FAILED;
}

Value xcom_query(Vm *vm, Value ti, const Value *args) {
    const Context *context = as_instance(ti)->context;
    Value unknown = context_unknown(vm, context, FACT_XCOMS, "ti", TEXT("xcom_pull"));
    if (!is_absent(unknown)) {
        return unknown;
    }
    Query query = {0};
    bool looks_back = false;
    if (!read_query(vm, args, &query) ||
        !argument_truth(vm, args[INCLUDE_PRIOR_DATES], &looks_back)) {
        return FAILED;
    }
    Answer is_here = is_own_dag(vm, ti, args[DAG_ID]);
    if (is_here == ANSWER_NO || looks_back) {
        unknown = context_unknown(vm, context, FACT_RUN_HISTORY, "ti", TEXT("xcom_pull"));
    }
    if (!is_absent(unknown)) {
        return unknown;
    }
    if (is_here == ANSWER_YES) {
        select_rows(vm, context, &query);
    }
    return vm_failed(vm) ? FAILED : result_of(vm, context, &query, args);
}

Value xcom_insert(Vm *vm, Value ti, const Value *args) {
    if (value_base(vm, args[0]).kind != VALUE_STR || value_truth(vm, args[0]) != ANSWER_YES) {
        return raise_error(vm, &UnsupportedError, "give an XCom a key that is text, and not empty");
    }
    Value given[] = {args[0], read_back(vm, args[1])};
    return is_failed(given[1]) ? FAILED : xcom_push(vm, ti, given);
}
