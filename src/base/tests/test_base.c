#include "src/base/escape.h"
#include "src/base/suggest.h"
#include "src/base/table.h"
#include "src/tests/unit.h"

UNIT(text_orders_by_unsigned_bytes) {
    static const Text rising[] = {{"", 0}, {"B", 1}, {"a", 1}, {"a\0", 2}, {"ab", 2}, {"é", 2}};
    for (size_t i = 0; i < COUNT_OF(rising); i++) {
        for (size_t j = 0; j < COUNT_OF(rising); j++) {
            assert_int_equal(text_compare(rising[i], rising[j]) < 0, i < j);
            assert_int_equal(text_equal(rising[i], rising[j]), i == j);
        }
    }
}

UNIT(text_splits_and_trims) {
    Text rest = text_of("a,, b\t");
    assert_true(text_is(text_split(&rest, ','), "a"));
    assert_true(text_is(text_split(&rest, ','), ""));
    assert_true(text_is(text_trim(text_split(&rest, ',')), "b"));
    assert_int_equal(rest.size, 0);
    assert_false(text_starts((Text){"abc", 2}, "abc"));
    assert_false(text_ends(text_of("bc"), "abc"));
    assert_false(text_contains((Text){"abc", 2}, "bc"));
}

UNIT(an_arena_hands_out_aligned_memory_that_never_overlaps) {
    enum { COUNT = 200, STEP = 397 };
    Arena arena = {0};
    char *pieces[COUNT];
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            pieces[i] = memset(arena_alloc(&arena, i * STEP + 1), (int)i, i * STEP + 1);
            assert_int_equal((uintptr_t)pieces[i] % sizeof(int64_t), 0);
        }
        for (size_t i = 0; i < COUNT; i++)
            assert_true(pieces[i][0] == (char)i && pieces[i][i * STEP] == (char)i);
        arena_reset(&arena);
    }
    assert_memory_equal(arena_array(&arena, 4, 100), (char[400]){0}, 400);
    arena_free(&arena);
}

UNIT(adopted_memory_outlives_its_arena) {
    Arena parent = {0};
    Arena child = {0};
    Text text = arena_format(&child, "%s %d", "kept", 1);
    arena_adopt(&parent, &child);
    arena_text(&child, text_of("something else"));
    arena_free(&child);
    assert_string_equal(text.data, "kept 1");
    arena_free(&parent);
}

UNIT(a_table_finds_every_key_as_it_grows) {
    static int values[1000];
    Arena arena = {0};
    Table table = {0};
    assert_null(table_get(&table, text_of("0")));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        table_put(&table, arena_format(&arena, "%zu", i % 900), &values[i]);
    assert_int_equal(table.count, 900);
    for (size_t i = 100; i < COUNT_OF(values); i++)
        assert_ptr_equal(table_get(&table, arena_format(&arena, "%zu", i % 900)), &values[i]);
    assert_null(table_get(&table, text_of("900")));
    table_free(&table);
    arena_free(&arena);
}

UNIT(an_escape_is_found_at_any_offset) {
    static const char *const cases[][2] = {
        {"\"", "\\\""},      {"\\", "\\\\"},          {"\n", "\\n"},         {"\x1F", "\\u001f"},
        {"\x7F", "\\u007f"}, {"\xC2\x9B", "\\u009b"}, {"\u2028", "\\u2028"}, {"é/~ ", "é/~ "}};
    Arena arena = {0};
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int offset = 0; offset <= 16; offset++) {
            escape_quoted(&out, arena_format(&arena, "%*s%s12345678", offset, "", cases[i][0]));
            assert_holds(&out,
                         arena_format(&arena, "\"%*s%s12345678\"", offset, "", cases[i][1]).data);
        }
    }
    escape_line(&out, text_of("\"a\\\"\033[m"));
    assert_holds(&out, "\"a\\\"\\u001b[m");
    arena_free(&arena);
}

UNIT(an_error_may_quote_the_one_it_replaces) {
    Error error;
    assert_false(fail_at(&error, (Location){"a.yaml", 3, 7}, "bad %s", "key"));
    assert_false(fail_at(&error, (Location){"rules", 0, 0}, "in %s", error.message));
    assert_string_equal(error.message, "rules: in a.yaml:3:7: bad key");
}

UNIT(only_a_near_name_is_suggested) {
    static const char *const names[] = {"hash", "diff", "normalize", NULL};
    assert_string_equal(suggest(text_of("hsah"), names), "hash");
    assert_string_equal(suggest(text_of("DIFF"), names), "diff");
    assert_string_equal(suggest(text_of("norm"), names), "normalize");
    assert_null(suggest(text_of("apply"), names));
    assert_null(suggest(text_of(""), names));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_orders_by_unsigned_bytes),
        cmocka_unit_test(text_splits_and_trims),
        cmocka_unit_test(an_arena_hands_out_aligned_memory_that_never_overlaps),
        cmocka_unit_test(adopted_memory_outlives_its_arena),
        cmocka_unit_test(a_table_finds_every_key_as_it_grows),
        cmocka_unit_test(an_escape_is_found_at_any_offset),
        cmocka_unit_test(an_error_may_quote_the_one_it_replaces),
        cmocka_unit_test(only_a_near_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
