#include "src/scalar/timestamp.h"

#include <ctype.h>
#include <time.h>

/* The calendar repeats every 400 years, and macOS's timegm knows none before 1900. */
enum { CYCLE_YEARS = 400, CYCLE_START = 2000, TM_YEAR_START = 1900 };

typedef struct {
    int year, month, day, hour, minute, second;
} Moment;

/* A 9 stands for a digit. */
static bool has_shape(const char *text, const char *shape) {
    for (; *shape; text++, shape++)
        if (*shape == '9' ? !isdigit((unsigned char)*text) : *text != *shape)
            return false;
    return true;
}

static bool is_zone(const char *text) {
    return *text == 'Z' || has_shape(text, "+99:99") || has_shape(text, "-99:99");
}

/* Takes up to `digits` digits after any spaces, and then `ending` unless that is NUL. The strptime
 * of each system accepts other texts, and a hash must not depend on that. */
static bool take_number(const char **text, int digits, char ending, int *number) {
    const char *start = *text + strspn(*text, " ");
    *number = 0;
    for (*text = start; *text < start + digits && isdigit((unsigned char)**text); ++*text)
        *number = *number * 10 + (**text - '0');
    return *text > start && (!ending || *(*text)++ == ending);
}

static bool take_date(const char **text, Moment *moment) {
    return take_number(text, 4, '-', &moment->year) && take_number(text, 2, '-', &moment->month) &&
           take_number(text, 2, '\0', &moment->day);
}

/* Passes over the character that stands between a date and its time. */
static bool take_time(const char **text, Moment *moment) {
    ++*text;
    return take_number(text, 2, ':', &moment->hour) && take_number(text, 2, ':', &moment->minute) &&
           take_number(text, 2, '\0', &moment->second);
}

/* Takes a text of which is_zone holds. */
static bool take_zone(const char **text, int *minutes_east) {
    char sign = *(*text)++;
    int hours = 0;
    int minutes = 0;
    bool ok =
        sign == 'Z' || (take_number(text, 2, ':', &hours) && take_number(text, 2, '\0', &minutes));
    *minutes_east = (sign == '-' ? -1 : 1) * (hours * 60 + minutes);
    return ok && minutes < 60;
}

static Moment add_minutes(Moment moment, int minutes) {
    int shift = moment.year - moment.year % CYCLE_YEARS - CYCLE_START + TM_YEAR_START;
    struct tm fields = {.tm_year = moment.year - shift,
                        .tm_mon = moment.month - 1,
                        .tm_mday = moment.day,
                        .tm_hour = moment.hour,
                        .tm_min = moment.minute + minutes,
                        .tm_sec = moment.second};
    timegm(&fields);
    return (Moment){fields.tm_year + shift, fields.tm_mon + 1, fields.tm_mday,
                    fields.tm_hour,         fields.tm_min,     fields.tm_sec};
}

/* The 30th of February, say, does not exist. */
static bool exists(Moment moment) {
    Moment normal = add_minutes(moment, 0);
    return memcmp(&normal, &moment, sizeof moment) == 0;
}

static void write_moment(Buffer *out, Moment moment) {
    buffer_format(out, "%04d-%02d-%02dT%02d:%02d:%02d", moment.year, moment.month, moment.day,
                  moment.hour, moment.minute, moment.second);
}

bool timestamp_respell(Buffer *out, Text text, bool microseconds) {
    Moment moment = {0};
    const char *rest = text.data;
    if (!has_shape(rest, "9999-99-99T99:99:99") || !take_date(&rest, &moment) ||
        !take_time(&rest, &moment) || !exists(moment))
        return false;
    char fraction[] = ".000000";
    if (has_shape(rest, ".9")) {
        size_t digits = strspn(++rest, "0123456789");
        memcpy(fraction + 1, rest, digits < 6 ? digits : 6);
        rest += digits;
    }
    int minutes_east = 0;
    if (!is_zone(rest) || !take_zone(&rest, &minutes_east) || rest != text.data + text.size)
        return false;
    moment = add_minutes(moment, -minutes_east);
    if (moment.year < 0 || moment.year > 9999)
        return false;
    write_moment(out, moment);
    buffer_format(out, "%sZ", microseconds ? fraction : "");
    return true;
}

bool timestamp_from_yaml(Buffer *out, Text text) {
    Moment moment = {0};
    const char *rest = text.data;
    if (!has_shape(rest, "9999-9") || !take_date(&rest, &moment))
        return false;
    bool has_zone = *rest == 'T' || *rest == 't';
    if (((has_zone || *rest == ' ') && !take_time(&rest, &moment)) || !exists(moment))
        return false;
    bool has_fraction = rest[-3] == ':' && has_shape(rest, ".9");
    Text fraction = {rest, has_fraction ? 1 + strspn(rest + 1, "0123456789") : 0};
    rest += fraction.size;
    while (text_ends(fraction, "0"))
        fraction.size--;
    if (has_zone ? !is_zone(rest) || strlen(rest) != (*rest == 'Z' ? 1 : strlen("+00:00")) : *rest)
        return false;
    write_moment(out, moment);
    buffer_format(out, "%.*s%s", fraction.size > 1 ? (int)fraction.size : 0, fraction.data,
                  has_zone && strcmp(rest + 1, "00:00") != 0 ? rest : "Z");
    return true;
}
