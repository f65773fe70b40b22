/* What a rule says that a value must look like. */
#ifndef KUBECANON_RULES_PATTERN_H
#define KUBECANON_RULES_PATTERN_H

#include "normalizers/rules/rule.h"

/* A string is a glob, in which `${PATH}` stands for a field; `*` alone fits a value of any type.
 * Any other value fits only its equal. */
struct Pattern {
    const Pattern *next; /* an alternative, or the next member or item */
    Text key;            /* of a member */
    const Value *value;
    Glob glob;
    const Template *template;
    const Pattern *members; /* of a partial map, which fits whatever other members there are */
    const Pattern *items;   /* of a list in such a map; a last `...` repeats the one before it */
};

/* Under MAPS_PARTIAL, `{=: VALUE}` still fits only the whole VALUE. */
typedef enum { MAPS_WHOLE, MAPS_PARTIAL } MapMatching;

/* The results live in `arena` and borrow the node. They are NULL after an error. */
Pattern *pattern_parse(const Value *node, MapMatching maps, Arena *arena, Error *error);
/* For `when` and `unless`, where only `${.` starts a field: `${a,b}` is a glob in stored rules. */
Pattern *pattern_parse_condition(const Value *node, Arena *arena, Error *error);
/* A list is taken as alternatives. */
Pattern *pattern_parse_choices(const Value *node, MapMatching maps, Arena *arena, Error *error);

/* Whether `value`, which may be NULL, fits. Templates are resolved as from `site`. */
bool pattern_fits(const Pattern *pattern, const Value *value, const Canon *canon, const Site *site);
/* As pattern_fits, but a glob with a wildcard also fits an integer by its digits. */
bool pattern_fits_with_digits(const Pattern *pattern, const Value *value, const Canon *canon,
                              const Site *site);
/* The first alternative that the site's value fits, or NULL. */
const Pattern *pattern_choose(const Pattern *choices, const Canon *canon, const Site *site);

#endif
