/* One object on its way to canonical form. */
#ifndef KUBECANON_CANON_H
#define KUBECANON_CANON_H

#include "normalizers/canon/context.h"
#include "normalizers/canon/marks.h"
#include "normalizers/schema/builtin.h"

typedef struct Canon Canon;
typedef struct Manager Manager;
typedef struct Rule Rule;

/* A stamp does not say which of the values that a rule could drop were in its manifest, so verify
 * tries each choice. Values past the last bit share it. */
enum { MOST_GUESSED_ADDITIONS = 6 };
typedef struct {
    unsigned kept;  /* a bit for each value, in the order in which rules meet them */
    unsigned count; /* of the bits that were asked for */
} AdditionGuess;

/* The last release of kubecanon that lacked a correction, and so dropped a value that now counts.
 * Each stands for its newest hash version, since a stamp shows no more of who wrote it. */
typedef enum { LACKED_BY_NONE, LACKED_BY_0_1_0 = 1, LACKED_BY_0_2_0 = 2 } LackedBy;

/* Everything here lives in `arena` or is borrowed. Sites point at `root`, so a Canon stays where
 * it was opened. */
struct Canon {
    const Policy *policy;
    Arena *arena;
    Site root;
    Location location;
    Error *error;

    Text group, version, kind;
    Text written_version; /* if a rule has since given it another version with the same fields */
    const Kind *known;    /* from the built-in table or a CRD, or NULL */
    const Kind *stand_in; /* if it is not known, what a rule says in place of the CRD; or NULL */
    bool builtin;
    bool live;
    bool failed;        /* set once `error` is filled in */
    LackedBy lacked_by; /* of the latest correction that bears on it */

    /* What is known of git's manifest, for rules that drop only what git does not set. */
    bool lost_later_addition; /* which would have stayed in the desired side of a pair */
    bool may_be_export;       /* it looks live, but may be a file in git */
    bool is_desired;          /* this is git's side of the pair, and is prepared first */
    const Canon *other;       /* in a pair with a live side, the other one; or NULL */
    AdditionGuess *guess;     /* or NULL */

    const Value *managed_fields, *last_applied; /* as read, since normalizing removes them */
    const Manager *managers;                    /* see ownership.h */
    size_t manager_count;
    const Rule **rules; /* those that select this object */
    size_t rule_count;

    const Normalizer **visitors; /* those with a visit hook to run, then NULL */
    const char *author;          /* the normalizer or rule that is running */
    bool records_dropped;        /* fill in Value.dropped */
    bool shows_secrets;          /* to the listener */
    const Value *secrets;        /* a list of what rendering took from Secrets, or NULL */
    /* The deploy tool's manager if git lets all others add fields to this live object, or NULL. */
    const char *sharing_manager;
    StepListener *listener;
    void *listener_context;
};

/* Starts on `object`, which is changed in place from here on. The caller may then set
 * `listener`, `records_dropped` and what is known of git. */
void canon_open(Canon *canon, const Policy *policy, Arena *arena, Value *object, Location location,
                Error *error);

/* The first half: the object gets its final API version, identity and layout, and loses what is
 * the server's or ignored. */
bool canon_prepare(Canon *canon);
/* The second half: defaults, spellings and empty values. Running it again is harmless. */
bool canon_reduce(Canon *canon);
/* Both halves. */
bool canon_normalize(Canon *canon);

/* What describes the object, whether the built-in table, a CRD or a rule; or NULL. */
static inline const Kind *canon_kind(const Canon *canon) {
    return canon->known ? canon->known : canon->stand_in;
}

/* If the object then differs from a stamp that such a release could write, verify gives up. */
static inline void canon_note_correction(Canon *canon, LackedBy release) {
    if (release > canon->lacked_by)
        canon->lacked_by = release;
}

/* `group` is "" for the core group. */
bool canon_is(const Canon *canon, const char *group, const char *kind);
Text canon_name(const Canon *canon);
Text canon_namespace(const Canon *canon);
/* The manifest in the last-applied annotation, as a new tree in the arena; or NULL. */
Value *canon_parse_last_applied(const Canon *canon);
/* Opens `applied` on that manifest, and normalizes it as `live` is. False if there is none that can
 * be read. `applied` borrows `error`. */
bool canon_normalize_last_applied(const Canon *live, Canon *applied, Error *error);

#endif
