/* Replaces secrets by OPAQUE_SECRET. The runtime decides which names are sensitive, and how a
 * secret may be spelt. Lists and dicts keep their shape, so that their members can still be read.
 */
#include "dags/render/secrets.h"

#include "airflow/objects/connection.h"
#include "airflow/secrets.h"
#include "attempt/log.h"
#include "dags/lint/secrets.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"
#include "value/str.h"

struct Secrets {
    Vm vm;
    Value spellings;
};

static const JsonOptions KEEP_MARKS = {.keep_unicode = true};

/* Appends the text with stars for what it shows to be a secret, such as the password of a URL. */
static GString *append_without_secrets(GString *out, Text text) {
    while (true) {
        g_autofree char *part = g_strndup(text.length ? text.data : "", text.length);
        g_autofree char *shown = without_secrets(part);
        g_string_append(out, shown);
        if (strlen(part) == text.length) {
            return out;
        }
        g_string_append_c(out, '\0');
        text = text_from(text, strlen(part) + 1);
    }
}

/* Replaces the texts and numbers under sensitive keys, or all of them, and the secrets inside other
 * texts. True if there were any. */
static bool hide(Vm *vm, Value *value, bool is_secret) {
    bool is_number =
        value->kind == VALUE_INT || value->kind == VALUE_BIGINT || value->kind == VALUE_FLOAT;
    if (is_secret && (is_number || (value->kind == VALUE_STR && value->length > 0))) {
        *value = STR(OPAQUE_SECRET);
        return true;
    }
    if (value->kind == VALUE_STR) {
        g_autoptr(GString) shown = append_without_secrets(g_string_new(NULL), value_text(*value));
        Text text = {shown->str, shown->len};
        bool has_any = !text_equal(text, value_text(*value));
        *value = has_any ? str_copy(vm, text) : *value;
        return has_any;
    }
    if (count_of(*value) == 0 || !vm_enter(vm)) {
        return false;
    }
    bool has_any = false;
    for (size_t i = 0; i < count_of(*value); i++) {
        if (value->kind != VALUE_DICT) {
            has_any |= hide(vm, &value->list->items[i], is_secret);
            continue;
        }
        DictEntry *entry = &value->dict->entries[i];
        bool is_named =
            entry->key.kind == VALUE_STR && name_is_sensitive(vm, value_text(entry->key));
        has_any |= hide(vm, &entry->value, is_secret || is_named);
    }
    vm_leave(vm);
    return has_any;
}

/* The same of a str, which may hold JSON. */
static Value hide_in_text(Vm *vm, Value text, bool is_secret) {
    Value parsed = json_decode(vm, value_text(text));
    if (vm_catch(vm, &JSONDecodeError)) {
        hide(vm, &text, is_secret);
        return text;
    }
    return hide(vm, &parsed, is_secret) ? json_encode(vm, parsed, &KEEP_MARKS) : text;
}

static json_t *json_of(Value text) {
    return text.kind == VALUE_STR ? json_stringn(text.bytes, text.length) : NULL;
}

/* The connection as JSON text; empty if it is malformed. */
static Value hide_in_connection(Vm *vm, const Release *release, Value text) {
    static const char *const MEMBERS[] = {"conn_type", "description", "host", "schema",
                                          "login",     "password",    "port", "extra"};
    Value connection = connection_parse(vm, release, STR(""), value_text(text));
    if (connection.kind != VALUE_OBJECT) {
        vm_catch(vm, &UnsupportedError);
        return STR("");
    }
    Value members = dict_new(vm);
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        Text name = text_of(MEMBERS[i]);
        Value member = value_getattr(vm, connection, name);
        if (text_is(name, "extra") && member.kind == VALUE_STR) {
            member = hide_in_text(vm, member, false);
        }
        hide(vm, &member, text_is(name, "password"));
        dict_set(vm, members, str_value(name), member);
    }
    return json_encode(vm, members, &KEEP_MARKS);
}

