/* The list, matrix and merge generators, and the choice among all of them. */
#include "plugin/sources/argocd/generator.h"

#include "plugin/sources/argocd/merge.h"
#include "plugin/sources/argocd/shape.h"
#include "src/read/documents.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { MOST_PARAMETER_SETS = 10000 };
/* How much of its second generator, as JSON, a matrix copies before it counts its sets again. */
enum { MATRIX_BATCH_BYTES = 256 * 1024 };

static bool add_flat_element(const Job *job, const Value *element, ParameterSets *out) {
    Value *flat = VECTOR_PUSH(*out) = value_new(job->arena, VALUE_MAP);
    parameters_flatten(job->arena, flat, text_of(""), element);
    for (size_t i = 0; i < map_count(element); i++) {
        const Member *member = &element->members[i];
        bool is_values = text_is(member->key, "values");
        bool fits = value_is(member->value, is_values ? VALUE_MAP : VALUE_STRING);
        for (size_t j = 0; j < map_count(member->value); j++)
            fits &= value_is(member->value->members[j].value, VALUE_STRING);
        if (!fits)
            return fail(job->error, "list generator: without goTemplate, `%s` must be %s",
                        member->key.data, is_values ? "a map of strings" : "a string");
    }
    return true;
}

static bool generate_from_list(const Templates *templates, const Value *list, ParameterSets *out) {
    const Job *job = templates->job;
    const Value *elements = map_get(list, "elements");
    for (size_t i = 0; i < list_count(elements); i++) {
        if (!templates->is_go && !add_flat_element(job, elements->items[i], out))
            return false;
        if (templates->is_go && value_is_set(elements->items[i]))
            VECTOR_PUSH(*out) = value_copy(job->arena, elements->items[i]);
    }
    Value *documents = NULL;
    if (!documents_parse(map_text(list, "elementsYaml"), "elementsYaml", job->arena, &documents,
                         job->error))
        return false;
    const Value *more = list_count(documents) ? documents->items[0] : NULL;
    bool fits = !value_is_set(more) || more->type == VALUE_LIST;
    for (size_t i = 0; i < list_count(more); i++) {
        fits &= value_is(more->items[i], VALUE_MAP);
        VECTOR_PUSH(*out) = more->items[i];
    }
    return fits || fail(job->error, "list generator: elementsYaml is not a list of maps");
}

static bool run_child(const Templates *templates, const Value *entry, ParameterSets *out) {
    const Value *unused = NULL;
    return generator_run(templates, entry, &unused, out);
}

static bool combine(const Templates *templates, const Value *first, Value *second) {
    const Job *job = templates->job;
    for (size_t i = 0; !templates->is_go && i < map_count(first); i++) {
        const Value *other = map_find(second, first->members[i].key);
        if (other && !value_equal(other, first->members[i].value))
            return fail(job->error, "matrix generator: its two generators disagree on `%s`",
                        first->members[i].key.data);
    }
    merge_maps(job->arena, second, first, MERGE_PARAMETERS);
    if (!templates->is_go) {
        Value *flat = value_new(job->arena, VALUE_MAP);
        parameters_flatten(job->arena, flat, text_of(""), second);
        *second = *flat;
    }
    return true;
}

static Value *block_with_values(const Value *entry) {
    return map_get(entry, "git") ? map_get(entry, "git") : map_get(entry, "clusters");
}

/* Gives two fills for each of the first generator's sets: the second generator, and its `values`,
 * which may also use parameters of its own and so are not final yet. */
static bool fill_second(const Templates *templates, const Value *entry, ParameterSets firsts,
                        Fills *fills) {
    Arena *arena = templates->job->arena;
    Value *rest = value_copy(arena, entry);
    Value *block = block_with_values(rest);
    Value *values = value_is(block, VALUE_MAP) ? map_take(block, "values") : NULL;
    for (size_t i = 0; i < firsts.count; i++) {
        VECTOR_PUSH(*fills) = (Fill){.tree = rest, .parameters = firsts.items[i]};
        VECTOR_PUSH(*fills) = (Fill){.tree = values ? values : value_new(arena, VALUE_MAP),
                                     .parameters = firsts.items[i],
                                     .is_tentative = true};
    }
    bool ok = templates_fill(templates, *fills);
    for (size_t i = 0; ok && values && i < fills->count; i += 2)
        map_put(arena, block_with_values(fills->items[i].result), text_of("values"),
                fills->items[i + 1].result);
    return ok;
}

static bool multiply(const Templates *templates, ParameterSets firsts, const Value *second,
                     ParameterSets *out) {
    Fills fills = {0};
    bool ok = fill_second(templates, second, firsts, &fills);
    for (size_t i = 0; ok && i < fills.count; i += 2) {
        size_t start = out->count;
        ok = run_child(templates, fills.items[i].result, out);
        for (size_t j = start; ok && j < out->count; j++)
            ok = combine(templates, fills.items[i].parameters, out->items[j]);
    }
    free(fills.items);
    return ok;
}

