/* Each field is rendered under the new release, through all its branches, to see what it misses.
 * What is planned here is only a proposal: proof.c decides. */
#include "dags/fix/replacements.h"

#include <inttypes.h>

#include "dags/fix/python_edits.h"
#include "dags/fix/samples.h"
#include "dags/spans.h"
#include "dags/successors.h"
#include "dags/upgrade/rendering.h"
#include "jinja/undefined.h"

typedef struct {
    FixPlan *plan;
    Sources *sources;
    const ProofOptions *options;
    const DagField *field;
} Site;

static Range range_of(const Site *site, Span span) {
    const DagField *field = site->field;
    return dag_span_range(field->dag, field->string, span, field->task->location,
                          site->plan->strings);
}

/* The quote that opens the YAML or JSON scalar in which `at` is, if that is on the same line. */
static char scalar_quote(const Source *source, Location at) {
    const char *line = source_line(source, at.line);
    const char *end = source_from(source, at);
    g_autofree char *before = g_strndup(line, (size_t)(end - line));
    return g_regex_match_simple("(^|[-:,\\[])\\s*'([^']|'')*$", before, G_REGEX_RAW, 0) ? '\'' : 0;
}

/* Adds an edit that puts the Jinja `code` in place of `old`, which should be at `range`. */
static void replace_jinja(const Site *site, Rewrite *rewrite, Range range, Text old,
                          const char *code) {
    Source *source = sources_get(site->sources, range.start.file);
    if (location_compare(location_after(range.start, old), range.end) != 0 ||
        !source_has(source, range.start, old)) {
        rewrite_leave(rewrite, "it is not written out in one piece");
        return;
    }
    g_autofree char *fitted =
        is_data_file(source->path) ? g_strdup(code) : code_for_source(source, range.start, code);
    if (!fitted) {
        rewrite_leave(rewrite, "its replacement can't be written in this kind of string");
        return;
    }
    if (is_data_file(source->path) && scalar_quote(source, range.start)) {
        g_strdelimit(fitted, "'", '"');
    }
    plan_add_edit(site->plan, rewrite, (Edit){range, fitted});
}

/* `code` less its outer brackets, if it is all that a tag prints. */
static const char *in_place_of(FixPlan *plan, const Traced *traced, const char *code) {
    Text before = text_slice(traced->span.source, 0, traced->span.offset);
    while (before.length && is_among(before.data[before.length - 1], " -")) {
        before.length--;
    }
    bool is_whole = !traced->outer && text_ends_with(before, TEXT("{{"));
    return is_whole && *code == '(' ? plan_text(plan, "%.*s", (int)strlen(code) - 2, code + 1)
                                    : code;
}

/* Jinja for the schedule's tick before `logical_date`, or NULL if no one step leads there. */
static const char *previous_tick_code(const Site *site) {
    enum { HOUR = 3600 };
    const Dag *dag = site->field->dag;
    const Release *release = site->options->from;
    int64_t seconds = dag_constant_period(dag, release, site->options->at);
    if (seconds > 0 && seconds % SECONDS_PER_DAY == 0) {
        return plan_text(site->plan, "logical_date.subtract(days=%" PRId64 ")",
                         seconds / SECONDS_PER_DAY);
    }
    if (seconds > 0 && seconds % HOUR == 0) {
        return plan_text(site->plan, "logical_date.subtract(hours=%" PRId64 ")", seconds / HOUR);
    }
    if (seconds > 0) {
        return plan_text(site->plan, "logical_date.subtract(seconds=%" PRId64 ")", seconds);
    }
    const char *step = dag_calendar_step(dag, release);
    const char *zone = dag_zone_name(dag, release);
    if (step && !is_utc_zone(zone)) {
        return plan_text(site->plan,
                         "logical_date.in_timezone('%s').subtract(%s).in_timezone('UTC')", zone,
                         step);
    }
    return step ? plan_text(site->plan, "logical_date.subtract(%s)", step) : NULL;
}

