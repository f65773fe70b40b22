#include "normalizers/compare/side.h"

#include "src/stream/parallel.h"
#include "src/value/pack.h"

#include <stdlib.h>

enum { FEWEST_FOR_A_THREAD = 64 };

void side_free(Side *side) {
    free((void *)side->objects.items);
    free((void *)side->custom.items);
    table_free(&side->by_key);
    arena_free(&side->arena);
}

static bool check_repeat(const ObjectRecord *first, const ObjectRecord *record, Error *error) {
    bool is_one_file = strcmp(first->location.file, record->location.file) == 0;
    return hash_equal(&first->hash, &record->hash) ||
           fail_at(error, record->location, "%s is also at %s:%zu:%zu, and the two differ%s",
                   record->identity.data, first->location.file, first->location.line,
                   first->location.column,
                   is_one_file || record->folder.size || record_application(record).size
                       ? ""
                       : "; if directories stand for different clusters, pass --by-dir");
}

bool side_add(Side *side, ObjectRecord *record, Error *error) {
    ObjectRecord *copy = table_get(&side->by_key, record->key);
    if (!copy) {
        if (record->has_name)
            table_put(&side->by_key, record->key, record);
        VECTOR_PUSH(side->objects) = record;
        return true;
    }
    for (;; copy = copy->next_copy) {
        if (side->later_wins && record_same_application(copy, record)) {
            record->next_copy = copy->next_copy;
            *copy = *record;
            return true;
        }
        if ((record->is_live && !side->later_wins) || record_same_application(copy, record)) {
            if (!record->is_live) /* what the hash overlooks is as the later one has it */
                copy->packed = record->packed;
            return check_repeat(copy, record, error);
        }
        if (!copy->next_copy)
            break;
    }
    copy->next_copy = record;
    return true;
}

void side_share_crds(const Side *side, const Table *kinds, CrdScopes *scopes) {
    for (size_t i = 0; i < side->objects.count; i++)
        for (const ObjectRecord *record = side->objects.items[i]; record;
             record = record->next_copy)
            if (record->is_definition && record->packed.size &&
                table_get(kinds, record->custom_kind))
                crd_scopes_add(scopes, record);
}

/* A run of custom resources that one thread hashes again. */
typedef struct {
    ObjectRecord **records;
    size_t count;
    const Recorder *recorder;
    const CrdScopes *scopes;
    Arena arena;
    bool failed;
    Error error;
} Share;

static void hash_again(void *shares, size_t index) {
    Share *share = (Share *)shares + index;
    Recorder recorder = *share->recorder;
    Arena scratch = {0};
    Buffer bytes = {0};
    for (size_t i = 0; i < share->count && !share->failed; i++) {
        ObjectRecord *record = share->records[i];
        recorder.policy.crds = crd_scopes_find(share->scopes, record);
        record->nearby_crds = crd_scopes_find_nearby(share->scopes, record);
        if (recorder.policy.crds == record->crds)
            continue;
        Task task = {.object = value_unpack(&scratch, record->packed.data),
                     .location = record->location,
                     .file = record->file,
                     .arena = &scratch,
                     .out = &bytes,
                     .error = &share->error};
        bytes.size = 0;
        share->failed = !record_write(&recorder, &task);
        if (!share->failed) {
            ObjectRecord fresh = record_read(buffer_text(&bytes));
            share->records[i] = record_keep(&share->arena, &fresh, false);
            share->records[i]->packed = record->packed;
        }
        arena_reset(&scratch);
    }
    buffer_free(&bytes);
    arena_free(&scratch);
}

bool side_add_custom(Side *side, const Recorder *recorder, const CrdScopes *scopes, Error *error) {
    size_t total = side->custom.count;
    size_t threads = recorder->comparison->stream.jobs;
    threads = threads > total / FEWEST_FOR_A_THREAD ? total / FEWEST_FOR_A_THREAD : threads;
    threads += !threads;
    Share *shares = memory_new(threads, sizeof *shares);
    for (size_t i = 0; total && i < threads; i++) {
        size_t start = total * i / threads;
        shares[i] = (Share){.records = side->custom.items + start,
                            .count = total * (i + 1) / threads - start,
                            .recorder = recorder,
                            .scopes = scopes};
    }
    if (total && scopes->tables.count)
        parallel_for(threads, threads, hash_again, shares);
    bool ok = true;
    for (size_t i = 0; i < threads; i++) {
        arena_adopt(&side->arena, &shares[i].arena);
        ok = ok && (!shares[i].failed || fail(error, "%s", shares[i].error.message));
    }
    free(shares);
    for (size_t i = 0; ok && i < total; i++)
        ok = side_add(side, side->custom.items[i], error);
    return ok;
}
