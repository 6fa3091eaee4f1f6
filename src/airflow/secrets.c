/* Finding the secrets of a scenario, by the rules of Airflow's secrets masker. An error message may
 * show a secret as repr, JSON or a URI spells it, so those spellings are secrets too. */
#include "airflow/secrets.h"

#include <glib.h>

#include "airflow/objects/accessors.h"
#include "airflow/objects/connection.h"
#include "airflow/url.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

/* As in Airflow: masking a shorter text would garble a log, and so give the secret away. */
enum { SHORTEST_SECRET = 5 };

static const char *const SENSITIVE_WORDS[] = {
    "access_key", "api_key",           "apikey",      "auth_header",  "authorization",
    "bearer",     "connection_string", "dsn",         "keyfile_dict", "passphrase",
    "passwd",     "password",          "private_key", "proxies",      "proxy",
    "secret",     "service_account",   "service_key", "token",        "webhook_url",
};

static bool is_sensitive(Vm *vm, Text name) {
    Buffer words = {vm};
    bool after_gap = false;
    for (size_t i = 0; i < name.length; i++) {
        char byte = g_ascii_tolower(name.data[i]);
        bool is_gap = !g_ascii_isalnum(byte) && byte != '_';
        if (!is_gap || !after_gap) {
            buffer_add_byte(&words, (char)(is_gap ? '_' : byte));
        }
        after_gap = is_gap;
    }
    for (size_t i = 0; i < COUNT_OF(SENSITIVE_WORDS); i++) {
        if (text_has(buffer_text(&words), SENSITIVE_WORDS[i])) {
            return true;
        }
    }
    return false;
}

/* `found` is a dict from each secret to its length. */
static void add_spelling(Vm *vm, Value found, Text text) {
    dict_set(vm, found, str_value(text), int_value((int64_t)text.length));
}

static void add_without_quotes(Vm *vm, Value found, Value quoted) {
    if (!is_failed(quoted)) {
        size_t opening = quoted.bytes[0] == 'b' ? 2 : 1;
        add_spelling(vm, found, text_slice(value_text(quoted), opening, quoted.length - 1));
    }
}

static void add_spellings(Vm *vm, Value found, Text secret) {
    bool is_product_name = secret.length == strlen("airflow") &&
                           g_ascii_strncasecmp(secret.data, "airflow", secret.length) == 0;
    if (unicode_length(secret) < SHORTEST_SECRET || is_product_name) {
        return;
    }
    add_spelling(vm, found, secret);
    add_without_quotes(vm, found, value_repr(vm, str_value(secret)));
    add_without_quotes(vm, found, value_repr(vm, bytes_value(secret)));
    add_without_quotes(vm, found, json_encode(vm, str_value(secret), NULL));
    Buffer quoted = {vm};
    buffer_add_url_quoted(&quoted, secret, "");
    add_spelling(vm, found, buffer_text(&quoted));
    Buffer with_slashes = {vm}; /* as the filter urlencode leaves them */
    buffer_add_url_quoted(&with_slashes, secret, "/");
    add_spelling(vm, found, buffer_text(&with_slashes));
}

/* A key's or a certificate's lines are secrets too: a template may split it, or indent it. */
static void add_secret(Vm *vm, Value found, Text secret) {
    add_spellings(vm, found, secret);
    Value lines = value_invoke(vm, str_value(secret), "splitlines", NULL, 0);
    for (size_t i = 0; count_of(lines) > 1 && i < count_of(lines); i++) {
        add_spellings(vm, found, unicode_strip(value_text(lines.list->items[i])));
    }
}

/* Adds the strs in `value` that stand under a sensitive key, or all of them if it `is_secret`. */
static void add_nested(Vm *vm, Value found, Value value, bool is_secret) {
    if (value.kind == VALUE_STR && is_secret) {
        add_secret(vm, found, value_text(value));
    }
    if (count_of(value) == 0 || !vm_enter(vm)) {
        return;
    }
    for (size_t i = 0; i < count_of(value); i++) {
        if (value.kind == VALUE_LIST) {
            add_nested(vm, found, value.list->items[i], is_secret);
        } else {
            const DictEntry *entry = &value.dict->entries[i];
            add_nested(vm, found, entry->value,
                       is_secret || is_sensitive(vm, value_text(entry->key)));
        }
    }
    vm_leave(vm);
}

/* Text that is not JSON, or that Python could not read either, holds no members. */
static void add_json_members(Vm *vm, Value found, Text text, bool is_secret) {
    add_nested(vm, found, json_decode(vm, text), is_secret);
    if (vm->error.type != &LimitError) {
        vm_take_error(vm);
    }
}

static void add_variable(Vm *vm, Value found, Text key, Text text) {
    bool is_secret = is_sensitive(vm, key);
    if (is_secret) {
        add_secret(vm, found, text);
    }
    add_json_members(vm, found, text, is_secret);
}

static void add_connection(Vm *vm, Value found, Text id, Text text) {
    Value connection = connection_parse(vm, STR(""), text);
    if (connection.kind != VALUE_OBJECT) {
        vm_catch(vm, &UnsupportedError);
        add_secret(vm, found, text);
        return;
    }
    add_nested(vm, found, value_getattr(vm, connection, TEXT("password")), true);
    Value extra = value_getattr(vm, connection, TEXT("extra"));
    if (extra.kind == VALUE_STR) {
        add_secret(vm, found, value_text(extra));
        add_json_members(vm, found, value_text(extra), false);
    }
}

typedef void (*AddEntry)(Vm *vm, Value found, Text name, Text text);

static void add_table(Vm *vm, Value found, Value table, AddEntry add) {
    for (size_t i = 0; i < count_of(table); i++) {
        const DictEntry *entry = &table.dict->entries[i];
        add(vm, found, value_text(entry->key), value_text(entry->value));
    }
}

static void add_environment(Vm *vm, Value found, char *const *environment, Text prefix,
                            AddEntry add) {
    for (; environment && *environment; environment++) {
        Text entry = text_of(*environment);
        size_t equals = text_find(entry, TEXT("="), 0);
        if (text_starts_with(entry, prefix) && equals != TEXT_NOT_FOUND &&
            unicode_is_valid(entry)) {
            add(vm, found, text_slice(entry, prefix.length, equals), text_from(entry, equals + 1));
        }
    }
}

Value scenario_secrets(Vm *vm, const Scenario *scenario) {
    Value found = dict_new(vm);
    add_table(vm, found, scenario->variables, add_variable);
    add_table(vm, found, scenario->connections, add_connection);
    add_environment(vm, found, scenario->environment, TEXT(VARIABLE_PREFIX), add_variable);
    add_environment(vm, found, scenario->environment, TEXT(CONNECTION_PREFIX), add_connection);
    Value secrets = list_from(vm, found);
    Value lengths = list_from(vm, value_invoke(vm, found, "values", NULL, 0));
    return !vm_failed(vm) && list_sort(vm, secrets, lengths, true) ? secrets : FAILED;
}
