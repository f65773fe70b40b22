#include "normalizers/drift/excuse.h"

#include "normalizers/ownership.h"
#include "src/diff/items.h"

/* One walk over a live object, beside what the desired side says at each place. */
typedef struct {
    Canon *live;
    bool knows_desired;
    bool by_rule; /* it excuses trusted managers, rather than controllers and the cluster */
    ExcuseListener *listener;
    void *context;
    size_t count;
} Excuser;

/* Whether its parts have owners of their own. A manager that applied an empty map of labels is on
 * record just as one that owns a map whole, so the usual ones are told by name. */
static bool is_piecemeal(const Site *site) {
    static const char *const maps[] = {"annotations", "data", "labels", NULL};
    return (site->value->marks & MARK_GRANULAR) ||
           (site_is(site, SCHEMA_MAP) && !site_schema(site)->custom && text_among(site->key, maps));
}

static bool is_unchosen(const Value *value) {
    return (value->marks & (MARK_ASSIGNED | MARK_CHOSEN)) == MARK_ASSIGNED;
}

/* If all of the value belongs to managers that this walk excuses, returns a part that names one. */
static const Value *excused_holder(const Excuser *excuser, const Site *site) {
    unsigned marks = site->value->marks;
    bool is_theirs = marks & (excuser->by_rule ? MARK_TRUSTED : MARK_CONTROLLER);
    if ((marks & MARK_CLIENT) && !(excuser->by_rule && is_theirs))
        return NULL;
    const Value *holder = is_theirs ? site->value : NULL;
    for (size_t i = 0; is_piecemeal(site) && i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (is_unchosen(child.value) ||
            value_equal(child.value, site_default(excuser->live->arena, &child)))
            continue;
        const Value *part = excused_holder(excuser, &child);
        if (!part)
            return NULL;
        holder = holder ? holder : part;
    }
    return holder;
}

/* An address or node port of "" or 0 asks the cluster for one. Server-side apply then records the
 * applier as the owner of what the cluster picked. */
static bool is_assigned(const Excuser *excuser, const Site *live, const Value *wanted) {
    static const char *const may_be_blank[] = {"clusterIP", "healthCheckNodePort", "nodePort",
                                               NULL};
    if (!(live->value->marks & MARK_ASSIGNED))
        return false;
    if (value_is_set(wanted) && !(value_is_zero(wanted) && text_among(live->key, may_be_blank)))
        return false;
    const Manager *owner = ownership_manager(excuser->live, ownership_holder(live));
    return is_unchosen(live->value) || (wanted && owner && owner->applies);
}

static void excuse(Excuser *excuser, const Site *site, const Value *holder) {
    if (excuser->listener)
        excuser->listener(excuser->context, site, ownership_manager(excuser->live, holder));
    site->value->marks |= MARK_GONE;
    excuser->count++;
}

static void walk(Excuser *excuser, const Site *live, const Site *desired);

static void judge(Excuser *excuser, const Site *live, const Site *desired) {
    bool is_set = value_is_set(desired->value);
    if (!excuser->by_rule && is_assigned(excuser, live, desired->value)) {
        excuse(excuser, live, NULL);
        return;
    }
    bool is_disputed =
        excuser->by_rule && !is_piecemeal(live) && !value_equal(live->value, desired->value);
    const Value *holder = !is_set || is_disputed ? excused_holder(excuser, live) : NULL;
    if (holder) {
        excuse(excuser, live, holder);
        if (is_set)
            desired->value->marks |= MARK_GONE;
    } else if (live->key.data || is_set || !excuser->knows_desired) {
        /* An item that git lacks is reported whole, so nothing is taken out of it. */
        walk(excuser, live, desired);
    }
}

static void walk_members(Excuser *excuser, const Site *live, const Site *desired) {
    for (size_t i = 0; i < live->value->count; i++) {
        Site member = site_child(live, i);
        Site wanted = site_member(desired, member.key);
        /* A value that normalizing dropped, such as a default, was set all the same. */
        if (!wanted.value && desired->value && !excuser->by_rule)
            wanted.value = map_find(desired->value->dropped, member.key);
        judge(excuser, &member, &wanted);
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
    for (size_t i = 0; i < live.value->count; i++) {
        Site item = site_item(&live, i);
        Site wanted = site_item(&desired, partners[i]);
        judge(excuser, &item, &wanted);
    }
}

/* A map or list that is left empty then goes, as after an ignore rule. */
static void sweep(Value *parent, bool may_go) {
    if (!list_count(parent) && !map_count(parent))
        return;
    value_sweep(parent);
    parent->marks |= may_go ? MARK_SIFTED : 0U;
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
    Excuser excuser = {live, desired != NULL, false, listener, context, 0};
    walk(&excuser, &live->root, desired ? &desired->root : &(Site){0});
    return !excuser.count || canon_reduce(live);
}

void excuse_trusted(Canon *live, Canon *desired, ExcuseListener *listener, void *context) {
    Excuser excuser = {live, true, true, listener, context, 0};
    if (live->manager_count)
        walk(&excuser, &live->root, &desired->root);
}
