/* Gets answers for a user's templates, in the shape of recorded ones, one for each Variant. The
 * engine is asked directly, since the runtime around it would quote a bash command's values, which
 * Airflow does not. */
#include "dags/cases/answers.h"

#include <assert.h>

#include "airflow/fields.h"
#include "attempt/attempt.h"
#include "attempt/received.h"
#include "dags/symbolic/walk.h"
#include "judge/outcome.h"
#include "judge/own_template.h"
#include "judge/recording.h"
#include "judge/recording/live_case.h"
#include "value/json.h"

static char *request_for(const CaseScenario *scenario, unsigned variant) {
    g_autoptr(json_t) request = case_scenario_parse(scenario);
    set_up_recorded_request(request, scenario->path, variant);
    return json_to_string(request);
}

/* How many Variants need an answer. Those about a null logical date matter only without a date. */
static unsigned distinct_variants(const CaseScenario *scenario) {
    return scenario->owner->dateless ? VARIANT_COUNT : VARIANT_NULL_LOGICAL_DATE;
}

/* The answer for an error. One that is the engine's own says nothing of Airflow, so it is a
 * refusal. */
static json_t *failed_answer(const Error *error, const char *field) {
    assert(error->type);
    g_autofree char *message =
        g_utf8_make_valid(error->message.data, (gssize)error->message.length);
    if (error_is_refusal(error) || error->type == &ScenarioError) {
        return json_pack("{ss}", "unsupported", message);
    }
    return json_pack("{ss sb s{ss ss ss} s[s]}", "state", "failed", "executed", false, "error",
                     "type", error->type->name, "message", message, "field", field, "callbacks",
                     "on_failure");
}

/* The [start, end] of each part of the output that a tag printed. */
static json_t *marks_of(const Pieces *pieces) {
    json_t *marks = json_array();
    json_int_t start = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        json_int_t end = start + (json_int_t)pieces->items[i].text.length;
        if (pieces->items[i].is_value) {
            json_array_append_new(marks, json_pack("[II]", start, end));
        }
        start = end;
    }
    return marks;
}

/* Renders the one field of `request`, and gives what Airflow would have answered. */
static json_t *engine_answer(Vm *vm, Text request, TaskPath path, const Release *release) {
    const char *field = template_field(path);
    Scenario scenario;
    Pieces pieces = {NULL};
    Buffer received = {vm};
    Value document = json_decode(vm, request);
    if (is_failed(document) || !scenario_read(vm, document, "marks", release, &scenario)) {
        return failed_answer(&vm->error, field);
    }
    Context *context = context_new(vm, &scenario, (ContextOptions){false});
    if (!context ||
        is_failed(field_render(vm, context, text_of(field), path == PATH_BASH ? &pieces : NULL)) ||
        !fields_check(vm, context) || !write_received(&received, fields_received(vm, context))) {
        return failed_answer(&vm->error, field);
    }
    return json_pack("{ss sb so? s[] so*}", "state", "success", "executed", true, "fields",
                     json_loadb(received.data, received.length, JSON_ALLOW_NUL, NULL), "callbacks",
                     "marks", path == PATH_BASH ? marks_of(&pieces) : NULL);
}

typedef struct {
    Text airflow; /* its command */
    bool is_same;
} Comparison;

static void compare_command(Vm *vm, void *host, const Delivery *delivery) {
    Comparison *comparison = host;
    comparison->is_same = have_same_arguments(comparison->airflow, delivery->command);
}

static void discard_line(void *host, Text line) {
}

/* Whether the command, as the runtime quotes it, gets the same arguments as that of `answer`. */
static bool keeps_arguments(Vm *vm, Text request, const Release *release,
                            const Observation *answer) {
    Comparison comparison = {command_in(answer->fields)};
    Scenario scenario;
    Log log;
    log_init(&log, discard_line, NULL);
    vm_reset(vm);
    if (scenario_read(vm, json_decode(vm, request), NULL, release, &scenario)) {
        attempt_run(vm, &scenario, &(Runner){PROFILE_STRICT, &log, &comparison, compare_command});
    }
    log_free(&log);
    return comparison.is_same;
}

Fit scenario_fit(const json_t *scenario, TaskPath path, const Release *release, char **error) {
    Vm vm;
    vm_init(&vm);
    g_autofree char *request = json_to_string(scenario);
    g_auto(Observation) answer =
        observation_read(engine_answer(&vm, text_of(request), path, release));
    bool is_same = answer.executed &&
                   (path != PATH_BASH || keeps_arguments(&vm, text_of(request), release, &answer));
    vm_free(&vm);
    if (answer.executed || answer.refusal) {
        return is_same ? FIT_SAME : FIT_DIFFERS;
    }
    if (error) {
        *error = g_strjoin(": ", answer.error.type, answer.error.message, NULL);
    }
    return FIT_FAILS;
}

/* The scenarios that have no answer yet. The caller frees the array, which borrows its items. */
static GPtrArray *unanswered(const GPtrArray *all) {
    GPtrArray *scenarios = g_ptr_array_new();
    for (size_t i = 0; i < all->len; i++) {
        if (json_array_size(((const CaseScenario *)all->pdata[i])->answers) == 0) {
            g_ptr_array_add(scenarios, all->pdata[i]);
        }
    }
    return scenarios;
}

void answer_by_engine(const GPtrArray *all, const Release *release) {
    g_autoptr(GPtrArray) scenarios = unanswered(all);
    Vm vm;
    vm_init(&vm);
    for (size_t i = 0; i < scenarios->len; i++) {
        CaseScenario *scenario = scenarios->pdata[i];
        for (unsigned variant = 0; variant < distinct_variants(scenario); variant++) {
            g_autofree char *request = request_for(scenario, variant);
            json_array_append_new(scenario->answers,
                                  engine_answer(&vm, text_of(request), scenario->path, release));
            vm_reset(&vm);
        }
    }
    vm_free(&vm);
}

static void store_answer(size_t index, const Reply *reply, void *data) {
    json_t **answers = data;
    answers[index] = reply->observation->json
                         ? json_incref(reply->observation->json)
                         : json_pack("{ss}", "unsupported", "Airflow gave no answer");
    json_object_del(answers[index], "id");
    json_object_del(answers[index], "log");
}

bool answer_by_airflow(const GPtrArray *all, Pool *airflow, GError **error) {
    g_autoptr(GPtrArray) scenarios = unanswered(all);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(Request));
    for (size_t i = 0; i < scenarios->len; i++) {
        const CaseScenario *scenario = scenarios->pdata[i];
        for (unsigned variant = 0; variant < distinct_variants(scenario); variant++) {
            g_ptr_array_add(texts, request_for(scenario, variant));
            Request request = {scenario->id, text_of(texts->pdata[texts->len - 1])};
            g_array_append_val(requests, request);
        }
    }
    g_autofree json_t **answers = g_new0(json_t *, requests->len);
    bool is_asked =
        pool_ask(airflow, (Request *)requests->data, requests->len, store_answer, answers, error);
    json_t **next = answers;
    for (size_t i = 0; i < scenarios->len; i++) {
        CaseScenario *scenario = scenarios->pdata[i];
        for (unsigned variant = 0; variant < distinct_variants(scenario); variant++) {
            json_array_append_new(scenario->answers, *next++);
        }
    }
    return is_asked;
}
