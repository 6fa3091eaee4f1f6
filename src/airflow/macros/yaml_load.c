/* yaml.safe_load, with the types of YAML 1.1: `no` is False, 010 is 8 and 12:30 is 750. */
#include <yaml.h>

#include "airflow/macros/yaml_module.h"
#include "airflow/schema_text.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"

static const ErrorType ComposerError = {"ComposerError"}, ConstructorError = {"ConstructorError"},
                       ParserError = {"ParserError"}, ReaderError = {"ReaderError"},
                       ScannerError = {"ScannerError"};

#define SIXTIES "(:[0-5]?[0-9])+"
#define EXPONENT "([eE][-+][0-9]+)?"

static const struct {
    PlainScalar kind;
    const char *pattern;
} NUMERIC_SCALARS[] = {
    {PLAIN_INT, "^[-+]?(0b[01_]+|0[0-7_]*|0x[0-9a-fA-F_]+|[1-9][0-9_]*(" SIXTIES ")?)$"},
    {PLAIN_FLOAT,
     "^([-+]?[0-9][0-9_]*(\\.[0-9_]*" EXPONENT "|" SIXTIES "\\.[0-9_]*)|\\.[0-9][0-9_]*" EXPONENT
     "|[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN))$"},
    {PLAIN_TIMESTAMP,
     "^[0-9]{4}-([0-9]{2}-[0-9]{2}|[0-9]{1,2}-[0-9]{1,2}([Tt]|[ \\t]+)[0-9]{1,2}(:[0-9]{2}){2}"
     "(\\.[0-9]*)?([ \\t]*(Z|[-+][0-9]{1,2}(:[0-9]{2})?))?)$"},
};

PlainScalar plain_scalar_kind(Vm *vm, Text text) {
    if (text.length == 0 || text_is_one_of(text, "~ null Null NULL")) {
        return PLAIN_NULL;
    }
    if (text_is_one_of(text, "yes Yes YES true True TRUE on On ON")) {
        return PLAIN_TRUE;
    }
    if (text_is_one_of(text, "no No NO false False FALSE off Off OFF")) {
        return PLAIN_FALSE;
    }
    bool may_be_numeric = is_among(text.data[0], "+-.0123456789");
    for (size_t i = 0; may_be_numeric && i < COUNT_OF(NUMERIC_SCALARS); i++) {
        if (text_matches_pattern(vm, text_of(NUMERIC_SCALARS[i].pattern), text) == ANSWER_YES) {
            return NUMERIC_SCALARS[i].kind;
        }
    }
    return text_is_one_of(text, "<< =") ? PLAIN_SPECIAL : PLAIN_STR;
}

static Value read_digits(Vm *vm, Text digits, PlainScalar kind) {
    if (kind == PLAIN_FLOAT) {
        bool is_named = digits.length == 4 && digits.data[0] == '.' && digits.data[1] > '9';
        return float_parse(vm, text_from(digits, is_named ? 1 : 0));
    }
    if (text_starts_with(digits, TEXT("0x")) || text_starts_with(digits, TEXT("0b"))) {
        return int_parse(vm, digits, 0);
    }
    return int_parse(vm, digits, text_starts_with(digits, TEXT("0")) ? 8 : 10);
}

static Value read_number(Vm *vm, Value text, PlainScalar kind) {
    bool is_negative = text.bytes[0] == '-';
    text = str_replace(vm, text, "_", "");
    text = value_invoke(vm, text, "lstrip", (Value[]){STR("+-")}, 1);
    Value parts = value_invoke(vm, text, "split", (Value[]){STR(":")}, 1);
    Value number = int_value(0);
    Value weight = int_value(1);
    for (size_t i = count_of(parts); i > 0 && !vm_failed(vm); i--) {
        Text digits = value_text(parts.list->items[i - 1]);
        Value part = kind == PLAIN_INT && count_of(parts) > 1 ? int_parse(vm, digits, 10)
                                                              : read_digits(vm, digits, kind);
        number = value_binary(vm, OP_ADD, number, value_binary(vm, OP_MUL, part, weight));
        weight = value_binary(vm, OP_MUL, weight, int_value(60));
    }
    if (vm_failed(vm)) {
        return FAILED;
    }
    return is_negative ? value_unary(vm, OP_NEG, number) : number;
}

static Value read_timestamp(Vm *vm, Text text) {
    Value date = datetime_fromisoformat(vm, text);
    if (text.length == strlen("2026-01-20")) {
        return value_invoke(vm, date, "date", NULL, 0);
    }
    return vm_catch(vm, &ValueError)
               ? raise_error(vm, &UnsupportedError, "a YAML timestamp that is not ISO 8601")
               : date;
}

typedef struct {
    Vm *vm;
    yaml_parser_t parser;
    yaml_event_t event;
    Value anchors;
} Loader;

