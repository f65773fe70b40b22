/* What managedFields and the last-applied manifest excuse in a custom resource, with no pack: what
 * admission added, and what a controller changed just by writing the object back. */
#ifndef KUBECANON_EVIDENCE_H
#define KUBECANON_EVIDENCE_H

#include "normalizers/compare/excuse.h"

/* A controller that writes an object back comes to own each list that it puts an empty struct into,
 * and each duration that it respells. This takes those from it again, so that excuse_values does
 * not take them for its own. Call it between ownership_mark and canon_reduce. */
void evidence_discount_write_backs(Canon *live);

/* Takes out of `live` what the evidence excuses, and reduces it again. It follows excuse_values,
 * and takes the same arguments. */
bool evidence_excuse(Canon *live, const Canon *desired, ExcuseListener *listener, void *context);

#endif
