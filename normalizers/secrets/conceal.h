/* What reports must not show: a Secret's values, wherever the Secret stands and wherever a slip in
 * the YAML has put them. */
#ifndef KUBECANON_CONCEAL_H
#define KUBECANON_CONCEAL_H

#include "normalizers/secrets/substituted.h"
#include "src/schema/site.h"

/* Whether the value at this site is secret as a whole. */
bool conceal_covers(const Site *site);
/* Whether the value at this site is secret, or has a part that is. */
bool conceal_touches(const Site *site);

/* Whether the key that leads to this site may be a secret value. `other` is the same place in
 * another revision of the object, or NULL. */
bool conceal_covers_key(const Site *site, const Site *other);
/* The site's path, in `arena`, which ends in ["(hidden)"] at the first key that may be a secret
 * value. */
Text conceal_path(Arena *arena, const Site *site, const Site *other);

/* A copy of the value, in `arena`, with a placeholder for each value of a Secret and each of
 * `secrets`. The placeholder is
 * "(hidden)" where `other` holds the same, and otherwise `secrets->changed`. `other` may hold
 * nothing. */
Value *conceal_copy(Arena *arena, const Site *site, const Site *other, const Substituted *secrets);

/* Whether conceal_copy would hide any of a live value or of its counterpart, whose secrets are
 * `secrets`. */
bool conceal_hides_either(const Site *live, const Site *desired, const Value *secrets);

/* Appends the object's identity, less what a slip has folded into a Secret's name. `substituted` is
 * NULL, or the secrets that rendering found. */
void conceal_write_identity(Buffer *out, const Value *object, const Value *substituted);

/* Notes which keys of a Secret have no value, before normalizing makes those empty strings. */
void conceal_mark_bare_keys(Value *object);

#endif
