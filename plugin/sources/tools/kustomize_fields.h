/* The fields in which a kustomization names files, and how kustomize finds a field. */
#ifndef KUBECANON_KUSTOMIZE_FIELDS_H
#define KUBECANON_KUSTOMIZE_FIELDS_H

#include "src/base/memory.h"
#include "src/value/value.h"

typedef enum {
    REFERENCE_RESOURCE, /* a file, or a folder with a kustomization */
    REFERENCE_COMPONENT,
    REFERENCE_PLUGIN, /* a resource or inline YAML, which configures built-in plugins */
    REFERENCE_FILE,
    REFERENCE_PATCH,      /* a file or inline YAML */
    REFERENCE_KEYED_FILE, /* [KEY=]FILE */
    REFERENCE_ENV_FILE,
} ReferenceType;

typedef struct {
    const char *keys; /* joined by dots; a list on the way stands for each of its items */
    ReferenceType type;
} ReferenceField;

/* Those of a kustomization, and of a built-in plugin's configuration. Each ends in all zeros. */
extern const ReferenceField kustomization_fields[];
extern const ReferenceField kustomize_plugin_fields[];

/* It borrows the values, and its owner frees `items`. */
typedef VECTOR(Value *) FieldValues;

/* Adds what is set at `keys`, which are written as in a ReferenceField. */
void kustomize_field_values(Value *value, Text keys, FieldValues *found);
/* Whether any string at `keys` matches `test`; with no test, whether anything is there. */
bool kustomize_field_has(Value *document, const char *keys, bool (*test)(Text text));

#endif
