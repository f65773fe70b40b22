/* Tells a kustomize or kubectl patch from a whole manifest. In a patch, `replicas: 1` overrides the
 * base and `null` deletes from it, so nothing may be dropped from one. */
#ifndef KUBECANON_GIT_PATCH_H
#define KUBECANON_GIT_PATCH_H

#include "src/value/value.h"

/* Whether a word of the file's own name is "patch" or "patches". */
bool patch_has_its_name(const char *path);

/* Whether the object has a patch's directives, or lacks what the server requires of a whole one. */
bool patch_has_its_shape(const Value *object);

#endif
