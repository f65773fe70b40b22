#include "plugin/sources/repository/originals.h"

static Text read_near(Originals *originals, const char *path, Text file, Arena *arena) {
    Error error;
    Place place;
    Text text;
    if (!checkouts_locate(originals->checkouts, path, originals->revision, &place, &error))
        return text_of("");
    /* Outside git, a file may go by its absolute path. */
    bool is_absolute = !place.is_in_git && text_starts(file, "/");
    Snapshot *snapshot = is_absolute ? checkouts_file_system(originals->checkouts) : place.snapshot;
    const char *inside = snapshot_join(arena, "", file, &error);
    return inside && snapshot_read(snapshot, inside, arena, &text, &error) ? text : text_of("");
}

Text originals_read(Originals *originals, const char *file, Arena *arena) {
    Error error;
    Text found = text_of("");
    if (!originals->checkouts &&
        !checkouts_open(&originals->checkouts, (Strings){0}, (Strings){0}, false, &error))
        return found;
    for (size_t i = 0; i < originals->paths.count; i++) {
        Text text = read_near(originals, originals->paths.items[i], text_of(file), arena);
        if (found.size && text.size && !text_equal(found, text))
            return text_of("");
        found = text.size ? text : found;
    }
    return found;
}

void originals_free(Originals *originals) {
    if (originals->checkouts)
        checkouts_free(originals->checkouts);
    originals->checkouts = NULL;
}
