#include "normalizers/compare/evidence.h"

#include "normalizers/canon/helm_values.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/compare/privilege.h"
#include "normalizers/rules/ignore.h"
#include "src/diff/items.h"
#include "src/scalar/duration.h"
#include "src/value/quantity.h"

typedef struct {
    Canon *live;
    bool knows_desired;
    bool knows_all_owners; /* a value with no owner came from no client */
    bool passed_webhook;   /* its spec holds a value that neither a client nor the CRD gave it */
    const Manager *sender; /* whose client-side apply left the last-applied manifest, or NULL */
    ExcuseListener *listener;
    void *context;
    size_t count;
} Evidence;

/* One place in the live object, in git's manifest and in the last-applied one. */
typedef struct {
    Site live, desired, applied;
} Place;

/* A null, or a struct with nothing in it but more of the same. */
static bool is_blank(const Value *value) {
    for (size_t i = 0; i < map_count(value); i++)
        if (!is_blank(value->members[i].value))
            return false;
    return value->type == VALUE_NULL || value->type == VALUE_MAP;
}

/* Ownership that shows nothing */

static bool holds_blank(const Value *value) {
    bool found = false;
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = holds_blank(value->items[i]);
    for (size_t i = 0; !found && i < map_count(value); i++)
        found = is_blank(value->members[i].value) || holds_blank(value->members[i].value);
    return found;
}

static bool is_respelled_duration(const Value *value) {
    Buffer spelling = {0};
    bool found =
        text_ends(value_text(value), "m0s") && duration_respell(&spelling, value_text(value));
    buffer_free(&spelling);
    return found;
}

