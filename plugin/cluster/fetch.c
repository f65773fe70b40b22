/* Three rounds narrow the scope: a kind in all namespaces, a kind in one namespace, and one object.
 * A list that is refused, or is far longer than what is wanted of it, leaves the rest to the next
 * round. So permission to get is enough, and only what is wanted is kept. */
#include "plugin/cluster/fetch.h"

#include "plugin/cluster/api.h"
#include "plugin/cluster/discovery.h"
#include "src/read/manifest.h"
#include "src/stream/parallel.h"
#include "src/write/json.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    FEWEST_LISTED = 4,     /* fewer objects than this are asked for one by one */
    FEWEST_NAMESPACES = 4, /* fewer namespaces than this are listed one by one */
    MOST_PER_WANTED = 4,   /* a list is worth reading if one object in so many is wanted */
    LONGEST_FIRST_PAGE = 50,
};

typedef enum { SCOPE_KIND, SCOPE_NAMESPACE, SCOPE_OBJECT } Scope;

typedef struct {
    const Value *reference;
    const Resource *resource;
    Text namespace, name;
    bool is_settled;
    Text json, reason; /* at most one is set; their bytes are on the heap */
} Wanted;

/* What one list or one GET is to settle. It is a run of the sorted objects. */
typedef struct {
    Wanted *first;
    size_t count;
} Batch;

typedef struct {
    const Cluster *cluster;
    Scope scope;
    VECTOR(Batch) batches;
    atomic_bool has_failed;
    Error *error; /* for the one thread that sets `has_failed` */
} Round;

static int compare_within(Scope scope, const Wanted *a, const Wanted *b) {
    int order = text_compare(a->resource->api_version, b->resource->api_version);
    order = order ? order : text_compare(a->resource->plural, b->resource->plural);
    order = order || scope < SCOPE_NAMESPACE ? order : text_compare(a->namespace, b->namespace);
    return order || scope < SCOPE_OBJECT ? order : text_compare(a->name, b->name);
}

static int by_path(const void *a, const void *b) {
    return compare_within(SCOPE_OBJECT, a, b);
}

static Text heap_copy(Text text) {
    return (Text){memcpy(memory_new(text.size + 1, 1), text.data, text.size), text.size};
}

static void settle(Wanted *wanted, const Value *object) {
    Buffer json = {0};
    json_write(&json, object);
    buffer_char(&json, '\n');
    wanted->json = heap_copy(buffer_text(&json));
    wanted->is_settled = true;
    buffer_free(&json);
}

static void keep_if_wanted(void *context, const Value *object) {
    const Batch *batch = context;
    Wanted key = {.resource = batch->first->resource,
                  .namespace = manifest_namespace(object),
                  .name = manifest_name(object)};
    Wanted *wanted = bsearch(&key, batch->first, batch->count, sizeof key, by_path);
    if (wanted && !wanted->is_settled)
        settle(wanted, object);
}

/* The first page is short, since it may show that the list is too long. */
static Answer list(const Round *round, Batch *batch, Error *error) {
    Listing listing = {
        .resource = batch->first->resource,
        .namespace = round->scope == SCOPE_KIND ? text_of("") : batch->first->namespace,
        .first_page = batch->count < LONGEST_FIRST_PAGE ? batch->count : LONGEST_FIRST_PAGE,
        .most = batch->count * MOST_PER_WANTED,
        .visit = keep_if_wanted,
        .context = batch,
    };
    bool is_whole = false;
    Answer answer = api_list(round->cluster, &listing, &is_whole, error);
    for (size_t i = 0; is_whole && i < batch->count; i++)
        batch->first[i].is_settled = true;
    return answer;
}

static Answer get(const Round *round, Wanted *wanted, Error *error) {
    Arena arena = {0};
    Value *object = NULL;
    Answer answer = api_get_object(round->cluster, wanted->resource, wanted->namespace,
                                   wanted->name, &arena, &object, error);
    if (answer == ANSWER_OK)
        settle(wanted, object);
    else if (answer != ANSWER_NOT_FOUND)
        wanted->reason = heap_copy(text_of(error->message));
    arena_free(&arena);
    return answer;
}

