/* Holds the table of releases to the lock files and to what was recorded of real Airflow. */
#include "suite.h"

#include "airflow/release.h"
#include "support/json.h"
#include "support/paths.h"

static int compare_names(const void *left, const void *right) {
    return g_strcmp0(*(char *const *)left, *(char *const *)right);
}

/* The names, sorted and joined by spaces. It takes `names`. */
static char *sorted_list(GPtrArray *names) {
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    char *list = g_strjoinv(" ", (char **)names->pdata);
    g_ptr_array_unref(names);
    return list;
}

static char *versions_with_rows(void) {
    GPtrArray *versions = g_ptr_array_new();
    for (size_t i = 0; i < RELEASE_COUNT; i++) {
        g_ptr_array_add(versions, (char *)RELEASES[i].version);
    }
    return sorted_list(versions);
}

/* What the first group of `pattern` matches in the names of a bundled folder's entries. */
static char *versions_in(const char *folder, const char *pattern) {
    g_autofree char *path = bundled_path(folder);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    ck_assert_ptr_nonnull(entries);
    GPtrArray *versions = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, name, 0, &match)) {
            g_ptr_array_add(versions, g_match_info_fetch(match, 1));
        }
    }
    return sorted_list(versions);
}

START_TEST(each_release_has_a_row_a_lock_file_and_a_recording) {
    g_autofree char *rows = versions_with_rows();
    g_autofree char *locks = versions_in("harness/target/installer/locks", "^airflow-(.*)\\.txt$");
    g_autofree char *recordings = versions_in("cases/recordings", "^(.*)$");
    ck_assert_str_eq(locks, rows);
    ck_assert_str_eq(recordings, rows);
}
END_TEST

static char *read_bundled(const char *relative) {
    g_autofree char *path = bundled_path(relative);
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

static char *read_recording(const Release *release, const char *file) {
    g_autofree char *path = g_build_filename("cases/recordings", release->version, file, NULL);
    return read_bundled(path);
}

static json_t *recorded_context(const Release *release) {
    g_autofree char *text = read_recording(release, "context.json");
    return json_loads(text, 0, NULL);
}

START_TEST(the_recording_is_of_the_locked_airflow) {
    const Release *release = &RELEASES[_i];
    g_autoptr(json_t) context = recorded_context(release);
    const char *recorded =
        json_string_value(json_object_get(json_object_get(context, "versions"), "airflow"));
    ck_assert_ptr_nonnull(recorded);
    ck_assert_ptr_eq(release_nearest(recorded), release);

    g_autofree char *path =
        g_strdup_printf("harness/target/installer/locks/airflow-%s.txt", release->version);
    g_autofree char *lock = read_bundled(path);
    g_autofree char *pin = g_strdup_printf("^apache-airflow==\\Q%s\\E\\s", recorded);
    ck_assert_msg(g_regex_match_simple(pin, lock, G_REGEX_MULTILINE, 0), "%s does not pin %s", path,
                  recorded);
}
END_TEST

/* Whether Airflow ran the case's task. It does not if rendering fails, or no such run can exist. */
static bool airflow_ran(const Release *release, const char *file, const char *name) {
    g_autofree char *text = read_recording(release, file);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autoptr(json_t) entry = json_loads(*line, JSON_ALLOW_NUL, NULL);
        if (g_strcmp0(json_string_value(json_object_get(entry, "case")), name) == 0) {
            const json_t *answer = json_array_get(json_object_get(entry, "answers"), 0);
            return json_is_true(json_object_get(answer, "executed"));
        }
    }
    ck_abort_msg("%s of Airflow %s lacks the case %s", file, release->version, name);
    return false;
}

/* No recording tells the default schedule or the syntax of .airflowignore. */
START_TEST(the_traits_are_as_recorded) {
    const Release *release = &RELEASES[_i];
    g_autoptr(json_t) context = recorded_context(release);
    const json_t *keys = json_object_get(json_object_get(context, "keys"), "scheduled");
    ck_assert_ptr_nonnull(keys);
    ck_assert_int_eq(release->has_legacy_names, json_object_get(keys, "execution_date") != NULL);
    ck_assert_int_eq(release->plain_schedules_have_intervals,
                     !airflow_ran(release, "logical_date/schedules.jsonl",
                                  "a-cron-string-gives-an-empty-interval"));
    ck_assert_int_eq(release->always_has_logical_date,
                     !airflow_ran(release, "traps/reported.jsonl",
                                  "an-asset-triggered-run-prints-None-for-its-interval"));
    ck_assert_int_eq(release->pull_takes_none_for_any,
                     airflow_ran(release, "traps/reported.jsonl", "a-pull-with-key-None"));
}
END_TEST

START_TEST(the_rows_are_oldest_first) {
    for (size_t i = 1; i < RELEASE_COUNT; i++) {
        ck_assert_int_lt(strverscmp(RELEASES[i - 1].version, RELEASES[i].version), 0);
    }
}
END_TEST

START_TEST(a_version_without_a_row_is_taken_for_its_nearest) {
    ck_assert_str_eq(release_nearest("2.9")->version, "2.11");
    ck_assert_str_eq(release_nearest("2.99")->version, "2.11");
    ck_assert_ptr_eq(release_nearest("99.0"), release_newest());
    ck_assert_ptr_eq(release_nearest("latest"), release_newest());
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("release");
    TCase *tests = suite_add_case(suite, "table");
    tcase_add_test(tests, each_release_has_a_row_a_lock_file_and_a_recording);
    tcase_add_loop_test(tests, the_recording_is_of_the_locked_airflow, 0, (int)RELEASE_COUNT);
    tcase_add_loop_test(tests, the_traits_are_as_recorded, 0, (int)RELEASE_COUNT);
    tcase_add_test(tests, the_rows_are_oldest_first);
    tcase_add_test(tests, a_version_without_a_row_is_taken_for_its_nearest);
    return suite;
}
