/* The options that say how PATHs are read: --render, --rev and their like. */
#ifndef KUBECANON_COMMON_REPOSITORY_H
#define KUBECANON_COMMON_REPOSITORY_H

#include "plugin/common/session.h"
#include "plugin/sources/sources.h"

/* Fails if the options do not go together, or one has an argument of the wrong form. */
bool repository_check_options(const Options *options, Error *error);
/* It borrows from the session. */
bool repository_options(const Session *session, SourceOptions *options, Error *error);

static inline Strings strings_of(const Words *words) {
    return (Strings){words->items, words->count};
}

/* The side as a comparison takes it. */
ComparisonInput repository_input(const SourceSide *side, const char *name);

/* Reads DESIRED and LIVE into `sides`, which the caller frees, and makes them the comparison's. */
bool repository_read_pair(const Session *session, const SourceOptions *options,
                          const char *const paths[2], SourceSide sides[2], Comparison *comparison,
                          Error *error);

/* For a command with no report: names on standard error what the side lacks. */
void repository_say_omissions(const SourceSide *side);
/* As repository_say_omissions, less the values that charts make up, which a report explains. */
void repository_say_left_out(const SourceSide *side);
/* Fails if --keep-going went past anything. */
bool repository_check_complete(const SourceSide *sides, size_t count, Error *error);

#endif
