/* Turns a rule's `schema` into what the walker reads. */
#include "normalizers/rules/schema.h"

#include "normalizers/schema/crd_schema.h"
#include "src/value/pack.h"

/* A schema that is still being added to. Paths may reach it more than once. */
typedef struct {
    Schema schema; /* first, so that a pointer to it is one to the whole */
    Field *fields;
    size_t capacity;
} Node;

/* Fields start out with a shared schema, and get their own once a path leads into them. */
static Node *open_node(Arena *arena, Field *field) {
    const Schema *shared = field->schema;
    if (shared->custom && shared->element.schema && shared != &crd_opaque)
        return (Node *)shared;
    Node *node = ARENA_NEW(arena, Node);
    node->schema = crd_opaque;
    node->schema.element.schema = shared == &free_schema ? &free_schema : &crd_opaque;
    field->schema = &node->schema;
    return node;
}

/* The result is good until the node gets its next field. */
static Field *ensure_field(Arena *arena, Node *node, Text name) {
    size_t count = node->schema.field_count;
    size_t at = count;
    while (at && text_compare(name, text_of(node->fields[at - 1].name)) <= 0)
        at--;
    if (at < count && text_is(name, node->fields[at].name))
        return &node->fields[at];
    if (count == node->capacity) {
        node->capacity = 2 * count + 2;
        Field *larger = arena_array(arena, node->capacity, sizeof(Field));
        for (size_t i = 0; i < count; i++)
            larger[i] = node->fields[i];
        node->schema.fields = node->fields = larger;
    }
    memmove(node->fields + at + 1, node->fields + at, (count - at) * sizeof(Field));
    node->fields[at] = (Field){.name = arena_text(arena, name).data, .schema = &crd_opaque};
    node->schema.type = SCHEMA_STRUCT;
    node->schema.field_count++;
    return &node->fields[at];
}

/* NULL for a step that a schema cannot take. */
static Field *take_step(Arena *arena, Field *field, const PathStep *step) {
    bool is_each_member = step->type == PATH_GLOB && text_is(step->key, "*");
    bool is_escaped_name = step->type == PATH_GLOB && text_contains(step->key, "\\");
    if (step->at_any_depth)
        return NULL;
    Node *node = open_node(arena, field);
    if (step->type == PATH_KEY || is_escaped_name)
        return ensure_field(arena, node,
                            is_escaped_name ? glob_unescape(arena, step->key) : step->key);
    if (step->type != PATH_EACH && !is_each_member)
        return NULL;
    if (!node->schema.field_count)
        node->schema.type = is_each_member ? SCHEMA_MAP : SCHEMA_LIST;
    return &node->schema.element;
}

static void make_object(Arena *arena, Field *field) {
    Node *node = open_node(arena, field);
    ensure_field(arena, node, text_of("apiVersion"));
    ensure_field(arena, node, text_of("kind"));
    ensure_field(arena, node, text_of("metadata"))->schema =
        builtin_type(text_of("meta/v1/ObjectMeta"));
}

static bool read_type(const RuleParser *parser, const Value *node, Field *field) {
    static const char *const names[] = {"duration", "free", "quantity", "set", NULL};
    Text name = value_text(node);
    if (!parse_expect(parser, node, VALUE_STRING, "a type") ||
        !parse_one_of(parser, node, "type", name, names))
        return false;
    if (text_is(name, "set"))
        field->flags |= UNORDERED;
    else if (text_is(name, "free"))
        field->schema = &free_schema;
    else
        field->schema = text_is(name, "quantity") ? &crd_quantity : &crd_duration;
    return true;
}

static bool read_keys(const RuleParser *parser, const Value *names, Field *field) {
    if (!parse_expect(parser, names, VALUE_LIST, "`keys`"))
        return false;
    Schema *list = &open_node(parser->arena, field)->schema;
    list->keys = crd_schema_keys(parser->arena, names);
    if (!list->field_count)
        list->type = SCHEMA_LIST;
    return true;
}

static bool read_fact(const RuleParser *parser, const Member *fact, Field *field) {
    static const char *const names[] = {"default",  "embedded", "immutable", "keys",
                                        "nullable", "type",     NULL};
    if (!parse_one_of(parser, fact->value, "key", fact->key, names))
        return false;
    if (text_is(fact->key, "type"))
        return true;
    if (text_is(fact->key, "keys"))
        return read_keys(parser, fact->value, field);
    if (text_is(fact->key, "default")) {
        field->default_value = value_is_set(fact->value) ? fact->value : NULL;
        return true;
    }
    if (!parse_expect(parser, fact->value, VALUE_BOOL, "this"))
        return false;
    if (fact->value->boolean && text_is(fact->key, "embedded"))
        make_object(parser->arena, field);
    else if (fact->value->boolean)
        field->flags |= text_is(fact->key, "nullable") ? NULLABLE : IMMUTABLE;
    return true;
}

static bool read_node(const RuleParser *parser, const Value *node, Field *field);

static bool read_child(const RuleParser *parser, const Member *child, Field *field) {
    Path path;
    if (!path_parse(&path, child->key, parser->arena, parser->error))
        return parse_fail_at(parser, child->value);
    for (size_t i = 0; field && i < path.count; i++)
        field = take_step(parser->arena, field, &path.steps[i]);
    if (field)
        return read_node(parser, child->value, field);
    fail(parser->error, "a path in a schema has only names, [] and [\"*\"], unlike `%.*s`",
         TEXT_ARGS(child->key));
    return parse_fail_at(parser, child->value);
}

/* A part of a pack's schema that is packed apart. Generated paths never overlap, so nothing is
 * added to it afterwards. */
static bool read_shared(const RuleParser *parser, const Value *offset, Field *field) {
    Text key = {(const char *)&offset->integer, sizeof offset->integer};
    Field *shared = table_get(parser->shared_fields, key);
    if (!shared) {
        shared = ARENA_NEW(parser->arena, Field);
        shared->schema = &crd_opaque;
        if (!read_node(parser, value_unpack(parser->arena, packed_rules + offset->integer), shared))
            return false;
        table_put(parser->shared_fields, key, shared);
    }
    const char *name = field->name;
    *field = *shared;
    field->name = name;
    return true;
}

/* The type goes first, since the fields of free-form data are exceptions to it. */
static bool read_node(const RuleParser *parser, const Value *node, Field *field) {
    if (node->type == VALUE_STRING)
        return read_type(parser, node, field);
    if (node->type == VALUE_INT && parser->pack)
        return read_shared(parser, node, field);
    const Value *type = map_get(node, "type");
    bool ok = parse_expect(parser, node, VALUE_MAP, "a schema") &&
              (!type || read_type(parser, type, field));
    for (size_t i = 0; ok && i < node->count; i++) {
        const Member *member = &node->members[i];
        ok = rule_schema_is_path(member->key) ? read_child(parser, member, field)
                                              : read_fact(parser, member, field);
    }
    return ok;
}

bool rule_schema_parse(const RuleParser *parser, const Value *node, Field *root) {
    *root = (Field){.schema = &crd_opaque};
    if (value_is_set(node) && !read_node(parser, node, root))
        return false;
    make_object(parser->arena, root);
    return true;
}
