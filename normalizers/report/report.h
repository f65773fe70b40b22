/* The result of diff, drift, argocd diff, argocd audit, verify and lint.
 *
 * A report runs from what is to what is wanted: from live to desired, or from old to new. So an
 * object is "added" if a sync or a merge would add it. */
#ifndef KUBECANON_REPORT_H
#define KUBECANON_REPORT_H

#include "normalizers/report/stake.h"
#include "src/base/buffer.h"
#include "src/base/words.h"

/* The question that a report answers, which decides the list that holds its findings. */
typedef enum { REPORT_DRIFT, REPORT_SYNC, REPORT_AUDIT, REPORT_STAMPS, REPORT_LINT } ReportKind;

/* All zero is an empty REPORT_DRIFT. A report owns everything in it, until report_free. */
typedef struct {
    Arena arena;
    ReportKind kind;
    bool against_live;
    bool is_repository; /* drifts are grouped by cluster and application */
    bool has_several_clusters;
    bool is_routine;   /* versions move, and nothing else happens but restarts */
    bool ranks_causes; /* it speaks of many applications, with tables and each cause once */
    size_t in_sync, application_count;
    size_t judged_count;  /* the objects that were selected for Argo CD's verdict or an audit */
    size_t term_count;    /* of the ignore rules that an audit reviewed */
    VECTOR(Drift) drifts; /* REPORT_DRIFT */
    VECTOR(SyncObject) objects;           /* REPORT_SYNC */
    VECTOR(SyncApplication) applications; /* REPORT_SYNC: those that an Application declares */
    VECTOR(RuleFinding) rule_findings;    /* REPORT_AUDIT */
    VECTOR(Verdict) verdicts;             /* REPORT_STAMPS */
    VECTOR(Finding) findings;             /* REPORT_LINT */
    VECTOR(Stake) stakes;                 /* between revisions */
    VECTOR(Move) moves;                   /* between revisions */
    VECTOR(Note) notes;
    Words hints;
    Strings targets;       /* what `plan` chose to render; borrowed */
    bool passes_over_some; /* sources that cannot differ, whose objects are not counted */
    struct {
        unsigned release; /* its minor version of Kubernetes, or 0 if there was none */
        size_t objects;   /* that got a dry run */
    } server;             /* of --local-server */
} Report;

/* Puts each list in order, so that the input's order is lost, and drops what says the same
 * again. */
void report_sort(Report *report);
/* Moves the drifts, notes and hints from `part`, which is left empty but for its flags. */
void report_absorb(Report *report, Report *part);
/* Adds a hint, unless the report has the same already. */
void report_hint(Report *report, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds a hint if the server's release of Kubernetes is newer than the built-in table. */
void report_hint_release(Report *report, unsigned release);
/* Adds a stake, with copies of both texts that are fit for a terminal. The subject must be in the
 * report's arena. */
void report_add_stake(Report *report, StakeClass class, Subject subject, const char *outcome,
                      Text detail);
void report_free(Report *report);

/* What a report calls a side: "live" and "desired", or "old" and "new". */
const char *report_side_name(const Report *report, SideId side);
size_t report_count_state(const Report *report, State state);
/* How many of the changed are edits of unknown effect. */
size_t report_count_unknown(const Report *report);
size_t report_count_stakes(const Report *report, StakeClass class);
size_t report_count_notes(const Report *report, NoteKind kind);
/* Whether the report compares two revisions, and so speaks of changes and not of drift. */
bool report_is_of_revisions(const Report *report);
/* Whether a source failed, or Argo CD's verdict leaves out a source that was not rendered. */
bool report_is_incomplete(const Report *report);
/* Whether a comparison had no object to speak of, and no failure to explain that. */
bool report_is_empty(const Report *report);
/* Whether the report holds something that its command exits 1 for. */
bool report_has_findings(const Report *report);
/* Appends the identity, after its folder, or its cluster if the report has several. */
void subject_write(Buffer *out, const Report *report, Subject subject);

/* How many applications, and objects or rules, one cause holds up. */
typedef struct {
    const Cause *cause;
    size_t applications, places;
    Text last_application;
} CauseRank;

typedef VECTOR(CauseRank) CauseRanks;

typedef struct {
    size_t real, spurious, overlooked; /* fields */
    size_t disputed;                   /* objects on which Argo CD's own verdict is another */
    const char *mode;                  /* NULL unless all objects share it */
} SyncTotals;

extern const char *const sync_status_names[SYNC_STATUS_COUNT];
extern const char *const verdict_state_names[VERDICT_COUNT];

/* The verdict on all objects together: Unknown, OutOfSync or Synced. */
SyncStatus sync_report_status(const Report *report);
size_t sync_report_count(const Report *report, SyncStatus status);
SyncTotals sync_report_totals(const Report *report);
/* The report's causes, that of the most applications first. The caller frees the items. */
CauseRanks sync_report_rank(const Report *report);

/* The end of the run of objects from `start` on that belong to one application. */
size_t sync_report_application_end(const Report *report, size_t start);

/* What server-side diff would do for the objects and applications that are not Synced. */
typedef struct {
    size_t applications, cured_applications;
    size_t objects, cured_objects;
} ServerDiffGain;

ServerDiffGain sync_report_server_diff_gain(const Report *report);

/* The hunks of a unified diff, in the report's arena. */
Text report_patch(Report *report, Text from, Text to);

static inline bool report_is_of_argocd(const Report *report) {
    return report->kind == REPORT_SYNC || report->kind == REPORT_AUDIT;
}

#endif
