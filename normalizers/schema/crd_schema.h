/* Turns a CRD's OpenAPI schema into the form that the walker reads. */
#ifndef KUBECANON_CRD_SCHEMA_H
#define KUBECANON_CRD_SCHEMA_H

#include "src/schema/site.h"

/* The schema of a value of which nothing is known, not even that it is free-form. */
extern const Schema crd_opaque;
/* The schemas of scalars that a pattern or a format shows to have several spellings. */
extern const Schema crd_quantity, crd_duration;

/* A list of names as Schema.keys holds them, in `arena`. */
const char *const *crd_schema_keys(Arena *arena, const Value *names);

/* Compiles the root of an object into `arena`, and borrows nothing. `open_api` may be NULL. Unless
 * the server `prunes`, fields that the schema lacks are stored too. `stored` is the schema of
 * another version that objects are stored in with the same layout, or NULL. */
Field crd_schema_compile(Arena *arena, const Value *open_api, const Value *stored, bool prunes);

/* The type that the server demands of a value, which is SCHEMA_FREE if nothing is known of it. */
SchemaType crd_schema_declared_type(const Schema *schema);

/* Appends all of a schema that normalizing depends on: no descriptions and no validations. */
void crd_schema_describe(Buffer *out, const Field *field);

#endif
