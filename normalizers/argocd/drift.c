#include "normalizers/argocd/drift.h"

#include "normalizers/compare/inspect.h"

#include <stdlib.h>

static bool has_keys(const Site *item, Text keys) {
    Buffer own = {0};
    bool equal = site_write_keys(&own, item) && text_equal(buffer_text(&own), keys);
    buffer_free(&own);
    return equal;
}

static Value *item_like(const Value *list, const Site *item) {
    Site there = *item->parent;
    there.value = (Value *)list;
    Site found = site_item(&there, item->index);
    Buffer keys = {0};
    if (item->value && !item->by_index && site_write_keys(&keys, item)) {
        for (size_t i = 0; !has_keys(&found, buffer_text(&keys)) && i <= list_count(list); i++)
            found = site_item(&there, i);
    }
    buffer_free(&keys);
    return found.value;
}

Value *value_at_site(Value *root, const Site *site) {
    return site_counterpart(root, site, item_like);
}

static bool compare(const Question *question, Report *report) {
    ObjectPair pair = {question->manifest, question->live, question->secrets,
                       question->show_secrets};
    return inspect_objects(&question->engine->policy, pair, report, question->error);
}

bool drift_check_open(DriftCheck *check, const Question *question) {
    *check = (DriftCheck){.question = question};
    if (!compare(question, &check->report))
        return false;
    if (check->report.drifts.count) {
        check->changes = check->report.drifts.items[0].changes;
        check->count = check->report.drifts.items[0].change_count;
    }
    check->is_seen = arena_array(question->arena, check->count, sizeof(bool));
    for (size_t i = 0; i < check->count; i++)
        table_put(&check->by_path, check->changes[i].path, (Change *)&check->changes[i]);
    return true;
}

void drift_check_free(DriftCheck *check) {
    table_free(&check->by_path);
    report_free(&check->report);
}

/* The map or list at the site, which is made if it is a member that is not there. */
static Value *ensure(Arena *arena, Value *root, const Site *site, ValueType type) {
    Value *value = value_at_site(root, site);
    if (value_is_set(value) || !site->key.data)
        return value_is(value, type) ? value : NULL;
    Value *parent = ensure(arena, root, site->parent, VALUE_MAP);
    if (parent)
        map_put(arena, parent, site->key, value = value_new(arena, type));
    return parent ? value : NULL;
}

/* Returns false if the live object has no place that is surely the same one. An ignore rule, or
 * Argo CD's sorting of Endpoints, may have moved the items of a list. */
static bool make_change(Arena *arena, Value *live, const Difference *difference) {
    const Site *from = difference->a;
    Value *to = difference->b->value ? value_copy(arena, difference->b->value) : NULL;
    Value *old = from->value || from->key.data ? value_at_site(live, from) : NULL;
    bool is_scalar = from->value && from->value->type < VALUE_LIST;
    if (value_is_set(old) && is_scalar && !value_equal(old, from->value))
        return false;
    if (from->key.data && value_is_set(from->value) && !old && !site_default(arena, from))
        return false;
    Value *parent = ensure(arena, live, from->parent, from->key.data ? VALUE_MAP : VALUE_LIST);
    if (!parent || (from->value && !old && !from->key.data))
        return false;
    if (old && to) {
        *old = *to;
    } else if (old) {
        old->marks |= MARK_GONE;
        value_sweep(parent);
    } else if (to && from->key.data) {
        map_put(arena, parent, from->key, to);
    } else if (to) {
        list_append(arena, parent, to);
        for (size_t i = parent->count - 1; i > difference->b->index; i--) {
            parent->items[i] = parent->items[i - 1];
            parent->items[i - 1] = to;
        }
    }
    return true;
}

static bool same_values(const Change *a, const Change *b) {
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (!value_equal(a->sides[side].value, b->sides[side].value) ||
            a->sides[side].is_hidden != b->sides[side].is_hidden)
            return false;
    return true;
}

/* For each change, whether `after` still has it. Adding or removing an item renumbers the paths
 * after it, so then a second round goes by the values alone. */
static const bool *find_remaining(const DriftCheck *check, const Drift *after, bool moves_items,
                                  Arena *arena) {
    size_t after_count = after ? after->change_count : 0;
    bool *remains = arena_array(arena, check->count, sizeof(bool));
    bool *is_taken = arena_array(arena, after_count + 1, sizeof(bool));
    size_t first_free = 0;
    for (size_t round = 0; round < (moves_items ? 2 : 1) * check->count; round++) {
        size_t i = round % check->count;
        const Change *change = &check->changes[i];
        while (is_taken[first_free])
            first_free++;
        for (size_t j = first_free; !remains[i] && j < after_count; j++)
            if (!is_taken[j] &&
                (round >= check->count || text_equal(change->path, after->changes[j].path)) &&
                same_values(change, &after->changes[j]))
                remains[i] = is_taken[j] = true;
    }
    return remains;
}

/* `diff` takes this label for Helm's own, but Argo CD only templates a chart: git alone sets it. */
static bool is_helms_label(const Difference *difference) {
    const Site *site = difference->a;
    return text_is(site->key, "app.kubernetes.io/managed-by") &&
           text_is(site->parent->key, "labels") &&
           (text_is(value_text(site->value), "Helm") ||
            text_is(value_text(difference->b->value), "Helm"));
}

