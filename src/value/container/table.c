/* The hash table behind dicts and sets.
 *
 * Entries are kept in insertion order. A small table is searched in that order; a larger one has an
 * index of twice its capacity, probed linearly, whose slots hold an entry's position plus one.
 * Hashes never show, so they are not Python's. */
#include "value/classes.h"

enum { FIRST_CAPACITY = 4, LARGEST_UNINDEXED = 16, PROBES_PER_STEP = 8, HASHED_BYTES_PER_TICK = 8 };

static uint64_t mix(uint64_t hash) {
    static const uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * GOLDEN_RATIO;
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(Text bytes) {
    uint64_t hash = mix(bytes.length + 1);
    uint64_t word = 0;
    if (bytes.length < sizeof word) {
        for (size_t at = 0; at < bytes.length; at++) {
            word = word << 8 | (uint8_t)bytes.data[at];
        }
        return mix(hash ^ word);
    }
    size_t last = bytes.length - sizeof word; /* it may overlap the word before */
    for (size_t at = 0; at < last; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        hash = mix(hash ^ word);
    }
    memcpy(&word, bytes.data + last, sizeof word);
    return mix(hash ^ word);
}

static size_t first_slot(const Dict *dict, uint64_t hash) {
    return mix(hash) & (dict->capacity * 2 - 1);
}

static size_t next_slot(const Dict *dict, size_t slot) {
    return (slot + 1) & (dict->capacity * 2 - 1);
}

/* The slot on the path of `hash` that holds `content`; 0 finds a free one. */
static uint32_t *slot_holding(Vm *vm, const Dict *dict, uint64_t hash, size_t content) {
    size_t slot = first_slot(dict, hash);
    size_t probes = 0;
    while (dict->index[slot] != content) {
        slot = next_slot(dict, slot);
        probes++;
    }
    vm_charge(vm, probes / PROBES_PER_STEP);
    return &dict->index[slot];
}

static void fill_index(Vm *vm, Dict *dict) {
    memset(dict->index, 0, dict->capacity * 2 * sizeof *dict->index);
    for (size_t at = 0; at < dict->length; at++) {
        *slot_holding(vm, dict, dict->entries[at].hash, 0) = (uint32_t)at + 1;
    }
}

static bool grow(Vm *vm, Dict *dict) {
    size_t capacity = dict->capacity ? dict->capacity * 2 : FIRST_CAPACITY;
    bool is_indexed = capacity > LARGEST_UNINDEXED;
    DictEntry *entries = vm_alloc_for_copy(vm, capacity * sizeof *entries);
    uint32_t *index = is_indexed ? vm_alloc_for_copy(vm, capacity * 2 * sizeof *index) : NULL;
    if (!entries || (is_indexed && !index)) {
        return false;
    }
    vm_charge(vm, dict->length / 4); /* for filling the index */
    dict->entries =
        dict->length ? memcpy(entries, dict->entries, dict->length * sizeof *entries) : entries;
    dict->capacity = capacity;
    dict->index = index;
    if (is_indexed) {
        fill_index(vm, dict);
    }
    return true;
}

/* A search for the entries that have one hash. */
typedef struct {
    const Dict *dict;
    uint64_t hash;
    size_t at;     /* a slot of the index, or without one a position */
    size_t probes; /* in the index */
} Search;

static Search search_for(const Dict *dict, uint64_t hash) {
    return (Search){dict, hash, dict->index ? first_slot(dict, hash) : 0};
}

static inline DictEntry *next_candidate(Search *search) {
    const Dict *dict = search->dict;
    while (!dict->index && search->at < dict->length) {
        DictEntry *entry = &dict->entries[search->at++];
        if (entry->hash == search->hash) {
            return entry;
        }
    }
    while (dict->index && dict->index[search->at] != 0) {
        DictEntry *entry = &dict->entries[dict->index[search->at] - 1];
        search->at = next_slot(dict, search->at);
        search->probes++;
        if (entry->hash == search->hash) {
            return entry;
        }
    }
    return NULL;
}

static bool has_text_key(const DictEntry *entry, Text key) {
    return entry->key.kind == VALUE_STR && text_equal(value_text(entry->key), key);
}

static bool has_other_key(Vm *vm, const DictEntry *entry, Value key) {
    return !(key.kind == VALUE_STR && has_text_key(entry, value_text(key))) &&
           items_equal(vm, entry->key, key) == ANSWER_NO;
}

/* The entry for `key`, whose hash is left in `*hash`. NULL if there is none, or on failure. */
static DictEntry *find_entry(Vm *vm, Value dict, Value key, uint64_t *hash) {
    if (key.kind == VALUE_STR) { /* the usual key is spared the search for its class's slot */
        *hash = hash_bytes(value_text(key));
        vm_spend_ticks(vm, key.length / HASHED_BYTES_PER_TICK);
    } else {
        *hash = (uint64_t)value_hash(vm, key).integer;
    }
    if (vm_failed(vm)) {
        return NULL;
    }
    Search search = search_for(dict.dict, *hash);
    DictEntry *entry = next_candidate(&search);
    while (entry && has_other_key(vm, entry, key)) {
        entry = next_candidate(&search);
    }
    if (search.probes > PROBES_PER_STEP) { /* keys can be chosen to collide */
        vm_spend(vm, search.probes);
    }
    return vm_failed(vm) ? NULL : entry;
}

Value dict_new(Vm *vm) {
    Dict *dict = vm_alloc(vm, sizeof *dict);
    if (!dict) {
        return FAILED;
    }
    *dict = (Dict){NULL};
    return (Value){.kind = VALUE_DICT, .dict = dict};
}

Value dict_copy(Vm *vm, Value dict) {
    Value copy = dict_new(vm);
    const Dict *from = dict.dict;
    if (is_failed(copy) || !from->length) {
        return copy;
    }
    size_t index_size = from->index ? from->capacity * 2 * sizeof *from->index : 0;
    DictEntry *entries = vm_alloc_for_copy(vm, from->capacity * sizeof *entries);
    uint32_t *index = index_size ? vm_alloc_for_copy(vm, index_size) : NULL;
    if (!entries || (index_size && !index)) {
        return FAILED;
    }
    *copy.dict =
        (Dict){memcpy(entries, from->entries, from->length * sizeof *entries), from->length,
               from->capacity, index ? memcpy(index, from->index, index_size) : NULL};
    return copy;
}

bool dict_set(Vm *vm, Value dict, Value key, Value value) {
    uint64_t hash;
    DictEntry *entry = find_entry(vm, dict, key, &hash);
    if (entry) {
        entry->value = value;
        return true;
    }
    Dict *self = dict.dict;
    if (vm_failed(vm) || (self->length == self->capacity && !grow(vm, self))) {
        return false;
    }
    self->entries[self->length++] = (DictEntry){key, value, hash};
    if (self->index) {
        *slot_holding(vm, self, hash, 0) = (uint32_t)self->length;
    }
    return true;
}

Value dict_get(Vm *vm, Value dict, Value key) {
    const DictEntry *entry = find_entry(vm, dict, key, &(uint64_t){0});
    return value_if(!vm_failed(vm), entry ? entry->value : ABSENT);
}

static Value find_text(Value dict, Text key, size_t *steps) {
    if (dict.kind != VALUE_DICT || !dict.dict->length) {
        return ABSENT;
    }
    Search search = search_for(dict.dict, hash_bytes(key));
    const DictEntry *entry = next_candidate(&search);
    *steps = key.length / BYTES_PER_STEP;
    /* An object that hashes like this str is an instance of a subclass, such as an enum member. */
    while (entry && entry->key.kind != VALUE_OBJECT && !has_text_key(entry, key)) {
        entry = next_candidate(&search);
        *steps += key.length / BYTES_PER_STEP;
    }
    *steps += search.probes / PROBES_PER_STEP;
    return entry ? entry->value : ABSENT;
}

Value dict_find(Value dict, Text key) {
    return find_text(dict, key, &(size_t){0});
}

Value dict_look_up(Vm *vm, Value dict, Text key) {
    size_t steps = 0;
    Value value = find_text(dict, key, &steps);
    vm_charge(vm, steps);
    return value;
}

Value dict_remove(Vm *vm, Value dict, Value key) {
    DictEntry *entry = find_entry(vm, dict, key, &(uint64_t){0});
    if (!entry) {
        return value_if(!vm_failed(vm), ABSENT);
    }
    Dict *self = dict.dict;
    DictEntry removed = *entry;
    size_t following = --self->length - (size_t)(entry - self->entries);
    memmove(entry, entry + 1, following * sizeof *entry);
    self->removals++;
    if (self->index && !following) { /* no other entry was probed past the last one's slot */
        *slot_holding(vm, self, removed.hash, self->length + 1) = 0;
    } else if (self->index) {
        fill_index(vm, self);
        vm_spend(vm, self->capacity / PROBES_PER_STEP);
    }
    return value_if(!vm_failed(vm), removed.value);
}
