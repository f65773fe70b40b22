/* It goes by a replacement's targets, since its source may be a generator's, or may be left out of
 * the build. */
#include "plugin/sources/tools/kustomize_secrets.h"

#include <stdlib.h>

typedef struct {
    Job *job;
    Documents *documents;
    size_t first;
} Search;

/* Takes a key, an index, `*` or the inside of `[name=web]` off a path. */
static Text next_step(Text *path) {
    if (!text_starts(*path, "["))
        return text_split(path, '.');
    Text step = text_from(text_split(path, ']'), 1);
    *path = text_from(*path, 1);
    return step;
}

/* An item is chosen by a regular expression, so one with signs in it is taken to choose all. */
static bool takes_item(Text step, const Site *item) {
    if (!text_contains(step, "="))
        return text_is(step, "*") || strtoul(step.data, NULL, 10) == item->index;
    Text key = text_split(&step, '=');
    const Value *value = key.size ? map_find(item->value, key) : item->value;
    return !value_is(value, VALUE_STRING) || strcspn(step.data, "*+?^$|(\\") < step.size ||
           memmem(value->string, value->count, step.data, step.size);
}

/* A path may go on inside a string of YAML or JSON. */
static void add_fields(Arena *arena, Document *document, const Site *site, Text path) {
    if (site->value->type < VALUE_LIST) {
        derived_add_field(arena, document_secrets(arena, document), derived_nearest_key(site),
                          site->value);
        return;
    }
    Text step = next_step(&path);
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        /* An escaped dot is part of a key, so any key that starts alike is taken. */
        bool is_cut = text_ends(step, "\\") && child.key.size >= step.size &&
                      memcmp(child.key.data, step.data, step.size - 1) == 0;
        if (!step.size || is_cut ||
            (child.key.data ? text_equal(child.key, step) : takes_item(step, &child)))
            add_fields(arena, document, &child, path);
    }
}

/* A later layer may have given the object a prefix, so its name is not asked. */
static void add_target(const Search *search, const Value *target) {
    Text kind = value_text(map_dig(target, "select.kind"));
    const Value *paths = map_get(target, "fieldPaths");
    for (size_t i = search->first; i < search->documents->count; i++) {
        Document *document = &search->documents->items[i];
        if (kind.size && !text_equal(kind, map_text(document->object, "kind")))
            continue;
        for (size_t j = 0; j < list_count(paths); j++)
            add_fields(search->job->arena, document, &(Site){.value = document->object},
                       value_text(paths->items[j]));
    }
}

static void find_replacements(const Search *search, const Value *value) {
    const Value *source = map_get(value, "source");
    const Value *targets = map_get(value, "targets");
    Text path = map_text(source, "fieldPath");
    Text kind = map_text(source, "kind");
    if (text_starts(path, "stringData") ||
        (text_starts(path, "data") && (!kind.size || text_is(kind, "Secret"))))
        for (size_t i = 0; i < list_count(targets); i++)
            add_target(search, targets->items[i]);
    for (size_t i = 0; i < list_count(value); i++)
        find_replacements(search, value->items[i]);
    if (map_get(value, "replacements"))
        find_replacements(search, map_get(value, "replacements"));
}

void kustomize_find_secrets(Job *job, const ToolFiles *files, Documents *documents, size_t first) {
    for (size_t i = 0; i < files->list.count; i++)
        if (text_contains(files->list.items[i]->text, "fieldPaths"))
            find_replacements(&(Search){job, documents, first},
                              documents_try(job->arena, files->list.items[i]->text));
}
