/* Finds where a checkout's work tree defines an Application, an ApplicationSet or argocd-cm. */
#ifndef KUBECANON_SOURCES_ARGOCD_DEFINITIONS_H
#define KUBECANON_SOURCES_ARGOCD_DEFINITIONS_H

#include "src/edit/draft.h"
#include "src/value/value.h"

typedef struct {
    Draft draft;
    Value *documents;  /* a list; NULL if it cannot be parsed */
    const char *fault; /* why not, or NULL */
} DefinitionFile;

/* The files that speak of those kinds. All lives in the arena, but the owner frees `files.items`.
 */
typedef struct {
    Arena *arena;
    const char *top;
    const char *here; /* the current folder's path from the top, with its slash; or "" */
    VECTOR(DefinitionFile *) files;
} Definitions;

bool definitions_open(Definitions *definitions, Arena *arena, Error *error);

typedef struct {
    DefinitionFile *file; /* NULL if there is none to edit */
    size_t index;         /* of the document */
    const char *obstacle; /* why there is none; NULL if the checkout has no trace of the object */
} Definition;

/* `live` is the object as the cluster has it, or no more than its kind, name and namespace. */
Definition definitions_find(const Definitions *definitions, const Value *live);

static inline const Value *definition_value(Definition definition) {
    return definition.file->documents->items[definition.index];
}

/* Says what would override an edit from the definition to `wanted`: a kustomize patch, or another
 * part of an ApplicationSet. NULL if nothing would. */
const char *definitions_find_override(const Definitions *definitions, Definition definition,
                                      const Value *wanted);

#endif
