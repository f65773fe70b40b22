/* What hosts see of stamp/: checking a live object by its stamp. */
#ifndef KUBECANON_STAMP_PUBLIC_H
#define KUBECANON_STAMP_PUBLIC_H

#include "normalizers/canon/public.h"
#include "normalizers/report/report.h"

/* Judges a live object by its stamp, in the hash version that the stamp names. The object stays as
 * it is. The verdict points into the task's arena, and the caller frees its `changes.items`. */
bool engine_verify(const Engine *engine, const Task *task, Verdict *verdict);

#endif
