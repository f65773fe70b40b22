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

/* A request to a throwaway server. */
typedef struct {
    enum {
        CALL_GET,
        CALL_CREATE,
        CALL_REPLACE,
        CALL_APPLY,
        CALL_PATCH,
        CALL_SET_STATUS,
        CALL_DELETE
    } verb;
    const Value *object; /* its namespace counts only if its kind has one */
    bool is_dry;
    bool is_strict; /* an unknown field is an error, and no mere warning */
} ServerCall;

typedef struct {
    int status;      /* of HTTP, or 0 if the server lacks the object's kind */
    Value *body;     /* the object, or a Status; or NULL */
    Value *warnings; /* a list of strings, or NULL */
} ServerReply;

/* How a server serves a kind. */
typedef struct {
    Text plural; /* empty if it does not */
    bool is_namespaced;
    bool has_version; /* it serves other kinds of the same group and version, at least */
} ServedKind;

/* An empty API server that calls no webhook, for one thread. Each start that succeeds needs a stop.
 * A function fails only if the server does, and gives its results in `arena`. */
typedef struct ThrowawayServer {
    unsigned release; /* its minor version of Kubernetes */
    bool (*start)(void *context, Error *error);
    bool (*find)(void *context, Text api_version, Text kind, ServedKind *served, Error *error);
    bool (*call)(void *context, const ServerCall *call, Arena *arena, ServerReply *reply,
                 Error *error);
    /* Forgets what `find` has seen, since the CRDs have changed. */
    void (*forget)(void *context);
    void (*stop)(void *context);
    void *context;
} ThrowawayServer;

/* The addresses that such a server gives to Services are these, and a number. */
#define THROWAWAY_IPV4 "10.96."
#define THROWAWAY_IPV6 "fd00:10:96::"

#endif
