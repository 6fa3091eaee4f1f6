/* Finding the secrets of a scenario. Names are judged as by Airflow's secrets masker, but short
 * texts and numbers count too. An error message may show a secret as repr, JSON, HTML or a URI
 * spells it, so those spellings are secrets as well. */
#include "airflow/secrets.h"

#include <glib.h>

#include "airflow/objects/accessors.h"
#include "airflow/objects/connection.h"
#include "airflow/objects/params.h"
#include "airflow/url.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

/* A shorter line of a secret, or a shorter extra, is mere punctuation, such as "{}". */
enum { SHORTEST_PART = 5 };

#define MORE_WORDS_SETTING "AIRFLOW__CORE__SENSITIVE_VAR_CONN_NAMES="

typedef struct {
    Value words; /* a list: a name that holds one of them is sensitive */
    Value found; /* a dict from each spelling to its length */
} Search;

const char *const SENSITIVE_WORDS[] = {
    "access_key", "api_key",           "apikey",      "auth_header",  "authorization",
    "bearer",     "connection_string", "dsn",         "keyfile_dict", "passphrase",
    "passwd",     "password",          "private_key", "proxies",      "proxy",
    "secret",     "service_account",   "service_key", "token",        "webhook_url",
    NULL,
};

/* In lower case, with "_" for each run of other characters than letters, digits and "_". */
static Text normal_name(Vm *vm, Text name) {
    Buffer words = {vm};
    bool after_gap = false;
    for (size_t i = 0; i < name.length; i++) {
        char byte = g_ascii_tolower(name.data[i]);
        bool is_gap = !g_ascii_isalnum(byte) && byte != '_' && !(byte & 0x80);
        if (!is_gap || !after_gap) {
            buffer_add_byte(&words, (char)(is_gap ? '_' : byte));
        }
        after_gap = is_gap;
    }
    return buffer_text(&words);
}

static void add_listed_words(Vm *vm, Value words, Text setting) {
    Value listed = value_invoke(vm, str_value(setting), "split", (Value[]){STR(",")}, 1);
    for (size_t i = 0; i < count_of(listed); i++) {
        Text word = normal_name(vm, unicode_strip(value_text(listed.list->items[i])));
        if (word.length > 0) {
            list_append(vm, words, str_value(word));
        }
    }
}

static Value sensitive_words(Vm *vm, char *const *environment) {
    Value words = list_new(vm);
    for (size_t i = 0; SENSITIVE_WORDS[i]; i++) {
        list_append(vm, words, str_value(text_of(SENSITIVE_WORDS[i])));
    }
    for (; environment && *environment; environment++) {
        Text entry = text_of(*environment);
        if (text_starts_with(entry, TEXT(MORE_WORDS_SETTING)) && unicode_is_valid(entry)) {
            add_listed_words(vm, words, text_from(entry, strlen(MORE_WORDS_SETTING)));
        }
    }
    return words;
}

