/* Values that the server decodes and encodes again. What it would refuse stays as it is. */
#include "normalizers/canon/crds.h"
#include "normalizers/canon/list.h"
#include "normalizers/schema/crd_schema.h"
#include "src/scalar/base64.h"
#include "src/scalar/duration.h"
#include "src/scalar/timestamp.h"

static bool respell_base64(Buffer *out, Text text) {
    Buffer bytes = {0};
    bool valid = base64_decode(&bytes, text);
    if (valid)
        base64_encode(out, buffer_text(&bytes));
    buffer_free(&bytes);
    return valid;
}

static void respell_string(Canon *canon, const Site *site, SchemaType type) {
    Text text = value_text(site->value);
    Buffer spelled = {0};
    bool valid = type == SCHEMA_BYTES      ? respell_base64(&spelled, text)
                 : type == SCHEMA_DURATION ? duration_respell(&spelled, text)
                                           : timestamp_respell(&spelled, text, type != SCHEMA_TIME);
    if (valid && !text_equal(buffer_text(&spelled), text))
        canon_set(canon, site, value_new_string(canon->arena, buffer_text(&spelled)),
                  "as the server writes it");
    buffer_free(&spelled);
}

static void round_to_double(Canon *canon, const Site *site) {
    Value *stored = value_new_number(canon->arena, (double)site->value->integer);
    if (!value_equal(stored, site->value))
        canon_set(canon, site, stored, "the server stores it as a double");
}

static void respell(Canon *canon, const Site *site) {
    if (!site->field)
        return;
    SchemaType type = site_schema(site)->type;
    bool is_encoded = type == SCHEMA_BYTES || type == SCHEMA_TIME || type == SCHEMA_MICRO_TIME ||
                      type == SCHEMA_DURATION;
    if (is_encoded && site->value->type == VALUE_STRING &&
        crd_schema_type_counts(canon->policy, site))
        respell_string(canon, site, type);
    else if (type == SCHEMA_NUMBER && site->value->type == VALUE_INT)
        round_to_double(canon, site);
}

const Normalizer spelling_normalizer = {
    .name = "spelling",
    .summary = "writes base64, times, durations and doubles as the server does",
    .visit = respell,
};
