/* A chart's .helmignore. Helm applies only that of the chart that it is given, and to all folders
 * below. But a dependency is packed under its own, and is then out of the reach of any other. */
#ifndef KUBECANON_HELM_IGNORE_H
#define KUBECANON_HELM_IGNORE_H

#include "src/base/arena.h"

typedef struct HelmIgnore HelmIgnore;

/* NULL if only Helm can judge the lines: it refuses one, or one has a `!`, which its versions read
 * in different ways. */
const HelmIgnore *helm_ignore_parse(Text lines, Arena *arena);
/* `path` starts at the chart's folder. What is in a folder that matches does not match itself. */
bool helm_ignore_matches(const HelmIgnore *ignore, Text path, bool is_folder);

#endif
