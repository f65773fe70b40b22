/* Walks an object beside its schema: unknown fields, wrong types, and nulls that are not sent. */
#include "normalizers/canon/helm_values.h"
#include "normalizers/canon/list.h"
#include "normalizers/canon/release.h"
#include "normalizers/lint/lint.h"
#include "normalizers/schema/crd_schema.h"
#include "src/read/manifest.h"
#include "src/scalar/base64.h"
#include "src/value/quantity.h"

typedef struct {
    LintResult *result;
    const LintedObject *object;
    const Canon *canon;
    Arena *arena;
    bool has_schema; /* from Kubernetes or a CRD; a pack describes only some fields */
    bool sends_nulls;
} FieldWalk;

/* Of a release that is newer than the table, only a near miss is likely to be a mistake. */
static void check_maybe_newer(const FieldWalk *walk, const Site *site) {
    Text fix = lint_fix_spelling(walk->arena, site);
    if (fix.size)
        lint_report(walk->result, walk->object, LINT_UNKNOWN_FIELD, site,
                    arena_format(walk->arena, "no release up to Kubernetes 1.%d has such a field",
                                 NEWEST_RELEASE),
                    fix);
    else
        walk->result->maybe_newer++;
}

static void report_lacking(const FieldWalk *walk, const Site *site, const Field *field) {
    unsigned release = walk->canon->policy->release;
    lint_report(walk->result, walk->object, LINT_UNKNOWN_FIELD, site,
                arena_format(walk->arena,
                             "Kubernetes 1.%u has no such field, so the server will drop it",
                             release),
                release < field->since
                    ? arena_format(walk->arena, "remove it, or upgrade to 1.%u", field->since)
                    : arena_format(walk->arena, "remove it, as 1.%u did", field->until));
}

static void check_unknown(const FieldWalk *walk, const Site *site) {
    bool is_directive = walk->object->is_patch && text_starts(site->key, "$");
    bool is_for_sops = !site->parent->parent && text_is(site->key, "sops");
    if (is_directive || is_for_sops)
        return;
    if (release_may_have(walk->canon->policy, site))
        check_maybe_newer(walk, site);
    else
        lint_report(walk->result, walk->object, LINT_UNKNOWN_FIELD, site,
                    text_of("the schema has no such field, so the server will drop it"),
                    lint_fix_unknown_field(walk->arena, site));
}

static bool is_base64(const Value *value) {
    Buffer bytes = {0};
    bool is_valid = base64_decode(&bytes, value_text(value));
    buffer_free(&bytes);
    return value->type == VALUE_STRING && is_valid;
}

/* Amounts in exabytes are valid, though they may be too large to be given one spelling. */
static bool is_quantity(const Value *value) {
    Buffer spelled = {0};
    bool is_valid = quantity_respell(&spelled, value, false);
    buffer_free(&spelled);
    return is_valid || value->type == VALUE_FLOAT || text_ends(value_text(value), "E") ||
           text_ends(value_text(value), "Ei");
}

static const char *unless(bool fits, const char *wanted) {
    return fits ? NULL : wanted;
}

const char *lint_missed_type(const Schema *schema, const Value *value) {
    ValueType type = value->type;
    switch (crd_schema_declared_type(schema)) {
    case SCHEMA_FREE:
        return NULL;
    case SCHEMA_STRUCT:
    case SCHEMA_MAP:
        return unless(type == VALUE_MAP, "a mapping");
    case SCHEMA_LIST:
        return unless(type == VALUE_LIST, "a list");
    case SCHEMA_INTEGER:
        return unless(type == VALUE_INT, "an integer");
    case SCHEMA_NUMBER:
        return unless(type == VALUE_INT || type == VALUE_FLOAT, "a number");
    case SCHEMA_BOOLEAN:
        return unless(type == VALUE_BOOL, "true or false");
    case SCHEMA_INT_OR_STRING:
        return unless(type == VALUE_INT || type == VALUE_STRING, "an integer or a string");
    case SCHEMA_QUANTITY:
        return unless(is_quantity(value), "a quantity such as 500m or 1Gi");
    case SCHEMA_BYTES:
        return unless(is_base64(value), "base64");
    default:
        return unless(type == VALUE_STRING, "a string");
    }
}

