#include "normalizers/canon/ownership.h"

#include "normalizers/canon/managed_fields.h"
#include "normalizers/rules/rules.h"

typedef struct {
    Canon *canon;
    uint8_t number; /* one more than its index among the managers */
    unsigned marks;
} Owner;

bool ownership_has_controller(const Value *object) {
    const Value *owners = map_dig(object, "metadata.ownerReferences");
    for (size_t i = 0; i < list_count(owners); i++)
        if (value_is_true(map_get(owners->items[i], "controller")))
            return true;
    return false;
}

const Manager *ownership_manager(const Canon *canon, const Value *holder) {
    return holder && holder->owner ? &canon->managers[holder->owner - 1] : NULL;
}

static void mark_owner(void *context, const ManagedValue *managed) {
    const Owner *owner = context;
    Value *value = managed->value;
    value->marks |= managed->has_owned_parts ? MARK_GRANULAR : 0U;
    if (!managed->is_owned)
        return;
    const Manager *rival = ownership_manager(owner->canon, value);
    const Manager *manager = &owner->canon->managers[owner->number - 1];
    bool is_rival_controller = manager_is(rival, ROLE_CONTROLLER);
    if (!rival || (is_rival_controller != (manager->role == ROLE_CONTROLLER)
                       ? is_rival_controller
                       : text_compare(manager->time, rival->time) >= 0))
        value->owner = owner->number;
    value->marks |= owner->marks;
}

static bool counts_as_controller(const Canon *canon, const Manager *manager) {
    return manager->role == ROLE_CONTROLLER &&
           (!manager->is_controller_since_v3 || canon->records_dropped ||
            canon->policy->hash_version >= 3);
}

void ownership_mark(Canon *canon) {
    size_t count = list_count(canon->managed_fields);
    /* With more managers than a node can name, nothing is owned, and so nothing is excused. */
    if (canon->managers || !count || count > UINT8_MAX)
        return;
    Manager *managers = roles_find(canon);
    canon->managers = managers;
    canon->manager_count = count;
    for (size_t i = 0; i < count; i++) {
        bool is_controller = counts_as_controller(canon, &managers[i]);
        Owner owner = {canon, (uint8_t)(i + 1), is_controller ? MARK_CONTROLLER : MARK_CLIENT};
        if (canon->records_dropped && rules_ignore_manager(canon, managers[i].name))
            owner.marks |= MARK_TRUSTED;
        else if (!is_controller)
            owner.marks |= MARK_UNTRUSTED;
        managed_fields_visit(canon->arena, managers[i].fields, canon->root.value, NULL, mark_owner,
                             &owner);
    }
}

const Value *ownership_holder(const Site *site) {
    if (site->value && site->value->owner)
        return site->value;
    for (const Site *above = site->parent; above; above = above->parent) {
        if (above->value && (above->value->marks & MARK_GRANULAR))
            break;
        if (above->value && above->value->owner)
            return above->value;
    }
    return NULL;
}

const Manager *ownership_find(Canon *canon, const Site *site) {
    ownership_mark(canon);
    return ownership_manager(canon, ownership_holder(site));
}

bool ownership_is_by_hand(Canon *canon, const Site *site) {
    return canon->live && roles_may_include_person(canon->managed_fields) &&
           manager_is(ownership_find(canon, site), ROLE_PERSON);
}
