/* Finds the rewrites that are to blame for each difference that dag_pair.c sees. A trial reads the
 * files with all the rewrites that still stand, and rejects those. Trials go on until one finds no
 * difference, so the set that is applied has been proved as a whole. */
#include "dags/fix/proof.h"

#include "dags/fix/dag_pair.h"
#include "dags/upgrade/rendering.h"

typedef struct {
    FixPlan *plan;
    const ProofOptions *options;
    GPtrArray *tried;    /* of Rewrite */
    GHashTable *by_file; /* path: the array of those that are in it */
    bool has_failed;
} Trial;

static void reject(Trial *trial, const GPtrArray *blamed, const char *obstacle) {
    for (size_t i = 0; i < blamed->len; i++) {
        rewrite_leave(blamed->pdata[i], obstacle);
        trial->has_failed = true;
    }
}

static void add_once(GPtrArray *rewrites, Rewrite *rewrite) {
    if (rewrite && !g_ptr_array_find(rewrites, rewrite, NULL)) {
        g_ptr_array_add(rewrites, rewrite);
    }
}

static bool is_schedule(const Rewrite *rewrite) {
    return g_str_equal(rewrite->subject, SCHEDULE_SUBJECT);
}

static bool range_has(Range range, Location at) {
    return location_compare(range.start, at) <= 0 && location_compare(at, range.end) < 0;
}

/* Adds the rewrites that are in the range; all of its file, if it has no end. */
static void add_within(const Trial *trial, Range range, GPtrArray *found) {
    const GPtrArray *in_file =
        range.start.file ? g_hash_table_lookup(trial->by_file, range.start.file) : NULL;
    for (size_t i = 0; in_file && i < in_file->len; i++) {
        Rewrite *rewrite = in_file->pdata[i];
        if (!range.end.line || (!is_schedule(rewrite) && range_has(range, rewrite->location))) {
            add_once(found, rewrite);
        }
    }
}

static void add_in_file(const Trial *trial, const char *file, GPtrArray *found) {
    add_within(trial, (Range){{file}}, found);
}

/* A new array with the rewrites in the field's own text, and in the files that it loads. */
static GPtrArray *rewrites_of(Trial *trial, DagPair *pair, const DagField *field) {
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < field->string->segment_count; i++) {
        add_within(trial, field->string->segments[i].source, found);
    }
    Text text = field->string->text;
    bool may_load = dag_string_extension(field->task, field->string) || text_has(text, "include") ||
                    text_has(text, "import") || text_has(text, "extends");
    if (!may_load || !field_is_rendered(field) || !field->dag->jinja) {
        return found;
    }
    const GArray *runs = dag_pair_runs(pair);
    for (size_t i = 0; i < runs->len; i++) {
        const SameRun *run = &g_array_index(runs, SameRun, i);
        g_autoptr(Rendering) all =
            run->is_first ? render_field(field, &run->old, BRANCHES_ALL) : NULL;
        Text last = TEXT("");
        for (size_t j = 0; all && j < all->trace.all->len; j++) {
            Text name = ((const Traced *)all->trace.all->pdata[j])->span.file;
            g_autofree char *file = text_equal(name, last) ? NULL : dag_find_file(field->dag, name);
            add_in_file(trial, file, found);
            last = name;
        }
    }
    return found;
}

/* Python code may read a renamed key by way of a variable, far from where the key is written. */
static void add_renamed_reads(const Trial *trial, const DagField *field, GPtrArray *found) {
    for (size_t i = 0; i < trial->tried->len; i++) {
        Rewrite *rewrite = trial->tried->pdata[i];
        const char *old = json_member_string(rewrite->request, "old");
        if (old && text_has(field->string->text, old) &&
            g_str_equal(rewrite->location.file, field->string->segments[0].source.start.file)) {
            add_once(found, rewrite);
        }
    }
}

