/* Decides what the server gets. It errs on the side of more, since the server has the last word. */
#include "normalizers/admission/trial/entry.h"
#include "normalizers/canon/crds.h"

#define ADMISSION "admissionregistration.k8s.io"

static Text group_of(const Value *object) {
    return manifest_group(map_text(object, "apiVersion"));
}

static Effect effect_of(const Value *object) {
    static const struct {
        const char *group, *kind_ending;
        Effect effect;
    } effects[] = {
        {"apiextensions.k8s.io", "", EFFECT_DEFINES},
        {ADMISSION, "Policy", EFFECT_POLICY},
        {ADMISSION, "PolicyBinding", EFFECT_POLICY},
        {ADMISSION, "", EFFECT_CALLS_HOST},
        {"apiregistration.k8s.io", "", EFFECT_CALLS_HOST},
        {"auditregistration.k8s.io", "", EFFECT_CALLS_HOST},
        {"", "Namespace", EFFECT_NAMESPACE},
        {"", "LimitRange", EFFECT_LIMITS},
        {"", "ResourceQuota", EFFECT_LIMITS},
        {"scheduling.k8s.io", "PriorityClass", EFFECT_CLASS},
        {"node.k8s.io", "RuntimeClass", EFFECT_CLASS},
        {"storage.k8s.io", "StorageClass", EFFECT_CLASS},
    };
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (text_is(group_of(object), effects[i].group) &&
            text_ends(map_text(object, "kind"), effects[i].kind_ending))
            return effects[i].effect;
    return EFFECT_NONE;
}

static bool defines(const Value *definition, const Value *object) {
    return text_equal(value_text(map_dig(definition, "spec.names.kind")),
                      map_text(object, "kind")) &&
           text_equal(value_text(map_dig(definition, "spec.group")), group_of(object)) &&
           crds_is_definition(definition);
}

/* A CRD of --crds, or else of another group in the cluster, counts as unchanged. */
static Entry *find_definition(Trial *trial, const Entry *entry) {
    EACH_ENTRY(other, trial) {
        if (other->effect == EFFECT_DEFINES && defines(other->object, entry->object))
            return other;
    }
    const Value *found =
        crds_definition(trial->options->engine->policy.crds, group_of(entry->object),
                        map_text(entry->object, "kind"), &trial->arena);
    for (size_t i = 0; !found && i < trial->count; i++)
        if (text_equal(trial->applicants[i].cluster, entry->applicant->cluster) &&
            defines(trial->applicants[i].new, entry->object))
            found = trial->applicants[i].new;
    if (!found)
        return NULL;
    Entry *added = ARENA_NEW(&trial->arena, Entry);
    *added = (Entry){
        ARENA_NEW(&trial->arena, Applicant), {found, found}, found, .effect = EFFECT_DEFINES};
    *added->applicant = (Applicant){0};
    return VECTOR_PUSH(trial->entries) = added;
}

/* The server holds no CRD yet, so it serves only its own kinds. `seen` has one of each kind. */
static void identify(Trial *trial, Entry *entry, Table *seen) {
    Text kind = arena_format(&trial->arena, "%s %s", map_text(entry->object, "apiVersion").data,
                             map_text(entry->object, "kind").data);
    const Entry *alike = table_get(seen, kind);
    table_put(seen, kind, entry);
    entry->served = alike ? alike->served : trial_find(trial, entry->object);
    if (alike || !entry->served.plural.size)
        entry->definition = alike ? alike->definition : find_definition(trial, entry);
    if (entry->definition) {
        const Value *spec = map_get(entry->definition->object, "spec");
        entry->served.plural = value_text(map_dig(spec, "names.plural"));
        entry->served.is_namespaced = !text_is(map_text(spec, "scope"), "Cluster");
    }
    const char *fallback = entry->applicant->namespace ? entry->applicant->namespace : "default";
    Text named = manifest_namespace(entry->object);
    entry->namespace = !entry->served.is_namespaced ? text_of("")
                       : named.size                 ? named
                                                    : text_of(fallback);
}

