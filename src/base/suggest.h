/* "Did you mean" for mistyped names. */
#ifndef KUBECANON_SUGGEST_H
#define KUBECANON_SUGGEST_H

#include "src/base/error.h"
#include "src/base/text.h"

/* The nearest of `names`, which ends in NULL, or NULL if none is near. */
const char *suggest(Text word, const char *const *names);

/* Fails with "unknown WHAT 'WORD'", and offers the nearest of `names`, or else all of them. */
bool fail_unknown(Error *error, const char *what, const char *word, const char *const *names);

#endif
