/* The methods of str and bytes that change or test the case and class of characters.
 *
 * Python maps each character alone, with no regard to language or word breaks. Only the final sigma
 * looks at its neighbours. */
#include <unicase.h>
#include <unictype.h>

#include "base/scan.h"
#include "value/text/text.h"

typedef enum { CASE_SAME, CASE_LOWER, CASE_UPPER, CASE_TITLE, CASE_FOLDED } Case;

enum { CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2, LONGEST_MAPPING = 4 };

static Case case_of(Value self, uint32_t unit) {
    if (unit < UNICODE_FIRST_NON_ASCII || self.kind == VALUE_BYTES) {
        return unit >= 'a' && unit <= 'z'   ? CASE_LOWER
               : unit >= 'A' && unit <= 'Z' ? CASE_UPPER
                                            : CASE_SAME;
    }
    return uc_is_property_lowercase(unit)                 ? CASE_LOWER
           : uc_is_property_uppercase(unit)               ? CASE_UPPER
           : uc_is_general_category(unit, UC_CATEGORY_Lt) ? CASE_TITLE
                                                          : CASE_SAME;
}

/* Whether the nearest character on one side of `at`, marks and apostrophes aside, has a case. */
static bool has_cased_neighbour(Text text, size_t at, bool backwards) {
    while (backwards ? at > 0 : at < text.length) {
        uint32_t character = backwards ? unicode_previous(text, &at) : unicode_next(text, &at);
        if (!uc_is_property_case_ignorable(character)) {
            return uc_is_property_cased(character);
        }
    }
    return false;
}

static void add_mapped(Buffer *out, uint32_t character, Case wanted) {
    uint32_t mapped[LONGEST_MAPPING];
    size_t count = LONGEST_MAPPING;
    if (wanted == CASE_TITLE && !uc_is_property_cased(character)) {
        buffer_add_character(out, character);
        return;
    }
    (wanted == CASE_LOWER   ? u32_tolower
     : wanted == CASE_UPPER ? u32_toupper
     : wanted == CASE_TITLE ? u32_totitle
                            : u32_casefold)(&character, 1, NULL, NULL, mapped, &count);
    for (size_t at = 0; at < count; at++) {
        buffer_add_character(out, mapped[at]);
    }
}

/* Adds the unit between `start` and `end` in the case that is wanted. */
static void add_in_case(Buffer *out, Value self, uint32_t unit, size_t start, size_t end,
                        Case wanted) {
    Text text = value_text(self);
    bool is_ascii = unit < UNICODE_FIRST_NON_ASCII;
    if (wanted == CASE_SAME || (is_ascii ? !unicode_is_alpha(unit) : self.kind == VALUE_BYTES)) {
        buffer_add(out, text_slice(text, start, end));
    } else if (is_ascii) {
        bool lowers = wanted == CASE_LOWER || wanted == CASE_FOLDED;
        buffer_add_byte(out, (char)(lowers ? unit | ('a' - 'A') : unit & ~(uint32_t)('a' - 'A')));
    } else if (unit == CAPITAL_SIGMA && wanted == CASE_LOWER &&
               has_cased_neighbour(text, start, true) && !has_cased_neighbour(text, end, false)) {
        buffer_add_character(out, FINAL_SIGMA);
    } else {
        out->failed |= !vm_spend(out->vm, 1);
        add_mapped(out, unit, wanted);
    }
}

/* Chooses a unit's new case from its own, its predecessor's, and whether it comes first. */
typedef Case (*CaseRule)(Case own, Case previous, bool is_first);

static Case to_lower(Case own, Case previous, bool is_first) {
    return CASE_LOWER;
}

static Case to_upper(Case own, Case previous, bool is_first) {
    return CASE_UPPER;
}

/* Changes the case of the 26 letters from `first` on, in text that is all ASCII. */
static Value recase_ascii(Vm *vm, Value self, char first) {
    char *bytes = vm_alloc_for_copy(vm, self.length);
    if (!bytes || !vm_spend_ticks(vm, self.length / BYTES_PER_STEP)) {
        return FAILED;
    }
    scan_flip_case(bytes, value_text(self), first);
    return text_like(self, (Text){bytes, self.length});
}

static Value recase(Vm *vm, Value self, CaseRule rule) {
    bool is_uniform = rule == to_lower || rule == to_upper;
    if (is_uniform && self.kind == VALUE_STR &&
        scan_characters(vm, value_text(self)) == self.length) {
        return recase_ascii(vm, self, rule == to_lower ? 'A' : 'a');
    }
    if (is_failed(self) || !spend_on_characters(vm, self.length)) {
        return FAILED;
    }
    Buffer out = {vm};
    Case previous = CASE_SAME;
    for (size_t at = 0; at < self.length && !out.failed;) {
        size_t start = at;
        uint32_t unit = unit_next(self, &at);
        Case own = case_of(self, unit);
        add_in_case(&out, self, unit, start, at, rule(own, previous, start == 0));
        previous = own;
    }
    return buffer_like(self, &out);
}

