#include "normalizers/argocd/status.h"

#include "src/read/manifest.h"

/* The result of a sync gives an object with no namespace that of the destination. */
static const Value *entry_for(const Value *entries, const Value *object) {
    Text group = manifest_group(map_text(object, "apiVersion"));
    Text name = manifest_name(object);
    Text namespace = manifest_namespace(object);
    for (size_t i = 0; i < list_count(entries); i++) {
        const Value *entry = entries->items[i];
        Text listed = map_text(entry, "namespace");
        if (text_equal(map_text(entry, "name"), name) &&
            text_equal(map_text(entry, "kind"), map_text(object, "kind")) &&
            text_equal(map_text(entry, "group"), group) &&
            (!namespace.size || !listed.size || text_equal(listed, namespace)))
            return entry;
    }
    return NULL;
}

Text status_verdict_on(const Value *application, const Value *object) {
    return map_text(entry_for(map_dig(application, "status.resources"), object), "status");
}

static Text condition_of(const Value *application, const char *type) {
    const Value *conditions = map_dig(application, "status.conditions");
    for (size_t i = 0; i < list_count(conditions); i++)
        if (text_is(map_text(conditions->items[i], "type"), type))
            return map_text(conditions->items[i], "message");
    return text_of("");
}

Text status_blocking_condition(const Value *application) {
    Text invalid = condition_of(application, "InvalidSpecError");
    return invalid.size ? invalid : condition_of(application, "ComparisonError");
}

static bool differ_in(const Value *a, const Value *b, const char *key) {
    const Value *first = map_get(a, key);
    const Value *second = map_get(b, key);
    return first && second && !value_is_zero(first) && !value_equal(first, second);
}

/* An operation that waits for its next attempt is still Running. One that ended in Error never
 * came to apply anything, and a condition says why as long as that holds. */
static const Value *failed_operation(const Value *application) {
    const Value *state = map_dig(application, "status.operationState");
    const Value *result = map_get(state, "syncResult");
    const Value *compared = map_dig(application, "status.sync");
    Text phase = map_text(state, "phase");
    bool has_failed =
        text_is(phase, "Failed") || (text_is(phase, "Running") && map_get(state, "retryCount"));
    return has_failed && !text_starts(map_text(state, "message"), "Operation terminated") &&
                   !differ_in(result, compared, "revision") &&
                   !differ_in(result, compared, "revisions")
               ? state
               : NULL;
}

Text status_failure(const Value *application) {
    Text message = map_text(failed_operation(application), "message");
    return message.size ? message : condition_of(application, "SyncError");
}

Text status_failure_of(const Value *application, const Value *object) {
    const Value *entry =
        entry_for(map_dig(failed_operation(application), "syncResult.resources"), object);
    return text_is(map_text(entry, "status"), "SyncFailed") ? map_text(entry, "message")
                                                            : text_of("");
}
