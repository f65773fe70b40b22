/* The Application being rendered, as far as Argo CD shows it to a plugin: the working directory,
 * the repository around that, and the environment. */
#ifndef KUBECANON_ARGOCD_REQUEST_H
#define KUBECANON_ARGOCD_REQUEST_H

#include "plugin/sources/argocd/source.h"

#define PARAMETERS_VARIABLE "ARGOCD_APP_PARAMETERS"

/* It points into itself, so it must not move. */
typedef struct {
    ArgoSource source; /* prepared, and ready to render into `documents` */
    Documents documents;
    Sidecar sidecar;
    Arena arena;
} Request;

/* Call request_close even if it fails. */
bool request_open(Request *request, Error *error);
void request_close(Request *request);

/* The list in PARAMETERS_VARIABLE, which is empty if that is unset, empty or `null`. */
bool request_parameters(Arena *arena, Value **list, Error *error);

#endif
