#include "normalizers/rules/argocd.h"

#include "normalizers/deployers/argocd.h"
#include "src/read/documents.h"

#define CUSTOMIZATIONS "resource.customizations"

/* One setting for one kind, such as `ignoreDifferences` for apps/Deployment. */
typedef struct {
    const char *name;
    Text group, kind;
} Setting;

static const char *const setting_names[] = {"ignoreDifferences", "knownTypeFields"};

/* Charts rename the ConfigMap, so its keys give it away too. */
static bool is_settings_map(const Value *object) {
    if (!text_is(map_text(object, "kind"), "ConfigMap"))
        return false;
    const Value *data = map_get(object, "data");
    for (size_t i = 0; i < map_count(data); i++)
        if (text_starts(data->members[i].key, CUSTOMIZATIONS))
            return true;
    return deployers_have_config_map(manifest_name(object));
}

bool argocd_holds_rules(const Value *object) {
    return argocd_as_application(object) || is_settings_map(object);
}

static void place_at(Value *value, const Value *host) {
    value->line = host->line;
    value->column = host->column;
    for (size_t i = 0; i < list_count(value); i++)
        place_at(value->items[i], host);
    for (size_t i = 0; i < map_count(value); i++)
        place_at(value->members[i].value, host);
}

/* Settings are YAML inside a string, and their errors point at that string. `*content` is NULL if
 * there is nothing in it. */
static bool unwrap(const RuleParser *parser, Value *node, const char *name, Value **content) {
    *content = value_is_set(node) ? node : NULL;
    if (!value_is(node, VALUE_STRING))
        return true;
    Value *documents = NULL;
    if (!documents_parse(value_text(node), name, parser->arena, &documents, parser->error))
        return parse_fail_at(parser, node);
    place_at(documents, node);
    *content = list_count(documents) ? documents->items[0] : NULL;
    return true;
}

static bool parse_setting(const RuleParser *parser, Setting setting, Value *node) {
    Arena *arena = parser->arena;
    Value *content = NULL;
    if (!unwrap(parser, node, setting.name, &content))
        return false;
    if (!content)
        return true;

    Value *entry = value_new(arena, VALUE_MAP);
    if (strcmp(setting.name, "knownTypeFields") == 0)
        map_put(arena, entry, text_of(setting.name), content);
    else if (parse_expect(parser, content, VALUE_MAP, setting.name))
        map_merge(arena, entry, content);
    else
        return false;
    map_put(arena, entry, text_of("group"), value_new_string(arena, setting.group));
    map_put(arena, entry, text_of("kind"), value_new_string(arena, setting.kind));
    place_at(entry, node);
    return parse_rule(parser, entry);
}

/* `target` is KIND, or GROUP and KIND joined by `separator`. */
static Setting setting_for(const char *name, Text target, char separator) {
    if (!memchr(target.data, separator, target.size))
        return (Setting){name, text_of(""), target};
    Text group = text_split(&target, separator);
    return (Setting){name, group, target};
}

static Text key_prefix(Arena *arena, const char *name) {
    return arena_format(arena, CUSTOMIZATIONS ".%s.", name);
}

static bool parse_own_keys(const RuleParser *parser, const Value *data, const char *name) {
    Text prefix = key_prefix(parser->arena, name);
    for (size_t i = 0; i < map_count(data); i++) {
        const Member *member = &data->members[i];
        if (!text_starts(member->key, prefix.data))
            continue;
        Text target = text_from(member->key, prefix.size);
        Setting setting = setting_for(name, text_is(target, "all") ? text_of("*_*") : target, '_');
        if (!parse_setting(parser, setting, member->value))
            return false;
    }
    return true;
}

static bool has_own_key(Arena *arena, const Value *data, Setting setting) {
    Text target = arena_format(arena, "%.*s%s%.*s", TEXT_ARGS(setting.group),
                               setting.group.size ? "_" : "", TEXT_ARGS(setting.kind));
    return map_find(data, arena_format(arena, "%s%s", key_prefix(arena, setting.name).data,
                                       text_is(target, "*_*") ? "all" : target.data));
}

/* The older form is one map from GROUP/KIND to settings. A setting's own key overrides it. */
static bool parse_older_form(const RuleParser *parser, const Value *data, const Value *older,
                             const char *name) {
    for (size_t i = 0; i < map_count(older); i++) {
        Setting setting = setting_for(name, older->members[i].key, '/');
        if (!has_own_key(parser->arena, data, setting) &&
            !parse_setting(parser, setting, map_get(older->members[i].value, name)))
            return false;
    }
    return true;
}

static bool parse_settings_map(const RuleParser *parser, const Value *data) {
    Value *older = NULL;
    bool good = unwrap(parser, map_get(data, CUSTOMIZATIONS), CUSTOMIZATIONS, &older) &&
                (!older || parse_expect(parser, older, VALUE_MAP, CUSTOMIZATIONS));
    for (size_t i = 0; good && i < COUNT_OF(setting_names); i++)
        good = parse_older_form(parser, data, older, setting_names[i]) &&
               parse_own_keys(parser, data, setting_names[i]);
    return good;
}

bool argocd_parse_rules(const RuleParser *parser, const Value *object) {
    const Value *application = argocd_as_application(object);
    if (application)
        return parse_rule_list(parser, map_dig(application, argocd_deployer.ignore_differences));
    return parse_settings_map(parser, map_get(object, "data"));
}
