/* A secret is known by the text around it, by the name of its field or key, or by the place where
 * it was written: `PASSWORD = "..."` stays a secret in whichever string it ends up. */
#include "dags/written_secrets.h"

#include "airflow/secrets.h"
#include "dags/lint/secrets.h"
#include "dags/lint/sources.h"
#include "dags/render/secrets.h"

/* For a value whose place is not known. */
enum { ANY_LINE = 0 };

typedef struct {
    Folder *folder;
    char fill;
    Sources *sources;
    GHashTable *searched; /* the paths of the files whose secrets are in `literals` */
    GHashTable *literals; /* of literal_key */
    Vm vm;
} Hider;

/* Where a scan of a template is. All false outside its tags. */
typedef struct {
    bool is_in_tag, is_in_label, is_escaped;
    char quote; /* of the string literal that is open in a tag */
} Scan;

/* Takes the next step of the scan, and gives its length. Sets `*is_data` unless it is syntax. */
static size_t scan_next(Scan *scan, Text rest, bool is_template, bool *is_data) {
    char byte = *rest.data;
    *is_data = false;
    if (text_starts_with(rest, TEXT(OPAQUE_START)) || text_starts_with(rest, TEXT(OPAQUE_END))) {
        scan->is_in_label = text_starts_with(rest, TEXT(OPAQUE_START));
        return strlen(OPAQUE_START);
    }
    if (scan->is_in_label) {
        return 1;
    }
    if (scan->quote) {
        bool was_escaped = scan->is_escaped;
        scan->is_escaped = !was_escaped && byte == '\\';
        if (!was_escaped && byte == scan->quote) {
            scan->quote = '\0';
        }
        *is_data = scan->quote && !was_escaped && !scan->is_escaped;
        return 1;
    }
    Text pair = text_slice(rest, 0, MIN(rest.length, 2));
    if (is_template && text_is_one_of(pair, scan->is_in_tag ? "}} %}" : "{{ {%")) {
        scan->is_in_tag = !scan->is_in_tag;
        return 2;
    }
    if (scan->is_in_tag && is_among(byte, "'\"")) {
        scan->quote = byte;
    }
    *is_data = !scan->is_in_tag && byte != '\n';
    return 1;
}

/* A new copy of the text, without the bytes that `hidden` marks and the secrets that it shows
 * itself. NULL if it has neither. `hidden` may be NULL. */
static char *overwritten(Text text, const bool *hidden, bool is_template, char fill) {
    g_autofree char *copy = g_malloc0(text.length + 1);
    memcpy(copy, text.data, text.length);
    g_autofree bool *spelt = NULL;
    for (const char *part = copy; part < copy + text.length; part += strlen(part) + 1) {
        g_autoptr(GArray) secrets = secrets_in(part);
        for (size_t i = 0; secrets && i < secrets->len; i++) {
            Secret secret = g_array_index(secrets, Secret, i);
            spelt = spelt ? spelt : g_new0(bool, text.length);
            memset(spelt + (secret.value.data - copy), secret_is_literal(secret),
                   secret.value.length);
        }
    }
    if (!hidden && !spelt) {
        return NULL;
    }
    Scan scan = {false};
    for (size_t at = 0, step; at < text.length; at += step) {
        bool is_data;
        step = scan_next(&scan, text_from(text, at), is_template, &is_data);
        if (is_data && ((hidden && hidden[at]) || (spelt && spelt[at]))) {
            copy[at] = fill;
        }
    }
    return g_steal_pointer(&copy);
}

char *template_without_secrets(Text template, char fill) {
    return overwritten(template, NULL, true, fill);
}

static char *literal_key(const char *file, int line, Text value) {
    return g_strdup_printf("%s\n%d\n%.*s", file, line, TEXT_ARG(value));
}

