#include "normalizers/admission/stand_in.h"

#include "normalizers/canon/ownership.h"
#include "src/read/manifest.h"
#include "src/write/hash.h"

/* The shortest limit on a name is a CronJob's. */
enum { LONGEST_NAME = 52, SUFFIX_SIZE = 6 };

static const char *const server_metadata[] = {
    "creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid", NULL,
};

/* Only one Service can hold each of these. */
static const char *const service_allocations[] = {"clusterIP", "clusterIPs", "healthCheckNodePort",
                                                  NULL};

/* It starts as the original does, which is what a webhook is likeliest to look at. */
static Text other_name(Arena *arena, Text name, unsigned round) {
    Hash hash = hash_text(arena_format(arena, "%u %s", round, name.data));
    if (name.size + SUFFIX_SIZE <= LONGEST_NAME)
        return arena_format(arena, "%s-%.*s", name.data, SUFFIX_SIZE - 1, hash.hex);
    Text start = text_clip(name, name.size - SUFFIX_SIZE);
    return arena_format(arena, "%.*s%.*s", TEXT_ARGS(start), SUFFIX_SIZE, hash.hex);
}

/* `from` may be NULL, to remove the member. */
static void copy_member(Arena *arena, Value *map, const char *key, const Value *from) {
    const Value *value = map_get(from, key);
    if (value && value_is(map, VALUE_MAP))
        map_put(arena, map, text_of(key), value_copy(arena, value));
    else if (map_get(map, key))
        map_take(map, key);
}

static void copy_members(Arena *arena, Value *map, const char *const *keys, const Value *from) {
    for (; *keys; keys++)
        copy_member(arena, map, *keys, from);
}

/* Gives a Service the address and node ports of another, or none. */
static void copy_allocations(Arena *arena, Value *object, const Value *from) {
    Value *spec = map_get(object, "spec");
    if (!manifest_is_core(object, "Service"))
        return;
    if (!text_is(map_text(spec, "clusterIP"), "None"))
        copy_members(arena, spec, service_allocations, map_get(from, "spec"));
    const Value *ports = map_get(spec, "ports");
    const Value *others = map_dig(from, "spec.ports");
    for (size_t i = 0; i < list_count(ports); i++) {
        const Value *same = NULL;
        for (size_t j = 0; j < list_count(others); j++)
            if (text_equal(map_text(others->items[j], "name"), map_text(ports->items[i], "name")))
                same = others->items[j];
        copy_member(arena, ports->items[i], "nodePort", same);
    }
}

Value *stand_in_make(Arena *arena, const Value *original, const char *namespace, unsigned round) {
    Value *object = value_copy(arena, original);
    Value *metadata = map_ensure(arena, object, "metadata");
    copy_members(arena, metadata, server_metadata, NULL);
    copy_member(arena, map_get(metadata, "annotations"), LAST_APPLIED, NULL);
    copy_allocations(arena, object, NULL);
    Text name = other_name(arena, manifest_name(original), round);
    map_put_text(arena, metadata, "name", name);
    if (namespace && !manifest_namespace(object).size)
        map_put_text(arena, metadata, "namespace", text_of(namespace));
    return object;
}

static Text replace_all(Arena *arena, Text text, Text from, Text to) {
    Buffer out = {0};
    for (const char *at; (at = memmem(text.data, text.size, from.data, from.size));) {
        size_t before = (size_t)(at - text.data);
        buffer_add(&out, (Text){text.data, before});
        buffer_add(&out, to);
        text = text_from(text, before + from.size);
    }
    if (out.size) {
        buffer_add(&out, text);
        text = arena_text(arena, buffer_text(&out));
    }
    buffer_free(&out);
    return text;
}

/* Keys are left as they are: one that holds the name counts as differing each time. */
static void rename_in(Arena *arena, Value *value, Text from, Text to) {
    if (value->type == VALUE_STRING) {
        Text text = replace_all(arena, value_text(value), from, to);
        value->string = text.data;
        value->count = (uint32_t)text.size;
    }
    for (size_t i = 0; i < list_count(value); i++)
        rename_in(arena, value->items[i], from, to);
    for (size_t i = 0; i < map_count(value); i++)
        rename_in(arena, value->members[i].value, from, to);
}

void stand_in_undo(Arena *arena, Value *stored, const Value *stand_in, const Value *original) {
    Value *metadata = map_ensure(arena, stored, "metadata");
    rename_in(arena, stored, manifest_name(stand_in), manifest_name(original));
    copy_members(arena, metadata, server_metadata, NULL);
    copy_member(arena, metadata, "namespace", map_get(original, "metadata"));
    copy_member(arena, stored, "status", original);
    copy_allocations(arena, stored, original);
}
