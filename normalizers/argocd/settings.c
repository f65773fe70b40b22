#include "normalizers/argocd/settings.h"

#include "normalizers/rules/rules.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"

#include <stdlib.h>

#define SERVER_SIDE_APPLY "ServerSideApply=true"

const char *const argo_mode_names[] = {"legacy", "server-side-apply", "server-side-diff", NULL};

ArgoMode settings_mode_for(ArgoMode mode, const Value *desired) {
    if (mode > ARGO_MODE_LEGACY)
        return mode;
    return annotation_lists(desired, SYNC_OPTIONS, SERVER_SIDE_APPLY) ? ARGO_MODE_SERVER_SIDE_APPLY
                                                                      : ARGO_MODE_LEGACY;
}

static void choose_application(Settings *settings, const Manifests *manifests,
                               SettingsChoice choice) {
    size_t count = 0;
    const Value *last = NULL;
    for (size_t i = 0; i < manifests->count; i++) {
        const Value *application = argocd_as_application(manifests->items[i]);
        count += application != NULL;
        last = application ? application : last;
        if (application && argocd_is_tracked_as(application, choice.tracked_name))
            settings->application = application;
    }
    if (count == 1 || choice.takes_last)
        settings->application = last;
    if (argocd_is_tracked_as(settings->application, choice.tracked_name))
        settings->name = choice.tracked_name;
    settings->is_ambiguous = count && !settings->application;
}

static Text unless_templated(Text text) {
    return text_contains(text, "{{") ? text_of("") : text;
}

static ArgoMode mode_of(const Value *application, const Manifests *manifests) {
    bool diffs_on_server = annotation_lists(application, COMPARE_OPTIONS, "ServerSideDiff=true");
    for (size_t i = 0; i < manifests->count; i++)
        diffs_on_server |= text_is(
            map_text(map_get(manifests->items[i], "data"), "controller.diff.server.side"), "true");
    if (diffs_on_server && !annotation_lists(application, COMPARE_OPTIONS, "ServerSideDiff=false"))
        return ARGO_MODE_SERVER_SIDE_DIFF;
    const Value *options = map_dig(application, "spec.syncPolicy.syncOptions");
    for (size_t i = 0; i < list_count(options); i++)
        if (text_is(value_text(options->items[i]), SERVER_SIDE_APPLY))
            return ARGO_MODE_SERVER_SIDE_APPLY;
    return ARGO_MODE_LEGACY;
}

ArgoMode settings_default_mode(const Policy *policy, const Value *application) {
    if (policy->argo_mode != ARGO_MODE_UNSET)
        return policy->argo_mode;
    Settings settings = {.application = argocd_as_application(application)};
    Manifests manifests = {0};
    rules_list_manifests(policy->rules, &manifests);
    if (!settings.application)
        choose_application(&settings, &manifests, (SettingsChoice){0});
    ArgoMode mode = mode_of(settings.application, &manifests);
    free((void *)manifests.items);
    return mode;
}

static void read_application(Settings *settings) {
    const Value *application = settings->application;
    settings->includes_mutations =
        annotation_lists(application, COMPARE_OPTIONS, "IncludeMutationWebhook=true");
    settings->namespace =
        unless_templated(value_text(map_dig(application, "spec.destination.namespace")));
    if (!settings->name.size)
        settings->name = unless_templated(manifest_name(application));
}

/* These settings are YAML inside a string. `*content` stays as it is if the key is not there. */
static bool read_embedded(const Value *data, const char *key, const Value **content, Arena *arena,
                          Error *error) {
    Value *documents = NULL;
    const char *name = arena_format(arena, "argocd-cm: %s", key).data;
    if (!documents_parse(map_text(data, key), name, arena, &documents, error))
        return false;
    if (list_count(documents))
        *content = documents->items[0];
    return true;
}

