/* The narrowest jq paths that take spurious and volatile fields out of Argo CD's sight. */
#ifndef KUBECANON_ARGOCD_IGNORE_ENTRY_H
#define KUBECANON_ARGOCD_IGNORE_ENTRY_H

#include "normalizers/argocd/causes.h"

/* What one field needs. The texts live in the question's arena. */
typedef struct {
    Text exact;   /* picks this place, as long as it holds one of today's values */
    Text general; /* the same in every item of the lists on the way */
    size_t exact_matches, general_matches; /* in the two objects together */
    Text unfolded; /* the same place in a Secret's stringData, which a sync needs; or empty */
    bool is_for_any_value; /* as it must be, for a sync to keep the live one */
    bool needs_respect;    /* a sync is to keep the live value */
    bool hides_edits;      /* it removes git's value, and Argo CD then overlooks the field */
} IgnorePath;

/* The path for one field. A real field needs one too, since no other field's path may cover it. */
IgnorePath ignore_path_for(const Mismatch *mismatch);

/* Gives each field whose path has a text its ignore cure, and the object its entry. They live in
 * `arena`. */
void ignore_entry_write(Arena *arena, const Canon *canon, const IgnorePath *paths,
                        SyncField *fields, SyncObject *object);
/* Adds the exact path, if there is one, to the object's entry. */
void ignore_entry_add(Arena *arena, const Canon *canon, const IgnorePath *path, SyncObject *object);

#endif