static bool lists(const Value *list, Text wanted) {
    for (size_t i = 0; i < list_count(list); i++) {
        Text item = value_text(list->items[i]);
        if (text_equal(item, wanted) || text_is(item, "*") || text_is(item, "*/*"))
            return true;
    }
    return false;
}

bool entry_may_match(const Entry *entry, const Value *rules) {
    for (size_t i = 0; i < list_count(rules); i++)
        if (lists(map_get(rules->items[i], "apiGroups"), group_of(entry->object)) &&
            lists(map_get(rules->items[i], "resources"), entry->served.plural))
            return true;
    return false;
}

static bool binds(const Entry *binding, const Entry *policy) {
    return binding->effect == EFFECT_POLICY &&
           text_equal(value_text(map_dig(binding->object, "spec.policyName")),
                      manifest_name(policy->object));
}

static bool is_parameter(const Entry *entry, const Entry *policy, const Entry *binding) {
    const Value *kind = map_dig(policy->object, "spec.paramKind");
    Text name = value_text(map_dig(binding->object, "spec.paramRef.name"));
    return kind && text_equal(map_text(kind, "kind"), map_text(entry->object, "kind")) &&
           text_equal(group_of(kind), group_of(entry->object)) &&
           (!name.size || text_equal(name, manifest_name(entry->object)));
}

static bool is_relabelled(const Entry *namespace) {
    return !value_equal(map_dig(namespace->sides[SIDE_FROM], "metadata.labels"),
                        map_dig(namespace->object, "metadata.labels"));
}

static bool governs(const Entry *policy, const Entry *entry) {
    const Value *rules = map_dig(policy->object, "spec.matchConstraints.resourceRules");
    return entry->effect != EFFECT_POLICY && entry_may_match(entry, rules);
}

/* Another application prunes in its own time, and a refused object is sent again until then. */
bool entry_meets(const Entry *entry, const Entry *other) {
    const Value *own = entry->declaration;
    if (other->sides[SIDE_TO])
        return true;
    return !entry->template && deployer_of(own) == deployer_of(other->declaration) &&
           !deployer_of(own)->prunes_first &&
           text_equal(manifest_name(own), manifest_name(other->declaration)) &&
           text_equal(manifest_namespace(own), manifest_namespace(other->declaration));
}

/* The pods of a workload are tried only where something has rules for them. */
static void govern(Entry *entry, bool has_new_rules) {
    entry->has_new_rules |= has_new_rules;
    entry->is_tried |=
        entry->sides[SIDE_TO] && !entry->is_withheld && (entry->is_changed || has_new_rules);
}

static bool guards(const Entry *policy, const Entry *entry) {
    const Value *rules = map_dig(policy->object, "spec.matchConstraints.resourceRules");
    for (size_t i = 0; entry->applicant->is_pruned && i < list_count(rules); i++)
        if (lists(map_get(rules->items[i], "operations"), text_of("DELETE")))
            return policy->sides[SIDE_TO] && !entry->manner.is_hook;
    return false;
}

/* `relabelled` holds the namespaces whose labels change, which a binding may select by. */
static void try_governed(Trial *trial, const Entry *policy, const Entry *binding,
                         const Table *relabelled) {
    bool is_changed = policy->is_changed || binding->is_changed;
    EACH_ENTRY(entry, trial) {
        is_changed |= entry->is_changed && is_parameter(entry, policy, binding);
    }
    EACH_ENTRY(entry, trial) {
        if (!governs(policy, entry))
            continue;
        govern(entry, is_changed || table_get(relabelled, entry->namespace));
        entry->is_tried |= binding->sides[SIDE_TO] && guards(policy, entry);
    }
}

