/* Any bytes as what kustomize or Helm wrote to standard error. */
#include "normalizers/secrets/quotations.h"
#include "src/tests/oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {size ? (const char *)data : "", size};
    Buffer said = {0};
    buffer_add(&said, text);
    quotations_conceal(&said);
    if (!text_contains(buffer_text(&said), "(hidden)"))
        require_same_text(text, buffer_text(&said), "a message with no quotation stays as it is");
    buffer_free(&said);
    return 0;
}
