/* Reading a target's lines, and saying exactly how it broke the protocol when it does. */
#include "target/worker.h"

#include <sys/wait.h>

#include "support/json_parse.h"
#include "target/secrets.h"

enum { LONGEST_LINE_MIB = 96, QUOTED_BYTES = 120 };

/* Its output has closed, so it is about to exit, and the status is worth a short wait. */
static const double EXIT_SECONDS = 1.0;

Worker *worker_start(const Target *target, GError **error) {
    g_autofree const char **command = g_new0(const char *, target->command->len + 1);
    memcpy(command, target->command->pdata, target->command->len * sizeof *command);
    Child *child = child_start(command, target->environment, error);
    if (!child) {
        return NULL;
    }
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){target, child, .deadline = seconds_from_now(target->start_timeout)};
    return worker;
}

void worker_free(Worker *worker) {
    child_free(worker->child);
    json_decref(worker->greeting);
    g_queue_clear(&worker->asked);
    g_free(worker->problem);
    g_free(worker);
}

bool worker_is_busy(const Worker *worker) {
    return !worker->greeting || worker->asked.length > 0;
}

void worker_ask(Worker *worker, const Request *request) {
    if (!worker_is_busy(worker)) {
        worker->deadline = seconds_from_now(worker->target->timeout);
    }
    g_queue_push_tail(&worker->asked, (Request *)request);
    g_string_append_len(worker->child->input, request->json.data, (gssize)request->json.length);
    g_string_append_c(worker->child->input, '\n');
}

G_GNUC_PRINTF(3, 4)
static void fail_with(Worker *worker, ReplyKind fault, const char *format, ...) {
    if (worker->child->pid) {
        child_stop(worker->child, 0);
    }
    g_autoptr(GString) problem = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(problem, format, arguments);
    va_end(arguments);
    const Child *child = worker->child;
    g_autofree char *errors =
        (child->errors_are_cut ? mask_tail : mask_text)(worker->target, child->errors->str);
    if (*g_strchomp(errors)) {
        g_string_append_printf(problem, "\n%s", errors);
    }
    worker->fault = fault;
    worker->problem = g_utf8_make_valid(problem->str, -1);
}

/* `hint` may be NULL. It is left out beside a secret, of which it may quote a piece. */
static void fail_on_line(Worker *worker, const char *complaint, Text raw, const char *hint) {
    g_autofree char *valid = g_utf8_make_valid(raw.data, (gssize)raw.length);
    g_autofree char *masked = mask_text(worker->target, valid);
    hint = g_str_equal(masked, valid) ? hint : NULL;
    Text line = text_of(masked);
    bool cut = line.length > QUOTED_BYTES;
    fail_with(worker, REPLY_CRASH, "%s: %.*s%s%s%s", complaint,
              cut ? QUOTED_BYTES : (int)line.length, line.data, cut ? "..." : "", hint ? "\n" : "",
              hint ? hint : "");
}

static void fail_on_exit(Worker *worker) {
    gint64 deadline = seconds_from_now(EXIT_SECONDS);
    int status = child_stop(worker->child, deadline);
    if (WIFEXITED(status)) {
        fail_with(worker, REPLY_CRASH, "it exited with status %d", WEXITSTATUS(status));
    } else if (g_get_monotonic_time() < deadline) {
        fail_with(worker, REPLY_CRASH, "it died of signal %d (%s)", WTERMSIG(status),
                  g_strsignal(WTERMSIG(status)));
    } else {
        fail_with(worker, REPLY_CRASH, "it closed its standard output");
    }
}

/* No whole line is waiting. Decides whether one can still come. */
static void check_health(Worker *worker) {
    bool overdue = worker->child->polled >= worker->deadline;
    if (worker->child->output->len > (size_t)LONGEST_LINE_MIB << 20) {
        fail_with(worker, REPLY_CRASH, "it printed over %d MiB without ending the line",
                  LONGEST_LINE_MIB);
    } else if (child_output_ended(worker->child) || (overdue && child_has_exited(worker->child))) {
        fail_on_exit(worker); /* a process that it started may be holding its output open */
    } else if (overdue) {
        fail_with(worker, REPLY_TIMEOUT, "it gave no %s within %g s; does it flush each line?",
                  worker->greeting ? "answer" : "greeting",
                  worker->greeting ? worker->target->timeout : worker->target->start_timeout);
    }
}

static bool next_line(Worker *worker, Text *line) {
    GString *output = worker->child->output;
    const char *end = memchr(output->str + worker->searched, '\n', output->len - worker->searched);
    if (!end) {
        g_string_erase(output, 0, (gssize)worker->consumed);
        worker->consumed = 0;
        worker->searched = output->len;
        return false;
    }
    *line = text_slice((Text){output->str}, worker->consumed, (size_t)(end - output->str));
    worker->consumed = worker->searched = (size_t)(end - output->str) + 1;
    return true;
}

/* The next line that is not blank as a JSON object, if a whole one has come and is that. */
static json_t *next_object(Worker *worker, Text *line) {
    do {
        if (!next_line(worker, line)) {
            check_health(worker);
            return NULL;
        }
    } while (line->length == 0 || text_is(*line, "\r"));
    *line = without_bom(*line);
    g_autoptr(json_t) object = json_parse(*line);
    if (!json_is_object(object)) {
        json_error_t problem;
        json_decref(json_loadb(line->data, line->length, JSON_ALLOW_NUL, &problem));
        bool means_an_answer = text_starts_with(*line, TEXT("{"));
        fail_on_line(worker, "it printed a line that is not a JSON object", *line,
                     means_an_answer ? problem.text : "print all else to standard error");
        return NULL;
    }
    worker->deadline = seconds_from_now(worker->target->timeout);
    return g_steal_pointer(&object);
}

static void read_greeting(Worker *worker) {
    Text line;
    g_autoptr(json_t) greeting = next_object(worker, &line);
    if (!greeting) {
        return;
    }
    const char *flaw = greeting_read(greeting).flaw;
    if (flaw) {
        fail_on_line(worker, flaw, line, NULL);
    } else {
        worker->greeting = mask_reply(worker->target, greeting, NULL);
    }
}

json_t *worker_take(Worker *worker, const Request **answered) {
    if (!worker->greeting) {
        read_greeting(worker);
    }
    if (!worker->greeting || worker->asked.length == 0) {
        return NULL;
    }
    Text line;
    g_autoptr(json_t) observation = next_object(worker, &line);
    if (!observation) {
        return NULL;
    }
    /* Answers come in the order of the requests. */
    const Request *request = g_queue_peek_head(&worker->asked);
    if (!text_is(json_text(json_object_get(observation, "id")), request->id)) {
        fail_on_line(worker, "its answer does not echo the scenario's id", line, NULL);
        return NULL;
    }
    *answered = g_queue_pop_head(&worker->asked);
    return g_steal_pointer(&observation);
}
