#include "normalizers/argocd/causes.h"

#include "normalizers/argocd/apply.h"
#include "normalizers/argocd/drift.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/compare/opaque.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"
#include "src/base/escape.h"
#include "src/write/yaml.h"

enum { LONGEST_QUOTE = 60 };

const Cause bookkeeping_cause = {"tracking", "tracking metadata or a stamp is out of date"};
const Cause possible_default_cause = {"needs-crd", "may be a default, but the CRD was not given"};
const Cause extraneous_cause = {"extraneous", "an object is no longer in git"};
static const Cause status_cause = {"status", "the manifest carries a status"};
static const Cause exported_cause = {"exported", "the manifest carries the server's metadata"};
static const Cause blank_cause = {"blank", "git has an empty value that the cluster fills in"};
static const Cause default_cause = {"default-in-list",
                                    "a default in a list that is replaced whole"};
static const Cause addition_cause = {"added-to-list",
                                     "the cluster adds to a list that is replaced whole"};
static const Cause leftover_cause = {"leftover", "an earlier sync set a value that has no effect"};
static const Cause dropped_cause = {"dropped", "git has a value that the cluster does not keep"};
static const Cause order_cause = {"order", "the cluster has a list in another order"};
static const Cause spelling_cause = {"spelling", "the cluster spells a value differently"};
static const Cause unknown_field_cause = {"unknown-field", "git has a field that the schema lacks"};
static const Cause controller_cause = {"controller", "a controller overwrites what git sets"};
static const Cause edit_cause = {"edited", "someone changed the live object"};
static const Cause random_cause = {"random", "a chart makes up a value on each render"};
static const Cause unsynced_cause = {"not-synced", "git differs from what is deployed"};

/* Argo CD takes such an item for a new one, and so replaces the old. */
static bool lacks_a_key(const Site *item) {
    const Schema *list = item->parent && !item->key.data ? site_schema(item->parent) : NULL;
    for (const char *const *key = list && list->custom ? list->keys : NULL; key && *key; key++)
        if (!map_get(item->value, *key))
            return true;
    return false;
}

static bool sync_replaces(const Mismatch *mismatch, const Site *site) {
    if (mismatch->question->mode != ARGO_MODE_LEGACY)
        return apply_replaces(site) || lacks_a_key(site);
    if (!has_go_type(&mismatch->prediction->live))
        return site->value->type == VALUE_LIST;
    return site->value->type == VALUE_LIST ? !site_has_flag(site, PATCH_MERGES)
                                           : site_has_flag(site, PATCH_REPLACES);
}

/* Charts write a newline, also in base64, where an older server wanted a bundle. */
static bool is_placeholder(Text key, const Value *value) {
    static const char *const bundles[] = {"\n", "Cg==", "XG4=", NULL};
    if (!value || value->type == VALUE_NULL)
        return value != NULL;
    if (value->type == VALUE_STRING)
        return !value_text(value).size ||
               (text_is(key, "caBundle") && text_among(value_text(value), bundles));
    return value->type >= VALUE_LIST && !value->count;
}

/* The control plane fills a blank in again at once. A job that patches a bundle in looks like a
 * person, and nobody means to empty one. */
static bool is_by_program(const Mismatch *mismatch) {
    static const char *const own[] = {ARGOCD_MANAGER, "clusterrole-aggregation-controller",
                                      "kube-controller-manager", NULL};
    const Manager *manager = mismatch->manager;
    if (manager && text_among(manager->name, own))
        return false;
    /* Argo CD deploys the object, however much of it a stranger has written. */
    bool deploys = manager_is(manager, ROLE_DEPLOYER) && manager->basis == BASIS_NAME;
    return text_is(mismatch->live->key, "caBundle") ||
           (manager && !manager_is_editor(manager) && !deploys);
}

static const Site *blank_around(const Site *live, const Value *manifest) {
    for (const Site *site = live; manifest && site->parent; site = site->parent) {
        const Value *written = value_at_site((Value *)manifest, site);
        if (!written && text_is(site->parent->key, "data") && !site->parent->parent->parent)
            written = map_find(map_get(manifest, "stringData"), site->key);
        if (written)
            return site->key.data && is_placeholder(site->key, written) ? site : NULL;
    }
    return NULL;
}

/* A client-side sync also removes what the last one sent, so a blank that git has dropped counts.
 */
