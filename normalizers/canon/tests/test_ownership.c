#include "normalizers/canon/adoption.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/engine.h"
#include "src/tests/unit.h"

#define ENTRY(manager, operation, fields)                                                          \
    "{manager: " manager ", operation: " operation ", fieldsV1: " fields "}"
#define OWNS(key) "{'f:spec': {'f:" key "': {}}}"

static Arena arena;
static Policy policy;
static Error error;

static Value *widget(const char *entries) {
    return parsed(
        &arena,
        arena_format(
            &arena,
            "{apiVersion: a.io/v1, kind: Widget, spec: {a: 1, b: 2, list: [{name: x}, {name: z}]}, "
            "metadata: {name: w, uid: u, managedFields: [%s]}}",
            entries)
            .data);
}

/* `git` is the desired side, or NULL. */
static void mark(Canon *live, const char *entries, const Canon *git) {
    canon_open(live, &policy, &arena, widget(entries), (Location){0}, &error);
    live->records_dropped = true;
    live->other = git;
    ownership_mark(live);
}

/* The manager of a member of spec, or of one item of that member. */
static const char *manager_of(const Canon *live, const char *key, int item) {
    Site spec = site_get(&live->root, "spec");
    Site member = site_get(&spec, key);
    Site site = item < 0 ? member : site_item(&member, (size_t)item);
    const Manager *manager = ownership_manager(live, ownership_holder(&site));
    return manager ? manager->name.data : "nobody";
}

UNIT(a_deploy_tool_is_no_controller_whatever_its_name_ends_in) {
    assert_true(roles_name_controller(text_of("my-operator")));
    assert_false(roles_name_controller(text_of("argocd-controller")));
    assert_false(roles_name_controller(text_of("helm-controller")));
    assert_false(roles_name_controller(text_of("kustomize-controller")));
    assert_false(roles_name_controller(text_of("alice")));
}

UNIT(a_person_is_named_before_a_controller) {
    Canon live;
    mark(&live,
         ENTRY("kubectl-edit", "Update", OWNS("a")) ", " ENTRY("my-operator", "Update", OWNS("a")),
         NULL);
    assert_string_equal(manager_of(&live, "a", -1), "kubectl-edit");
    assert_string_equal(manager_of(&live, "b", -1), "nobody");
}

UNIT(an_atomic_list_has_one_owner_and_a_keyed_list_one_for_each_item) {
    Canon live;
    mark(&live, ENTRY("helm", "Update", OWNS("list")), NULL);
    assert_string_equal(manager_of(&live, "list", 1), "helm");
    mark(&live, ENTRY("helm", "Update", "{'f:spec': {'f:list': {'k:{\"name\":\"x\"}': {}}}}"),
         NULL);
    assert_string_equal(manager_of(&live, "list", 0), "helm");
    assert_string_equal(manager_of(&live, "list", 1), "nobody");
}

UNIT(a_controller_that_applied_what_git_sets_is_the_deploy_tool) {
    Canon git;
    Canon live;
    canon_open(&git, &policy, &arena,
               parsed(&arena, "{apiVersion: a.io/v1, kind: Widget, spec: {a: 1}}"), (Location){0},
               &error);
    mark(&live,
         ENTRY("sync-operator", "Apply", OWNS("a")) ", " ENTRY("my-operator", "Apply", OWNS("b")),
         &git);
    assert_int_equal(live.managers[0].role, ROLE_DEPLOYER);
    assert_int_equal(live.managers[1].role, ROLE_CONTROLLER);
}

UNIT(only_a_whole_manifest_shows_a_deploy) {
    assert_true(adoption_followed_deploy(widget(ENTRY("kubectl", "Apply", OWNS("a")))));
    assert_true(adoption_followed_deploy(widget(ENTRY("helm", "Update", OWNS("a")))));
    assert_false(adoption_followed_deploy(widget(ENTRY("kubectl", "Update", OWNS("a")))));
    assert_false(adoption_followed_deploy(
        widget(ENTRY("helm", "Update", "{'f:metadata': {'f:ownerReferences': {}}}"))));
}

int main(void) {
    Engine *engine = engine_new(NULL, &(EngineOptions){0}, &error);
    policy = engine_policy(engine, PROFILE_PAIR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deploy_tool_is_no_controller_whatever_its_name_ends_in),
        cmocka_unit_test(a_person_is_named_before_a_controller),
        cmocka_unit_test(an_atomic_list_has_one_owner_and_a_keyed_list_one_for_each_item),
        cmocka_unit_test(a_controller_that_applied_what_git_sets_is_the_deploy_tool),
        cmocka_unit_test(only_a_whole_manifest_shows_a_deploy),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    engine_free(engine);
    arena_free(&arena);
    return failures;
}
