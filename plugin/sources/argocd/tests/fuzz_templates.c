/* The scanners of a repository's code, each given the same bytes: an ApplicationSet's two sorts of
 * template, a chart's templates, and Jsonnet. */
#include "plugin/sources/argocd/jsonnet_imports.h"
#include "plugin/sources/argocd/plain_template.h"
#include "plugin/sources/tools/go_dialect.h"
#include "plugin/sources/tools/template_parts.h"
#include "src/tests/oracle.h"

#include <stdlib.h>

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

static void check_words(Text code) {
    for (size_t left = code.size; template_next_word(&code).size; left = code.size)
        require(code.size < left, "each word takes up some code");
    require(!code.size, "the words end at the end of the code");
}

/* A chart's files share one list, so the second copy must not refer to the first. */
static void check_template_parts(Text text) {
    TemplateParts parts = {0};
    size_t last_line = 0;
    for (size_t i = 0; i < text.size; i++)
        last_line += text.data[i] == '\n';
    template_parts_add(&parts, text);
    size_t file = parts.count;
    template_parts_add(&parts, text);
    require(parts.items[file].end == parts.count, "a file holds all of its parts");
    for (size_t i = file + 1; i < parts.count; i++) {
        const TemplatePart *part = &parts.items[i];
        require(part->block >= file && part->block < i && i < parts.items[part->block].end &&
                    part->end <= parts.items[part->block].end,
                "a part lies within its block");
        require(part->scope >= file && part->scope <= i && i < parts.items[part->scope].end,
                "a part lies within its scope");
        require(part->first_line == part[-1].last_line, "a part starts where the last one ends");
        check_words(part->code);
    }
    require(parts.items[parts.count - 1].last_line == last_line, "the parts cover every line");
    free(parts.items);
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
    check_template_parts(text);
    check_jsonnet(text);
    return 0;
}
