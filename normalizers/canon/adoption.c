#include "normalizers/canon/adoption.h"

#include "normalizers/canon/managed_fields.h"
#include "normalizers/canon/ownership.h"
#include "src/read/json.h"
#include "src/read/manifest.h"

typedef bool ManagerTest(const Manager *manager);

static bool wrote_owner(Arena *arena, const Value *entries, Text name) {
    for (size_t i = 0; i < list_count(entries); i++)
        if (text_equal(map_text(entries->items[i], "manager"), name) &&
            map_dig(managed_field_set(arena, entries->items[i]), "f:metadata.f:ownerReferences"))
            return true;
    return false;
}

/* An operator may copy its owner's annotations, or embed Helm, but it writes the owner reference
 * under the same name. */
static bool has_writer_beside_owner(const Value *entries, ManagerTest *test) {
    Arena arena = {0};
    bool found = false;
    for (size_t i = 0; !found && i < list_count(entries); i++) {
        const Value *entry = entries->items[i];
        Manager manager = {.name = map_text(entry, "manager"),
                           .applies = text_is(map_text(entry, "operation"), "Apply")};
        if (map_text(entry, "subresource").size || roles_name_controller(manager.name))
            continue;
        manager.fields = managed_field_set(&arena, entry);
        found = test(&manager) && !wrote_owner(&arena, entries, manager.name);
    }
    arena_free(&arena);
    return found;
}

static bool wrote_stamp(const Manager *manager) {
    return manager_owns_annotation(manager, STAMP_ANNOTATION);
}

/* Not `kubectl label` or `kubectl edit`, which leave a generated object generated. */
static bool sent_a_manifest(const Manager *manager) {
    return deployers_sent_manifest(manager->name, manager->applies) ||
           manager_owns_annotation(manager, LAST_APPLIED) || wrote_stamp(manager);
}

static bool was_last_applied_without_owner(const Value *object) {
    Text text = map_text(map_dig(object, "metadata.annotations"), LAST_APPLIED);
    Arena arena = {0};
    Error unused;
    Parse parse = {.arena = &arena, .error = &unused};
    const Value *applied = text.size ? json_parse(&parse, text, (Location){"", 1, 1}, NULL) : NULL;
    bool is_own = applied && text_equal(map_text(applied, "kind"), map_text(object, "kind")) &&
                  text_equal(manifest_name(applied), manifest_name(object)) &&
                  text_equal(manifest_namespace(applied), manifest_namespace(object)) &&
                  !ownership_has_controller(applied);
    arena_free(&arena);
    return is_own;
}

bool adoption_followed_deploy(const Value *object) {
    const Value *entries = map_dig(object, "metadata.managedFields");
    return list_count(entries) ? has_writer_beside_owner(entries, sent_a_manifest)
                               : was_last_applied_without_owner(object);
}

bool adoption_followed_stamp(const Value *object) {
    return has_writer_beside_owner(map_dig(object, "metadata.managedFields"), wrote_stamp);
}
