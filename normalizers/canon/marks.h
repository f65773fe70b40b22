/* What the normalizers note in Value.marks for a later pass. A mark is no part of the value. */
#ifndef KUBECANON_MARKS_H
#define KUBECANON_MARKS_H

#include "src/value/value.h"

typedef enum {
    MARK_KEEP = FIRST_FREE_MARK << 0,       /* nothing at or under it is normalized */
    MARK_SEARCHED = FIRST_FREE_MARK << 1,   /* an ignore rule's path led inside it */
    MARK_CLIENT = FIRST_FREE_MARK << 2,     /* owned by a manager that is no controller */
    MARK_CONTROLLER = FIRST_FREE_MARK << 3, /* owned by a controller */
    MARK_TRUSTED = FIRST_FREE_MARK << 4,    /* owned by a manager whose fields a rule ignores */
    MARK_GRANULAR = FIRST_FREE_MARK << 5,   /* its parts have owners of their own */
    MARK_KEY = FIRST_FREE_MARK << 6,        /* identifies the list item that it is a member of */
    MARK_ASSIGNED = FIRST_FREE_MARK
                    << 7,               /* the cluster fills in this field if a manifest omits it */
    MARK_CHOSEN = FIRST_FREE_MARK << 8, /* MARK_ASSIGNED, but a client is known to have set it */
    MARK_UNTRUSTED = FIRST_FREE_MARK << 9, /* owned by a client whose fields no rule ignores */
} ValueMark;

#endif
