/* A file holds its content after the content's SHA-256, and gets its name by a rename. An entry's
 * time of modification is that of its last use.
 *
 * Measuring a full cache takes longer than a warm run. So a trim leaves a tenth of the limit free,
 * each write makes a ledger longer, and the next trim is due when that accounts for the tenth. */
#include "plugin/sources/repository/cache.h"

#include "src/base/sha256.h"
#include "src/process/folder.h"
#include "src/process/platform.h"

#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define LIMIT_VARIABLE "KUBECANON_CACHE_MB"

enum { DEFAULT_MEGABYTES = 2000, MEGABYTE = 1000 * 1000, MOST_DIGITS = 9 };
enum { BLOCK = 4096, STAT_BLOCK = 512, FOLDER_GRACE_SECONDS = 3600, ENTRY_LEVEL = 2 };

/* NULL unless the folder is the user's alone, since whoever can write there decides what a report
 * says. */
static const char *root_folder(Arena *arena, bool makes) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    bool is_named = cache && *cache == '/';
    if (!is_named && !(home && *home == '/'))
        return NULL;
    const char *root =
        arena_format(arena, "%s%s/kubecanon/", is_named ? cache : home, is_named ? "" : "/.cache")
            .data;
    Error unused;
    struct stat status;
    if (stat(root, &status) != 0 &&
        !(makes && folder_make_parents(root, &unused) && stat(root, &status) == 0))
        return NULL;
    bool is_open = status.st_mode & (S_IRWXG | S_IRWXO);
    return status.st_uid == geteuid() && (!is_open || chmod(root, status.st_mode & S_IRWXU) == 0)
               ? root
               : NULL;
}

static const char *entry_path(Arena *arena, const char *root, const char *shelf, Text key) {
    return root ? arena_format(arena, "%s%s/%s", root, shelf, sha256(key).hex).data : NULL;
}

static const char *ledger_path(Arena *arena, const char *root) {
    return arena_format(arena, "%sgrowth", root).data;
}

/* The ledger has a byte for each block. */
static void note_growth(Arena *arena, const char *root, size_t size) {
    int ledger = open(ledger_path(arena, root), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (ledger < 0)
        return;
    size_t blocks = (size / BLOCK) + 1;
    folder_fill_file(ledger, (Text){arena_array(arena, blocks, 1), blocks});
    close(ledger);
}

static bool read_whole(const char *path, Buffer *out) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    bool ok = fstat(file, &status) == 0 && read(file, buffer_reserve(out, (size_t)status.st_size),
                                                (size_t)status.st_size) == status.st_size;
    out->size += ok ? (size_t)status.st_size : 0;
    futimens(file, NULL);
    close(file);
    return ok;
}

bool cache_has(const char *shelf, Text key) {
    Arena arena = {0};
    const char *path = entry_path(&arena, root_folder(&arena, false), shelf, key);
    bool has = path && access(path, R_OK) == 0;
    arena_free(&arena);
    return has;
}

bool cache_read(const char *shelf, Text key, Buffer *out) {
    Arena arena = {0};
    Buffer file = {0};
    const char *path = entry_path(&arena, root_folder(&arena, false), shelf, key);
    bool ok = path && read_whole(path, &file);
    Text content = text_from(buffer_text(&file), SHA256_DIGITS);
    ok = ok && text_starts(buffer_text(&file), sha256(content).hex);
    if (ok)
        buffer_add(out, content);
    buffer_free(&file);
    arena_free(&arena);
    return ok;
}

/* A draft that a kill leaves behind is an entry that nobody uses, and goes as such. */
void cache_write(const char *shelf, Text key, Text content) {
    Arena arena = {0};
    Error unused;
    const char *root = root_folder(&arena, true);
    const char *path = entry_path(&arena, root, shelf, key);
    char *draft = path ? (char *)arena_format(&arena, "%s.XXXXXX", path).data : NULL;
    int file = draft && folder_make_parents(draft, &unused) ? mkostemp(draft, O_CLOEXEC) : -1;
    if (file >= 0) {
        note_growth(&arena, root, SHA256_DIGITS + content.size);
        bool ok =
            folder_fill_file(file, text_of(sha256(content).hex)) && folder_fill_file(file, content);
        if (close(file) != 0 || !ok || rename(draft, path) != 0)
            unlink(draft);
    }
    arena_free(&arena);
}

