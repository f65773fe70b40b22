/* All that the server keeps goes through here, so that it never holds the address of a host. */
#include "normalizers/admission/trial/entry.h"
#include "src/read/documents.h"

#include <time.h>

enum { WAIT_NANOSECONDS = 20 * 1000 * 1000, MOST_WAITS = 3000, MOST_CONFLICTS = 20 };
enum { WAITS_FOR_A_RELOAD = 60 }; /* the server reads its policies once a second */

#define READY "kubecanon-ready"

ServerReply trial_call(Trial *trial, ServerCall call) {
    const ThrowawayServer *server = trial->options->server;
    ServerReply reply = {0};
    trial->has_failed = trial->has_failed ||
                        !server->call(server->context, &call, &trial->arena, &reply, trial->error);
    return trial->has_failed ? (ServerReply){0} : reply;
}

ServedKind trial_find(Trial *trial, const Value *object) {
    const ThrowawayServer *server = trial->options->server;
    ServedKind served = {0};
    trial->has_failed =
        trial->has_failed || !server->find(server->context, map_text(object, "apiVersion"),
                                           map_text(object, "kind"), &served, trial->error);
    return served;
}

bool trial_wait(Trial *trial, unsigned *waits, const char *what) {
    if (!trial->has_failed && ++*waits > MOST_WAITS)
        trial->has_failed = !fail(trial->error, "--local-server: gave up waiting for %s", what);
    nanosleep(&(struct timespec){.tv_nsec = WAIT_NANOSECONDS}, NULL);
    return !trial->has_failed;
}

static Value *condition(const Value *definition, const char *type) {
    const Value *conditions = map_dig(definition, "status.conditions");
    for (size_t i = 0; i < list_count(conditions); i++)
        if (text_is(map_text(conditions->items[i], "type"), type))
            return conditions->items[i];
    return NULL;
}

static Value *served_kind(Arena *arena, const Value *definition) {
    const Value *spec = map_get(definition, "spec");
    const Value *versions = map_get(spec, "versions");
    for (size_t i = 0; i < list_count(versions); i++)
        if (value_is_true(map_get(versions->items[i], "served")))
            return object_reference(arena,
                                    arena_format(arena, "%s/%s", map_text(spec, "group").data,
                                                 map_text(versions->items[i], "name").data),
                                    value_text(map_dig(spec, "names.kind")), text_of(""),
                                    text_of(""));
    return NULL;
}

/* The server has seen a CRD once it accepts the category that only that revision has. It delays
 * each creation by 2 s while a CRD is young, so this one is made old. */
static void await_definition(Trial *trial, const Value *sent) {
    const ThrowawayServer *server = trial->options->server;
    Arena *arena = &trial->arena;
    unsigned waits = 0;
    Value *stored = NULL;
    do {
        stored = trial_call(trial, (ServerCall){CALL_GET, .object = sent}).body;
        if (text_is(map_text(condition(stored, "NamesAccepted"), "status"), "False"))
            return;
    } while (!(text_is(map_text(condition(stored, "Established"), "status"), "True") &&
               value_equal(map_dig(stored, "status.acceptedNames.categories"),
                           map_dig(sent, "spec.names.categories"))) &&
             trial_wait(trial, &waits, "a CRD"));
    if (trial->has_failed)
        return;
    map_put_text(arena, condition(stored, "Established"), "lastTransitionTime",
                 text_of("2000-01-01T00:00:00Z"));
    Value *patch = object_reference(arena, map_text(sent, "apiVersion"), map_text(sent, "kind"),
                                    text_of(""), manifest_name(sent));
    map_put(arena, patch, text_of("status"), map_take(stored, "status"));
    trial_call(trial, (ServerCall){CALL_SET_STATUS, .object = patch});
    const Value *kind = served_kind(arena, stored);
    do
        server->forget(server->context);
    while (kind && !trial_find(trial, kind).plural.size && trial_wait(trial, &waits, "a CRD"));
}

static void disarm_definition(Trial *trial, Value *definition) {
    Arena *arena = &trial->arena;
    Value *spec = map_ensure(arena, definition, "spec");
    Value *names = map_ensure(arena, spec, "names");
    map_take(spec, "conversion");
    map_take(names, "categories");
    list_append(arena, map_ensure_list(arena, names, "categories"),
                value_new_string(arena, arena_format(arena, "revision%zu", trial->stored.count)));
}

static ServerReply replace(Trial *trial, Value *object) {
    ServerReply reply = {.status = HTTP_CONFLICT};
    for (int i = 0; reply.status == HTTP_CONFLICT && i < MOST_CONFLICTS; i++) {
        const Value *held = trial_call(trial, (ServerCall){CALL_GET, .object = object}).body;
        map_put_text(&trial->arena, map_ensure(&trial->arena, object, "metadata"),
                     "resourceVersion", value_text(map_dig(held, "metadata.resourceVersion")));
        reply = trial_call(trial, (ServerCall){CALL_REPLACE, .object = object});
    }
    return reply;
}

