/* Reading the members of a Model, and what attrs and pydantic derive from a class's fields. */
#include "airflow/objects/model.h"

#include "airflow/objects/attributes.h"
#include "airflow/stated.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/literal.h"
#include "value/ops.h"
#include "value/str.h"

Value refuse_unstated(Vm *vm, const char *what, const char *key) {
    return raise_error(vm, &UnsupportedError, "%s is not known; add %s to the task file", what,
                       key);
}

/* The keys that together give `missing`, as "dag.id and task.id". NULL if some fact has none. */
static const char *keys_for(Vm *vm, Facts missing) {
    Buffer keys = {vm};
    for (Facts fact = 1; fact <= missing; fact <<= 1) {
        const char *key = fact_key((Fact)fact);
        if (!(missing & fact)) {
            continue;
        }
        if (!key) {
            return NULL;
        }
        buffer_printf(&keys, "%s%s", keys.length ? " and " : "", key);
    }
    return vm_string(vm, buffer_text(&keys));
}

static Value refuse_in_task_file(Vm *vm, Text read, Facts missing, const char *key) {
    key = key ? key : keys_for(vm, missing);
    if (!key) {
        return raise_error(vm, &UnsupportedError, "'%.*s' needs %s, which a task file cannot give",
                           TEXT_ARG(read), facts_describe(missing));
    }
    return refuse_unstated(vm, value_describe(vm, str_value(read)), key);
}

/* `key` is the task file's key for this very member, or NULL. */
static Value check_known(Vm *vm, const Context *context, Facts needs, const char *owner, Text name,
                         const char *key) {
    Facts missing = needs ? needs & context->scenario->unknown : 0;
    if (!missing) {
        return ABSENT;
    }
    key = key ? key : attribute_key(vm, context->scenario, missing, name);
    if (key && !is_absent(stated_find(context->scenario, text_of(key)))) {
        return ABSENT;
    }
    Value read = owner ? str_printf(vm, "%s.%.*s", owner, TEXT_ARG(name)) : str_value(name);
    if (is_failed(read)) {
        return FAILED;
    }
    if (context->options.stand_in) {
        Fact first = (Fact)(missing & (~missing + 1));
        return context->options.stand_in(vm, context->options.host, first, value_text(read));
    }
    if (is_task_file(context->scenario)) {
        return refuse_in_task_file(vm, value_text(read), missing, key);
    }
    return raise_error(vm, &UnsupportedError, "'%.*s' needs %s, which this task was not given",
                       TEXT_ARG(value_text(read)), facts_describe(missing));
}

Value context_unknown(Vm *vm, const Context *context, Facts needs, const char *owner, Text name) {
    return check_known(vm, context, needs, owner, name, NULL);
}

Value instance_of(Vm *vm, const Model *model, Context *context, const Value *values, size_t count) {
    if (vm_failed(vm)) {
        return FAILED;
    }
    Instance *instance =
        object_new(vm, &model->type, sizeof *instance + model->size * sizeof(Value));
    if (!instance) {
        return FAILED;
    }
    instance->context = context;
    instance->release = context ? context->scenario->release : NULL;
    for (size_t i = 0; i < count; i++) {
        instance->values[i] = values[i];
    }
    return object_value(instance);
}

Value instance_in(Vm *vm, const Model *model, const Release *release, const Value *values,
                  size_t count) {
    Value instance = instance_of(vm, model, NULL, values, count);
    if (!is_failed(instance)) {
        as_instance(instance)->release = release;
    }
    return instance;
}

static const Model *model_of(const Instance *instance) {
    return (const Model *)instance->object.type;
}

/* Templates get a copy of a list or dict, so that nothing they add to it is taken for the
 * scenario's. */
static Value read_stored_value(Vm *vm, MemberSource source, Value value) {
    if (source == FROM_VALUE && count_of(value) == 0) {
        return value.kind == VALUE_STR ? value : NONE;
    }
    if (is_absent(value)) {
        return source == FROM_LIST ? list_new(vm) : dict_new(vm);
    }
    return value_invoke(vm, value, "copy", NULL, 0);
}

static Value read_stored(Vm *vm, MemberSource source, const void *stored) {
    switch (source) {
    case FROM_TEXT:
        return str_value(*(const Text *)stored);
    case FROM_INT:
        return int_value(*(const int64_t *)stored);
    case FROM_BOOL:
        return bool_value(*(const bool *)stored);
    case FROM_DATETIME:
        return date_or_none(vm, *(const Timestamp *)stored, AS_DATETIME);
    case FROM_PENDULUM:
        return date_or_none(vm, *(const Timestamp *)stored, AS_PENDULUM);
    case FROM_COLUMN:
        return date_or_none(vm, *(const Timestamp *)stored, AS_DATETIME_IN_PENDULUM_UTC);
    default:
        break;
    }
    return read_stored_value(vm, source, *(const Value *)stored);
}

