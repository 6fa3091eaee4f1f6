/* Writing probes and reading their answers. The sandbox hides an object's class, so its type is
 * told by Jinja's tests, and by the start of its repr where that names a class. */
#include "judge/probes.h"

#include "judge/outcome.h"

/* Probes share a template, and each is asked alone only when that fails. */
enum { PROBES_A_TEMPLATE = 16 };

static const char OPENING[] = "{% for x in [";
static const char SEPARATOR[] = "<|>";
static const char SHAPE[] =
    "('text' if x is string else 'None' if x is none else 'bool' if x is boolean else "
    "'number' if x is number else 'callable' if x is callable else "
    "'mapping' if x is mapping else 'object')";
static const char VALUE[] = " ~ '|' ~ ([x] | string)[1:120] | replace('|', '') ~ '|' ~ x";
static const char UNDEFINED[] = "undefined";

/* The kind of run on which members are probed. */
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

Probe *probes_add(GPtrArray *probes, ProbeSection section, const NameGroup *group,
                  const char *name) {
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){section, group, name};
    g_ptr_array_add(probes, probe);
    return probe;
}

const char *probe_section_name(ProbeSection section) {
    return section == PROBE_KEYS ? "keys" : "members";
}

char *probe_expression(const Probe *probe) {
    if (probe->section == PROBE_KEYS) {
        return g_strdup(probe->name);
    }
    return g_strconcat(probe->group->name, ".", probe->name, NULL);
}

/* Probes of one group, all with their value or all without, on one path. */
typedef struct {
    Probe *probes[PROBES_A_TEMPLATE];
    size_t count;
    TaskPath path;
    char *id;
    char *json;
} Query;

static void query_clear(void *query) {
    g_free(((Query *)query)->id);
    g_free(((Query *)query)->json);
}

/* Appends the expression that a probe asks about. It is guarded, so that a member of an object that
 * is not there is undefined too, and no error. */
static void append_subject(GString *template, const Probe *probe) {
    g_autofree char *expression = probe_expression(probe);
    g_string_append(template, expression);
    if (probe->section == PROBE_MEMBERS) {
        const char *object = probe->group->name;
        g_string_append_printf(template, " if %.*s is defined and %s is defined",
                               (int)strcspn(object, "."), object, object);
    }
}

static char *template_for(const Query *query) {
    GString *template = g_string_new(OPENING);
    for (size_t i = 0; i < query->count; i++) {
        append_subject(template, query->probes[i]);
        g_string_append(template, ", ");
    }
    /* `format` makes one value of each answer, which a target that quotes then quotes whole. */
    g_string_append_printf(
        template,
        "] %%}{{ '%%s' | format(('%s' if x is undefined else %s%s) ~ '%s') }}{%% endfor %%}",
        UNDEFINED, SHAPE, query->probes[0]->with_value[query->path] ? VALUE : "", SEPARATOR);
    return g_string_free(template, FALSE);
}

/* Fills in the id and the JSON of `query`. */
static void write_scenario(const DiscoveredContext *context, Query *query) {
    const Probe *first = query->probes[0];
    const char *path = case_path_name(query->path);
    const NameGroup *run = first->group;
    if (first->section == PROBE_MEMBERS) {
        run = name_group_find(context->runs, MEMBERS_RUN);
    }
    g_autofree char *template = template_for(query);
    query->id = g_strdup_printf("probe/%s/%s@%s", first->group->name, first->name, path);
    g_autoptr(json_t) scenario =
        json_pack("{ss ss s{ss} sO*}", "id", query->id, "path", path, "fields",
                  template_field(query->path), template, "run", run ? run->run : NULL);
    json_object_update_missing(scenario, context->scenario);
    query->json = json_to_string(scenario);
}

/* The class in "DateTime(2026, ...", "<DagRunType.MANUAL: ..." and "<some.module.Thing object ...".
 */
