/* Flux's two deploy tools: kustomize-controller and helm-controller. */
#include "normalizers/deployers/helm.h"

#include <strings.h>

#define KUSTOMIZE_GROUP "kustomize.toolkit.fluxcd.io"
#define HELM_GROUP "helm.toolkit.fluxcd.io"

/* kustomize-controller takes an option from a label or an annotation, in either case. */
static bool has_option(const Value *object, const char *key, const char *value) {
    return strcasecmp(annotation_of(object, key).data, value) == 0 ||
           strcasecmp(map_text(map_dig(object, "metadata.labels"), key).data, value) == 0;
}

static bool is_forced(const Value *object) {
    return has_option(object, KUSTOMIZE_GROUP "/force", "enabled");
}

static Upkeep kustomization_upkeep(const Value *desired) {
    static const char mode[] = KUSTOMIZE_GROUP "/ssa";
    if (has_option(desired, KUSTOMIZE_GROUP "/reconcile", "disabled") ||
        has_option(desired, mode, "Ignore"))
        return UPKEEP_NONE;
    if (has_option(desired, mode, "IfNotPresent"))
        return UPKEEP_EXISTENCE;
    return has_option(desired, mode, "Merge") ? UPKEEP_OWN_FIELDS : UPKEEP_WHOLE;
}

static bool keeps_ciphertext(const Value *object) {
    return strcasecmp(annotation_of(object, KUSTOMIZE_GROUP "/decrypt").data, "disabled") == 0;
}

/* An inventory lists every CRD in a chart's `crds` folder, even under `crds: Skip`. Only one from a
 * template is part of the release. */
static bool is_crd_outside_release(const Value *declaration, const Value *live) {
    return text_is(map_text(live, "kind"), "CustomResourceDefinition") &&
           !(annotation_of(live, HELM_RELEASE_NAME).size &&
             text_equal(tracker_label(live, HELM_GROUP "/name"), manifest_name(declaration)));
}

static Upkeep release_upkeep(const Value *desired) {
    return has_option(desired, HELM_GROUP "/driftDetection", "disabled") ? UPKEEP_EXISTENCE
                                                                         : UPKEEP_WHOLE;
}

static void read_kustomization(Trackers *trackers, const Value *live) {
    trackers_add(trackers, &flux_kustomization_deployer,
                 tracker_label(live, KUSTOMIZE_GROUP "/namespace"),
                 tracker_label(live, KUSTOMIZE_GROUP "/name"), false);
}

static void declare_kustomization(Trackers *trackers, const Value *declaration) {
    trackers_add(trackers, &flux_kustomization_deployer, manifest_namespace(declaration),
                 manifest_name(declaration), false);
}

/* Any version will do, since discovery finds the one that the cluster serves. */
static Value *kustomization_named_by(Arena *arena, const Value *live) {
    return object_reference(arena, text_of(KUSTOMIZE_GROUP "/v1"), text_of("Kustomization"),
                            tracker_label(live, KUSTOMIZE_GROUP "/namespace"),
                            tracker_label(live, KUSTOMIZE_GROUP "/name"));
}

static void read_release(Trackers *trackers, const Value *live) {
    trackers_add(trackers, &flux_helm_release_deployer,
                 tracker_label(live, HELM_GROUP "/namespace"),
                 tracker_label(live, HELM_GROUP "/name"), false);
}

/* A HelmRelease's objects carry Helm's own tracker too. */
static void declare_release(Trackers *trackers, const Value *declaration) {
    Text namespace = manifest_namespace(declaration);
    Text name = manifest_name(declaration);
    Text target = value_text(map_dig(declaration, "spec.targetNamespace"));
    Text release = value_text(map_dig(declaration, "spec.releaseName"));
    if (!release.size)
        release =
            target.size ? arena_format(trackers->arena, "%s-%s", target.data, name.data) : name;
    trackers_add(trackers, &flux_helm_release_deployer, namespace, name, false);
    trackers_add(trackers, &helm_deployer, target.size ? target : namespace, release, false);
}

/* An id is NAMESPACE_NAME_GROUP_KIND, with two underscores for each colon in the name. */
static Value *parse_entry(Arena *arena, const Value *entry) {
    Text rest = map_text(entry, "id");
    Text namespace = text_split(&rest, '_');
    Text last[2]; /* the kind, then the group */
    for (size_t i = 0; i < COUNT_OF(last); i++) {
        const char *bar = memrchr(rest.data, '_', rest.size);
        if (!bar)
            return NULL;
        last[i] = text_from(rest, (size_t)(bar - rest.data) + 1);
        rest.size = (size_t)(bar - rest.data);
    }
    char *name = arena_alloc(arena, rest.size + 1);
    size_t size = 0;
    for (size_t i = 0; i < rest.size; i++) {
        bool is_colon = text_starts(text_from(rest, i), "__");
        name[size++] = (char)(is_colon ? ':' : rest.data[i]);
        i += is_colon;
    }
    Text api_version = arena_format(arena, "%.*s%s%s", TEXT_ARGS(last[1]), last[1].size ? "/" : "",
                                    map_text(entry, "v").data);
    return object_reference(arena, api_version, last[0], namespace, (Text){name, size});
}

static Value *read_inventory(Arena *arena, const Value *live_declaration) {
    const Value *entries = map_dig(live_declaration, "status.inventory.entries");
    Value *names = entries ? value_new(arena, VALUE_LIST) : NULL;
    for (size_t i = 0; i < list_count(entries); i++) {
        Value *name = parse_entry(arena, entries->items[i]);
        if (name)
            list_append(arena, names, name);
    }
    return names;
}

const Deployer flux_kustomization_deployer = {
    .group = KUSTOMIZE_GROUP,
    .kind = "Kustomization",
    .managers = "kustomize-controller",
    .applier = "kustomize-controller",
    .ignored_paths = "spec.ignore",
    .recreates = is_forced,
    .upkeep = kustomization_upkeep,
    .keeps_ciphertext = keeps_ciphertext,
    .read_trackers = read_kustomization,
    .declare_trackers = declare_kustomization,
    .inventory = read_inventory,
    .declaration_named_by = kustomization_named_by,
};

const Deployer flux_helm_release_deployer = {
    .group = HELM_GROUP,
    .kind = "HelmRelease",
    .managers = "helm-controller",
    .creator = "helm-controller",
    .ignored_paths = "spec.driftDetection.ignore",
    .is_hook = helm_is_hook,
    .upkeep = release_upkeep,
    .read_trackers = read_release,
    .declare_trackers = declare_release,
    .selector = HELM_SELECTOR,
    .inventory = read_inventory,
    .ignores_left_over = is_crd_outside_release,
};
