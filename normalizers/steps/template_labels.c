/* The oldest workload APIs take missing labels and selectors from the Pod template's labels. */
#include "normalizers/canon/list.h"

#define COPIED "the same as the template's labels"

static bool selects_by_map(const Canon *canon) {
    return canon_is(canon, "", "ReplicationController");
}

static bool copies_selector(const Canon *canon) {
    return text_is(canon->version, "v1beta1") &&
           (text_is(canon->group, "apps") || text_is(canon->group, "extensions"));
}

/* job.c has the other Jobs, whose copy holds more than the template did. */
static bool is_manual_job(const Canon *canon) {
    return canon_is(canon, "batch", "Job") &&
           value_is_true(map_dig(canon->root.value, "spec.manualSelector"));
}

static void drop_selector(Canon *canon, const Value *template_labels) {
    Site spec = site_get(&canon->root, "spec");
    Site selector = site_get(&spec, "selector");
    const Value *selected = selector.value;
    if (!selects_by_map(canon))
        selected = map_count(selected) == 1 ? map_get(selected, "matchLabels") : NULL;
    if (value_equal(selected, template_labels))
        canon_remove(canon, &selector, COPIED);
}

static void drop_copies(Canon *canon) {
    if (!canon->builtin ||
        !(selects_by_map(canon) || copies_selector(canon) || is_manual_job(canon)))
        return;
    const Value *template_labels = map_dig(canon->root.value, "spec.template.metadata.labels");
    if (!map_count(template_labels))
        return;
    Site metadata = site_get(&canon->root, "metadata");
    Site labels = site_get(&metadata, "labels");
    if (value_equal(labels.value, template_labels))
        canon_remove(canon, &labels, COPIED);
    if (!is_manual_job(canon))
        drop_selector(canon, template_labels);
}

/* It runs twice, because an ignore rule can make equal labels unequal, and unequal ones equal. */
const Normalizer template_labels_normalizer = {
    .name = "template-labels",
    .summary = "drops labels and selectors that older workloads copy from their template",
    .prepare = drop_copies,
    .finish = drop_copies,
};
