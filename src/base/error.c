#include "src/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* It gives a new error, since an argument may be the message of the one that it will replace. */
__attribute__((format(printf, 2, 0))) static Error format_error(ErrorCode code, const char *format,
                                                                va_list arguments) {
    Error error;
    error.code = code;
    vsnprintf(error.message, sizeof error.message, format, arguments);
    return error;
}

bool fail(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = format_error(ERROR_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_as(Error *error, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = format_error(code, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_within(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Error context = format_error(error->code, format, arguments);
    va_end(arguments);
    return fail_as(error, context.code, "%s: %s", context.message, error->message);
}

bool fail_at(Error *error, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Error cause = format_error(ERROR_FAILED, format, arguments);
    va_end(arguments);
    if (!location.line)
        return fail(error, "%s: %s", location.file, cause.message);
    return fail(error, "%s:%zu:%zu: %s", location.file, location.line, location.column,
                cause.message);
}

bool fail_errno(Error *error, const char *path, const char *action) {
    return fail(error, "%s: cannot %s: %s", path, action, strerror(errno));
}
