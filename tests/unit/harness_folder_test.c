/* The harness's side of the reader: the description's format, ranges, and files given as text. */
#include "dags/reading/description.h"
#include "suite.h"
#include "support/paths.h"

static char *home; /* an empty folder */
static Overlay *overlay;

static void set_up(void) {
    home = g_dir_make_tmp(NULL, NULL);
    overlay = overlay_new();
}

static void tear_down(void) {
    remove_tree(home);
    g_free(home);
    overlay_free(overlay);
}

static void give(const char *name, const char *text) {
    g_autofree char *path = g_build_filename(home, name, NULL);
    ck_assert(overlay_set(overlay, path, text_of(text), NULL));
}

/* Reads a DAG file that is not on disk. Its third line is `command`, the argument of one task. */
static Folder *read_command(const char *command) {
    g_autofree char *code = g_strdup_printf(
        "from airflow.operators.bash import BashOperator; from airflow import DAG\n"
        "BashOperator(task_id='t', dag=DAG('d', template_searchpath='%s/more'), bash_command=\n"
        "%s)",
        home, command);
    give("dag.py", code);
    g_autofree char *path = g_build_filename(home, "dag.py", NULL);
    g_autoptr(GError) error = NULL;
    ReaderOptions options = {.release = &(Release){0}, .overlay = overlay};
    Folder *folder = folder_read((char *[]){path, NULL}, options, &error);
    ck_assert_msg(folder, "%s", error ? error->message : "");
    ck_assert_uint_eq(folder->dag_count, 1);
    return folder;
}

static const struct {
    const char *command, *part;
    int column, end_line, end_column;
} RANGES[] = {
    {"'é {{ ds }}'", "{{ ds }}", 4, 3, 12},    {"'''{{\nds }}'''", "{{\nds }}", 4, 4, 6},
    {"'{{ ds }}\\n'", "{{ ds }}", 2, 3, 10},   {"'{{ ds }}\\n'", "}}\n", 8, 3, 12},
    {"f'{{{{ ds }}}}'", "{{ ds }}", 3, 3, 15}, {"f'{{{{ ds }}}}'", "ds", 8, 3, 10},
    {"'{{ d' + 's }}'", "ds", 5, 3, 12},       {"'A{{ ds }}'.lower()", "ds", 1, 3, 12},
};

START_TEST(a_part_of_a_string_has_a_range) {
    g_autoptr(Folder) folder = read_command(RANGES[_i].command);
    const DagString *string = &folder->dags->tasks->strings[0];
    size_t start = text_find(string->text, text_of(RANGES[_i].part), 0);
    ByteRange bytes = {start, start + strlen(RANGES[_i].part)};
    Range range = dag_string_range(string, bytes, (Location){NULL});
    ck_assert_int_eq(range.start.line, 3);
    ck_assert_int_eq(range.start.column, RANGES[_i].column);
    ck_assert_int_eq(range.end.line, RANGES[_i].end_line);
    ck_assert_int_eq(range.end.column, RANGES[_i].end_column);
}

START_TEST(template_files_given_as_text_follow_the_search_path) {
    g_autofree char *saved = g_build_filename(home, "saved.sh", NULL);
    ck_assert(write_file(saved, "on disk", strlen("on disk"), NULL));
    give("more/saved.sh", "hidden by the file in the DAG's own folder");
    give("more/new.sh", "{{ ds }}");
    g_autoptr(Folder) folder = read_command("'new.sh'");
    g_autofree char *found = dag_find_file(folder->dags, TEXT("new.sh"));
    ck_assert(found && g_str_has_suffix(found, "/more/new.sh"));
    g_autoptr(json_t) files = dag_overlay_files(folder->dags);
    ck_assert_pstr_eq(json_member_string(files, "new.sh"), "{{ ds }}");
    ck_assert_ptr_null(json_object_get(files, "saved.sh"));
}

START_TEST(text_that_is_not_utf8_is_refused) {
    g_autoptr(GError) error = NULL;
    ck_assert(!overlay_set(overlay, "dag.py", TEXT("\xff"), &error));
    ck_assert_str_eq(error->message, "dag.py: its name or its text is not UTF-8");
}

START_TEST(another_format_is_refused) {
    g_autoptr(json_t) document = json_pack("{si}", "format", 99);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(description_parse(document, (ReaderOptions){0}, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "answered in format 99"));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("folder");
    TCase *tests = suite_add_case(suite, "folder");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_part_of_a_string_has_a_range, 0, G_N_ELEMENTS(RANGES));
    tcase_add_test(tests, template_files_given_as_text_follow_the_search_path);
    tcase_add_test(tests, text_that_is_not_utf8_is_refused);
    tcase_add_test(tests, another_format_is_refused);
    return suite;
}
