/* One rule, as the engine holds it. */
#ifndef KUBECANON_RULE_H
#define KUBECANON_RULE_H

#include "normalizers/canon/normalizer.h"
#include "normalizers/rules/meaning.h"
#include "src/jq/query.h"

#include <stdatomic.h>

typedef struct Pattern Pattern;
typedef struct RuleType RuleType;
typedef struct Template Template;

/* The ways in which an update can touch a field. */
typedef enum {
    UPDATE_ADD = 1 << 0,
    UPDATE_CHANGE = 1 << 1,
    UPDATE_REMOVE = 1 << 2,
    UPDATE_DOWNGRADE = 1 << 3,
    UPDATE_ANY = UPDATE_ADD | UPDATE_CHANGE | UPDATE_REMOVE,
} Update;

/* When a value that is not git's comes into an object. */
typedef enum {
    ADDED_AT_ANY_TIME,      /* also as part of the apply, so ownership tells nothing */
    ADDED_LATER,            /* by someone other than the deploy tool */
    ADDED_OVER_PLACEHOLDER, /* at any time, and git may hold a placeholder for it */
} Addition;

/* A value of git's, and what a controller turns it into. */
typedef struct Overwrite {
    const struct Overwrite *next;
    const Pattern *git, *live;
} Overwrite;

/* A path, and what a rule says about it. The rule's key decides which other members are in use. */
typedef struct Clause {
    const struct Clause *next;
    const Rule *rule;
    Path path;
    Queries *queries;         /* that holds `query` */
    size_t query;             /* jqPathExpressions, in place of `path` */
    const Value *value;       /* defaults */
    const Template *template; /* derivedDefaults, write, adjusted */
    const RuleType *type;     /* types */
    bool through_lists;       /* types from Argo CD, whose paths leave out every `[]` */
    unsigned refused;         /* immutable, refuse: Update bits */
    Path target;              /* move */
    Addition addition;        /* added, addedLater, placeholders */
    const Pattern *patterns;  /* an addition, when, unless, filled, appended; NULL for any value */
    const Overwrite *overwrites; /* overwritten */
} Clause;

/* What a user's rule has met so far. */
typedef struct {
    atomic_bool object, field;
} Matches;

/* Lives in an arena, and only `matches` ever changes. */
struct Rule {
    const Rule *next;
    const char *author; /* the pack's name, or FILE:LINE */
    const Value *source;
    Matches *matches;      /* NULL in a pack */
    const Pack *pack;      /* NULL for the user's */
    unsigned hash_version; /* the first that it holds in */
    LackedBy lacked_by;    /* if the hashes of the objects that it selects were corrected */

    Glob group, kind, versions;
    Text name, namespace;
    const Clause *when, *unless;
    bool without_crd;

    const Kind *stand_in;     /* for the kind's CRD: scope, storesStatus and schema */
    Text convert_to, same_as; /* each an apiVersion */
    const Clause *moves, *writes;
    const Clause *keep, *keep_empty;
    const Clause *pointers, *queries, *ignore, *additions;
    const Clause *types, *defaults;

    const Clause *adjusted, *resolved, *filled, *appended, *overwritten, *omitted, *authored;
    Glob written_by;    /* narrows `filled`, `appended` and `overwritten` */
    Glob also_by;       /* who may write its values besides controllers */
    bool unless_edited; /* narrows `added`, `addedLater` and `placeholders` */
    bool generated;
    bool unless_deployed; /* narrows `generated` */
    const Clause *refusals;
    const Value *ignored_managers;
    Glob controllers;

    const Clause *meanings[MEANING_COUNT];
    Text loss;
    bool is_guard;
};

#define FOR_EACH_CLAUSE(clause, first)                                                             \
    for (const Clause *(clause) = (first); (clause); (clause) = (clause)->next)

static inline bool rule_ignores(const Rule *rule) {
    return rule->pointers || rule->queries || rule->ignore;
}

/* Whether the rule may edit the object. A pack tells what an operator does, not the API server. */
static inline bool rule_edits(const Rule *rule, const Canon *canon) {
    return !rule->pack || !canon->policy->profile->is_as_stored;
}

static inline void rule_note_match(const Rule *rule) {
    if (rule->matches && !atomic_load(&rule->matches->field))
        atomic_store(&rule->matches->field, true);
}

#endif
