#include "plugin/sources/tools/results.h"

#include "plugin/sources/repository/cache.h"
#include "plugin/sources/tools/random.h"
#include "src/process/platform.h"
#include "src/read/documents.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHELF "results"

enum { PROGRAM_HEAD = 64 * 1024 };

/* A build may call itself "(devel)", and a script may wrap it. The head of a Go program has the
 * hash of its build, and its time of modification would differ on each machine of a CI. */
static void add_program(const char *name, Buffer *out) {
    Buffer path = {0};
    struct stat status;
    int file = child_locate(name, &path) ? open(path.data, O_RDONLY | O_CLOEXEC) : -1;
    if (file >= 0 && fstat(file, &status) == 0) {
        ssize_t size = read(file, buffer_reserve(out, PROGRAM_HEAD), PROGRAM_HEAD);
        out->size += size > 0 ? (size_t)size : 0;
        buffer_format(out, " %lld", (long long)status.st_size);
    }
    if (file >= 0)
        close(file);
    buffer_free(&path);
}

static bool run_question(void *context, const char *folder, Buffer *out, Error *error) {
    const char *const *argv = context;
    Buffer facts = {0};
    bool ok = workspace_run_child(folder, (Child){.argv = argv, .out = &facts}, error);
    add_program(argv[0], &facts);
    buffer_put(out, sha256(buffer_text(&facts)).hex);
    buffer_free(&facts);
    return ok;
}

/* Appends a digest of the program and of its answer. `argv` has at least two words. */
static bool add_answer(Workspace *workspace, const char *const *argv, Buffer *key) {
    Error unused;
    Text answer;
    Buffer question = {0};
    buffer_format(&question, "ask %s %s", argv[0], argv[1]);
    bool ok = workspace_once(workspace, buffer_text(&question), run_question, (void *)argv, &answer,
                             &unused);
    buffer_add(key, answer);
    buffer_free(&question);
    return ok;
}

static bool add_version(Workspace *workspace, const char *tool, Buffer *key) {
    const char *argv[] = {tool, strcmp(tool, "jsonnet") == 0 ? "--version" : "version",
                          strcmp(tool, "kubectl") == 0 ? "--client" : NULL, NULL};
    return add_answer(workspace, argv, key);
}

static void add_environment(Buffer *key) {
    static const char *const starts[] = {"HELM_", "KUSTOMIZE_", "JSONNET_PATH=", "TZ="};
    for (char **entry = environ; *entry; entry++)
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (text_starts(text_of(*entry), starts[i]))
                buffer_format(key, "%s%c", *entry, 0);
}

static bool names_namespace(const ToolRun *run) {
    for (const char *const *word = run->argv; *word; word++)
        if (text_starts(text_of(*word), "--namespace="))
            return true;
    return false;
}

/* Helm takes a namespace that is not given from the current context of the kubeconfig. Jsonnet
 * reads libraries from JSONNET_PATH, which the key does not cover. */
bool results_describe_tool(Workspace *workspace, const ToolRun *run, Buffer *key) {
    static const char *const namespace[] = {"helm", "env", "HELM_NAMESPACE", NULL};
    buffer_put(key, KUBECANON_VERSION);
    add_environment(key);
    if (strcmp(run->argv[0], "jsonnet") == 0 && getenv("JSONNET_PATH"))
        return false;
    return add_version(workspace, run->argv[0], key) &&
           (!run->has_charts || (add_version(workspace, "helm", key) &&
                                 (names_namespace(run) || add_answer(workspace, namespace, key))));
}

bool results_read(Text key, Buffer *out) {
    return cache_read(SHELF, key, out);
}

/* Output that cannot be read cannot be cleared either. */
static bool may_hold_secret(Arena *arena, Text output) {
    Error unused;
    Value *list = NULL;
    if (documents_is_ciphertext(output) || !documents_parse(output, "", arena, &list, &unused))
        return true;
    for (size_t i = 0; i < list->count; i++)
        if (conceal_touches(&(Site){.value = list->items[i]}))
            return true;
    return false;
}

/* kustomize can copy a value from a Secret that it then leaves out. */
static bool defines_secret(Arena *arena, const ToolFile *file) {
    bool may = (text_contains(file->text, "Secret") || text_contains(file->text, "secretGen")) &&
               !strstr(file->path, "/templates/");
    const Value *list = may ? documents_try(arena, file->text) : NULL;
    for (size_t i = 0; i < list_count(list); i++)
        if (text_among(map_text(list->items[i], "kind"),
                       (const char *[]){"Secret", "SecretGenerator", NULL}) ||
            list_count(map_get(list->items[i], "secretGenerator")))
            return true;
    return false;
}

void results_write(Text key, const ToolRun *run, Text output) {
    Arena arena = {0};
    bool is_fit = !may_hold_secret(&arena, output) &&
                  !(run->has_charts && random_has_clock(run->files, output));
    for (size_t i = 0; is_fit && i < run->files->list.count; i++)
        is_fit = !defines_secret(&arena, run->files->list.items[i]);
    if (is_fit)
        cache_write(SHELF, key, output);
    arena_free(&arena);
}
