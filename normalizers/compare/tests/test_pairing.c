#include "normalizers/compare/pairing.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define OBJECT(version, kind, metadata)                                                            \
    "---\n{apiVersion: " version ", kind: " kind ", metadata: {" metadata "}}\n"
#define CONFIG_MAP(metadata) OBJECT("v1", "ConfigMap", metadata)

typedef struct {
    const char *baseline, *candidate;
    bool later_wins, pairs_generations;
} Case;

/* `expected` has each baseline object's number and its partner's, or 0; or else a part of the
 * error.
 */
static void check(Case test, const char *expected) {
    Error error;
    Engine *engine = engine_new(NULL, &(EngineOptions){0}, &error);
    FileList files[2] = {0};
    files_add_text(&files[0], "baseline", text_of(test.baseline));
    files_add_text(&files[1], "candidate", text_of(test.candidate));
    Comparison comparison = {
        .baseline.files = &files[0], .candidate.files = &files[1], .stream.jobs = 1};
    Sides sides = {.comparison = &comparison,
                   .policy = engine_policy(engine, PROFILE_PAIR),
                   .baseline.later_wins = test.later_wins};
    bool ok = sides_read(&sides, &error) && sides_file_custom(&sides, false, &error) &&
              pair_same_objects(&sides, &error);
    if (test.pairs_generations)
        pair_generations(&sides);
    Buffer found = {0};
    for (size_t i = 0; i < sides.baseline.objects.count; i++) {
        const ObjectRecord *record = sides.baseline.objects.items[i];
        buffer_format(&found, "%s%zu>%zu", i ? " " : "", record->location.line / 2,
                      record->partner ? record->partner->location.line / 2 : 0);
    }
    assert_string_equal(ok                                ? buffer_string(&found)
                        : strstr(error.message, expected) ? expected
                                                          : error.message,
                        expected);
    buffer_free(&found);
    sides_free(&sides);
    files_free(&files[0]);
    files_free(&files[1]);
    engine_free(engine);
}

static void kind_name_and_namespace_make_an_identity(void **state) {
    (void)state;
    check((Case){CONFIG_MAP("name: a, namespace: x") CONFIG_MAP("name: a, namespace: z")
                     CONFIG_MAP("name: b, namespace: x"),
                 .candidate = OBJECT("v1", "Secret", "name: b, namespace: x")
                     CONFIG_MAP("name: a, namespace: x")},
          "1>2 2>0 3>0");
}

static void a_manifest_with_no_namespace_takes_the_one_live_object_left(void **state) {
    (void)state;
    const char *live =
        CONFIG_MAP("name: a, namespace: x, uid: u") CONFIG_MAP("name: a, namespace: z, uid: v");
    check((Case){CONFIG_MAP("name: a") CONFIG_MAP("name: a, namespace: x"), .candidate = live},
          "1>2 2>1");
    check((Case){CONFIG_MAP("name: a"), .candidate = live}, "has it in both x and z");
}

static void a_blank_resource_version_is_not_live(void **state) {
    (void)state;
    check((Case){CONFIG_MAP("name: a"),
                 .candidate = CONFIG_MAP("name: a, namespace: x, resourceVersion: ''")},
          "1>0");
}

static void only_a_live_object_shows_that_a_kind_is_cluster_scoped(void **state) {
    (void)state;
    const char *desired = OBJECT("a.example/v1", "Zone", "name: a, namespace: x");
    check((Case){desired, .candidate = OBJECT("a.example/v1", "Zone", "name: a, uid: u")}, "1>1");
    check((Case){desired, .candidate = OBJECT("a.example/v1", "Zone", "name: a")}, "1>0");
}

static void generations_pair_on_request_and_only_one_to_one(void **state) {
    (void)state;
    Case test = {CONFIG_MAP("name: a-2222222222"), .candidate = CONFIG_MAP("name: a-bbbbbbbbbb")};
    check(test, "1>0");
    test.pairs_generations = true;
    check(test, "1>1");
    test.candidate = CONFIG_MAP("name: a-bbbbbbbbbb") CONFIG_MAP("name: a-cccccccccc");
    check(test, "1>0");
}

static void differing_repeats_are_an_error_unless_the_later_wins(void **state) {
    (void)state;
    Case test = {CONFIG_MAP("name: a") CONFIG_MAP("name: a, labels: {b: c}"),
                 .candidate = CONFIG_MAP("name: a")};
    check(test, "and the two differ");
    test.later_wins = true;
    check(test, "2>1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kind_name_and_namespace_make_an_identity),
        cmocka_unit_test(a_manifest_with_no_namespace_takes_the_one_live_object_left),
        cmocka_unit_test(a_blank_resource_version_is_not_live),
        cmocka_unit_test(only_a_live_object_shows_that_a_kind_is_cluster_scoped),
        cmocka_unit_test(generations_pair_on_request_and_only_one_to_one),
        cmocka_unit_test(differing_repeats_are_an_error_unless_the_later_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
