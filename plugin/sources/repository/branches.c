#include "plugin/sources/repository/branches.h"

typedef struct {
    Branches *branches;
    const char *folder;
    Arena *arena;
    Error *error;
} Listing;

Text revision_start(const char *revision) {
    return (Text){revision, strcspn(revision, "~^@")};
}

/* A line holds a mark for HEAD, the ref, and the ref that it stands for. */
static bool list_refs(const Listing *listing, const char *filter, Text *lines) {
    const char *arguments[] = {"for-each-ref", "--format=%(HEAD)%(refname) %(symref)",
                               "refs/heads",   "refs/remotes",
                               filter,         NULL};
    Buffer out = {0};
    bool ok = git_run(listing->folder, arguments, &out, listing->error);
    *lines = arena_take(listing->arena, &out);
    return ok;
}

static Text ref_of(Text line) {
    line = text_from(line, 1);
    return text_split(&line, ' ');
}

static Text branch_name(Text ref) {
    size_t dropped = text_starts(ref, "refs/remotes/") ? 3 : 2;
    while (dropped--)
        text_split(&ref, '/');
    return ref;
}

static Branch *branch_of(const Listing *listing, Text ref) {
    return table_get(&listing->branches->by_name, branch_name(ref));
}

static bool is_named(Text ref, Text start) {
    for (; ref.size; text_split(&ref, '/'))
        if (text_equal(ref, start))
            return true;
    return false;
}

static void add_ref(const Listing *listing, Text ref, bool is_head) {
    Branch *branch = branch_of(listing, ref);
    if (!branch)
        table_put(&listing->branches->by_name, branch_name(ref),
                  branch = ARENA_NEW(listing->arena, Branch));
    if (!branch->tip || !text_starts(text_of(branch->tip), "refs/remotes/origin/"))
        branch->tip = arena_text(listing->arena, ref).data;
    branch->is_checked_out |= is_head;
}

/* A commit that no ref names, such as a merge base, stands for the branches that end in it. If it
 * is no part of the default branch, it stands for all that contain it. */
static bool mark_by_commit(const Listing *listing, const char *revision) {
    Text lines = {0};
    Text commit;
    if (!git_find_commit(listing->folder, revision, listing->arena, &commit, listing->error))
        return false;
    if (!commit.size)
        return true; /* this checkout does not know it */
    if (!list_refs(listing, arena_format(listing->arena, "--contains=%s", revision).data, &lines))
        return false;
    bool is_of_default = false;
    for (Text rest = lines; rest.size;) {
        const Branch *branch = branch_of(listing, ref_of(text_split(&rest, '\n')));
        is_of_default |= branch && branch->is_default;
    }
    if (is_of_default &&
        !list_refs(listing, arena_format(listing->arena, "--points-at=%s", revision).data, &lines))
        return false;
    while (lines.size) {
        Branch *branch = branch_of(listing, ref_of(text_split(&lines, '\n')));
        if (branch)
            branch->is_compared = true;
    }
    return true;
}

static bool mark_compared(const Listing *listing, Text lines, const char *revision) {
    Text start = revision_start(revision);
    bool is_head = !start.size || text_is(start, "HEAD");
    bool is_found = false;
    while (lines.size) {
        Text line = text_split(&lines, '\n');
        Branch *branch = branch_of(listing, ref_of(line));
        if (!(is_head ? text_starts(line, "*") : is_named(ref_of(line), start)))
            continue;
        is_found = true;
        if (branch)
            branch->is_compared = true;
    }
    return is_found || mark_by_commit(listing, revision);
}

bool branches_list(Branches *branches, const char *folder, Strings revisions, Arena *arena,
                   Error *error) {
    Listing listing = {branches, folder, arena, error};
    Text lines = {0};
    Text default_ref = {0};
    bool ok = list_refs(&listing, NULL, &lines);
    for (Text rest = lines; ok && rest.size;) {
        Text line = text_split(&rest, '\n');
        Text target = text_from(line, ref_of(line).size + 2);
        if (!target.size)
            add_ref(&listing, ref_of(line), text_starts(line, "*"));
        else if (text_is(ref_of(line), "refs/remotes/origin/HEAD"))
            default_ref = target;
    }
    const Text defaults[] = {branch_name(default_ref), text_of("main"), text_of("master")};
    Branch *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(defaults); i++)
        found = table_get(&branches->by_name, defaults[i]);
    if (found)
        found->is_default = true;
    for (size_t i = 0; ok && i < revisions.count; i++)
        ok = mark_compared(&listing, lines, revisions.items[i]);
    return ok;
}

const Branch *branches_find(const Branches *branches, const char *name) {
    Text text = text_of(name);
    return table_get(&branches->by_name,
                     text_starts(text, "refs/heads/") ? branch_name(text) : text);
}

void branches_free(Branches *branches) {
    table_free(&branches->by_name);
}
