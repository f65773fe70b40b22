#include "src/jq/query.h"

#include "src/read/documents.h"
#include "src/write/json.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static const char sample[] = "a: {b: 1, c.d/e: 2, '0': 3, '': 4, '*': 5}\n"
                             "row: [{name: x, port: 80, v: 6}, {name: 'y,\"z]', v: 7}]\n";

typedef struct {
    Arena arena;
    Site root;
    Buffer picks;
    Error error;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = memory_new(1, sizeof *fixture);
    Value *documents = NULL;
    assert_true(
        documents_parse(text_of(sample), "sample", &fixture->arena, &documents, &fixture->error));
    fixture->root.value = documents->items[0];
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    arena_free(&fixture->arena);
    buffer_free(&fixture->picks);
    free(fixture);
    return 0;
}

static void record(void *picks, const Site *site, bool picked) {
    if (picked)
        json_write(picks, site->value);
}

static const char *picks_of(Fixture *fixture, const char *text) {
    Path path;
    fixture->picks.size = 0;
    if (!path_parse(&path, text_of(text), &fixture->arena, &fixture->error))
        return fixture->error.message;
    path_visit(path, &fixture->root, (PathVisitor){record, &fixture->picks}, &fixture->arena);
    return buffer_string(&fixture->picks);
}

static void paths_pick_their_values(void **state) {
    static const char *const cases[][2] = {
        {".a.b", "1"},
        {"a.b", "1"},
        {".a[\"c.d/e\"]", "2"},
        {".[\"a\"].\"c.d/e\"", "2"},
        {".a[\"{b,c*}\"]", "12"},
        {".a[\"\\*\"]", "5"},
        {".a[]", "45312"},
        {".row[]?.v", "67"},
        {".row[*].v", "67"},
        {".row[1].v", "7"},
        {".row[-2].v", "6"},
        {".row[name=x,port=80].v", "6"},
        {".row[name=\"y,\\\"z]\"].v", "7"},
        {"/a/c.d~1e", "2"},
        {"/a/0", "3"},
        {"/a/", "4"},
        {"/a/*", "5"},
        {"/row/0/v", "6"},
        {"..v", "67"},
        {"..b", "1"},
        {"..a.b", "1"},
        {".row..port", "80"},
        {"..[\"c.*\"]", "2"},
        {"..[name=x].v", "6"},
        {"..[]..v", "67"},
        {".a..v", ""},
        {".row[2]", ""},
        {".row[-3]", ""},
        {".row[name=x,port=81]", ""},
        {".row.v", ""},
        {".a[0]", ""},
        {".a.b.c", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(picks_of(*state, cases[i][0]), cases[i][1]);
}

static void bad_paths_say_why(void **state) {
    static const char *const cases[][2] = {
        {"", "ends where a key"},           {".", "ends where a key"},
        {".a...b", "has `.b` where a key"}, {".a[\"b\\", "a closing quote"},
        {".a[\"b\"", "where `]`"},          {".a[b]", "key=value"},
        {".a[0]b", "where `.` or `[`"},     {".a[\"[\"]", "closing ]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_non_null(strstr(picks_of(*state, cases[i][0]), cases[i][1]));
}

static void a_printed_path_leads_back_to_its_site(void **state) {
    Fixture *fixture = *state;
    Site row = site_get(&fixture->root, "row");
    Site first = site_item(&row, 0);
    Site second = site_item(&row, 1);
    Path path;
    site_write_path(&fixture->picks, &second);
    assert_true(path_parse(&path, buffer_text(&fixture->picks), &fixture->arena, &fixture->error));
    assert_true(path_leads_to(path, 2, &second, &fixture->arena));
    assert_true(path_leads_to(path, 1, &row, &fixture->arena));
    assert_false(path_leads_to(path, 2, &first, &fixture->arena));
    assert_false(path_leads_to(path, 2, &row, &fixture->arena));
}

static void queries_keep_their_numbers_when_more_are_added(void **state) {
    Fixture *fixture = *state;
    PathVisitor visitor = {record, &fixture->picks};
    Queries *queries = queries_new(NULL);
    size_t first =
        queries_add(queries, text_of(".row[] | select(.port) | .v"), "first", JQ_LENIENT);
    assert_true(queries_compile(queries, &fixture->error));
    size_t second = queries_add(queries, text_of(".a.b, .row[1:][].v"), "second", JQ_LENIENT);
    assert_true(queries_compile(queries, &fixture->error));
    assert_true(queries_visit(queries, first, &fixture->root, false, visitor, &fixture->error));
    assert_true(queries_visit(queries, second, &fixture->root, false, visitor, &fixture->error));
    assert_string_equal(buffer_string(&fixture->picks), "617");
    queries_free(queries);
}

static void a_query_still_runs_after_another_was_stopped(void **state) {
    Fixture *fixture = *state;
    PathVisitor visitor = {record, &fixture->picks};
    Queries *queries = queries_new(NULL);
    size_t endless =
        queries_add(queries, text_of("select(last(range(1e18)))"), "endless", JQ_LENIENT);
    size_t quick = queries_add(queries, text_of(".a.b"), "quick", JQ_LENIENT);
    assert_true(queries_compile(queries, &fixture->error));
    assert_false(queries_visit(queries, endless, &fixture->root, false, visitor, &fixture->error));
    assert_non_null(strstr(fixture->error.message, "endless "));
    assert_true(queries_visit(queries, quick, &fixture->root, false, visitor, &fixture->error));
    assert_string_equal(buffer_string(&fixture->picks), "1");
    queries_free(queries);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(paths_pick_their_values, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bad_paths_say_why, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_printed_path_leads_back_to_its_site, set_up, tear_down),
        cmocka_unit_test_setup_teardown(queries_keep_their_numbers_when_more_are_added, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_query_still_runs_after_another_was_stopped, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
