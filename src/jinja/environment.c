/* The environment's defaults, and the keyword arguments that change them. */
#include "jinja/environment.h"

#include <stddef.h>

#include "value/containers.h"
#include "value/iterator.h"
#include "value/ops.h"
#include "value/str.h"

/* The lexer tries each marker at every byte. */
enum { LONGEST_MARKER = 64 };

Environment environment_default(void) {
    return (Environment){
        .syntax = {TEXT("{%"), TEXT("%}"), TEXT("{{"), TEXT("}}"), TEXT("{#"), TEXT("#}"),
                   .newline_sequence = TEXT("\n")},
        .strict = true,
        .sandboxed = true,
        .optimized = true,
        .do_statement = true,
    };
}

typedef struct Option Option;

struct Option {
    const char *name;
    bool (*set)(Vm *vm, Environment *environment, const Option *option, Value value);
    size_t offset; /* of its field in the Environment */
};

static void *field_of(Environment *environment, const Option *option) {
    return (char *)environment + option->offset;
}

static bool refuse(Vm *vm, const Option *option, Value value) {
    return vm_fail(vm, &UnsupportedError, "the Jinja option %s=%s is not supported", option->name,
                   value_describe(vm, value));
}

static bool set_flag(Vm *vm, Environment *environment, const Option *option, Value value) {
    return argument_truth(vm, value, field_of(environment, option));
}

static bool set_marker(Vm *vm, Environment *environment, const Option *option, Value value) {
    if (value.kind != VALUE_STR || value.length == 0 || value.length > LONGEST_MARKER) {
        return refuse(vm, option, value);
    }
    *(Text *)field_of(environment, option) = value_text(value);
    return true;
}

static bool set_prefix(Vm *vm, Environment *environment, const Option *option, Value value) {
    *(Text *)field_of(environment, option) = (Text){NULL};
    return is_none(value) || set_marker(vm, environment, option, value);
}

static bool set_newline(Vm *vm, Environment *environment, const Option *option, Value value) {
    if (value.kind != VALUE_STR || !text_is_one_of(value_text(value), "\n \r\n \r")) {
        return vm_fail(vm, &AssertionError,
                       "'newline_sequence' must be one of '\\n', '\\r\\n', or '\\r'.");
    }
    return set_marker(vm, environment, option, value);
}

/* The list replaces Airflow's own, so `do` is gone unless it is named again. */
static bool set_extensions(Vm *vm, Environment *environment, const Option *option, Value value) {
    environment->do_statement = false;
    Value iterator = value_iterate(vm, value);
    for (Value item; iterator_take(vm, iterator, &item);) {
        Text name = item.kind == VALUE_STR ? value_text(item) : TEXT("");
        if (text_is_one_of(name, "jinja2.ext.do jinja2.ext.ExprStmtExtension")) {
            environment->do_statement = true;
        } else if (text_is_one_of(name,
                                  "jinja2.ext.loopcontrols jinja2.ext.LoopControlExtension")) {
            environment->loop_controls = true;
        } else {
            return refuse(vm, option, item);
        }
    }
    return !vm_failed(vm);
}

/* For what takes Python objects, or would make imports share their state. */
static bool keep_off(Vm *vm, Environment *environment, const Option *option, Value value) {
    return value_truth(vm, value) == ANSWER_NO || refuse(vm, option, value);
}

static bool never(Vm *vm, Environment *environment, const Option *option, Value value) {
    return refuse(vm, option, value);
}

static bool ignore(Vm *vm, Environment *environment, const Option *option, Value value) {
    return true;
}

static const Option OPTIONS[] = {
    {"block_start_string", set_marker, offsetof(Environment, syntax.block_start)},
    {"block_end_string", set_marker, offsetof(Environment, syntax.block_end)},
    {"variable_start_string", set_marker, offsetof(Environment, syntax.variable_start)},
    {"variable_end_string", set_marker, offsetof(Environment, syntax.variable_end)},
    {"comment_start_string", set_marker, offsetof(Environment, syntax.comment_start)},
    {"comment_end_string", set_marker, offsetof(Environment, syntax.comment_end)},
    {"line_statement_prefix", set_prefix, offsetof(Environment, syntax.line_statement_prefix)},
    {"line_comment_prefix", set_prefix, offsetof(Environment, syntax.line_comment_prefix)},
    {"newline_sequence", set_newline, offsetof(Environment, syntax.newline_sequence)},
    {"trim_blocks", set_flag, offsetof(Environment, syntax.trim_blocks)},
    {"lstrip_blocks", set_flag, offsetof(Environment, syntax.lstrip_blocks)},
    {"keep_trailing_newline", set_flag, offsetof(Environment, syntax.keep_trailing_newline)},
    {"autoescape", set_flag, offsetof(Environment, autoescape)},
    {"optimized", set_flag, offsetof(Environment, optimized)},
    {"extensions", set_extensions},
    {"finalize", keep_off},
    {"cache_size", keep_off},
    {"bytecode_cache", keep_off},
    {"enable_async", keep_off},
    {"loader", never},
    {"undefined", never},
    {"auto_reload", ignore},
};

static bool set_option(Vm *vm, Environment *environment, Value name, Value value) {
    for (size_t i = 0; name.kind == VALUE_STR && i < COUNT_OF(OPTIONS); i++) {
        if (text_is(value_text(name), OPTIONS[i].name)) {
            return OPTIONS[i].set(vm, environment, &OPTIONS[i], value);
        }
    }
    return vm_fail(vm, &TypeError, "Environment.__init__() got an unexpected keyword argument %s",
                   value_describe(vm, name));
}

bool environment_configure(Vm *vm, Environment *environment, Value options) {
    for (size_t i = 0; options.kind == VALUE_DICT && i < options.dict->length; i++) {
        const DictEntry *entry = &options.dict->entries[i];
        if (!set_option(vm, environment, entry->key, entry->value)) {
            return false;
        }
    }
    const Syntax *syntax = &environment->syntax;
    if (text_equal(syntax->variable_start, syntax->block_start) ||
        text_equal(syntax->variable_start, syntax->comment_start)) {
        return vm_fail(vm, &AssertionError,
                       "block, variable and comment start strings must be different.");
    }
    return !is_failed(options);
}