static void read_compare_options(Settings *settings, const Value *options) {
    static const char *const words_for_none[] = {"none", "off", "false", NULL};
    const Value *status = map_get(options, "ignoreResourceStatusField");
    if (text_among(value_text(status), words_for_none) || value_equal(status, CONST_BOOL(false)))
        settings->status = STATUS_COMPARED;
    else if (text_is(value_text(status), "crd"))
        settings->status = STATUS_IGNORED_IN_CRDS;
    settings->ignores_aggregated_roles |= value_is_true(map_get(options, "ignoreAggregatedRoles"));
}

static bool read_config_map(Settings *settings, const Value *data, Arena *arena, Error *error) {
    const Value *options = NULL;
    bool ok = read_embedded(data, "resource.compareoptions", &options, arena, error) &&
              read_embedded(data, "resource.exclusions", &settings->exclusions, arena, error) &&
              read_embedded(data, "resource.inclusions", &settings->inclusions, arena, error);
    read_compare_options(settings, options);
    return ok;
}

static bool belongs_to(const Term *term, const Value *application) {
    const Value *entries = map_dig(application, "spec.ignoreDifferences");
    for (size_t i = 0; i < list_count(entries); i++)
        if (entries->items[i] == term->entry)
            return true;
    return false;
}

/* An Application's rules hold for it alone. */
static void drop_terms_of(Terms *terms, const Value *application) {
    size_t kept = 0;
    for (size_t i = 0; i < terms->count; i++)
        if (!belongs_to(&terms->items[i], application))
            terms->items[kept++] = terms->items[i];
    terms->count = kept;
}

bool settings_read(Settings *settings, const Rules *rules, SettingsChoice choice, Arena *arena,
                   Error *error) {
    *settings = (Settings){.tracking = argocd_tracking(rules_settings(rules))};
    Manifests manifests = {0};
    rules_list_manifests(rules, &manifests);
    rules_list_terms(rules, &settings->terms);
    choose_application(settings, &manifests, choice);
    bool ok = true;
    for (size_t i = 0; ok && i < manifests.count; i++) {
        const Value *manifest = manifests.items[i];
        const Value *data =
            manifest_is_core(manifest, "ConfigMap") ? map_get(manifest, "data") : NULL;
        ok = !data || read_config_map(settings, data, arena, error);
        Text version = map_text(map_dig(manifest, "metadata.labels"), VERSION_LABEL);
        if (version.size && text_among(manifest_name(manifest), argocd_deployer.config_maps))
            settings->version = settings->version.size ? settings->version : version;
        if (argocd_as_application(manifest) != settings->application)
            drop_terms_of(&settings->terms, argocd_as_application(manifest));
    }
    settings->mode = choice.mode ? choice.mode : mode_of(settings->application, &manifests);
    free((void *)manifests.items);
    read_application(settings);
    return ok;
}

/* An empty list matches everything. */
static bool matches_any(Arena *arena, const Value *patterns, Text text) {
    Glob glob = {0};
    Error unused;
    for (size_t i = 0; i < list_count(patterns); i++)
        glob_add(&glob, value_text(patterns->items[i]), arena, &unused);
    return !list_count(patterns) || glob_matches(glob, text);
}

static bool is_listed(const Settings *settings, const Value *filters, const Canon *canon) {
    Text server = value_text(map_dig(settings->application, "spec.destination.server"));
    for (size_t i = 0; i < list_count(filters); i++) {
        const Value *filter = filters->items[i];
        if (matches_any(canon->arena, map_get(filter, "apiGroups"), canon->group) &&
            matches_any(canon->arena, map_get(filter, "kinds"), canon->kind) &&
            matches_any(canon->arena, map_get(filter, "clusters"), server))
            return true;
    }
    return false;
}

bool settings_exclude(const Settings *settings, const Canon *canon) {
    static const char *const groups[] = {"events.k8s.io", "metrics.k8s.io", NULL};
    return text_among(canon->group, groups) || canon_is(canon, "", "Event") ||
           canon_is(canon, "coordination.k8s.io", "Lease") ||
           is_listed(settings, settings->exclusions, canon) ||
           (list_count(settings->inclusions) && !is_listed(settings, settings->inclusions, canon));
}
