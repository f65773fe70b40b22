#include "plugin/sources/tools/command.h"

#include "plugin/sources/tools/random.h"
#include "src/process/folder.h"

#include <stdlib.h>
#include <sys/stat.h>

const char *command_script(const UserCommand *command, Arena *arena) {
    static const char *const interpreters[] = {"bash",    "node", "perl", "python",
                                               "python3", "ruby", "sh",   NULL};
    const char *const *word = command->argv.items;
    const char *const *end = word + command->argv.count;
    if (text_among(path_name(text_of(*word)), interpreters)) {
        while (++word < end && **word == '-') {
        }
    } else if (!strchr(*word, '/')) {
        return NULL;
    }
    Error unused;
    const char *path = word < end && **word != '/'
                           ? snapshot_join(arena, command->folder, text_of(*word), &unused)
                           : NULL;
    return path && snapshot_peek(command->trusted, path).type == ENTRY_FILE ? path : NULL;
}

typedef struct {
    const UserCommand *command;
    const char *root; /* of the copy */
    Arena arena;
    Error *error;
} Copy;

static bool write_file(Copy *copy, Snapshot *snapshot, const char *path) {
    Text text;
    const char *to = arena_format(&copy->arena, "%s/%s", copy->root, path).data;
    return snapshot_read(snapshot, path, &copy->arena, &text, copy->error) &&
           folder_write_file(to, text, copy->error) &&
           (!text_starts(text, "#!") || chmod(to, 0700) == 0 ||
            fail_errno(copy->error, path, "make it executable"));
}

/* A link that leads out of the checkout is left out, and so fails only a command that needs it. */
static WalkStep copy_entry(void *context, const char *path, EntryType type) {
    Copy *copy = context;
    Snapshot *snapshot = copy->command->snapshot;
    arena_reset(&copy->arena);
    const char *script = command_script(copy->command, &copy->arena);
    if (type == ENTRY_FOLDER || snapshot_peek(snapshot, path).type != ENTRY_FILE ||
        (script && strcmp(path, script) == 0))
        return WALK_ON;
    return write_file(copy, snapshot, path) ? WALK_ON : WALK_FAILED;
}

static bool make_copy(const UserCommand *command, const char *root, Error *error) {
    Copy copy = {command, root, .error = error};
    bool ok = snapshot_walk(command->snapshot, "", copy_entry, &copy, error);
    const char *script = command_script(command, &copy.arena);
    ok = ok && (!script || write_file(&copy, command->trusted, script));
    arena_free(&copy.arena);
    return ok;
}

/* The command keeps the user's environment, which has its repositories and its credentials. */
static bool run(void *context, const char *folder, Buffer *out, Error *error) {
    const UserCommand *command = context;
    Arena arena = {0};
    const char **argv = arena_array(&arena, command->argv.count + 1, sizeof *argv);
    for (size_t i = 0; i < command->argv.count; i++)
        argv[i] = command->argv.items[i];
    const char *root = arena_format(&arena, "%s/files", folder).data;
    Child child = {.argv = argv,
                   .environment = (const char *[]){NULL},
                   .directory = arena_format(&arena, "%s/%s", root, command->folder).data,
                   .out = out};
    bool ok = make_copy(command, root, error) && workspace_run_child(folder, child, error);
    arena_free(&arena);
    return ok;
}

typedef struct {
    Job *job;
    const UserCommand *command;
} Rendering;

static bool render(void *context, unsigned attempt, Text *output, Documents *out) {
    Job *job = ((Rendering *)context)->job;
    const UserCommand *command = ((Rendering *)context)->command;
    Buffer key = {0};
    buffer_format(&key, "command %u in %p %s", attempt, (void *)command->snapshot, command->folder);
    for (size_t i = 0; i < command->argv.count; i++) {
        buffer_char(&key, '\0');
        buffer_put(&key, command->argv.items[i]);
    }
    size_t first = out->count;
    Text name = arena_format(job->arena, "the output of %s", command->argv.items[0]);
    bool ok = workspace_once(job->run->workspace, arena_take(job->arena, &key), run,
                             (void *)command, output, job->error) &&
              documents_add(out, *output, name.data, job->arena, job->error);
    for (size_t i = first; i < out->count; i++)
        out->items[i].file = snapshot_name(command->snapshot, command->folder, job->arena);
    return ok;
}

/* What goes into the copy is not for that reason read by the command. */
bool command_render(Job *job, const UserCommand *command, Documents *out) {
    ReadListener listener = snapshot_listen((ReadListener){0});
    bool ok = random_render(job, NULL, render, &(Rendering){job, command}, out);
    snapshot_listen(listener);
    return ok;
}
