/* Keeps secrets out of the messages of whatever cannot read its input, and so quotes it: our own
 * readers, kustomize, Helm and kubectl. */
#ifndef KUBECANON_QUOTATIONS_H
#define KUBECANON_QUOTATIONS_H

#include "src/base/buffer.h"

/* Tells the readers which objects they must not quote. Call it once, before any thread starts. */
void quotations_guard_readers(void);
/* Replaces each quotation of input, in what a tool wrote to standard error, with "(hidden)". */
void quotations_conceal(Buffer *said);

#endif
