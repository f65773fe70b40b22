/* Nothing says where the values of such a file end up, so a value is also hidden for having the key
 * of a credential. */
#include "normalizers/secrets/edited_text.h"

#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/credentials.h"
#include "normalizers/secrets/secret_shapes.h"
#include "src/base/table.h"
#include "src/read/documents.h"
#include "src/write/yaml.h"

#include <ctype.h>

static const char *const changed_words[] = {"(hidden, old)", "(hidden, new)"};

static bool names_credential(Text key) {
    return credential_odds(key) == CREDENTIAL_LIKELY;
}

/* The start of a line that sets a key, with its `=` or `:`. It is empty for any other line. A word
 * that only `=` follows may be the end of some base64. */
static Text key_of(Text line) {
    size_t size = 0;
    while (size < line.size && strchr(" \t-\"'", line.data[size]))
        size++;
    size += text_starts(text_from(line, size), "export ") ? strlen("export ") : 0;
    size_t start = size;
    while (size < line.size &&
           (isalnum((unsigned char)line.data[size]) || strchr("_.-", line.data[size])))
        size++;
    Text rest =
        text_trim(text_from(line, size + (size < line.size && strchr("\"'", line.data[size]))));
    bool is_key =
        size > start && (text_starts(rest, ": ") || text_is(rest, ":") ||
                         (text_starts(rest, "=") && rest.size > 1 && rest.data[1] != '='));
    return (Text){line.data, is_key ? (size_t)(rest.data - line.data) + 1 : 0};
}

static bool sets_credential(Text line) {
    Text key = key_of(line);
    Text value = text_trim(text_from(line, key.size));
    while (key.size && !isalnum((unsigned char)key.data[key.size - 1]))
        key.size--;
    return credential_is_in(line) ||
           (names_credential(key) && value.size && !text_starts(value, "{{"));
}

/* A string may be a whole configuration file, or an argument such as --password=x. */
static bool holds_credential(Text text) {
    bool found = false;
    while (!found && text.size)
        found = sets_credential(text_split(&text, '\n'));
    return found;
}

/* Charts make Secrets of what stands under such keys as `secrets`, `secretEnv` and `credentials`.
 * A name that ends in Ref or Generator only leads to a Secret. */
static bool heads_credentials(Text key) {
    return names_credential(key) || (text_starts(key, "secret") && !text_ends(key, "Ref") &&
                                     !text_ends(key, "Generator") && !text_ends(key, "Name"));
}

static bool identifies(Text key) {
    static const char *const keys[] = {"apiVersion", "kind", "name", "namespace",
                                       "secretName", "type", NULL};
    return text_among(key, keys);
}

typedef struct {
    Arena *arena;
    bool hides_all;
    const char *changed;
} Hider;

/* An operation of a JSON patch does not say whether it is for a Secret. */
static bool patches_payload(const Value *operation) {
    Text path = map_text(operation, "path");
    return text_starts(path, "/data") || text_starts(path, "/stringData");
}

/* `value` is a masked copy of `own`, which `other` is compared with. */
static void hide_values(const Hider *hider, Value *value, const Value *own, const Value *other,
                        bool is_credential) {
    for (size_t i = 0; i < map_count(value); i++) {
        Text key = value->members[i].key;
        Hider inner = *hider;
        inner.hides_all |= text_is(key, "value") && patches_payload(own);
        hide_values(&inner, value->members[i].value, map_find(own, key), map_find(other, key),
                    heads_credentials(key) || (is_credential && !identifies(key)) ||
                        (text_is(key, "value") && names_credential(map_text(own, "name"))));
    }
    for (size_t i = 0; i < list_count(value) && i < list_count(own); i++)
        hide_values(hider, value->items[i], own->items[i],
                    i < list_count(other) ? other->items[i] : NULL, is_credential);
    if (value->type < VALUE_LIST &&
        (hider->hides_all || (is_credential && value->type > VALUE_BOOL) ||
         holds_credential(value_text(value))))
        *value = *value_new_string(hider->arena,
                                   text_of(value_equal(own, other) ? HIDDEN : hider->changed));
}

static Value *masked_document(const Hider *hider, Value *own, Value *other) {
    if (!own)
        return NULL;
    Value *copy = conceal_copy(hider->arena, &(Site){.value = own}, &(Site){.value = other},
                               &(Substituted){.changed = hider->changed});
    hide_values(hider, copy, own, other, false);
    return copy;
}

