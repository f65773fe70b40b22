/* Sends one object as its deploy tool would, and sorts what the server says into refusals, and
 * doubts that only the real cluster can settle. */
#include "normalizers/admission/trial/entry.h"
#include "normalizers/schema/builtin.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { MOST_RETRIES = 50, RETRIES_TO_SETTLE = 10, LARGE_OBJECT = 1024 * 1024 };

static ServerReply dry(Trial *trial, ServerCall call) {
    call.is_dry = call.is_strict = true;
    return trial_call(trial, call);
}

Refusal *dry_run_shed(Trial *trial, const Entry *entry, Value *object) {
    static const char lead[] = "unknown field \"";
    if (!entry->manner.is_lenient)
        return NULL;
    ServerReply reply = trial_call(trial, (ServerCall){CALL_CREATE, object, .is_dry = true});
    Refusal *fields = NULL;
    for (size_t i = 0; i < list_count(reply.warnings); i++) {
        Text warning = value_text(reply.warnings->items[i]);
        if (!text_starts(warning, lead))
            continue;
        Text path = arena_format(&trial->arena, ".%.*s", (int)(warning.size - strlen(lead)) - 1,
                                 warning.data + strlen(lead));
        Refusal *field = refusal_new(trial, entry, path, text_of("unknown field"));
        field->next = fields;
        fields = field;
        refusal_take_field(object, path);
    }
    return fields;
}

/* The server looks for an object of the same name only after it has found no fault. */
static ServerReply create(Trial *trial, const Entry *entry) {
    bool may_exist = entry->is_old_stored || entry->effect == EFFECT_NAMESPACE;
    bool applies = !entry->manner.is_client_side && !entry->manner.replaces && !may_exist &&
                   !entry->template && manifest_name(entry->new).size;
    ServerReply reply =
        dry(trial, (ServerCall){applies ? CALL_APPLY : CALL_CREATE, .object = entry->new});
    if (text_is(map_text(reply.body, "reason"), "AlreadyExists"))
        reply.status = 200;
    return reply;
}

static ServerReply update(Trial *trial, const Entry *entry) {
    Arena *arena = &trial->arena;
    if (!entry->manner.is_client_side && !entry->manner.replaces)
        return dry(trial, (ServerCall){CALL_APPLY, .object = entry->new});
    ServerReply live = trial_call(trial, (ServerCall){CALL_GET, .object = entry->new});
    if (!is_accepted(live) || !live.body)
        return live;
    Text version = value_text(map_dig(live.body, "metadata.resourceVersion"));
    Value *sent = entry->manner.replaces ? value_copy(arena, entry->new) : live.body;
    const char *key = entry->manner.replaces ? NULL : patch_as_kubectl(trial, entry, sent);
    if (key) {
        ServerReply anew = create(trial, entry); /* which names the item */
        if (!is_accepted(anew))
            return anew;
        ServerReply failure = {.status = HTTP_BAD_REQUEST, .body = value_new(arena, VALUE_MAP)};
        map_put_text(arena, failure.body, "message",
                     arena_format(arena, "an item of a list lacks its merge key, `%s`", key));
        return failure;
    }
    map_put_text(arena, map_ensure(arena, sent, "metadata"), "resourceVersion", version);
    return dry(trial, (ServerCall){CALL_REPLACE, .object = sent});
}

/* The server's own controllers may write to the object, and its plugins may lag behind. */
static ServerReply send(Trial *trial, const Entry *entry, bool is_update) {
    for (unsigned waits = 0;;) {
        ServerReply reply = is_update ? update(trial, entry) : create(trial, entry);
        Text message = map_text(reply.body, "message");
        bool is_early = reply.status == HTTP_CONFLICT || text_contains(message, "not yet synced") ||
                        text_contains(message, "not yet ready");
        bool may_lag = reply.status == HTTP_FORBIDDEN && trial->is_unsettled;
        if (may_lag && waits >= RETRIES_TO_SETTLE)
            trial->is_unsettled = may_lag = false;
        if (!(may_lag || (is_early && waits < MOST_RETRIES)) || !trial_wait(trial, &waits, ""))
            return reply;
    }
}

