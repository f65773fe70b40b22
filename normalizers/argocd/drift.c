#include "normalizers/argocd/drift.h"

#include "src/write/json.h"

/* Each trial compares the whole pair again. Past this many, a field is real if anything is. */
enum { MOST_TRIALS = 300 };

static bool has_keys(const Site *item, Text keys) {
    Buffer own = {0};
    bool equal = site_write_keys(&own, item) && text_equal(buffer_text(&own), keys);
    buffer_free(&own);
    return equal;
}

static Value *item_like(Value *list, const Site *item) {
    Site there = *item->parent;
    there.value = list;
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
    if (!site->parent)
        return root;
    Value *parent = value_at_site(root, site->parent);
    return site->key.data ? map_find(parent, site->key) : item_like(parent, site);
}

/* Whoever read the objects has warned of them already. */
static void stay_silent(const char *message) {
    (void)message;
}

static bool compare(const Question *question, const Value *live, Report *report) {
    Buffer texts[2] = {0};
    json_write(&texts[0], question->manifest);
    json_write(&texts[1], live);
    Origin origin = {.secrets = question->secrets};
    File files[] = {
        {.path = "the desired object", .text = buffer_text(&texts[0]), .origin = &origin},
        {.path = "the live object", .text = buffer_text(&texts[1])}};
    Comparison comparison = {
        .baseline = {.name = files[0].path, .files = &(FileList){&files[0], 1, 1}},
        .candidate = {.name = files[1].path, .files = &(FileList){&files[1], 1, 1}},
        .profile = PROFILE_PAIR,
        .show_secrets = question->show_secrets,
        .stream = {.jobs = 1, .warn = stay_silent},
    };
    bool ok = engine_compare(question->engine, &comparison, report, question->error);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return ok;
}

bool drift_check_open(DriftCheck *check, const Question *question) {
    *check = (DriftCheck){.question = question};
    if (!compare(question, question->live, &check->report))
        return false;
    if (check->report.drifts.count == 1) {
        check->changes = check->report.drifts.items[0].changes;
        check->count = check->report.drifts.items[0].change_count;
    }
    check->is_seen = arena_array(question->arena, check->count, sizeof(bool));
    return true;
}

void drift_check_free(DriftCheck *check) {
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

/* Marks the changes that `after` no longer has, and returns whether there are any. Adding or
 * removing an item renumbers the paths after it, so then a second round goes by the values alone.
 */
static bool mark_vanished(DriftCheck *check, const Drift *after, bool moves_items, Arena *arena) {
    size_t after_count = after ? after->change_count : 0;
    bool *remains = arena_array(arena, check->count, sizeof(bool));
    bool *is_taken = arena_array(arena, after_count, sizeof(bool));
    for (size_t round = 0; round < (moves_items ? 2 : 1) * check->count; round++) {
        size_t i = round % check->count;
        const Change *change = &check->changes[i];
        for (size_t j = 0; !remains[i] && j < after_count; j++)
            if (!is_taken[j] && same_values(change, &after->changes[j]) &&
                (round >= check->count || text_equal(change->path, after->changes[j].path)))
                remains[i] = is_taken[j] = true;
    }
    bool any = false;
    for (size_t i = 0; i < check->count; i++) {
        check->is_seen[i] |= !remains[i];
        any |= !remains[i];
    }
    return any;
}

/* `diff` takes this label for Helm's own, but Argo CD only templates a chart: git alone sets it. */
static bool is_helms_label(const Difference *difference) {
    const Site *site = difference->a;
    return text_is(site->key, "app.kubernetes.io/managed-by") &&
           text_is(site->parent->key, "labels") &&
           (text_is(value_text(site->value), "Helm") ||
            text_is(value_text(difference->b->value), "Helm"));
}

/* Makes the difference to a copy of one side, and sees whether a change of `diff` goes away. Leaves
 * `*is_real` if it cannot be made. */
static bool try_change(DriftCheck *check, const Difference *difference, bool is_in_git,
                       bool *is_real) {
    Arena arena = {0};
    Report after = {0};
    Question question = *check->question;
    const Value **side = is_in_git ? &question.manifest : &question.live;
    Value *copy = value_copy(&arena, *side);
    *side = copy;
    bool is_made = make_change(&arena, copy, difference);
    bool ok = !is_made || compare(&question, question.live, &after);
    const Drift *drift = after.drifts.count ? after.drifts.items : NULL;
    bool is_replacement = value_is_set(difference->a->value) &&
                          value_is_set(difference->b->value) && !difference->is_reorder;
    /* A default that follows an edited field is no other spelling: setting it back adds a change.
     */
    bool adds_change = is_replacement && drift && drift->change_count > check->count;
    if (ok && is_made)
        *is_real = mark_vanished(check, drift, !difference->a->key.data, &arena) || adds_change;
    report_free(&after);
    arena_free(&arena);
    return ok;
}

static bool is_inside_list(const Site *site) {
    while (site->parent && site->key.data)
        site = site->parent;
    return site->parent != NULL;
}

bool drift_check_is_real(DriftCheck *check, const Difference *difference, bool *is_real) {
    bool is_label = is_helms_label(difference);
    *is_real = is_label || check->report.drifts.count > 0;
    if (is_label || !check->count || check->trials++ >= MOST_TRIALS)
        return true;
    if (!try_change(check, difference, false, is_real))
        return false;
    /* Removing a live value changes nothing if another implies it, as `serviceAccount` does
     * `serviceAccountName`. Writing it into git still tells. */
    bool is_removal = !value_is_set(difference->b->value) && !is_inside_list(difference->a);
    return *is_real || !is_removal ||
           try_change(check, &(Difference){.a = difference->b, .b = difference->a}, true, is_real);
}
