#include "src/diff/items.h"

#include "src/write/hash.h"

/* Returns no items if the list is to be labelled by keys and an item has none. */
static Sequence label_list(Arena *arena, const Site *list, bool by_keys) {
    size_t count = list_count(list->value);
    Text *labels = arena_array(arena, count, sizeof(Text));
    Buffer scratch = {0};
    for (size_t i = 0; i < count; i++, scratch.size = 0) {
        Site item = site_item(list, i);
        if (!by_keys) {
            Hash digest = hash_value(&scratch, item.value);
            buffer_put(&scratch, digest.hex);
        } else if (!site_write_keys(&scratch, &item)) {
            count = 0;
            break;
        }
        labels[i] = arena_text(arena, buffer_text(&scratch));
    }
    buffer_free(&scratch);
    return (Sequence){labels, count};
}

ItemLabels item_labels(Arena *arena, const Site *a, const Site *b) {
    ItemLabels keys = {label_list(arena, a, true), label_list(arena, b, true), true};
    if (keys.a.count == list_count(a->value) && keys.b.count == list_count(b->value))
        return keys;
    return (ItemLabels){label_list(arena, a, false), label_list(arena, b, false), false};
}
