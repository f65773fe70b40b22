/* What the server and Kubernetes' own controllers write on an object for their own use, whatever
 * its manifest says. A value that a client may choose instead belongs in assigned.c. */
#include "normalizers/canon/list.h"
#include "normalizers/canon/ownership.h"
#include "src/match/glob.h"

#define TEMPLATE_COUNTER "deprecated.daemonset.template.generation"

typedef struct {
    const char *group, *kind;
    const char *section, *field; /* the map or list that holds it, such as metadata.labels */
    const char *name;            /* a glob for its key there, or for the item itself */
} Mark;

#define ANNOTATION(name) "metadata", "annotations", (name)
#define FINALIZER(name) "metadata", "finalizers", (name)
#define LABEL(name) "metadata", "labels", (name)
#define SPEC(name) "spec", NULL, (name)

static const Mark marks[] = {
    {"", "Endpoints", ANNOTATION("endpoints.kubernetes.io/last-change-trigger-time")},
    {"", "Namespace", LABEL("kubernetes.io/metadata.name")},
    {"", "Namespace", "spec", "finalizers", "kubernetes"},
    {"", "Node", ANNOTATION("node.alpha.kubernetes.io/ttl")},
    {"", "Node", ANNOTATION("volumes.kubernetes.io/controller-managed-attach-detach")},
    {"", "PersistentVolume", ANNOTATION("pv.kubernetes.io/bound-by-controller")},
    {"", "PersistentVolume", ANNOTATION("pv.kubernetes.io/migrated-to")},
    {"", "PersistentVolume", FINALIZER("external-attacher/*")},
    {"", "PersistentVolume", FINALIZER("external-provisioner.volume.kubernetes.io/finalizer")},
    {"", "PersistentVolume", FINALIZER("kubernetes.io/pv-controller")},
    {"", "PersistentVolume", FINALIZER("kubernetes.io/pv-protection")},
    {"", "PersistentVolumeClaim", ANNOTATION("pv.kubernetes.io/bind-completed")},
    {"", "PersistentVolumeClaim", ANNOTATION("pv.kubernetes.io/bound-by-controller")},
    {"", "PersistentVolumeClaim", ANNOTATION("pv.kubernetes.io/migrated-to")},
    {"", "PersistentVolumeClaim", ANNOTATION("volume.beta.kubernetes.io/storage-provisioner")},
    {"", "PersistentVolumeClaim", ANNOTATION("volume.kubernetes.io/storage-provisioner")},
    {"", "PersistentVolumeClaim", ANNOTATION("volume.kubernetes.io/storage-resizer")},
    {"", "PersistentVolumeClaim", FINALIZER("kubernetes.io/pvc-protection")},
    {"", "Pod", FINALIZER("batch.kubernetes.io/job-tracking")},
    {"", "Secret", ANNOTATION("kubernetes.io/service-account.uid")},
    {"", "Secret", LABEL("kubernetes.io/legacy-token-last-used")},
    {"", "Service", FINALIZER("service.kubernetes.io/load-balancer-cleanup")},
    {"apps", "Deployment", ANNOTATION("deployment.kubernetes.io/revision")},
    {"apps", "ReplicaSet", ANNOTATION("deployment.kubernetes.io/*")},
    {"autoscaling", "HorizontalPodAutoscaler",
     ANNOTATION("autoscaling.alpha.kubernetes.io/conditions")},
    {"autoscaling", "HorizontalPodAutoscaler",
     ANNOTATION("autoscaling.alpha.kubernetes.io/current-metrics")},
    {"batch", "Job", ANNOTATION("batch.kubernetes.io/job-tracking")},
    {"certificates.k8s.io", "CertificateSigningRequest", SPEC("extra")},
    {"certificates.k8s.io", "CertificateSigningRequest", SPEC("groups")},
    {"certificates.k8s.io", "CertificateSigningRequest", SPEC("uid")},
    {"certificates.k8s.io", "CertificateSigningRequest", SPEC("username")},
    {"extensions", "DaemonSet", SPEC("templateGeneration")},
    {"extensions", "Deployment", ANNOTATION("deployment.kubernetes.io/revision")},
    {"extensions", "ReplicaSet", ANNOTATION("deployment.kubernetes.io/*")},
    {"networking.k8s.io", "ServiceCIDR", FINALIZER("networking.k8s.io/service-cidr-finalizer")},
    {"resource.k8s.io", "ResourceClaim", FINALIZER("resource.kubernetes.io/delete-protection")},
    {"scheduling.k8s.io", "PodGroup", FINALIZER("scheduling.k8s.io/podgroup-protection")},
    {"storage.k8s.io", "VolumeAttributesClass", FINALIZER("kubernetes.io/vac-protection")},
};

