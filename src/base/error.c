#include "src/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(Error *error, const char *format, ...) {
    Error fresh; /* an argument may be the message that this one replaces */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

bool fail_at(Error *error, Location location, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    if (!location.line)
        return fail(error, "%s: %s", location.file, cause.message);
    return fail(error, "%s:%zu:%zu: %s", location.file, location.line, location.column,
                cause.message);
}

bool fail_errno(Error *error, const char *path, const char *action) {
    return fail(error, "%s: cannot %s: %s", path, action, strerror(errno));
}
