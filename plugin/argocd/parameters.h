/* The parameters that an Application may pass: one table, from which both the check and the
 * announcement to Argo CD's UI are made. */
#ifndef KUBECANON_ARGOCD_PARAMETERS_H
#define KUBECANON_ARGOCD_PARAMETERS_H

#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/value/value.h"

typedef enum { SOURCE_DIRECTORY, SOURCE_HELM, SOURCE_KUSTOMIZE, SOURCE_ANY } SourceType;

/* As the parameter `type` spells them, then NULL. */
extern const char *const source_type_names[];

typedef enum {
    PARAMETER_TYPE,
    PARAMETER_STAMP,
    PARAMETER_RULES,
    PARAMETER_CRDS,
    PARAMETER_ALLOW_EMPTY,
    PARAMETER_RECURSE,
    PARAMETER_INCLUDE,
    PARAMETER_EXCLUDE,
    PARAMETER_RELEASE_NAME,
    PARAMETER_NAMESPACE,
    PARAMETER_VALUE_FILES,
    PARAMETER_IGNORE_MISSING_VALUE_FILES,
    PARAMETER_VALUES,
    PARAMETER_SET,
    PARAMETER_SET_STRING,
    PARAMETER_SET_FILE,
    PARAMETER_KUBE_VERSION,
    PARAMETER_API_VERSIONS,
    PARAMETER_SKIP_CRDS,
    PARAMETER_SKIP_TESTS,
    PARAMETER_SKIP_SCHEMA_VALIDATION,
    PARAMETER_COUNT,
} ParameterId;

/* Each is a string, or a list or map of strings, as the table says; NULL if absent or empty. */
typedef struct {
    const Value *given[PARAMETER_COUNT];
} Parameters;

/* Reads the text of ARGOCD_APP_PARAMETERS into `arena`. It may be empty or `null`. */
bool parameters_parse(Parameters *parameters, Text json, Arena *arena, Error *error);

/* Refuses a parameter that is for another type of source, since it would have no effect. */
bool parameters_fit(const Parameters *parameters, SourceType type, Error *error);

const char *parameter_name(ParameterId id);
bool parameter_is_on(const Parameters *parameters, ParameterId id);

/* Appends the JSON that tells the UI about the parameters for this type of source. */
void parameters_announce(Buffer *out, SourceType type);

#endif
