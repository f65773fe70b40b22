#include "plugin/sources/repository/checkout.h"

#include "plugin/sources/repository/repository_url.h"
#include "plugin/sources/repository/submodules.h"
#include "src/base/table.h"
#include "src/scalar/semver.h"

#include <stdlib.h>

enum { COMMIT_DIGITS = 40 };

struct Checkout {
    const char *folder, *prefix;
    bool hides_ignored;
    bool is_git;
    bool is_part; /* it is a folder of another checkout, which does not ignore it */
    GitReader *git;
    Snapshot *work_tree;
    Table revisions; /* snapshots, by the name that git knows them by */
    Table ignored;   /* paths */
    Table remotes;   /* by repository_url_key */
    Branches branches;
    bool knows_remotes, knows_branches;
    VECTOR(Snapshot *) snapshots;
    Arena arena;
};

Checkout *checkout_new(const char *folder, const char *prefix, bool hides_ignored) {
    Checkout *checkout = memory_new(1, sizeof *checkout);
    *checkout = (Checkout){folder, prefix, hides_ignored, .git = git_reader_new(folder)};
    checkout->is_git = folder_holds_git(&checkout->arena, folder);
    return checkout;
}

void checkout_free(Checkout *checkout) {
    for (size_t i = 0; i < checkout->snapshots.count; i++)
        snapshot_free(checkout->snapshots.items[i]);
    free(checkout->snapshots.items);
    git_reader_free(checkout->git);
    table_free(&checkout->revisions);
    table_free(&checkout->ignored);
    table_free(&checkout->remotes);
    branches_free(&checkout->branches);
    arena_free(&checkout->arena);
    free(checkout);
}

const char *checkout_folder(const Checkout *checkout) {
    return checkout->folder;
}

/* `inner` is "", or a submodule's path. */
static bool ask_git(Checkout *checkout, const char *inner, const char *const *arguments,
                    Text *answer, Error *error) {
    Buffer out = {0};
    const char *folder = *inner
                             ? arena_format(&checkout->arena, "%s/%s", checkout->folder, inner).data
                             : checkout->folder;
    bool ok = git_run(folder, arguments, &out, error);
    *answer = arena_take(&checkout->arena, &out);
    return ok;
}

bool checkout_ask(Checkout *checkout, const char *const *arguments, Text *answer, Error *error) {
    return ask_git(checkout, "", arguments, answer, error);
}

static bool is_ignored(const void *context, const char *path, EntryType type) {
    (void)type;
    return table_get(context, text_of(path)) != NULL;
}

/* `inner` is "", or a submodule's path and a slash. */
static bool list_ignored(Checkout *checkout, const char *inner, Error *error) {
    static const char *const arguments[] = {
        "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", NULL};
    Arena *arena = &checkout->arena;
    Text paths = {0};
    if (!ask_git(checkout, inner, arguments, &paths, error))
        return false;
    while (paths.size) {
        Text path = text_split(&paths, '\0');
        path.size -= text_ends(path, "/");
        table_put(&checkout->ignored, arena_format(arena, "%s%.*s", inner, TEXT_ARGS(path)),
                  checkout);
    }
    return true;
}

static bool find_ignored(Checkout *checkout, Snapshot *whole, Error *error) {
    Arena *arena = &checkout->arena;
    const Value *submodules = submodules_list(whole, arena);
    bool ok = list_ignored(checkout, "", error);
    for (size_t i = 0; ok && i < submodules->count; i++) {
        const char *path = value_text(submodules->items[i]).data;
        Error unused;
        if (snapshot_find_folder(whole, &path, &unused) && *path &&
            folder_holds_git(arena, arena_format(arena, "%s/%s", checkout->folder, path).data))
            ok = list_ignored(checkout, arena_format(arena, "%s/", path).data, error);
    }
    return ok;
}

