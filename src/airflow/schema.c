/* Validation by JSON Schema. The schema's own shape is checked first, so the keywords trust it.
 * A keyword that is not in the table only annotates, as in every draft. */
#include "airflow/schema.h"

#include <math.h>

#include "airflow/errors.h"
#include "airflow/objects/model.h"
#include "airflow/schema_text.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

static const char UNSUPPORTED_KEYWORDS[] =
    "$defs $dynamicRef $ref $schema dependentRequired dependentSchemas else if maxContains "
    "minContains patternProperties then unevaluatedItems unevaluatedProperties";

/* What a keyword's argument must be. */
typedef enum {
    ANYTHING,
    BOOLEAN,
    COUNT,
    NUMBER,
    POSITIVE,
    STRING,
    LIST,
    NAMES,
    TYPES,
    SCHEMA,
    SCHEMAS,
    SCHEMA_DICT
} Shape;

typedef struct {
    Value schema;
    Value argument;
    Value value;
    CompareOp op;
} Check;

typedef struct {
    const char *name;
    Shape shape;
    const char *type; /* of the values that it looks at; NULL for all */
    bool (*passes)(Vm *vm, const Check *check);
    CompareOp op;
} SchemaKeyword;

/* The checks below are false on failure too, which vm_failed tells apart. */
static bool conforms(Vm *vm, Value schema, Value value);

static bool has_type(Value value, Text type) {
    static const char *const NAMES_BY_KIND[VALUE_OBJECT + 1] = {
        [VALUE_NONE] = "null",          [VALUE_BOOL] = "boolean",
        [VALUE_INT] = "integer number", [VALUE_BIGINT] = "integer number",
        [VALUE_FLOAT] = "number",       [VALUE_STR] = "string",
        [VALUE_LIST] = "array",         [VALUE_DICT] = "object",
    };
    bool is_whole =
        value.kind == VALUE_FLOAT && isfinite(value.real) && value.real == floor(value.real);
    return text_is_one_of(type, NAMES_BY_KIND[is_whole ? VALUE_INT : value.kind]);
}

static bool compares(Vm *vm, CompareOp op, Value left, Value right) {
    return value_compare(vm, op, left, right) == ANSWER_YES;
}

/* JSON's equality, in which true is not 1. */
static bool is_same(Vm *vm, Value a, Value b) {
    if ((a.kind == VALUE_BOOL) != (b.kind == VALUE_BOOL) || !vm_spend(vm, 1) ||
        !compares(vm, OP_EQ, a, b) || !vm_enter(vm)) {
        return false;
    }
    bool same = true;
    for (size_t i = 0; same && i < count_of(a); i++) {
        same = a.kind == VALUE_LIST
                   ? is_same(vm, a.list->items[i], b.list->items[i])
                   : is_same(vm, a.dict->entries[i].value, dict_get(vm, b, a.dict->entries[i].key));
    }
    vm_leave(vm);
    return same;
}

static bool equals_any(Vm *vm, Value value, const Value *items, size_t count) {
    for (size_t i = 0; i < count && !vm_failed(vm); i++) {
        if (is_same(vm, value, items[i])) {
            return true;
        }
    }
    return false;
}

/* Scalars are found again by their hash. Only lists and dicts are compared in pairs. */
static bool has_no_repeat(Vm *vm, Value list) {
    Value scalars = dict_new(vm);
    Value others = list_new(vm);
    for (size_t i = 0; i < count_of(list) && !vm_failed(vm); i++) {
        Value item = list.list->items[i];
        bool is_scalar = item.kind == VALUE_STR || has_type(item, TEXT("number"));
        if (is_scalar ? !is_absent(dict_get(vm, scalars, item))
                      : equals_any(vm, item, others.list->items, count_of(others))) {
            return false;
        }
        if (is_scalar) {
            dict_set(vm, scalars, item, NONE);
        } else {
            list_append(vm, others, item);
        }
    }
    return true;
}

static bool passes_type(Vm *vm, const Check *check) {
    for (size_t i = 0; i < count_of(check->argument); i++) {
        if (has_type(check->value, value_text(check->argument.list->items[i]))) {
            return true;
        }
    }
    return check->argument.kind == VALUE_STR && has_type(check->value, value_text(check->argument));
}

static bool passes_enum(Vm *vm, const Check *check) {
    return equals_any(vm, check->value, check->argument.list->items, check->argument.list->length);
}

static bool passes_const(Vm *vm, const Check *check) {
    return is_same(vm, check->value, check->argument);
}

/* `op` is the comparison that breaks the rule, so that NaN passes, as in Python. */
static bool passes_bound(Vm *vm, const Check *check) {
    return !compares(vm, check->op, check->value, check->argument);
}

static bool passes_length(Vm *vm, const Check *check) {
    return !compares(vm, check->op, value_length(vm, check->value), check->argument);
}

static bool passes_multiple(Vm *vm, const Check *check) {
    if (check->argument.kind == VALUE_FLOAT) {
        return has_type(value_binary(vm, OP_DIV, check->value, check->argument), TEXT("integer"));
    }
    return value_truth(vm, value_binary(vm, OP_MOD, check->value, check->argument)) == ANSWER_NO;
}

