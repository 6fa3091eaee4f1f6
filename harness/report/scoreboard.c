/* Lays the scoreboard out once, as tables of cells, and prints those as Markdown and as a page. The
 * page has no script, and every text in either is escaped. */
#include "report/scoreboard.h"

#include "report/badge.h"
#include "report/files.h"
#include "report/html.h"
#include "support/markdown.h"

static const char HOW_TO_READ[] =
    "Each score counts what a target passes among what it takes. An input that it refuses counts "
    "neither for it nor against it, so read a score together with the share that is refused.";
static const char KEY[] =
    "A feature passes when all of its probes that the target takes do, and the figures count those "
    "probes. It is blocked when they differ only through another cause. It is not run when the "
    "target's run selected none of them.";

typedef struct {
    char *text;
    const char *tone; /* its class in the page */
} Cell;

/* Its first row and first column are headings, and there is one further column for each target. */
typedef struct {
    char *title;
    GArray *cells; /* of Cell, row by row */
} Table;

static void clear_cell(void *cell) {
    g_free(((Cell *)cell)->text);
}

static void table_free(void *data) {
    Table *table = data;
    g_free(table->title);
    g_array_unref(table->cells);
    g_free(table);
}

G_GNUC_PRINTF(3, 4)
static void add_cell(Table *table, const char *tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Cell cell = {g_strdup_vprintf(format, arguments), tone};
    va_end(arguments);
    g_array_append_val(table->cells, cell);
}

static const Entrant *entrant_at(const Scoreboard *board, size_t index) {
    return board->entrants->pdata[index];
}

/* Takes `title` over. */
static Table *table_new(const Scoreboard *board, char *title, const char *corner) {
    Table *table = g_new(Table, 1);
    table->title = title;
    table->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_array_set_clear_func(table->cells, clear_cell);
    add_cell(table, "", "%s", corner);
    for (size_t i = 0; i < board->entrants->len; i++) {
        add_cell(table, "", "%s", entrant_at(board, i)->run->target);
    }
    return table;
}

