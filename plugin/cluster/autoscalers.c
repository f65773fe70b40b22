#include "plugin/cluster/autoscalers.h"

#include "plugin/cluster/api.h"
#include "plugin/cluster/discovery.h"

typedef struct {
    Arena *arena;
    Value *objects;
} Found;

static void keep(void *context, const Value *object) {
    const Found *found = context;
    list_append(found->arena, found->objects, value_copy(found->arena, object));
}

static const Value *list(void *cluster, Text namespace, Arena *arena) {
    static const struct {
        const char *api_version, *kind;
    } kinds[] = {{"autoscaling/v2", "HorizontalPodAutoscaler"},
                 {"keda.sh/v1alpha1", "ScaledObject"}};
    Found found = {arena, value_new(arena, VALUE_LIST)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Value *kind = object_reference(arena, text_of(kinds[i].api_version),
                                             text_of(kinds[i].kind), namespace, text_of(""));
        Listing listing = {.namespace = namespace, .visit = keep, .context = &found};
        Error unused;
        bool is_whole = false;
        if (discovery_find(cluster, kind, &listing.resource, &unused) && listing.resource)
            api_list(cluster, &listing, &is_whole, &unused);
    }
    return found.objects;
}

AutoscalerSource autoscalers_of(Cluster *cluster) {
    return (AutoscalerSource){list, cluster};
}
