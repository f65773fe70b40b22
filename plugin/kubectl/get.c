/* `kubectl canon get`: kubectl get, with manifests for output. */
#include "plugin/cluster/discovery.h"
#include "plugin/common/out_dir.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/plugin.h"
#include "plugin/kubectl/selection.h"
#include "plugin/kubectl/words.h"
#include "src/process/child.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

#include <stdlib.h>

enum { FORMAT_YAML, FORMAT_JSON };
static const char *const formats[] = {"yaml", "json", NULL};

typedef struct {
    Session *session;
    size_t format;
    OutDir *out_dir; /* or NULL */
    Arena arena;
    Buffer out; /* printed only once all of it is there */
    size_t written;
    size_t left_out[EXPORT_CLASS_COUNT];
} Export;

static bool check_flag(const char *word, Error *error) {
    static const char *const flags[] = {"watch", "watch-only", "raw", "subresource", "template"};
    Text letters = text_from(text_of(word), strspn(word, "-AR"));
    bool refused = word[0] == '-' && word[1] != '-' && text_starts(letters, "w");
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        refused |= word_is_option(word, flags[i]);
    return !refused || fail(error, "get prints whole objects once, so it does not take %s", word);
}

static bool fetch(Export *export, Value **objects, Error *error) {
    Words argv = {0};
    Buffer json = {0};
    bool ok = true;
    VECTOR_PUSH(argv) = "kubectl";
    VECTOR_PUSH(argv) = "get";
    VECTOR_PUSH(argv) = "--output=json";
    VECTOR_PUSH(argv) = "--show-managed-fields";
    for (const char **word = export->session->options->for_kubectl; ok && *word; word++) {
        ok = check_flag(*word, error);
        VECTOR_PUSH(argv) = *word;
    }
    VECTOR_PUSH(argv) = NULL;
    ok = ok && child_run(&(Child){.argv = argv.items, .out = &json}, error) &&
         documents_parse(buffer_text(&json), KUBECTL_OUTPUT, &export->arena, objects, error);
    for (size_t i = 0; ok && i < list_count(*objects); i++)
        ok = manifest_check((*objects)->items[i], (Location){.file = KUBECTL_OUTPUT}, error);
    buffer_free(&json);
    free(argv.items);
    return ok;
}

static void warn(const Value *object, const char *warning) {
    Buffer line = {0};
    manifest_write_identity(&line, object);
    buffer_format(&line, ": %s", warning);
    terminal_say(buffer_string(&line));
    buffer_free(&line);
}

static bool write_object(Export *export, Value *object, Error *error) {
    Buffer *out = &export->out;
    Task task = {.object = object,
                 .location.file = KUBECTL_OUTPUT,
                 .arena = &export->arena,
                 .out = out,
                 .error = error};
    const char *warning = NULL;
    if (!engine_export(export->session->engine, &task, &warning))
        return false;
    if (warning)
        warn(object, warning);
    if (!export->out_dir && export->format == FORMAT_YAML && export->written)
        buffer_put(out, "---\n");
    (export->format == FORMAT_YAML ? yaml_write : json_write)(out, object);
    buffer_put(out, export->format == FORMAT_YAML ? "" : "\n");
    export->written++;
    if (!export->out_dir)
        return true;
    OutFile file = {.content = arena_text(&export->arena, buffer_text(out)),
                    .extension = formats[export->format]};
    out->size = 0;
    bool ok = out_file_write(&task, file) && out_dir_add(export->out_dir, buffer_text(out), error);
    out->size = 0;
    return ok;
}

/* kubectl applies in order, so namespaces and CRDs go before the objects that need them. */
static bool write_objects(Export *export, const Value *objects, Error *error) {
    bool shows_secrets = option_given(export->session->options, OPTION_SHOW_SECRETS);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < list_count(objects); i++) {
            Value *object = objects->items[i];
            if (engine_applies_first(object) != (pass == 0))
                continue;
            ExportClass class = engine_export_class(object);
            if (class != EXPORT_MANIFEST && !(class == EXPORT_SECRET && shows_secrets))
                export->left_out[class]++;
            else if (!write_object(export, object, error))
                return false;
        }
    }
    return true;
}

