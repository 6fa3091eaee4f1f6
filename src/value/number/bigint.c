/* Integers past 64 bits, by libtommath. A result is computed on the heap and then moved into the
 * arena, so nothing is left to free. Size and cost are checked before any work is done. */
#include <math.h>
#include <tommath.h>

#include "value/number/arithmetic.h"

struct BigInt {
    mp_int number;
    mp_digit digits[];
};

enum { WORD_BITS = 64, DIGIT_PRODUCTS_PER_STEP = 32, DIVISION_SETUP_BITS = 16 * WORD_BITS };

/* Room for a small integer in libtommath's form. */
typedef struct {
    mp_int number;
    mp_digit digits[WORD_BITS / MP_DIGIT_BIT + 1];
} Small;

static const mp_int *number_of(Value integer, Small *room) {
    if (integer.kind == VALUE_BIGINT) {
        return &integer.big->number;
    }
    room->number = (mp_int){.alloc = COUNT_OF(room->digits), .dp = room->digits};
    mp_set_i64(&room->number, integer.integer);
    return &room->number;
}

#define NUMBER(integer) number_of(integer, &(Small){0})

static bool check_bits(Vm *vm, double bits) {
    return bits <= LIMIT_INTEGER_BITS ||
           vm_fail(vm, &LimitError, "an integer would have more than %d bits", LIMIT_INTEGER_BITS);
}

static bool spend_on_product(Vm *vm, uint64_t left_bits, uint64_t right_bits) {
    return vm_spend(vm, (left_bits / MP_DIGIT_BIT + 1) * (right_bits / MP_DIGIT_BIT + 1) /
                                DIGIT_PRODUCTS_PER_STEP +
                            1);
}

static Value keep(Vm *vm, const mp_int *number) {
    if (mp_count_bits(number) < WORD_BITS ||
        mp_cmp(number, NUMBER(int_value(INT64_MIN))) == MP_EQ) {
        return int_value(mp_get_i64(number));
    }
    size_t size = (size_t)number->used * sizeof(mp_digit);
    BigInt *big = check_bits(vm, mp_count_bits(number)) ? vm_alloc(vm, sizeof *big + size) : NULL;
    if (!big) {
        return FAILED;
    }
    big->number = (mp_int){number->used, number->used, number->sign, big->digits};
    memcpy(big->digits, number->dp, size);
    return (Value){.kind = VALUE_BIGINT, .big = big};
}

/* Keeps `result`, which a computation that ended with `status` made, and frees it. */
static Value finish(Vm *vm, mp_int *result, mp_err status) {
    Value value = status == MP_OKAY
                      ? keep(vm, result)
                      : raise_error(vm, &LimitError, "%s", mp_error_to_string(status));
    mp_clear(result);
    return value;
}

int int_sign(Value integer) {
    if (integer.kind == VALUE_BIGINT) {
        return mp_isneg(&integer.big->number) ? -1 : 1;
    }
    return THREE_WAY(integer.integer, 0);
}

int int_compare(Value left, Value right) {
    return mp_cmp(NUMBER(left), NUMBER(right));
}

size_t int_bit_length(Value integer) {
    return (size_t)mp_count_bits(NUMBER(integer));
}

uint64_t int_bits(Value integer, size_t first, unsigned count) {
    const mp_int *number = NUMBER(integer);
    uint64_t bits = 0;
    for (size_t bit = first + count; bit-- > first;) {
        size_t digit = bit / MP_DIGIT_BIT;
        bits = bits << 1 |
               (digit < (size_t)number->used && (number->dp[digit] >> bit % MP_DIGIT_BIT & 1));
    }
    return bits;
}

uint64_t int_hash(Value integer) {
    if (integer.kind != VALUE_BIGINT) {
        return (uint64_t)integer.integer;
    }
    const mp_int *number = &integer.big->number;
    return hash_bytes((Text){(const char *)number->dp, (size_t)number->used * sizeof(mp_digit)});
}

