/* New files are written to a staging folder first, as new0, new1 and so on. Then only renames are
 * left, which do not fail for want of space. Each file that is replaced moves there, as old0...
 *
 * While renames are under way the staging folder holds a journal, with a line "HASH NAME" for each
 * edit. A failure, or the next run after a kill, undoes what it lists. Removing it commits. */
#include "src/edit/transaction.h"

#include "src/read/input.h"
#include "src/write/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGING_PREFIX ".kubecanon-"
#define JOURNAL "journal"

typedef struct {
    const char *folder;
    Error *error;
    Arena arena;
    const char *staging;
    VECTOR(const char *) made; /* folders */
} Transaction;

static const char *join(Arena *arena, const char *folder, const char *name) {
    return arena_format(arena, "%s%s%s", folder, text_ends(text_of(folder), "/") ? "" : "/", name)
        .data;
}

static const char *staged(Transaction *transaction, const char *age, size_t index) {
    return arena_format(&transaction->arena, "%s/%s%zu", transaction->staging, age, index).data;
}

/* The paths of the folder's entries that `admits` picks, then NULL. */
static const char **list(Arena *arena, const char *folder, int (*admits)(const struct dirent *)) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, admits, alphasort);
    const char **paths = arena_array(arena, count > 0 ? (size_t)count + 1 : 1, sizeof *paths);
    for (int i = 0; i < count; i++) {
        paths[i] = join(arena, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

static int is_staging_name(const struct dirent *entry) {
    Text name = text_of(entry->d_name);
    return text_starts(name, STAGING_PREFIX) && name.size == strlen(STAGING_PREFIX "XXXXXX");
}

static int is_staged(const struct dirent *entry) {
    Text name = text_of(entry->d_name);
    return text_is(name, JOURNAL) ||
           ((text_starts(name, "new") || text_starts(name, "old")) && name.size > 3 &&
            strspn(name.data + 3, "0123456789") == name.size - 3);
}

static int is_foreign(const struct dirent *entry) {
    return !is_staged(entry) && !text_among(text_of(entry->d_name), (const char *[]){".", "..", 0});
}

const char *const *transaction_leftovers(const char *folder, Arena *arena) {
    const char **paths = list(arena, folder, is_staging_name);
    size_t kept = 0;
    for (size_t i = 0; paths[i]; i++) {
        struct stat status;
        if (lstat(paths[i], &status) == 0 && S_ISDIR(status.st_mode) &&
            !*list(arena, paths[i], is_foreign))
            paths[kept++] = paths[i];
    }
    paths[kept] = NULL;
    return paths;
}

static bool has_hash(const char *path, Text hash) {
    Buffer content = {0};
    Error unreadable;
    bool is_read = input_read_all(path, &content, &unreadable);
    Hash found = hash_text(buffer_text(&content));
    buffer_free(&content);
    return is_read && text_is(hash, found.hex);
}

/* A journal may have come with a checkout, so it must not lead out of the folder or into git's. */
static bool stays_inside(Transaction *transaction, Text name) {
    const char *path = transaction->folder;
    struct stat status;
    for (Text step = text_split(&name, '/'); name.size; step = text_split(&name, '/')) {
        const char *part = arena_text(&transaction->arena, step).data;
        path = join(&transaction->arena, path, part);
        if (text_is(step, "..") || strcasecmp(part, ".git") == 0 || lstat(path, &status) != 0 ||
            !S_ISDIR(status.st_mode))
            return false;
    }
    return true;
}

/* A file that someone has changed since the kill is theirs, and stays. */
static bool undo_edit(Transaction *transaction, Text line, size_t index) {
    Text hash = text_split(&line, ' ');
    if (!line.size || !stays_inside(transaction, line))
        return true;
    const char *path =
        join(&transaction->arena, transaction->folder, arena_text(&transaction->arena, line).data);
    struct stat status;
    bool is_there = lstat(path, &status) == 0;
    bool is_ours = is_there && access(staged(transaction, "new", index), F_OK) != 0 &&
                   S_ISREG(status.st_mode) && has_hash(path, hash);
    if (is_there && !is_ours)
        return true;
    return rename(staged(transaction, "old", index), path) == 0 ||
           (errno == ENOENT && (!is_ours || unlink(path) == 0));
}

/* Undoes what the journal lists, if there is one, and removes the staging folder. */
static bool clear_staging(Transaction *transaction, Error *error) {
    const char *path = join(&transaction->arena, transaction->staging, JOURNAL);
    Buffer journal = {0};
    bool ok = access(path, F_OK) != 0 || input_read_all(path, &journal, error);
    size_t index = 0;
    for (Text rest = buffer_text(&journal); ok && rest.size; index++)
        ok = undo_edit(transaction, text_split(&rest, '\n'), index) ||
             fail_errno(error, staged(transaction, "old", index), "put the earlier file back");
    buffer_free(&journal);
    if (!ok)
        return false;
    unlink(path);
    for (const char **file = list(&transaction->arena, transaction->staging, is_staged); *file;)
        unlink(*file++);
    return rmdir(transaction->staging) == 0 || fail_errno(error, transaction->staging, "remove");
}

/* Gives a descriptor to close, or -1. Where a file system has no locks, runs are not kept apart. */
static int lock(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0)
        flock(descriptor, LOCK_EX);
    return descriptor;
}

static bool recover(Transaction *transaction) {
    bool ok = true;
    for (const char *const *path = transaction_leftovers(transaction->folder, &transaction->arena);
         ok && *path; path++) {
        transaction->staging = *path;
        ok = clear_staging(transaction, transaction->error);
    }
    return ok;
}

bool transaction_recover(const char *folder, Error *error) {
    Transaction transaction = {.folder = folder, .error = error};
    int locked = lock(folder);
    if (locked < 0)
        return true;
    bool ok = recover(&transaction);
    close(locked);
    arena_free(&transaction.arena);
    return ok;
}

static bool make_folders(Transaction *transaction) {
    Text folder = text_of(transaction->folder);
    for (size_t size = 1; size <= folder.size; size++) {
        if (size < folder.size && folder.data[size] != '/')
            continue;
        const char *path = arena_text(&transaction->arena, (Text){folder.data, size}).data;
        if (mkdir(path, 0777) == 0)
            VECTOR_PUSH(transaction->made) = path;
        else if (errno != EEXIST)
            return fail_errno(transaction->error, path, "make the folder");
    }
    return true;
}

static bool write_file(const char *path, Text content, unsigned withheld) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666U & ~withheld);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (descriptor >= 0 && !file)
        close(descriptor);
    bool written = file && fwrite(content.data, 1, content.size, file) == content.size;
    return file && fclose(file) == 0 && written;
}

