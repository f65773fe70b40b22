/* Finds what depends on a secret, however it is encoded. The input is rendered again with stand-ins
 * for its secrets, and all that differs is secret too. substituted.h describes the lists. */
#ifndef KUBECANON_DERIVED_H
#define KUBECANON_DERIVED_H

#include "normalizers/secrets/substituted.h"
#include "src/schema/site.h"

/* How each value that SOPS has encrypted starts. */
#define SOPS_CIPHERTEXT "ENC[AES256_GCM,"

typedef enum {
    STAND_IN_SCRAMBLED, /* other letters and digits, which still give the secret away */
    STAND_IN_FLIPPED,   /* only true and false change */
    STAND_IN_DROPPED,   /* a member that holds a secret is left out */
    STAND_IN_BLANK,     /* a constant of the same type, which is fit to show */
} StandIn;

/* A copy of the value under `key`, in `arena`, with a stand-in for each of `secrets`. */
Value *derived_stand_in(Arena *arena, const Value *secrets, Text key, const Value *value,
                        StandIn kind);

/* Adds to `secrets` what `value` has and `stand_in` lacks, which is all of it if that is NULL.
 * `kind` says what `stand_in` was rendered from. */
void derived_add(Arena *arena, Value *secrets, const Value *value, const Value *stand_in,
                 StandIn kind);
/* Adds a scalar that is secret as a whole. */
void derived_add_field(Arena *arena, Value *secrets, Text key, const Value *scalar);

/* The secrets of a desired object, with each live value that it has only as ciphertext. That is
 * `secrets` itself if SOPS has encrypted none of it, and otherwise a list in `arena`. */
const Value *derived_with_plaintexts(Arena *arena, const Value *secrets, const Value *desired,
                                     const Value *live);

/* An ItemFinder for two versions of a list: it goes by value, then by name, then by place. */
Value *derived_same_item(const Value *list, const Site *item);
/* The key of the site, or else of the list that it is an item of. */
Text derived_nearest_key(const Site *site);

#endif
