/* The promises that hold of every attempt, whatever its templates. */
#include "rig.h"

#include <glib.h>

#include "value/json.h"
#include "value/unicode.h"

void budget_impose(Vm *vm, Budget budget) {
    vm->steps = LIMIT_STEPS - budget.steps;
    vm->arena.limit = vm->arena.used + budget.bytes;
}

Value next_part(Vm *vm, Text *input) {
    size_t end = MIN(text_find(*input, TEXT("\x1F"), 0), input->length);
    char *copy = memcpy(vm_alloc(vm, end), input->data, end);
    *input = text_from(*input, MIN(end + 1, input->length));
    return str_value((Text){copy, end});
}

typedef struct {
    size_t lines;
    const char *broken;
} Watch;

static bool is_json(Text text) {
    Vm vm;
    vm_init(&vm);
    json_decode(&vm, text);
    bool malformed = error_is(&vm.error, &JSONDecodeError);
    vm_free(&vm);
    return !malformed;
}

static void watch_delivery(Vm *vm, void *host, const Delivery *delivery) {
    if (!unicode_is_valid(delivery->fields) || !is_json(delivery->fields)) {
        ((Watch *)host)->broken = "the task receives valid UTF-8 and JSON";
    }
}

static void watch_line(void *host, Text line) {
    Watch *watch = host;
    watch->lines++;
    if (!unicode_is_valid(line) || text_find(line, TEXT("\n"), 0) != TEXT_NOT_FOUND) {
        watch->broken = "a line of the log is one line of valid UTF-8";
    }
}

static const char *judge_outcome(const Vm *vm, const Outcome *outcome, const Watch *watch) {
    if (vm->depth != 0) {
        return "every vm_enter has its vm_leave";
    }
    if (outcome->executed == (outcome->error.type != NULL)) {
        return "an attempt either executes or fails with an error";
    }
    if (!outcome->executed && watch->lines == 0) {
        return "the log says what failed";
    }
    return watch->broken;
}

const char *watch_attempt(Vm *vm, const Scenario *scenario, Profile profile, Budget *budget) {
    budget_impose(vm, *budget);
    Budget before = {vm->steps, vm->arena.used};
    Watch watch = {0};
    Log log;
    log_init(&log, watch_line, &watch);
    Outcome outcome = attempt_run(vm, scenario, &(Runner){profile, &log, &watch, watch_delivery});
    log_free(&log);
    *budget = (Budget){vm->steps - before.steps, vm->arena.used - before.bytes};
    return judge_outcome(vm, &outcome, &watch);
}
