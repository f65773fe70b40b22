#include "normalizers/canon/roles.h"

#include "normalizers/canon/managed_fields.h"
#include "normalizers/deployers/deployers.h"
#include "normalizers/rules/rules.h"
#include "normalizers/schema/last_applied.h"
#include "src/match/glob.h"

/* The server files under this name all that an object held when it had no managedFields. */
#define EARLIER_WRITERS "before-first-apply"

bool roles_name_controller(Text name) {
    static const char *const controllers[] = {"kube-apiserver", "kube-scheduler",
                                              "kubelet",        "manager",
                                              "cert-manager-*", "*-controller",
                                              "*-operator",     "*controller-manager",
                                              "*injector",      NULL};
    for (const char *const *pattern = controllers; *pattern; pattern++)
        if (glob_constant_matches(*pattern, name))
            return !deployer_named(name);
    return false;
}

/* A console in a browser writes under the first word of its user agent. */
static bool names_editor(Text name) {
    static const char *const editors[] = {"k9s", "curl", "Mozilla", NULL};
    static const char *const appliers[] = {"kubectl-client-side-apply", "kubectl-create",
                                           "kubectl-last-applied", NULL};
    return text_among(name, editors) ||
           (text_starts(name, "kubectl-") && !text_among(name, appliers));
}

bool roles_may_include_person(const Value *entries) {
    for (size_t i = 0; i < list_count(entries); i++) {
        Text name = map_text(entries->items[i], "manager");
        const Deployer *tool = deployer_named(name);
        if (names_editor(name) || (tool ? tool->also_patches : !roles_name_controller(name)))
            return true;
    }
    return false;
}

bool manager_owns_annotation(const Manager *manager, const char *key) {
    const Value *owned = map_dig(manager->fields, "f:metadata.f:annotations");
    for (size_t i = 0; i < map_count(owned); i++)
        if (text_starts(owned->members[i].key, "f:") &&
            text_is(text_from(owned->members[i].key, 2), key))
            return true;
    return false;
}

static void give_role(Manager *manager, Role role, Basis basis) {
    manager->role = role;
    manager->basis = basis;
}

static Manager read_manager(Arena *arena, const Value *entry) {
    Text name = map_text(entry, "manager");
    Manager manager = {.name = name,
                       .time = map_text(entry, "time"),
                       .api_version = map_text(entry, "apiVersion"),
                       .fields = managed_field_set(arena, entry),
                       .applies = text_is(map_text(entry, "operation"), "Apply"),
                       .through_subresource = map_text(entry, "subresource").size > 0,
                       .role = ROLE_PERSON};
    /* `kubectl scale` writes under the same name as `kubectl apply --server-side`. */
    if (names_editor(name) || (text_is(name, "kubectl") && manager.through_subresource))
        give_role(&manager, ROLE_PERSON, BASIS_NAME);
    else if (deployer_named(name) || text_is(name, EARLIER_WRITERS))
        give_role(&manager, ROLE_DEPLOYER, BASIS_NAME);
    else if (roles_name_controller(name))
        give_role(&manager, ROLE_CONTROLLER, BASIS_NAME);
    return manager;
}

static bool is_undecided(const Manager *manager) {
    return manager->role == ROLE_CONTROLLER || manager->basis == BASIS_NONE;
}

static bool owns_ca_bundle(const Value *fields) {
    bool found = map_get(fields, "f:caBundle");
    for (size_t i = 0; !found && i < map_count(fields); i++)
        found = owns_ca_bundle(fields->members[i].value);
    return found;
}

/* A manager is named after its program. Many operators have one of these names, but so may any
 * script, which would hold no finalizer and serve no webhook. */
static Basis shows_operator(const Manager *manager) {
    static const char *const generic[] = {"app", "controller", "operator", "webhook", NULL};
    if (map_count(map_get(manager->fields, "f:status")))
        return BASIS_STATUS;
    return (text_among(manager->name, generic) || text_ends(manager->name, "-webhook")) &&
                   (map_dig(manager->fields, "f:metadata.f:finalizers") ||
                    owns_ca_bundle(manager->fields))
               ? BASIS_NAME
               : BASIS_NONE;
}

/* A manager has an entry for each operation and subresource, and what one shows holds for all. */
static void find_operators(Manager *managers, size_t count) {
    for (const Manager *writer = managers; writer != END_OF(managers, count); writer++) {
        Basis basis = shows_operator(writer);
        for (Manager *each = managers; each != END_OF(managers, count); each++) {
            if (basis <= each->basis || !is_undecided(each) ||
                !text_equal(each->name, writer->name))
                continue;
            each->is_controller_since_v3 |= each->role == ROLE_PERSON;
            give_role(each, ROLE_CONTROLLER, basis);
        }
    }
}

