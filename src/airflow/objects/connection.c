/* Connections: reading their two stored forms, and writing them back. */
#include "airflow/objects/connection.h"

#include "airflow/errors.h"
#include "airflow/objects/model.h"
#include "airflow/url.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

enum { ID, TYPE, DESCRIPTION, HOST, SCHEMA, LOGIN, PASSWORD, PORT, EXTRA, FIELD_COUNT };

enum { LAST_PORT = 65535 };

#define EXTRA_KEY "__extra__"

static const Member CONNECTION_MEMBERS[] = {
    [ID] = {"conn_id"},
    [TYPE] = {"conn_type"},
    [DESCRIPTION] = {"description"},
    [HOST] = {"host"},
    [SCHEMA] = {"schema"},
    [LOGIN] = {"login"},
    [PASSWORD] = {"password"},
    [PORT] = {"port"},
    [EXTRA] = {"extra"},
    {"EXTRA_KEY", FACT_NONE, LITERAL("'" EXTRA_KEY "'")},
    /* Only the database's model has the rest. */
    {"id", FACT_NONE, LITERAL("None")},
    {"is_encrypted", FACT_NONE, LITERAL("False")},
    {"is_extra_encrypted", FACT_NONE, LITERAL("False")},
    {"team_id", FACT_NONE, LITERAL("None"), SINCE(3, 1)},
    {NULL},
};

static const Value *fields_of(Value self) {
    return as_instance(self)->values;
}

static bool is_set(Vm *vm, Value field) {
    return value_truth(vm, field) == ANSWER_YES;
}

static Value extra_dejson(Vm *vm, Value self) {
    Value extra = fields_of(self)[EXTRA];
    if (!is_set(vm, extra)) {
        return dict_new(vm);
    }
    Value parsed = json_decode(vm, value_text(extra));
    return vm_catch(vm, &JSONDecodeError) ? dict_new(vm) : parsed;
}

static bool add_quoted_field(Buffer *out, const char *prefix, Value field) {
    if (field.kind != VALUE_STR) {
        return vm_fail_with(out->vm, &TypeError, wrong_type(field),
                            "a connection's %s cannot be quoted", value_type_name(field));
    }
    buffer_add_string(out, prefix);
    buffer_add_url_quoted(out, value_text(field), "");
    return true;
}

/* Adds "type://" and a protocol that the host carries. Gives the host that remains. */
static Value add_schemes(Buffer *out, const Release *release, const Value *fields) {
    Vm *vm = out->vm;
    if (is_set(vm, fields[TYPE])) {
        Value lower = value_invoke(vm, fields[TYPE], "lower", NULL, 0);
        buffer_add_str(out, str_replace(vm, lower, "_", "-"));
        buffer_add_byte(out, ':');
    }
    buffer_add_string(out, "//");
    Text host = fields[HOST].kind == VALUE_STR ? value_text(fields[HOST]) : TEXT("");
    size_t end = text_find(host, TEXT("://"), 0);
    if (end == TEXT_NOT_FOUND) {
        return fields[HOST];
    }
    Value protocol = str_value(text_slice(host, 0, end));
    if (!release->splits_any_protocol &&
        value_compare(vm, OP_EQ, protocol, fields[TYPE]) == ANSWER_YES) {
        return fields[HOST];
    }
    buffer_add(out, text_slice(host, 0, end ? end + 3 : 0));
    return str_value(text_from(host, end + 3));
}

static void add_authority(Buffer *out, const Value *fields, Value host) {
    size_t start = out->length;
    if (!is_none(fields[LOGIN])) {
        add_quoted_field(out, "", fields[LOGIN]);
    }
    if (!is_none(fields[PASSWORD])) {
        add_quoted_field(out, ":", fields[PASSWORD]);
    }
    if (out->length > start) {
        buffer_add_byte(out, '@');
    }
    if (is_set(out->vm, host)) {
        add_quoted_field(out, "", host);
    }
    if (is_set(out->vm, fields[PORT])) {
        buffer_add_string(out, out->length > start ? ":" : "@:");
        buffer_add_str(out, fields[PORT]);
    }
}

/* Whether a query string can hold `extra` and give it back unchanged. */
static bool fits_a_query(Value extra) {
    if (extra.kind != VALUE_DICT) {
        return false;
    }
    for (size_t i = 0; i < extra.dict->length; i++) {
        if (extra.dict->entries[i].value.kind != VALUE_STR) {
            return false;
        }
    }
    return extra.dict->length > 0;
}