static Value make_member(Vm *vm, Instance *instance, const Member *member) {
    if (member->key && member->source != FROM_CREATOR && count_of(scenario_of(instance)->stated)) {
        Value stated = dict_find(scenario_of(instance)->stated, text_of(member->key));
        Instant date = 0;
        if (member->source == FROM_COLUMN && value_is_datetime(stated, &date)) {
            return read_stored(vm, FROM_COLUMN, &date);
        }
        if (!is_absent(stated)) {
            return stated;
        }
    }
    if (member->needs && (member->needs & scenario_of(instance)->unknown)) {
        Value unknown =
            check_known(vm, instance->context, member->needs, model_of(instance)->variable,
                        text_of(member->name), member->key);
        if (!is_absent(unknown)) {
            return unknown;
        }
    }
    switch (member->source) {
    case FROM_CREATOR:
        return member->key ? refuse_unstated(vm, member->name, member->key) : ABSENT;
    case FROM_LITERAL:
        return literal_eval(vm, text_of(member->text));
    case FROM_GETTER:
        return member->get(vm, instance);
    case FROM_KEY:
        return context_key(vm, instance->context, text_of(member->text));
    default:
        return read_stored(vm, member->source,
                           (const char *)scenario_of(instance) + member->offset);
    }
}

static Value member_at(Vm *vm, Instance *instance, size_t index) {
    if (is_absent(instance->values[index])) {
        Value value = make_member(vm, instance, &model_of(instance)->members[index]);
        if (is_failed(value)) {
            return FAILED;
        }
        instance->values[index] = value;
    }
    return instance->values[index];
}

static bool has_member(const Instance *instance, const Member *member) {
    ReleaseRange range = member->releases;
    return (!range.since && !range.before) || release_within(release_of(instance), range);
}

Value instance_member(Vm *vm, Instance *instance, Text name) {
    const Model *model = model_of(instance);
    for (size_t i = 0; i < model->size; i++) {
        if (text_is_name(name, model->members[i].name) &&
            has_member(instance, &model->members[i])) {
            return member_at(vm, instance, i);
        }
    }
    return ABSENT;
}

Value member_of_key(Vm *vm, const Instance *instance, const char *key, const char *name) {
    return member_of(vm, context_key(vm, instance->context, text_of(key)), name);
}

static Value lacking_member(Vm *vm, Value self, Text name) {
    const Instance *instance = as_instance(self);
    Value found = ABSENT;
    for (const Lacking *row = model_of(instance)->lacking; row && row->names; row++) {
        if (is_absent(found) && release_within(instance->release, row->releases)) {
            found = unsupported_member(vm, self, row->names, name);
        }
    }
    return found;
}

Value instance_getattr(Vm *vm, Value self, Text name) {
    /* Airflow's sandbox lets a single underscore through, to state that no two releases share. */
    if (text_starts_with(name, TEXT("_")) && !text_starts_with(name, TEXT("__"))) {
        return raise_error(vm, &UnsupportedError, "%s.%.*s would be private to Airflow",
                           self.object->type->name, TEXT_ARG(name));
    }
    Value member = instance_member(vm, as_instance(self), name);
    return is_absent(member) ? lacking_member(vm, self, name) : member;
}

static bool add_fields(Buffer *out, Instance *instance, const char *separator) {
    const Model *model = model_of(instance);
    const char *before = "";
    for (size_t i = 0; i < model->field_count; i++) {
        if (!has_member(instance, &model->members[i])) {
            continue;
        }
        buffer_printf(out, "%s%s=", before, model->members[i].name);
        before = separator;
        if (!buffer_add_repr(out, member_at(out->vm, instance, i))) {
            return false;
        }
    }
    return true;
}

Value instance_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_printf(&out, "%s(", self.object->type->name);
    add_fields(&out, as_instance(self), ", ");
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

/* A list of (name, value) tuples. */
static Value field_pairs(Vm *vm, Value self) {
    const Model *model = model_of(as_instance(self));
    Value pairs = list_new(vm);
    for (size_t i = 0; i < model->field_count; i++) {
        if (!has_member(as_instance(self), &model->members[i])) {
            continue;
        }
        Value pair[] = {str_value(text_of(model->members[i].name)),
                        member_at(vm, as_instance(self), i)};
        if (is_failed(pair[1]) || !list_append(vm, pairs, tuple_of(vm, pair, 2))) {
            return FAILED;
        }
    }
    return pairs;
}

