/* macros.yaml and its dump: Python's values as events for libyaml's emitter, which lays them out.
 */
#include "airflow/macros/yaml_module.h"

#include <math.h>
#include <yaml.h>

#include "airflow/objects/model.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/type.h"

static const ErrorType RepresenterError = {"RepresenterError"};

/* libyaml's time for each event, and its own memory, which the arena does not count. */
enum { STEPS_PER_EVENT = 10 };

typedef struct {
    Vm *vm;
    yaml_emitter_t emitter;
    Value flow; /* default_flow_style: None puts only the innermost containers on one line */
    bool sorts_keys;
    Value seen; /* dict whose keys are the addresses of what has been written */
} Dumper;

/* `is_made` is what the event's initializer returned. */
static bool emit(Dumper *dumper, yaml_event_t *event, int is_made) {
    return ((is_made && yaml_emitter_emit(&dumper->emitter, event)) ||
            vm_fail(dumper->vm, &LimitError, "out of memory")) &&
           vm_spend(dumper->vm, STEPS_PER_EVENT);
}

/* A str has quotes if it would read as something else without them. */
static bool emit_scalar(Dumper *dumper, Value text, bool is_str) {
    bool may_be_plain = !is_failed(text) &&
                        (!is_str || plain_scalar_kind(dumper->vm, value_text(text)) == PLAIN_STR);
    if (vm_failed(dumper->vm)) {
        return false;
    }
    yaml_event_t event;
    return emit(dumper, &event,
                yaml_scalar_event_initialize(
                    &event, NULL, NULL, (const yaml_char_t *)(text.length ? text.bytes : ""),
                    (int)text.length, may_be_plain, true, YAML_PLAIN_SCALAR_STYLE));
}

static Value spell_float(Vm *vm, Value value) {
    if (!isfinite(value.real)) {
        return isnan(value.real) ? STR(".nan") : value.real > 0 ? STR(".inf") : STR("-.inf");
    }
    Value text = value_repr(vm, value);
    if (is_failed(text) || text_has_byte(value_text(text), '.')) {
        return text;
    }
    return str_replace(vm, text, "e", ".0e");
}

static bool is_sequence(Value value) {
    return value.kind == VALUE_LIST || value.kind == VALUE_TUPLE;
}

/* PyYAML writes an object that it meets again as an alias, and which objects Python shares is its
 * own affair. */
static bool note_first_sight(Dumper *dumper, const void *address) {
    Value key = int_value((int64_t)(intptr_t)address);
    if (!is_absent(dict_get(dumper->vm, dumper->seen, key))) {
        return vm_fail(dumper->vm, &UnsupportedError,
                       "YAML aliases for a value that appears twice");
    }
    return dict_set(dumper->vm, dumper->seen, key, NONE);
}

static bool emit_node(Dumper *dumper, Value value);

/* `items` is a list: a mapping's keys and values take turns in it. */
static bool emit_collection(Dumper *dumper, Value items, bool is_mapping) {
    bool is_flow = is_none(dumper->flow) || value_truth(dumper->vm, dumper->flow) == ANSWER_YES;
    for (size_t i = 0; is_none(dumper->flow) && i < items.list->length; i++) {
        is_flow = is_flow && !is_sequence(items.list->items[i]) &&
                  items.list->items[i].kind != VALUE_DICT;
    }
    yaml_event_t event;
    bool is_sound =
        emit(dumper, &event,
             is_mapping ? yaml_mapping_start_event_initialize(&event, NULL, NULL, true,
                                                              is_flow ? YAML_FLOW_MAPPING_STYLE
                                                                      : YAML_BLOCK_MAPPING_STYLE)
                        : yaml_sequence_start_event_initialize(
                              &event, NULL, NULL, true,
                              is_flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE));
    for (size_t i = 0; is_sound && i < items.list->length; i++) {
        is_sound = emit_node(dumper, items.list->items[i]);
    }
    return is_sound && emit(dumper, &event,
                            is_mapping ? yaml_mapping_end_event_initialize(&event)
                                       : yaml_sequence_end_event_initialize(&event));
}

static bool emit_dict(Dumper *dumper, Value dict) {
    Vm *vm = dumper->vm;
    Value keys = list_from(vm, dict);
    if (dumper->sorts_keys && !list_sort(vm, keys, ABSENT, false) && vm_catch(vm, &TypeError)) {
        keys = list_from(vm, dict);
    }
    Value items = list_new(vm);
    for (size_t i = 0; i < count_of(keys); i++) {
        list_append(vm, items, keys.list->items[i]);
        list_append(vm, items, value_getitem(vm, dict, keys.list->items[i]));
    }
    return !vm_failed(vm) && emit_collection(dumper, items, true);
}

static bool emit_container(Dumper *dumper, Value value) {
    if (value.kind == VALUE_DICT) {
        return note_first_sight(dumper, value.dict) && emit_dict(dumper, value);
    }
    bool is_empty_tuple = value.kind == VALUE_TUPLE && value.list->length == 0;
    return (is_empty_tuple || note_first_sight(dumper, value.list)) &&
           emit_collection(dumper, value, false);
}

