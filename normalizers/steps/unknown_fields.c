/* A field that the schema lacks is usually a mistake. This normalizer leaves it in place, and has
 * `explain` point at it.
 */
#include "normalizers/canon/list.h"
#include "normalizers/canon/release.h"

static void remark_on_unknown(Canon *canon, const Site *site) {
    if (release_drops(canon, site))
        canon_remark(canon, site, "the schema has no such field, so the server will drop it");
}

const Normalizer unknown_fields_normalizer = {
    .name = "unknown-fields",
    .summary = "changes nothing, but has explain name the fields that the server will drop",
    .shapes_apply_form = true,
    .visit = remark_on_unknown,
};
