/* The things that a report holds. Each has a Subject, and each difference of values is a Change. */
#ifndef KUBECANON_FINDING_H
#define KUBECANON_FINDING_H

#include "normalizers/deployers/origin.h"
#include "normalizers/rules/meaning.h"
#include "src/base/memory.h"
#include "src/read/files.h"
#include "src/value/value.h"

typedef enum { SIDE_FROM, SIDE_TO, SIDE_COUNT } SideId;

/* What one side holds at a path. */
typedef struct {
    const Value *value; /* NULL if it is hidden, or if there is none */
    bool is_default;    /* the side sets nothing, and `value` is what that means */
    bool is_computed;   /* the default follows from other fields */
    bool is_hidden;
    bool is_masked; /* a secret part of the value has been replaced */
    Text gloss;     /* another reading of the value, fit for a terminal, or empty */
} Shown;

static inline bool shows_something(const Shown *shown) {
    return shown->value || shown->is_hidden;
}

/* One difference between two values. */
typedef struct {
    Text path;
    Shown sides[SIDE_COUNT]; /* for a reordering, lists that name the items */
    bool is_reorder;
    bool restarts_pods;
    bool is_encrypted;      /* a side is ciphertext, so the values may be the same */
    bool is_unknown;        /* the schema lacks the wanted field, so the server will drop it */
    const char *refusal;    /* why the server will refuse it, or NULL */
    const char *recreation; /* why the deploy tool must make the object anew, or NULL */
    Meaning meaning;        /* between revisions, of a string that both sides have */
    Text versioned;         /* what a tag or a version is of, or empty */
    bool follows_bump;      /* a label or a checksum that only follows a new version */
    Text manager, time;     /* who wrote the live value and when, as far as that is known */
    bool is_by_controller;
    const char *origin; /* what is known of the live value if no manager is, or NULL */
} Change;

/* The last key of the change's path. */
Text change_last_key(const Change *change);

typedef enum { STATE_CHANGED, STATE_ADDED, STATE_REMOVED, STATE_COUNT } State;

/* What a finding is about. All of it is fit for a terminal already, and any of it may be empty. */
typedef struct {
    Text folder; /* with --by-dir */
    Text identity;
    Text cluster, application, file; /* in a report on a repository */
} Subject;

/* A removed object and an added one that are much alike. */
typedef struct {
    Text identities[SIDE_COUNT];
    const Change *changes;
    size_t change_count;
} Rename;

/* One object that differs between the sides, or that only one side has. */
typedef struct {
    Subject subject;
    State state;
    size_t order; /* among drifts with the same subject, such as objects with only a generateName */
    Text api_versions[SIDE_COUNT]; /* empty unless the sides differ in it */
    Change *changes;
    size_t change_count;
    const Rename *rename; /* of an added or removed object, or NULL */
    Text patch;           /* see report_patch */
    Text body;            /* an added or removed object as value_pack writes it, or empty */
    bool hides_body;      /* some of its values are masked */
    const char *loss;     /* what else pruning a removed object does, or NULL */
    bool is_unknown;      /* no object but an edit of unknown effect: `remark` says why, and `patch`
                             shows it */
    Text remark;          /* one more line about the object, or empty */
    /* If the comparison asks for them: a changed object as it was read, and its file's origin. */
    const Value *desired;
    const Origin *origin;
    /* Between revisions, the old and the new object. They last only as long as the comparison. */
    const struct ObjectRecord *records[SIDE_COUNT];
} Drift;

/* Whether all that changes in the object are labels and checksums that follow a bump. */
static inline bool drift_only_follows(const Drift *drift) {
    for (size_t i = 0; i < drift->change_count; i++)
        if (!drift->changes[i].follows_bump)
            return false;
    return drift->change_count > 0;
}

