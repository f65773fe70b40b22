/* Pairs the objects of two sides, and finds what drifted. */
#ifndef KUBECANON_COMPARE_H
#define KUBECANON_COMPARE_H

#include "normalizers/canon.h"
#include "src/report/report.h"
#include "src/stream/stream.h"

/* Files, or else text in memory. */
typedef struct {
    const char *name; /* for messages */
    const FileList *files;
    Text text;
} Source;

typedef struct {
    Source desired, live;
    bool may_be_empty;     /* a side with no objects is expected, and no cause for alarm */
    bool both_from_server; /* as under kubectl diff: nothing is excused or counted as generated */

    bool by_dir, strict, show_secrets;
    bool wants_text; /* each drifted object as YAML, for a unified diff */
    const Policy *policy;
    Stream stream; /* gives the threads, and where warnings and progress go */
} Comparison;

/* Fills in `report`, which the caller frees even after a failure. */
bool compare_sides(const Comparison *comparison, Report *report, Error *error);

#endif
