#include "normalizers/compare/describe.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/canon/release.h"
#include "normalizers/compare/opaque.h"
#include "normalizers/rules/rules.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"
#include "src/base/escape.h"
#include "src/diff/items.h"
#include "src/scalar/base64.h"
#include "src/value/pack.h"
#include "src/write/yaml.h"

#include <ctype.h>

Text describe_name(Arena *arena, const char *name) {
    if (!name)
        return text_of("");
    Buffer line = {0};
    escape_line(&line, text_of(name));
    return arena_take(arena, &line);
}

Subject describe_origin(Arena *arena, const Origin *origin) {
    if (!origin)
        return (Subject){0};
    return (Subject){.cluster = describe_name(arena, origin->shown.cluster),
                     .application = describe_name(arena, origin->shown.application),
                     .file = describe_name(arena, origin->file)};
}

Subject describe_subject(Report *report, const ObjectRecord *named, const ObjectRecord *placed,
                         bool show_secrets) {
    Arena *arena = &report->arena;
    const Value *secrets = show_secrets ? NULL : record_secrets(placed);
    Subject subject = describe_origin(arena, report->is_repository ? placed->file->origin : NULL);
    subject.folder = arena_text(arena, named->folder);
    subject.identity = substituted_hide(arena, secrets, arena_text(arena, named->identity));
    subject.file = placed->is_live ? text_of("") : subject.file;
    return subject;
}

static Substituted substituted_in(const Pair *pair, SideId side, const char *changed) {
    if (pair->show_secrets)
        return (Substituted){0};
    return (Substituted){pair->secrets[side], pair->secrets[!side], changed,
                         pair->sides[side] && pair->sides[side]->live};
}

Text describe_path(Arena *arena, const Pair *pair, const Site *site, const Site *other) {
    Substituted secrets = substituted_in(pair, SIDE_TO, "(hidden)");
    return substituted_mask_text(arena, &secrets,
                                 pair->show_secrets ? site_path(arena, site)
                                                    : conceal_path(arena, site, other));
}

/* The value at a site, even if normalizing has since dropped it. */
static Value *as_read(const Site *site) {
    if (site->value || !site->key.data)
        return site->value;
    const Value *parent = as_read(site->parent);
    Value *value = map_find(parent, site->key);
    return value || !parent ? value : map_find(parent->dropped, site->key);
}

/* What it means that a site holds nothing, or NULL if it means just that. */
static const Value *implied_value(const Canon *canon, const Site *site) {
    if (!site->key.data)
        return NULL;
    const Value *implied = site_default(canon->arena, site);
    if (!implied)
        implied = rules_default(canon, site);
    if (implied)
        return implied;
    const Value *dropped = as_read(site);
    bool is_whole = value_is_set(dropped) && dropped->type != VALUE_MAP && !list_count(dropped);
    if (is_whole && !(dropped->marks & MARK_ASSIGNED))
        return dropped;
    bool is_false = site_has_flag(site, ZERO_IS_ABSENT) && site_is(site, SCHEMA_BOOLEAN);
    return is_false ? value_new_bool(canon->arena, false) : NULL;
}

/* A copy of one side that shows whether each secret value differs from the other's, and no more. */
static Value *masked(Arena *arena, const Pair *pair, const Site *const sites[SIDE_COUNT],
                     SideId side, const char *changed) {
    const Site *other = sites[side == SIDE_FROM ? SIDE_TO : SIDE_FROM];
    if (pair->show_secrets)
        return sites[side]->value ? value_copy(arena, sites[side]->value) : NULL;
    Substituted secrets = substituted_in(pair, side, changed);
    return conceal_copy(arena, sites[side], other, &secrets);
}

Text describe_value(Arena *arena, const Pair *pair, SideId side, const Site *site) {
    const Site *const sites[SIDE_COUNT] = {site, site};
    const Value *value = masked(pair->sides[side]->arena, pair, sites, side, HIDDEN);
    Buffer line = {0};
    if (value_text(value).size)
        escape_line(&line, value_text(value));
    else
        yaml_write_inline(&line, value);
    return arena_take(arena, &line);
}

static Text decoded(Arena *arena, Text encoded) {
    Buffer bytes = {0};
    Buffer words = {0};
    bool is_text = base64_decode(&bytes, encoded) && bytes.size;
    for (size_t i = 0; is_text && i < bytes.size; i++)
        is_text = isprint((unsigned char)bytes.data[i]) || isspace((unsigned char)bytes.data[i]);
    if (is_text) {
        buffer_put(&words, "base64 of ");
        escape_quoted(&words, buffer_text(&bytes));
    }
    Text text = arena_text(arena, buffer_text(&words));
    buffer_free(&bytes);
    buffer_free(&words);
    return text;
}

