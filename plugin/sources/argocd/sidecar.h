/* Renders the Application that Argo CD shows to a plugin: by the working directory, the repository
 * around that, and the environment. */
#ifndef KUBECANON_SOURCES_ARGOCD_SIDECAR_H
#define KUBECANON_SOURCES_ARGOCD_SIDECAR_H

#include "plugin/sources/tools/documents.h"
#include "src/base/words.h"

/* The variable that holds the Application's `plugin.parameters`. */
#define SIDECAR_PARAMETERS "ARGOCD_APP_PARAMETERS"

/* The Application's objects, and how its parameters want them normalized. */
typedef struct {
    Documents documents;
    Words crd_paths, rule_paths;
    const char *hash_version; /* NULL if it is not given */
    bool respells, stamps;
    Arena arena;
} SidecarOutput;

/* `log` gets each line that a tool writes to standard error. Free the output even after a failure.
 */
bool sidecar_render(SidecarOutput *output, void (*log)(const char *line), Error *error);
void sidecar_output_free(SidecarOutput *output);

/* Appends the JSON that tells Argo CD's UI about the parameters for this Application. */
void sidecar_announce(Buffer *out);
/* Whether the Application sets a parameter that no other plugin is likely to have. */
bool sidecar_has_own_parameter(void);

#endif
