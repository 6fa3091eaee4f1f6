/* Renders the old and the new DAG in the same sample runs, and words the first difference. */
#include "dags/fix/dag_pair.h"

#include "dags/fix/samples.h"
#include "dags/upgrade/values.h"

const GArray *dag_pair_runs(DagPair *pair) {
    if (pair->runs) {
        return pair->runs;
    }
    const ProofOptions *options = pair->options;
    pair->runs = g_array_new(FALSE, FALSE, sizeof(SameRun));
    g_autoptr(GArray) moments = sample_moments(pair->before, options->from, options->at);
    for (RunKind kind = RUN_SCHEDULED; kind <= RUN_MANUAL; kind++) {
        bool goes_on = options->to && dag_may_have_runs(pair->after, kind, options->to);
        for (size_t i = 0; i < moments->len && dag_may_have_runs(pair->before, kind, options->from);
             i++) {
            Timestamp moment = g_array_index(moments, Timestamp, i);
            SameRun run = {wall_run_at(pair->before, kind, options->from, moment),
                           wall_run_at(pair->after, kind, options->from, moment),
                           .is_first = i == 0};
            if (goes_on) {
                run.moved = wall_run_at(pair->after, kind, options->to, moment);
            }
            g_array_append_val(pair->runs, run);
        }
    }
    return pair->runs;
}

/* "the scheduled run of 2028-02-29T07:00:00+00:00" */
static const char *run_words(FixPlan *plan, const WallRun *run) {
    if (run->dates.run_after == NO_DATE) {
        return plan_text(plan, "a %s run", RUN_KIND_NAMES[run->kind]);
    }
    g_autoptr(json_t) start = timestamp_json(run->dates.run_after);
    return plan_text(plan, "the %s run of %s", RUN_KIND_NAMES[run->kind], json_string_value(start));
}

static bool has_dates_of(const WallRun *run, const WallRun *old) {
    return run->release && memcmp(&run->dates, &old->dates, sizeof old->dates) == 0;
}

/* Under the new release only scheduled runs are compared, since no schedule dates the others. */
const char *schedule_obstacle(DagPair *pair) {
    const GArray *runs = dag_pair_runs(pair);
    for (size_t i = 0; i < runs->len; i++) {
        const SameRun *run = &g_array_index(runs, SameRun, i);
        bool is_scheduled = run->old.kind == RUN_SCHEDULED;
        if (is_scheduled && run->old.dates.data_interval_end == NO_DATE) {
            return plan_text(pair->plan, "the runs of DAG %s can't be worked out: %s",
                             pair->before->id, run->old.doubt ? run->old.doubt : "it has none");
        }
        bool is_kept = has_dates_of(&run->kept, &run->old);
        if (!is_kept || (is_scheduled && !has_dates_of(&run->moved, &run->old))) {
            return plan_text(pair->plan, "on Airflow %s, %s of DAG %s would not keep its dates",
                             (is_kept ? pair->options->to : pair->options->from)->version,
                             run_words(pair->plan, &run->old), pair->before->id);
        }
    }
    bool gains_runs = dag_may_have_runs(pair->after, RUN_SCHEDULED, pair->options->from) &&
                      !dag_may_have_runs(pair->before, RUN_SCHEDULED, pair->options->from);
    return gains_runs ? plan_text(pair->plan, "DAG %s would get a schedule", pair->before->id)
                      : NULL;
}

/* The field's value, with each pull that a rewrite gave a task spelled as if it had none. The
 * planner has shown that no other task pushes its key; here, the rest of the text is compared. */
static FieldValue value_of(const DagField *field, const WallRun *run, const GPtrArray *rewrites) {
    FieldValue value = field_value(field, run);
    GString *text = g_string_new(value.text);
    for (size_t i = 0; i < rewrites->len; i++) {
        const Rewrite *rewrite = rewrites->pdata[i];
        if (rewrite->argument) {
            g_autofree char *doubled = g_strdelimit(g_strdup(rewrite->argument), "'", '"');
            g_string_replace(text, rewrite->argument, "", 0);
            g_string_replace(text, doubled, "", 0);
            g_string_replace(text, ", from any task", "", 0);
        }
    }
    g_free(value.text);
    value.text = g_string_free(text, FALSE);
    return value;
}

