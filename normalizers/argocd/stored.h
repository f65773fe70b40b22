/* What Go's types and the API server make of a manifest. The normalizers undo these things, and the
 * model of Argo CD has to do them. Each function takes a Canon that open_as_written opened. */
#ifndef KUBECANON_ARGOCD_STORED_H
#define KUBECANON_ARGOCD_STORED_H

#include "normalizers/canon/canon.h"

/* canon_open under PROFILE_COMPARE, so that a pack's schema stands in for a CRD, but with no
 * normalizer to run. */
void open_as_written(Canon *canon, const Policy *policy, Arena *arena, Value *object, Error *error);

/* Whether Argo CD has a Go type for the kind. CRDs and APIServices are built in, but it has none.
 */
bool has_go_type(const Canon *canon);

/* A Role or a ClusterRole, whose `rules` Go writes as null when there are none. */
bool is_role(const Canon *canon);

/* Whether this is the status of a built-in object, which the schema does not describe. */
bool is_builtin_status(const Site *site);

/* Whether the value is of a type that its field takes. Null always is. */
bool has_its_type(const Site *site);

/* Whether Go decodes the value: no field is unknown, and no value of the wrong type. A field that
 * `live` has too is newer than the schema, and counts as known. */
bool is_decodable(const Site *site, const Site *live);

typedef enum { UNKNOWN_FIELDS_STAY, UNKNOWN_FIELDS_GO } UnknownFields;

/* Decodes and encodes what is under `site`: values get their one spelling, and empty ones go. */
void round_trip(Canon *canon, const Site *site, UnknownFields unknown);
/* Gives one quantity, time or the like the spelling that a round trip would. */
void respell_scalar(Canon *canon, const Site *site);
/* Whether Go writes null for this member when it is not set. */
bool is_written_as_null(const Site *site);
/* Whether a round trip leaves this member out of its struct. */
bool is_left_out(const Site *site);

typedef enum {
    FILL_DEFAULTS = 1 << 0,
    FILL_ZEROS = 1 << 1, /* of the fields that Go always writes */
} Filling;

/* Adds absent members at and under `site`. `filling` has Filling bits. */
void fill_in(Canon *canon, const Site *site, unsigned filling);

/* Adds, at and under `site`, what the server always writes and no defaulting function does. */
void fill_always_written(Canon *canon, const Site *site);

/* Runs Kubernetes' defaulting functions, as Argo CD does for the kinds that it has a type for. */
void apply_defaults(Canon *canon);

/* Does to the whole object what the server does before it stores it, short of admission. */
void store_as_server(Canon *canon, UnknownFields unknown);

/* Gives a StatefulSet's claim templates the apiVersion and kind that the server gives them. */
void name_claim_templates(Canon *canon);

#endif