/* Each line is searched with the one before it, where a formatter may have left the name. */
static void search_file(Hider *hider, const char *file) {
    const Source *source = sources_get(hider->sources, file);
    for (int line = 1; line <= source->count; line++) {
        const char *previous = source_line(source, line - 1);
        g_autofree char *lines = g_strconcat(previous, "\n", source_line(source, line), NULL);
        const char *start = lines + strlen(previous);
        g_autoptr(GArray) secrets = secrets_in(lines);
        for (size_t i = 0; secrets && i < secrets->len; i++) {
            Secret secret = g_array_index(secrets, Secret, i);
            if (!secret.name.length || secret.is_variable || secret.value.data < start) {
                continue;
            }
            g_hash_table_add(hider->literals, literal_key(file, line, secret.value));
            if (secret.value.length >= SHORTEST_MASKED) {
                g_hash_table_add(hider->literals, literal_key(file, ANY_LINE, secret.value));
            }
        }
    }
}

/* Whether that line of the file gives just this text a sensitive name. */
static bool is_written_as_secret(Hider *hider, const char *file, int line, Text text) {
    if (!file) {
        return false;
    }
    if (g_hash_table_add(hider->searched, (char *)file)) {
        search_file(hider, file);
    }
    g_autofree char *key = literal_key(file, line, text);
    return g_hash_table_contains(hider->literals, key);
}

static bool names_secret(const char *name) {
    g_autofree char *assignment = g_strconcat(name, "='x'", NULL);
    g_autoptr(GArray) secrets = secrets_in(assignment);
    return secrets != NULL;
}

static bool is_plain_text(Text text) {
    return text.length > 0 && !text_is_opaque(text) && !text_has(text, "{{") &&
           !text_has(text, "{%");
}

/* Marks those bytes in `*hidden`, which is made if it is NULL. */
static void mark(bool **hidden, Text text, ByteRange bytes) {
    *hidden = *hidden ? *hidden : g_new0(bool, text.length + 1);
    memset(*hidden + bytes.start, true, bytes.end - bytes.start);
}

static void hide_in_string(Hider *hider, DagString *string) {
    Text text = string->text;
    g_autofree bool *hidden = NULL;
    if (string->field && is_plain_text(text) && names_secret(string->field)) {
        mark(&hidden, text, (ByteRange){0, text.length});
    }
    for (size_t i = 0; i < string->segment_count; i++) {
        const Segment *segment = &string->segments[i];
        Location at = segment->source.start;
        Text part = text_slice(text, segment->bytes.start, segment->bytes.end);
        if (is_written_as_secret(hider, at.file, at.line, part)) {
            mark(&hidden, text, segment->bytes);
        }
    }
    char *copy = overwritten(text, hidden, string->role != ROLE_LITERAL, hider->fill);
    if (copy) {
        g_ptr_array_add(hider->folder->arrays, copy);
        string->text.data = copy;
    }
}

/* Where a JSON value stands. */
typedef struct {
    const char *file; /* of its DAG or task */
    bool is_param;
    bool is_named;  /* it is under a key that Airflow treats as sensitive */
    bool is_secret; /* and that key names a secret itself, unlike `max_tokens` */
} Holder;

/* A new value to stand for the text or number; or NULL, if it stays. */
static json_t *stand_in(Hider *hider, const json_t *value, Holder holder) {
    bool is_sent_param = holder.is_param && hider->fill == SECRET_FILL_SENT;
    if (holder.is_param && holder.is_named && !is_sent_param) {
        return NULL;
    }
    if (json_is_number(value) && holder.is_secret) {
        return is_sent_param ? json_string(OPAQUE_SECRET) : json_integer(0);
    }
    Text text = json_text(value);
    if (text.length == 0) {
        return NULL;
    }
    g_autofree bool *hidden = NULL;
    if (holder.is_named || is_written_as_secret(hider, holder.file, ANY_LINE, text)) {
        mark(&hidden, text, (ByteRange){0, text.length});
    }
    g_autofree char *copy = overwritten(text, hidden, false, hider->fill);
    if (!copy || text_equal(text, (Text){copy, text.length})) {
        return NULL;
    }
    return is_sent_param ? json_string(OPAQUE_SECRET) : json_stringn(copy, text.length);
}