bool checkout_work_tree(Checkout *checkout, Snapshot **snapshot, Error *error) {
    if (!checkout->work_tree) {
        Snapshot *whole = snapshot_of_folder(checkout->folder, checkout->prefix);
        VECTOR_PUSH(checkout->snapshots) = whole;
        if (checkout->hides_ignored && (checkout->is_git || checkout->is_part) &&
            !find_ignored(checkout, whole, error))
            return false;
        checkout->work_tree = snapshot_filtered(whole, is_ignored, &checkout->ignored);
        VECTOR_PUSH(checkout->snapshots) = checkout->work_tree;
    }
    *snapshot = checkout->work_tree;
    return true;
}

static bool open_revision(Checkout *checkout, const char *name, bool is_fixed, Snapshot **snapshot,
                          Error *error) {
    Text key = arena_format(&checkout->arena, "%d%s^{tree}", is_fixed, name);
    *snapshot = table_get(&checkout->revisions, key);
    if (*snapshot || !checkout->is_git)
        return true;
    GitObject *tree = ARENA_NEW(&checkout->arena, GitObject);
    Buffer content = {0};
    bool ok = git_read(checkout->git, key.data + 1, tree, &content, error);
    buffer_free(&content);
    if (ok && tree->id[0]) {
        *snapshot = snapshot_of_git(checkout->git, tree->id, checkout->folder, checkout->prefix);
        VECTOR_PUSH(checkout->snapshots) = *snapshot;
        table_put(&checkout->revisions, key, *snapshot);
        if (is_fixed)
            snapshot_fix(*snapshot);
    }
    return ok;
}

bool checkout_revision(Checkout *checkout, const char *name, Snapshot **snapshot, Error *error) {
    return open_revision(checkout, name, false, snapshot, error);
}

bool checkout_fixed(Checkout *checkout, const char *name, Snapshot **snapshot, Error *error) {
    return open_revision(checkout, name, true, snapshot, error);
}

bool checkout_branch(Checkout *checkout, const char *name, Strings revisions, const Branch **branch,
                     Error *error) {
    if (checkout->is_git && !checkout->knows_branches &&
        !branches_list(&checkout->branches, checkout->folder, revisions, &checkout->arena, error))
        return false;
    *branch = branches_find(&checkout->branches, name);
    return checkout->knows_branches = true;
}

/* Both the URL as it is written and what `insteadOf` makes of it count. */
static bool learn_remotes(Checkout *checkout, Error *error) {
    Text settings = {0};
    Text remotes = {0};
    if (checkout->knows_remotes || !checkout->is_git)
        return true;
    if (!ask_git(checkout, "", (const char *[]){"config", "-z", "--list", NULL}, &settings,
                 error) ||
        !ask_git(checkout, "", (const char *[]){"remote", "-v", NULL}, &remotes, error))
        return false;
    while (settings.size) {
        Text url = text_split(&settings, '\0');
        Text name = text_split(&url, '\n');
        if (text_starts(name, "remote.") && text_ends(name, ".url"))
            table_put(&checkout->remotes, repository_url_key(&checkout->arena, url), checkout);
    }
    while (remotes.size) {
        Text line = text_split(&remotes, '\n');
        text_split(&line, '\t');
        table_put(&checkout->remotes, repository_url_key(&checkout->arena, text_split(&line, ' ')),
                  checkout);
    }
    return checkout->knows_remotes = true;
}

bool checkout_has_remote(Checkout *checkout, const char *url, bool *has, Error *error) {
    if (!learn_remotes(checkout, error))
        return false;
    *has =
        table_get(&checkout->remotes, repository_url_key(&checkout->arena, text_of(url))) != NULL;
    return true;
}

static RevisionType guess_type(const char *name) {
    size_t size = strlen(name);
    if (size >= 7 && strspn(name, "0123456789abcdefABCDEF") == size)
        return REVISION_COMMIT;
    if (text_starts(text_of(name), "refs/tags/") || semver_is_exact(text_of(name)))
        return REVISION_TAG;
    return strpbrk(name, "*<>=~^ ") && !text_starts(text_of(name), "HEAD") ? REVISION_SEMVER
                                                                           : REVISION_BRANCH;
}

