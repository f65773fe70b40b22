/* What hosts see of admission/: comparing and learning with the help of the server's dry runs. */
#ifndef KUBECANON_ADMISSION_PUBLIC_H
#define KUBECANON_ADMISSION_PUBLIC_H

#include "normalizers/compare/public.h"

/* One request to create an object in a dry run. */
typedef struct {
    const Value *object;
    Value *stored;       /* the answer, or NULL */
    const char *refusal; /* otherwise, why */
} DryRun;

typedef struct {
    /* Answers each request in `arena`, no sooner than a second after it last returned. */
    bool (*create)(void *context, DryRun *runs, size_t count, Arena *arena, Error *error);
    void *context;
} ApiServer;

/* As engine_compare, but a pair that drifts is compared again, with what creating its desired
 * object would store. */
bool engine_compare_admitted(const Engine *engine, const Comparison *comparison,
                             const ApiServer *server, Report *report, Error *error);

typedef struct {
    const FileList *manifests;
    const FileList *live; /* their counterparts, where they exist */
    const Value *crds;    /* a list of the cluster's, or NULL */
    const ApiServer *server;
    Stream stream; /* gives the threads, and where warnings go */
} LearnOptions;

/* Appends a rule file that says what the CRDs and the server's admission do to the manifests. */
bool engine_learn(const Engine *engine, const LearnOptions *options, Buffer *out, Error *error);

#endif
