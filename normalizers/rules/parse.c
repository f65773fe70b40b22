#include "normalizers/rules/parse.h"

#include "normalizers/rules/keys.h"
#include "normalizers/rules/schema.h"
#include "src/base/suggest.h"

#include <stddef.h>
#include <stdio.h>

bool parse_fail_at(const RuleParser *parser, const Value *node) {
    return fail_at(parser->error, (Location){parser->file, node->line, node->column}, "%s",
                   parser->error->message);
}

bool has_type(const Value *node, ValueType type, const char *what, Error *error) {
    return node->type == type ||
           fail(error, "%s must be %s, not %s", what, value_type_name(&(Value){.type = type}),
                value_type_name(node));
}

bool parse_expect(const RuleParser *parser, const Value *node, ValueType type, const char *what) {
    return has_type(node, type, what, parser->error) || parse_fail_at(parser, node);
}

bool fail_unknown_word(Error *error, const char *what, Text word, const char *const *names) {
    const char *nearest = suggest(word, names);
    if (nearest)
        return fail(error, "unknown %s `%.*s`; did you mean `%s`?", what, TEXT_ARGS(word), nearest);
    fail(error, "unknown %s `%.*s`; expected %s", what, TEXT_ARGS(word), *names);
    while (*++names)
        fail(error, "%s%s%s", error->message, names[1] ? ", " : " or ", *names);
    return false;
}

bool parse_one_of(const RuleParser *parser, const Value *node, const char *what, Text word,
                  const char *const *names) {
    return text_among(word, names) || fail_unknown_word(parser->error, what, word, names) ||
           parse_fail_at(parser, node);
}

const char *place_of(const RuleParser *parser, const Value *node) {
    return node->line ? arena_format(parser->arena, "%s:%u", parser->file, node->line).data
                      : parser->file;
}

/* Keys */

static void *member_of(const Reading *reading) {
    return (char *)reading->rule + reading->key->member;
}

/* Puts the clause first in its list. */
static bool add_clause(const Reading *reading, Text path, const Value *node) {
    const Clause **first = (const Clause **)member_of(reading);
    Clause *clause = ARENA_NEW(reading->parser->arena, Clause);
    *clause = (Clause){.next = *first, .rule = reading->rule};
    *first = clause;
    return reading->key->read_clause(reading, clause, path, node) ||
           parse_fail_at(reading->parser, node);
}

static bool expect(const Reading *reading, const Value *node, ValueType type) {
    char what[64];
    snprintf(what, sizeof what, "`%s`", reading->key->name);
    return parse_expect(reading->parser, node, type, what);
}

static bool expect_strings(const Reading *reading, const Value *list) {
    bool good = expect(reading, list, VALUE_LIST);
    for (size_t i = 0; good && i < list->count; i++)
        good = parse_expect(reading->parser, list->items[i], VALUE_STRING, "an item of this list");
    return good;
}

static bool read_clause_list(const Reading *reading, const Value *list) {
    bool good = expect_strings(reading, list);
    for (size_t i = list_count(list); good && i-- > 0;)
        good = add_clause(reading, value_text(list->items[i]), list->items[i]);
    return good;
}

static bool read_clause_map(const Reading *reading, const Value *map) {
    bool good = expect(reading, map, VALUE_MAP);
    for (size_t i = map_count(map); good && i-- > 0;)
        good = add_clause(reading, map->members[i].key, map->members[i].value);
    return good;
}

static bool read_list_or_map(const Reading *reading, const Value *node) {
    return node->type == VALUE_MAP ? read_clause_map(reading, node)
                                   : read_clause_list(reading, node);
}

/* Argo CD's list of {field, type}. */
static bool read_field_types(const Reading *reading, const Value *list) {
    bool good = expect(reading, list, VALUE_LIST);
    for (size_t i = 0; good && i < list->count; i++) {
        const Value *item = list->items[i];
        if (map_count(item) != 2 || !map_get(item, "field") || !map_get(item, "type")) {
            fail(reading->parser->error, "expected a map with `field` and `type`");
            return parse_fail_at(reading->parser, item);
        }
        good = add_clause(reading, map_text(item, "field"), map_get(item, "type"));
    }
    return good;
}