/* A branch may be named like a version or a commit. */
static bool find_branch(Checkout *checkout, const char *name, bool *is_there, Error *error) {
    Arena *arena = &checkout->arena;
    const char *arguments[] = {"for-each-ref", arena_format(arena, "refs/heads/%s", name).data,
                               arena_format(arena, "refs/remotes/*/%s", name).data, NULL};
    Text found = {0};
    bool ok = !checkout->is_git || ask_git(checkout, "", arguments, &found, error);
    *is_there = found.size > 0;
    return ok;
}

const char *revision_highest_tag(Arena *arena, Text tags, Revision range) {
    const char *prefix = range.tag_prefix ? range.tag_prefix : "";
    Buffer versions = {0};
    while (tags.size) {
        Text tag = text_split(&tags, '\n');
        if (text_starts(tag, prefix))
            buffer_format(&versions, "%.*s\n", TEXT_ARGS(text_from(tag, strlen(prefix))));
    }
    Text version = semver_highest(buffer_text(&versions), text_of(range.name));
    Text tag = arena_format(arena, "%s%.*s", version.size ? prefix : "", TEXT_ARGS(version));
    buffer_free(&versions);
    return tag.data;
}

bool checkout_pinned(Checkout *checkout, Revision revision, Snapshot **snapshot, Error *error) {
    static const char *const nouns[] = {[REVISION_TAG] = "tag",
                                        [REVISION_COMMIT] = "commit",
                                        [REVISION_SEMVER] = "tag in the range"};
    const char *name = revision.name;
    RevisionType type = revision.type == REVISION_ANY ? guess_type(name) : revision.type;
    if (type == REVISION_SEMVER && checkout->is_git) {
        Text tags = {0};
        if (!ask_git(checkout, "", (const char *[]){"tag", "--list", "--no-column", NULL}, &tags,
                     error))
            return false;
        name = revision_highest_tag(&checkout->arena, tags, revision);
    }
    bool is_whole = type == REVISION_COMMIT || text_starts(text_of(name), "refs/");
    bool is_guess = revision.type == REVISION_ANY && type != REVISION_SEMVER;
    bool is_branch = type == REVISION_BRANCH;
    /* git would take such a name for the branch too, but read it as it was committed. */
    if (is_guess && type == REVISION_COMMIT && strlen(name) < COMMIT_DIGITS &&
        !find_branch(checkout, name, &is_branch, error))
        return false;
    if (is_branch && is_whole)
        return true;
    const char *ref = is_whole ? name : arena_format(&checkout->arena, "refs/tags/%s", name).data;
    if (!checkout_fixed(checkout, ref, snapshot, error))
        return false;
    if (!*snapshot && is_guess && type == REVISION_TAG &&
        !find_branch(checkout, name, &is_branch, error))
        return false;
    if (*snapshot || is_branch)
        return true;
    return fail_as(error, ERROR_NOT_FOUND, "the checkout in %s has no %s %s; fetch it",
                   checkout->folder, nouns[type], revision.name);
}

bool checkout_within(Checkout *checkout, const Checkout *outer, Snapshot *side, const char *path,
                     Snapshot **snapshot, Error *error) {
    Entry entry = {0};
    if (!snapshot_find(side, path, &entry, error))
        return false;
    checkout->is_part |= entry.type == ENTRY_FOLDER;
    if (entry.type != ENTRY_FOLDER || side == outer->work_tree)
        return checkout_work_tree(checkout, snapshot, error);
    Text key = arena_format(&checkout->arena, "in %p", (void *)side);
    *snapshot = table_get(&checkout->revisions, key);
    if (!*snapshot) {
        *snapshot = VECTOR_PUSH(checkout->snapshots) =
            snapshot_of_git_folder(side, path, checkout->git, checkout->folder, checkout->prefix);
        table_put(&checkout->revisions, key, *snapshot);
    }
    return *snapshot || fail(error, "%s: git has no such folder", path);
}
