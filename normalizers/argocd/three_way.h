/* Argo CD's legacy diff: what a client-side apply would make of the live object. */
#ifndef KUBECANON_ARGOCD_THREE_WAY_H
#define KUBECANON_ARGOCD_THREE_WAY_H

#include "src/schema/site.h"

/* Both patches change the live map in place. What `last` has and `config` lacks goes, and what
 * `config` has is written. The result may share nodes with `config`. */

/* A JSON merge patch, for the kinds that Argo CD has no Go type for. */
void three_way_json(Arena *arena, const Value *last, Value *config, Value *live);

/* A strategic merge patch, for the kinds with a Go type. Returns NULL, or the key that an item of a
 * merged list lacks, which makes Argo CD fail. */
const char *three_way_strategic(Arena *arena, const Value *last, Value *config, const Site *live);

#endif
