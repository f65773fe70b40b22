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
    VECTOR(Checkout *) all;
    Table by_url; /* folders, as --repo gave them */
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

static bool add_repository(Checkouts *checkouts, const char *argument, Error *error) {
    Text folder = text_of(argument);
    Text url = text_split(&folder, '=');
    struct stat status;
    if (!url.size || !folder.size)
        return fail(error, "--repo takes URL=DIR, not '%s'", argument);
    if (stat(folder.data, &status) != 0 || !S_ISDIR(status.st_mode))
        return fail(error, "--repo %s: %s is not a folder", argument, folder.data);
    table_put(&checkouts->by_url, repository_url_key(&checkouts->arena, url), (char *)folder.data);
    return true;
}

bool checkouts_open(Checkouts **checkouts, Strings repositories, bool hides_ignored, Error *error) {
    Checkouts *opened = *checkouts = memory_new(1, sizeof *opened);
    pthread_mutex_init(&opened->lock, NULL);
    opened->hides_ignored = hides_ignored;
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

bool checkouts_locate(Checkouts *checkouts, const char *path, const char *revision, Place *place,
                      Error *error) {
    const char *root = NULL;
    const char *absolute = resolve(checkouts, path, &root);
    *place = (Place){.is_in_git = root != NULL, .absolute = absolute + 1};
    if (!root && revision)
        return fail(error, "%s: is not in a git repository, so it has no revision %s", path,
                    revision);
    root = root ? root : folder_around(checkouts, absolute);
    bool is_near = place->is_in_git || root == checkouts->current_folder;
    const char *prefix = is_near ? "" : arena_format(&checkouts->arena, "%s/", root).data;
    place->checkout = checkout_at(checkouts, root, prefix);
    place->path = path_within(absolute, root);
    if (!revision)
        return checkout_work_tree(place->checkout, &place->snapshot, error);
    return checkout_revision(place->checkout, revision, &place->snapshot, error) &&
           (place->snapshot ||
            fail(error, "%s: git knows no revision '%s'; a shallow clone may have to fetch it",
                 path, revision));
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
         "the repository %s is not checked out here; %s it and pass --repo %s=DIR, or leave it "
         "out with --exclude %s",
         shown, text_starts(text_of(url), "oci://") ? "pull" : "clone", shown, shown);
    return NULL;
}

bool checkouts_lack(Checkouts *checkouts, const Place *place, const char *url) {
    Error error;
    pthread_mutex_lock(&checkouts->lock);
    bool lacks = !checkout_of(checkouts, place, url, &error);
    pthread_mutex_unlock(&checkouts->lock);
    return lacks;
}

/* What stands for any branch of the checkout, on the side of `place`. */
static bool open_content(const Place *place, Checkout *checkout, Snapshot **snapshot,
                         Error *error) {
    if (checkout == place->checkout) {
        *snapshot = place->snapshot;
        return true;
    }
    const char *path = path_in_checkout(place, checkout_folder(checkout));
    return path ? checkout_within(checkout, place->checkout, place->snapshot, path, snapshot, error)
                : checkout_work_tree(checkout, snapshot, error);
}

bool checkouts_find(Checkouts *checkouts, const Place *place, const char *url, Revision revision,
                    Snapshot **snapshot, Error *error) {
    bool may_be_pinned = revision.type != REVISION_BRANCH && revision.name && *revision.name &&
                         strcmp(revision.name, "HEAD") != 0;
    *snapshot = NULL;
    pthread_mutex_lock(&checkouts->lock);
    Checkout *checkout = url ? checkout_of(checkouts, place, url, error) : place->checkout;
    bool ok = checkout &&
              (!may_be_pinned || checkout_pinned(checkout, revision, snapshot, error)) &&
              (*snapshot || open_content(place, checkout, snapshot, error));
    pthread_mutex_unlock(&checkouts->lock);
    return ok;
}
