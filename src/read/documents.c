#include "src/read/documents.h"

#include "src/read/split.h"

#include <stdlib.h>

typedef struct {
    Parse parse;
    VECTOR(Value *) documents;
} Collector;

static bool collect(void *context, Value *document, Location location) {
    Collector *collector = context;
    value_set_location(document, location);
    VECTOR_PUSH(collector->documents) = document;
    return true;
}

static bool take(void *context, const Piece *piece) {
    Collector *collector = context;
    return piece_parse(piece, &collector->parse, collect, collector);
}

static bool read_documents(Input *input, bool is_yaml_1_2, Arena *arena, Value **list) {
    Collector collector = {
        .parse = {.arena = arena, .error = input->error, .is_yaml_1_2 = is_yaml_1_2}};
    bool ok = split_input(&(Split){input, &collector.parse, take, &collector});
    *list = value_new(arena, VALUE_LIST);
    (*list)->items = arena_array(arena, collector.documents.count, sizeof(Value *));
    for (size_t i = 0; i < collector.documents.count; i++)
        (*list)->items[(*list)->count++] = collector.documents.items[i];
    free(collector.documents.items);
    return ok;
}

bool documents_parse(Text text, const char *name, Arena *arena, Value **list, Error *error) {
    Input input;
    bool ok =
        input_open_text(&input, text, name, error) && read_documents(&input, false, arena, list);
    input_close(&input);
    return ok;
}

bool documents_parse_yaml_1_2(Text text, const char *name, Arena *arena, Value **list,
                              Error *error) {
    Input input;
    bool ok =
        input_open_text(&input, text, name, error) && read_documents(&input, true, arena, list);
    input_close(&input);
    return ok;
}

bool documents_load(const char *path, Arena *arena, Value **list, Error *error) {
    Input input;
    bool ok = input_open(&input, path, path, error) && read_documents(&input, false, arena, list);
    input_close(&input);
    return ok;
}

bool documents_of_file(const File *file, Arena *arena, Value **list, Error *error) {
    return file->text.data ? documents_parse(file->text, file->path, arena, list, error)
                           : documents_load(file->path, arena, list, error);
}
