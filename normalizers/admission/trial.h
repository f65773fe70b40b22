/* Asks a throwaway server whether objects will apply. It gets the old revision, and then a dry run
 * of each object that has changed, or that a changed CRD, policy or namespace governs. */
#ifndef KUBECANON_ADMISSION_TRIAL_H
#define KUBECANON_ADMISSION_TRIAL_H

#include "normalizers/admission/public.h"

typedef enum {
    REFUSES_APPLY,
    REFUSES_FIELD,       /* it takes the object, and drops a field that it does not know */
    REFUSES_PODS,        /* it takes the workload, but not the pods of that */
    REFUSES_UPDATE,      /* so the deploy tool deletes the object and makes it anew */
    REFUSES_NEXT_UPDATE, /* of an unchanged object that the deploy tool does not send again */
    REFUSES_DELETION,
    REFUSES_CREATION, /* the object may stay as it is, but could not be made again */
} RefusalKind;

/* Its texts have their secrets masked, but are not escaped. */
typedef struct Refusal {
    RefusalKind kind;
    Text path, reason;  /* the path is empty if the server names no field */
    const Value *place; /* in the new object: the field, or the nearest thing around it */
    struct Refusal *next;
} Refusal;

/* One object in both revisions. It borrows what its caller sets. */
typedef struct {
    const Value *old, *new; /* as they were read; either may be NULL */
    Text cluster;           /* its objects share their CRDs */
    Text group;             /* within that, the objects that are applied together */
    const char *namespace;  /* for an object that names none, or NULL */
    const Origin *origin;   /* or NULL */
    bool is_shared;         /* other applications render it too, so one of them will send it */
    bool is_pruned;         /* it has no new side, and its deploy tool will delete it */
    const Value *secrets[SIDE_COUNT]; /* what rendering took from Secrets, or NULL */

    Refusal *refusals;
    Text doubt; /* what could not be checked and why, masked; or empty */
    bool is_sent;
    bool is_judged; /* the server's word on it is complete */
} Applicant;

typedef struct {
    const Engine *engine; /* has the CRDs that the revisions lack */
    const ThrowawayServer *server;
    bool shows_secrets;
} TrialOptions;

/* Fills in the last members of each applicant, in `arena`. A refusal is no failure. */
bool trial_run(const TrialOptions *options, Applicant *applicants, size_t count, Arena *arena,
               Error *error);
/* Adds a hint if the server is not of the release that the user named. */
void trial_hint_release(const TrialOptions *options, Report *report);

#endif
