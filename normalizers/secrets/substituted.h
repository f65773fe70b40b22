/* Keeps out of a report what rendering took from a Secret into another object, as Flux's
 * substituteFrom and valuesFrom do. */
#ifndef KUBECANON_SUBSTITUTED_H
#define KUBECANON_SUBSTITUTED_H

#include "src/value/value.h"

/* What stands in place of a secret. */
#define HIDDEN "(hidden)"

/* The strings that each side of a pair took from Secrets. Either list may be NULL. */
typedef struct {
    const Value *own, *other_side;
    const char *changed; /* the placeholder for a string that only `own` has */
} Substituted;

/* The text with a placeholder for each secret: `text` itself, or else a copy in `arena`. */
Text substituted_mask_text(Arena *arena, const Substituted *secrets, Text text);
/* Puts placeholders in each key and scalar of a tree, in place. Returns whether it found any. */
bool substituted_mask(Arena *arena, const Substituted *secrets, Value *value);

/* The text with HIDDEN for each string of the list `secrets`, which may be NULL. */
Text substituted_hide(Arena *arena, const Value *secrets, Text text);
/* Whether a key or scalar of the tree holds a string of the list `secrets`. */
bool substituted_are_in(const Value *secrets, const Value *value);
/* As substituted_are_in, but even a very short secret counts inside a longer string. */
bool substituted_may_be_in(const Value *secrets, const Value *value);

#endif
