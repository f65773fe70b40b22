/* "Did you mean" for mistyped names. */
#ifndef KUBECANON_SUGGEST_H
#define KUBECANON_SUGGEST_H

#include "src/base/text.h"

/* The nearest of `names`, which ends in NULL, or NULL if none is near. */
const char *suggest(Text word, const char *const *names);

#endif
