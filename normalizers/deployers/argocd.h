/* What Argo CD's row shares with the model of its verdict, the rules and the stamps. */
#ifndef KUBECANON_DEPLOYERS_ARGOCD_H
#define KUBECANON_DEPLOYERS_ARGOCD_H

#include "normalizers/deployers/deployers.h"

#define ARGOCD_MANAGER "argocd-controller"
#define SYNC_OPTIONS "argocd.argoproj.io/sync-options"
#define COMPARE_OPTIONS "argocd.argoproj.io/compare-options"
#define RESPECT_OPTION "RespectIgnoreDifferences=true"
#define TRACKING_ID "argocd.argoproj.io/tracking-id"
#define RESOURCES_FINALIZER "resources-finalizer.argocd.argoproj.io"
#define VERSION_LABEL "app.kubernetes.io/version"
#define INSTALLATION_ID "argocd.argoproj.io/installation-id"

/* How Argo CD marks an application's objects. It borrows from the settings. */
typedef struct {
    bool by_annotation, by_label;
    bool is_method_known; /* argocd-cm says which of those two hold */
    /* The label's key, then NULL. If argocd-cm names none: the default, then the one that Argo CD's
     * Helm chart sets. */
    const char *label_keys[3];
    Text installation_id;
} ArgoTracking;

ArgoTracking argocd_tracking(const Value *settings);

/* The tracking annotation for an object of the application, in this namespace. */
Text argocd_tracking_id(Arena *arena, const Value *object, Text application, Text namespace);
/* The tracking label for an application's name, which it borrows from. */
Text argocd_tracking_label(Text application);
/* The application, and the namespace, that a live object's tracking annotation names; or "". */
Text argocd_annotated_application(const Value *live);
Text argocd_annotated_namespace(const Value *live);
/* The application that owns a live object by its tracking annotation, or "". Controllers copy
 * annotations, so one counts only on the object that it names, and for this installation. */
Text argocd_owning_application(Arena *arena, const ArgoTracking *tracking, const Value *live);
/* Whether tracking metadata means this Application by `name`: NAME, or NAMESPACE_NAME. */
bool argocd_is_tracked_as(const Value *application, Text name);

/* The manifest if it is an Application, its template if it is an ApplicationSet, or else NULL. */
const Value *argocd_as_application(const Value *manifest);
/* The name of the ApplicationSet that owns a live Application, or "". */
Text argocd_owning_set(const Value *application);
/* Whether Argo CD runs the object as a hook, Helm's included, which it creates anew each time. */
bool argocd_is_hook(const Value *object);
/* Whether the object is a hook or tells Argo CD to skip it. Argo CD compares neither. */
bool argocd_is_hook_or_skipped(const Value *object);
/* Whether the Application, which may be NULL, lists the option under `syncOptions`. */
bool argocd_has_sync_option(const Value *application, const char *option);
/* Whether even a sync with pruning leaves the object. The Application may be NULL. */
bool argocd_never_prunes(const Value *application, const Value *object);
/* Whether an annotation has `option` among its comma-separated parts. */
bool annotation_lists(const Value *object, const char *key, const char *option);

#endif
