/* The order of a trial. The old objects go in before the policies, as they may be older than those.
 * One server takes group after group, unless one has left policies in it. */
#include "normalizers/admission/trial/entry.h"
#include "normalizers/canon/crds.h"

#include <stdlib.h>

enum { WAITS_TO_SETTLE = 4 };

typedef VECTOR(Applicant *) Group;

static bool is_changed(const Applicant *applicant) {
    return applicant->new && applicant->new != applicant->old &&
           !value_equal(applicant->old, applicant->new);
}

static void stop(Trial *trial) {
    if (trial->is_running)
        trial->options->server->stop(trial->options->server->context);
    trial->is_running = trial->has_policies = false;
}

static void empty_server(Trial *trial) {
    const ThrowawayServer *server = trial->options->server;
    if (trial->has_policies)
        stop(trial);
    if (trial->is_running)
        store_clear(trial);
    else
        trial->is_running = server->start(server->context, trial->error);
    trial->has_failed |= !trial->is_running;
    trial->entries.count = trial->stored.count = 0;
    table_free(&trial->namespaces);
    table_free(&trial->addresses);
    arena_reset(&trial->arena);
}

/* The server's plugins learn of what is stored by watching it. */
static void settle(Trial *trial) {
    for (unsigned waits = 0;
         trial->is_unsettled && waits < WAITS_TO_SETTLE && trial_wait(trial, &waits, "");)
        ;
}

/* Whether the cluster keeps the old object in a version that only a webhook can convert. */
static bool needs_conversion(const Entry *entry) {
    const Value *spec = entry->definition ? map_get(entry->definition->object, "spec") : NULL;
    const Value *versions = map_get(spec, "versions");
    Text version = map_text(entry->old, "apiVersion");
    bool is_alike = text_equal(version, map_text(entry->object, "apiVersion"));
    if (!text_is(value_text(map_dig(spec, "conversion.strategy")), "Webhook"))
        return false;
    text_split(&version, '/');
    for (size_t i = 0; i < list_count(versions); i++)
        if (value_is_true(map_get(versions->items[i], "storage")))
            return !is_alike || !text_equal(map_text(versions->items[i], "name"), version);
    return false;
}

static void store_old_entry(Trial *trial, Entry *entry) {
    const char *obstacle =
        needs_conversion(entry) ? "only a webhook can convert the old one" : NULL;
    entry->old_unknown_fields = obstacle ? NULL : dry_run_shed(trial, entry, entry->old);
    ServerReply reply = obstacle ? (ServerReply){0} : store_object(trial, entry, entry->old);
    entry->is_old_stored = is_accepted(reply);
    if (entry->is_old_stored)
        return;
    if (reply.status)
        entry->old_refusals = refusals_in(trial, entry, entry->old, reply);
    else
        entry->old_refusals = refusal_new(
            trial, entry, text_of(""), text_of(obstacle ? obstacle : "the old kind is not served"));
}

/* Services that ask for a node port or an address come before those that may be given it. */
static void store_old(Trial *trial, Effect effect) {
    for (int asks = 1; asks >= 0; asks--)
        EACH_ENTRY(entry, trial) {
            if (entry->effect == effect && !entry->template && manifest_name(entry->old).size &&
                service_is_choosy(entry->old) == asks)
                store_old_entry(trial, entry);
        }
}

/* An old object needs some CRD, even if only the new revision has it. */
static void store_missing_definitions(Trial *trial) {
    EACH_ENTRY(entry, trial) {
        Entry *definition = entry->definition;
        if (entry->old && definition && !definition->is_old_stored && definition->new &&
            !trial_find(trial, entry->old).plural.size)
            store_object(trial, definition, definition->new);
    }
}

static void try_all(Trial *trial, Effect effect) {
    EACH_ENTRY(entry, trial) {
        if (entry->effect == effect && entry->is_tried && !entry->applicant->refusals)
            dry_run_entry(trial, entry);
    }
}

static bool is_kept_out(const Entry *entry) {
    return entry->applicant->refusals && entry->applicant->refusals->kind == REFUSES_APPLY;
}

static void apply_all(Trial *trial, Effect effect) {
    try_all(trial, effect);
    EACH_ENTRY(entry, trial) {
        if (entry->effect == effect && entry->is_needed && entry->is_changed && !is_kept_out(entry))
            store_object(trial, entry, entry->new);
    }
}

static void apply_policies(Trial *trial) {
    const Value *stored = NULL;
    try_all(trial, EFFECT_POLICY);
    EACH_ENTRY(entry, trial) {
        const Value *policy = entry->new && !is_kept_out(entry) ? entry->new : entry->old;
        if (entry->effect != EFFECT_POLICY || !entry->is_needed || !policy)
            continue;
        if (is_accepted(store_object(trial, entry, policy)))
            stored = policy;
        else if (!entry->applicant->doubt.size)
            entry->applicant->doubt = text_of("this server does not take it, so it had no say");
    }
    trial->has_policies = stored != NULL;
    if (stored)
        store_await_policies(trial, stored);
}

