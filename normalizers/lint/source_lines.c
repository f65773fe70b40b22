/* Gives a rendered object the lines of its source file, wherever that holds the same value. */
#include "normalizers/lint/lint.h"
#include "src/read/input.h"
#include "src/read/manifest.h"

#include <strings.h>

typedef struct {
    Arena *arena;
    Value *objects;
} Collector;

static bool collect(void *context, Task *task) {
    Collector *collector = context;
    Value *object = value_copy(collector->arena, task->object);
    value_set_location(object, task->location);
    list_append(collector->arena, collector->objects, object);
    return true;
}

static bool discard(void *context, Text result, Error *error) {
    (void)context, (void)result, (void)error;
    return true;
}

static void keep_quiet(const char *message) {
    (void)message;
}

Value *source_lines_parse(Arena *arena, Text text) {
    Error error;
    Collector collector = {arena, value_new(arena, VALUE_LIST)};
    Stream stream = {.jobs = 1,
                     .filter.locates_keys = true,
                     .skips_non_objects = true,
                     .allows_wrong_types = true,
                     .transform = collect,
                     .deliver = discard,
                     .context = &collector,
                     .warn = keep_quiet};
    /* A template is no YAML, and has no lines to give. */
    return text.size && stream_text(&stream, text, &(File){.path = (char *)""}, &error)
               ? collector.objects
               : value_new(arena, VALUE_LIST);
}

/* How well a source fits, or 0. Rendering may add to a name, and replace a namespace. */
static size_t likeness(const Value *rendered, const Value *source) {
    Text name = manifest_name(source);
    if (!text_equal(map_text(rendered, "kind"), map_text(source, "kind")) ||
        !text_equal(map_text(rendered, "apiVersion"), map_text(source, "apiVersion")))
        return 0;
    if (!text_contains(manifest_name(rendered), name.data))
        return text_contains(name, "${");
    return 2 * (name.size + 1) +
           text_equal(manifest_namespace(rendered), manifest_namespace(source));
}

static const Value *find_source(const Value *rendered, const Value *sources) {
    const Value *found = NULL;
    size_t best = 0;
    for (size_t i = 0; i < list_count(sources); i++) {
        size_t fit = likeness(rendered, sources->items[i]);
        if (fit && fit >= best)
            found = fit > best ? sources->items[i] : NULL;
        best = fit > best ? fit : best;
    }
    return found;
}

/* A patch may add items and reorder them, so an index counts only if the length has stayed. */
static const Value *find_item(const Value *list, size_t index, const Value *source) {
    const Value *item = list->items[index];
    const Value *name = map_get(item, "name");
    const Value *level = list->count == list_count(source) ? source->items[index] : NULL;
    if (value_equal(item, level))
        return level;
    const Value *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < list_count(source); i++) {
        const Value *other = source->items[i];
        if (name ? value_equal(name, map_get(other, "name")) : value_equal(item, other)) {
            found = other;
            count++;
        }
    }
    if (count == 1)
        return found;
    return value_equal(name, map_get(level, "name")) ? level : NULL;
}

/* YAML 1.1 has these booleans, and so has kubectl. kustomize reads them as strings. */
static bool is_old_boolean(Text word) {
    static const char *const words[] = {"y", "yes", "on", "n", "no", "off"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (word.size == strlen(words[i]) && strncasecmp(word.data, words[i], word.size) == 0)
            return true;
    return false;
}

bool source_lines_has_old_boolean(const char *file, const Value *value) {
    Error error;
    Buffer content = {0};
    Text line = text_of("");
    Text rest = input_read_all(file, &content, &error) ? buffer_text(&content) : line;
    for (size_t i = 0; i < value->line; i++)
        line = text_split(&rest, '\n');
    /* The column is that of the key, if the value has one. */
    Text word = text_from(line, value->column - 1);
    for (const char *end = "#,]}"; *end; end++) {
        rest = word;
        word = text_split(&rest, *end);
    }
    const char *colon = text_last(word, ':');
    bool is_old =
        is_old_boolean(text_trim(colon ? text_from(word, (size_t)(colon - word.data) + 1) : word));
    buffer_free(&content);
    return is_old;
}

static bool is_same(const Value *value, const Value *source) {
    if (text_contains(value_text(source), "${") ||
        (value_is(source, VALUE_BOOL) && is_old_boolean(value_text(value))))
        return true;
    return value_is(source, (ValueType)value->type) &&
           (value->type == VALUE_MAP || value->type == VALUE_LIST || value_equal(value, source));
}

static void copy_lines(Value *value, const Value *source) {
    source = is_same(value, source) ? source : NULL;
    value->line = source ? source->line : 0;
    value->column = source ? source->column : 0;
    for (size_t i = 0; i < map_count(value); i++)
        copy_lines(value->members[i].value, map_find(source, value->members[i].key));
    for (size_t i = 0; i < list_count(value); i++)
        copy_lines(value->items[i], source ? find_item(value, i, source) : NULL);
}

void source_lines_give(Value *rendered, const Value *sources) {
    copy_lines(rendered, find_source(rendered, sources));
}
