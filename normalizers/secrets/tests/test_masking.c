#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/quotations.h"
#include "src/read/manifest.h"
#include "src/tests/unit.h"
#include "src/write/json.h"

/* Masks `object` beside `other`, with the strings of the list `taken` as substituted secrets. */
static void assert_masked(const char *object, const char *other, const char *taken,
                          const char *expected) {
    Arena arena = {0};
    Buffer out = {0};
    Site site = {.value = parsed(&arena, object)};
    Site other_site = {.value = other ? parsed(&arena, other) : NULL};
    Substituted secrets = {parsed(&arena, taken), NULL, "(changed)", false};
    json_write(&out, conceal_copy(&arena, &site, &other_site, &secrets));
    Buffer wanted = {0};
    json_write(&wanted, parsed(&arena, expected));
    assert_holds(&out, buffer_string(&wanted));
    buffer_free(&wanted);
    arena_free(&arena);
}

UNIT(a_secret_shows_only_whether_each_value_changed) {
    assert_masked("{kind: Secret, type: Opaque, data: {a: eA==, b: eQ==}}",
                  "{kind: Secret, type: Opaque, data: {a: eA==, b: eg==}}", "[]",
                  "{kind: Secret, type: Opaque, data: {a: (hidden), b: (changed)}}");
}

UNIT(a_nested_secret_is_masked_and_a_reference_to_one_is_not) {
    assert_masked(
        "{ref: {kind: Secret, name: db}, extra: [{kind: Secret, stringData: {a: x}}]}", NULL, "[]",
        "{ref: {kind: Secret, name: db}, extra: [{kind: Secret, stringData: {a: (changed)}}]}");
}

UNIT(a_secret_written_as_a_string_is_masked) {
    assert_masked("{patch: \"kind: Secret\\ndata: {a: eA==}\", note: \"kind: Secret\"}", NULL, "[]",
                  "{patch: (changed), note: \"kind: Secret\"}");
}

UNIT(a_key_that_a_slip_made_of_a_value_is_masked) {
    assert_masked("{kind: Secret, stringData: {\"password:hunter2\": x}}", NULL, "[]",
                  "{kind: Secret, stringData: {(hidden 1): (changed)}}");
}

UNIT(substituted_secrets_are_masked_in_strings_keys_and_numbers) {
    assert_masked("{url: \"db://hunter2@host\", hunter2: a, pin: 4711}", NULL,
                  "[hunter2, \"4711\"]",
                  "{url: \"db://(changed)@host\", (changed): a, pin: (changed)}");
}

UNIT(a_short_secret_is_masked_only_as_a_whole_value) {
    assert_masked("{a: ab, b: table}", NULL, "[ab]", "{a: (changed), b: table}");
    Arena arena = {0};
    assert_false(substituted_are_in(parsed(&arena, "[ab]"), parsed(&arena, "[table]")));
    arena_free(&arena);
}

UNIT(an_identity_loses_what_was_folded_into_it) {
    Arena arena = {0};
    Buffer out = {0};
    conceal_write_identity(
        &out, parsed(&arena, "{apiVersion: v1, kind: Secret, metadata: {name: db a=hunter2}}"),
        NULL);
    assert_holds(&out, "Secret/db (hidden)");
    arena_free(&arena);
}

static void assert_tool_says(const char *said, const char *expected) {
    Buffer out = {0};
    buffer_put(&out, said);
    quotations_conceal(&out);
    assert_holds(&out, expected);
}

UNIT(what_a_tool_quotes_is_masked_if_it_may_be_secret) {
    assert_tool_says("unknown anchor 'hunter2' referenced", "unknown anchor (hidden) referenced");
    assert_tool_says("no match [patch: data: {a: b}]", "no match [patch: (hidden)");
    assert_tool_says("no match [patch: metadata: {a: b}]", "no match [patch: metadata: {a: b}]");
}

static bool error_names_object(const char *kind) {
    Arena arena = {0};
    Error error;
    Text object = arena_format(
        &arena, "{apiVersion: v1, kind: %s, metadata: {name: hunter2, labels: 1}}", kind);
    assert_false(manifest_check(parsed(&arena, object.data), (Location){.file = "test"}, &error));
    arena_free(&arena);
    return strstr(error.message, "hunter2");
}

UNIT(readers_quote_nothing_until_they_know_what_is_secret) {
    assert_false(error_names_object("ConfigMap"));
    quotations_guard_readers();
    assert_true(error_names_object("ConfigMap"));
    assert_false(error_names_object("Secret"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_secret_shows_only_whether_each_value_changed),
        cmocka_unit_test(a_nested_secret_is_masked_and_a_reference_to_one_is_not),
        cmocka_unit_test(a_secret_written_as_a_string_is_masked),
        cmocka_unit_test(a_key_that_a_slip_made_of_a_value_is_masked),
        cmocka_unit_test(substituted_secrets_are_masked_in_strings_keys_and_numbers),
        cmocka_unit_test(a_short_secret_is_masked_only_as_a_whole_value),
        cmocka_unit_test(an_identity_loses_what_was_folded_into_it),
        cmocka_unit_test(what_a_tool_quotes_is_masked_if_it_may_be_secret),
        cmocka_unit_test(readers_quote_nothing_until_they_know_what_is_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
