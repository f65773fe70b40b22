/* What the prescans must recognize, or reading would silently get slow. fuzz_prescan.c checks that
 * recognizing changes nothing. */
#include "src/read/prescan/json_prescan.h"
#include "src/read/split.h"
#include "src/tests/unit.h"

#include <stdlib.h>

static const char *const deferred_keys[] = {"metadata", "fields", NULL};

static bool drops_pod_status(const FieldFilter *filter, Text api_version, Text kind) {
    (void)filter;
    return text_is(api_version, "v1") && text_is(kind, "Pod");
}

static const FieldFilter filter = {drops_pod_status, .deferred_keys = deferred_keys};

static bool is_recognized(const char *text) {
    YamlOutline outline;
    bool recognized = yaml_prescan(text_of(text), &filter, &outline);
    free(outline.cuts.items);
    return recognized;
}

UNIT(every_style_that_kubectl_prints_is_recognized) {
    static const char *const texts[] = {
        "a: plain text\n  that is folded\nb: {}\nc: []\nd:\n",
        "a: 'it''s\n\n  folded'\n\"1\": \"\\t\\u00E9\\U0001F333\\\n  \\ more\"\n",
        "a: |\n  one\n\n  \ttwo\nb: |2+\n    three\n\nc: >-\n  four\n",
        "a:\n- - b\n  - c: d\n    e: -1\n-\n- é🌳\n",
        "a:\n  ? f:long\n  : .: {}\n    k:{\"b\":\"c#d\"}: {}\n",
        "# comment\na: # comment\n  - b # comment\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (!is_recognized(texts[i]))
            fail_msg("%s", texts[i]);
}

UNIT(what_may_fail_or_reach_beyond_its_lines_is_not) {
    static const char *const texts[] = {
        "a: &b c\n",    "a: *b\n",       "a: !!int b\n", "<<: {}\n",         "a: \"b\nc: d\"\n",
        "a: [b,\nc]\n", "a: b: c\n",     "a: .inf\n",    "null: a\n",        "a:\n\tb: c\n",
        "a: b\rc: d\n", "a: \xC2\x85\n", "a: \xFF\n",    "a: \"\\uD800\"\n", "a: b\n c: d\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (is_recognized(texts[i]))
            fail_msg("%s", texts[i]);
}

UNIT(yaml_is_cut_where_the_filter_says) {
    Text text = text_of("apiVersion: v1\nkind: Pod\nmetadata:\n- fields:\n    a: b\n"
                        "spec:\n  status:\n    c: |-\n      one\n       two\n"
                        "status:\n  d: e\n");
    static const char *const expected[] = {"v1", "Pod", "    a: b\n", "one\n two", "  d: e\n"};
    Arena arena = {0};
    YamlOutline outline;
    assert_true(yaml_prescan(text, &filter, &outline));
    size_t count = 0;
    for (size_t i = 0; i < outline.cuts.count; i++)
        if (outline.cuts.items[i].type != CUT_KEY && count < COUNT_OF(expected))
            assert_string_equal(yaml_cut_value(&outline.cuts.items[i], text, &arena)->string,
                                expected[count++]);
    assert_int_equal(count, COUNT_OF(expected));
    free(outline.cuts.items);
    arena_free(&arena);
}

UNIT(libyaml_reads_each_collection_and_what_cannot_be_copied) {
    Text text = text_of("alpha:\n  beta: c\n  'd': \"e\"\n  f: 1\n  g: {}\n  true: h\n  i: j # k\n"
                        "  long: \"\\t\"\n  list:\n  - l\n  - 2\nmore: o\n");
    Buffer left = {0};
    YamlOutline outline;
    size_t offset = 0;
    assert_true(yaml_prescan(text, &filter, &outline));
    for (size_t i = 0; i < outline.cuts.count; offset = outline.cuts.items[i++].end)
        buffer_add(&left, (Text){text.data + offset, outline.cuts.items[i].start - offset});
    buffer_add(&left, text_from(text, offset));
    assert_holds(&left, "a:\n  b: \n  true: \n  i:  # k\n  l: \"\\t\"\n  l:\n  - \n  - 2\nm: \n");
    free(outline.cuts.items);
}

UNIT(json_loses_its_spaces_its_strings_and_what_the_filter_says) {
    Text text =
        text_of("{\"apiVersion\": \"v1\", \"kind\": \"Pod\",\r\n\t\"metadata\": "
                "[{\"fields\": {\"a\": 1}}], \"status\": {\"b\": [1e3]}, \"c\": \"\\u00e9\"}");
    Arena arena = {0};
    JsonOutline outline;
    assert_true(json_prescan(text, &(Parse){.arena = &arena, .filter = filter}, &outline));
    assert_holds(&outline.text, "{\"apiVersion\":\"\",\"kind\":\"\",\"metadata\":"
                                "[{\"fields\":\"\"}],\"status\":null,\"c\":\"\\u00e9\"}");
    assert_int_equal(outline.strings.count, 3);
    assert_string_equal(outline.strings.items[1]->string, "Pod");
    assert_string_equal(outline.strings.items[2]->string, "{\"a\": 1}");
    free(outline.strings.items);
    arena_free(&arena);
}

static bool note_format(void *context, const Piece *piece) {
    buffer_char(context, piece->format == PIECE_YAML ? 'y' : 't');
    return true;
}

UNIT(a_list_is_split_as_text_until_an_item_is_uncertain) {
    static const char *const cases[][2] = {
        {"items:\n- kind: A\n- kind: B\n- kind: C\nkind: List\n", "yytt"},
        {"items:\n  - kind: A\n\n  - kind: B\nkind: List\n", "ytt"},
        {"items:\n- kind: A\n- kind: &b B\n- kind: *b\nkind: List\n", "yttt"},
        {"items:\n- kind: A\n  b: \"\n- kind: B\"\nkind: List\n", "tt"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Error error;
        Input input;
        Buffer formats = {0};
        Parse parse = {.arena = &arena, .error = &error};
        assert_true(input_open_text(&input, text_of(cases[i][0]), "test", &error));
        assert_true(split_input(&(Split){&input, &parse, note_format, &formats}));
        assert_holds(&formats, cases[i][1]);
        input_close(&input);
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_that_kubectl_prints_is_recognized),
        cmocka_unit_test(what_may_fail_or_reach_beyond_its_lines_is_not),
        cmocka_unit_test(yaml_is_cut_where_the_filter_says),
        cmocka_unit_test(libyaml_reads_each_collection_and_what_cannot_be_copied),
        cmocka_unit_test(json_loses_its_spaces_its_strings_and_what_the_filter_says),
        cmocka_unit_test(a_list_is_split_as_text_until_an_item_is_uncertain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
