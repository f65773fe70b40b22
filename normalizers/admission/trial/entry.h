/* What the steps of a trial share. */
#ifndef KUBECANON_ADMISSION_TRIAL_ENTRY_H
#define KUBECANON_ADMISSION_TRIAL_ENTRY_H

#include "normalizers/admission/trial.h"
#include "normalizers/deployers/deployers.h"
#include "src/base/table.h"

/* What an object does to the server's verdict on others. */
typedef enum {
    EFFECT_NONE,
    EFFECT_DEFINES,   /* a CRD */
    EFFECT_PARAMETER, /* of an admission policy */
    EFFECT_POLICY,    /* or its binding */
    EFFECT_NAMESPACE,
    EFFECT_CLASS,      /* of priority, runtime or storage */
    EFFECT_LIMITS,     /* a LimitRange or a ResourceQuota */
    EFFECT_CALLS_HOST, /* webhooks or an APIService, which the server must never hold */
} Effect;

/* One applicant of the group that is on trial, or a pod that such a workload would make. */
typedef struct Entry {
    Applicant *applicant;
    const Value *sides[SIDE_COUNT]; /* as the cluster will have got them; either may be NULL */
    const Value *object;            /* the new one, or else the old */
    const Value *declaration;
    const char *template; /* for a pod, where the workload has that; or else NULL */
    Effect effect;
    Manner manner;
    ServedKind served;
    Text namespace;           /* empty if its kind has none */
    struct Entry *definition; /* its CRD, or NULL */
    bool is_changed;
    bool is_withheld;   /* the deploy tool does not send the new one */
    bool has_new_rules; /* a CRD, policy, limit or namespace that governs it changes */
    bool is_tried;      /* it gets a dry run */
    bool is_needed;     /* the server must hold it, for the sake of others */

    Value *old, *new; /* what is sent, if the entry is tried or needed; either may be NULL */
    bool is_old_stored;
    Refusal *old_refusals; /* why it is not */
    Refusal *old_unknown_fields;
} Entry;

typedef struct {
    const TrialOptions *options;
    Applicant *applicants; /* of all groups */
    size_t count;
    Arena *results;
    Error *error;
    bool has_failed; /* then nothing more is sent */
    bool is_running, has_policies;

    /* Of the group that is on trial. */
    Arena arena;
    VECTOR(Entry *) entries;
    Table namespaces;             /* those that tried objects go to */
    Table addresses;              /* the server's own, for each that a Service asks for */
    VECTOR(const Value *) stored; /* what the server must forget before the next group */
    bool is_unsettled;            /* its admission plugins may not have seen all of that yet */
} Trial;

#define EACH_ENTRY(entry, trial)                                                                   \
    for (Entry **next_ = (trial)->entries.items, *(entry) = NULL;                                  \
         next_ < (trial)->entries.items + (trial)->entries.count && ((entry) = *next_); next_++)

enum { HTTP_BAD_REQUEST = 400, HTTP_FORBIDDEN = 403, HTTP_CONFLICT = 409, HTTP_INVALID = 422 };

static inline bool is_accepted(ServerReply reply) {
    return reply.status / 100 == 2;
}

static inline bool entry_is(const Entry *entry, const char *kind) {
    return !entry->definition && text_is(map_text(entry->object, "kind"), kind);
}

#define ENFORCED_LEVEL "pod-security.kubernetes.io/enforce"

/* selection.c */

/* Gives each entry its effect, kind and CRD, and decides which are tried and which are needed. */
void select_entries(Trial *trial);
/* Whether a rule of a policy or of a webhook may match the entry. Selectors play no part. */
bool entry_may_match(const Entry *entry, const Value *rules);
/* Whether `other` is still in the cluster when the entry is applied. */
bool entry_meets(const Entry *entry, const Entry *other);

/* services.c */

/* Whether the object is a Service that names its own address or a node port. */
bool service_is_choosy(const Value *object);
/* Whether it may be refused an address or a port, of which a dry run gives out none. */
bool service_must_be_stored(const Entry *entry);
/* Whether another Service holds an address or a node port that the entry asks for. */
bool service_collides(const Entry *entry, const Entry *other);
/* Puts addresses that the server can give out in place of the cluster's. */
void service_move_addresses(Trial *trial, Value *service);
/* Why a real cluster may not share the refusal of a Service, or NULL. */
const char *service_excuse(const Trial *trial, const Entry *entry, const Refusal *refusal);
/* Why a real cluster may refuse a Service that this server takes, or NULL. */
const char *service_doubt(const Entry *entry);

/* pods.c */

/* Adds an entry for the pods of a workload, if that is one. */
void pods_add_entry(Trial *trial, const Entry *workload);

/* store.c */

/* After a failure, every reply has the status 0. */
ServerReply trial_call(Trial *trial, ServerCall call);
ServedKind trial_find(Trial *trial, const Value *object);
/* Sleeps a little, and returns false once that has been done often enough to give up. */
bool trial_wait(Trial *trial, unsigned *waits, const char *what);
/* Has the server hold `object`, which is one of the entry's, in place of what it held. */
ServerReply store_object(Trial *trial, const Entry *entry, const Value *object);
/* Waits until the policies that were stored are in force. `policy` is one of them. */
void store_await_policies(Trial *trial, const Value *policy);
/* Deletes what was stored. */
void store_clear(Trial *trial);

/* stand_ins.c */

/* Gives the entry its `old` and `new`. */
void stand_ins_adapt(Trial *trial, Entry *entry);
/* Stores the namespaces, accounts and classes that a cluster would have for the tried objects. */
void stand_ins_store(Trial *trial);
/* Gives a stored object the status that the cluster's controllers would. */
void stand_ins_report(Trial *trial, const Entry *entry, const Value *stored);
/* What of a claim was taken on trust, or NULL. */
const char *stand_ins_doubt(const Entry *entry);

/* dry_run.c */

/* Gives the entry's applicant the server's verdict. */
void dry_run_entry(Trial *trial, Entry *entry);
/* Takes out of `object` the fields that the server does not know, if the entry's tool lets them
 * pass, and gives a refusal for each. */
Refusal *dry_run_shed(Trial *trial, const Entry *entry, Value *object);

/* patch.c */

/* Makes of the live object what the patch of `kubectl apply` would. Gives NULL, or the key that an
 * item lacks, for which kubectl makes no patch. */
const char *patch_as_kubectl(Trial *trial, const Entry *entry, Value *live);

/* unreadable.c */

/* Finds a field of `object` that the server cannot decode, and gives its message about that. The
 * path is empty if there is none. */
Text unreadable_field(Trial *trial, const Value *object, Text *message);

/* refusal.c */

/* The causes in a reply to `sent` that is no acceptance. */
Refusal *refusals_in(Trial *trial, const Entry *entry, const Value *sent, ServerReply reply);
Refusal *refusal_new(Trial *trial, const Entry *entry, Text path, Text reason);
/* Removes the field that the server calls `path`. */
void refusal_take_field(Value *object, Text path);
/* Whether the field is, or holds, a value of the manifest that stands for an unknown one. */
bool refusal_rests_on_unknown(const Entry *entry, const Refusal *refusal);
/* What kind of such a value the entry holds, or NULL. */
const char *entry_unknown_value(const Entry *entry);

#endif
