#include "normalizers/compare/pairing.h"

#include <stdlib.h>

/* What kustomize appends to the name of a generated object, after a hyphen. */
enum { NAME_HASH_SIZE = 10 };
static const char name_hash_letters[] = "2456789bcdfghkmt";

static void join(ObjectRecord *baseline, ObjectRecord *candidate) {
    baseline->partner = candidate;
    baseline->is_paired = candidate->is_paired = true;
}

static void pair_by_identity(const Sides *sides) {
    for (size_t i = 0; i < sides->baseline.objects.count; i++) {
        ObjectRecord *baseline = sides->baseline.objects.items[i];
        ObjectRecord *candidate =
            baseline->is_paired ? NULL : table_get(&sides->candidate.by_key, baseline->key);
        if (candidate)
            join(baseline, candidate);
    }
}

typedef struct Waiting {
    ObjectRecord *record;
    struct Waiting *next;
} Waiting;

static Text nameless_key(Arena *arena, const ObjectRecord *record, bool with_hash) {
    Hash key = hash_text(record->key);
    return arena_format(arena, "%s%s", key.hex, with_hash ? record->hash.hex : "");
}

/* Objects that share a generateName pair in the order of the input, but equal ones first. */
static void pair_nameless(const Sides *sides, bool only_equal) {
    Arena arena = {0};
    Table queues = {0};
    for (size_t i = sides->candidate.objects.count; i-- > 0;) {
        ObjectRecord *candidate = sides->candidate.objects.items[i];
        if (candidate->has_name || candidate->is_paired)
            continue;
        Text key = nameless_key(&arena, candidate, only_equal);
        Waiting *first = ARENA_NEW(&arena, Waiting);
        *first = (Waiting){candidate, table_get(&queues, key)};
        table_put(&queues, key, first);
    }
    for (size_t i = 0; i < sides->baseline.objects.count; i++) {
        ObjectRecord *baseline = sides->baseline.objects.items[i];
        if (baseline->has_name || baseline->is_paired)
            continue;
        Waiting *first = table_get(&queues, nameless_key(&arena, baseline, only_equal));
        if (!first || first->record->is_paired)
            continue;
        join(baseline, first->record);
        *first = first->next ? *first->next : *first;
    }
    table_free(&queues);
    arena_free(&arena);
}

/* The desired object with no namespace that this live one could be, or NULL. */
static ObjectRecord *find_without_namespace(const Sides *sides, const ObjectRecord *live) {
    if (live->is_paired || !live->is_live || !live->namespace.size)
        return NULL;
    ObjectRecord *desired = table_get(&sides->baseline.by_key, record_key_without_namespace(live));
    return desired && !desired->is_paired ? desired : NULL;
}

static bool check_namespace_is_clear(const Sides *sides, Error *error) {
    Table claimed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < sides->candidate.objects.count; i++) {
        ObjectRecord *live = sides->candidate.objects.items[i];
        const ObjectRecord *desired = find_without_namespace(sides, live);
        const ObjectRecord *rival = desired ? table_get(&claimed, desired->key) : NULL;
        if (rival)
            ok = fail_at(error, desired->location,
                         "%s names no namespace, and the live side has it in both %s and %s; "
                         "pass -n to say which is meant",
                         desired->identity.data, rival->namespace.data, live->namespace.data);
        else if (desired)
            table_put(&claimed, desired->key, live);
    }
    table_free(&claimed);
    return ok;
}

static void pair_by_name(const Sides *sides) {
    for (size_t i = 0; i < sides->candidate.objects.count; i++) {
        ObjectRecord *live = sides->candidate.objects.items[i];
        ObjectRecord *desired = find_without_namespace(sides, live);
        if (desired)
            join(desired, live);
    }
}

/* Templating tools stamp a namespace on everything, whatever its scope. A server does not. */
static void pair_cluster_scoped(const Sides *sides) {
    for (size_t i = 0; i < sides->baseline.objects.count; i++) {
        ObjectRecord *desired = sides->baseline.objects.items[i];
        if (desired->is_paired || desired->is_live)
            continue;
        ObjectRecord *live =
            table_get(&sides->candidate.by_key, record_key_without_namespace(desired));
        /* Several applications may each stamp their own namespace on one object. */
        if (live && record_shows_cluster_scope(live) &&
            (!live->is_paired || record_application(desired).size))
            join(desired, live);
    }
}

/* The key less the hash in the name, or empty if kustomize did not generate the object. */
static Text generator_key(Arena *arena, const ObjectRecord *record, bool with_application) {
    if (record->is_paired || !record->is_builtin ||
        !(record_is(record, "ConfigMap") || record_is(record, "Secret")))
        return text_of("");
    const char *hyphen = strrchr(record_key_part(record, KEY_NAME).data, '-');
    const char *suffix = hyphen ? hyphen + 1 : "";
    if (strlen(suffix) != NAME_HASH_SIZE || strspn(suffix, name_hash_letters) != NAME_HASH_SIZE)
        return text_of("");
    Text application = with_application ? record_application(record) : text_of("");
    char *key = arena_alloc(arena, record->key.size + application.size);
    memcpy(key, record->key.data, record->key.size);
    memset(key + (suffix - record->key.data), 0, NAME_HASH_SIZE);
    memcpy(key + record->key.size, application.data, application.size);
    return (Text){key, record->key.size + application.size};
}

/* The objects of one generator, on each side. */
typedef struct {
    ObjectRecord *records[2];
    size_t counts[2];
} Generations;

/* Where a side has several generations, as a cluster that is never pruned does, none pairs. */
static void pair_generated(const Sides *sides, bool within_application) {
    const Side *both[] = {&sides->baseline, &sides->candidate};
    Arena arena = {0};
    Table by_key = {0};
    VECTOR(Generations *) all = {0};
    for (size_t side = 0; side < COUNT_OF(both); side++) {
        for (size_t i = 0; i < both[side]->objects.count; i++) {
            ObjectRecord *record = both[side]->objects.items[i];
            Text key = generator_key(&arena, record, within_application);
            if (!key.size)
                continue;
            Generations *found = table_get(&by_key, key);
            if (!found)
                table_put(&by_key, key, found = VECTOR_PUSH(all) = ARENA_NEW(&arena, Generations));
            found->records[side] = record;
            found->counts[side]++;
        }
    }
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->counts[0] == 1 && all.items[i]->counts[1] == 1)
            join(all.items[i]->records[0], all.items[i]->records[1]);
    free((void *)all.items);
    table_free(&by_key);
    arena_free(&arena);
}

bool pair_same_objects(Sides *sides, Error *error) {
    pair_by_identity(sides);
    pair_nameless(sides, true);
    pair_nameless(sides, false);
    if (!check_namespace_is_clear(sides, error))
        return false;
    pair_by_name(sides);
    pair_cluster_scoped(sides);
    return true;
}

void pair_generations(Sides *sides) {
    pair_generated(sides, true);
    pair_generated(sides, false);
}
