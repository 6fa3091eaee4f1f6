/* The rounds of a fix: plan, prove, apply. */
#include "dags/fix/fix.h"

#include "dags/fix/python_edits.h"
#include "dags/fix/replacements.h"
#include "dags/fix/timetables.h"
#include "dags/lint/baseline.h"
#include "dags/symbolic/opaque.h"

enum { MOST_ROUNDS = 16 };

/* Adds the rewrites that the files call for, which are those of `folder` and `overlay`. */
typedef bool Planner(FixPlan *plan, const Folder *folder, const Overlay *overlay,
                     const void *options, GError **error);

void fix_free(Fix *fix) {
    g_ptr_array_unref(fix->made);
    g_ptr_array_unref(fix->left);
    g_ptr_array_unref(fix->plans);
    g_clear_pointer(&fix->first_findings, findings_free);
    overlay_free(fix->overlay);
    draft_free(fix->draft);
    g_free(fix);
}

static int by_location(const void *left, const void *right) {
    Location a = (*(const Rewrite *const *)left)->location;
    Location b = (*(const Rewrite *const *)right)->location;
    int order = strcmp(a.file, b.file);
    return order ? order : location_compare(a, b);
}

static bool run_round(Fix *fix, const ProofOptions *proof, Planner *planner, const void *options,
                      GError **error) {
    FixPlan *plan = fix_plan_new(fix->draft);
    g_ptr_array_add(fix->plans, plan);
    g_autoptr(Folder) folder = read_with_overlay(proof, fix->overlay, error);
    if (!folder || !planner(plan, folder, fix->overlay, options, error) ||
        !prove_and_apply(plan, folder, proof, error)) {
        return false;
    }
    g_ptr_array_set_size(fix->left, 0);
    for (size_t i = 0; i < plan->rewrites->len; i++) {
        Rewrite *rewrite = plan->rewrites->pdata[i];
        g_ptr_array_add(rewrite->obstacle ? fix->left : fix->made, rewrite);
    }
    return true;
}

static Fix *run_rounds(const ProofOptions *proof, Planner *planner, const void *options,
                       GError **error) {
    g_autoptr(Fix) fix = g_new(Fix, 1);
    *fix = (Fix){draft_new(proof->paths), overlay_new(), g_ptr_array_new(), g_ptr_array_new(),
                 g_ptr_array_new_with_free_func((GDestroyNotify)fix_plan_free)};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        size_t made = fix->made->len;
        if (!run_round(fix, proof, planner, options, error)) {
            return NULL;
        }
        if (fix->made->len == made) {
            g_ptr_array_sort(fix->made, by_location);
            g_ptr_array_sort(fix->left, by_location);
            return g_steal_pointer(&fix);
        }
        overlay_free(fix->overlay);
        fix->overlay = draft_overlay(fix->draft, NULL);
    }
    set_error(error, "the fixes did not settle in %d rounds, so no file was written", MOST_ROUNDS);
    return NULL;
}

static bool plan_upgrade(FixPlan *plan, const Folder *folder, const Overlay *overlay,
                         const void *options, GError **error) {
    const ProofOptions *proof = options;
    g_autoptr(GHashTable) dated = g_hash_table_new(NULL, NULL);
    Sources *sources = sources_new(overlay);
    for (size_t i = 0; i < folder->dag_count; i++) {
        if (plan_replacements(plan, sources, &folder->dags[i], proof)) {
            g_hash_table_add(dated, &folder->dags[i]);
        }
    }
    sources_free(sources);
    plan_timetables(plan, folder, dated, proof);
    return plan_python_edits(plan, proof->reader.python, error);
}

Fix *fix_upgrade(const ProofOptions *options, GError **error) {
    return run_rounds(options, plan_upgrade, options, error);
}

typedef struct {
    char *const *paths;
    LintOptions options;
    const char *baseline;
    Findings **first_findings;
} LintJob;

static bool plan_lint(FixPlan *plan, const Folder *folder, const Overlay *overlay,
                      const void *options, GError **error) {
    LintJob job = *(const LintJob *)options;
    bool is_first = !*job.first_findings;
    job.options.overlay = is_first ? NULL : overlay; /* which the first findings outlive */
    g_autoptr(Findings) findings = lint_paths(job.paths, &job.options, error);
    if (!findings || (job.baseline && !baseline_apply(job.baseline, findings, error))) {
        return false;
    }
    for (size_t i = 0; i < findings->found->len; i++) {
        const Finding *finding = findings->found->pdata[i];
        Rewrite *rewrite = finding->is_safe && finding_edit_count(finding) > 0
                               ? plan_add(plan, finding->range.start, RULES[finding->rule]->name)
                               : NULL;
        for (size_t j = 0; rewrite && j < finding_edit_count(finding); j++) {
            rewrite->summary = plan_text(plan, "%s", finding->fix);
            plan_add_edit(plan, rewrite, finding->edits[j]);
        }
    }
    if (is_first) {
        *job.first_findings = g_steal_pointer(&findings);
    }
    return true;
}

Fix *fix_lint(char *const *paths, LintOptions options, const char *baseline, GError **error) {
    options.reader.imports = false;
    /* A safe fix replaces a removed name, so what it must keep is what the oldest release gave. */
    ProofOptions proof = {paths, lint_reader_options(&options), options.declared.names,
                          &RELEASES[0], .at = instant_now()};
    g_autoptr(Findings) first = NULL;
    Fix *fix = run_rounds(&proof, plan_lint, &(LintJob){paths, options, baseline, &first}, error);
    if (fix) {
        fix->first_findings = g_steal_pointer(&first);
    }
    return fix;
}

static const char *explained(GStringChunk *strings, const Rewrite *rewrite, const char *advice) {
    g_autofree char *reason = with_labels(rewrite->obstacle);
    g_autofree char *text = g_strdup_printf("not rewritten, because %s%s%s", reason,
                                            advice ? ". By hand: " : "", advice ? advice : "");
    return g_string_chunk_insert_const(strings, text);
}

static bool is_on_line(const Rewrite *rewrite, Location at) {
    return at.line == rewrite->location.line && g_strcmp0(at.file, rewrite->location.file) == 0;
}

static bool would_mend(const Rewrite *rewrite, const FieldChange *change) {
    if (change->why == WHY_DATES_MOVE || change->why == WHY_NO_DEFAULT_SCHEDULE) {
        return g_ptr_array_find_with_equal_func(rewrite->dag_ids, change->dag, g_str_equal, NULL);
    }
    return is_on_line(rewrite, change->location) && g_str_equal(rewrite->subject, change->reads);
}

void fix_explain_changes(const Fix *fix, DagComparison *comparison) {
    for (size_t i = 0; i < comparison->changes->len; i++) {
        FieldChange *change = &g_array_index(comparison->changes, FieldChange, i);
        for (size_t j = 0; j < fix->left->len; j++) {
            if (would_mend(fix->left->pdata[j], change)) {
                change->fix = explained(comparison->strings, fix->left->pdata[j], change->fix);
                break;
            }
        }
    }
}

void fix_explain_findings(const Fix *fix, Findings *findings) {
    for (size_t i = 0; i < findings->found->len; i++) {
        Finding *finding = findings->found->pdata[i];
        for (size_t j = 0; j < fix->left->len; j++) {
            const Rewrite *rewrite = fix->left->pdata[j];
            if (is_on_line(rewrite, finding->range.start) &&
                rewrite->location.column == finding->range.start.column) {
                finding->fix = explained(findings->strings, rewrite, finding->fix);
            }
        }
    }
}
