#include "normalizers/compare/excuse.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/compare/privilege.h"
#include "normalizers/rules/implied.h"
#include "normalizers/rules/rules.h"
#include "src/base/table.h"
#include "src/diff/items.h"

typedef struct Excuser Excuser;
typedef void Judge(Excuser *excuser, const Site *live, const Site *desired);

/* One walk over a live object, beside what the desired side says at each place. */
struct Excuser {
    Canon *live;
    Judge *judge;
    bool knows_desired;
    bool by_rule; /* it excuses trusted managers, rather than controllers and the cluster */
    ExcuseListener *listener;
    void *context;
    size_t count;
};

/* Whether its parts have owners of their own. A manager that applied an empty map of labels is on
 * record just as one that owns a map whole, so the usual ones are told by name. */
static bool is_piecemeal(const Site *site) {
    static const char *const maps[] = {"annotations", "data", "labels", NULL};
    return (site->value->marks & MARK_GRANULAR) ||
           (site_is(site, SCHEMA_MAP) && !site_schema(site)->custom && text_among(site->key, maps));
}

static bool is_excused_owner(const Excuser *excuser, const Value *value) {
    return excuser->by_rule ? value->marks & MARK_TRUSTED
                            : (value->marks & (MARK_CONTROLLER | MARK_CLIENT)) == MARK_CONTROLLER;
}

/* Server-side apply owns the members of a map and not the map, which outlasts those that were
 * dropped as empty or as defaults. */
static const Value *holder_of_dropped(const Excuser *excuser, const Value *map) {
    const Value *holder = NULL;
    for (size_t i = 0; i < map_count(map->dropped); i++) {
        const Value *member = map->dropped->members[i].value;
        if (is_excused_owner(excuser, member))
            holder = member;
        else if (member->owner)
            return NULL;
    }
    return holder;
}

static bool needs_more_than_name(const Excuser *excuser, const Site *site) {
    return !excuser->by_rule &&
           ownership_manager(excuser->live, site->value)->basis == BASIS_NAME &&
           privilege_touches(site);
}

/* If all of the value belongs to managers that this walk excuses, returns a part that names one. */
static const Value *excused_holder(const Excuser *excuser, const Site *site) {
    bool is_theirs = is_excused_owner(excuser, site->value);
    if (is_theirs ? needs_more_than_name(excuser, site) : site->value->marks & MARK_CLIENT)
        return NULL;
    const Value *holder = is_theirs ? site->value : NULL;
    for (size_t i = 0; is_piecemeal(site) && i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (ownership_is_unchosen(child.value) ||
            value_equal(child.value, site_default(excuser->live->arena, &child)))
            continue;
        const Value *part = excused_holder(excuser, &child);
        if (!part)
            return NULL;
        holder = holder ? holder : part;
    }
    return holder ? holder : holder_of_dropped(excuser, site->value);
}

/* An address, node port or volume of "" or 0 asks the cluster for one. Server-side apply then
 * records the applier as the owner of what the cluster picked. */
static bool is_assigned(const Excuser *excuser, const Site *live, const Value *wanted) {
    if (!(live->value->marks & MARK_ASSIGNED))
        return false;
    if (value_is_set(wanted) && !(value_is_zero(wanted) && site_has_flag(live, ZERO_IS_ABSENT)))
        return false;
    const Manager *owner = ownership_manager(excuser->live, ownership_holder(live));
    return ownership_is_unchosen(live->value) || (wanted && owner && owner->applies);
}

static const char *reason_for(const Excuser *excuser, const Manager *owner) {
    if (!owner)
        return "git leaves it to the cluster";
    if (excuser->by_rule)
        return "a rule ignores this manager";
    if (owner->basis == BASIS_STATUS)
        return "a controller, since it writes the status";
    return owner->basis == BASIS_RULE ? "a controller, by a rule" : "a controller, by its name";
}

static void excuse(Excuser *excuser, const Site *site, const Value *holder) {
    const Manager *owner = ownership_manager(excuser->live, holder);
    if (excuser->listener)
        excuser->listener(excuser->context, site, owner, reason_for(excuser, owner));
    site->value->marks |= MARK_GONE;
    excuser->count++;
}

static void walk(Excuser *excuser, const Site *live, const Site *desired);

