/* The life of a Rules: its packs, its files, and what it says about itself. */
#include "normalizers/rules/store.h"

#include "normalizers/canon/list.h"
#include "normalizers/rules/argocd.h"
#include "normalizers/rules/rules.h"
#include "src/read/documents.h"
#include "src/read/files.h"
#include "src/read/manifest.h"
#include "src/write/json.h"

#include <stdlib.h>

Rules *rules_new(Rules *base) {
    Rules *rules = memory_new(1, sizeof *rules);
    rules->queries = queries_new(base ? base->queries : NULL);
    rules->base = base;
    rules->settings = base ? base->settings : NULL;
    rules->manifests = value_new(&rules->arena, VALUE_LIST);
    rules->is_skipped = arena_array(&rules->arena, builtin_pack_count, sizeof(bool));
    if (base)
        memcpy(rules->is_skipped, base->is_skipped, builtin_pack_count * sizeof(bool));
    rules->packs = base ? base->packs : pack_cache_new();
    return rules;
}

void rules_free(Rules *rules) {
    if (!rules)
        return;
    queries_free(rules->queries);
    if (!rules->base)
        pack_cache_free(rules->packs);
    arena_free(&rules->arena);
    free(rules);
}

bool rules_has_own(const Rules *rules) {
    return rules && (rules->own.first || rules_has_own(rules->base));
}

void rules_skip_pack(Rules *rules, size_t index) {
    rules->is_skipped[index] = true;
}

void rules_write_packs(const Rules *rules, const char *name, Buffer *out) {
    for (size_t i = 0; i < builtin_pack_count; i++) {
        const Pack *pack = &builtin_packs[i];
        if (name ? strcmp(name, pack->name) == 0 : !rules->is_skipped[i])
            buffer_format(out, "--- # %s\n%s", pack->name, pack->text);
    }
}

static RuleParser own_parser(Rules *rules, const char *file, Error *error) {
    return (RuleParser){.list = &rules->own,
                        .arena = &rules->arena,
                        .queries = rules->queries,
                        .file = arena_text(&rules->arena, text_of(file)).data,
                        .error = error};
}

void rules_add_settings(Rules *rules, const Value *config_map) {
    const Value *parts[] = {rules->settings, map_get(config_map, "data")};
    rules->settings = value_new(&rules->arena, VALUE_MAP);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (map_count(parts[i]))
            map_merge(&rules->arena, rules->settings, value_copy(&rules->arena, parts[i]));
}

const Value *rules_settings(const Rules *rules) {
    return rules->settings;
}

/* Passes over other objects, so that a folder of manifests will do. */
static bool load_documents(Rules *rules, const RuleParser *parser, const Value *documents,
                           bool *found) {
    RuleParser argocd = *parser;
    argocd.jq_dialect = JQ_STRICT;
    bool good = true;
    for (size_t i = 0; good && i < list_count(documents); i++) {
        Value *document = documents->items[i];
        bool is_object = map_get(document, "apiVersion") && map_get(document, "kind");
        if (is_object && !argocd_holds_rules(document))
            continue;
        *found = true;
        if (is_object)
            list_append(&rules->arena, rules->manifests, document);
        if (manifest_is_core(document, "ConfigMap"))
            rules_add_settings(rules, document);
        good =
            is_object ? argocd_parse_rules(&argocd, document) : parse_rule_file(parser, document);
    }
    return good;
}

bool rules_load(Rules *rules, const char *path, const FileList *held, Error *error) {
    FileList files = {0};
    bool found = false;
    bool good = files_expand_held(&files, held, path, error);
    for (size_t i = 0; good && i < files.count; i++) {
        RuleParser parser = own_parser(rules, file_name(&files.items[i]), error);
        Value *documents = NULL;
        good = documents_of_file(&files.items[i], &rules->arena, &documents, error) &&
               load_documents(rules, &parser, documents, &found);
    }
    files_free(&files);
    if (good && !found)
        return fail(error, "%s: holds no `rules`, Application, ApplicationSet or argocd-cm", path);
    return good && queries_compile(rules->queries, error);
}

bool rules_add_object(Rules *rules, const Value *object, Error *error) {
    Arena *arena = &rules->arena;
    Value *documents = value_new(arena, VALUE_LIST);
    list_append(arena, documents, value_copy(arena, object));
    Text name = arena_format(arena, "%s/%s", map_text(object, "kind").data,
                             value_text(map_dig(object, "metadata.name")).data);
    RuleParser parser = own_parser(rules, name.data, error);
    parser.author = parser.file;
    bool found = false;
    return load_documents(rules, &parser, documents, &found) &&
           queries_compile(rules->queries, error);
}

bool rules_add_ignore(Rules *rules, const char *field, Error *error) {
    Arena *arena = &rules->arena;
    Value *fields = value_new(arena, VALUE_LIST);
    list_append(arena, fields, value_new_string(arena, text_of(field)));
    Value *entry = value_new(arena, VALUE_MAP);
    map_put_text(arena, entry, "group", text_of("*"));
    map_put_text(arena, entry, "kind", text_of("*"));
    map_put(arena, entry, text_of("ignore"), fields);

    RuleParser parser = own_parser(rules, "--ignore", error);
    parser.author = arena_format(arena, "--ignore %s", field).data;
    return parse_rule(&parser, entry);
}

bool rules_add_entries(Rules *rules, const Value *entries, const char *name, Error *error) {
    RuleParser parser = own_parser(rules, name, error);
    parser.author = parser.file;
    return parse_rule_list(&parser, entries);
}

bool rules_compile(Rules *rules, Error *error) {
    return queries_compile(rules->queries, error);
}

static bool shapes_hashes(const Rule *rule) {
    return rule->convert_to.size || rule->writes || rule->keep || rule->keep_empty ||
           rule_ignores(rule) || rule->types || rule->defaults || rule->stand_in ||
           rule->same_as.size || rule->additions;
}

static void write_own_fingerprint(const Rules *rules, unsigned hash_version, Buffer *out) {
    if (rules->base)
        write_own_fingerprint(rules->base, hash_version, out);
    for (const Rule *rule = rules->own.first; rule; rule = rule->next)
        if (shapes_hashes(rule) && rule->hash_version <= hash_version)
            json_write(out, rule->source);
}

void rules_write_fingerprint(const Policy *policy, Buffer *out) {
    const Rules *rules = policy->rules;
    /* With all rules off, a newer pack changes nothing. */
    unsigned newest = policy_runs(policy, &rules_normalizer) ? policy->hash_version : 1;
    for (size_t i = 0; i < builtin_pack_count; i++) {
        unsigned since = builtin_packs[i].hashes_since;
        if (rules->is_skipped[i] && since && since <= newest)
            buffer_format(out, "-%s\n", builtin_packs[i].name);
    }
    write_own_fingerprint(rules, policy->hash_version, out);
}

void rules_warn(const Rules *rules, void (*warn)(const char *message)) {
    queries_warn(rules->queries, warn);
}

void rules_write_unused(const Rules *rules, Buffer *out) {
    if (rules->base)
        rules_write_unused(rules->base, out);
    for (const Rule *rule = rules->own.first; rule; rule = rule->next) {
        if (!atomic_load(&rule->matches->object))
            buffer_format(out, "%s: the rule selects no object\n", rule->author);
        else if (!atomic_load(&rule->matches->field))
            buffer_format(out, "%s: the rule matches nothing in the objects that it selects\n",
                          rule->author);
    }
}
