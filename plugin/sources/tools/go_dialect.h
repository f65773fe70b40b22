/* Respells a deploy tool's Go template so that Helm gives what that tool would. Helm treats a
 * missing key in its own way, and lacks some of their functions. */
#ifndef KUBECANON_SOURCES_GO_DIALECT_H
#define KUBECANON_SOURCES_GO_DIALECT_H

#include "src/base/buffer.h"
#include "src/value/value.h"

typedef enum {
    GO_OF_ARGOCD,
    GO_OF_STRICT_ARGOCD, /* with missingkey=error */
    GO_OF_FLUX_OPERATOR, /* between << and >>, where `inputs` gives the parameters */
} GoDialect;

/* The templates that the respelled text includes, and "prepare", which may change the `value` of
 * its argument: the parameters, as `fromJson` gives them. */
const char *go_dialect_definitions(GoDialect dialect);

/* A syntax error passes through, for Helm to find. */
void go_dialect_rewrite(Buffer *out, Text text, GoDialect dialect);

/* Whether `parameters` has each key that the template reads from the top. */
bool go_dialect_can_resolve(Text text, const Value *parameters);

#endif