/* The value as its author most likely wrote it, where the canonical form is hard to know again. */
static Text gloss(Arena *arena, const Canon *canon, const Site *site, const Value *value) {
    if (site_is(site, SCHEMA_BYTES) && canon_is(canon, "", "Secret"))
        return decoded(arena, value_text(value));
    bool is_file_mode = canon->builtin && site_is(site, SCHEMA_INTEGER) &&
                        (text_is(site->key, "defaultMode") || text_is(site->key, "mode"));
    if (is_file_mode && value_is(value, VALUE_INT) && value->integer > 0)
        return arena_format(arena, "octal %#llo", (unsigned long long)value->integer);
    return text_of("");
}

static Shown show(Arena *arena, const Canon *canon, const Site *site) {
    const Value *value = site->value ? site->value : implied_value(canon, site);
    return (Shown){.value = value ? value_copy(arena, value) : NULL,
                   .is_default = value && !site->value,
                   .is_computed = value && !site->value && site->field && site->field->computed,
                   .gloss = gloss(arena, canon, site, value)};
}

static Shown show_labels(Arena *arena, Sequence labels) {
    Value *list = value_new(arena, VALUE_LIST);
    list->items = arena_array(arena, labels.count, sizeof(Value *));
    while (list->count < labels.count) {
        list->items[list->count] = value_new_string(arena, labels.items[list->count]);
        list->count++;
    }
    return (Shown){.value = list};
}

/* The labels of a reordering, and a default, are no values of the cluster's. */
static void mask_shown(Arena *arena, const Pair *pair, const Site *const sites[SIDE_COUNT],
                       SideId side, bool are_labels, Shown *shown) {
    Substituted secrets = substituted_in(pair, side, HIDDEN);
    Site site = *sites[side];
    site.value = (Value *)shown->value;
    secrets.is_live &= !are_labels && !shown->is_default;
    Value *copy = conceal_copy(arena, &site, are_labels ? &site : sites[!side], &secrets);
    if (secrets.is_live && text_is(value_text(copy), HIDDEN))
        *shown = (Shown){.is_hidden = true};
    else if (!value_equal(copy, shown->value))
        *shown = (Shown){.value = copy, .is_default = shown->is_default, .is_masked = true};
}

static void show_sides(Arena *arena, const Pair *pair, const Site *const sites[SIDE_COUNT],
                       Change *change) {
    ItemLabels labels = {0};
    if (change->is_reorder)
        labels = item_labels(pair->sides[SIDE_FROM]->arena, sites[SIDE_FROM], sites[SIDE_TO]);
    bool is_secret =
        !pair->show_secrets && (conceal_covers(sites[SIDE_FROM]) || conceal_covers(sites[SIDE_TO]));
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        Shown *shown = &change->sides[side];
        if (is_secret) {
            shown->is_hidden = sites[side]->value != NULL;
            continue;
        }
        *shown = labels.keyed ? show_labels(arena, side == SIDE_FROM ? labels.a : labels.b)
                              : show(arena, pair->sides[side], sites[side]);
        if (!pair->show_secrets && shown->value)
            mask_shown(arena, pair, sites, side, labels.keyed, shown);
    }
}

/* The owner of the value or of a part of it, a person before a controller. */
static const Manager *manager_within(const Canon *canon, const Value *value) {
    const Manager *found = ownership_manager(canon, value);
    for (size_t i = 0; i < list_count(value) + map_count(value); i++) {
        if (found && found->role != ROLE_CONTROLLER)
            break;
        const Manager *inner = manager_within(
            canon, value->type == VALUE_LIST ? value->items[i] : value->members[i].value);
        found = inner && (!found || inner->role != ROLE_CONTROLLER) ? inner : found;
    }
    return found;
}

static void name_author(Arena *arena, const Canon *live, const Site *site, Change *change) {
    Site read = *site;
    read.value = as_read(site);
    /* Nobody owns the order of a list whose items have owners. */
    if (change->is_reorder && (read.value->marks & MARK_GRANULAR))
        return;
    const Manager *manager = manager_within(live, read.value);
    if (!manager)
        manager = ownership_manager(live, ownership_holder(&read));
    if (manager) {
        change->manager = arena_text(arena, manager->name);
        change->time = arena_text(arena, manager->time);
        change->is_by_controller = manager->role == ROLE_CONTROLLER;
    } else if (site->value && (site->value->marks & MARK_ASSIGNED)) {
        change->origin = "assigned by the cluster";
    } else if (site->value && site->parent->parent) {
        change->origin = "has no owner in managedFields";
    }
}

