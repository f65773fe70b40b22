#include "src/value/quantity.h"

#include "src/scalar/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

enum { MOST_DIGITS = 96, BINARY_GROWTH = 19, NANO = -9, MILLI = -3 };

static const char *const decimal_suffixes[] = {"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};
static const char *const binary_suffixes[] = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};

/* `digits` times ten to the `exponent`. The least significant digit comes first. */
typedef struct {
    uint8_t digits[MOST_DIGITS + BINARY_GROWTH + 1];
    int count;
    int exponent;
    bool negative;
    enum { DECIMAL, BINARY, EXPONENT } notation; /* as it was written */
} Amount;

static void multiply_add(Amount *amount, unsigned factor, unsigned carry) {
    for (int i = 0; i < amount->count || carry; i++) {
        carry += amount->digits[i] * factor;
        amount->digits[i] = (uint8_t)(carry % 10);
        carry /= 10;
        amount->count += i == amount->count;
    }
}

/* Divides by ten and returns the remainder. */
static unsigned shift_down(Amount *amount) {
    unsigned remainder = amount->digits[0];
    memmove(amount->digits, amount->digits + 1, (size_t)amount->count);
    amount->count--;
    amount->exponent++;
    return remainder;
}

static bool apply_exponent(Amount *amount, Text suffix) {
    if (!text_starts(suffix, "e") && !text_starts(suffix, "E"))
        return false;
    bool negative = text_starts(text_from(suffix, 1), "-");
    Text digits = text_from(suffix, 1 + (negative || text_starts(text_from(suffix, 1), "+")));
    int exponent = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!isdigit((unsigned char)digits.data[i]) || exponent > 1000)
            return false;
        exponent = exponent * 10 + (digits.data[i] - '0');
    }
    amount->notation = EXPONENT;
    amount->exponent += negative ? -exponent : exponent;
    return digits.size > 0;
}

static bool apply_suffix(Amount *amount, Text suffix) {
    for (size_t i = 0; i < COUNT_OF(decimal_suffixes); i++) {
        if (text_is(suffix, decimal_suffixes[i])) {
            amount->exponent += NANO + 3 * (int)i;
            return true;
        }
    }
    for (size_t i = 1; i < COUNT_OF(binary_suffixes); i++) {
        if (text_is(suffix, binary_suffixes[i])) {
            amount->notation = BINARY;
            while (i--)
                multiply_add(amount, 1024, 0);
            return true;
        }
    }
    return apply_exponent(amount, suffix);
}

static bool parse(Amount *amount, Text text) {
    if (!text.size || text.size > MOST_DIGITS)
        return false;
    amount->negative = text.data[0] == '-';
    size_t at = amount->negative || text.data[0] == '+';
    for (bool fraction = false; at < text.size; at++) {
        if (text.data[at] == '.' && !fraction) {
            fraction = true;
        } else if (isdigit((unsigned char)text.data[at])) {
            multiply_add(amount, 10, (unsigned)(text.data[at] - '0'));
            amount->exponent -= fraction;
        } else {
            break;
        }
    }
    return apply_suffix(amount, text_from(text, at));
}

/* Rounds away from zero to a multiple of ten to the `exponent`, and sheds trailing zeros. */
static void round_up(Amount *amount, int exponent) {
    bool inexact = false;
    while (amount->count && amount->exponent < exponent)
        inexact |= shift_down(amount) != 0;
    if (inexact) {
        amount->exponent = exponent;
        multiply_add(amount, 1, 1);
    }
    while (amount->count && !amount->digits[0])
        shift_down(amount);
}

/* The part before the decimal point, or false if that is past 63 bits. */
static bool whole_part(const Amount *amount, int64_t *whole) {
    *whole = 0;
    for (int place = amount->count + amount->exponent - 1; place >= 0; place--) {
        int index = place - amount->exponent;
        if (__builtin_mul_overflow(*whole, 10, whole) ||
            __builtin_add_overflow(*whole, index >= 0 ? amount->digits[index] : 0, whole))
            return false;
    }
    return true;
}

static void write_decimal(Buffer *out, const Amount *amount, bool with_exponent) {
    int zeros = (amount->exponent - NANO) % 3;
    for (int i = amount->count - 1; i >= 0; i--)
        buffer_char(out, (char)('0' + amount->digits[i]));
    buffer_repeat(out, '0', (size_t)zeros);
    if (with_exponent && amount->exponent != zeros)
        buffer_format(out, "e%d", amount->exponent - zeros);
    else
        buffer_put(out, decimal_suffixes[(amount->exponent - NANO) / 3]);
}

/* Replaces what stands from `start` on with the binary spelling, unless that is longer and not
 * `required`. */
static void prefer_binary(Buffer *out, size_t start, int64_t whole, bool required) {
    size_t power = 0;
    for (; whole % 1024 == 0; power++)
        whole /= 1024;
    if (!power && !required)
        return;
    char binary[32];
    int size = snprintf(binary, sizeof binary, "%" PRId64 "%s", whole, binary_suffixes[power]);
    if (required || (size_t)size <= out->size - start) {
        out->size = start;
        buffer_put(out, binary);
    }
}

static bool respell_text(Buffer *out, Text text, bool to_milli, bool keeps_notation) {
    Amount amount = {0};
    int64_t whole = 0;
    if (!parse(&amount, text_trim(text)))
        return false;
    round_up(&amount, to_milli ? MILLI : NANO);
    if (!amount.count) {
        buffer_char(out, '0');
        return true;
    }
    if (!whole_part(&amount, &whole))
        return false;
    buffer_put(out, amount.negative ? "-" : "");
    size_t start = out->size;
    write_decimal(out, &amount, keeps_notation && amount.notation == EXPONENT);
    if (amount.exponent >= 0 && (!keeps_notation || (amount.notation == BINARY && whole >= 1024)))
        prefer_binary(out, start, whole, keeps_notation);
    return true;
}

static bool respell(Buffer *out, const Value *value, bool to_milli, bool keeps_notation) {
    if (!value_is(value, VALUE_INT) && !value_is(value, VALUE_FLOAT))
        return respell_text(out, value_text(value), to_milli, keeps_notation);
    Buffer number = {0};
    if (value->type == VALUE_INT)
        buffer_format(&number, "%" PRId64, value->integer);
    else
        number_write(&number, value->real);
    bool valid = respell_text(out, buffer_text(&number), to_milli, keeps_notation);
    buffer_free(&number);
    return valid;
}

bool quantity_respell(Buffer *out, const Value *value, bool to_milli) {
    return respell(out, value, to_milli, false);
}

bool quantity_as_stored(Buffer *out, const Value *value, bool to_milli) {
    return respell(out, value, to_milli, true);
}
