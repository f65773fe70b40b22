#include "src/scalar/timestamp.h"

#include <time.h>

static const char layout[] = "%Y-%m-%dT%H:%M:%S";

bool timestamp_respell(Buffer *out, Text text, bool microseconds) {
    struct tm fields = {0};
    const char *rest = strptime(text.data, layout, &fields);
    if (rest != text.data + strlen("2006-01-02T15:04:05"))
        return false;
    char fraction[] = ".000000";
    if (*rest == '.') {
        size_t digits = strspn(++rest, "0123456789");
        memcpy(fraction + 1, rest, digits < 6 ? digits : 6);
        rest += digits;
    }
    if (strptime(rest, "%z", &fields) != text.data + text.size)
        return false;
    int day = fields.tm_mday;
    long offset = fields.tm_gmtoff;
    time_t moment = timegm(&fields) - offset;
    if (fields.tm_mday != day) /* the 30th of February, say */
        return false;
    char spelled[64];
    if (!gmtime_r(&moment, &fields) || !strftime(spelled, sizeof spelled, layout, &fields))
        return false;
    buffer_format(out, "%s%sZ", spelled, microseconds ? fraction : "");
    return true;
}
