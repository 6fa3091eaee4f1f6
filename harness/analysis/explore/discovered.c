/* Writes grammar rules for the discovered context. A discovered method may do anything, so only
 * those of dates, which cannot change, are ever called; the rest are only asked whether they exist.
 */
#include "analysis/explore/discovered.h"

/* What reads the clock, or draws a number, when it is given no argument. */
static const char NONDETERMINISTIC[] =
    "age average diff diff_for_humans is_anniversary is_birthday "
    "is_future is_past last_loaded now random today utcnow";

/* Filters whose result prints as an address. */
static const char LAZY_FILTERS[] =
    "batch items map reject rejectattr reverse select selectattr slice unique";

static const char DATA_TYPES[] = "NoneType bool int float str list tuple dict Proxy uuid.UUID "
                                 "datetime.datetime datetime.timedelta pendulum.datetime.DateTime";

/* What a library keeps for itself, though a template can reach it: told by type, or by name. */
static const char INTERNAL_TYPES[] =
    "__future__._Feature functools.partial structlog._config.BoundLoggerLazyProxy";
static const char INTERNAL_NAMES[] = "model_fields model_fields_set on_failure_callback";
static const char OFFERED_MODULES[] = "dateutil easter json parser relativedelta time tz uuid yaml";

static const struct {
    const char *type;
    const char *sort;
} DATE_SORTS[] = {
    {"pendulum.datetime.DateTime", "pendulum_member"},
    {"datetime.datetime", "datetime_member"},
    {"datetime.timedelta", "timedelta_member"},
};

static bool is_nondeterministic(const char *name) {
    return text_is_one_of(text_of(name), NONDETERMINISTIC);
}

static bool is_data(const ContextName *entry) {
    return text_is_one_of(text_of(entry->type), DATA_TYPES);
}

/* Adds each key once, as the first kind of run that has it describes it. */
static void add_keys(GString *out, const GPtrArray *runs) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < runs->len; i++) {
        const NameGroup *run = runs->pdata[i];
        for (const ContextName *key = run->names; key < run->names + run->count; key++) {
            if (g_hash_table_add(seen, (char *)key->name)) {
                g_string_append_printf(out, "[%s] word\n%s\n",
                                       is_data(key) ? "context_key" : "object", key->name);
            }
        }
    }
}

/* The sort for the members of an object of `type`, or NULL if that is no date or duration. */
static const char *date_sort(const char *type) {
    for (size_t i = 0; i < COUNT_OF(DATE_SORTS); i++) {
        if (g_str_equal(type, DATE_SORTS[i].type)) {
            return DATE_SORTS[i].sort;
        }
    }
    return NULL;
}

static bool is_internal(const ContextName *member) {
    if (g_str_equal(member->type, "module")) {
        return !text_is_one_of(text_of(member->name), OFFERED_MODULES);
    }
    return text_is_one_of(text_of(member->type), INTERNAL_TYPES) ||
           text_is_one_of(text_of(member->name), INTERNAL_NAMES);
}

static const char *member_sort(const ContextName *member) {
    if (member->is_method) {
        return "callable";
    }
    if (is_internal(member)) {
        return "internal";
    }
    return is_data(member) ? "member" : "object";
}

static void add_members(GString *out, const NameGroup *object) {
    const char *dates = date_sort(object->type);
    for (size_t i = 0; i < object->count; i++) {
        const ContextName *member = &object->names[i];
        if (is_nondeterministic(member->name)) {
            continue;
        }
        if (dates) {
            g_string_append_printf(out, "[%s] word\n%s%s\n", dates, member->name,
                                   member->is_method ? "()" : "");
        } else {
            g_string_append_printf(out, "[%s] word\n%s.%s\n", member_sort(member), object->name,
                                   member->name);
        }
    }
}

/* Adds calls of a filter with up to three arguments, and with each keyword of `signature`. */
static void add_filter(GString *out, const char *name, const char *signature) {
    g_string_append_printf(out, "[%s] expression\n",
                           text_is_one_of(text_of(name), LAZY_FILTERS) ? "wild_iter" : "wild");
    static const char *const CALLS[] = {"", "($atom)", "($atom, $atom)", "($atom, $atom, $atom)"};
    g_auto(GStrv) parameters = g_strsplit(signature, ", ", -1);
    for (size_t i = 0; i < MIN(COUNT_OF(CALLS), g_strv_length(parameters) + 1); i++) {
        g_string_append_printf(out, "$any|%s%s\n", name, CALLS[i]);
    }
    for (char **parameter = parameters; *parameter; parameter++) {
        int length = (int)strspn(*parameter, G_CSET_a_2_z "_");
        if (length > 0 && (*parameter)[length] == '=') {
            g_string_append_printf(out, "$any|%s(%.*s=$atom)\n", name, length, *parameter);
        }
    }
}

static void add_test(GString *out, const char *name, const char *signature) {
    bool takes_argument = strchr(signature, ',') && !g_str_equal(name, "callable");
    if (g_ascii_isalpha(*name)) {
        g_string_append_printf(out, "[wild] expression\n$any is %s%s\n", name,
                               takes_argument ? "($any)" : "");
    } else {
        /* A test such as `!=` can only be named in a string. */
        g_string_append_printf(out, "[wild_iter] expression\n$list|select('%s', $any)\n", name);
    }
}

char *discovered_rules(const DiscoveredContext *context) {
    GString *out = g_string_new(NULL);
    add_keys(out, context->runs);
    for (size_t i = 0; i < context->objects->len; i++) {
        add_members(out, context->objects->pdata[i]);
    }
    for (size_t i = 0; i < context->filters->count; i++) {
        const ContextName *filter = &context->filters->names[i];
        if (!is_nondeterministic(filter->name)) {
            add_filter(out, filter->name, filter->signature);
        }
    }
    for (size_t i = 0; i < context->tests->count; i++) {
        add_test(out, context->tests->names[i].name, context->tests->names[i].signature);
    }
    for (size_t i = 0; i < context->globals->count; i++) {
        g_string_append_printf(out, "[callable] word\n%s\n", context->globals->names[i].name);
    }
    for (size_t i = 0; i < context->tags->count; i++) {
        g_string_append_printf(out, "[tag] word\n%s\n", context->tags->names[i].name);
    }
    return g_string_free(out, FALSE);
}
