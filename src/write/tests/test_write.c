#include "src/tests/unit.h"
#include "src/write/hash.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

static void assert_written(void (*writer)(Buffer *, const Value *), const char *value,
                           const char *expected) {
    Arena arena = {0};
    Buffer out = {0};
    writer(&out, parsed(&arena, value));
    assert_holds(&out, expected);
    arena_free(&arena);
}

UNIT(json_is_compact_and_sorted) {
    assert_written(json_write, "{é: [1.50, ~, yes], a/b: {}, B: \"\\t\"}",
                   "{\"B\":\"\\t\",\"a/b\":{},\"é\":[1.5,null,true]}");
}

UNIT(yaml_is_laid_out_as_kubectl_does) {
    assert_written(yaml_write, "{a: [{b: 1, c: [[x, z], []]}], d: {e: {}}}",
                   "a:\n- b: 1\n  c:\n  - - x\n    - z\n  - []\nd:\n  e: {}\n");
}

UNIT(yaml_quotes_only_what_some_reader_would_mistake) {
    assert_written(yaml_write, "['web:1', 500m, --port=80, /a#b, 🌳]",
                   "- web:1\n- 500m\n- --port=80\n- /a#b\n- 🌳\n");
    assert_written(yaml_write_inline, "['y', '0644', '1:30', '2024-01-02', '<<', '=', 'a #b', '']",
                   "[\"y\", \"0644\", \"1:30\", \"2024-01-02\", \"<<\", \"=\", \"a #b\", \"\"]");
    assert_written(yaml_write_inline, "['a,b']", "[\"a,b\"]");
}

UNIT(lines_become_a_literal_block_where_that_is_exact) {
    assert_written(yaml_write, "{a: \"b\\n\\nc\\n\"}", "a: |\n  b\n\n  c\n");
    assert_written(yaml_write, "{a: \" b\\nc\"}", "a: |2-\n   b\n  c\n");
    assert_written(yaml_write, "{a: \"b\\n\\n\"}", "a: |+\n  b\n\n");
    assert_written(yaml_write, "{a: \"b\\r\\n\", c: \"\\n\"}", "a: \"b\\r\\n\"\nc: \"\\n\"\n");
}

UNIT(a_hash_is_that_of_the_json_and_leaves_the_scratch_alone) {
    Buffer scratch = {0};
    buffer_put(&scratch, "before");
    Hash of_value = hash_value(&scratch, CONST_STRING("a"));
    Hash of_text = hash_text(text_of("\"a\""));
    assert_string_equal(of_value.hex, of_text.hex);
    assert_holds(&scratch, "before");
}

UNIT(a_hash_is_read_in_either_case) {
    Hash empty = hash_text(text_of(""));
    Hash hash;
    assert_true(hash_parse(&hash, text_of("99AA06D3014798D86001C324468D497F")));
    assert_true(hash_equal(&hash, &empty));
    assert_false(hash_parse(&hash, text_of("99aa06d3014798d86001c324468d497")));
    assert_false(hash_parse(&hash, text_of("99aa06d3014798d86001c324468d497g")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_compact_and_sorted),
        cmocka_unit_test(yaml_is_laid_out_as_kubectl_does),
        cmocka_unit_test(yaml_quotes_only_what_some_reader_would_mistake),
        cmocka_unit_test(lines_become_a_literal_block_where_that_is_exact),
        cmocka_unit_test(a_hash_is_that_of_the_json_and_leaves_the_scratch_alone),
        cmocka_unit_test(a_hash_is_read_in_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
