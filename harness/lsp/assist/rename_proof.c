/* Whether a renaming is whole. The edits follow what is written; this follows what is computed, by
 * reading the edited folder and evaluating its templates. */
#include "dags/lint/edits.h"
#include "dags/lint/replay.h"
#include "lsp/assist/renaming.h"
#include "support/paths.h"
#include "value/containers.h"

typedef struct {
    Check check; /* first, so that the observer can be cast back */
    Use old;     /* the task, as it was */
    bool may_pull_old;
} Watch;

static void apply_changes(void *file, void *changes, void *overlay) {
    const Document *document = file;
    g_autoptr(GString) text = g_string_new_len(document->text->str, (gssize)document->text->len);
    for (guint i = ((GArray *)changes)->len; i-- > 0;) {
        Change change = g_array_index((GArray *)changes, Change, i);
        g_string_erase(text, (gssize)change.bytes.start,
                       (gssize)(change.bytes.end - change.bytes.start));
        g_string_insert(text, (gssize)change.bytes.start, change.text);
    }
    overlay_set(overlay, document->path, (Text){text->str, text->len}, NULL);
}

static Overlay *edited_files(const Renaming *renaming) {
    Overlay *overlay = overlay_new();
    const char *path;
    json_t *text;
    json_object_foreach(overlay_files(renaming->request->reading.options->overlay), path, text) {
        overlay_set(overlay, path, json_text(text), NULL);
    }
    g_hash_table_foreach(renaming->changes, apply_changes, overlay);
    return overlay;
}

static bool refuse_at(Location at, const char *what, const char *id, GError **error) {
    g_autofree char *path = display_path(at.file);
    return set_error(error, "%s:%d %s %s, and has to be changed by hand first", path, at.line, what,
                     id);
}

static bool has_same_shape(const Renaming *renaming, const Dag *before, const Dag *after) {
    bool is_same = g_str_equal(before->id, after->id) && before->task_count == after->task_count &&
                   before->edge_count == after->edge_count;
    for (size_t i = 0; is_same && i < before->task_count; i++) {
        g_autofree char *id = id_afterwards(renaming, &before->tasks[i]);
        is_same = dag_task(after, text_of(id)) != NULL;
    }
    return is_same;
}

/* Whether text with opaque parts may come to be `id`. */
static bool may_be(Text text, const char *id) {
    g_autofree char *string = g_strndup(text.data, text.length);
    g_autoptr(GPatternSpec) pattern = opaque_pattern(string ? string : "");
    return g_pattern_spec_match_string(pattern, id);
}

static bool may_name(Value id, const char *old) {
    Text label = opaque_label(id);
    /* The ids that Airflow itself lists follow the task. */
    return id.kind == VALUE_STR && may_be(value_text(id), old) &&
           !text_has(label, "upstream_task_ids");
}

static Value watch_pulls(Vm *vm, Observer *observer, const Step *step, Value value) {
    Watch *watch = (Watch *)observer;
    Pull pull;
    if (!pull_read(step, &pull)) {
        return value;
    }
    Text dag =
        pull.dag_id.kind == VALUE_STR ? value_text(pull.dag_id) : text_of(watch->check.dag->id);
    bool may_pull = may_name(pull.task_ids, watch->old.task->id);
    for (size_t i = 0; pull.task_ids.kind != VALUE_DICT && i < count_of(pull.task_ids); i++) {
        may_pull |= may_name(pull.task_ids.list->items[i], watch->old.task->id);
    }
    watch->may_pull_old |= may_pull && may_be(dag, watch->old.dag->id);
    return value;
}

static bool check_templates(const Renaming *renaming, const Dag *dag, Use old, GError **error) {
    const LintOptions *options = renaming->request->reading.options;
    g_autoptr(GArray) strings = dag_strings(dag);
    Vm vm;
    vm_init(&vm);
    Watch watch = {{{watch_pulls}, options, options->vocabulary, .vm = &vm, .dag = dag}, old};
    Check *check = &watch.check;
    for (size_t i = 0; i < strings->len && !watch.may_pull_old; i++) {
        Use use = g_array_index(strings, Use, i);
        check->task = use.task;
        check->string = use.string;
        bool is_template = use.string->role == ROLE_TEMPLATE || use.string->role == ROLE_PULL;
        if (is_template && (text_has(use.string->text, "xcom_pull") ||
                            dag_string_extension(use.task, use.string))) {
            replay(check, sample_task_run(check, RUN_MANUAL), FACT_CONF, &check->observer);
        }
    }
    vm_free(&vm);
    return !watch.may_pull_old ||
           refuse_at(dag_string_locate(check->string, 0, check->task->location),
                     "has a pull whose id is computed. It may be", old.task->id, error);
}

