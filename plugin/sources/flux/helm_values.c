/* A HelmRelease's values, as helm-controller puts them together. */
#include "plugin/sources/flux/flux.h"

/* Stands in for a single value, so that a chart that requires it can be rendered. */
#define UNKNOWN_VALUE "only-in-the-cluster"

/* Helm sets a targetPath, so `values` only holds a place for it, to see whether it lasts. */
typedef struct {
    Job *job;
    HelmRelease *release;
    Value *own; /* spec.values */
    Value *values;
    const Value **places; /* one for each of the release's settings */
} Composer;

/* As in Flux, a map that only one side has is shared, not copied. That decides whether a targetPath
 * wins over spec.values: it does where it is written into one of their own maps. */
static Value *merged(Arena *arena, const Value *under, const Value *over) {
    Value *result = value_new(arena, VALUE_MAP);
    for (size_t i = 0; i < map_count(under); i++)
        map_put(arena, result, under->members[i].key, under->members[i].value);
    for (size_t i = 0; i < map_count(over); i++) {
        const Member *member = &over->members[i];
        const Value *known = map_find(result, member->key);
        bool are_maps = value_is(known, VALUE_MAP) && member->value->type == VALUE_MAP;
        map_put(arena, result, member->key,
                are_maps ? merged(arena, known, member->value) : member->value);
    }
    return result;
}

/* Takes the first key off a path of --set. An index ends the path, and sets `*is_list`. */
static Text next_key(Arena *arena, Text *path, bool *is_list) {
    char *key = arena_alloc(arena, path->size + 1);
    size_t size = 0;
    size_t at = 0;
    for (; at < path->size && !strchr(".[", path->data[at]); at++) {
        at += path->data[at] == '\\' && at + 1 < path->size;
        key[size++] = path->data[at];
    }
    key[size] = '\0';
    *is_list = at < path->size && path->data[at] == '[';
    *path = text_from(*path, *is_list || at == path->size ? path->size : at + 1);
    return (Text){key, size};
}

static const Value *hold_place(Arena *arena, Value *map, Text path) {
    bool is_list = false;
    Text key = next_key(arena, &path, &is_list);
    Value *value = map_find(map, key);
    ValueType type = path.size ? VALUE_MAP : VALUE_LIST;
    if (!value_is(value, type) || (!path.size && !is_list))
        map_put(arena, map, key, value = value_new(arena, type));
    return path.size ? hold_place(arena, value, path) : value;
}

static const Value *value_at(Arena *arena, const Value *value, Text path) {
    for (bool is_list = false; value && path.size;)
        value = value->type == VALUE_MAP ? map_find(value, next_key(arena, &path, &is_list)) : NULL;
    return value;
}

/* Short values and words such as "true" would be hidden all over a report, to no purpose. */
static void note_secrets(Job *job, const Value *value) {
    if (value_text(value).size > strlen("false"))
        job_note_secret(job, value_text(value));
    for (size_t i = 0; i < list_count(value); i++)
        note_secrets(job, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        note_secrets(job, value->members[i].value);
}

/* Whether --set would take it for something other than a string. */
static bool is_typed(Text value) {
    return text_among(value, (const char *[]){"true", "false", "null", NULL}) ||
           text_starts(value, "{") || strspn(value.data, "-0123456789") == value.size;
}

/* A targetPath is set as by --set. Quotes make the value a string. */
static void add_target(Composer *composer, const Value *reference, Text value) {
    Job *job = composer->job;
    HelmRelease *release = composer->release;
    bool is_quoted = value.size > 1 && strchr("'\"", value.data[0]) &&
                     value.data[0] == value.data[value.size - 1];
    HelmSetting setting = {is_quoted ? HELM_SET_STRING : HELM_SET,
                           map_text(reference, "targetPath"), value};
    if (value_is_true(map_get(reference, "literal")))
        setting.type = HELM_SET_FILE;
    else if (is_quoted)
        setting.value = (Text){value.data + 1, value.size - 2};
    if (text_is(map_text(reference, "kind"), "Secret") && !text_is(value, UNKNOWN_VALUE)) {
        job_note_secret(job, setting.value);
        /* Other users can read a command line, so text goes by a file. */
        if (is_quoted || !is_typed(value))
            setting.type = HELM_SET_FILE;
    }
    composer->values = merged(job->arena, composer->values, composer->own);
    composer->places[release->settings.count] =
        hold_place(job->arena, composer->values, setting.key);
    VECTOR_PUSH(release->settings) = setting;
}

static bool add_reference(Composer *composer, const Value *reference) {
    Job *job = composer->job;
    const char *kind = map_text(reference, "kind").data;
    Text key = map_text(reference, "valuesKey").size ? map_text(reference, "valuesKey")
                                                     : text_of("values.yaml");
    Text name = arena_format(job->arena, "%s of the %s %s/%s", key.data, kind, job->own_namespace,
                             map_text(reference, "name").data);
    Value *object = NULL;
    if (!job_find(job, "", kind, job->own_namespace, map_text(reference, "name").data, &object))
        return false;
    Buffer data = {0};
    bool has_key = documents_data(object, key, &data);
    Text text = arena_take(job->arena, &data);
    if (!has_key && (object || job->options->lookup))
        return value_is_true(map_get(reference, "optional")) ||
               fail(job->error, "valuesFrom: there is no %s", name.data);
    bool is_unknown = !has_key || documents_is_ciphertext(text);
    if (is_unknown)
        job_note_unknown(job, name.data);
    if (map_text(reference, "targetPath").size) {
        if (has_key || !value_is_true(map_get(reference, "optional")))
            add_target(composer, reference, is_unknown ? text_of(UNKNOWN_VALUE) : text);
        return true;
    }
    Value *more = NULL;
    if (is_unknown || !flux_parse_values(job, text, name.data, &more))
        return is_unknown;
    if (strcmp(kind, "Secret") == 0)
        note_secrets(job, more);
    composer->values = merged(job->arena, composer->values, more);
    return true;
}

bool flux_compose_values(Job *job, const Value *spec, HelmRelease *release) {
    Arena *arena = job->arena;
    const Value *references = map_get(spec, "valuesFrom");
    const Value *own = map_get(spec, "values");
    Composer composer = {job, release, own ? value_copy(arena, own) : NULL,
                         .places = arena_array(arena, list_count(references), sizeof(Value *))};
    for (size_t i = 0; i < list_count(references); i++)
        if (!add_reference(&composer, references->items[i]))
            return false;
    const Value *values = merged(arena, composer.values, composer.own);
    size_t kept = 0;
    for (size_t i = 0; i < release->settings.count; i++)
        if (value_at(arena, values, release->settings.items[i].key) == composer.places[i])
            release->settings.items[kept++] = release->settings.items[i];
    release->settings.count = kept;
    VECTOR_PUSH(release->values) = documents_yaml(arena, values);
    if (own && documents_is_ciphertext(documents_yaml(arena, own)))
        job_note_unknown(job, "the encrypted part of spec.values");
    return true;
}
