/* Applies the `types` and the defaults of every rule in one descent, so that they compose with each
 * other and with the schema whatever order they were written in. */
#ifndef KUBECANON_RULES_REDUCE_H
#define KUBECANON_RULES_REDUCE_H

#include "normalizers/rules/rule.h"

void reduce_by_rules(Canon *canon);

#endif
