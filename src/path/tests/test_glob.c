#include "src/path/glob.h"

#include "src/base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static bool matches(const char *pattern, const char *text) {
    Arena arena = {0};
    Glob glob = {0};
    Error error;
    assert_true(glob_add(&glob, text_of(pattern), &arena, &error));
    bool matched = glob_matches(glob, text_of(text));
    arena_free(&arena);
    return matched;
}

static void patterns_match_what_they_should(void **state) {
    (void)state;
    static const struct {
        const char *pattern, *hit, *miss;
    } cases[] = {
        {"", "", "a"},
        {"apps", "apps", "Apps"},
        {"*.io", "a.b/c.io", "a.iox"},
        {"a*b*", "ab", "ba"},
        {"*ab", "aab", "aba"},
        {"?*", "a", ""},
        {"a?c", "aéc", "ac"},
        {"v[0-9]", "v7", "vx"},
        {"[!a-c]", "d", "b"},
        {"[a-]", "-", "b"},
        {"[\\]{]", "{", "\\"},
        {"{,exp.}x", "x", "exp."},
        {"{a,b{c,d*}}e", "bdxe", "be"},
        {"{[,}],b}", "}", "["},
        {"\\*\\{a,b}", "*{a,b}", "x{a,b}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (!matches(cases[i].pattern, cases[i].hit) || matches(cases[i].pattern, cases[i].miss))
            fail_msg("pattern %s", cases[i].pattern);
}

static void many_stars_take_no_exponential_time(void **state) {
    (void)state;
    char text[2000] = {0};
    memset(text, 'a', sizeof text - 1);
    assert_false(matches("*a*a*a*a*a*a*a*a*a*a*a*a*b", text));
}

static void bad_patterns_say_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[a", "closing ]"},
        {"{a,{b}", "closing }"},
        {"{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}", "too many"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Error error;
        assert_false(glob_add(&(Glob){0}, text_of(cases[i][0]), &arena, &error));
        assert_non_null(strstr(error.message, cases[i][1]));
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_what_they_should),
        cmocka_unit_test(many_stars_take_no_exponential_time),
        cmocka_unit_test(bad_patterns_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
