#include "normalizers/secrets/secret_shapes.h"

#include "src/read/documents.h"

#include <ctype.h>
#include <strings.h>

/* The items of a SecretList have no kind of their own, so it counts as one Secret. A ClusterSecret
 * holds the data that its operator copies into Secrets. The text may go on after the kind, but a
 * NUL must end it. */
static bool starts_with_secret_kind(const char *text) {
    text += strncmp(text, "Cluster", strlen("Cluster")) == 0 ? strlen("Cluster") : 0;
    if (strncasecmp(text, "Secret", strlen("Secret")) != 0)
        return false;
    text += strlen("Secret");
    text += strncmp(text, "List", strlen("List")) == 0 ? strlen("List") : *text == 's';
    return !isalnum((unsigned char)*text);
}

static bool has_secret_kind(const Value *map) {
    return starts_with_secret_kind(text_trim(map_text(map, "kind")).data);
}

bool secret_is_named_by(const Value *map) {
    Text type = map_text(map, "type");
    return has_secret_kind(map) ||
           ((text_is(type, "Opaque") || text_starts(type, "kubernetes.io/")) &&
            map_get(map, "data"));
}

/* In a quoted string, the letter before a key may be that of an escaped line break. */
static bool starts_word(const char *text, const char *at) {
    return at == text || !isalpha((unsigned char)at[-1]) || (at > text + 1 && at[-2] == '\\');
}

/* What follows `key:` or `"key":` for the first such key in YAML or JSON text, or NULL. */
static const char *after_key(const char *text, const char *key) {
    for (const char *found = text; (found = strstr(found, key)); found++) {
        const char *rest = found + strlen(key);
        rest += strspn(rest, "\\\"' ");
        if (*rest == ':' && starts_word(text, found))
            return rest + 1;
    }
    return NULL;
}

bool secret_payload_is_in(Text text) {
    return after_key(text.data, "data") || after_key(text.data, "stringData");
}

/* Charts take extra objects as strings, and kustomize takes patches so. No other kind has a
 * `stringData`. */
bool secret_is_in_string(const Value *value) {
    Text text = value_text(value);
    if (after_key(text.data, "stringData") || strstr(text.data, "/stringData"))
        return true;
    for (const char *kind = text.data; (kind = after_key(kind, "kind"));)
        if (starts_with_secret_kind(kind + strspn(kind, "\\\"' \t")))
            return secret_payload_is_in(text) || strstr(text.data, "stringdata");
    return false;
}

static bool is_patch_key(Text key) {
    return text_starts(key, "patch") || text_is(key, "jsonOp");
}

static bool is_operation_on_data(const Value *operation) {
    Text path = map_text(operation, "path");
    return map_get(operation, "value") && (text_is(path, "/data") || text_starts(path, "/data/") ||
                                           text_starts(path, "/stringData"));
}

/* A strategic merge patch, or one operation of a JSON patch. */
static bool patches_data(const Value *patch) {
    return is_operation_on_data(patch) ||
           (map_get(patch, "data") && !text_is(map_text(patch, "kind"), "ConfigMap"));
}

static bool any_patches_data(const Value *patches) {
    for (size_t i = 0; i < list_count(patches); i++)
        if (any_patches_data(patches->items[i]))
            return true;
    return patches_data(patches);
}

static bool text_patches_data(Text text) {
    if (!secret_payload_is_in(text) && !text_contains(text, "/data"))
        return false;
    Arena arena = {0};
    Error unused;
    Value *patches = NULL;
    bool found = !documents_parse(text, "", &arena, &patches, &unused) || any_patches_data(patches);
    arena_free(&arena);
    return found;
}

/* A target's kind is a regular expression, and a target without one takes every kind. */
static bool may_select_secret(const Value *target) {
    Text kind = map_text(target, "kind");
    for (size_t i = 0; i < kind.size; i++)
        if (!isalnum((unsigned char)kind.data[i]))
            return true;
    return !kind.size;
}

static bool is_patch_of_secret(const Site *patch, const Value *target) {
    return has_secret_kind(target) ||
           (may_select_secret(target) &&
            (patches_data(patch->value) || text_patches_data(value_text(patch->value))));
}

static bool is_replacement_in_secret(const Value *replacement) {
    const Value *targets = map_get(replacement, "targets");
    for (size_t i = 0; i < list_count(targets); i++)
        if (has_secret_kind(map_get(targets->items[i], "select")))
            return true;
    return false;
}

/* All else in a generator is a literal, or one that a slip has moved. */
static bool is_literal_of_generator(const Site *field) {
    static const char *const settings[] = {"behavior",  "env",     "envs", "files", "name",
                                           "namespace", "options", "type", NULL};
    const Site *parent = field->parent;
    if (!field->key.data)
        return text_is(parent->key, "secretGenerator") && !value_is(field->value, VALUE_MAP);
    if (text_is(field->key, "literals") &&
        text_is(map_text(parent->value, "kind"), "SecretGenerator"))
        return true;
    const Site *generators = value_is(parent->parent ? parent->parent->value : NULL, VALUE_LIST)
                                 ? parent->parent
                                 : parent;
    return generators->parent && text_is(generators->key, "secretGenerator") &&
           !text_is(generators->parent->key, "properties") && !text_among(field->key, settings);
}

bool secret_is_fed_by(const Site *field) {
    const Site *parent = field->parent;
    if (is_patch_key(field->key))
        return is_patch_of_secret(field, map_get(parent->value, "target"));
    if (!field->key.data && is_patch_key(parent->key))
        return is_patch_of_secret(field, map_get(parent->parent->value, "target"));
    if (text_is(field->key, "sourceValue"))
        return is_replacement_in_secret(parent->value);
    return is_literal_of_generator(field);
}

bool secret_may_be_fed_by(Text key) {
    static const char *const keys[] = {"literals", "secretGenerator", "sourceValue", NULL};
    return is_patch_key(key) || text_among(key, keys);
}
