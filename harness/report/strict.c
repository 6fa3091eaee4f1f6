/* Views of the strict report. They put the analysis's answer into words, and decide nothing. */
#include "report/strict.h"

#include "judge/declared.h"
#include "report/not_checked.h"
#include "support/terminal.h"

enum { EXAMPLES_SHOWN = 15 };

/* In the order in which the terminal shows them. */
static const struct {
    StrictList list;
    const char *title;
    bool names_all; /* every cause is named, however many there are */
} SECTIONS[] = {
    {STRICT_RIGHT_TODAY, "Right today, would break", true},
    {STRICT_WRONG_TODAY, "Wrong today, would become loud", true},
    {STRICT_FAILS_TODAY, "Failing today: Airflow renders these, and the target is strict already",
     true},
    {STRICT_STOPPED, "Stopped under either policy, or not judged", true},
    {STRICT_GAINS, "Gains: silent today, and would fail as on Airflow", false},
    {STRICT_UNCAUGHT, "What strict mode won't catch: different from Airflow under either policy",
     false},
};

/* By StrictAction. The number of results follows each. */
static const struct {
    const char *name, *advice;
} STEPS[] = {
    [STEP_MEND_RIGHT] = {"mend-right", "Mend what is right today and would break"},
    [STEP_RESOLVE_DOUBT] = {"resolve-doubt", "See with `airpact run` what could not be judged"},
    [STEP_MEND_STOPPED] = {"mend-stopped", "Mend what stops a task under either policy"},
    [STEP_WARN] = {"warn", "Warn the authors of templates that run today and fail on Airflow"},
    [STEP_TURN_ON] = {"turn-on", "Turn on StrictUndefined, which makes silent mistakes loud"},
    [STEP_MEND_LOUD] = {"mend-loud", "Mend what was wrong before and now fails"},
    [STEP_MEND_FAILING] = {"mend-failing", "Mend what fails today and renders on Airflow"},
    [STEP_MEND_UNCAUGHT] = {"mend-uncaught", "Mend what is silently wrong under either policy"},
};

