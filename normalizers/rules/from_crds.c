/* Prints the rules that CRDs imply. */
#include "normalizers/canon/crds.h"
#include "normalizers/rules/schema.h"
#include "src/base/table.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

/* A schema with fewer facts than this is repeated rather than given an anchor. */
enum { FEWEST_SHARED_FACTS = 2 };

/* A schema that may occur more than once, as that of a container does. */
typedef struct {
    size_t uses;
    Text anchor; /* once it is written */
} Repeat;

typedef struct {
    Arena arena;
    Buffer *out;
    Table repeats; /* by their JSON */
    size_t anchor_count;
} Writer;

/* Merging the releases: `kinds` is a tree of group, kind and version, with a rule at each leaf. */

static Value *rule_of(Arena *arena, const Kind *kind) {
    Value *rule = value_new(arena, VALUE_MAP);
    Value *schema = rule_schema_of(arena, &kind->root);
    if (kind->ignores_status)
        map_take(schema, ".status");
    map_put(arena, rule, text_of("schema"), schema);
    map_put(arena, rule, text_of("namespaced"), value_new_bool(arena, kind->namespaced));
    map_put(arena, rule, text_of("storesStatus"), value_new_bool(arena, !kind->ignores_status));
    return rule;
}

static void add_kind(Arena *arena, Value *kinds, const Kind *kind) {
    Text version = text_of(kind->api_version);
    Text group = arena_text(arena, text_split(&version, '/'));
    Value *versions = map_ensure(arena, map_ensure(arena, kinds, group.data), kind->name);
    Value *rule = rule_of(arena, kind);
    Value *earlier = map_find(versions, version);
    if (!earlier) {
        map_put(arena, versions, version, rule);
        return;
    }
    rule_schema_merge(arena, map_get(earlier, "schema"), map_get(rule, "schema"));
    map_get(earlier, "namespaced")->boolean |= kind->namespaced;
    map_get(earlier, "storesStatus")->boolean |= !kind->ignores_status;
}

/* Writing */

static size_t count_facts(const Value *schema) {
    size_t count = 0;
    for (size_t i = 0; i < schema->count; i++)
        count +=
            rule_schema_is_path(schema->members[i].key) ? count_facts(schema->members[i].value) : 1;
    return count;
}

static bool has_fields(const Value *schema) {
    for (size_t i = 0; i < schema->count; i++)
        if (rule_schema_is_path(schema->members[i].key))
            return true;
    return false;
}

static Repeat *repeat_of(Writer *writer, const Value *schema) {
    Buffer json = {0};
    json_write(&json, schema);
    Repeat *repeat = table_get(&writer->repeats, buffer_text(&json));
    if (!repeat) {
        repeat = ARENA_NEW(&writer->arena, Repeat);
        table_put(&writer->repeats, arena_text(&writer->arena, buffer_text(&json)), repeat);
    }
    buffer_free(&json);
    return repeat;
}

static void count_uses(Writer *writer, const Value *schema) {
    if (!has_fields(schema) || count_facts(schema) < FEWEST_SHARED_FACTS)
        return;
    if (++repeat_of(writer, schema)->uses > 1)
        return;
    for (size_t i = 0; i < schema->count; i++)
        if (rule_schema_is_path(schema->members[i].key))
            count_uses(writer, schema->members[i].value);
}

static void write_string(Writer *writer, Text text) {
    yaml_write_inline(writer->out, value_new_string(&writer->arena, text));
}

/* Brackets need quotes in flow style only, and paths are written in block style. */
static void write_path(Writer *writer, Text path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./[]\"*";
    if (text_starts(path, "["))
        path = arena_format(&writer->arena, ".%s", path.data);
    if (text_contains(path, "[") && strspn(path.data, plain) == path.size)
        buffer_add(writer->out, path);
    else
        write_string(writer, path);
}

static void write_members(Writer *writer, const Value *schema, size_t indent);

/* What follows the colon. */
static void write_schema(Writer *writer, const Value *schema, size_t indent) {
    Buffer *out = writer->out;
    if (!has_fields(schema)) {
        const Value *type = schema->count == 1 ? map_get(schema, "type") : NULL;
        buffer_char(out, ' ');
        yaml_write_inline(out, type ? type : schema);
        buffer_char(out, '\n');
        return;
    }
    Repeat *repeat = repeat_of(writer, schema);
    if (repeat->anchor.size) {
        buffer_format(out, " *%s\n", repeat->anchor.data);
        return;
    }
    if (repeat->uses > 1) {
        repeat->anchor = arena_format(&writer->arena, "s%zu", ++writer->anchor_count);
        buffer_format(out, " &%s", repeat->anchor.data);
    }
    buffer_char(out, '\n');
    write_members(writer, schema, indent + 2);
}

