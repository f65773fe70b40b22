#include "normalizers/argocd/obstacles.h"

#include "normalizers/argocd/causes.h"
#include "normalizers/argocd/status.h"
#include "normalizers/schema/last_applied.h"
#include "normalizers/secrets/conceal.h"
#include "src/base/escape.h"
#include "src/read/manifest.h"
#include "src/write/json.h"

enum { LONGEST_MESSAGE = 400 };

static const Cause too_large_cause = {"too-large", "an object is too large for client-side apply"};
static const Cause immutable_cause = {"immutable", "git changes a field that is immutable"};
static const Cause no_crd_cause = {"missing-crd", "the cluster does not serve a kind or version"};
static const Cause failed_cause = {"sync-failed", "a sync fails"};
static const Cause condition_cause = {"condition", "Argo CD refuses to sync the application"};

/* Go writes each of <, > and & as six bytes, and ends the text with a newline. */
static size_t last_applied_size(const Value *object) {
    Buffer json = {0};
    json_write(&json, object);
    size_t size = strlen(LAST_APPLIED) + json.size + 1;
    for (size_t i = 0; i < json.size; i++)
        size += strchr("<>&", json.data[i]) ? strlen("u003c") : 0;
    buffer_free(&json);
    return map_dig(object, "metadata.annotations") ? size : size + strlen("\"annotations\":{},");
}

size_t client_side_annotation_size(Arena *arena, const Value *manifest) {
    Value *sent = value_copy(arena, manifest);
    Value *annotations = map_dig(sent, "metadata.annotations");
    map_take(annotations, LAST_APPLIED);
    size_t size = last_applied_size(sent);
    for (size_t i = 0; i < map_count(annotations); i++)
        size += annotations->members[i].key.size + value_text(annotations->members[i].value).size;
    return size;
}

static Obstacle too_large(void) {
    return (Obstacle){
        &too_large_cause,
        text_of("client-side apply keeps the manifest in an annotation, which is too long for the "
                "server (256 KiB at most)"),
        text_of("add the sync option ServerSideApply=true, and then sync")};
}

/* Argo CD deletes neither a CRD nor a Namespace to replace it, and a claim would lose its data. */
static Obstacle immutable(const Value *manifest) {
    static const char *const precious[] = {"CustomResourceDefinition", "Namespace",
                                           "PersistentVolume", "PersistentVolumeClaim", NULL};
    Text kind = map_text(manifest, "kind");
    return (Obstacle){
        &immutable_cause, text_of("the server refuses to change an immutable field"),
        text_of(text_among(kind, precious)
                    ? "put the live value back in git; deleting the object would lose what it holds"
                : text_is(kind, "StatefulSet")
                    ? "put the live value back in git; or run `kubectl delete --cascade=orphan` on "
                      "it, which leaves its pods and claims, and then sync"
                    : "put the live value back in git; or delete the object and then sync, which "
                      "makes it anew")};
}

static Obstacle no_crd(Arena *arena, const Value *manifest) {
    Buffer words = {0};
    buffer_put(&words, "the cluster does not serve ");
    escape_line(&words, manifest ? map_text(manifest, "kind") : text_of("a kind"));
    buffer_put(&words, manifest ? " in " : " that git has");
    escape_line(&words, map_text(manifest, "apiVersion"));
    return (Obstacle){&no_crd_cause, arena_take(arena, &words),
                      text_of("install its CRD first, or write an apiVersion that is served")};
}

/* A message of the server's may quote any value of the object. */
static Text quoted(Arena *arena, const char *lead, Text message, bool may_quote) {
    Buffer words = {0};
    buffer_format(&words, "%s: ", lead);
    escape_line(&words, may_quote ? text_clip(text_trim(message), LONGEST_MESSAGE)
                                  : text_of("its message may hold a secret; see --show-secrets"));
    return arena_take(arena, &words);
}

static bool says_too_large(Text message) {
    return text_contains(message, "metadata.annotations: Too long");
}

/* Argo CD rewords the server's answer in the result of one object, and not in that of the whole. */
static bool says_no_crd(Text message) {
    return text_contains(message, "The Kubernetes API could not find") ||
           text_contains(message, "the server could not find the requested resource") ||
           text_contains(message, "no matches for kind") ||
           text_contains(message, "failed to discover server resources for group version");
}

static bool says_immutable(Text message) {
    return text_contains(message, "immutable") || text_contains(message, "cannot change roleRef") ||
           text_contains(message, "may not change") ||
           text_contains(message, "Forbidden: updates to");
}

/* The manifest is NULL if the message is about the whole application. */
static Obstacle read_failure(Arena *arena, const Value *manifest, Text message, bool may_quote) {
    if (says_too_large(message))
        return too_large();
    if (says_no_crd(message))
        return no_crd(arena, manifest);
    if (says_immutable(message))
        return immutable(manifest);
    return (Obstacle){&failed_cause, quoted(arena, "the last sync failed", message, may_quote),
                      text_of("mend what made the last sync fail, and then sync")};
}