/* Something that is no drift, and that a reader may still want to know of. */
typedef enum {
    NOTE_EXCUSED,   /* `detail` is the reason */
    NOTE_ADMITTED,  /* the server would store this value for the desired object */
    NOTE_IGNORED,   /* a difference that the rule in `detail` hid */
    NOTE_GENERATED, /* `detail` is the reason */
    NOTE_EMPTY_LIST,
    NOTE_MOVED,    /* from the application in `detail` */
    NOTE_SHARED,   /* the application in `detail` renders the same object */
    NOTE_CONFLICT, /* the application in `detail` renders it too, but differently */
    /* The kinds from here on say what was not compared. */
    NOTE_FAILED,    /* `detail` is the error */
    NOTE_CHART,     /* `detail` names the chart */
    NOTE_EXCLUDED,  /* `detail` names the source */
    NOTE_COMMAND,   /* `detail` says why it did not run */
    NOTE_UNFETCHED, /* `detail` names the source, and says why */
    NOTE_PLUGIN,    /* `detail` names the plugin or the generator */
    NOTE_VARIABLE,  /* `detail` names the variable */
    NOTE_REFUSED,   /* `detail` says which variable Flux refuses, and why */
    NOTE_BRANCH,    /* `detail` names the branch */
    NOTE_HOOK,
    NOTE_UNKEPT, /* git asks the deploy tool to let the object change */
    NOTE_ENCRYPTED,
    NOTE_RANDOM,
    NOTE_MASKED,
    NOTE_UNTRIED, /* `detail` says what the local server could not check */
    NOTE_KIND_COUNT,
    FIRST_NOT_COMPARED = NOTE_FAILED,
} NoteKind;

typedef struct {
    Subject subject;
    NoteKind kind;
    Text path;
    Text manager; /* of an excused value; empty if the cluster assigned it */
    Text detail;
    SideId side;       /* for NOTE_EMPTY_LIST, the side that has the list */
    bool is_new;       /* between revisions, the change brings it about */
    bool is_untouched; /* between revisions, the change does not come near its subject */
} Note;

/* Argo CD */

typedef enum {
    SYNC_SYNCED,
    SYNC_OUT_OF_SYNC,
    SYNC_UNKNOWN,  /* Argo CD fails to compare it */
    SYNC_LEFT_OUT, /* Argo CD gives it no verdict */
    SYNC_STATUS_COUNT,
} SyncStatus;

/* One reason why things are OutOfSync. Causes are static, so their addresses tell them apart. */
typedef struct {
    const char *name, *summary;
} Cause;

/* The ways to make a field Synced. sync_cure_at says which is best. */
typedef enum { CURE_SYNC, CURE_MANIFEST, CURE_MODE, CURE_IGNORE, CURE_KIND_COUNT } CureKind;

/* One field in which Argo CD finds a difference. Its texts are fit for a terminal. */
typedef struct {
    Change change;     /* from the live value to the one that Argo CD expects */
    Location location; /* in the manifest, of the field or the nearest thing around it; no file */
    bool is_real;
    bool is_volatile; /* a program fills it in or a chart makes it up, and a sync overwrites it */
    bool is_made_up;
    Text pins; /* the keys of the chart's values that would fix a made-up value, or empty */
    const Cause *cause;
    Text explanation;
    Text cures[CURE_KIND_COUNT]; /* empty where there is none of that kind */
    /* Its jq paths in the object's entry, as they are, or empty. The second is in stringData. */
    Text ignore_paths[2];
    bool path_hides_edits;
} SyncField;

/* Why a sync cannot succeed. Its texts are fit for a terminal. */
typedef struct {
    const Cause *cause; /* NULL if nothing is known to keep it from succeeding */
    Text explanation, cure;
} Obstacle;

