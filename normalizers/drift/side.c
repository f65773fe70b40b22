#include "normalizers/drift/side.h"

#include "normalizers/crds.h"
#include "src/value/pack.h"

#include <stdlib.h>

void side_free(Side *side) {
    free((void *)side->objects.items);
    free((void *)side->custom.items);
    table_free(&side->by_key);
    arena_free(&side->arena);
}

bool side_add(Side *side, Held *held, Error *error) {
    const Held *first = table_get(&side->by_key, held->key);
    if (!first) {
        table_put(&side->by_key, held->key, held);
        VECTOR_PUSH(side->objects) = held;
        return true;
    }
    bool is_one_file = strcmp(first->location.file, held->location.file) == 0;
    return hash_equal(&first->hash, &held->hash) ||
           fail_at(error, held->location, "%s is also at %s:%zu:%zu, and the two differ%s",
                   held->subject.identity.data, first->location.file, first->location.line,
                   first->location.column,
                   is_one_file || held->subject.folder.size
                       ? ""
                       : "; if directories stand for different clusters, pass --by-dir");
}

size_t side_share_crds(const Side *side, const Table *kinds, Crds *crds) {
    Arena scratch = {0};
    size_t count = 0;
    for (size_t i = 0; i < side->objects.count; i++) {
        const Held *held = side->objects.items[i];
        if (!held->is_definition || !held->packed.size || !table_get(kinds, held->custom_kind))
            continue;
        crds_add(crds, value_unpack(&scratch, held->packed.data));
        arena_reset(&scratch);
        count++;
    }
    arena_free(&scratch);
    return count;
}

static Held *hash_again(Side *side, const Held *held, const Policy *policy, Task *task) {
    task->object = value_unpack(task->arena, held->packed.data);
    task->location = held->location;
    task->out->size = 0;
    if (!held_write(policy, task, held->subject.folder))
        return NULL;
    Held fresh = held_read(buffer_text(task->out));
    Held *kept = held_keep(&side->arena, &fresh, false);
    kept->packed = held->packed;
    arena_reset(task->arena);
    return kept;
}

bool side_add_custom(Side *side, const Policy *policy, Error *error) {
    Arena scratch = {0};
    Buffer bytes = {0};
    Task task = {.arena = &scratch, .out = &bytes, .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < side->custom.count; i++) {
        Held *held = side->custom.items[i];
        held = policy ? hash_again(side, held, policy, &task) : held;
        ok = held && side_add(side, held, error);
    }
    buffer_free(&bytes);
    arena_free(&scratch);
    return ok;
}