/* An item that git lacks is reported whole, so nothing is taken out of it. */
static void look_inside(Excuser *excuser, const Site *live, const Site *desired) {
    if (live->key.data || value_is_set(desired->value) || !excuser->knows_desired)
        walk(excuser, live, desired);
}

static void judge_unasked(Excuser *excuser, const Site *live, const Site *desired) {
    if (is_assigned(excuser, live, desired->value)) {
        excuse(excuser, live, NULL);
        return;
    }
    const Value *holder = value_is_set(desired->value) ? NULL : excused_holder(excuser, live);
    if (holder)
        excuse(excuser, live, holder);
    else
        look_inside(excuser, live, desired);
}

/* To own an empty map is not to own what git wants in it. */
static bool is_one_piece(const Site *site) {
    return !is_piecemeal(site) && (site->value->type != VALUE_MAP || site->value->count);
}

static bool holds_mark(const Value *value, ValueMark mark) {
    bool found = (value->marks & mark) && !(value->marks & MARK_KEY);
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = holds_mark(value->items[i], mark);
    for (size_t i = 0; !found && i < map_count(value); i++)
        found = holds_mark(value->members[i].value, mark);
    return found;
}

static void judge_trusted(Excuser *excuser, const Site *live, const Site *desired) {
    bool is_set = value_is_set(desired->value);
    /* As in Argo CD, a value that git has dropped is drift while the deploy tool still owns it. */
    bool is_disputed = is_set ? is_one_piece(live) && !value_equal(live->value, desired->value)
                              : !holds_mark(live->value, MARK_UNTRUSTED);
    const Value *holder = is_disputed ? excused_holder(excuser, live) : NULL;
    if (!holder) {
        look_inside(excuser, live, desired);
        return;
    }
    excuse(excuser, live, holder);
    if (desired->value)
        desired->value->marks |= MARK_GONE;
}

/* A chart ships a certificate that it can't know as nothing, or as a newline or `\n` in base64. */
static bool is_certificate_placeholder(const Site *site) {
    static const char *const fields[] = {"ca.crt", "caBundle", "tls.crt", "tls.key", NULL};
    static const char *const blanks[] = {"", "Cg==", "XG4=", NULL};
    return site->value->type == VALUE_STRING && site->key.data && text_among(site->key, fields) &&
           text_among(value_text(site->value), blanks);
}

static void judge_null(Excuser *excuser, const Site *live, const Site *desired) {
    if (value_is_set(desired->value) && !is_certificate_placeholder(desired)) {
        walk(excuser, live, desired);
    } else if (desired->value && live->key.data && value_is_set(live->value) &&
               excused_holder(excuser, live)) {
        desired->value->marks |= MARK_GONE;
        value_sweep(desired->parent->value);
    }
}

/* Whether git spells out a default that the live struct's other members have ruled out, as
 * `hostPath` rules out `emptyDir: {}`. Excusing those would make it the default again. */
static bool displaces_default(Arena *arena, const Site *live, const Site *desired) {
    const Value *dropped = desired->value ? desired->value->dropped : NULL;
    for (size_t i = 0; i < map_count(dropped); i++) {
        Site wanted = site_member(desired, dropped->members[i].key);
        Site actual = site_member(live, wanted.key);
        if (actual.value || !actual.field || !actual.field->computed ||
            !value_is_set(dropped->members[i].value))
            continue;
        const Value *default_value = site_default(arena, &wanted);
        if (default_value && !value_equal(default_value, site_default(arena, &actual)))
            return true;
    }
    return false;
}

static void walk_members(Excuser *excuser, const Site *live, const Site *desired) {
    bool displaces = displaces_default(excuser->live->arena, live, desired);
    for (size_t i = 0; i < live->value->count; i++) {
        Site member = site_child(live, i);
        Site wanted = site_member(desired, member.key);
        /* A value that normalizing dropped, such as a default, was set all the same. */
        if (!wanted.value && desired->value && !excuser->by_rule)
            wanted.value = map_find(desired->value->dropped, member.key);
        if (wanted.value || !displaces || (member.value->marks & MARK_ASSIGNED))
            excuser->judge(excuser, &member, &wanted);
    }
}

