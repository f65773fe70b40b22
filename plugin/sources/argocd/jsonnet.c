/* A Jsonnet file in a directory source. The program gets only the files that the code imports, and
 * does not run if an import could lead out of the repository. */
#include "plugin/sources/argocd/jsonnet_imports.h"
#include "plugin/sources/argocd/source.h"
#include "src/read/json.h"
#include "src/write/json.h"

#include <stdlib.h>

typedef struct {
    ArgoSource *source;
    Words libraries; /* folders to search, the last one first */
    ToolFiles files;
    Words pending; /* files of code, whose imports are followed in turn */
    Table is_pending;
    Words argv;
} Program;

static bool add_file(Program *program, const char *path, bool is_code) {
    ArgoSource *source = program->source;
    if (is_code && !table_get(&program->is_pending, text_of(path))) {
        table_put(&program->is_pending, text_of(path), program);
        VECTOR_PUSH(program->pending) = path;
    }
    return tool_files_copy(&program->files, source->snapshot, path, path, source->error);
}

/* A file that is nowhere is left to Jsonnet, which minds only if it comes to evaluate the import.
 */
static bool follow_import(Program *program, const char *folder, const JsonnetImport *import) {
    ArgoSource *source = program->source;
    if (import->has_escapes)
        return fail(source->error, "%.*s: write an import's path in quotes, with no escapes",
                    TEXT_ARGS(import->path));
    if (text_starts(import->path, "/"))
        return fail(source->error, "%.*s: leads out of the repository", TEXT_ARGS(import->path));
    for (size_t left = program->libraries.count + 1; left--;) {
        const char *from =
            left == program->libraries.count ? folder : program->libraries.items[left];
        const char *path = snapshot_join(source->arena, from, import->path, source->error);
        Entry entry;
        if (!path || !snapshot_find(source->snapshot, path, &entry, source->error))
            return false;
        if (entry.type == ENTRY_FILE)
            return add_file(program, path, import->is_code);
    }
    return true;
}

static bool follow_imports(Program *program, Text code, const char *folder, const char *name) {
    Error *error = program->source->error;
    for (JsonnetImport import = {0}; jsonnet_next_import(&code, &import);)
        if (!follow_import(program, folder, &import))
            return fail(error, "%s: cannot import %s", name, error->message);
    return true;
}

static bool add_libraries(Program *program) {
    ArgoSource *source = program->source;
    const Value *libs = map_dig(source->block, "jsonnet.libs");
    VECTOR_PUSH(program->libraries) = source->folder;
    for (size_t i = 0; i < list_count(libs); i++) {
        Text from_root = arena_format(source->arena, "/%s", value_text(libs->items[i]).data);
        const char *path = source_join(source, "libs", from_root);
        if (!path)
            return false;
        VECTOR_PUSH(program->libraries) = path;
    }
    for (size_t i = 0; i < program->libraries.count; i++) {
        Text folder = arena_format(source->arena, "./%s", program->libraries.items[i]);
        words_append(&program->argv, (const char *[]){"--jpath", folder.data, NULL});
    }
    return true;
}

static bool add_variables(Program *program, const char *field, const char *flag) {
    ArgoSource *source = program->source;
    const Value *variables = map_get(map_get(source->block, "jsonnet"), field);
    for (size_t i = 0; i < list_count(variables); i++) {
        Text name = map_text(variables->items[i], "name");
        Text value = source_expand(source, map_text(variables->items[i], "value"));
        bool is_code = value_is_true(map_get(variables->items[i], "code"));
        if (!name.size || name.data[0] == '-' || strcspn(name.data, "=") < name.size)
            return fail(source->error, "%s: '%s' is not the name of a variable", field, name.data);
        if (is_code && !follow_imports(program, value, "", field))
            return false;
        /* Other users can read a command line. */
        bool is_secret = source->job && job_is_secret(source->job, value);
        if (is_secret) {
            Text path = arena_format(source->arena, ".kubecanon-variable-%zu", program->argv.count);
            tool_files_put(&program->files, path.data, value)->is_secret = true;
            value = path;
        }
        VECTOR_PUSH(program->argv) =
            arena_format(source->arena, "%s-%s%s", flag, is_code ? "code" : "str",
                         is_secret ? "-file" : "")
                .data;
        VECTOR_PUSH(program->argv) =
            arena_format(source->arena, "%s=%s", name.data, value.data).data;
    }
    return true;
}