static bool restarts_pods(const Canon *wanted, const Site *site) {
    static const char *const workloads[] = {"DaemonSet", "Deployment", "StatefulSet", NULL};
    bool rolls = (wanted->builtin && text_among(wanted->kind, workloads)) ||
                 canon_is(wanted, "argoproj.io", "Rollout");
    Text strategy = value_text(map_dig(wanted->root.value, "spec.updateStrategy.type"));
    if (!rolls || text_is(strategy, "OnDelete") ||
        value_is_true(map_dig(wanted->root.value, "spec.paused")))
        return false;
    for (; site->parent && site->parent->parent; site = site->parent)
        if (!site->parent->parent->parent)
            return text_is(site->key, "template") && text_is(site->parent->key, "spec");
    return false;
}

/* Under a new name, as a generated object gets, it is created rather than updated. */
static void foresee_refusal(const Pair *pair, const Site *const sites[SIDE_COUNT], Change *change) {
    const Canon *current = pair->sides[SIDE_FROM];
    Manner manner = deployer_manner(pair->declaration, pair->sides[SIDE_TO]->root.value);
    if (!manner.is_hook && text_equal(canon_name(current), canon_name(pair->sides[SIDE_TO])))
        *(manner.forces ? &change->recreation : &change->refusal) =
            rules_refusal(current, sites[SIDE_FROM], sites[SIDE_TO]);
}

/* A version says nothing of whose it is, but a field beside it or above it does. */
static Text name_versioned(Arena *arena, const Pair *pair, const Site *site) {
    static const char *const keys[] = {"chart",   "repository", "newName", "name",
                                       "repoURL", "url",        NULL};
    for (const Site *holder = site->parent; holder; holder = holder->parent) {
        for (const char *const *key = keys; *key; key++) {
            Site name = site_get(holder, *key);
            if (value_text(name.value).size)
                return describe_value(arena, pair, SIDE_TO, &name);
        }
        if (site->parent != holder)
            break;
    }
    return text_of("");
}

Change describe_change(Arena *arena, const Pair *pair, const Difference *difference) {
    const Site *sites[SIDE_COUNT] = {difference->a, difference->b};
    const Site *present = sites[SIDE_TO]->value ? sites[SIDE_TO] : sites[SIDE_FROM];
    const Canon *current = pair->sides[SIDE_FROM];
    bool is_unknown =
        !sites[SIDE_FROM]->value && release_drops(pair->sides[SIDE_TO], sites[SIDE_TO]);
    Change change = {
        .path = describe_path(arena, pair, present,
                              sites[present == sites[SIDE_TO] ? SIDE_FROM : SIDE_TO]),
        .is_reorder = difference->is_reorder,
        .is_encrypted =
            sites[SIDE_FROM]->value && sites[SIDE_TO]->value &&
            (opaque_is_encrypted(sites[SIDE_FROM]) || opaque_is_encrypted(sites[SIDE_TO])),
        .is_unknown = is_unknown,
        .restarts_pods = !is_unknown && restarts_pods(pair->sides[SIDE_TO], present),
    };
    if (current->policy->profile->is_as_stored && value_is(sites[SIDE_FROM]->value, VALUE_STRING) &&
        value_is(sites[SIDE_TO]->value, VALUE_STRING))
        change.meaning = rules_meaning_in_bump(pair->sides[SIDE_TO], present);
    if (change.meaning >= MEANING_TAG && change.meaning <= MEANING_SOURCE)
        change.versioned = name_versioned(arena, pair, present);
    foresee_refusal(pair, sites, &change);
    show_sides(arena, pair, sites, &change);
    if (current->manager_count)
        name_author(arena, current, sites[SIDE_FROM], &change);
    return change;
}

Text describe_patch(Report *report, const Pair *pair) {
    static const Site nothing;
    const Site *roots[SIDE_COUNT];
    Buffer texts[SIDE_COUNT] = {0};
    for (SideId side = 0; side < SIDE_COUNT; side++)
        roots[side] = pair->sides[side] ? &pair->sides[side]->root : &nothing;
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        if (!pair->sides[side])
            continue;
        Arena *arena = pair->sides[side]->arena;
        Text changed = arena_format(arena, "(hidden, %s)", report_side_name(report, side));
        yaml_write(&texts[side], masked(arena, pair, roots, side, changed.data));
    }
    Text patch = report_patch(report, buffer_text(&texts[SIDE_FROM]), buffer_text(&texts[SIDE_TO]));
    buffer_free(&texts[SIDE_FROM]);
    buffer_free(&texts[SIDE_TO]);
    return patch;
}

Text describe_body(Report *report, const Pair *pair, SideId side, bool *is_masked) {
    static const Site nothing;
    const Canon *canon = pair->sides[side];
    const Site *roots[SIDE_COUNT] = {&nothing, &nothing};
    roots[side] = &canon->root;
    const Value *body = masked(canon->arena, pair, roots, side, "(hidden)");
    *is_masked = !value_equal(body, canon->root.value);
    Buffer packed = {0};
    value_pack(&packed, body);
    return arena_take(&report->arena, &packed);
}
