/* Flux's two deploy tools: kustomize-controller and helm-controller. */
#include "normalizers/deployers/helm.h"
#include "normalizers/schema/builtin.h"
#include "src/base/sha256.h"

#include <strings.h>

#define KUSTOMIZE_GROUP "kustomize.toolkit.fluxcd.io"
#define HELM_GROUP "helm.toolkit.fluxcd.io"

/* kustomize-controller takes an option from a label or an annotation, in either case. */
static bool has_option(const Value *object, const char *key, const char *value) {
    return strcasecmp(annotation_of(object, key).data, value) == 0 ||
           strcasecmp(map_text(map_dig(object, "metadata.labels"), key).data, value) == 0;
}

/* kustomize-controller reads an object into its type in client-go, but for roles. */
static bool is_retyped(const Value *object) {
    static const char *const exceptions[] = {"Role", "ClusterRole", "CustomResourceDefinition",
                                             "APIService", NULL};
    const Kind *kind = builtin_kind(map_text(object, "apiVersion"), map_text(object, "kind"));
    return kind && !kind->is_from_pack && !text_among(map_text(object, "kind"), exceptions);
}

static Manner kustomization_manner(const Value *declaration, const Value *object) {
    return (Manner){.is_lenient = is_retyped(object),
                    .forces = value_is_true(map_dig(declaration, "spec.force")) ||
                              has_option(object, KUSTOMIZE_GROUP "/force", "enabled")};
}

/* By default an upgrade goes the way of the installation. */
static bool upgrades_client_side(const Value *declaration) {
    Text mode = value_text(map_dig(declaration, "spec.upgrade.serverSideApply"));
    return text_is(mode, "disabled") ||
           (!text_is(mode, "enabled") &&
            value_equal(map_dig(declaration, "spec.install.serverSideApply"), CONST_BOOL(false)));
}

/* A HelmRelease's `force` has no effect on the server's side. */
static Manner release_manner(const Value *declaration, const Value *object) {
    (void)object;
    bool is_client_side = upgrades_client_side(declaration);
    bool replaces = is_client_side && value_is_true(map_dig(declaration, "spec.upgrade.force"));
    return (Manner){.is_client_side = is_client_side && !replaces,
                    .is_lenient = is_client_side,
                    .replaces = replaces};
}

static bool is_in_crds_folder(const Value *object, Text file) {
    return text_contains(file, "crds/") && !text_contains(file, "templates/") &&
           text_is(map_text(object, "kind"), "CustomResourceDefinition");
}

static const char *release_withholds(const Value *declaration, const Value *object, Text file,
                                     Occasion occasion) {
    if (text_starts(text_trim(annotation_of(object, HELM_HOOK)), "test"))
        return value_is_true(map_dig(declaration, "spec.test.enable")) ? NULL : "tests are off";
    if (occasion == OCCASION_INSTALL || !is_in_crds_folder(object, file))
        return NULL;
    Text policy = value_text(map_dig(declaration, "spec.upgrade.crds"));
    if (text_is(policy, "Skip"))
        return "it is in a crds folder and upgrade.crds is Skip";
    /* The default policy, Create, updates a CRD too if it applies on the server's side. */
    return occasion == OCCASION_UPDATE && !text_is(policy, "CreateReplace") &&
                   upgrades_client_side(declaration)
               ? "it is in a crds folder and upgrade.crds is not CreateReplace"
               : NULL;
}

static Pause pause_of(const Value *declaration) {
    return value_is_true(map_dig(declaration, "spec.suspend")) ? PAUSE_SUSPENDED : PAUSE_NONE;
}

/* `reconcile: disabled` and `ssa: Ignore` in git never reach the live object, so they keep nothing.
 */
static const char *kustomization_spares(const Removal *removal) {
    const Value *spec = map_get(removal->declaration, "spec");
    Text policy = map_text(removal->is_with_application ? spec : NULL, "deletionPolicy");
    if (has_option(removal->object, KUSTOMIZE_GROUP "/prune", "disabled"))
        return KUSTOMIZE_GROUP "/prune: disabled";
    if (removal->is_with_application && pause_of(removal->declaration))
        return "its Kustomization is suspended";
    if (policy.size && !text_is(policy, "MirrorPrune"))
        return text_is(policy, "Orphan") ? "deletionPolicy: Orphan" : NULL;
    return value_equal(map_get(spec, "prune"), CONST_BOOL(false)) ? "prune: false" : NULL;
}

