/* What the steps of an assessment share. Each reads the drifts and both sides, and adds to the
 * report. */
#ifndef KUBECANON_STAKES_H
#define KUBECANON_STAKES_H

#include "normalizers/compare/describe.h"
#include "normalizers/compare/sides.h"
#include "normalizers/deployers/deployers.h"

/* An object that defines an application, on one side. */
typedef struct {
    const Value *declaration;
    const Origin *parent; /* what deploys the declaration, or NULL */
    const Origin *origin; /* of the application's own objects, or NULL if it was not followed */
    Text scope, key;
    bool has_objects;
} Declared;

typedef struct {
    Table by_key;
    VECTOR(Declared *) all;
} Declarations;

typedef struct {
    const Engine *engine;
    const Sides *sides;
    Report *report;
    Error *error;
    Declarations declared[SIDE_COUNT];
    Table touched;            /* see assessment_touches */
    Table server_words;       /* see server_word_on */
    struct Hearing *hearings; /* all that the server has said */
    Arena arena;              /* until the assessment ends */
} Assessment;

/* The objects of one drift in canonical form. It holds Canons, so it must not move. */
typedef struct {
    Assessment *assessment;
    Drift *drift;
    Arena *arena;
    Policy policies[SIDE_COUNT];
    Canon canons[SIDE_COUNT];
    Pair pair;
    const Value *as_read[SIDE_COUNT]; /* with the deploy tools' marks, which a rule may drop */
    Pause pause;
} Case;

static inline const Side *assessment_side(const Assessment *assessment, SideId side) {
    return side == SIDE_FROM ? &assessment->sides->baseline : &assessment->sides->candidate;
}

/* stakes.c */
/* What stands for the subject's application in its cluster, in the assessment's arena. */
Text assessment_application(Assessment *assessment, Subject subject);
/* Whether the subject's application has a change, or its declaration has. */
bool assessment_touches(Assessment *assessment, Subject subject);
/* What follows an outcome that waits for someone. */
const char *pause_delay(Pause pause);
/* Adds a stake about the case's object, and says so if it waits for someone. */
void case_add_stake(const Case *item, StakeClass class, const char *outcome, Text detail);

/* declarations.c */
void declarations_find(Assessment *assessment, SideId side);
void declarations_free(Declarations *declarations);
/* The application that the origin names, on either side; or NULL. */
const Declared *declared_by_origin(Assessment *assessment, SideId side, const Origin *origin);
/* The application that the object defines, on either side; or NULL. */
const Declared *declared_by_record(Assessment *assessment, SideId side, const ObjectRecord *record,
                                   const Value *object);
/* Whether the objects of an application of the new side were all rendered. */
bool declared_is_rendered(const Assessment *assessment, const Declared *declared);
/* Finds the applications that will be installed anew, miss an edit, or newly wait for ever. */
void assess_declarations(Assessment *assessment);

/* fate.c */
/* Why an object that leaves the old side's `origin` stays in the cluster, or NULL if it does not.
 */
const char *fate_spares(Assessment *assessment, const Origin *origin, const Value *object);
/* Sets the case's pause, and says what applying or pruning its object does. */
void assess_fate(Case *item);

/* server.c */
typedef struct {
    bool is_final; /* no guess about the object counts */
    bool refuses, recreates;
    const char *loss; /* what making the object anew loses, or NULL; its case sets that */
    Pause pause;      /* the same */
} ServerWord;

/* Asks the comparison's server, if it has one. */
bool server_ask(Assessment *assessment);
/* All zero unless the server was asked about the subject. The assessment owns it. */
ServerWord *server_word_on(Assessment *assessment, Subject subject);
/* Adds what the server refuses, and what it could not check. It comes after the cases. */
void assess_refusals(Assessment *assessment);

/* access.c, roles.c */
void assess_access(const Case *item);
/* Appends what the new object allows beyond the old one's rules, as phrases like `get on pods`. */
void roles_list_new_permissions(const Case *item, Words *found);

/* findings.c, bumps.c, renames.c */
void assess_findings(Assessment *assessment);
/* It comes after every step that adds a stake, since those decide whether a bump is routine. */
void assess_bumps(Assessment *assessment);
bool assess_renames(Assessment *assessment);

#endif
