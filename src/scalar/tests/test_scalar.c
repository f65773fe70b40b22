#include "src/scalar/base64.h"
#include "src/scalar/duration.h"
#include "src/scalar/number.h"
#include "src/scalar/plain.h"
#include "src/scalar/timestamp.h"
#include "src/tests/unit.h"
#include "src/value/quantity.h"

#include <math.h>

/* `spelled` is "" where the text must be refused. */
typedef struct {
    const char *text, *spelled;
} Spelling;

static void assert_spelled(bool accepted, Buffer *out, Spelling spelling) {
    assert_holds(out, spelling.spelled);
    assert_int_equal(accepted, *spelling.spelled != '\0');
}

UNIT(equal_quantities_share_a_spelling) {
    static const Spelling cases[] = {
        {"0.5", "500m"},
        {"1000m", "1"},
        {"1.5G", "1500M"},
        {"1e3", "1k"},
        {"'1E3'", "1k"},
        {"1024Mi", "1Gi"},
        {"1024", "1Ki"},
        {"1.5Gi", "1536Mi"},
        {"0.1Mi", "104857600m"},
        {"'+01.'", "1"},
        {"-0Gi", "0"},
        {"Gi", "0"},
        {"100u", "100u"},
        {"1e-30", "1n"},
        {"-1.5n", "-2n"},
        {"7Ei", "7Ei"},
        {"1000000Ki", "1024M"},
        {"8Ei", ""},
        {"1K", ""},
        {"1GB", ""},
        {"1e", ""},
        {"1.2.3", ""},
        {"''", ""},
        {"true", ""},
    };
    Arena arena = {0};
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_spelled(quantity_respell(&out, parsed(&arena, cases[i].text), false), &out,
                       cases[i]);
    assert_true(quantity_respell(&out, CONST_STRING("100u"), true));
    assert_holds(&out, "1m");
    arena_free(&arena);
}

UNIT(durations_are_spelled_as_go_spells_them) {
    static const Spelling cases[] = {
        {"300s", "5m0s"},
        {"1.5h", "1h30m0s"},
        {"0", "0s"},
        {"-0m", "0s"},
        {"+.5s", "500ms"},
        {"1500us", "1.5ms"},
        {"1000ns", "1µs"},
        {"-1m1h", "-1h1m0s"},
        {"2562047h47m16.854775807s", "2562047h47m16.854775807s"},
        {"2562048h", ""},
        {"1d", ""},
        {"1", ""},
        {".s", ""},
        {"", ""},
    };
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_spelled(duration_respell(&out, text_of(cases[i].text)), &out, cases[i]);
}

UNIT(times_go_to_utc) {
    static const Spelling cases[] = {
        {"2024-03-01T00:30:00.9+01:00", "2024-02-29T23:30:00Z"},
        {"2024-12-31T23:00:00-01:30", "2025-01-01T00:30:00Z"},
        {"0001-01-01T00:00:00Z", "0001-01-01T00:00:00Z"},
        {"9999-12-31T23:00:00-02:00", ""},
        {"2023-02-29T00:00:00Z", ""},
        {"2024-01-01T00:00:60Z", ""},
        {"2024-01-01T00:00:00+0100", ""},
        {"2024-01-01T00:00:00.Z", ""},
        {"2024-01-01T00:00:00", ""},
        {"2024-01- 1T00:00:00Z", ""},
    };
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_spelled(timestamp_respell(&out, text_of(cases[i].text), false), &out, cases[i]);
    assert_true(timestamp_respell(&out, text_of("2024-01-01T00:00:00.1234567Z"), true));
    assert_holds(&out, "2024-01-01T00:00:00.123456Z");
}

UNIT(base64_needs_its_padding) {
    static const Spelling cases[] = {
        {"", ""}, {"a", "YQ=="}, {"ab", "YWI="}, {"\xFB\xFF~", "+/9+"}};
    static const char *const invalid[] = {"YQ", "YQ=", "Y===", "YQ==YQ==", "Y Q==", "-_8="};
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        base64_encode(&out, text_of(cases[i].text));
        assert_holds(&out, cases[i].spelled);
        assert_true(base64_decode(&out, text_of(cases[i].spelled)));
        assert_holds(&out, cases[i].text);
    }
    assert_true(base64_decode(&out, text_of("YW\r\nI=\n")));
    assert_holds(&out, "ab");
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_false(base64_decode(&out, text_of(invalid[i])));
    buffer_free(&out);
}

UNIT(integers_resolve_as_in_kubectl) {
    static const struct {
        const char *text;
        int64_t integer;
    } cases[] = {{"0644", 420},
                 {"0O17", 15},
                 {"-0x1f", -31},
                 {"0b-11", -3},
                 {"+1_0_", 10},
                 {"-0", 0},
                 {"-9223372036854775808", INT64_MIN}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Plain plain = plain_resolve(text_of(cases[i].text));
        assert_int_equal(plain.type, PLAIN_INT);
        assert_int_equal(plain.integer, cases[i].integer);
    }
    assert_int_equal(plain_resolve(text_of("18446744073709551615")).type, PLAIN_UNSIGNED);
    assert_int_equal(plain_resolve(text_of("18446744073709551616")).type, PLAIN_FLOAT);
}

UNIT(near_misses_stay_strings) {
    static const char *const strings[] = {"tRUE", "nULL", "-",     ".",     "0x",    "0b2",  "1e",
                                          "_1",   "._5",  "1e999", "0x1p3", "-.nan", "1:30", "inf"};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        assert_int_equal(plain_resolve(text_of(strings[i])).type, PLAIN_STRING);
}

UNIT(a_number_as_a_key_has_single_precision) {
    static const struct {
        double number;
        const char *key;
    } cases[] = {{3.141592653589793, "3.1415927"},
                 {100000, "100000"},
                 {1e6, "1e+06"},
                 {0.0001, "0.0001"},
                 {1.5e-5, "1.5e-05"},
                 {1e-45, "1e-45"},
                 {-0.0, "-0"},
                 {-1e300, "-.inf"},
                 {NAN, ".nan"}};
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        number_write_key(&out, cases[i].number);
        assert_holds(&out, cases[i].key);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_quantities_share_a_spelling),
        cmocka_unit_test(durations_are_spelled_as_go_spells_them),
        cmocka_unit_test(times_go_to_utc),
        cmocka_unit_test(base64_needs_its_padding),
        cmocka_unit_test(integers_resolve_as_in_kubectl),
        cmocka_unit_test(near_misses_stay_strings),
        cmocka_unit_test(a_number_as_a_key_has_single_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
