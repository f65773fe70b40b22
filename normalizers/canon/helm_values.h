/* Helm values are free-form: null deletes a chart's default there, and [] empties it. Dozens of
 * kinds carry them, often inside another object, so they are told by name and need no CRD. */
#ifndef KUBECANON_HELM_VALUES_H
#define KUBECANON_HELM_VALUES_H

#include "src/schema/site.h"

/* A map in a custom resource under a key such as `values`, `valuesObject` or `chartValues`, whose
 * members no schema describes. */
bool helm_values_are_at(const Site *site);
/* Whether the site lies inside such a map. */
bool helm_values_hold(const Site *site);

#endif
