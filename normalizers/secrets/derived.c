#include "normalizers/secrets/derived.h"

#include "src/read/manifest.h"

#include <ctype.h>
#include <stdlib.h>

/* A stand-in's length differs by one, and that of its base64 by this much. */
enum { MOST_GROWTH = 4 };

static char scrambled_byte(char byte, bool is_at_end) {
    if (isdigit((unsigned char)byte))
        return (char)('1' + ((byte - '0') % 9));
    if (isalpha((unsigned char)byte))
        return (char)(tolower((unsigned char)byte) == 'z' ? byte - ('z' - 'a') : byte + 1);
    return (char)(is_at_end || (unsigned char)byte >= 0x80 ? 'x' : byte);
}

/* Inner punctuation stays, since a chart may split the value at it. Both ends and the length
 * change, so that the difference spans the whole secret. */
static void scramble(Buffer *out, Text secret) {
    Text core = text_trim(secret).size ? text_trim(secret) : secret;
    size_t start = (size_t)(core.data - secret.data);
    buffer_add(out, (Text){secret.data, start});
    for (size_t i = 0; i < core.size; i++)
        buffer_char(out, scrambled_byte(core.data[i], i == 0 || i + 1 == core.size));
    buffer_char(out, isdigit((unsigned char)core.data[core.size - 1]) ? '1' : 'x');
    buffer_add(out, text_from(secret, start + core.size));
}

static Text scrambled_text(Arena *arena, SecretBytes bytes) {
    Buffer out = {0};
    for (size_t at = 0, done = 0; at < bytes.text.size; done = at) {
        Text part = substituted_next_part(bytes, &at);
        buffer_add(&out, (Text){bytes.text.data + done, at - part.size - done});
        if (part.size)
            scramble(&out, part);
    }
    return arena_take(arena, &out);
}

/* A number keeps its magnitude, since a chart may count up to it. */
static Value *scrambled_number(Arena *arena, SecretBytes bytes) {
    char *digits = (char *)arena_text(arena, bytes.text).data;
    for (char *digit = digits; *digit && *digit != 'e'; digit++)
        *digit = (char)(isdigit((unsigned char)*digit) ? scrambled_byte(*digit, false) : *digit);
    return value_new_number(arena, strtod(digits, NULL));
}

static Value *scalar_stand_in(Arena *arena, SecretBytes bytes, const Value *scalar, StandIn kind) {
    if (kind == STAND_IN_BLANK || kind == STAND_IN_DROPPED)
        return scalar->type == VALUE_STRING ? value_new_string(arena, text_of("hidden"))
                                            : value_new(arena, scalar->type);
    if ((kind == STAND_IN_FLIPPED) != (scalar->type == VALUE_BOOL) || !value_is_set(scalar))
        return value_copy(arena, scalar);
    if (scalar->type == VALUE_BOOL)
        return value_new_bool(arena, !scalar->boolean);
    return scalar->type == VALUE_STRING ? value_new_borrowed(arena, scrambled_text(arena, bytes))
                                        : scrambled_number(arena, bytes);
}

static Text key_stand_in(Arena *arena, const Value *secrets, Text key, StandIn kind) {
    SecretBytes bytes = substituted_key_bytes(arena, secrets, key);
    return bytes.flags
               ? value_text(scalar_stand_in(arena, bytes, value_new_string(arena, key), kind))
               : key;
}

Value *derived_stand_in(Arena *arena, const Value *secrets, Text key, const Value *value,
                        StandIn kind) {
    if (value->type < VALUE_LIST) {
        SecretBytes bytes = substituted_bytes(arena, secrets, key, value);
        return bytes.flags ? scalar_stand_in(arena, bytes, value, kind) : value_copy(arena, value);
    }
    Value *copy = value_new(arena, value->type);
    for (size_t i = 0; i < list_count(value); i++)
        list_append(arena, copy, derived_stand_in(arena, secrets, key, value->items[i], kind));
    for (size_t i = 0; i < map_count(value); i++) {
        const Member *member = &value->members[i];
        if (kind != STAND_IN_DROPPED || member->value->type >= VALUE_LIST ||
            !substituted_bytes(arena, secrets, member->key, member->value).flags)
            map_put(arena, copy, key_stand_in(arena, secrets, member->key, kind),
                    derived_stand_in(arena, secrets, member->key, member->value, kind));
    }
    return copy;
}

Value *derived_same_item(const Value *list, const Site *item) {
    Value *in_place = item->index < list_count(list) ? list->items[item->index] : NULL;
    Text name = map_text(item->value, "name");
    if (value_equal(in_place, item->value))
        return in_place;
    for (size_t i = 0; i < list_count(list); i++)
        if (value_equal(list->items[i], item->value))
            return list->items[i];
    for (size_t i = 0; name.size && i < list_count(list); i++)
        if (text_equal(map_text(list->items[i], "name"), name))
            return list->items[i];
    return in_place;
}

Text derived_nearest_key(const Site *site) {
    while (site && !site->key.data)
        site = site->parent;
    return site ? site->key : text_of("");
}

