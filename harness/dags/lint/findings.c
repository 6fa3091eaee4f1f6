/* Collecting findings, and silencing them by comments. */
#include "dags/lint/findings.h"

#include <glib/gstdio.h>

#include "dags/lint/comments.h"
#include "dags/symbolic/opaque.h"

enum { LARGEST_FILE = 16 * 1024 * 1024 }; /* whose lines are shown and whose comments are read */

typedef struct {
    GStrv lines;
    int count;
    GHashTable *comments;         /* line number: Comment */
    bool is_silenced[RULE_COUNT]; /* in the whole file */
} Lines;

static void lines_free(Lines *file) {
    g_strfreev(file->lines);
    g_hash_table_unref(file->comments);
    g_free(file);
}

Findings *findings_new(void) {
    Findings *findings = g_new0(Findings, 1);
    findings->found = g_ptr_array_new_with_free_func(g_free);
    findings->not_checked = g_ptr_array_new_with_free_func(g_free);
    findings->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    findings->lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)lines_free);
    findings->strings = g_string_chunk_new(4096);
    return findings;
}

void findings_free(Findings *findings) {
    g_ptr_array_unref(findings->found);
    g_ptr_array_unref(findings->not_checked);
    g_hash_table_unref(findings->seen);
    g_hash_table_unref(findings->lines);
    g_string_chunk_free(findings->strings);
    g_free(findings);
}

static void read_comment(Lines *file, int line) {
    Comment *comment = comment_read(file->lines[line - 1]);
    if (!comment) {
        return;
    }
    g_hash_table_insert(file->comments, GINT_TO_POINTER(line), comment);
    for (RuleId rule = 0; comment->is_for_file && rule < RULE_COUNT; rule++) {
        file->is_silenced[rule] |= comment->silences[rule];
    }
}

static Lines *read_lines(const char *path) {
    g_autofree char *bytes = NULL;
    GStatBuf status;
    if (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE) {
        g_file_get_contents(path, &bytes, NULL, NULL);
    }
    g_autoptr(GString) text = g_string_new(bytes ? without_bom(text_of(bytes)).data : "");
    size_t kept = 0;
    for (const char *next = text->str; *next; next++) {
        if (next[0] != '\r' || next[1] != '\n') {
            text->str[kept++] = *next;
        }
    }
    Lines *file = g_new0(Lines, 1);
    file->lines = g_strsplit_set(g_string_truncate(text, kept)->str, "\r\n", -1);
    file->comments = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)comment_free);
    while (file->lines[file->count]) {
        read_comment(file, ++file->count);
    }
    return file;
}

static const Lines *lines_of(Findings *findings, const char *path) {
    Lines *file = g_hash_table_lookup(findings->lines, path);
    if (!file) {
        file = read_lines(path);
        g_hash_table_insert(findings->lines, g_strdup(path), file);
    }
    return file;
}

const char *findings_source_line(Findings *findings, const char *file, int line) {
    const Lines *lines = lines_of(findings, file);
    return line >= 1 && line <= lines->count ? lines->lines[line - 1] : "";
}

static bool is_silenced_at(Findings *findings, Location at, RuleId rule) {
    const Lines *file = lines_of(findings, at.file);
    const Comment *beside = g_hash_table_lookup(file->comments, GINT_TO_POINTER(at.line));
    const Comment *above = g_hash_table_lookup(file->comments, GINT_TO_POINTER(at.line - 1));
    return file->is_silenced[rule] || (beside && beside->silences[rule]) ||
           (above && above->stands_alone && above->silences[rule]);
}

static const char *keep(Findings *findings, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    g_autofree char *shown = text ? with_labels(valid) : NULL;
    return text ? g_string_chunk_insert_const(findings->strings, shown) : NULL;
}

static Finding *copy_of(Findings *findings, Finding finding) {
    finding.location.file = g_string_chunk_insert_const(findings->strings, finding.location.file);
    const char **texts[] = {&finding.dag, &finding.task, &finding.field, &finding.message,
                            &finding.fix};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = keep(findings, *texts[i]);
    }
    return g_memdup2(&finding, sizeof finding);
}

static char *key_of(const Finding *finding, const char *kind) {
    Location at = finding->location;
    return g_strdup_printf("%s:%d:%d\n%s", at.file, at.line, at.column, kind);
}

/* Whether this is the first time that `key` is seen with that task. */
static bool is_new_task(Findings *findings, const char *key, const Finding *finding) {
    return g_hash_table_add(findings->seen,
                            g_strjoin("\n", key, "in", finding->dag, finding->task, NULL));
}

void findings_add(Findings *findings, Finding finding, Location task) {
    g_autofree char *key = key_of(&finding, RULES[finding.rule].name);
    if (!is_new_task(findings, key, &finding)) {
        return;
    }
    if (is_silenced_at(findings, finding.location, finding.rule) ||
        is_silenced_at(findings, task, finding.rule)) {
        findings->silenced += g_hash_table_add(findings->seen, g_strconcat(key, "\nsilent", NULL));
        return;
    }
    Finding *earlier = g_hash_table_lookup(findings->seen, key);
    if (earlier) {
        earlier->other_tasks++;
        return;
    }
    Finding *copy = copy_of(findings, finding);
    copy->effect = finding.effect == EFFECT_OF_RULE ? RULES[finding.rule].effect : finding.effect;
    g_ptr_array_add(findings->found, copy);
    g_hash_table_insert(findings->seen, g_steal_pointer(&key), copy);
}

void findings_add_not_checked(Findings *findings, Finding omission) {
    g_autofree char *kind = g_strjoin("\n", omission.message, omission.field, NULL);
    if (g_hash_table_add(findings->seen, key_of(&omission, kind))) {
        g_ptr_array_add(findings->not_checked, copy_of(findings, omission));
    }
}

void findings_read_comments(Findings *findings, const char *file) {
    lines_of(findings, file);
}

static void add_bad_comments_of(void *path, void *lines, void *findings) {
    GHashTableIter comments;
    g_hash_table_iter_init(&comments, ((Lines *)lines)->comments);
    for (void *line, *value; g_hash_table_iter_next(&comments, &line, &value);) {
        const Comment *comment = value;
        Finding finding = {RULE_BAD_IGNORE_COMMENT, EFFECT_MISWRITTEN,
                           (Location){path, GPOINTER_TO_INT(line), comment->column},
                           .message = comment->fault,
                           .fix = "write `airpact: ignore[RULE, RULE]`, or `ignore-file[RULE]` for "
                                  "the whole file; `airpact lint --rules` lists the rules"};
        if (comment->fault) {
            g_ptr_array_add(((Findings *)findings)->found, copy_of(findings, finding));
        }
    }
}

void findings_add_bad_comments(Findings *findings) {
    g_hash_table_foreach(findings->lines, add_bad_comments_of, findings);
}

size_t findings_count(const Findings *findings, Effect effect) {
    size_t count = 0;
    for (size_t i = 0; i < findings->found->len; i++) {
        count += ((const Finding *)findings->found->pdata[i])->effect == effect;
    }
    return count;
}

static int compare_findings(const void *a, const void *b) {
    Location first = (*(const Finding *const *)a)->location;
    Location second = (*(const Finding *const *)b)->location;
    int order = strcmp(first.file, second.file);
    if (order != 0) {
        return order;
    }
    return first.line != second.line ? first.line - second.line : first.column - second.column;
}

void findings_sort(Findings *findings) {
    g_ptr_array_sort(findings->found, compare_findings);
    g_ptr_array_sort(findings->not_checked, compare_findings);
}
