#include "src/read/json.h"

#include "src/read/prescan/json_prescan.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>

/* jansson's nodes live only until they are converted, so they go in an arena and are never freed
 * one by one. Its allocator takes no context, hence the thread's own variable. */
static _Thread_local Arena *jansson_arena;

static void *allocate(size_t size) {
    return arena_alloc(jansson_arena, size);
}

static void release(void *memory) {
    (void)memory;
}

void json_set_up(void) {
    json_set_alloc_funcs(allocate, release);
    json_object_seed(0); /* its lazy seeding is not thread-safe everywhere */
}

typedef struct {
    Arena *arena;
    Value **strings; /* those that the prescan took out and are still to be placed, or NULL */
} Conversion;

static Value *convert(Conversion *conversion, json_t *json);

static Value *convert_array(Conversion *conversion, json_t *array) {
    Value *list = value_new(conversion->arena, VALUE_LIST);
    list->count = (uint32_t)json_array_size(array);
    list->items = arena_alloc(conversion->arena, list->count * sizeof(Value *));
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = convert(conversion, json_array_get(array, i));
    return list;
}

/* jansson keeps members in the order of the text. */
static Value *convert_object(Conversion *conversion, json_t *object) {
    Arena *arena = conversion->arena;
    Value *map = value_new(arena, VALUE_MAP);
    map->members = arena_alloc(arena, json_object_size(object) * sizeof(Member));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        map->members[map->count++] = (Member){arena_text(arena, text_of(json_object_iter_key(at))),
                                              convert(conversion, json_object_iter_value(at))};
    map_sort(map);
    return map;
}

static Value *convert(Conversion *conversion, json_t *json) {
    Arena *arena = conversion->arena;
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return convert_object(conversion, json);
    case JSON_ARRAY:
        return convert_array(conversion, json);
    case JSON_STRING:
        if (conversion->strings && !json_string_length(json))
            return *conversion->strings++;
        return value_new_string(arena, (Text){json_string_value(json), json_string_length(json)});
    case JSON_INTEGER:
        return value_new_int(arena, json_integer_value(json));
    case JSON_REAL:
        return value_new_number(arena, json_real_value(json));
    case JSON_TRUE:
    case JSON_FALSE:
        return value_new_bool(arena, json_is_true(json));
    default:
        return value_new(arena, VALUE_NULL);
    }
}

static bool overflows(Text number) {
    Text limit = text_of(text_starts(number, "-") ? "-9223372036854775808" : "9223372036854775807");
    for (size_t i = 1; i < number.size; i++)
        if (!isdigit((unsigned char)number.data[i]))
            return false;
    return number.size > limit.size ||
           (number.size == limit.size && text_compare(number, limit) > 0);
}

/* jansson refuses an integer past 64 bits, where Kubernetes takes a double, and the server itself
 * prints such numbers in CRDs. This copies the text with a ".0" after each. */
static void widen_integers(Buffer *out, Text text) {
    bool in_string = false;
    for (size_t at = 0, size = 1; at < text.size; at += size, size = 1) {
        char byte = text.data[at];
        bool is_number = !in_string && (byte == '-' || isdigit((unsigned char)byte));
        size += in_string && byte == '\\' && at + 1 < text.size;
        in_string ^= byte == '"';
        while (is_number && at + size < text.size && text.data[at + size] &&
               strchr("0123456789+-.eE", text.data[at + size]))
            size++;
        buffer_add(out, (Text){text.data + at, size});
        if (is_number && overflows((Text){text.data + at, size}))
            buffer_put(out, ".0");
    }
}

static Location locate(Location start, Text text, const json_error_t *problem) {
    size_t offset = problem->position > 0 ? (size_t)problem->position - 1 : 0;
    return location_after(start, (Text){text.data, offset < text.size ? offset : text.size});
}

/* jansson quotes the text at fault, which may be confidential. */
static void remove_quotation(json_error_t *problem) {
    static const char *const openings[] = {" near '", " '\\", " 0x"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        char *quotation = strstr(problem->text, openings[i]);
        if (quotation)
            *quotation = '\0';
    }
}

/* The text is asked, because the tree may have lost its `kind` to a later one. */
static bool is_confidential(Text text) {
    return !text_contains(text, "\"kind\"") || !parse_discretion.by_text ||
           parse_discretion.by_text(text);
}

static json_t *load(const Parse *parse, Text text, Location location, json_error_t *problem) {
    json_t *json =
        json_loadb(text.data, text.size, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, problem);
    if (json || json_error_code(problem) != json_error_duplicate_key)
        return json;
    json_error_t duplicate = *problem;
    if (is_confidential(text))
        remove_quotation(&duplicate);
    arena_reset(jansson_arena);
    json = json_loadb(text.data, text.size, JSON_ALLOW_NUL, problem);
    if (json)
        parse_warn(parse, locate(location, text, &duplicate), "%s; the last one wins",
                   duplicate.text);
    return json;
}

static void report(const Parse *parse, Location location, json_error_t *problem) {
    remove_quotation(problem);
    fail_at(parse->error, location, "invalid JSON: %s",
            json_error_code(problem) == json_error_invalid_utf8
                ? "invalid UTF-8; save the file as UTF-8"
                : problem->text);
}

/* NULL if there is anything to report, since only the whole text can say where that is. */
static Value *parse_prescanned(const Parse *parse, Text text) {
    JsonOutline outline;
    json_t *json = json_prescan(text, parse, &outline)
                       ? json_loadb(outline.text.data, outline.text.size,
                                    JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL)
                       : NULL;
    Value *value = json ? convert(&(Conversion){parse->arena, outline.strings.items}, json) : NULL;
    buffer_free(&outline.text);
    free(outline.strings.items);
    return value;
}

static Value *parse_whole(const Parse *parse, Text text, Location location, bool *is_syntax) {
    Buffer widened = {0};
    json_error_t problem;
    json_t *json = load(parse, text, location, &problem);
    if (!json && json_error_code(&problem) == json_error_numeric_overflow) {
        widen_integers(&widened, text);
        text = buffer_text(&widened);
        arena_reset(jansson_arena);
        json = load(parse, text, location, &problem);
    }
    if (!json) {
        if (is_syntax)
            *is_syntax = json_error_code(&problem) == json_error_invalid_syntax;
        report(parse, locate(location, text, &problem), &problem);
    }
    buffer_free(&widened);
    return json ? convert(&(Conversion){parse->arena, NULL}, json) : NULL;
}

Value *json_parse(const Parse *parse, Text text, Location location, bool *is_syntax) {
    Arena scratch = {0};
    jansson_arena = &scratch;
    Value *value = field_filter_is_set(&parse->filter) ? parse_prescanned(parse, text) : NULL;
    if (!value) {
        arena_reset(&scratch);
        value = parse_whole(parse, text, location, is_syntax);
    }
    jansson_arena = NULL;
    arena_free(&scratch);
    return value;
}
