#include "normalizers/canon/crds.h"
#include "normalizers/canon/list.h"
#include "normalizers/schema/crd_schema.h"
#include "src/value/quantity.h"

static void respell_quantity(Canon *canon, const Site *site) {
    if (!site_is(site, SCHEMA_QUANTITY) || !crd_schema_type_counts(canon->policy, site))
        return;
    Buffer spelled = {0};
    if (quantity_respell(&spelled, site->value, site_has_flag(site, ROUNDS_TO_MILLI)) &&
        !text_equal(buffer_text(&spelled), value_text(site->value)))
        canon_set(canon, site, value_new_string(canon->arena, buffer_text(&spelled)),
                  "the same amount");
    buffer_free(&spelled);
}

const Normalizer quantities_normalizer = {
    .name = "quantities",
    .summary = "gives each amount one spelling, so that 1000m is 1 and 1024Mi is 1Gi",
    .visit = respell_quantity,
};