static char *ready_headline(const StrictReport *report) {
    StrictCounts total = report->total;
    GString *out = g_string_new("Ready: ");
    g_string_append_printf(out,
                           report->is_strict_today
                               ? "it is strict already, and of %zu results, none that Airflow "
                                 "renders fails because of that"
                               : "of %zu results, none that Airflow renders would start to fail",
                           total.results - total.unjudged);
    if (total.unjudged > 0) {
        g_string_append_printf(out, "; it refuses %zu more under either policy", total.unjudged);
    }
    if (report->is_selection) {
        g_string_append(out, ". That is only a selection of the corpus");
    }
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

static char *blocked_headline(const StrictReport *report) {
    StrictCounts total = report->total;
    if (report->is_strict_today) {
        return g_strdup_printf(
            "Not ready: it is strict already, and that fails %zu result%s that Airflow renders.",
            total.fails_today, plural(total.fails_today));
    }
    GString *out = g_string_new(NULL);
    g_string_printf(out,
                    "Not ready: %zu result%s right today would break, and %zu silently wrong today "
                    "would become loud",
                    total.right_today, plural(total.right_today), total.wrong_today);
    if (total.fails_today > 0) {
        g_string_append_printf(out, "; where it is strict already, it fails %zu more",
                               total.fails_today);
    }
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

/* A step in sentences. The caller frees it. */
static char *step_text(const StrictReport *report, const StrictStep *step) {
    GString *out = g_string_new(STEPS[step->action].advice);
    if (step->results > 0) {
        g_string_append_printf(out, " (%zu result%s)", step->results, plural(step->results));
    }
    g_string_append_c(out, '.');
    if (step->leading > 0 && step->covered < step->results) {
        g_string_append_printf(out, " The causes of %zu of them:", step->covered);
    } else if (step->leading > 0) {
        g_string_append_printf(out, " The cause%s:", plural(step->leading));
    }
    for (size_t i = 0; i < step->leading; i++) {
        const StrictFinding *finding = report->lists[step->list]->pdata[i];
        g_string_append_printf(out, " %s (%zu)%c", finding->cause, finding->results,
                               i + 1 < step->leading ? ';' : '.');
    }
    return g_string_free(out, FALSE);
}

static char *answer_in_words(const StrictReport *report) {
    switch (report->answer) {
    case STRICT_HAS_BLOCKERS:
        return blocked_headline(report);
    case STRICT_HAS_FAILURES:
        return g_strdup_printf(
            "Not ready: whatever the policy, %zu result%s stopped or differed from Airflow's.",
            report->failing, plural(report->failing));
    case STRICT_IN_DOUBT:
        return g_strdup_printf(
            "Not ready: %zu result%s could not be judged; `airpact run` says why.",
            report->doubtful, plural(report->doubtful));
    case STRICT_READY:
        return ready_headline(report);
    }
    g_assert_not_reached();
}

/* The answer, and what it leaves out. The caller frees it. */
static char *headline_of(const StrictReport *report) {
    g_autofree char *answer = answer_in_words(report);
    if (report->refused == 0) {
        return g_steal_pointer(&answer);
    }
    g_autofree char *share =
        share_in_words(report->refused, report->refused + report->total.results);
    return g_strdup_printf("%s That leaves out the %s that it refuses.", answer, share);
}

/* Appends a line of printable text after `prefix`, or nothing if `text` is NULL. */
static void append_line(GString *out, const char *prefix, const char *text) {
    if (text) {
        g_string_append(out, prefix);
        append_printable(out, text_of(text));
        g_string_append_c(out, '\n');
    }
}

static void append_order(GString *out, const StrictReport *report) {
    if (report->order->len > 0) {
        g_string_append(out, "\nRecommended order\n");
    }
    for (size_t i = 0; i < report->order->len; i++) {
        g_autofree char *number = g_strdup_printf("  %zu. ", i + 1);
        g_autofree char *text = step_text(report, &g_array_index(report->order, StrictStep, i));
        append_line(out, number, text);
    }
}

static void append_counts(GString *out, const char *run, const char *path, StrictCounts counts) {
    g_string_append_printf(out, "%-17s%-10s%10zu%10zu%10zu%10zu%10zu\n", run, path, counts.results,
                           counts.blockers, counts.gains, counts.uncaught, counts.unjudged);
}

static void append_table(GString *out, const StrictReport *report) {
    g_string_append_printf(out, "\n%-17s%-10s%10s%10s%10s%10s%10s\n", "run", "path", "results",
                           "blockers", "gains", "uncaught", "unjudged");
    for (size_t i = 0; i < report->rows->len; i++) {
        const StrictRow *row = &g_array_index(report->rows, StrictRow, i);
        append_counts(out, row->run_type, row->path, row->counts);
    }
    append_counts(out, "all", "", report->total);
}

static void append_example(GString *out, const StrictExample *example) {
    g_autofree char *place = g_strdup_printf("%s:%d", example->file, example->line);
    append_line(out, "      case      ", place);
    append_line(out, "      template  ", example->template);
    append_line(out, "      given     ", example->given);
    append_line(out, "      airflow   ", example->airflow);
    append_line(out, "      today     ", example->today);
    append_line(out, "      strict    ", example->strict);
    g_auto(GStrv) detail = g_strsplit(example->detail ? example->detail : "", "\n", -1);
    for (char **line = detail; *line; line++) {
        append_line(out, line == detail ? "      detail    " : "                ", *line);
    }
}

static void append_tasks(GString *out, const GArray *tasks) {
    for (size_t i = 0; i < tasks->len; i++) {
        const StrictTask *task = &g_array_index(tasks, StrictTask, i);
        g_autofree char *place =
            g_strdup_printf("%s:%d  %s of %s", task->file, task->line, task->task, task->dag);
        append_line(out, i == 0 ? "      tasks     " : "                ", place);
    }
}

/* Names the first `names` findings, and gives the first `examples` of them an example. */
static void append_findings(GString *out, const GPtrArray *findings, size_t examples,
                            size_t names) {
    for (size_t i = 0; i < MIN(findings->len, names); i++) {
        const StrictFinding *finding = findings->pdata[i];
        g_string_append(out, "  ");
        append_printable(out, text_of(finding->cause));
        size_t tasks = finding->tasks->len;
        if (tasks > 0) {
            g_string_append_printf(out, ": %zu task%s\n", tasks, plural(tasks));
        } else {
            g_string_append_printf(out, ": %zu result%s\n", finding->results,
                                   plural(finding->results));
        }
        if (i < examples) {
            append_example(out, &finding->example);
        }
        append_tasks(out, finding->tasks);
    }
    if (findings->len > names) {
        g_string_append_printf(out, "  … and %zu more: add --all\n", findings->len - names);
    }
}

void append_strict_text(GString *out, const StrictReport *report, DagNotes dags, bool everything) {
    g_autofree char *headline = headline_of(report);
    append_line(out, "", headline);
    append_line(out, "", dags.cases);
    append_line(out, "", report->note);
    append_order(out, report);
    append_table(out, report);
    size_t examples = everything ? G_MAXSIZE : EXAMPLES_SHOWN;
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        const GPtrArray *findings = report->lists[SECTIONS[i].list];
        if (findings->len > 0) {
            g_string_append_printf(out, "\n%s\n", SECTIONS[i].title);
            append_findings(out, findings, examples, SECTIONS[i].names_all ? G_MAXSIZE : examples);
        }
    }
    append_not_checked(out, dags.not_checked, everything);
}

static json_t *counts_json(StrictCounts counts) {
    return json_pack("{sI sI sI sI sI sI sI sI}", "results", (json_int_t)counts.results, "blockers",
                     (json_int_t)counts.blockers, "right_today", (json_int_t)counts.right_today,
                     "wrong_today", (json_int_t)counts.wrong_today, "fails_today",
                     (json_int_t)counts.fails_today, "gains", (json_int_t)counts.gains, "uncaught",
                     (json_int_t)counts.uncaught, "unjudged", (json_int_t)counts.unjudged);
}

static json_t *rows_json(const GArray *rows) {
    json_t *runs = json_object();
    for (size_t i = 0; i < rows->len; i++) {
        const StrictRow *row = &g_array_index(rows, StrictRow, i);
        json_object_set_new(json_section(runs, row->run_type), row->path, counts_json(row->counts));
    }
    return runs;
}

/* NULL when there are none, so that the key is left out. */
static json_t *tasks_json(const GArray *tasks) {
    json_t *list = tasks->len > 0 ? json_array() : NULL;
    for (size_t i = 0; i < tasks->len; i++) {
        const StrictTask *task = &g_array_index(tasks, StrictTask, i);
        json_array_append_new(list, json_pack("{ss ss ss si}", "dag", task->dag, "task", task->task,
                                              "file", task->file, "line", task->line));
    }
    return list;
}

static json_t *example_json(const StrictExample *example) {
    return json_pack("{ss ss si ss ss* ss* ss* ss* ss*}", "id", example->id, "file", example->file,
                     "line", example->line, "template", example->template, "given", example->given,
                     "airflow", example->airflow, "today", example->today, "strict",
                     example->strict, "detail", example->detail);
}

static json_t *findings_json(const GPtrArray *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->len; i++) {
        const StrictFinding *finding = findings->pdata[i];
        json_array_append_new(list, json_pack("{ss so* sI so}", "cause", finding->cause, "tasks",
                                              tasks_json(finding->tasks), "results",
                                              (json_int_t)finding->results, "example",
                                              example_json(&finding->example)));
    }
    return list;
}

