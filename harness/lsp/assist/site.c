/* Finding a site, and what holds for all the tasks that share it. */
#include "lsp/assist/site.h"

#include "airflow/secrets.h"
#include "dags/lint/secrets.h"
#include "dags/lint/xcoms/graph.h"
#include "dags/symbolic/context.h"
#include "dags/symbolic/opaque.h"

static bool is_sensitive(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (const char *const *word = SENSITIVE_WORDS; *word; word++) {
        if (strstr(lower, *word)) {
            return true;
        }
    }
    return false;
}

static json_t *masked_scalar(json_t *value, bool is_secret) {
    if (!json_string_length(value) || text_is_opaque(json_text(value))) {
        return json_incref(value);
    }
    g_autofree char *shown = without_secrets(json_string_value(value));
    if (!is_secret && g_str_equal(shown, json_string_value(value))) {
        return json_incref(value);
    }
    return json_string(is_secret ? "***" : shown);
}

/* A copy without the texts under a sensitive name, and the secrets in others. Masking only the
 * output would miss what a filter or a slice makes of one. */
static json_t *masked(json_t *value, bool is_secret) {
    if (json_is_array(value)) {
        json_t *items = json_array();
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_array_append_new(items, masked(json_array_get(value, i), is_secret));
        }
        return items;
    }
    if (!json_is_object(value)) {
        return masked_scalar(value, is_secret);
    }
    json_t *members = json_object();
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member) {
        json_object_set_new(members, name, masked(member, is_secret || is_sensitive(name)));
    }
    return members;
}

static void take_copy(Site *site, Names *names) {
    names->known = names->known ? masked(names->known, false) : json_object();
    json_array_append_new(site->made, names->known);
}

static void add_declared_names(Site *site) {
    const DiscoveredContext *recorded = vocabulary_details(site->vocabulary);
    for (char *const *name = site->request->reading.options->declared.names; name && *name;
         name++) {
        g_autoptr(json_t) unknown = json_sprintf(OPAQUE_START "%s" OPAQUE_END, *name);
        if (!json_object_get(site->dag.macros.known, *name)) {
            json_object_set(site->dag.macros.known, *name, unknown);
        }
        if (!name_group_get(recorded->filters, *name)) {
            json_object_set(site->dag.filters.known, *name, unknown);
        }
    }
}

static void choose_task(Site *site) {
    static const Dag ANY_DAG = {
        .id = OPAQUE_START "dag_id" OPAQUE_END,
        .schedule = SCHEDULE_INTERVAL,
        .timing = {.is_known = true,
                   .spec = {TIMETABLE_INTERVAL, .delta.seconds = SECONDS_PER_DAY}},
        .params.is_open = true,
        .macros.is_open = true,
        .filters.is_open = true};
    static const Task ANY_TASK = {.id = OPAQUE_START "task_id" OPAQUE_END,
                                  .operator_name = "BaseOperator"};
    Use first = site->uses->len ? g_array_index(site->uses, Use, 0) : (Use){&ANY_DAG};
    site->dag = *first.dag;
    site->task = first.task ? *first.task : ANY_TASK;
    take_copy(site, &site->dag.params);
    take_copy(site, &site->dag.macros);
    take_copy(site, &site->dag.filters);
    take_copy(site, &site->task.params);
    add_declared_names(site);
}

Site *site_find(const Request *request) {
    Host host = host_of(request->reading.folder, request->document->path);
    g_autoptr(GPtrArray) passages = passages_in(document_text(request->document), host);
    const Passage *passage = passage_at(passages, request->bytes.start);
    if (!passage) {
        return NULL;
    }
    Site *site = g_new(Site, 1);
    *site = (Site){request,
                   request->reading.options->vocabulary,
                   host,
                   g_steal_pointer(&passages),
                   passage,
                   uses_of_passage(request, passage, host),
                   .offset = passage_offset(passage, request->bytes.start),
                   .made = json_array()};
    site->syntax = syntax_of_uses(site->uses);
    site->tags = tags_in(passage_text(passage), &site->syntax);
    site->tag = tag_at(site->tags, site->offset);
    choose_task(site);
    return site;
}

void site_free(Site *site) {
    g_array_unref(site->tags);
    g_array_unref(site->uses);
    g_ptr_array_unref(site->passages);
    json_decref(site->made);
    g_free(site);
}

bool site_lacks_dates(const Site *site) {
    for (size_t i = 0; i < site->uses->len; i++) {
        if (dag_has_dateless_runs(g_array_index(site->uses, Use, i).dag,
                                  site->vocabulary->release)) {
            return true;
        }
    }
    return false;
}

bool site_has_param(const Site *site, const char *name) {
    for (size_t i = 0; i < site->uses->len; i++) {
        Use use = g_array_index(site->uses, Use, i);
        if (!json_object_get(use.dag->params.known, name) &&
            !(use.task && json_object_get(use.task->params.known, name))) {
            return false;
        }
    }
    return true;
}

static void keep_upstream(GPtrArray *tasks, Use use, Graph *graph) {
    const Dag *dag = use.dag;
    const Task *own = use.task ? dag_task(dag, text_of(use.task->id)) : NULL;
    guint kept = 0;
    for (guint i = 0; own && i < tasks->len; i++) {
        const Task *other = dag_task(dag, text_of(((const Task *)tasks->pdata[i])->id));
        if (other && other != own &&
            graph_leads(graph, (size_t)(other - dag->tasks), (size_t)(own - dag->tasks), true)) {
            tasks->pdata[kept++] = tasks->pdata[i];
        }
    }
    g_ptr_array_set_size(tasks, (gint)kept);
}

GPtrArray *site_upstream(const Site *site) {
    GPtrArray *tasks = g_ptr_array_new();
    for (size_t i = 0; i < site->dag.task_count; i++) {
        if (!text_is_opaque(text_of(site->dag.tasks[i].id))) {
            g_ptr_array_add(tasks, &site->dag.tasks[i]);
        }
    }
    g_autoptr(Graph) graph = NULL;
    const Dag *drawn = NULL;
    for (size_t i = 0; i < site->uses->len && tasks->len > 0; i++) {
        Use use = g_array_index(site->uses, Use, i);
        if (use.dag != drawn) {
            g_clear_pointer(&graph, graph_free);
            graph = graph_new(drawn = use.dag);
        }
        keep_upstream(tasks, use, graph);
    }
    return tasks;
}