static void add_query(Buffer *out, Value self) {
    Value extra = extra_dejson(out->vm, self);
    if (!fits_a_query(extra)) {
        buffer_add_query_pair(out, "?", TEXT(EXTRA_KEY), value_text(fields_of(self)[EXTRA]));
        return;
    }
    for (size_t i = 0; i < extra.dict->length; i++) {
        const DictEntry *entry = &extra.dict->entries[i];
        buffer_add_query_pair(out, i ? "&" : "?", value_text(entry->key), value_text(entry->value));
    }
}

static Value get_uri(Vm *vm, Value self, const Value *args) {
    const Value *fields = fields_of(self);
    Buffer out = {vm};
    add_authority(&out, fields, add_schemes(&out, release_of(as_instance(self)), fields));
    bool has_schema = is_set(vm, fields[SCHEMA]);
    if (has_schema) {
        add_quoted_field(&out, "/", fields[SCHEMA]);
    }
    if (is_set(vm, fields[EXTRA])) {
        buffer_add_string(&out, has_schema ? "" : "/");
        add_query(&out, self);
    }
    return buffer_value(&out);
}

static Value connection_dict(Vm *vm, Value self, bool prune) {
    static const int ORDER[] = {ID, TYPE, DESCRIPTION, HOST, LOGIN, PASSWORD, SCHEMA, PORT};
    Value dict = dict_new(vm);
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        Value field = fields_of(self)[ORDER[i]];
        if (!prune || !is_none(field)) {
            dict_set(vm, dict, str_value(text_of(CONNECTION_MEMBERS[ORDER[i]].name)), field);
        }
    }
    Value extra = extra_dejson(vm, self);
    if (!prune || is_set(vm, extra)) {
        dict_set(vm, dict, STR("extra"), extra);
    }
    return vm_failed(vm) ? FAILED : dict;
}

static Value to_dict(Vm *vm, Value self, const Value *args) {
    bool prune = false;
    return argument_truth(vm, args[0], &prune) ? connection_dict(vm, self, prune) : FAILED;
}

static Value as_json(Vm *vm, Value self, const Value *args) {
    Value dict = connection_dict(vm, self, true);
    return is_failed(dict_remove(vm, dict, STR("conn_id"))) ? FAILED : json_encode(vm, dict, NULL);
}

static Value get_extra_dejson(Vm *vm, Value self, const Value *args) {
    return extra_dejson(vm, self);
}

/* Replaces each text among the values of `dict` that is JSON with what it holds. */
static Value parse_values(Vm *vm, Value dict) {
    for (size_t i = 0; dict.kind == VALUE_DICT && i < count_of(dict); i++) {
        Value *value = &dict.dict->entries[i].value;
        Value parsed = value->kind == VALUE_STR ? json_decode(vm, value_text(*value)) : *value;
        if (!vm_catch(vm, &JSONDecodeError)) {
            *value = parsed;
        }
    }
    return vm_failed(vm) ? FAILED : dict;
}

static Value get_nested_extra(Vm *vm, Value self, const Value *args) {
    bool is_nested = false;
    if (!argument_truth(vm, args[0], &is_nested)) {
        return FAILED;
    }
    return is_nested ? parse_values(vm, extra_dejson(vm, self)) : extra_dejson(vm, self);
}

static const Property CONNECTION_PROPERTIES[] = {{"extra_dejson", extra_dejson}, {NULL}};

static const Builtin CONNECTION_METHODS[] = {
    {"get_uri", "", get_uri},
    {"to_dict", "*, prune_empty?, validate?", to_dict},
    {"as_json", "", as_json},
    {"get_extra_dejson", "", get_extra_dejson},
    {NULL},
};

static const Lacking CONNECTION_LACKING[] = {
    {"aextra_dejson() aget_uri() test_connection()", SINCE(3, 3)},
    {NULL},
};

static const Model CONNECTION = {
    {
        "Connection",
        "airflow.sdk.definitions.connection",
        &ATTRS_CLASS,
        .properties = CONNECTION_PROPERTIES,
        .methods = CONNECTION_METHODS,
        .unsupported = "async_get() from_json() from_uri() get() get_hook()",
    },
    .members = CONNECTION_MEMBERS,
    .size = FIELD_COUNT + 1,
    .field_count = FIELD_COUNT,
    .lacking = CONNECTION_LACKING,
};