static bool has_branches(const Dag *dag) {
    for (size_t i = 0; i < dag->task_count; i++) {
        if (strstr(dag->tasks[i].operator_name, "ranch")) {
            return true;
        }
    }
    return false;
}

static bool has_computed_reference(const Document *file, const Folder *folder) {
    g_autoptr(GArray) references = references_in(file, folder);
    for (size_t i = 0; i < references->len; i++) {
        if (!g_array_index(references, Reference, i).id) {
            return true;
        }
    }
    return false;
}

/* A string that still has the old id may be a table's name. But it may also be what a branch
 * returns, what a sensor waits for, or what a pull in Python is given. */
static bool check_literals(const Document *file, const Folder *folder, Use old, bool is_own,
                           GError **error) {
    Text text = document_text(file);
    bool is_waited_for = text_has(text, old.dag->id) && text_has(text, "external_task_id");
    if (!is_own && !is_waited_for) {
        return true;
    }
    bool is_computed = is_own && has_computed_reference(file, folder);
    bool may_be_id =
        is_computed || is_waited_for || has_branches(old.dag) || text_has(text, ".branch");
    g_autoptr(GPtrArray) passages = passages_in(text, host_of(folder, file->path));
    for (size_t i = 0; may_be_id && i < passages->len; i++) {
        const Passage *passage = passages->pdata[i];
        Text value = passage_text(passage);
        Text before = text_slice(text, 0, passage->bytes.start);
        bool is_pattern = is_computed && !opaque_label(str_value(value)).length;
        if ((is_pattern ? may_be(value, old.task->id) : text_is(value, old.task->id)) &&
            (!text_ends_with(before, TEXT("task_id=")) ||
             text_ends_with(before, TEXT("_task_id=")))) {
            return refuse_at(document_location(file, passage->bytes.start),
                             "has a string that may name", old.task->id, error);
        }
    }
    return true;
}

static bool check_files(const Dag *dag, const Folder *folder, Use old, GError **error) {
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_dag_files(paths, dag);
    g_autoptr(GList) files = g_hash_table_get_keys(paths);
    for (const GList *one = files; one; one = one->next) {
        g_autoptr(Document) file = dag_file(dag, one->data);
        if (!check_literals(file, folder, old, g_str_equal(dag->id, old.dag->id), error)) {
            return false;
        }
    }
    return true;
}

static bool check_unread(const Renaming *renaming, const Folder *folder, GError **error) {
    for (const Omission *one = folder->omissions; one != folder->omissions + folder->omission_count;
         one++) {
        if (!one->is_whole_file) {
            continue;
        }
        Text text = document_text(workspace_file(renaming->request->workspace, one->location.file));
        Use first = g_array_index(renaming->renamed, Use, 0);
        if (text_has(text, first.task->id) && text_has(text, first.dag->id)) {
            return refuse_at(one->location, "cannot be read. It may name", first.task->id, error);
        }
    }
    return true;
}

bool renaming_is_whole(const Renaming *renaming, GError **error) {
    g_autoptr(Overlay) overlay = edited_files(renaming);
    g_autoptr(Folder) after = renaming_read(renaming, overlay, error);
    if (!after || !check_unread(renaming, after, error)) {
        return false;
    }
    for (size_t i = 0; i < renaming->folder->dag_count; i++) {
        const Dag *before = &renaming->folder->dags[i];
        if (i >= after->dag_count || !has_same_shape(renaming, before, &after->dags[i])) {
            return set_error(error, "the new name would change DAG %s in other ways too",
                             before->id);
        }
        for (size_t j = 0; j < renaming->renamed->len; j++) {
            Use old = g_array_index(renaming->renamed, Use, j);
            if (!check_templates(renaming, &after->dags[i], old, error) ||
                !check_files(&after->dags[i], after, old, error)) {
                return false;
            }
        }
    }
    return true;
}
