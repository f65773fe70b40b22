#include "normalizers/compare/autoscalers.h"

#include "normalizers/canon/managed_fields.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"

typedef struct {
    Arena arena;
    Table targets; /* a Scaling, by the place of the workload */
    const AutoscalerSource *source;
    Table asked; /* the namespaces that the source has listed */
} Autoscalers;

Scaling autoscaler_write_target(Buffer *out, const Value *object) {
    Text group = manifest_group(map_text(object, "apiVersion"));
    Text kind = map_text(object, "kind");
    bool is_keda = text_is(group, "keda.sh") && text_is(kind, "ScaledObject");
    if (!is_keda && !(text_is(group, "autoscaling") && text_is(kind, "HorizontalPodAutoscaler")))
        return SCALING_NONE;
    const Value *spec = map_get(object, "spec");
    const Value *target = map_get(spec, "scaleTargetRef");
    Text target_kind = map_text(target, "kind");
    buffer_add(out, is_keda && !target_kind.size ? text_of("Deployment") : target_kind);
    buffer_format(out, "/%s", map_text(target, "name").data);
    const Value *least = map_get(spec, is_keda ? "minReplicaCount" : "minReplicas");
    bool reaches_zero = value_is_set(least) ? value_is_zero(least) : is_keda;
    return reaches_zero || value_is_set(map_get(spec, "idleReplicaCount")) ? SCALING_TO_ZERO
                                                                           : SCALING_ABOVE_ZERO;
}

bool autoscalers_may_excuse(const ObjectRecord *desired, const ObjectRecord *live) {
    static const char *const scalable[] = {"Deployment", "ReplicaSet", "ReplicationController",
                                           "StatefulSet", NULL};
    return live->is_live && text_among(record_key_part(live, KEY_KIND), scalable) &&
           !hash_equal(&desired->hash, &live->hash);
}

/* The cluster and folder are those of `beside`. */
static Text place_of(Arena *arena, const ObjectRecord *beside, Text namespace, Text workload) {
    return arena_format(
        arena, "%s\n%s\n%s\n%s", beside ? record_key_part(beside, KEY_CLUSTER).data : "",
        beside ? record_key_part(beside, KEY_FOLDER).data : "", namespace.data, workload.data);
}

static Scaling scaling_at(const Autoscalers *autoscalers, Text place) {
    const Scaling *found = table_get(&autoscalers->targets, place);
    return found ? *found : SCALING_NONE;
}

/* KEDA makes an autoscaler of its own, which stops at one, and takes the last step itself. */
static void add(Autoscalers *autoscalers, Text place, Scaling scaling) {
    if (scaling <= scaling_at(autoscalers, place))
        return;
    Scaling *kept = ARENA_NEW(&autoscalers->arena, Scaling);
    *kept = scaling;
    table_put(&autoscalers->targets, place, kept);
}

static void add_side(Autoscalers *autoscalers, const Side *side) {
    for (size_t i = 0; i < side->objects.count; i++) {
        const ObjectRecord *each = side->objects.items[i];
        if (each->scales != SCALING_NONE)
            add(autoscalers,
                place_of(&autoscalers->arena, each, each->namespace, each->scale_target),
                each->scales);
    }
}

/* Only then is it worth a request. */
static bool has_unexplained_replicas(const ObjectRecord *desired, const ObjectRecord *live) {
    Arena arena = {0};
    const Value *actual = value_unpack(&arena, live->packed.data);
    const Value *replicas = map_dig(actual, "spec.replicas");
    const Value *entries = map_dig(actual, "metadata.managedFields");
    bool found = replicas && !value_equal(replicas, CONST_INT(1)) &&
                 !map_dig(value_unpack(&arena, desired->packed.data), "spec.replicas");
    for (size_t i = 0; found && i < list_count(entries); i++)
        found = !map_dig(managed_field_set(&arena, entries->items[i]), "f:spec.f:replicas");
    arena_free(&arena);
    return found;
}

static void ask_source(Autoscalers *autoscalers, Text namespace) {
    Arena *arena = &autoscalers->arena;
    if (table_get(&autoscalers->asked, namespace))
        return;
    table_put(&autoscalers->asked, namespace, autoscalers);
    const Value *objects =
        autoscalers->source->list(autoscalers->source->context, namespace, arena);
    for (size_t i = 0; i < list_count(objects); i++) {
        Buffer target = {0};
        Scaling scaling = autoscaler_write_target(&target, objects->items[i]);
        add(autoscalers, place_of(arena, NULL, namespace, arena_take(arena, &target)), scaling);
    }
}

static void mark(Autoscalers *autoscalers, const ObjectRecord *desired, ObjectRecord *live) {
    Arena *arena = &autoscalers->arena;
    Text workload = arena_format(arena, "%s/%s", record_key_part(live, KEY_KIND).data,
                                 record_key_part(live, KEY_NAME).data);
    Text places[] = {place_of(arena, desired, desired->namespace, workload),
                     place_of(arena, live, live->namespace, workload),
                     place_of(arena, NULL, live->namespace, workload)};
    if (autoscalers->source && !hash_equal(&desired->hash, &live->hash) &&
        scaling_at(autoscalers, places[0]) == SCALING_NONE &&
        has_unexplained_replicas(desired, live))
        ask_source(autoscalers, live->namespace);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (scaling_at(autoscalers, places[i]) > live->scaled_by)
            live->scaled_by = scaling_at(autoscalers, places[i]);
}

void autoscalers_mark(Sides *sides) {
    Autoscalers autoscalers = {.source = sides->comparison->autoscalers};
    add_side(&autoscalers, &sides->baseline);
    add_side(&autoscalers, &sides->candidate);
    for (size_t i = 0;
         (autoscalers.targets.count || autoscalers.source) && i < sides->baseline.objects.count;
         i++) {
        const ObjectRecord *desired = sides->baseline.objects.items[i];
        if (desired->partner && desired->partner->is_live)
            mark(&autoscalers, desired, (ObjectRecord *)desired->partner);
    }
    table_free(&autoscalers.targets);
    table_free(&autoscalers.asked);
    arena_free(&autoscalers.arena);
}
