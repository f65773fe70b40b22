#include "src/diff/tree.h"

#include "src/base/table.h"
#include "src/diff/items.h"

typedef struct {
    Arena *arena;
    DifferenceListener *listener;
    void *context;
} Differ;

static void compare(const Differ *differ, const Site *a, const Site *b);

static void tell(const Differ *differ, const Site *a, const Site *b, bool is_reorder) {
    differ->listener(differ->context, &(Difference){a, b, is_reorder});
}

static void compare_members(const Differ *differ, const Site *a, const Site *b) {
    size_t a_count = map_count(a->value);
    size_t b_count = map_count(b->value);
    for (size_t i = 0, j = 0; i < a_count || j < b_count;) {
        int order = i == a_count ? 1
                    : j == b_count
                        ? -1
                        : text_compare(a->value->members[i].key, b->value->members[j].key);
        Text key = order <= 0 ? a->value->members[i].key : b->value->members[j].key;
        Site a_member = site_member(a, key);
        Site b_member = site_member(b, key);
        compare(differ, &a_member, &b_member);
        i += order <= 0;
        j += order >= 0;
    }
}

/* Two lists, and which of their items belong together. */
typedef struct {
    const Site *a, *b;
    ItemLabels labels;
    size_t *partners; /* for each item of a */
    bool *taken;      /* for each item of b */
    Table repeated;   /* the keys that several items of one list share */
} Lists;

static void note_repeated(Table *repeated, Sequence labels) {
    Table seen = {0};
    for (size_t i = 0; i < labels.count; i++)
        table_put(table_get(&seen, labels.items[i]) ? repeated : &seen, labels.items[i], repeated);
    table_free(&seen);
}

static void compare_item(const Differ *differ, const Lists *lists, size_t i, size_t j) {
    Site a = site_item(lists->a, i);
    Site b = site_item(lists->b, j);
    Text label = a.value ? lists->labels.a.items[i] : lists->labels.b.items[j];
    a.by_index = b.by_index = !lists->labels.keyed || table_get(&lists->repeated, label);
    compare(differ, &a, &b);
}

/* Returns whether the partners stand in the same order. */
static bool take_partners(Arena *arena, Lists *lists, size_t *partners) {
    bool in_order = true;
    lists->partners = partners;
    lists->taken = arena_array(arena, lists->labels.b.count, sizeof(bool));
    for (size_t i = 0, last = 0; i < lists->labels.a.count; i++) {
        if (partners[i] == NO_PARTNER)
            continue;
        in_order &= partners[i] >= last;
        last = partners[i];
        lists->taken[last] = true;
    }
    return in_order;
}

static bool is_permutation(const Lists *lists) {
    for (size_t i = 0; i < lists->labels.a.count; i++)
        if (lists->partners[i] == NO_PARTNER)
            return false;
    return lists->labels.a.count == lists->labels.b.count;
}

/* Between two items that both lists have, what one lost and the other gained has changed. */
static void pair_gaps(Lists *lists) {
    for (size_t i = 0, j = 0; i < lists->labels.a.count; i++) {
        if (lists->partners[i] != NO_PARTNER) {
            j = lists->partners[i] + 1;
        } else if (j < lists->labels.b.count && !lists->taken[j]) {
            lists->taken[j] = true;
            lists->partners[i] = j++;
        }
    }
}

/* The key of the one member in which two maps of several members differ, or no data. */
static Text sole_difference(const Value *a, const Value *b) {
    Text key = {0};
    if (map_count(a) < 2 || map_count(a) != map_count(b))
        return key;
    for (size_t i = 0; i < a->count; i++) {
        if (value_equal(a->members[i].value, map_find(b, a->members[i].key)))
            continue;
        if (key.data || !map_find(b, a->members[i].key))
            return (Text){0};
        key = a->members[i].key;
    }
    return key;
}

/* Whether several items lack a partner only because one and the same key of each was edited. */
static bool are_rekeyed(const Lists *lists) {
    Text edited = {0};
    size_t count = 0;
    for (size_t i = 0; i < lists->labels.a.count; i++) {
        if (lists->partners[i] != NO_PARTNER)
            continue;
        if (i >= lists->labels.b.count || lists->taken[i])
            return false;
        Text key = sole_difference(lists->a->value->items[i], lists->b->value->items[i]);
        if (!key.data || (count++ && !text_equal(key, edited)))
            return false;
        edited = key;
    }
    return count > 1;
}

/* Such items go by their indexes, since no key names both of a pair. */
static void pair_rekeyed(Lists *lists) {
    for (size_t i = 0; i < lists->labels.a.count; i++) {
        if (lists->partners[i] != NO_PARTNER)
            continue;
        lists->partners[i] = i;
        lists->taken[i] = true;
        table_put(&lists->repeated, lists->labels.a.items[i], lists);
    }
}

static void compare_items(const Differ *differ, const Site *a, const Site *b, ItemLabels labels) {
    Arena *arena = differ->arena;
    Lists lists = {.a = a, .b = b, .labels = labels};
    bool in_order = take_partners(arena, &lists, align_unordered(arena, labels.a, labels.b));
    if (labels.keyed) {
        note_repeated(&lists.repeated, labels.a);
        note_repeated(&lists.repeated, labels.b);
        if (are_rekeyed(&lists))
            pair_rekeyed(&lists);
    } else if (!is_permutation(&lists)) {
        in_order = take_partners(arena, &lists, align(arena, labels.a, labels.b));
        pair_gaps(&lists);
    }
    if (!in_order)
        tell(differ, a, b, true);
    for (size_t i = 0; i < labels.a.count; i++)
        compare_item(differ, &lists, i, lists.partners[i]);
    for (size_t j = 0; j < labels.b.count; j++)
        if (!lists.taken[j])
            compare_item(differ, &lists, NO_PARTNER, j);
    table_free(&lists.repeated);
}

/* Whether nothing at this site is as good as an empty map or list, so that what the other side
 * holds can be told part by part. */
static bool stands_for_empty(const Differ *differ, const Site *absent, const Value *other) {
    if (absent->value || !absent->key.data || !(list_count(other) + map_count(other)))
        return false;
    const Value *default_value = site_default(differ->arena, absent);
    if (default_value)
        return default_value->type == other->type && value_is_zero(default_value);
    return other->type == VALUE_LIST || site_has_flag(absent, ZERO_IS_ABSENT) ||
           site_is(absent, SCHEMA_MAP);
}

static void compare(const Differ *differ, const Site *a, const Site *b) {
    const Value *either = a->value ? a->value : b->value;
    bool on_both = a->value && b->value;
    bool has_parts = on_both ? a->value->type == b->value->type && either->type >= VALUE_LIST
                             : stands_for_empty(differ, a->value ? b : a, either);
    if (has_parts && either->type == VALUE_MAP) {
        compare_members(differ, a, b);
        return;
    }
    if (value_equal(a->value, b->value))
        return;
    ItemLabels labels = has_parts ? item_labels(differ->arena, a, b) : (ItemLabels){0};
    if (has_parts && (on_both || labels.keyed))
        compare_items(differ, a, b, labels);
    else
        tell(differ, a, b, false);
}

void tree_diff(Arena *scratch, const Site *a, const Site *b, DifferenceListener *listener,
               void *context) {
    compare(&(Differ){scratch, listener, context}, a, b);
}
