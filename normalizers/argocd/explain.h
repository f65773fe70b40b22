/* The verdict on one pair, with its fields, their causes and their cures. */
#ifndef KUBECANON_ARGOCD_EXPLAIN_H
#define KUBECANON_ARGOCD_EXPLAIN_H

#include "normalizers/argocd/predict.h"
#include "normalizers/report/report.h"

/* Fills in `object`, but for its application and identity. What that points to lives in `arena`. */
bool explain_pair(const Question *question, Arena *arena, SyncObject *object);

/* Sets the `undone` of an object that explain_pair has filled in. An ignore rule alone keeps a
 * value out of the verdict, but not out of a sync. */
bool explain_undone(const Question *question, Arena *arena, SyncObject *object);

/* Makes the object Unknown. */
void explain_failure(Arena *arena, SyncObject *object, Text failure);

#endif
