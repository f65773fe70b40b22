#include "plugin/sources/repository/checkouts.h"

#include "plugin/sources/repository/repository_url.h"
#include "src/base/table.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

struct Checkouts {
    pthread_mutex_t lock;
    bool hides_ignored;
    const char *current_folder;
    Strings revisions;
    VECTOR(Checkout *) all;
    Table by_url;   /* folders, as --repo gave them */
    Table moving;   /* for each of those in the current repository, the root of its checkout */
    Table searched; /* the folders whose edits are known */
    Snapshot *file_system;
    Arena arena;
};

/* The path itself if nothing is there. */
static const char *real_path(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = arena_text(arena, text_of(real ? real : path)).data;
    free(real);
    return copy;
}

static Checkout *checkout_at(Checkouts *checkouts, const char *folder, const char *prefix) {
    for (size_t i = 0; i < checkouts->all.count; i++)
        if (strcmp(checkout_folder(checkouts->all.items[i]), folder) == 0)
            return checkouts->all.items[i];
    return VECTOR_PUSH(checkouts->all) = checkout_new(folder, prefix, checkouts->hides_ignored);
}

static const char *resolve(Checkouts *checkouts, const char *path, const char **root);

/* The clones of a repository share its origin, and the worktrees of a clone its git folder. */
static bool repository_key(Arena *arena, const char *root, Text *key, Error *error) {
    Text folder;
    Text url;
    if (!git_ask(root, (const char *[]){"rev-parse", "--git-common-dir", NULL}, arena, &folder,
                 error) ||
        !git_ask(root, (const char *[]){"config", "remote.origin.url", NULL}, arena, &url, error))
        return fail_within(error, "git cannot read the repository in %s", root);
    if (!text_starts(folder, "/"))
        folder = arena_format(arena, "%s/%s", root, folder.data);
    *key = url.size ? repository_url_key(arena, url) : text_of(real_path(arena, folder.data));
    return true;
}

/* `root` may be NULL. */
static bool is_current_repository(Checkouts *checkouts, const char *root, bool *is_current,
                                  Error *error) {
    const char *current = NULL;
    Text keys[2] = {0};
    resolve(checkouts, ".", &current);
    *is_current = root && current && strcmp(root, current) == 0;
    if (!root || *is_current)
        return true;
    if (!repository_key(&checkouts->arena, root, &keys[0], error) ||
        (current && !repository_key(&checkouts->arena, current, &keys[1], error)))
        return false;
    *is_current = current && text_equal(keys[0], keys[1]);
    return true;
}

static bool add_repository(Checkouts *checkouts, const char *argument, Error *error) {
    Text folder = text_of(argument);
    Text url = text_split(&folder, '=');
    struct stat status;
    if (!url.size || !folder.size)
        return fail(error, "--repo takes URL=DIR, not '%s'", argument);
    if (stat(folder.data, &status) != 0 || !S_ISDIR(status.st_mode))
        return fail(error, "--repo %s: %s is not a folder", argument, folder.data);
    table_put(&checkouts->by_url, repository_url_key(&checkouts->arena, url), (char *)folder.data);
    const char *real = real_path(&checkouts->arena, folder.data);
    const char *root = NULL;
    resolve(checkouts, real, &root);
    if (!checkouts->revisions.count || !root)
        return true;
    bool is_current = false;
    if (!is_current_repository(checkouts, root, &is_current, error))
        return fail_within(error, "--repo %s", argument);
    if (is_current)
        table_put(&checkouts->moving, text_of(real), (char *)root);
    return true;
}

bool checkouts_open(Checkouts **checkouts, Strings repositories, Strings revisions,
                    bool hides_ignored, Error *error) {
    Checkouts *opened = *checkouts = memory_new(1, sizeof *opened);
    pthread_mutex_init(&opened->lock, NULL);
    opened->hides_ignored = hides_ignored;
    opened->revisions = revisions;
    opened->current_folder = real_path(&opened->arena, ".");
    opened->file_system = snapshot_of_folder("/", "/");
    snapshot_refuse_links(opened->file_system);
    for (size_t i = 0; i < repositories.count; i++)
        if (!add_repository(opened, repositories.items[i], error))
            return false;
    return true;
}

