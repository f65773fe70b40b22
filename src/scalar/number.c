#include "src/scalar/number.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A number's magnitude as D.DDD times ten to the `exponent`. */
typedef struct {
    char digits[DBL_DECIMAL_DIG + 1];
    size_t count;
    int exponent;
} Decimal;

static double read_back(const char *text, bool single) {
    return single ? strtof(text, NULL) : strtod(text, NULL);
}

static Decimal shortest(double number, bool single) {
    char text[32];
    double magnitude = signbit(number) ? -number : number;
    /* If fewer digits will do for a normal number, they are these less their trailing zeros. */
    int digits = magnitude < (single ? FLT_MIN : DBL_MIN) ? 1 : single ? FLT_DIG : DBL_DIG;
    for (; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*e", digits - 1, magnitude);
        double nearest = read_back(text, single);
        char *last = strchr(text, 'e') - 1;
        /* The gap above a power of two is the wider one, so the next decimal up may fit in it. */
        if (nearest < magnitude && *last != '9') {
            ++*last;
            nearest = read_back(text, single);
        }
        if (nearest == magnitude)
            break;
    }
    Decimal decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++)
        if (*at != '.')
            decimal.digits[decimal.count++] = *at;
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.digits[--decimal.count] = '\0';
    decimal.exponent = (int)strtol(at + 1, NULL, 10);
    return decimal;
}

static void write_positional(Buffer *out, const Decimal *decimal) {
    Text digits = {decimal->digits, decimal->count};
    size_t whole = decimal->exponent < 0 ? 0 : (size_t)decimal->exponent + 1;
    if (!whole) {
        buffer_put(out, "0.");
        buffer_repeat(out, '0', (size_t)(-decimal->exponent - 1));
        buffer_add(out, digits);
    } else if (whole < digits.size) {
        buffer_format(out, "%.*s.%s", (int)whole, digits.data, digits.data + whole);
    } else {
        buffer_add(out, digits);
        buffer_repeat(out, '0', whole - digits.size);
    }
}

static void write_scientific(Buffer *out, const Decimal *decimal, int exponent_digits) {
    buffer_format(out, "%c%s%se%+.*d", decimal->digits[0], decimal->count > 1 ? "." : "",
                  decimal->digits + 1, exponent_digits, decimal->exponent);
}

bool number_to_integer(double number, int64_t *integer) {
    if (number <= -0x1p63 || number >= 0x1p63 || (double)(int64_t)number != number)
        return false;
    *integer = (int64_t)number;
    if (llabs(*integer) <= (1LL << DBL_MANT_DIG))
        return true;
    Buffer text = {0};
    Decimal decimal = shortest(number, false);
    buffer_put(&text, number < 0 ? "-" : "");
    write_positional(&text, &decimal);
    errno = 0;
    *integer = strtoll(buffer_string(&text), NULL, 10);
    bool fits = errno == 0;
    buffer_free(&text);
    return fits;
}

void number_write(Buffer *out, double number) {
    Decimal decimal = shortest(number, false);
    buffer_put(out, number < 0 ? "-" : "");
    if (decimal.exponent < -6 || decimal.exponent >= 18)
        write_scientific(out, &decimal, 1);
    else
        write_positional(out, &decimal);
}

void number_write_key(Buffer *out, double number) {
    if (isnan(number)) {
        buffer_put(out, ".nan");
        return;
    }
    buffer_put(out, signbit(number) ? "-" : "");
    if (number > FLT_MAX || number < -FLT_MAX) {
        buffer_put(out, ".inf");
        return;
    }
    Decimal decimal = shortest((float)number, true);
    if (decimal.exponent < -4 || decimal.exponent >= 6)
        write_scientific(out, &decimal, 2);
    else
        write_positional(out, &decimal);
}
