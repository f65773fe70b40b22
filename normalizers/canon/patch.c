/* Tells a kustomize or kubectl patch from a whole manifest. In a patch, `replicas: 1` overrides the
 * base and `null` deletes from it, so nothing may be dropped from one. */
#include "normalizers/canon/public.h"

#include <ctype.h>

/* Whether a word of the file's own name starts with "patch". Git may hand over a temporary copy,
 * which keeps that name but not the directory. */
static bool is_named_as_patch(const char *path) {
    const char *name = base_name(path);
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

/* Whether the object lacks what the server requires of a whole one. */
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

bool engine_is_patch(const Task *task) {
    return is_named_as_patch(task->file->path) || is_partial(task->object) ||
           has_directive(task->object);
}