static Value instance_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if ((op != OP_EQ && op != OP_NE) || !object_as(other, self.object->type)) {
        return ABSENT;
    }
    return answer_value(value_compare(vm, op, field_pairs(vm, self), field_pairs(vm, other)));
}

Value instance_hash(Vm *vm, Value self) {
    return value_hash(vm, instance_repr(vm, self));
}

const Class ATTRS_CLASS = {
    "object",
    .private_members = "__annotations__ __attrs_attrs__ __dict__ __match_args__ __module__ "
                       "__weakref__",
    .getattr = instance_getattr,
    .repr = instance_repr,
    .hash = refuse_hash,
    .compare = instance_compare,
};

const Class ROW_CLASS = {
    "Base",
    "sqlalchemy.orm.decl_api",
    .unsupported = "metadata registry",
    .private_members = PLAIN_PRIVATE_MEMBERS " __annotations__ __mapper__ __table__ __tablename__",
    .getattr = instance_getattr,
};

static Value pydantic_str(Vm *vm, Value self) {
    Buffer out = {vm};
    add_fields(&out, as_instance(self), " ");
    return buffer_value(&out);
}

static Value dump(Vm *vm, Value value);

static Value dump_items(Vm *vm, Value list) {
    Value dumped = list_new(vm);
    for (size_t i = 0; i < list.list->length; i++) {
        if (!vm_spend(vm, 1) || !list_append(vm, dumped, dump(vm, list.list->items[i]))) {
            return FAILED;
        }
    }
    return dumped;
}

static Value dump_fields(Vm *vm, Value self) {
    const Model *model = model_of(as_instance(self));
    Value dumped = dict_new(vm);
    for (size_t i = 0; i < model->field_count; i++) {
        if (!has_member(as_instance(self), &model->members[i])) {
            continue;
        }
        Value name = str_value(text_of(model->members[i].name));
        if (!dict_set(vm, dumped, name, dump(vm, member_at(vm, as_instance(self), i)))) {
            return FAILED;
        }
    }
    return dumped;
}

/* Models become dicts, in lists too. */
static Value dump(Vm *vm, Value value) {
    if (value.kind != VALUE_LIST && !object_as(value, &PYDANTIC_CLASS)) {
        return value;
    }
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value dumped = value.kind == VALUE_LIST ? dump_items(vm, value) : dump_fields(vm, value);
    vm_leave(vm);
    return dumped;
}

static Value model_dump(Vm *vm, Value self, const Value *args) {
    if (count_of(args[0]) > 0) {
        return raise_error(vm, &UnsupportedError, "model_dump() with options needs pydantic");
    }
    return dump(vm, self);
}

/* None of Airflow's models computes a field, or keeps fields that it does not declare. */
static Value computed_fields(Vm *vm, Value self) {
    return dict_new(vm);
}

static Value extra_fields(Vm *vm, Value self) {
    return NONE;
}

static const Property PYDANTIC_PROPERTIES[] = {
    {"model_computed_fields", computed_fields},
    {"model_extra", extra_fields},
    {NULL},
};

static const Builtin PYDANTIC_METHODS[] = {
    {"model_dump", "**options", model_dump},
    {"dict", "**options", model_dump},
    {NULL},
};

const Class PYDANTIC_CLASS = {
    "BaseModel",
    "pydantic.main",
    .properties = PYDANTIC_PROPERTIES,
    .methods = PYDANTIC_METHODS,
    .unsupported =
        "construct() copy() from_orm() json() model_config model_construct() "
        "model_copy() model_dump_json() model_fields model_fields_set "
        "model_json_schema() model_parametrized_name() model_post_init() model_rebuild() "
        "model_validate() model_validate_json() model_validate_strings() parse_file() parse_obj() "
        "parse_raw() schema() schema_json() update_forward_refs() validate()",
    .private_members = "__annotations__ __copy__ __deepcopy__ __dict__ __fields__ __fields_set__ "
                       "__getattr__ __iter__ __module__ __pydantic_fields__ __pydantic_private__ "
                       "__setstate__ __signature__ __slots__ __weakref__",
    .getattr = instance_getattr,
    .str = pydantic_str,
    .repr = instance_repr,
    .hash = refuse_hash,
    .iterate = field_pairs,
    .compare = instance_compare,
};