void derived_add_field(Arena *arena, Value *secrets, Text key, const Value *scalar) {
    Value *entry = value_new(arena, VALUE_LIST);
    list_append(arena, entry, value_new_string(arena, key));
    list_append(arena, entry, value_copy(arena, scalar));
    list_append(arena, secrets, entry);
}

typedef struct {
    Arena *arena;
    Value *secrets;
    StandIn kind;
} Finder;

static bool is_ciphertext(const Value *value) {
    return text_contains(value_text(value), SOPS_CIPHERTEXT);
}

/* Each long part is an entry too, since a patch, a name or a message may repeat it. */
static void add_scalar(const Finder *finder, Text key, const Value *scalar, const Value *other) {
    Arena *arena = finder->arena;
    Value *secrets = finder->secrets;
    derived_add_field(arena, secrets, key, scalar);
    Value *entry = secrets->items[secrets->count - 1];
    if (scalar->type == VALUE_STRING && value_is(other, VALUE_STRING) && !is_ciphertext(other))
        list_append(arena, entry, value_copy(arena, other));
    if (!other || finder->kind == STAND_IN_FLIPPED || scalar->type == VALUE_BOOL)
        return;
    SecretBytes bytes = substituted_bytes(
        arena, &(Value){.type = VALUE_LIST, .count = 1, .items = &entry}, key, scalar);
    for (size_t at = 0; at < bytes.text.size;) {
        Text part = substituted_next_part(bytes, &at);
        if (part.size >= SHORTEST_SECRET_PART)
            list_append(arena, secrets, value_new_string(arena, part));
    }
}

/* The stand-in's key that was made of the same input as `key`, rather than chosen by a condition as
 * `value` and `valueFrom` are. */
static const Member *renamed_member(const Value *map, Text key, const Value *other) {
    for (size_t i = 0; i < map_count(other); i++) {
        Text name = other->members[i].key;
        if (name.size >= key.size && name.size <= key.size + MOST_GROWTH &&
            !text_starts(name, key.data) && !map_find(map, name))
            return &other->members[i];
    }
    return NULL;
}

/* A report hides a Secret's own values anyway, and must show its keys. */
static bool needs_no_entry(const Site *site) {
    static const char *const payload[] = {"data", "stringData", NULL};
    static const char *const type[] = {"apiVersion", "kind", NULL};
    const Site *root = site->parent;
    return root && !root->parent && site->key.data && map_get(root->value, "apiVersion") &&
           (text_among(site->key, type) ||
            (manifest_is_core(root->value, "Secret") && text_among(site->key, payload)));
}

static void add_differences(const Finder *finder, const Site *site, const Value *other) {
    const Value *value = site->value;
    if (needs_no_entry(site) || value_equal(value, other))
        return;
    if (value->type < VALUE_LIST && value_is_set(value))
        add_scalar(finder, derived_nearest_key(site), value, other);
    /* Where a secret was read as a list or a map, each part of that stands for it. */
    const Value *whole =
        other && other->type < VALUE_LIST ? value_new(finder->arena, VALUE_NULL) : NULL;
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        const Value *partner =
            child.key.data ? map_find(other, child.key) : derived_same_item(other, &child);
        const Member *renamed = partner || !child.key.data || finder->kind != STAND_IN_SCRAMBLED
                                    ? NULL
                                    : renamed_member(value, child.key, other);
        if (renamed || (whole && child.key.data && finder->kind == STAND_IN_SCRAMBLED))
            list_append(finder->arena, finder->secrets, value_new_string(finder->arena, child.key));
        add_differences(finder, &child, partner ? partner : whole);
    }
}

void derived_add(Arena *arena, Value *secrets, const Value *value, const Value *stand_in,
                 StandIn kind) {
    add_differences(&(Finder){arena, secrets, kind}, &(Site){.value = (Value *)value}, stand_in);
}

/* Returns whether any of it is encrypted. */
static bool add_plaintexts(const Finder *finder, const Site *desired, const Value *live) {
    bool found = is_ciphertext(desired->value);
    if (found && value_is_set(live) && live->type < VALUE_LIST && !is_ciphertext(live))
        add_scalar(finder, derived_nearest_key(desired), live, desired->value);
    for (size_t i = 0; i < site_count(desired); i++) {
        Site child = site_child(desired, i);
        if (!needs_no_entry(&child))
            found |= add_plaintexts(finder, &child,
                                    child.key.data ? map_find(live, child.key)
                                                   : derived_same_item(live, &child));
    }
    return found;
}

const Value *derived_with_plaintexts(Arena *arena, const Value *secrets, const Value *desired,
                                     const Value *live) {
    /* A generator's ConfigMap has lost the `sops` field of its files. */
    if (!map_get(desired, "sops") && !manifest_is_core(desired, "ConfigMap"))
        return secrets;
    Value *all = secrets ? value_copy(arena, secrets) : value_new(arena, VALUE_LIST);
    Finder finder = {arena, all, STAND_IN_BLANK};
    return add_plaintexts(&finder, &(Site){.value = (Value *)desired}, live) ? all : secrets;
}
