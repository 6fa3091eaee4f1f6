/* Finding secrets in text and in JSON. All of them are found before any is replaced, so one that
 * overlaps another leaves no piece behind. */
#include "target/secrets.h"

#include "airflow/secrets.h"
#include "value/containers.h"

/* A shorter value is masked only as a word of its own, or it would blot out everything. */
enum { SHORTEST_INSIDE_A_WORD = 4 };

static const char MASK[] = "***";
static const char CHECKED_KEYS[] = "id protocol engine"; /* their values can only be ours */

static void add_spelling(Target *target, const char *spelling) {
    if (*spelling &&
        !g_ptr_array_find_with_equal_func(target->secrets, spelling, g_str_equal, NULL)) {
        g_ptr_array_add(target->secrets, g_strdup(spelling));
    }
}

static void add_with_escape(Target *target, const char *value, const char *special,
                            const char *escape) {
    g_autoptr(GString) text = g_string_new(value);
    g_string_replace(text, special, escape, 0);
    add_spelling(target, text->str);
}

/* As it is, in the spellings that the runtime masks in a log, and inside a shell's quotes. */
static void add_spellings(Target *target, const char *raw) {
    g_autofree char *value = g_utf8_make_valid(raw, -1);
    add_spelling(target, value);
    Vm vm;
    vm_init(&vm);
    Value spellings = secret_spellings(&vm, text_of(value));
    for (size_t i = 0; i < count_of(spellings); i++) {
        Text text = value_text(spellings.list->items[i]);
        g_autofree char *spelling = g_strndup(text.data, text.length);
        add_spelling(target, spelling);
    }
    vm_free(&vm);
    add_with_escape(target, value, "'", "'\\''");
    add_with_escape(target, value, "'", "'\"'\"'");
}

/* The whole, and each line, since a log has a key's lines one by one. */
static void add_lines(Target *target, const char *value) {
    add_spellings(target, value);
    g_auto(GStrv) lines = g_strsplit(value, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (strlen(g_strstrip(*line)) >= SHORTEST_INSIDE_A_WORD) {
            add_spellings(target, *line);
        }
    }
}

