/* The order in which a report for people shows its findings: by cluster and application, and each
 * change once, however many objects have it. The text and Markdown formats share it. */
#ifndef KUBECANON_OUTLINE_H
#define KUBECANON_OUTLINE_H

#include "normalizers/report/report.h"

typedef struct Occurrence Occurrence;
struct Occurrence {
    const Drift *drift;
    const Change *change; /* NULL if the whole object is added or removed */
    Occurrence *next;
};

/* One change, and the objects that have it. */
typedef struct Repeat Repeat;
struct Repeat {
    Occurrence *first, *last;
    size_t count;
    Repeat *also, *last_also; /* a chain of other changes in just the same objects */
    Repeat *next;
};

typedef struct {
    const Repeat *first;
    bool **is_repeated; /* by the index of the drift, then of its change; 0 for a whole object */
} Repeats;

/* Whether a CRD's schema is told in short, and its descriptions are only counted. */
static inline bool report_is_brief(const Report *report, bool verbose) {
    return !verbose && report_is_of_revisions(report);
}

/* Finds the changes that many objects share. Unless `verbose`, those that are only counted
 * pass for shown elsewhere. The result lives in `arena`. */
Repeats repeats_find(Arena *arena, const Report *report, bool verbose);

/* One object, or else what several objects have in common. */
typedef struct Entry Entry;
struct Entry {
    const Drift *drift;      /* the first, if there are several */
    const bool *is_repeated; /* for each change of one object, whether another entry shows it */
    const Repeat *repeat;    /* NULL for one object */
    Entry *next;
};

static inline bool entry_has_changes(const Entry *entry) {
    return entry->drift->state == STATE_CHANGED || entry->drift->rename;
}

static inline bool entry_has_body(const Entry *entry) {
    return entry->drift->body.size && !entry->drift->rename;
}

/* The drifts of one application in one cluster. A plain report has them all in one group. */
typedef struct {
    Text cluster, application;
    size_t start, end; /* among the report's drifts */
    size_t counts[STATE_COUNT];
    Entry *entries, *last;
} Group;

/* It borrows the report, and owns the rest until outline_free. */
typedef struct {
    Arena arena;
    VECTOR(Group) groups;
    Group all; /* the total counts, and the entries that span several groups */
    bool has_clusters, has_applications; /* whether the table needs each of these columns */
} Outline;

/* The group that starts at this drift of a sorted report, without its entries. */
Group group_at(const Report *report, size_t start);

/* Appends what to call the group, with `write_name` for each name in the heading. */
void group_write_heading(Buffer *out, const Report *report, const Group *group,
                         void (*write_name)(Buffer *out, Text name));

/* Unless `verbose`, it leaves out the changes that only follow a bump. */
void outline_make(Outline *outline, const Report *report, bool verbose);
void outline_free(Outline *outline);

#endif
