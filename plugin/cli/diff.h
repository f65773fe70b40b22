/* The comparison of two revisions, which `plan` shares with `diff --base`. */
#ifndef KUBECANON_CLI_DIFF_H
#define KUBECANON_CLI_DIFF_H

#include "plugin/common/diff.h"
#include "plugin/sources/sources.h"

#define DIFF_COMMAND_OPTIONS                                                                       \
    (DIFF_OPTIONS | SOURCE_OPTIONS | OPTION_BIT(OPTION_BASE) | OPTION_BIT(OPTION_DECRYPT) |        \
     OPTION_BIT(OPTION_FAIL_ON) | OPTION_BIT(OPTION_LOCAL_SERVER))

/* It borrows everything. */
typedef struct {
    SideRequest request;   /* of the older side; the newer is that of --rev, or the work tree */
    const char *base_name; /* the branch that the older side is a commit of, or NULL */
    Strings hints;         /* for the report */
    const char *hint_on_failure; /* or NULL */
    bool is_plan; /* it forgives an application that was broken before and is untouched */
} Revisions;

Outcome diff_revisions(const Session *session, const Revisions *revisions, Error *error);

#endif
