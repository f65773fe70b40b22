/* Flux's postBuild substitution, with every variable known and with none. */
#include "plugin/sources/flux/substitute.h"
#include "src/tests/oracle.h"

static bool variable_as_its_name(void *context, Text name, bool has_default, Text *value) {
    (void)has_default;
    *value = name;
    return context != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Text text = arena_text(&arena, (Text){(const char *)data, size});
    Error error;
    Buffer known = {0};
    Buffer unknown = {0};
    substitute(text, variable_as_its_name, &error, &known, &error);
    if (substitute(text, variable_as_its_name, NULL, &unknown, &error) &&
        !text_contains(text, "$$"))
        require_same_text(buffer_text(&unknown), text,
                          "an unknown variable stays as it is written");
    buffer_free(&known);
    buffer_free(&unknown);
    arena_free(&arena);
    return 0;
}
