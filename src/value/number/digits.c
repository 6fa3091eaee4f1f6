/* Numbers to digits. Floats get theirs from the C library, in the C locale, and are laid out here.
 */
#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "value/number/arithmetic.h"

enum {
    DEFAULT_PRECISION = 6,
    MOST_SIGNIFICANT = 770, /* no double has more significant digits than this */
    MOST_DECIMALS = 1074,   /* nor more decimals */
    LONGEST_WHOLE_PART = DBL_MAX_10_EXP + 12,
    SMALLEST_FIXED_EXPONENT = -4,
    STEPS_PER_TRIAL = 10,        /* printing a float and reading it back */
    LARGEST_FIXED_EXPONENT = 15, /* in a repr */
};

static bool add_bit_groups(Buffer *out, Value integer, unsigned width) {
    size_t bits = int_bit_length(integer);
    for (size_t group = bits ? (bits + width - 1) / width : 1; group-- > 0 && !out->failed;) {
        buffer_add_byte(out, "0123456789abcdef"[int_bits(integer, group * width, width)]);
    }
    return !out->failed;
}

bool buffer_add_integer(Buffer *out, Value integer, int base) {
    if (base == DECIMAL && integer.kind == VALUE_BIGINT) {
        return buffer_add_decimal_bigint(out, integer);
    }
    bool is_negative = int_sign(integer) < 0;
    if (is_negative) {
        buffer_add_byte(out, '-');
    }
    if (base != DECIMAL) {
        return add_bit_groups(out, integer, (unsigned)__builtin_ctz((unsigned)base));
    }
    DigitRoom room;
    uint64_t magnitude = is_negative ? -(uint64_t)integer.integer : (uint64_t)integer.integer;
    return buffer_add(out, text_of_number(magnitude, &room));
}

double decimal_read(const char *string, char **end) {
    return g_ascii_strtod(string, end);
}

static void print_double(char *room, size_t size, char type, int precision, double magnitude) {
    char format[sizeof "%.-2147483648f"];
    snprintf(format, sizeof format, "%%.%d%c", precision, type);
    g_ascii_formatd(room, (int)size, format, magnitude);
}

/* d.ddd * 10**exponent. Digits past `count` are zeros. */
typedef struct {
    char digits[MOST_SIGNIFICANT + sizeof ".e-308"];
    int count;
    int exponent;
} Digits;

static void round_to_digits(Digits *out, double magnitude, int count) {
    out->count = count < MOST_SIGNIFICANT ? count : MOST_SIGNIFICANT;
    print_double(out->digits, sizeof out->digits, 'e', out->count - 1, magnitude);
    out->exponent = (int)strtol(strchr(out->digits, 'e') + 1, NULL, DECIMAL);
    memmove(out->digits + 1, out->digits + 2, (size_t)out->count - 1);
}

static bool reads_back(const Digits *digits, double magnitude) {
    char string[DBL_DECIMAL_DIG + sizeof "e-2147483648"];
    snprintf(string, sizeof string, "%.*se%d", digits->count, digits->digits,
             digits->exponent - digits->count + 1);
    return decimal_read(string, NULL) == magnitude;
}

/* Most floats in templates are short decimals, which one exact division confirms. */
static bool find_short_decimal(Digits *out, double magnitude) {
    static const double LARGEST = 1e15;
    double scale = 1;
    for (int places = 0; places <= DBL_DIG && magnitude * scale < LARGEST; places++) {
        double whole = rint(magnitude * scale);
        if (whole / scale == magnitude) {
            DigitRoom room;
            Text digits = text_of_number((uint64_t)whole, &room);
            out->count = (int)digits.length;
            out->exponent = out->count - 1 - places;
            memcpy(out->digits, digits.data, digits.length);
            return true;
        }
        scale *= DECIMAL;
    }
    return false;
}

/* Up to DBL_DIG digits always survive in a normal float, so the search starts there. Above a power
 * of two floats are further apart, so the next decimal up may read back where the nearest fails. */
