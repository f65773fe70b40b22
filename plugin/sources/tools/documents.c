#include "plugin/sources/tools/documents.h"

#include "plugin/sources/tools/sops.h"
#include "src/read/documents.h"
#include "src/scalar/base64.h"
#include "src/write/yaml.h"

bool documents_add(Documents *documents, Text text, const char *file, Arena *arena, Error *error) {
    Value *list = NULL;
    if (!documents_parse(text, file, arena, &list, error))
        return false;
    for (size_t i = 0; i < list_count(list); i++)
        VECTOR_PUSH(*documents) = (Document){.object = list->items[i], .file = file};
    return true;
}

Text documents_next(Text *rest) {
    static const char separator[] = "\n---\n";
    const char *end = memmem(rest->data, rest->size, separator, strlen(separator));
    Text document = {rest->data, end ? (size_t)(end - rest->data) + 1 : rest->size};
    *rest = text_from(*rest, document.size + strlen(separator) - 1);
    return document;
}

Text documents_yaml(Arena *arena, const Value *value) {
    Buffer yaml = {0};
    yaml_write(&yaml, value);
    Text text = arena_text(arena, buffer_text(&yaml));
    buffer_free(&yaml);
    return text;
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
