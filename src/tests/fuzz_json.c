/* Any bytes as an input file, starting from JSON. jansson alone judges the splitting of Lists. */
#include "src/tests/oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {(const char *)data, size};
    Piece whole = {.format = PIECE_JSON, .text = text, .location = {"input", 1, 1}};
    require_sound_reading(text, text_starts(text, "{") ? &whole : NULL);
    return 0;
}
