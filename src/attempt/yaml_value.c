/* Builds values from libyaml's events. Each reader starts at its node's first event and stops at
 * its last. */
#include "attempt/yaml_value.h"

#include <yaml.h>

#include "airflow/scenario.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/str.h"

enum { DEEPEST_NOTED_KEY = 3 };

typedef struct {
    Vm *vm;
    Text bytes;
    YamlReading *reading;
    yaml_parser_t parser;
    yaml_event_t event;
    Value anchors;
    size_t copied; /* values that aliases have added */
} Reader;

/* Where a node stands. */
typedef struct {
    unsigned depth;
    Text path;
    bool all_text;
} Place;

static Value read_node(Reader *reader, Place place);

static Value fail_here(Reader *reader, const char *format, ...) PRINTF_LIKE(2);

static Value fail_here(Reader *reader, const char *format, ...) {
    if (!vm_failed(reader->vm)) {
        reader->reading->error_line = reader->event.start_mark.line + 1;
    }
    va_list arguments;
    va_start(arguments, format);
    vm_vfail(reader->vm, &ScenarioError, format, arguments);
    va_end(arguments);
    return FAILED;
}

const char *yaml_invisible_cause(Text bytes) {
    if (text_has(bytes, "\n\t")) {
        return "; indent with spaces, not tabs";
    }
    bool has_no_break_space = text_has(bytes, "\xC2\xA0");
    return has_no_break_space ? "; the file holds a no-break space, which is not a space to YAML"
                              : "";
}

static bool next_event(Reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (vm_failed(reader->vm) || yaml_parser_parse(&reader->parser, &reader->event)) {
        return !vm_failed(reader->vm);
    }
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        return vm_fail(reader->vm, &ScenarioError, "%s at byte %zu; save the file as UTF-8",
                       problem, parser->problem_offset);
    }
    reader->reading->error_line = parser->problem_mark.line + 1;
    return vm_fail(reader->vm, &ScenarioError, "not valid YAML: %s%s", problem,
                   yaml_invisible_cause(reader->bytes));
}

static Text scalar_text(const Reader *reader) {
    return (Text){(const char *)reader->event.data.scalar.value, reader->event.data.scalar.length};
}

static Value read_number(Vm *vm, Value text) {
    const char *digit = text.bytes + (text.length > 1 && text.bytes[0] == '-');
    if (*digit < '0' || *digit > '9') {
        return text;
    }
    Value number = json_decode(vm, value_text(text));
    return vm_catch(vm, &JSONDecodeError) ? text : number;
}

/* Refuses the words that are booleans in YAML 1.1 and text in YAML 1.2. */
static bool check_unambiguous(Reader *reader) {
    const char *word = (const char *)reader->event.data.scalar.value;
    bool is_yes = text_is_one_of(scalar_text(reader), "yes Yes YES on On ON");
    if (is_yes || text_is_one_of(scalar_text(reader), "no No NO off Off OFF")) {
        fail_here(reader, "a bare %s is ambiguous; write %s, or \"%s\" for the text", word,
                  is_yes ? "true" : "false", word);
    }
    return !vm_failed(reader->vm);
}

static Value read_scalar(Reader *reader, Place place) {
    Text text = scalar_text(reader);
    Value copy = str_copy(reader->vm, text);
    if (is_failed(copy) || !reader->event.data.scalar.plain_implicit ||
        reader->event.data.scalar.tag) {
        return copy;
    }
    if (text.length == 0 || text_is_one_of(text, "~ null Null NULL")) {
        return NONE;
    }
    /* Where only text can stand there is no doubt, unless an alias takes the value elsewhere. */
    if ((!place.all_text || reader->event.data.scalar.anchor) && !check_unambiguous(reader)) {
        return FAILED;
    }
    if (place.all_text) {
        return copy;
    }
    bool truth = text_is_one_of(text, "true True TRUE");
    return truth || text_is_one_of(text, "false False FALSE") ? bool_value(truth)
                                                              : read_number(reader->vm, copy);
}

static Value read_sequence(Reader *reader, Place place) {
    Value list = list_new(reader->vm);
    Place inner = {place.depth + 1, TEXT(""), place.all_text};
    while (next_event(reader) && reader->event.type != YAML_SEQUENCE_END_EVENT) {
        list_append(reader->vm, list, read_node(reader, inner));
    }
    return vm_failed(reader->vm) ? FAILED : list;
}

static Place enter_key(Reader *reader, Place place, Text key) {
    Place inner = {place.depth + 1, TEXT(""), place.all_text};
    inner.all_text |= place.depth == 0 && text_is_one_of(key, reader->reading->text_keys);
    if (place.depth == 0 || (place.path.length > 0 && place.depth < DEEPEST_NOTED_KEY)) {
        Buffer path = {reader->vm};
        buffer_add(&path, place.path);
        buffer_add_string(&path, place.depth > 0 ? "." : "");
        buffer_add(&path, key);
        inner.path = buffer_text(&path);
        dict_set(reader->vm, reader->reading->key_lines, str_value(inner.path),
                 int_value((int64_t)reader->event.start_mark.line + 1));
    }
    return inner;
}

