/* What Argo CD will say of a set of objects and why, and the formats that this is printed in. */
#ifndef KUBECANON_REPORT_SYNC_H
#define KUBECANON_REPORT_SYNC_H

#include "normalizers/report/report.h"
#include "src/base/error.h"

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

/* Best first. */
typedef enum { CURE_SYNC, CURE_MANIFEST, CURE_MODE, CURE_IGNORE, CURE_KIND_COUNT } CureKind;

/* All texts in this header are fit for a terminal already. */
typedef struct {
    Change change;     /* from the live value to the one that Argo CD expects */
    Location location; /* in the manifest, of the field or the nearest thing around it; no file */
    bool is_real;
    const Cause *cause;
    Text explanation;
    Text cures[CURE_KIND_COUNT]; /* empty where there is none of that kind */
} SyncField;

typedef struct {
    Text application; /* empty if none was given */
    Text identity;
    SyncStatus status;
    const char *mode;
    const Cause *cause; /* where no field is at fault: it is missing, say, or a hook */
    Text explanation;
    bool is_tolerated; /* OutOfSync, but its application is not on that account */
    bool is_drift;     /* left out, although `diff` would report it */
    Text caveat;       /* what the verdict depends on and was not given */
    const SyncField *fields;
    size_t field_count;
    const Change *overlooked; /* real drift that Argo CD does not see */
    size_t overlooked_count;
    const Value *ignore_entry; /* of ignoreDifferences, for the spurious fields; or NULL */
    bool entry_hides_edits;    /* Argo CD would then miss an edit by hand of such a field */
} SyncObject;

/* What is wrong with one pointer, expression or manager of an ignore rule. */
typedef struct {
    Text application, author, term;
    const Cause *cause;
    Text explanation;
    const SyncObject *hidden; /* each with only those of its fields that the term hides */
    size_t hidden_count;
} RuleFinding;

/* All zero is empty. It owns everything in it, until sync_report_free. */
typedef struct {
    Arena arena;
    bool is_audit;
    bool ranks_causes;
    size_t application_count, term_count;
    VECTOR(SyncObject) objects;
    VECTOR(RuleFinding) findings;
    VECTOR(Text) hints;
} SyncReport;

/* How many applications, and objects or rules, one cause holds up. */
typedef struct {
    const Cause *cause;
    size_t applications, places;
    Text last_application;
} CauseRank;

typedef VECTOR(CauseRank) CauseRanks;

typedef struct {
    size_t real, spurious, overlooked; /* fields */
    const char *mode;                  /* NULL unless all objects share it */
} SyncTotals;

extern const char *const sync_status_names[SYNC_STATUS_COUNT];

/* Whether the object keeps its application from being Synced. */
static inline bool sync_holds_up(const SyncObject *object) {
    return object->status == SYNC_UNKNOWN ||
           (object->status == SYNC_OUT_OF_SYNC && !object->is_tolerated);
}

/* The verdict on all of it: Unknown, OutOfSync or Synced. */
SyncStatus sync_report_status(const SyncReport *report);
size_t sync_report_count(const SyncReport *report, SyncStatus status);
SyncTotals sync_report_totals(const SyncReport *report);
/* The most applications first. The caller frees the items. */
CauseRanks sync_report_rank(const SyncReport *report);
/* Adds a copy of the hint, unless the report has it. */
void sync_report_hint(SyncReport *report, Text hint);
/* Puts objects in order of application and identity. */
void sync_report_sort(SyncReport *report);
void sync_report_free(SyncReport *report);

typedef void SyncWriter(Buffer *out, const SyncReport *report, ReportStyle style);
SyncWriter sync_write_text, sync_write_markdown, sync_write_json, sync_write_names,
    sync_write_ignore_differences;

#endif
