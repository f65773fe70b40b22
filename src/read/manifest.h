/* What makes a document a Kubernetes object, and what it is called. */
#ifndef KUBECANON_MANIFEST_H
#define KUBECANON_MANIFEST_H

#include "src/base/buffer.h"
#include "src/read/parse.h"

/* Refuses what kubectl refuses as it reads. `location` is the document's. */
bool manifest_check(const Value *document, Location location, Error *error);

/* The first half of that: it is a mapping with a kind and an apiVersion. */
bool manifest_check_kind(const Value *document, Location location, Error *error);

/* The part of an apiVersion before the slash, which is "" for the core group. */
Text manifest_group(Text api_version);
/* Whether the object is of this kind of the core API, v1. */
bool manifest_is_core(const Value *object, const char *kind);

/* Each is "" if the object has none. */
static inline Text manifest_name(const Value *object) {
    return map_text(map_get(object, "metadata"), "name");
}

static inline Text manifest_namespace(const Value *object) {
    return map_text(map_get(object, "metadata"), "namespace");
}

/* Whether the object was read from a cluster. Tools leave these fields blank in manifests. */
static inline bool manifest_is_live(const Value *object) {
    const Value *metadata = map_get(object, "metadata");
    return map_text(metadata, "uid").size || map_text(metadata, "resourceVersion").size;
}

/* Appends `Kind[.group]/[namespace/]name`, fit for a terminal. An object that has only a
 * generateName is called by that and a star. */
void manifest_write_identity(Buffer *out, const Value *object);

#endif