/* The mode gives its group access, so the group has to stay too. Only root can keep the owner. */
static bool keep_access(const char *path, const char *successor) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    bool keeps_group = chown(successor, status.st_uid, status.st_gid) == 0 ||
                       chown(successor, (uid_t)-1, status.st_gid) == 0;
    return chmod(successor, status.st_mode & (keeps_group ? 0777U : 0707U)) == 0;
}

static bool stage(Transaction *transaction, const FileEdits *edits) {
    Arena *arena = &transaction->arena;
    Buffer journal = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < edits->count; i++) {
        const FileEdit *edit = &edits->items[i];
        const char *path = join(arena, transaction->folder, edit->name);
        const char *successor = staged(transaction, "new", i);
        Hash hash = edit->content.data ? hash_text(edit->content) : (Hash){0};
        buffer_format(&journal, "%s %s\n", hash.hex, edit->name);
        ok = !edit->content.data ||
             (write_file(successor, edit->content, edit->withheld) &&
              keep_access(path, successor)) ||
             fail_errno(transaction->error, path, "write");
    }
    ok = ok && (write_file(join(arena, transaction->staging, JOURNAL), buffer_text(&journal), 0) ||
                fail_errno(transaction->error, transaction->folder, "write"));
    buffer_free(&journal);
    return ok;
}

static bool swap_in(Transaction *transaction, const FileEdit *edit, size_t index) {
    const char *path = join(&transaction->arena, transaction->folder, edit->name);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return fail(transaction->error, "%s: is a folder, not a file of kubecanon's", path);
    bool ok = (rename(path, staged(transaction, "old", index)) == 0 || errno == ENOENT) &&
              (!edit->content.data || rename(staged(transaction, "new", index), path) == 0);
    return ok || fail_errno(transaction->error, path, "replace");
}

static bool apply(Transaction *transaction, const FileEdits *edits) {
    Arena *arena = &transaction->arena;
    Error *error = transaction->error;
    transaction->staging =
        mkdtemp((char *)join(arena, transaction->folder, STAGING_PREFIX "XXXXXX"));
    if (!transaction->staging)
        return fail_errno(error, transaction->folder, "write");
    bool ok = stage(transaction, edits);
    for (size_t i = 0; ok && i < edits->count; i++)
        ok = swap_in(transaction, &edits->items[i], i);
    ok = ok && (unlink(join(arena, transaction->staging, JOURNAL)) == 0 ||
                fail_errno(error, transaction->staging, "write"));
    Error cause;
    if (!clear_staging(transaction, &cause) && !ok)
        fail(error, "%s; %s", error->message, cause.message);
    return ok;
}

/* An interrupt waits until the folder is whole again. */
static bool apply_undisturbed(Transaction *transaction, const FileEdits *edits) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool ok = apply(transaction, edits);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool transaction_run(const char *folder, TransactionPlanner *plan, void *context, Error *error) {
    Transaction transaction = {.folder = folder, .error = error};
    const FileEdits *edits = NULL;
    bool ok = make_folders(&transaction);
    int locked = lock(folder);
    ok = ok && recover(&transaction) && plan(context, &edits, error) &&
         (!edits->count || apply_undisturbed(&transaction, edits));
    for (size_t i = transaction.made.count; !ok && i--;)
        rmdir(transaction.made.items[i]);
    if (locked >= 0)
        close(locked);
    free(transaction.made.items);
    arena_free(&transaction.arena);
    return ok;
}
