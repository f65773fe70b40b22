/* What hosts see of stakes/: a comparison that also says what the change will do. */
#ifndef KUBECANON_STAKES_PUBLIC_H
#define KUBECANON_STAKES_PUBLIC_H

#include "normalizers/compare/public.h"

/* As engine_compare. If the sides turn out to be two revisions, the report also gets their stakes,
 * the versions that move and the objects that are renamed. */
bool engine_review(const Engine *engine, const Comparison *comparison, Report *report,
                   Error *error);

#endif