static void say_left_out(Export *export, size_t count, const char *noun, const char *rest) {
    if (count)
        terminal_say(arena_format(&export->arena, "left out %zu %s%s%s", count, noun,
                                  count == 1 ? "" : "s", rest)
                         .data);
}

static bool finish(Export *export, Error *error) {
    say_left_out(export, export->left_out[EXPORT_GENERATED], "generated object", "");
    say_left_out(export, export->left_out[EXPORT_DELETING], "object", " being deleted");
    say_left_out(export, export->left_out[EXPORT_SECRET], "Secret",
                 "; --show-secrets includes Secrets");
    /* A wrong namespace or context must not empty the folder. */
    if (export->out_dir)
        return export->written ? out_dir_commit(export->out_dir, error)
                               : fail(error, "there are no objects to write");
    if (!export->written)
        terminal_say("there are no objects to print");
    return terminal_write(buffer_text(&export->out), error);
}

/* Without its CRD, nothing tells which of a custom resource's nulls are stored, so all stay. */
static bool load_crds(Export *export, Cluster *cluster, const Value *objects, Error *error) {
    Value *crds = NULL;
    Error warning;
    if (discovery_fetch_crds(cluster, objects, &export->arena, &crds, &warning))
        return session_extend(export->session, (EngineOptions){.crds = crds}, error);
    terminal_say(warning.message);
    Words skip = {.items = (const char *[]){"nulls"}, .count = 1};
    return session_extend(export->session, (EngineOptions){.skip = skip}, error);
}

static bool open_folder(Export *export, Cluster *cluster, Error *error) {
    const Options *options = export->session->options;
    OutDirOptions folder = {.path = option_value(options, OPTION_OUT_DIR)};
    if (!folder.path)
        return true;
    if (!*folder.path)
        return fail(error, "--out-dir needs the name of a folder");
    if (!selection_describe(cluster, options->for_kubectl,
                            option_given(options, OPTION_SHOW_SECRETS), &folder, error))
        return false;
    export->out_dir = out_dir_new(folder);
    return true;
}

static Outcome run(Session *session, Error *error) {
    Export export = {.session = session};
    Value *objects = NULL;
    Cluster cluster;
    cluster_open(&cluster, words_connection(session->options->for_kubectl));
    bool ok = option_choice(session->options, OPTION_OUTPUT, formats, &export.format, error) &&
              open_folder(&export, &cluster, error) && fetch(&export, &objects, error);
    ok = ok && load_crds(&export, &cluster, objects, error) &&
         write_objects(&export, objects, error) && finish(&export, error);
    cluster_close(&cluster);
    out_dir_free(export.out_dir);
    buffer_free(&export.out);
    arena_free(&export.arena);
    return outcome_of(ok, false);
}

const Command get_command = {
    .program = PLUGIN_PROGRAM,
    .name = "get",
    .usage = "TYPE[,TYPE...] [NAME...] [OPTION...] [KUBECTL-FLAG...]",
    .summary = "print live objects as manifests, fit to commit and to apply elsewhere",
    .details =
        "Runs kubectl get, and prints each object without its status, its defaults and\n"
        "whatever ties it to this cluster. Generated objects are left out, and so are\n"
        "Secrets without --show-secrets. Flags that are not listed here go to kubectl get.\n\n"
        "Examples:\n"
        "  kubectl canon get deploy web -n shop\n"
        "  kubectl canon get all,cm,ingress -l app=web --out-dir manifests\n",
    .options =
        OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_OUT_DIR) | OPTION_BIT(OPTION_SHOW_SECRETS),
    .usual = OPTION_LIST(OPTION_NAMESPACE, OPTION_OUT_DIR, OPTION_OUTPUT),
    .formats = formats,
    .run = run,
};