static const char *release_spares(const Removal *removal) {
    if (removal->is_with_application && pause_of(removal->declaration))
        return "its HelmRelease is suspended";
    if (removal->declaration && is_in_crds_folder(removal->object, removal->file))
        return "Helm deletes nothing from a crds folder";
    return helm_spares(removal);
}

static Text namespace_in(const Value *declaration, const char *field) {
    Text namespace = value_text(map_dig(declaration, field));
    return namespace.size ? namespace : manifest_namespace(declaration);
}

Text flux_release_name(Arena *arena, const Value *declaration) {
    enum { LONGEST_NAME = 53, DIGITS = 12 };
    Text name = value_text(map_dig(declaration, "spec.releaseName"));
    Text target = value_text(map_dig(declaration, "spec.targetNamespace"));
    if (!name.size)
        name = arena_format(arena, "%s%s%s", target.data, target.size ? "-" : "",
                            manifest_name(declaration).data);
    if (name.size <= LONGEST_NAME)
        return name;
    return arena_format(arena, "%.*s-%.*s", LONGEST_NAME - DIGITS - 1, name.data, DIGITS,
                        sha256(name).hex);
}

static const char *release_reinstalls(Arena *arena, const Origin *older, const Origin *newer) {
    static const char *const fields[] = {"spec.targetNamespace", "spec.storageNamespace"};
    const Value *before = older->declaration;
    const Value *after = newer->declaration;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!text_equal(namespace_in(before, fields[i]), namespace_in(after, fields[i])))
            return arena_format(arena, ".%s is another", fields[i]).data;
    if (!text_equal(flux_release_name(arena, before), flux_release_name(arena, after)))
        return ".spec.releaseName is another";
    Text strategy = value_text(map_dig(after, "spec.upgrade.chartNameChangeStrategy"));
    return older->chart && newer->chart && strcmp(older->chart, newer->chart) != 0 &&
                   !text_is(strategy, "InPlaceUpdate")
               ? "the chart has another name"
               : NULL;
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

static const char *kustomization_withholds(const Value *declaration, const Value *object, Text file,
                                           Occasion occasion) {
    (void)declaration, (void)file;
    return kustomization_upkeep(object) >=
                   (occasion == OCCASION_UPDATE ? UPKEEP_EXISTENCE : UPKEEP_NONE)
               ? "git tells Flux to pass it over"
               : NULL;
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
    trackers_add(trackers, &flux_helm_release_deployer, manifest_namespace(declaration),
                 manifest_name(declaration), false);
    trackers_add(trackers, &helm_deployer, namespace_in(declaration, "spec.targetNamespace"),
                 flux_release_name(trackers->arena, declaration), false);
}

/* An id is NAMESPACE_NAME_GROUP_KIND, with two underscores for each colon in the name. */
static Value *parse_entry(Arena *arena, const Value *entry) {
    Text rest = map_text(entry, "id");
    Text namespace = text_split(&rest, '_');
    Text last[2]; /* the kind, then the group */
    for (size_t i = 0; i < COUNT_OF(last); i++) {
        const char *bar = text_last(rest, '_');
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
    .manner = kustomization_manner,
    .spares = kustomization_spares,
    .pause = pause_of,
    .withholds = kustomization_withholds,
    .dependencies = "spec.dependsOn",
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
    .manner = release_manner,
    .spares = release_spares,
    .pause = pause_of,
    .withholds = release_withholds,
    .reinstalls = release_reinstalls,
    .dependencies = "spec.dependsOn",
    .upkeep = release_upkeep,
    .read_trackers = read_release,
    .declare_trackers = declare_release,
    .selector = HELM_SELECTOR,
    .inventory = read_inventory,
    .ignores_left_over = is_crd_outside_release,
};