/* number * 2**exponent, rounded once. `inexact` says that `number` was cut short of the truth.
 * The top 62 bits are kept, and the lowest of them also stands for all that follows. */
static double scale_to_double(const mp_int *number, int exponent, bool inexact) {
    enum { KEPT_BITS = 62 };
    int dropped = mp_count_bits(number) > KEPT_BITS ? mp_count_bits(number) - KEPT_BITS : 0;
    const BigInt view = {*number};
    uint64_t top =
        int_bits((Value){.kind = VALUE_BIGINT, .big = &view}, (size_t)dropped, KEPT_BITS);
    top |= inexact || mp_cnt_lsb(number) < dropped;
    return (double)ldexpl((long double)top, exponent + dropped);
}

bool number_to_double(Vm *vm, Value number, double *out) {
    if (number.kind != VALUE_BIGINT) {
        *out = number.kind == VALUE_FLOAT ? number.real : (double)number.integer;
        return !is_failed(number);
    }
    *out = int_sign(number) * scale_to_double(&number.big->number, 0, false);
    return isfinite(*out) || vm_fail(vm, &OverflowError, "int too large to convert to float");
}

/* The numerator is shifted until the quotient has more bits than a float can use. */
static Value true_divide(Vm *vm, const mp_int *left, const mp_int *right) {
    int shift = WORD_BITS + mp_count_bits(right) - mp_count_bits(left);
    shift = shift < 0 ? 0 : shift;
    mp_int quotient;
    mp_int remainder;
    if (mp_init_multi(&quotient, &remainder, NULL) != MP_OKAY) {
        return raise_error(vm, &LimitError, "%s", mp_error_to_string(MP_MEM));
    }
    mp_err status = mp_mul_2d(left, shift, &quotient);
    status = status ? status : mp_div(&quotient, right, &quotient, &remainder);
    double real = scale_to_double(&quotient, -shift, !mp_iszero(&remainder));
    mp_clear_multi(&quotient, &remainder, NULL);
    if (status != MP_OKAY) {
        return raise_error(vm, &LimitError, "%s", mp_error_to_string(status));
    }
    if (isinf(real)) {
        return raise_error(vm, &OverflowError, "integer division result too large for a float");
    }
    return float_value(left->sign == right->sign ? real : -real);
}

/* mp_mod has the sign of the divisor, as Python's has, so what is left divides exactly. */
static mp_err floor_divide(const mp_int *left, const mp_int *right, mp_int *result) {
    mp_err status = mp_mod(left, right, result);
    status = status ? status : mp_sub(left, result, result);
    return status ? status : mp_div(result, right, result, NULL);
}

static Value power(Vm *vm, const mp_int *base, Value exponent) {
    int base_bits = mp_count_bits(base);
    charge_for_bytes(vm, (size_t)base_bits / CHAR_BIT);
    bool is_unit = base_bits <= 1; /* 0, 1 and -1 only care whether it is zero, odd or even */
    double count = exponent.kind == VALUE_BIGINT ? INFINITY : (double)exponent.integer;
    if (is_unit && count > 2) {
        count = 2 - (double)int_bits(exponent, 0, 1);
    }
    double bits =
        is_unit ? 1 : count * (base_bits + log2(scale_to_double(base, -base_bits, false)));
    if (!check_bits(vm, bits) || !spend_on_product(vm, (uint64_t)bits / 2, (uint64_t)bits / 2)) {
        return FAILED;
    }
    mp_int result = {0};
    mp_err status = mp_init(&result);
    return finish(vm, &result, status ? status : mp_expt_u32(base, (uint32_t)count, &result));
}

/* libtommath's division makes several passes over the dividend for each digit of the quotient,
 * however short the divisor is. */
static bool spend_on_operation(Vm *vm, BinaryOp op, size_t left_bits, size_t right_bits) {
    size_t longer = left_bits > right_bits ? left_bits : right_bits;
    if (op == OP_ADD || op == OP_SUB) {
        return spend_on_bytes(vm, longer / CHAR_BIT);
    }
    if (op == OP_MUL) {
        return spend_on_product(vm, left_bits, right_bits);
    }
    return spend_on_product(vm, longer, 2 * (longer - right_bits) + DIVISION_SETUP_BITS);
}

