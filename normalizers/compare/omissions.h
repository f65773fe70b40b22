/* What a source left out of one side. The other side's objects from there have no partner, and yet
 * were neither added nor removed. */
#ifndef KUBECANON_OMISSIONS_H
#define KUBECANON_OMISSIONS_H

#include "normalizers/compare/record.h"
#include "src/base/table.h"

typedef struct {
    Arena arena;
    Table by_application, by_object_name;
    Table trackers; /* the marks that an omitted application's objects may carry */
} OmissionIndex;

/* The index borrows `omissions`, which may be NULL. The caller calls omissions_free. */
void omissions_index(OmissionIndex *index, const OmissionList *omissions);
void omissions_free(OmissionIndex *index);

/* Whether a part of the origin's application, or of one above it, was left out. */
bool omissions_cover_origin(const OmissionIndex *index, const Origin *origin);
/* Whether this object of the other side, or a copy of it, comes from what was left out. */
bool omissions_cover(const OmissionIndex *index, const ObjectRecord *record);
/* Whether a live object with no origin has the marks of an application that was left out.
 * `settings` may be NULL. */
bool omissions_cover_tracked(const OmissionIndex *index, const ObjectRecord *record,
                             const Value *settings);

/* Adds a note for each omission of two sides, of which either may be NULL. An application's chart
 * that both leave out counts once, in the second side's version. */
void omissions_report(const OmissionList *first, const OmissionList *second, Report *report);
/* Adds a drift for each omission that is a change, once the objects are compared. */
void omissions_report_changes(const OmissionList *omissions, bool shows_secrets, Report *report);

#endif
