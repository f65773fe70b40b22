/* What hosts see of compare/: the comparison of two sides. */
#ifndef KUBECANON_COMPARE_PUBLIC_H
#define KUBECANON_COMPARE_PUBLIC_H

#include "normalizers/canon/public.h"
#include "normalizers/report/omission.h"
#include "normalizers/report/report.h"

/* One side of a comparison. It borrows everything. */
typedef struct {
    const char *name; /* for messages */
    const FileList *files;
    bool is_from_cluster;          /* then it is always live */
    bool is_from_git;              /* then it is never live, whatever its objects carry */
    const OmissionList *omissions; /* what its source left out; may be NULL */
    const OriginList *declared;    /* its applications, also those with no object; may be NULL */
} ComparisonInput;

typedef struct {
    /* A list in `arena` of the cluster's autoscalers in one namespace, as far as they can be read.
     */
    const Value *(*list)(void *context, Text namespace, Arena *arena);
    void *context;
} AutoscalerSource;

typedef struct {
    ComparisonInput baseline;  /* the desired objects, or the old revision */
    ComparisonInput candidate; /* the live objects, or the new revision */
    ProfileId profile;         /* one of those for a pair */
    bool may_be_empty;         /* a side with no objects is expected, and no cause for alarm */
    bool is_repository; /* report by cluster and application, and on changes between revisions */
    bool by_dir, show_secrets;
    bool lists_ignored;                  /* note each difference that an ignore rule hides */
    bool wants_text;                     /* each drifted object as YAML, for a unified diff */
    const AutoscalerSource *autoscalers; /* for those that neither side holds; may be NULL */
    Stream stream;                       /* gives the threads, and where warnings and progress go */

    /* For engine_review to ask whether the new side will apply; may be NULL. */
    const struct ThrowawayServer *server;

    /* For engine_compare_admitted. */
    bool keeps_desired; /* fill in Drift.desired and Drift.origin */
    /* If set, it may replace each desired object as soon as that is read, on any thread. */
    void (*substitute)(const void *context, Task *task);
    const void *context;
} Comparison;

/* Pairs the objects of two sides and fills in `report`, which the caller frees even on failure. */
bool engine_compare(const Engine *engine, const Comparison *comparison, Report *report,
                    Error *error);

#endif
