#include "plugin/cluster/local_server.h"
#include "plugin/common/command.h"
#include "plugin/common/printer.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"

static const char *const formats[] = {"text", "json", "github", NULL};

static bool add(void *linter, Task *task) {
    linter_add(linter, task);
    return true;
}

static Text read_source(void *originals, const char *file, Arena *arena) {
    return originals_read(originals, file, arena);
}

/* Returns whether the file is to be read as manifests. */
static bool admit_file(Linter *linter, const FileList *files, const File *file, size_t *counts) {
    Arena arena = {0};
    Value *documents = NULL;
    FileRole role = file_role(files, file, &arena, &documents);
    const Value *kustomization = NULL;
    if (role == FILE_KUSTOMIZATION)
        kustomization = documents->items[0];
    else if (!file->walked)
        kustomization = file_kustomization_beside(file, &arena);
    if (kustomization)
        linter_add_kustomization(
            linter, file->origin && file->origin->file ? file->origin->file : file->path,
            kustomization);
    arena_free(&arena);
    counts[role]++;
    return role == FILE_MANIFESTS;
}

/* --keep-going is applied here to plain files, as most of those that fail are no manifests. */
static bool read_files(const Session *session, Linter *linter, SourceSide *side, size_t *counts,
                       Error *error) {
    Stream stream = session_stream(session, linter);
    stream.jobs = 1;
    stream.transform = add;
    stream.filter.locates_keys = true;
    stream.allows_wrong_types = true;
    for (size_t i = 0; i < side->files.count; i++) {
        FileList one = {.items = &side->files.items[i], .count = 1};
        if (!admit_file(linter, &side->files, one.items, counts) ||
            stream_files(&stream, &one, error))
            continue;
        if (!option_given(session->options, OPTION_KEEP_GOING))
            return false;
        terminal_say(error->message);
        side->failures++;
    }
    return true;
}

static bool read_side(const Session *session, const Originals *where, SourceSide *side,
                      Error *error) {
    SourceOptions options;
    if (!repository_options(session, &options, error))
        return false;
    options.keep_going &= options.render;
    options.allows_wrong_types = true;
    if (!sources_read(&options, &(SideRequest){where->paths, .revision = where->revision}, side, 1,
                      error))
        return false;
    repository_say_omissions(side);
    return true;
}

static void say_what_was_not_checked(const LintResult *result, const size_t *counts) {
    Arena arena = {0};
    bool predicts = false;
    for (size_t i = 0; i < result->report.findings.count; i++)
        predicts |= result->report.findings.items[i].check == LINT_OUT_OF_SYNC;
    if (counts[FILE_OTHER])
        terminal_say(arena_format(&arena, "files that hold no manifest were skipped: %zu",
                                  counts[FILE_OTHER])
                         .data);
    if (counts[FILE_TEMPLATE])
        terminal_say(arena_format(&arena, "chart templates were skipped: %zu; pass --render",
                                  counts[FILE_TEMPLATE])
                         .data);
    if (!result->objects)
        terminal_say("warning: the input holds no objects");
    else if (result->without_schema)
        terminal_say(arena_format(&arena,
                                  "%zu of %zu objects have no CRD here, so their fields were not "
                                  "checked; pass --crds",
                                  result->without_schema, result->objects)
                         .data);
    if (result->maybe_newer)
        terminal_say(
            arena_format(&arena,
                         "--kube-version is newer than this kubecanon, so kinds and fields "
                         "that it does not know were not checked: %zu",
                         result->maybe_newer)
                .data);
    if (predicts && !result->has_argo_settings)
        terminal_say("out-of-sync assumes Argo CD's default settings; pass your argocd-cm and "
                     "argocd-cmd-params-cm to --rules");
    arena_free(&arena);
}

static Outcome run(Session *session, Error *error) {
    static const char *const standard_input[] = {"-"};
    const Words *paths = &session->options->operands;
    Originals originals = {.paths = paths->count ? strings_of(paths) : (Strings){standard_input, 1},
                           .revision = option_value(session->options, OPTION_REV)};
    LintOptions options = {.by_dir = option_given(session->options, OPTION_BY_DIR),
                           .read_source = read_source,
                           .context = &originals};
    Printer printer;
    if (!printer_choose(&printer, session, formats, error) ||
        !option_choices(session->options, OPTION_SKIP_CHECK, "check", lint_check_names,
                        &options.skipped, error))
        return OUTCOME_ERROR;
    ThrowawayServer *server = NULL;
    if (option_given(session->options, OPTION_LOCAL_SERVER) &&
        !(options.server = server = local_server_new(error)))
        return OUTCOME_ERROR;
    Linter *linter = linter_new(session->engine, &options);
    SourceSide side = {0};
    size_t counts[FILE_OTHER + 1] = {0};
    const LintResult *result = read_side(session, &originals, &side, error) &&
                                       read_files(session, linter, &side, counts, error)
                                   ? linter_finish(linter, error)
                                   : NULL;
    bool ok = result && printer_print(&printer, &result->report, error) && terminal_flush(error);
    if (ok)
        say_what_was_not_checked(result, counts);
    Outcome outcome = outcome_of(ok && repository_check_complete(&side, 1, error),
                                 ok && result->report.findings.count);
    source_side_free(&side);
    originals_free(&originals);
    linter_free(linter);
    local_server_free(server);
    return outcome;
}

const Command lint_command = {
    .name = "lint",
    .usage = "[OPTION...] [PATH...]",
    .summary = "name what will go wrong on apply, or stay OutOfSync after it",
    .details = "Prints the file, line and fix of each finding, and exits 1 if there is one. It\n"
               "needs no cluster. -o is text, json or github. The checks are unknown-field,\n"
               "wrong-type, api-version, repeated-object, autoscaled-replicas, unsent-null,\n"
               "too-large and out-of-sync.\n\n"
               "Examples:\n"
               "  kubecanon lint manifests/\n"
               "  kubecanon lint --crds crds/ -o github manifests/\n"
               "  kubecanon lint --render clusters/production\n",
    .options = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_BY_DIR) |
               OPTION_BIT(OPTION_SKIP_CHECK) | OPTION_BIT(OPTION_LOCAL_SERVER) |
               OPTION_BIT(OPTION_MODE) | SOURCE_OPTIONS,
    .usual = OPTION_LIST(OPTION_RENDER, OPTION_CRDS, OPTION_KUBE_VERSION, OPTION_SKIP_CHECK,
                         OPTION_OUTPUT),
    .formats = formats,
    .run = run,
};