/* A function that gets such a name as its own argument may be the one that reads it elsewhere. */
static void reject_if_argument(Trial *trial, const DagField *field) {
    const char *name = field->string->field;
    for (size_t i = 0; name && g_str_has_prefix(name, "op_kwargs.") && i < trial->tried->len; i++) {
        Rewrite *rewrite = trial->tried->pdata[i];
        if (rewrite->stand_in && g_str_equal(rewrite->subject, strchr(name, '.') + 1)) {
            rewrite_leave(rewrite, plan_text(trial->plan, "it may also read %s",
                                             field_words(trial->plan, field)));
            trial->has_failed = true;
        }
    }
}

/* Rejects the rewrites that are nearest to a difference that none of them is known to make. */
static void reject_near(Trial *trial, const DagPair *pair, const GArray *fields,
                        const char *obstacle) {
    g_autoptr(GPtrArray) blamed = g_ptr_array_new();
    for (size_t i = 0; i < fields->len; i++) {
        const DagString *string = g_array_index(fields, DagField, i).string;
        for (size_t j = 0; j < string->segment_count; j++) {
            add_in_file(trial, string->segments[j].source.start.file, blamed);
        }
    }
    add_in_file(trial, pair->before->location.file, blamed);
    /* A schedule is the least likely to be at fault, and the most worth keeping. */
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (size_t i = 0; i < blamed->len; i++) {
        add_once(others, is_schedule(blamed->pdata[i]) ? NULL : blamed->pdata[i]);
    }
    if (others->len > 0) {
        reject(trial, others, obstacle);
    } else {
        reject(trial, blamed->len > 0 ? blamed : trial->tried, obstacle);
    }
}

static void judge_fields(Trial *trial, DagPair *pair) {
    g_autoptr(GArray) before = dag_fields(pair->before, trial->options->names);
    g_autoptr(GArray) after = dag_fields(pair->after, trial->options->names);
    const char *stray =
        plan_text(trial->plan, "it would change something else in DAG %s", pair->before->id);
    if (before->len != after->len ||
        !json_equal(pair->before->params.known, pair->after->params.known) ||
        !json_equal(pair->before->macros.known, pair->after->macros.known)) {
        reject_near(trial, pair, before, stray);
        return;
    }
    for (size_t i = 0; i < before->len; i++) {
        const DagField *field = &g_array_index(before, DagField, i);
        g_autoptr(GPtrArray) rewrites = rewrites_of(trial, pair, field);
        const DagField *edited = &g_array_index(after, DagField, i);
        if (field->read && rewrites->len == 0 &&
            !text_equal(field->string->text, edited->string->text)) {
            add_renamed_reads(trial, field, rewrites);
        }
        reject_if_argument(trial, field);
        Rewrite *first = rewrites->len > 0 ? rewrites->pdata[0] : NULL;
        const char *obstacle = first && first->stand_in
                                   ? stand_in_obstacle(pair, *field, *edited, first)
                                   : field_obstacle(pair, field, edited, rewrites);
        if (obstacle && rewrites->len == 0) {
            add_once(rewrites, pair->schedule);
        }
        if (obstacle && rewrites->len == 0) {
            reject_near(trial, pair, before, obstacle);
        } else if (obstacle) {
            reject(trial, rewrites, obstacle);
        }
    }
}

static bool is_same_schedule(const Dag *a, const Dag *b) {
    const TimetableSpec *first = &a->timing.spec;
    const TimetableSpec *second = &b->timing.spec;
    return a->schedule == b->schedule && text_equal(first->cron, second->cron) &&
           first->delta.seconds == second->delta.seconds && first->catchup == second->catchup;
}

