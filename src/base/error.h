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

/* Why a function stopped, for a caller that acts on the cause. A message is only for people. */
typedef enum {
    ERROR_FAILED,     /* any cause but the following */
    ERROR_NOT_FOUND,  /* the file or folder that was asked for is not there */
    ERROR_NO_PROGRAM, /* a program that the work needs is missing, or does not work here */
    ERROR_NOT_YET,    /* the work needs a result that other work may still give; try it again */
    ERROR_LEFT_OUT,   /* the work needs something that the user chose to leave out */
} ErrorCode;

typedef struct {
    char message[2048];
    ErrorCode code;
} Error;

/* Every function here returns false, for `return fail(...)`. */

/* Replaces the error by one with the code ERROR_FAILED. */
bool fail(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Replaces the error by one with this code. */
bool fail_as(Error *error, ErrorCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Puts "CONTEXT: " before the message of an error that is filled in already, and keeps its code. */
bool fail_within(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Fails with a message that starts with FILE:LINE:COLUMN. */
bool fail_at(Error *error, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Fails with "PATH: cannot ACTION: ", then what errno says. */
bool fail_errno(Error *error, const char *path, const char *action);

#endif
