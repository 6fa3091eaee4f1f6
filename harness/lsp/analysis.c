/* One reading, and one lint of it. */
#include "lsp/analysis.h"

#include "dags/reading/description.h"

static void add_each(Stamps *stamps, void (*add)(Stamps *, const char *), const json_t *paths) {
    for (size_t i = 0; i < json_array_size(paths); i++) {
        add(stamps, json_text(json_array_get(paths, i)).data);
    }
}

Analysis *analysis_new(Project *project, json_t *paths, LintSubject subject) {
    g_autoptr(json_t) files = paths;
    g_autoptr(json_t) answer = project_ask(project, json_pack("{sO}", "describe", files));
    const Overlay *overlay = project->lint.overlay;
    ReaderOptions options = project->lint.reader;
    options.overlay = overlay;
    Folder *folder = description_parse(json_object_get(answer, "description"), options, NULL);
    if (!folder) {
        return NULL;
    }
    Analysis *analysis = g_new(Analysis, 1);
    *analysis = (Analysis){g_steal_pointer(&files), folder, stamps_new(overlay)};
    add_each(analysis->read, stamps_add_content, json_object_get(answer, "opened"));
    add_each(analysis->read, stamps_add_presence, json_object_get(answer, "sought"));
    analysis_lint(analysis, project, subject);
    return analysis;
}

/* Each place where a task's template file is looked for, since one may appear there. */
static void add_sought_files(Stamps *stamps, const Dag *dag, const Task *task) {
    for (const DagString *one = task->strings; one != task->strings + task->string_count; one++) {
        for (size_t i = 0; i < dag->search_path.count && dag_string_extension(task, one); i++) {
            g_autofree char *path =
                g_strdup_printf("%s/%.*s", dag->search_path.items[i].data, TEXT_ARG(one->text));
            g_autofree char *canonical = g_canonicalize_filename(path, NULL);
            stamps_add_presence(stamps, canonical);
        }
    }
}

static void add_used_file(void *path, void *unused, void *stamps) {
    stamps_add_content(stamps, path);
}

void analysis_lint(Analysis *analysis, const Project *project, LintSubject subject) {
    const Folder *folder = analysis->folder;
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_clear_pointer(&analysis->findings, findings_free);
    g_clear_pointer(&analysis->linted, stamps_free);
    analysis->findings = lint_folder(folder, subject, &project->lint, used);
    analysis->linted = stamps_new(project->lint.overlay);
    stamps_add_content(analysis->linted, subject.file);
    g_hash_table_foreach(used, add_used_file, analysis->linted);
    for (const Dag *dag = folder->dags; dag != folder->dags + folder->dag_count; dag++) {
        for (size_t i = 0; i < dag->task_count; i++) {
            add_sought_files(analysis->linted, dag, &dag->tasks[i]);
        }
    }
}

bool analysis_failed_on(const Analysis *analysis, const char *path) {
    for (size_t i = 0; i < analysis->folder->omission_count; i++) {
        const Omission *omission = &analysis->folder->omissions[i];
        if (omission->is_whole_file && g_str_equal(omission->location.file, path)) {
            return true;
        }
    }
    return false;
}

void analysis_free(Analysis *analysis) {
    json_decref(analysis->paths);
    findings_free(analysis->findings);
    folder_free(analysis->folder);
    stamps_free(analysis->read);
    stamps_free(analysis->linted);
    g_free(analysis);
}
