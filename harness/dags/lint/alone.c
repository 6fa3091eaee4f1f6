/* Checking a template by itself, and finding the files that need it. */
#include "dags/lint/alone.h"

#include <dirent.h>

#include "dags/lint/driver.h"
#include "dags/lint/names/audit.h"
#include "dags/lint/patterns.h"

static const char STRAY[] = "no task that could be followed uses this file";
static const char TEMPLATE_SUFFIXES[] = ".sql .hql .bql .sh .bash .html .j2 .jinja .jinja2 .tpl";
static const char OTHER_FOLDERS[] = "node_modules site-packages __pycache__ dbt_packages";
static const char TESTS_AND_DOCS[] = "test tests doc docs";
/* Each marks a folder whose Jinja or braces are another tool's. */
static const char *const OTHER_PROJECTS[] = {"dbt_project.yml", "Chart.yaml", "cookiecutter.json",
                                             "ansible.cfg", "pyvenv.cfg"};
static const char OTHER_TOOLS[] = "\\{\\{-?\\s*(\\.|(ref|source|config|var|env_var)\\s*\\()";

/* Checks the string in a task and a DAG that stand for any. With a `doubt`, only its names. */
static void check_by_itself(Check *check, DagString string, Location start, const char *doubt) {
    bool is_file = string.segment_count == 0;
    g_autofree char *folder = g_path_get_dirname(start.file);
    g_autoptr(json_t) nothing = json_object();
    Text search_path = text_of(folder);
    Task task = {OPAQUE_START "task_id" OPAQUE_END,
                 start,
                 .template_ext = {&string.text, is_file},
                 .params = {nothing, true},
                 .strings = &string,
                 .string_count = 1};
    Dag dag = {OPAQUE_START "dag_id" OPAQUE_END,
               start,
               .params = {nothing, true},
               .jinja = nothing,
               .search_path = {&search_path, 1},
               .overlay = check->options->overlay,
               .has_hidden_folders = true,
               .has_hidden_tasks = true,
               .tasks = &task,
               .task_count = 1};
    check->is_alone = true;
    if (doubt) {
        check->dag = &dag;
        check->task = &task;
        check->string = &string;
        audit_doubtful_string(check, doubt);
    } else {
        check_dag(check, &dag);
    }
    check->dag = NULL;
    check->task = NULL;
    check->string = NULL;
    check->is_alone = false;
}

static void check_file(Check *check, const char *file, const char *doubt) {
    g_autofree char *name = g_path_get_basename(file);
    DagString string = {ROLE_TEMPLATE, "", text_of(name), true};
    check_by_itself(check, string, (Location){file, 1, 1}, doubt);
}

void check_named_file(Check *check, const char *file) {
    if (g_utf8_validate(file, -1, NULL) && overlay_has_file(check->options->overlay, file)) {
        check_file(check, file, NULL);
        return;
    }
    check_unreadable(check, &(Omission){{file, 1, 1},
                                        .reason = "it is not a regular file with a name in UTF-8",
                                        .is_whole_file = true});
}

/* Whether `path`, from its first slash on, has such a folder in it, or is a file of pytest's. */
static bool names_tests_or_docs(const char *path) {
    Text name = TEXT("");
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        name = (Text){slash + 1, strcspn(slash + 1, "/")};
        if (text_is_one_of(name, TESTS_AND_DOCS)) {
            return true;
        }
    }
    return text_is(name, "conftest.py") || text_ends_with(name, TEXT("_test.py")) ||
           (text_starts_with(name, TEXT("test_")) && text_ends_with(name, TEXT(".py")));
}

bool is_test_or_documentation(const char *file, char *const *paths) {
    for (char *const *path = paths; *path; path++) {
        g_autofree char *root = g_canonicalize_filename(*path, NULL);
        if (g_str_has_prefix(file, root) && names_tests_or_docs(file + strlen(root))) {
            return true;
        }
    }
    return false;
}

