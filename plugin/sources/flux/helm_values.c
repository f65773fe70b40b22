/* A HelmRelease's values, as helm-controller puts them together. */
#include "plugin/sources/flux/flux.h"

/* Stands in for a single value, so that a chart that requires it can be rendered. */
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

/* An index ends the path. */
static const Value *hold_place(Arena *arena, Value *value, const Value *path) {
    for (size_t i = 0; i < path->count && path->items[i]->type == VALUE_STRING; i++) {
        Value *map = value;
        Text key = value_text(path->items[i]);
        bool is_last = i + 1 == path->count;
        ValueType type =
            !is_last && path->items[i + 1]->type == VALUE_STRING ? VALUE_MAP : VALUE_LIST;
        value = map_find(map, key);
        if (is_last || !value_is(value, type))
            map_put(arena, map, key, value = value_new(arena, type));
    }
    return value;
}

static const Value *value_at(const Value *value, const Value *path) {
    for (size_t i = 0; i < path->count && path->items[i]->type == VALUE_STRING; i++)
        value = map_find(value, value_text(path->items[i]));
    return value;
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
    if (is_quoted && job_is_secret(job, value))
        job_note_derived(job, value_new_string(job->arena, setting.value), NULL);
    composer->values = merged(job->arena, composer->values, composer->own);
    composer->places[release->settings.count] =
        hold_place(job->arena, composer->values, helm_setting_path(job->arena, setting.key));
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
               (object ? fail(job->error, "valuesFrom: there is no %s", name.data)
                       : fail(job->error, "valuesFrom: there is no %s %s/%s", kind,
                              job->own_namespace, map_text(reference, "name").data));
    bool is_unknown = !has_key || documents_is_ciphertext(text);
    if (is_unknown)
        job_note_unknown(job, name.data);
    if (map_text(reference, "targetPath").size) {
        if (has_key || !value_is_true(map_get(reference, "optional")))
            add_target(composer, reference, is_unknown ? text_of(UNKNOWN_PLACEHOLDER) : text);
        return true;
    }
    Value *more = NULL;
    if (is_unknown || !helm_parse_values(job, text, name.data, &more))
        return is_unknown;
    job_note_secret_values(job, text);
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
        if (value_at(values, helm_setting_path(arena, release->settings.items[i].key)) ==
            composer.places[i])
            release->settings.items[kept++] = release->settings.items[i];
    release->settings.count = kept;
    VECTOR_PUSH(release->values) = documents_yaml(arena, values);
    if (own && documents_is_ciphertext(documents_yaml(arena, own)))
        job_note_unknown(job, "the encrypted part of spec.values");
    return true;
}
