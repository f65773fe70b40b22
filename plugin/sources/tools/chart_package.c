#include "plugin/sources/tools/chart_package.h"

#include <stdio.h>
#include <stdlib.h>

enum { TAR_NAME_SIZE = 100, TAR_CHECKSUM_AT = 148, TAR_CHECKSUM_SIZE = 8 };

bool package_gzip(const char *folder, const char *flag, Text input, Buffer *out, Error *error) {
    Child child = {.argv = (const char *[]){"gzip", flag, NULL}, .input = &input, .out = out};
    return workspace_run_child(folder, child, error);
}

typedef struct {
    const char *flag;
    Text input;
} Filter;

static bool run_filter(void *context, const char *folder, Buffer *out, Error *error) {
    const Filter *filter = context;
    return package_gzip(folder, filter->flag, filter->input, out, error);
}

static bool gzip_once(Workspace *workspace, Filter filter, Text *out, Error *error) {
    Buffer key = {0};
    buffer_format(&key, "gzip %s ", filter.flag);
    buffer_add(&key, filter.input);
    bool ok = workspace_once(workspace, buffer_text(&key), run_filter, &filter, out, error);
    buffer_free(&key);
    return ok;
}

bool package_unzip(Workspace *workspace, Text package, Text *tar, Error *error) {
    return gzip_once(workspace, (Filter){"-d", package}, tar, error);
}

size_t package_entry_size(const char *header) {
    char digits[TAR_SIZE_DIGITS + 1] = {0};
    char *end = NULL;
    memcpy(digits, header + TAR_SIZE_AT, TAR_SIZE_DIGITS);
    size_t size = strtoull(digits, &end, 8);
    return (*end && *end != ' ') || (!*digits && digits[1]) ? SIZE_MAX : size;
}

bool package_next_file(Text *tar, Text *path, Text *content) {
    size_t size = tar->size < TAR_BLOCK ? SIZE_MAX : package_entry_size(tar->data);
    if (size == SIZE_MAX || size > tar->size - TAR_BLOCK || !*tar->data)
        return false;
    *path = (Text){tar->data, strnlen(tar->data, TAR_NAME_SIZE)};
    *content = (Text){tar->data + TAR_BLOCK, size};
    *tar = text_from(*tar, TAR_BLOCK + ((size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK));
    return true;
}

/* A header and the text, in whole blocks. */
static Text tar_entry(Arena *arena, ToolFile file) {
    size_t size = TAR_BLOCK + ((file.text.size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK);
    char *entry = arena_array(arena, size, 1);
    (void)snprintf(entry, TAR_NAME_SIZE, "%s", file.path);
    (void)snprintf(entry + TAR_SIZE_AT, TAR_SIZE_DIGITS, "%011o", (unsigned)file.text.size);
    entry[TAR_TYPE_AT] = '0';
    unsigned sum = TAR_CHECKSUM_SIZE * ' ';
    for (size_t i = 0; i < TAR_BLOCK; i++)
        sum += (unsigned char)entry[i];
    (void)snprintf(entry + TAR_CHECKSUM_AT, TAR_CHECKSUM_SIZE, "%07o", (uint16_t)sum);
    memcpy(entry + TAR_BLOCK, file.text.data, file.text.size);
    return (Text){entry, size};
}

/* Two gzip streams in a row read as one, so the package's own bytes stay as they are. */
bool package_add(Workspace *workspace, Arena *arena, ToolFile file, Text *package, Error *error) {
    Text head;
    if (!gzip_once(workspace, (Filter){"-n", tar_entry(arena, file)}, &head, error))
        return false;
    Buffer both = {0};
    buffer_add(&both, head);
    buffer_add(&both, *package);
    *package = arena_take(arena, &both);
    return true;
}
