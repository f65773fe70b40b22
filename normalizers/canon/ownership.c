#include "normalizers/canon/ownership.h"

#include "normalizers/canon/managed_fields.h"
#include "normalizers/rules/rules.h"
#include "src/match/glob.h"

typedef struct {
    Canon *canon;
    uint8_t number; /* one more than its index among the managers */
    unsigned marks;
} Owner;

bool ownership_is_controller(Text name) {
    static const char *const controllers[] = {"kube-apiserver", "kube-scheduler",
                                              "kubelet",        "manager",
                                              "cert-manager-*", "*-controller",
                                              "*-operator",     "*controller-manager",
                                              "*injector",      NULL};
    for (const char *const *pattern = controllers; *pattern; pattern++)
        if (glob_constant_matches(*pattern, name))
            return !deployers_have_manager(name);
    return false;
}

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
    if (!rival ||
        (rival->controller != manager->controller ? rival->controller
                                                  : text_compare(manager->time, rival->time) >= 0))
        value->owner = owner->number;
    value->marks |= owner->marks;
}

static Manager read_manager(const Canon *canon, const Value *entry) {
    Text name = map_text(entry, "manager");
    return (Manager){
        .name = name,
        .time = map_text(entry, "time"),
        .api_version = map_text(entry, "apiVersion"),
        .fields = managed_field_set(canon->arena, entry),
        .applies = text_is(map_text(entry, "operation"), "Apply"),
        .through_subresource = map_text(entry, "subresource").size > 0,
        .controller = ownership_is_controller(name) || rules_name_controller(canon, name),
    };
}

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

/* The manager that wrote the stamp, or what git sets, is the deploy tool whatever its name. What it
 * left behind is drift, so it must not count as a controller. */
static void find_deploy_tools(const Canon *live, Manager *managers) {
    bool has_candidate = false;
    for (size_t i = 0; i < live->manager_count; i++) {
        managers[i].controller &= !manager_wrote_stamp(&managers[i]);
        has_candidate |= managers[i].controller && may_deploy(&managers[i]);
    }
    if (has_candidate && live->other && !live->is_desired)
        find_by_values(live, managers);
}

void ownership_mark(Canon *canon) {
    size_t count = list_count(canon->managed_fields);
    /* With more managers than a node can name, nothing is owned, and so nothing is excused. */
    if (canon->managers || !count || count > UINT8_MAX)
        return;
    Manager *managers = arena_array(canon->arena, count, sizeof(Manager));
    canon->managers = managers;
    canon->manager_count = count;
    for (size_t i = 0; i < count; i++)
        managers[i] = read_manager(canon, canon->managed_fields->items[i]);
    if (canon->records_dropped)
        find_deploy_tools(canon, managers);
    for (size_t i = 0; canon->sharing_manager && i < count; i++)
        managers[i].controller = !text_is(managers[i].name, canon->sharing_manager);
    for (size_t i = 0; i < count; i++) {
        Owner owner = {canon, (uint8_t)(i + 1),
                       managers[i].controller ? MARK_CONTROLLER : MARK_CLIENT};
        if (canon->records_dropped && rules_ignore_manager(canon, managers[i].name))
            owner.marks |= MARK_TRUSTED;
        else if (!managers[i].controller)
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

bool ownership_is_by_hand(const Manager *manager) {
    /* A console in a browser writes under the first word of its user agent. */
    static const char *const editors[] = {"kubectl-edit",  "kubectl-patch", "kubectl-annotate",
                                          "kubectl-label", "kubectl-set",   "k9s",
                                          "curl",          "Mozilla",       NULL};
    return manager && text_among(manager->name, editors);
}

static bool deploys(const Manager *manager) {
    return !manager->controller && (deployers_have_manager(manager->name) ||
                                    (manager->applies && ownership_is_controller(manager->name)));
}

static bool has_part_by_hand(const Canon *canon, const Value *value) {
    bool found = ownership_is_by_hand(ownership_manager(canon, value));
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = has_part_by_hand(canon, value->items[i]);
    for (size_t i = 0; !found && i < map_count(value); i++)
        found = has_part_by_hand(canon, value->members[i].value);
    return found;
}

/* What a webhook appends to a list that is owned as one piece belongs to whoever sent the list. */
bool ownership_shows_client_added(const Canon *canon, const Site *item) {
    const Value *holder = ownership_holder(item);
    const Manager *owner = ownership_manager(canon, holder);
    return ownership_is_by_hand(owner) || (owner && holder == item->value && deploys(owner)) ||
           has_part_by_hand(canon, item->value);
}
