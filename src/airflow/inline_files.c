/* Airflow's resolve_template_files. Its effects show: `task.sql` is the file's text even before it
 * is rendered, an empty file is never rendered, and a text that itself ends in .sql is a name
 * again. */
#include "airflow/inline_files.h"

#include "jinja/template.h"
#include "value/containers.h"

bool names_template_file(const Scenario *scenario, Value value) {
    if (value.kind != VALUE_STR) {
        return false;
    }
    Text text = value_text(value);
    if (scenario->path == PATH_BASH) {
        return text_ends_with(text, TEXT(".sh")) || text_ends_with(text, TEXT(".bash"));
    }
    Value extensions = scenario->task.template_ext;
    for (size_t i = 0; i < count_of(extensions); i++) {
        if (text_ends_with(text, value_text(extensions.list->items[i]))) {
            return true;
        }
    }
    return false;
}

static Value inline_file(Vm *vm, const Context *context, Value value) {
    if (!names_template_file(context->scenario, value)) {
        return value;
    }
    Value source = template_source(vm, &context->environment, value_text(value));
    return vm_catch_any(vm) ? value : source;
}

static Value inline_field(Vm *vm, const Context *context, Value field) {
    if (field.kind != VALUE_LIST) {
        return inline_file(vm, context, field);
    }
    Value items = list_new(vm);
    for (size_t i = 0; i < count_of(field); i++) {
        if (!list_append(vm, items, inline_file(vm, context, field.list->items[i]))) {
            return FAILED;
        }
    }
    return items;
}

Value fields_with_files_inlined(Vm *vm, const Context *context) {
    const Scenario *scenario = context->scenario;
    Value fields = scenario->fields;
    /* A function's arguments lie inside one field, and a mapped task has no fields yet. */
    bool has_files = scenario->path != PATH_PYTHON && scenario->task.map_index < 0;
    Value inlined = dict_new(vm);
    for (size_t i = 0; i < count_of(fields); i++) {
        const DictEntry *field = &fields.dict->entries[i];
        Value value = has_files ? inline_field(vm, context, field->value) : field->value;
        if (!dict_set(vm, inlined, field->key, value)) {
            return FAILED;
        }
    }
    return inlined;
}