static bool generate_matrix(const Templates *templates, const Value *matrix, ParameterSets *out) {
    const Value *entries = map_get(matrix, "generators");
    if (list_count(entries) != 2)
        return fail(templates->job->error, "matrix generator: it takes two generators, not %zu",
                    list_count(entries));
    Buffer second = {0};
    json_write(&second, entries->items[1]);
    size_t batch = MATRIX_BATCH_BYTES / second.size + 1;
    buffer_free(&second);
    ParameterSets firsts = {0};
    bool ok = run_child(templates, entries->items[0], &firsts);
    for (size_t i = 0; ok && i < firsts.count; i += batch) {
        ParameterSets some = {.items = firsts.items + i,
                              .count = firsts.count - i < batch ? firsts.count - i : batch};
        ok = multiply(templates, some, entries->items[1], out);
    }
    free(firsts.items);
    return ok;
}

static Text merge_key(Arena *arena, const Value *keys, const Value *set) {
    Buffer json = {0};
    for (size_t i = 0; i < keys->count; i++) {
        const Value *value = map_find(set, value_text(keys->items[i]));
        buffer_put(&json, i ? ", " : "");
        json_write(&json, value ? value : &(Value){.type = VALUE_NULL});
    }
    return arena_take(arena, &json);
}

static bool index_sets(const Job *job, const Value *keys, ParameterSets sets, Table *table) {
    for (size_t i = 0; i < sets.count; i++) {
        Text key = merge_key(job->arena, keys, sets.items[i]);
        if (table_get(table, key))
            return fail(job->error, "merge generator: one generator gives the mergeKeys %s twice",
                        key.data);
        table_put(table, key, sets.items[i]);
    }
    return true;
}

static bool merge_into(const Templates *templates, const Value *keys, const Value *entry,
                       const Table *bases) {
    Arena *arena = templates->job->arena;
    ParameterSets sets = {0};
    Table seen = {0};
    bool ok = run_child(templates, entry, &sets) && index_sets(templates->job, keys, sets, &seen);
    for (size_t i = 0; ok && i < sets.count; i++) {
        Value *base = table_get(bases, merge_key(arena, keys, sets.items[i]));
        if (base)
            merge_maps(arena, base, sets.items[i], MERGE_PARAMETERS);
    }
    table_free(&seen);
    free(sets.items);
    return ok;
}

static bool generate_merge(const Templates *templates, const Value *merge, ParameterSets *out) {
    const Value *entries = map_get(merge, "generators");
    const Value *keys = map_get(merge, "mergeKeys");
    if (list_count(entries) < 2 || !list_count(keys))
        return fail(templates->job->error,
                    "merge generator: it takes mergeKeys, and two generators or more");
    Table bases = {0};
    bool ok = run_child(templates, entries->items[0], out) &&
              index_sets(templates->job, keys, *out, &bases);
    for (size_t i = 1; ok && i < entries->count; i++)
        ok = merge_into(templates, keys, entries->items[i], &bases);
    table_free(&bases);
    return ok;
}

typedef bool Generate(const Templates *templates, const Value *block, ParameterSets *out);

static Generate *find_generator(Text name) {
    static const struct {
        const char *name;
        Generate *generate;
    } generators[] = {
        {"list", generate_from_list},
        {"git", generate_from_git},
        {"clusters", generate_from_clusters},
        {"matrix", generate_matrix},
        {"merge", generate_merge},
    };
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        if (text_is(name, generators[i].name))
            return generators[i].generate;
    return NULL;
}

static const Member *find_block(Job *job, const Value *entry) {
    static const char *const of_controller[] = {"pullRequest", "scmProvider", "plugin",
                                                "clusterDecisionResource", NULL};
    Error *error = job->error;
    const Member *block = NULL;
    size_t count = 0;
    for (size_t i = 0; i < map_count(entry); i++) {
        if (value_is_set(entry->members[i].value) && !text_is(entry->members[i].key, "selector")) {
            block = &entry->members[i];
            count++;
        }
    }
    if (count != 1)
        fail(error, "an entry of `generators` must hold one generator, not %zu", count);
    else if (text_among(block->key, of_controller) &&
             job_leaves_plugin(job,
                               arena_format(job->arena, "the generator %s", block->key.data).data))
        job_give_up(job);
    else if (!find_generator(block->key))
        fail(error,
             "the generator `%s` cannot be run offline; only list, git, clusters, matrix and "
             "merge can",
             block->key.data);
    else
        return block;
    return NULL;
}

bool generator_run(const Templates *templates, const Value *entry, const Value **block,
                   ParameterSets *out) {
    Job *job = templates->job;
    const Value *selector = map_get(entry, "selector");
    const Member *found = find_block(job, entry);
    if (!found || !shape_check_generator(entry, job->error))
        return false;
    *block = found->value;
    ParameterSets sets = {0};
    bool ok = find_generator(found->key)(templates, found->value, &sets);
    for (size_t i = 0; ok && i < sets.count; i++) {
        Value *flat = value_new(job->arena, VALUE_MAP);
        bool admits = true;
        if (selector)
            parameters_flatten(job->arena, flat, text_of(""), sets.items[i]);
        ok = selector_admits(selector, flat, &admits, job->error);
        if (admits)
            VECTOR_PUSH(*out) = sets.items[i];
    }
    free(sets.items);
    return ok && (out->count <= MOST_PARAMETER_SETS ||
                  fail(job->error, "a generator gives more than %d sets of parameters",
                       MOST_PARAMETER_SETS));
}
