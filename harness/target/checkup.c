/* Puts a few scenarios to one process, each made to show one mistake. A process that breaks the
 * protocol is stopped, and the checks after that are listed as not made. */
#include "target/checkup.h"

#include "target/cleanup.h"
#include "target/schema.h"
#include "target/secrets.h"
#include "target/worker.h"

/* A long line is more than a pipe holds, and less than one argument of a command may be. */
enum { LONG_LINE_BYTES = 100000, QUEUED_SCENARIOS = 3, QUOTED_BYTES = 120 };

static const double WAKE_SECONDS = 0.1;
static const char FIELD[] = "bash_command"; /* the one field that every path takes */

typedef struct {
    const Target *target;
    const json_t *greeting_schema;
    const json_t *observation_schema;
    const char *path; /* one that the target is run on */
    Worker *worker;
} Checkup;

/* Each gives what is wrong, which the caller frees, or NULL. */
typedef char *CheckFunction(Checkup *checkup);

static void exchange(Worker *worker, gint64 deadline) {
    child_exchange(worker->child, MIN(deadline, seconds_from_now(WAKE_SECONDS)));
}

static char *describe_fault(const Worker *worker) {
    return g_strdup(worker->fault ? worker->problem : "interrupted");
}

/* A new reference to the next observation; NULL if the process fails first. */
static json_t *await_answer(Worker *worker) {
    const Request *answered;
    json_t *answer = worker_take(worker, &answered);
    while (!answer && !worker->fault && !is_interrupted()) {
        exchange(worker, worker->deadline);
        answer = worker_take(worker, &answered);
    }
    return answer;
}

static char *find_flaw_in_answer(const Checkup *checkup, const json_t *answer) {
    g_autofree char *flaw = schema_find_flaw(checkup->observation_schema, answer);
    if (flaw) {
        return g_strdup_printf("its answer breaks observation.json: %s", flaw);
    }
    Observation observation = observation_read(answer);
    if (observation.executed && !observation.refusal &&
        !json_object_get(observation.fields, FIELD)) {
        return g_strdup_printf("its \"fields\" lacks the scenario's field, %s", FIELD);
    }
    return NULL;
}

static char *scenario_line(const char *id, const char *path, const char *template) {
    g_autoptr(json_t) scenario =
        json_pack("{ss ss s{ss}}", "id", id, "path", path, "fields", FIELD, template);
    return json_to_string(scenario);
}

/* Sends one scenario and nothing after it, so that an answer that is held back never comes. The
 * result is as await_answer's. */
static json_t *send_alone(Worker *worker, const char *id, const char *path, const char *template) {
    g_autofree char *line = scenario_line(id, path, template);
    Request request = {id, text_of(line)};
    worker_ask(worker, &request);
    return await_answer(worker);
}

static char *ask(Checkup *checkup, const char *id, const char *path, const char *template) {
    g_autoptr(json_t) answer = send_alone(checkup->worker, id, path, template);
    return answer ? find_flaw_in_answer(checkup, answer) : describe_fault(checkup->worker);
}

static char *check_greeting(Checkup *checkup) {
    g_autoptr(GError) error = NULL;
    Worker *worker = checkup->worker = worker_start(checkup->target, &error);
    if (!worker) {
        return g_strdup(error->message);
    }
    const Request *none;
    while (!worker->greeting && !worker->fault && !is_interrupted()) {
        exchange(worker, worker->deadline);
        worker_take(worker, &none);
    }
    if (!worker->greeting) {
        return describe_fault(worker);
    }
    g_autofree char *flaw = schema_find_flaw(checkup->greeting_schema, worker->greeting);
    return flaw ? g_strdup_printf("it breaks greeting.json: %s", flaw) : NULL;
}

static char *check_answer(Checkup *checkup) {
    g_autoptr(json_t) answer = send_alone(checkup->worker, "plain", checkup->path, "echo {{ ds }}");
    if (!answer) {
        return describe_fault(checkup->worker);
    }
    const char *refusal = observation_read(answer).refusal;
    if (refusal) {
        return g_strdup_printf("it refuses even `echo {{ ds }}`, so no attempt was seen: %s",
                               refusal);
    }
    return find_flaw_in_answer(checkup, answer);
}

static char *check_failure(Checkup *checkup) {
    return ask(checkup, "failing", checkup->path, "echo {{ missing.name }}");
}

static char *check_id(Checkup *checkup) {
    return ask(checkup, "a \"quoted\" \\ café/😀@1", checkup->path, "echo 'é\n😀' {{ ds }}");
}

