#include "normalizers/canon/list.h"

static void sort_unordered(Canon *canon, const Site *site) {
    if (site_has_flag(site, UNORDERED))
        canon_sort(canon, site, "its order has no effect");
}

const Normalizer list_order_normalizer = {
    .name = "list-order",
    .summary = "sorts the few lists whose order is known to have no effect",
    .visit = sort_unordered,
};
