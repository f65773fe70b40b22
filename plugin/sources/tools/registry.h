/* Reads an OCI registry as anyone may, through http.h. */
#ifndef KUBECANON_SOURCES_REGISTRY_H
#define KUBECANON_SOURCES_REGISTRY_H

#include "plugin/sources/tools/fetch.h"

/* As with Docker, a registry on this machine may do without TLS. */
bool registry_is_local(const char *url);

/* Unpacks the artifact's layer into the new folder `target`, and appends the digest of its manifest
 * to `digest`. The permit says where it is, and `folder` is for temporary files. */
bool registry_pull(const Permit *permit, const Artifact *artifact, const char *folder,
                   const char *target, Buffer *digest, Error *error);

/* The highest of the tags, one a line, that lies in the range. A tag has `_` for a version's `+`.
 */
bool registry_highest_tag(Arena *arena, Text tags, const char *range, const char **tag,
                          Error *error);

#endif
