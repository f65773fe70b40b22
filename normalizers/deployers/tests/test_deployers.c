#include "normalizers/deployers/argocd.h"
#include "src/tests/unit.h"

#include <stdlib.h>

#define NAMED "metadata: {name: shop, namespace: gitops}"
#define APPLICATION "{apiVersion: argoproj.io/v1alpha1, kind: Application, " NAMED "}"
#define KUSTOMIZATION "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, " NAMED "}"
#define RELEASE                                                                                    \
    "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, " NAMED                            \
    ", spec: {targetNamespace: web}}"
#define ID(id) "annotations: {" TRACKING_ID ": '" id "'}"
#define INSTANCE "labels: {app.kubernetes.io/instance: shop}"
#define OWN_KEY "{application.instanceLabelKey: example.com/app}"
#define METHOD(method) "{application.resourceTrackingMethod: " method "}"

static Arena arena;

static Value *config_map(const char *metadata) {
    return parsed(
        &arena,
        arena_format(&arena,
                     "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: web, %s}}",
                     metadata)
            .data);
}

static bool tracks(const char *declaration, const char *settings, const char *metadata) {
    Trackers declared = {.arena = &arena};
    Trackers carried = {&arena, .settings = parsed(&arena, settings)};
    const Value *application = parsed(&arena, declaration);
    deployer_of(application)->declare_trackers(&declared, application);
    trackers_read(&carried, config_map(metadata));
    bool found = false;
    for (size_t i = 0; i < declared.found.count; i++)
        for (size_t j = 0; j < carried.found.count; j++)
            found |= text_equal(declared.found.items[i].id, carried.found.items[j].id);
    free(declared.found.items);
    free(carried.found.items);
    return found;
}

static bool same_but_for_tracking(const char *settings, const char *git, const char *cluster) {
    Value *desired = config_map(git);
    Value *live = config_map(cluster);
    argocd_deployer.drop_tracking(parsed(&arena, settings), parsed(&arena, APPLICATION), desired,
                                  live);
    return value_equal(map_dig(desired, "metadata.labels"), map_dig(live, "metadata.labels"));
}

UNIT(a_declaration_is_known_by_its_group_and_kind) {
    assert_ptr_equal(deployer_of(parsed(&arena, APPLICATION)), &argocd_deployer);
    assert_ptr_equal(deployer_of(parsed(&arena, RELEASE)), &flux_helm_release_deployer);
    assert_null(
        deployer_of(parsed(&arena, "{apiVersion: app.k8s.io/v1, kind: Application}"))->kind);
    assert_null(deployer_of(NULL)->kind);
}

UNIT(each_tool_has_its_own_hooks) {
    const Value *skipped = config_map("annotations: {argocd.argoproj.io/hook: Skip}");
    const Value *helms = config_map("annotations: {helm.sh/hook: pre-install}");
    assert_true(argocd_deployer.is_hook(skipped) && argocd_deployer.is_hook(helms));
    assert_true(flux_helm_release_deployer.is_hook(helms) && deployer_of(NULL)->is_hook(helms));
    assert_false(flux_helm_release_deployer.is_hook(skipped));
    assert_false(deployer_of(NULL)->is_hook(skipped));
}

UNIT(an_object_asks_to_be_recreated) {
    assert_true(
        deployer_manner(NULL, config_map("annotations: {" SYNC_OPTIONS ": 'A=b, Force=true'}"))
            .forces);
    assert_true(
        deployer_manner(NULL, config_map("labels: {kustomize.toolkit.fluxcd.io/force: Enabled}"))
            .forces);
    assert_false(
        deployer_manner(NULL, config_map("annotations: {" SYNC_OPTIONS ": Force=false}")).forces);
}

