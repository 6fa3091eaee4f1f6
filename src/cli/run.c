/* airpact-task run: attempt after attempt, until one succeeds or skips, or the last has failed. */
#include <inttypes.h>

#include "attempt/process.h"
#include "attempt/received.h"
#include "attempt/task_file.h"
#include "cli/commands.h"
#include "time/time.h"

typedef struct {
    Runner runner;
    Supervisor supervisor;
    Task task;
    int status; /* of this attempt */
} TaskRun;

static bool asks_to_skip(const TaskRun *run) {
    int code = run->supervisor.exit_code;
    return code >= 0 && run->task.skips_on[code];
}

static void execute(Vm *vm, void *host, const Delivery *delivery) {
    TaskRun *run = host;
    run->status = STATUS_NOT_STARTED;
    bool is_bash = delivery->scenario->path == PATH_BASH;
    char **argv = is_bash ? bash_argv(vm, delivery->command) : run->task.command;
    Buffer input = {vm};
    if (!is_bash) {
        buffer_add(&input, delivery->fields);
        buffer_add_byte(&input, '\n');
    }
    if (!run->runner.stopped && !vm_failed(vm) && export_context(vm, delivery->scenario)) {
        run->status = supervisor_run(vm, &run->supervisor, argv, buffer_text(&input));
        if (asks_to_skip(run) && !run->supervisor.stop_signal) {
            vm_take_error(vm);
            run->runner.skipped = true;
            log_printf(run->runner.log,
                       "airpact-task: %s exited with status %d; the task is skipped", argv[0],
                       run->status);
        }
    }
    if (run->supervisor.stop_signal) {
        run->runner.stopped = true;
        vm_take_error(vm);
        vm_fail(vm, &CommandError, "stopped by signal %d", run->supervisor.stop_signal);
    }
}

static void call_back(void *host, const Scenario *scenario, const Outcome *outcome) {
    TaskRun *run = host;
    if (!run->task.callback) {
        return;
    }
    Vm vm; /* the attempt's own may have no memory left */
    vm_init(&vm);
    Buffer input = {&vm};
    buffer_add_byte(&input, '{');
    write_outcome(&input, outcome);
    if (buffer_add_string(&input, "}\n") && export_context(&vm, scenario)) {
        supervisor_run(&vm, &run->supervisor, run->task.callback, buffer_text(&input));
    }
    if (vm_failed(&vm)) {
        log_printf(run->runner.log, "airpact-task: on_failure_callback failed: %.*s",
                   TEXT_ARG(vm.error.message));
    }
    vm_free(&vm);
}

static void await_retry(TaskRun *run) {
    const TaskSpec *spec = &run->task.scenario.task;
    log_printf(run->runner.log,
               "airpact-task: try %" PRId64 " of %" PRId64 " failed; retrying in %g s",
               spec->try_number, spec->retries + 1, run->task.retry_delay);
    supervisor_sleep(&run->supervisor, run->task.retry_delay);
    run->runner.stopped = run->supervisor.stop_signal != 0;
}

/* Each try parses the task anew, since the templates of the last may have changed its values. */
static int run_tries(const Invocation *invocation, Vm *vm, Text bytes) {
    TaskRun run = {{invocation->profile, invocation->log, &run, execute, call_back}};
    for (int64_t retry = 0;; retry++) {
        vm_reset(vm);
        log_start(invocation->log);
        if (!task_parse(vm, invocation->operand, bytes, invocation->release, &run.task)) {
            return report_bad_input(vm, invocation->log);
        }
        if (retry == 0) {
            supervisor_start(&run.supervisor);
        }
        run.task.scenario.task.try_number += retry;
        run.status = EXIT_NOT_RENDERED;
        AttemptState state = attempt_run(vm, &run.task.scenario, &run.runner).state;
        if (state == STATE_FAILED && run.status == 0) { /* in map_index_template */
            run.status = EXIT_NOT_RENDERED;
        }
        if (state != STATE_UP_FOR_RETRY) {
            return run.runner.stopped ? STATUS_SIGNAL_BASE + run.supervisor.stop_signal
                                      : run.status;
        }
        await_retry(&run);
    }
}

int command_run(const Invocation *invocation) {
    Text bytes;
    if (!task_file_read(invocation->vm, invocation->operand, &bytes)) {
        return report_bad_input(invocation->vm, invocation->log);
    }
    local_zone_use_machine();
    Vm vm;
    vm_init(&vm);
    vm_reclaim(&vm);
    int status = run_tries(invocation, &vm, bytes);
    vm_free(&vm);
    return status;
}
