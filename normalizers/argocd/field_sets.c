#include "normalizers/argocd/field_sets.h"

#include "normalizers/schema/crd_schema.h"
#include "src/read/json.h"
#include "src/write/json.h"

/* What "k:JSON" or "v:JSON" holds, or NULL. */
static const Value *parse_name(Arena *arena, Text name) {
    Error unused;
    Text wrapped = arena_format(arena, "[%.*s]", TEXT_ARGS(text_from(name, 2)));
    const Value *list =
        json_parse(&(Parse){.arena = arena, .error = &unused}, wrapped, (Location){"", 1, 1}, NULL);
    return list_count(list) == 1 ? list->items[0] : NULL;
}

static Text write_name(Arena *arena, char type, const Value *value) {
    Buffer name = {0};
    buffer_format(&name, "%c:", type);
    json_write(&name, value);
    return arena_take(arena, &name);
}

/* Go escapes some characters that need no escape. */
static Text usual_name(Arena *arena, Text name) {
    const Value *parsed =
        !text_starts(name, "f:") && text_contains(name, "\\") ? parse_name(arena, name) : NULL;
    return parsed ? write_name(arena, name.data[0], parsed) : name;
}

static void add(Arena *arena, Value *set, const Value *more) {
    if (!map_count(more))
        map_ensure(arena, set, ".");
    for (size_t i = 0; i < map_count(more); i++) {
        const Member *member = &more->members[i];
        Value *child =
            map_ensure(arena, set, arena_text(arena, usual_name(arena, member->key)).data);
        if (!text_is(member->key, "."))
            add(arena, child, member->value);
    }
}

void field_set_add(Arena *arena, Value *set, const Value *entry) {
    add(arena, set, map_get(entry, "fieldsV1"));
}

Text field_set_name(Arena *arena, const Site *site) {
    if (site->key.data)
        return arena_format(arena, "f:%.*s", TEXT_ARGS(site->key));
    const char *const *keys = site_schema(site->parent)->keys;
    if (!keys)
        return write_name(arena, 'v', site->value);
    Value *identity = value_new(arena, VALUE_MAP);
    for (; *keys; keys++) {
        Site key = site_get(site, *keys);
        const Value *value = key.value || !key.field ? key.value : key.field->default_value;
        if (!value && site_has_flag(&key, NOT_A_POINTER) && site_is(&key, SCHEMA_STRING))
            value = value_new(arena, VALUE_STRING);
        if (value)
            map_put(arena, identity, key.key, value_copy(arena, value));
    }
    return identity->count ? write_name(arena, 'k', identity) : text_of("");
}

static void put_string(Arena *arena, Value *map, const char *key, const char *string) {
    map_put_text(arena, map, key, text_of(string));
}

static void describe_keys(Arena *arena, Value *node, const Value *identity) {
    Value *names = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < map_count(identity); i++)
        list_append(arena, names, value_new_string(arena, identity->members[i].key));
    if (names->count > list_count(map_get(node, "x-kubernetes-list-map-keys")))
        map_put(arena, node, text_of("x-kubernetes-list-map-keys"), names);
}

/* Adds what a set shows to the node of an OpenAPI schema. A place that nobody owns a part of is
 * replaced whole. */
static void describe(Arena *arena, Value *node, const Value *set) {
    for (size_t i = 0; i < map_count(set); i++) {
        Text name = set->members[i].key;
        Value *child = NULL;
        if (text_starts(name, "f:")) {
            child = map_ensure(arena, map_ensure(arena, node, "properties"), name.data + 2);
        } else if (text_starts(name, "k:") || text_starts(name, "v:")) {
            bool is_keyed = name.data[0] == 'k';
            put_string(arena, node, "x-kubernetes-list-type", is_keyed ? "map" : "set");
            describe_keys(arena, node, is_keyed ? parse_name(arena, name) : NULL);
            child = map_ensure(arena, node, "items");
        }
        if (child)
            describe(arena, child, set->members[i].value);
    }
    bool has_parts = map_get(node, "properties") || map_get(node, "items");
    put_string(arena, node, "x-kubernetes-map-type", has_parts ? "granular" : "atomic");
}

const Field *field_sets_infer_schema(Arena *arena, const Value *managed_fields) {
    Value *set = value_new(arena, VALUE_MAP);
    map_ensure(arena, set, "f:metadata");
    for (size_t i = 0; i < list_count(managed_fields); i++)
        field_set_add(arena, set, managed_fields->items[i]);
    Value *open_api = value_new(arena, VALUE_MAP);
    describe(arena, open_api, set);
    Field *root = ARENA_NEW(arena, Field);
    *root = crd_schema_compile(arena, open_api, NULL, false);
    return root;
}
