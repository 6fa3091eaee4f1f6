/* Writing probes and reading their answers. The sandbox hides an object's class, so its type is
 * told by Jinja's tests, and by the start of its repr where that names a class. */
#include "judge/probes.h"

#include "judge/outcome.h"

static const char SHAPE[] =
    "('text' if x is string else 'None' if x is none else 'number' if x is number else "
    "'callable' if x is callable else 'mapping' if x is mapping else 'object')";
static const char VALUE[] = " ~ '|' ~ ([x] | string)[1:60] | replace('|', '') ~ '|' ~ x";
static const char UNDEFINED[] = "undefined";
static const char MEMBERS_RUN[] = "scheduled";

static void probe_free(void *pointer) {
    Probe *probe = pointer;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        g_free(probe->readings[path].text);
    }
    g_free(probe);
}

GPtrArray *probes_new(void) {
    return g_ptr_array_new_with_free_func(probe_free);
}

Probe *probes_add(GPtrArray *probes, const char *section, const char *group, const char *name) {
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){section, group, name};
    g_ptr_array_add(probes, probe);
    return probe;
}

static bool is_key(const Probe *probe) {
    return g_str_equal(probe->section, "keys");
}

char *probe_expression(const Probe *probe) {
    return is_key(probe) ? g_strdup(probe->name)
                         : g_strconcat(probe->group, ".", probe->name, NULL);
}

typedef struct {
    Probe *probe;
    TaskPath path;
    char *id;
    char *json;
} Query;

static void query_clear(void *query) {
    g_free(((Query *)query)->id);
    g_free(((Query *)query)->json);
}

static Query query_for(const json_t *context, Probe *probe, TaskPath path) {
    g_autofree char *expression = probe_expression(probe);
    g_autofree char *template =
        g_strdup_printf("{%% set x = %s %%}{{ '%s' if x is undefined else %s%s }}", expression,
                        UNDEFINED, SHAPE, probe->with_value[path] ? VALUE : "");
    const char *run = is_key(probe) ? probe->group : MEMBERS_RUN;
    char *id = g_strdup_printf("probe/%s/%s@%s", run, expression, case_path_name(path));
    g_autoptr(json_t) scenario =
        json_pack("{ss ss s{ss} sO*}", "id", id, "path", case_path_name(path), "fields",
                  path == PATH_BASH ? "bash_command" : "text", template, "run",
                  json_object_get(json_object_get(context, "runs"), run));
    json_object_update_missing(scenario, json_object_get(context, "scenario"));
    return (Query){probe, path, id, json_to_string(scenario)};
}

/* "DateTime" from "DateTime(2026, ...", and "DagRunType" from "<DagRunType.MANUAL: ...". */
static Text class_in_repr(const char *repr) {
    bool bracketed = *repr == '<';
    const char *name = repr + bracketed;
    size_t length =
        strspn(name, bracketed ? G_CSET_a_2_z G_CSET_A_2_Z "_" : G_CSET_a_2_z G_CSET_A_2_Z "_.");
    return (Text){name, bracketed || name[length] == '(' ? length : 0};
}

static Reading read_output(const char *output) {
    if (g_str_equal(output, UNDEFINED)) {
        return (Reading){READING_UNDEFINED};
    }
    g_auto(GStrv) parts = g_strsplit(output, "|", 3);
    if (g_strv_length(parts) < 3) {
        return (Reading){READING_FOUND, g_strdup(output)};
    }
    Text named = class_in_repr(parts[1]);
    Text type = named.length > 0 ? named : text_of(parts[0]);
    return (Reading){READING_FOUND, g_strdup_printf("%.*s: %s", TEXT_ARG(type), parts[2])};
}

static Reading read_reply(const Reply *reply, TaskPath path) {
    const json_t *observation = reply->observation;
    if (!observation || outcome_refusal(observation) || observation_flaw(observation)) {
        return (Reading){READING_UNJUDGED};
    }
    if (!outcome_executed(observation)) {
        return (Reading){READING_FAILED, g_strconcat(outcome_error(observation, "type"), ": ",
                                                     outcome_error(observation, "message"), NULL)};
    }
    const char *field = path == PATH_BASH ? "bash_command" : "text";
    const char *output = json_text(json_object_get(outcome_fields(observation), field)).data;
    if (g_str_has_prefix(output, "{% set")) {
        return (Reading){READING_FAILED, g_strdup("the template arrived unrendered")};
    }
    g_autofree char *unquoted = *output == '\'' ? g_shell_unquote(output, NULL) : NULL;
    return read_output(unquoted ? unquoted : output);
}

static void take_reply(size_t index, const Reply *reply, void *queries) {
    const Query *query = &g_array_index((GArray *)queries, Query, index);
    Reading *reading = &query->probe->readings[query->path];
    g_free(reading->text);
    *reading = read_reply(reply, query->path);
}

/* Says whether `probe` is to be asked on `path` in this round. */
typedef bool Chooser(Probe *probe, TaskPath path);

static bool ask_round(Pool *pool, const json_t *context, GPtrArray *probes, Chooser *choose,
                      GError **error) {
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
    g_array_set_clear_func(queries, query_clear);
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(Request));
    for (size_t i = 0; i < (size_t)probes->len * PATH_COUNT; i++) {
        Probe *probe = probes->pdata[i / PATH_COUNT];
        if (choose(probe, i % PATH_COUNT)) {
            Query query = query_for(context, probe, i % PATH_COUNT);
            Request request = {query.id, text_of(query.json)};
            g_array_append_val(queries, query);
            g_array_append_val(requests, request);
        }
    }
    return pool_ask(pool, (Request *)requests->data, requests->len, take_reply, queries, error);
}

static bool choose_all(Probe *probe, TaskPath path) {
    return true;
}

static bool choose_unprintable(Probe *probe, TaskPath path) {
    const Reading *reading = &probe->readings[path];
    bool unprintable = probe->with_value[path] && reading->kind == READING_FAILED;
    probe->with_value[path] &= !unprintable;
    return unprintable;
}

bool probes_ask(Pool *pool, const json_t *context, GPtrArray *probes, GError **error) {
    return ask_round(pool, context, probes, choose_all, error) &&
           ask_round(pool, context, probes, choose_unprintable, error);
}

size_t reading_type_length(const char *text) {
    return strcspn(text, ":");
}

const char *recorded_reading(const json_t *recorded, TaskPath path) {
    return json_string_value(json_is_array(recorded) ? json_array_get(recorded, path) : recorded);
}
