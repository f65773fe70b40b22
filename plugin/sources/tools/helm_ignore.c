#include "plugin/sources/tools/helm_ignore.h"

#include "plugin/sources/repository/snapshot.h"
#include "src/match/glob.h"

/* Each is for any entry, and then for folders alone. */
struct HelmIgnore {
    Glob paths[2], names[2];
};

static bool add_line(HelmIgnore *ignore, Text line, Arena *arena) {
    Error unused;
    bool is_for_folders = text_ends(line, "/");
    if (!line.size || text_starts(line, "#"))
        return true;
    line.size -= is_for_folders;
    Glob *globs = text_contains(line, "/") ? ignore->paths : ignore->names;
    return !text_starts(line, "!") && !text_contains(line, "**") &&
           glob_add_as(&globs[is_for_folders], GLOB_SEGMENTS,
                       text_from(line, text_starts(line, "/")), arena, &unused);
}

const HelmIgnore *helm_ignore_parse(Text lines, Arena *arena) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    HelmIgnore *ignore = ARENA_NEW(arena, HelmIgnore);
    *ignore = (HelmIgnore){0};
    bool ok = add_line(ignore, text_of("templates/.?*"), arena);
    lines = text_from(lines, text_starts(lines, byte_order_mark) ? strlen(byte_order_mark) : 0);
    while (ok && lines.size)
        ok = add_line(ignore, text_trim(text_split(&lines, '\n')), arena);
    return ok ? ignore : NULL;
}

bool helm_ignore_matches(const HelmIgnore *ignore, Text path, bool is_folder) {
    Text name = path_name(path);
    for (int i = 0; i <= is_folder; i++)
        if (glob_matches(ignore->paths[i], path) || glob_matches(ignore->names[i], name))
            return true;
    return false;
}
