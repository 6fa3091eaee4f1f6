/* Pulls of XComs. One in a template makes no edge, and gives None when there is nothing to pull. */
#include "dags/lint/check.h"
#include "dags/lint/graph.h"
#include "dags/symbolic/pull.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/ops.h"

typedef struct {
    size_t task;
    const DagString *string;
    Location location;
    const char *source; /* the id that it names */
    bool is_doubtful;   /* it may be made by only some of the tasks that share its text */
} Pulling;

GArray *pulls_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Pulling));
}

static void note_source(Check *check, const Step *step, Value id) {
    id = value_unwrap(check->vm, id);
    if (id.kind == VALUE_STR && !value_is_opaque(id)) {
        Pulling pulling = {(size_t)(check->task - check->dag->tasks), check->string,
                           step_location(check, step),
                           check_text(check, "%.*s", TEXT_ARG(value_text(id))),
                           !check->string->is_certain || (check->is_any_run && step->is_doubtful)};
        g_array_append_val(check->pulls, pulling);
    }
}

static bool is_of_own_run(const Check *check, const Pull *pull) {
    bool is_own_dag =
        !is_given(pull->dag_id) ||
        (pull->dag_id.kind == VALUE_STR && text_is(value_text(pull->dag_id), check->dag->id));
    return is_own_dag && !pull->reaches_other_runs;
}

/* Airflow 2 takes None to mean any task, or any key. */
static void check_arguments(Check *check, const Step *step, const Pull *pull) {
    if (check->vocabulary->release->pull_takes_none_for_any) {
        return;
    }
    Finding finding = {.location = step_location(check, step)};
    if (is_none(pull->key)) {
        finding.rule = RULE_NOT_IN_VERSION;
        finding.message = "Airflow 3 rejects `key=None`";
        finding.fix = "name the key, or leave it out to pull the return value";
        check_report(check, finding);
    } else if (!is_given(pull->task_ids) && is_of_own_run(check, pull)) {
        finding.rule = RULE_PULL_WITHOUT_TASK_IDS;
        finding.message = "without `task_ids`, Airflow 3 pulls from this task alone, and gets None";
        finding.fix = "name the task that pushes the value: `task_ids='...'`";
        check_report(check, finding);
    }
}

void review_pull(Check *check, const Step *step) {
    Pull pull;
    if (!pull_read(step, &pull)) {
        return;
    }
    check_arguments(check, step, &pull);
    if (!is_of_own_run(check, &pull)) {
        return;
    }
    bool is_several = pull.task_ids.kind == VALUE_LIST || pull.task_ids.kind == VALUE_TUPLE;
    for (size_t i = 0; i < (is_several ? pull.task_ids.list->length : 1); i++) {
        note_source(check, step, is_several ? pull.task_ids.list->items[i] : pull.task_ids);
    }
}

/* The tasks of a DAG by id. Two branches of a DAG file may each make a task with the same one. */
typedef struct {
    json_t *by_id;    /* id: [index, ...] */
    GPtrArray *vague; /* for each id that is partly opaque, a GPatternSpec */
    Graph *edges;     /* as written */
    Graph *needs;     /* those, and an edge for each pull */
} Index;

static void index_clear(Index *index) {
    json_decref(index->by_id);
    g_ptr_array_unref(index->vague);
    graph_free(index->edges);
    graph_free(index->needs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, index_clear)

static GPatternSpec *pattern_of(const char *id) {
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *start; (start = strstr(id, OPAQUE_START));) {
        const char *end = strstr(start, OPAQUE_END);
        g_string_append_c(g_string_append_len(pattern, id, start - id), '*');
        id = end ? end + strlen(OPAQUE_END) : "";
    }
    return g_pattern_spec_new(g_string_append(pattern, id)->str);
}

static size_t index_at(const json_t *indexes, size_t position) {
    return (size_t)json_integer_value(json_array_get(indexes, position));
}

static Index index_of(const Dag *dag, const GArray *pulls) {
    Index index = {json_object(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_pattern_spec_free),
                   graph_new(dag), graph_new(dag)};
    for (size_t i = 0; i < dag->task_count; i++) {
        const char *id = dag->tasks[i].id;
        if (text_is_opaque(text_of(id))) {
            g_ptr_array_add(index.vague, pattern_of(id));
        } else if (json_array_append_new(json_object_get(index.by_id, id),
                                         json_integer((json_int_t)i))) {
            json_object_set_new(index.by_id, id, json_pack("[I]", (json_int_t)i));
        }
    }
    for (size_t i = 0; i < pulls->len; i++) {
        const Pulling *pulling = &g_array_index(pulls, Pulling, i);
        const json_t *sources = json_object_get(index.by_id, pulling->source);
        if (sources && !pulling->is_doubtful) {
            graph_add_edge(index.needs, index_at(sources, 0), pulling->task);
        }
    }
    return index;
}

