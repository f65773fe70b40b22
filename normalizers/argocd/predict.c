/* Follows the function Diff of Argo CD's gitops-engine. */
#include "normalizers/argocd/predict.h"

#include "normalizers/argocd/apply.h"
#include "normalizers/argocd/field_sets.h"
#include "normalizers/argocd/preparation.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/argocd/three_way.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/argocd/validation.h"
#include "normalizers/canon/ownership.h"

static void open_copy(const Question *question, Prediction *prediction, Canon *canon,
                      const Value *object) {
    open_as_written(canon, &prediction->policy, question->arena,
                    value_copy(question->arena, object), question->error);
}

/* The live object has a namespace and annotations in any case. */
static Value *without_namespace(Arena *arena, const Value *object) {
    Value *copy = value_copy(arena, object);
    Value *metadata = map_get(copy, "metadata");
    map_take(metadata, "namespace");
    if (!map_count(map_get(metadata, "annotations")))
        map_take(metadata, "annotations");
    return copy;
}

static bool patch(const Question *question, Prediction *prediction) {
    Arena *arena = question->arena;
    const Value *applied =
        question->is_just_synced ? question->desired : canon_parse_last_applied(&prediction->live);
    if (value_is(applied, VALUE_MAP)) {
        Canon last;
        open_copy(question, prediction, &last, applied);
        prepare_kind(&last, question->settings);
        if (!prepare_by_rules(&last, question->settings))
            return false;
        applied = last.root.value;
    } else {
        applied = prediction->config;
    }
    const Site *root = &prediction->predicted.root;
    Value *last = without_namespace(arena, applied);
    Value *config = without_namespace(arena, prediction->config);
    const char *key = NULL;
    if (has_go_type(&prediction->live))
        key = three_way_strategic(arena, last, config, root);
    else
        three_way_json(arena, last, config, root->value);
    if (key)
        prediction->failure = arena_format(arena, "an item of a list lacks its key, `%s`", key);
    return true;
}

static void merge(const Question *question, Prediction *prediction) {
    const Site *live = &prediction->live.root;
    Site config = {.value = prediction->config, .field = live->field};
    prediction->failure = apply_check(question->arena, &prediction->policy, live, live);
    if (!prediction->failure.size)
        prediction->failure = apply_check(question->arena, &prediction->policy, &config, live);
    if (prediction->failure.size)
        return;
    Canon *predicted = &prediction->predicted;
    bool is_on_server = question->mode == ARGO_MODE_SERVER_SIDE_DIFF;
    if (!is_on_server)
        predicted->root.field = apply_published_schema(question->arena, live->field);
    apply_merge(predicted, value_copy(question->arena, config.value),
                (question->is_just_synced ? 0U : APPLY_PRUNES) |
                    (is_on_server ? APPLY_ON_SERVER : 0U));
    predicted->root.field = live->field;
}

/* The server takes neither a status nor its own metadata from a manifest. */
static void restore_member(Arena *arena, Value *map, const Value *live, const char *key) {
    map_take(map, key);
    if (value_is(map, VALUE_MAP) && map_get(live, key))
        map_put(arena, map, text_of(key), value_copy(arena, map_get(live, key)));
}

static void keep_if_absent(Arena *arena, Value *map, const Value *live, const char *key) {
    if (!map_get(map, key))
        restore_member(arena, map, live, key);
}

/* An update that names no address or node port keeps those that the Service has. */
static void keep_allocations(Arena *arena, Value *spec, const Value *live) {
    keep_if_absent(arena, spec, live, "clusterIP");
    keep_if_absent(arena, spec, live, "clusterIPs");
    keep_if_absent(arena, spec, live, "healthCheckNodePort");
    const Value *ports = map_get(spec, "ports");
    const Value *old = map_get(live, "ports");
    for (size_t i = 0; i < list_count(ports); i++)
        for (size_t j = 0; j < list_count(old); j++)
            if (text_equal(map_text(ports->items[i], "name"), map_text(old->items[j], "name")))
                keep_if_absent(arena, ports->items[i], old->items[j], "nodePort");
}

