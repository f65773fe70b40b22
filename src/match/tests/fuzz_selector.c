/* Any text is a selector or a clear error, and a selector means the same when said twice. */
#include "src/match/selector.h"

#include "src/tests/oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error;
    Selector once;
    Selector twice;
    Text text = {(const char *)data, size};
    Value *labels = value_new(&arena, VALUE_MAP);
    map_put_text(&arena, labels, "a", text_of("1"));
    if (selector_parse(&once, text, &arena, &error) && once.first) {
        Text repeated = arena_format(&arena, "%.*s,%.*s", TEXT_ARGS(text), TEXT_ARGS(text));
        require(selector_parse(&twice, repeated, &arena, &error), "selectors join with a comma");
        require(selector_matches(once, labels) == selector_matches(twice, labels),
                "a repeated requirement changes nothing");
    }
    arena_free(&arena);
    return 0;
}