static bool may_be_vague_task(const Index *index, const char *id) {
    for (size_t i = 0; i < index->vague->len; i++) {
        if (g_pattern_spec_match_string(index->vague->pdata[i], id)) {
            return true;
        }
    }
    return false;
}

static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length]) {
        length++;
    }
    return length;
}

/* The id that ends in `.source`, from the group nearest to the pulling task; or NULL. */
static const char *id_with_group(const Check *check, const char *source) {
    g_autofree char *ending = g_strconcat(".", source, NULL);
    const char *best = NULL;
    for (size_t i = 0; i < check->dag->task_count; i++) {
        const char *id = check->dag->tasks[i].id;
        if (g_str_has_suffix(id, ending) &&
            (!best || shared_length(id, check->task->id) > shared_length(best, check->task->id))) {
            best = id;
        }
    }
    return best;
}

static void judge_unknown_source(Check *check, const Index *index, const Pulling *pulling) {
    const char *source = pulling->source;
    if (check->dag->has_hidden_tasks || may_be_vague_task(index, source)) {
        check_omit(check, pulling->location,
                   check_text(check, "whether there is a task `%s` is not known", source));
        return;
    }
    const char *grouped = id_with_group(check, source);
    const char *meant = grouped ? grouped : intended_name(index->by_id, text_of(source));
    check_report(check, (Finding){grouped ? RULE_PULL_WITHOUT_GROUP : RULE_PULL_FROM_UNKNOWN_TASK,
                                  .location = pulling->location,
                                  .message = check_text(
                                      check,
                                      "no task is called `%s`%s, so the pull "
                                      "gives None",
                                      source, grouped ? " without its group's prefix" : ""),
                                  .fix = meant ? check_text(check, "did you mean `%s`?", meant)
                                               : "name a task of this DAG, or give `dag_id`"});
}

static bool any_may_precede(const Index *index, const json_t *sources, size_t task) {
    for (size_t i = 0; i < json_array_size(sources); i++) {
        if (graph_leads(index->edges, index_at(sources, i), task, false)) {
            return true;
        }
    }
    return false;
}

static void judge_pull(Check *check, const Index *index, const Pulling *pulling) {
    const char *source = pulling->source;
    const json_t *sources = json_object_get(index->by_id, source);
    Finding finding = {.location = pulling->location};
    if (!sources) {
        judge_unknown_source(check, index, pulling);
        return;
    }
    if (g_str_equal(source, check->task->id)) {
        finding.rule = RULE_PULL_FROM_ITSELF;
        finding.message = "the task pulls from itself before it has run, and gets None";
        finding.fix = "name the task that pushes the value";
    } else if (any_may_precede(index, sources, pulling->task)) {
        return;
    } else if (graph_leads(index->needs, pulling->task, index_at(sources, 0), true)) {
        finding.rule = RULE_CIRCULAR_XCOM;
        finding.message = check_text(check,
                                     "`%s` in turn waits for this task or pulls from it, so "
                                     "one of them gets None",
                                     source);
        finding.fix = "let values flow one way only, along the edges";
    } else {
        finding.rule = RULE_PULL_WITHOUT_EDGE;
        finding.message = check_text(check,
                                     "`%s` is not upstream, so this task may start first and "
                                     "get None",
                                     source);
        finding.fix = check_text(check, "add the edge `%s >> %s`", source, check->task->id);
    }
    check_report(check, finding);
}

void check_pulls(Check *check) {
    if (check->pulls->len == 0) {
        return;
    }
    g_auto(Index) index = index_of(check->dag, check->pulls);
    for (size_t i = 0; i < check->pulls->len; i++) {
        const Pulling *pulling = &g_array_index(check->pulls, Pulling, i);
        check->task = &check->dag->tasks[pulling->task];
        check->string = pulling->string;
        if (!pulling->is_doubtful) {
            judge_pull(check, &index, pulling);
        }
    }
}
