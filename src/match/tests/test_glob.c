#include "src/match/glob.h"

#include "src/base/memory.h"
#include "src/match/ignore_list.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static bool matches_as(GlobSyntax syntax, const char *pattern, const char *text) {
    Arena arena = {0};
    Glob glob = {0};
    Error error;
    assert_true(glob_add_as(&glob, syntax, text_of(pattern), &arena, &error));
    bool matched = glob_matches(glob, text_of(text));
    arena_free(&arena);
    return matched;
}

static bool matches(const char *pattern, const char *text) {
    return matches_as(GLOB_TEXT, pattern, text);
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

static void paths_match_by_segment(void **state) {
    (void)state;
    static const struct {
        GlobSyntax syntax;
        const char *pattern, *hit, *miss;
    } cases[] = {
        {GLOB_TEXT, "[^a]", "^", "b"},
        {GLOB_SEGMENTS, "apps/*", "apps/web", "apps/web/base"},
        {GLOB_SEGMENTS, "*/*", "a/b", "a"},
        {GLOB_SEGMENTS, "a?b", "a.b", "a/b"},
        {GLOB_SEGMENTS, "a/**", "a/b", "a/b/c"},
        {GLOB_SEGMENTS, "[^a]{b}", "b{b}", "bb"},
        {GLOB_SEGMENTS, "[!a]", "!", "b"},
        {GLOB_PATHS, "**/c.json", "c.json", "ac.json"},
        {GLOB_PATHS, "a/**/b/c", "a/b/b/x/b/c", "a/b/x/c"},
        {GLOB_PATHS, "a/**", "a", "ab"},
        {GLOB_PATHS, "a/**.json", "a/b.json", "a/b/c.json"},
        {GLOB_PATHS, "{a,b/c}/[!x][^y]", "b/c/yx", "a/xx"},
        {GLOB_GITIGNORE, "**/{a}", "x/y/{a}", "x/a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (!matches_as(cases[i].syntax, cases[i].pattern, cases[i].hit) ||
            matches_as(cases[i].syntax, cases[i].pattern, cases[i].miss))
            fail_msg("pattern %s", cases[i].pattern);
}

static void ignore_lists_go_by_their_last_match(void **state) {
    (void)state;
    static const struct {
        const char *folder, *lines, *ignored, *kept;
    } cases[] = {
        {"", "# *\r\n\r\n*.md  \r\n", "a/b.md", "# a"},
        {"", "docs", "a/docs/b", "a/docs2"},
        {"", "docs/", "docs/a", "a/docs"},
        {"", "/docs", "docs/a", "a/docs"},
        {"", "a/b", "a/b/c", "x/a/b"},
        {"", "/*\n!/deploy/web", "deploy/db/a", "deploy/web/a"},
        {"", "!a\n*\n!b", "a", "b"},
        {"", "a/**/z\n[", "a/b/c/z/y", "["},
        {"", "[ab]c\\*long", "x/bc*long", "bcdlong"},
        {"", "**/x?longest/*", "x-longest/a", "longest/a"},
        {"app", "/x", "app/x", "x"},
        {"app", "*", "app/x", "apps/x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        IgnoreList list = {0};
        ignore_list_add(&list, text_of(cases[i].folder), text_of(cases[i].lines), &arena);
        if (!ignore_list_matches(list, text_of(cases[i].ignored), false) ||
            ignore_list_matches(list, text_of(cases[i].kept), false))
            fail_msg("lines %s", cases[i].lines);
        arena_free(&arena);
    }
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
        cmocka_unit_test(paths_match_by_segment),
        cmocka_unit_test(ignore_lists_go_by_their_last_match),
        cmocka_unit_test(many_stars_take_no_exponential_time),
        cmocka_unit_test(bad_patterns_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
