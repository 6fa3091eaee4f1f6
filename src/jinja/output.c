/* Joins the parts of a template's output, as text or natively. A lone part is never copied. */
#include "jinja/output.h"

#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/literal.h"
#include "value/ops.h"
#include "value/str.h"

Output *output_new(Vm *vm, const Environment *environment, Joining native) {
    Output *output = vm_alloc(vm, sizeof *output);
    if (output) {
        *output = (Output){
            {vm}, environment->native ? native : JOIN_TEXT, .tracer = {environment->origins}};
    }
    return output;
}

static bool add_pieces(Output *output, Value part, const Template *template, const Node *node) {
    Vm *vm = output->text.vm;
    Value text = part;
    if (part.kind != VALUE_STR) {
        /* Alone, an undefined is a native result rather than an error. */
        text = is_undefined(part) ? STR("") : value_str(vm, part);
    }
    Piece *piece = is_failed(text) ? NULL : pieces_extend(vm, output->pieces);
    if (!piece) {
        return false;
    }
    *piece = (Piece){value_text(text), node->kind != NODE_TEXT, node_span(template, node)};
    return !part.origin || origin_split(template->environment->origins, part, output->pieces);
}

static bool write_traced(Output *output, Value part) {
    size_t before = output->text.length;
    bool written = buffer_add_str(&output->text, part);
    tracer_add(&output->tracer, part, output->text.length - before);
    return written;
}

static inline bool write_part(Output *output, Value part) {
    if (output->tracer.origins) {
        return write_traced(output, part);
    }
    return part.kind == VALUE_STR ? buffer_share(&output->text, value_text(part))
                                  : buffer_add_str(&output->text, part);
}

static Value written_text(const Output *output) {
    return tracer_finish(&output->tracer, buffer_value(&output->text));
}

/* Python collects every part before it finds that one is no str, so the error waits too. */
static Value as_text(Output *output, Value part) {
    Value text = value_unwrap(output->text.vm, part);
    if (text.kind == VALUE_STR || is_failed(text)) {
        return text;
    }
    output->not_text = value_or(output->not_text, part);
    return STR("");
}

bool output_add(Output *output, Value part, const Template *template, const Node *node) {
    Vm *vm = output->text.vm;
    if (part.kind != VALUE_STR && output->joining == JOIN_TEXT) {
        part = as_text(output, part);
    }
    if (output->tracer.origins && node->kind == NODE_TEXT) {
        part = origin_mark(output->tracer.origins, part);
    }
    if (is_failed(part) || (output->pieces && !add_pieces(output, part, template, node))) {
        return false;
    }
    output->count++;
    if (output->joining == JOIN_NATIVE_BUFFER) {
        output->held = output->count == 1 ? list_new(vm) : output->held;
        return list_append(vm, output->held, part);
    }
    if (output->count == 1) {
        output->held = part;
        return true;
    }
    return (output->count > 2 || write_part(output, output->held)) && write_part(output, part);
}

static Value finish_text(Output *output) {
    if (!is_absent(output->not_text)) {
        return raise_error_with(output->text.vm, &TypeError, wrong_type(output->not_text),
                                "output must be text, but a block gave %s",
                                value_type_name(output->not_text));
    }
    output->held.markup = false;
    return output->count == 1 ? output->held : written_text(output);
}

static Value joined_parts(Output *output) {
    if (output->joining == JOIN_NATIVE_STREAM) {
        return output->count == 1 ? output->held : written_text(output);
    }
    const List *parts = output->held.list;
    if (parts->length == 1) {
        return parts->items[0];
    }
    for (size_t i = 0; i < parts->length; i++) {
        if (!write_part(output, parts->items[i])) {
            return FAILED;
        }
    }
    return written_text(output);
}

Value output_finish(Output *output) {
    if (output->joining == JOIN_TEXT) {
        return finish_text(output);
    }
    if (output->count == 0) {
        return NONE;
    }
    Value result = joined_parts(output);
    Value text = value_unwrap(output->text.vm, result);
    if (text.kind != VALUE_STR) {
        return is_failed(text) ? text : result;
    }
    return value_or(literal_eval(output->text.vm, value_text(text)), result);
}