/* The names that Airflow masks, and looser ones, since the whole value is known to be secret. */
static bool names_credential(const char *name) {
    Vm vm;
    vm_init(&vm);
    bool is_sensitive = name_is_sensitive(&vm, text_of(name));
    vm_free(&vm);
    return is_sensitive || g_regex_match_simple("pass|pwd|key|credential|^sig", name,
                                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void add_credentials(Target *target, const char *text);

static void add_json_credentials(Target *target, const json_t *value, bool is_credential) {
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        add_json_credentials(target, member, is_credential || names_credential(key));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_json_credentials(target, json_array_get(value, i), is_credential);
    }
    if (json_is_string(value) && is_credential) {
        target_add_secret(target, json_string_value(value));
    } else if (json_is_string(value)) {
        add_credentials(target, json_string_value(value));
    } else if (json_is_number(value) && is_credential) {
        g_autofree char *number = json_to_string(value);
        add_spelling(target, number);
    }
}

/* Adds a part of a URL as it is written, and as it reads. */
static void add_escaped(Target *target, const char *written) {
    g_autofree char *read = g_uri_unescape_string(written, NULL);
    add_spellings(target, written);
    if (read) {
        add_lines(target, read);
    }
}

/* Not by GUri, which refuses URLs that Airflow takes, such as those with "_" in their scheme. */
static void add_url_credentials(Target *target, const char *text) {
    g_auto(GStrv) around = g_regex_split_simple("://[^:/?#]*:([^/?#]*)@", text, G_REGEX_RAW, 0);
    if (g_strv_length(around) > 1) {
        add_escaped(target, around[1]);
    }
    const char *query = strchr(text, '?');
    g_auto(GStrv) pairs = g_strsplit_set(query ? query + 1 : "", "&#", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        if (g_strv_length(parts) < 2) {
            continue;
        }
        if (names_credential(parts[0])) {
            add_spellings(target, parts[1]);
            add_escaped(target, g_strdelimit(parts[1], "+", ' '));
        } else if (g_str_equal(parts[0], "__extra__")) { /* an extra that is not flat, as JSON */
            g_autofree char *extra = g_uri_unescape_string(g_strdelimit(parts[1], "+", ' '), NULL);
            add_credentials(target, extra ? extra : "");
        }
    }
}

/* An error often has a connection's password alone. Airflow takes one as JSON or as a URL. */
static void add_credentials(Target *target, const char *text) {
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    if (document) {
        add_json_credentials(target, document, false);
    } else {
        add_url_credentials(target, text);
    }
}

void target_add_secret(Target *target, const char *value) {
    add_lines(target, value);
    add_credentials(target, value);
}

static bool stands_alone(Text text, size_t start, size_t end) {
    return (start == 0 || !g_ascii_isalnum(text.data[start - 1])) &&
           (end == text.length || !g_ascii_isalnum(text.data[end]));
}

static void mark_secret(bool *hidden, Text text, Text secret) {
    for (size_t at = 0; (at = text_find(text, secret, at)) < text.length; at++) {
        if (secret.length >= SHORTEST_INSIDE_A_WORD || stands_alone(text, at, at + secret.length)) {
            memset(hidden + at, true, secret.length);
        }
    }
}

/* The first `known` bytes are hidden in any case. The caller frees the result. */
static GString *masked(const GPtrArray *secrets, Text text, size_t known) {
    g_autofree bool *hidden = g_new0(bool, text.length + 1);
    memset(hidden, true, known);
    for (size_t i = 0; i < secrets->len; i++) {
        mark_secret(hidden, text, text_of(secrets->pdata[i]));
    }
    GString *out = g_string_sized_new(text.length);
    for (size_t at = 0; at < text.length; at++) {
        if (!hidden[at]) {
            g_string_append_c(out, text.data[at]);
        } else if (at == 0 || !hidden[at - 1]) {
            g_string_append(out, MASK);
        }
    }
    return out;
}

char *mask_text(const Target *target, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? g_string_free(masked(target->secrets, text_of(valid), 0), FALSE) : NULL;
}

char *mask_tail(const Target *target, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const char *start = valid;
    while (g_str_has_prefix(start, "\uFFFD")) { /* what is left of a character that was cut */
        start = g_utf8_next_char(start);
    }
    size_t longest = 0;
    for (size_t i = 0; i < target->secrets->len; i++) {
        for (const char *end = target->secrets->pdata[i]; *end; end++) {
            if (g_str_has_prefix(start, end)) {
                longest = MAX(longest, strlen(end));
            }
        }
    }
    return g_string_free(masked(target->secrets, text_of(start), longest), FALSE);
}

static json_t *masked_json(const GPtrArray *secrets, const json_t *value);

static json_t *masked_object(const GPtrArray *secrets, const json_t *object) {
    json_t *copy = json_object();
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)object, key, member) {
        g_autoptr(GString) name = masked(secrets, text_of(key), 0);
        json_object_set_new(copy, name->str, masked_json(secrets, member));
    }
    return copy;
}

static json_t *masked_json(const GPtrArray *secrets, const json_t *value) {
    if (json_is_object(value)) {
        return masked_object(secrets, value);
    }
    if (json_is_array(value)) {
        json_t *copy = json_array();
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_array_append_new(copy, masked_json(secrets, json_array_get(value, i)));
        }
        return copy;
    }
    g_autofree char *number = json_is_number(value) ? json_to_string(value) : NULL;
    Text text = number ? text_of(number) : json_text(value);
    g_autoptr(GString) shown = masked(secrets, text, 0);
    bool is_same = text_equal(text, (Text){shown->str, shown->len});
    return is_same ? json_incref((json_t *)value) : json_stringn(shown->str, shown->len);
}

/* It borrows the target's. */
static GPtrArray *secrets_absent_from(const Target *target, const json_t *fields) {
    g_autofree char *text = fields ? json_to_string(fields) : g_strdup("");
    GPtrArray *absent = g_ptr_array_new();
    for (size_t i = 0; i < target->secrets->len; i++) {
        if (!strstr(text, target->secrets->pdata[i])) {
            g_ptr_array_add(absent, target->secrets->pdata[i]);
        }
    }
    return absent;
}

json_t *mask_reply(const Target *target, const json_t *reply, const Observation *answer) {
    if (!reply || target->secrets->len == 0) {
        return json_incref((json_t *)reply);
    }
    g_autoptr(GPtrArray) in_fields = secrets_absent_from(target, answer ? answer->fields : NULL);
    json_t *copy = json_object();
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)reply, key, member) {
        const GPtrArray *secrets = g_str_equal(key, "fields") ? in_fields : target->secrets;
        bool is_protocol = text_is_one_of(text_of(key), CHECKED_KEYS);
        json_object_set_new(copy, key,
                            is_protocol ? json_incref(member) : masked_json(secrets, member));
    }
    return copy;
}
