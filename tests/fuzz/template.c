/* Fuzzes the template parser and evaluator, through a whole attempt.
 *
 * The parts: option letters, the template, and the text of the template file "f". The letters are
 *     l  lenient       b  on the bash path                   e  the environment's options are on
 *     n  native        s  starved: see fuzz_template */
#include <glib.h>

#include "airflow/fields.h"
#include "rig.h"
#include "targets.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/unicode.h"

/* Text that only data holds: the end of `params.v`. */
#define DATA_MARK "Qz7Jx4Wv"

/* With ' in place of ". */
static const char SCENARIO[] =
    "{'fields': {'bash_command': ''},"
    " 'run': {'conf': {'n': 3}, 'partition_key': 'eu',"
    "  'previous_success': {'data_interval_start': '2026-01-19', 'end_date': '2026-01-20'},"
    "  'asset_events': [{'asset': {'uri': 's3://b/k'}, 'extra': {'rows': 1}}]},"
    " 'dag': {'schedule': '@daily', 'files': {'f': ''},"
    "  'params': {'v': 'a <b> é" DATA_MARK "', 'n': {'$param': {'default': 1, 'type': 'integer'}},"
    "   'rows': [{'k': 'b', 'n': 2.5}, {'k': 'a', 'n': null}]}},"
    " 'task': {'inlets': [{'uri': 's3://b/k'}], 'outlets': [{'name': 'o'}], 'map_index': 1,"
    "  'upstream': ['extract']},"
    " 'variables': {'v': '[1, {}]', 'password': 'hunter22'},"
    " 'connections': {'db': 'postgres://u:secret@h:5432/s?a=1'},"
    " 'xcoms': {'extract': {'return_value': [1, 'x'], 'k': {'$mapped': [1, 2]}}}}";

static const char ENVIRONMENT_OPTIONS[] =
    "{'trim_blocks': true, 'lstrip_blocks': true, 'autoescape': true,"
    " 'line_statement_prefix': '%%', 'line_comment_prefix': '##',"
    " 'extensions': ['jinja2.ext.do', 'jinja2.ext.loopcontrols']}";

static Value decode(Vm *vm, const char *json) {
    return json_decode(vm, text_of(g_strdelimit(vm_string(vm, text_of(json)), "'", '"')));
}

static bool has_option(Text input, char letter) {
    return text_find(input, (Text){&letter, 1}, 0) < text_find(input, TEXT("\x1F"), 0);
}

static bool make_scenario(Vm *vm, Text input, Scenario *scenario) {
    Value document = decode(vm, SCENARIO);
    Value dag = dict_find(document, TEXT("dag"));
    dict_set(vm, document, STR("path"), has_option(input, 'b') ? STR("bash") : STR("operator"));
    dict_set(vm, dag, STR("native"), bool_value(has_option(input, 'n')));
    if (has_option(input, 'e')) {
        dict_set(vm, dag, STR("jinja"), decode(vm, ENVIRONMENT_OPTIONS));
    }
    next_part(vm, &input);
    dict_set(vm, dict_find(document, TEXT("fields")), STR("bash_command"), next_part(vm, &input));
    dict_set(vm, dict_find(dag, TEXT("files")), STR("f"), next_part(vm, &input));
    return scenario_read(vm, document, NULL, release_newest(), scenario);
}

static const char *attempt(Text input, Budget *budget) {
    Vm vm;
    vm_init(&vm);
    Scenario scenario;
    Profile profile = has_option(input, 'l') ? PROFILE_LENIENT : PROFILE_STRICT;
    const char *broken = make_scenario(&vm, input, &scenario)
                             ? watch_attempt(&vm, &scenario, profile, budget)
                             : "any text can be a scenario's template";
    vm_free(&vm);
    return broken;
}

/* Renders a bash command again, to see which of its pieces would go unquoted. */
static bool takes_data_for_literal(Text input) {
    Vm vm;
    vm_init(&vm);
    Scenario scenario;
    Pieces pieces = {NULL};
    if (make_scenario(&vm, input, &scenario)) {
        budget_impose(&vm, SMALL_BUDGET);
        Context *context = context_new(&vm, &scenario, (ContextOptions){.traces_literals = true});
        if (!context || is_failed(field_render(&vm, context, TEXT("bash_command"), &pieces))) {
            pieces.count = 0;
        }
    }
    bool is_taken = false;
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        is_taken |=
            !piece->is_value && text_find(piece->text, TEXT(DATA_MARK), 0) != TEXT_NOT_FOUND;
    }
    vm_free(&vm);
    return is_taken;
}

/* A starved input runs again with less memory, and then with fewer steps, than it needs, so that
 * any allocation or step can be the one that fails. Its own bytes choose which. */
const char *fuzz_template(Text input) {
    if (!unicode_is_valid(input)) {
        return NULL;
    }
    bool spells_mark = text_find(input, TEXT(DATA_MARK), 0) != TEXT_NOT_FOUND;
    if (has_option(input, 'b') && !spells_mark && takes_data_for_literal(input)) {
        return "data is never taken for the template's own text";
    }
    Budget spent = SMALL_BUDGET;
    const char *broken = attempt(input, &spent);
    if (broken || !has_option(input, 's')) {
        return broken;
    }
    guint choice = g_string_hash(&(GString){(char *)input.data, input.length});
    broken = attempt(input, &(Budget){spent.steps, choice % (spent.bytes + 1)});
    return broken ? broken : attempt(input, &(Budget){choice % (spent.steps + 1), spent.bytes});
}
