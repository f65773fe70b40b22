#include "normalizers/deployers/argocd.h"

#include "normalizers/deployers/helm.h"

#include <ctype.h>
#include <stdio.h>

#define HOOK "argocd.argoproj.io/hook"

enum { LONGEST_LABEL = 63 };

bool annotation_lists(const Value *object, const char *key, const char *option) {
    for (Text rest = annotation_of(object, key); rest.size;)
        if (text_is(text_trim(text_split(&rest, ',')), option))
            return true;
    return false;
}

const Value *argocd_as_application(const Value *manifest) {
    if (text_is(map_text(manifest, "kind"), "ApplicationSet") &&
        text_is(manifest_group(map_text(manifest, "apiVersion")), argocd_deployer.group))
        return map_dig(manifest, "spec.template");
    return deployer_of(manifest) == &argocd_deployer ? manifest : NULL;
}

bool argocd_is_hook(const Value *object) {
    Text own = text_trim(annotation_of(object, HOOK));
    Text helm = text_trim(annotation_of(object, HELM_HOOK));
    return own.size ? !text_is(own, "Skip") : helm.size && !text_is(helm, "crd-install");
}

bool argocd_is_hook_or_skipped(const Value *object) {
    return argocd_is_hook(object) || text_trim(annotation_of(object, HOOK)).size;
}

Text argocd_owning_set(const Value *application) {
    const Value *owners = map_dig(application, "metadata.ownerReferences");
    for (size_t i = 0; i < list_count(owners); i++)
        if (text_is(map_text(owners->items[i], "kind"), "ApplicationSet"))
            return map_text(owners->items[i], "name");
    return text_of("");
}

bool argocd_has_sync_option(const Value *application, const char *option) {
    return list_has_text(map_dig(application, "spec.syncPolicy.syncOptions"), text_of(option));
}

static bool either_asks(const Value *application, const Value *object, const char *option) {
    return annotation_lists(object, SYNC_OPTIONS, option) ||
           argocd_has_sync_option(application, option);
}

/* Only an object can ask for force. Argo CD updates a CRD or a Namespace in place of replacing it.
 */
static Manner manner(const Value *application, const Value *object) {
    bool replaces = either_asks(application, object, "Replace=true");
    bool is_server_side = either_asks(application, object, "ServerSideApply=true") &&
                          !annotation_lists(object, SYNC_OPTIONS, "ServerSideApply=false");
    bool is_updated = manifest_is_core(object, "Namespace") ||
                      text_is(map_text(object, "kind"), "CustomResourceDefinition");
    bool asks_force = annotation_lists(object, SYNC_OPTIONS, "Force=true");
    if (asks_force && is_server_side && !replaces)
        return (Manner){.refusal = "Argo CD cannot use Force=true with ServerSideApply=true"};
    if (application && !replaces && !manifest_name(object).size &&
        !argocd_is_hook_or_skipped(object) && map_dig(object, "metadata.generateName"))
        return (Manner){.refusal = "Argo CD applies generateName only to a hook"};
    bool forces = asks_force && !(replaces && is_updated);
    return (Manner){.is_client_side = !replaces && !is_server_side,
                    .is_lenient = application && (replaces || !is_server_side),
                    .replaces = replaces,
                    .forces = forces,
                    .recreates = forces && replaces};
}

static const char *withholds(const Value *application, const Value *object, Text file,
                             Occasion occasion) {
    (void)application, (void)file, (void)occasion;
    Text events = text_trim(annotation_of(object, HELM_HOOK));
    bool is_unused = text_starts(events, "test") && !text_contains(events, "install") &&
                     !text_contains(events, "upgrade") && !annotation_of(object, HOOK).size;
    return is_unused || annotation_lists(object, HOOK, "Skip") ? "Argo CD skips it" : NULL;
}

static Pause pause_of(const Value *application) {
    const Value *automated = map_dig(application, "spec.syncPolicy.automated");
    return value_is_set(automated) && !value_equal(map_get(automated, "enabled"), CONST_BOOL(false))
               ? PAUSE_NONE
               : PAUSE_MANUAL_SYNC;
}

