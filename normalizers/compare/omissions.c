#include "normalizers/compare/omissions.h"

#include "normalizers/compare/describe.h"
#include "normalizers/deployers/deployers.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"

#include <stdlib.h>

typedef struct Link {
    const Omission *omission;
    const struct Link *next;
} Link;

static Text or_empty(const char *string) {
    return text_of(string ? string : "");
}

static void index_trackers(OmissionIndex *index, const Omission *omission) {
    const Deployer *tool = deployer_of(omission->declaration);
    Trackers trackers = {.arena = &index->arena};
    if (tool->declare_trackers)
        tool->declare_trackers(&trackers, omission->declaration);
    for (size_t i = 0; i < trackers.found.count; i++)
        table_put(&index->trackers, trackers.found.items[i].id, index);
    free(trackers.found.items);
}

/* Files and whole clusters go under the empty name. */
void omissions_index(OmissionIndex *index, const OmissionList *omissions) {
    *index = (OmissionIndex){0};
    for (size_t i = 0; omissions && i < omissions->count; i++) {
        const Omission *omission = &omissions->items[i];
        if (omission->kind == OMISSION_VARIABLE || omission->kind == OMISSION_REFUSED ||
            omission->kind == OMISSION_BRANCH || omission_is_change(omission))
            continue;
        Table *table = omission->object ? &index->by_object_name : &index->by_application;
        Text name = omission->object ? manifest_name(omission->object)
                                     : or_empty(omission->file ? NULL : omission->application);
        Link *link = ARENA_NEW(&index->arena, Link);
        *link = (Link){omission, table_get(table, name)};
        table_put(table, name, link);
        index_trackers(index, omission);
    }
}

void omissions_free(OmissionIndex *index) {
    table_free(&index->by_application);
    table_free(&index->by_object_name);
    table_free(&index->trackers);
    arena_free(&index->arena);
}

static bool is_in_cluster(const Origin *origin, const Omission *omission) {
    return text_equal(or_empty(origin ? origin->cluster : NULL), or_empty(omission->cluster));
}

/* Two directories that are compared have the same file under different names. */
static bool is_same_below_directory(const File *file, const char *failed) {
    const char *slash = strrchr(file->path, '/');
    const char *name = slash ? slash + 1 : file->path;
    Text rest = text_of(failed);
    Text parts[] = {text_of(name), file->folder};
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i].size; i++) {
        if (rest.size <= parts[i].size || rest.data[rest.size - parts[i].size - 1] != '/' ||
            !text_equal(text_from(rest, rest.size - parts[i].size), parts[i]))
            return false;
        rest.size -= parts[i].size + 1;
    }
    return file->walked;
}

/* The file may hold the object, or the declaration of an application above it. */
static bool comes_from_file(const File *file, const Omission *omission) {
    for (const Origin *origin = file->origin; origin; origin = origin->parent)
        if (is_in_cluster(origin, omission) && text_is(or_empty(origin->file), omission->file))
            return true;
    return is_in_cluster(file->origin, omission) && is_same_below_directory(file, omission->file);
}

static bool covers_file(const OmissionIndex *index, const File *file) {
    const Origin *root = file->origin;
    while (root && root->parent)
        root = root->parent;
    for (const Link *at = table_get(&index->by_application, text_of("")); at; at = at->next)
        if (at->omission->file
                ? comes_from_file(file, at->omission)
                : is_in_cluster(file->origin, at->omission) || is_in_cluster(root, at->omission))
            return true;
    return false;
}

/* An application that fails early is reported in the cluster that declares it. */
static bool covers_application(const OmissionIndex *index, const Origin *origin) {
    const Link *at = origin->application
                         ? table_get(&index->by_application, text_of(origin->application))
                         : NULL;
    for (; at; at = at->next)
        if (!at->omission->covers_nothing &&
            (is_in_cluster(origin, at->omission) ||
             (origin->parent && is_in_cluster(origin->parent, at->omission))))
            return true;
    return false;
}

bool omissions_cover_origin(const OmissionIndex *index, const Origin *origin) {
    while (origin && !covers_application(index, origin))
        origin = origin->parent;
    return origin != NULL;
}