static bool passes_pattern(Vm *vm, const Check *check) {
    return text_matches_pattern(vm, value_text(check->argument), value_text(check->value)) ==
           ANSWER_YES;
}

static bool passes_format(Vm *vm, const Check *check) {
    return text_has_format(vm, value_text(check->argument), value_text(check->value)) == ANSWER_YES;
}

static bool passes_unique(Vm *vm, const Check *check) {
    return !check->argument.integer || has_no_repeat(vm, check->value);
}

static bool passes_prefix_items(Vm *vm, const Check *check) {
    for (size_t i = 0; i < count_of(check->argument) && i < count_of(check->value); i++) {
        if (!conforms(vm, check->argument.list->items[i], check->value.list->items[i])) {
            return false;
        }
    }
    return true;
}

static bool passes_items(Vm *vm, const Check *check) {
    size_t first = count_of(dict_find(check->schema, TEXT("prefixItems")));
    for (size_t i = first; i < count_of(check->value); i++) {
        if (!conforms(vm, check->argument, check->value.list->items[i])) {
            return false;
        }
    }
    return true;
}

static bool passes_contains(Vm *vm, const Check *check) {
    for (size_t i = 0; i < count_of(check->value); i++) {
        if (conforms(vm, check->argument, check->value.list->items[i])) {
            return true;
        }
    }
    return false;
}

static bool passes_required(Vm *vm, const Check *check) {
    for (size_t i = 0; i < count_of(check->argument); i++) {
        if (is_absent(dict_get(vm, check->value, check->argument.list->items[i]))) {
            return false;
        }
    }
    return true;
}

static bool passes_properties(Vm *vm, const Check *check) {
    for (size_t i = 0; i < count_of(check->argument); i++) {
        const DictEntry *property = &check->argument.dict->entries[i];
        Value member = dict_get(vm, check->value, property->key);
        if (!is_absent(member) && !conforms(vm, property->value, member)) {
            return false;
        }
    }
    return true;
}

static bool passes_additional(Vm *vm, const Check *check) {
    Value properties = dict_find(check->schema, TEXT("properties"));
    for (size_t i = 0; i < count_of(check->value); i++) {
        const DictEntry *member = &check->value.dict->entries[i];
        bool is_additional =
            is_absent(properties) || is_absent(dict_get(vm, properties, member->key));
        if (is_additional && !conforms(vm, check->argument, member->value)) {
            return false;
        }
    }
    return true;
}

static bool passes_names(Vm *vm, const Check *check) {
    for (size_t i = 0; i < count_of(check->value); i++) {
        if (!conforms(vm, check->argument, check->value.dict->entries[i].key)) {
            return false;
        }
    }
    return true;
}

static size_t count_satisfied(Vm *vm, const Check *check) {
    size_t count = 0;
    for (size_t i = 0; i < count_of(check->argument); i++) {
        count += conforms(vm, check->argument.list->items[i], check->value);
    }
    return count;
}

static bool passes_all(Vm *vm, const Check *check) {
    return count_satisfied(vm, check) == count_of(check->argument);
}

static bool passes_any(Vm *vm, const Check *check) {
    return count_satisfied(vm, check) > 0;
}

static bool passes_one(Vm *vm, const Check *check) {
    return count_satisfied(vm, check) == 1;
}

static bool passes_not(Vm *vm, const Check *check) {
    return !conforms(vm, check->argument, check->value);
}

static const SchemaKeyword KEYWORDS[] = {
    {"type", TYPES, NULL, passes_type},
    {"enum", LIST, NULL, passes_enum},
    {"const", ANYTHING, NULL, passes_const},
    {"minimum", NUMBER, "number", passes_bound, OP_LT},
    {"maximum", NUMBER, "number", passes_bound, OP_GT},
    {"exclusiveMinimum", NUMBER, "number", passes_bound, OP_LE},
    {"exclusiveMaximum", NUMBER, "number", passes_bound, OP_GE},
    {"multipleOf", POSITIVE, "number", passes_multiple},
    {"minLength", COUNT, "string", passes_length, OP_LT},
    {"maxLength", COUNT, "string", passes_length, OP_GT},
    {"pattern", STRING, "string", passes_pattern},
    {"format", STRING, "string", passes_format},
    {"minItems", COUNT, "array", passes_length, OP_LT},
    {"maxItems", COUNT, "array", passes_length, OP_GT},
    {"uniqueItems", BOOLEAN, "array", passes_unique},
    {"prefixItems", SCHEMAS, "array", passes_prefix_items},
    {"items", SCHEMA, "array", passes_items},
    {"contains", SCHEMA, "array", passes_contains},
    {"minProperties", COUNT, "object", passes_length, OP_LT},
    {"maxProperties", COUNT, "object", passes_length, OP_GT},
    {"required", NAMES, "object", passes_required},
    {"properties", SCHEMA_DICT, "object", passes_properties},
    {"additionalProperties", SCHEMA, "object", passes_additional},
    {"propertyNames", SCHEMA, "object", passes_names},
    {"allOf", SCHEMAS, NULL, passes_all},
    {"anyOf", SCHEMAS, NULL, passes_any},
    {"oneOf", SCHEMAS, NULL, passes_one},
    {"not", SCHEMA, NULL, passes_not},
    {"title", STRING},
    {"description", STRING},
    {"examples", LIST},
    {"deprecated", BOOLEAN},
    {"readOnly", BOOLEAN},
    {"writeOnly", BOOLEAN},
};

