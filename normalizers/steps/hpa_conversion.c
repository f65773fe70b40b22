/* Rewrites an autoscaling/v1 HorizontalPodAutoscaler as v2, which is what the server stores and
 * what `kubectl get hpa` returns. */
#include "normalizers/canon/list.h"

#define CARRIER_PREFIX "autoscaling.alpha.kubernetes.io/"

/* v1 carries the fields that it lacks as JSON in annotations. Such an object stays as it is. */
static bool carries_v2_fields(const Value *annotations) {
    static const char *const of_status[] = {CARRIER_PREFIX "conditions",
                                            CARRIER_PREFIX "current-metrics", NULL};
    for (size_t i = 0; i < map_count(annotations); i++) {
        Text key = annotations->members[i].key;
        if (text_starts(key, CARRIER_PREFIX) && !text_among(key, of_status))
            return true;
    }
    return false;
}

static void put_string(Arena *arena, Value *map, const char *key, const char *text) {
    map_put_text(arena, map, key, text_of(text));
}

static Value *cpu_metrics(Arena *arena, const Value *percentage) {
    Value *metric = value_new(arena, VALUE_MAP);
    Value *resource = map_ensure(arena, metric, "resource");
    Value *target = map_ensure(arena, resource, "target");
    put_string(arena, metric, "type", "Resource");
    put_string(arena, resource, "name", "cpu");
    put_string(arena, target, "type", "Utilization");
    map_put(arena, target, text_of("averageUtilization"), value_copy(arena, percentage));
    Value *metrics = value_new(arena, VALUE_LIST);
    list_append(arena, metrics, metric);
    return metrics;
}

static void convert_autoscaler(Canon *canon) {
    if (!canon_is(canon, "autoscaling", "HorizontalPodAutoscaler") ||
        !text_is(canon->version, "v1") ||
        carries_v2_fields(map_dig(canon->root.value, "metadata.annotations")))
        return;
    Site spec = site_get(&canon->root, "spec");
    Site percentage = site_get(&spec, "targetCPUUtilizationPercentage");
    Site metrics = site_get(&spec, "metrics");
    /* v1 drops these two, and converting would pass the mistake off as working. */
    if (value_is_set(metrics.value) || value_is_set(map_get(spec.value, "behavior")))
        return;
    if (value_is_set(percentage.value)) {
        canon_set(canon, &metrics, cpu_metrics(canon->arena, percentage.value),
                  "the CPU target, as v2 writes it");
        canon_remove(canon, &percentage, "v2 has it in metrics");
    }
    Site api_version = site_get(&canon->root, "apiVersion");
    canon_set(canon, &api_version, value_new_string(canon->arena, text_of("autoscaling/v2")),
              "the server stores this version");
    canon_identify(canon);
}

const Normalizer hpa_conversion_normalizer = {
    .name = "hpa-conversion",
    .summary = "converts an autoscaling/v1 HorizontalPodAutoscaler to v2",
    .prepare = convert_autoscaler,
};
