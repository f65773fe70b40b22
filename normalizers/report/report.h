/* What a comparison found, and the formats that it is printed in.
 *
 * A report runs from what is to what is wanted: from live to desired, or from old to new. So an
 * object is "added" if a sync or a merge would add it. */
#ifndef KUBECANON_REPORT_H
#define KUBECANON_REPORT_H

#include "src/base/buffer.h"
#include "src/value/value.h"

typedef enum { SIDE_FROM, SIDE_TO, SIDE_COUNT } SideId;

/* What one side holds at a path. */
typedef struct {
    const Value *value; /* NULL if it is hidden, or if there is none */
    bool is_default;    /* the side gives none, and this is what that means */
    bool is_computed;   /* that default follows from other fields */
    bool is_hidden;
    bool is_masked; /* a secret part of the value has been replaced */
    Text gloss;     /* another reading of the value, fit for a terminal, or empty */
} Shown;

static inline bool shows_something(const Shown *shown) {
    return shown->value || shown->is_hidden;
}

typedef struct {
    Text path;
    Shown sides[SIDE_COUNT]; /* for a reordering, lists that name the items */
    bool is_reorder;
    bool restarts_pods;
    bool is_encrypted;   /* a side is ciphertext, so the values may be the same */
    bool is_unknown;     /* the schema lacks the wanted field, so the server will drop it */
    const char *refusal; /* why the server will refuse it, or NULL */
    Text manager, time;  /* who wrote the live value and when, as far as that is known */
    const char *origin;  /* what is known of the live value if no manager is, or NULL */
} Change;

typedef enum { STATE_CHANGED, STATE_ADDED, STATE_REMOVED, STATE_COUNT } State;

/* What a finding is about. All of it is fit for a terminal already, and any of it may be empty. */
typedef struct {
    Text folder; /* with --by-dir */
    Text identity;
    Text cluster, application, file; /* in a report on a repository */
} Subject;

typedef struct {
    Subject subject;
    State state;
    size_t order; /* among drifts with the same subject, such as objects with only a generateName */
    Text api_versions[SIDE_COUNT]; /* only if they differ */
    const Change *changes;
    size_t change_count;
    Text patch;       /* see report_patch */
    Text body;        /* an added or removed object as value_pack writes it, or empty */
    bool hides_body;  /* some of its values are masked */
    const char *loss; /* what else pruning a removed object does, or NULL */
    Text remark;      /* one more line about the object, or empty */
    /* If the comparison asks for them: a changed object as it was read, and its file's origin. */
    const Value *desired;
    const struct Origin *origin;
} Drift;

/* Something that is no drift, and that a reader may still want to know of. */
typedef enum {
    NOTE_EXCUSED,
    NOTE_ADMITTED, /* the server would store this value for the desired object */
    NOTE_IGNORED,  /* a difference that the rule in `detail` hid */
    NOTE_GENERATED,
    NOTE_EMPTY_LIST,
    NOTE_MOVED,    /* from the application in `detail` */
    NOTE_SHARED,   /* the application in `detail` renders the same object */
    NOTE_CONFLICT, /* the application in `detail` renders it too, but differently */
    /* The rest say what was not compared. */
    NOTE_FAILED,   /* with the error in `detail` */
    NOTE_CHART,    /* named in `detail` */
    NOTE_EXCLUDED, /* named in `detail` */
    NOTE_VARIABLE, /* named in `detail` */
    NOTE_HOOK,
    NOTE_ENCRYPTED,
    NOTE_RANDOM,
    NOTE_KIND_COUNT,
    FIRST_NOT_COMPARED = NOTE_FAILED,
} NoteKind;

typedef struct {
    Subject subject;
    NoteKind kind;
    Text path;
    Text manager; /* of an excused value; empty if the cluster assigned it */
    Text detail;
    SideId side; /* that has the empty list */
} Note;

/* All zero is empty. It owns everything in it, until report_free. */
typedef struct {
    Arena arena;
    bool against_live;
    bool is_repository; /* it is grouped by cluster and application */
    bool has_several_clusters;
    size_t in_sync;
    VECTOR(Drift) drifts;
    VECTOR(Note) notes;
    VECTOR(const char *) hints;
} Report;

typedef struct {
    bool color, verbose;
    const char *title; /* may be NULL */
} ReportStyle;

/* Puts drifts and notes in order of their subjects, so that the input's order is lost, and drops
 * notes that say the same again. */
void report_sort(Report *report);
/* Moves all findings from `part`, which is left empty but for its flags. */
void report_absorb(Report *report, Report *part);
/* Adds a hint, unless the report has it. It borrows `hint`. */
void report_hint(Report *report, const char *hint);
void report_free(Report *report);

/* "live" and "desired", or "old" and "new". */
const char *report_side_name(const Report *report, SideId side);
size_t report_count_state(const Report *report, State state);
size_t report_count_notes(const Report *report, NoteKind kind);
/* Whether it compares two revisions of a repository, and so speaks of changes and not of drift. */
bool report_is_of_revisions(const Report *report);
/* Appends the identity, after its folder, or its cluster if the report has several. */
void subject_write(Buffer *out, const Report *report, Subject subject);

/* Appends a line for each thing that was not compared, for a format that has no room for them. */
void report_write_not_compared(Buffer *out, const Report *report, const char *prefix);

/* The hunks of a unified diff, in the report's arena. */
Text report_patch(Report *report, Text from, Text to);

typedef void ReportWriter(Buffer *out, const Report *report, ReportStyle style);
ReportWriter report_write_text, report_write_unified, report_write_markdown, report_write_json,
    report_write_names;

#endif
