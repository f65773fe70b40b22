#include "src/read/parse.h"

#include <stdarg.h>
#include <stdio.h>

Discretion parse_discretion;

void parse_warn(const Parse *parse, Location location, const char *format, ...) {
    if (!parse->warn)
        return;
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    fail_at(&warning, location, "warning: %s", warning.message);
    parse->warn(parse->context, warning.message);
}

bool parse_over_limit(const Parse *parse, Location location, Limit limit) {
    if (limit == LIMIT_DEPTH)
        return fail_at(parse->error, location, "nesting is past the depth limit of %d levels",
                       (int)limit);
    return fail_at(parse->error, location,
                   "one object, with any aliases expanded, is past the size limit of %d %s",
                   (int)limit, limit == LIMIT_VALUES ? "values" : "bytes");
}

/* Counts in runs that fit a byte, which compilers turn into vector code. */
size_t count_newlines(Text text) {
    enum { RUN = 240 };
    size_t count = 0;
    for (; text.size; text = text_from(text, RUN)) {
        uint8_t in_run = 0;
        for (size_t i = 0, size = text.size < RUN ? text.size : RUN; i < size; i++)
            in_run += text.data[i] == '\n';
        count += in_run;
    }
    return count;
}

Location location_after(Location location, Text text) {
    const char *newline = text_last(text, '\n');
    location.line += count_newlines(text);
    location.column =
        newline ? (size_t)(text.data + text.size - newline) : location.column + text.size;
    return location;
}

Location location_of(const Value *value, Location document) {
    return value && value->line ? (Location){document.file, value->line, value->column} : document;
}
