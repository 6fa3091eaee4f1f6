/* airpact-task serve: the target protocol. The attempt is the real one; executing it and calling
 * back only take notes. Every line that is not blank gets one answer, flushed. */
#include <stdio.h>

#include "attempt/received.h"
#include "cli/commands.h"
#include "cli/lines.h"
#include "value/json.h"
#include "value/unicode.h"

#define GREETING                                                                                   \
    "{\"protocol\": 1, \"name\": \"airpact-task\", \"version\": \"" AIRPACT_VERSION                \
    "\", \"engine\": \"own\"}\n"

/* Asked of real Airflow by the recorder, and of no use here. */
#define IGNORED_KEYS "marks"

/* What an observation tells, beside the outcome. */
typedef struct {
    Text fields;
    Buffer log; /* JSON strings, with commas between */
    bool called_back;
} Notes;

static void note_fields(Vm *vm, void *host, const Delivery *delivery) {
    ((Notes *)host)->fields = delivery->fields;
}

static void note_callback(void *host, const Scenario *scenario, const Outcome *outcome) {
    ((Notes *)host)->called_back = true;
}

static void note_line(void *host, Text line) {
    Buffer *log = &((Notes *)host)->log;
    buffer_add_string(log, log->length > 0 ? ", " : "");
    json_write_text(log, line, false);
}

static void put(Text text) {
    fwrite(text.data, 1, text.length, stdout);
}

static void put_id(Vm *vm, Text id) {
    Buffer out = {vm};
    put(TEXT("{\"id\": "));
    put(json_write_text(&out, id, false) ? buffer_text(&out) : TEXT("\"\""));
    put(TEXT(", "));
}

static void put_observation(Vm *vm, const Outcome *outcome, const Notes *notes) {
    Buffer out = {vm};
    write_outcome(&out, outcome);
    put(buffer_text(&out));
    if (outcome->executed) {
        put(TEXT(", \"fields\": "));
        put(notes->fields);
    }
    put(TEXT(", \"log\": ["));
    put(buffer_text(&notes->log));
    put(notes->called_back ? TEXT("], \"callbacks\": [\"on_failure\"]}\n")
                           : TEXT("], \"callbacks\": []}\n"));
}

static void put_refusal(Vm *vm, Error error) {
    Buffer reason = {vm};
    buffer_add_string(&reason, "malformed scenario: ");
    buffer_add_string(&reason, error.type == &JSONDecodeError ? "the line is not JSON: " : "");
    buffer_add(&reason, error.message);
    Buffer out = {vm};
    json_write_text(&out, buffer_text(&reason), false);
    put(TEXT("\"unsupported\": "));
    put(buffer_text(&out));
    put(TEXT("}\n"));
}

static bool read_scenario(Vm *vm, Text line, const Release *release, Scenario *scenario) {
    scenario->id = TEXT("");
    if (line.length > LIMIT_SCENARIO_BYTES) {
        return vm_fail(vm, &LimitError, "the line is longer than the limit of %zu MiB",
                       LIMIT_SCENARIO_BYTES / MIB);
    }
    if (!unicode_is_valid(line)) {
        return vm_fail(vm, &ScenarioError, "the line is not valid UTF-8, at byte %zu",
                       unicode_find_invalid(line));
    }
    Value document = json_decode(vm, line);
    return !is_failed(document) && scenario_read(vm, document, IGNORED_KEYS, release, scenario);
}

/* The answer is built in the log's Vm, since the attempt may have spent all its memory. */
static void answer(Vm *vm, const Release *release, const Runner *runner, Text line) {
    Vm *spare = &runner->log->vm;
    Notes *notes = runner->host;
    *notes = (Notes){.log = {spare}};
    Scenario scenario;
    if (read_scenario(vm, line, release, &scenario)) {
        Outcome outcome = attempt_run(vm, &scenario, runner);
        put_id(spare, scenario.id);
        put_observation(spare, &outcome, notes);
    } else {
        log_start(runner->log);
        put_id(spare, scenario.id);
        put_refusal(spare, vm_take_error(vm));
    }
}

static bool is_blank(Text line) {
    return line.length == 0 || text_is(line, "\r");
}

int command_serve(const Invocation *invocation) {
    Notes notes;
    Log log;
    log_init(&log, note_line, &notes);
    Runner runner = {invocation->profile, &log, &notes, note_fields, note_callback};
    g_autoptr(GString) input = g_string_new(NULL);
    Lines lines = {input};

    put(TEXT(GREETING));
    for (Text line; fflush(stdout) == 0 && lines_next(&lines, LIMIT_SCENARIO_BYTES, &line);) {
        if (!is_blank(line)) {
            vm_reset(invocation->vm);
            answer(invocation->vm, invocation->release, &runner, line);
        }
    }
    log_free(&log);
    return ferror(stdout) != 0;
}
