#include "normalizers/canon/crds.h"

#include "normalizers/schema/crd_schema.h"
#include "src/base/table.h"
#include "src/read/manifest.h"
#include "src/stream/stream.h"
#include "src/value/pack.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct CustomKind {
    Kind kind; /* first, so that a pointer to it is one to the whole */
    Hash fingerprint;
    Location location; /* with no file, unless crds_load read it */
    const char *conflict;
    const struct CustomKind *earlier;
} CustomKind;

/* A CRD that nothing has asked for yet. Its schemas may still be text. */
typedef struct Definition {
    const char *packed;
    Location location;
    struct Definition *later;
} Definition;

/* All that is known of one kind in one group. */
typedef struct {
    _Atomic(Definition *) pending; /* NULL once `versions` is complete */
    Definition *last_pending;
    const CustomKind *versions; /* the latest first */
} GroupKind;

/* What a search changes, although its table is const. */
typedef struct {
    pthread_mutex_t lock;
    Arena arena;
} Compiler;

struct Crds {
    const Crds *base;
    CrdsOrder order;
    Arena arena;
    Table group_kinds; /* by "group kind" */
    Compiler *compiler;
};

Crds *crds_new(const Crds *base, CrdsOrder order) {
    Crds *crds = memory_new(1, sizeof *crds);
    crds->base = base;
    crds->order = order;
    crds->compiler = memory_new(1, sizeof *crds->compiler);
    pthread_mutex_init(&crds->compiler->lock, NULL);
    return crds;
}

void crds_free(Crds *crds) {
    if (!crds)
        return;
    pthread_mutex_destroy(&crds->compiler->lock);
    arena_free(&crds->compiler->arena);
    free(crds->compiler);
    table_free(&crds->group_kinds);
    arena_free(&crds->arena);
    free(crds);
}

bool crds_is_definition(const Value *object) {
    return text_is(map_text(object, "kind"), "CustomResourceDefinition") &&
           text_is(manifest_group(map_text(object, "apiVersion")), "apiextensions.k8s.io");
}

/* A conversion webhook may move any field, so then the storage version says nothing of another. */
static const Value *storage_schema(const Value *spec, const Value *served) {
    const Value *versions = map_get(spec, "versions");
    if (text_is(value_text(map_dig(spec, "conversion.strategy")), "Webhook"))
        return NULL;
    for (size_t i = 0; i < list_count(versions); i++)
        if (versions->items[i] != served && value_is_true(map_get(versions->items[i], "storage")))
            return map_dig(versions->items[i], "schema.openAPIV3Schema");
    return NULL;
}

static const char *find_conflict(Arena *arena, const CustomKind *earlier, const CustomKind *later) {
    if (!earlier || !earlier->location.file || !later->location.file)
        return NULL;
    if (earlier->conflict || hash_equal(&earlier->fingerprint, &later->fingerprint))
        return earlier->conflict;
    return arena_format(
               arena,
               "the CRDs at %s:%zu and %s:%zu disagree about %s in %s; pass only one to --crds",
               earlier->location.file, earlier->location.line, later->location.file,
               later->location.line, later->kind.name, later->kind.api_version)
        .data;
}

static const CustomKind *find_version(const GroupKind *known, Text api_version) {
    const CustomKind *custom = known->versions;
    while (custom && !text_is(api_version, custom->kind.api_version))
        custom = custom->earlier;
    return custom;
}

static void compile_version(Arena *arena, GroupKind *known, const Value *spec, const Value *version,
                            Location location) {
    CustomKind *custom = ARENA_NEW(arena, CustomKind);
    Kind *kind = &custom->kind;
    const Value *schema = map_dig(version, "schema.openAPIV3Schema");
    bool prunes = !value_is_true(map_get(spec, "preserveUnknownFields"));
    *kind = (Kind){
        .api_version = arena_format(arena, "%s/%s", map_text(spec, "group").data,
                                    map_text(version, "name").data)
                           .data,
        .name = arena_text(arena, value_text(map_dig(spec, "names.kind"))).data,
        .root = crd_schema_compile(arena, schema, storage_schema(spec, version), prunes),
        .scale_path =
            arena_text(arena, value_text(map_dig(version, "subresources.scale.specReplicasPath")))
                .data,
        .namespaced = !text_is(map_text(spec, "scope"), "Cluster"),
        .ignores_status = map_dig(version, "subresources.status") != NULL,
    };
    Buffer facts = {0};
    buffer_format(&facts, "%d%d", kind->namespaced, kind->ignores_status);
    crd_schema_describe(&facts, &kind->root);
    custom->fingerprint = hash_text(buffer_text(&facts));
    buffer_free(&facts);
    custom->location = location;
    custom->conflict =
        find_conflict(arena, find_version(known, text_of(kind->api_version)), custom);
    custom->earlier = known->versions;
    known->versions = custom;
}

