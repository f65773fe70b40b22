#include "normalizers/compare/pairing.h"

#include "normalizers/compare/omissions.h"

#include <stdlib.h>

/* What kustomize appends to the name of a generated object, after a hyphen. */
enum { NAME_HASH_SIZE = 10 };
static const char name_hash_letters[] = "2456789bcdfghkmt";

static bool pair_by_identity(const Pairing *pairing) {
    for (size_t i = 0; i < pairing->desired->objects.count; i++) {
        ObjectRecord *desired = pairing->desired->objects.items[i];
        ObjectRecord *live =
            desired->is_paired ? NULL : table_get(&pairing->live->by_key, desired->key);
        if (live && !pairing_join(pairing, desired, live))
            return false;
    }
    return true;
}

typedef struct Candidate {
    ObjectRecord *record;
    struct Candidate *next;
} Candidate;

static Text nameless_key(Arena *arena, const ObjectRecord *record, bool with_hash) {
    Hash key = hash_text(record->key);
    return arena_format(arena, "%s%s", key.hex, with_hash ? record->hash.hex : "");
}

/* Objects that share a generateName pair in the order of the input, but equal ones first. */
static bool pair_nameless(const Pairing *pairing, bool only_equal) {
    Arena arena = {0};
    Table queues = {0};
    for (size_t i = pairing->live->objects.count; i-- > 0;) {
        ObjectRecord *live = pairing->live->objects.items[i];
        if (live->has_name || live->is_paired)
            continue;
        Text key = nameless_key(&arena, live, only_equal);
        Candidate *first = ARENA_NEW(&arena, Candidate);
        *first = (Candidate){live, table_get(&queues, key)};
        table_put(&queues, key, first);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < pairing->desired->objects.count; i++) {
        ObjectRecord *desired = pairing->desired->objects.items[i];
        if (desired->has_name || desired->is_paired)
            continue;
        Candidate *first = table_get(&queues, nameless_key(&arena, desired, only_equal));
        if (!first || first->record->is_paired)
            continue;
        ok = pairing_join(pairing, desired, first->record);
        *first = first->next ? *first->next : *first;
    }
    table_free(&queues);
    arena_free(&arena);
    return ok;
}

/* The desired object with no namespace that this live one could be, or NULL. */
static ObjectRecord *find_without_namespace(const Pairing *pairing, const ObjectRecord *live) {
    if (live->is_paired || !live->is_live || !live->namespace.size)
        return NULL;
    ObjectRecord *desired =
        table_get(&pairing->desired->by_key, record_key_without_namespace(live));
    return desired && !desired->is_paired ? desired : NULL;
}

static bool check_namespace_is_clear(const Pairing *pairing) {
    Table claimed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < pairing->live->objects.count; i++) {
        ObjectRecord *live = pairing->live->objects.items[i];
        const ObjectRecord *desired = find_without_namespace(pairing, live);
        const ObjectRecord *rival = desired ? table_get(&claimed, desired->key) : NULL;
        if (rival)
            ok = fail_at(pairing->error, desired->location,
                         "%s names no namespace, and the live side has it in both %s and %s; "
                         "pass -n to say which is meant",
                         desired->identity.data, rival->namespace.data, live->namespace.data);
        else if (desired)
            table_put(&claimed, desired->key, live);
    }
    table_free(&claimed);
    return ok;
}

static bool pair_by_name(const Pairing *pairing) {
    for (size_t i = 0; i < pairing->live->objects.count; i++) {
        ObjectRecord *live = pairing->live->objects.items[i];
        ObjectRecord *desired = find_without_namespace(pairing, live);
        if (desired && !pairing_join(pairing, desired, live))
            return false;
    }
    return true;
}

/* Templating tools stamp a namespace on everything, whatever its scope. A server does not. */
static bool pair_cluster_scoped(const Pairing *pairing) {
    for (size_t i = 0; i < pairing->desired->objects.count; i++) {
        ObjectRecord *desired = pairing->desired->objects.items[i];
        if (desired->is_paired || desired->is_live)
            continue;
        ObjectRecord *live =
            table_get(&pairing->live->by_key, record_key_without_namespace(desired));
        if (live && !live->is_paired && record_shows_cluster_scope(live) &&
            !pairing_join(pairing, desired, live))
            return false;
    }
    return true;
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
static bool pair_generated(const Pairing *pairing, bool within_application) {
    const Side *sides[] = {pairing->desired, pairing->live};
    Arena arena = {0};
    Table by_key = {0};
    VECTOR(Generations *) all = {0};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (size_t i = 0; i < sides[side]->objects.count; i++) {
            ObjectRecord *record = sides[side]->objects.items[i];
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
    bool ok = true;
    for (size_t i = 0; ok && i < all.count; i++)
        if (all.items[i]->counts[0] == 1 && all.items[i]->counts[1] == 1)
            ok = pairing_join(pairing, all.items[i]->records[0], all.items[i]->records[1]);
    free((void *)all.items);
    table_free(&by_key);
    arena_free(&arena);
    return ok;
}

/* A Service with no selector has Endpoints that someone wrote, and those are compared. */
static bool is_endpoints_of_service(const Pairing *pairing, const ObjectRecord *live) {
    if (!live->is_live || !record_is(live, "Endpoints"))
        return false;
    Text key = record_key_as(&pairing->live->arena, live, "Service");
    const ObjectRecord *service = table_get(&pairing->live->by_key, key);
    return service && service->selects_pods;
}

/* An exported file looks live in every revision. What gives it away is that most objects beside it
 * do not, or that the first side is all exports too and it has no managedFields. */
static bool is_between_files(const Pairing *pairing, const Side *side, const ObjectRecord *record) {
    const Side *first = pairing->desired;
    const Side *second = pairing->live;
    if (second->live && 2 * second->live <= second->read)
        return true;
    return side == second && first->live && first->live == first->read &&
           !record->has_managed_fields;
}

static bool queue_unpaired(const Pairing *pairing, const Side *side, const Side *other) {
    OmissionIndex omitted;
    omissions_index(&omitted, other->input->omissions);
    bool ok = true;
    for (size_t i = 0; ok && i < side->objects.count; i++) {
        ObjectRecord *record = side->objects.items[i];
        if (record->is_paired || omissions_cover(&omitted, record))
            continue;
        record->is_generated |= side == pairing->live && is_endpoints_of_service(pairing, record);
        record->is_between_files = is_between_files(pairing, side, record);
        ok = pairing_leave_alone(pairing, side, record);
    }
    omissions_free(&omitted);
    return ok;
}

bool pairing_run(const Pairing *pairing) {
    pairing_note_copies(pairing, pairing->report->against_live ? pairing->desired : pairing->live);
    return pair_by_identity(pairing) && pair_nameless(pairing, true) &&
           pair_nameless(pairing, false) && check_namespace_is_clear(pairing) &&
           pair_by_name(pairing) && pair_cluster_scoped(pairing) && pair_generated(pairing, true) &&
           pair_generated(pairing, false) &&
           queue_unpaired(pairing, pairing->desired, pairing->live) &&
           queue_unpaired(pairing, pairing->live, pairing->desired);
}