void checkouts_free(Checkouts *checkouts) {
    snapshot_free(checkouts->file_system);
    for (size_t i = 0; i < checkouts->all.count; i++)
        checkout_free(checkouts->all.items[i]);
    free(checkouts->all.items);
    table_free(&checkouts->by_url);
    table_free(&checkouts->moving);
    table_free(&checkouts->searched);
    arena_free(&checkouts->arena);
    pthread_mutex_destroy(&checkouts->lock);
    free(checkouts);
}

bool checkouts_has(const Checkouts *checkouts, const char *url) {
    Arena arena = {0};
    bool has = table_get(&checkouts->by_url, repository_url_key(&arena, text_of(url))) != NULL;
    arena_free(&arena);
    return has;
}

Snapshot *checkouts_file_system(Checkouts *checkouts) {
    return checkouts->file_system;
}

/* Gives the absolute path, and the innermost checkout on it or NULL. A link is followed on the way
 * to a checkout, but one inside it is left to its snapshot, which knows where it may lead. */
static const char *resolve(Checkouts *checkouts, const char *path, const char **root) {
    Arena *arena = &checkouts->arena;
    Text rest = arena_format(arena, "%s/%s", *path == '/' ? "" : checkouts->current_folder, path);
    const char *absolute = "";
    *root = NULL;
    while (rest.size) {
        Text name = text_split(&rest, '/');
        if (text_is(name, "..") && *absolute)
            absolute = arena_text(arena, path_folder(text_of(absolute))).data;
        else if (name.size && !text_is(name, ".") && !text_is(name, ".."))
            absolute = arena_format(arena, "%s/%.*s", absolute, TEXT_ARGS(name)).data;
        if (*root && !path_within(absolute, *root))
            *root = NULL;
        const char *real = real_path(arena, absolute);
        if (*root && strcmp(real, absolute) != 0)
            continue;
        absolute = strcmp(real, "/") == 0 ? "" : real;
        for (Text above = text_of(absolute); above.size; above = path_folder(above)) {
            const char *folder = arena_text(arena, above).data;
            if (folder_holds_git(arena, folder)) {
                *root = folder;
                break;
            }
        }
    }
    return *absolute ? absolute : "/";
}

/* What stands in for a checkout: a folder of --repo, the current one, or else the PATH's own. */
static const char *folder_around(Checkouts *checkouts, const char *absolute) {
    for (size_t i = 0; i < checkouts->by_url.capacity; i++) {
        const char *given = checkouts->by_url.entries[i].value;
        const char *folder = given ? real_path(&checkouts->arena, given) : NULL;
        if (folder && path_within(absolute, folder))
            return folder;
    }
    if (strcmp(checkouts->current_folder, "/") != 0 &&
        path_within(absolute, checkouts->current_folder))
        return checkouts->current_folder;
    struct stat status;
    if (stat(absolute, &status) == 0 && S_ISDIR(status.st_mode))
        return absolute;
    size_t size = (size_t)(strrchr(absolute, '/') - absolute);
    return arena_text(&checkouts->arena, (Text){absolute, size ? size : 1}).data;
}

/* `subject` is what a message is about. */
static bool open_side(Checkout *checkout, const char *revision, const char *subject,
                      Snapshot **snapshot, Error *error) {
    if (!revision)
        return checkout_work_tree(checkout, snapshot, error);
    return checkout_revision(checkout, revision, snapshot, error) &&
           (*snapshot ||
            fail(error, "%s: git knows no revision '%s'; a shallow clone may have to fetch it",
                 subject, revision));
}

/* The revision is one of the current repository, which --repo names. Another that holds the PATH
 * follows only to a ref of the same name, since their histories have nothing in common. */
static bool open_foreign(Checkouts *checkouts, Place *place, Error *error) {
    const char *name = arena_text(&checkouts->arena, revision_start(place->revision)).data;
    return checkout_revision(place->checkout, name, &place->snapshot, error) &&
           (place->snapshot || checkout_work_tree(place->checkout, &place->snapshot, error));
}