static void drop_mark(Canon *canon, const Mark *mark) {
    Site section = site_get(&canon->root, mark->section);
    Site holder = mark->field ? site_get(&section, mark->field) : section;
    for (size_t i = 0; i < site_count(&holder); i++) {
        Site entry = site_child(&holder, i);
        if (!glob_constant_matches(mark->name,
                                   entry.key.data ? entry.key : value_text(entry.value)))
            continue;
        /* The server adds some of the others as defaults, which belong to whoever made the object.
         */
        if (text_is(holder.key, "annotations") && ownership_is_by_hand(canon, &entry))
            canon_note_correction(canon, LACKED_BY_0_2_0);
        else
            canon_drop(canon, &entry, "the cluster writes it");
    }
    canon_sweep(canon, &holder);
}

/* Admission taints each new Node as not ready, and a controller keeps these up to date. */
static void drop_condition_taints(Canon *canon) {
    static const char *const keys[] = {
        "node.kubernetes.io/disk-pressure",       "node.kubernetes.io/memory-pressure",
        "node.kubernetes.io/network-unavailable", "node.kubernetes.io/not-ready",
        "node.kubernetes.io/pid-pressure",        "node.kubernetes.io/unreachable",
        "node.kubernetes.io/unschedulable",       NULL,
    };
    Site spec = site_get(&canon->root, "spec");
    Site taints = site_get(&spec, "taints");
    for (size_t i = 0; i < list_count(taints.value); i++) {
        Site taint = site_item(&taints, i);
        if (text_among(map_text(taint.value, "key"), keys))
            canon_drop(canon, &taint, "it mirrors the Node's condition");
    }
    canon_sweep(canon, &taints);
}

static void drop_aggregated_rules(Canon *canon) {
    Site rules = site_get(&canon->root, "rules");
    if (list_count(map_dig(canon->root.value, "aggregationRule.clusterRoleSelectors")))
        canon_remove(canon, &rules, "a controller overwrites the rules of an aggregated role");
}

static Value *counter_last_applied(const Canon *canon) {
    if (!text_contains(value_text(canon->last_applied), TEMPLATE_COUNTER))
        return NULL;
    const Value *applied = canon_parse_last_applied(canon);
    return map_get(map_dig(applied, "metadata.annotations"), TEMPLATE_COUNTER);
}

/* A manifest may say where the count of a DaemonSet's templates starts, and the server stores that.
 * No later apply can change the count, so a pair with a live side leaves it out. */
static void normalize_template_generation(Canon *canon) {
    Site metadata = site_get(&canon->root, "metadata");
    Site annotations = site_get(&metadata, "annotations");
    Site counter = site_get(&annotations, TEMPLATE_COUNTER);
    if (!counter.value)
        return;
    Value *start = canon->live ? counter_last_applied(canon) : counter.value;
    bool is_chosen = start && !text_is(value_text(start), "0") && !text_is(value_text(start), "1");
    if (!is_chosen || canon->policy->profile->keeps_assigned)
        canon_remove(canon, &counter, "the cluster writes it");
    else if (!value_equal(start, counter.value))
        canon_set(canon, &counter, start, "the server has counted on from there");
}

static void drop_marks(Canon *canon) {
    /* Only a Namespace's marks are the server's own doing, rather than a controller's. */
    if (!canon->builtin ||
        (canon->policy->profile->is_as_stored && !canon_is(canon, "", "Namespace")))
        return;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (canon_is(canon, marks[i].group, marks[i].kind))
            drop_mark(canon, &marks[i]);
    if (canon_is(canon, "apps", "DaemonSet"))
        normalize_template_generation(canon);
    if (canon_is(canon, "", "Node"))
        drop_condition_taints(canon);
    if (canon_is(canon, "rbac.authorization.k8s.io", "ClusterRole"))
        drop_aggregated_rules(canon);
}

const Normalizer cluster_marks_normalizer = {
    .name = "cluster-marks",
    .summary = "drops the annotations, labels and finalizers that Kubernetes itself maintains",
    .prepare = drop_marks,
};
