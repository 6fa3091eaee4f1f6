/* airpact-task bash: one attempt, which ends in exec. Retries and callbacks are the agent's. */
#include "attempt/agent.h"
#include "attempt/process.h"
#include "cli/commands.h"
#include "time/time.h"
#include "value/containers.h"

static void become_bash(Vm *vm, void *host, const Delivery *delivery) {
    char **argv = bash_argv(vm, delivery->command);
    if (argv && export_context(vm, delivery->scenario)) {
        process_replace(vm, argv);
    }
}

int command_bash(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    Scenario scenario;
    local_zone_use_machine();
    if (!agent_scenario(vm, text_of(invocation->operand), invocation->release, &scenario)) {
        return report_bad_input(vm, invocation->log);
    }
    if (invocation->searchpath) {
        Value folder = str_value(text_of(invocation->searchpath));
        scenario.dag.searchpath = list_of(vm, &folder, 1);
    }
    Runner runner = {invocation->profile, invocation->log, .execute = become_bash};
    return attempt_run(vm, &scenario, &runner).executed ? STATUS_NOT_STARTED : EXIT_NOT_RENDERED;
}
