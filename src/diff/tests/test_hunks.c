#include "src/base/buffer.h"
#include "src/diff/hunks.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 16U;
}

static void write_random_lines(Buffer *out, uint32_t *seed, uint32_t distinct) {
    out->size = 0;
    for (uint32_t count = next_random(seed) % 40; count; count--)
        buffer_format(out, "%u\n", next_random(seed) % distinct);
}

static void apply(Buffer *out, Text from, const Hunk *hunk) {
    size_t line = 0;
    for (; hunk; hunk = hunk->next) {
        for (; line < hunk->skipped[0]; line++)
            buffer_format(out, "%ld\n", strtol(text_split(&from, '\n').data, NULL, 10));
        for (size_t i = 0; i < hunk->count; i++) {
            const HunkLine *next = &hunk->lines[i];
            if (next->sign != '-')
                buffer_add(out, next->text);
            if (next->sign != '+') {
                assert_memory_equal(from.data, next->text.data, next->text.size);
                from = text_from(from, next->text.size);
            }
        }
        line += hunk->sizes[0];
    }
    buffer_add(out, from);
}

static void hunks_turn_one_text_into_the_other(void **state) {
    (void)state;
    Arena arena = {0};
    Buffer from = {0};
    Buffer to = {0};
    Buffer result = {0};
    for (uint32_t round = 0, seed = 1; round < 5000; round++, result.size = 0) {
        write_random_lines(&from, &seed, 2 + round % 30);
        write_random_lines(&to, &seed, 2 + round % 30);
        apply(&result, buffer_text(&from),
              hunks_between(&arena, buffer_text(&from), buffer_text(&to), round % 4));
        assert_string_equal(buffer_string(&result), buffer_string(&to));
        arena_reset(&arena);
    }
    arena_free(&arena);
    buffer_free(&from);
    buffer_free(&to);
    buffer_free(&result);
}

static void distant_changes_get_a_hunk_each(void **state) {
    (void)state;
    Arena arena = {0};
    Text from = text_of("a\n}\n}\n}\nb\n}\n");
    assert_null(hunks_between(&arena, from, from, 1));
    const Hunk *first = hunks_between(&arena, from, text_of("A\n}\n}\n}\nB\n}\n"), 1);
    assert_int_equal(first->count, 3);
    assert_int_equal(first->next->skipped[0], 3);
    assert_int_equal(first->next->count, 4);
    assert_null(first->next->next);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hunks_turn_one_text_into_the_other),
        cmocka_unit_test(distant_changes_get_a_hunk_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