static bool read_text(const Reading *reading, const Value *node) {
    *(Text *)member_of(reading) = value_text(node);
    return expect(reading, node, VALUE_STRING);
}

static bool read_names(const Reading *reading, const Value *list) {
    *(const Value **)member_of(reading) = list;
    return expect_strings(reading, list);
}

static bool read_glob(const Reading *reading, const Value *node) {
    const RuleParser *parser = reading->parser;
    return expect(reading, node, VALUE_STRING) &&
           (glob_add(member_of(reading), value_text(node), parser->arena, parser->error) ||
            parse_fail_at(parser, node));
}

static bool read_globs(const Reading *reading, const Value *list) {
    bool good = expect_strings(reading, list);
    for (size_t i = 0; good && i < list->count; i++)
        good = read_glob(reading, list->items[i]);
    return good;
}

static bool read_flag(const Reading *reading, const Value *node) {
    *(bool *)member_of(reading) = value_is_true(node);
    return expect(reading, node, VALUE_BOOL);
}

/* `scope`, `storesStatus` and `schema` together, at the first of them. */
static bool read_stand_in(const Reading *reading, const Value *node) {
    static const char *const scopes[] = {"Namespaced", "Cluster", NULL};
    const RuleParser *parser = reading->parser;
    Rule *rule = reading->rule;
    const Value *scope = map_get(rule->source, "scope");
    const Value *stores_status = map_get(rule->source, "storesStatus");
    if ((node == scope && !parse_one_of(parser, node, "scope", value_text(node), scopes)) ||
        (node == stores_status && !expect(reading, node, VALUE_BOOL)))
        return false;
    if (rule->stand_in)
        return true;
    Kind *kind = ARENA_NEW(parser->arena, Kind);
    kind->namespaced = !text_is(value_text(scope), "Cluster");
    /* The operators that packs describe write the status, with or without a subresource. */
    kind->ignores_status = parser->pack || !value_is_true(stores_status);
    kind->is_from_pack = parser->pack != NULL;
    rule->stand_in = kind;
    return rule_schema_parse(parser, map_get(rule->source, "schema"), &kind->root);
}

static bool read_lacked_by(const Reading *reading, const Value *release) {
    static const char *const releases[] = {"0.1.0", "0.2.0", NULL};
    Text name = value_text(release);
    if (!expect(reading, release, VALUE_STRING) ||
        !parse_one_of(reading->parser, release, "release", name, releases))
        return false;
    reading->rule->lacked_by = text_is(name, releases[0]) ? LACKED_BY_0_1_0 : LACKED_BY_0_2_0;
    return true;
}

