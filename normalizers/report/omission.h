/* What a source could not hand over for comparison. A report names each, in every format. */
#ifndef KUBECANON_OMISSION_H
#define KUBECANON_OMISSION_H

#include "normalizers/deployers/origin.h"
#include "normalizers/secrets/edited_text.h"
#include "src/base/memory.h"
#include "src/value/value.h"

#include <stdbool.h>

typedef enum {
    OMISSION_FAILED,    /* an application that cannot be rendered, or a file that cannot be read */
    OMISSION_CHART,     /* a chart that was left unrendered on request */
    OMISSION_EXCLUDED,  /* a repository, a remote base or a source's folder that was, too */
    OMISSION_COMMAND,   /* the command of a target, which may not run */
    OMISSION_UNFETCHED, /* a source that could not be fetched, or may not be; `detail` says why */
    OMISSION_PLUGIN,    /* a plugin or a generator that only the deploy tool can run */
    OMISSION_VARIABLE,  /* a variable whose value only the cluster knows */
    OMISSION_REFUSED,   /* a variable for which Flux applies nothing of the application */
    OMISSION_BRANCH,    /* a branch that only one revision tracks, and that the checkout lacks */
    OMISSION_CHANGE,    /* an edit between two revisions whose effect is unknown */
    OMISSION_REPAIR,    /* an application that only the older revision fails to render */
} OmissionKind;

/* It borrows its strings. Any of them may be NULL, and `cluster` and `application` are spelled as
 * in an Origin. What the other side has of a failed application or an unrendered chart is not
 * reported as added or removed. A failure with a `file` covers that file alone, and one with no
 * `application` the whole cluster. */
typedef struct {
    OmissionKind kind;
    const char *cluster, *application, *file;
    const char *detail;       /* the error's message, the chart's name or the variable's name */
    bool covers_nothing;      /* the other side lacks the same objects */
    const Value *object;      /* what identifies the one object that a failure covers, or NULL */
    const Value *declaration; /* of the application, or NULL */
    bool is_untouched;      /* it fails alike in both revisions, and none of its inputs is edited */
    bool is_new;            /* the change brings it about, even if it alters none of the objects */
    const EditedFile *edit; /* of a change, or NULL */
    bool is_shown_by_any_change; /* it changes an object, which may still compare equal */
    ShownNames shown;            /* of one that rendering found */
} Omission;

static inline ShownNames omission_names(const Omission *omission) {
    return omission->shown.application ? omission->shown
                                       : (ShownNames){omission->cluster, omission->application};
}

/* Whether it counts as a change between two revisions. */
static inline bool omission_is_change(const Omission *omission) {
    return omission->kind == OMISSION_CHANGE || omission->kind == OMISSION_REPAIR;
}

/* All zero is empty, and its owner frees `items`. */
typedef VECTOR(Omission) OmissionList;

#endif
