/* Compares two sides and prints the report, for `diff` and for the hosts that bring their own. */
#ifndef KUBECANON_COMMON_DIFF_H
#define KUBECANON_COMMON_DIFF_H

#include "plugin/common/command.h"

/* The options that diff_run reads, beside the common ones. */
#define DIFF_OPTIONS                                                                               \
    (OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_BY_DIR) | OPTION_BIT(OPTION_STRICT) |           \
     OPTION_BIT(OPTION_SHOW_SECRETS) | OPTION_BIT(OPTION_TITLE))

extern const char *const diff_formats[];

/* The caller fills in the inputs, and PROFILE_SERVER_PAIR if it holds. The rest comes from the
 * options. */
Outcome diff_run(const Session *session, Comparison comparison, Error *error);

/* A comparison with an engine of its own, as each cluster of a fleet has. */
typedef struct {
    const Engine *engine;
    Comparison comparison;
    const ApiServer *server;    /* to ask about what drifts, or NULL */
    Strings targets, hints;     /* for the report to name */
    bool passes_over_some;      /* as in a Report */
    const char *const *formats; /* that the command has, if not diff_formats */
} DiffPart;

/* Compares one or more parts, and prints one report for all. */
Outcome diff_run_parts(const Session *session, const DiffPart *parts, size_t count, Error *error);

#endif
