/* Builds an Engine. */
#include "normalizers/canon/context.h"

#include "normalizers/canon/crds.h"
#include "normalizers/canon/normalizer.h"
#include "normalizers/rules/rules.h"
#include "src/base/suggest.h"

#include <stdlib.h>

Words engine_skip_names(void) {
    Words names = {0};
    for (size_t i = 0; normalizers[i]; i++)
        VECTOR_PUSH(names) = normalizers[i]->name;
    for (size_t i = 0; i < builtin_pack_count; i++)
        VECTOR_PUSH(names) = builtin_packs[i].name;
    VECTOR_PUSH(names) = "all";
    VECTOR_PUSH(names) = NULL;
    return names;
}

static bool skip(Policy *policy, const char *name, Error *error) {
    bool all = strcmp(name, "all") == 0;
    for (size_t i = 0; normalizers[i]; i++)
        if (all || strcmp(name, normalizers[i]->name) == 0)
            policy->skipped |= policy_bit(normalizers[i]);
    for (size_t i = 0; i < builtin_pack_count; i++)
        if (all || strcmp(name, builtin_packs[i].name) == 0)
            rules_skip_pack(policy->rules, i);
    Words names = engine_skip_names();
    bool is_known = text_among(text_of(name), names.items) ||
                    fail_unknown(error, "normalizer or rule pack", name, names.items);
    free((void *)names.items);
    return is_known;
}

static bool load(Engine *engine, const EngineOptions *options, Error *error) {
    Policy *policy = &engine->policy;
    bool ok = true;
    for (size_t i = 0; ok && i < options->skip.count; i++)
        ok = skip(policy, options->skip.items[i], error);
    for (size_t i = 0; ok && i < options->crd_paths.count; i++)
        ok = crds_load(engine->crds, options->crd_paths.items[i], options, error);
    for (size_t i = 0; ok && i < list_count(options->crds); i++)
        crds_add(engine->crds, options->crds->items[i]);
    if (options->settings)
        rules_add_settings(policy->rules, options->settings);
    for (size_t i = 0; ok && i < options->rule_paths.count; i++)
        ok = rules_load(policy->rules, options->rule_paths.items[i], options->held_files, error);
    for (size_t i = 0; ok && i < list_count(options->rule_objects); i++)
        ok = rules_add_object(policy->rules, options->rule_objects->items[i], error);
    for (size_t i = 0; ok && i < options->ignored_fields.count; i++)
        ok = rules_add_ignore(policy->rules, options->ignored_fields.items[i], error);
    return ok;
}

Engine *engine_new(const Engine *base, const EngineOptions *options, Error *error) {
    Engine *engine = memory_new(1, sizeof *engine);
    Policy *policy = &engine->policy;
    *policy = base ? base->policy
                   : (Policy){.profile = profile_get(PROFILE_COMPARE),
                              .hash_version = NEWEST_HASH_VERSION};
    policy->crds = engine->crds = crds_new(policy->crds, CRDS_OWN_FIRST);
    policy->rules = rules_new(policy->rules);
    engine->warn = options->warn;
    if (options->namespace)
        policy->namespace = options->namespace;
    if (options->argo_mode)
        policy->argo_mode = options->argo_mode;
    if (options->release)
        policy->release = options->release;
    if (options->hash_version)
        policy->hash_version = options->hash_version;
    if (load(engine, options, error))
        return engine;
    engine_free(engine);
    return NULL;
}

void engine_free(Engine *engine) {
    if (!engine)
        return;
    if (engine->warn)
        rules_warn(engine->policy.rules, engine->warn);
    rules_free(engine->policy.rules);
    crds_free(engine->crds);
    free(engine);
}

const char *engine_namespace(const Engine *engine) {
    return engine->policy.namespace;
}

const Value *engine_settings(const Engine *engine) {
    return rules_settings(engine->policy.rules);
}
