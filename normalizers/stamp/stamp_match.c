/* A stamp does not say which values its manifest set. A node port or an address may have been
 * pinned there or assigned later, so each possibility is hashed. That cannot hide a change: only
 * values that `diff` would excuse are ever left out, and the rest must give the stamped hash. */
#include "normalizers/stamp/stamp_match.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/compare/evidence.h"
#include "normalizers/deployers/argocd.h"
#include "normalizers/rules/rules.h"

#include <stdlib.h>

/* So many assigned values are tried both ways. Any further ones go by their ownership. */
enum { MOST_UNCERTAIN = 10 };

typedef VECTOR(Value *) Values;

static void mark_tracking_label(const Canon *live, const Sync *sync, const Site *label) {
    if (!label->value)
        return;
    const Manager *owner = ownership_manager(live, ownership_holder(label));
    const Value *applied = map_find(map_dig(sync->manifest, "metadata.labels"), label->key);
    if ((owner && text_equal(owner->name, sync->manager)) || value_equal(applied, label->value))
        label->value->marks |= MARK_ASSIGNED;
}

/* What is added between stamping and storing counts as assigned: Argo CD's tracking label, and a
 * generated name. */
static void mark_additions(const Canon *live, const Sync *sync) {
    ArgoTracking tracking = argocd_tracking(rules_settings(live->policy->rules));
    Site metadata = site_get(&live->root, "metadata");
    Site labels = site_get(&metadata, "labels");
    for (const char **key = tracking.label_keys; *key; key++) {
        Site label = site_get(&labels, *key);
        mark_tracking_label(live, sync, &label);
    }
    Value *name = map_get(metadata.value, "name");
    if (name && map_text(metadata.value, "generateName").size)
        name->marks |= MARK_ASSIGNED;
}

/* What a client chose is certain, unless the sync owns it by server-side apply: that makes it
 * the owner of an address that it left blank, too. */
static bool is_uncertain(const Canon *live, const Sync *sync, const Site *site) {
    if (!(site->value->marks & MARK_ASSIGNED))
        return false;
    const Manager *owner = ownership_manager(live, ownership_holder(site));
    return !(site->value->marks & MARK_CHOSEN) ||
           (owner && owner->applies && text_equal(owner->name, sync->manager));
}

typedef struct {
    Canon *live;
    const Sync *sync;
    const Hash *stamped;
    size_t uncertain;
    bool matched;
} Matcher;

static void find_uncertain(const Matcher *matcher, const Site *site, Values *found) {
    if (is_uncertain(matcher->live, matcher->sync, site)) {
        VECTOR_PUSH(*found) = site->value;
        return;
    }
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        find_uncertain(matcher, &child, found);
    }
}

/* Which of the uncertain values to take as set by the manifest. */
typedef struct {
    enum { AS_OWNED, NONE, ALL } pinned;
    size_t exceptions; /* to AS_OWNED: a bit for each of the first values */
} Guess;

static void assume(Guess guess, Value *value, size_t index) {
    bool is_exception = index < MOST_UNCERTAIN && (guess.exceptions >> index & 1U);
    bool is_chosen = value->marks & MARK_CHOSEN;
    bool is_pinned = guess.pinned == AS_OWNED ? is_chosen != is_exception : guess.pinned == ALL;
    value->marks = (uint16_t)(is_pinned ? value->marks | MARK_CHOSEN : value->marks & ~MARK_CHOSEN);
}

static bool has_stamped_hash(Matcher *matcher) {
    Stamp stamp = stamp_of(matcher->live);
    matcher->matched = hash_equal(&stamp.hash, matcher->stamped);
    return matcher->matched;
}

static bool try_guess(Matcher *matcher, Guess guess) {
    if (matcher->matched)
        return true;
    Canon *live = matcher->live;
    Value *original = live->root.value;
    live->root.value = value_copy(live->arena, original);
    Values uncertain = {0};
    find_uncertain(matcher, &live->root, &uncertain);
    for (size_t i = 0; i < uncertain.count; i++)
        assume(guess, uncertain.items[i], i);
    matcher->uncertain = uncertain.count;
    free(uncertain.items);
    bool ok = excuse_values(live, NULL, NULL, NULL);
    if (ok && !has_stamped_hash(matcher) && !live->builtin) {
        ok = evidence_excuse(live, NULL, NULL, NULL);
        has_stamped_hash(matcher);
    }
    live->root.value = original;
    return ok;
}

bool stamp_matches_once_excused(Canon *live, const Sync *sync, const Hash *stamped, bool *matches) {
    Matcher matcher = {.live = live, .sync = sync, .stamped = stamped};
    mark_additions(live, sync);
    bool ok = try_guess(&matcher, (Guess){AS_OWNED, 0});
    size_t guesses =
        (size_t)1 << (matcher.uncertain < MOST_UNCERTAIN ? matcher.uncertain : MOST_UNCERTAIN);
    for (size_t i = 1; ok && i < guesses; i++)
        ok = try_guess(&matcher, (Guess){AS_OWNED, i});
    if (ok && matcher.uncertain > MOST_UNCERTAIN)
        ok = try_guess(&matcher, (Guess){NONE, 0}) && try_guess(&matcher, (Guess){ALL, 0});
    *matches = matcher.matched;
    return ok;
}
