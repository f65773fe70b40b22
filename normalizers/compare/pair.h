/* Puts the two objects of a pair in canonical form, less what is excused. */
#ifndef KUBECANON_PAIR_H
#define KUBECANON_PAIR_H

#include "normalizers/compare/describe.h"
#include "normalizers/compare/inspect.h"

/* A PairForms holds Canons, so it must not move. The caller sets the first three members. The trees
 * live in the inspector's scratch arena, and the caller calls pair_forms_free. */
typedef struct {
    Inspector *inspector;
    const Inspection *inspection;
    const Subject *subject; /* to note what is excused or ignored under; NULL to note nothing */
    Policy desired_policy, live_policy;
    Rules *flux_rules;
    Canon desired, live;
    Pair pair;
} PairForms;

bool pair_forms_make(PairForms *forms, const Profile *profile);
void pair_forms_free(PairForms *forms);

#endif
