#include "plugin/sources/tools/workspace.h"

#include "normalizers/engine.h"
#include "plugin/sources/tools/random.h"
#include "plugin/sources/tools/results.h"
#include "src/base/sha256.h"
#include "src/process/folder.h"
#include "src/process/interrupt.h"
#include "src/process/private_file.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_CPU_SECONDS = 300, MOST_FILE_SIZE = 1 << 30 };

ToolFile *tool_files_put(ToolFiles *files, const char *path, Text text) {
    ToolFile *file = table_get(&files->by_path, text_of(path));
    if (!file) {
        file = VECTOR_PUSH(files->list) = ARENA_NEW(files->arena, ToolFile);
        file->path = arena_text(files->arena, text_of(path)).data;
        table_put(&files->by_path, text_of(file->path), file);
    }
    file->text = text;
    return file;
}

typedef struct {
    ToolFiles *files;
    Snapshot *snapshot;
    const char *from, *to;
    Error *error;
} Copy;

static WalkStep copy_file(void *context, const char *path, EntryType type) {
    const Copy *copy = context;
    Arena *arena = copy->files->arena;
    if (type == ENTRY_FOLDER)
        return WALK_ON;
    Text rest = text_of(path_within(path, copy->from));
    const char *to = snapshot_join(arena, copy->to, rest, copy->error);
    Text text;
    if (to && table_get(&copy->files->by_path, text_of(to)))
        return WALK_ON;
    if (!to || !snapshot_read(copy->snapshot, path, arena, &text, copy->error))
        return WALK_FAILED;
    tool_files_put(copy->files, to, text);
    return WALK_ON;
}

bool tool_files_copy(ToolFiles *files, Snapshot *snapshot, const char *from, const char *to,
                     Error *error) {
    Copy copy = {files, snapshot, from, to, error};
    Entry entry;
    if (!snapshot_find(snapshot, from, &entry, error))
        return false;
    return entry.type == ENTRY_FOLDER ? snapshot_walk(snapshot, from, copy_file, &copy, error)
                                      : copy_file(&copy, from, ENTRY_FILE) == WALK_ON;
}

bool tool_files_write(const ToolFiles *files, const char *folder, Error *error) {
    Buffer path = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < files->list.count; i++, path.size = 0) {
        buffer_format(&path, "%s/%s", folder, files->list.items[i]->path);
        ok = files->list.items[i]->is_secret ||
             folder_write_file(buffer_string(&path), files->list.items[i]->text, error);
    }
    buffer_free(&path);
    return ok;
}

void tool_files_free(ToolFiles *files) {
    free(files->list.items);
    table_free(&files->by_path);
}

typedef struct {
    Sha256 key;
    bool is_done, succeeded;
    Buffer out; /* or the error's message */
    ErrorCode code;
} Result;

struct Workspace {
    pthread_mutex_t lock;
    pthread_cond_t finished;
    char *folder;
    size_t folder_count;
    Table results;
    bool keeps_results;
};

Workspace *workspace_new(bool keeps_results) {
    Workspace *workspace = memory_new(1, sizeof *workspace);
    workspace->keeps_results = keeps_results;
    pthread_mutex_init(&workspace->lock, NULL);
    pthread_cond_init(&workspace->finished, NULL);
    return workspace;
}

void workspace_free(Workspace *workspace) {
    if (workspace->folder) {
        folder_remove(workspace->folder);
        interrupt_release();
    }
    for (size_t i = 0; i < workspace->results.capacity; i++) {
        Result *result = workspace->results.entries[i].value;
        if (result)
            buffer_free(&result->out);
        free(result);
    }
    table_free(&workspace->results);
    pthread_cond_destroy(&workspace->finished);
    pthread_mutex_destroy(&workspace->lock);
    free(workspace->folder);
    free(workspace);
}

static bool make_folder(Workspace *workspace, Error *error) {
    if (workspace->folder)
        return true;
    interrupt_hold();
    workspace->folder = folder_make_temporary(error);
    if (!workspace->folder)
        interrupt_release();
    return workspace->folder != NULL;
}

