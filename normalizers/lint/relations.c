/* What is wrong only because of another object. */
#include "normalizers/deployers/argocd.h"
#include "normalizers/lint/lint.h"
#include "normalizers/rules/terms.h"
#include "src/read/manifest.h"

#include <stdlib.h>

static Text key_of(Arena *arena, const LintedObject *object, Text kind, Text name) {
    return arena_format(arena, "%s\n%s\n%s\n%s", object->apply_group.data, object->namespace.data,
                        kind.data, name.data);
}

static Text place_of(Arena *arena, const LintedObject *object) {
    size_t line = object->object->line ? object->object->line : object->location.line;
    Text place = line ? arena_format(arena, "%s:%zu", object->location.file, line)
                      : text_of(object->location.file);
    return object->is_rendered
               ? arena_format(arena, "%s of %s", place.data, object->shown_application.data)
               : place;
}

void lint_repeats(LintResult *result, const LintedObjects *objects) {
    Arena *arena = &result->report.arena;
    Table seen = {0};
    for (size_t i = 0; i < objects->count; i++) {
        LintedObject *object = &objects->items[i];
        if (object->is_patch || !manifest_name(object->object).size)
            continue;
        Text key = key_of(arena, object, object->identity, text_of(""));
        const LintedObject *first = table_get(&seen, key);
        if (!first) {
            table_put(&seen, key, object);
            continue;
        }
        bool is_one_source = object->is_rendered &&
                             !text_equal(first->application, object->application) &&
                             strcmp(first->location.file, object->location.file) == 0;
        const char *fix = "remove or rename one of them";
        if (is_one_source)
            fix = "deploy it from one application only";
        else if (!text_equal(first->folder, object->folder))
            fix =
                "remove or rename one of them, or pass --by-dir if they are for different clusters";
        lint_report(result, object, LINT_REPEATED_OBJECT, &(Site){.value = object->object},
                    arena_format(arena, "it is also at %s, and the last one applied wins",
                                 place_of(arena, first).data),
                    text_of(fix));
    }
    table_free(&seen);
}

/* The key of the workload that an autoscaler scales, or nothing. */
static Text scale_target(Arena *arena, const LintedObject *object) {
    Text group = manifest_group(map_text(object->object, "apiVersion"));
    Text kind = map_text(object->object, "kind");
    bool is_keda = text_is(group, "keda.sh") && text_is(kind, "ScaledObject");
    if (!is_keda && !(text_is(group, "autoscaling") && text_is(kind, "HorizontalPodAutoscaler")))
        return text_of("");
    const Value *target = map_dig(object->object, "spec.scaleTargetRef");
    Text target_kind = map_text(target, "kind");
    return key_of(arena, object, is_keda && !target_kind.size ? text_of("Deployment") : target_kind,
                  map_text(target, "name"));
}

bool lint_keeps_live_replicas(const LintedObject *object, const Engine *engine, Arena *scratch) {
    if (!argocd_has_sync_option(object->argo_application, RESPECT_OPTION) ||
        !map_dig(object->object, "spec.replicas"))
        return false;
    Error error;
    Canon canon;
    Terms terms = {0};
    Policy policy = engine_policy(engine, PROFILE_COMPARE);
    canon_open(&canon, &policy, scratch, value_copy(scratch, object->object), object->location,
               &error);
    bool is_ignored = canon_prepare(&canon) && !map_dig(canon.root.value, "spec.replicas");
    rules_list_terms(policy.rules, &terms);
    for (size_t i = 0; i < terms.count; i++)
        is_ignored |= terms.items[i].kind == TERM_MANAGER &&
                      term_selects(&terms.items[i], &canon) &&
                      text_is(value_text(terms.items[i].item), "kube-controller-manager");
    free(terms.items);
    return is_ignored;
}

void lint_autoscaled_replicas(LintResult *result, const LintedObjects *objects) {
    Arena *arena = &result->report.arena;
    Table autoscalers = {0};
    for (size_t i = 0; i < objects->count; i++) {
        Text target = scale_target(arena, &objects->items[i]);
        if (target.size)
            table_put(&autoscalers, target, &objects->items[i]);
    }
    for (size_t i = 0; autoscalers.count && i < objects->count; i++) {
        const LintedObject *workload = &objects->items[i];
        Site root = {.value = workload->object};
        Site spec = site_get(&root, "spec");
        Site replicas = site_get(&spec, "replicas");
        const LintedObject *autoscaler =
            table_get(&autoscalers, key_of(arena, workload, map_text(root.value, "kind"),
                                           manifest_name(root.value)));
        if (autoscaler && value_is_set(replicas.value) && !workload->keeps_live_replicas)
            lint_report(result, workload, LINT_AUTOSCALED_REPLICAS, &replicas,
                        arena_format(arena, "%s at %s scales this, and each sync will undo that",
                                     autoscaler->shown_identity.data,
                                     place_of(arena, autoscaler).data),
                        text_of("remove it"));
    }
    table_free(&autoscalers);
}