static void find_shortest(Vm *vm, Digits *out, double magnitude) {
    if (find_short_decimal(out, magnitude)) {
        return;
    }
    for (int count = isnormal(magnitude) ? DBL_DIG : 1; count < DBL_DECIMAL_DIG; count++) {
        vm_charge(vm, STEPS_PER_TRIAL);
        round_to_digits(out, magnitude, count);
        if (reads_back(out, magnitude) ||
            (out->digits[count - 1]++ < '9' && reads_back(out, magnitude))) {
            return;
        }
    }
    round_to_digits(out, magnitude, DBL_DECIMAL_DIG);
}

/* Adds the digits from position `start`, which may be negative, up to `end`. */
static void add_digits(Buffer *out, const Digits *digits, int64_t start, int64_t end) {
    char *room = buffer_extend(out, (size_t)(end - start));
    for (int64_t at = start; room && at < end; at++) {
        *room++ = (char)(at >= 0 && at < digits->count ? digits->digits[at] : '0');
    }
}

/* Shows `shown` significant digits, `whole` of them before the point. */
static void add_mantissa(Buffer *out, const Digits *digits, int whole, int64_t shown,
                         bool with_point) {
    add_digits(out, digits, whole > 0 ? 0 : whole - 1, whole);
    if (shown > whole || with_point) {
        buffer_add_byte(out, '.');
    }
    if (shown > whole) {
        add_digits(out, digits, whole, shown);
    }
}

static void add_scientific(Buffer *out, const Digits *digits, int64_t shown, RealStyle style) {
    add_mantissa(out, digits, 1, shown, style.alternate);
    buffer_printf(out, "%c%+03d", g_ascii_isupper(style.type) ? 'E' : 'e', digits->exponent);
}

static void add_general(Buffer *out, double magnitude, RealStyle style) {
    Digits digits;
    bool keeps_point = style.type == '\0';
    bool is_shortest = style.precision < 0;
    int precision = style.precision ? style.precision : 1;
    if (is_shortest) {
        find_shortest(out->vm, &digits, magnitude);
    } else {
        round_to_digits(&digits, magnitude, precision);
    }
    while (digits.count > 1 && digits.digits[digits.count - 1] == '0') {
        digits.count--;
    }
    int shown = style.alternate && !is_shortest ? precision : digits.count;
    int largest = is_shortest ? LARGEST_FIXED_EXPONENT : precision - 1 - keeps_point;
    int whole = digits.exponent + 1;
    if (digits.exponent < SMALLEST_FIXED_EXPONENT || digits.exponent > largest) {
        add_scientific(out, &digits, shown, style);
    } else {
        add_mantissa(out, &digits, whole, keeps_point && shown <= whole ? whole + 1 : shown,
                     style.alternate);
    }
}

/* printf is not asked for trailing zeros: it would build them in memory that no budget counts. */
static void add_fixed(Buffer *out, double magnitude, RealStyle style) {
    int precision = MIN(style.precision, MOST_DECIMALS);
    size_t size = LONGEST_WHOLE_PART + (size_t)precision;
    char *room = buffer_extend(out, size);
    if (room) {
        print_double(room, size, 'f', precision, magnitude);
        out->length -= size - strlen(room);
    }
    buffer_add_repeated(out, TEXT("0"), (size_t)(style.precision - precision));
    buffer_add_string(out, style.alternate && !style.precision ? "." : "");
}

bool buffer_add_real(Buffer *out, double real, RealStyle style) {
    char type = g_ascii_tolower(style.type);
    buffer_add_string(out, signbit(real) && !isnan(real) ? "-" : "");
    if (!isfinite(real)) {
        static const char *const NAMES[][2] = {{"inf", "INF"}, {"nan", "NAN"}};
        return buffer_add_string(out, NAMES[isnan(real) != 0][type != style.type]);
    }
    if (style.precision < 0 && type != '\0' && type != 'r') {
        style.precision = DEFAULT_PRECISION;
    }
    if (type == 'f') {
        add_fixed(out, fabs(real), style);
    } else if (type == 'e') {
        Digits digits;
        round_to_digits(&digits, fabs(real), MIN(style.precision, MOST_SIGNIFICANT) + 1);
        add_scientific(out, &digits, (int64_t)style.precision + 1, style);
    } else {
        add_general(out, fabs(real), style);
    }
    return !out->failed;
}

bool buffer_add_float(Buffer *out, double real) {
    return buffer_add_real(out, real, (RealStyle){.precision = -1});
}