static void doubt(Trial *trial, const Entry *entry, const char *why, const Refusal *said) {
    if (entry->applicant->doubt.size)
        return;
    entry->applicant->doubt =
        said ? arena_format(trial->results, "%s (%s%s%s)", why, said->path.data,
                            said->path.size ? ": " : "", said->reason.data)
             : arena_text(trial->results, text_of(why));
}

static bool policy_asks_who(const Trial *trial, Text reason) {
    Buffer text = {0};
    EACH_ENTRY(policy, trial) {
        if (policy->effect != EFFECT_POLICY)
            continue;
        size_t start = text.size;
        buffer_format(&text, "Policy '%s'", manifest_name(policy->object).data);
        bool is_named = text_contains(reason, buffer_string(&text) + start);
        text.size = start;
        if (is_named)
            json_write(&text, policy->object);
    }
    bool asks = text_contains(buffer_text(&text), "request.userInfo") ||
                text_contains(buffer_text(&text), "authorizer.");
    buffer_free(&text);
    return asks;
}

static bool is_among(const Refusal *refusal, const Refusal *others) {
    for (; others; others = others->next)
        if (text_equal(others->path, refusal->path) && text_equal(others->reason, refusal->reason))
            return true;
    return false;
}

/* Why a real cluster may not share this refusal, or NULL. */
static const char *excuse(const Trial *trial, const Entry *entry, const Refusal *refusal) {
    Text reason = refusal->reason;
    if (refusal_rests_on_unknown(entry, refusal))
        return "the server refuses what stands for a value that is not known here";
    if (is_among(refusal, entry->old_refusals))
        return "this server refuses the old revision alike";
    if (text_contains(reason, "no params found") || text_contains(reason, "by paramKind"))
        return "the parameters of a policy are not here";
    if (policy_asks_who(trial, reason))
        return "a policy asks who sends the object";
    return entry_is(entry, "Service") ? service_excuse(trial, entry, refusal) : NULL;
}

/* Returns whether any of the refusals holds. */
static bool add_refusals(Trial *trial, const Entry *entry, Refusal *refusals, RefusalKind kind) {
    Refusal **end = &entry->applicant->refusals;
    bool holds = false;
    while (*end)
        end = &(*end)->next;
    for (Refusal *refusal = refusals, *next = NULL; refusal; refusal = next) {
        const char *why = excuse(trial, entry, refusal);
        next = refusal->next;
        if (why) {
            doubt(trial, entry, why, refusal);
            entry->applicant->is_judged = false;
            continue;
        }
        holds = true;
        refusal->kind = kind;
        refusal->next = NULL;
        *end = refusal;
        end = &refusal->next;
    }
    return holds;
}

static bool lists_version(const Entry *definition, const Value *object) {
    const Value *spec = map_get(definition->object, "spec");
    const Value *versions = map_get(spec, "versions");
    Text version = map_text(object, "apiVersion");
    text_split(&version, '/');
    for (size_t i = 0; i < list_count(versions); i++)
        if (text_equal(map_text(versions->items[i], "name"), version))
            return value_is_true(map_get(versions->items[i], "served"));
    return text_equal(map_text(spec, "version"), version);
}

/* Why the kind may well be there in the real cluster, or NULL. */
static const char *excuse_unserved(const Trial *trial, const Entry *entry) {
    Text api_version = map_text(entry->object, "apiVersion");
    const Kind *kind = builtin_kind(api_version, map_text(entry->object, "kind"));
    if (entry->definition)
        return lists_version(entry->definition, entry->object) ? "its CRD is refused" : NULL;
    if (kind && !kind->is_from_pack)
        return field_is_in(&kind->root, trial->options->server->release)
                   ? "its API is off by default"
                   : NULL;
    return !entry->served.has_version && text_contains(manifest_group(api_version), ".")
               ? "its CRD is not here; pass --crds"
               : NULL;
}