static const Site *find_filled(const Mismatch *mismatch) {
    const Question *question = mismatch->question;
    const Site *live = mismatch->live;
    if (!live->value || is_placeholder(live->key, live->value) || !is_by_program(mismatch) ||
        mismatch_is_in_status(mismatch))
        return NULL;
    const Site *blank = blank_around(live, question->desired);
    if (!blank && !mismatch->predicted->value && question->mode == ARGO_MODE_LEGACY)
        blank = blank_around(live, canon_parse_last_applied(&mismatch->prediction->live));
    return blank;
}

/* A Secret's stringData has been moved to `data` by now. Returns the path as it was rendered. */
static Text random_path(const Mismatch *mismatch) {
    Arena *arena = mismatch->question->arena;
    const Origin *origin = mismatch->question->origin;
    const Value *paths = origin ? origin->random_paths : NULL;
    if (!paths || !mismatch->live->value || !mismatch->predicted->value)
        return text_of("");
    Text path = site_path(arena, mismatch->predicted);
    Text unfolded =
        text_starts(path, ".data") && canon_is(&mismatch->prediction->live, "", "Secret")
            ? arena_format(arena, ".stringData%s", path.data + strlen(".data"))
            : path;
    for (size_t i = 0; i < list_count(paths); i++)
        if (text_equal(value_text(paths->items[i]), path) ||
            text_equal(value_text(paths->items[i]), unfolded))
            return value_text(paths->items[i]);
    return text_contains(value_text(mismatch->predicted->value), RANDOM_PLACEHOLDER) ? path
                                                                                     : text_of("");
}

Mismatch mismatch_of(const Question *question, const Prediction *prediction,
                     const Difference *difference) {
    Mismatch mismatch = {.question = question,
                         .prediction = prediction,
                         .live = difference->a,
                         .predicted = difference->b,
                         .is_reorder = difference->is_reorder};
    if (difference->b->value || value_is(difference->a->parent->value, VALUE_MAP))
        mismatch.written = value_at_site((Value *)question->desired, difference->b);
    for (const Site *above = difference->b->parent; above; above = above->parent) {
        if (!above->value || !sync_replaces(&mismatch, above))
            continue;
        mismatch.is_in_replaced = true;
        mismatch.is_in_replaced_list |= above->value->type == VALUE_LIST || !above->key.data;
    }
    if (mismatch.live->value) {
        const Site *owned = mismatch.live;
        Site first = site_count(owned) ? site_child(owned, 0) : *owned;
        const Value *holder = ownership_holder(&first);
        mismatch.manager =
            ownership_manager(&prediction->live, holder ? holder : ownership_holder(owned));
    }
    mismatch.filled = find_filled(&mismatch);
    mismatch.is_random =
        random_path(&mismatch).size && opaque_fits_random(mismatch.predicted, mismatch.live);
    return mismatch;
}

static const Site *top_of(const Site *site) {
    while (site->parent && site->parent->parent)
        site = site->parent;
    return site;
}

bool mismatch_is_in_status(const Mismatch *mismatch) {
    return text_is(top_of(mismatch->live)->key, "status");
}

bool mismatch_is_secret(const Mismatch *mismatch) {
    return conceal_hides_either(mismatch->live, mismatch->predicted, mismatch->question->secrets);
}

typedef struct {
    Arena *arena;
    const Mismatch *mismatch;
    SyncField *field;
    const char *manager; /* that wrote the live value, unless that is Argo CD; or NULL */
} Finder;

/* Such as `weight: 1`, or words in its place if it is long or secret. */
static const char *quote(const Finder *finder, const Value *value) {
    const Site *site = finder->mismatch->live;
    if (mismatch_is_secret(finder->mismatch) ||
        substituted_are_in(finder->mismatch->question->secrets, value))
        return "this value";
    Buffer words = {0};
    escape_line(&words, site->key.data ? site->key : text_of(""));
    size_t key_size = words.size;
    buffer_put(&words, key_size ? ": " : "");
    yaml_write_inline(&words, value);
    if (words.size > LONGEST_QUOTE)
        words.size = key_size;
    const char *text =
        words.size ? arena_format(finder->arena, "`%s`", buffer_string(&words)).data : "this item";
    buffer_free(&words);
    return text;
}

static void say(const Finder *finder, const Cause *cause, Text explanation) {
    finder->field->cause = cause;
    finder->field->explanation = explanation;
}

static void cure(const Finder *finder, CureKind kind, const char *verb, const char *object,
                 const char *rest) {
    finder->field->cures[kind] = arena_format(finder->arena, "%s%s%s", verb, object, rest);
}

static void cure_by_sync(const Finder *finder) {
    cure(finder, CURE_SYNC, "sync", "", "");
}

static const char *writer_or(const Finder *finder, const char *otherwise) {
    return finder->manager ? finder->manager : otherwise;
}

