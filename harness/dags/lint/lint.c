/* The order of a lint: the DAG files that were given, then the template files that none of their
 * tasks used. It also decides whether anything was checked at all. */
#include "dags/lint/lint.h"

#include "dags/lint/alone.h"
#include "dags/lint/driver.h"
#include "dags/lint/notifiers.h"

static void take_omission(Check *check, const Omission *omission, char *const *paths) {
    const char *file = omission->location.file;
    if (omission->is_whole_file) {
        g_hash_table_remove(check->unused_files, file);
        check_unreadable(check, omission);
        return;
    }
    /* The reader does not know which YAML and JSON files are checked whole, as templates. */
    bool is_template = g_hash_table_contains(check->template_files, file) ||
                       g_hash_table_contains(check->unused_files, file);
    bool is_in_scope = !check->scope || g_hash_table_contains(check->scope, file);
    if (!is_template && is_in_scope && !is_test_or_documentation(file, paths)) {
        check_untraced(check, omission);
    }
}

ReaderOptions lint_reader_options(const LintOptions *options) {
    ReaderOptions reader = options->reader;
    reader.reads_hooks = options->declared.connections != NULL;
    reader.overlay = options->overlay;
    reader.keeps_alternatives = true;
    return reader;
}

static void check_contents(Check *check, const Folder *folder, char *const *paths) {
    const char *path;
    json_t *text;
    json_object_foreach(folder->unpacked, path, text) {
        sources_add(check->findings->sources, path, json_string_value(text));
    }
    for (const Dag *dag = folder->dags; dag != folder->dags + folder->dag_count; dag++) {
        check_dag(check, dag);
        check_notifiers(check, dag);
        check->findings->redated_dags +=
            !check->scope && dag_has_intervals(dag, check->vocabulary->release) !=
                                 dag_has_intervals(dag, release_newest());
        if (dag->location.file) {
            g_hash_table_remove(check->unused_files, dag->location.file);
        }
        if (!check->scope && dag->location.file) {
            findings_comments(check->findings, dag->location.file);
        }
    }
    CALL_RULES(check, on_folder, folder);
    for (size_t i = 0; i < folder->omission_count; i++) {
        take_omission(check, &folder->omissions[i], paths);
    }
}

static bool check_folder(Check *check, char *const *paths, GError **error) {
    ReaderOptions reader = lint_reader_options(check->options);
    reader.looks_around = check->scope != NULL;
    reader.imports &= !check->scope; /* only code that the user has named is run */
    g_autoptr(Folder) folder = folder_read(paths, reader, error);
    if (!folder) {
        return false;
    }
    check_contents(check, folder, paths);
    for (char *const *root = paths; !check->scope && folder->file_count > 0 && *root; root++) {
        check_stray_files(check, *root, folder);
    }
    check->findings->files += check->scope ? 0 : folder->file_count;
    return true;
}

/* Checks the named template files that no task has used: in the DAGs near them, or else alone. */
static bool check_unused_files(Check *check, GError **error) {
    g_autofree char **files = (char **)g_hash_table_get_keys_as_array(check->unused_files, NULL);
    g_autoptr(GHashTable) scope = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **file = files; *file; file++) {
        g_hash_table_add(scope, *file);
    }
    check->scope = scope;
    bool is_read = !files[0] || check_folder(check, files, error);
    check->scope = NULL;
    g_autoptr(GList) unused =
        g_list_sort(g_hash_table_get_keys(check->unused_files), (GCompareFunc)strcmp);
    for (const GList *file = unused; is_read && file; file = file->next) {
        check_named_file(check, file->data);
    }
    return is_read;
}