static Value *unpack_definition(Arena *arena, const Definition *definition) {
    Value *object = value_unpack(arena, definition->packed);
    const Value *versions = map_dig(object, "spec.versions");
    for (size_t i = 0; i < list_count(versions); i++) {
        Value *schema = map_get(versions->items[i], "schema");
        if (schema)
            *schema = *field_filter_expand(arena, schema);
    }
    return object;
}

static void compile_definition(Arena *arena, GroupKind *known, const Definition *definition) {
    /* The canonical form is v1, and the same whether the CRD came from git or from a cluster. */
    Arena scratch = {0};
    Error unused;
    Canon canon;
    Policy policy = {.profile = profile_get(PROFILE_COMPARE), .hash_version = OLDEST_HASH_VERSION};
    canon_open(&canon, &policy, &scratch, unpack_definition(&scratch, definition), (Location){0},
               &unused);
    canon_normalize(&canon);
    const Value *spec = map_get(canon.root.value, "spec");
    const Value *versions = map_get(spec, "versions");
    for (size_t i = 0; i < list_count(versions); i++)
        compile_version(arena, known, spec, versions->items[i], definition->location);
    arena_free(&scratch);
}

static void compile_pending(Compiler *compiler, GroupKind *known) {
    if (!known->pending)
        return;
    pthread_mutex_lock(&compiler->lock);
    for (const Definition *each = known->pending; each; each = each->later)
        compile_definition(&compiler->arena, known, each);
    known->pending = NULL;
    pthread_mutex_unlock(&compiler->lock);
}

static void write_key(Buffer *out, Text group, Text kind) {
    buffer_add(out, group);
    buffer_char(out, ' ');
    buffer_add(out, kind);
}

Value *crds_definition(const Crds *crds, Text group, Text kind, Arena *arena) {
    Buffer key = {0};
    const GroupKind *known = NULL;
    write_key(&key, group, kind);
    for (; crds && !known; crds = crds->base)
        known = table_get(&crds->group_kinds, buffer_text(&key));
    buffer_free(&key);
    return known ? unpack_definition(arena, known->last_pending) : NULL;
}

/* Writes the CRD's key with a NUL, and then its packed form. */
static void pack_definition(Buffer *out, const Value *definition) {
    write_key(out, text_of(value_text(map_dig(definition, "spec.group")).data),
              text_of(value_text(map_dig(definition, "spec.names.kind")).data));
    buffer_char(out, '\0');
    value_pack(out, definition);
}

static void add_packed(Crds *crds, Text packed, Location location) {
    Text key = text_of(arena_text(&crds->arena, packed).data);
    Definition *definition = ARENA_NEW(&crds->arena, Definition);
    *definition = (Definition){.packed = key.data + key.size + 1, .location = location};
    GroupKind *known = table_get(&crds->group_kinds, key);
    if (!known) {
        known = ARENA_NEW(&crds->arena, GroupKind);
        table_put(&crds->group_kinds, key, known);
    }
    if (known->pending)
        known->last_pending->later = definition;
    else
        known->pending = definition;
    known->last_pending = definition;
}

void crds_add(Crds *crds, const Value *definition) {
    Buffer packed = {0};
    pack_definition(&packed, definition);
    add_packed(crds, buffer_text(&packed), (Location){0});
    buffer_free(&packed);
}

typedef struct {
    Crds *crds;
    size_t count;
} Loading;

