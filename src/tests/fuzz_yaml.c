/* Any bytes as an input file, starting from YAML. */
#include "src/tests/oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {(const char *)data, size};
    Piece whole = {.format = PIECE_YAML, .text = text, .location = {"input", 1, 1}};
    /* libyaml alone knows nothing of JSON values, nor of where kubectl cuts a stream. */
    bool is_one_piece = !text_contains(text, "---") && !memchr(data, '\0', size) &&
                        !text_starts(text_trim(text), "{") && size && data[0] < 0x80;
    require_sound_reading(text, is_one_piece ? &whole : NULL);
    return 0;
}