static Value row_repr(Vm *vm, Value self) {
    return fields_of(self)[ID];
}

static Value get_password(Vm *vm, Value self, const Value *args) {
    return fields_of(self)[PASSWORD];
}

static Value get_extra(Vm *vm, Value self, const Value *args) {
    return fields_of(self)[EXTRA];
}

static const Builtin ROW_METHODS[] = {
    {"get_uri", "", get_uri},
    {"to_dict", "*, prune_empty?, validate?", to_dict},
    {"as_json", "", as_json},
    {"get_extra_dejson", "nested?", get_nested_extra},
    {"get_password", "", get_password},
    {"get_extra", "", get_extra},
    {NULL},
};

static const Lacking ROW_LACKING[] = {
    {"debug_info() log_info() parse_from_uri()", BEFORE(3, 0)},
    {"get_team_name()", SINCE(3, 1)},
    {NULL},
};

/* The database's model, which prints as its id. */
static const Model CONNECTION_ROW = {
    {
        "Connection",
        "airflow.models.connection",
        &ROW_CLASS,
        .properties = CONNECTION_PROPERTIES,
        .methods = ROW_METHODS,
        .unsupported = "from_json() get_connection_from_secrets() get_hook() log logger() "
                       "on_db_load() rotate_fernet_key() set_extra() set_password() "
                       "test_connection()",
        .repr = row_repr,
    },
    MEMBERS(CONNECTION_MEMBERS),
    .lacking = ROW_LACKING,
};

static Value normal_type(Vm *vm, Value type) {
    if (type.kind == VALUE_STR && text_is(value_text(type), "postgresql")) {
        return STR("postgres");
    }
    return str_replace(vm, type, "-", "_");
}

static Value read_port(Vm *vm, Text text) {
    if (text.length == 0) {
        return NONE;
    }
    int64_t port = 0;
    for (size_t i = 0; i < text.length; i++) {
        port = port * 10 + (text.data[i] - '0');
        if (text.data[i] < '0' || text.data[i] > '9' || port > LAST_PORT) {
            return raise_error(vm, &ValueError, "the port is not a number from 0 to 65535");
        }
    }
    return int_value(port);
}

/* Python lowers a host's case only up to a '%', and Airflow not at all when it is a path. */
static Value read_host(Vm *vm, Authority parts) {
    size_t zone = text_find(parts.host, TEXT("%"), 0);
    if (zone == TEXT_NOT_FOUND) {
        return url_lower(vm, parts.host);
    }
    Value host = str_concat(vm, url_lower(vm, text_slice(parts.host, 0, zone)),
                            url_unquote(vm, text_from(parts.host, zone)));
    if (is_failed(host) || !text_has(value_text(host), "/")) {
        return host;
    }
    size_t colon = text_find(parts.host_and_port, TEXT(":"), 0);
    return url_unquote(vm, colon == TEXT_NOT_FOUND ? parts.host_and_port
                                                   : text_slice(parts.host_and_port, 0, colon));
}

static Value read_extra(Vm *vm, const Release *release, Text query) {
    if (query.length == 0) {
        return NONE;
    }
    Value extra = dict_new(vm);
    if (!dict_update(vm, extra, url_query_pairs(vm, query, true))) {
        return FAILED;
    }
    Value verbatim = dict_find(extra, TEXT(EXTRA_KEY));
    if (!is_absent(verbatim)) {
        return verbatim;
    }
    return json_encode(vm, release->parses_query_values ? parse_values(vm, extra) : extra, NULL);
}

static size_t count_schemes(Text uri) {
    size_t count = 0;
    for (size_t at = 0; (at = text_find(uri, TEXT("://"), at)) != TEXT_NOT_FOUND; at++) {
        count++;
    }
    return count;
}

/* Makes `url`, the parts of the whole of `uri`, those of what follows the connection's type. They
 * seldom differ, unless the host has a protocol: http://https://host. */
