#include "normalizers/secrets/substituted.h"

#include "src/base/buffer.h"
#include "src/scalar/duration.h"
#include "src/value/quantity.h"
#include "src/write/json.h"

#include <ctype.h>

/* A value that is only known by its key is looked for in a message if chance is unlikely to put it
 * there. */
enum { SHORTEST_QUOTED = 8 };

/* `part` lies within the text of `bytes`. */
static void flag(Arena *arena, SecretBytes *bytes, Text part) {
    if (!part.size)
        return;
    if (!bytes->flags)
        bytes->flags = arena_array(arena, bytes->text.size, sizeof(bool));
    memset(bytes->flags + (part.data - bytes->text.data), true, part.size);
}

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* An encoding may agree with its stand-in's at either end by chance, so the difference grows to
 * whole words. */
static void flag_difference(Arena *arena, SecretBytes *bytes, Text part, Text other) {
    if (text_equal(part, other))
        return;
    size_t start = 0;
    size_t end = part.size;
    while (start < end && start < other.size && part.data[start] == other.data[start])
        start++;
    while (end > start && other.size > start && part.data[end - 1] == other.data[--other.size])
        end--;
    while (start && is_in_word(part.data[start - 1]))
        start--;
    while (end < part.size && is_in_word(part.data[end]))
        end++;
    while (end > start && end < part.size && part.data[end] == '=' && /* base64's padding */
           (end + 1 == part.size || !is_in_word(part.data[end + 1])))
        end++;
    flag(arena, bytes, (Text){part.data + start, end - start});
}

static size_t count_lines(Text text) {
    size_t count = 0;
    for (; text.size; count++)
        text_split(&text, '\n');
    return count;
}

/* Without a stand-in, all of the part is secret. */
static void flag_part(Arena *arena, SecretBytes *bytes, Text part, const Value *stand_in) {
    Text other = value_text(stand_in);
    if (!stand_in)
        flag(arena, bytes, part);
    else if (count_lines(part) != count_lines(other))
        flag_difference(arena, bytes, part, other);
    else
        while (part.size)
            flag_difference(arena, bytes, text_split(&part, '\n'), text_split(&other, '\n'));
}

static void flag_occurrences(Arena *arena, SecretBytes *bytes, Text secret, const Value *stand_in) {
    if (!secret.size || (secret.size < SHORTEST_SECRET_PART && secret.size != bytes->text.size))
        return;
    for (Text rest = bytes->text; rest.size >= secret.size;) {
        const char *found = memmem(rest.data, rest.size, secret.data, secret.size);
        if (!found)
            return;
        flag_part(arena, bytes, (Text){found, secret.size}, stand_in);
        rest = text_from(rest, (size_t)(found - rest.data) + 1);
    }
}

static const Value *stand_in_of(const Value *entry) {
    return list_count(entry) > 2 ? entry->items[2] : NULL;
}

static Text as_written(Arena *arena, const Value *scalar) {
    if (scalar->type == VALUE_STRING)
        return value_text(scalar);
    Buffer json = {0};
    json_write(&json, scalar);
    return arena_take(arena, &json);
}

static bool respell(Buffer *out, const Value *value) {
    return quantity_respell(out, value, false) || duration_respell(out, value_text(value));
}

/* Normalizing may have given a quantity or a duration another spelling. */
static bool is_same_amount(const Value *a, const Value *b) {
    Buffer spelled[2] = {0};
    bool is_same = respell(&spelled[0], a) && respell(&spelled[1], b) &&
                   text_equal(buffer_text(&spelled[0]), buffer_text(&spelled[1]));
    buffer_free(&spelled[0]);
    buffer_free(&spelled[1]);
    return is_same;
}

SecretBytes substituted_bytes(Arena *arena, const Value *secrets, Text key, const Value *scalar) {
    SecretBytes bytes = {as_written(arena, scalar), NULL};
    for (size_t i = 0; i < list_count(secrets); i++) {
        const Value *entry = secrets->items[i];
        flag_occurrences(arena, &bytes, value_text(entry), NULL);
        if (!list_count(entry) || (key.size && !text_equal(key, value_text(entry->items[0]))))
            continue;
        if (value_equal(entry->items[1], scalar))
            flag_part(arena, &bytes, bytes.text, stand_in_of(entry));
        else if (is_same_amount(entry->items[1], scalar))
            flag(arena, &bytes, bytes.text);
    }
    return bytes;
}