static bool run_in_folder(Workspace *workspace, WorkspaceTask *task, void *context, Buffer *out,
                          Error *error) {
    Buffer folder = {0};
    pthread_mutex_lock(&workspace->lock);
    bool ok = make_folder(workspace, error);
    if (ok)
        buffer_format(&folder, "%s/%zu", workspace->folder, workspace->folder_count++);
    pthread_mutex_unlock(&workspace->lock);
    if (ok) {
        ok = (mkdir(buffer_string(&folder), 0700) == 0 ||
              fail_errno(error, folder.data, "make the folder")) &&
             task(context, folder.data, out, error);
        folder_remove(folder.data);
    }
    buffer_free(&folder);
    return ok;
}

/* Gives the result for the key. If that is not done, the caller is the first, and must finish it.
 */
static Result *claim(Workspace *workspace, Text key) {
    /* With a weaker hash, a pull request could hide a change behind a collision. */
    Sha256 digest = sha256(key);
    pthread_mutex_lock(&workspace->lock);
    Result *result = table_get(&workspace->results, text_of(digest.hex));
    while (result && !result->is_done)
        pthread_cond_wait(&workspace->finished, &workspace->lock);
    if (!result) {
        result = memory_new(1, sizeof *result);
        result->key = digest;
        table_put(&workspace->results, text_of(result->key.hex), result);
    }
    pthread_mutex_unlock(&workspace->lock);
    return result;
}

/* `error` is NULL after a success. */
static void finish(Workspace *workspace, Result *result, const Error *error) {
    /* The copy has no room to spare, which counts when there are thousands. */
    Buffer kept = {0};
    buffer_add(&kept, error ? text_of(error->message) : buffer_text(&result->out));
    buffer_string(&kept);
    buffer_free(&result->out);
    pthread_mutex_lock(&workspace->lock);
    result->out = kept;
    result->succeeded = !error;
    result->code = error ? error->code : ERROR_FAILED;
    result->is_done = true;
    pthread_cond_broadcast(&workspace->finished);
    pthread_mutex_unlock(&workspace->lock);
}

static bool give(const Result *result, Text *out, Error *error) {
    *out = buffer_text(&result->out);
    return result->succeeded || fail_as(error, result->code, "%s", out->data);
}

bool workspace_once(Workspace *workspace, Text key, WorkspaceTask *task, void *context, Text *out,
                    Error *error) {
    Result *result = claim(workspace, key);
    if (!result->is_done)
        finish(workspace, result,
               run_in_folder(workspace, task, context, &result->out, error) ? NULL : error);
    return give(result, out, error);
}

/* Takes the temporary folder out of the paths in a tool's message. */
static void remove_all(Buffer *text, const char *part) {
    size_t size = strlen(part);
    for (char *found = (char *)buffer_string(text); (found = strstr(found, part));) {
        size_t length = size + (found[size] == '/');
        memmove(found, found + length, text->size - (size_t)(found - text->data) - length + 1);
        text->size -= length;
    }
}

static bool run_child(const char *folder, Child child, const ToolRun *run, Error *error) {
    Arena arena = {0};
    Buffer err = {0};
    Words environment = {0};
    const char *usual[] = {
        arena_format(&arena, "TMPDIR=%s", folder).data,
        arena_format(&arena, "HELM_CACHE_HOME=%s/cache", folder).data,
        "GIT_ALLOW_PROTOCOL=none", /* so that kustomize could not clone if it tried */
        "GOGC=400",                /* a short run of a Go program spends much on collecting */
        "GOMAXPROCS=1",            /* and on threads, while other runs keep the cores busy */
        NULL,
    };
    words_append(&environment, usual);
    if (run && run->variables)
        words_append(&environment, run->variables);
    VECTOR_PUSH(environment) = NULL;
    child.environment = child.environment ? child.environment : environment.items;
    child.directory = child.directory ? child.directory : folder;
    child.input = child.input ? child.input : &(Text){"", 0};
    child.err = child.err ? child.err : &err;
    child.limits = (ChildLimits){MOST_CPU_SECONDS, MOST_FILE_SIZE};
    int status = 0;
    bool ok = child_status(&child, &status, error);
    if (ok && status && run && tool_run_is_secret(run)) {
        ok = fail(error, "%s failed with status %d, for a reason that may quote a secret",
                  child.argv[0], status);
    } else if (ok && status) {
        remove_all(child.err, child.directory);
        quotations_conceal(child.err);
        ok = child_fail(&child, status, error);
    }
    free(environment.items);
    buffer_free(&err);
    arena_free(&arena);
    return ok;
}

