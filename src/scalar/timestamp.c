#include "src/scalar/timestamp.h"

#include <ctype.h>
#include <time.h>

/* strptime takes spaces, short fields and zones that the server refuses. A 9 stands for a digit. */
static bool has_shape(const char *text, const char *shape) {
    for (; *shape; text++, shape++)
        if (*shape == '9' ? !isdigit((unsigned char)*text) : *text != *shape)
            return false;
    return true;
}

static bool is_zone(const char *text) {
    return *text == 'Z' || has_shape(text, "+99:99") || has_shape(text, "-99:99");
}

bool timestamp_respell(Buffer *out, Text text, bool microseconds) {
    struct tm fields = {0};
    const char *rest = has_shape(text.data, "9999-99-99T99:99:99")
                           ? strptime(text.data, "%Y-%m-%dT%H:%M:%S", &fields)
                           : NULL;
    if (!rest || fields.tm_sec > 59)
        return false;
    char fraction[] = ".000000";
    if (has_shape(rest, ".9")) {
        size_t digits = strspn(++rest, "0123456789");
        memcpy(fraction + 1, rest, digits < 6 ? digits : 6);
        rest += digits;
    }
    if (!is_zone(rest) || strptime(rest, "%z", &fields) != text.data + text.size)
        return false;
    int day = fields.tm_mday;
    long offset = fields.tm_gmtoff;
    time_t moment = timegm(&fields) - offset;
    if (fields.tm_mday != day || !gmtime_r(&moment, &fields)) /* the 30th of February, say */
        return false;
    int year = fields.tm_year + 1900;
    if (year < 0 || year > 9999)
        return false;
    buffer_format(out, "%04d-%02d-%02dT%02d:%02d:%02d%sZ", year, fields.tm_mon + 1, fields.tm_mday,
                  fields.tm_hour, fields.tm_min, fields.tm_sec, microseconds ? fraction : "");
    return true;
}

bool timestamp_from_yaml(Buffer *out, Text text) {
    struct tm fields = {0};
    const char *rest =
        has_shape(text.data, "9999-9") ? strptime(text.data, "%Y-%m-%d", &fields) : NULL;
    bool has_zone = rest && (*rest == 'T' || *rest == 't');
    if (has_zone || (rest && *rest == ' '))
        rest = strptime(rest + 1, "%H:%M:%S", &fields);
    int day = fields.tm_mday;
    if (!rest || fields.tm_sec > 59)
        return false;
    timegm(&fields);
    if (fields.tm_mday != day)
        return false;
    bool has_fraction = rest[-3] == ':' && has_shape(rest, ".9");
    Text fraction = {rest, has_fraction ? 1 + strspn(rest + 1, "0123456789") : 0};
    rest += fraction.size;
    while (text_ends(fraction, "0"))
        fraction.size--;
    if (has_zone ? !is_zone(rest) || strlen(rest) != (*rest == 'Z' ? 1 : strlen("+00:00")) : *rest)
        return false;
    buffer_format(out, "%04d-%02d-%02dT%02d:%02d:%02d%.*s%s", fields.tm_year + 1900,
                  fields.tm_mon + 1, day, fields.tm_hour, fields.tm_min, fields.tm_sec,
                  fraction.size > 1 ? (int)fraction.size : 0, fraction.data,
                  has_zone && strcmp(rest + 1, "00:00") != 0 ? rest : "Z");
    return true;
}
