/* From context.json to rules. A discovered method may do anything, so only those of dates, which
 * cannot change, are ever called; the rest are only asked whether they exist. */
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

static bool is_data(const json_t *type) {
    return text_is_one_of(json_text(type), DATA_TYPES);
}

static void add_keys(GString *out, json_t *keys_by_run) {
    g_autoptr(json_t) keys = json_object();
    const char *name;
    json_t *value;
    json_object_foreach(keys_by_run, name, value) {
        json_object_update_missing(keys, value);
    }
    json_object_foreach(keys, name, value) {
        g_string_append_printf(out, "[%s] word\n%s\n", is_data(value) ? "context_key" : "object",
                               name);
    }
}

static const char *date_sort(const json_t *type) {
    for (size_t i = 0; i < COUNT_OF(DATE_SORTS); i++) {
        if (text_is(json_text(type), DATE_SORTS[i].type)) {
            return DATE_SORTS[i].sort;
        }
    }
    return NULL;
}

static bool is_internal(const char *name, const json_t *type) {
    if (text_is(json_text(type), "module")) {
        return !text_is_one_of(text_of(name), OFFERED_MODULES);
    }
    return text_is_one_of(json_text(type), INTERNAL_TYPES) ||
           text_is_one_of(text_of(name), INTERNAL_NAMES);
}

static const char *attribute_sort(const char *name, const json_t *member) {
    const json_t *type = json_object_get(member, "type");
    if (is_internal(name, type)) {
        return "internal";
    }
    return is_data(type) ? "member" : "object";
}

static void add_members(GString *out, const char *owner, const json_t *description) {
    const char *dates = date_sort(json_object_get(description, "type"));
    const char *name;
    json_t *member;
    json_object_foreach(json_object_get(description, "members"), name, member) {
        bool is_method = text_is(json_text(json_object_get(member, "kind")), "method");
        if (is_nondeterministic(name)) {
            continue;
        }
        if (dates) {
            g_string_append_printf(out, "[%s] word\n%s%s\n", dates, name, is_method ? "()" : "");
        } else {
            const char *sort = is_method ? "callable" : attribute_sort(name, member);
            g_string_append_printf(out, "[%s] word\n%s.%s\n", sort, owner, name);
        }
    }
}

/* With up to three arguments, and with each keyword of `signature`. */
static void add_filter(GString *out, const char *name, const char *signature) {
    g_string_append_printf(out, "[%s] expression\n",
                           text_is_one_of(text_of(name), LAZY_FILTERS) ? "wild_iter" : "wild");
    static const char *const CALLS[] = {"", "($atom)", "($atom, $atom)", "($atom, $atom, $atom)"};
    g_auto(GStrv) parameters = g_strsplit(signature ? signature : "", ", ", -1);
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
    bool takes_argument = signature && strchr(signature, ',') && !g_str_equal(name, "callable");
    if (g_ascii_isalpha(*name)) {
        g_string_append_printf(out, "[wild] expression\n$any is %s%s\n", name,
                               takes_argument ? "($any)" : "");
    } else {
        g_string_append_printf(out, "[wild_iter] expression\n$list|select('%s', $any)\n", name);
    }
}

char *discovered_rules(const json_t *context) {
    GString *out = g_string_new(NULL);
    add_keys(out, json_object_get(context, "keys"));
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(context, "members"), name, value) {
        add_members(out, name, value);
    }
    json_object_foreach(json_object_get(context, "filters"), name, value) {
        if (!is_nondeterministic(name)) {
            add_filter(out, name, json_string_value(value));
        }
    }
    json_object_foreach(json_object_get(context, "tests"), name, value) {
        add_test(out, name, json_string_value(value));
    }
    json_object_foreach(json_object_get(context, "globals"), name, value) {
        g_string_append_printf(out, "[callable] word\n%s\n", name);
    }
    size_t index;
    json_array_foreach(json_object_get(context, "tags"), index, value) {
        g_string_append_printf(out, "[tag] word\n%.*s\n", TEXT_ARG(json_text(value)));
    }
    return g_string_free(out, FALSE);
}