static void need_policy(Trial *trial, Entry *policy, Entry *binding) {
    bool matters = false;
    EACH_ENTRY(entry, trial) {
        matters |= entry->is_tried && governs(policy, entry) && entry_meets(entry, policy) &&
                   entry_meets(entry, binding);
    }
    if (!matters)
        return;
    policy->is_needed = binding->is_needed = true;
    EACH_ENTRY(entry, trial) {
        if (!is_parameter(entry, policy, binding) || entry->effect == EFFECT_CALLS_HOST ||
            entry->template)
            continue;
        entry->is_needed = true;
        entry->effect = entry->effect == EFFECT_NONE ? EFFECT_PARAMETER : entry->effect;
    }
}

static void select_for_policies(Trial *trial, const Table *relabelled) {
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < trial->entries.count; i++) {
            Entry *policy = trial->entries.items[i];
            if (policy->effect != EFFECT_POLICY || map_dig(policy->object, "spec.policyName"))
                continue;
            EACH_ENTRY(binding, trial) {
                if (binds(binding, policy) && pass == 0)
                    try_governed(trial, policy, binding, relabelled);
                else if (binds(binding, policy))
                    need_policy(trial, policy, binding);
            }
        }
}

static Text namespace_ruled_by(const Entry *entry) {
    return entry->effect == EFFECT_NAMESPACE ? manifest_name(entry->object) : entry->namespace;
}

static void try_restricted_pods(Trial *trial, const Entry *ruler) {
    bool is_level = ruler->effect == EFFECT_NAMESPACE &&
                    map_get(map_dig(ruler->object, "metadata.labels"), ENFORCED_LEVEL);
    if (!ruler->sides[SIDE_TO] || (!is_level && ruler->effect != EFFECT_LIMITS))
        return;
    EACH_ENTRY(entry, trial) {
        if (entry->template && text_equal(entry->namespace, namespace_ruled_by(ruler)))
            govern(entry, is_level ? is_relabelled(ruler) : ruler->is_changed);
    }
}

static void need_rivals(Trial *trial, Entry *service) {
    EACH_ENTRY(other, trial) {
        if (service_collides(service, other))
            service->is_needed = other->is_needed = true;
    }
}

static void need_surroundings(Trial *trial) {
    for (size_t i = 0; i < trial->entries.count; i++)
        if (trial->entries.items[i]->is_tried && service_is_choosy(trial->entries.items[i]->object))
            need_rivals(trial, trial->entries.items[i]);
    EACH_ENTRY(entry, trial) {
        if (!entry->is_tried && !entry->is_needed)
            continue;
        if (entry->definition)
            entry->definition->is_needed = true;
        if (entry->namespace.size)
            table_put(&trial->namespaces, entry->namespace, entry);
    }
    EACH_ENTRY(entry, trial) {
        if (entry->effect == EFFECT_NAMESPACE ||
            (entry->effect == EFFECT_LIMITS && entry->sides[SIDE_TO]))
            entry->is_needed |= table_get(&trial->namespaces, namespace_ruled_by(entry)) != NULL;
        entry->is_needed |= entry->effect == EFFECT_CLASS;
    }
}

void select_entries(Trial *trial) {
    Table seen = {0};
    Table relabelled = {0};
    EACH_ENTRY(entry, trial) {
        entry->effect = effect_of(entry->object);
        if (entry->effect == EFFECT_NAMESPACE && is_relabelled(entry))
            table_put(&relabelled, manifest_name(entry->object), entry);
    }
    for (size_t i = 0; i < trial->entries.count; i++)
        identify(trial, trial->entries.items[i], &seen);
    for (size_t i = 0, count = trial->entries.count; i < count; i++) {
        Entry *entry = trial->entries.items[i];
        govern(entry, entry->definition && entry->definition->is_changed);
        pods_add_entry(trial, entry);
    }
    for (size_t i = 0; i < trial->entries.count; i++)
        try_restricted_pods(trial, trial->entries.items[i]);
    select_for_policies(trial, &relabelled);
    need_surroundings(trial);
    table_free(&seen);
    table_free(&relabelled);
}
