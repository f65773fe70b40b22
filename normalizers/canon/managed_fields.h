/* Follows one entry of managedFields through an object. */
#ifndef KUBECANON_MANAGED_FIELDS_H
#define KUBECANON_MANAGED_FIELDS_H

#include "normalizers/canon/marks.h"
#include "src/value/value.h"

/* A value that the entry's field set leads to. */
typedef struct {
    Value *value;
    const Value *counterpart; /* the same place in a second object, or NULL */
    bool is_owned;            /* the manager owns the value itself */
    bool has_owned_parts;
} ManagedValue;

typedef void ManagedValueVisitor(void *context, const ManagedValue *managed);

/* The entry's fieldsV1, parsed into `arena` if a FieldFilter left it as text; or NULL. */
const Value *managed_field_set(Arena *arena, const Value *entry);

/* Visits each value that the set leads to, and gives MARK_KEY to the keys of the list items on the
 * way. `counterpart` may be NULL. */
void managed_fields_visit(Arena *arena, const Value *set, Value *object, const Value *counterpart,
                          ManagedValueVisitor *visitor, void *context);

#endif