static bool is_inside_list(const Site *site) {
    while (site->parent && site->key.data)
        site = site->parent;
    return site->parent != NULL;
}

/* Some of the suspects, in the order of the tree, and what making their differences did. */
typedef struct {
    Suspect *const *suspects;
    size_t count;
    bool is_in_git;  /* take removals back in git, rather than change the live object */
    bool marks_seen; /* the suspects account for each change that goes away */
    bool is_made, moves_items, replaces;
    bool has_effect;
} Trial;

static void make_one(Trial *trial, Arena *arena, Value *object, Suspect *suspect) {
    const Difference *difference = &suspect->difference;
    bool is_removal = !value_is_set(difference->b->value);
    bool is_made =
        trial->is_in_git
            ? is_removal && !is_inside_list(difference->a) &&
                  make_change(arena, object, &(Difference){.a = difference->b, .b = difference->a})
            : make_change(arena, object, difference);
    trial->is_made |= is_made;
    trial->moves_items |= !difference->a->key.data;
    trial->replaces |= value_is_set(difference->a->value) && !is_removal && !difference->is_reorder;
    if (!trial->is_in_git)
        suspect->is_real = !is_made; /* what cannot be tried is not known to be spurious */
}

static bool adds_item(const Suspect *suspect) {
    return !suspect->difference.a->key.data && !suspect->difference.a->value;
}

/* Makes the differences to a copy of one side, and sees whether a change of `diff` goes away. */
static bool run_trial(DriftCheck *check, Trial *trial) {
    Arena arena = {0};
    Report after = {0};
    Question question = *check->question;
    const Value **side = trial->is_in_git ? &question.manifest : &question.live;
    Value *copy = value_copy(&arena, *side);
    *side = copy;
    /* In this order, no edit moves an item that a later one means. */
    for (size_t i = trial->count; i-- > 0;)
        if (!adds_item(trial->suspects[i]))
            make_one(trial, &arena, copy, trial->suspects[i]);
    for (size_t i = 0; i < trial->count; i++)
        if (adds_item(trial->suspects[i]))
            make_one(trial, &arena, copy, trial->suspects[i]);
    bool ok = !trial->is_made || compare(&question, &after);
    if (ok && trial->is_made) {
        const Drift *drift = after.drifts.count ? after.drifts.items : NULL;
        const bool *remains = find_remaining(check, drift, trial->moves_items, &arena);
        /* A default that follows an edited field is no mere spelling: undoing it adds a change. */
        trial->has_effect = trial->replaces && drift && drift->change_count > check->count;
        for (size_t i = 0; i < check->count; i++) {
            trial->has_effect |= !remains[i];
            check->is_seen[i] |= trial->marks_seen && !remains[i];
        }
    }
    report_free(&after);
    arena_free(&arena);
    return ok;
}

/* One trial clears a whole group that has no effect, and any other group is halved. */
static bool try_group(DriftCheck *check, Suspect *const *suspects, size_t count) {
    Trial in_live = {suspects, count, .marks_seen = count == 1};
    /* Removing a live value changes nothing if another implies it, as `serviceAccount` does
     * `serviceAccountName`. Writing it into git still tells. */
    Trial in_git = {suspects, count, .is_in_git = true, .marks_seen = count == 1};
    if (!run_trial(check, &in_live) ||
        (in_live.is_made && !in_live.has_effect && !run_trial(check, &in_git)))
        return false;
    if (!in_live.has_effect && !in_git.has_effect)
        return true;
    if (count > 1)
        return try_group(check, suspects, count / 2) &&
               try_group(check, suspects + count / 2, count - count / 2);
    suspects[0]->is_real = true;
    return true;
}

static bool goes_by_index(const Site *site) {
    return site && (site->by_index || goes_by_index(site->parent));
}

/* A field needs no trial if `diff` has a change at the same path. An index may mean another item
 * there, since excusing one renumbers the rest, so then the values must agree too. */
static bool is_evident(const DriftCheck *check, const Suspect *suspect) {
    const Change *change = table_get(&check->by_path, suspect->change.path);
    if (!change || change->is_reorder != suspect->change.is_reorder)
        return false;
    return same_values(change, &suspect->change) || !goes_by_index(suspect->difference.a);
}

bool drift_check_judge(DriftCheck *check, Suspect *suspects, size_t count) {
    VECTOR(Suspect *) evident = {0}, doubtful = {0};
    for (Suspect *suspect = suspects; suspect != END_OF(suspects, count); suspect++) {
        suspect->is_real = is_helms_label(&suspect->difference);
        if (!suspect->is_real && check->count)
            *(is_evident(check, suspect) ? &VECTOR_PUSH(evident) : &VECTOR_PUSH(doubtful)) =
                suspect;
    }
    /* An evident field may account for more changes than its own. */
    bool ok = (evident.count == check->count ||
               run_trial(check, &(Trial){evident.items, evident.count, .marks_seen = true})) &&
              (!doubtful.count || try_group(check, doubtful.items, doubtful.count));
    for (size_t i = 0; i < evident.count; i++)
        evident.items[i]->is_real = true;
    free((void *)evident.items);
    free((void *)doubtful.items);
    return ok;
}
