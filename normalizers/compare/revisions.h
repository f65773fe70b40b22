/* Two revisions of an object, which no cluster has touched. Only what the API server stores alike
 * is the same in them, which is less than a hash takes for the same. */
#ifndef KUBECANON_REVISIONS_H
#define KUBECANON_REVISIONS_H

#include "normalizers/compare/sides.h"

/* Whether the two are such revisions. One may be NULL, for an object that has no partner. */
bool revisions_are(const Comparison *comparison, const ObjectRecord *baseline,
                   const ObjectRecord *candidate);

/* Sets `is_autoscaled` on each baseline object that an autoscaler of either side may scale. */
void revisions_mark_autoscaled(Sides *sides);

#endif
