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
    bool is_hidden;
    Text gloss; /* another reading of the value, fit for a terminal, or empty */
} Shown;

static inline bool shows_something(const Shown *shown) {
    return shown->value || shown->is_hidden;
}

typedef struct {
    Text path;
    Shown sides[SIDE_COUNT]; /* for a reordering, lists that name the items */
    bool is_reorder;
    bool restarts_pods;
    bool is_unknown;     /* the schema lacks the wanted field, so the server will drop it */
    const char *refusal; /* why the server will refuse it, or NULL */
    Text manager, time;  /* who wrote the live value and when, as far as that is known */
    const char *origin;  /* what is known of the live value if no manager is, or NULL */
} Change;

typedef enum { STATE_CHANGED, STATE_ADDED, STATE_REMOVED, STATE_COUNT } State;

/* Both are fit for a terminal already. */
typedef struct {
    Text folder; /* with --by-dir */
    Text identity;
} Subject;

typedef struct {
    Subject subject;
    State state;
    Text api_versions[SIDE_COUNT]; /* only if they differ */
    const Change *changes;
    size_t change_count;
    Text patch; /* see report_patch */
} Drift;

/* Something that is no drift, and that a reader may still want to know of. */
typedef enum { NOTE_EXCUSED, NOTE_EMPTY_LIST, NOTE_GENERATED } NoteKind;

typedef struct {
    Subject subject;
    NoteKind kind;
    Text path;
    Text manager; /* of an excused value; empty if the cluster assigned it */
    SideId side;  /* that has the empty list */
} Note;

/* All zero is empty. It owns everything in it, until report_free. */
typedef struct {
    Arena arena;
    bool against_live;
    size_t in_sync;
    VECTOR(Drift) drifts;
    VECTOR(Note) notes;
    VECTOR(const char *) hints;
} Report;

typedef struct {
    bool color, verbose;
} ReportStyle;

/* Puts drifts and notes in order of folder and identity, so that the input's order is lost. */
void report_sort(Report *report);
/* Adds a hint, unless the report has it. It borrows `hint`. */
void report_hint(Report *report, const char *hint);
void report_free(Report *report);

/* "live" and "desired", or "old" and "new". */
const char *report_side_name(const Report *report, SideId side);
size_t report_count_state(const Report *report, State state);
size_t report_count_notes(const Report *report, NoteKind kind);
/* Appends the identity, with the folder before it if there is one. */
void subject_write(Buffer *out, Subject subject);
/* The two parts of the summary line. The verdict holds nothing that a user wrote. */
void report_write_verdict(Buffer *out, const Report *report);
void report_write_note_counts(Buffer *out, const Report *report);

/* The hunks of a unified diff, in the report's arena. */
Text report_patch(Report *report, Text from, Text to);

typedef void ReportWriter(Buffer *out, const Report *report, ReportStyle style);
ReportWriter report_write_text, report_write_unified, report_write_markdown, report_write_json,
    report_write_names;

#endif
