#include "normalizers/deployers/deployers.h"

#include "normalizers/deployers/argocd.h"
#include "src/match/glob.h"

/* Where several tools track one object, the earliest row has it. */
static const Deployer *const deployers[] = {
    &flux_kustomization_deployer,
    &flux_helm_release_deployer,
    &helm_deployer,
    &argocd_deployer,
    &argocd_set_deployer,
    &kubectl_deployer,
    &fleet_deployer,
    &kapp_deployer,
    &pulumi_deployer,
    &terraform_deployer,
    &terraform_typed_deployer,
};

static bool is_named(Text text, const char *name) {
    return name && text_is(text, name);
}

const Deployer *deployer_of_kind(Text group, Text kind) {
    /* A plain manifest may reach the cluster through Helm or Argo CD. */
    static const Deployer unknown = {.is_hook = argocd_is_hook};
    for (size_t i = 0; i < COUNT_OF(deployers); i++)
        if (is_named(kind, deployers[i]->kind) && is_named(group, deployers[i]->group))
            return deployers[i];
    return &unknown;
}

const Deployer *deployer_of(const Value *declaration) {
    return deployer_of_kind(manifest_group(map_text(declaration, "apiVersion")),
                            map_text(declaration, "kind"));
}

const Value *declaration_field(const Value *declaration, const char *field) {
    return field ? map_dig(declaration, field) : NULL;
}

bool deployers_have_config_map(Text name) {
    for (size_t i = 0; i < COUNT_OF(deployers); i++)
        if (deployers[i]->config_maps && text_among(name, deployers[i]->config_maps))
            return true;
    return false;
}

const Deployer *deployer_named(Text manager) {
    for (size_t i = 0; i < COUNT_OF(deployers); i++)
        if (deployers[i]->managers && glob_constant_matches(deployers[i]->managers, manager))
            return deployers[i];
    return NULL;
}

bool deployers_sent_manifest(Text name, bool applies) {
    for (size_t i = 0; i < COUNT_OF(deployers); i++)
        if (is_named(name, deployers[i]->creator) ||
            (applies && is_named(name, deployers[i]->applier)))
            return true;
    return false;
}

Manner deployer_manner(const Value *declaration, const Value *object) {
    const Deployer *tool = deployer_of(declaration);
    Manner manner = {0};
    if (tool->manner) {
        manner = tool->manner(declaration, object);
    } else if (!tool->kind) {
        manner = argocd_deployer.manner(NULL, object);
        manner.forces |= flux_kustomization_deployer.manner(NULL, object).forces;
    }
    manner.is_hook = tool->is_hook && tool->is_hook(object);
    return manner;
}

const char *deployer_spares(const Removal *removal) {
    const Deployer *tool = deployer_of(removal->declaration);
    const char *reason = tool->spares ? tool->spares(removal) : NULL;
    for (size_t i = 0; !tool->kind && !reason && i < COUNT_OF(deployers); i++)
        reason = deployers[i]->spares ? deployers[i]->spares(removal) : NULL;
    return reason;
}

Pause deployer_pause(const Value *declaration) {
    const Deployer *tool = deployer_of(declaration);
    return tool->pause ? tool->pause(declaration) : PAUSE_NONE;
}

bool deployers_keep_ciphertext(const Value *object) {
    for (size_t i = 0; i < COUNT_OF(deployers); i++)
        if (deployers[i]->keeps_ciphertext && deployers[i]->keeps_ciphertext(object))
            return true;
    return false;
}

void trackers_read(Trackers *trackers, const Value *live) {
    bool is_left_alone = list_count(map_dig(live, "metadata.ownerReferences")) ||
                         value_is_set(map_dig(live, "metadata.deletionTimestamp"));
    trackers->found.count = 0;
    for (size_t i = 0; i < COUNT_OF(deployers); i++) {
        is_left_alone |= deployers[i]->is_hook && deployers[i]->is_hook(live);
        if (deployers[i]->read_trackers)
            deployers[i]->read_trackers(trackers, live);
    }
    if (is_left_alone)
        trackers->found.count = 0;
}

void trackers_add(Trackers *trackers, const Deployer *tool, Text namespace, Text name,
                  bool is_weak) {
    if (!name.size)
        return;
    Text id = arena_format(trackers->arena, "%p %d %.*s/%.*s", (const void *)tool, is_weak,
                           TEXT_ARGS(namespace), TEXT_ARGS(name));
    VECTOR_PUSH(trackers->found) = (Tracker){tool, id, name, is_weak};
}

/* Endpoints have their Service's labels, and no owner. */
Text tracker_label(const Value *live, const char *key) {
    return map_text(manifest_is_core(live, "Endpoints") ? NULL : map_dig(live, "metadata.labels"),
                    key);
}

Value *object_reference(Arena *arena, Text api_version, Text kind, Text namespace, Text name) {
    Value *object = value_new(arena, VALUE_MAP);
    map_put(arena, object, text_of("apiVersion"), value_new_string(arena, api_version));
    map_put(arena, object, text_of("kind"), value_new_string(arena, kind));
    Value *metadata = map_ensure(arena, object, "metadata");
    map_put(arena, metadata, text_of("name"), value_new_string(arena, name));
    map_put(arena, metadata, text_of("namespace"), value_new_string(arena, namespace));
    return object;
}
