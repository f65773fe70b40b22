/* What --app and --exclude select. */
#ifndef KUBECANON_SELECTION_H
#define KUBECANON_SELECTION_H

#include "plugin/sources/tools/options.h"
#include "src/match/glob.h"

/* All zero selects everything. Its owner frees the arena. */
typedef struct {
    Glob applications, excluded;
    Arena arena;
} Selection;

bool selection_compile(Selection *selection, const SourceOptions *options, Error *error);

/* `name` is Kind/namespace/name. A pattern may leave out the kind, or the kind and the namespace.
 */
bool selection_has_application(const Selection *selection, const char *name);

/* A pattern may match any run of the path's segments that ends after its first `fixed` bytes. */
bool selection_excludes(const Selection *selection, const char *path, size_t fixed);

#endif
