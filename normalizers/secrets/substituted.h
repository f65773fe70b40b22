/* Keeps out of a report what rendering took from a Secret into another object, as Flux's
 * substituteFrom and valuesFrom do. */
#ifndef KUBECANON_SUBSTITUTED_H
#define KUBECANON_SUBSTITUTED_H

#include "src/value/value.h"

/* Two lists of such strings, of which either may be NULL. */
typedef struct {
    const Value *own, *other_side;
    const char *changed; /* the placeholder for one that only `own` has */
} Substituted;

/* The text with a placeholder for each of them: `text` itself, or else a copy in `arena`. */
Text substituted_mask_text(Arena *arena, const Substituted *secrets, Text text);
/* Does that to each key and scalar of a tree, in place. Returns whether it found any. */
bool substituted_mask(Arena *arena, const Substituted *secrets, Value *value);

/* The same for one list, which may be NULL, and the placeholder "(hidden)". */
Text substituted_hide(Arena *arena, const Value *secrets, Text text);
/* Whether substituted_mask would find any of the list in the tree. */
bool substituted_are_in(const Value *secrets, const Value *value);

#endif
