#include "normalizers/schema/crd_schema.h"

#include "normalizers/schema/builtin.h"
#include "src/write/json.h"

#include <stdlib.h>

const Schema crd_opaque = {
    .type = SCHEMA_STRUCT, .element = {.schema = &crd_opaque}, .custom = true};
const Schema crd_quantity = {.type = SCHEMA_QUANTITY, .custom = true};
const Schema crd_duration = {.type = SCHEMA_DURATION, .custom = true};

/* The server stores a custom resource's scalars as they are given, whatever their type. */
static const struct {
    const char *name;
    SchemaType declared;
    Schema schema;
} scalars[] = {
    {"string", SCHEMA_STRING, {.type = SCHEMA_STRING, .custom = true}},
    {"boolean", SCHEMA_BOOLEAN, {.type = SCHEMA_STRING, .custom = true}},
    {"integer", SCHEMA_INTEGER, {.type = SCHEMA_STRING, .custom = true}},
    {"number", SCHEMA_NUMBER, {.type = SCHEMA_STRING, .custom = true}},
};

static const Schema *scalar_schema(Text type) {
    size_t index = COUNT_OF(scalars) - 1;
    while (index && !text_is(type, scalars[index].name))
        index--;
    return &scalars[index].schema;
}

SchemaType crd_schema_declared_type(const Schema *schema) {
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (schema == &scalars[i].schema)
            return scalars[i].declared;
    bool is_unknown = schema == &crd_opaque || schema == &crd_duration;
    return is_unknown ? SCHEMA_FREE : schema->type;
}

typedef struct {
    Arena *arena;
    bool prunes;
} Compiler;

/* What a node is because of where it stands. */
typedef enum { PLAIN, WHOLE_OBJECT, ITEM_OF_PRESERVING_LIST } Role;

static Field compile(const Compiler *compiler, const Value *node, const Value *stored, Role role);

static bool gives_defaults(const Value *node) {
    const Value *properties = map_get(node, "properties");
    for (size_t i = 0; i < map_count(properties); i++)
        if (gives_defaults(properties->members[i].value))
            return true;
    return node && (map_get(node, "default") || gives_defaults(map_get(node, "items")) ||
                    gives_defaults(map_get(node, "additionalProperties")));
}

/* The server fills in the storage version's defaults whenever it reads an object. Writing one out
 * is the same as that only if this version adds no defaults of its own to it. */
static Field compile_property(const Compiler *compiler, const Value *node, const Value *stored) {
    Field field = compile(compiler, node, stored, PLAIN);
    const Value *inherited = map_get(stored, "default");
    if (value_is_set(inherited) && !gives_defaults(node))
        field.default_value = value_copy(compiler->arena, inherited);
    return field;
}

const char *const *crd_schema_keys(Arena *arena, const Value *names) {
    if (!list_count(names))
        return NULL;
    const char **keys = arena_array(arena, names->count + 1, sizeof(const char *));
    for (size_t i = 0; i < names->count; i++)
        keys[i] = arena_text(arena, value_text(names->items[i])).data;
    return keys;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Field *)a)->name, ((const Field *)b)->name);
}

/* The root, and an embedded resource, have the usual three fields whatever the schema says. */
static void compile_fields(const Compiler *compiler, Schema *schema, const Value *properties,
                           const Value *stored_properties, bool is_object) {
    static const char *const usual[] = {"apiVersion", "kind", "metadata", NULL};
    Field *fields =
        arena_array(compiler->arena, map_count(properties) + COUNT_OF(usual), sizeof(Field));
    size_t count = 0;
    for (size_t i = 0; is_object && usual[i]; i++) {
        const Schema *type = strcmp(usual[i], "metadata") == 0
                                 ? builtin_type(text_of("meta/v1/ObjectMeta"))
                                 : scalar_schema(text_of("string"));
        fields[count++] = (Field){.name = usual[i], .schema = type};
    }
    for (size_t i = 0; i < map_count(properties); i++) {
        const Member *property = &properties->members[i];
        if (is_object && text_among(property->key, usual))
            continue;
        fields[count] =
            compile_property(compiler, property->value, map_find(stored_properties, property->key));
        fields[count++].name = arena_text(compiler->arena, property->key).data;
    }
    qsort(fields, count, sizeof(Field), by_name);
    schema->fields = fields;
    schema->field_count = count;
}

/* Whether the pattern has a choice of Go's units alone, such as (ms|s|m|h). */
static bool offers_time_units(Text pattern) {
    static const char *const units[] = {"ns", "us", "\u00B5s", "\u03BCs", "ms",
                                        "s",  "m",  "h",       NULL};
    for (text_split(&pattern, '('); pattern.size; text_split(&pattern, '(')) {
        Text rest = pattern;
        Text choices = text_split(&rest, ')');
        size_t count = 0;
        bool are_units = true;
        for (; are_units && choices.size; count++)
            are_units = text_among(text_split(&choices, '|'), units);
        if (are_units && count > 2)
            return true;
    }
    return false;
}

