#include "normalizers/argocd/sides.h"

#include "normalizers/schema/crds.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"

#include <stdlib.h>

typedef struct {
    Sides *sides;
    Resources *side;
} Reader;

static bool pack(void *context, Task *task) {
    (void)context;
    Resource resource = {.location = task->location, .origin = task->file->origin};
    buffer_add(task->out, (Text){(const char *)&resource, sizeof resource});
    value_pack(task->out, task->object);
    return true;
}

static bool keep(void *context, Text bytes, Error *error) {
    (void)error;
    const Reader *reader = context;
    Resource *resource = ARENA_NEW(&reader->sides->arena, Resource);
    memcpy(resource, bytes.data, sizeof *resource);
    resource->object = value_unpack(&reader->sides->arena, bytes.data + sizeof *resource);
    VECTOR_PUSH(*reader->side) = resource;
    return true;
}

static bool read_side(Reader reader, const ComparisonInput *input, Stream stream, Error *error) {
    stream.transform = pack;
    stream.deliver = keep;
    stream.idle = NULL;
    stream.context = &reader;
    return stream_files(&stream, input->files, error);
}

static Text kind_key(Arena *arena, Text group, Text kind, Text name) {
    return arena_format(arena, "%.*s/%.*s/%.*s", TEXT_ARGS(group), TEXT_ARGS(kind),
                        TEXT_ARGS(name));
}

static Text key_of(Arena *arena, const Value *object, Text name) {
    return kind_key(arena, manifest_group(map_text(object, "apiVersion")), map_text(object, "kind"),
                    name);
}

bool resource_is_at(const Resource *live, const Origin *origin) {
    return !live->origin || !live->origin->cluster ||
           strcmp(live->origin->cluster, origin && origin->cluster ? origin->cluster : "") == 0;
}

static bool is_same_place(const Resource *a, const Resource *b) {
    return resource_is_at(a, b->origin) &&
           text_equal(manifest_namespace(a->object), manifest_namespace(b->object));
}

static void mark_named(Sides *sides, const Value *desired) {
    Text namespace = manifest_namespace(desired);
    Resource *live =
        table_get(&sides->live_by_name, key_of(&sides->arena, desired, manifest_name(desired)));
    for (; live && namespace.size; live = live->namesake)
        live->is_named |= text_equal(manifest_namespace(live->object), namespace);
}

bool sides_read(Sides *sides, const Comparison *comparison, Error *error) {
    if (!read_side((Reader){sides, &sides->desired}, &comparison->baseline, comparison->stream,
                   error) ||
        !read_side((Reader){sides, &sides->live}, &comparison->candidate, comparison->stream,
                   error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < sides->live.count; i++) {
        Resource *live = sides->live.items[i];
        Text key = key_of(&sides->arena, live->object, manifest_name(live->object));
        const Resource *repeat = live->namesake = table_get(&sides->live_by_name, key);
        while (repeat && !is_same_place(repeat, live))
            repeat = repeat->namesake;
        if (repeat && !value_equal(map_dig(repeat->object, "metadata.uid"),
                                   map_dig(live->object, "metadata.uid")))
            return fail_at(error, live->location, "another live object of this name is at %s:%zu",
                           repeat->location.file, repeat->location.line);
        sides->has_managed_fields |= map_dig(live->object, "metadata.managedFields") != NULL;
        if (repeat)
            continue;
        table_put(&sides->live_by_name, key, live);
        sides->live.items[kept++] = live;
    }
    sides->live.count = kept;
    for (size_t i = 0; i < sides->desired.count; i++)
        mark_named(sides, sides->desired.items[i]->object);
    return true;
}

void sides_free(Sides *sides) {
    free((void *)sides->desired.items);
    free((void *)sides->live.items);
    table_free(&sides->live_by_name);
    arena_free(&sides->arena);
}

void sides_share_crds(const Sides *sides, Crds *crds) {
    Arena arena = {0};
    Table kinds = {0};
    for (size_t i = 0; i < sides->desired.count; i++)
        table_put(&kinds, key_of(&arena, sides->desired.items[i]->object, text_of("")), &kinds);
    for (size_t i = 0; i < sides->desired.count + sides->live.count; i++) {
        const Value *object = i < sides->desired.count
                                  ? sides->desired.items[i]->object
                                  : sides->live.items[i - sides->desired.count]->object;
        if (crds_is_definition(object) &&
            table_get(&kinds,
                      kind_key(&arena, value_text(map_dig(object, "spec.group")),
                               value_text(map_dig(object, "spec.names.kind")), text_of(""))))
            crds_add(crds, object);
    }
    table_free(&kinds);
    arena_free(&arena);
}

bool sides_pair(Sides *sides, Canon *desired, const Origin *origin, Text namespace,
                Resource **live) {
    Arena *arena = &sides->arena;
    Value *object = desired->root.value;
    const Kind *kind = canon_kind(desired);
    Text wanted = canon_namespace(desired).size ? canon_namespace(desired) : namespace;
    *live = NULL;
    for (Resource *candidate =
             table_get(&sides->live_by_name, key_of(desired->arena, object, canon_name(desired)));
         candidate; candidate = candidate->namesake) {
        Text its = manifest_namespace(candidate->object);
        if (!resource_is_at(candidate, origin))
            continue;
        if (its.size && (wanted.size ? !text_equal(its, wanted) : candidate->is_named))
            continue;
        if (*live)
            return fail_at(desired->error, desired->location,
                           "%s/%s names no namespace, and the live side has it in both %s and %s; "
                           "pass -n to say which is meant",
                           desired->kind.data, canon_name(desired).data, its.data,
                           manifest_namespace((*live)->object).data);
        *live = candidate;
    }
    if (*live)
        wanted = manifest_namespace((*live)->object);
    else if (kind && !kind->namespaced)
        wanted = text_of("");
    Value *metadata = map_ensure(arena, object, "metadata");
    map_take(metadata, "namespace");
    if (wanted.size)
        map_put(arena, metadata, text_of("namespace"), value_new_string(arena, wanted));
    return true;
}