static void add_unserved(Trial *trial, const Entry *entry) {
    const char *why = excuse_unserved(trial, entry);
    if (why) {
        doubt(trial, entry, why, NULL);
        return;
    }
    Text reason = arena_format(&trial->arena, "no matches for kind \"%s\" in version \"%s\"",
                               map_text(entry->object, "kind").data,
                               map_text(entry->object, "apiVersion").data);
    entry->applicant->refusals = refusal_new(trial, entry, text_of("apiVersion"), reason);
    entry->applicant->is_judged = true;
}

/* The server counts only this object against a quota. */
static void doubt_quotas(Trial *trial, const Entry *entry) {
    bool is_counted = entry_is(entry, "Pod") || entry_is(entry, "PersistentVolumeClaim");
    EACH_ENTRY(quota, trial) {
        if (is_counted && quota->is_needed && entry_is(quota, "ResourceQuota") &&
            text_equal(quota->namespace, entry->namespace))
            doubt(trial, entry, "only the cluster knows how much of its quota is used", NULL);
    }
}

static void doubt_webhooks(Trial *trial, const Entry *entry) {
    EACH_ENTRY(other, trial) {
        const Value *hooks = map_get(other->sides[SIDE_TO], "webhooks");
        for (size_t i = 0; other->effect == EFFECT_CALLS_HOST && i < list_count(hooks); i++) {
            if (!entry_may_match(entry, map_get(hooks->items[i], "rules")))
                continue;
            Text name =
                refusal_new(trial, other, text_of(""), map_text(hooks->items[i], "name"))->reason;
            bool mutates = entry_is(other, "MutatingWebhookConfiguration");
            doubt(trial, entry,
                  arena_format(&trial->arena, "the webhook %s, which may %s it, was not called",
                               name.data, mutates ? "change" : "refuse")
                      .data,
                  NULL);
        }
    }
}

/* Flux also goes by the words, for the sake of policies. */
static bool is_forced(const Entry *entry, ServerReply reply) {
    Text message = map_text(reply.body, "message");
    bool says_immutable =
        text_contains(message, "is immutable") || text_contains(message, "immutable field");
    return entry->manner.forces &&
           (reply.status == HTTP_INVALID ||
            (says_immutable && deployer_of(entry->declaration) == &flux_kustomization_deployer));
}

/* A dry run stops short of etcd, which takes 1.5 MiB by default. */
static bool may_overflow_etcd(const Entry *entry) {
    Buffer json = {0};
    json_write(&json, entry->new);
    bool is_large = json.size > LARGE_OBJECT && entry->effect == EFFECT_NONE;
    buffer_free(&json);
    return is_large;
}

/* A tool that forces makes the object anew, and the server may refuse that too. */
static void add_verdict(Trial *trial, const Entry *entry, ServerReply reply, bool is_update) {
    bool is_resent = deployer_of(entry->declaration) == &flux_kustomization_deployer;
    RefusalKind kind = entry->is_changed || is_resent ? REFUSES_APPLY : REFUSES_NEXT_UPDATE;
    if (is_accepted(reply) && (service_must_be_stored(entry) || may_overflow_etcd(entry)))
        reply = store_object(trial, entry, entry->new);
    if (is_update && is_forced(entry, reply)) {
        ServerReply anew = send(trial, entry, false);
        Refusal *refusals = is_accepted(anew) ? NULL : refusals_in(trial, entry, entry->new, anew);
        if (!add_refusals(trial, entry, refusals, kind))
            add_refusals(trial, entry, refusals_in(trial, entry, entry->new, reply),
                         REFUSES_UPDATE);
    } else if (!is_accepted(reply)) {
        add_refusals(trial, entry, refusals_in(trial, entry, entry->new, reply), kind);
    } else if (is_update && entry->definition && entry->definition->is_changed) {
        ServerReply anew = send(trial, entry, false);
        if (!is_accepted(anew))
            add_refusals(trial, entry, refusals_in(trial, entry, entry->new, anew),
                         REFUSES_CREATION);
    }
}