static bool has_finalizer(const Value *application) {
    const Value *finalizers = map_dig(application, "metadata.finalizers");
    for (size_t i = 0; i < list_count(finalizers); i++)
        if (text_starts(value_text(finalizers->items[i]), RESOURCES_FINALIZER))
            return true;
    return false;
}

/* An object's own word on `key` wins over its application's. */
static bool is_off(const Removal *removal, const char *key, const char *option) {
    return strstr(annotation_of(removal->object, SYNC_OPTIONS).data, key)
               ? annotation_lists(removal->object, SYNC_OPTIONS, option)
               : argocd_has_sync_option(removal->declaration, option);
}

bool argocd_never_prunes(const Value *application, const Value *object) {
    return is_off(&(Removal){application, .object = object}, "Prune=", "Prune=false");
}

static const char *spares_from_cascade(const Removal *removal) {
    if (!has_finalizer(removal->declaration))
        return "its Application has no finalizer";
    if (text_is(map_text(removal->object, "kind"), "CustomResourceDefinition"))
        return "a deleted Application keeps its CRDs";
    return is_off(removal, "Delete=", "Delete=false") ? "Delete=false" : helm_spares(removal);
}

static const char *spares(const Removal *removal) {
    const Value *application = removal->declaration;
    const Value *automated = map_dig(application, "spec.syncPolicy.automated");
    if (removal->is_with_application)
        return spares_from_cascade(removal);
    if (argocd_never_prunes(application, removal->object))
        return "Prune=false";
    if (is_off(removal, "Prune=", "Prune=confirm"))
        return "it waits for someone to confirm the pruning";
    if (application && (pause_of(application) || !value_is_true(map_get(automated, "prune"))))
        return "it waits for a sync that prunes";
    if (application && removal->is_last && !value_is_true(map_get(automated, "allowEmpty")))
        return "it waits for a sync by hand, as no automated one empties an Application";
    return NULL;
}

/* A set that is deleted takes its Applications with it, since it owns them. */
static const char *set_spares(const Removal *removal) {
    Text policy = value_text(map_dig(removal->declaration, "spec.syncPolicy.applicationsSync"));
    bool deletes = !text_is(policy, "create-only") && !text_is(policy, "create-update");
    return deletes || removal->is_with_application ? NULL : "applicationsSync";
}

static bool ignores_left_over(const Value *application, const Value *live) {
    (void)application;
    return annotation_lists(live, COMPARE_OPTIONS, "IgnoreExtraneous");
}

ArgoTracking argocd_tracking(const Value *settings) {
    Text method = map_text(settings, "application.resourceTrackingMethod");
    Text key = map_text(settings, "application.instanceLabelKey");
    return (ArgoTracking){
        .by_annotation = !text_is(method, "label"),
        .by_label = text_ends(method, "label"),
        .is_method_known = method.size > 0,
        .label_keys = {key.size ? key.data : "app.kubernetes.io/instance",
                       key.size ? NULL : "argocd.argoproj.io/instance"},
        .installation_id = map_text(settings, "installationID"),
    };
}

Text argocd_tracking_id(Arena *arena, const Value *object, Text application, Text namespace) {
    return arena_format(arena, "%.*s:%.*s/%s:%.*s/%s", TEXT_ARGS(application),
                        TEXT_ARGS(manifest_group(map_text(object, "apiVersion"))),
                        map_text(object, "kind").data, TEXT_ARGS(namespace),
                        manifest_name(object).data);
}

Text argocd_tracking_label(Text application) {
    Text label = text_clip(application, LONGEST_LABEL);
    while (label.size && !isalnum((unsigned char)label.data[label.size - 1]))
        label.size--;
    return label;
}

Text argocd_annotated_application(const Value *live) {
    Text id = annotation_of(live, TRACKING_ID);
    return text_split(&id, ':');
}

Text argocd_annotated_namespace(const Value *live) {
    Text id = annotation_of(live, TRACKING_ID);
    text_split(&id, ':');
    text_split(&id, ':');
    return text_split(&id, '/');
}