/* Flux fills in the one and SOPS the other before the server sees them. */
static bool is_placeholder(const Value *value) {
    return text_contains(value_text(value), "${") || text_starts(value_text(value), "ENC[");
}

/* In a CRD, a few keywords take a boolean or a list in place of a schema. */
static bool stands_for_schema(const Site *site) {
    const char *name = site_schema(site)->name;
    return name && text_contains(text_of(name), "JSONSchemaProps") &&
           (site->value->type == VALUE_BOOL || site->value->type == VALUE_LIST);
}

static Text fix_for_type(Arena *arena, const Site *site, const char *wanted) {
    const Site *parent = site->parent;
    if (site->value->type < VALUE_STRING && strcmp(wanted, "a string") == 0)
        return text_of("put it in quotes");
    if (site_is(parent, SCHEMA_MAP) && text_is(site->key, "matchLabels"))
        return text_of("write the labels without `matchLabels`");
    if (site_is(site, SCHEMA_BYTES) && text_is(parent->key, "data") &&
        manifest_is_core(site_root(site)->value, "Secret"))
        return text_of("encode it, or move it to .stringData");
    return arena_format(arena, "make it %s", wanted);
}

static bool is_text_to_kustomize(const LintedObject *object, const Site *site) {
    return site->value->type == VALUE_BOOL && object->is_listed && !object->application.size &&
           !lint_missed_type(site_schema(site), CONST_STRING("on")) &&
           source_lines_has_old_boolean(object->location.file, site->value);
}

static bool check_type(const FieldWalk *walk, const Site *site) {
    const Value *value = site->value;
    const char *wanted = lint_missed_type(site_schema(site), value);
    if (!wanted || is_placeholder(value) || stands_for_schema(site) ||
        is_text_to_kustomize(walk->object, site))
        return true;
    const char *found = value_type_name(value);
    if (value->type == VALUE_STRING && site_is(site, SCHEMA_BYTES))
        found = "not base64";
    else if (value->type == VALUE_STRING && site_is(site, SCHEMA_QUANTITY))
        found = "not a quantity";
    lint_report(walk->result, walk->object, LINT_WRONG_TYPE, site,
                arena_format(walk->arena, "it is %s, so the server will refuse the object", found),
                fix_for_type(walk->arena, site, wanted));
    return false;
}

/* Go writes a time that is not set as null, and nobody means anything by it. Nor do they in a field
 * that merely allows null, unless it would get a default instead. */
static void check_null(const FieldWalk *walk, const Site *site) {
    bool is_only_allowed = site_has_flag(site, NULLABLE) && !site->field->default_value &&
                           !site_is_inside_free_data(site);
    bool has_meaning = (null_would_be_stored(site) && !is_only_allowed) || helm_values_hold(site);
    if (!walk->sends_nulls && site->key.data && has_meaning &&
        !text_is(site->key, "creationTimestamp"))
        lint_report(walk->result, walk->object, LINT_UNSENT_NULL, site,
                    text_of("null means something here, and a client-side apply will not send it"),
                    text_of("write the value out, remove the key, or use server-side apply"));
}

static void check(const FieldWalk *walk, const Site *site) {
    if (site->value->type == VALUE_NULL) {
        check_null(walk, site);
        return;
    }
    if (site_is_unknown(site) && (walk->has_schema || !site_schema(site->parent)->custom)) {
        check_unknown(walk, site);
        return;
    }
    const Field *lacking = release_lacks(walk->canon, site);
    if (lacking) {
        report_lacking(walk, site, lacking);
        return;
    }
    bool is_typed = site_schema(site) && (walk->has_schema || !site_schema(site)->custom);
    if (is_typed && !check_type(walk, site))
        return;
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (site->parent || !text_is(child.key, "status"))
            check(walk, &child);
    }
}

void lint_fields(LintResult *result, const LintedObject *object, const Canon *canon) {
    FieldWalk walk = {
        .result = result,
        .object = object,
        .canon = canon,
        .arena = &result->report.arena,
        .has_schema = canon->known != NULL,
        .sends_nulls = !lint_is_client_side(object, canon),
    };
    check(&walk, &canon->root);
}