static void add_unknown_fields(Trial *trial, const Entry *entry, Refusal *fields) {
    for (Refusal *next = NULL; fields; fields = next) {
        next = fields->next;
        fields->next = NULL;
        if (!is_among(fields, entry->old_unknown_fields))
            add_refusals(trial, entry, fields, REFUSES_FIELD);
    }
}

/* Pods that run though the same rules refuse them have an exemption that git does not show. */
static void dry_run_pod(Trial *trial, Entry *pod) {
    dry_run_shed(trial, pod, pod->new);
    ServerReply reply = send(trial, pod, false);
    if (is_accepted(reply))
        return;
    if (pod->old && !pod->has_new_rules) {
        dry_run_shed(trial, pod, pod->old);
        ServerReply before = dry(trial, (ServerCall){CALL_CREATE, .object = pod->old});
        pod->old_refusals = is_accepted(before) ? NULL : refusals_in(trial, pod, pod->old, before);
    }
    add_refusals(trial, pod, refusals_in(trial, pod, pod->new, reply), REFUSES_PODS);
}

static void dry_run_object(Trial *trial, Entry *entry) {
    const Entry *definition = entry->definition;
    const char *unknown = entry_unknown_value(entry);
    if (definition && (definition->applicant->is_pruned || definition->applicant->refusals)) {
        doubt(trial, entry, definition->new ? "its CRD is refused" : "its CRD is pruned", NULL);
        return;
    }
    bool is_update = entry->is_old_stored && !entry->manner.is_hook && !entry->manner.recreates;
    bool is_served = !definition || lists_version(definition, entry->object);
    Refusal *unknown_fields = is_served ? dry_run_shed(trial, entry, entry->new) : NULL;
    ServerReply reply = is_served ? send(trial, entry, is_update) : (ServerReply){0};
    if (!reply.status) {
        add_unserved(trial, entry);
        return;
    }
    entry->applicant->is_judged = !entry->old_refusals;
    entry->applicant->is_sent = true;
    if (unknown)
        doubt(trial, entry, arena_format(&trial->arena, "it holds %s", unknown).data, NULL);
    add_verdict(trial, entry, reply, is_update);
    add_unknown_fields(trial, entry, unknown_fields);
    if (entry->old_refusals)
        doubt(trial, entry, "it was tried as a new object", entry->old_refusals);
    const char *why = entry_is(entry, "Service") ? service_doubt(entry) : stand_ins_doubt(entry);
    if (why && !entry->applicant->refusals)
        doubt(trial, entry, why, NULL);
}

static void dry_run_deletion(Trial *trial, const Entry *entry) {
    if (!entry->is_old_stored) {
        doubt(trial, entry, "a policy may forbid pruning it", entry->old_refusals);
        return;
    }
    ServerReply reply = dry(trial, (ServerCall){CALL_DELETE, .object = entry->old});
    entry->applicant->is_sent = entry->applicant->is_judged = true;
    if (!is_accepted(reply))
        add_refusals(trial, entry, refusals_in(trial, entry, entry->old, reply), REFUSES_DELETION);
}

/* A manifest that its tool cannot send at all has that stake already. */
void dry_run_entry(Trial *trial, Entry *entry) {
    if (entry->manner.refusal)
        return;
    if (!entry->new) {
        dry_run_deletion(trial, entry);
        return;
    }
    if (entry->template)
        dry_run_pod(trial, entry);
    else
        dry_run_object(trial, entry);
    if (!entry->applicant->refusals)
        doubt_quotas(trial, entry);
    doubt_webhooks(trial, entry);
}
