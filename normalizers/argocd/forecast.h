/* What will stay OutOfSync after a clean sync, from the manifest alone. */
#ifndef KUBECANON_ARGOCD_FORECAST_H
#define KUBECANON_ARGOCD_FORECAST_H

#include "normalizers/canon/public.h"
#include "normalizers/report/report.h"

/* Judges the task's object against what the server would store for it, and leaves it as it is. The
 * mode and the ignore rules are the engine's. `object` gets the fields, each
 * with its place in the manifest, its explanation and its cures, in the task's arena. It knows
 * nothing of webhooks, nor of operators. It quotes none of `secrets`, a list or NULL. Threads may
 * call it. */
bool argocd_forecast(const Engine *engine, const Task *task, const Value *secrets,
                     SyncObject *object);

#endif