static bool is_sensitive(Vm *vm, const Search *search, Text name) {
    Text normal = normal_name(vm, name);
    for (size_t i = 0; i < count_of(search->words); i++) {
        if (text_find(normal, value_text(search->words.list->items[i]), 0) != TEXT_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

bool name_is_sensitive(Vm *vm, Text name) {
    return is_sensitive(vm, &(Search){sensitive_words(vm, NULL)}, name);
}

/* What stands between the quotes of a str's or a bytes' repr, or of a JSON string. */
static Value unquoted(Value quoted) {
    if (is_failed(quoted)) {
        return FAILED;
    }
    size_t opening = quoted.bytes[0] == 'b' ? 2 : 1;
    return str_value(text_slice(value_text(quoted), opening, quoted.length - 1));
}

static Value url_quoted(Vm *vm, Text text, const char *safe) {
    Buffer quoted = {vm};
    buffer_add_url_quoted(&quoted, text, safe);
    return buffer_value(&quoted);
}

/* As the filter tojson leaves it. */
static Value safe_in_html(Vm *vm, Value json) {
    json = str_replace(vm, str_replace(vm, json, "<", "\\u003c"), ">", "\\u003e");
    return str_replace(vm, str_replace(vm, json, "&", "\\u0026"), "'", "\\u0027");
}

/* Adds `text`, and what a message makes of it. Whether repr escapes "'" depends on what is near. */
static void add_spelling(Vm *vm, Search *search, Value text) {
    Value repr = unquoted(value_repr(vm, is_failed(text) ? FAILED : str_value(value_text(text))));
    Value bare = str_replace(vm, repr, "\\'", "'");
    const Value forms[] = {text, repr, str_replace(vm, bare, "'", "\\'")};
    for (size_t i = 0; i < COUNT_OF(forms) && !vm_failed(vm); i++) {
        dict_set(vm, search->found, str_value(value_text(forms[i])), int_value(forms[i].length));
    }
}

static void add_spellings(Vm *vm, Search *search, Text secret) {
    bool is_product_name = secret.length == strlen("airflow") &&
                           g_ascii_strncasecmp(secret.data, "airflow", secret.length) == 0;
    if (unicode_strip(secret).length == 0 || is_product_name) {
        return;
    }
    Value str = str_value(secret);
    Value json = unquoted(json_encode(vm, str, NULL));
    Buffer unicode_json = {vm};
    json_write_text(&unicode_json, secret, false);
    const Value spellings[] = {
        str,
        str_value(unicode_strip(secret)),
        value_invoke(vm, str, "lower", NULL, 0),
        value_invoke(vm, str, "upper", NULL, 0),
        unquoted(value_repr(vm, str)),
        unquoted(value_repr(vm, bytes_value(secret))),
        json,
        safe_in_html(vm, json),
        unquoted(buffer_value(&unicode_json)),
        markup_escape(vm, str),
        url_quoted(vm, secret, ""),
        url_quoted(vm, secret, "/"), /* the filter urlencode, of a str */
        url_quoted(vm, secret, " "), /* and of a dict */
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        add_spelling(vm, search, spellings[i]);
    }
}

Value secret_spellings(Vm *vm, Text secret) {
    Search search = {.found = dict_new(vm)};
    add_spellings(vm, &search, secret);
    return list_from(vm, search.found);
}

/* A key's or a certificate's lines are secrets too: a template may split it, or indent it. */
static void add_secret(Vm *vm, Search *search, Text secret) {
    add_spellings(vm, search, secret);
    Value lines = value_invoke(vm, str_value(secret), "splitlines", NULL, 0);
    for (size_t i = 0; count_of(lines) > 1 && i < count_of(lines); i++) {
        Text line = unicode_strip(value_text(lines.list->items[i]));
        if (line.length >= SHORTEST_PART) {
            add_spellings(vm, search, line);
        }
    }
}

static void add_scalar(Vm *vm, Search *search, Value value) {
    if (value.kind == VALUE_STR) {
        add_secret(vm, search, value_text(value));
    } else if (value.kind == VALUE_BYTES && value.length > 0) {
        add_spelling(vm, search, unquoted(value_repr(vm, value)));
    } else if (value.kind == VALUE_INT || value.kind == VALUE_BIGINT || value.kind == VALUE_FLOAT) {
        add_spelling(vm, search, value_repr(vm, value));
    }
}

/* Adds the texts and numbers in `value` that stand under a sensitive key, or all of them if it
 * `is_secret`. */
static void add_nested(Vm *vm, Search *search, Value value, bool is_secret) {
    if (is_secret) {
        add_scalar(vm, search, value);
    }
    if (count_of(value) == 0 || !vm_enter(vm)) {
        return;
    }
    for (size_t i = 0; i < count_of(value) && !vm_failed(vm); i++) {
        if (value.kind != VALUE_DICT) {
            add_nested(vm, search, value.list->items[i], is_secret);
        } else {
            const DictEntry *entry = &value.dict->entries[i];
            bool is_named =
                entry->key.kind == VALUE_STR && is_sensitive(vm, search, value_text(entry->key));
            add_nested(vm, search, entry->value, is_secret || is_named);
        }
    }
    vm_leave(vm);
}

/* Text that is not JSON, or that Python could not read either, holds no members. */
static void add_json_members(Vm *vm, Search *search, Text text, bool is_secret) {
    add_nested(vm, search, json_decode(vm, text), is_secret);
    if (vm->error.type != &LimitError) {
        vm_take_error(vm);
    }
}

static void add_variable(Vm *vm, Search *search, Text key, Text text) {
    bool is_secret = is_sensitive(vm, search, key);
    if (is_secret) {
        add_secret(vm, search, text);
    }
    add_json_members(vm, search, text, is_secret);
}

static void add_connection(Vm *vm, Search *search, Text id, Text text) {
    Value connection = connection_parse(vm, release_newest(), STR(""), text);
    if (connection.kind != VALUE_OBJECT) {
        vm_catch(vm, &UnsupportedError);
        add_secret(vm, search, text);
        return;
    }
    add_nested(vm, search, value_getattr(vm, connection, TEXT("password")), true);
    Value extra = value_getattr(vm, connection, TEXT("extra"));
    if (extra.kind == VALUE_STR) {
        if (extra.length >= SHORTEST_PART) {
            add_secret(vm, search, value_text(extra));
        }
        add_json_members(vm, search, value_text(extra), false);
    }
}

typedef void (*AddEntry)(Vm *vm, Search *search, Text name, Text text);

static void add_table(Vm *vm, Search *search, Value table, AddEntry add) {
    for (size_t i = 0; i < count_of(table); i++) {
        const DictEntry *entry = &table.dict->entries[i];
        add(vm, search, value_text(entry->key), value_text(entry->value));
    }
}

static void add_environment(Vm *vm, Search *search, char *const *environment, Text prefix,
                            AddEntry add) {
    for (; environment && *environment; environment++) {
        Text entry = text_of(*environment);
        size_t equals = text_find(entry, TEXT("="), 0);
        if (text_starts_with(entry, prefix) && equals != TEXT_NOT_FOUND &&
            unicode_is_valid(entry)) {
            add(vm, search, text_slice(entry, prefix.length, equals), text_from(entry, equals + 1));
        }
    }
}

/* A copy that shares no list or dict with `value`. A Param gives way to what it holds. */
static Value copy_nested(Vm *vm, Value value) {
    value = param_default(value);
    if (count_of(value) == 0) {
        return value.kind == VALUE_LIST || value.kind == VALUE_DICT ? NONE : value;
    }
    Value copy = value.kind == VALUE_DICT ? dict_copy(vm, value)
                                          : list_of(vm, value.list->items, count_of(value));
    if (!vm_enter(vm)) {
        return FAILED;
    }
    for (size_t i = 0; i < count_of(copy); i++) {
        Value *member =
            copy.kind == VALUE_DICT ? &copy.dict->entries[i].value : &copy.list->items[i];
        *member = copy_nested(vm, *member);
    }
    vm_leave(vm);
    return copy;
}

GivenValues given_values(Vm *vm, const Scenario *scenario) {
    return (GivenValues){copy_nested(vm, scenario->dag.params),
                         copy_nested(vm, scenario->task.params),
                         copy_nested(vm, scenario->run.conf)};
}

Value scenario_secrets(Vm *vm, const Scenario *scenario, GivenValues given) {
    Search search = {sensitive_words(vm, scenario->environment), dict_new(vm)};
    add_table(vm, &search, scenario->variables, add_variable);
    add_table(vm, &search, scenario->connections, add_connection);
    add_environment(vm, &search, scenario->environment, TEXT(VARIABLE_PREFIX), add_variable);
    add_environment(vm, &search, scenario->environment, TEXT(CONNECTION_PREFIX), add_connection);
    add_nested(vm, &search, given.dag_params, false);
    add_nested(vm, &search, given.task_params, false);
    add_nested(vm, &search, given.conf, false);
    Value secrets = list_from(vm, search.found);
    Value lengths = list_from(vm, value_invoke(vm, search.found, "values", NULL, 0));
    return !vm_failed(vm) && list_sort(vm, secrets, lengths, true) ? secrets : FAILED;
}
