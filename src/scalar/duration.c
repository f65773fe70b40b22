#include "src/scalar/duration.h"

#include <ctype.h>
#include <inttypes.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)

/* Where one name starts another, the longer comes first. */
static const struct {
    const char *name;
    int64_t nanoseconds;
} units[] = {
    {"ns", 1},
    {"us", MICROSECOND},
    {"\u00B5s", MICROSECOND},
    {"\u03BCs", MICROSECOND},
    {"ms", MILLISECOND},
    {"s", SECOND},
    {"m", MINUTE},
    {"h", HOUR},
};

static Text take_digits(Text *text) {
    Text digits = {text->data, 0};
    while (digits.size < text->size && isdigit((unsigned char)text->data[digits.size]))
        digits.size++;
    *text = text_from(*text, digits.size);
    return digits;
}

static int64_t take_unit(Text *text) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_starts(*text, units[i].name)) {
            *text = text_from(*text, strlen(units[i].name));
            return units[i].nanoseconds;
        }
    }
    return 0;
}

/* Adds one term, such as 1.5h, to `total`. */
static bool take_term(Text *text, int64_t *total) {
    Text whole = take_digits(text);
    Text fraction = {"", 0};
    if (text_starts(*text, ".")) {
        *text = text_from(*text, 1);
        fraction = take_digits(text);
    }
    int64_t unit = take_unit(text);
    if (!unit || !(whole.size + fraction.size))
        return false;
    int64_t term = 0;
    for (size_t i = 0; i < whole.size; i++)
        if (__builtin_mul_overflow(term, 10, &term) ||
            __builtin_add_overflow(term, (whole.data[i] - '0') * unit, &term))
            return false;
    int64_t part = 0;
    for (size_t i = fraction.size; i--;)
        part = (part + (fraction.data[i] - '0') * unit) / 10;
    return !__builtin_add_overflow(term, part, &term) &&
           !__builtin_add_overflow(*total, term, total);
}

static void write_in_unit(Buffer *out, int64_t nanoseconds, int64_t unit, const char *name) {
    buffer_format(out, "%" PRId64 "%s", nanoseconds / unit, nanoseconds % unit ? "." : "");
    while ((nanoseconds %= unit) != 0) {
        unit /= 10;
        buffer_char(out, (char)('0' + nanoseconds / unit));
    }
    buffer_put(out, name);
}

static void write_duration(Buffer *out, int64_t nanoseconds) {
    if (nanoseconds >= HOUR)
        buffer_format(out, "%" PRId64 "h", nanoseconds / HOUR);
    if (nanoseconds >= MINUTE)
        buffer_format(out, "%" PRId64 "m", nanoseconds % HOUR / MINUTE);
    if (nanoseconds >= SECOND || !nanoseconds)
        write_in_unit(out, nanoseconds % MINUTE, SECOND, "s");
    else if (nanoseconds >= MILLISECOND)
        write_in_unit(out, nanoseconds, MILLISECOND, "ms");
    else if (nanoseconds >= MICROSECOND)
        write_in_unit(out, nanoseconds, MICROSECOND, "\u00B5s");
    else
        write_in_unit(out, nanoseconds, 1, "ns");
}

bool duration_parse(Text text, int64_t *nanoseconds) {
    bool negative = text_starts(text, "-");
    text = text_from(text, negative || text_starts(text, "+"));
    int64_t total = 0;
    if (!text_is(text, "0")) {
        do {
            if (!take_term(&text, &total))
                return false;
        } while (text.size);
    }
    *nanoseconds = negative ? -total : total;
    return true;
}

bool duration_respell(Buffer *out, Text text) {
    int64_t total = 0;
    if (!duration_parse(text, &total))
        return false;
    buffer_put(out, total < 0 ? "-" : "");
    write_duration(out, total < 0 ? -total : total);
    return true;
}
