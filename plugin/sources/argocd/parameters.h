/* The parameters that an Application may pass to the kubecanon plugin: one table, from which the
 * check, the announcement to Argo CD's UI and the equivalent source are made. */
#ifndef KUBECANON_SOURCES_ARGOCD_PARAMETERS_H
#define KUBECANON_SOURCES_ARGOCD_PARAMETERS_H

#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/value/value.h"

#define PLUGIN_NAME "kubecanon"

typedef enum { SOURCE_DIRECTORY, SOURCE_HELM, SOURCE_KUSTOMIZE } SourceType;

/* As the parameter `type` spells them, then NULL. */
extern const char *const source_type_names[];

typedef enum {
    PARAMETER_TYPE,
    PARAMETER_STAMP,
    PARAMETER_HASH_VERSION,
    PARAMETER_RESPELL,
    PARAMETER_RULES,
    PARAMETER_CRDS,
    PARAMETER_ALLOW_EMPTY,
    PARAMETER_CHART_REPO_URL,
    PARAMETER_CHART,
    PARAMETER_CHART_VERSION,
    PARAMETER_RECURSE,
    PARAMETER_INCLUDE,
    PARAMETER_EXCLUDE,
    PARAMETER_EXT_VARS,
    PARAMETER_EXT_CODE,
    PARAMETER_TLAS,
    PARAMETER_TLA_CODE,
    PARAMETER_LIBS,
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
    PARAMETER_NAME_PREFIX,
    PARAMETER_NAME_SUFFIX,
    PARAMETER_IMAGES,
    PARAMETER_REPLICAS,
    PARAMETER_COMMON_LABELS,
    PARAMETER_FORCE_COMMON_LABELS,
    PARAMETER_LABEL_WITHOUT_SELECTOR,
    PARAMETER_LABEL_INCLUDE_TEMPLATES,
    PARAMETER_COMMON_ANNOTATIONS,
    PARAMETER_FORCE_COMMON_ANNOTATIONS,
    PARAMETER_COMMON_ANNOTATIONS_ENVSUBST,
    PARAMETER_PATCHES,
    PARAMETER_COMPONENTS,
    PARAMETER_IGNORE_MISSING_COMPONENTS,
    PARAMETER_COUNT,
} ParameterId;

/* Each is a string, or a list or map of strings, as the table says; NULL if absent or empty. */
typedef struct {
    const Value *given[PARAMETER_COUNT];
} Parameters;

/* Reads an Application's `plugin.parameters`, which it borrows. The list may be NULL. A remote
 * chart sets the type. */
bool parameters_read(Parameters *parameters, const Value *list, Error *error);

/* Gives the `directory`, `helm` or `kustomize` block that means the same. It refuses a parameter
 * for another type of source, since that would have no effect. */
bool parameters_to_block(const Parameters *parameters, SourceType type, Arena *arena, Value **block,
                         Error *error);

/* The reverse: puts the parameters that mean what the block does into `given`. It fails on a field
 * that no parameter stands for. */
bool parameters_from_block(Parameters *parameters, SourceType type, const Value *block,
                           Arena *arena, Error *error);
/* The list for an Application's `plugin.parameters`. */
Value *parameters_write(const Parameters *parameters, Arena *arena);

const char *parameter_name(ParameterId id);
bool parameter_is_on(const Parameters *parameters, ParameterId id);

/* Appends the JSON that tells the UI about the parameters for this type of source. */
void parameters_announce(Buffer *out, SourceType type);

#endif
