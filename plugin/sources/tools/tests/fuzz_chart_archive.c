/* Any bytes as the files of a chart's archive, and as one such file. */
#include "plugin/sources/tools/chart_archive.h"
#include "src/tests/oracle.h"

static void check_archive(Text bytes) {
    Buffer again = {0};
    Text rest = bytes;
    const char *path = NULL;
    for (Text content; chart_archive_next(&rest, &path, &content);)
        chart_archive_add(&again, path, content);
    buffer_add(&again, rest);
    require_same_text(bytes, buffer_text(&again), "what was read is what its files would pack to");
    buffer_free(&again);
}

static void check_content(Text content) {
    Buffer packed = {0};
    Text found;
    const char *path = NULL;
    chart_archive_add(&packed, "values.yaml", content);
    Text archive = buffer_text(&packed);
    require(chart_archive_next(&archive, &path, &found) && !archive.size, "it holds the one file");
    require_same_text(content, found, "any content comes back as it was");
    buffer_free(&packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {size ? (const char *)data : "", size};
    check_archive(text);
    check_content(text);
    return 0;
}