static bool dry_run(const Question *question, Prediction *prediction) {
    static const char *const servers_own[] = {"generation", "resourceVersion", "selfLink"};
    Arena *arena = question->arena;
    Canon *live = &prediction->live;
    Canon *stored = &prediction->predicted;
    merge(question, prediction);
    if (canon_is(live, "", "Service"))
        keep_allocations(arena, map_get(stored->root.value, "spec"),
                         map_get(live->root.value, "spec"));
    store_as_server(live, UNKNOWN_FIELDS_STAY);
    store_as_server(stored, UNKNOWN_FIELDS_STAY);
    if (!prediction->failure.size && live->builtin)
        prediction->failure = validation_fault(arena, &stored->root);
    if (!live->known || live->known->ignores_status)
        restore_member(arena, stored->root.value, live->root.value, "status");
    for (size_t i = 0; i < COUNT_OF(servers_own); i++)
        restore_member(arena, map_get(stored->root.value, "metadata"),
                       map_get(live->root.value, "metadata"), servers_own[i]);
    if (!question->settings->includes_mutations)
        apply_keep_own(arena, &stored->root, prediction->config, live->root.value);
    prepare_kind(stored, question->settings);
    prepare_kind(live, question->settings);
    bool ok =
        prepare_by_rules(stored, question->settings) && prepare_by_rules(live, question->settings);
    prediction->config = stored->root.value;
    prediction->seen_live = live->root.value;
    return ok;
}

static bool prepare_both(const Question *question, Prediction *prediction) {
    const Settings *settings = question->settings;
    Canon *live = &prediction->live;
    Canon config;
    open_copy(question, prediction, &config, question->desired);
    open_copy(question, prediction, live, question->live);
    if (!live->known && (list_count(live->managed_fields) || !live->stand_in))
        live->root.field = field_sets_infer_schema(question->arena, live->managed_fields);
    tracking_migrate(live, config.root.value, settings);
    prepare_trusted(live, &config, settings);
    if (!question->is_for_sync)
        prepare_remarshal(&config, live->root.value);
    prepare_remarshal(live, live->root.value);
    prepare_kind(&config, settings);
    prepare_kind(live, settings);
    /* A dry run gets the whole manifest, and the rules apply to its result. */
    if (question->mode != ARGO_MODE_SERVER_SIDE_DIFF &&
        (!prepare_by_rules(&config, settings) || !prepare_by_rules(live, settings)))
        return false;
    prediction->config = config.root.value;
    prediction->seen_live = value_copy(question->arena, live->root.value);
    open_copy(question, prediction, &prediction->predicted, live->root.value);
    prediction->predicted.root.field = live->root.field;
    prediction->predicted.managed_fields = live->managed_fields;
    return true;
}

static void finish(const Question *question, Canon *canon) {
    Value *metadata = map_get(canon->root.value, "metadata");
    map_take(metadata, "managedFields");
    if (question->mode != ARGO_MODE_LEGACY)
        map_take(map_get(metadata, "annotations"), LAST_APPLIED);
    if (question->mode != ARGO_MODE_SERVER_SIDE_DIFF && has_go_type(canon))
        apply_defaults(canon);
}

bool predict(const Question *question, Prediction *prediction) {
    *prediction = (Prediction){.policy = engine_policy(question->engine, PROFILE_COMPARE)};
    if (!prepare_both(question, prediction))
        return false;
    bool ok = true;
    if (question->mode == ARGO_MODE_SERVER_SIDE_DIFF)
        ok = dry_run(question, prediction);
    else if (question->mode == ARGO_MODE_SERVER_SIDE_APPLY)
        merge(question, prediction);
    else
        ok = patch(question, prediction);
    finish(question, &prediction->live);
    finish(question, &prediction->predicted);
    return ok;
}
