/* What a normalizer is, and the edits that it may make. Every edit goes through these functions,
 * so that `explain` hears of it and a rule's `keep` is honoured. */
#ifndef KUBECANON_NORMALIZER_H
#define KUBECANON_NORMALIZER_H

#include "normalizers/canon/canon.h"

/* The hooks are optional. Each stage runs them in the order of the list. */
struct Normalizer {
    const char *name;
    const char *summary;
    bool shapes_apply_form; /* the rest run for the compare form only */
    /* Once, before the walk. */
    void (*prepare)(Canon *canon);
    /* At every value outside free-form data, after the values inside it. */
    void (*visit)(Canon *canon, const Site *site);
    /* Once, after the walk. */
    void (*finish)(Canon *canon);
};

/* The ordered list, which ends in NULL. */
extern const Normalizer *const normalizers[];

/* A normalizer's bit in Policy.skipped. */
uint64_t policy_bit(const Normalizer *normalizer);
bool policy_runs(const Policy *policy, const Normalizer *normalizer);

/* Whether an empty value may go here. The apply form keeps them, except in a CRD's spec. */
bool canon_may_drop_empty(const Canon *canon, const Site *site);

/* Marks the value as gone, and does nothing if there is none. The walker then removes it, if it is
 * the value being visited or one directly inside that. Anywhere else, call canon_sweep. */
bool canon_drop(Canon *canon, const Site *site, const char *reason);
/* Removes what was dropped directly inside `parent`. */
void canon_sweep(Canon *canon, const Site *parent);
/* Drops and sweeps. Each call is linear in the parent's size, so it is not for loops. */
bool canon_remove(Canon *canon, const Site *site, const char *reason);
bool canon_remove_namespace(Canon *canon, const char *reason);
/* Overwrites the value in place, or adds it to the parent map if there is none. */
void canon_set(Canon *canon, const Site *site, Value *value, const char *reason);
void canon_sort(Canon *canon, const Site *list, const char *reason);
/* Tells `explain` about a value that stays although it will have no effect. */
void canon_remark(Canon *canon, const Site *site, const char *reason);

/* Reads apiVersion and kind again after a conversion, and finds the schema for them. */
void canon_identify(Canon *canon);
/* Runs the visit hooks at one site. */
void canon_visit(Canon *canon, const Site *site);
/* Runs the visit hooks at and under a site, such as one that was given a field of its own. */
void canon_walk(Canon *canon, const Site *site);

#endif
