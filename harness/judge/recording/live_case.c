/* From cases to Airflow's requests, and from its observations to answers. */
#include "judge/recording/live_case.h"

#include "corpus/placeholder.h"
#include "judge/recording/spans.h"

typedef struct {
    const CaseScenario *scenario;
    json_t **answer; /* where it goes */
    char *json;
} Question;

typedef struct {
    GArray *questions;
    GError *error; /* the first */
} Round;

LiveCase *live_case_new(const Case *item, RecordingFile *recording) {
    LiveCase *live = g_new0(LiveCase, 1);
    live->item = item;
    live->recording = recording;
    return live;
}

static void clear_table(AnswerTable table) {
    for (size_t i = 0; i < (size_t)PATH_COUNT * VARIANT_COUNT; i++) {
        json_decref(table[i / VARIANT_COUNT][i % VARIANT_COUNT]);
    }
}

void live_case_free(LiveCase *live) {
    clear_table(live->passes[FIRST_PASS]);
    clear_table(live->passes[SECOND_PASS]);
    clear_table(live->answers);
    g_free(live);
}

void set_up_recorded_request(json_t *request, TaskPath path, unsigned variant) {
    json_object_del(request, "image"); /* Airflow can't start on less than a full one */
    if (path == PATH_BASH) {
        json_object_set_new(request, "marks", json_true());
    }
    if (variant & VARIANT_LENIENT) {
        json_object_set_new(json_section(request, "dag"), "undefined", json_string("lenient"));
    }
    if (variant & VARIANT_NULL_LOGICAL_DATE) {
        json_t *macros = json_section(json_section(request, "dag"), "macros");
        json_object_update_missing_new(macros, json_pack("{sn}", "logical_date"));
    }
}

static char *request_for(const CaseScenario *scenario, unsigned variant) {
    g_autoptr(json_t) request = case_scenario_parse(scenario);
    set_up_recorded_request(request, scenario->path, variant);
    json_object_set_new(request, "alternatives", json_true());
    return json_to_string(request);
}

/* A scenario's own policy wins, so there the lenient variants repeat the others. */
static bool is_repeat(const Case *item, unsigned variant) {
    return item->undefined != UNDEFINED_BY_PROFILE && (variant & VARIANT_LENIENT);
}

static void add_questions(GArray *questions, LiveCase *live, int pass) {
    for (size_t i = 0; i < live->item->scenario_count; i++) {
        const CaseScenario *scenario = &live->item->scenarios[i];
        for (unsigned variant = 0; variant < variant_count(live->item); variant++) {
            if (!is_repeat(live->item, variant)) {
                Question question = {scenario, &live->passes[pass][i][variant],
                                     request_for(scenario, variant)};
                g_array_append_val(questions, question);
            }
        }
    }
}

static void fill_repeats(LiveCase *live, int pass) {
    for (size_t i = 0; i < live->item->scenario_count; i++) {
        json_t **row = live->passes[pass][i];
        for (unsigned variant = 0; variant < variant_count(live->item); variant++) {
            if (is_repeat(live->item, variant)) {
                row[variant] = json_incref(row[variant - VARIANT_LENIENT]);
            }
        }
    }
}

static json_t *answer_of(const json_t *observation) {
    static const char *const kept[] = {"unsupported", "state", "executed", "fields",
                                       "marks",       "error", "callbacks"};
    json_t *answer = json_object();
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        json_t *member = json_object_get(observation, kept[i]);
        if (member) {
            json_object_set(answer, kept[i], member);
        }
    }
    const char *backend;
    json_t *alternative;
    json_object_foreach(json_object_get(observation, "alternatives"), backend, alternative) {
        json_object_set_new(json_section(answer, "alternatives"), backend, answer_of(alternative));
    }
    return answer;
}

static void store_reply(size_t index, const Reply *reply, void *data) {
    Round *round = data;
    const Question *question = &g_array_index(round->questions, Question, index);
    *question->answer = answer_of(reply->observation->json);
    if (!answer_is_sound(*question->answer) && !round->error) {
        const Case *item = question->scenario->owner;
        set_error(&round->error, "%s:%d: nothing was recorded, since Airflow failed on %s: %s",
                  item->file->shown, item->line, question->scenario->id,
                  reply->problem ? reply->problem : "its reply is not an observation");
    }
}