/* With no CRD at hand, managedFields still shows which members identify a list's items. */
static const Field *keyed_field(Arena *arena, const Site *list) {
    const Schema *known = site_schema(list);
    const Value *first = list->value->items[0];
    if ((known && known->keys) || !map_count(first))
        return list->field;
    const char **keys = arena_array(arena, first->count + 1, sizeof(const char *));
    for (size_t i = 0, count = 0; i < first->count; i++)
        if (first->members[i].value->marks & MARK_KEY)
            keys[count++] = arena_text(arena, first->members[i].key).data;
    if (!keys[0])
        return list->field;
    Schema *schema = ARENA_NEW(arena, Schema);
    Field *field = ARENA_NEW(arena, Field);
    *schema = known ? *known : (Schema){.type = SCHEMA_FREE, .element.schema = &free_schema};
    schema->keys = keys;
    field->schema = schema;
    return field;
}

static void walk_items(Excuser *excuser, const Site *live_list, const Site *desired_list) {
    Arena *arena = excuser->live->arena;
    Site live = *live_list;
    Site desired = *desired_list;
    live.field = desired.field = keyed_field(arena, live_list);
    ItemLabels labels = item_labels(arena, &live, &desired);
    const size_t *partners = align_unordered(arena, labels.a, labels.b);
    Table in_git = {0};
    for (size_t i = 0; i < labels.b.count; i++)
        table_put(&in_git, labels.b.items[i], desired.value);
    for (size_t i = 0; i < live.value->count; i++) {
        Site item = site_item(&live, i);
        Site wanted = site_item(&desired, partners[i]);
        /* A second item under a key that git sets may override the first, as a variable does. */
        if (wanted.value || !table_get(&in_git, labels.a.items[i]))
            excuser->judge(excuser, &item, &wanted);
    }
    table_free(&in_git);
}

/* A map or list that is left empty then goes, as after an ignore rule. */
static void sweep(Value *parent, bool may_go) {
    if (!list_count(parent) && !map_count(parent))
        return;
    value_sweep(parent);
    parent->marks |= may_go ? MARK_SEARCHED : 0U;
}

static void walk(Excuser *excuser, const Site *live, const Site *desired) {
    size_t count_before = excuser->count;
    if (map_count(live->value))
        walk_members(excuser, live, desired);
    else if (list_count(live->value))
        walk_items(excuser, live, desired);
    if (excuser->count == count_before)
        return;
    sweep(live->value, excuser->by_rule || !value_is_set(desired->value));
    if (excuser->by_rule)
        sweep(desired->value, true);
}

bool excuse_values(Canon *live, const Canon *desired, ExcuseListener *listener, void *context) {
    Excuser excuser = {live, judge_unasked, desired != NULL, false, listener, context, 0};
    walk(&excuser, &live->root, desired ? &desired->root : &(Site){0});
    return !excuser.count || canon_reduce(live);
}

static bool holds_certificate_placeholder(const Site *site) {
    bool found = is_certificate_placeholder(site);
    for (size_t i = 0; !found && i < site_count(site); i++) {
        Site child = site_child(site, i);
        found = holds_certificate_placeholder(&child);
    }
    return found;
}

bool excuse_may_find_nulls(const Canon *desired) {
    return value_holds_empty(desired->root.value, VALUE_NULL) ||
           holds_certificate_placeholder(&desired->root);
}

void excuse_nulls(Canon *live, Canon *desired) {
    Excuser excuser = {.live = live, .judge = judge_null, .knows_desired = true};
    if (live->manager_count)
        walk(&excuser, &live->root, &desired->root);
}

static bool has_trusted_manager(const Canon *live) {
    for (size_t i = 0; i < live->manager_count; i++)
        if (rules_ignore_manager(live, live->managers[i].name))
            return true;
    return false;
}

void excuse_trusted(Canon *live, Canon *desired, ExcuseListener *listener, void *context) {
    Excuser excuser = {live, judge_trusted, true, true, listener, context, 0};
    if (!has_trusted_manager(live))
        return;
    Implied *of_live = implied_write(live);
    Implied *of_desired = implied_write(desired);
    walk(&excuser, &live->root, &desired->root);
    implied_withdraw(live, of_live);
    implied_withdraw(desired, of_desired);
}
