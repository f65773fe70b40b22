/* The one matcher of patterns. Every syntax has `*`, `?`, `[a-z]` and `\` before a literal, and is
 * case-sensitive. */
#ifndef KUBECANON_GLOB_H
#define KUBECANON_GLOB_H

#include "src/base/arena.h"
#include "src/base/error.h"

typedef enum {
    /* As Go's gobwas/glob, and in rule files: `*` crosses slashes. Has `[!a-z]` and `{a,b}`. */
    GLOB_TEXT,
    /* As Go's path.Match: no wildcard matches a slash. Has `[^a-z]`. */
    GLOB_SEGMENTS,
    /* As GLOB_SEGMENTS, but a segment that is `**` matches any number of segments, or none. */
    GLOB_GITIGNORE,
    /* As Go's doublestar: GLOB_GITIGNORE, with `[!a-z]` and `{a,b}` too. */
    GLOB_PATHS,
} GlobSyntax;

typedef struct GlobChoice GlobChoice;

/* Compiled patterns, which live in the arena that they were compiled in. All zero matches nothing.
 */
typedef struct {
    const GlobChoice *choices;
} Glob;

/* Adds what `pattern` matches to what `glob` matches already. */
bool glob_add_as(Glob *glob, GlobSyntax syntax, Text pattern, Arena *arena, Error *error);

static inline bool glob_add(Glob *glob, Text pattern, Arena *arena, Error *error) {
    return glob_add_as(glob, GLOB_TEXT, pattern, arena, error);
}

bool glob_matches(Glob glob, Text text);

/* Matches a pattern that is written in the code. It must be valid GLOB_TEXT, with no braces. */
bool glob_constant_matches(const char *pattern, Text text);

/* Whether a pattern has no special character, and so matches only itself. */
bool glob_is_literal(Text pattern);
/* The text with each backslash left out, but for one that another escapes. */
Text glob_unescape(Arena *arena, Text text);

#endif
