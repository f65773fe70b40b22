#include "plugin/common/out_file.h"

#include "plugin/sources/sources.h"
#include "src/read/manifest.h"

#include <ctype.h>
#include <sys/stat.h>

enum { LONGEST_STEM = 200 };

/* Capitals are encoded too, so that no two names meet on a file system that ignores case. */
static void write_name_part(Buffer *out, const char *separator, Text part, bool is_kind) {
    buffer_put(out, part.size ? separator : "");
    for (size_t i = 0; i < part.size; i++) {
        int byte = is_kind ? tolower((unsigned char)part.data[i]) : (unsigned char)part.data[i];
        if (islower(byte) || isdigit(byte) || (!is_kind && (byte == '-' || byte == '.')))
            buffer_char(out, (char)byte);
        else
            buffer_format(out, "%%%02x", (unsigned)byte);
    }
}

static void write_stem(Buffer *out, const Value *object) {
    Text prefix = value_text(map_dig(object, "metadata.generateName"));
    write_name_part(out, "", map_text(object, "kind"), true);
    write_name_part(out, ".", manifest_group(map_text(object, "apiVersion")), false);
    write_name_part(out, "_", manifest_namespace(object), false);
    write_name_part(out, "_", manifest_name(object).size ? manifest_name(object) : prefix, false);
    if (out->size > LONGEST_STEM) {
        Hash whole = hash_text(buffer_text(out));
        out->size = LONGEST_STEM;
        buffer_format(out, "_%s", whole.hex);
    }
}

static void write_bytes(const Task *task, OutFile file) {
    Buffer stem = {0};
    write_stem(&stem, task->object);
    file.stem = buffer_text(&stem);
    file.source = task->file;
    file.location = task->location;
    file.generates_name = !manifest_name(task->object).size;
    buffer_add(task->out, (Text){(const char *)&file, sizeof file});
    buffer_add(task->out, file.stem);
    buffer_add(task->out, file.content);
    buffer_free(&stem);
}

bool out_file_write(const Task *task, OutFile file) {
    if (task->file && text_contains(file.content, SOPS_CIPHERTEXT) && !sops_check_not_in_list(task))
        return false;
    const Origin *origin = task->file ? task->file->origin : NULL;
    if (text_is(map_text(task->object, "kind"), "Secret") || (origin && origin->secrets))
        file.withheld = S_IRWXG | S_IRWXO;
    write_bytes(task, file);
    return true;
}

bool out_file_write_encrypted(const Task *task) {
    OutFile file = {.is_copy = true};
    if (!sops_original_text(task, &file.content))
        return false;
    file.extension = text_starts(text_trim(file.content), "{") ? "json" : "yaml";
    write_bytes(task, file);
    return true;
}

OutFile out_file_read(Text bytes) {
    OutFile file;
    memcpy(&file, bytes.data, sizeof file);
    file.stem.data = bytes.data + sizeof file;
    file.content.data = file.stem.data + file.stem.size;
    return file;
}
