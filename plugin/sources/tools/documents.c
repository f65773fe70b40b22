#include "plugin/sources/tools/documents.h"

#include "plugin/sources/tools/sops.h"
#include "src/read/documents.h"
#include "src/scalar/base64.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

Value *document_secrets(Arena *arena, Document *document) {
    if (!document->secrets)
        document->secrets = value_new(arena, VALUE_LIST);
    return document->secrets;
}

static bool is_same_object(const Document *a, const Document *b, bool by_name) {
    return a->object && b->object && strcmp(a->file, b->file) == 0 &&
           text_equal(map_text(a->object, "kind"), map_text(b->object, "kind")) &&
           (!by_name ||
            value_equal(map_dig(a->object, "metadata.name"), map_dig(b->object, "metadata.name")));
}

void documents_find_secrets(Arena *arena, Document *documents, size_t count, Documents *stand_ins,
                            StandIn kind) {
    const Value **partners = arena_array(arena, count + 1, sizeof *partners);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            for (size_t j = 0; !partners[i] && j < stand_ins->count; j++) {
                if (!is_same_object(&documents[i], &stand_ins->items[j], pass == 0))
                    continue;
                partners[i] = stand_ins->items[j].object;
                stand_ins->items[j].object = NULL;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        Value *secrets = document_secrets(arena, &documents[i]);
        documents[i].is_from_secret = true;
        if (partners[i] || kind != STAND_IN_FLIPPED)
            derived_add(arena, secrets, documents[i].object, partners[i], kind);
    }
    stand_ins->count = 0;
}

bool documents_add(Documents *documents, Text text, const char *file, Arena *arena, Error *error) {
    Value *list = NULL;
    if (!documents_parse(text, file, arena, &list, error))
        return false;
    for (size_t i = 0; i < list_count(list); i++)
        VECTOR_PUSH(*documents) = (Document){.object = list->items[i], .file = file};
    return true;
}

Value *documents_try(Arena *arena, Text text) {
    Error unused;
    Value *list = NULL;
    return documents_parse(text, "", arena, &list, &unused) && list->count ? list : NULL;
}

Text documents_next(Text *rest) {
    static const char separator[] = "\n---\n";
    const char *end = memmem(rest->data, rest->size, separator, strlen(separator));
    Text document = {rest->data, end ? (size_t)(end - rest->data) + 1 : rest->size};
    *rest = text_from(*rest, document.size + strlen(separator) - 1);
    return document;
}

bool documents_is_yaml_name(const char *path) {
    return text_ends(text_of(path), ".yaml") || text_ends(text_of(path), ".yml");
}

Text documents_json_lines(Arena *arena, const Value *list) {
    Buffer lines = {0};
    for (size_t i = 0; i < list_count(list); i++) {
        json_write(&lines, list->items[i]);
        buffer_char(&lines, '\n');
    }
    return arena_take(arena, &lines);
}

Text documents_yaml(Arena *arena, const Value *value) {
    Buffer yaml = {0};
    yaml_write(&yaml, value);
    return arena_take(arena, &yaml);
}

bool documents_is_ciphertext(Text text) {
    return text_contains(text, SOPS_CIPHERTEXT);
}

bool documents_data(const Value *object, Text key, Buffer *out) {
    bool is_secret = text_is(map_text(object, "kind"), "Secret");
    const Value *plain = map_find(map_get(object, is_secret ? "stringData" : "data"), key);
    const Value *value = plain ? plain : map_find(map_get(object, "data"), key);
    size_t size = out->size;
    if (plain || !base64_decode(out, value_text(value))) {
        out->size = size;
        buffer_add(out, value_text(value));
    }
    return value != NULL;
}

bool documents_is_encrypted(const Value *object) {
    const Value *data = map_get(object, "data");
    Buffer values = {0};
    for (size_t i = 0; i < map_count(data); i++)
        documents_data(object, data->members[i].key, &values);
    bool is_encrypted = sops_is_encrypted(object) || documents_is_ciphertext(buffer_text(&values));
    buffer_free(&values);
    return is_encrypted;
}
