/* The server's decoder names no field, or no item of a list. So the server is sent one part of the
 * object after another, and the search goes down into the first that it cannot read. */
#include "normalizers/admission/trial/entry.h"

typedef struct {
    Trial *trial;
    Value *probe; /* holds the part that is tried, and those before it */
    Text namespace;
    Text message;
} Search;

static bool is_unreadable(Search *search) {
    Arena *arena = &search->trial->arena;
    Value *sent = value_copy(arena, search->probe);
    if (search->namespace.size)
        map_put_text(arena, map_ensure(arena, sent, "metadata"), "namespace", search->namespace);
    ServerReply reply = trial_call(search->trial, (ServerCall){CALL_CREATE, sent, .is_dry = true});
    Text message = map_text(reply.body, "message");
    if (reply.status != HTTP_BAD_REQUEST || !text_contains(message, "cannot be handled as"))
        return false;
    search->message = message;
    return true;
}

static Value *child_of(const Value *whole, size_t index) {
    return whole->type == VALUE_MAP ? whole->members[index].value : whole->items[index];
}

/* Has `holder` hold `child` in the place that `index` names in `whole`. */
static void put(Arena *arena, Value *holder, const Value *whole, size_t index, Value *child) {
    if (whole->type == VALUE_MAP) {
        map_put(arena, holder, whole->members[index].key, child);
    } else {
        holder->count = 0;
        list_append(arena, holder, child);
    }
}

static Text path_to(Arena *arena, Text path, const Value *whole, size_t index) {
    if (whole->type == VALUE_LIST)
        return arena_format(arena, "%s[%zu]", path.data, index);
    const char *key = whole->members[index].key.data;
    return arena_format(arena, strpbrk(key, ".[") ? "%s[%s]" : "%s.%s", path.data, key);
}

/* `holder` stands for `whole` in the probe. A part that is unreadable even when empty is itself at
 * fault. */
static Text descend(Search *search, Value *holder, const Value *whole, Text path) {
    Arena *arena = &search->trial->arena;
    for (size_t i = 0; i < whole->count; i++) {
        Value *child = child_of(whole, i);
        put(arena, holder, whole, i, child);
        if (!is_unreadable(search))
            continue;
        path = path_to(arena, path, whole, i);
        if (child->type < VALUE_LIST)
            return path;
        Value *empty = value_new(arena, child->type);
        put(arena, holder, whole, i, empty);
        return is_unreadable(search) ? path : descend(search, empty, child, path);
    }
    return path;
}

Text unreadable_field(Trial *trial, const Value *object, Text *message) {
    Search search = {trial, value_copy(&trial->arena, object), manifest_namespace(object),
                     *message};
    if (!is_unreadable(&search))
        return text_of("");
    search.probe = object_reference(&trial->arena, map_text(object, "apiVersion"),
                                    map_text(object, "kind"), text_of(""), manifest_name(object));
    Text path = descend(&search, search.probe, object, text_of(""));
    *message = search.message;
    return path;
}
