#include "src/match/selector.h"

#include "src/base/memory.h"
#include "src/read/documents.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* "yes", "no", or the error's message. */
static const char *verdict_of(const char *text, Error *error) {
    static const char labels[] = "{app: web, example.com/tier: '3', blank: ''}";
    Arena arena = {0};
    Value *documents = NULL;
    Selector selector;
    assert_true(documents_parse(text_of(labels), "labels", &arena, &documents, error));
    const char *verdict = error->message;
    if (selector_parse(&selector, text_of(text), &arena, error))
        verdict = selector_matches(selector, documents->items[0]) ? "yes" : "no";
    arena_free(&arena);
    return verdict;
}

static void selectors_match_or_say_what_is_wrong(void **state) {
    static const char *const cases[][2] = {
        {"", "yes"},
        {"app", "yes"},
        {"!app", "no"},
        {"! gone", "yes"},
        {"app=web", "yes"},
        {" app == web , blank= ", "yes"},
        {"app=web,gone", "no"},
        {"app!=web", "no"},
        {"gone!=web", "yes"},
        {"gone=", "no"},
        {"app in (db, web)", "yes"},
        {"app notin (db,web)", "no"},
        {"gone notin (db)", "yes"},
        {"example.com/tier>2,example.com/tier<4", "yes"},
        {"example.com/tier>3", "no"},
        {"app<1", "no"},
        {"app,", "ends where a key"},
        {"app web", "has `web` where an operator"},
        {"app in web", "where `(`"},
        {"app in (web", "where `)`"},
        {"app>x", "where an integer"},
        {"app=w*", "where a comma"},
    };
    Error error;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *verdict = verdict_of(cases[i][0], &error);
        if (!strstr(verdict, cases[i][1]) ||
            (verdict == error.message) != (strlen(cases[i][1]) > 3))
            fail_msg("`%s` gave: %s", cases[i][0], verdict);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(selectors_match_or_say_what_is_wrong)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