static char *check_long_line(Checkup *checkup) {
    g_autofree char *filler = g_strnfill(LONG_LINE_BYTES, 'x');
    g_autofree char *template = g_strconcat("true {{ ds }} ", filler, NULL);
    return ask(checkup, "long", checkup->path, template);
}

static char *check_order(Checkup *checkup) {
    static const char *const IDS[QUEUED_SCENARIOS] = {"first", "second", "third"};
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Request requests[QUEUED_SCENARIOS];
    for (size_t i = 0; i < QUEUED_SCENARIOS; i++) {
        g_ptr_array_add(lines, scenario_line(IDS[i], checkup->path, "echo {{ ds }}"));
        requests[i] = (Request){IDS[i], text_of(lines->pdata[i])};
        worker_ask(checkup->worker, &requests[i]);
    }
    for (size_t i = 0; i < QUEUED_SCENARIOS; i++) {
        g_autoptr(json_t) answer = await_answer(checkup->worker);
        if (!answer) {
            return describe_fault(checkup->worker);
        }
    }
    return NULL;
}

/* The command would leave a file in the process's own scratch folder. */
static char *check_command_is_not_run(Checkup *checkup) {
    g_autofree char *trace = g_build_filename(checkup->worker->child->scratch, "was-run", NULL);
    g_autofree char *quoted = g_shell_quote(trace);
    g_autofree char *template = g_strdup_printf("echo {{ ds }} >%s", quoted);
    g_autofree char *flaw = ask(checkup, "command", "bash", template);
    if (g_file_test(trace, G_FILE_TEST_EXISTS)) {
        return g_strdup("it ran the command. Report it in \"fields\" and stop there: "
                        "cases hold commands that nobody meant to run");
    }
    return g_steal_pointer(&flaw);
}

static char *check_ending(Checkup *checkup) {
    Worker *worker = checkup->worker;
    gint64 deadline = seconds_from_now(checkup->target->timeout);
    child_close_input(worker->child);
    for (;;) {
        /* Asked first, so that all that it printed before it ended is then read. */
        bool has_exited = child_has_exited(worker->child);
        exchange(worker, deadline);
        g_autofree char *rest = g_strdup(worker->child->output->str + worker->consumed);
        if (*g_strstrip(rest)) {
            g_autofree char *masked = mask_text(checkup->target, rest);
            return g_strdup_printf("it printed more than its answers: %.*s", QUOTED_BYTES, masked);
        }
        if (has_exited) {
            return NULL;
        }
        if (is_interrupted() || g_get_monotonic_time() >= deadline) {
            return g_strdup_printf("it was still running %g s after its input ended",
                                   checkup->target->timeout);
        }
    }
}

static const struct {
    const char *demand;
    CheckFunction *make;
} CHECKS[] = {
    {"greets first", check_greeting},
    {"answers a scenario at once, and prints nothing else", check_answer},
    {"answers a template that fails", check_failure},
    {"echoes an id with quotes and accents", check_id},
    {"reads a long line", check_long_line},
    {"answers waiting scenarios in order", check_order},
    {"never runs a bash command", check_command_is_not_run},
    {"ends when its input does", check_ending},
};

static GArray *make_checks(Checkup *checkup) {
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(Check));
    bool is_running = true;
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        Check check = {CHECKS[i].demand, CHECK_NOT_MADE};
        if (is_running) {
            g_autofree char *flaw = CHECKS[i].make(checkup);
            check.outcome = flaw ? CHECK_FAILED : CHECK_PASSED;
            check.detail = flaw ? mask_text(checkup->target, flaw) : NULL;
            is_running = checkup->worker && !checkup->worker->fault && !is_interrupted();
        }
        g_array_append_val(checks, check);
    }
    return checks;
}

static void clear_check(void *check) {
    g_free(((Check *)check)->detail);
}

GArray *target_checkup(const Target *target, GError **error) {
    g_autoptr(json_t) greeting = schema_load("greeting", error);
    g_autoptr(json_t) observation = greeting ? schema_load("observation", error) : NULL;
    if (!observation) {
        return NULL;
    }
    Checkup checkup = {target, greeting, observation, "operator"};
    if (target->paths && target->paths[0]) {
        checkup.path = target->paths[0];
    }
    cleanup_begin();
    GArray *checks = make_checks(&checkup);
    g_array_set_clear_func(checks, clear_check);
    if (checkup.worker) {
        worker_free(checkup.worker);
    }
    cleanup_end();
    return checks;
}
