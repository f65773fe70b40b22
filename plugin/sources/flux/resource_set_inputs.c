/* The inputs of a ResourceSet: its own, and those of its providers. */
#include "plugin/sources/flux/flux.h"
#include "src/match/selector.h"

#include <ctype.h>

#define PROVIDER_KIND "ResourceSetInputProvider"

enum { MOST_PERMUTATIONS = 10000, ADLER_MODULUS = 65521 };

/* The operator's IDs are Adler-32 checksums, in decimal. */
static Text id_of(Arena *arena, Text text) {
    unsigned low = 1;
    unsigned high = 0;
    for (size_t i = 0; i < text.size; i++) {
        low = (low + (unsigned char)text.data[i]) % ADLER_MODULUS;
        high = (high + low) % ADLER_MODULUS;
    }
    return arena_format(arena, "%u", high << 16U | low);
}

static Text name_of(const Value *object) {
    return value_text(map_dig(object, "metadata.name"));
}

static void leave_provider(Job *job, Text name) {
    job_leave(job, OMISSION_PLUGIN, arena_format(job->arena, PROVIDER_KIND " %s", name.data).data);
    job_note_unexpanded(job, "has inputs that are not in git");
}

static bool add_selected(Job *job, const Value *selector, Value *by_name) {
    const Value *all = job_list(job, FLUX_OPERATOR_GROUP, PROVIDER_KIND);
    for (size_t i = 0; i < all->count; i++) {
        const Value *metadata = map_get(all->items[i], "metadata");
        bool admits = false;
        if (!selector_admits(selector, map_get(metadata, "labels"), &admits, job->error))
            return false;
        if (admits && text_is(map_text(metadata, "namespace"), job->own_namespace))
            map_put(job->arena, by_name, name_of(all->items[i]), all->items[i]);
    }
    if (!by_name->count)
        job_note_unexpanded(job, "has a selector that matches no provider");
    return true;
}

static bool add_providers(Job *job, const Value *reference, Value *by_name) {
    Text name = map_text(reference, "name");
    Value *provider = NULL;
    if (!name.size)
        return map_get(reference, "selector")
                   ? add_selected(job, map_get(reference, "selector"), by_name)
                   : fail(job->error, "an entry of inputsFrom needs a name or a selector");
    if (!job_find(job, FLUX_OPERATOR_GROUP, PROVIDER_KIND, job->own_namespace, name.data,
                  &provider))
        return false;
    if (provider)
        map_put(job->arena, by_name, name, provider);
    else
        leave_provider(job, name);
    return true;
}

/* A static provider's ID comes from its uid, so its name stands in for that. */
static const Value *exported_inputs(Job *job, const Value *provider) {
    Value *list = value_new(job->arena, VALUE_LIST);
    Text name = name_of(provider);
    if (!text_is(value_text(map_dig(provider, "spec.type")), "Static")) {
        leave_provider(job, name);
        return list;
    }
    Value *input = map_ensure(job->arena, map_get(provider, "spec"), "defaultValues");
    map_put_text(job->arena, input, "id", id_of(job->arena, name));
    if (text_contains(documents_yaml(job->arena, map_get(job->definition, "spec")), ".id"))
        job_note_unknown(
            job, arena_format(job->arena, "the id of " PROVIDER_KIND " %s", name.data).data);
    list_append(job->arena, list, input);
    return list;
}

/* A copy of the inputs, in which each says where it comes from. */
static Value *with_provider(Job *job, const Value *inputs, const Value *provider) {
    Arena *arena = job->arena;
    Value *list = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < list_count(inputs); i++) {
        Value *input = map_count(inputs->items[i]) ? value_copy(arena, inputs->items[i])
                                                   : value_new(arena, VALUE_MAP);
        Value *source = value_new(arena, VALUE_MAP);
        map_put_text(arena, source, "apiVersion", map_text(provider, "apiVersion"));
        map_put_text(arena, source, "kind", map_text(provider, "kind"));
        map_put_text(arena, source, "name", name_of(provider));
        map_put_text(arena, source, "namespace", text_of(job->own_namespace));
        map_put(arena, input, text_of("provider"), source);
        list_append(arena, list, input);
    }
    return list;
}

/* A provider's name as a template spells it: its words, joined by underscores. */
static Text key_of(Arena *arena, Text name) {
    Buffer key = {0};
    for (size_t i = 0; i < name.size; i++) {
        if (!isalnum((unsigned char)name.data[i]))
            continue;
        buffer_put(&key, key.size && !isalnum((unsigned char)name.data[i - 1]) ? "_" : "");
        buffer_char(&key, name.data[i]);
    }
    return arena_take(arena, &key);
}

/* Until the end, the `id` of each permutation is the text that its ID is made from. */
static bool permute(Job *job, const Value *more, Text name, Value **permutations) {
    Arena *arena = job->arena;
    Text key = key_of(arena, name);
    const Value *old = *permutations;
    size_t count = old ? old->count : 1;
    if (count * more->count > MOST_PERMUTATIONS)
        return fail(job->error, "its inputs have more than %d permutations", MOST_PERMUTATIONS);
    *permutations = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < count * more->count; i++) {
        Value *input =
            old ? value_copy(arena, old->items[i / more->count]) : value_new(arena, VALUE_MAP);
        map_put_text(arena, input, "id",
                     arena_format(arena, "%s%s%s=%zu", map_text(input, "id").data, old ? "/" : "",
                                  key.data, i % more->count));
        map_put(arena, input, key, value_copy(arena, more->items[i % more->count]));
        list_append(arena, *permutations, input);
    }
    return true;
}

bool flux_combine_inputs(Job *job, Value **inputs) {
    const Value *spec = map_get(job->definition, "spec");
    const Value *references = map_get(spec, "inputsFrom");
    Text strategy = value_text(map_dig(spec, "inputStrategy.name"));
    bool permutes = text_is(strategy, "Permute");
    bool counts_empty = value_is_true(map_dig(spec, "inputStrategy.includeEmptyProviders"));
    if (strategy.size && !permutes && !text_is(strategy, "Flatten"))
        return fail(job->error, "inputStrategy: '%s' is neither Flatten nor Permute",
                    strategy.data);
    Value *providers = value_new(job->arena, VALUE_MAP);
    for (size_t i = 0; i < list_count(references); i++)
        if (!add_providers(job, references->items[i], providers))
            return false;
    *inputs = permutes ? NULL : value_new(job->arena, VALUE_LIST);
    for (size_t i = 0; i <= providers->count; i++) {
        const Value *provider = i ? providers->members[i - 1].value : job->definition;
        const Value *more = with_provider(
            job, i ? exported_inputs(job, provider) : map_get(spec, "inputs"), provider);
        if (permutes && (more->count || counts_empty) &&
            !permute(job, more, name_of(provider), inputs))
            return false;
        for (size_t j = 0; !permutes && j < more->count; j++)
            list_append(job->arena, *inputs, more->items[j]);
    }
    for (size_t i = 0; permutes && i < list_count(*inputs); i++) {
        Value *input = (*inputs)->items[i];
        map_put_text(job->arena, input, "id", id_of(job->arena, map_text(input, "id")));
    }
    return !permutes || !job->notes->left_out.count || job_give_up(job);
}