static bool split_after_type(Vm *vm, Value uri, Url *url, bool *has_protocol) {
    Text type = url->scheme;
    size_t schemes = count_schemes(value_text(uri));
    *has_protocol = schemes == 2;
    if (schemes == 1 && type.length > 0 && text_starts_with(value_text(uri), type) &&
        text_starts_with(text_from(value_text(uri), type.length), TEXT("://"))) {
        return true;
    }
    const Value old_and_new[] = {str_concat(vm, str_value(type), STR("://")),
                                 *has_protocol ? STR("") : STR("//")};
    Value rest = value_invoke(vm, uri, "replace", old_and_new, 2);
    if (vm_failed(vm)) {
        return false;
    }
    Text text = value_text(rest);
    size_t end = text_find(text, TEXT("://"), 0);
    bool is_bad_protocol =
        text_find(text, TEXT("@"), 0) < end || text_find(text, TEXT(":"), 0) < end;
    if (schemes > 2 || (*has_protocol && is_bad_protocol)) {
        return vm_fail(vm, &AirflowException, "Invalid connection string");
    }
    return url_split(vm, text, url);
}

static bool read_uri(Vm *vm, const Release *release, Value uri, Value *fields) {
    Url url;
    if (!url_split(vm, value_text(uri), &url)) {
        return false;
    }
    fields[TYPE] = normal_type(vm, str_value(url.scheme));
    bool has_protocol = false;
    if (!split_after_type(vm, uri, &url, &has_protocol)) {
        return false;
    }
    Authority parts = url_authority(url.netloc);
    fields[HOST] = read_host(vm, parts);
    if (has_protocol && url.scheme.length > 0 && is_set(vm, fields[HOST])) {
        fields[HOST] =
            str_concat(vm, str_printf(vm, "%.*s://", TEXT_ARG(url.scheme)), fields[HOST]);
    }
    fields[SCHEMA] = url_unquote(vm, text_from(url.path, unicode_offset(url.path, 1)));
    fields[LOGIN] = parts.user.data ? url_unquote(vm, parts.user) : NONE;
    fields[PASSWORD] = parts.password.data ? url_unquote(vm, parts.password) : NONE;
    fields[PORT] = read_port(vm, parts.port);
    fields[EXTRA] = read_extra(vm, release, url.query);
    return !vm_failed(vm);
}

static Value json_field(Vm *vm, int field, Value value) {
    if (field != TYPE && field != PORT && field != EXTRA) {
        return value;
    }
    if (!is_set(vm, value)) {
        return NONE;
    }
    if (field == EXTRA) {
        return value.kind == VALUE_STR ? value : json_encode(vm, value, NULL);
    }
    return field == TYPE ? normal_type(vm, value) : value_int(vm, value, ABSENT);
}

static bool read_json(Vm *vm, const Release *release, Text text, Value *fields) {
    Value object = json_decode(vm, text);
    if (is_failed(object)) {
        return false;
    }
    Value uri = dict_remove(vm, object, STR("uri"));
    if (uri.kind == VALUE_STR && count_of(object) == 0) {
        return read_uri(vm, release, uri, fields);
    }
    for (int field = TYPE; field < FIELD_COUNT; field++) {
        Value value = dict_remove(vm, object, str_value(text_of(CONNECTION_MEMBERS[field].name)));
        fields[field] = json_field(vm, field, value_or(value, NONE));
    }
    if (is_given(uri) || count_of(object) > 0) {
        return vm_fail(vm, &TypeError, "the connection has a key that Airflow does not know");
    }
    return !vm_failed(vm);
}

Value connection_parse(Vm *vm, const Release *release, Value id, Text text) {
    text = unicode_strip(text);
    if (text.length == 0) {
        return ABSENT;
    }
    Value fields[FIELD_COUNT] = {[ID] = id, [DESCRIPTION] = NONE};
    bool is_json = text.data[0] == '{';
    bool is_read = is_json ? read_json(vm, release, text, fields)
                           : read_uri(vm, release, str_value(text), fields);
    if (is_read && release->requires_json_extra && is_set(vm, fields[EXTRA])) {
        json_decode(vm, value_text(fields[EXTRA]));
    }
    bool is_row = is_json ? release->json_connections_are_rows : release->uri_connections_are_rows;
    const Model *model = is_row ? &CONNECTION_ROW : &CONNECTION;
    Value connection = is_read ? instance_in(vm, model, release, fields, FIELD_COUNT) : FAILED;
    /* Airflow caches each connection as a URI, and drops one that cannot be written so. What
     * was read from a URI is text and a port, so only its extra can stand in the way. */
    bool is_writable = !is_json && is_none(fields[EXTRA]);
    if (is_failed(connection) || (!is_writable && is_failed(get_uri(vm, connection, NULL)))) {
        return vm_catch_any(vm) ? ABSENT : FAILED;
    }
    return connection;
}
