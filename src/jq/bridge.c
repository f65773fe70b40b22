#include "src/jq/bridge.h"

static jv copy_text(Text text) {
    return jv_string_sized(text.data, (int)text.size);
}

static jv copy_list(const Value *list) {
    jv array = jv_array_sized((int)list->count);
    for (size_t i = 0; i < list->count; i++)
        array = jv_array_append(array, jq_bridge_copy(list->items[i]));
    return array;
}

static jv copy_map(const Value *map) {
    jv object = jv_object();
    for (size_t i = 0; i < map->count; i++)
        object = jv_object_set(object, copy_text(map->members[i].key),
                               jq_bridge_copy(map->members[i].value));
    return object;
}

jv jq_bridge_copy(const Value *value) {
    switch ((ValueType)value->type) {
    case VALUE_NULL:
        break;
    case VALUE_BOOL:
        return jv_bool(value->boolean);
    case VALUE_INT:
        return jv_number((double)value->integer);
    case VALUE_FLOAT:
        return jv_number(value->real);
    case VALUE_STRING:
        return copy_text(value_text(value));
    case VALUE_LIST:
        return copy_list(value);
    case VALUE_MAP:
        return copy_map(value);
    }
    return jv_null();
}

/* What is left of one path. Its steps are keys, indexes, and slices: {"start": 1, "end": null}. */
typedef struct {
    jv steps;
    int next;
    PathVisitor visitor;
} Trail;

/* The items of a list that the slices so far have left. */
typedef struct {
    size_t first, count;
} Window;

static bool trail_ended(Trail trail) {
    return trail.next == jv_array_length(jv_copy(trail.steps));
}

static double from_start(jv number, size_t count) {
    double offset = jv_number_value(number);
    return offset < 0 ? offset + (double)count : offset;
}

static size_t slice_bound(jv slice, const char *name, size_t count, size_t default_bound) {
    jv bound = jv_object_get(jv_copy(slice), jv_string(name));
    double offset =
        jv_get_kind(bound) == JV_KIND_NUMBER ? from_start(bound, count) : (double)default_bound;
    jv_free(bound);
    if (offset >= (double)count)
        return count;
    size_t whole = offset > 0 ? (size_t)offset : 0;
    return whole + (strcmp(name, "end") == 0 && (double)whole < offset); /* an end rounds up */
}

static Window narrow(Window window, jv slice) {
    size_t start = slice_bound(slice, "start", window.count, 0);
    size_t end = slice_bound(slice, "end", window.count, window.count);
    return (Window){window.first + start, end > start ? end - start : 0};
}

static void follow(Trail trail, const Site *site);

static void follow_items(Trail trail, const Site *list, Window window) {
    for (size_t i = 0; i < window.count; i++) {
        Site item = site_item(list, window.first + i);
        follow(trail, &item);
    }
}

static void take_step(Trail trail, const Site *site, Window window) {
    jv step = jv_array_get(jv_copy(trail.steps), trail.next++);
    if (jv_get_kind(step) == JV_KIND_STRING) {
        Text key = {jv_string_value(step), (size_t)jv_string_length_bytes(jv_copy(step))};
        Site member = site_member(site, key);
        follow(trail, &member);
    } else if (jv_get_kind(step) == JV_KIND_NUMBER) {
        double offset = from_start(step, window.count);
        if (offset >= 0 && offset < (double)window.count)
            follow_items(trail, site, (Window){window.first + (size_t)offset, 1});
    } else if (jv_get_kind(step) == JV_KIND_OBJECT && trail_ended(trail)) {
        follow_items(trail, site, narrow(window, step));
    } else if (jv_get_kind(step) == JV_KIND_OBJECT) {
        take_step(trail, site, narrow(window, step));
    }
    jv_free(step);
}

static void follow(Trail trail, const Site *site) {
    if (!site->value)
        return;
    bool picked = trail_ended(trail);
    if (!picked)
        take_step(trail, site, (Window){0, list_count(site->value)});
    trail.visitor.visit(trail.visitor.context, site, picked);
}

void jq_bridge_visit(jv paths, const Site *root, PathVisitor visitor) {
    int count = jv_array_length(jv_copy(paths));
    for (int i = 0; i < count; i++) {
        jv steps = jv_array_get(jv_copy(paths), i);
        if (jv_get_kind(steps) == JV_KIND_ARRAY)
            follow((Trail){steps, 0, visitor}, root);
        jv_free(steps);
    }
}
