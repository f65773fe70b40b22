/* What an application's deploy tool means for a comparison with the cluster: which objects it does
 * not keep, what it adds, and which differences it is told to ignore. None of it holds between two
 * revisions. `origin` may be NULL throughout. */
#ifndef KUBECANON_DRIFT_APPLICATION_H
#define KUBECANON_DRIFT_APPLICATION_H

#include "normalizers/canon/canon.h"
#include "normalizers/deployers/deployers.h"
#include "normalizers/deployers/origin.h"
#include "src/base/table.h"

/* Whether the tool runs the object as a hook, so that the cluster need not have it. */
bool application_has_hook(const Origin *origin, const Value *object);

/* How much of git's object the tool keeps as it is. */
Upkeep application_upkeep(const Origin *origin, const Value *desired);

/* Removes the tool's tracking label from two objects as they were read. `rules` has its settings.
 */
void application_drop_tracking(const Origin *origin, const Rules *rules, Value *desired,
                               Value *live);

/* The compiled ignoreDifferences of Argo CD Applications, of which many have the same. The cache
 * borrows `base`, and its other members start as zero. */
typedef struct {
    Rules *base;
    Arena arena;
    Table by_text;
    VECTOR(Rules *) all;
} ArgoRules;

/* Gives `base` with the application's ignoreDifferences added, until argo_rules_free. jq is
 * compiled here, so it is for the main thread only. */
bool argo_rules_find(ArgoRules *cache, const Origin *origin, Rules **rules, Error *error);
void argo_rules_free(ArgoRules *cache);

/* Gives `base` with those ignore rules of a HelmRelease or a Flux Kustomization added whose target
 * is this object, or NULL if there are none. The caller frees the result, even after a failure. */
bool flux_rules_for(const Origin *origin, const Canon *desired, Rules *base, Rules **rules);

#endif
