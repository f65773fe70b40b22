#include "plugin/sources/tools/selection.h"

bool selection_compile(Selection *selection, const SourceOptions *options, Error *error) {
    Arena *arena = &selection->arena;
    for (size_t i = 0; i < options->applications.count; i++)
        if (!glob_add_as(&selection->applications, GLOB_PATHS,
                         text_of(options->applications.items[i]), arena, error))
            return fail_within(error, "--app");
    for (size_t i = 0; i < options->excluded.count; i++) {
        Text pattern = text_of(options->excluded.items[i]);
        pattern = text_from(pattern, text_starts(pattern, "./") ? 2 : 0);
        pattern.size -= text_ends(pattern, "/");
        if (!glob_add_as(&selection->excluded, GLOB_PATHS, pattern, arena, error))
            return fail_within(error, "--exclude");
    }
    return true;
}

static bool matches_an_end(Glob glob, Text path) {
    for (; path.size; text_split(&path, '/'))
        if (glob_matches(glob, path))
            return true;
    return false;
}

bool selection_has_application(const Selection *selection, const char *name) {
    return !selection->applications.choices ||
           matches_an_end(selection->applications, text_of(name));
}

bool selection_excludes(const Selection *selection, const char *path, size_t fixed) {
    size_t size = selection->excluded.choices ? strlen(path) : 0;
    for (size_t end = fixed + 1; end <= size; end++)
        if ((end == size || path[end] == '/') &&
            matches_an_end(selection->excluded, (Text){path, end}))
            return true;
    return false;
}