/* Terraform beside Flux is someone's patch to an object that Flux deploys. */
static void find_patchers(Manager *managers, size_t count) {
    bool has_other_tool = false;
    for (size_t i = 0; i < count; i++) {
        const Deployer *tool = deployer_named(managers[i].name);
        has_other_tool |= managers[i].role == ROLE_DEPLOYER && tool && !tool->also_patches;
    }
    for (size_t i = 0; has_other_tool && i < count; i++) {
        const Deployer *tool = deployer_named(managers[i].name);
        if (tool && tool->also_patches)
            give_role(&managers[i], ROLE_PERSON, BASIS_NONE);
    }
}

Manager *roles_read(Arena *arena, const Value *entries) {
    size_t count = list_count(entries);
    Manager *managers = arena_array(arena, count, sizeof(Manager));
    for (size_t i = 0; i < count; i++)
        managers[i] = read_manager(arena, entries->items[i]);
    find_operators(managers, count);
    find_patchers(managers, count);
    return managers;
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

static size_t count_values_from(const Canon *live, const Manager *manager, const Value *git) {
    size_t count = 0;
    managed_fields_visit(live->arena, manager->fields, live->root.value, git, count_if_from_git,
                         &count);
    return count;
}

static bool may_deploy(const Manager *manager) {
    return !manager->through_subresource && !text_starts(manager->name, "kube-") &&
           !text_is(manager->name, "kubelet");
}

/* Server-side apply owns all that it sends, so one value of git's gives a deploy tool away. A plain
 * update owns only what it changed, and git may since have copied that, so it takes a good share.
 * If nobody owns any of git's values, as when git has none left, whoever applies is the one. */
static void find_by_values(const Canon *live, Manager *managers, size_t count) {
    size_t *values = arena_array(live->arena, count, sizeof(size_t));
    size_t most = 0;
    bool has_client = false;
    for (size_t i = 0; i < count; i++) {
        if (may_deploy(&managers[i]))
            values[i] = count_values_from(live, &managers[i], live->other->root.value);
        most = values[i] > most ? values[i] : most;
        has_client |= !is_undecided(&managers[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bool is_deployer = managers[i].applies ? values[i] || (!most && !has_client)
                                               : values[i] && 2 * values[i] >= most;
        if (is_deployer && may_deploy(&managers[i]) && is_undecided(&managers[i]))
            give_role(&managers[i], ROLE_DEPLOYER, BASIS_VALUES);
    }
}

/* With no manifest at hand and no deploy tool on record, it is the stranger who wrote the most. */
static void find_by_share(const Canon *live, Manager *managers, size_t count) {
    Manager *author = NULL;
    size_t most = 0;
    for (size_t i = 0; i < count; i++)
        if (managers[i].role == ROLE_DEPLOYER && !text_is(managers[i].name, EARLIER_WRITERS))
            return;
    for (Manager *each = managers; each != END_OF(managers, count); each++) {
        size_t values = each->basis == BASIS_NONE && may_deploy(each)
                            ? count_values_from(live, each, live->root.value)
                            : 0;
        author = values > most ? each : author;
        most = values > most ? values : most;
    }
    if (author)
        give_role(author, ROLE_DEPLOYER, BASIS_VALUES);
}

Manager *roles_find(const Canon *live) {
    size_t count = list_count(live->managed_fields);
    Manager *managers = roles_read(live->arena, live->managed_fields);
    bool has_candidate = false;
    for (Manager *each = managers; each != END_OF(managers, count); each++) {
        if (is_undecided(each) && rules_name_controller(live, each->name)) {
            give_role(each, ROLE_CONTROLLER, BASIS_RULE);
            each->is_controller_since_v3 = false;
        }
        if (live->records_dropped && is_undecided(each) &&
            manager_owns_annotation(each, STAMP_ANNOTATION))
            give_role(each, ROLE_DEPLOYER, BASIS_VALUES);
        has_candidate |= is_undecided(each) && may_deploy(each);
    }
    if (has_candidate && live->other && !live->is_desired)
        find_by_values(live, managers, count);
    else if (has_candidate)
        find_by_share(live, managers, count);
    for (size_t i = 0; live->sharing_manager && i < count; i++)
        if (!text_is(managers[i].name, live->sharing_manager))
            give_role(&managers[i], ROLE_CONTROLLER, BASIS_RULE);
    return managers;
}
