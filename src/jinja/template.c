/* The engine's entry points, which take a template through its stages, and the loader's rules. */
#include "jinja/compile.h"
#include "jinja/errors.h"
#include "jinja/execute.h"
#include "jinja/parser.h"
#include "value/str.h"

/* How much source counts as one step, since a template can include a file again and again. */
enum { SOURCE_BYTES_PER_STEP = 4 };

static const Template *compile_source(Vm *vm, const Environment *environment, Text name,
                                      Text source) {
    if (source.length > LIMIT_SOURCE_BYTES) {
        vm_fail(vm, &LimitError, "the template is longer than %zu MiB", LIMIT_SOURCE_BYTES / MIB);
        return NULL;
    }
    Value prepared = lexer_prepare(vm, &environment->syntax, source);
    Template *template = vm_alloc(vm, sizeof *template);
    if (!template || is_failed(prepared) || !vm_spend(vm, source.length / SOURCE_BYTES_PER_STEP)) {
        return NULL;
    }
    *template = (Template){environment, name, value_text(prepared)};
    return parse_template(vm, template) && compile_template(vm, template) ? template : NULL;
}

const Template *template_parse(Vm *vm, const Environment *environment, Text source) {
    return compile_source(vm, environment, TEXT(""), source);
}

/* `name` without its empty and "." segments. Absent if it could leave the search path. */
static Value relative_path(Vm *vm, Text name) {
    Buffer path = {vm};
    for (size_t start = 0, end; start < name.length; start = end + 1) {
        end = text_find(name, TEXT("/"), start);
        end = end == TEXT_NOT_FOUND ? name.length : end;
        Text segment = text_slice(name, start, end);
        if (text_is(segment, "..") || text_has_byte(segment, '\0')) {
            return ABSENT;
        }
        if (segment.length && !text_is(segment, ".")) {
            buffer_add_string(&path, path.length ? "/" : "");
            buffer_add(&path, segment);
        }
    }
    return path.length || path.failed ? buffer_value(&path) : ABSENT;
}

Value template_source(Vm *vm, const Environment *environment, Text name) {
    vm_charge(vm, name.length);
    Value source = environment->load ? relative_path(vm, name) : ABSENT;
    if (source.kind == VALUE_STR) {
        source = environment->load(vm, environment->host, value_text(source));
    }
    if (is_absent(source)) {
        return raise_error_with(vm, &TemplateNotFound, (ErrorCause){REASON_MISSING_TEMPLATE, name},
                                "%s not found in the search path",
                                value_describe(vm, str_value(name)));
    }
    return source;
}

const Template *template_load(Vm *vm, const Environment *environment, Text name) {
    Value source = template_source(vm, environment, name);
    return is_failed(source) ? NULL : compile_source(vm, environment, name, value_text(source));
}

Value template_render(Vm *vm, const Template *template, Pieces *pieces) {
    return template_render_as(vm, template, template && template->environment->native, pieces);
}

Value template_render_as(Vm *vm, const Template *template, bool natively, Pieces *pieces) {
    TemplateContext *context = context_for_template(vm, template, NULL);
    Output *output = context ? output_new(vm, template->environment, JOIN_NATIVE_STREAM) : NULL;
    if (!output) {
        return FAILED;
    }
    context->sees_host = true;
    output->joining = natively ? JOIN_NATIVE_STREAM : JOIN_TEXT;
    output->pieces = pieces;
    output->tracer.origins = NULL; /* the pieces say it all */
    return execute_template(vm, context, output) ? output_finish(output) : FAILED;
}