bool checkouts_locate(Checkouts *checkouts, const char *path, const char *revision, Place *place,
                      Error *error) {
    const char *root = NULL;
    const char *absolute = resolve(checkouts, path, &root);
    *place = (Place){.is_in_git = root != NULL, .absolute = absolute + 1, .revision = revision};
    bool is_current = true;
    if (revision && checkouts->moving.count &&
        !is_current_repository(checkouts, root, &is_current, error))
        return false;
    bool is_foreign = !is_current;
    if (!root && revision && !is_foreign)
        return fail(error, "%s: is not in a git repository, so it has no revision %s", path,
                    revision);
    root = root ? root : folder_around(checkouts, absolute);
    bool is_near = place->is_in_git || root == checkouts->current_folder;
    const char *prefix = is_near ? "" : arena_format(&checkouts->arena, "%s/", root).data;
    place->checkout = checkout_at(checkouts, root, prefix);
    place->path = path_within(absolute, root);
    return is_foreign ? open_foreign(checkouts, place, error)
                      : open_side(place->checkout, revision, path, &place->snapshot, error);
}

/* Where a real path is in the PATH's git checkout, or NULL. */
static const char *path_in_checkout(const Place *place, const char *path) {
    return place->is_in_git ? path_within(path, checkout_folder(place->checkout)) : NULL;
}

/* Its files have the names that they have in the checkout around it, if that holds the PATH. */
static Checkout *given_checkout(Checkouts *checkouts, const Place *place, const char *folder) {
    Arena *arena = &checkouts->arena;
    const char *real = real_path(arena, folder);
    const char *inner = path_in_checkout(place, real);
    const char *name = inner ? inner : folder;
    return checkout_at(
        checkouts, real,
        arena_format(arena, "%s%s", name, text_ends(text_of(name), "/") ? "" : "/").data);
}

static Checkout *checkout_of(Checkouts *checkouts, const Place *place, const char *url,
                             Error *error) {
    Arena *arena = &checkouts->arena;
    const char *folder = table_get(&checkouts->by_url, repository_url_key(arena, text_of(url)));
    bool is_remote = false;
    if (folder)
        return given_checkout(checkouts, place, folder);
    if (!checkout_has_remote(place->checkout, url, &is_remote, error))
        return NULL;
    if (is_remote)
        return place->checkout;
    const char *shown = repository_url_shown(arena, url);
    fail(error,
         "the repository %s is not checked out here; pass --fetch, or %s it and pass --repo "
         "%s=DIR, or leave it "
         "out with --exclude %s",
         shown, text_starts(text_of(url), "oci://") ? "pull" : "clone", shown, shown);
    return NULL;
}

bool checkouts_lack(Checkouts *checkouts, const Place *place, const char *url) {
    Error error;
    bool is_remote = false;
    pthread_mutex_lock(&checkouts->lock);
    /* Where git fails, nothing is lacking, so that checkouts_find gives the error. */
    bool lacks = !checkout_of(checkouts, place, url, &error) &&
                 checkout_has_remote(place->checkout, url, &is_remote, &error) && !is_remote;
    pthread_mutex_unlock(&checkouts->lock);
    return lacks;
}

/* The checkout's content on the side of `place`. */
static bool open_content(Checkouts *checkouts, const Place *place, Checkout *checkout,
                         Snapshot **snapshot, Error *error) {
    const char *folder = checkout_folder(checkout);
    const char *root = table_get(&checkouts->moving, text_of(folder));
    Checkout *outer = place->checkout;
    *snapshot = place->snapshot;
    if (checkout == outer)
        return true;
    if (root && strcmp(root, checkout_folder(outer)) != 0) {
        outer = checkout_at(checkouts, root, "");
        if (!open_side(outer, place->revision, root, snapshot, error))
            return false;
    } else if (!path_in_checkout(place, folder)) {
        return checkout_work_tree(checkout, snapshot, error);
    }
    return checkout == outer ||
           checkout_within(checkout, outer, *snapshot, path_within(folder, checkout_folder(outer)),
                           snapshot, error);
}

static bool names_revision(Revision revision) {
    return revision.name && *revision.name && strcmp(revision.name, "HEAD") != 0;
}

