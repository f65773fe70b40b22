/* What makes a sync fail or do harm, so that no report advises one that would. */
#ifndef KUBECANON_ARGOCD_OBSTACLES_H
#define KUBECANON_ARGOCD_OBSTACLES_H

#include "normalizers/argocd/predict.h"
#include "normalizers/report/report.h"

enum { MOST_ANNOTATION_BYTES = 256 * 1024 };

/* The bytes of annotations that a client-side apply of the manifest needs. */
size_t client_side_annotation_size(Arena *arena, const Value *manifest);

/* Fills in the obstacle of an object that a sync would apply, from its manifest, its fields and the
 * Application's last operation. The question's `live` is NULL for a missing object. The texts live
 * in `arena`. */
void obstacle_find(Arena *arena, const Question *question, bool lacks_crd, SyncObject *object);

/* What the Application's status holds against a sync, and lays to none of its `objects`. */
Obstacle obstacle_of_application(Arena *arena, const Value *application, const SyncObject *objects,
                                 size_t count, bool may_quote);

/* Rewords or takes back each cure by a sync among the objects of one application, where that sync
 * would fail or undo a value. `general` is the application's own obstacle. */
void obstacles_restrain_syncs(Arena *arena, const Obstacle *general, SyncObject *objects,
                              size_t count);

#endif
