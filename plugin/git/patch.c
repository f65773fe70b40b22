#include "plugin/git/patch.h"

#include "src/base/memory.h"

#include <ctype.h>

/* Git may hand over a temporary copy, which keeps the file's name but not its directory. */
bool patch_has_its_name(const char *path) {
    const char *name = basename(path);
    for (const char *word = name; (word = strcasestr(word, "patch")); word++)
        if (word == name || *word == 'P' || !isalpha((unsigned char)word[-1]))
            return true;
    return false;
}

static bool is_directive(Text key) {
    return text_is(key, "$patch") || text_is(key, "$retainKeys") ||
           text_starts(key, "$setElementOrder/") || text_starts(key, "$deleteFromPrimitiveList/");
}

static bool has_directive(const Value *value) {
    for (size_t i = 0; i < map_count(value); i++)
        if (is_directive(value->members[i].key) || has_directive(value->members[i].value))
            return true;
    for (size_t i = 0; i < list_count(value); i++)
        if (has_directive(value->items[i]))
            return true;
    return false;
}

static bool is_partial(const Value *object) {
    static const struct {
        const char *api_version, *kind, *required;
    } needs[] = {
        {"apps/v1", "DaemonSet", "spec.selector"},
        {"apps/v1", "Deployment", "spec.selector"},
        {"apps/v1", "ReplicaSet", "spec.selector"},
        {"apps/v1", "StatefulSet", "spec.selector"},
        {"apps/v1", "DaemonSet", "spec.template"},
        {"apps/v1", "Deployment", "spec.template"},
        {"apps/v1", "ReplicaSet", "spec.template"},
        {"apps/v1", "StatefulSet", "spec.template"},
        {"autoscaling/v1", "HorizontalPodAutoscaler", "spec.scaleTargetRef"},
        {"autoscaling/v2", "HorizontalPodAutoscaler", "spec.scaleTargetRef"},
        {"batch/v1", "CronJob", "spec.schedule"},
        {"batch/v1", "CronJob", "spec.jobTemplate"},
        {"batch/v1", "Job", "spec.template.spec.restartPolicy"},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (text_is(map_text(object, "kind"), needs[i].kind) &&
            text_is(map_text(object, "apiVersion"), needs[i].api_version) &&
            !map_dig(object, needs[i].required))
            return true;
    return false;
}

bool patch_has_its_shape(const Value *object) {
    return is_partial(object) || has_directive(object);
}