/* The result is the CRD's location, and then its packed form. */
static bool pack_with_location(void *context, Task *task) {
    (void)context;
    if (!crds_is_definition(task->object))
        return true;
    buffer_add(task->out, (Text){(const char *)&task->location, sizeof task->location});
    pack_definition(task->out, task->object);
    return true;
}

static bool add_with_location(void *context, Text result, Error *error) {
    (void)error;
    Loading *loading = context;
    Location location;
    if (!result.size)
        return true;
    memcpy(&location, result.data, sizeof location);
    location.file = arena_text(&loading->crds->arena, text_of(location.file)).data;
    add_packed(loading->crds, text_from(result, sizeof location), location);
    loading->count++;
    return true;
}

bool crds_load(Crds *crds, const char *path, const EngineOptions *options, Error *error) {
    static const char *const schemas[] = {"spec", "versions", "schema", NULL};
    Loading loading = {.crds = crds};
    Stream stream = {.jobs = options->jobs,
                     .filter = {.deferred_keys = schemas},
                     .skips_non_objects = true,
                     .transform = pack_with_location,
                     .deliver = add_with_location,
                     .context = &loading};
    FileList files = {0};
    bool ok = files_expand_held(&files, options->held_files, path, error) &&
              stream_files(&stream, &files, error);
    files_free(&files);
    if (ok && !loading.count && options->warn) {
        Error warning;
        fail(&warning, "%s: warning: --crds found no CustomResourceDefinition here", path);
        options->warn(warning.message);
    }
    return ok;
}

static const GroupKind *find_group_kind(const Crds *crds, Text group, Text kind) {
    if (!crds->group_kinds.count)
        return NULL;
    Buffer key = {0};
    write_key(&key, group, kind);
    GroupKind *known = table_get(&crds->group_kinds, buffer_text(&key));
    buffer_free(&key);
    if (known)
        compile_pending(crds->compiler, known);
    return known;
}

static const Kind *find_own(const Crds *crds, Text api_version, Text kind) {
    const GroupKind *known = find_group_kind(crds, manifest_group(api_version), kind);
    const CustomKind *custom = known ? find_version(known, api_version) : NULL;
    return custom ? &custom->kind : NULL;
}

const Kind *crds_find_any_version(const Crds *crds, Text group, Text kind) {
    for (; crds; crds = crds->base) {
        const GroupKind *known = find_group_kind(crds, group, kind);
        if (known && known->versions)
            return &known->versions->kind;
    }
    return NULL;
}

const Kind *crds_find(const Crds *crds, Text api_version, Text kind) {
    if (!crds)
        return NULL;
    const Kind *first = crds->order == CRDS_OWN_FIRST ? find_own(crds, api_version, kind)
                                                      : crds_find(crds->base, api_version, kind);
    if (first)
        return first;
    return crds->order == CRDS_OWN_FIRST ? crds_find(crds->base, api_version, kind)
                                         : find_own(crds, api_version, kind);
}

const Kind *const *crds_list(const Crds *crds, Arena *arena) {
    VECTOR(const Kind *) found = {0};
    for (size_t i = 0; i < crds->group_kinds.capacity; i++) {
        GroupKind *known = crds->group_kinds.entries[i].value;
        if (!known)
            continue;
        compile_pending(crds->compiler, known);
        for (const CustomKind *each = known->versions; each; each = each->earlier)
            VECTOR_PUSH(found) = &each->kind;
    }
    const Kind **kinds = (const Kind **)arena_array(arena, found.count + 1, sizeof(Kind *));
    for (size_t i = 0; i < found.count; i++)
        kinds[i] = found.items[i];
    free((void *)found.items);
    return kinds;
}

const Hash *crds_fingerprint(const Kind *kind) {
    return &((const CustomKind *)kind)->fingerprint;
}

const char *crds_conflict(const Kind *kind) {
    return ((const CustomKind *)kind)->conflict;
}

static Field unknown_object;

static void compile_unknown_object(void) {
    static Arena for_good;
    unknown_object = crd_schema_compile(&for_good, NULL, NULL, false);
}

const Field *crds_unknown_object(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_unknown_object);
    return &unknown_object;
}