static const Key keys[] = {
    {"group", read_glob, offsetof(Rule, group), NULL},
    {"kind", read_glob, offsetof(Rule, kind), NULL},
    {"name", read_text, offsetof(Rule, name), NULL},
    {"namespace", read_text, offsetof(Rule, namespace), NULL},
    {"versions", read_globs, offsetof(Rule, versions), NULL},
    {"when", read_clause_map, offsetof(Rule, when), read_condition},
    {"unless", read_clause_map, offsetof(Rule, unless), read_condition},
    {"withoutCrd", read_flag, offsetof(Rule, without_crd), NULL},
    {"lackedBy", read_lacked_by, offsetof(Rule, lacked_by), NULL},
    {"scope", read_stand_in, offsetof(Rule, stand_in), NULL},
    {"storesStatus", read_stand_in, offsetof(Rule, stand_in), NULL},
    {"schema", read_stand_in, offsetof(Rule, stand_in), NULL},
    {"sameAs", read_text, offsetof(Rule, same_as), NULL},
    {"convertTo", read_text, offsetof(Rule, convert_to), NULL},
    {"move", read_clause_map, offsetof(Rule, moves), read_move},
    {"write", read_clause_map, offsetof(Rule, writes), read_write},
    {"keep", read_clause_list, offsetof(Rule, keep), read_path},
    {"keepEmpty", read_clause_list, offsetof(Rule, keep_empty), read_path},
    {"jsonPointers", read_clause_list, offsetof(Rule, pointers), read_pointer},
    {"jqPathExpressions", read_clause_list, offsetof(Rule, queries), read_query},
    {"ignore", read_clause_list, offsetof(Rule, ignore), read_path},
    {"added", read_list_or_map, offsetof(Rule, additions), read_addition},
    {"addedLater", read_list_or_map, offsetof(Rule, additions), read_later_addition},
    {"placeholders", read_clause_map, offsetof(Rule, additions), read_placeholder},
    {"types", read_clause_map, offsetof(Rule, types), read_type},
    {"knownTypeFields", read_field_types, offsetof(Rule, types), read_known_type},
    {"defaults", read_clause_map, offsetof(Rule, defaults), read_default},
    {"derivedDefaults", read_clause_map, offsetof(Rule, defaults), read_derived},
    {"adjusted", read_clause_map, offsetof(Rule, adjusted), read_derived},
    {"resolved", read_clause_list, offsetof(Rule, resolved), read_path},
    {"filled", read_list_or_map, offsetof(Rule, filled), read_addition},
    {"appended", read_clause_map, offsetof(Rule, appended), read_appended},
    {"overwritten", read_clause_map, offsetof(Rule, overwritten), read_overwritten},
    {"omitted", read_clause_list, offsetof(Rule, omitted), read_path},
    {"authored", read_clause_list, offsetof(Rule, authored), read_path},
    {"writtenBy", read_globs, offsetof(Rule, written_by), NULL},
    {"alsoBy", read_globs, offsetof(Rule, also_by), NULL},
    {"unlessEdited", read_flag, offsetof(Rule, unless_edited), NULL},
    {"generated", read_flag, offsetof(Rule, generated), NULL},
    {"unlessDeployed", read_flag, offsetof(Rule, unless_deployed), NULL},
    {"immutable", read_clause_list, offsetof(Rule, refusals), read_immutable},
    {"refuse", read_clause_map, offsetof(Rule, refusals), read_refusal},
    {"managedFieldsManagers", read_names, offsetof(Rule, ignored_managers), NULL},
    {"controllers", read_globs, offsetof(Rule, controllers), NULL},
    {"loss", read_text, offsetof(Rule, loss), NULL},
    {"guard", read_flag, offsetof(Rule, is_guard), NULL},
    {"images", read_clause_list, offsetof(Rule, meanings[MEANING_IMAGE]), read_path},
    {"tags", read_clause_list, offsetof(Rule, meanings[MEANING_TAG]), read_path},
    {"chartVersions", read_clause_list, offsetof(Rule, meanings[MEANING_CHART]), read_path},
    {"sourceVersions", read_clause_list, offsetof(Rule, meanings[MEANING_SOURCE]), read_path},
    {"versionLabels", read_clause_list, offsetof(Rule, meanings[MEANING_VERSION_LABEL]), read_path},
    {"checksums", read_clause_list, offsetof(Rule, meanings[MEANING_CHECKSUM]), read_path},
    {"grants", read_list_or_map, offsetof(Rule, meanings[MEANING_GRANT]), read_addition},
    {"grantsLater", read_list_or_map, offsetof(Rule, meanings[MEANING_LATER_GRANT]), read_addition},
    {"restricts", read_list_or_map, offsetof(Rule, meanings[MEANING_RESTRICTION]), read_addition},
    {"permissions", read_clause_list, offsetof(Rule, meanings[MEANING_PERMISSION]), read_path},
    {"subjects", read_clause_list, offsetof(Rule, meanings[MEANING_SUBJECT]), read_path},
};

/* Rules */

