#include "normalizers/rules/pattern.h"

#include "normalizers/rules/template.h"

#include <inttypes.h>

Pattern *pattern_parse(const Value *node, MapMatching maps, Arena *arena, Error *error) {
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    Text text = value_text(node);
    const Value *whole = maps == MAPS_PARTIAL && map_count(node) == 1 ? map_get(node, "=") : NULL;
    if (whole)
        return pattern_parse(whole, MAPS_WHOLE, arena, error);
    pattern->value = node;
    if (text_contains(text, "${"))
        return template_parse(&pattern->template, text, arena, error) ? pattern : NULL;
    if (node->type == VALUE_STRING)
        return glob_add(&pattern->glob, text, arena, error) ? pattern : NULL;
    for (size_t i = 0; maps == MAPS_PARTIAL && i < map_count(node); i++) {
        Pattern *member = pattern_parse(node->members[i].value, maps, arena, error);
        if (!member)
            return NULL;
        member->key = node->members[i].key;
        member->next = pattern->members;
        pattern->members = member;
    }
    if (maps == MAPS_PARTIAL && list_count(node) &&
        !(pattern->items = pattern_parse_choices(node, maps, arena, error)))
        return NULL;
    return pattern;
}

Pattern *pattern_parse_condition(const Value *node, Arena *arena, Error *error) {
    Text text = value_text(node);
    if (node->type != VALUE_STRING || text_contains(text, "${."))
        return pattern_parse(node, MAPS_WHOLE, arena, error);
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    pattern->value = node;
    return glob_add(&pattern->glob, text, arena, error) ? pattern : NULL;
}

Pattern *pattern_parse_choices(const Value *node, MapMatching maps, Arena *arena, Error *error) {
    if (!list_count(node))
        return pattern_parse(node, maps, arena, error);
    Pattern *first = NULL;
    for (size_t i = node->count; i-- > 0;) {
        Pattern *choice = pattern_parse(node->items[i], maps, arena, error);
        if (!choice)
            return NULL;
        choice->next = first;
        first = choice;
    }
    return first;
}

static bool fits_string(const Pattern *pattern, Text text, const Canon *canon, const Site *site) {
    if (!pattern->template)
        return glob_matches(pattern->glob, text);
    const Value *resolved = template_value(pattern->template, canon, site);
    Glob glob = {0};
    Error unused;
    return resolved && glob_add(&glob, value_text(resolved), canon->arena, &unused) &&
           glob_matches(glob, text);
}

static bool repeats(const Pattern *item) {
    return item->next && !item->next->next && text_is(value_text(item->next->value), "...");
}

static bool fits_items(const Pattern *item, const Value *list, const Canon *canon,
                       const Site *site) {
    for (size_t i = 0; i < list_count(list); i++) {
        if (!item || !pattern_fits(item, list->items[i], canon, site))
            return false;
        if (!repeats(item))
            item = item->next;
        else if (i + 1 == list->count)
            return true;
    }
    return !item;
}

bool pattern_fits(const Pattern *pattern, const Value *value, const Canon *canon,
                  const Site *site) {
    if (!value_is_set(value))
        return !value_is_set(pattern->value);
    if (pattern->items)
        return fits_items(pattern->items, value, canon, site);
    if (pattern->value->type == VALUE_STRING && value->type == VALUE_STRING)
        return fits_string(pattern, value_text(value), canon, site);
    for (const Pattern *member = pattern->members; member; member = member->next)
        if (!pattern_fits(member, map_find(value, member->key), canon, site))
            return false;
    return pattern->members || text_is(value_text(pattern->value), "*") ||
           value_equal(pattern->value, value);
}

bool pattern_fits_with_digits(const Pattern *pattern, const Value *value, const Canon *canon,
                              const Site *site) {
    if (!value || value->type != VALUE_INT || glob_is_literal(value_text(pattern->value)))
        return pattern_fits(pattern, value, canon, site);
    return fits_string(pattern, arena_format(canon->arena, "%" PRId64, value->integer), canon,
                       site);
}

const Pattern *pattern_choose(const Pattern *choices, const Canon *canon, const Site *site) {
    while (choices && !pattern_fits(choices, site->value, canon, site))
        choices = choices->next;
    return choices;
}
