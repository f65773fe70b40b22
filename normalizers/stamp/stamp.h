/* The annotation that lets a live object be checked with no checkout of git. Its value is
 * vVERSION:HASH:FINGERPRINT. */
#ifndef KUBECANON_STAMP_H
#define KUBECANON_STAMP_H

#include "normalizers/canon/canon.h"
#include "normalizers/stamp/public.h"
#include "src/write/hash.h"

enum { FINGERPRINT_DIGITS = 8 };

typedef struct {
    unsigned version;
    Hash hash;
    char fingerprint[FINGERPRINT_DIGITS + 1];
} Stamp;

/* The stamp of an object that is in compare form. */
Stamp stamp_of(const Canon *canon);

/* False unless `text` is a stamp of a hash version that this release knows. */
bool stamp_parse(Stamp *stamp, Text text);

/* Normalizes the object as `canon` would have it, and annotates it with the stamp of its compare
 * form. A Secret gets none, since a fast hash of a weak secret can be guessed. */
bool stamp_normalize(Canon *canon);

#endif
