#include "src/match/ignore_list.h"

#include "src/match/glob.h"

struct IgnoreLine {
    const IgnoreLine *previous;
    Text folder;         /* with its final slash */
    Glob glob;           /* for paths relative to that */
    const char *literal; /* which every match holds; most paths are told apart by it alone */
    bool negated, only_folders;
};

static Text without_line_end(Text line) {
    line.size -= text_ends(line, "\r");
    while (text_ends(line, " ") && !text_ends(line, "\\ "))
        line.size--;
    return line;
}

/* The longest run of plain characters before any class or escape. */
static Text longest_literal(Text pattern) {
    Text longest = {"", 0};
    for (size_t i = 0, start = 0; i < pattern.size && !strchr("[\\", pattern.data[i]); i++) {
        if (strchr("*?/", pattern.data[i]))
            start = i + 1;
        else if (i + 1 - start > longest.size)
            longest = (Text){pattern.data + start, i + 1 - start};
    }
    return longest;
}

static void add_line(IgnoreList *list, Text folder, Text pattern, Arena *arena) {
    IgnoreLine *line = ARENA_NEW(arena, IgnoreLine);
    *line = (IgnoreLine){list->last, folder, .negated = text_starts(pattern, "!"),
                         .only_folders = text_ends(pattern, "/")};
    pattern.size -= line->only_folders;
    pattern = text_from(pattern, line->negated);
    if (text_contains(pattern, "/"))
        pattern = text_from(pattern, text_starts(pattern, "/"));
    else
        pattern = arena_format(arena, "**/%.*s", TEXT_ARGS(pattern));
    line->literal = arena_text(arena, longest_literal(pattern)).data;
    Error malformed;
    if (glob_add_as(&line->glob, GLOB_GITIGNORE, pattern, arena, &malformed))
        list->last = line;
}

void ignore_list_add(IgnoreList *list, Text folder, Text lines, Arena *arena) {
    folder = arena_format(arena, "%.*s%s", TEXT_ARGS(folder), folder.size ? "/" : "");
    while (lines.size) {
        Text line = without_line_end(text_split(&lines, '\n'));
        if (line.size && !text_starts(line, "#"))
            add_line(list, folder, line, arena);
    }
}

static bool line_matches(const IgnoreLine *line, Text path, bool is_folder) {
    if (!text_starts(path, line->folder.data) || !text_contains(path, line->literal))
        return false;
    path = text_from(path, line->folder.size);
    for (size_t size = 1; size < path.size; size++)
        if (path.data[size] == '/' && glob_matches(line->glob, (Text){path.data, size}))
            return true;
    return (is_folder || !line->only_folders) && glob_matches(line->glob, path);
}

bool ignore_list_matches(IgnoreList list, Text path, bool is_folder) {
    for (const IgnoreLine *line = list.last; line; line = line->previous)
        if (line_matches(line, path, is_folder))
            return !line->negated;
    return false;
}
