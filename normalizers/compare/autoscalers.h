/* Which live workloads an autoscaler scales. */
#ifndef KUBECANON_AUTOSCALERS_H
#define KUBECANON_AUTOSCALERS_H

#include "normalizers/compare/sides.h"

/* If the object is an autoscaler, appends its workload as KIND/NAME. */
Scaling autoscaler_write_target(Buffer *out, const Value *object);

/* Whether a pair must wait until all autoscalers are known. */
bool autoscalers_may_excuse(const ObjectRecord *desired, const ObjectRecord *live);

/* Sets `scaled_by` of each paired live object, from the autoscalers of both sides and of the
 * comparison. */
void autoscalers_mark(Sides *sides);

#endif
