/* Tells a host what the engine knows. */
#include "normalizers/canon/normalizer.h"
#include "normalizers/engine.h"
#include "normalizers/rules/rules.h"

Skippable engine_normalizer(size_t index) {
    const Normalizer *normalizer = normalizers[index];
    return normalizer ? (Skippable){normalizer->name, normalizer->summary} : (Skippable){0};
}

Skippable engine_pack(size_t index) {
    if (index >= builtin_pack_count)
        return (Skippable){0};
    return (Skippable){builtin_packs[index].name, builtin_packs[index].summary};
}

bool engine_is_builtin(const Value *object) {
    return builtin_kind(map_text(object, "apiVersion"), map_text(object, "kind")) != NULL;
}

void engine_write_packs(const Engine *engine, const char *name, Buffer *out) {
    rules_write_packs(engine->policy.rules, name, out);
}

void engine_write_unused_rules(const Engine *engine, Buffer *out) {
    rules_write_unused(engine->policy.rules, out);
}
