/* kustomize and Helm quote the input that they cannot read, which may be a Secret's value. */
#ifndef KUBECANON_TOOL_ERRORS_H
#define KUBECANON_TOOL_ERRORS_H

#include "src/process/child.h"

/* As child_run, with what the tool quotes of its input hidden in the error. The tool must have an
 * `err`. */
bool tool_errors_run(const Child *tool, Error *error);

#endif