static json_t *order_json(const StrictReport *report) {
    json_t *order = json_array();
    for (size_t i = 0; i < report->order->len; i++) {
        const StrictStep *step = &g_array_index(report->order, StrictStep, i);
        json_t *causes = json_array();
        for (size_t j = 0; j < step->leading; j++) {
            const StrictFinding *finding = report->lists[step->list]->pdata[j];
            json_array_append_new(causes, json_string(finding->cause));
        }
        g_autofree char *text = step_text(report, step);
        json_array_append_new(order, json_pack("{ss ss sI so}", "step", STEPS[step->action].name,
                                               "text", text, "results", (json_int_t)step->results,
                                               "causes", causes));
    }
    return order;
}

json_t *strict_report_json(const StrictReport *report, DagNotes dags) {
    json_t *json = json_pack("{ss* so so}", "note", report->note, "total",
                             counts_json(report->total), "runs", rows_json(report->rows));
    json_object_set_new(json, "already_strict", json_boolean(report->is_strict_today));
    json_object_set_new(json, "refused", json_integer((json_int_t)report->refused));
    json_object_set_new(json, "order", order_json(report));
    json_object_set_new(json, "blockers", findings_json(report->lists[STRICT_BLOCKERS]));
    json_object_set_new(json, "right_today", findings_json(report->lists[STRICT_RIGHT_TODAY]));
    json_object_set_new(json, "wrong_today", findings_json(report->lists[STRICT_WRONG_TODAY]));
    json_object_set_new(json, "fails_today", findings_json(report->lists[STRICT_FAILS_TODAY]));
    json_object_set_new(json, "gains", findings_json(report->lists[STRICT_GAINS]));
    json_object_set_new(json, "uncaught", findings_json(report->lists[STRICT_UNCAUGHT]));
    if (report->lists[STRICT_STOPPED]->len > 0) {
        json_object_set_new(json, "stopped", findings_json(report->lists[STRICT_STOPPED]));
    }
    g_autofree char *headline = headline_of(report);
    json_object_update_new(json,
                           json_pack("{sb ss ss* so*}", "ready", report->answer == STRICT_READY,
                                     "headline", headline, "cases", dags.cases, "not_checked",
                                     unchecked_places_json(dags.not_checked)));
    return json;
}

char *analyses_strict_headline(const Analyses *analyses) {
    if (analyses->strict_error) {
        return g_strdup_printf("Not measured: %s.", analyses->strict_error->message);
    }
    return analyses->strict ? headline_of(analyses->strict) : NULL;
}

json_t *analyses_strict_json(const Analyses *analyses) {
    if (analyses->strict) {
        return strict_report_json(analyses->strict, (DagNotes){0});
    }
    g_autofree char *headline = analyses_strict_headline(analyses);
    return headline ? json_pack("{ss}", "headline", headline) : NULL;
}
