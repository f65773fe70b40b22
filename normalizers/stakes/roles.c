/* Whether the rules of a role allow more than they did, as the server's authorizer reads them. */
#include "normalizers/rules/rules.h"
#include "normalizers/stakes/stakes.h"

#include <stdlib.h>

enum { MOST_TARGETS = 3 };

/* One thing that a rule allows, but for its names. It has a URL, or a group and a resource. */
typedef struct {
    Text verb, group, resource, url;
} Request;

typedef struct {
    const Case *item;
    VECTOR(const Value *) old_rules;
    Words *found;
} Search;

/* A star stands for all. It may also end a URL, and stand for the resource of a subresource. */
static bool lists(const Value *rule, const char *key, Text wanted) {
    const Value *list = map_get(rule, key);
    for (size_t i = 0; i < list_count(list); i++) {
        Text has = value_text(list->items[i]);
        if (text_equal(has, wanted) || (text_is(has, "*") && strcmp(key, "resourceNames") != 0))
            return true;
        if (strcmp(key, "resources") == 0 && text_starts(has, "*/") &&
            text_ends(wanted, has.data + 1))
            return true;
        if (strcmp(key, "nonResourceURLs") == 0 && text_ends(has, "*") &&
            strncmp(has.data, wanted.data, has.size - 1) == 0)
            return true;
    }
    return false;
}

/* `name` is NULL for a request on any object. */
static bool was_allowed(const Search *search, Request request, const Value *name) {
    for (size_t i = 0; i < search->old_rules.count; i++) {
        const Value *rule = search->old_rules.items[i];
        bool has_name = !list_count(map_get(rule, "resourceNames")) ||
                        (name && lists(rule, "resourceNames", value_text(name)));
        bool has_target = request.url.size
                              ? lists(rule, "nonResourceURLs", request.url)
                              : lists(rule, "apiGroups", request.group) &&
                                    lists(rule, "resources", request.resource) && has_name;
        if (has_target && lists(rule, "verbs", request.verb))
            return true;
    }
    return false;
}

static bool is_new(const Search *search, Request request, const Value *names) {
    for (size_t i = 0; i < list_count(names); i++)
        if (!was_allowed(search, request, names->items[i]))
            return true;
    return !list_count(names) && !was_allowed(search, request, NULL);
}

static const char *show(const Search *search, const Site *site) {
    return describe_value(search->item->arena, &search->item->pair, SIDE_TO, site).data;
}

/* The verbs of the rule that are new for one target, or "". */
static Text new_verbs(const Search *search, const Site *rule, Request request) {
    Site verbs = site_get(rule, "verbs");
    Buffer words = {0};
    for (size_t i = 0; i < list_count(verbs.value); i++) {
        Site verb = site_item(&verbs, i);
        request.verb = value_text(verb.value);
        if (is_new(search, request, map_get(rule->value, "resourceNames")))
            buffer_format(&words, "%s%s", words.size ? ", " : "", show(search, &verb));
    }
    return arena_take(search->item->arena, &words);
}

/* Targets that gain the same verbs. */
typedef struct {
    Text verbs;
    Buffer targets;
    size_t count;
} Gain;

static void add_gain(const Search *search, Gain *gain, const Site *rule, const Site *group) {
    Site names = site_get(rule, "resourceNames");
    if (gain->count > MOST_TARGETS)
        buffer_format(&gain->targets, " and %zu more", gain->count - MOST_TARGETS);
    if (list_count(names.value))
        buffer_format(&gain->targets, " named %s", show(search, &names));
    if (group && value_text(group->value).size)
        buffer_format(&gain->targets, " (%s)", show(search, group));
    if (gain->count)
        VECTOR_PUSH(*search->found) = arena_format(search->item->arena, "%s on %s",
                                                   gain->verbs.data, buffer_string(&gain->targets))
                                          .data;
    buffer_free(&gain->targets);
    *gain = (Gain){0};
}

/* `group` is NULL for the URLs. */
static void check_targets(const Search *search, const Site *rule, const Site *group) {
    Site targets = site_get(rule, group ? "resources" : "nonResourceURLs");
    Request request = {.group = value_text(group ? group->value : NULL)};
    Gain gain = {0};
    for (size_t i = 0; i < list_count(targets.value); i++) {
        Site target = site_item(&targets, i);
        *(group ? &request.resource : &request.url) = value_text(target.value);
        Text verbs = new_verbs(search, rule, request);
        if (!verbs.size)
            continue;
        if (!text_equal(verbs, gain.verbs))
            add_gain(search, &gain, rule, group);
        gain.verbs = verbs;
        if (gain.count++ < MOST_TARGETS)
            buffer_format(&gain.targets, "%s%s", gain.count > 1 ? ", " : "", show(search, &target));
    }
    add_gain(search, &gain, rule, group);
}

static void check_rule(void *context, const Site *rule) {
    Site groups = site_get(rule, "apiGroups");
    for (size_t i = 0; i < list_count(groups.value); i++) {
        Site group = site_item(&groups, i);
        check_targets(context, rule, &group);
    }
    check_targets(context, rule, NULL);
}

static void remember_rule(void *context, const Site *rule) {
    VECTOR_PUSH(((Search *)context)->old_rules) = rule->value;
}

void roles_list_new_permissions(const Case *item, Words *found) {
    Search search = {.item = item, .found = found};
    if (item->pair.sides[SIDE_FROM])
        rules_find_meaning(item->pair.sides[SIDE_FROM], MEANING_PERMISSION, remember_rule, &search);
    rules_find_meaning(item->pair.sides[SIDE_TO], MEANING_PERMISSION, check_rule, &search);
    free((void *)search.old_rules.items);
}
