/* A pattern that picks places in a tree. It lives in the arena that it was parsed in, and never
 * changes, so threads share it. */
#ifndef KUBECANON_PATH_H
#define KUBECANON_PATH_H

#include "src/match/glob.h"
#include "src/schema/site.h"

/* One `name=web` of `[name=web]`. */
typedef struct ItemKey {
    const struct ItemKey *next;
    Text name, value;
} ItemKey;

typedef struct {
    enum {
        PATH_KEY,   /* .name */
        PATH_GLOB,  /* ["name*"] */
        PATH_EACH,  /* [] */
        PATH_INDEX, /* [0]; a negative one counts from the end */
        PATH_TOKEN, /* /0 in a JSON pointer: a key in a map, an index in a list */
        PATH_ITEM,  /* [name=web] */
    } type;
    bool at_any_depth; /* ..name: any number of levels may come before this step */
    Text key;
    long index;
    Glob glob;
    const ItemKey *item_keys;
} PathStep;

typedef struct {
    const PathStep *steps;
    size_t count; /* at least one */
} Path;

enum { MOST_STEPS_WITH_DESCENT = 63 }; /* in a path that has `..` */

/* path_parse reads a plain path, with or without its first dot, or a JSON pointer.
 * path_parse_pointer reads only the latter. */
bool path_parse(Path *path, Text text, Arena *arena, Error *error);
bool path_parse_pointer(Path *path, Text text, Arena *arena, Error *error);

/* Whether every step is a literal key, so that the path names one place. */
bool path_is_single(Path path);
/* The rest of `path` after its first `steps` steps. The rest may be empty. */
Path path_from(Path path, size_t steps);

/* Whether the step leads from the site's parent to the site. */
bool path_step_admits(const PathStep *step, const Site *site, Arena *scratch);
/* Whether the first `steps` steps lead from the root to the site, or to a place above it if the
 * next step is at any depth. */
bool path_leads_to(Path path, size_t steps, const Site *site, Arena *scratch);

/* `visit` is called for each value that a path picks, and afterwards, with `picked` false, for each
 * value that the search went through. Below a `..` the search goes through everything, so there it
 * is called only for the ancestors of picked values. It must not add or remove members or items. */
typedef struct {
    void (*visit)(void *context, const Site *site, bool picked);
    void *context;
} PathVisitor;

void path_visit(Path path, const Site *start, PathVisitor visitor, Arena *scratch);
bool path_picks_any(Path path, const Site *start, Arena *scratch);

#endif