/* The patterns are those of Kubernetes' quantities and of Prometheus's durations. */
static const Schema *find_scalar_type(const Value *node) {
    Text pattern = map_text(node, "pattern");
    if (text_contains(pattern, "(([KMGTPE]i)|[numkMGTPE]|"))
        return &crd_quantity;
    bool is_duration = text_is(map_text(node, "format"), "duration") ||
                       text_contains(pattern, "(([0-9]+)m)?(([0-9]+)s)?") ||
                       offers_time_units(pattern);
    return is_duration ? &crd_duration : NULL;
}

static bool is_immutable(const Value *node) {
    static const char *const tests[] = {"self == oldSelf", "oldSelf == self", "self==oldSelf",
                                        NULL};
    const Value *rules = map_get(node, "x-kubernetes-validations");
    for (size_t i = 0; i < list_count(rules); i++)
        if (text_among(text_trim(map_text(rules->items[i], "rule")), tests))
            return true;
    return false;
}

static const Schema *compile_schema(const Compiler *compiler, const Value *node,
                                    const Value *stored, Role role) {
    bool is_object =
        role == WHOLE_OBJECT || value_is_true(map_get(node, "x-kubernetes-embedded-resource"));
    Text type = map_text(node, "type");
    const Value *properties = map_get(node, "properties");
    const Value *others = map_get(node, "additionalProperties");
    const Value *items = map_get(node, "items");
    bool preserves = value_is_true(map_get(node, "x-kubernetes-preserve-unknown-fields")) ||
                     value_is_true(others) || role == ITEM_OF_PRESERVING_LIST;
    bool has_parts = is_object || properties || items || value_is(others, VALUE_MAP);
    if (!has_parts && preserves)
        return &free_schema;
    const Schema *spelled = has_parts ? NULL : find_scalar_type(node);
    if (spelled)
        return spelled;
    if (!has_parts && !text_is(type, "object"))
        return type.size && !text_is(type, "array") ? scalar_schema(type) : &crd_opaque;

    Schema *schema = ARENA_NEW(compiler->arena, Schema);
    *schema = (Schema){.type = items ? SCHEMA_LIST : SCHEMA_STRUCT, .custom = true};
    if (items) {
        schema->element = compile(compiler, items, map_get(stored, "items"),
                                  preserves ? ITEM_OF_PRESERVING_LIST : PLAIN);
        schema->keys =
            crd_schema_keys(compiler->arena, map_get(node, "x-kubernetes-list-map-keys"));
        return schema;
    }
    compile_fields(compiler, schema, properties, map_get(stored, "properties"), is_object);
    if (value_is(others, VALUE_MAP)) {
        schema->type = schema->field_count ? SCHEMA_STRUCT : SCHEMA_MAP;
        schema->element = compile(compiler, others, map_get(stored, "additionalProperties"), PLAIN);
    } else if (preserves || !compiler->prunes) {
        schema->element.schema = preserves ? &free_schema : &crd_opaque;
    }
    return schema;
}

static unsigned compile_flags(const Value *node) {
    Text list_type = map_text(node, "x-kubernetes-list-type");
    /* A list of type "map" is not sorted: `env` is one, and its order counts. */
    return (value_is_true(map_get(node, "nullable")) ? NULLABLE : 0U) |
           (is_immutable(node) ? IMMUTABLE : 0U) |
           (text_is(list_type, "set") ? UNORDERED | APPLY_MERGES : 0U) |
           (text_is(list_type, "map") ? APPLY_MERGES : 0U) |
           (text_is(map_text(node, "x-kubernetes-map-type"), "atomic") ? APPLY_REPLACES : 0U);
}

static Field compile(const Compiler *compiler, const Value *node, const Value *stored, Role role) {
    const Value *default_value = map_get(node, "default");
    return (Field){
        .schema = compile_schema(compiler, node, stored, role),
        .flags = compile_flags(node),
        .default_value =
            value_is_set(default_value) ? value_copy(compiler->arena, default_value) : NULL,
    };
}

Field crd_schema_compile(Arena *arena, const Value *open_api, const Value *stored, bool prunes) {
    return compile(&(Compiler){arena, prunes && open_api}, open_api, stored, WHOLE_OBJECT);
}

void crd_schema_describe(Buffer *out, const Field *field) {
    const Schema *schema = field->schema;
    if (!schema)
        return;
    const char *type = schema->type == SCHEMA_FREE   ? "free"
                       : schema->type == SCHEMA_LIST ? "list"
                                                     : "";
    buffer_format(out, "(%s:%s%s%s=", field->name ? field->name : "", type,
                  field->flags & NULLABLE ? "?" : "", field->flags & UNORDERED ? "~" : "");
    if (field->default_value)
        json_write(out, field->default_value);
    if (schema->custom && schema != &crd_opaque) {
        for (size_t i = 0; i < schema->field_count; i++)
            crd_schema_describe(out, &schema->fields[i]);
        crd_schema_describe(out, &schema->element);
    }
    buffer_char(out, ')');
}