static bool is_template_file(const Check *check, const char *path) {
    if (is_python_file(path) || g_str_has_suffix(path, ".zip")) {
        return false;
    }
    if (overlay_text(check->options->overlay, path)) {
        return true;
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool check_paths(Check *check, char *const *paths, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char *const *path = paths; *path; path++) {
        if (is_template_file(check, *path)) {
            g_autofree char *file = g_canonicalize_filename(*path, NULL);
            g_hash_table_add(check->unused_files,
                             g_string_chunk_insert_const(check->findings->strings, file));
            findings_comments(check->findings, file);
        } else {
            g_strv_builder_add(builder, *path);
        }
    }
    check->findings->files = g_hash_table_size(check->unused_files);
    g_auto(GStrv) others = g_strv_builder_end(builder);
    if (others[0] && !check_folder(check, others, error)) {
        return false;
    }
    if (check->findings->files == 0) {
        return set_error(error, "no Python file or YAML DAG was found in %s", paths[0]);
    }
    return check_unused_files(check, error);
}

/* Shows the rules the ignore comments of one file. */
static void check_comments(void *path, void *comments, void *check) {
    g_autoptr(GList) all = g_hash_table_get_values(((Comments *)comments)->by_line);
    for (const GList *comment = all; comment; comment = comment->next) {
        CALL_RULES((Check *)check, on_comment, comment->data);
    }
}

static Check check_start(const LintOptions *options, Vm *vm, GHashTable *used_files) {
    vm_init(vm);
    return (Check){.options = options,
                   .vocabulary = options->vocabulary,
                   .findings = findings_new(options->overlay),
                   .vm = vm,
                   .unused_files = g_hash_table_new(g_str_hash, g_str_equal),
                   .template_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .used_files = used_files,
                   .deployment = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .included = g_ptr_array_new(),
                   .files_read = json_object()};
}

/* Gives the findings, and frees the rest. */
static Findings *check_finish(Check *check) {
    Findings *findings = check->findings;
    bool has_only_gaps = findings->tasks == 0 || findings->not_checked->len > 0;
    findings->is_vacuous =
        check->checked == 0 && has_only_gaps && findings->found->len == 0 && !findings->silenced;
    g_hash_table_foreach(findings->comments, check_comments, check);
    findings_sort(findings);
    vm_free(check->vm);
    g_hash_table_unref(check->unused_files);
    g_hash_table_unref(check->template_files);
    g_hash_table_unref(check->deployment);
    g_ptr_array_unref(check->included);
    json_decref(check->files_read);
    return findings;
}

Findings *lint_paths(char *const *paths, const LintOptions *options, GError **error) {
    g_autoptr(GHashTable) used_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Vm vm;
    Check check = check_start(options, &vm, used_files);
    bool is_done = check_paths(&check, paths, error);
    g_autoptr(Findings) findings = check_finish(&check);
    return is_done ? g_steal_pointer(&findings) : NULL;
}

Findings *lint_folder(const Folder *folder, LintSubject subject, const LintOptions *options,
                      GHashTable *used) {
    Vm vm;
    Check check = check_start(options, &vm, used);
    g_autofree char *home = g_path_get_dirname(subject.file);
    char *root = subject.root ? (char *)subject.root : home;
    check_contents(&check, folder, (char *[]){root, NULL});
    if (g_hash_table_contains(used, subject.file)) {
        findings_comments(check.findings, subject.file);
    } else if (subject.may_be_stray) {
        check_stray_file(&check, subject.file, root, folder);
    }
    return check_finish(&check);
}

static bool turn_off(LintOptions *options, char *const *names, GError **error) {
    for (; names && *names; names++) {
        RuleId rule;
        if (!rule_named(*names, &rule, error)) {
            return false;
        }
        options->is_off[rule] = true;
    }
    return true;
}

bool lint_choose_rules(LintOptions *options, bool advice, char *const *disabled, GError **error) {
    options->gives_advice = advice || options->declared.gives_advice;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        options->is_off[rule] = RULES[rule]->effect == EFFECT_ADVICE && !options->gives_advice;
    }
    if (!turn_off(options, options->declared.disabled, error)) {
        g_prefix_error(error, "%s: ", options->declared.disabled_at);
        return false;
    }
    return turn_off(options, disabled, error);
}