static void add_spellings(Vm *vm, Value spellings, const Scenario *scenario) {
    Value found = scenario_secrets(vm, scenario, given_values(vm, scenario));
    for (size_t i = 0; i < count_of(found); i++) {
        if (found.list->items[i].length >= SHORTEST_MASKED) {
            list_append(vm, spellings, found.list->items[i]);
        }
    }
}

/* A copy of the texts, as a scenario has them. */
static Value table_of(Vm *vm, json_t *texts) {
    Value table = dict_new(vm);
    const char *name;
    json_t *text;
    json_object_foreach(texts, name, text) {
        dict_set(vm, table, str_copy(vm, text_of(name)), str_copy(vm, json_text(text)));
    }
    return table;
}

static void hide_in_variables(Vm *vm, json_t *variables) {
    const char *key;
    json_t *text;
    json_object_foreach(variables, key, text) {
        bool is_secret = name_is_sensitive(vm, text_of(key));
        json_object_set_new(variables, key,
                            json_of(hide_in_text(vm, str_value(json_text(text)), is_secret)));
    }
}

static void hide_in_connections(Vm *vm, const Release *release, json_t *connections, json_t *uris) {
    const char *id;
    json_t *text;
    json_object_foreach(connections, id, text) {
        Value hidden = hide_in_connection(vm, release, str_value(json_text(text)));
        json_object_set_new(connections, id, json_of(hidden));
        if (hidden.kind == VALUE_STR && hidden.length > 0) {
            Value connection = connection_parse(vm, release, STR(""), value_text(hidden));
            json_object_set_new(uris, id,
                                json_of(value_invoke(vm, connection, "get_uri", NULL, 0)));
        }
    }
}

Secrets *secrets_take(json_t *variables, json_t *connections, const Release *release,
                      json_t *for_reader, GError **error) {
    g_autoptr(Secrets) secrets = g_new0(Secrets, 1);
    Vm *vm = &secrets->vm;
    vm_init(vm);
    secrets->spellings = list_new(vm);
    Scenario real = scenario_default(release);
    real.variables = table_of(vm, variables);
    real.connections = table_of(vm, connections);
    add_spellings(vm, secrets->spellings, &real);

    hide_in_variables(vm, variables);
    hide_in_connections(vm, release, connections, json_section(for_reader, "uris"));
    if (vm_failed(vm)) {
        set_error(error, "cannot mask the secrets among the Variables and connections: %.*s",
                  TEXT_ARG(vm->error.message));
        return NULL;
    }
    json_object_update(json_section(for_reader, "variables"), variables);
    json_object_update(json_section(for_reader, "connections"), connections);
    return g_steal_pointer(&secrets);
}

void secrets_free(Secrets *secrets) {
    vm_free(&secrets->vm);
    g_free(secrets);
}

Value secrets_take_params(Vm *vm, Scenario *scenario, const Secrets *known) {
    Value spellings = list_new(vm);
    for (size_t i = 0; known && i < count_of(known->spellings); i++) {
        list_append(vm, spellings, known->spellings.list->items[i]);
    }
    /* The mark is masked as a secret is, since a connection's URI has it in another spelling. */
    Scenario own = *scenario;
    own.connections = dict_new(vm);
    own.variables = dict_new(vm);
    dict_set(vm, own.variables, STR("secret"), STR(OPAQUE_SECRET));
    add_spellings(vm, spellings, &own);

    hide(vm, &scenario->dag.params, false);
    hide(vm, &scenario->task.params, false);
    hide(vm, &scenario->run.conf, false);
    return vm_failed(vm) ? FAILED : spellings;
}

GString *secrets_mask(Text text, Value spellings) {
    Log log; /* it knows how to mask; nothing is written to it */
    log_init(&log, NULL, NULL);
    log_start(&log);
    log.secrets = spellings;
    GString *out = append_without_secrets(g_string_new(NULL), log_mask(&log, text));
    log_free(&log);
    return out;
}
