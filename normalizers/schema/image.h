/* Container image references, as github.com/distribution/reference reads them. */
#ifndef KUBECANON_IMAGE_H
#define KUBECANON_IMAGE_H

#include "src/base/text.h"

/* Whether the tag is `latest`, or there is neither a tag nor a digest. A reference that is not
 * well formed, such as a placeholder, has no tag at all. */
bool image_is_latest(Text reference);

#endif
