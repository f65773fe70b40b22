/* Says what a field that the schema lacks was meant to be. */
#include "normalizers/lint/lint.h"
#include "normalizers/secrets/conceal.h"
#include "src/base/suggest.h"

#include <strings.h>

enum { MOST_MISSED_LEVELS = 2 };

static bool names_field(const Schema *schema, Text key) {
    const Field *field = schema_member(schema, key);
    return field && field->name;
}

static bool has_room(const Site *place, Text key) {
    return names_field(site_schema(place), key) && !map_find(place->value, key);
}

static Text move_to(Arena *arena, const Site *place) {
    return arena_format(arena, "move it to %s",
                        place->parent ? conceal_path(arena, place, NULL).data : "the top level");
}

static Site last_item_or_itself(const Site *site) {
    return list_count(site->value) ? site_item(site, site->value->count - 1) : *site;
}

/* Looks among the mappings that stand `levels` below `site`. */
static Text move_down(Arena *arena, const Site *site, Text key, unsigned levels) {
    Text fix = !levels && has_room(site, key) ? move_to(arena, site) : text_of("");
    for (size_t i = 0; levels && !fix.size && i < map_count(site->value); i++) {
        Site child = site_child(site, i);
        Site inner = last_item_or_itself(&child);
        fix = move_down(arena, &inner, key, levels - 1);
    }
    return fix;
}

static Text move_up(Arena *arena, const Site *site) {
    for (const Site *above = site->parent->parent; above; above = above->parent)
        if (has_room(above, site->key))
            return move_to(arena, above);
    return text_of("");
}

/* The mapping may be missing altogether, as `resources` is around a container's `limits`. */
static Text wrap(Arena *arena, const Site *site) {
    const Schema *schema = site_schema(site->parent);
    const char *found = NULL;
    for (size_t i = 0; i < schema->field_count; i++) {
        const Field *field = &schema->fields[i];
        if (!names_field(field->schema, site->key) || strcmp(field->name, "status") == 0)
            continue;
        if (found)
            return text_of("");
        found = field->name;
    }
    if (site->value->type == VALUE_STRING && names_field(schema, text_of("matchLabels")))
        found = "matchLabels";
    return found ? arena_format(arena, "put it under `%s`", found) : text_of("");
}

/* A Secret's volume says `secretName` where a ConfigMap's says `name`. */
static const char *longer_name(Arena *arena, const Site *site) {
    const Schema *schema = site_schema(site->parent);
    Text joined =
        arena_format(arena, "%.*s%.*s", TEXT_ARGS(site->parent->key), TEXT_ARGS(site->key));
    for (size_t i = 0; i < schema->field_count; i++)
        if (strcasecmp(schema->fields[i].name, joined.data) == 0)
            return schema->fields[i].name;
    return NULL;
}

Text lint_fix_spelling(Arena *arena, const Site *site) {
    const Schema *schema = site_schema(site->parent);
    const char **names = (const char **)arena_array(arena, schema->field_count + 1, sizeof(char *));
    for (size_t i = 0; i < schema->field_count; i++)
        names[i] = schema->fields[i].name;
    const char *name = longer_name(arena, site);
    name = name ? name : suggest(site->key, names);
    if (!name)
        return text_of("");
    const char *wanted =
        lint_missed_type(schema_member(schema, text_of(name))->schema, site->value);
    return wanted ? arena_format(arena, "use `%s`, which is %s", name, wanted)
                  : arena_format(arena, "rename it to `%s`", name);
}

/* Two fields of one name, in a pod and in its containers, take different members. */
static Text move_to_container(Arena *arena, const Site *site) {
    const Site *pod = site->parent->parent;
    if (!pod || !site_is_type(pod, "core/v1/PodSpec") || !site->parent->key.data)
        return text_of("");
    const Field *container = schema_item(site_get(pod, "containers").field->schema);
    const Field *namesake = schema_member(container->schema, site->parent->key);
    return namesake && names_field(namesake->schema, site->key)
               ? arena_format(arena, "move it to a container's `%s`", namesake->name)
               : text_of("");
}

/* The likelier slips come first: a level of indentation, then a few letters. */
Text lint_fix_unknown_field(Arena *arena, const Site *site) {
    if (text_is(site->parent->key, "metadata") && text_contains(site->key, "/"))
        return text_of("put it under `labels` or `annotations`");
    Text fix = move_down(arena, site->parent, site->key, 1);
    fix = fix.size || longer_name(arena, site) ? fix : move_up(arena, site);
    fix = fix.size ? fix : move_to_container(arena, site);
    fix = fix.size ? fix : lint_fix_spelling(arena, site);
    fix = fix.size ? fix : wrap(arena, site);
    fix = fix.size ? fix : move_down(arena, site->parent, site->key, MOST_MISSED_LEVELS);
    return fix.size ? fix : text_of("remove it");
}
