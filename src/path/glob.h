/* Patterns as Argo CD has them: `*`, `?`, `[a-z]`, `[!a-z]`, `{a,b}`, and `\` before a literal.
 * They are case-sensitive, and `*` crosses dots and slashes. */
#ifndef KUBECANON_GLOB_H
#define KUBECANON_GLOB_H

#include "src/base/arena.h"
#include "src/base/error.h"

typedef struct GlobChoice GlobChoice;

/* Lives in the arena that it was compiled in. All zero matches nothing. */
typedef struct {
    const GlobChoice *choices;
} Glob;

/* Adds what `pattern` matches to what `glob` matches already. */
bool glob_add(Glob *glob, Text pattern, Arena *arena, Error *error);
bool glob_matches(Glob glob, Text text);

/* Whether a pattern has no special character, and so matches only itself. */
bool glob_is_literal(Text pattern);

#endif