const char *cache_path(Arena *arena, const char *shelf, Text key) {
    const char *path = entry_path(arena, root_folder(arena, true), shelf, key);
    if (path)
        utimensat(AT_FDCWD, path, NULL, 0);
    return path;
}

typedef struct {
    const char *path;
    struct timespec used;
    size_t size;
} CacheEntry;

typedef VECTOR(CacheEntry) CacheEntries;

/* Lists what lies `level` folders below `top`, each with all that it takes of the disk. */
static void measure(Arena *arena, const char *top, int level, CacheEntries *entries) {
    FTS *walk =
        fts_open((char *[]){(char *)top, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    for (const FTSENT *at = NULL; walk && (at = fts_read(walk));) {
        if (at->fts_level < level || at->fts_info == FTS_DP || at->fts_info == FTS_NS)
            continue;
        if (at->fts_level == level)
            VECTOR_PUSH(*entries) = (CacheEntry){arena_text(arena, text_of(at->fts_path)).data,
                                                 at->fts_statp->st_mtim, 0};
        if (entries->count)
            entries->items[entries->count - 1].size +=
                (size_t)at->fts_statp->st_blocks * STAT_BLOCK;
    }
    if (walk)
        fts_close(walk);
}

void cache_count(const char *folder) {
    Arena arena = {0};
    CacheEntries entries = {0};
    const char *root = root_folder(&arena, false);
    measure(&arena, folder, 0, &entries);
    if (root && entries.count)
        note_growth(&arena, root, entries.items[0].size);
    free(entries.items);
    arena_free(&arena);
}

static int newest_first(const void *a, const void *b) {
    struct timespec first = ((const CacheEntry *)a)->used;
    struct timespec second = ((const CacheEntry *)b)->used;
    long later = first.tv_sec != second.tv_sec ? second.tv_sec - first.tv_sec
                                               : second.tv_nsec - first.tv_nsec;
    return (later > 0) - (later < 0);
}

/* Another run may be reading a folder that is in recent use. Any other folder loses its name first,
 * so that a kill leaves no half of it under that name. */
static bool remove_entry(Arena *arena, const char *path) {
    struct stat status;
    if (unlink(path) == 0 || lstat(path, &status) != 0)
        return true;
    const char *doomed = arena_format(arena, "%s.%ld", path, (long)getpid()).data;
    if (time(NULL) - status.st_mtime < FOLDER_GRACE_SECONDS || rename(path, doomed) != 0)
        return false;
    folder_remove(doomed);
    return true;
}

static void shrink(Arena *arena, const char *root, size_t most) {
    CacheEntries entries = {0};
    size_t total = 0;
    unlink(ledger_path(arena, root));
    measure(arena, root, ENTRY_LEVEL, &entries);
    for (size_t i = 0; i < entries.count; i++)
        total += entries.items[i].size;
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, newest_first);
    for (size_t i = entries.count; total > most && i--;)
        if (remove_entry(arena, entries.items[i].path))
            total -= entries.items[i].size;
    if (total > most)
        note_growth(arena, root, total - most);
    free(entries.items);
}

bool cache_trim(Error *error) {
    const char *given = getenv(LIMIT_VARIABLE);
    Text digits = text_of(given ? given : "");
    if (strspn(digits.data, "0123456789") < digits.size || digits.size > MOST_DIGITS)
        return fail(error, LIMIT_VARIABLE " is '%s', not a number of megabytes", digits.data);
    size_t limit = (digits.size ? strtoul(digits.data, NULL, 10) : DEFAULT_MEGABYTES) * MEGABYTE;
    Arena arena = {0};
    struct stat ledger;
    const char *root = root_folder(&arena, false);
    if (root && stat(ledger_path(&arena, root), &ledger) == 0 &&
        (size_t)ledger.st_size * BLOCK > limit / 10)
        shrink(&arena, root, limit - (limit / 10));
    arena_free(&arena);
    return true;
}