/* Whether the member is no value of the user's, but a tag such as `$datetime` or a Param's type. */
static bool is_notation(const char *key, const json_t *member) {
    static const char TYPES[] = "string integer number boolean array object null";
    if (g_str_equal(key, "type")) {
        const json_t *first = json_is_array(member) ? json_array_get(member, 0) : member;
        return text_is_one_of(json_text(first), TYPES);
    }
    return *key == '$' && json_is_string(member);
}

/* Replaces the secrets among the members of an array or an object, at any depth. */
static void hide_in_json(Hider *hider, json_t *container, Holder holder) {
    for (size_t i = 0; i < json_array_size(container); i++) {
        json_t *other = stand_in(hider, json_array_get(container, i), holder);
        if (other) {
            json_array_set_new(container, i, other);
        } else {
            hide_in_json(hider, json_array_get(container, i), holder);
        }
    }
    const char *key;
    json_t *member;
    json_object_foreach(container, key, member) {
        if (is_notation(key, member)) {
            continue;
        }
        Holder inner = holder;
        if (name_is_sensitive(&hider->vm, text_of(key))) {
            inner.is_named = true;
            inner.is_secret |= names_secret(key);
        }
        vm_reset(&hider->vm);
        json_t *other = stand_in(hider, member, inner);
        if (other) {
            json_object_set_new(container, key, other);
        } else {
            hide_in_json(hider, member, inner);
        }
    }
}

static void hide_in_task(Hider *hider, Task *task) {
    for (size_t i = 0; i < task->string_count; i++) {
        if (!dag_string_extension(task, &task->strings[i])) {
            hide_in_string(hider, &task->strings[i]);
        }
    }
    hide_in_json(hider, task->params.known, (Holder){task->location.file, .is_param = true});
    hide_in_json(hider, task->fields, (Holder){task->location.file});
}

static void hide_in_dag(Hider *hider, Dag *dag) {
    dag->secret_fill = hider->fill;
    for (size_t i = 0; i < dag->task_count; i++) {
        hide_in_task(hider, &dag->tasks[i]);
    }
    for (size_t i = 0; i < dag->notifier_count; i++) {
        hide_in_task(hider, &dag->notifiers[i].task);
    }
    hide_in_json(hider, dag->params.known, (Holder){dag->location.file, .is_param = true});
    hide_in_json(hider, dag->macros.known, (Holder){dag->location.file});
    hide_in_json(hider, dag->macros.results, (Holder){dag->location.file});
}

void folder_hide_secrets(Folder *folder, char fill) {
    g_autoptr(GHashTable) searched = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) literals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Hider hider = {folder, fill, sources_new(NULL), searched, literals};
    vm_init(&hider.vm);
    for (size_t i = 0; i < folder->dag_count; i++) {
        hide_in_dag(&hider, &folder->dags[i]);
    }
    for (size_t i = 0; i < folder->omission_count; i++) {
        char *reason = without_secrets(folder->omissions[i].reason);
        g_ptr_array_add(folder->arrays, reason);
        folder->omissions[i].reason = reason;
    }
    vm_free(&hider.vm);
    sources_free(hider.sources);
}

static void hide_quoted(char *message, json_t *value, bool is_secret) {
    const char *text = is_secret ? json_string_value(value) : NULL;
    size_t length = text && !text_is_opaque(text_of(text)) ? strlen(text) : 0;
    for (char *at = message; length >= SHORTEST_MASKED && (at = strstr(at, text)); at += length) {
        memset(at, SECRET_FILL_SHOWN, length);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        hide_quoted(message, json_array_get(value, i), is_secret);
    }
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        if (!is_notation(key, member)) {
            hide_quoted(message, member, is_secret || names_secret(key));
        }
    }
}

void hide_named_secrets(char *message, const Names *names) {
    hide_quoted(message, names->known, false);
}