/* A chain of fields with nothing else to them becomes one path. */
static void write_field(Writer *writer, Text path, const Value *schema, size_t indent) {
    while (schema->count == 1 && has_fields(schema) && repeat_of(writer, schema)->uses < 2) {
        path = arena_format(&writer->arena, "%s%s", path.data, schema->members[0].key.data);
        schema = schema->members[0].value;
    }
    buffer_repeat(writer->out, ' ', indent);
    write_path(writer, path);
    buffer_char(writer->out, ':');
    write_schema(writer, schema, indent);
}

static void write_members(Writer *writer, const Value *schema, size_t indent) {
    for (size_t i = 0; i < schema->count; i++) {
        const Member *fact = &schema->members[i];
        if (rule_schema_is_path(fact->key))
            continue;
        buffer_format(writer->out, "%*s%s: ", (int)indent, "", fact->key.data);
        yaml_write_inline(writer->out, fact->value);
        buffer_char(writer->out, '\n');
    }
    for (size_t i = 0; i < schema->count; i++)
        if (rule_schema_is_path(schema->members[i].key))
            write_field(writer, schema->members[i].key, schema->members[i].value, indent);
}

static void write_rule(Writer *writer, const Value *rule) {
    static const char *const selectors[] = {"group", "kind", "versions"};
    Buffer *out = writer->out;
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        buffer_format(out, "%s%s: ", i ? "  " : "- ", selectors[i]);
        yaml_write_inline(out, map_get(rule, selectors[i]));
        buffer_char(out, '\n');
    }
    buffer_format(out, "  scope: %s\n",
                  map_get(rule, "namespaced")->boolean ? "Namespaced" : "Cluster");
    if (map_get(rule, "storesStatus")->boolean)
        buffer_put(out, "  storesStatus: true\n");
    if (map_count(map_get(rule, "schema"))) {
        buffer_put(out, "  schema:");
        write_schema(writer, map_get(rule, "schema"), 2);
    }
}

/* Versions with the same facts share a rule. */
static void list_rules(Arena *arena, Value *rules, Text group, const Member *kind) {
    size_t first = rules->count;
    for (size_t i = 0; i < kind->value->count; i++) {
        const Member *version = &kind->value->members[i];
        Value *rule = version->value;
        rule_schema_prune(map_get(rule, "schema"));
        map_put(arena, rule, text_of("group"), value_new_string(arena, group));
        map_put(arena, rule, text_of("kind"), value_new_string(arena, kind->key));
        size_t same = first;
        for (; same < rules->count; same++) {
            map_put(arena, rule, text_of("versions"), map_get(rules->items[same], "versions"));
            if (value_equal(rule, rules->items[same]))
                break;
        }
        if (same == rules->count) {
            map_put(arena, rule, text_of("versions"), value_new(arena, VALUE_LIST));
            list_append(arena, rules, rule);
        }
        list_append(arena, map_get(rule, "versions"), value_new_string(arena, version->key));
    }
}

static void write_rules(Writer *writer, const Value *kinds) {
    Arena *arena = &writer->arena;
    Value *rules = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < kinds->count; i++)
        for (size_t j = 0; j < kinds->members[i].value->count; j++)
            list_rules(arena, rules, kinds->members[i].key, &kinds->members[i].value->members[j]);
    for (size_t i = 0; i < rules->count; i++)
        count_uses(writer, map_get(rules->items[i], "schema"));
    buffer_put(writer->out, "rules:\n");
    for (size_t i = 0; i < rules->count; i++)
        write_rule(writer, rules->items[i]);
}

/* Adds the CRDs at `path`, or else those that the options hold. */
static bool add_release(Arena *arena, Value *kinds, const char *path, const EngineOptions *options,
                        Error *error) {
    Crds *crds = crds_new(NULL, CRDS_OWN_FIRST);
    bool ok = !path || crds_load(crds, path, options, error);
    for (size_t i = 0; !path && i < list_count(options->crds); i++)
        crds_add(crds, options->crds->items[i]);
    const Kind *const *kind = crds_list(crds, arena);
    if (ok && path && !*kind)
        ok = fail(error, "%s: holds no CustomResourceDefinition", path);
    for (; ok && *kind; kind++)
        add_kind(arena, kinds, *kind);
    crds_free(crds);
    return ok;
}

bool engine_write_crd_rules(const EngineOptions *options, Buffer *out, Error *error) {
    Writer writer = {.out = out};
    Value *kinds = value_new(&writer.arena, VALUE_MAP);
    bool ok = add_release(&writer.arena, kinds, NULL, options, error);
    for (size_t i = 0; ok && i < options->crd_paths.count; i++)
        ok = add_release(&writer.arena, kinds, options->crd_paths.items[i], options, error);
    if (ok)
        write_rules(&writer, kinds);
    table_free(&writer.repeats);
    arena_free(&writer.arena);
    return ok;
}