static bool next_event(Loader *loader) {
    yaml_event_delete(&loader->event);
    if (vm_failed(loader->vm) || yaml_parser_parse(&loader->parser, &loader->event)) {
        return !vm_failed(loader->vm) && vm_spend(loader->vm, 1);
    }
    yaml_error_type_t error = loader->parser.error;
    const ErrorType *type = error == YAML_SCANNER_ERROR  ? &ScannerError
                            : error == YAML_PARSER_ERROR ? &ParserError
                            : error == YAML_READER_ERROR ? &ReaderError
                                                         : &LimitError;
    return vm_fail(loader->vm, type, "%s",
                   loader->parser.problem ? loader->parser.problem : "out of memory");
}

static Value read_scalar(Loader *loader) {
    Vm *vm = loader->vm;
    const yaml_event_t *event = &loader->event;
    Value text =
        str_copy(vm, (Text){(const char *)event->data.scalar.value, event->data.scalar.length});
    if (is_failed(text) || event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        return text;
    }
    PlainScalar kind = plain_scalar_kind(vm, value_text(text));
    switch (kind) {
    case PLAIN_STR:
        return text;
    case PLAIN_NULL:
        return NONE;
    case PLAIN_TRUE:
    case PLAIN_FALSE:
        return bool_value(kind == PLAIN_TRUE);
    case PLAIN_TIMESTAMP:
        return read_timestamp(vm, value_text(text));
    case PLAIN_SPECIAL:
        return raise_error(vm, &UnsupportedError, "YAML's merge and value keys");
    default:
        return read_number(vm, text, kind);
    }
}

static Value read_node(Loader *loader, unsigned depth);

static void read_items(Loader *loader, Value container, unsigned depth) {
    Vm *vm = loader->vm;
    while (next_event(loader) && loader->event.type != YAML_SEQUENCE_END_EVENT &&
           loader->event.type != YAML_MAPPING_END_EVENT) {
        Value item = read_node(loader, depth);
        if (container.kind == VALUE_LIST) {
            list_append(vm, container, item);
        } else if (item.kind == VALUE_LIST || item.kind == VALUE_DICT) {
            vm_fail(vm, &ConstructorError, "found unhashable key");
        } else if (next_event(loader)) {
            dict_set(vm, container, item, read_node(loader, depth));
        }
    }
}

static Value read_node(Loader *loader, unsigned depth) {
    Vm *vm = loader->vm;
    yaml_event_type_t type = loader->event.type;
    if (type == YAML_ALIAS_EVENT) {
        Value value =
            dict_find(loader->anchors, text_of((const char *)loader->event.data.alias.anchor));
        return is_absent(value) ? raise_error(vm, &ComposerError, "found undefined alias") : value;
    }
    /* The other three events all begin with an anchor and a tag. */
    const char *anchor = (const char *)loader->event.data.scalar.anchor;
    if (loader->event.data.scalar.tag) {
        return raise_error(vm, &UnsupportedError, "YAML tags");
    }
    if (depth > LIMIT_YAML_DEPTH) {
        return raise_error(vm, &LimitError, "YAML nested deeper than %d levels", LIMIT_YAML_DEPTH);
    }
    if (anchor && !is_absent(dict_find(loader->anchors, text_of(anchor)))) {
        return raise_error(vm, &ComposerError, "found duplicate anchor");
    }
    Value value = type == YAML_SCALAR_EVENT           ? read_scalar(loader)
                  : type == YAML_SEQUENCE_START_EVENT ? list_new(vm)
                                                      : dict_new(vm);
    if (anchor) {
        dict_set(vm, loader->anchors, str_copy(vm, text_of(anchor)), value);
    }
    if (type != YAML_SCALAR_EVENT) {
        read_items(loader, value, depth + 1);
    }
    return vm_failed(vm) ? FAILED : value;
}

static Value read_stream(Loader *loader) {
    Value document = ABSENT;
    while (next_event(loader) && loader->event.type != YAML_STREAM_END_EVENT) {
        if (loader->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        if (!is_absent(document)) {
            return raise_error(loader->vm, &ComposerError,
                               "expected a single document in the stream");
        }
        document = next_event(loader) ? read_node(loader, 0) : FAILED;
    }
    return vm_failed(loader->vm) ? FAILED : value_or(document, NONE);
}

Value yaml_safe_load(Vm *vm, Value self, const Value *args) {
    Value text = args[0];
    if ((text.kind != VALUE_STR && text.kind != VALUE_BYTES) || text.markup) {
        return raise_error(vm, text.kind == VALUE_OBJECT ? &UnsupportedError : &TypeError,
                           "a string or stream input is required");
    }
    Loader loader = {vm, .anchors = dict_new(vm)};
    if (!vm_spend(vm, text.length) || !yaml_parser_initialize(&loader.parser)) {
        return raise_error(vm, &LimitError, "out of memory");
    }
    yaml_parser_set_input_string(
        &loader.parser, (const unsigned char *)(text.length ? text.bytes : ""), text.length);
    Value value = read_stream(&loader);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return value;
}
