/* Turning `$` tags into values. */
#include "airflow/tags.h"

#include "airflow/objects/params.h"
#include "airflow/objects/task.h"
#include "airflow/objects/xcom.h"
#include "time/pendulum/zoned.h"
#include "value/containers.h"
#include "value/ops.h"

static const Member LITERAL_MEMBERS[] = {{"value"}, {NULL}};

const Model LITERAL_VALUE = {
    {"LiteralValue", "airflow.sdk.definitions._internal.templater", &ATTRS_CLASS,
     .unsupported = "iter_references resolve"},
    MEMBERS(LITERAL_MEMBERS),
    .field_count = 1,
};

static Value build_tuple(Vm *vm, TagReader *reader, Value content) {
    return tuple_from(vm, content);
}

static Value build_int(Vm *vm, TagReader *reader, Value content) {
    return value_int(vm, content, ABSENT);
}

static Value build_float(Vm *vm, TagReader *reader, Value content) {
    return value_float(vm, content);
}

static Value build_datetime(Vm *vm, TagReader *reader, Value content) {
    if (reader->place == IN_PARAMS) {
        return raise_error(vm, &ValueError, "Airflow takes only JSON values as params");
    }
    return zoned_datetime_parse(vm, value_text(content));
}

static Value build_dict(Vm *vm, TagReader *reader, Value content) {
    Value dict = dict_new(vm);
    return dict_update(vm, dict, content) ? dict : FAILED;
}

static Value build_literal(Vm *vm, TagReader *reader, Value content) {
    return instance_of(vm, &LITERAL_VALUE, NULL, &content, 1);
}

static Value build_param(Vm *vm, TagReader *reader, Value content) {
    return param_new(vm, content);
}

static Value build_mapped(Vm *vm, TagReader *reader, Value content) {
    return xcom_mapped(vm, content);
}

static Value build_reference(Vm *vm, TagReader *reader, Value content) {
    Value task = dict_remove(vm, content, STR("task"));
    Value key = value_or(dict_remove(vm, content, STR("key")), STR(XCOM_RETURN_KEY));
    if (task.kind != VALUE_STR || key.kind != VALUE_STR || count_of(content) > 0) {
        return raise_error(vm, &ValueError, "it takes a task and an optional key, both text");
    }
    Value *referenced = &reader->scenario->task.referenced;
    *referenced = is_absent(*referenced) ? list_new(vm) : *referenced;
    if (!list_append(vm, *referenced, task)) {
        return FAILED;
    }
    bool knows_operator = !(reader->scenario->unknown & FACT_OTHER_TASKS) &&
                          !xcom_is_from_mapped_task(reader->scenario, value_text(task));
    return xcom_reference_new(
        vm, (XComReference){.dag_id = reader->scenario->dag.id,
                            .task_id = value_text(task),
                            .operator_name = knows_operator ? TEXT(UPSTREAM_OPERATOR) : TEXT(""),
                            .key = value_text(key)});
}

typedef struct {
    const char *name;
    Value (*build)(Vm *vm, TagReader *reader, Value content);
    ValueKind content; /* VALUE_ABSENT for any */
    const char *expected;
    TagPlace place; /* IN_DATA for all */
} Tag;

static const Tag TAGS[] = {
    {"$tuple", build_tuple, VALUE_LIST, "a list"},
    {"$int", build_int, VALUE_STR, "digits as text"},
    {"$float", build_float, VALUE_STR, "text such as \"nan\""},
    {"$datetime", build_datetime, VALUE_STR, "an ISO 8601 date as text"},
    {"$dict", build_dict, VALUE_LIST, "a list of pairs"},
    {"$literal", build_literal, VALUE_ABSENT, NULL, IN_FIELDS},
    {"$xcom", build_reference, VALUE_DICT, "an object", IN_FIELDS},
    {"$param", build_param, VALUE_DICT, "an object", IN_PARAMS},
    {"$mapped", build_mapped, VALUE_LIST, "a list", IN_XCOMS},
};

static const Tag *find_tag(Value value) {
    if (value.kind != VALUE_DICT || value.dict->length != 1) {
        return NULL;
    }
    Value key = value.dict->entries[0].key;
    for (size_t i = 0;
         key.kind == VALUE_STR && key.length > 0 && key.bytes[0] == '$' && i < COUNT_OF(TAGS);
         i++) {
        if (text_is(value_text(key), TAGS[i].name)) {
            return &TAGS[i];
        }
    }
    return NULL;
}

static Value build(Vm *vm, TagReader *reader, const Tag *tag, Value content) {
    if (tag->place != IN_DATA && tag->place != reader->place) {
        return raise_error_with(vm, &ScenarioError, bad_key(text_of(reader->key)),
                                "%s: %s cannot be used here", reader->key, tag->name);
    }
    if (tag->content != VALUE_ABSENT && content.kind != tag->content) {
        return raise_error_with(vm, &ScenarioError, bad_key(text_of(reader->key)),
                                "%s: %s must hold %s", reader->key, tag->name, tag->expected);
    }
    reader->saw_tag = true;
    Value value = tag->build(vm, reader, content);
    Text cause = vm->error.message;
    if (vm_catch_any(vm)) {
        return raise_error_with(vm, &ScenarioError, bad_key(text_of(reader->key)),
                                "%s: bad %s: %.*s", reader->key, tag->name, TEXT_ARG(cause));
    }
    return value;
}

static bool decode(Vm *vm, TagReader *reader, Value *value) {
    if (count_of(*value) == 0) {
        return true;
    }
    if (!tags_decode(vm, reader, *value)) {
        return false;
    }
    const Tag *tag = find_tag(*value);
    if (tag) {
        *value = build(vm, reader, tag, value->dict->entries[0].value);
    }
    return !is_failed(*value);
}

bool tags_decode(Vm *vm, TagReader *reader, Value container) {
    if (!vm_enter(vm)) {
        return false;
    }
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < count_of(container); i++) {
        is_sound = decode(vm, reader,
                          container.kind == VALUE_LIST ? &container.list->items[i]
                                                       : &container.dict->entries[i].value);
    }
    vm_leave(vm);
    return is_sound;
}
