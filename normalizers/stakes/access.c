/* What an object newly allows. The rules say which values count. */
#include "normalizers/rules/rules.h"
#include "normalizers/stakes/stakes.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { MOST_NAMED = 4 };

/* Looks on one side for the values of a meaning that the other side lacks. */
typedef struct {
    const Case *item;
    Meaning meaning;
    SideId side;
    Table others;
    Words *found;
} Search;

/* The path without its indexes, since an item may only have moved, and then the value. A subject
 * counts together with its role. */
static Text key_of(const Search *search, const Site *site) {
    Buffer key = {0};
    for (const Site *at = site; at->parent; at = at->parent) {
        buffer_char(&key, '\n');
        buffer_add(&key, at->key.data ? at->key : map_text(at->value, "name"));
    }
    json_write(&key, site->value);
    const Value *role = map_get(site_root(site)->value, "roleRef");
    if (search->meaning == MEANING_SUBJECT && role)
        json_write(&key, role);
    return arena_take(search->item->arena, &key);
}

static void remember(void *context, const Site *site) {
    Search *search = context;
    table_put(&search->others, key_of(search, site), search);
}

static Value *find_item(const Value *list, const Site *item) {
    for (size_t i = 0; i < list_count(list); i++)
        if (value_equal(map_get(list->items[i], "name"), map_get(item->value, "name")))
            return list->items[i];
    return NULL;
}

/* A container that is removed takes its restrictions with it, and that frees nothing. */
static bool has_lost_its_holder(const Case *item, const Site *site) {
    while (site->parent && (site->key.data || !map_count(site->value)))
        site = site->parent;
    return !site_counterpart(item->pair.sides[SIDE_TO]->root.value, site, find_item);
}

/* KIND/NAMESPACE/NAME, of a subject or a role. */
static Text name_reference(const Case *item, const Site *site) {
    static const char *const keys[] = {"kind", "namespace", "name"};
    Buffer name = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Site part = site_get(site, keys[i]);
        if (!part.value)
            continue;
        buffer_put(&name, name.size ? "/" : "");
        buffer_add(&name, describe_value(item->arena, &item->pair, SIDE_TO, &part));
    }
    return arena_take(item->arena, &name);
}

static Text describe(const Search *search, const Site *site) {
    static const char pod[] = ".spec.template.spec.";
    const Case *item = search->item;
    if (search->meaning == MEANING_SUBJECT) {
        Site role = site_get(site_root(site), "roleRef");
        return arena_format(item->arena, "%s to %s", name_reference(item, &role).data,
                            name_reference(item, site).data);
    }
    Text path = describe_path(item->arena, &item->pair, site, NULL);
    return arena_format(item->arena, "%s: %s",
                        path.data + (text_starts(path, pod) ? strlen(pod) : 0),
                        describe_value(item->arena, &item->pair, search->side, site).data);
}

static void note_if_new(void *context, const Site *site) {
    Search *search = context;
    if (!table_get(&search->others, key_of(search, site)) &&
        (search->side == SIDE_TO || !has_lost_its_holder(search->item, site)))
        VECTOR_PUSH(*search->found) = describe(search, site).data;
}

static void list_only_in(const Case *item, SideId side, Meaning meaning, Words *found) {
    Search search = {.item = item, .meaning = meaning, .side = side, .found = found};
    if (item->pair.sides[!side])
        rules_find_meaning(item->pair.sides[!side], meaning, remember, &search);
    rules_find_meaning(item->pair.sides[side], meaning, note_if_new, &search);
    table_free(&search.others);
}

/* Makes one stake of what was found, if anything, and empties the list. */
static void add_found(const Case *item, const char *outcome, Words *found) {
    Buffer detail = {0};
    for (size_t i = 0; i < found->count && i < MOST_NAMED; i++)
        buffer_format(&detail, "%s%s", i ? "; " : "", found->items[i]);
    if (found->count > MOST_NAMED)
        buffer_format(&detail, "; and %zu more", found->count - MOST_NAMED);
    if (found->count)
        case_add_stake(item, STAKE_ACCESS, outcome, buffer_text(&detail));
    found->count = 0;
    buffer_free(&detail);
}

/* What the values of a rendered application mean shows in its objects. */
void assess_access(const Case *item) {
    Assessment *assessment = item->assessment;
    const ObjectRecord *record = item->drift->records[SIDE_TO];
    if (!record || declared_is_rendered(assessment, declared_by_record(assessment, SIDE_TO, record,
                                                                       item->as_read[SIDE_TO])))
        return;
    bool existed = item->pair.sides[SIDE_FROM];
    Words found = {0};
    roles_list_new_permissions(item, &found);
    add_found(item, existed ? "allows more" : "is new, and allows", &found);
    list_only_in(item, SIDE_TO, MEANING_SUBJECT, &found);
    add_found(item, "newly gives", &found);
    list_only_in(item, SIDE_TO, MEANING_GRANT, &found);
    if (existed)
        list_only_in(item, SIDE_TO, MEANING_LATER_GRANT, &found);
    add_found(item, "gains a privilege", &found);
    if (existed)
        list_only_in(item, SIDE_FROM, MEANING_RESTRICTION, &found);
    add_found(item, "loses a restriction", &found);
    free((void *)found.items);
}
