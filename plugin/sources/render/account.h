/* Accounts for every edit between two revisions. git knows which files changed, and each job knows
 * which it read and what it could not know. An edit whose effect the objects may not show becomes
 * an omission of the newer side, and so a change of unknown effect. Only render/ includes this. */
#ifndef KUBECANON_SOURCES_ACCOUNT_H
#define KUBECANON_SOURCES_ACCOUNT_H

#include "plugin/sources/render/slices.h"
#include "plugin/sources/render/tree.h"

/* One application in both revisions. Either may be NULL. */
typedef struct {
    Application *sides[REVISION_COUNT];
} Counterparts;

/* An application in whose output a slice of an edit may or may not show. */
typedef struct Witness {
    const Counterparts *pair;
    const struct Witness *next;
} Witness;

typedef enum {
    SLICE_CLEAR,    /* its effect is shown, or it has none */
    SLICE_SHOWN,    /* something unknown reaches it, but it changes the objects too */
    SLICE_DOUBTFUL, /* it is SLICE_SHOWN if a witness shows it, and otherwise unknown */
    SLICE_UNKNOWN,
} SliceState;

/* What is known of one edit. */
typedef struct {
    const Edit *edit;
    unsigned uses;                   /* a bit for each FileUse that any job made of it */
    const Application *fixed_reader; /* one that made USE_FIXED of it, or NULL */
    bool is_cut;
    Slices slices; /* account_slices fills in these, and their states */
    SliceState *states;
    const Witness *witnesses;
    const Application *application; /* the first that gave a reason; may be NULL */
    const Tree *tree;               /* without one, the PATH that holds the file; may be NULL */
    const char *reason;
    SliceState reason_state; /* the state that the reason was given for */
} Posting;

typedef struct {
    Run *run;
    Tree *trees; /* those of the older revision, and then those of the newer */
    size_t tree_count;
    VECTOR(Counterparts) pairs;
    Posting *postings; /* one for each of the run's edits */
    SourceSide *side;  /* the newer */
    /* The files that kustomizations name, by their location, once anyone has asked. */
    Table references, searched;
    Arena arena;
} Account;

static inline Application *counterparts_newest(const Counterparts *pair) {
    return pair->sides[NEWER] ? pair->sides[NEWER] : pair->sides[OLDER];
}

/* account.c */
/* Adds the applications of one PATH to the pairs. */
void account_pair_up(Account *account, const Tree *older, const Tree *newer);
bool account_has_same_answers(const ApplicationResult *older, const ApplicationResult *newer);
const Slices *account_slices(Account *account, Posting *posting);
/* Raises the state of one slice. The application and the reason last as long as the account. */
void account_raise(Posting *posting, size_t slice, SliceState state, const Application *application,
                   const char *reason);
/* Raises the state of every slice. */
void account_raise_all(Account *account, Posting *posting, SliceState state,
                       const Application *application, const char *reason);
/* Reports an unknown effect on an application that no one edited file explains. */
void account_add_change(Account *account, const Application *application, const char *reason);

/* doubts.c */
/* Raises each slice that something unknown can reach in one application. */
void doubts_raise(Account *account, const Counterparts *pair);
/* Whether a repository or an artifact that the job needed was not fetched. */
bool notes_lack_unfetched(const JobNotes *notes);

/* probes.c */

/* Makes each slice that is SLICE_DOUBTFUL either SLICE_SHOWN or SLICE_UNKNOWN. */
void probes_settle(Account *account);

/* unread.c */
/* Raises each edit that nothing read, although it could be configuration. */
void unread_raise(Account *account);

/* file_kinds.c */
/* Whether the file is a chart's README, ci/ or tests/, or configures the checkout's CI. */
bool file_is_aside(const Edit *edit, Arena *arena);
bool file_is_in_chart(const Edit *edit, Arena *arena);
bool file_may_configure(const Edit *edit, Arena *arena);
/* Whether it is, wherever it lies, a manifest or the input of a tool that makes manifests. */
bool file_is_for_deploying(const Edit *edit, const Slices *slices, Arena *arena);

typedef enum { NAMED_AT_ALL = 1 << 0, NAMED_AS_PATCH = 1 << 1, NAMED_AS_SECRET = 1 << 2 } Naming;

/* The ways in which any kustomization of the checkout names the file, as Naming bits. */
unsigned file_namings(Account *account, const Edit *edit);
/* Whether a report may show only the file's keys. */
bool file_is_private(Account *account, const Edit *edit);

/* unfollowed.c */
/* Whether the value holds an application, or names a repository that one could deploy. */
bool unfollowed_is_hinted(const Tree *tree, const Value *value);
/* Why the tree may deploy files of the checkout that it did not read, or NULL. */
const char *unfollowed_reason(const Tree *tree, Arena *arena);

#endif
