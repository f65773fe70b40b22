#include "normalizers/stamp/stamp_changes.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/secrets/conceal.h"
#include "src/diff/tree.h"

typedef struct {
    Changes *changes;
    const Canon *live;
    Text deployer;
    bool controllers; /* rather than people */
} Search;

static void add_change(const Search *search, const Site *site, const Manager *manager) {
    bool is_shown = manager && !site_count(site) && !conceal_covers(site);
    VECTOR_PUSH(*search->changes) = (Change){
        .path = conceal_path(search->live->arena, site, NULL),
        .sides[SIDE_FROM] = {.value = is_shown ? site->value : NULL,
                             .is_hidden = manager && !is_shown},
        .manager = manager ? manager->name : text_of(""),
        .time = manager ? manager->time : text_of(""),
    };
}

/* Names the innermost values that others own, but not the keys that a path shows anyway. */
static void find_written(const Search *search, const Site *site) {
    size_t before = search->changes->count;
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        find_written(search, &child);
    }
    const Manager *owner = ownership_manager(search->live, site->value);
    unsigned marks = site->value->marks;
    bool is_container = (marks & MARK_GRANULAR) && site->key.data && site_count(site);
    if (owner && (owner->role == ROLE_CONTROLLER) == search->controllers &&
        !text_equal(owner->name, search->deployer) && !is_container && !(marks & MARK_KEY) &&
        search->changes->count == before)
        add_change(search, site, owner);
}

static void note_removal(void *context, const Difference *difference) {
    if (!difference->b->value)
        add_change(context, difference->a, NULL);
}

/* Nobody owns what is gone, but a client-side apply leaves a copy of the manifest to compare. */
static void find_removed(Search *search) {
    const Canon *live = search->live;
    Error unused;
    Canon applied;
    if (!canon_normalize_last_applied(live, &applied, &unused))
        return;
    map_take(map_get(applied.root.value, "metadata"), "namespace"); /* no part of a stamp */
    tree_diff(live->arena, &applied.root, &live->root, note_removal, search);
}

const char *stamp_changes_find(Changes *changes, const Canon *live, const Sync *sync) {
    Search search = {changes, live, sync->manager, false};
    if (map_dig(live->root.value, "metadata.deletionTimestamp"))
        return "it is being deleted";
    find_removed(&search);
    if (!live->manager_count)
        return "pass --show-managed-fields to kubectl get, so that what controllers added is "
               "excused and changes are named";
    if (!sync->manager.size)
        return "managedFields does not show who applied the stamp";
    find_written(&search, &live->root);
    if (changes->count)
        return NULL;
    search.controllers = true;
    find_written(&search, &live->root);
    if (changes->count)
        return "a controller overwrote one of these, or a field was removed";
    return live->known ? "no other manager owns a field: one was removed, or changed on admission "
                         "or under the deploying manager's name"
                       : "no other manager owns a field: one was removed, changed on admission, or "
                         "filled in by a CRD that the stamp was made without";
}