Text argocd_owning_application(Arena *arena, const ArgoTracking *tracking, const Value *live) {
    Text name = argocd_annotated_application(live);
    /* A cluster-scoped object's annotation holds the destination's namespace. */
    Text namespace =
        manifest_namespace(live).size ? manifest_namespace(live) : argocd_annotated_namespace(live);
    bool is_own = text_equal(annotation_of(live, TRACKING_ID),
                             argocd_tracking_id(arena, live, name, namespace)) &&
                  (!tracking->installation_id.size ||
                   text_equal(annotation_of(live, INSTALLATION_ID), tracking->installation_id));
    return is_own ? name : text_of("");
}

bool argocd_is_tracked_as(const Value *application, Text name) {
    if (name.size && memchr(name.data, '_', name.size) &&
        !text_equal(text_split(&name, '_'), manifest_namespace(application)))
        return false;
    return name.size && text_equal(name, manifest_name(application));
}

/* Argo CD puts an Application's namespace before its name unless that namespace is its own, which
 * only the cluster knows. */
static void declare_trackers(Trackers *trackers, const Value *application) {
    Text name = manifest_name(application);
    Text names[] = {name, arena_format(trackers->arena, "%s_%s",
                                       manifest_namespace(application).data, name.data)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        trackers_add(trackers, &argocd_deployer, text_of(""), names[i], false);
        trackers_add(trackers, &argocd_deployer, text_of(""), argocd_tracking_label(names[i]),
                     true);
    }
}

static void read_trackers(Trackers *trackers, const Value *live) {
    ArgoTracking tracking = argocd_tracking(trackers->settings);
    Text owner = argocd_owning_application(trackers->arena, &tracking, live);
    if (tracking.by_annotation && (owner.size || tracking.is_method_known)) {
        trackers_add(trackers, &argocd_deployer, text_of(""), owner, false);
        return;
    }
    for (const char **key = tracking.label_keys; *key; key++)
        trackers_add(trackers, &argocd_deployer, text_of(""), tracker_label(live, *key), true);
}

static bool is_label_of(const Value *application, Text label) {
    Text name = manifest_name(application);
    char qualified[LONGEST_LABEL + 1];
    (void)snprintf(qualified, sizeof qualified, "%s_%s", manifest_namespace(application).data,
                   name.data);
    return label.size && (text_equal(label, argocd_tracking_label(name)) ||
                          text_equal(label, argocd_tracking_label(text_of(qualified))));
}

/* No pack can drop the tracking label, since authors set the same one and only the application's
 * name tells the two apart. Where Argo CD writes the label, it overwrites git's value. */
static void drop_tracking(const Value *settings, const Value *application, Value *desired,
                          Value *live) {
    ArgoTracking tracking = argocd_tracking(settings);
    Value *wanted = map_dig(desired, "metadata.labels");
    Value *actual = map_dig(live, "metadata.labels");
    bool overwrites =
        tracking.is_method_known ? tracking.by_label : !annotation_of(live, TRACKING_ID).size;
    for (const char **key = tracking.label_keys; *key; key++) {
        if (!is_label_of(application, map_text(actual, *key)))
            continue;
        if (map_get(wanted, *key) && overwrites)
            map_take(wanted, *key);
        if (!map_get(wanted, *key))
            map_take(actual, *key);
    }
}

const Deployer argocd_deployer = {
    .group = "argoproj.io",
    .kind = "Application",
    .server_field = "spec.destination.server",
    .config_maps = (const char *const[]){"argocd-cm", "argocd-cmd-params-cm", NULL},
    .managers = "argocd*",
    .applier = ARGOCD_MANAGER,
    .ignore_differences = "spec.ignoreDifferences",
    .is_hook = argocd_is_hook_or_skipped,
    .manner = manner,
    .withholds = withholds,
    .prunes_first = true,
    .spares = spares,
    .pause = pause_of,
    .ignores_left_over = ignores_left_over,
    .drop_tracking = drop_tracking,
    .read_trackers = read_trackers,
    .declare_trackers = declare_trackers,
};

const Deployer argocd_set_deployer = {
    .group = "argoproj.io",
    .kind = "ApplicationSet",
    .is_hook = argocd_is_hook,
    .spares = set_spares,
};
