#include "src/match/path.h"

#include <inttypes.h>
#include <stdio.h>

bool path_is_single(Path path) {
    for (size_t i = 0; i < path.count; i++)
        if (path.steps[i].type != PATH_KEY || path.steps[i].at_any_depth)
            return false;
    return true;
}

Path path_from(Path path, size_t steps) {
    return (Path){path.steps + steps, path.count - steps};
}

static bool is_spelled(const Value *value, Text text) {
    char digits[24];
    if (value_is(value, VALUE_INT)) {
        snprintf(digits, sizeof digits, "%" PRId64, value->integer);
        return text_is(text, digits);
    }
    if (value_is(value, VALUE_BOOL))
        return text_is(text, value->boolean ? "true" : "false");
    return value_is(value, VALUE_STRING) && text_equal(value_text(value), text);
}

/* A key may be left to its default, as a port's protocol often is. */
static bool item_has_keys(const Site *item, const ItemKey *keys, Arena *scratch) {
    for (const ItemKey *key = keys; key; key = key->next) {
        Site member = site_member(item, key->name);
        const Value *value =
            value_is_set(member.value) ? member.value : site_default(scratch, &member);
        if (!is_spelled(value, key->value))
            return false;
    }
    return true;
}

/* The result may be past the end. */
static size_t position_in(const Value *list, long index) {
    return index < 0 ? list_count(list) + (size_t)index : (size_t)index;
}

bool path_step_admits(const PathStep *step, const Site *site, Arena *scratch) {
    if (step->type == PATH_EACH)
        return true;
    if (site->key.data && step->type == PATH_GLOB)
        return glob_matches(step->glob, site->key);
    if (site->key.data)
        return (step->type == PATH_KEY || step->type == PATH_TOKEN) &&
               text_equal(step->key, site->key);
    if (step->type == PATH_ITEM)
        return item_has_keys(site, step->item_keys, scratch);
    return (step->type == PATH_INDEX || step->type == PATH_TOKEN) &&
           position_in(site->parent->value, step->index) == site->index;
}

/* After a `..`, one site can be reached by several numbers of steps. This has a bit for each, so
 * that a tree is walked once however many ways there are. */
typedef uint64_t StepCounts;

static StepCounts advance(Path path, StepCounts at_parent, const Site *site, Arena *scratch) {
    StepCounts counts = 0;
    for (size_t taken = 0; taken < path.count; taken++) {
        StepCounts bit = at_parent & UINT64_C(1) << taken;
        if (bit && path.steps[taken].at_any_depth)
            counts |= bit;
        if (bit && path_step_admits(&path.steps[taken], site, scratch))
            counts |= bit << 1U;
    }
    return counts;
}

static StepCounts counts_at(Path path, const Site *site, Arena *scratch) {
    return site->parent ? advance(path, counts_at(path, site->parent, scratch), site, scratch) : 1;
}

bool path_leads_to(Path path, size_t steps, const Site *site, Arena *scratch) {
    for (size_t i = 0; i < path.count; i++)
        if (path.steps[i].at_any_depth)
            return counts_at(path, site, scratch) >> steps & 1U;
    for (; steps && site->parent; site = site->parent)
        if (!path_step_admits(&path.steps[--steps], site, scratch))
            return false;
    return !steps && !site->parent;
}

/* Returns whether it picked anything at or under the site. */
static bool descend(Path path, StepCounts counts, const Site *site, PathVisitor visitor,
                    Arena *scratch) {
    bool picked = counts >> path.count & 1U;
    bool found = picked;
    for (size_t i = 0; counts && i < site_count(site); i++) {
        Site child = site_child(site, i);
        found |= descend(path, advance(path, counts, &child, scratch), &child, visitor, scratch);
    }
    if (found)
        visitor.visit(visitor.context, site, picked);
    return found;
}

void path_visit(Path path, const Site *start, PathVisitor visitor, Arena *scratch) {
    if (!start->value)
        return;
    if (path.count && path.steps->at_any_depth) {
        if (descend(path, 1, start, visitor, scratch))
            return;
    } else if (path.count && path.steps->type == PATH_KEY) {
        if (map_find(start->value, path.steps->key)) { /* most lead nowhere, and need no schema */
            Site member = site_member(start, path.steps->key);
            path_visit(path_from(path, 1), &member, visitor, scratch);
        }
    } else if (path.count) {
        for (size_t i = 0; i < site_count(start); i++) {
            Site child = site_child(start, i);
            if (path_step_admits(path.steps, &child, scratch))
                path_visit(path_from(path, 1), &child, visitor, scratch);
        }
    }
    visitor.visit(visitor.context, start, path.count == 0);
}

static void note_pick(void *found, const Site *site, bool picked) {
    (void)site;
    *(bool *)found |= picked;
}

bool path_picks_any(Path path, const Site *start, Arena *scratch) {
    bool found = false;
    path_visit(path, start, (PathVisitor){note_pick, &found}, scratch);
    return found;
}
