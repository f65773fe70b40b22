/* Any bytes as a file of the chart cache, as the archive in one, and as a file of a chart. */
#include "plugin/sources/tools/chart_archive.h"
#include "src/tests/oracle.h"

/* The fuzzer cannot guess a checksum, so the bytes get a true one. */
static void check_archive(Text bytes) {
    Buffer file = {0};
    Buffer again = {0};
    Text archive;
    chart_archive_seal(&file, bytes);
    if (chart_archive_open(buffer_text(&file), &archive)) {
        const char *path = NULL;
        buffer_add(&again, text_split(&archive, '\0'));
        buffer_char(&again, '\0');
        for (Text content; chart_archive_next(&archive, &path, &content);)
            chart_archive_add(&again, path, content);
        require_same_text(bytes, buffer_text(&again), "what opens is what its files would pack to");
    }
    buffer_free(&file);
    buffer_free(&again);
}

static void check_content(Text content) {
    Buffer packed = {0};
    Buffer file = {0};
    Text archive;
    Text found;
    const char *path = NULL;
    buffer_char(&packed, '\0');
    chart_archive_add(&packed, "values.yaml", content);
    chart_archive_seal(&file, buffer_text(&packed));
    require(chart_archive_open(buffer_text(&file), &archive), "what was sealed opens");
    archive = text_from(archive, 1);
    require(chart_archive_next(&archive, &path, &found) && !archive.size, "it holds the one file");
    require_same_text(content, found, "any content comes back as it was");
    size_t place = content.size ? (unsigned char)content.data[0] * file.size / 256 : 0;
    require(!chart_archive_open((Text){file.data, place}, &archive), "a short file is damaged");
    file.data[place] ^= 1;
    require(!chart_archive_open(buffer_text(&file), &archive), "so is one with a changed bit");
    buffer_free(&packed);
    buffer_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {size ? (const char *)data : "", size};
    Text archive;
    if (chart_archive_open(text, &archive))
        require(archive.size < size, "a file starts with its checksum");
    check_archive(text);
    check_content(text);
    return 0;
}
