/* Semantic versions and their ranges, as Go's Masterminds/semver reads them. */
#ifndef KUBECANON_SEMVER_H
#define KUBECANON_SEMVER_H

#include "src/base/text.h"

/* Whether `text` is one whole version, such as 1.2.3 or v1.2.3-rc.1, and so no range. */
bool semver_is_exact(Text text);

/* The highest of `versions`, one a line, that lies in `range`; or "". A range is made of `=`, `!=`,
 * `<`, `<=`, `>`, `>=`, `~`, `^`, `A - B`, `1.x` and `||`. */
Text semver_highest(Text versions, Text range);

#endif