static void add_score(Table *table, Score score) {
    if (score.taken + score.refused == 0) {
        add_cell(table, "unknown", "not run");
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    const char *tone = "unknown";
    if (score.taken == 0) {
        g_string_printf(text, "all %zu refused", score.refused);
    } else {
        tone = score.passed == score.taken && score.not_run == 0 ? "good" : "";
        g_string_printf(text, "%zu of %zu", score.passed, score.taken);
    }
    if (score.taken > 0 && score.refused > 0) {
        g_string_append_printf(text, "; %zu refused", score.refused);
    }
    if (score.not_run > 0) {
        g_string_append_printf(text, "; %zu not run", score.not_run);
    }
    add_cell(table, tone, "%s", text->str);
}

static Table *totals_table(const Scoreboard *board) {
    size_t count = board->entrants->len;
    Table *table = table_new(board, g_strdup("Totals"), "Measure");
    add_cell(table, "", "Version");
    for (size_t i = 0; i < count; i++) {
        const char *version = entrant_at(board, i)->run->greeting.version;
        add_cell(table, "", "%s", version ? version : "not stated");
    }
    for (Tier tier = 0; TIER_NAMES[tier]; tier++) {
        add_cell(table, "", "Passing features: %s", TIER_NAMES[tier]);
        for (size_t i = 0; i < count; i++) {
            add_score(table, entrant_at(board, i)->tiers[tier]);
        }
    }
    add_cell(table, "", "Passing results");
    for (size_t i = 0; i < count; i++) {
        add_score(table, entrant_at(board, i)->results);
    }
    add_cell(table, "", "Share of results refused");
    for (size_t i = 0; i < count; i++) {
        add_cell(table, "", "%u%%", score_percent_refused(entrant_at(board, i)->results));
    }
    add_cell(table, "", "Silently wrong results");
    for (size_t i = 0; i < count; i++) {
        size_t silent = entrant_at(board, i)->summary->total.verdicts[VERDICT_SILENT];
        add_cell(table, silent ? "bad" : "", "%zu", silent);
    }
    return table;
}

static void add_feature(Table *table, const FeatureTally *tally) {
    static const Cell STATUSES[] = {[FEATURE_FAILED] = {"✗ fails", "bad"},
                                    [FEATURE_BLOCKED] = {"◐ blocked", "loud"},
                                    [FEATURE_PASSED] = {"✓ passes", "good"}};
    if (!tally) {
        add_cell(table, "unknown", "not run");
    } else if (tally->status == FEATURE_UNTESTED) {
        add_cell(table, "unknown", "refused");
    } else {
        Cell status = STATUSES[tally->status];
        add_cell(table, status.tone, "%s, %zu of %zu", status.text, tally->passed,
                 tally->passed + tally->failed + tally->blocked);
    }
}

static GPtrArray *lay_out(const Scoreboard *board) {
    GPtrArray *tables = g_ptr_array_new_with_free_func(table_free);
    g_ptr_array_add(tables, totals_table(board));
    Table *table = NULL;
    for (size_t row = 0; row < board->features->len; row++) {
        const KeptFeature *feature = &g_array_index(board->features, KeptFeature, row);
        if (!table || feature->tier != feature[-1].tier) {
            char *title = g_strdup_printf("%s features", TIER_NAMES[feature->tier]);
            title[0] = g_ascii_toupper(title[0]);
            table = table_new(board, title, "Feature");
            g_ptr_array_add(tables, table);
        }
        add_cell(table, "", "%s", feature->name);
        for (size_t i = 0; i < board->entrants->len; i++) {
            add_feature(table, entrant_feature(entrant_at(board, i), feature->name));
        }
    }
    return tables;
}

static void append_markdown_table(GString *out, const Table *table, size_t columns) {
    g_string_append_printf(out, "\n### %s\n\n", table->title);
    for (size_t i = 0; i < table->cells->len; i++) {
        g_string_append(out, "| ");
        append_markdown_text(out, g_array_index(table->cells, Cell, i).text);
        g_string_append(out, (i + 1) % columns ? " " : " |\n");
        for (size_t rule = 0; i + 1 == columns && rule <= columns; rule++) {
            g_string_append(out, rule < columns ? "|---" : "|\n");
        }
    }
}

static void append_markdown(GString *out, const Scoreboard *board, const GPtrArray *tables) {
    g_string_append(out, "## Scoreboard against Airflow ");
    append_markdown_text(out, board->airflow);
    g_string_append_printf(out, "\n\n%s\n\n", HOW_TO_READ);
    for (size_t i = 0; i < board->entrants->len; i++) {
        g_autofree char *text = badge_text(entrant_at(board, i));
        g_autofree char *file = badge_file(entrant_at(board, i));
        g_autofree char *link = g_uri_escape_string(file, NULL, FALSE);
        g_string_append(out, "- ");
        append_markdown_code(out, entrant_at(board, i)->run->target);
        g_string_append(out, " ![");
        append_markdown_text(out, text);
        g_string_append_printf(out, "](%s)\n", link);
    }
    for (size_t i = 0; i < tables->len; i++) {
        append_markdown_table(out, tables->pdata[i], board->entrants->len + 1);
    }
    g_string_append_printf(out, "\n%s\n", KEY);
}

G_GNUC_PRINTF(2, 3)
static void append_markup(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

static void append_page_table(GString *out, const Table *table, size_t columns) {
    append_markup(out, "<section>\n<h2>%s</h2>\n<div class=\"panel\"><table>\n", table->title);
    for (size_t i = 0; i < table->cells->len; i++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        g_string_append(out, i % columns ? "" : "<tr>");
        if (i < columns || i % columns == 0) {
            append_markup(out, "<th scope=\"%s\">%s</th>", i < columns ? "col" : "row", cell->text);
        } else {
            append_markup(out, "<td class=\"%s\">%s</td>", cell->tone, cell->text);
        }
        g_string_append(out, (i + 1) % columns ? "" : "</tr>\n");
    }
    g_string_append(out, "</table></div>\n</section>\n");
}

static bool append_page(GString *out, const Scoreboard *board, const GPtrArray *tables,
                        GError **error) {
    g_string_append(out,
                    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta name=\"color-scheme\" content=\"light dark\">\n"
                    "<title>airpact scoreboard</title>\n<style>\n");
    if (!append_asset(out, TEXT("style.css"), error) ||
        !append_asset(out, TEXT("scoreboard.css"), error)) {
        return false;
    }
    append_markup(out,
                  "</style>\n<main class=\"column scoreboard\">\n<div class=\"heading\">\n"
                  "<h1>Scoreboard <span class=\"against\">against Airflow %s</span></h1>\n"
                  "<p class=\"lead\">%s</p>\n</div>\n<dl class=\"panel\">\n",
                  board->airflow, HOW_TO_READ);
    for (size_t i = 0; i < board->entrants->len; i++) {
        append_markup(out, "<dt>%s</dt><dd>", entrant_at(board, i)->run->target);
        append_badge(out, entrant_at(board, i));
        g_string_append(out, "</dd>\n");
    }
    g_string_append(out, "</dl>\n");
    for (size_t i = 0; i < tables->len; i++) {
        append_page_table(out, tables->pdata[i], board->entrants->len + 1);
    }
    append_markup(out, "<section><p class=\"lead\">%s</p></section>\n</main>\n</html>\n", KEY);
    return true;
}

bool write_scoreboard(const Scoreboard *board, const char *folder, GError **error) {
    g_autoptr(GPtrArray) tables = lay_out(board);
    g_autoptr(GString) page = g_string_new(NULL);
    g_autoptr(GString) markdown = g_string_new(NULL);
    append_markdown(markdown, board, tables);
    bool is_written = append_page(page, board, tables, error);
    for (size_t i = 0; is_written && i < board->entrants->len; i++) {
        g_autofree char *name = badge_file(entrant_at(board, i));
        g_autoptr(GString) badge = g_string_new(NULL);
        append_badge(badge, entrant_at(board, i));
        is_written = write_report(folder, name, badge, error);
    }
    return is_written && write_report(folder, "scoreboard.html", page, error) &&
           write_report(folder, "scoreboard.md", markdown, error);
}
