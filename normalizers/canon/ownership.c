#include "normalizers/canon/ownership.h"

#include "normalizers/canon/deployers.h"
#include "normalizers/canon/managed_fields.h"
#include "normalizers/rules/rules.h"
#include "src/match/glob.h"

typedef struct {
    Canon *canon;
    uint8_t number; /* one more than its index among the managers */
    unsigned marks;
} Owner;

static bool matches_any(Text name, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (glob_constant_matches(*patterns, name))
            return true;
    return false;
}

static const char *const deploy_tools[] = {"kubectl*", "argocd*", "helm*", "kustomize-controller",
                                           NULL};

bool ownership_is_controller(Text name) {
    static const char *const controllers[] = {"kube-apiserver", "kube-scheduler",
                                              "kubelet",        "manager",
                                              "cert-manager-*", "*-controller",
                                              "*-operator",     "*controller-manager",
                                              "*injector",      NULL};
    return matches_any(name, controllers) && !matches_any(name, deploy_tools);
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
        deployers_find(canon, managers);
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
    return !manager->controller && (matches_any(manager->name, deploy_tools) ||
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
