/* Text to numbers: int() and float() of a str. */
#include <math.h>
#include <strings.h>
#include <unictype.h>

#include "value/number/arithmetic.h"
#include "value/unicode.h"

int digit_value(char character) {
    int letter = character | ('a' - 'A');
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + DECIMAL : LARGEST_BASE;
}

static bool is_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static char to_ascii(uint32_t character) {
    if (character && character < UNICODE_FIRST_NON_ASCII) {
        return (char)character;
    }
    int digit = uc_decimal_value(character);
    return (char)(digit >= 0 ? '0' + digit : unicode_is_space(character) ? ' ' : '?');
}

/* A stripped copy with the digits and spaces of every script as ASCII, or NULL. */
static char *simplify(Vm *vm, Text text) {
    char *copy = spend_on_bytes(vm, text.length) ? vm_alloc(vm, text.length + 1) : NULL;
    if (!copy) {
        return NULL;
    }
    char *end = copy;
    for (size_t at = 0; at < text.length;) {
        *end = to_ascii(unicode_next(text, &at));
        end += end > copy || !is_blank(*end);
    }
    while (end > copy && is_blank(end[-1])) {
        end--;
    }
    *end = '\0';
    return copy;
}

/* Removes each underscore that stands between two digits. Any other one is left to be refused. */
static void drop_underscores(char *string, int base) {
    char *to = string;
    for (const char *from = string; *from; from++) {
        if (*from != '_' || to == string || digit_value(to[-1]) >= base ||
            digit_value(from[1]) >= base) {
            *to++ = *from;
        }
    }
    *to = '\0';
}

static size_t count_digits(const char *string, int base) {
    size_t count = 0;
    while (digit_value(string[count]) < base) {
        count++;
    }
    return count;
}

static char *after_sign(char *string) {
    return string + (*string == '+' || *string == '-');
}

static int prefix_base(const char *string) {
    int letter = string[0] == '0' ? string[1] | ('a' - 'A') : 0;
    return letter == 'x' ? HEXADECIMAL : letter == 'o' ? OCTAL : letter == 'b' ? BINARY : 0;
}

Value int_parse(Vm *vm, Text text, int base) {
    char *string = simplify(vm, text);
    if (!string) {
        return FAILED;
    }
    char *digits = after_sign(string);
    int prefixed = prefix_base(digits);
    int radix = base ? base : prefixed ? prefixed : DECIMAL;
    if (prefixed == radix) {
        digits += digits[2] == '_' ? 3 : 2;
    }
    drop_underscores(digits, radix);
    size_t count = count_digits(digits, radix);
    bool looks_octal = !base && !prefixed && digits[0] == '0' && strspn(digits, "0") < count;
    if (!count || digits[count] || looks_octal) {
        return raise_error_with(vm, &ValueError, unparsable(text),
                                "invalid literal for int() with base %d: %s", base,
                                value_describe(vm, str_value(text)));
    }
    if (count > MOST_INT_DIGITS && (radix & (radix - 1))) {
        return raise_error(
            vm, &ValueError,
            "Exceeds the limit (%d digits) for integer string conversion: value has %zu digits",
            MOST_INT_DIGITS, count);
    }
    Value magnitude = int_from_digits(vm, (Text){digits, count}, radix);
    return *string == '-' ? value_unary(vm, OP_NEG, magnitude) : magnitude;
}

static bool is_decimal(char *at) {
    size_t whole = count_digits(at, DECIMAL);
    at += whole + (at[whole] == '.');
    size_t fraction = count_digits(at, DECIMAL);
    at += fraction;
    if (!whole && !fraction) {
        return false;
    }
    if (*at != 'e' && *at != 'E') {
        return !*at;
    }
    at = after_sign(at + 1);
    return *at && !at[count_digits(at, DECIMAL)];
}

Value float_parse(Vm *vm, Text text) {
    char *string = simplify(vm, text);
    if (!string) {
        return FAILED;
    }
    char *body = after_sign(string);
    drop_underscores(body, DECIMAL);
    if (is_decimal(body) || !strcasecmp(body, "inf") || !strcasecmp(body, "infinity") ||
        !strcasecmp(body, "nan")) {
        return float_value(decimal_read(string, NULL));
    }
    return raise_error_with(vm, &ValueError, unparsable(text),
                            "could not convert string to float: %s",
                            value_describe(vm, str_value(text)));
}
