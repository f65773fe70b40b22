#include "src/value/pack.h"

/* Every node starts with one variable-length number: its count, then three bits of type. */
enum { TYPE_BITS = 3 };

static void put_varint(Buffer *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        buffer_char(out, (char)(number | 0x80));
    buffer_char(out, (char)number);
}

static uint64_t take_varint(const char **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = (unsigned char)*(*at)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

void value_pack(Buffer *out, const Value *value) {
    uint64_t count = value->type == VALUE_BOOL ? value->boolean : value->count;
    put_varint(out, count << TYPE_BITS | value->type);
    if (value->type == VALUE_INT || value->type == VALUE_FLOAT)
        put_varint(out, (uint64_t)value->integer);
    buffer_add(out, value_text(value));
    for (size_t i = 0; i < list_count(value); i++)
        value_pack(out, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++) {
        put_varint(out, value->members[i].key.size);
        buffer_add(out, value->members[i].key);
        value_pack(out, value->members[i].value);
    }
}

static Text take_text(Arena *arena, const char **at, size_t size) {
    Text text = arena_text(arena, (Text){*at, size});
    *at += size;
    return text;
}

static Value *take_value(Arena *arena, const char **at) {
    uint64_t head = take_varint(at);
    Value *value = value_new(arena, (ValueType)(head & ((1U << TYPE_BITS) - 1)));
    if (value->type == VALUE_BOOL)
        value->boolean = head >> TYPE_BITS;
    else
        value->count = (uint32_t)(head >> TYPE_BITS);
    if (value->type == VALUE_INT || value->type == VALUE_FLOAT) {
        value->integer = (int64_t)take_varint(at);
    } else if (value->type == VALUE_STRING) {
        value->string = take_text(arena, at, value->count).data;
    } else if (value->type == VALUE_LIST) {
        value->items = arena_alloc(arena, value->count * sizeof(Value *));
        for (size_t i = 0; i < value->count; i++)
            value->items[i] = take_value(arena, at);
    } else if (value->type == VALUE_MAP) {
        value->members = arena_alloc(arena, value->count * sizeof(Member));
        for (size_t i = 0; i < value->count; i++) {
            value->members[i].key = take_text(arena, at, take_varint(at));
            value->members[i].value = take_value(arena, at);
        }
    }
    return value;
}

Value *value_unpack(Arena *arena, const char *packed) {
    return take_value(arena, &packed);
}