static void try_entries(Trial *trial) {
    static const Effect later[] = {EFFECT_NAMESPACE, EFFECT_CLASS, EFFECT_LIMITS};
    store_old(trial, EFFECT_DEFINES);
    store_missing_definitions(trial);
    store_old(trial, EFFECT_CLASS);
    stand_ins_store(trial);
    settle(trial);
    store_old(trial, EFFECT_NONE);
    store_old(trial, EFFECT_PARAMETER);
    store_old(trial, EFFECT_NAMESPACE);
    store_old(trial, EFFECT_LIMITS);

    apply_all(trial, EFFECT_DEFINES);
    apply_all(trial, EFFECT_PARAMETER);
    apply_policies(trial);
    for (size_t i = 0; i < COUNT_OF(later); i++)
        apply_all(trial, later[i]);
    settle(trial);
    if (trial->has_policies) { /* these went in before the policies, which may govern them too */
        try_all(trial, EFFECT_DEFINES);
        try_all(trial, EFFECT_PARAMETER);
    }
    try_all(trial, EFFECT_CALLS_HOST);
    try_all(trial, EFFECT_NONE);
}

/* An object that its tool does not send stays as it was. */
static void add_entry(Trial *trial, Applicant *applicant) {
    const Origin *origin = applicant->origin;
    const Value *declaration = origin ? origin->declaration : NULL;
    const Deployer *tool = deployer_of(declaration);
    Text file = text_of(origin && origin->file ? origin->file : "");
    bool is_withheld = applicant->new && tool->withholds && !applicant->is_shared &&
                       tool->withholds(declaration, applicant->new, file,
                                       applicant->old ? OCCASION_UPDATE : OCCASION_INSTALL);
    const Value *new = is_withheld ? applicant->old : applicant->new;
    const Value *object = new ? new : applicant->old;
    if (is_withheld && is_changed(applicant) && crds_is_definition(applicant->new))
        applicant->doubt = text_of("its deploy tool does not apply this change, so it had no say");
    if (!object)
        return;
    Entry *entry = VECTOR_PUSH(trial->entries) = ARENA_NEW(&trial->arena, Entry);
    *entry = (Entry){applicant,
                     {applicant->old, new},
                     object,
                     declaration,
                     .manner = deployer_manner(declaration, object),
                     .is_changed = !is_withheld && is_changed(applicant),
                     .is_withheld = is_withheld};
}

static void try_group(Trial *trial, const Group *group) {
    bool has_change = false;
    for (size_t i = 0; !has_change && i < group->count; i++)
        has_change = is_changed(group->items[i]) || group->items[i]->is_pruned;
    if (!has_change || trial->has_failed)
        return;
    empty_server(trial);
    for (size_t i = 0; i < group->count; i++)
        add_entry(trial, group->items[i]);
    select_entries(trial);
    EACH_ENTRY(entry, trial) {
        if (entry->is_tried || entry->is_needed)
            stand_ins_adapt(trial, entry);
    }
    try_entries(trial);
}

bool trial_run(const TrialOptions *options, Applicant *applicants, size_t count, Arena *arena,
               Error *error) {
    Trial trial = {options, applicants, count, arena, .error = error};
    Arena scratch = {0};
    Table by_name = {0};
    VECTOR(Group *) groups = {0};
    for (Applicant *applicant = applicants; applicant != END_OF(applicants, count); applicant++) {
        Text name = arena_format(&scratch, "%.*s\n%.*s", TEXT_ARGS(applicant->cluster),
                                 TEXT_ARGS(applicant->group));
        Group *group = table_get(&by_name, name);
        if (!group) {
            group = VECTOR_PUSH(groups) = arena_array(&scratch, 1, sizeof *group);
            table_put(&by_name, name, group);
        }
        VECTOR_PUSH(*group) = applicant;
    }
    for (size_t i = 0; i < groups.count; i++) {
        try_group(&trial, groups.items[i]);
        free((void *)groups.items[i]->items);
    }
    stop(&trial);
    free((void *)groups.items);
    free((void *)trial.entries.items);
    free((void *)trial.stored.items);
    table_free(&trial.namespaces);
    table_free(&trial.addresses);
    table_free(&by_name);
    arena_free(&trial.arena);
    arena_free(&scratch);
    return !trial.has_failed;
}

void trial_hint_release(const TrialOptions *options, Report *report) {
    unsigned wanted = options->engine->policy.release;
    if (wanted && wanted != options->server->release)
        report_hint(report, "the local server is Kubernetes 1.%u, though --kube-version is 1.%u",
                    options->server->release, wanted);
}