static void send_batch(void *context, size_t index) {
    Round *round = context;
    Batch *batch = &round->batches.items[index];
    Error error;
    if (round->has_failed)
        return;
    Answer answer = round->scope == SCOPE_OBJECT ? get(round, batch->first, &error)
                                                 : list(round, batch, &error);
    if (answer == ANSWER_NONE && !atomic_exchange(&round->has_failed, true))
        fail(round->error, "cannot read %s from the cluster: %s",
             batch->first->resource->plural.data, error.message);
}

static bool is_worth_sending(Scope scope, Batch batch) {
    size_t open = 0;
    size_t namespaces = 0;
    for (const Wanted *wanted = batch.first; wanted != END_OF(batch.first, batch.count); wanted++) {
        open += !wanted->is_settled;
        namespaces += wanted == batch.first || !text_equal(wanted[-1].namespace, wanted->namespace);
    }
    if (scope == SCOPE_KIND)
        return namespaces >= FEWEST_NAMESPACES;
    return open >= (scope == SCOPE_NAMESPACE ? FEWEST_LISTED : 1);
}

static bool run_round(const Cluster *cluster, Scope scope, Batch all, Error *error) {
    Round round = {.cluster = cluster, .scope = scope, .error = error};
    for (size_t at = 0; at < all.count;) {
        Batch batch = {all.first + at, 0};
        while (at < all.count && compare_within(scope, batch.first, all.first + at) == 0)
            batch.count++, at++;
        if (is_worth_sending(scope, batch))
            VECTOR_PUSH(round.batches) = batch;
    }
    parallel_for(API_PARALLEL_REQUESTS, round.batches.count, send_batch, &round);
    free(round.batches.items);
    return !round.has_failed;
}

static void refuse(Cluster *cluster, const Value *name, Text reason, Refusals *refusals) {
    VECTOR_PUSH(*refusals) = (Refusal){name, arena_text(&cluster->arena, reason).data};
}

/* Gives what there is to ask for, sorted, each once. The caller frees `first`. An object with only
 * a generateName, or of a kind that the cluster lacks, does not exist. */
static Batch plan(Cluster *cluster, const Value *names, Refusals *refusals) {
    Batch all = {memory_new(names->count, sizeof(Wanted)), 0};
    Table seen = {0};
    Arena keys = {0};
    for (size_t i = 0; i < names->count; i++) {
        const Value *name = names->items[i];
        const Resource *resource = NULL;
        Error error;
        bool is_known = discovery_find(cluster, name, &resource, &error);
        Text namespace = resource && !resource->namespaced ? text_of("") : manifest_namespace(name);
        Text key = arena_format(
            &keys, "%.*s/%s/%s/%s", TEXT_ARGS(manifest_group(map_text(name, "apiVersion"))),
            map_text(name, "kind").data, namespace.data, manifest_name(name).data);
        if (table_get(&seen, key) || !manifest_name(name).size)
            continue;
        table_put(&seen, key, cluster);
        if (!is_known)
            refuse(cluster, name, text_of(error.message), refusals);
        else if (resource)
            all.first[all.count++] =
                (Wanted){name, resource, namespace, .name = manifest_name(name)};
    }
    table_free(&seen);
    arena_free(&keys);
    qsort(all.first, all.count, sizeof(Wanted), by_path);
    return all;
}

bool fetch_objects(Cluster *cluster, const Value *names, Buffer *json, Refusals *refusals,
                   Error *error) {
    if (!list_count(names))
        return true;
    if (!discovery_run(cluster, error))
        return false;
    Batch all = plan(cluster, names, refusals);
    bool ok = run_round(cluster, SCOPE_KIND, all, error) &&
              run_round(cluster, SCOPE_NAMESPACE, all, error) &&
              run_round(cluster, SCOPE_OBJECT, all, error);
    for (const Wanted *wanted = all.first; wanted != END_OF(all.first, all.count); wanted++) {
        buffer_add(json, wanted->json);
        if (wanted->reason.data)
            refuse(cluster, wanted->reference, wanted->reason, refusals);
        free((void *)wanted->json.data);
        free((void *)wanted->reason.data);
    }
    free(all.first);
    return ok;
}

bool refusal_fail(const Refusal *refusal, Error *error) {
    Buffer identity = {0};
    manifest_write_identity(&identity, refusal->name);
    fail(error, "cannot read %s: %s", buffer_string(&identity), refusal->reason);
    buffer_free(&identity);
    return false;
}