/* What Argo CD will say of one object. Its texts are fit for a terminal. */
typedef struct {
    Subject subject;
    Subject origin;           /* its cluster and application, as notes and `drift` name them */
    const Value *declaration; /* its Application, borrowed from the origin; or NULL */
    SyncStatus status;
    const char *mode;
    const Cause *cause; /* where no field is at fault: it is missing, say, or a hook */
    Text explanation, cure;
    Obstacle obstacle;
    bool has_failed;      /* the last sync did at this object, whether or not that is mended */
    Text undone;          /* the path of a volatile value that a sync would overwrite, or empty */
    const char *reported; /* Argo CD's own verdict if that is another, or NULL */
    bool is_upstream;     /* the manifest comes from a chart that the repository does not hold */
    bool is_tolerated;    /* OutOfSync, but its application is not on that account */
    bool is_drift;        /* left out, although `diff` would report it */
    Text caveat;          /* what the verdict depends on and was not given */
    SyncField *fields;
    size_t field_count;
    const Change *overlooked; /* real drift that Argo CD does not see */
    size_t overlooked_count;
    const Value *ignore_entry; /* of ignoreDifferences, for spurious and volatile fields; or NULL */
    bool entry_hides_edits;    /* under `ignore_entry`, Argo CD would miss an edit by hand */
    bool entry_needs_respect;  /* `ignore_entry` needs RespectIgnoreDifferences=true */
    bool renews_made_up;       /* its application's made-up values must follow those of a hook */
    bool ignores_in_list;      /* RespectIgnoreDifferences would send the whole live list */
} SyncObject;

/* What holds for an application as a whole. Its texts are fit for a terminal. */
typedef struct {
    Text name;
    Obstacle obstacle; /* that is laid to none of its objects */
} SyncApplication;

/* What is wrong with one pointer, expression or manager of an ignore rule. */
typedef struct {
    Text application, author, term;
    const Cause *cause;
    Text explanation;
    const SyncObject *hidden; /* each with only those of its fields that the term hides */
    size_t hidden_count;
} RuleFinding;

/* The kind of cure that has this rank for a field, the best first. A manifest comes last where it
 * is not the user's, or where the sync that deploys the edit would overwrite the value once more.
 */
static inline CureKind sync_cure_at(const SyncObject *object, const SyncField *field, size_t rank) {
    static const CureKind order[] = {CURE_SYNC, CURE_MODE, CURE_IGNORE, CURE_MANIFEST};
    return object->is_upstream || field->is_volatile ? order[rank] : (CureKind)rank;
}

/* Whether the object differs, and only in values that a chart makes up. */
static inline bool sync_is_only_made_up(const SyncObject *object) {
    for (size_t i = 0; i < object->field_count; i++)
        if (!object->fields[i].is_made_up)
            return false;
    return object->field_count > 0;
}

/* Whether the object keeps its application from being Synced. */
static inline bool sync_holds_up(const SyncObject *object) {
    return object->status == SYNC_UNKNOWN ||
           (object->status == SYNC_OUT_OF_SYNC && !object->is_tolerated);
}

/* Stamps */

typedef enum {
    VERDICT_IN_SYNC,
    VERDICT_DRIFTED,
    VERDICT_UNVERIFIABLE,
    VERDICT_UNSTAMPED,
    VERDICT_PASSED_OVER,
    VERDICT_COUNT,
} VerdictState;

typedef VECTOR(Change) Changes;

/* Whether one live object still matches its stamp. Each change has only a live side: a value that
 * someone other than the sync wrote, or nothing where a value is gone. */
typedef struct {
    Subject subject;
    VerdictState state;
    const char *reason; /* or NULL */
    Changes changes;
} Verdict;

/* Lint */

typedef enum {
    LINT_UNKNOWN_FIELD,
    LINT_WRONG_TYPE,
    LINT_API_VERSION,
    LINT_REPEATED_OBJECT,
    LINT_AUTOSCALED_REPLICAS,
    LINT_UNSENT_NULL,
    LINT_OUT_OF_SYNC,
    LINT_TOO_LARGE,
    LINT_REFUSED,
} LintCheck;

/* The name of each LintCheck, then NULL. */
extern const char *const lint_check_names[];

/* One fault of a manifest. A NUL follows each text, and the formats escape them. */
typedef struct {
    Subject subject;
    Location location; /* the line is 0 for a rendered value that its source file lacks */
    LintCheck check;
    Text path, problem, fix;
    const File *input; /* that the object was read from; borrowed */
} Finding;

#endif