Value bigint_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    static mp_err (*const OPERATIONS[])(const mp_int *, const mp_int *, mp_int *) = {
        [OP_ADD] = mp_add, [OP_SUB] = mp_sub, [OP_MUL] = mp_mul, [OP_FLOORDIV] = floor_divide,
        [OP_MOD] = mp_mod,
    };
    if (op == OP_POW) {
        return power(vm, NUMBER(left), right);
    }
    if (!spend_on_operation(vm, op, int_bit_length(left), int_bit_length(right))) {
        return FAILED;
    }
    if (op == OP_DIV) {
        return true_divide(vm, NUMBER(left), NUMBER(right));
    }
    mp_int result = {0};
    mp_err status = mp_init(&result);
    return finish(vm, &result,
                  status ? status : OPERATIONS[op](NUMBER(left), NUMBER(right), &result));
}

Value int_from_double(Vm *vm, double real) {
    if (fabs(real) < -(double)INT64_MIN) {
        return int_value((int64_t)real);
    }
    if (!isfinite(real)) {
        return isnan(real)
                   ? raise_error(vm, &ValueError, "cannot convert float NaN to integer")
                   : raise_error(vm, &OverflowError, "cannot convert float infinity to integer");
    }
    int exponent;
    int64_t mantissa = (int64_t)ldexp(frexp(real, &exponent), WORD_BITS - 2);
    mp_int result = {0};
    mp_err status = mp_init_i64(&result, mantissa);
    return finish(vm, &result,
                  status ? status : mp_mul_2d(&result, exponent - (WORD_BITS - 2), &result));
}

/* Reading shifts the whole number once for each symbol. */
static bool can_read(Vm *vm, size_t symbols, double bits_each) {
    double bits = (double)symbols * bits_each;
    return check_bits(vm, bits - bits_each) &&
           spend_on_product(vm, (uint64_t)bits / 2, symbols * MP_DIGIT_BIT);
}

Value int_from_bytes(Vm *vm, Text bytes) {
    if (!can_read(vm, bytes.length, CHAR_BIT)) {
        return FAILED;
    }
    mp_int result = {0};
    mp_err status = mp_init(&result);
    return finish(vm, &result,
                  status ? status
                         : mp_from_ubin(&result, (const uint8_t *)bytes.data, bytes.length));
}

Value int_from_digits(Vm *vm, Text digits, int base) {
    int64_t small = 0;
    size_t at = 0;
    while (at < digits.length && !__builtin_mul_overflow(small, base, &small) &&
           !__builtin_add_overflow(small, digit_value(digits.data[at]), &small)) {
        at++;
    }
    if (at == digits.length) {
        return int_value(small);
    }
    const char *string = can_read(vm, digits.length, log2(base)) ? vm_string(vm, digits) : NULL;
    if (!string) {
        return FAILED;
    }
    mp_int result = {0};
    mp_err status = mp_init(&result);
    return finish(vm, &result, status ? status : mp_read_radix(&result, string, base));
}

bool buffer_add_decimal_bigint(Buffer *out, Value integer) {
    enum { MOST_BITS = MOST_INT_DIGITS * 10 / 3, ROOM = MOST_INT_DIGITS + 32 };
    char digits[ROOM];
    size_t bits = int_bit_length(integer);
    if (bits > MOST_BITS || !spend_on_product(out->vm, bits, bits * DECIMAL) ||
        mp_to_radix(&integer.big->number, digits, sizeof digits, NULL, DECIMAL) != MP_OKAY ||
        strlen(digits) - (digits[0] == '-') > MOST_INT_DIGITS) {
        out->failed = true;
        return vm_fail(out->vm, &ValueError,
                       "Exceeds the limit (%d digits) for integer string conversion",
                       MOST_INT_DIGITS);
    }
    return buffer_add_string(out, digits);
}