static bool has_refusal(const SyncObject *object) {
    for (size_t i = 0; i < object->field_count; i++)
        if (object->fields[i].change.refusal)
            return true;
    return false;
}

/* A failure stays in the status after its cause is gone. */
static bool is_mended(const Question *question, Manner manner, Text message) {
    if (says_too_large(message))
        return !manner.is_client_side;
    if (says_no_crd(message))
        return question->live || question->is_served;
    return says_immutable(message) && (!question->live || manner.forces);
}

static bool may_hold_secret(const Question *question, const Value *object) {
    return object &&
           (list_count(question->secrets) || conceal_touches(&(Site){.value = (Value *)object}));
}

void obstacle_find(Arena *arena, const Question *question, bool lacks_crd, SyncObject *object) {
    const Value *application = question->settings->application;
    const Value *manifest = question->desired;
    Manner manner = deployer_manner(application, manifest);
    /* --mode may say what no Application does. */
    manner.is_client_side &= question->mode != ARGO_MODE_SERVER_SIDE_APPLY ||
                             annotation_lists(manifest, SYNC_OPTIONS, "ServerSideApply=false");
    Text failure = status_failure_of(application, manifest);
    object->has_failed = failure.size > 0;
    if (object->status == SYNC_SYNCED)
        return;
    if (lacks_crd)
        object->obstacle = no_crd(arena, manifest);
    else if (manner.is_client_side &&
             client_side_annotation_size(question->arena, manifest) > MOST_ANNOTATION_BYTES)
        object->obstacle = too_large();
    else if (has_refusal(object) && !manner.forces)
        object->obstacle = immutable(manifest);
    else if (manner.refusal)
        object->obstacle = (Obstacle){&failed_cause, text_of(manner.refusal),
                                      text_of("take out one of those options, and then sync")};
    else if (failure.size && !is_mended(question, manner, failure))
        object->obstacle =
            read_failure(arena, manifest, failure,
                         question->show_secrets || !(may_hold_secret(question, manifest) ||
                                                     may_hold_secret(question, question->live)));
    object->obstacle.explanation =
        substituted_hide(arena, question->secrets, object->obstacle.explanation);
}

Obstacle obstacle_of_application(Arena *arena, const Value *application, const SyncObject *objects,
                                 size_t count, bool may_quote) {
    bool is_laid = false;
    bool holds_up = false;
    for (size_t i = 0; i < count; i++) {
        is_laid |= objects[i].has_failed || objects[i].obstacle.cause;
        holds_up |= sync_holds_up(&objects[i]);
    }
    Text condition = status_blocking_condition(application);
    if (condition.size)
        return (Obstacle){&condition_cause,
                          quoted(arena, "Argo CD reports an error", condition, may_quote),
                          text_of("mend the error that Argo CD reports, and then sync")};
    Text failure = status_failure(application);
    bool is_on_server = !deployer_manner(application, NULL).is_client_side;
    if (!failure.size || is_laid || !holds_up || (says_too_large(failure) && is_on_server))
        return (Obstacle){0};
    return read_failure(arena, NULL, failure, may_quote);
}

static bool stands_in_the_way(const SyncObject *object) {
    return object->obstacle.cause || object->undone.size;
}

static void replace_syncs(SyncObject *object, Text advice) {
    if (text_starts(object->cure, "sync"))
        object->cure = advice;
    for (size_t i = 0; i < object->field_count; i++)
        if (object->fields[i].cures[CURE_SYNC].size)
            object->fields[i].cures[CURE_SYNC] = advice;
}

static Text advice_beside(Arena *arena, const SyncObject *object, const SyncObject *other) {
    const char *manner = object->cause == &extraneous_cause ? "prune" : "apply";
    if (other->obstacle.cause)
        return arena_format(arena,
                            "%s only this object, by a selective sync; a full one fails at %.*s",
                            manner, TEXT_ARGS(other->subject.identity));
    return arena_format(
        arena, "%s only this object, by a selective sync; a full one overwrites %.*s of %.*s",
        manner, TEXT_ARGS(other->undone), TEXT_ARGS(other->subject.identity));
}

void obstacles_restrain_syncs(Arena *arena, const Obstacle *general, SyncObject *objects,
                              size_t count) {
    const SyncObject *first = objects;
    while (first != objects + count && !stands_in_the_way(first))
        first++;
    for (SyncObject *object = objects; object != END_OF(objects, count); object++) {
        if (object->obstacle.cause)
            replace_syncs(object, text_of(""));
        else if (object->undone.size)
            replace_syncs(object, arena_format(arena,
                                               "first ignore %.*s with " RESPECT_OPTION ", "
                                               "since a sync overwrites it; then sync",
                                               TEXT_ARGS(object->undone)));
        else if (general->cause)
            replace_syncs(object, general->cure);
        else if (first != objects + count)
            replace_syncs(object, advice_beside(arena, object, first));
        if (object->obstacle.cause && object->undone.size)
            object->obstacle.cure =
                arena_format(arena, "first ignore %.*s with " RESPECT_OPTION "; %.*s",
                             TEXT_ARGS(object->undone), TEXT_ARGS(object->obstacle.cure));
    }
}