static void question_clear(gpointer question) {
    g_free(((Question *)question)->json);
}

bool live_cases_ask(Pool *pool, const GPtrArray *to_ask, int pass, GError **error) {
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(Question));
    g_array_set_clear_func(questions, question_clear);
    for (size_t i = 0; i < to_ask->len; i++) {
        add_questions(questions, to_ask->pdata[i], pass);
    }
    g_autofree Request *requests = g_new(Request, questions->len);
    for (size_t i = 0; i < questions->len; i++) {
        const Question *question = &g_array_index(questions, Question, i);
        requests[i] = (Request){question->scenario->id, text_of(question->json)};
    }
    Round round = {questions};
    bool finished = pool_ask(pool, requests, questions->len, store_reply, &round, error);
    if (round.error) {
        g_propagate_error(finished ? error : NULL, round.error);
        return false;
    }
    for (size_t i = 0; i < to_ask->len; i++) {
        fill_repeats(to_ask->pdata[i], pass);
    }
    return finished;
}

static Forms declared_forms(const Case *item) {
    Forms forms = 0;
    for (char **kind = item->placeholders; *kind; kind++) {
        forms |= forms_of_kind(*kind);
    }
    return forms;
}

static char *advice_for(json_t *first, json_t *second) {
    Forms needed = 0;
    g_autoptr(json_t) merged = answers_merge(first, second, ~0U, &needed);
    if (!merged) {
        return g_strdup("no placeholder covers that, so make the template print something steady");
    }
    GString *advice = g_string_new("give the case placeholders = {");
    for (size_t form = 0; form < PLACEHOLDER_FORM_COUNT; form++) {
        if (needed & 1U << form) {
            needed &= ~forms_of_kind(PLACEHOLDER_FORMS[form].kind);
            g_string_append_printf(advice, " \"%s\"%s", PLACEHOLDER_FORMS[form].kind,
                                   needed ? "," : " }");
        }
    }
    return g_string_free(advice, FALSE);
}

static char *answer_in_brief(const json_t *answer) {
    const json_t *fields = observation_read(answer).fields;
    return json_to_string(fields ? fields : answer);
}

static bool refuse_unsteady(json_t *first, json_t *second, GError **error) {
    g_autofree char *one = answer_in_brief(first);
    g_autofree char *other = answer_in_brief(second);
    g_autofree char *advice = advice_for(first, second);
    return set_error(error, "the answer varies from run to run: %s\n    %s\n    %s", advice, one,
                     other);
}

static bool settle_answer(LiveCase *live, size_t index, unsigned variant, bool exacting,
                          Forms *used, GError **error) {
    json_t *first = live->passes[FIRST_PASS][index][variant];
    json_t *second = live->passes[SECOND_PASS][index][variant];
    const char *refusal = observation_read(first).refusal;
    const char *path = case_path_name(live->item->scenarios[index].path);
    if (exacting && refusal && !live->item->refused) {
        return set_error(error,
                         "Airflow refuses it on the %s path: %s\n"
                         "    if that is what the case shows, give it refused = true",
                         path, refusal);
    }
    if (exacting && !refusal && live->item->refused) {
        return set_error(error, "Airflow starts it on the %s path, so remove `refused`", path);
    }
    json_t *merged =
        answers_merge(first, second, exacting ? declared_forms(live->item) : ~0U, used);
    if (exacting && !merged) {
        return refuse_unsteady(first, second, error);
    }
    live->answers[index][variant] = merged ? merged : answer_unsteady();
    return true;
}

bool live_case_settle(LiveCase *live, bool exacting, GError **error) {
    Forms used = 0;
    for (size_t i = 0; i < live->item->scenario_count; i++) {
        for (unsigned variant = 0; variant < variant_count(live->item); variant++) {
            if (!settle_answer(live, i, variant, exacting, &used, error)) {
                return false;
            }
        }
    }
    for (char **kind = live->item->placeholders; exacting && *kind; kind++) {
        if (!(used & forms_of_kind(*kind))) {
            return set_error(error,
                             "the answer is steady where the placeholder '%s' would be: "
                             "remove it",
                             *kind);
        }
    }
    return true;
}