static bool read_member(const RuleParser *parser, Rule *rule, const Member *member) {
    const char *names[COUNT_OF(keys) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_is(member->key, keys[i].name))
            return !value_is_set(member->value) ||
                   keys[i].read(&(Reading){parser, rule, &keys[i]}, member->value);
        names[i] = keys[i].name;
    }
    fail_unknown_word(parser->error, "key", member->key, names);
    return parse_fail_at(parser, member->value);
}

static bool complete(const RuleParser *parser, Rule *rule) {
    if (!rule->kind.choices)
        return fail(parser->error, "the rule needs a `kind`; `kind: \"*\"` selects every kind");
    if (rule->moves && !rule->convert_to.size)
        return fail(parser->error, "`move` needs `convertTo`");
    if (rule->written_by.choices && !rule->filled && !rule->appended && !rule->overwritten)
        return fail(parser->error, "`writtenBy` needs `filled`, `appended` or `overwritten`");
    if (rule->also_by.choices && !rule->additions && !rule->appended && !rule->overwritten &&
        !rule->filled && !rule->generated)
        return fail(parser->error, "`alsoBy` needs a key that says what the cluster adds");
    if (rule->unless_edited && !rule->additions)
        return fail(parser->error, "`unlessEdited` needs `added`, `addedLater` or `placeholders`");
    if (rule->unless_deployed && !rule->generated)
        return fail(parser->error, "`unlessDeployed` needs `generated`");
    if (rule->stand_in && (rule->when || rule->unless || rule->name.size || rule->namespace.size))
        return fail(parser->error, "`schema` and `scope` hold for a whole kind, so the rule can "
                                   "select only by `group`, `kind` and `versions`");
    if (!rule->group.choices)
        return glob_add(&rule->group, text_of(""), parser->arena, parser->error);
    return true;
}

bool parse_rule(const RuleParser *parser, const Value *entry) {
    if (!parse_expect(parser, entry, VALUE_MAP, "a rule"))
        return false;
    Rule *rule = ARENA_NEW(parser->arena, Rule);
    const char *author = parser->pack ? parser->pack->name : parser->author;
    rule->author = author ? author : place_of(parser, entry);
    rule->pack = parser->pack;
    rule->hash_version = parser->hash_version;
    rule->source = entry;
    rule->matches = parser->pack ? NULL : ARENA_NEW(parser->arena, Matches);
    for (size_t i = 0; i < entry->count; i++)
        if (!read_member(parser, rule, &entry->members[i]))
            return false;
    if (!complete(parser, rule))
        return parse_fail_at(parser, entry);

    RuleList *list = parser->list;
    *(list->last ? &list->last->next : &list->first) = rule;
    list->last = rule;
    return true;
}

bool parse_rule_list(const RuleParser *parser, const Value *entries) {
    bool good = !value_is_set(entries) || parse_expect(parser, entries, VALUE_LIST, "the rules");
    for (size_t i = 0; good && i < list_count(entries); i++)
        good = parse_rule(parser, entries->items[i]);
    return good;
}

bool parse_rule_file(const RuleParser *parser, const Value *document) {
    static const char *const names[] = {"rules", "hashVersion", NULL};
    if (document->type != VALUE_MAP)
        return parse_rule_list(parser, document);
    for (size_t i = 0; i < document->count; i++)
        if (!parse_one_of(parser, document->members[i].value, "key", document->members[i].key,
                          names))
            return false;
    const Value *version = map_get(document, "hashVersion");
    if (version && (version->type != VALUE_INT || version->integer < OLDEST_HASH_VERSION ||
                    version->integer > NEWEST_HASH_VERSION)) {
        fail(parser->error, "`hashVersion` must be a number from %d to %d", OLDEST_HASH_VERSION,
             NEWEST_HASH_VERSION);
        return parse_fail_at(parser, version);
    }
    RuleParser versioned = *parser;
    versioned.hash_version = version ? (unsigned)version->integer : 0;
    return parse_rule_list(&versioned, map_get(document, "rules"));
}