const char *field_words(FixPlan *plan, const DagField *field) {
    g_autofree char *name = field_name(field);
    return plan_text(plan, "%s of task %s in DAG %s", name, field->task->id, field->dag->id);
}

static bool is_same_value(const FieldValue *value, const FieldValue *old) {
    return value->is_known && value->fails == old->fails && g_str_equal(value->text, old->text);
}

/* Why the field does not keep its text in that run, or NULL. One that has no `rewrites` of its own
 * need keep it only under the old release: what else changes it is not theirs to mend. */
static const char *run_obstacle(const DagPair *pair, const DagField *before, const DagField *after,
                                const SameRun *run, const GPtrArray *rewrites) {
    const ProofOptions *options = pair->options;
    bool is_edited = rewrites->len > 0;
    g_auto(FieldValue) old = value_of(before, &run->old, rewrites);
    if (!old.is_known) {
        return is_edited ? plan_text(pair->plan, "the engine can't tell what %s gives today",
                                     field_words(pair->plan, before))
                         : NULL;
    }
    g_auto(FieldValue) kept = value_of(after, &run->kept, rewrites);
    if (!is_same_value(&kept, &old)) {
        return plan_text(pair->plan, "on Airflow %s, %s would not keep its text in %s",
                         options->from->version, field_words(pair->plan, before),
                         run_words(pair->plan, &run->old));
    }
    if (!options->to || !is_edited) {
        return NULL;
    }
    if (!run->moved.release) {
        return plan_text(pair->plan, "on Airflow %s, DAG %s has no %s runs", options->to->version,
                         before->dag->id, RUN_KIND_NAMES[run->old.kind]);
    }
    g_auto(FieldValue) moved = value_of(after, &run->moved, rewrites);
    /* Nothing can give dates to a manual run that has none. It fails as loudly as it would have,
     * and is still reported, so that is no reason to give up the scheduled runs. */
    bool is_beyond_help = run->old.kind == RUN_MANUAL && run->moved.is_dateless && moved.fails &&
                          dag_has_runs(after->dag, RUN_SCHEDULED, options->to);
    if (is_beyond_help || is_same_value(&moved, &old)) {
        return NULL;
    }
    return plan_text(pair->plan, "on Airflow %s, %s would %s in %s", options->to->version,
                     field_words(pair->plan, before),
                     moved.fails ? "still fail" : "still not have its old text",
                     run_words(pair->plan, &run->old));
}

/* The dates of each run have been compared if the schedule is new, so a field whose own text is as
 * it was is tried in one run of each kind. */
const char *field_obstacle(DagPair *pair, const DagField *before, const DagField *after,
                           const GPtrArray *rewrites) {
    bool is_same_text = text_equal(before->string->text, after->string->text);
    if (before->string->role != after->string->role || !before->read != !after->read ||
        (!is_same_text && (rewrites->len == 0 || !field_is_rendered(before)))) {
        return plan_text(pair->plan, "it would also change %s", field_words(pair->plan, before));
    }
    if (!field_is_rendered(before) || (rewrites->len == 0 && !pair->schedule)) {
        return NULL;
    }
    const GArray *runs = dag_pair_runs(pair);
    const char *obstacle = NULL;
    for (size_t i = 0; !obstacle && i < runs->len; i++) {
        const SameRun *run = &g_array_index(runs, SameRun, i);
        if (run->is_first || rewrites->len > 0) {
            obstacle = run_obstacle(pair, before, after, run, rewrites);
        }
    }
    return obstacle;
}

const char *stand_in_obstacle(DagPair *pair, DagField before, DagField after, Rewrite *rewrite) {
    DagString old = {ROLE_TEMPLATE, before.string->field,
                     text_of(plan_text(pair->plan, "{{ %s }}", rewrite->subject))};
    DagString code = {ROLE_TEMPLATE, before.string->field,
                      text_of(plan_text(pair->plan, "{{ %s }}", rewrite->stand_in))};
    before.string = &old;
    after.string = &code;
    before.read = after.read = NULL;
    g_autoptr(GPtrArray) rewrites = g_ptr_array_new();
    g_ptr_array_add(rewrites, rewrite);
    return field_obstacle(pair, &before, &after, rewrites);
}
