#include "normalizers/rules/types.h"

#include "src/read/json.h"
#include "src/scalar/duration.h"
#include "src/value/quantity.h"
#include "src/write/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

/* A value that is not of the type stays as it is. */

static void set_text(Canon *canon, const Site *site, Text text, const char *reason) {
    if (site->value->type != VALUE_STRING || !text_equal(value_text(site->value), text))
        canon_set(canon, site, value_new_string(canon->arena, text), reason);
}

static void respell_quantity(Canon *canon, const Site *site) {
    Buffer spelling = {0};
    if (value_is_set(site->value) && quantity_respell(&spelling, site->value, false))
        set_text(canon, site, buffer_text(&spelling), "the same quantity");
    buffer_free(&spelling);
}

static void respell_duration(Canon *canon, const Site *site) {
    Buffer spelling = {0};
    if (site->value->type == VALUE_STRING && duration_respell(&spelling, value_text(site->value)))
        set_text(canon, site, buffer_text(&spelling), "the same duration");
    buffer_free(&spelling);
}

static void respell_version(Canon *canon, const Site *site) {
    Text text = value_text(site->value);
    if (isdigit((unsigned char)text.data[0]) && strlen(text.data) == text.size)
        set_text(canon, site, arena_format(canon->arena, "v%s", text.data), "the same version");
}

static void respell_integer(Canon *canon, const Site *site) {
    Text text = value_text(site->value);
    int64_t number = strtoll(text.data, NULL, 10);
    if (text.size && text_equal(text, arena_format(canon->arena, "%" PRId64, number)))
        canon_set(canon, site, value_new_int(canon->arena, number), "the same integer");
}

static void respell_string(Canon *canon, const Site *site) {
    if (site->value->type != VALUE_BOOL && site->value->type != VALUE_INT)
        return;
    Buffer spelling = {0};
    json_write(&spelling, site->value);
    set_text(canon, site, buffer_text(&spelling), "it is read as a string");
    buffer_free(&spelling);
}

static void respell_json(Canon *canon, const Site *site) {
    Text text = value_text(site->value);
    Error unused;
    Parse parse = {.arena = canon->arena, .error = &unused};
    const Value *parsed = text.size ? json_parse(&parse, text, (Location){"", 1, 1}, NULL) : NULL;
    if (!parsed || parsed->type < VALUE_LIST)
        return;
    Buffer spelling = {0};
    json_write(&spelling, parsed);
    set_text(canon, site, buffer_text(&spelling), "the same JSON");
    buffer_free(&spelling);
}

static void sort_set(Canon *canon, const Site *site) {
    if (site->value->type == VALUE_LIST)
        canon_sort(canon, site, "a set has no order");
}

static const Schema quantity_schema = {.type = SCHEMA_QUANTITY};
static const Schema resource_list = {.type = SCHEMA_MAP, .element = {.schema = &quantity_schema}};

static const struct {
    const char *name;
    RuleType type;
} named_types[] = {
    {"quantity", {.respell = respell_quantity}},
    {"duration", {.respell = respell_duration}},
    {"version", {.respell = respell_version}},
    {"integer", {.respell = respell_integer}},
    {"string", {.respell = respell_string}},
    {"json", {.respell = respell_json}},
    {"set", {.respell = sort_set}},
    /* Those of Argo CD's known types that are no struct. */
    {"core/Quantity", {.respell = respell_quantity}},
    {"meta/v1/Duration", {.respell = respell_duration}},
    {"core/v1/ResourceList", {.field = {.schema = &resource_list}}},
};

const char *const rule_type_examples[] = {
    "quantity", "duration", "version", "integer", "string", "json", "set", "core/v1/PodSpec", NULL,
};

/* Argo CD knows every struct of core/v1. The built-in schema has these only as parts of others. */
static const struct {
    const char *name, *embedded_in;
} embedded_types[] = {
    {"core/v1/EphemeralContainerCommon", "core/v1/EphemeralContainer"},
    {"core/v1/PersistentVolumeSource", "core/v1/PersistentVolumeSpec"},
    {"core/v1/ProbeHandler", "core/v1/Probe"},
    {"core/v1/VolumeSource", "core/v1/Volume"},
};

/* And it lacks these, which no manifest holds. A value of such a type stays as it is. */
static bool is_undescribed(Text name) {
    static const char *const structs[] = {"AttachedVolume",
                                          "AvoidPods",
                                          "Binding",
                                          "ContainerExtendedResourceRequest",
                                          "ContainerImage",
                                          "ContainerState",
                                          "ContainerStateRunning",
                                          "ContainerStateTerminated",
                                          "ContainerStateWaiting",
                                          "ContainerUser",
                                          "DaemonEndpoint",
                                          "HostIP",
                                          "LinuxContainerUser",
                                          "LoadBalancerIngress",
                                          "NodeAddress",
                                          "NodeDaemonEndpoints",
                                          "NodeFeatures",
                                          "NodeRuntimeHandler",
                                          "NodeRuntimeHandlerFeatures",
                                          "NodeSystemInfo",
                                          "PodIP",
                                          "PodSchedulingGroup",
                                          "PodSignature",
                                          "PodStatusResult",
                                          "Preconditions",
                                          "PreferAvoidPodsEntry",
                                          "RangeAllocation",
                                          "ResourceHealth",
                                          "SerializedReference",
                                          NULL};
    return text_starts(name, "core/v1/") &&
           (text_among(text_from(name, strlen("core/v1/")), structs) || text_ends(name, "List") ||
            text_ends(name, "Status") || text_ends(name, "Options") ||
            text_ends(name, "Condition"));
}

static const Schema *find_builtin_type(Text name) {
    for (size_t i = 0; i < COUNT_OF(embedded_types); i++)
        if (text_is(name, embedded_types[i].name))
            return builtin_type(text_of(embedded_types[i].embedded_in));
    return builtin_type(name);
}

const RuleType *rule_type_find(Text name, Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(named_types); i++)
        if (text_is(name, named_types[i].name))
            return &named_types[i].type;
    const Schema *schema = find_builtin_type(name);
    if (!schema && !is_undescribed(name))
        return NULL;
    RuleType *type = ARENA_NEW(arena, RuleType);
    type->field.schema = schema;
    return type;
}
