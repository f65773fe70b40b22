/* Keeps out of a report what rendering took from a Secret or from SOPS into another object.
 *
 * An object's secrets are a list, which derived.h makes. NULL says that nothing secret was within
 * reach of the object, and an empty list that something was. An entry is one of these:
 *
 *   "text"                   is secret wherever it stands
 *   [key, value]             is secret as a whole, under that key
 *   [key, value, stand-in]   is secret where it differs from the string that stand-ins gave
 *   true                     a secret that could not be read may have reached any value */
#ifndef KUBECANON_SUBSTITUTED_H
#define KUBECANON_SUBSTITUTED_H

#include "src/value/value.h"

/* What stands in place of a secret. */
#define HIDDEN "(hidden)"

/* A shorter secret would be found inside every other word, so it counts only as a whole value. */
enum { SHORTEST_SECRET_PART = 4 };

/* The secrets of each side of a pair. */
typedef struct {
    const Value *own, *other_side;
    const char *changed; /* the placeholder for a secret that only `own` has */
    bool is_live; /* the cluster may still hold secrets that the other side no longer knows of */
} Substituted;

/* A scalar as it is written, in `arena`, with a flag for each byte that is secret. */
typedef struct {
    Text text;
    bool *flags; /* NULL if none is */
} SecretBytes;

/* `key` is the nearest above the scalar. Where it is empty, the scalar may be under any. */
SecretBytes substituted_bytes(Arena *arena, const Value *secrets, Text key, const Value *scalar);
SecretBytes substituted_key_bytes(Arena *arena, const Value *secrets, Text key);
/* Takes the next run of secret bytes at or after `*at`, and moves that past it. Empty at the end.
 */
Text substituted_next_part(SecretBytes bytes, size_t *at);

/* A scalar with a placeholder for each secret, in `arena`, or NULL if it has none. */
Value *substituted_mask(Arena *arena, const Substituted *secrets, Text key, const Value *scalar);
/* A key with a placeholder for each secret: `key` itself, or else a copy in `arena`. */
Text substituted_mask_key(Arena *arena, const Substituted *secrets, Text key);
/* As substituted_mask_key, for a name, a path or a message, which may quote any value. */
Text substituted_mask_text(Arena *arena, const Substituted *secrets, Text text);

/* The text with HIDDEN for each of `secrets`. */
Text substituted_hide(Arena *arena, const Value *secrets, Text text);
/* Whether `secrets` have the entry `true`. */
bool substituted_has_unknown(const Value *secrets);
/* Whether a key or scalar of the tree holds one of `secrets`. */
bool substituted_are_in(const Value *secrets, const Value *value);

#endif