static Case to_folded(Case own, Case previous, bool is_first) {
    return CASE_FOLDED;
}

static Case to_capitalized(Case own, Case previous, bool is_first) {
    return is_first ? CASE_TITLE : CASE_LOWER;
}

static Case to_title(Case own, Case previous, bool is_first) {
    return previous == CASE_SAME ? CASE_TITLE : CASE_LOWER;
}

static Case to_swapped(Case own, Case previous, bool is_first) {
    return own == CASE_LOWER ? CASE_UPPER : own == CASE_UPPER ? CASE_LOWER : CASE_SAME;
}

Value str_lower(Vm *vm, Value str) {
    return recase(vm, str, to_lower);
}

Value str_upper(Vm *vm, Value str) {
    return recase(vm, str, to_upper);
}

Value str_casefold(Vm *vm, Value str) {
    return recase(vm, str, to_folded);
}

static Value method_lower(Vm *vm, Value self, const Value *args) {
    return str_lower(vm, self);
}

static Value method_upper(Vm *vm, Value self, const Value *args) {
    return str_upper(vm, self);
}

static Value method_capitalize(Vm *vm, Value self, const Value *args) {
    return recase(vm, self, to_capitalized);
}

static Value method_title(Vm *vm, Value self, const Value *args) {
    return recase(vm, self, to_title);
}

static Value method_swapcase(Vm *vm, Value self, const Value *args) {
    return recase(vm, self, to_swapped);
}

/* Whether some unit has a case, and each that has one has the case that `rule` would give it. */
static Value follows_rule(Vm *vm, Value self, CaseRule rule) {
    bool any_cased = false;
    Case previous = CASE_SAME;
    if (!spend_on_characters(vm, self.length)) {
        return FAILED;
    }
    for (size_t at = 0; at < self.length;) {
        Case own = case_of(self, unit_next(self, &at));
        Case wanted = rule(own, previous, false);
        if (own != CASE_SAME && own != wanted && !(own == CASE_UPPER && wanted == CASE_TITLE)) {
            return bool_value(false);
        }
        any_cased |= own != CASE_SAME;
        previous = own;
    }
    return bool_value(any_cased);
}

static Value method_islower(Vm *vm, Value self, const Value *args) {
    return follows_rule(vm, self, to_lower);
}

static Value method_isupper(Vm *vm, Value self, const Value *args) {
    return follows_rule(vm, self, to_upper);
}

static Value method_istitle(Vm *vm, Value self, const Value *args) {
    return follows_rule(vm, self, to_title);
}

Value text_is_all(Vm *vm, Value self, bool (*belongs)(uint32_t)) {
    bool all = self.length > 0;
    size_t at = 0;
    while (all && at < self.length) {
        all = unit_is(self, unit_next(self, &at), belongs);
    }
    return value_if(spend_on_characters(vm, at), bool_value(all));
}

static Value method_isalnum(Vm *vm, Value self, const Value *args) {
    return text_is_all(vm, self, unicode_is_alnum);
}

static Value method_isalpha(Vm *vm, Value self, const Value *args) {
    return text_is_all(vm, self, unicode_is_alpha);
}

static Value method_isdigit(Vm *vm, Value self, const Value *args) {
    return text_is_all(vm, self, unicode_is_digit);
}

static Value method_isspace(Vm *vm, Value self, const Value *args) {
    return text_is_all(vm, self, unicode_is_space);
}

static Value method_isascii(Vm *vm, Value self, const Value *args) {
    size_t at = 0;
    while (at < self.length && (uint8_t)self.bytes[at] < UNICODE_FIRST_NON_ASCII) {
        at++;
    }
    return value_if(spend_on_bytes(vm, at), bool_value(at == self.length));
}

static const Builtin METHODS[] = {
    {"capitalize", "", method_capitalize}, {"isalnum", "", method_isalnum},
    {"isalpha", "", method_isalpha},       {"isascii", "", method_isascii},
    {"isdigit", "", method_isdigit},       {"islower", "", method_islower},
    {"isspace", "", method_isspace},       {"istitle", "", method_istitle},
    {"isupper", "", method_isupper},       {"lower", "", method_lower},
    {"swapcase", "", method_swapcase},     {"title", "", method_title},
    {"upper", "", method_upper},           {NULL},
};

const Class TEXT_CASING = {"text", .base = &TEXT_SHAPING, .methods = METHODS};