static Text class_in_repr(const char *repr) {
    static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z "_";
    bool bracketed = *repr == '<';
    const char *name = repr + bracketed;
    while (g_ascii_islower(*name) && name[strspn(name, letters)] == '.') {
        name += strspn(name, letters) + 1;
    }
    size_t length = strspn(name, letters);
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

/* The reading that every probe of a query gets when its template gave no outputs. */
static Reading read_failure(const Observation *observation) {
    if (observation->refusal && observation->refused_key) {
        return (Reading){READING_REFUSED};
    }
    if (observation->refusal || observation->flaw) {
        return (Reading){READING_UNJUDGED};
    }
    if (observation->executed) {
        return (Reading){READING_FAILED, g_strdup("the probe was not rendered")};
    }
    return (Reading){READING_FAILED,
                     g_strconcat(observation->error.type, ": ", observation->error.message, NULL)};
}

static void store_readings(size_t index, const Reply *reply, void *queries) {
    const Query *query = &g_array_index((GArray *)queries, Query, index);
    const json_t *fields = reply->observation->fields;
    const char *text = json_text(json_object_get(fields, template_field(query->path))).data;
    /* On the bash path a target may have quoted each answer for the shell. */
    g_autofree char *unquoted = *text == '\'' ? g_shell_unquote(text, NULL) : NULL;
    g_auto(GStrv) outputs = g_strsplit(unquoted ? unquoted : text, SEPARATOR, -1);
    /* The template holds the separator too, so one that is sent back raw could pass the count. */
    bool rendered = g_strv_length(outputs) == query->count + 1 && !g_str_has_prefix(text, OPENING);
    for (size_t i = 0; i < query->count; i++) {
        Reading *reading = &query->probes[i]->readings[query->path];
        g_free(reading->text);
        *reading = rendered ? read_output(outputs[i]) : read_failure(reply->observation);
    }
}

/* One pass over the probes. */
typedef struct {
    bool (*choose)(Probe *probe, TaskPath path); /* whether it is asked in this round */
    size_t probes_a_template;
} Round;

static void add_queries(GArray *queries, GPtrArray *probes, TaskPath path, Round round) {
    Query filling[2] = {{.path = path}, {.path = path}}; /* without their values, and with */
    for (size_t i = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        if (!round.choose(probe, path)) {
            continue;
        }
        Query *query = &filling[probe->with_value[path]];
        if (query->count == round.probes_a_template ||
            (query->count > 0 && query->probes[0]->group != probe->group)) {
            g_array_append_val(queries, *query);
            query->count = 0;
        }
        query->probes[query->count++] = probe;
    }
    for (size_t i = 0; i < COUNT_OF(filling); i++) {
        if (filling[i].count > 0) {
            g_array_append_val(queries, filling[i]);
        }
    }
}

/* Answers for the target where it declares a refusal, and takes those queries out. */
static void settle_refusals(const Refusals *refusals, GArray *queries) {
    for (guint i = queries->len; refusals && i-- > 0;) {
        g_autoptr(json_t) scenario = json_loads(g_array_index(queries, Query, i).json, 0, NULL);
        g_auto(Observation) refusal = declared_refusal(refusals, scenario);
        if (refusal.json) {
            store_readings(i, &(Reply){.kind = REPLY_ANSWERED, .observation = &refusal}, queries);
            g_array_remove_index(queries, i);
        }
    }
}

static bool ask_round(Pool *pool, const Refusals *refusals, const DiscoveredContext *context,
                      GPtrArray *probes, Round round, GError **error) {
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
    g_array_set_clear_func(queries, query_clear);
    for (size_t path = 0; path < PATH_COUNT; path++) {
        add_queries(queries, probes, path, round);
    }
    for (size_t i = 0; i < queries->len; i++) {
        write_scenario(context, &g_array_index(queries, Query, i));
    }
    settle_refusals(refusals, queries);
    g_autofree Request *requests = g_new(Request, queries->len);
    for (size_t i = 0; i < queries->len; i++) {
        const Query *query = &g_array_index(queries, Query, i);
        requests[i] = (Request){query->id, text_of(query->json)};
    }
    return pool_ask(pool, requests, queries->len, store_readings, queries, error);
}

static bool choose_all(Probe *probe, TaskPath path) {
    return true;
}

static bool choose_failed(Probe *probe, TaskPath path) {
    return probe->readings[path].kind == READING_FAILED;
}

/* Chooses those that failed even alone, and makes them ask for the type only. */
static bool choose_unprintable(Probe *probe, TaskPath path) {
    if (!probe->with_value[path] || probe->readings[path].kind != READING_FAILED) {
        return false;
    }
    probe->with_value[path] = false;
    return true;
}

bool probes_ask(Pool *pool, const Refusals *refusals, const DiscoveredContext *context,
                GPtrArray *probes, GError **error) {
    return ask_round(pool, refusals, context, probes, (Round){choose_all, PROBES_A_TEMPLATE},
                     error) &&
           ask_round(pool, refusals, context, probes, (Round){choose_failed, 1}, error) &&
           ask_round(pool, refusals, context, probes, (Round){choose_unprintable, 1}, error);
}

bool reading_has_value(const char *text) {
    return strchr(text, ':') != NULL;
}

bool readings_share_type(const char *a, const char *b) {
    size_t length = strcspn(a, ":");
    return strcspn(b, ":") == length && strncmp(a, b, length) == 0;
}