static void discount(const Canon *live, Value *value) {
    const Manager *owner = ownership_manager(live, value);
    bool is_whole_list = value->type == VALUE_LIST && !(value->marks & MARK_GRANULAR);
    if (owner && owner->basis != BASIS_RULE && !owner->applies &&
        (is_whole_list ? holds_blank(value) : is_respelled_duration(value)))
        value->marks &= (uint16_t)~MARK_CONTROLLER;
    /* Nobody else had written anything in a map that the controller made. */
    if (value->type == VALUE_MAP && manager_is(owner, ROLE_CONTROLLER))
        return;
    for (size_t i = 0; !is_whole_list && i < list_count(value); i++)
        discount(live, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        discount(live, value->members[i].value);
}

void evidence_discount_write_backs(Canon *live) {
    Value *spec = map_get(live->root.value, "spec");
    if (!live->builtin && live->manager_count && spec)
        discount(live, spec);
}

/* Values that git lacks */

static bool has_meaning(const Canon *live, const Site *site) {
    bool found = (site->value->marks & MARK_KEEP) || helm_values_hold(site) ||
                 (site->value->type == VALUE_MAP && ignore_empty_has_meaning(live, site));
    for (size_t i = 0; !found && i < site_count(site); i++) {
        Site child = site_child(site, i);
        found = has_meaning(live, &child);
    }
    return found;
}

static bool is_at(const Site *site, Text path) {
    for (; site->parent && site->key.data && path.size > site->key.size; site = site->parent) {
        size_t dot = path.size - site->key.size - 1;
        if (path.data[dot] != '.' || !text_equal(text_from(path, dot + 1), site->key))
            return false;
        path.size = dot;
    }
    return !site->parent && !path.size;
}

/* A CRD may give its scale subresource any field. Without the CRD, the usual names must do. */
static bool may_be_scaled(const Canon *live, const Site *site) {
    static const char *const names[] = {"instances", "replicaCount", "replicas", "size", NULL};
    const Kind *kind = canon_kind(live);
    if (kind && kind->scale_path)
        return is_at(site, text_of(kind->scale_path)) || is_at(site, text_of(".spec.replicas"));
    return site->value->type == VALUE_INT && text_among(site->key, names);
}

/* The server records no owner for what it writes to the metadata, such as a deletionTimestamp, nor
 * for a scale to zero or from it. */
static bool is_ownerless_anyway(const Canon *live, const Site *site) {
    static const char *const sets[] = {"annotations", "finalizers", "labels", NULL};
    const Site *parent = site->parent;
    if (parent->parent && !parent->parent->parent && text_is(parent->key, "metadata"))
        return !text_among(site->key, sets);
    return may_be_scaled(live, site);
}

/* A client-side apply is on record for the CRD's defaults too, and for all that admission puts into
 * a list of its own. With the CRD at hand, the defaults are gone already. */
static bool came_with_apply(const Evidence *evidence, const Site *site, const Value *holder) {
    const Site *section = site;
    while (section->parent->parent)
        section = section->parent;
    return site->key.data && !text_is(section->key, "metadata") &&
           (holder != site->value || !canon_kind(evidence->live));
}

static const char *reason_for_itself(const Evidence *evidence, const Site *site) {
    const Value *holder = ownership_holder(site);
    const Manager *owner = ownership_manager(evidence->live, holder);
    if (manager_is(owner, ROLE_CONTROLLER)) {
        bool is_container = (site->value->marks & MARK_GRANULAR) && site_count(site);
        bool is_filler =
            site->key.data && is_blank(site->value) && !has_meaning(evidence->live, site);
        return is_container || is_filler ? "an empty value from a controller's write" : NULL;
    }
    if (privilege_touches(site))
        return NULL;
    if (!owner)
        return evidence->knows_all_owners && !is_ownerless_anyway(evidence->live, site)
                   ? "nobody owns it, so admission added it"
                   : NULL;
    return owner == evidence->sender && came_with_apply(evidence, site, holder)
               ? "the last-applied manifest lacks it, so admission added it"
               : NULL;
}

/* Why neither git nor a person put the value there, or NULL if one of them may have. */
static const char *reason_for(const Evidence *evidence, const Site *site) {
    const char *reason = reason_for_itself(evidence, site);
    bool is_one_piece = site->value->owner && !(site->value->marks & MARK_GRANULAR);
    for (size_t i = 0; reason && !is_one_piece && i < map_count(site->value); i++) {
        Site member = site_child(site, i);
        reason = reason_for(evidence, &member) ? reason : NULL;
    }
    for (size_t i = 0;
         reason && (site->value->marks & MARK_GRANULAR) && i < list_count(site->value); i++) {
        Site item = site_item(site, i);
        reason = reason_for(evidence, &item) ? reason : NULL;
    }
    return reason;
}

static const Manager *owner_of(const Evidence *evidence, const Site *site) {
    return ownership_manager(evidence->live, ownership_holder(site));
}

static void announce(Evidence *evidence, const Site *site, const char *reason) {
    const Manager *owner = owner_of(evidence, site);
    if (evidence->listener)
        evidence->listener(evidence->context, site,
                           manager_is(owner, ROLE_CONTROLLER) ? owner : NULL, reason);
    evidence->count++;
}

/* A value that normalizing dropped, such as a default, was set all the same. */
static bool was_set(const Site *site) {
    const Value *parent = site->parent->value;
    return value_is_set(site->value) ||
           (site->key.data && parent && value_is_set(map_find(parent->dropped, site->key)));
}

/* Values that git has */

static bool is_resource_amount(const Site *site) {
    return text_is(site->parent->key, "limits") || text_is(site->parent->key, "requests");
}

/* Whether Go writes git's duration or quantity as the live value. A bare number is a quantity only
 * among a container's resources. */
static bool is_respelling(const Site *live, const Value *wanted) {
    Text actual = value_text(live->value);
    Buffer spelling = {0};
    bool is_quantity =
        actual.size && (actual.data[actual.size - 1] > '9' || is_resource_amount(live));
    bool found = is_quantity && quantity_as_stored(&spelling, wanted, false) &&
                 text_equal(buffer_text(&spelling), actual);
    spelling.size = 0;
    found |= duration_respell(&spelling, value_text(wanted)) &&
             text_equal(buffer_text(&spelling), actual);
    buffer_free(&spelling);
    return found;
}

/* What a webhook respells stays the deploy tool's. The last-applied manifest shows that git was
 * not spelled so before. Without one, only a resource is surely a quantity, and a duration counts
 * only beside a webhook's other traces. */
static bool may_be_respelled(const Evidence *evidence, const Place *place) {
    const Manager *owner = owner_of(evidence, &place->live);
    if (place->applied.value && !value_equal(place->applied.value, place->desired.value))
        return false;
    if (evidence->passed_webhook && manager_is(owner, ROLE_DEPLOYER) &&
        is_respelled_duration(place->live.value))
        return true;
    return manager_is(owner, ROLE_CONTROLLER) || is_resource_amount(&place->live) ||
           (place->applied.value && owner && owner == evidence->sender);
}

static void judge_spelling(Evidence *evidence, const Place *place) {
    Value *actual = place->live.value;
    const Value *wanted = place->desired.value;
    if (value_equal(actual, wanted) || (actual->marks & MARK_KEEP) ||
        helm_values_hold(&place->live) || !may_be_respelled(evidence, place) ||
        !is_respelling(&place->live, wanted))
        return;
    announce(evidence, &place->live, "the operator's spelling of git's value");
    *actual = *value_copy(evidence->live->arena, wanted);
}

static void strip_blanks(Value *value) {
    for (size_t i = 0; i < list_count(value); i++)
        strip_blanks(value->items[i]);
    for (size_t i = 0; i < map_count(value); i++) {
        strip_blanks(value->members[i].value);
        value->members[i].value->marks |= is_blank(value->members[i].value) ? MARK_GONE : 0U;
    }
    if (map_count(value))
        value_sweep(value);
}

/* For each live item, the index of the other list's item with its keys, or its value but for
 * blanks. */
static size_t *find_partners(Arena *arena, Site live, Site other, bool *is_keyed) {
    Site *both[] = {&live, &other};
    for (size_t i = 0; i < COUNT_OF(both) && both[i]->value; i++) {
        both[i]->value = value_copy(arena, both[i]->value);
        strip_blanks(both[i]->value);
    }
    ItemLabels labels = item_labels(arena, &live, &other);
    *is_keyed = labels.keyed;
    return align_unordered(arena, labels.a, labels.b);
}

/* As find_partners, and the items with no keys that are left over pair in order. */
static size_t *pair_items(Arena *arena, const Site *live, const Site *other) {
    bool is_keyed = false;
    size_t *partners = find_partners(arena, *live, *other, &is_keyed);
    size_t count = list_count(other->value);
    bool *taken = arena_array(arena, count, sizeof(bool));
    for (size_t i = 0; i < live->value->count; i++)
        if (partners[i] != NO_PARTNER)
            taken[partners[i]] = true;
    for (size_t i = 0, next = 0; !is_keyed && i < live->value->count; i++) {
        while (next < count && taken[next])
            next++;
        if (partners[i] == NO_PARTNER && next < count && map_count(live->value->items[i]))
            partners[i] = next++;
    }
    return partners;
}

static void judge_order(Evidence *evidence, const Place *place) {
    Value *list = place->live.value;
    if (!evidence->sender || list->count != list_count(place->desired.value) ||
        !manager_is(owner_of(evidence, &place->live), ROLE_CONTROLLER) ||
        (list->marks & (MARK_GRANULAR | MARK_KEEP)) ||
        !value_equal(place->applied.value, place->desired.value))
        return;
    Arena *arena = evidence->live->arena;
    bool is_keyed = false;
    const size_t *partners = find_partners(arena, place->live, place->desired, &is_keyed);
    Value **ordered = (Value **)arena_array(arena, list->count, sizeof(Value *));
    bool is_moved = false;
    for (size_t i = 0; i < list->count; i++) {
        if (partners[i] == NO_PARTNER)
            return;
        ordered[partners[i]] = list->items[i];
        is_moved |= partners[i] != i;
    }
    if (!is_moved)
        return;
    announce(evidence, &place->live, "a controller's order of the items that were last applied");
    memcpy((void *)list->items, (const void *)ordered, list->count * sizeof(Value *));
}

/* The walk */

static void walk(Evidence *evidence, const Place *place);

/* An item that git lacks is reported whole, so nothing is taken out of it. */
static void judge(Evidence *evidence, const Place *place) {
    const Site *live = &place->live;
    const char *reason =
        was_set(&place->desired) || was_set(&place->applied) ? NULL : reason_for(evidence, live);
    if (reason) {
        announce(evidence, live, reason);
        live->value->marks |= MARK_GONE;
    } else if (live->key.data || place->desired.value || !evidence->knows_desired) {
        walk(evidence, place);
    }
}

static void walk_members(Evidence *evidence, const Place *place) {
    for (size_t i = 0; i < place->live.value->count; i++) {
        Site member = site_child(&place->live, i);
        judge(evidence, &(Place){member, site_member(&place->desired, member.key),
                                 site_member(&place->applied, member.key)});
    }
}

/* managedFields names just one of the items that share a key, so an item with no owner shows
 * something only in a set of strings, such as the finalizers. */
static void walk_items(Evidence *evidence, const Place *place) {
    Arena *arena = evidence->live->arena;
    const size_t *wanted = pair_items(arena, &place->live, &place->desired);
    const size_t *applied = pair_items(arena, &place->live, &place->applied);
    for (size_t i = 0; i < place->live.value->count; i++) {
        Place item = {site_item(&place->live, i), site_item(&place->desired, wanted[i]),
                      site_item(&place->applied, applied[i])};
        if (item.live.value->type == VALUE_STRING)
            judge(evidence, &item);
        else if (item.desired.value || !evidence->knows_desired)
            walk(evidence, &item);
    }
}

static void walk(Evidence *evidence, const Place *place) {
    Value *value = place->live.value;
    size_t count_before = evidence->count;
    if (map_count(value))
        walk_members(evidence, place);
    else if (list_count(value))
        walk_items(evidence, place);
    else if (value->type == VALUE_STRING && place->desired.value)
        judge_spelling(evidence, place);
    if (value->type >= VALUE_LIST && evidence->count > count_before) {
        value_sweep(value);
        value->marks |= value_is_set(place->desired.value) ? 0U : MARK_SEARCHED;
    }
    if (list_count(value))
        judge_order(evidence, place);
}

/* A field set in another version of the API may spell its paths differently. A last-applied
 * manifest is out of date once a deploy tool has gone over to server-side apply. */
static void survey_managers(Evidence *evidence) {
    const Canon *live = evidence->live;
    bool has_deployer = false;
    bool has_applier = false;
    bool has_other_version = false;
    for (const Manager *each = live->managers; each != END_OF(live->managers, live->manager_count);
         each++) {
        has_deployer |= each->role == ROLE_DEPLOYER;
        has_applier |= each->role == ROLE_DEPLOYER && each->applies;
        has_other_version |=
            !map_count(each->fields) ||
            (each->role != ROLE_CONTROLLER && each->api_version.size &&
             !text_equal(each->api_version, map_text(live->root.value, "apiVersion")));
        if (each->role == ROLE_DEPLOYER && manager_owns_annotation(each, LAST_APPLIED))
            evidence->sender = each;
    }
    evidence->knows_all_owners = has_deployer && !has_other_version;
    evidence->sender = has_applier ? NULL : evidence->sender;
}

static bool holds_ownerless(const Canon *live, const Site *site) {
    bool found = !site_count(site) && !ownership_holder(site) && !may_be_scaled(live, site);
    for (size_t i = 0; !found && i < map_count(site->value); i++) {
        Site member = site_child(site, i);
        found = holds_ownerless(live, &member);
    }
    return found;
}

bool evidence_excuse(Canon *live, const Canon *desired, ExcuseListener *listener, void *context) {
    if (live->builtin || !live->manager_count ||
        (desired && value_equal(live->root.value, desired->root.value)))
        return true;
    Evidence evidence = {
        .live = live, .knows_desired = desired != NULL, .listener = listener, .context = context};
    survey_managers(&evidence);
    Site spec = site_get(&live->root, "spec");
    evidence.passed_webhook = evidence.knows_all_owners && canon_kind(live) &&
                              map_count(spec.value) && holds_ownerless(live, &spec);
    Canon applied;
    Error unused;
    bool has_applied = canon_normalize_last_applied(live, &applied, &unused);
    evidence.sender = has_applied ? evidence.sender : NULL;
    Site nothing = live->root;
    nothing.value = NULL;
    walk(&evidence, &(Place){live->root, desired ? desired->root : nothing,
                             has_applied ? applied.root : nothing});
    return !evidence.count || canon_reduce(live);
}