static bool has_only_gone(const Value *map) {
    for (size_t i = 0; i < map->count; i++)
        if (!(map->members[i].value->marks & MARK_GONE))
            return false;
    return true;
}

/* Drops the members that two maps share, but for those that say what the maps are. A map that would
 * then look empty keeps one key. */
static void drop_shared(Arena *arena, Value *a, Value *b) {
    for (size_t i = 0; i < map_count(a); i++) {
        Member *member = &a->members[i];
        Value *other = map_find(b, member->key);
        if (other && !value_equal(member->value, other)) {
            drop_shared(arena, member->value, other);
        } else if (other && !text_is(member->key, "kind") && !text_is(member->key, "name")) {
            member->value->marks |= MARK_GONE;
            other->marks |= MARK_GONE;
        }
    }
    if (!map_count(a) || !map_count(b))
        return;
    const Value *emptied = has_only_gone(a) ? a : has_only_gone(b) ? b : NULL;
    for (size_t side = 0; emptied && side < 2; side++)
        map_put(arena, side ? b : a, emptied->members[0].key,
                value_new_string(arena, text_of("…")));
    value_sweep(a);
    value_sweep(b);
}

static void write_document(Buffer *out, const Value *document) {
    if (!document)
        return;
    buffer_put(out, out->size ? "---\n" : "");
    yaml_write(out, document);
}

static Value *item_at(const Value *list, size_t index) {
    return index < list->count ? list->items[index] : NULL;
}

static bool conceal_data(const EditedFile *file, bool shows_secrets, Arena *arena, Buffer out[2]) {
    Error unused;
    Value *lists[2] = {0};
    if (!file->is_data || !documents_parse(file->before, "", arena, &lists[0], &unused) ||
        !documents_parse(file->after, "", arena, &lists[1], &unused))
        return false;
    for (size_t i = 0; i < lists[0]->count || i < lists[1]->count; i++) {
        Value *own[] = {item_at(lists[0], i), item_at(lists[1], i)};
        Value *shown[] = {own[0], own[1]};
        if (value_equal(own[0], own[1]))
            continue;
        for (size_t side = 0; !shows_secrets && side < 2; side++)
            shown[side] = masked_document(&(Hider){arena, file->is_private, changed_words[side]},
                                          own[side], own[!side]);
        if (lists[0]->count == lists[1]->count)
            drop_shared(arena, shown[0], shown[1]);
        write_document(&out[0], shown[0]);
        write_document(&out[1], shown[1]);
    }
    return true;
}

static void conceal_lines(Text own, Text other, bool hides_all, const char *changed, Buffer *out) {
    Table shared = {0};
    while (other.size)
        table_put(&shared, text_split(&other, '\n'), &shared);
    while (own.size) {
        Text line = text_split(&own, '\n');
        Text key = key_of(line);
        if (text_trim(line).size && (hides_all || sets_credential(line)))
            buffer_format(out, "%.*s%s%s\n", TEXT_ARGS(key), text_ends(key, ":") ? " " : "",
                          table_get(&shared, line) ? HIDDEN : changed);
        else
            buffer_format(out, "%.*s\n", TEXT_ARGS(line));
    }
    table_free(&shared);
}

static bool is_text(Text text) {
    return text_is_utf8(text) && !memchr(text.data, '\0', text.size);
}

static bool may_hold_secret(Text text, Arena *arena) {
    return secret_is_in_string(value_new_string(arena, text)) ||
           text_contains(text, "secretGenerator") || text_contains(text, " /data") ||
           text_contains(text, "PRIVATE KEY");
}

void edited_text_conceal(const EditedFile *file, bool shows_secrets, Arena *arena, Text texts[2]) {
    Buffer out[2] = {0};
    const Text own[] = {file->before, file->after};
    if (!conceal_data(file, shows_secrets, arena, out) && is_text(own[0]) && is_text(own[1])) {
        bool hides_all =
            file->is_private || may_hold_secret(own[0], arena) || may_hold_secret(own[1], arena);
        for (size_t side = 0; side < 2; side++) {
            if (shows_secrets)
                buffer_add(&out[side], own[side]);
            else
                conceal_lines(own[side], own[!side], hides_all, changed_words[side], &out[side]);
        }
    }
    for (size_t side = 0; side < 2; side++)
        texts[side] = arena_take(arena, &out[side]);
}
