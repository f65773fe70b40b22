#include "plugin/sources/repository/submodules.h"

Value *submodules_list(Snapshot *snapshot, Arena *arena) {
    Value *paths = value_new(arena, VALUE_LIST);
    Error unused;
    Text rest = {0};
    if (!snapshot_read(snapshot_unfiltered(snapshot), ".gitmodules", arena, &rest, &unused))
        return paths;
    while (rest.size) {
        Text value = text_split(&rest, '\n');
        if (!text_is(text_trim(text_split(&value, '=')), "path"))
            continue;
        value = text_trim(value);
        if (value.size > 1 && text_starts(value, "\"") && text_ends(value, "\""))
            value = (Text){value.data + 1, value.size - 2};
        list_append(arena, paths, value_new_string(arena, value));
    }
    return paths;
}

static WalkStep note_entry(void *context, const char *path, EntryType type) {
    (void)path;
    (void)type;
    *(bool *)context = false;
    return WALK_SKIP;
}

bool submodule_is_absent(Snapshot *snapshot, const char *folder, Arena *arena) {
    Error unused;
    bool is_empty = true;
    if (!snapshot_walk(snapshot_unfiltered(snapshot), folder, note_entry, &is_empty, &unused) ||
        !is_empty)
        return false;
    return list_has_text(submodules_list(snapshot, arena), text_of(folder));
}
