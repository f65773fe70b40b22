/* Reads the source files that rendered objects name, from the checkouts that hold the PATHs. */
#ifndef KUBECANON_SOURCES_ORIGINALS_H
#define KUBECANON_SOURCES_ORIGINALS_H

#include "plugin/sources/repository/checkouts.h"

/* With the first two members set, it is ready. It borrows them. */
typedef struct {
    Strings paths;
    const char *revision; /* NULL for the work tree */
    Checkouts *checkouts;
} Originals;

/* The text of an Origin's `file`, in `arena`. It is empty if the file is from elsewhere, such as a
 * downloaded chart, or if the checkouts disagree about it. */
Text originals_read(Originals *originals, const char *file, Arena *arena);
void originals_free(Originals *originals);

#endif
