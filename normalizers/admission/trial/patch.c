/* A client-side apply. */
#include "normalizers/admission/trial/entry.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/argocd/three_way.h"

static const Value *key_of(const Site *list, const Value *item) {
    const char *const *keys = site_schema(list)->keys;
    return keys ? map_get(item, keys[0]) : item;
}

static size_t count_key(const Site *list, const Value *items, size_t end, const Value *key) {
    size_t count = 0;
    for (size_t i = 0; key && i < end; i++)
        count += value_equal(key_of(list, items->items[i]), key);
    return count;
}

/* A patch cannot add a second item with the same key to a list. `before` is the object that was
 * patched, or its part. */
static void drop_added_twins(const Site *site, const Value *before) {
    Value *now = site->value;
    for (size_t i = 0; map_count(before) && i < map_count(now); i++) {
        Site member = site_child(site, i);
        drop_added_twins(&member, map_find(before, member.key));
    }
    if (!list_count(before) || !list_count(now) || !site_has_flag(site, PATCH_MERGES))
        return;
    for (size_t i = 0; i < now->count; i++) {
        Site item = site_child(site, i);
        const Value *key = key_of(site, item.value);
        size_t earlier = count_key(site, now, i, key);
        if (earlier && earlier >= count_key(site, before, before->count, key))
            item.value->marks |= MARK_GONE;
        for (size_t j = 0; j < before->count; j++)
            if (value_equal(key_of(site, before->items[j]), key))
                drop_added_twins(&item, before->items[j]);
    }
    value_sweep(now);
}

const char *patch_as_kubectl(Trial *trial, const Entry *entry, Value *live) {
    Arena *arena = &trial->arena;
    Value *wanted = value_copy(arena, entry->new);
    Policy policy = engine_policy(trial->options->engine, PROFILE_AS_WRITTEN);
    Error unused;
    Canon canon;
    canon_open(&canon, &policy, arena, live, (Location){0}, &unused);
    if (!has_go_type(&canon) || entry->definition) {
        three_way_json(arena, entry->old, wanted, live);
        return NULL;
    }
    const Value *before = value_copy(arena, live);
    const char *key = three_way_strategic(arena, entry->old, wanted, &canon.root);
    drop_added_twins(&canon.root, before);
    return key;
}
