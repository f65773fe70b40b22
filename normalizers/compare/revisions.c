#include "normalizers/compare/revisions.h"

#include "src/value/pack.h"

/* A cluster gives each state of an object its own resourceVersion. */
static bool are_one_export(const ObjectRecord *a, const ObjectRecord *b) {
    static const char path[] = "metadata.resourceVersion";
    Arena arena = {0};
    const Value *version = map_dig(value_unpack(&arena, a->packed.data), path);
    bool same =
        version && value_equal(version, map_dig(value_unpack(&arena, b->packed.data), path));
    arena_free(&arena);
    return same;
}

bool revisions_are(const Comparison *comparison, const ObjectRecord *baseline,
                   const ObjectRecord *candidate) {
    if (comparison->profile == PROFILE_SERVER_PAIR || comparison->candidate.is_from_cluster)
        return false;
    if (baseline && candidate && baseline->is_live && candidate->is_live)
        return baseline->has_managed_fields == candidate->has_managed_fields &&
               are_one_export(baseline, candidate);
    return !(baseline && baseline->is_live) && !(candidate && candidate->is_live);
}

/* Autoscalers of all makes name their workload as a HorizontalPodAutoscaler does. */
static void add_target(Table *names, Arena *arena, const ObjectRecord *record) {
    if (!record->packed.size || !strcasestr(record->key.data, "scale"))
        return;
    Text name =
        value_text(map_dig(value_unpack(arena, record->packed.data), "spec.scaleTargetRef.name"));
    table_put(names, name, names);
}

/* What a selector or a source left out may be an autoscaler. */
static bool is_partial(const Sides *sides, const Side *side) {
    const OmissionList *omissions = side->input->omissions;
    return sides->comparison->stream.selector.first || (omissions && omissions->count);
}

/* The name alone decides, since a manifest's namespace may come from elsewhere. */
void revisions_mark_autoscaled(Sides *sides) {
    const Side *both[] = {&sides->baseline, &sides->candidate};
    Arena arena = {0};
    Table names = {0};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        for (size_t j = 0; j < both[i]->objects.count; j++)
            for (const ObjectRecord *copy = both[i]->objects.items[j]; copy; copy = copy->next_copy)
                add_target(&names, &arena, copy);
    bool may_miss_one = is_partial(sides, both[0]) || is_partial(sides, both[1]);
    for (size_t i = 0; i < sides->baseline.objects.count; i++)
        for (ObjectRecord *copy = sides->baseline.objects.items[i]; copy; copy = copy->next_copy)
            copy->is_autoscaled =
                may_miss_one || table_get(&names, record_key_part(copy, KEY_NAME));
    table_free(&names);
    arena_free(&arena);
}
