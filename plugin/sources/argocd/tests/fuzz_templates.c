/* The scanners of an Argo CD repository's code, each given the same bytes: both sorts of
 * template, and Jsonnet. */
#include "plugin/sources/argocd/jsonnet_imports.h"
#include "plugin/sources/argocd/plain_template.h"
#include "plugin/sources/tools/go_dialect.h"
#include "src/tests/oracle.h"

static void check_go_template(Text text, GoDialect dialect) {
    Buffer out = {0};
    go_dialect_rewrite(&out, text, dialect);
    if (dialect == GO_OF_FLUX_OPERATOR ? !text_contains(text, "{") && !text_contains(text, "<<")
                                       : !text_contains(text, "{{")) {
        require_same_text(text, buffer_text(&out), "text with no action stays as it is");
        require(go_dialect_can_resolve(text, &(Value){.type = VALUE_MAP}), "it needs no key");
    }
    buffer_free(&out);
}

static void check_plain_template(Text text) {
    Buffer out = {0};
    plain_template_fill(&out, text, NULL);
    require_same_text(text, buffer_text(&out), "names that are no parameters stay as they are");
    buffer_free(&out);
}

static void check_jsonnet(Text code) {
    Text rest = code;
    size_t left = rest.size;
    for (JsonnetImport import = {0}; jsonnet_next_import(&rest, &import); left = rest.size) {
        require(rest.size < left, "each import takes up some code");
        require(import.has_escapes ||
                    memmem(code.data, code.size, import.path.data, import.path.size),
                "an import's path is in the code");
    }
    require(!rest.size, "the scan ends at the end of the code");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {size ? (const char *)data : "", size};
    check_go_template(text, GO_OF_ARGOCD);
    check_go_template(text, GO_OF_STRICT_ARGOCD);
    check_go_template(text, GO_OF_FLUX_OPERATOR);
    check_plain_template(text);
    check_jsonnet(text);
    return 0;
}
