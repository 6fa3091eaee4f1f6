/* Everything that a template can name in one version of Airflow, as the recorder discovered it: the
 * keys on each kind of run, the members of objects, and Jinja's filters, tests, globals and tags.
 *
 * It is read once from a context.json, owns all that it points to, and never changes. */
#ifndef AIRPACT_JUDGE_DISCOVERED_H
#define AIRPACT_JUDGE_DISCOVERED_H

#include "corpus/case.h"
#include "support/json.h"

/* One key, member, filter, test, global or tag. */
typedef struct {
    const char *name;
    const char *type;      /* Python's name for it, such as "uuid.UUID"; empty if it has none */
    const char *signature; /* such as "(s, width=4)"; empty if it has none */
    bool is_method;
    /* What Airflow answered to its probe on each path; NULL where there was no answer. */
    const char *readings[PATH_COUNT];
} ContextName;

/* The keys on one kind of run, the members of one object, or one of Jinja's lists. */
typedef struct {
    const char *name;   /* "manual", "ti", "conn.db" */
    const char *type;   /* an object's; otherwise empty */
    json_t *run;        /* for a kind of run, the `run` of a scenario that makes one; or NULL */
    ContextName *names; /* in the file's order */
    size_t count;
    GHashTable *by_name;
} NameGroup;

typedef struct {
    GPtrArray *runs;    /* of NameGroup: the keys on each kind of run */
    GPtrArray *objects; /* of NameGroup: the members of each object */
    NameGroup *filters, *tests, *globals, *tags;
    json_t *scenario; /* the params, Variables and so on with which it was discovered; or NULL */
    GStringChunk *strings;
} DiscoveredContext;

/* The caller owns the result of either. Whatever `document` lacks is taken as empty. */
DiscoveredContext *discovered_context_parse(const json_t *document);
DiscoveredContext *discovered_context_load(const char *version, GError **error);

/* A list that owns the contexts of all other recorded versions, less any that can't be read. */
GPtrArray *discovered_contexts_but(const char *version);

void discovered_context_free(DiscoveredContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiscoveredContext, discovered_context_free)

/* The group called `name` among a context's `runs` or `objects`, or NULL. */
const NameGroup *name_group_find(const GPtrArray *groups, const char *name);

/* The entry for `name`, or NULL. `group` may be NULL. */
const ContextName *name_group_get(const NameGroup *group, const char *name);

/* Whether Airflow answered its probe on any path. */
bool context_name_has_reading(const ContextName *name);

#endif