bool workspace_run_child(const char *folder, Child child, Error *error) {
    return run_child(folder, child, NULL, error);
}

bool tool_run_is_secret(const ToolRun *run) {
    for (size_t i = 0; i < run->files->list.count; i++)
        if (run->files->list.items[i]->is_secret)
            return true;
    return run->variables != NULL;
}

static bool run_tool(void *context, const char *folder, Buffer *out, Error *error) {
    const ToolRun *run = context;
    Arena arena = {0};
    const char *root = arena_format(&arena, "%s/files", folder).data;
    bool ok = (mkdir(root, 0700) == 0 || fail_errno(error, root, "make the folder")) &&
              tool_files_write(run->files, root, error);
    Child child = {.argv = run->argv, .directory = root, .out = out};
    PrivateFile *secret = arena_array(&arena, run->files->list.count + 1, sizeof *secret);
    size_t made = 0;
    for (size_t i = 0; ok && i < run->files->list.count; i++) {
        const ToolFile *file = run->files->list.items[i];
        if (!file->is_secret)
            continue;
        ok = private_file_make(&secret[made], arena_format(&arena, "%s/%s", root, file->path).data,
                               file->text, error);
        made += ok;
    }
    ok = ok && run_child(folder, child, run, error);
    while (made)
        private_file_close(secret[--made]);
    arena_free(&arena);
    return ok;
}

static void add_to_key(Buffer *key, Text part) {
    buffer_format(key, "%zu:", part.size);
    buffer_add(key, part);
}

static Sha256 digest_of(const ToolRun *run) {
    Buffer key = {0};
    buffer_format(&key, "%zu %s files ", run->files->list.count,
                  tool_run_is_secret(run) ? "secret" : "plain");
    for (size_t i = 0; i < run->files->list.count; i++) {
        add_to_key(&key, text_of(run->files->list.items[i]->path));
        add_to_key(&key, run->files->list.items[i]->text);
    }
    for (const char *const *word = run->argv; *word; word++)
        add_to_key(&key, text_of(*word));
    for (const char *const *word = run->variables; word && *word; word++)
        add_to_key(&key, text_of(*word));
    Sha256 digest = sha256(buffer_text(&key));
    buffer_free(&key);
    return digest;
}

static Text key_of_attempt(Arena *arena, const Sha256 *inputs, unsigned attempt) {
    return arena_format(arena, "run %u of %s", attempt, inputs->hex);
}

/* What a chart may make up is kept only once two attempts agree, and then stands for both. */
static bool is_settled(Workspace *workspace, const ToolRun *run, Text first_key, Text output) {
    if (!run->has_charts || !random_is_possible(run->files))
        return true;
    pthread_mutex_lock(&workspace->lock);
    const Result *first = table_get(&workspace->results, text_of(sha256(first_key).hex));
    bool agrees = run->attempt && first && first->is_done && first->succeeded &&
                  text_equal(buffer_text(&first->out), output);
    pthread_mutex_unlock(&workspace->lock);
    return agrees;
}

static bool obtain(Workspace *workspace, const ToolRun *run, const Sha256 *inputs, Buffer *out,
                   Error *error) {
    Arena arena = {0};
    Buffer key = {0};
    buffer_put(&key, inputs->hex);
    bool is_cached = workspace->keeps_results && run->may_be_kept && !tool_run_is_secret(run) &&
                     results_describe_tool(workspace, run, &key);
    bool is_known = is_cached && results_read(buffer_text(&key), out);
    bool ok = is_known || run_in_folder(workspace, run_tool, (void *)run, out, error);
    if (ok && is_cached && !is_known &&
        is_settled(workspace, run, key_of_attempt(&arena, inputs, 0), buffer_text(out)))
        results_write(buffer_text(&key), run, buffer_text(out));
    buffer_free(&key);
    arena_free(&arena);
    return ok;
}

bool workspace_run(Workspace *workspace, const ToolRun *run, Text *out, Error *error) {
    Sha256 inputs = digest_of(run);
    Result *result = claim(workspace, key_of_attempt(run->files->arena, &inputs, run->attempt));
    if (!result->is_done)
        finish(workspace, result,
               obtain(workspace, run, &inputs, &result->out, error) ? NULL : error);
    return give(result, out, error);
}
