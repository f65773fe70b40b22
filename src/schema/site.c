#include "src/schema/site.h"

#include "src/base/escape.h"
#include "src/write/json.h"

#include <ctype.h>

static const Field *known_field(const Site *parent, Text key) {
    const Field *field = schema_member(site_schema(parent), key);
    unsigned edition = field && field->since ? site_root(parent)->edition : 0;
    return edition && edition < field->since ? NULL : field;
}

Site site_member(const Site *parent, Text key) {
    return (Site){.parent = parent,
                  .value = map_find(parent->value, key),
                  .field = known_field(parent, key),
                  .key = key};
}

Site site_item(const Site *parent, size_t index) {
    return (Site){.parent = parent,
                  .value = index < list_count(parent->value) ? parent->value->items[index] : NULL,
                  .field = schema_item(site_schema(parent)),
                  .index = index};
}

Site site_child(const Site *parent, size_t index) {
    if (parent->value->type == VALUE_LIST)
        return site_item(parent, index);
    const Member *member = &parent->value->members[index];
    return (Site){.parent = parent,
                  .value = member->value,
                  .field = known_field(parent, member->key),
                  .key = member->key};
}

bool site_is_type(const Site *site, const char *name) {
    const Schema *schema = site_schema(site);
    return schema && schema->name && strcmp(schema->name, name) == 0;
}

Value *site_counterpart(Value *root, const Site *site, ItemFinder *find_item) {
    if (!site->parent)
        return root;
    const Value *parent = site_counterpart(root, site->parent, find_item);
    if (site->key.data)
        return map_find(parent, site->key);
    return find_item ? find_item(parent, site) : NULL;
}

const Site *site_root(const Site *site) {
    while (site->parent)
        site = site->parent;
    return site;
}

const Value *site_default(Arena *arena, const Site *site) {
    if (!site->field || !site->parent)
        return NULL;
    const Field *field = site->field;
    if (field == &site_schema(site->parent)->element) /* its default replaces only a null */
        return NULL;
    return field->computed ? field->computed(arena, site->parent) : field->default_value;
}

const char *const *site_list_keys(const Site *list) {
    static const char *const by_name[] = {"name", NULL};
    const Schema *schema = site_schema(list);
    return schema && schema->keys ? schema->keys : by_name;
}

static bool is_word(Text text, const char *punctuation) {
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum((unsigned char)text.data[i]) &&
            (!text.data[i] || !strchr(punctuation, text.data[i])))
            return false;
    return text.size > 0;
}

bool site_write_keys(Buffer *out, const Site *item) {
    size_t start = out->size;
    for (const char *const *key = site_list_keys(item->parent); *key; key++) {
        Site member = site_get(item, *key);
        const Value *value = member.value;
        if (!value_is_set(value) || value->type > VALUE_STRING ||
            (member.field && value_equal(value, member.field->default_value)))
            continue;
        buffer_put(out, out->size > start ? "," : "");
        escape_line(out, member.key);
        buffer_char(out, '=');
        if (is_word(value_text(value), "_-./:"))
            buffer_add(out, value_text(value));
        else
            json_write(out, value);
    }
    return out->size > start;
}

static void write_step(Buffer *out, const Site *site) {
    if (is_word(site->key, "_-")) {
        buffer_char(out, '.');
        buffer_add(out, site->key);
        return;
    }
    buffer_put(out, site->parent->parent ? "[" : ".[");
    if (site->key.data)
        escape_quoted(out, site->key);
    else if (site->by_index || !site_write_keys(out, site))
        buffer_format(out, "%zu", site->index);
    buffer_char(out, ']');
}

void site_write_path(Buffer *out, const Site *site) {
    if (!site->parent) {
        buffer_char(out, '.');
        return;
    }
    if (site->parent->parent)
        site_write_path(out, site->parent);
    write_step(out, site);
}

Text site_path(Arena *arena, const Site *site) {
    Buffer path = {0};
    site_write_path(&path, site);
    return arena_take(arena, &path);
}
