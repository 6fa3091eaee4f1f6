/* bench-render REPEATS SCENARIO: times the engine on each field of a scenario, given as JSON, and
 * prints a line for each: [SECONDS, OUTPUT].
 *
 * Every repeat starts from an empty Vm, so it makes the context, parses and renders. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "airflow/context.h"
#include "jinja/template.h"
#include "value/containers.h"
#include "value/json.h"

static Value render_afresh(Vm *vm, const Scenario *scenario, Text source) {
    vm_reset(vm);
    const Context *context = context_new(vm, scenario, (ContextOptions){0});
    const Template *template =
        context ? template_parse(vm, context_environment(context), source) : NULL;
    return template_render(vm, template, NULL);
}

static bool time_template(Vm *vm, const Scenario *scenario, Text source, long repeats) {
    Value output = render_afresh(vm, scenario, source);
    struct timespec start;
    struct timespec end;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
    for (long i = 0; i < repeats; i++) {
        output = render_afresh(vm, scenario, source);
    }
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &end);
    double elapsed =
        (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
    Value json = is_failed(output) ? FAILED : json_encode(vm, output, NULL);
    if (!is_failed(json)) {
        printf("[%g, %.*s]\n", elapsed / (double)repeats, TEXT_ARG(value_text(json)));
    }
    return !vm_failed(vm);
}

static bool time_fields(Vm *inputs, Vm *vm, Text json, long repeats) {
    Scenario scenario;
    Value document = json_decode(inputs, json);
    if (is_failed(document) ||
        !scenario_read(inputs, document, NULL, release_newest(), &scenario)) {
        return false;
    }
    const Dict *templates = scenario.fields.dict;
    scenario.fields = dict_new(inputs); /* or each context would look through them all */
    bool ok = true;
    for (size_t i = 0; ok && i < templates->length; i++) {
        ok = time_template(vm, &scenario, value_text(templates->entries[i].value), repeats);
    }
    return ok;
}

int main(int count, char **arguments) {
    long repeats = count == 3 ? strtol(arguments[1], NULL, 10) : 0;
    if (repeats <= 0) {
        fputs("usage: bench-render REPEATS SCENARIO\n", stderr);
        return 2;
    }
    Vm inputs;
    Vm vm;
    vm_init(&inputs);
    vm_init(&vm);
    bool ok = time_fields(&inputs, &vm, text_of(arguments[2]), repeats);
    if (!ok) {
        const Error *error = vm_failed(&inputs) ? &inputs.error : &vm.error;
        fprintf(stderr, "bench-render: %s: %.*s\n", error->type->name, TEXT_ARG(error->message));
    }
    vm_free(&vm);
    vm_free(&inputs);
    return !ok;
}
