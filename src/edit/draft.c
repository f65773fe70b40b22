#include "src/edit/draft.h"

#include "src/base/escape.h"
#include "src/diff/hunks.h"
#include "src/read/input.h"

#include <stdio.h>

#define UTF8_MARK "\xEF\xBB\xBF"

static bool read_bytes(const char *path, Buffer *out) {
    FILE *file = fopen(path, "rb");
    for (size_t size = file != NULL; size; out->size += size)
        size = fread(buffer_reserve(out, BUFSIZ), 1, BUFSIZ, file);
    bool ok = file && !ferror(file);
    return file && fclose(file) == 0 && ok;
}

bool draft_read(Draft *draft, const char *folder, const char *name, Arena *arena, Error *error) {
    Buffer bytes = {0};
    bool ok = read_bytes(arena_format(arena, "%s/%s", folder, name).data, &bytes) ||
              fail_errno(error, name, "read");
    *draft = (Draft){.name = name, .saved = arena_take(arena, &bytes)};
    Input input;
    ok = input_open_text(&input, draft->saved, name, error) && ok;
    draft->text = arena_text(arena, input_pending(&input));
    input_close(&input);
    return ok;
}

bool draft_encode(const Draft *draft, Arena *arena, Text *bytes, Error *error) {
    const char *encoding = text_starts(draft->saved, "\xFF\xFE")   ? "UTF-16LE"
                           : text_starts(draft->saved, "\xFE\xFF") ? "UTF-16BE"
                                                                   : NULL;
    bool has_mark = encoding || text_starts(draft->saved, UTF8_MARK);
    Buffer marked = {0};
    buffer_put(&marked, has_mark ? UTF8_MARK : "");
    buffer_add(&marked, draft->text);
    *bytes = arena_take(arena, &marked);
    if (!encoding)
        return true;
    iconv_t encoder = iconv_open(encoding, "UTF-8");
    if (encoder == (iconv_t)-1) // NOLINT(performance-no-int-to-ptr): iconv's own way
        return fail_errno(error, draft->name, "encode UTF-16");
    char *from = (char *)bytes->data;
    size_t left = bytes->size;
    size_t room = left * 2;
    char *to = arena_alloc(arena, room);
    bytes->data = to;
    bool ok = iconv(encoder, &from, &left, &to, &room) != (size_t)-1 ||
              fail_errno(error, draft->name, "encode UTF-16");
    bytes->size = (size_t)(to - bytes->data);
    iconv_close(encoder);
    return ok;
}

/* Git reads a name in quotes as C does. */
static void write_name(Buffer *out, const char *before, const char *side, const char *name) {
    Text text = text_of(name);
    bool is_quoted = escape_ordinary_run(text) < text.size || strchr(name, ' ');
    buffer_format(out, "%s%s%s/", before, is_quoted ? "\"" : "", side);
    for (; text.size; text = text_from(text, 1))
        buffer_format(out, escape_ordinary_run(text) ? "%c" : "\\%03o", (unsigned char)*text.data);
    buffer_put(out, is_quoted ? "\"" : "");
}

void draft_write_patch(Buffer *out, const Draft *draft, Text bytes, size_t context) {
    Arena scratch = {0};
    write_name(out, "diff --git ", "a", draft->name);
    write_name(out, " ", "b", draft->name);
    write_name(out, "\n--- ", "a", draft->name);
    write_name(out, "\n+++ ", "b", draft->name);
    buffer_char(out, '\n');
    hunks_write(out, hunks_between(&scratch, draft->saved, bytes, context));
    arena_free(&scratch);
}
