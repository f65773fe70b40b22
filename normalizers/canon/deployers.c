#include "normalizers/canon/deployers.h"

#include "normalizers/canon/managed_fields.h"

bool manager_wrote_stamp(const Manager *manager) {
    return map_get(map_dig(manager->fields, "f:metadata.f:annotations"), "f:" STAMP_ANNOTATION);
}

/* The values are compared as they were written. A controller that writes an object back comes to
 * own what it respells, such as 1h0m0s for 1h, and that shows nothing. Nor does an item's key,
 * which belongs to everyone who owns a part of the item. */
static void count_if_from_git(void *context, const ManagedValue *managed) {
    const Value *value = managed->value;
    size_t *count = context;
    bool is_empty = value->type >= VALUE_LIST && !value->count;
    *count += managed->is_owned && !managed->has_owned_parts && !is_empty &&
              !(value->marks & MARK_KEY) && value_equal(value, managed->counterpart);
}

static size_t count_values_from_git(const Canon *live, const Manager *manager) {
    size_t count = 0;
    managed_fields_visit(live->arena, manager->fields, live->root.value, live->other->root.value,
                         count_if_from_git, &count);
    return count;
}

static bool may_deploy(const Manager *manager) {
    return !manager->through_subresource && !text_starts(manager->name, "kube-") &&
           !text_is(manager->name, "kubelet");
}

/* Server-side apply owns all that it sends, so one value of git's gives a deploy tool away. A plain
 * update owns only what it changed, and git may since have copied that, so it takes a good share.
 * If nobody owns any of git's values, as when git has none left, whoever applies is the one. */
static void find_by_values(const Canon *live, Manager *managers) {
    size_t *counts = arena_array(live->arena, live->manager_count, sizeof(size_t));
    size_t most = 0;
    bool has_client = false;
    for (size_t i = 0; i < live->manager_count; i++) {
        counts[i] = may_deploy(&managers[i]) ? count_values_from_git(live, &managers[i]) : 0;
        most = counts[i] > most ? counts[i] : most;
        has_client |= !managers[i].controller;
    }
    for (size_t i = 0; i < live->manager_count; i++) {
        bool is_deployer = managers[i].applies ? counts[i] || (!most && !has_client)
                                               : counts[i] && 2 * counts[i] >= most;
        if (is_deployer && may_deploy(&managers[i]))
            managers[i].controller = false;
    }
}

void deployers_find(const Canon *live, Manager *managers) {
    bool has_candidate = false;
    for (size_t i = 0; i < live->manager_count; i++) {
        managers[i].controller &= !manager_wrote_stamp(&managers[i]);
        has_candidate |= managers[i].controller && may_deploy(&managers[i]);
    }
    if (has_candidate && live->other && !live->is_desired)
        find_by_values(live, managers);
}
