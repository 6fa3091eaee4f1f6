/* The render contract. `execute` is called in one place, and only with a complete Delivery. */
#include "attempt/attempt.h"

#include "airflow/fields.h"
#include "attempt/received.h"
#include "attempt/shell/quote.h"
#include "value/containers.h"
#include "value/ops.h"

const char *attempt_state_name(AttemptState state) {
    static const char *const NAMES[] = {[STATE_SUCCESS] = "success",
                                        [STATE_UP_FOR_RETRY] = "up_for_retry",
                                        [STATE_FAILED] = "failed"};
    return NAMES[state];
}

static bool spell_out(const Pieces *pieces, Text text) {
    for (size_t i = 0; i < pieces->count; i++) {
        if (!text_starts_with(text, pieces->items[i].text)) {
            return false;
        }
        text = text_from(text, pieces->items[i].text.length);
    }
    return text.length == 0;
}

static size_t count_values(const Pieces *pieces) {
    size_t count = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        count += pieces->items[i].is_value;
    }
    return count;
}

/* Native rendering reads the output as a Python literal, so `command` may not be the pieces. */
static Value quote_command(Vm *vm, Value command, const Pieces *pieces) {
    if (command.kind != VALUE_STR || count_values(pieces) == 0) {
        return command;
    }
    if (spell_out(pieces, value_text(command))) {
        return shell_quote(vm, pieces);
    }
    if (pieces->count == 1) {
        Piece whole = {value_text(command), .is_value = true, .span = pieces->items[0].span};
        return shell_quote(vm, &(Pieces){&whole, 1});
    }
    return raise_error(vm, &UnsafeValueError,
                       "native rendering has read the command as a Python string, so its values "
                       "cannot be found and quoted");
}

/* BashOperator first asks its command whether it ends like a script's name, which is how one that
 * native rendering has left as something other than a str comes to fail. */
static Value bash_fields(Vm *vm, Value name, Value command) {
    if (command.kind != VALUE_STR) {
        value_invoke(vm, command, "endswith", (Value[]){STR(".sh")}, 1);
        return raise_error(vm, &UnsupportedError, "a bash command of type %s is not supported",
                           value_type_name(command));
    }
    Value fields = dict_new(vm);
    return dict_set(vm, fields, name, command) ? fields : FAILED;
}

/* The dict of what the task is to receive. `*field` names a field for as long as it is at fault. */
static Value render_fields(Vm *vm, const Scenario *scenario, Context *context, Value *field) {
    bool is_bash = scenario->path == PATH_BASH;
    Value rendered = ABSENT;
    for (size_t i = 0; context && i < scenario->fields.dict->length; i++) {
        Pieces pieces = {0};
        *field = scenario->fields.dict->entries[i].key;
        rendered = field_render(vm, context, value_text(*field), is_bash ? &pieces : NULL);
        rendered = is_bash ? quote_command(vm, value_base(vm, rendered), &pieces) : rendered;
        if (is_failed(rendered)) {
            return FAILED;
        }
    }
    Value last = *field;
    *field = ABSENT;
    if (!context || !fields_check(vm, context)) {
        return FAILED;
    }
    return is_bash ? bash_fields(vm, last, rendered) : fields_received(vm, context);
}

static bool prepare(Vm *vm, const Scenario *scenario, Context *context, Delivery *delivery,
                    Value *field) {
    Value fields = render_fields(vm, scenario, context, field);
    Buffer json = {vm};
    if (is_failed(fields) || !write_received(&json, fields)) {
        return false;
    }
    *delivery = (Delivery){scenario, buffer_text(&json)};
    if (scenario->path == PATH_BASH) {
        delivery->command = value_text(fields.dict->entries[0].value);
    }
    return true;
}

static void log_render_failure(Log *log, const Scenario *scenario, const Outcome *outcome) {
    Text field = is_absent(outcome->field) ? TEXT("") : value_text(outcome->field);
    Buffer line = {&log->vm};
    if (outcome->executed) {
        field = TEXT("map_index_template");
        buffer_add(&line, field);
    } else if (is_absent(outcome->field)) {
        buffer_add_string(&line, "template fields");
    } else {
        buffer_add_string(&line, "template field '");
        buffer_add(&line, field);
        buffer_add_byte(&line, '\'');
    }
    if (!(scenario->unknown & FACT_OPERATOR)) {
        buffer_printf(&line, " of %.*s", TEXT_ARG(scenario->task.operator_name));
    }
    buffer_printf(&line, " failed to render: %s: ", outcome->error.type->name);
    buffer_add(&line, outcome->error.message);
    log_line(log, buffer_text(&line));
    log_trace(log, &outcome->error, field);
}

static void fail(const Scenario *scenario, const Runner *runner, bool is_in_map_index,
                 Outcome *outcome) {
    if (outcome->executed && !is_in_map_index) {
        log_printf(runner->log, "airpact-task: %.*s", TEXT_ARG(outcome->error.message));
    } else {
        outcome->error.message = log_mask(runner->log, outcome->error.message);
        log_render_failure(runner->log, scenario, outcome);
    }
    bool retries = scenario->task.try_number <= scenario->task.retries && !runner->stopped;
    outcome->state = retries ? STATE_UP_FOR_RETRY : STATE_FAILED;
    if (!retries && runner->on_failure) {
        runner->on_failure(runner->host, scenario, outcome);
    }
}

Outcome attempt_run(Vm *vm, const Scenario *scenario, const Runner *runner) {
    log_start(runner->log);
    log_hide_secrets(runner->log, vm, scenario);
    Outcome outcome = {STATE_SUCCESS};
    Delivery delivery;
    bool lenient = runner->profile == PROFILE_LENIENT;
    Context *context =
        context_new(vm, scenario,
                    (ContextOptions){.lenient_undefined = lenient,
                                     .null_logical_date = lenient,
                                     .traces_literals = scenario->path == PATH_BASH});
    bool is_in_map_index = false;
    if (prepare(vm, scenario, context, &delivery, &outcome.field) && !vm_failed(vm)) {
        outcome.executed = true;
        runner->execute(vm, runner->host, &delivery);
        is_in_map_index = !vm_failed(vm) && !runner->skipped && !map_index_render(vm, context);
    }
    if (vm_failed(vm)) {
        outcome.error = vm_take_error(vm);
        fail(scenario, runner, is_in_map_index, &outcome);
    }
    return outcome;
}
