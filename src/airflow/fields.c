/* Rendering fields. Only the author's strs are templates: what a template, a literal or an XCom
 * reference gives is data, and is never looked at again. */
#include "airflow/fields.h"

#include "airflow/inline_files.h"
#include "airflow/objects/attributes.h"
#include "airflow/objects/run.h"
#include "airflow/objects/xcom.h"
#include "airflow/tags.h"
#include "jinja/errors.h"
#include "value/containers.h"
#include "value/ops.h"

static Value render(Vm *vm, Context *context, Value value, Value original, Pieces *pieces);

/* Where the text of a file stood in for its name, an error still points into that file. */
static void name_file_in_trace(Error *error, Text name) {
    for (size_t i = 0; i < error->trace_length; i++) {
        if (error->trace[i].file.length == 0) {
            error->trace[i].file = name;
        }
    }
}

static const Template *load_named_file(Vm *vm, const Context *context, Text name) {
    const Template *template = template_load(vm, &context->environment, name);
    if (vm->error.type == &TemplateNotFound && context->scenario->path == PATH_BASH) {
        Error missing = vm_take_error(vm);
        vm_fail_with(
            vm, missing.type, error_cause(&missing),
            "%.*s; a command that ends in .sh or .bash names a template file, so end it with a "
            "space to run it",
            TEXT_ARG(missing.message));
    }
    return template;
}

static Value render_text(Vm *vm, Context *context, Value text, Value original, Pieces *pieces) {
    const Template *template = names_template_file(context->scenario, text)
                                   ? load_named_file(vm, context, value_text(text))
                                   : template_parse(vm, &context->environment, value_text(text));
    Value result =
        template_render_as(vm, template, task_joins_natively(vm, context->scenario), pieces);
    if (is_failed(result) && names_template_file(context->scenario, original)) {
        name_file_in_trace(&vm->error, value_text(original));
    }
    return result;
}

static Value render_items(Vm *vm, Context *context, Value items, Value original) {
    Value rendered = list_new(vm);
    for (size_t i = 0; i < items.list->length; i++) {
        Value was = original.kind == VALUE_LIST && i < count_of(original) ? original.list->items[i]
                                                                          : ABSENT;
        if (!list_append(vm, rendered, render(vm, context, items.list->items[i], was, NULL))) {
            return FAILED;
        }
    }
    return items.kind == VALUE_TUPLE ? tuple_from(vm, rendered) : rendered;
}

static Value render_values(Vm *vm, Context *context, Value dict) {
    Value rendered = dict_new(vm);
    size_t length = dict.dict->length;
    for (size_t i = 0; i < length; i++) {
        DictEntry entry = dict.dict->entries[i];
        if (!dict_set(vm, rendered, entry.key, render(vm, context, entry.value, ABSENT, NULL))) {
            return FAILED;
        }
        if (dict.dict->length != length) {
            return raise_error(vm, &RuntimeError, "dictionary changed size during iteration");
        }
    }
    return rendered;
}

static Value resolve_reference(Vm *vm, Context *context, const XComReference *reference,
                               Pieces *pieces) {
    Value value = xcom_reference_resolve(vm, context, reference);
    if (!pieces || value.kind != VALUE_STR) {
        return value;
    }
    Piece *piece = vm_alloc(vm, sizeof *piece);
    if (!piece) {
        return FAILED;
    }
    *piece = (Piece){value_text(value), .is_value = true};
    *pieces = (Pieces){piece, 1, 1};
    return value;
}

/* `original` is what the scenario holds in the place of `value`, or absent. */
static Value render(Vm *vm, Context *context, Value value, Value original, Pieces *pieces) {
    if (!vm_spend(vm, 1) || !vm_enter(vm)) {
        return FAILED;
    }
    if (value.kind == VALUE_STR) {
        value = render_text(vm, context, value, original, pieces);
    } else if (value.kind == VALUE_LIST || value.kind == VALUE_TUPLE) {
        value = render_items(vm, context, value, original);
    } else if (value.kind == VALUE_DICT) {
        value = render_values(vm, context, value);
    } else if (object_as(value, &XCOM_REFERENCE_CLASS)) {
        value = resolve_reference(vm, context, (const XComReference *)value.object, pieces);
    } else if (object_as(value, &LITERAL_VALUE.type)) {
        value = as_instance(value)->values[0];
    }
    vm_leave(vm);
    return value;
}

Value field_render(Vm *vm, Context *context, Text name, Pieces *pieces) {
    Value value = value_getitem(vm, context->written, str_value(name));
    /* Airflow skips an empty field, which native rendering would turn into None. */
    bool is_skipped =
        value.kind == VALUE_STR && value.length == 0 && context->scenario->path != PATH_PYTHON;
    if (!is_failed(value) && !is_skipped) {
        value = render(vm, context, value, dict_find(context->scenario->fields, name), pieces);
    }
    if (count_of(context->written) != count_of(context->scenario->fields)) {
        return raise_error(vm, &RuntimeError, "op_kwargs changed size during iteration");
    }
    return dict_set(vm, context->rendered, str_value(name), value) ? value : FAILED;
}

Value fields_received(Vm *vm, Context *context) {
    if (task_joins_natively(vm, context->scenario)) {
        ti_finish_rendering(vm, context);
    }
    /* PythonOperator passes its own templates_dict, None here, over an argument of that name. */
    Text name = TEXT("templates_dict");
    bool is_replaced =
        context->scenario->path == PATH_PYTHON && !is_absent(dict_find(context->rendered, name));
    return !is_replaced || dict_set(vm, context->rendered, str_value(name), NONE)
               ? context->rendered
               : FAILED;
}

bool map_index_render(Vm *vm, Context *context) {
    const Scenario *scenario = context->scenario;
    Value source = operator_argument(scenario, TEXT("map_index_template"));
    if (!is_given(source)) {
        return true;
    }
    if (source.kind != VALUE_STR) {
        return vm_fail(vm, &TypeError, "it must be text, not %s", value_type_name(source));
    }
    ti_finish_rendering(vm, context);
    const Template *template = template_parse(vm, &context->environment, value_text(source));
    Value label = template_render(vm, template, NULL);
    if (is_failed(label) || label.kind == VALUE_STR || scenario->release->stores_any_map_index) {
        return !is_failed(label);
    }
    return vm_fail(vm, &TypeError, "it must give text, not %s", value_type_name(label));
}
