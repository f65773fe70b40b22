#include "normalizers/compare/application.h"

#include "normalizers/rules/rules.h"
#include "src/match/selector.h"
#include "src/write/json.h"

#include <regex.h>
#include <stdlib.h>

static const Value *declaration_of(const Origin *origin) {
    return origin ? origin->declaration : NULL;
}

bool application_has_hook(const Origin *origin, const Value *object) {
    const Deployer *tool = deployer_of(declaration_of(origin));
    return tool->is_hook && tool->is_hook(object);
}

Upkeep application_upkeep(const Origin *origin, const Value *desired) {
    const Deployer *tool = deployer_of(declaration_of(origin));
    return tool->upkeep ? tool->upkeep(desired) : UPKEEP_WHOLE;
}

void application_drop_tracking(const Origin *origin, const Rules *rules, Value *desired,
                               Value *live) {
    const Deployer *tool = deployer_of(declaration_of(origin));
    if (tool->drop_tracking)
        tool->drop_tracking(rules_settings(rules), declaration_of(origin), desired, live);
}

static bool blame(const Origin *origin, Error *error) {
    return fail(error, "%s: %s", origin->shown.application, error->message);
}

bool argo_rules_find(ArgoRules *cache, const Origin *origin, Rules **rules, Error *error) {
    const Value *declaration = declaration_of(origin);
    const Value *entries =
        declaration_field(declaration, deployer_of(declaration)->ignore_differences);
    *rules = cache->base;
    if (!value_is_set(entries))
        return true;
    Buffer text = {0};
    json_write(&text, entries);
    *rules = table_get(&cache->by_text, buffer_text(&text));
    bool ok = true;
    if (!*rules) {
        *rules = VECTOR_PUSH(cache->all) = rules_new(cache->base);
        table_put(&cache->by_text, arena_text(&cache->arena, buffer_text(&text)), *rules);
        ok = (rules_add_entries(*rules, entries, "ignoreDifferences", error) &&
              rules_compile(*rules, error)) ||
             blame(origin, error);
    }
    buffer_free(&text);
    return ok;
}

void argo_rules_free(ArgoRules *cache) {
    for (size_t i = 0; i < cache->all.count; i++)
        rules_free(cache->all.items[i]);
    free((void *)cache->all.items);
    table_free(&cache->by_text);
    arena_free(&cache->arena);
}

/* test_pattern, test_selector and test_target clear `*matches` if the object is not the target. */
static bool test_pattern(const Canon *canon, Text pattern, Text text, bool *matches) {
    regex_t regex;
    if (!pattern.size)
        return true;
    const char *whole = arena_format(canon->arena, "^(%s)$", pattern.data).data;
    if (regcomp(&regex, whole, REG_EXTENDED | REG_NOSUB) != 0)
        return fail(canon->error, "the target `%s` is no POSIX regular expression", pattern.data);
    *matches &= regexec(&regex, arena_text(canon->arena, text).data, 0, NULL, 0) == 0;
    regfree(&regex);
    return true;
}

static bool test_selector(const Canon *canon, Text text, const char *field, bool *matches) {
    Selector selector;
    if (!selector_parse(&selector, text, canon->arena, canon->error))
        return false;
    *matches &= selector_matches(selector, map_dig(canon->root.value, field));
    return true;
}

static bool test_target(const Canon *canon, const Value *target, bool *matches) {
    const Kind *kind = canon_kind(canon);
    bool takes_default =
        !canon_namespace(canon).size && canon->policy->namespace && (!kind || kind->namespaced);
    Text namespace = takes_default ? text_of(canon->policy->namespace) : canon_namespace(canon);
    return test_pattern(canon, map_text(target, "group"), canon->group, matches) &&
           test_pattern(canon, map_text(target, "version"), canon->version, matches) &&
           test_pattern(canon, map_text(target, "kind"), canon->kind, matches) &&
           test_pattern(canon, map_text(target, "name"), canon_name(canon), matches) &&
           test_pattern(canon, map_text(target, "namespace"), namespace, matches) &&
           test_selector(canon, map_text(target, "labelSelector"), "metadata.labels", matches) &&
           test_selector(canon, map_text(target, "annotationSelector"), "metadata.annotations",
                         matches);
}

/* A list with one rule that ignores the paths in any object. */
static Value *rule_ignoring(Arena *arena, Value *paths) {
    Value *entries = value_new(arena, VALUE_LIST);
    Value *entry = value_new(arena, VALUE_MAP);
    map_put_text(arena, entry, "group", text_of("*"));
    map_put_text(arena, entry, "kind", text_of("*"));
    map_put(arena, entry, text_of("ignore"), paths);
    list_append(arena, entries, entry);
    return entries;
}

bool flux_rules_for(const Origin *origin, const Canon *desired, Rules *base, Rules **rules) {
    const char *field = deployer_of(declaration_of(origin))->ignored_paths;
    const Value *entries = declaration_field(declaration_of(origin), field);
    Arena *arena = desired->arena;
    Value *ignored = value_new(arena, VALUE_LIST);
    *rules = NULL;
    for (size_t i = 0; i < list_count(entries); i++) {
        const Value *paths = map_get(entries->items[i], "paths");
        bool matches = true;
        if (!test_target(desired, map_get(entries->items[i], "target"), &matches))
            return blame(origin, desired->error);
        for (size_t j = 0; matches && j < list_count(paths); j++) {
            Text pointer = value_text(paths->items[j]);
            if (!value_is(paths->items[j], VALUE_STRING) || (pointer.size && *pointer.data != '/'))
                return fail(desired->error, "%s: %s has a path that is no JSON pointer",
                            origin->shown.application, field);
            /* The empty pointer is the whole object. */
            list_append(arena, ignored,
                        value_new_string(arena, pointer.size ? pointer : text_of(".[]")));
        }
    }
    if (!ignored->count)
        return true;
    *rules = rules_new(base);
    return rules_add_entries(*rules, rule_ignoring(arena, ignored), field, desired->error);
}
