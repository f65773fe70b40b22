/* The Application being rendered, as far as Argo CD shows it to a plugin: the working directory,
 * the repository around that, and the environment. */
#ifndef KUBECANON_ARGOCD_APPLICATION_H
#define KUBECANON_ARGOCD_APPLICATION_H

#include "plugin/argocd/parameters.h"

/* Every string that it gives out lives in `arena`, until application_close. */
typedef struct {
    Arena arena;
    Error *error;
    Parameters parameters;
    SourceType type;
    Text root; /* of the repository: absolute, free of links, and ending in a slash */
} Application;

/* Call application_close even if it fails. */
bool application_open(Application *app, Error *error);
void application_close(Application *app);

/* The type of source in the working directory, going by its files. */
SourceType application_detect_type(void);

/* A variable of the environment, or "". */
const char *application_variable(const char *name);

/* Replaces $NAME and ${NAME} for Argo CD's build variables, and $$ with $. The rest stays. */
const char *application_expand(Application *app, Text text);

/* The real, absolute path of a file. NULL, after an error that starts with `label`, if it does not
 * exist or lies outside the repository. */
const char *application_resolve(Application *app, const char *path, const char *label);

/* The same for a path in the parameter `id`, where a leading slash is the repository's root. */
const char *application_file(Application *app, ParameterId id, const char *path);

#endif
