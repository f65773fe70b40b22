/* Carries a tree into libjq, and jq's paths back to that tree. */
#ifndef KUBECANON_JQ_BRIDGE_H
#define KUBECANON_JQ_BRIDGE_H

#include "src/match/path.h"

#include <jv.h>

/* Copies a tree into libjq's own values. The caller owns the copy. */
jv jq_bridge_copy(const Value *value);

/* Follows each of the results of jq's `path()`, as path_visit would. Borrows `paths`. */
void jq_bridge_visit(jv paths, const Site *root, PathVisitor visitor);

#endif
