/* Boils the schema of a CRD down to a rule's `schema`. */
#include "normalizers/rules/schema.h"

#include "normalizers/schema/crd_schema.h"
#include "src/base/buffer.h"

#include <ctype.h>

static Text step_to(Arena *arena, const char *name) {
    Buffer step = {0};
    bool is_word = *name;
    buffer_put(&step, "[\"");
    for (const char *byte = name; *byte; byte++) {
        is_word &= isalnum((unsigned char)*byte) || *byte == '_' || *byte == '-';
        buffer_put(&step, strchr("*?[{\\\"", *byte) ? "\\" : "");
        buffer_char(&step, *byte);
    }
    buffer_put(&step, "\"]");
    Text text = is_word ? arena_format(arena, ".%s", name) : arena_text(arena, buffer_text(&step));
    buffer_free(&step);
    return text;
}

static const char *type_of(const Field *field) {
    const Schema *schema = field->schema;
    if (field->flags & UNORDERED)
        return "set";
    if (schema == &crd_quantity || schema == &crd_duration)
        return schema == &crd_quantity ? "quantity" : "duration";
    bool is_open = schema->type == SCHEMA_STRUCT && schema->element.schema == &free_schema;
    return is_open || schema == &free_schema ? "free" : NULL;
}

/* Its metadata is the built-in struct. */
static bool is_object(const Schema *schema) {
    const Field *metadata = schema_member(schema, text_of("metadata"));
    return schema->custom && metadata && metadata->schema->name;
}

static void add_own_facts(Arena *arena, Value *facts, const Field *field) {
    const Schema *schema = field->schema;
    if (type_of(field))
        map_put_text(arena, facts, "type", text_of(type_of(field)));
    if (field->default_value)
        map_put(arena, facts, text_of("default"), value_copy(arena, field->default_value));
    if (field->flags & NULLABLE)
        map_put(arena, facts, text_of("nullable"), value_new_bool(arena, true));
    if (field->flags & IMMUTABLE)
        map_put(arena, facts, text_of("immutable"), value_new_bool(arena, true));
    if (is_object(schema))
        map_put(arena, facts, text_of("embedded"), value_new_bool(arena, true));
    /* Items go by their name anyway. */
    if (!schema->keys || (strcmp(schema->keys[0], "name") == 0 && !schema->keys[1]))
        return;
    Value *keys = value_new(arena, VALUE_LIST);
    for (const char *const *key = schema->keys; *key; key++)
        list_append(arena, keys, value_new_string(arena, text_of(*key)));
    map_put(arena, facts, text_of("keys"), keys);
}

static Value *facts_of(Arena *arena, const Field *field) {
    static const char *const usual[] = {"apiVersion", "kind", "metadata", NULL};
    const Schema *schema = field->schema;
    Value *facts = value_new(arena, VALUE_MAP);
    for (size_t i = 0; i < schema->field_count; i++) {
        const Field *member = &schema->fields[i];
        if (!is_object(schema) || !text_among(text_of(member->name), usual))
            map_put(arena, facts, step_to(arena, member->name), facts_of(arena, member));
    }
    bool is_implied = schema == &free_schema || schema == &crd_opaque ||
                      (schema->type == SCHEMA_STRUCT && schema->element.schema == &free_schema);
    if (schema->element.schema && !is_implied)
        map_put(arena, facts, text_of(schema->type == SCHEMA_LIST ? "[]" : "[\"*\"]"),
                facts_of(arena, &schema->element));
    add_own_facts(arena, facts, field);
    return facts;
}

Value *rule_schema_of(Arena *arena, const Field *root) {
    Value *facts = facts_of(arena, root);
    map_take(facts, "embedded");
    return facts;
}

static bool is_free(const Value *facts) {
    return text_is(map_text(facts, "type"), "free");
}

/* A fact that keeps values apart holds if either release has it, and any other only if both do. */
static bool keeps_apart(const Member *fact) {
    return text_is(fact->key, "nullable") || text_is(fact->key, "keys") ||
           (text_is(fact->key, "type") && text_is(value_text(fact->value), "free"));
}

/* A field that one release lacks is pruned there, unless that release stores it as it is. */
static bool holds_alone(const Member *member, const Value *other_release) {
    return rule_schema_is_path(member->key) ? !is_free(other_release) : keeps_apart(member);
}

void rule_schema_merge(Arena *arena, Value *facts, const Value *other) {
    Value *added = value_new(arena, VALUE_MAP);
    for (size_t i = 0; i < other->count; i++) {
        const Member *member = &other->members[i];
        bool is_shared_field = rule_schema_is_path(member->key) && map_find(facts, member->key);
        if (!is_shared_field && holds_alone(member, facts))
            map_put(arena, added, member->key, member->value);
    }
    for (size_t i = 0; i < facts->count; i++) {
        const Member *member = &facts->members[i];
        const Value *theirs = map_find(other, member->key);
        if (theirs && rule_schema_is_path(member->key))
            rule_schema_merge(arena, member->value, theirs);
        else if (!value_equal(member->value, theirs) && !holds_alone(member, other))
            member->value->marks |= MARK_GONE;
    }
    value_sweep(facts);
    map_merge(arena, facts, added);
}

void rule_schema_prune(Value *facts) {
    for (size_t i = 0; i < facts->count; i++)
        if (rule_schema_is_path(facts->members[i].key))
            rule_schema_prune(facts->members[i].value);
    /* Where something is said of the members that have no name, the named ones are exceptions. */
    if (is_free(facts) || map_count(map_get(facts, "[\"*\"]")))
        return;
    for (size_t i = 0; i < facts->count; i++)
        if (rule_schema_is_path(facts->members[i].key) && !facts->members[i].value->count)
            facts->members[i].value->marks |= MARK_GONE;
    value_sweep(facts);
}
