/* Decides which baseline object goes with which candidate object. Each function gives baseline
 * records their `partner` and marks both as paired. A record that is paired already is left alone.
 */
#ifndef KUBECANON_PAIRING_H
#define KUBECANON_PAIRING_H

#include "normalizers/compare/sides.h"

/* Pairs what a cluster takes for one object. It fails if a manifest with no namespace could be
 * either of two live objects. */
bool pair_same_objects(Sides *sides, Error *error);

/* Pairs a ConfigMap or Secret of kustomize's with its successor, whose name has another hash. */
void pair_generations(Sides *sides);

#endif
