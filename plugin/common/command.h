/* The commands. main.c lists them. */
#ifndef KUBECANON_COMMAND_H
#define KUBECANON_COMMAND_H

#include "plugin/common/session.h"

/* The exit status. */
typedef enum { OUTCOME_OK, OUTCOME_DIFFERENT, OUTCOME_ERROR, OUTCOME_AT_STAKE } Outcome;

typedef struct {
    const char *program; /* NULL for kubecanon */
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *details;        /* the rest of its help, with examples */
    OptionSet options;          /* OPTION_BIT of each that it takes beside the common ones */
    const OptionId *usual;      /* the few that its help shows first, as an OPTION_LIST; or NULL */
    const char *const *formats; /* what -o takes, then NULL */
    /* If set, it may add to the options before the session opens. It returns the session's
     * `prepared`, in the options' storage, or NULL after an error. */
    const void *(*prepare)(Options *options, Error *error);
    /* Fills in `error` if it returns OUTCOME_ERROR. */
    Outcome (*run)(Session *session, Error *error);
} Command;

extern const Command normalize_command, hash_command, diff_command, explain_command, lint_command,
    rules_command, textconv_command;
extern const Command plan_command, init_command, argocd_command, verify_command;
/* For shells, and in no list. */
extern const Command complete_command, plugin_complete_command;

/* All of them, then NULL. */
extern const Command *const commands[];

/* One of `list`, which ends in NULL; or NULL. */
const Command *command_find(const Command *const *list, const char *name);

/* Appends the help for one command, or for the program if that is NULL. */
void help_write(Buffer *out, const Command *command);

static inline const char *command_program(const Command *command) {
    return command->program ? command->program : "kubecanon";
}

static inline bool command_takes(const Command *command, OptionId id) {
    return id >= FIRST_COMMON_OPTION || (command->options & OPTION_BIT(id));
}

static inline Outcome outcome_of(bool ok, bool different) {
    return !ok ? OUTCOME_ERROR : different ? OUTCOME_DIFFERENT : OUTCOME_OK;
}

#endif
