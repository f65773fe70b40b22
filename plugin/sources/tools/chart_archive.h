/* A downloaded chart or artifact as one run of bytes: the digest of its OCI manifest and a NUL,
 * then for each file its path, a NUL, its size, a NUL and its content. */
#ifndef KUBECANON_SOURCES_CHART_ARCHIVE_H
#define KUBECANON_SOURCES_CHART_ARCHIVE_H

#include "src/base/buffer.h"

void chart_archive_add(Buffer *archive, const char *path, Text content);
/* Takes the next file off what follows the digest. Both results are borrowed. False at the end, and
 * also if the archive is damaged, which leaves something in `rest`. */
bool chart_archive_next(Text *rest, const char **path, Text *content);

#endif