static Value argument_of(Value schema, const SchemaKeyword *keyword) {
    return dict_find(schema, text_of(keyword->name));
}

/* The first keyword of `schema`, a dict, that `value` breaks, or NULL. */
static const SchemaKeyword *find_broken(Vm *vm, Value schema, Value value) {
    for (const SchemaKeyword *keyword = KEYWORDS; keyword < KEYWORDS + COUNT_OF(KEYWORDS);
         keyword++) {
        Check check = {schema, argument_of(schema, keyword), value, keyword->op};
        bool applies = keyword->passes && !is_absent(check.argument) &&
                       (!keyword->type || has_type(value, text_of(keyword->type)));
        if (applies && !keyword->passes(vm, &check)) {
            return keyword;
        }
    }
    return NULL;
}

static bool conforms(Vm *vm, Value schema, Value value) {
    if (schema.kind == VALUE_BOOL) {
        return schema.integer;
    }
    if (!vm_spend(vm, COUNT_OF(KEYWORDS)) || !vm_enter(vm)) {
        return false;
    }
    bool is_good = find_broken(vm, schema, value) == NULL;
    vm_leave(vm);
    return is_good;
}

static bool has_shape(Vm *vm, Value value, Shape shape);

static bool each_has_shape(Vm *vm, Value container, Shape shape) {
    for (size_t i = 0; i < count_of(container); i++) {
        Value item = container.kind == VALUE_LIST ? container.list->items[i]
                                                  : container.dict->entries[i].value;
        if (!vm_spend(vm, 1) || !has_shape(vm, item, shape)) {
            return false;
        }
    }
    return true;
}

static bool is_schema(Vm *vm, Value schema) {
    if (schema.kind != VALUE_DICT || !vm_spend(vm, COUNT_OF(KEYWORDS) + count_of(schema)) ||
        !vm_enter(vm)) {
        return schema.kind == VALUE_BOOL;
    }
    bool is_good = true;
    for (size_t i = 0; is_good && i < count_of(schema); i++) {
        Value name = schema.dict->entries[i].key;
        is_good = name.kind != VALUE_STR ||
                  !text_is_one_of(value_text(name), UNSUPPORTED_KEYWORDS) ||
                  vm_fail(vm, &UnsupportedError, "the JSON Schema keyword '%.*s' is not supported",
                          TEXT_ARG(value_text(name)));
    }
    for (size_t i = 0; is_good && i < COUNT_OF(KEYWORDS); i++) {
        Value argument = argument_of(schema, &KEYWORDS[i]);
        is_good = is_absent(argument) || has_shape(vm, argument, KEYWORDS[i].shape);
    }
    vm_leave(vm);
    return is_good;
}

static bool is_types(Vm *vm, Value value) {
    if (value.kind == VALUE_STR) {
        return text_is_one_of(value_text(value), "array boolean integer null number object string");
    }
    return count_of(value) > 0 && has_shape(vm, value, NAMES) && each_has_shape(vm, value, TYPES);
}

static bool has_shape(Vm *vm, Value value, Shape shape) {
    switch (shape) {
    case BOOLEAN:
        return value.kind == VALUE_BOOL;
    case COUNT:
        return has_type(value, TEXT("integer")) && compares(vm, OP_GE, value, int_value(0));
    case NUMBER:
        return has_type(value, TEXT("number"));
    case POSITIVE:
        return has_type(value, TEXT("number")) && compares(vm, OP_GT, value, int_value(0));
    case STRING:
        return value.kind == VALUE_STR;
    case LIST:
        return value.kind == VALUE_LIST;
    case NAMES:
        return value.kind == VALUE_LIST && each_has_shape(vm, value, STRING) &&
               has_no_repeat(vm, value);
    case TYPES:
        return is_types(vm, value);
    case SCHEMA:
        return is_schema(vm, value);
    case SCHEMAS:
        return value.kind == VALUE_LIST && count_of(value) > 0 && each_has_shape(vm, value, SCHEMA);
    case SCHEMA_DICT:
        return value.kind == VALUE_DICT && each_has_shape(vm, value, SCHEMA);
    default:
        return true;
    }
}

bool schema_validate(Vm *vm, Value schema, Value value) {
    if (!is_schema(vm, schema)) {
        return vm_fail(vm, &SchemaError, "%s is not a valid JSON Schema",
                       value_describe(vm, schema));
    }
    const SchemaKeyword *broken = find_broken(vm, schema, value);
    if (broken) {
        vm_fail(vm, &ParamValidationError, "%s does not satisfy %s: %s", value_describe(vm, value),
                broken->name, value_describe(vm, argument_of(schema, broken)));
    }
    return !vm_failed(vm);
}