UNIT(an_annotation_counts_only_on_the_object_that_it_names) {
    assert_true(tracks(APPLICATION, "{}", ID("shop:/ConfigMap:web/a")));
    assert_true(tracks(APPLICATION, "{}", ID("gitops_shop:/ConfigMap:web/a")));
    assert_false(tracks(APPLICATION, "{}", ID("other_shop:/ConfigMap:web/a")));
    assert_false(tracks(APPLICATION, "{}", ID("shop:apps/Deployment:web/a")));
    assert_false(tracks(APPLICATION, "{}", ID("shop:/ConfigMap:web/a") ", ownerReferences: [{}]"));
    assert_false(tracks(APPLICATION, "{installationID: eu}", ID("shop:/ConfigMap:web/a")));
}

UNIT(the_settings_say_which_label_tracks) {
    assert_true(tracks(APPLICATION, "{}", INSTANCE));
    assert_false(tracks(APPLICATION, "{}", INSTANCE ", " ID("other:/ConfigMap:web/a")));
    assert_false(tracks(APPLICATION, METHOD("annotation"), INSTANCE));
    assert_false(tracks(APPLICATION, OWN_KEY, INSTANCE));
    assert_true(tracks(APPLICATION, OWN_KEY, "labels: {example.com/app: shop}"));
}

UNIT(only_the_tracking_label_is_dropped) {
    const char *charts = "labels: {app.kubernetes.io/instance: chart}";
    assert_true(same_but_for_tracking(OWN_KEY, "labels: {}", "labels: {example.com/app: shop}"));
    assert_false(same_but_for_tracking(OWN_KEY, "labels: {}", "labels: {example.com/app: other}"));
    assert_false(same_but_for_tracking(OWN_KEY, "labels: {}", INSTANCE));
    assert_true(
        same_but_for_tracking(METHOD("annotation+label"), charts, INSTANCE ", " ID("shop")));
    assert_false(same_but_for_tracking(METHOD("annotation"), charts, INSTANCE));
}

UNIT(flux_tracks_by_labels_and_a_release_by_helms_annotations_too) {
    const char *labels = "labels: {kustomize.toolkit.fluxcd.io/name: shop, "
                         "kustomize.toolkit.fluxcd.io/namespace: gitops}";
    assert_true(tracks(KUSTOMIZATION, "{}", labels));
    assert_false(tracks(RELEASE, "{}", labels));
    assert_true(tracks(RELEASE, "{}",
                       "annotations: {meta.helm.sh/release-name: web-shop, "
                       "meta.helm.sh/release-namespace: web}"));
}

UNIT(a_long_release_name_is_tracked_as_flux_shortens_it) {
    assert_true(tracks(
        "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, " NAMED
        ", spec: {releaseName: a-release-with-a-name-that-is-much-too-long-for-helm-to-take}}",
        "{}",
        "annotations: {meta.helm.sh/release-namespace: gitops, "
        "meta.helm.sh/release-name: a-release-with-a-name-that-is-much-too-l-ffa002c3973a}"));
}

UNIT(an_inventory_lists_references) {
    const Value *live = parsed(
        &arena, "{status: {inventory: {entries: [{id: _a__b_rbac.io_Role, v: v1}, {id: x}]}}}");
    assert_true(value_equal(
        flux_kustomization_deployer.inventory(&arena, live),
        parsed(&arena,
               "[{apiVersion: rbac.io/v1, kind: Role, metadata: {name: 'a:b', namespace: ''}}]")));
    assert_null(flux_kustomization_deployer.inventory(&arena, parsed(&arena, KUSTOMIZATION)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_declaration_is_known_by_its_group_and_kind),
        cmocka_unit_test(each_tool_has_its_own_hooks),
        cmocka_unit_test(an_object_asks_to_be_recreated),
        cmocka_unit_test(an_annotation_counts_only_on_the_object_that_it_names),
        cmocka_unit_test(the_settings_say_which_label_tracks),
        cmocka_unit_test(only_the_tracking_label_is_dropped),
        cmocka_unit_test(flux_tracks_by_labels_and_a_release_by_helms_annotations_too),
        cmocka_unit_test(a_long_release_name_is_tracked_as_flux_shortens_it),
        cmocka_unit_test(an_inventory_lists_references),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
