#include "src/read/files.h"

#include <errno.h>
#include <fts.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_VISITS_TO_A_FOLDER = 2000 };

bool folder_visits_add(FolderVisits *visits, Text key, Error *error) {
    size_t *count = table_get(&visits->counts, key);
    if (!count) {
        count = ARENA_NEW(&visits->arena, size_t);
        table_put(&visits->counts, arena_text(&visits->arena, key), count);
    }
    return ++*count <= MOST_VISITS_TO_A_FOLDER ||
           fail(error, "symbolic links lead to this folder in more than %d ways",
                MOST_VISITS_TO_A_FOLDER);
}

void folder_visits_free(FolderVisits *visits) {
    table_free(&visits->counts);
    arena_free(&visits->arena);
}

static File *add(FileList *files, const char *path) {
    char *copy = strdup(path);
    if (!copy)
        memory_exhausted();
    VECTOR_PUSH(*files) = (File){.path = copy, .folder = {"", 0}};
    return &files->items[files->count - 1];
}

File *files_add_text(FileList *files, const char *name, Text text) {
    File *file = add(files, name);
    file->text = text.data ? text : text_of("");
    return file;
}

static void add_walked(FileList *files, const FTSENT *entry, size_t root_size) {
    File *file = add(files, entry->fts_path);
    Text parent = {file->path, strlen(file->path) - entry->fts_namelen - 1};
    file->walked = true;
    file->folder = text_from(parent, root_size + 1);
}

static bool is_manifest(const char *name) {
    Text text = text_of(name);
    return text_ends(text, ".yaml") || text_ends(text, ".yml") || text_ends(text, ".json");
}

/* A link to nothing is passed over unless it was to be read. A loop never is. */
static bool check_entry(const FTSENT *entry, bool wanted, Error *error) {
    struct stat target;
    switch (entry->fts_info) {
    case FTS_DC:
        return fail(error, "%s: symbolic link loop back to a directory above it", entry->fts_path);
    case FTS_SLNONE:
        if (stat(entry->fts_path, &target) == 0 || (!wanted && errno != ELOOP))
            return true;
        return fail_errno(error, entry->fts_path, "follow the link");
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        errno = entry->fts_errno;
        return fail_errno(error, entry->fts_path, "read");
    default:
        return true;
    }
}

static bool count_folder(FolderVisits *visits, const FTSENT *entry, Error *error) {
    const uint64_t key[] = {entry->fts_statp->st_dev, entry->fts_statp->st_ino};
    return folder_visits_add(visits, (Text){(const char *)key, sizeof key}, error) ||
           fail_within(error, "%s", entry->fts_path);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool expand(FileList *files, const char *path, bool any_name, Error *error) {
    struct stat status;
    bool is_standard_input = strcmp(path, "-") == 0;
    if (!is_standard_input && stat(path, &status) != 0)
        return fail_errno(error, path, "open");
    if (is_standard_input || !S_ISDIR(status.st_mode))
        return add(files, path) != NULL;

    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        return fail_errno(error, path, "read");
    size_t root_size = strlen(path) - text_ends(text_of(path), "/");
    FolderVisits visits = {0};
    bool ok = true;
    while (ok) {
        errno = 0;
        const FTSENT *entry = fts_read(walk);
        if (!entry) {
            ok = !errno || fail_errno(error, path, "read");
            break;
        }
        bool wanted = any_name || is_manifest(entry->fts_name);
        ok = check_entry(entry, wanted, error) &&
             (entry->fts_info != FTS_D || count_folder(&visits, entry, error));
        if (ok && wanted && entry->fts_info == FTS_F)
            add_walked(files, entry, root_size);
    }
    fts_close(walk);
    folder_visits_free(&visits);
    return ok;
}

bool files_expand(FileList *files, const char *path, Error *error) {
    return expand(files, path, false, error);
}

bool files_expand_held(FileList *files, const FileList *held, const char *path, Error *error) {
    size_t count = files->count;
    size_t size = strlen(path);
    for (size_t i = 0; held && i < held->count; i++) {
        const File *file = &held->items[i];
        if (strncmp(file->path, path, size) == 0 && (!file->path[size] || file->path[size] == '/'))
            files_add_text(files, file->path, file->text)->walked = file->walked;
    }
    return files->count > count || files_expand(files, path, error);
}

bool files_expand_all(FileList *files, const char *path, Error *error) {
    return expand(files, path, true, error);
}

void files_free(FileList *files) {
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    *files = (FileList){0};
}

const char *file_name(const File *file) {
    if (file->name)
        return file->name;
    return strcmp(file->path, "-") == 0 ? "<stdin>" : file->path;
}
