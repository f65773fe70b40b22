/* What may have changed in an object that no longer matches its stamp. */
#ifndef KUBECANON_STAMP_CHANGES_H
#define KUBECANON_STAMP_CHANGES_H

#include "normalizers/stamp/stamp_match.h"

/* Lists the likely changes of `live`, which is in compare form, with its owners marked. Returns a
 * remark for the report, or NULL if the changes say it all. */
const char *stamp_changes_find(Changes *changes, const Canon *live, const Sync *sync);

#endif
