/* The files are those in the DAG's folder and above it, as far as the repository's top, and in the
 * folders there that are named for deployment. Each answer is kept in Check.deployment. */
#include "dags/lint/deployment.h"

#include <glib/gstdio.h>

#include "dags/lint/patterns.h"

enum { MOST_LEVELS_UP = 5, MOST_LEVELS_DOWN = 3, LARGEST_FILE = 1 << 18 };

#define FOLDERS                                                                                    \
    ".circleci .github airflow bin chart charts ci conf config configs deploy deployment docker "  \
    "helm infra infrastructure k8s kubernetes scripts terraform tools"
#define FILES "(?i)\\.(cfg|env|py|sh|tf|toml|ya?ml)$|^\\.env|dockerfile|^(make|just|jenkins)file$"

static bool file_matches(const char *path, const GRegex *pattern) {
    GStatBuf status;
    g_autofree char *text = NULL;
    return g_stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size <= LARGEST_FILE && g_file_get_contents(path, &text, NULL, NULL) &&
           g_regex_match(pattern, text, 0, NULL);
}

static bool folder_matches(const char *folder, int depth, const GRegex *pattern) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (matches(FILES, name) && file_matches(path, pattern)) {
            return true;
        }
        bool is_entered = depth ? depth < MOST_LEVELS_DOWN : text_is_one_of(text_of(name), FOLDERS);
        if (is_entered && folder_matches(path, depth + 1, pattern)) {
            return true;
        }
    }
    return false;
}

/* The highest folder to search: the repository's top, or else the one above a folder `dags`, or
 * else `start`. A folder further up may hold other projects. The caller frees it. */
static char *top_above(const char *start) {
    char *top = g_strdup(start);
    g_autofree char *folder = g_strdup(start);
    for (int level = 0; level <= MOST_LEVELS_UP; level++) {
        g_autofree char *mark = g_build_filename(folder, ".git", NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS)) {
            g_free(top);
            return g_steal_pointer(&folder);
        }
        g_autofree char *below = g_steal_pointer(&folder);
        folder = g_path_get_dirname(below);
        if (g_str_has_suffix(below, "/dags")) {
            g_free(top);
            top = g_strdup(folder);
        }
    }
    return top;
}

static bool is_found_in(const Check *check, const char *folder, const char *pattern) {
    g_autofree char *key = g_strconcat(folder, "\n", pattern, NULL);
    void *is_found;
    if (!g_hash_table_lookup_extended(check->deployment, key, NULL, &is_found)) {
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
        is_found = folder_matches(folder, 0, regex) ? check->deployment : NULL;
        g_hash_table_insert(check->deployment, g_steal_pointer(&key), is_found);
    }
    return is_found != NULL;
}

static bool is_found_near(const Check *check, const char *pattern) {
    if (!check->dag->location.file) {
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(check->dag->location.file);
    g_autofree char *top = top_above(folder);
    while (!is_found_in(check, folder, pattern)) {
        if (g_str_equal(folder, top)) {
            return false;
        }
        g_autofree char *below = g_steal_pointer(&folder);
        folder = g_path_get_dirname(below);
    }
    return true;
}

bool deployment_creates_intervals(const Check *check) {
    if (check->options->reader.creates_intervals != SWITCH_DEFAULT) {
        return false;
    }
    /* Kubernetes writes the value on the next line, after `value:`. */
    return is_found_near(check, "(?i)^[^#;\\n]{0,200}?create_cron_data_intervals"
                                "[\\s\"':=]++(?:value[\\s\"':=]++)?(?:true|1)\\b");
}

bool deployment_replaces(const Check *check, Text name) {
    g_autofree char *word = g_regex_escape_string(name.data, (int)name.length);
    g_autofree char *tag = g_strdup_printf("\\{\\{ ?%s ?\\}\\}", word);
    /* As sed's pattern, as an argument of `replace`, or as a key of a table of replacements. */
    g_autofree char *pattern =
        g_strdup_printf("\\bs[/|#@,~]%s|replace\\(\\s*[\"']%s|[\"']%s[\"']\\s*:", tag, tag, tag);
    return is_found_near(check, pattern);
}
