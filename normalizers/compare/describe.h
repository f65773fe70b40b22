/* Turns a difference between two canonical forms into what a report says of it. */
#ifndef KUBECANON_DESCRIBE_H
#define KUBECANON_DESCRIBE_H

#include "normalizers/compare/record.h"
#include "normalizers/report/report.h"
#include "src/diff/tree.h"

/* Two objects in compare form, made with `records_dropped`. One may be NULL. */
typedef struct {
    const Canon *sides[SIDE_COUNT];
    const Value *secrets[SIDE_COUNT]; /* what rendering took from Secrets, or NULL */
    bool show_secrets;
    const Value *declaration; /* of the application that applies SIDE_TO, or NULL */
} Pair;

/* Text that is fit for a terminal, in `arena`. NULL gives "". */
Text describe_name(Arena *arena, const char *name);

/* The cluster, the application and the file of an origin, which may be NULL, in `arena`. */
Subject describe_origin(Arena *arena, const Origin *origin);

/* The identity of `named` and the origin of `placed`, in the report's arena. */
Subject describe_subject(Report *report, const ObjectRecord *named, const ObjectRecord *placed,
                         bool show_secrets);

/* Describes a difference that runs from SIDE_FROM to SIDE_TO. The result lives in `arena`. */
Change describe_change(Arena *arena, const Pair *pair, const Difference *difference);

/* A path that is fit to show, in `arena`. `other` is the same place on the other side, or NULL. */
Text describe_path(Arena *arena, const Pair *pair, const Site *site, const Site *other);

/* A value of the pair's side on one line that is fit to show, in `arena`. */
Text describe_value(Arena *arena, const Pair *pair, SideId side, const Site *site);

/* The hunks between the two objects as YAML, in the report's arena. */
Text describe_patch(Report *report, const Pair *pair);
/* The one object of the pair for Drift.body, in the report's arena. */
Text describe_body(Report *report, const Pair *pair, SideId side, bool *is_masked);

#endif