/* Only what was applied on the server's side loses the fields that the next apply leaves out. */
static ServerReply put(Trial *trial, const Entry *entry, Value *object) {
    ServerReply reply = {0};
    if (entry->is_tried && !entry->is_old_stored && !entry->manner.is_client_side &&
        !entry->manner.replaces)
        reply = trial_call(trial, (ServerCall){CALL_APPLY, .object = object});
    if (!is_accepted(reply) && !entry->is_old_stored)
        reply = trial_call(trial, (ServerCall){CALL_CREATE, .object = object});
    if (reply.status == HTTP_CONFLICT || entry->is_old_stored)
        reply = replace(trial, object);
    if (reply.status == HTTP_INVALID && entry->effect == EFFECT_CLASS &&
        is_accepted(trial_call(trial, (ServerCall){CALL_DELETE, .object = object}))) {
        map_take(map_get(object, "metadata"), "resourceVersion");
        reply = trial_call(trial, (ServerCall){CALL_CREATE, .object = object});
    }
    return reply;
}

/* No controller would remove a finalizer. */
ServerReply store_object(Trial *trial, const Entry *entry, const Value *object) {
    if (entry->effect == EFFECT_CALLS_HOST)
        return (ServerReply){0};
    Value *sent = value_copy(&trial->arena, object);
    map_take(map_ensure(&trial->arena, sent, "metadata"), "finalizers");
    if (entry->effect == EFFECT_DEFINES)
        disarm_definition(trial, sent);
    ServerReply reply = put(trial, entry, sent);
    if (!is_accepted(reply))
        return reply;
    VECTOR_PUSH(trial->stored) = sent;
    stand_ins_report(trial, entry, sent);
    trial->is_unsettled |= entry->effect != EFFECT_NONE;
    if (entry->effect == EFFECT_DEFINES && entry->is_needed)
        await_definition(trial, sent);
    return reply;
}

static bool has_warning(ServerReply reply, const char *part) {
    for (size_t i = 0; i < list_count(reply.warnings); i++)
        if (text_contains(value_text(reply.warnings->items[i]), part))
            return true;
    return false;
}

/* The server loads policies in order, so all are in force once one more, of our own, is. */
void store_await_policies(Trial *trial, const Value *policy) {
    static const char manifests[] =
        "{kind: ValidatingAdmissionPolicy, metadata: {name: " READY "}, spec: {"
        "matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], "
        "operations: [CREATE], resources: [configmaps], resourceNames: [" READY "]}]}, "
        "validations: [{expression: 'false'}]}}\n---\n"
        "{kind: ValidatingAdmissionPolicyBinding, metadata: {name: " READY "}, "
        "spec: {policyName: " READY ", validationActions: [Warn]}}\n";
    Arena *arena = &trial->arena;
    Value *own = NULL;
    bool is_stored = documents_parse(arena_format(arena, "---\n%s", manifests), READY, arena, &own,
                                     trial->error);
    for (size_t i = 0; i < list_count(own); i++) {
        map_put_text(arena, own->items[i], "apiVersion", map_text(policy, "apiVersion"));
        is_stored &=
            is_accepted(trial_call(trial, (ServerCall){CALL_CREATE, .object = own->items[i]}));
    }
    ServerCall probe = {CALL_CREATE,
                        object_reference(arena, text_of("v1"), text_of("ConfigMap"),
                                         text_of("default"), text_of(READY)),
                        .is_dry = true};
    unsigned waits = 0;
    while (is_stored && !has_warning(trial_call(trial, probe), READY) &&
           trial_wait(trial, &waits, "the admission policies"))
        ;
    bool mutates = !is_stored;
    EACH_ENTRY(entry, trial) {
        mutates |= entry->is_needed && entry_is(entry, "MutatingAdmissionPolicy");
    }
    for (waits = 0; mutates && waits < WAITS_FOR_A_RELOAD && trial_wait(trial, &waits, "");)
        ;
}

/* A namespace would stay for ever without its controller, so the next group takes it over. */
void store_clear(Trial *trial) {
    for (size_t i = trial->stored.count; i-- > 0;) {
        const Value *object = trial->stored.items[i];
        if (manifest_is_core(object, "Namespace") ||
            !is_accepted(trial_call(trial, (ServerCall){CALL_DELETE, .object = object})))
            continue;
        const Value *kind =
            map_dig(object, "spec.names") ? served_kind(&trial->arena, object) : NULL;
        for (unsigned waits = 0; kind && trial_find(trial, kind).plural.size &&
                                 trial_wait(trial, &waits, "a CRD to go");)
            trial->options->server->forget(trial->options->server->context);
    }
}