/* Gives a tag, a commit or the tip of a branch, unless the content on this side stands for it. */
static bool open_named(Checkouts *checkouts, const Place *place, Checkout *checkout,
                       Revision revision, Snapshot **snapshot, Error *error) {
    if (revision.type != REVISION_BRANCH && !checkout_pinned(checkout, revision, snapshot, error))
        return false;
    const char *folder = checkout_folder(checkout);
    bool is_own = checkout == place->checkout || strcmp(folder, checkouts->current_folder) == 0;
    bool moves = is_own || table_get(&checkouts->moving, text_of(folder));
    const Branch *branch = NULL;
    if (!*snapshot && !checkout_branch(checkout, revision.name,
                                       moves ? checkouts->revisions : (Strings){0}, &branch, error))
        return false;
    if (!branch || branch->is_compared || branch->is_default)
        return true;
    if (!branch->is_checked_out)
        return checkout_fixed(checkout, branch->tip, snapshot, error);
    /* Another worktree that has the branch holds its tip. */
    return is_own || !moves || path_within(checkouts->current_folder, folder) ||
           checkout_work_tree(checkout, snapshot, error);
}

bool checkouts_find(Checkouts *checkouts, const Place *place, const char *url, Revision revision,
                    Snapshot **snapshot, Error *error) {
    *snapshot = NULL;
    pthread_mutex_lock(&checkouts->lock);
    Checkout *checkout = url ? checkout_of(checkouts, place, url, error) : place->checkout;
    bool ok = checkout &&
              (!names_revision(revision) ||
               open_named(checkouts, place, checkout, revision, snapshot, error)) &&
              (*snapshot || open_content(checkouts, place, checkout, snapshot, error));
    pthread_mutex_unlock(&checkouts->lock);
    return ok;
}

bool checkouts_open_fetched(Checkouts *checkouts, const char *folder, const char *name,
                            const char *commit, Snapshot **snapshot, Error *error) {
    pthread_mutex_lock(&checkouts->lock);
    Checkout *checkout = checkout_at(checkouts, real_path(&checkouts->arena, folder),
                                     arena_format(&checkouts->arena, "%s/", name).data);
    bool ok = checkout_fixed(checkout, commit, snapshot, error) &&
              (*snapshot || fail(error, "%s: has lost the commit %s", folder, commit));
    pthread_mutex_unlock(&checkouts->lock);
    return ok;
}

bool checkouts_lack_branch(Checkouts *checkouts, const Place *place, const char *url,
                           Revision revision) {
    Error unused;
    Snapshot *pinned = NULL;
    const Branch *branch = NULL;
    pthread_mutex_lock(&checkouts->lock);
    Checkout *checkout = url ? checkout_of(checkouts, place, url, &unused) : place->checkout;
    bool lacks = checkout && names_revision(revision) &&
                 (revision.type == REVISION_BRANCH ||
                  (checkout_pinned(checkout, revision, &pinned, &unused) && !pinned)) &&
                 checkout_branch(checkout, revision.name, checkouts->revisions, &branch, &unused) &&
                 !branch;
    pthread_mutex_unlock(&checkouts->lock);
    return lacks;
}

static bool add_edits_of(Checkouts *checkouts, Checkout *checkout,
                         const Place *const places[REVISION_COUNT], Edits *edits, Error *error) {
    Text folder = text_of(checkout_folder(checkout));
    Snapshot *snapshots[REVISION_COUNT] = {0};
    if (table_get(&checkouts->searched, folder))
        return true;
    table_put(&checkouts->searched, folder, checkout);
    for (size_t i = 0; i < REVISION_COUNT; i++)
        if (!open_content(checkouts, places[i], checkout, &snapshots[i], error))
            return false;
    return !snapshot_git_tree(snapshots[OLDER]) || edits_add(edits, checkout, snapshots, error);
}

bool checkouts_add_edits(Checkouts *checkouts, const Place *older, const Place *newer, Edits *edits,
                         Error *error) {
    const Place *const places[] = {older, newer};
    bool ok = add_edits_of(checkouts, newer->checkout, places, edits, error);
    for (size_t i = 0; ok && i < checkouts->by_url.capacity; i++) {
        const char *folder = checkouts->by_url.entries[i].value;
        Checkout *given = folder ? given_checkout(checkouts, newer, folder) : NULL;
        const char *root =
            given ? table_get(&checkouts->moving, text_of(checkout_folder(given))) : NULL;
        ok = !root ||
             add_edits_of(checkouts, checkout_at(checkouts, root, ""), places, edits, error);
    }
    return ok;
}
