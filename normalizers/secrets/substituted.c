#include "normalizers/secrets/substituted.h"

#include "src/base/buffer.h"
#include "src/write/json.h"

/* A shorter secret would be found inside every other word, so it counts only as a whole value. */
enum { SHORTEST_PART = 4 };

/* The size of the longest secret that stands at `at`, or 0. */
static size_t longest_at(const Value *secrets, Text text, size_t at) {
    size_t longest = 0;
    for (size_t i = 0; i < list_count(secrets); i++) {
        Text secret = value_text(secrets->items[i]);
        if (secret.size > longest && secret.size <= text.size - at &&
            (secret.size >= SHORTEST_PART || secret.size == text.size) &&
            text.data[at] == secret.data[0] &&
            text_equal((Text){text.data + at, secret.size}, secret))
            longest = secret.size;
    }
    return longest;
}

Text substituted_mask_text(Arena *arena, const Substituted *secrets, Text text) {
    if (!list_count(secrets->own) && !list_count(secrets->other_side))
        return text;
    Buffer out = {0};
    bool found = false;
    for (size_t at = 0; at < text.size;) {
        size_t own = longest_at(secrets->own, text, at);
        size_t other = longest_at(secrets->other_side, text, at);
        if (own || other)
            buffer_put(&out, own == other ? HIDDEN : secrets->changed);
        else
            buffer_char(&out, text.data[at++]);
        found |= own || other;
        at += own > other ? own : other;
    }
    Text masked = found ? arena_text(arena, buffer_text(&out)) : text;
    buffer_free(&out);
    return masked;
}

static bool mask_scalar(Arena *arena, const Substituted *secrets, Value *value) {
    Buffer number = {0};
    if (value->type == VALUE_INT || value->type == VALUE_FLOAT)
        json_write(&number, value);
    Text text = number.size ? buffer_text(&number) : value_text(value);
    Text masked = substituted_mask_text(arena, secrets, text);
    bool found = masked.data != text.data;
    if (found)
        *value = *value_new_string(arena, masked);
    buffer_free(&number);
    return found;
}

bool substituted_mask(Arena *arena, const Substituted *secrets, Value *value) {
    if (!value || (!list_count(secrets->own) && !list_count(secrets->other_side)))
        return false;
    bool found = mask_scalar(arena, secrets, value);
    for (size_t i = 0; i < list_count(value); i++)
        found |= substituted_mask(arena, secrets, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++) {
        Member *member = &value->members[i];
        Text key = substituted_mask_text(arena, secrets, member->key);
        found |= substituted_mask(arena, secrets, member->value) || key.data != member->key.data;
        member->key = key;
    }
    return found;
}

Text substituted_hide(Arena *arena, const Value *secrets, Text text) {
    return substituted_mask_text(arena, &(Substituted){secrets, NULL, HIDDEN}, text);
}

bool substituted_are_in(const Value *secrets, const Value *value) {
    if (!value || !list_count(secrets))
        return false;
    Arena arena = {0};
    bool found =
        substituted_mask(&arena, &(Substituted){secrets, NULL, ""}, value_copy(&arena, value));
    arena_free(&arena);
    return found;
}

static bool holds_text(const Value *value, const Value *texts) {
    bool found = false;
    for (size_t i = 0; !found && i < list_count(texts); i++)
        found = text_contains(value_text(value), value_text(texts->items[i]).data);
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = holds_text(value->items[i], texts);
    for (size_t i = 0; !found && i < map_count(value); i++)
        found = holds_text(value->members[i].value, texts);
    return found;
}

bool substituted_may_be_in(const Value *secrets, const Value *value) {
    return holds_text(value, secrets) || substituted_are_in(secrets, value);
}
