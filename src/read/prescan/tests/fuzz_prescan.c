/* Any bytes, read with the prescan's short cuts and without them. Nothing may tell the two apart.
 */
#include "src/read/split.h"
#include "src/read/yaml.h"
#include "src/tests/oracle.h"
#include "src/write/json.h"

#include <stdlib.h>

static const char *const deferred_keys[] = {"metadata", "fields", NULL};

typedef struct {
    Parse parse;
    Buffer *transcript;
} Reader;

/* Writes where each node was read, but for those inside what may have been deferred. */
static void write_places(Buffer *out, Value *value, KeyPath path, Arena *arena) {
    if (key_path_ends(path) && value->type != VALUE_LIST) {
        *value = *field_filter_expand(arena, value);
        return;
    }
    buffer_format(out, "%u:%u ", value->line, value->column);
    for (size_t i = 0; i < list_count(value); i++)
        write_places(out, value->items[i], path, arena);
    for (size_t i = 0; i < map_count(value); i++)
        write_places(out, value->members[i].value, key_path_follow(path, value->members[i].key),
                     arena);
}

static bool write_document(void *context, Value *document, Location location) {
    Reader *reader = context;
    map_take(document, "status");
    buffer_format(reader->transcript, "%zu:%zu ", location.line, location.column);
    write_places(reader->transcript, document, deferred_keys, reader->parse.arena);
    json_write(reader->transcript, document);
    buffer_char(reader->transcript, '\n');
    return true;
}

static bool take(void *context, const Piece *piece) {
    return piece_parse(piece, &((Reader *)context)->parse, write_document, context);
}

/* Appends the documents with their places, and then any error, less its hint. */
static bool transcribe(Text text, FieldFilter filter, Buffer *transcript) {
    Arena arena = {0};
    Error error;
    Input input;
    Reader reader = {{.arena = &arena, .error = &error, .filter = filter}, transcript};
    bool ok = input_open_text(&input, text, "input", &error) &&
              split_input(&(Split){&input, &reader.parse, take, &reader});
    Text message = text_of(ok ? "" : error.message);
    buffer_add(transcript, text_split(&message, ';'));
    input_close(&input);
    arena_free(&arena);
    return ok;
}

static bool drops_any_status(const FieldFilter *filter, Text api_version, Text kind) {
    (void)filter, (void)api_version, (void)kind;
    return true;
}

static void require_transcript(Text text, FieldFilter filter, const Buffer *expected,
                               const char *property) {
    Buffer transcript = {0};
    transcribe(text, filter, &transcript);
    require_same_text(buffer_text(expected), buffer_text(&transcript), property);
    buffer_free(&transcript);
}

/* A space after `items:` means nothing to YAML, but keeps the List from being split. */
static void write_unsplittable(Buffer *out, Text text) {
    while (text.size) {
        size_t size = text.size;
        Text line = text_split(&text, '\n');
        buffer_add(out, line);
        if (line.size < size)
            buffer_put(out, text_is(line, "items:") ? " \n" : "\n");
    }
}

static bool require_mapping(void *context, Value *root, bool items_went_ahead) {
    (void)context, (void)items_went_ahead;
    return root->type == VALUE_MAP;
}

static void require_valid_if_recognized(Text text) {
    Arena arena = {0};
    Error error;
    YamlOutline outline;
    if (yaml_prescan(text, &(FieldFilter){0}, &outline))
        require(yaml_parse(&(Parse){.arena = &arena, .error = &error},
                           (YamlChunk){.text = text, .location = {"input", 1, 1}},
                           &(YamlHandlers){.document = require_mapping}),
                "what the prescan recognizes is one valid mapping");
    free(outline.cuts.items);
    arena_free(&arena);
}

static Text last_line(Text text) {
    const char *newline = text_last(text, '\n');
    return newline ? text_from(text, (size_t)(newline - text.data)) : text;
}

/* libyaml reads ahead, so unsplit it may meet a fault before it has given the item above. */
static void require_same_unsplit(Text text, bool ok, Text transcript) {
    Buffer unsplittable = {0};
    Buffer unsplit = {0};
    write_unsplittable(&unsplittable, text);
    require(transcribe(buffer_text(&unsplittable), (FieldFilter){0}, &unsplit) == ok,
            "splitting a List hides no error, and adds none");
    Text other = buffer_text(&unsplit);
    bool same_documents =
        transcript.size - last_line(transcript).size == other.size - last_line(other).size;
    if (ok || (same_documents && !text_contains(other, "control char") &&
               !text_contains(last_line(transcript), "List")))
        require_same_text(transcript, other, "splitting a List changes nothing");
    buffer_free(&unsplittable);
    buffer_free(&unsplit);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {(const char *)data, size};
    Buffer plain = {0};
    require_valid_if_recognized(text);
    bool ok = transcribe(text, (FieldFilter){0}, &plain);
    require_transcript(text, (FieldFilter){.deferred_keys = deferred_keys}, &plain,
                       "cuts change no value, place or error");
    if (ok) /* a status that is dropped may hide an error of its own */
        require_transcript(text, (FieldFilter){.drops_status = drops_any_status}, &plain,
                           "dropping a status changes nothing else");
    if (text_is_utf8(text) && !memchr(data, '\0', size))
        require_same_unsplit(text, ok, buffer_text(&plain));
    buffer_free(&plain);
    return 0;
}