static bool emit_node(Dumper *dumper, Value value) {
    Vm *vm = dumper->vm;
    Text type = text_of(value_type_name(value));
    if (value.kind == VALUE_STR && !value.markup) {
        return emit_scalar(dumper, value, true);
    }
    if (value.kind == VALUE_FLOAT) {
        return emit_scalar(dumper, spell_float(vm, value), false);
    }
    if (is_none(value) || is_integer(value)) {
        return emit_scalar(
            dumper, is_none(value) ? STR("null") : str_lower(vm, value_str(vm, value)), false);
    }
    if (text_is_one_of(type, "date datetime")) {
        /* Between brackets a time would need quotes, and so a tag. */
        bool is_in_block = dumper->flow.kind == VALUE_BOOL && !dumper->flow.integer;
        return (is_in_block || vm_fail(vm, &UnsupportedError, "a date in YAML's flow style")) &&
               note_first_sight(dumper, value.object) &&
               emit_scalar(dumper, value_str(vm, value), false);
    }
    if (!is_sequence(value) && value.kind != VALUE_DICT) {
        return vm_fail(vm,
                       text_is_one_of(type, "bytes set") ? &UnsupportedError : &RepresenterError,
                       "cannot represent an object of type %.*s", TEXT_ARG(type));
    }
    if (!vm_enter(vm)) {
        return false;
    }
    bool is_sound = emit_container(dumper, value);
    vm_leave(vm);
    return is_sound;
}

static int write_output(void *buffer, unsigned char *bytes, size_t size) {
    return buffer_add(buffer, (Text){(const char *)bytes, size});
}

static bool emit_document(Dumper *dumper, Value value, bool marks_start, bool marks_end) {
    yaml_event_t event;
    return emit(dumper, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING)) &&
           emit(dumper, &event,
                yaml_document_start_event_initialize(&event, NULL, NULL, NULL, !marks_start)) &&
           emit_node(dumper, value) &&
           emit(dumper, &event, yaml_document_end_event_initialize(&event, !marks_end)) &&
           emit(dumper, &event, yaml_stream_end_event_initialize(&event));
}

enum {
    DATA,
    FLOW_STYLE,
    SORT_KEYS,
    INDENT,
    WIDTH,
    ALLOW_UNICODE,
    EXPLICIT_START,
    EXPLICIT_END,
    OTHERS
};

static bool is_on(Vm *vm, Value option) {
    return !is_absent(option) && value_truth(vm, option) == ANSWER_YES;
}

static int number_option(Vm *vm, Value option) {
    int number = 0;
    if (is_integer(option)) {
        argument_c_int(vm, option, &number);
    } else if (is_given(option)) {
        vm_fail(vm, &UnsupportedError, "give yaml.dump() its indent and width as integers");
    }
    return number;
}

static Value dump(Vm *vm, Value self, const Value *args) {
    if (count_of(args[OTHERS]) > 0) {
        return raise_error(vm, &UnsupportedError, "yaml.dump() with the option %s",
                           value_describe(vm, args[OTHERS].dict->entries[0].key));
    }
    Dumper dumper = {vm, .flow = value_or(args[FLOW_STYLE], bool_value(false)),
                     .sorts_keys = is_absent(args[SORT_KEYS]) || is_on(vm, args[SORT_KEYS]),
                     .seen = dict_new(vm)};
    if (!yaml_emitter_initialize(&dumper.emitter)) {
        return raise_error(vm, &LimitError, "out of memory");
    }
    Buffer out = {vm};
    yaml_emitter_set_output(&dumper.emitter, write_output, &out);
    yaml_emitter_set_indent(&dumper.emitter, number_option(vm, args[INDENT]));
    yaml_emitter_set_width(&dumper.emitter, number_option(vm, args[WIDTH]));
    yaml_emitter_set_unicode(&dumper.emitter, is_on(vm, args[ALLOW_UNICODE]));
    emit_document(&dumper, args[DATA], is_on(vm, args[EXPLICIT_START]),
                  is_on(vm, args[EXPLICIT_END]));
    yaml_emitter_delete(&dumper.emitter);
    return buffer_value(&out);
}

static const Builtin YAML_FUNCTIONS[] = {
    {"dump",
     "data, *, default_flow_style?, sort_keys?, indent?, width?, allow_unicode?, explicit_start?, "
     "explicit_end?, **others",
     dump},
    {"safe_load", "stream", yaml_safe_load},
    {NULL},
};

static const char PYYAML_NAMES[] =
    "add_constructor add_implicit_resolver add_multi_constructor add_multi_representer "
    "add_path_resolver add_representer annotations compose compose_all composer constructor "
    "cyaml dump_all dumper emit emitter error events full_load full_load_all io load load_all "
    "loader nodes parse parser reader representer resolver safe_dump safe_dump_all safe_load_all "
    "scan scanner serialize serialize_all serializer tokens unsafe_load unsafe_load_all warnings";

/* Airflow's module hands every other name on to PyYAML's. */
static Value from_pyyaml(Vm *vm, Value self, Text name) {
    if (text_is(name, "TYPE_CHECKING")) {
        return bool_value(false);
    }
    bool is_class = name.length > 0 && name.data[0] >= 'A' && name.data[0] <= 'Z';
    if (is_class || text_is_one_of(name, PYYAML_NAMES)) {
        return raise_error(vm, &UnsupportedError,
                           "macros.yaml has dump and safe_load here, but not %.*s", TEXT_ARG(name));
    }
    return ABSENT;
}

static const Class YAML_MODULE = {
    "module", .methods = YAML_FUNCTIONS, .unsupported = "Any() BinaryIO() TextIO() cast()",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS, .getattr = from_pyyaml};

Value yaml_module_value(Vm *vm, Value unused) {
    static const Object MODULE = {&YAML_MODULE};
    return constant_value(&MODULE);
}