static void judge_dag(Trial *trial, const Dag *before, const Dag *after) {
    DagPair pair = {trial->plan, trial->options, before, after};
    Location call = before->timing.call.start;
    Rewrite *schedule = call.file ? plan_find(trial->plan, call, SCHEDULE_SUBJECT) : NULL;
    if (schedule && g_ptr_array_find(trial->tried, schedule, NULL)) {
        pair.schedule = schedule;
    }
    const char *obstacle = pair.schedule ? schedule_obstacle(&pair) : NULL;
    if (obstacle) {
        rewrite_leave(schedule, obstacle);
        trial->has_failed = true;
    } else if (!pair.schedule && !is_same_schedule(before, after)) {
        reject(trial, trial->tried,
               plan_text(trial->plan, "it would change the schedule of DAG %s", before->id));
    } else {
        judge_fields(trial, &pair);
    }
    g_clear_pointer(&pair.runs, g_array_unref);
}

static bool is_unread(const Folder *folder, const char *file) {
    for (size_t i = 0; i < folder->omission_count; i++) {
        const Omission *omission = &folder->omissions[i];
        if (omission->is_whole_file && g_str_equal(omission->location.file, file)) {
            return true;
        }
    }
    return false;
}

/* How many DAGs the file makes. */
static size_t dags_in(const Folder *folder, const char *file) {
    size_t count = 0;
    for (size_t i = 0; i < folder->dag_count; i++) {
        count += g_strcmp0(folder->dags[i].location.file, file) == 0;
    }
    return count;
}

static void judge_folder(Trial *trial, const Folder *before, const Folder *after) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, trial->by_file);
    for (void *file, *rewrites; g_hash_table_iter_next(&each, &file, &rewrites);) {
        if (is_unread(after, file) || dags_in(before, file) != dags_in(after, file)) {
            reject(trial, rewrites, "its file could no longer be read as it was");
        }
    }
    if (!trial->has_failed && before->dag_count != after->dag_count) {
        reject(trial, trial->tried, "the files would no longer make the same DAGs");
    }
    bool is_aligned = !trial->has_failed;
    for (size_t i = 0; is_aligned && i < before->dag_count; i++) {
        judge_dag(trial, &before->dags[i], &after->dags[i]);
    }
}

Folder *read_with_overlay(const ProofOptions *options, const Overlay *overlay, GError **error) {
    ReaderOptions reader = options->reader;
    reader.overlay = json_object_size(overlay_files(overlay)) > 0 ? overlay : NULL;
    return folder_read(options->paths, reader, error);
}

static void enrol(Trial *trial, Rewrite *rewrite) {
    const char *file = rewrite->location.file;
    if (!g_hash_table_contains(trial->by_file, file)) {
        g_hash_table_insert(trial->by_file, (char *)file, g_ptr_array_new());
    }
    g_ptr_array_add(g_hash_table_lookup(trial->by_file, file), rewrite);
    g_ptr_array_add(trial->tried, rewrite);
}

bool prove_and_apply(FixPlan *plan, const Folder *before, const ProofOptions *options,
                     GError **error) {
    plan_postpone_overlaps(plan);
    for (;;) { /* each trial that fails leaves a rewrite */
        g_autoptr(GPtrArray) tried = g_ptr_array_new();
        g_autoptr(GHashTable) by_file =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
        Trial trial = {plan, options, tried, by_file};
        for (size_t i = 0; i < plan->rewrites->len; i++) {
            if (!((Rewrite *)plan->rewrites->pdata[i])->obstacle) {
                enrol(&trial, plan->rewrites->pdata[i]);
            }
        }
        if (tried->len == 0) {
            return true;
        }
        g_autoptr(GArray) edits = plan_edits(plan, false);
        g_autoptr(Overlay) overlay = draft_overlay(plan->draft, edits);
        g_autoptr(Folder) after = read_with_overlay(options, overlay, error);
        if (!after) {
            return false;
        }
        judge_folder(&trial, before, after);
        if (!trial.has_failed) {
            g_autoptr(GArray) all = plan_edits(plan, true);
            draft_apply(plan->draft, all);
            return true;
        }
    }
}
