#include "src/edit/revise.h"
#include "src/tests/unit.h"

static const char *const first_keys[] = {"name", NULL};

/* Gives the revised text, or the error. */
static void assert_revised(const char *text, size_t index, const char *wanted,
                           const char *expected) {
    Arena arena = {0};
    Error error;
    Text revised;
    Revisal revisal = {"f", text_of(text), index, parsed(&arena, wanted), first_keys};
    bool ok = revise_document(&arena, &revisal, &revised, &error);
    assert_string_equal(ok ? revised.data : error.message, expected);
    arena_free(&arena);
}

UNIT(adds_in_the_style_of_the_block) {
    assert_revised("# é ü\na:\n    b: 1 # one\n    # b: 2\nl:\n    - x\n\n# end\n", 0,
                   "{a: {b: 1, c: {d: [{args: 1, name: 2}]}}, l: [x, z], m: {}}",
                   "# é ü\na:\n    b: 1 # one\n    c:\n        d:\n            - name: 2\n"
                   "              args: 1\n    # b: 2\nl:\n    - x\n    - z\nm: {}\n\n# end\n");
    assert_revised("a:\n  b: 1\n  # c: 2\n", 0, "{a: {b: 1}, d: 3}",
                   "a:\n  b: 1\n  # c: 2\nd: 3\n");
    assert_revised("a:\n- b: 1", 0, "{a: [{b: 1, c: 2}, {d: 3}]}", "a:\n- b: 1\n  c: 2\n- d: 3");
}

UNIT(fills_what_is_empty) {
    assert_revised("a: [] # none\nb:\nc: ~\nd:\n", 0, "{a: [1], b: {x: 1}, c: 2, d: 3}",
                   "# none\na:\n- 1\nb:\n  x: 1\nc: 2\nd: 3\n");
    assert_revised("{a: [], b: {}}", 0, "{a: [1], b: {c: 'x,y'}}", "{a: [1], b: {c: \"x,y\"}}");
}

UNIT(keeps_block_scalars_whole) {
    assert_revised("a: |\n  x\n\n# c\n", 0, "{a: \"x\\n\", b: 1}", "a: |\n  x\nb: 1\n\n# c\n");
    assert_revised("a: |+\n  x\n\n", 0, "{a: \"x\\n\\n\", b: 1}", "a: |+\n  x\n\nb: 1\n");
    assert_revised("a: |\n  x", 0, "{a: \"x\\n\", b: 1}", "a: |\n  x\nb: 1");
    assert_revised("d:\n  a: |\n    # x\nz: 1\n", 0, "{d: {a: \"# x\\ny\\n\"}, z: 1}",
                   "d:\n  a: |\n    # x\n    y\nz: 1\n");
}

UNIT(keeps_line_ends) {
    assert_revised("a: 1\r\n---\r\nb:\r\n  c: 1 # c\r\n", 1, "{b: {c: 1, d: [1]}}",
                   "a: 1\r\n---\r\nb:\r\n  c: 1 # c\r\n  d:\r\n  - 1\r\n");
}

UNIT(adds_to_flow_style_and_json) {
    assert_revised("a: {b: 1} # c\n", 0, "{a: {b: 1, c: [x]}}", "a: {b: 1, c: [x]} # c\n");
    assert_revised("{\"a\":1}{\"b\":[1]}", 1, "{b: [1, x], c: {}}",
                   "{\"a\":1}{\"b\":[1, \"x\"], \"c\": {}}");
    assert_revised("{\n    \"a\": {\n        \"b\": 1\n    }\n}\n", 0, "{a: {b: 1, c: [x]}}",
                   "{\n    \"a\": {\n        \"b\": 1,\n        \"c\": [\n            \"x\"\n"
                   "        ]\n    }\n}\n");
    assert_revised("{\n\t\"a\": {\n\t\t\"b\": 1\n\t}\n}\n", 0, "{a: {b: 1, c: [x]}}",
                   "{\n\t\"a\": {\n\t\t\"b\": 1,\n\t\t\"c\": [\n\t\t\t\"x\"\n\t\t]\n\t}\n}\n");
}

UNIT(edits_one_item_of_a_list) {
    assert_revised("apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: A}\n"
                   "- apiVersion: v1\n  kind: B\n- {apiVersion: v1, kind: C}\n",
                   1, "{apiVersion: v1, kind: B, x: 1}",
                   "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: A}\n"
                   "- apiVersion: v1\n  kind: B\n  x: 1\n- {apiVersion: v1, kind: C}\n");
}

UNIT(saves_the_comments_of_what_goes) {
    assert_revised("s:\n  helm: # why\n    # how\n    a: '# text'\n  z: 1\n", 0,
                   "{s: {plugin: {b: 1}, z: 1}}",
                   "s:\n  # why\n  # how\n  plugin:\n    b: 1\n  z: 1\n");
    assert_revised("a: 1\nb: 2\nc: 3\n", 0, "{a: 1, c: 3}", "a: 1\nc: 3\n");
}

UNIT(changes_nothing_that_an_alias_shares) {
    assert_revised("a: &x [1]\nb: *x\n", 0, "{a: [1], b: [1, 2]}", "a: &x [1]\nb:\n- 1\n- 2\n");
    assert_revised("a: &x {l: [1]}\nb:\n  <<: *x\n", 0, "{a: {l: [1]}, b: {l: [1, 2]}}",
                   "a: &x {l: [1]}\nb:\n  <<: *x\n  l:\n  - 1\n  - 2\n");
    assert_revised("a: &x\n- 1\n", 0, "{a: [1, 2]}", "a: &x\n- 1\n- 2\n");
    assert_revised(
        "a: &x [1]\nb: *x\n", 0, "{a: [1, 2], b: [1]}",
        "f:1:1: an edit in place would not read back as meant; an alias may share those lines");
}

UNIT(quotes_a_block_with_its_comments) {
    Arena arena = {0};
    Error error;
    Value *documents = NULL;
    Text text = text_of("l:\n- v:\n    # first\n    b: 1\n\n    a: &x {c: 2}\n  w:\n    d: *x\n");
    assert_true(documents_parse(text, "f", &arena, &documents, &error));
    const Value *item = map_get(documents->items[0], "l")->items[0];
    assert_string_equal(
        revise_quote(&arena, text, documents->items[0], text_of("l.0.v"), map_get(item, "v")).data,
        "# first\nb: 1\n\na: &x {c: 2}\n");
    assert_int_equal(
        revise_quote(&arena, text, documents->items[0], text_of("l.0.w"), map_get(item, "w")).size,
        0);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adds_in_the_style_of_the_block),
        cmocka_unit_test(fills_what_is_empty),
        cmocka_unit_test(keeps_block_scalars_whole),
        cmocka_unit_test(keeps_line_ends),
        cmocka_unit_test(adds_to_flow_style_and_json),
        cmocka_unit_test(edits_one_item_of_a_list),
        cmocka_unit_test(saves_the_comments_of_what_goes),
        cmocka_unit_test(changes_nothing_that_an_alias_shares),
        cmocka_unit_test(quotes_a_block_with_its_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
