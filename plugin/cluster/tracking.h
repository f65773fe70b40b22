/* How deploy tools mark what they have applied. A tracker is a text that names one application, or
 * one Helm release, in one tool's way. */
#ifndef KUBECANON_SOURCES_TRACKING_H
#define KUBECANON_SOURCES_TRACKING_H

#include "src/value/value.h"

typedef enum {
    TRACKER_FLUX_KUSTOMIZATION,
    TRACKER_FLUX_HELM_RELEASE,
    TRACKER_HELM_RELEASE,
    TRACKER_ARGOCD_ANNOTATION,
    TRACKER_ARGOCD_LABEL,
    TRACKER_ARGOCD_CHART_LABEL, /* the label's key where Argo CD's Helm chart installed it */
    TRACKER_KIND_COUNT,
} TrackerKind;

/* Each is in `arena`. One of kind K is at index K, and is empty if there is none. */
typedef struct {
    Text of_kind[TRACKER_KIND_COUNT];
} Trackers;

/* The marks that a live object carries. It has none if a deploy tool would not prune it. */
Trackers trackers_on(Arena *arena, const Value *object);

/* The marks that an application's objects would carry. Argo CD puts an Application's namespace in
 * them unless that is its own, which only the cluster knows, so a caller asks both ways. */
Trackers trackers_of(Arena *arena, const Value *definition, bool with_namespace);

/* The Flux Kustomization that the object's labels name, as live_name gives it; or
 * NULL. */
Value *tracking_flux_owner(Arena *arena, const Value *object);

/* The URL of the cluster that an application deploys to, if it gives one. */
Text tracking_destination_server(const Value *definition);

/* Whether the kind of application keeps a list of its objects in its status. */
bool tracking_has_inventory(const Value *definition);
/* That list, as live_name gives them; or NULL if there is none. */
Value *tracking_inventory(Arena *arena, const Value *live_definition);

#endif
