/* Sums up what Argo CD will say of the objects of a report. */
#ifndef KUBECANON_REPORT_SYNC_H
#define KUBECANON_REPORT_SYNC_H

#include "normalizers/report/report.h"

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

/* The verdict on all objects together: Unknown, OutOfSync or Synced. */
SyncStatus sync_report_status(const Report *report);
size_t sync_report_count(const Report *report, SyncStatus status);
SyncTotals sync_report_totals(const Report *report);
/* The report's causes, that of the most applications first. The caller frees the items. */
CauseRanks sync_report_rank(const Report *report);

#endif
