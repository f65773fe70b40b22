/* Tells a repository's manifests from its other YAML and JSON, when nothing is rendered. */
#ifndef KUBECANON_SOURCES_FILE_ROLE_H
#define KUBECANON_SOURCES_FILE_ROLE_H

#include "src/read/files.h"
#include "src/value/value.h"

typedef enum {
    FILE_MANIFESTS, /* or it cannot be parsed, which reading it will report */
    FILE_KUSTOMIZATION,
    FILE_TEMPLATE, /* of a Helm chart */
    FILE_OTHER,
} FileRole;

/* `file` is one of `files`. `*documents` is a list in `arena`, or NULL. A pipe is left unread. */
FileRole file_role(const FileList *files, const File *file, Arena *arena, Value **documents);
/* The kustomization in the folder of a file on disk, or NULL. */
const Value *file_kustomization_beside(const File *file, Arena *arena);

#endif
