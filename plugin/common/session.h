/* What every command starts from: the options, and the engine that they describe. */
#ifndef KUBECANON_SESSION_H
#define KUBECANON_SESSION_H

#include "normalizers/engine.h"
#include "plugin/common/options.h"

typedef struct {
    Options *options;         /* borrowed; the command's own name is no longer an operand */
    const Engine *engine;     /* the last of `engines` */
    VECTOR(Engine *) engines; /* each extends the one before it */
    const void *prepared;     /* by the command, or NULL */
    Selector selector;
    size_t jobs;
    bool color;
} Session;

/* Call session_close even if it fails. */
bool session_open(Session *session, Options *options, Error *error);
void session_close(Session *session);

/* Replaces the engine with one that also knows what a command has found out, such as the CRDs of a
 * cluster. */
bool session_extend(Session *session, EngineOptions more, Error *error);

/* Reads the value of the option or parameter `label`. NULL is the newest version. */
bool session_read_hash_version(const char *label, const char *word, unsigned *version,
                               Error *error);

/* Gives the profile that --for names. `*profile` is left as it is without that option. */
bool session_choose_profile(const Session *session, ProfileId *profile, Error *error);

/* A stream of the objects that -l selects, which prints each result, warning and the progress. The
 * caller gives it a `transform`. */
Stream session_stream(const Session *session, void *context);
/* Runs the stream over the operands, or over standard input if there are none. */
bool session_read(const Session *session, const Stream *stream, Error *error);
/* As session_read, after `choose` has seen what was left out and edited the list of files. It gets
 * the stream's context. */
typedef bool FileChooser(void *context, FileList *files, const OmissionList *omissions,
                         Error *error);
bool session_read_chosen(const Session *session, const Stream *stream, FileChooser *choose,
                         Error *error);

/* With -v, names the user's rules that have matched nothing. */
void session_report_unused_rules(const Session *session);

/* What --charts, --color and --for take, each then NULL. */
extern const char *const chart_names[], *const color_names[], *const profile_names[];

#endif