/* Manifests often give a namespace to an object whose kind has none. */
static bool covers_object(const OmissionIndex *index, const ObjectRecord *record) {
    const Link *at = table_get(&index->by_object_name, record_key_part(record, KEY_NAME));
    for (; at; at = at->next) {
        const Value *object = at->omission->object;
        Text namespace = manifest_namespace(object);
        if (record_is(record, map_text(object, "kind").data) &&
            text_equal(record_key_part(record, KEY_GROUP),
                       manifest_group(map_text(object, "apiVersion"))) &&
            (!namespace.size || !record->namespace.size ||
             text_equal(namespace, record->namespace)) &&
            is_in_cluster(record->file->origin, at->omission))
            return true;
    }
    return false;
}

bool omissions_cover(const OmissionIndex *index, const ObjectRecord *record) {
    if (covers_object(index, record))
        return true;
    for (; record && index->by_application.count; record = record->next_copy)
        if (covers_file(index, record->file) || omissions_cover_origin(index, record->file->origin))
            return true;
    return false;
}

bool omissions_cover_tracked(const OmissionIndex *index, const ObjectRecord *record,
                             const Value *settings) {
    if (!record->is_live || !index->trackers.count || record_application(record).size)
        return false;
    Arena arena = {0};
    Trackers trackers = {&arena, .settings = settings};
    trackers_read(&trackers, value_unpack(&arena, record->packed.data));
    bool found = false;
    for (size_t i = 0; !found && i < trackers.found.count; i++)
        found = table_get(&index->trackers, trackers.found.items[i].id);
    free(trackers.found.items);
    arena_free(&arena);
    return found;
}

static void add_note(Report *report, const Omission *omission) {
    static const NoteKind kinds[] = {
        [OMISSION_FAILED] = NOTE_FAILED,       [OMISSION_CHART] = NOTE_CHART,
        [OMISSION_EXCLUDED] = NOTE_EXCLUDED,   [OMISSION_COMMAND] = NOTE_COMMAND,
        [OMISSION_UNFETCHED] = NOTE_UNFETCHED, [OMISSION_PLUGIN] = NOTE_PLUGIN,
        [OMISSION_VARIABLE] = NOTE_VARIABLE,   [OMISSION_REFUSED] = NOTE_REFUSED,
        [OMISSION_BRANCH] = NOTE_BRANCH};
    Arena *arena = &report->arena;
    Buffer identity = {0};
    if (omission->object)
        manifest_write_identity(&identity, omission->object);
    VECTOR_PUSH(report->notes) = (Note){
        .subject = {.identity = arena_take(arena, &identity),
                    .cluster = describe_name(arena, omission_names(omission).cluster),
                    .application = describe_name(arena, omission_names(omission).application),
                    .file = describe_name(arena, omission->file)},
        .kind = kinds[omission->kind],
        .is_new = omission->is_new,
        .detail = arena_text(arena, or_empty(omission->detail)),
    };
}

/* A chart that both sides leave out is named once, and so is an application that fails alike on
 * both. */
static bool is_repeated(const OmissionIndex *index, const Omission *older) {
    for (const Link *at = table_get(&index->by_application, or_empty(older->application)); at;
         at = at->next) {
        const Omission *newer = at->omission;
        if (newer->kind == older->kind &&
            text_equal(or_empty(newer->cluster), or_empty(older->cluster)) &&
            (older->kind != OMISSION_FAILED ||
             (older->application &&
              text_ends(or_empty(older->detail), or_empty(newer->detail).data))))
            return true;
    }
    return false;
}

void omissions_report(const OmissionList *first, const OmissionList *second, Report *report) {
    OmissionIndex index;
    omissions_index(&index, second);
    for (size_t i = 0; first && i < first->count; i++)
        if (!is_repeated(&index, &first->items[i]))
            add_note(report, &first->items[i]);
    for (size_t i = 0; second && i < second->count; i++)
        if (!omission_is_change(&second->items[i]))
            add_note(report, &second->items[i]);
    omissions_free(&index);
}
