/* Why something failed. A function that can fail returns false or NULL and fills in the caller's
 * Error. Only the command line prints it, and makes it safe for a terminal as it does. */
#ifndef KUBECANON_ERROR_H
#define KUBECANON_ERROR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *file;    /* borrowed */
    size_t line, column; /* from 1; 0 if the whole file is meant */
} Location;

typedef struct {
    char message[2048];
} Error;

/* Each returns false, for `return fail(...)`. */
bool fail(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Starts the message with FILE:LINE:COLUMN. */
bool fail_at(Error *error, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* "PATH: cannot ACTION: ", then what errno says. */
bool fail_errno(Error *error, const char *path, const char *action);

#endif