/* Code for `prev_ds` and its kin, or NULL. On a manual run they are its own date. */
static const char *previous_date_code(const Site *site, const char *path) {
    if (!text_is_one_of(text_of(path), "prev_execution_date prev_ds prev_ds_nodash")) {
        return NULL;
    }
    const char *date = "logical_date";
    if (dag_may_have_runs(site->field->dag, RUN_SCHEDULED, site->options->from)) {
        const char *tick = previous_tick_code(site);
        if (!tick) {
            return NULL;
        }
        date =
            plan_text(site->plan, "(logical_date if dag_run.run_type == 'manual' else %s)", tick);
    }
    const char *filter = path + strlen("prev_");
    return g_str_has_prefix(filter, "ds") ? plan_text(site->plan, "(%s | %s)", date, filter) : date;
}

static bool names_key(const char *code, const char *key) {
    g_auto(GStrv) words = g_regex_split_simple("\\W+", code, G_REGEX_RAW, 0);
    return g_strv_contains((const char *const *)words, key);
}

/* Whether an argument of the task takes the place of a key that `code` reads. */
static bool has_argument(const Task *task, const char *code) {
    for (size_t i = 0; i < task->string_count; i++) {
        const char *field = task->strings[i].field;
        if (field && g_str_has_prefix(field, "op_kwargs.") &&
            names_key(code, strchr(field, '.') + 1)) {
            return true;
        }
    }
    return false;
}

/* Without its filters, a replacement is Python too, once its names are read from the context. */
static void plan_expression(const Site *site, Rewrite *rewrite, Range range, const char *code) {
    g_autofree char *python = date_filters_as_methods(code);
    if (strchr(code, '|')) { /* a method needs no brackets around it */
        python[strlen(python) - 1] = '\0';
    }
    rewrite->stand_in = plan_text(site->plan, "%s", python + (strchr(code, '|') != NULL));
    rewrite->summary = plan_text(site->plan, "`%s` for `%s`", rewrite->stand_in, rewrite->subject);
    rewrite->request =
        json_pack("{so ss}", "range", request_range(range), "code", rewrite->stand_in);
}

/* Python code gets another name for the key or member, or else an expression. */
static void plan_read(const Site *site, const Traced *traced, const char *code) {
    const DagString *string = site->field->string;
    const Segment *step = string->segments;
    while (step + 1 < string->segments + string->segment_count &&
           step->bytes.end < traced->span.offset + traced->span.length) {
        step++;
    }
    Rewrite *rewrite = plan_add(site->plan, step->source.start, traced->path);
    if (site->field->read->is_kept) {
        rewrite_leave(plan_find(site->plan, step->source.start, traced->path),
                      "another object of the class may keep something other than the context");
    } else if (has_argument(site->field->task, code)) {
        rewrite_leave(plan_find(site->plan, step->source.start, traced->path),
                      "the task's own arguments hide keys of the context");
    }
    if (!rewrite) {
        return;
    }
    const char *dot = strchr(traced->path, '.');
    size_t owner = dot ? (size_t)(dot + 1 - traced->path) : 0;
    if (strncmp(code, traced->path, owner) != 0 ||
        !g_regex_match_simple("^\\w+$", code + owner, G_REGEX_RAW, 0)) {
        plan_expression(site, rewrite, step->source, code);
        return;
    }
    rewrite->summary = plan_text(site->plan, "`%s` for `%s`", code, traced->path);
    rewrite->request = json_pack("{so ss ss}", "range", request_range(step->source), "old",
                                 traced->path + owner, "new", code + owner);
}

/* True if the name is, or is worked out from, a date of the run. */
static bool plan_name(const Site *site, const Traced *traced) {
    const char *dot = strchr(traced->path, '.');
    g_autofree char *owner = dot ? g_strndup(traced->path, (size_t)(dot - traced->path)) : NULL;
    Successor successor = successor_of(owner, text_of(dot ? dot + 1 : traced->path));
    const char *code = successor.code ? successor.code : previous_date_code(site, traced->path);
    if (code && site->field->read) {
        plan_read(site, traced, code);
    } else if (code) {
        Range range = range_of(site, traced->span);
        Rewrite *rewrite = plan_add(site->plan, range.start, traced->path);
        if (rewrite) {
            code = in_place_of(site->plan, traced, code);
            rewrite->summary = plan_text(site->plan, "`%s` for `%s`", code, traced->path);
            replace_jinja(site, rewrite, range, span_text(traced->span), code);
        }
    }
    return successor.need == NEEDS_DATE || successor.need == NEEDS_INTERVAL ||
           (successor.advice && g_str_has_prefix(traced->path, "prev_"));
}

