#include "plugin/sources/tools/pins.h"

#include "plugin/sources/tools/pin_guesses.h"
#include "src/read/manifest.h"
#include "src/scalar/base64.h"
#include "src/schema/site.h"

#include <stdlib.h>

enum { MOST_TRIALS = 16 };

/* One value that the chart makes up. */
typedef struct {
    Document *document;
    Text path;
    Value *guesses; /* a list of keys, the likeliest first */
} MadeUp;

typedef struct {
    Arena *arena;
    PinTrial *trial;
    void *context;
    VECTOR(MadeUp) values;
    Table tried;
    Value *found; /* a list of the keys that pin something */
} Search;

/* Returns a site with no value if nothing stands at the path. */
static Site site_at(Arena *arena, Site site, Text path) {
    if (site.parent && text_equal(site_path(arena, &site), path))
        return site;
    Site *parent = ARENA_NEW(arena, Site);
    *parent = site;
    for (size_t i = 0; i < site_count(parent); i++) {
        Site child = site_child(parent, i);
        if (text_starts(path, site_path(arena, &child).data) &&
            (child = site_at(arena, child, path)).value)
            return child;
    }
    return (Site){0};
}

/* What a trial rendered in the value's place, or NULL if that is gone or still made up. */
static const Value *fixed_value(const Search *search, const MadeUp *value, const Documents *tried) {
    const Value *object = value->document->object;
    for (size_t i = 0; i < tried->count; i++) {
        const Document *other = &tried->items[i];
        if (text_equal(manifest_name(other->object), manifest_name(object)) &&
            text_equal(manifest_namespace(other->object), manifest_namespace(object)) &&
            text_equal(map_text(other->object, "kind"), map_text(object, "kind")))
            return list_has_text(other->random, value->path)
                       ? NULL
                       : site_at(search->arena, (Site){.value = other->object}, value->path).value;
    }
    return NULL;
}

static bool holds_marker(const Value *value) {
    Buffer decoded = {0};
    bool holds = text_contains(value_text(value), PIN_MARKER) ||
                 (base64_decode(&decoded, value_text(value)) &&
                  text_contains(buffer_text(&decoded), PIN_MARKER));
    buffer_free(&decoded);
    return holds;
}

static bool is_pinned(const MadeUp *value) {
    return map_find(value->document->pins, value->path);
}

/* Pins each value that the keys fix. Only one that holds the marker shows that a key gives it: a
 * key may also switch a feature off. Returns whether there was any. */
static bool try_keys(Search *search, Value *keys, bool needs_marker) {
    Documents tried = {0};
    bool has_any = false;
    bool is_rendered = search->trial(search->context, keys, true, &tried);
    for (size_t i = 0; is_rendered && i < search->values.count; i++) {
        const MadeUp *value = &search->values.items[i];
        const Value *fixed = is_pinned(value) ? NULL : fixed_value(search, value, &tried);
        if (!fixed || (needs_marker && !holds_marker(fixed)))
            continue;
        if (!value->document->pins)
            value->document->pins = value_new(search->arena, VALUE_MAP);
        map_put(search->arena, value->document->pins, value->path, keys);
        has_any = true;
    }
    free(tried.items);
    return has_any;
}

/* Most guesses are wrong, and one render shows that. */
static bool shows_marker(const Search *search, const Value *keys) {
    Documents tried = {0};
    bool shows = false;
    bool is_rendered = search->trial(search->context, keys, false, &tried);
    for (size_t i = 0; is_rendered && i < search->values.count; i++)
        shows |= !is_pinned(&search->values.items[i]) &&
                 holds_marker(fixed_value(search, &search->values.items[i], &tried));
    free(tried.items);
    return shows;
}

static void try_guess(Search *search, Value *key) {
    if (table_get(&search->tried, value_text(key)) || search->tried.count == MOST_TRIALS)
        return;
    table_put(&search->tried, value_text(key), key);
    Value *keys = value_new(search->arena, VALUE_LIST);
    list_append(search->arena, keys, key);
    if (shows_marker(search, keys) && try_keys(search, keys, true))
        list_append(search->arena, search->found, key);
}

/* An environment variable's name stands beside its value. */
static Text name_at(const Site *site) {
    return text_is(site->key, "value") ? map_text(site->parent->value, "name") : site->key;
}

/* A checksum follows from other values, and has no key of its own. */
static void add_values(Search *search, PinGuesser *guesser, Document *document) {
    for (size_t i = 0; i < list_count(document->random); i++) {
        Text path = value_text(document->random->items[i]);
        Site site = site_at(search->arena, (Site){.value = document->object}, path);
        if (site.value)
            VECTOR_PUSH(search->values) = (MadeUp){
                document, path,
                text_contains(path, "checksum") ? NULL
                                                : pin_guesses(guesser, document, name_at(&site))};
    }
}

static bool has_unpinned(const Search *search) {
    for (size_t i = 0; i < search->values.count; i++)
        if (!is_pinned(&search->values.items[i]))
            return true;
    return false;
}

void pins_find(Job *job, const ToolFiles *files, PinTrial *trial, void *context,
               Documents documents) {
    Search search = {job->arena, trial, context, .found = value_new(job->arena, VALUE_LIST)};
    PinGuesser guesser = {job, files, .files = {.arena = job->arena}};
    for (size_t i = 0; i < documents.count; i++)
        if (documents.items[i].random && !argocd_is_hook_or_skipped(documents.items[i].object))
            add_values(&search, &guesser, &documents.items[i]);
    for (size_t rank = 0; rank < MOST_PIN_GUESSES; rank++)
        for (size_t i = 0; i < search.values.count; i++) {
            const MadeUp *value = &search.values.items[i];
            if (!is_pinned(value) && rank < list_count(value->guesses))
                try_guess(&search, value->guesses->items[rank]);
        }
    /* What is made of several of them, such as a checksum, takes them all. */
    if (search.found->count && has_unpinned(&search))
        try_keys(&search, search.found, false);
    tool_files_free(&guesser.files);
    table_free(&search.tried);
    free(search.values.items);
}
