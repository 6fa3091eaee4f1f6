/* Brings known gaps up to date with a run. A reason goes only when no pin has it any more. */
#include "judge/acceptance.h"

#include "judge/known_file.h"
#include "judge/signature.h"

typedef struct {
    KnownGaps *gaps;
    GTree *pins; /* of the run's release */
    const Consent *consent;
    GHashTable *before; /* see pins_labels_by_cause */
} Update;

static bool is_chosen(const Result *result, const Consent *consent) {
    const char *key = result_cause_key(result);
    return !consent->causes || (key && g_strv_contains((const char **)consent->causes, key));
}

/* A breach that differs in a new way has been explained already, unless it has another cause or
 * breaks another rule. */
static bool is_new_breach(const Pin *pin, const Result *result) {
    if (result->verdict != VERDICT_BREACH || result->standing == STANDING_KNOWN) {
        return false;
    }
    return !pin || pin->verdict != VERDICT_BREACH ||
           !g_str_equal(pin->cause, result_cause_key(result)) ||
           (signature_rules(result->signature) & ~signature_rules(pin->signature));
}

const char *objection_to(const KnownGaps *gaps, const Run *run, const Result *result,
                         const Consent *consent) {
    if (result_is_expected(result) || result->standing == STANDING_FIXED ||
        !is_chosen(result, consent)) {
        return NULL;
    }
    if (verdict_is_breakdown(result->verdict)) {
        return "mend it, or set it aside with --quarantine and its id";
    }
    if (!verdict_is_gap(result->verdict)) {
        return "that is no answer to pin, so mend it first";
    }
    const Pin *pin = g_tree_lookup(pins_on(gaps->pins, run->airflow), result->id);
    if (pin && !signature_executed(pin->signature) && result->target.executed &&
        !consent->allow_silent) {
        return "it used to fail and now runs unnoticed, which is accepted only with --allow-silent";
    }
    if (is_new_breach(pin, result) && !consent->reason) {
        return "a breach of the contract is accepted only with --reason";
    }
    return NULL;
}

static bool takes_given_reason(const Pin *old, const Result *result) {
    return !old || is_new_breach(old, result);
}

/* The reason that `result` must have, or NULL if its cause's will do. */
static const char *reason_for(const Update *update, const Pin *old, const Result *result) {
    if (takes_given_reason(old, result)) {
        return update->consent->reason;
    }
    /* A result that now differs for another accepted cause has nothing to do with its old one. */
    const char *key = result_cause_key(result);
    bool has_moved = result->standing == STANDING_CHANGED && !g_str_equal(old->cause, key) &&
                     !g_str_equal(old->cause, CAUSE_NOT_SORTED);
    return has_moved && g_hash_table_contains(update->before, key) ? NULL : result->reason;
}

/* Where nobody gave a reason, format 1 has the result's symptom. */
static bool is_by_a_person(const char *reason, const Result *result) {
    return reason && !g_str_equal(reason, result_symptom(result));
}

/* Adds the entry of a cause that has none, if `result` has a person's reason to give it. */
static void explain_cause(const Update *update, const Result *result) {
    const Pin *old = g_tree_lookup(update->pins, result->id);
    const char *reason = reason_for(update, old, result);
    KnownGaps *gaps = update->gaps;
    if (is_by_a_person(reason, result) && !g_tree_lookup(gaps->causes, result_cause_key(result))) {
        known_gaps_add(gaps, gaps->causes, result_cause_key(result), reason, result->link);
    }
}

static void pin_result(const Update *update, const Result *result) {
    KnownGaps *gaps = update->gaps;
    const Pin *old = g_tree_lookup(update->pins, result->id);
    Pin pin = {result_cause_key(result), NULL, result->verdict, result->signature};
    Entry *entry = g_tree_lookup(gaps->causes, pin.cause);
    if (!entry) {
        entry = known_gaps_add(gaps, gaps->causes, pin.cause, result->cause, NULL);
    }
    if (!old && !entry->link && update->consent->link) {
        entry->link = g_string_chunk_insert_const(gaps->strings, update->consent->link);
    }
    const char *reason = reason_for(update, old, result);
    if (old && reason == result->reason && g_str_equal(old->cause, pin.cause)) {
        pin.label =
            old->label && g_tree_lookup(entry->other_reasons, old->label) ? old->label : NULL;
    } else if (reason) {
        pin.label = known_gaps_label(gaps, entry, reason);
    }
    pins_set(gaps->pins, update->pins, result->id, pin);
}

static bool needs_pin(const Result *result, const Consent *consent) {
    return verdict_is_gap(result->verdict) && result->standing != STANDING_PASS &&
           is_chosen(result, consent);
}

static void update_pins(const Update *update, const Run *run, Accepted *accepted) {
    const Consent *consent = update->consent;
    for (size_t i = 0; !consent->causes && i < run->stale->len; i++) {
        accepted->removed += pins_forget(update->gaps->pins, run->stale->pdata[i]);
        g_tree_remove(update->gaps->quarantine, run->stale->pdata[i]);
    }
    for (size_t i = 0; i < run->results->len; i++) {
        if (needs_pin(run_result(run, i), consent)) {
            explain_cause(update, run_result(run, i));
        }
    }
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        bool needs_none =
            result->standing == STANDING_FIXED || result->standing == STANDING_REFUSED;
        if (needs_none && !consent->causes) {
            accepted->removed += g_tree_remove(update->pins, result->id) != FALSE;
        } else if (needs_pin(result, consent)) {
            const Pin *old = g_tree_lookup(update->pins, result->id);
            accepted->given_the_reason += takes_given_reason(old, result);
            pin_result(update, result);
            accepted->added += result->standing == STANDING_NEW;
            accepted->changed += result->standing == STANDING_CHANGED;
        }
    }
    accepted->pinned = (size_t)g_tree_nnodes(update->pins);
}

/* Removes from `tree` each key that is in `before` and not in `after`. */
static void remove_spent(GTree *tree, GHashTable *before, GHashTable *after) {
    g_autoptr(GList) keys = g_hash_table_get_keys(before);
    for (const GList *key = keys; key; key = key->next) {
        if (!g_hash_table_contains(after, key->data)) {
            g_tree_remove(tree, key->data);
        }
    }
}

/* Removes what has just lost its last pin. What had none is a person's to remove: they may have
 * written it ahead, or lost the pins. */
static void remove_spent_reasons(const Update *update, Accepted *accepted) {
    GTree *causes = update->gaps->causes;
    g_autoptr(GHashTable) after = pins_labels_by_cause(update->gaps->pins);
    remove_spent(causes, update->before, after);
    for (GTreeNode *node = g_tree_node_first(causes); node; node = g_tree_node_next(node)) {
        GHashTable *had = g_hash_table_lookup(update->before, g_tree_node_key(node));
        GHashTable *has = g_hash_table_lookup(after, g_tree_node_key(node));
        if (had) {
            remove_spent(((Entry *)g_tree_node_value(node))->other_reasons, had, has);
        }
        accepted->idle_entries += !has;
    }
}

bool accept_run(KnownGaps *gaps, const Run *run, const Consent *consent, Accepted *accepted,
                GError **error) {
    g_autoptr(GHashTable) before = pins_labels_by_cause(gaps->pins);
    Update update = {gaps, pins_claim(gaps->pins, run->airflow, error), consent, before};
    if (!update.pins) {
        return false;
    }
    update_pins(&update, run, accepted);
    if (!known_gaps_write_pins(gaps, error)) {
        return false;
    }
    remove_spent_reasons(&update, accepted);
    return known_gaps_write_entries(gaps, error);
}