static SecretBytes bytes_of_text(Arena *arena, const Value *secrets, Text text, bool may_quote) {
    SecretBytes bytes = {text, NULL};
    for (size_t i = 0; i < list_count(secrets); i++) {
        const Value *entry = secrets->items[i];
        flag_occurrences(arena, &bytes, value_text(entry), NULL);
        Text value = value_text(may_quote && list_count(entry) ? entry->items[1] : NULL);
        if (stand_in_of(entry) || value.size >= SHORTEST_QUOTED)
            flag_occurrences(arena, &bytes, value, stand_in_of(entry));
    }
    return bytes;
}

SecretBytes substituted_key_bytes(Arena *arena, const Value *secrets, Text key) {
    return bytes_of_text(arena, secrets, key, false);
}

static bool is_flagged(SecretBytes bytes, size_t at) {
    return bytes.flags && at < bytes.text.size && bytes.flags[at];
}

Text substituted_next_part(SecretBytes bytes, size_t *at) {
    while (*at < bytes.text.size && !is_flagged(bytes, *at))
        ++*at;
    size_t start = *at;
    while (is_flagged(bytes, *at))
        ++*at;
    return (Text){bytes.text.data + start, *at - start};
}

static Text with_placeholders(Arena *arena, SecretBytes own, SecretBytes other,
                              const char *changed) {
    if (!own.flags && !other.flags)
        return own.text;
    Buffer out = {0};
    for (size_t at = 0; at < own.text.size;) {
        size_t start = at;
        bool is_shared = true;
        for (; is_flagged(own, at) || is_flagged(other, at); at++)
            is_shared &= is_flagged(own, at) == is_flagged(other, at);
        if (at > start)
            buffer_put(&out, is_shared ? HIDDEN : changed);
        else
            buffer_char(&out, own.text.data[at++]);
    }
    return arena_take(arena, &out);
}

Value *substituted_mask(Arena *arena, const Substituted *secrets, Text key, const Value *scalar) {
    if (!list_count(secrets->own) && !list_count(secrets->other_side))
        return NULL;
    SecretBytes own = substituted_bytes(arena, secrets->own, key, scalar);
    SecretBytes other = substituted_bytes(arena, secrets->other_side, key, scalar);
    return own.flags || other.flags
               ? value_new_borrowed(arena, with_placeholders(arena, own, other, secrets->changed))
               : NULL;
}

static Text mask_text(Arena *arena, const Substituted *secrets, Text text, bool may_quote) {
    return with_placeholders(arena, bytes_of_text(arena, secrets->own, text, may_quote),
                             bytes_of_text(arena, secrets->other_side, text, may_quote),
                             secrets->changed);
}

Text substituted_mask_key(Arena *arena, const Substituted *secrets, Text key) {
    return mask_text(arena, secrets, key, false);
}

Text substituted_mask_text(Arena *arena, const Substituted *secrets, Text text) {
    return mask_text(arena, secrets, text, true);
}

Text substituted_hide(Arena *arena, const Value *secrets, Text text) {
    return substituted_mask_text(arena, &(Substituted){.own = secrets, .changed = HIDDEN}, text);
}

bool substituted_has_unknown(const Value *secrets) {
    for (size_t i = 0; i < list_count(secrets); i++)
        if (value_is_true(secrets->items[i]))
            return true;
    return false;
}

static bool are_under(Arena *arena, const Value *secrets, Text key, const Value *value) {
    bool found = value->type < VALUE_LIST && substituted_bytes(arena, secrets, key, value).flags;
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = are_under(arena, secrets, key, value->items[i]);
    for (size_t i = 0; !found && i < map_count(value); i++) {
        const Member *member = &value->members[i];
        found = substituted_key_bytes(arena, secrets, member->key).flags ||
                are_under(arena, secrets, member->key, member->value);
    }
    return found;
}

bool substituted_are_in(const Value *secrets, const Value *value) {
    Arena arena = {0};
    bool found = value && list_count(secrets) && are_under(&arena, secrets, text_of(""), value);
    arena_free(&arena);
    return found;
}
