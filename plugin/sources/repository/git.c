#include "plugin/sources/repository/git.h"

#include "src/base/table.h"
#include "src/base/words.h"
#include "src/process/child.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* A git hook has these set for its own repository, and a name alone unsets one. */
static const char *const environment[] = {
    "GIT_DIR",        "GIT_WORK_TREE",        "GIT_INDEX_FILE",        "GIT_PREFIX",
    "GIT_COMMON_DIR", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", NULL};

struct GitReader {
    pthread_mutex_t lock;
    char *folder;
    Coprocess process;
};

/* `plan` reads most files several times, and a trip to git costs far more than the bytes. An id
 * always names the same content, so objects are kept for the life of the process, up to a limit. */
enum { MOST_KEPT_BYTES = 16 << 20 };
static struct {
    pthread_mutex_t lock;
    Table contents; /* of Text, by the repository's folder and the object's id */
    size_t size;
    Arena arena;
} kept = {.lock = PTHREAD_MUTEX_INITIALIZER};

bool folder_holds_git(Arena *arena, const char *folder) {
    return access(arena_format(arena, "%s/.git", folder).data, F_OK) == 0;
}

/* Whatever keeps git from reading a checkout is no fault of the manifests, so `plan` must not
 * forgive it. Returns `ok`. */
static bool blame_git(bool ok, Error *error) {
    if (!ok)
        error->code = ERROR_NO_PROGRAM;
    return ok;
}

GitReader *git_reader_new(const char *folder) {
    GitReader *git = memory_new(1, sizeof *git);
    pthread_mutex_init(&git->lock, NULL);
    git->folder = memcpy(memory_new(strlen(folder) + 1, 1), folder, strlen(folder) + 1);
    return git;
}

void git_reader_free(GitReader *git) {
    if (!git)
        return;
    coprocess_stop(&git->process);
    pthread_mutex_destroy(&git->lock);
    free(git->folder);
    free(git);
}

/* The answer is a heading and, if there is such an object, its content and a newline. */
static bool ask(Coprocess *process, const char *name, GitObject *object, Buffer *content,
                Error *error) {
    Buffer line = {0};
    buffer_format(&line, "%s\n", name);
    bool ok = coprocess_write(process, buffer_text(&line), error);
    line.size = 0;
    ok = ok && coprocess_read_line(process, &line, error);
    size_t size = 0;
    ok = ok && (git_parse_heading(buffer_text(&line), object, &size) ||
                fail(error, "git cat-file: cannot read its answer for %s", name));
    if (ok && object->id[0])
        ok = coprocess_read(process, size, content, error) &&
             coprocess_read_line(process, &line, error);
    buffer_free(&line);
    return ok;
}

static bool read_from_git(GitReader *git, const char *name, GitObject *object, Buffer *content,
                          Error *error) {
    Child child = {.argv = (const char *[]){"git", "cat-file", "--batch", NULL},
                   .environment = environment,
                   .directory = git->folder};
    pthread_mutex_lock(&git->lock);
    bool ok = (git->process.pid || coprocess_start(&git->process, &child, error)) &&
              ask(&git->process, name, object, content, error);
    pthread_mutex_unlock(&git->lock);
    return blame_git(ok, error);
}

static bool recall(Text key, Buffer *content) {
    pthread_mutex_lock(&kept.lock);
    const Text *found = table_get(&kept.contents, key);
    pthread_mutex_unlock(&kept.lock);
    if (found)
        buffer_add(content, *found);
    return found != NULL;
}

static void keep(Text key, Text content) {
    pthread_mutex_lock(&kept.lock);
    if (kept.size + key.size + content.size <= MOST_KEPT_BYTES) {
        Text *copy = ARENA_NEW(&kept.arena, Text);
        *copy = arena_text(&kept.arena, content);
        table_put(&kept.contents, arena_text(&kept.arena, key), copy);
        kept.size += key.size + content.size;
    }
    pthread_mutex_unlock(&kept.lock);
}

bool git_read(GitReader *git, const char *name, GitObject *object, Buffer *content, Error *error) {
    *object = (GitObject){0};
    if (strpbrk(name, "\r\n"))
        return true;
    Buffer key = {0};
    buffer_format(&key, "%s\n%s", git->folder, name);
    size_t start = content->size;
    bool ok = true;
    if (recall(buffer_text(&key), content)) {
        memcpy(object->id, name, strlen(name));
    } else {
        ok = read_from_git(git, name, object, content, error);
        if (ok && object->id[0] && strcmp(object->id, name) == 0)
            keep(buffer_text(&key), text_from(buffer_text(content), start));
    }
    buffer_free(&key);
    return ok;
}

static bool run(const char *folder, const char *const *arguments, int most_status, Buffer *out,
                Error *error) {
    Words argv = {0};
    words_append(&argv, (const char *[]){"git", "-c", "core.fsmonitor=false", NULL});
    words_append(&argv, arguments);
    VECTOR_PUSH(argv) = NULL;
    Buffer err = {0};
    Child git = {.argv = argv.items,
                 .environment = environment,
                 .directory = folder,
                 .input = &(Text){"", 0},
                 .out = out,
                 .err = &err};
    int status = 0;
    bool ok = child_status(&git, &status, error) &&
              (status <= most_status || child_fail(&git, status, error));
    buffer_free(&err);
    free(argv.items);
    return blame_git(ok, error);
}

bool git_run(const char *folder, const char *const *arguments, Buffer *out, Error *error) {
    return run(folder, arguments, 0, out, error);
}

bool git_ask(const char *folder, const char *const *arguments, Arena *arena, Text *answer,
             Error *error) {
    Buffer out = {0};
    bool ok = run(folder, arguments, 1, &out, error);
    *answer = arena_text(arena, text_trim(buffer_text(&out)));
    buffer_free(&out);
    return ok;
}

bool git_find_commit(const char *folder, const char *name, Arena *arena, Text *commit,
                     Error *error) {
    const char *peeled = arena_format(arena, "%s^{commit}", name).data;
    return git_ask(
        folder, (const char *[]){"rev-parse", "--verify", "-q", "--end-of-options", peeled, NULL},
        arena, commit, error);
}
