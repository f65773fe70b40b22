/* Desired values that say nothing of what the cluster should hold: those that SOPS encrypted, and
 * those that a chart makes up on each render. */
#ifndef KUBECANON_OPAQUE_H
#define KUBECANON_OPAQUE_H

#include "normalizers/canon/canon.h"
#include "normalizers/report/report.h"
#include "src/schema/site.h"

/* Whether the value at this site is SOPS ciphertext, even in a Secret's base64. */
bool opaque_is_encrypted(const Site *site);

/* Whether the site is one that SOPS rewrites on each edit of a file, whatever the edit. */
bool opaque_is_sops_bookkeeping(const Site *site);

/* Removes what SOPS added to the object, as decrypting does. */
void opaque_drop_sops_metadata(Value *object);

/* Whether a live value has all of a desired one that the chart does not make up. */
bool opaque_fits_random(const Site *desired, const Site *live);

/* Two objects as they were read, and who hears of each value that was not compared. */
typedef struct {
    Arena *arena;
    const Site *desired, *live;
    void (*listener)(void *context, NoteKind kind, const Site *site); /* may be NULL */
    void *context;
    const Canon *owners; /* a copy of the live object after ownership_mark, or NULL */
} OpaquePair;

/* These two give each encrypted or random value of the desired object the live value at the same
 * place, so that it makes no drift. Where the live object has none it stays, and so a missing key
 * is still drift. So is a value that a person wrote. */
void opaque_adopt_encrypted(const OpaquePair *pair);
void opaque_adopt_random(const OpaquePair *pair, const Value *paths);

#endif
