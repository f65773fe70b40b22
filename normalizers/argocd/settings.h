/* What an Application and Argo CD's ConfigMaps say about comparing. */
#ifndef KUBECANON_ARGOCD_SETTINGS_H
#define KUBECANON_ARGOCD_SETTINGS_H

#include "normalizers/deployers/argocd.h"
#include "normalizers/rules/terms.h"

/* It borrows from the rules and the arena that it was read with. The caller frees `terms.items`. */
typedef struct {
    ArgoMode mode;
    const Value *application; /* or NULL */
    Text name;                /* of the application, as tracking metadata gives it; or empty */
    Text namespace;           /* of the destination, or empty */
    Text version;             /* of Argo CD, as a label of its ConfigMaps gives it; or empty */
    bool is_ambiguous;        /* there are several Applications, and none is known to be meant */
    bool includes_mutations;  /* IncludeMutationWebhook=true */

    ArgoTracking tracking;
    enum { STATUS_IGNORED, STATUS_IGNORED_IN_CRDS, STATUS_COMPARED } status;
    bool ignores_aggregated_roles;
    const Value *exclusions, *inclusions;

    Terms terms;
} Settings;

typedef struct {
    ArgoMode mode; /* wins unless it is ARGO_MODE_UNSET */
    /* Which of several Applications is meant: the one given last, or the one of this name. */
    bool takes_last;
    Text tracked_name;
} SettingsChoice;

bool settings_read(Settings *settings, const Rules *rules, SettingsChoice choice, Arena *arena,
                   Error *error);

/* The mode that the policy gives, or else `application`, or else the only Application among its
 * rules. */
ArgoMode settings_default_mode(const Policy *policy, const Value *application);
/* The mode for one desired object, which may ask for server-side apply by itself. */
ArgoMode settings_mode_for(ArgoMode mode, const Value *desired);
/* Whether Argo CD does not watch this kind. */
bool settings_exclude(const Settings *settings, const Canon *canon);

#endif
