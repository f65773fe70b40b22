#include "normalizers/rules/adjustment.h"

#include "src/read/json.h"
#include "src/value/quantity.h"

bool adjustment_same_amount(const Value *a, const Value *b) {
    Buffer first = {0};
    Buffer second = {0};
    bool same = a && b && quantity_respell(&first, a, true) && quantity_respell(&second, b, true) &&
                text_equal(buffer_text(&first), buffer_text(&second));
    buffer_free(&first);
    buffer_free(&second);
    return same;
}

static const Site *above(const Site *site, unsigned steps) {
    for (; site && steps; steps--)
        site = site->parent;
    return site;
}

/* `half` is the record's input or its output. */
static const Value *recorded_amount(const Value *half, const Site *amount) {
    const Site *container = above(amount, 3);
    if (!container || !container->parent)
        return NULL;
    const Value *entries = map_find(half, container->parent->key);
    for (size_t i = 0; i < list_count(entries); i++)
        if (text_equal(map_text(entries->items[i], "name"), map_text(container->value, "name")))
            return map_find(map_find(entries->items[i], amount->parent->key), amount->key);
    return NULL;
}

bool adjustment_explains(Arena *arena, Text record, const Site *site, const Value **asked) {
    Error unused;
    const Value *parsed =
        json_parse(&(Parse){.arena = arena, .error = &unused}, record, (Location){"", 1, 1}, NULL);
    *asked = recorded_amount(map_get(parsed, "input"), site);
    return adjustment_same_amount(site->value, recorded_amount(map_get(parsed, "output"), site));
}
