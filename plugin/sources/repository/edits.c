/* git names the files that may differ, and their content decides. */
#include "plugin/sources/repository/edits.h"

#include "plugin/sources/repository/submodules.h"
#include "src/base/words.h"

#include <stdlib.h>

typedef struct {
    Edits *edits;
    Checkout *checkout;
    Snapshot *const *snapshots;
    Error *error;
} Search;

Text edit_text(const Edit *edit, size_t revision, Arena *arena) {
    Error error;
    Text text;
    EntryType type = snapshot_peek(edit->snapshots[revision], edit->path).type;
    if (edit->is_absent_submodule && type == ENTRY_FOLDER)
        return arena_format(arena, "(the %s commit of a submodule that is not checked out)\n",
                            revision == OLDER ? "old" : "new");
    if (type != ENTRY_FILE)
        return (Text){0};
    if (snapshot_read(edit->snapshots[revision], edit->path, arena, &text, &error))
        return text;
    return arena_format(arena, "(the %s file cannot be read: %s)\n",
                        revision == OLDER ? "old" : "new", error.message);
}

/* A file that only one revision has is not read, since an untracked one may be large. */
static bool differs(const Edit *edit) {
    EntryType older = snapshot_peek(edit->snapshots[OLDER], edit->path).type;
    if (older != snapshot_peek(edit->snapshots[NEWER], edit->path).type)
        return true;
    Arena arena = {0};
    bool is_same = older != ENTRY_FOLDER &&
                   text_equal(edit_text(edit, OLDER, &arena), edit_text(edit, NEWER, &arena));
    arena_free(&arena);
    return !is_same;
}

static Text location_in(const Search *search, Text path) {
    return arena_format(&search->edits->arena, "%s/%.*s", checkout_folder(search->checkout),
                        TEXT_ARGS(path));
}

static void consider(const Search *search, Text path) {
    Edits *edits = search->edits;
    Text location = location_in(search, path);
    Edit edit = {edits->list.count, location.data, location.data + location.size - path.size,
                 .snapshots = {search->snapshots[OLDER], search->snapshots[NEWER]}};
    for (size_t i = 0; i < REVISION_COUNT; i++)
        edit.is_absent_submodule |=
            snapshot_peek(edit.snapshots[i], edit.path).type == ENTRY_FOLDER &&
            submodule_is_absent(edit.snapshots[i], edit.path, &edits->arena);
    if (table_get(&edits->by_location, location) || !(edit.is_absent_submodule || differs(&edit)))
        return;
    edit.name = snapshot_name(edit.snapshots[NEWER], edit.path, &edits->arena);
    Edit *kept = VECTOR_PUSH(edits->list) = ARENA_NEW(&edits->arena, Edit);
    *kept = edit;
    table_put(&edits->by_location, location, kept);
}

static bool consider_listed(const Search *search, const char *const *arguments, bool are_private) {
    Text paths = {0};
    if (!checkout_ask(search->checkout, arguments, &paths, search->error))
        return false;
    while (paths.size) {
        Text path = path_without_slash(text_split(&paths, '\0'));
        consider(search, path);
        Edit *edit = table_get(&search->edits->by_location, location_in(search, path));
        if (edit)
            edit->is_private |= are_private;
    }
    return true;
}

/* git would run a file's filter to see whether it changed, so each filter is turned off. */
static bool consider_tracked(const Search *search, const char *base) {
    Arena *arena = &search->edits->arena;
    Text settings = {0};
    if (!checkout_ask(search->checkout,
                      (const char *[]){"config", "-z", "--list", "--name-only", NULL}, &settings,
                      search->error))
        return false;
    Words arguments = {0};
    while (settings.size) {
        Text name = text_split(&settings, '\0');
        if (text_starts(name, "filter."))
            words_append(&arguments,
                         (const char *[]){"-c", arena_format(arena, "%s=", name.data).data, NULL});
    }
    words_append(&arguments, (const char *[]){"diff-index", "-z", "--name-only", "--no-renames",
                                              "--ignore-submodules=dirty", base, "--", NULL});
    VECTOR_PUSH(arguments) = NULL;
    bool ok = consider_listed(search, arguments.items, false);
    free(arguments.items);
    return ok;
}

static bool mark_filtered(const Search *search) {
    static const char *const arguments[] = {"ls-files", "-z", ":(exclude,attr:!filter)", NULL};
    Text paths = {0};
    bool ok = checkout_ask(search->checkout, arguments, &paths, search->error);
    while (ok && paths.size) {
        Text location = location_in(search, text_split(&paths, '\0'));
        Edit *edit = table_get(&search->edits->by_location, location);
        if (edit)
            edit->is_private = true;
    }
    return ok;
}

static WalkStep consider_entry(void *context, const char *path, EntryType type) {
    if (type == ENTRY_FILE)
        consider(context, text_of(path));
    return WALK_ON;
}

/* A submodule whose commit git lacks is an error only where something reads it. */
static void consider_submodules(Search *search, Snapshot *snapshot) {
    const Value *paths = submodules_list(snapshot, &search->edits->arena);
    Error unused;
    for (size_t i = 0; i < paths->count; i++)
        snapshot_walk(snapshot, value_text(paths->items[i]).data, consider_entry, search, &unused);
}

bool edits_add(Edits *edits, Checkout *checkout, Snapshot *const snapshots[REVISION_COUNT],
               Error *error) {
    static const char *const untracked[] = {"ls-files", "-z", "--others", "--exclude-standard",
                                            NULL};
    Search search = {edits, checkout, snapshots, error};
    const char *older = snapshot_git_tree(snapshots[OLDER]);
    const char *newer = snapshot_git_tree(snapshots[NEWER]);
    const char *trees[] = {
        "diff-tree", "-r",  "-z", "--name-only", "--no-renames", "--ignore-submodules=dirty",
        older,       newer, "--", NULL};
    for (size_t i = 0; i < REVISION_COUNT; i++)
        consider_submodules(&search, snapshots[i]);
    if (newer)
        return consider_listed(&search, trees, false);
    return consider_tracked(&search, older) && consider_listed(&search, untracked, true) &&
           (!edits->list.count || mark_filtered(&search));
}

void edits_free(Edits *edits) {
    free(edits->list.items);
    table_free(&edits->by_location);
    arena_free(&edits->arena);
}
