/* Comments that a tool may obey, such as Argo CD's +argocd:skip-file-rendering, Flux's image
 * markers and Renovate's hints. */
#ifndef KUBECANON_GIT_DIRECTIVES_H
#define KUBECANON_GIT_DIRECTIVES_H

#include "src/base/buffer.h"
#include "src/base/error.h"

/* Appends each line of `file` that has such a comment to `yaml`, which is the file's canonical
 * form. `file` is undecoded, and `name` is for errors. */
bool directives_append(Buffer *yaml, Text file, const char *name, Error *error);

#endif
