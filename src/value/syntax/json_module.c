/* json.dumps and json.loads as a template calls them. */
#include "value/json.h"
#include "value/syntax/json.h"

static Value call_default(Vm *vm, Value value, void *context) {
    return value_call(vm, *(const Value *)context, &(Arguments){&value, 1});
}

static const char *separator_of(Vm *vm, Value separator) {
    if (separator.kind != VALUE_STR || text_has_byte(value_text(separator), '\0')) {
        vm_fail(vm, &UnsupportedError, "JSON separators must be plain strings");
        return NULL;
    }
    return vm_string(vm, value_text(separator));
}

static void read_separators(Vm *vm, Value argument, JsonOptions *options) {
    Value pair[2];
    if (is_given(argument) && value_unpack(vm, argument, pair, COUNT_OF(pair))) {
        options->item_separator = separator_of(vm, pair[0]);
        options->key_separator = separator_of(vm, pair[1]);
    }
}

static bool flag(Vm *vm, Value argument, bool fallback) {
    argument_truth(vm, argument, &fallback);
    return fallback;
}

static Value function_dumps(Vm *vm, Value self, const Value *args) {
    enum {
        OBJECT,
        SKIPKEYS,
        ENSURE_ASCII,
        CHECK_CIRCULAR,
        ALLOW_NAN,
        CLS,
        INDENT,
        SEPARATORS,
        DEFAULT,
        SORT_KEYS
    };
    if (is_given(args[CLS])) {
        return raise_error(vm, &UnsupportedError, "json.dumps(cls=...) is not supported");
    }
    Value fallback = args[DEFAULT];
    JsonOptions options = {
        .indent = args[INDENT],
        .sort_keys = flag(vm, args[SORT_KEYS], false),
        .keep_unicode = !flag(vm, args[ENSURE_ASCII], true),
        .refuse_nan = !flag(vm, args[ALLOW_NAN], true),
        .skip_keys = flag(vm, args[SKIPKEYS], false),
        .ignore_cycles = !flag(vm, args[CHECK_CIRCULAR], true),
        .fallback = is_given(fallback) ? call_default : NULL,
        .context = &fallback,
    };
    read_separators(vm, args[SEPARATORS], &options);
    return json_encode(vm, args[OBJECT], &options);
}

static Value document_of(Vm *vm, Value source) {
    source = value_base(vm, source);
    if (source.kind == VALUE_STR) {
        return source;
    }
    if (source.kind != VALUE_BYTES) {
        return raise_for_type(vm, "the JSON object must be str, bytes or bytearray, not %s",
                              source);
    }
    Text bytes = value_text(source);
    if (text_find(bytes, TEXT("\0"), 0) < 2 || text_starts_with(bytes, TEXT("\xFF\xFE")) ||
        text_starts_with(bytes, TEXT("\xFE\xFF"))) {
        return raise_error(vm, &UnsupportedError, "JSON in UTF-16 or UTF-32 is not supported");
    }
    size_t start = text_starts_with(bytes, UTF8_BOM) ? UTF8_BOM.length : 0;
    return bytes_decode(vm, bytes_value(text_from(bytes, start)), ABSENT, ABSENT);
}

static Value function_loads(Vm *vm, Value self, const Value *args) {
    enum { SOURCE, STRICT, FIRST_HOOK, HOOK_COUNT = 6 };
    Value document = document_of(vm, args[SOURCE]);
    for (size_t at = FIRST_HOOK; at < FIRST_HOOK + HOOK_COUNT; at++) {
        if (is_given(args[at])) {
            return raise_error(vm, &UnsupportedError, "json.loads with a hook is not supported");
        }
    }
    bool is_strict = flag(vm, args[STRICT], true);
    return vm_failed(vm) ? FAILED : json_decode_text(vm, value_text(document), !is_strict);
}

const Builtin JSON_FUNCTIONS[] = {
    {"dumps",
     "obj, *, skipkeys?, ensure_ascii?, check_circular?, allow_nan?, cls?, indent?, separators?, "
     "default?, sort_keys?",
     function_dumps},
    {"loads",
     "s, *, strict?, cls?, object_hook?, parse_float?, parse_int?, parse_constant?, "
     "object_pairs_hook?",
     function_loads},
    {NULL},
};