/* The one task of the DAG that can push `key`; or NULL. */
static const Task *only_pusher(const Dag *dag, Text key) {
    const Task *pusher = NULL;
    for (const Task *task = dag->tasks; task != dag->tasks + dag->task_count; task++) {
        if (shape_lacks(&task->pushes.xcoms, key)) {
            continue;
        }
        if (pusher || task->is_mapped || task->mapped_group) {
            return NULL;
        }
        pusher = task;
    }
    return dag->has_hidden_tasks ? NULL : pusher;
}

/* A pull from any task is one from the task that pushes its key, if no other can. */
static void plan_pull(const Site *site, const Traced *traced) {
    const DagField *field = site->field;
    Range range = field_is_code(field) && field->string->segment_count > 0
                      ? field->string->segments[0].source
                      : range_of(site, traced->span);
    Rewrite *rewrite = plan_add(site->plan, range.start, traced->path);
    if (!rewrite) {
        return;
    }
    Source *source = sources_get(site->sources, range.start.file);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^([\\w.\\[\\]'\"]+\\.xcom_pull\\()(?= *key *= *(['\"])([\\w.-]+)\\2 *\\))",
        source_from(source, range.start), G_REGEX_RAW, 0);
    if (g_strv_length(parts) <= 3) {
        rewrite_leave(rewrite, "the pull has more or other arguments than a plain `key`");
        return;
    }
    const Task *pusher = only_pusher(field->dag, text_of(parts[3]));
    if (!pusher || !g_regex_match_simple("^[-.A-Za-z0-9_]+$", pusher->id, G_REGEX_RAW, 0)) {
        rewrite_leave(rewrite, "the code does not show that just one task can push that key");
        return;
    }
    Location at = location_after(range.start, text_of(parts[1]));
    rewrite->argument = plan_text(site->plan, "task_ids='%s', ", pusher->id);
    rewrite->summary =
        plan_text(site->plan, "`task_ids='%s'`, which alone pushes `%s`", pusher->id, parts[3]);
    g_autofree char *argument = g_strdelimit(g_strdup(rewrite->argument), "'", *parts[2]);
    plan_add_edit(site->plan, rewrite, (Edit){{at, at}, argument});
}

/* True if the field reads the dates of the run. */
static bool plan_field(const Site *site, const WallRun *old, const WallRun *moved) {
    g_autoptr(Rendering) after = render_field(site->field, moved, BRANCHES_ALL);
    g_autoptr(Rendering) before = NULL;
    bool is_dated = after->reads_dates;
    for (size_t i = 0; !after->is_handled && i < after->trace.all->len; i++) {
        const Traced *traced = after->trace.all->pdata[i];
        bool is_loose_pull = traced->is_pull && traced->why == WHY_PULL_WITHOUT_TASK_IDS;
        if (is_loose_pull && old->release->pull_takes_none_for_any &&
            !moved->release->pull_takes_none_for_any) {
            plan_pull(site, traced);
        } else if (traced->path && is_undefined(traced->value)) {
            before = before ? before : render_field(site->field, old, BRANCHES_ALL);
            const Traced *twin = trace_twin(&before->trace, traced);
            is_dated |= twin && !is_undefined(twin->value) && plan_name(site, traced);
        }
    }
    return is_dated;
}

bool plan_replacements(FixPlan *plan, Sources *sources, const Dag *dag,
                       const ProofOptions *options) {
    bool is_dated = false;
    g_autoptr(GArray) fields = dag_fields(dag, options->names);
    for (RunKind kind = RUN_SCHEDULED; dag->jinja && kind <= RUN_MANUAL; kind++) {
        if (!dag_may_have_runs(dag, kind, options->from)) {
            continue;
        }
        WallRun old = wall_run_at(dag, kind, options->from, options->at);
        WallRun moved = wall_run_at(dag, kind, options->to, options->at);
        for (size_t i = 0; i < fields->len; i++) {
            Site site = {plan, sources, options, &g_array_index(fields, DagField, i)};
            is_dated |= field_is_rendered(site.field) && plan_field(&site, &old, &moved);
        }
    }
    return is_dated;
}