/* The merge key: adds the members of one or several mappings that `dict` does not have. */
static void merge(Reader *reader, Value dict, Value source) {
    bool several = source.kind == VALUE_LIST;
    for (size_t i = 0; i < (several ? source.list->length : 1); i++) {
        Value other = several ? source.list->items[i] : source;
        if (other.kind != VALUE_DICT) {
            fail_here(reader, "<< takes a mapping, or a list of mappings");
            return;
        }
        for (size_t j = 0; j < other.dict->length; j++) {
            DictEntry entry = other.dict->entries[j];
            if (is_absent(dict_find(dict, value_text(entry.key)))) {
                dict_set(reader->vm, dict, entry.key, entry.value);
            }
        }
    }
}

/* `written` holds the keys that the mapping has spelled out so far. */
static void read_member(Reader *reader, Place place, Value dict, Value written) {
    if (reader->event.type != YAML_SCALAR_EVENT) {
        fail_here(reader, "a key must be text; put quotes around a template that starts with {{");
        return;
    }
    bool merges = reader->event.data.scalar.plain_implicit && text_is(scalar_text(reader), "<<");
    Value key = str_copy(reader->vm, scalar_text(reader));
    if (!is_absent(dict_find(written, value_text(key)))) {
        fail_here(reader, "the key '%.*s' appears twice; keep one", TEXT_ARG(value_text(key)));
    }
    Place inner = enter_key(reader, place, value_text(key));
    if (!dict_set(reader->vm, written, key, NONE) || !next_event(reader)) {
        return;
    }
    Value value = read_node(reader, inner);
    if (merges) {
        merge(reader, dict, value);
    } else {
        dict_set(reader->vm, dict, key, value);
    }
}

static Value read_mapping(Reader *reader, Place place) {
    Value dict = dict_new(reader->vm);
    Value written = dict_new(reader->vm);
    while (next_event(reader) && reader->event.type != YAML_MAPPING_END_EVENT) {
        read_member(reader, place, dict, written);
    }
    return vm_failed(reader->vm) ? FAILED : dict;
}

static bool check_depth(Reader *reader, unsigned depth) {
    if (depth > LIMIT_YAML_DEPTH) {
        fail_here(reader, "nested deeper than %d levels", LIMIT_YAML_DEPTH);
    }
    return !vm_failed(reader->vm);
}

/* A scenario's reader and its templates change values in place, so no two places may share one. */
static Value copy_value(Reader *reader, Value value, unsigned depth) {
    if (++reader->copied > LIMIT_YAML_ALIAS_VALUES) {
        return fail_here(reader, "aliases expand to more than %d values", LIMIT_YAML_ALIAS_VALUES);
    }
    if (value.kind == VALUE_LIST) {
        Value list = list_new(reader->vm);
        for (size_t i = 0; i < value.list->length && check_depth(reader, depth + 1); i++) {
            list_append(reader->vm, list, copy_value(reader, value.list->items[i], depth + 1));
        }
        return list;
    }
    if (value.kind == VALUE_DICT) {
        Value dict = dict_new(reader->vm);
        for (size_t i = 0; i < value.dict->length && check_depth(reader, depth + 1); i++) {
            DictEntry entry = value.dict->entries[i];
            dict_set(reader->vm, dict, entry.key, copy_value(reader, entry.value, depth + 1));
        }
        return dict;
    }
    return value;
}

static Value read_alias(Reader *reader, Place place) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    Value value = dict_find(reader->anchors, text_of(name));
    return is_absent(value) ? fail_here(reader, "no anchor &%s ends before this alias", name)
                            : copy_value(reader, value, place.depth);
}

static Value read_node(Reader *reader, Place place) {
    if (!check_depth(reader, place.depth)) {
        return FAILED;
    }
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_ALIAS_EVENT) {
        return read_alias(reader, place);
    }
    /* The other three events all begin with these two members. */
    const char *anchor = (const char *)reader->event.data.scalar.anchor;
    const char *tag = (const char *)reader->event.data.scalar.tag;
    if (tag && (type != YAML_SCALAR_EVENT || strcmp(tag, YAML_STR_TAG) != 0)) {
        return fail_here(reader,
                         "YAML tags other than !!str are not read; put the value in quotes");
    }
    Value name = anchor ? str_copy(reader->vm, text_of(anchor)) : ABSENT;
    Value value = type == YAML_SCALAR_EVENT           ? read_scalar(reader, place)
                  : type == YAML_SEQUENCE_START_EVENT ? read_sequence(reader, place)
                                                      : read_mapping(reader, place);
    return is_absent(name) || dict_set(reader->vm, reader->anchors, name, value) ? value : FAILED;
}

static Value read_stream(Reader *reader) {
    Value document = NONE;
    while (next_event(reader) && reader->event.type != YAML_STREAM_END_EVENT) {
        if (reader->event.type == YAML_DOCUMENT_START_EVENT && next_event(reader)) {
            size_t line = reader->event.start_mark.line + 1;
            Value next = read_node(reader, (Place){.path = TEXT("")});
            if (!is_none(document) && !is_none(next) && !vm_failed(reader->vm)) {
                fail_here(reader, "a second YAML document starts here; keep one");
                reader->reading->error_line = line;
            }
            document = is_none(next) ? document : next;
        }
    }
    return vm_failed(reader->vm) ? FAILED : document;
}

Value yaml_decode(Vm *vm, Text bytes, YamlReading *reading) {
    Reader reader = {vm, bytes, reading, .anchors = dict_new(vm)};
    reading->key_lines = dict_new(vm);
    reading->error_line = 0;
    if (!yaml_parser_initialize(&reader.parser)) {
        return raise_error(vm, &LimitError, "there is no memory for a YAML parser");
    }
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)bytes.data, bytes.length);
    Value document = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return document;
}