static bool gather(Program *program, const char *path) {
    Arena *arena = program->source->arena;
    bool ok = add_libraries(program) && add_variables(program, "extVars", "--ext") &&
              add_variables(program, "tlas", "--tla") && add_file(program, path, true);
    for (size_t i = 0; ok && i < program->pending.count; i++) {
        const char *file = program->pending.items[i];
        const ToolFile *copy = table_get(&program->files.by_path, text_of(file));
        ok = follow_imports(program, copy->text, arena_text(arena, path_folder(text_of(file))).data,
                            file);
    }
    return ok;
}

/* The output is one object, or a list of them. Each is read on its own, since it may be a List. */
static bool add_output(const ArgoSource *source, Text output, const char *name) {
    Parse parse = {.arena = source->arena, .error = source->error};
    const Value *value = json_parse(&parse, output, (Location){name, 1, 1}, NULL);
    if (!value_is(value, VALUE_LIST))
        return value &&
               documents_add(source->documents, output, name, source->arena, source->error);
    Buffer lines = {0};
    for (size_t i = 0; i < value->count; i++) {
        if (value_is_set(value->items[i]))
            json_write(&lines, value->items[i]);
        buffer_char(&lines, '\n');
    }
    return documents_add(source->documents, arena_take(source->arena, &lines), name, source->arena,
                         source->error);
}

static bool evaluate(const ArgoSource *source, const ToolRun *run, const char *name) {
    Text output;
    return (workspace_run(source->workspace, run, &output, source->error) ||
            fail_within(source->error, "%s", name)) &&
           add_output(source, output, name);
}

/* Evaluates it again with stand-ins. If that fails, all that it gave from `first` on is secret. */
static void find_secrets(const ArgoSource *source, const ToolRun *run, const char *name,
                         size_t first) {
    for (size_t i = 0; i < run->files->list.count; i++) {
        ToolFile *file = run->files->list.items[i];
        if (file->is_secret)
            file->text = value_text(
                derived_stand_in(source->arena, source->job->notes->secrets, text_of(""),
                                 value_new_string(source->arena, file->text), STAND_IN_SCRAMBLED));
    }
    Documents stand_ins = {0};
    Error unused;
    ArgoSource again = *source;
    again.documents = &stand_ins;
    again.error = &unused;
    if (!evaluate(&again, run, name))
        stand_ins.count = 0;
    documents_find_secrets(source->arena, source->documents->items + first,
                           source->documents->count - first, &stand_ins, STAND_IN_SCRAMBLED);
    free(stand_ins.items);
}

bool render_jsonnet(ArgoSource *source, const char *path) {
    Program program = {.source = source, .files = {.arena = source->arena}};
    Text file = arena_format(source->arena, "./%s", path);
    size_t first = source->documents->count;
    VECTOR_PUSH(program.argv) = "jsonnet";
    bool ok = gather(&program, file.data + strlen("./"));
    VECTOR_PUSH(program.argv) = file.data;
    VECTOR_PUSH(program.argv) = NULL;
    const char *name = snapshot_name(source->snapshot, path, source->arena);
    ToolRun run = {.files = &program.files,
                   .argv = program.argv.items,
                   .may_be_kept = source->job && !job_has_secrets(source->job)};
    ok = ok && evaluate(source, &run, name);
    if (ok && source->job && tool_run_is_secret(&run) && source->documents->count > first)
        find_secrets(source, &run, name, first);
    tool_files_free(&program.files);
    table_free(&program.is_pending);
    free(program.libraries.items);
    free(program.pending.items);
    free(program.argv.items);
    return ok;
}
