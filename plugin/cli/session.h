/* What every command starts from: the options, and the rules and schemas that they name. */
#ifndef KUBECANON_SESSION_H
#define KUBECANON_SESSION_H

#include "normalizers/canon.h"
#include "plugin/cli/options.h"
#include "src/stream/stream.h"

typedef struct {
    Options *options; /* borrowed; the command's own name is no longer an operand */
    Policy policy;    /* for the compare form, until a command changes that */
    Crds *crds;
    size_t jobs;
    bool has_user_rules;
    bool color;
} Session;

/* Call session_close even if it fails. */
bool session_open(Session *session, Options *options, Error *error);
void session_close(Session *session);

/* Sets the form that --for names. */
bool session_choose_form(Session *session, Form fallback, Error *error);

/* A stream that prints each result, warning and the progress. The caller gives it a `transform`. */
Stream session_stream(const Session *session, void *context);
/* Spares the readers from building what normalizing would throw away. */
Sieve session_sieve(const Session *session);
/* Runs the stream over the operands, or over standard input if there are none. */
bool session_read(const Session *session, const Stream *stream, Error *error);

/* With -v, names the user's rules that have matched nothing. */
void session_report_unused_rules(const Session *session);

/* What --color, --for and --skip take, each then NULL. The caller frees the last one's items. */
extern const char *const color_names[], *const form_names[];
Words session_skip_names(void);

#endif