static void explain_live_only(const Finder *finder) {
    Arena *arena = finder->arena;
    const Mismatch *mismatch = finder->mismatch;
    const Canon *live = &mismatch->prediction->live;
    const char *value = quote(finder, mismatch->live->value);
    if (mismatch->written) {
        const char *blank = quote(finder, mismatch->written);
        say(finder, &blank_cause,
            arena_format(arena, "git has %s, which %s fills in", blank,
                         writer_or(finder, "the cluster")));
        cure(finder, CURE_MANIFEST, "remove ", blank, " from the manifest");
    } else if (!mismatch->is_in_replaced) {
        say(finder, &leftover_cause,
            arena_format(arena, "an earlier sync set %s, and git no longer does", value));
        cure_by_sync(finder);
    } else {
        bool is_default =
            mismatch->live->key.data && (!finder->manager || site_default(arena, mismatch->live) ||
                                         !roles_name_controller(finder->field->change.manager));
        bool is_crds = !live->builtin && (!live->known || site_default(arena, mismatch->live));
        const char *who = !is_default ? writer_or(finder, "the cluster")
                          : is_crds   ? "the CRD"
                                      : "the server";
        say(finder, is_default ? &default_cause : &addition_cause,
            arena_format(arena, "%s %s %s inside a %s that is replaced whole", who,
                         is_default ? "fills in" : "adds", value,
                         mismatch->is_in_replaced_list ? "list" : "map"));
        cure(finder, CURE_MANIFEST, "write ", value, " in the manifest");
    }
}

static void explain_desired_only(const Finder *finder) {
    const Mismatch *mismatch = finder->mismatch;
    /* Go decodes a null in a map as "", which git does not have. */
    bool is_null = value_is(mismatch->written, VALUE_NULL);
    const char *value = quote(finder, is_null ? mismatch->written : mismatch->predicted->value);
    bool is_servers = mismatch->prediction->live.builtin || is_left_out(mismatch->predicted) ||
                      !value_is_set(mismatch->predicted->value);
    say(finder, &dropped_cause,
        arena_format(finder->arena,
                     is_servers ? "the server does not store %s"
                                : "the live object lacks %s, which means the same as none",
                     value));
    cure(finder, CURE_MANIFEST, "remove ", value, " from the manifest");
    if (!is_servers)
        cure(finder, CURE_SYNC, "sync, unless a controller takes it out again", "", "");
}

static void explain_respelled(const Finder *finder) {
    const Mismatch *mismatch = finder->mismatch;
    const char *who = writer_or(finder, "the cluster");
    if (mismatch->is_reorder) {
        say(finder, &order_cause,
            arena_format(finder->arena, "%s has this list in another order, which has no effect",
                         who));
        cure(finder, CURE_MANIFEST, "write the list in the live order", "", "");
    } else {
        const char *value = quote(finder, mismatch->live->value);
        say(finder, &spelling_cause,
            arena_format(finder->arena, "%s has %s, which means the same as git's value", who,
                         value));
        cure(finder, CURE_MANIFEST, "write ", value, " in the manifest");
    }
    if (has_go_type(&mismatch->prediction->live) &&
        !roles_name_controller(finder->field->change.manager))
        cure_by_sync(finder);
}

static bool is_servers_metadata(const Site *site) {
    static const char *const keys[] = {"generation", "resourceVersion", "selfLink", "uid", NULL};
    return site->parent == top_of(site) && text_is(site->parent->key, "metadata") &&
           text_among(site->key, keys);
}

static bool is_blank(const Value *value) {
    return !value_is_set(value) || (value->type == VALUE_LIST && !value->count);
}

static void explain_spurious(const Finder *finder) {
    const Mismatch *mismatch = finder->mismatch;
    const Site *site = mismatch->live;
    if (tracking_is_at(mismatch->question->settings, site)) {
        say(finder, &bookkeeping_cause,
            text_of(site->value ? "the object is marked as another application's"
                                : "Argo CD has yet to mark the object as this application's"));
        cure(finder, CURE_SYNC, "sync, and see that no other application has the object", "", "");
    } else if (text_is(site->key, STAMP_ANNOTATION) || text_is(site->key, LAST_APPLIED)) {
        say(finder, &bookkeeping_cause, text_of("this annotation follows the manifest"));
        cure_by_sync(finder);
    } else if (mismatch_is_in_status(mismatch) && map_get(mismatch->question->desired, "status")) {
        say(finder, &status_cause,
            text_of(
                "the server takes no status from a manifest, and Argo CD is set to compare it"));
        cure(finder, CURE_MANIFEST, "remove `status` from the manifest", "", "");
    } else if (is_servers_metadata(site)) {
        say(finder, &exported_cause,
            text_of("the manifest was exported with the server's metadata"));
        cure(finder, CURE_MANIFEST, "remove `", site->key.data, "` from the manifest");
    } else if (site->value &&
               (is_blank(mismatch->predicted->value) || value_is(mismatch->written, VALUE_NULL))) {
        explain_live_only(finder);
    } else if (!site->value) {
        explain_desired_only(finder);
    } else {
        explain_respelled(finder);
    }
}