void check_untraced(Check *check, const Omission *literal) {
    const char *file = literal->location.file;
    if (is_data_file(file)) {
        /* The input of a generator has Jinja throughout, so it is listed once. */
        check_omit(check, (Location){file, 1, 1},
                   "this file has Airflow's Jinja that could not be traced to an operator",
                   "lint the DAGs that are made from it" OR_IMPORT);
    } else {
        check_omit(check, literal->location, literal->reason,
                   "delete it if no task uses it, or else give it to the task in code that can be "
                   "followed" OR_IMPORT);
    }
    if (literal->string.segment_count > 0) {
        check->may_be_own_jinja = literal->may_be_own_jinja;
        check_by_itself(check, literal->string, literal->location,
                        "the operator that gets this text is unknown");
        check->may_be_own_jinja = false;
    }
}

static bool holds_jinja_for_airflow(const Check *check, const char *file) {
    enum { LARGEST_FILE = 4 << 20 };
    g_autoptr(GMappedFile) mapped = NULL;
    const char *given = overlay_text(check->options->overlay, file);
    Text text = text_of(given ? given : "");
    if (!given && (mapped = g_mapped_file_new(file, FALSE, NULL))) {
        text = (Text){g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)};
    }
    if (!text.length || text.length > LARGEST_FILE ||
        !(text_has(text, "{{") || text_has(text, "{% "))) {
        return false;
    }
    return !text_matches(OTHER_TOOLS, text);
}

static bool is_of_another_tool(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(OTHER_PROJECTS); i++) {
        g_autofree char *mark = g_build_filename(folder, OTHER_PROJECTS[i], NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS)) {
            return true;
        }
    }
    return false;
}

static void check_if_stray(Check *check, const char *file) {
    if (!g_hash_table_contains(check->used_files, file) &&
        !g_hash_table_contains(check->unused_files, file) &&
        overlay_has_file(check->options->overlay, file) && holds_jinja_for_airflow(check, file)) {
        check_omit(check, (Location){file, 1, 1}, STRAY,
                   "if it is a template of Airflow's, name it on the command line");
        check_file(check, file, STRAY);
    }
}

static bool may_hold_strays(const char *folder) {
    const char *slash = strrchr(folder, '/');
    if (slash[1] == '.' || text_is_one_of(text_of(slash + 1), OTHER_FOLDERS) ||
        names_tests_or_docs(slash)) {
        return false;
    }
    return g_file_test(folder, G_FILE_TEST_IS_DIR) &&
           !g_file_test(folder, G_FILE_TEST_IS_SYMLINK) && !is_of_another_tool(folder);
}

static void check_files_under(Check *check, const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        const char *suffix = strrchr(name, '.');
        bool is_template = suffix && text_is_one_of(text_of(suffix), TEMPLATE_SUFFIXES);
        if (suffix == name || (!is_template && entry->d_type == DT_REG)) {
            continue;
        }
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_utf8_validate(path, -1, NULL)) {
            continue;
        }
        if (is_template) {
            check_if_stray(check, path);
        } else if (may_hold_strays(path)) {
            check_files_under(check, path);
        }
    }
    closedir(listing);
}

void check_stray_files(Check *check, const char *path, const Folder *folder) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    check->may_be_own_jinja = folder->has_own_jinja;
    check_files_under(check, absolute);
    check->may_be_own_jinja = false;
}

/* Whether the walk from `root` reaches the folder that holds `path`. */
static bool is_reached_from(const char *root, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (strlen(folder) <= strlen(root)) {
        return g_str_equal(folder, root) && !is_of_another_tool(root);
    }
    return may_hold_strays(folder) && is_reached_from(root, folder);
}

void check_stray_file(Check *check, const char *file, const char *root, const Folder *folder) {
    const char *suffix = strrchr(file, '.');
    if (suffix && text_is_one_of(text_of(suffix), TEMPLATE_SUFFIXES) &&
        is_reached_from(root, file)) {
        check->may_be_own_jinja = folder->has_own_jinja;
        check_if_stray(check, file);
        check->may_be_own_jinja = false;
    }
}
