/* The command line's options: one table, from which both the parser and the help are made. */
#ifndef KUBECANON_OPTIONS_H
#define KUBECANON_OPTIONS_H

#include "src/base/suggest.h"
#include "src/base/words.h"
#include "src/read/files.h"

#include <stdint.h>

typedef enum {
    OPTION_OUTPUT,
    OPTION_FOR,
    OPTION_MODE,
    OPTION_STAMP,
    OPTION_OUT_DIR,
    OPTION_CHECK,
    OPTION_TOTAL,
    OPTION_BY_DIR,
    OPTION_STRICT,
    OPTION_SHOW_SECRETS,
    OPTION_TITLE,
    OPTION_FILENAME,
    OPTION_KUSTOMIZE,
    OPTION_RECURSIVE,
    OPTION_ALL_APPLICATIONS,
    OPTION_LOCAL,
    OPTION_ASK_ARGOCD,
    OPTION_CURE,
    OPTION_WRITE,
    OPTION_ASK_SERVER,
    OPTION_PRUNE,
    OPTION_DECRYPT,
    OPTION_FROM_CRDS,
    OPTION_BASE,
    OPTION_FAIL_ON,
    OPTION_JSON_OUT,
    OPTION_LOCAL_SERVER,
    OPTION_ALLOW_COMMANDS,
    OPTION_RENDER,
    OPTION_REV,
    OPTION_FETCH,
    OPTION_OFFLINE,
    OPTION_ALLOW_HOST,
    OPTION_NO_CACHE,
    OPTION_REPO,
    OPTION_CHARTS,
    OPTION_VALUES,
    OPTION_SET,
    OPTION_VAR,
    OPTION_CLUSTERS,
    OPTION_KUBE_VERSION,
    OPTION_API_VERSIONS,
    OPTION_KEEP_GOING,
    OPTION_APP,
    OPTION_SELECTOR,
    OPTION_EXCLUDE,
    OPTION_SKIP_CHECK,
    /* Every command takes those from here on. */
    OPTION_NAMESPACE,
    OPTION_CRDS,
    OPTION_RULES,
    OPTION_IGNORE,
    OPTION_SKIP,
    OPTION_HASH_VERSION,
    OPTION_JOBS,
    OPTION_COLOR,
    OPTION_VERBOSE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
    FIRST_COMMON_OPTION = OPTION_NAMESPACE,
} OptionId;

/* A bit for each option that only some commands take. */
typedef uint64_t OptionSet;
#define OPTION_BIT(id) (UINT64_C(1) << (id))
/* Those from --render to --exclude, which every command that reads a PATH takes. */
#define SOURCE_OPTIONS (OPTION_BIT(OPTION_EXCLUDE + 1) - OPTION_BIT(OPTION_RENDER))
_Static_assert(FIRST_COMMON_OPTION <= 64, "OptionSet has a bit for each option");

/* Options in an order, ended by OPTION_COUNT. */
#define OPTION_LIST(...) ((const OptionId[]){__VA_ARGS__, OPTION_COUNT})

typedef struct {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* what the help calls it, or NULL for a flag */
    const char *help;
} OptionSpec;

extern const OptionSpec option_specs[OPTION_COUNT];

/* The words point into argv or `storage`. That and the lists are freed by options_free. */
typedef struct {
    Words given[OPTION_COUNT]; /* each option's arguments in order, with "" for a flag */
    Words operands;
    const char *after_check;  /* the operand that directly follows --check */
    const char **for_kubectl; /* under `kubectl canon`, the words to pass on, then NULL */
    FileList held;            /* files that options name, and that come from git */
    Arena storage;
} Options;

bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

/* The last argument given to the option, or NULL. */
const char *option_value(const Options *options, OptionId id);

static inline bool option_given(const Options *options, OptionId id) {
    return options->given[id].count > 0;
}

/* Gives the place of the option's argument among `choices`, which ends in NULL. `choice` is left
 * as it is if the option was not given. */
bool option_choice(const Options *options, OptionId id, const char *const *choices, size_t *choice,
                   Error *error);

/* Gives a bit for each of `choices` that the option's comma-separated arguments name. Messages call
 * one `what`. */
bool option_choices(const Options *options, OptionId id, const char *what,
                    const char *const *choices, unsigned *bits, Error *error);

void options_remove_operand(Options *options, const char *operand);

#endif