static void explain_filled(const Finder *finder) {
    const Mismatch *mismatch = finder->mismatch;
    const Value *written = value_at_site((Value *)mismatch->question->desired, mismatch->filled);
    bool is_client_side = mismatch->prediction->live.last_applied != NULL;
    say(finder, &blank_cause,
        arena_format(finder->arena, "%s filled in what %s blank, and a sync would empty it again",
                     writer_or(finder, "something in the cluster"),
                     written || !is_client_side ? "git leaves" : "the last sync left"));
    if (manager_is_editor(mismatch->manager))
        cure(finder, CURE_MANIFEST, "to keep the value, write it in git", "", "");
    else if (written)
        cure(finder, CURE_MANIFEST, "remove the blank from the manifest", "",
             is_client_side ? " (the next sync then empties the value one last time)" : "");
}

static void explain_random(const Finder *finder) {
    const Mismatch *mismatch = finder->mismatch;
    const Value *keys = map_find(mismatch->question->origin->pins, random_path(mismatch));
    Buffer names = {0};
    for (size_t i = 0; i < list_count(keys); i++) {
        buffer_put(&names, i ? ", " : "");
        escape_line(&names, value_text(keys->items[i]));
    }
    Text pins = finder->field->pins = arena_take(finder->arena, &names);
    finder->field->is_made_up = true;
    say(finder, &random_cause,
        text_of("the chart makes up this value on each render, so a sync changes it again"));
    if (!keys)
        cure(finder, CURE_MANIFEST, "give the chart a fixed value, or an existing Secret", "", "");
    else if (canon_is(&mismatch->prediction->live, "", "Secret"))
        cure(finder, CURE_MANIFEST, "pin the live value with `", pins.data,
             "` in the chart's values, which then hold a secret");
    else
        cure(finder, CURE_MANIFEST, "pin it with `", pins.data, "` in the chart's values");
}

static void explain_real(const Finder *finder) {
    Arena *arena = finder->arena;
    const Mismatch *mismatch = finder->mismatch;
    const Change *change = &finder->field->change;
    bool is_extra =
        mismatch->is_in_replaced && !mismatch->predicted->value && mismatch->live->key.data;
    if (change->is_unknown) {
        say(finder, &unknown_field_cause,
            text_of("the server drops a field that it does not know, so no sync will bring it"));
        cure(finder, CURE_MANIFEST, "correct the field's name or place, or remove it", "", "");
        return;
    }
    if (is_extra && !finder->manager && !mismatch->prediction->live.known) {
        say(finder, &possible_default_cause,
            text_of("either git no longer sets it, or it is a default; pass --crds to tell"));
    } else if (!finder->manager) {
        say(finder, &unsynced_cause,
            text_of(change->manager.size ? "git has changed since the last sync"
                                         : "git and the cluster differ"));
    } else if (roles_name_controller(change->manager)) {
        say(finder, &controller_cause,
            arena_format(arena, "%s set this, and may again after a sync", finder->manager));
        cure(finder, CURE_MANIFEST, "leave the field to that controller, or write its value", "",
             "");
        return;
    } else {
        say(finder, &edit_cause,
            arena_format(arena, "%s changed the live object", finder->manager));
        cure(finder, CURE_MANIFEST, "to keep the change, make it in git", "", "");
    }
    cure_by_sync(finder);
}

void cause_find(Arena *arena, const Mismatch *mismatch, SyncField *field) {
    Finder finder = {arena, mismatch, field, NULL};
    Text manager = field->change.manager;
    if (manager.size && !text_is(manager, ARGOCD_MANAGER)) {
        Buffer name = {0};
        escape_line(&name, manager);
        finder.manager = arena_text(arena, buffer_text(&name)).data;
        buffer_free(&name);
    }
    field->is_volatile = mismatch->filled || mismatch->is_random;
    if (mismatch->filled)
        explain_filled(&finder);
    else if (mismatch->is_random)
        explain_random(&finder);
    else if (field->is_real)
        explain_real(&finder);
    else
        explain_spurious(&finder);
}
