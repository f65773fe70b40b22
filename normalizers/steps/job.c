/* Unless it has manualSelector, a Job gets labels and a selector made from its name and uid. See
 * generateSelector in Kubernetes' pkg/registry/batch/job/strategy.go. */
#include "normalizers/canon/list.h"

/* Releases before 1.27 know only the first of each. */
static const char *const uid_labels[] = {"controller-uid", "batch.kubernetes.io/controller-uid",
                                         NULL};
static const char *const name_labels[] = {"job-name", "batch.kubernetes.io/job-name", NULL};

static bool has_generated_selector(const Canon *canon) {
    return canon_is(canon, "batch", "Job") &&
           !value_is_true(map_dig(canon->root.value, "spec.manualSelector"));
}

/* The uid needs no check, since the server refuses any but the Job's own. */
static void drop_generated(Canon *canon, const Site *labels) {
    for (size_t i = 0; i < map_count(labels->value); i++) {
        Site label = site_child(labels, i);
        bool holds_name = text_equal(value_text(label.value), canon_name(canon));
        if (text_among(label.key, uid_labels))
            canon_drop(canon, &label, "generated from the Job's uid");
        else if (holds_name && text_among(label.key, name_labels))
            canon_drop(canon, &label, "generated from the Job's name");
    }
    canon_sweep(canon, labels);
}

/* A Job without labels takes its template's, the generated ones included. */
static void drop_inherited_labels(Canon *canon, const Value *template_labels) {
    Site metadata = site_get(&canon->root, "metadata");
    Site labels = site_get(&metadata, "labels");
    const Value *uid = map_get(labels.value, uid_labels[0]);
    if (!uid || !value_equal(uid, map_get(template_labels, uid_labels[0])))
        return;
    if (value_equal(labels.value, template_labels))
        canon_remove(canon, &labels, "copied from the template");
    else
        drop_generated(canon, &labels);
}

static void drop_generated_labels(Canon *canon) {
    if (!has_generated_selector(canon))
        return;
    Site spec = site_get(&canon->root, "spec");
    Site template = site_get(&spec, "template");
    Site metadata = site_get(&template, "metadata");
    Site labels = site_get(&metadata, "labels");
    drop_inherited_labels(canon, labels.value);
    drop_generated(canon, &labels);

    Site selector = site_get(&spec, "selector");
    Site selected = site_get(&selector, "matchLabels");
    for (const char *const *key = uid_labels; *key; key++) {
        Site uid = site_get(&selected, *key);
        canon_remove(canon, &uid, "generated from the Job's uid");
    }
}

static void drop_empty_selector(Canon *canon) {
    if (!has_generated_selector(canon))
        return;
    Site spec = site_get(&canon->root, "spec");
    Site selector = site_get(&spec, "selector");
    if (value_is(selector.value, VALUE_MAP) && value_is_zero(selector.value))
        canon_remove(canon, &selector, "the server generates it");
}

const Normalizer job_normalizer = {
    .name = "job",
    .summary = "drops the selector and labels that are generated for a Job",
    .prepare = drop_generated_labels,
    .finish = drop_empty_selector,
};
