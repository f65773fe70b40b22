#include "plugin/sources/sources.h"

#include "plugin/sources/argocd/argocd.h"
#include "plugin/sources/flux/flux.h"
#include "plugin/sources/render/tree.h"
#include "plugin/sources/repository/cache.h"
#include "plugin/sources/tools/kustomize.h"
#include "plugin/sources/tools/permit.h"
#include "src/read/documents.h"
#include "src/read/input.h"
#include "src/read/manifest.h"

#include <stdlib.h>
#include <sys/stat.h>

/* When all applications are waiting, an earlier kind goes on first, since it may yield what a later
 * one lacks. */
static const ApplicationKind *const application_kinds[] = {&flux_instance_kind,
                                                           &flux_kustomization_kind,
                                                           &flux_resource_set_kind,
                                                           &flux_helm_release_kind,
                                                           &argocd_application_kind,
                                                           &argocd_application_set_kind,
                                                           NULL};

static bool check_file(const File *file, Error *error) {
    struct stat status;
    if (!file->walked && (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode)))
        return true; /* a pipe can be read only once */
    Arena arena = {0};
    Value *list = NULL;
    bool ok = documents_load(file->path, &arena, &list, error);
    for (size_t i = 0; ok && i < list->count; i++) {
        const Value *object = list->items[i];
        ok = (file->walked && object->type == VALUE_MAP && !map_get(object, "kind")) ||
             manifest_check(object, (Location){file->path, object->line, object->column}, error);
    }
    arena_free(&arena);
    return ok;
}

static void add_failure(SourceSide *side, const char *path, const Error *error) {
    side->failures++;
    VECTOR_PUSH(side->omissions) =
        (Omission){.kind = OMISSION_FAILED,
                   .file = arena_text(&side->arena, text_of(path)).data,
                   .detail = arena_text(&side->arena, text_of(error->message)).data};
}

/* Files that need neither git nor a tool stay on disk, to be streamed. */
static bool list_plain(const Run *run, const SideRequest *request, SourceSide *side, Error *error) {
    FileList *files = &side->files;
    for (size_t i = 0; i < request->paths.count; i++) {
        const char *path = request->paths.items[i];
        size_t kept = files->count;
        if (!files_expand(files, path, error))
            return false;
        for (size_t j = kept; j < files->count; j++) {
            const File *file = &files->items[j];
            bool is_wanted =
                (request->may_be_live && !file->walked) ||
                !selection_excludes(&run->selection, file->path, file->walked ? strlen(path) : 0);
            if (is_wanted && run->options->keep_going && !check_file(file, error)) {
                add_failure(side, file->path, error);
                is_wanted = false;
            }
            if (is_wanted)
                files->items[kept++] = *file;
            else
                free(file->path);
        }
        files->count = kept;
    }
    return true;
}

typedef struct {
    Run run;
    const SideRequest *requests;
    size_t count;
    bool is_base; /* the sides are two revisions of the same paths */
    Tree *trees;  /* those of each request in turn */
    size_t tree_count;
    const Value *definitions; /* if set, they stand in for what the PATH holds */
    const GivenValues *given_values;
} Reading;

static bool needs_trees(const Reading *reading, const SideRequest *request) {
    return reading->run.options->render || reading->is_base || request->revision;
}

/* A side that may be live is read at the revision only if git has it there. */
static bool find_parts(const Reading *reading, const SideRequest *request, Tree *tree,
                       bool *is_missing, Error *error) {
    tree->may_be_live = request->may_be_live;
    tree->is_from_git = reading->is_base || request->revision;
    if (reading->definitions)
        return parts_define(tree, reading->definitions, request->revision, error);
    if (!request->may_be_live || !request->revision)
        return parts_find(tree, request->revision, reading->is_base ? is_missing : NULL, error);
    if (parts_find(tree, request->revision, NULL, error))
        return true;
    tree->is_from_git = false;
    tree->parts.count = 0;
    return parts_find(tree, NULL, NULL, error);
}

static bool check_values_are_taken(const Reading *reading, Error *error) {
    const SourceOptions *options = reading->run.options;
    for (size_t i = 0; i < reading->tree_count; i++)
        if (reading->trees[i].parts.count && part_takes_values(reading->trees[i].parts.items))
            return true;
    return (!options->chart_values.count && !options->chart_settings.count) ||
           fail(error, "--values and --set are for a PATH that is a chart, and there is none");
}

static Tree *add_tree(Reading *reading, const SideRequest *request, size_t index) {
    Tree *tree = &reading->trees[reading->tree_count++];
    bool is_past = reading->is_base && request == reading->requests;
    *tree = (Tree){
        .run = &reading->run,
        .kinds = application_kinds,
        .path = request->paths.items[index],
        .target = request->targets ? &request->targets[index] : NULL,
        .top = request->top,
        .given_values = reading->given_values,
        .past_snapshot = reading->is_base && !is_past ? reading->trees[index].place.snapshot : NULL,
        .is_past = is_past,
        .defers_charts = reading->is_base && reading->run.options->defers_charts,
    };
    return tree;
}

/* A target that only the base names may be stale, and that must not fail the change that drops it.
 */
static bool check_is_somewhere(const Tree *tree, Error *error) {
    if (!tree->target)
        return fail(error, "%s: is in neither revision", tree->path);
    return !tree->target->is_required ||
           fail(error, "the target %s: its path, %s, is in neither revision", tree->path,
                tree->target->path);
}

static bool find_trees(Reading *reading, Error *error) {
    Run *run = &reading->run;
    bool ok = chart_values_find(run, &run->shared_arena, &reading->given_values, error);
    bool *missing = memory_new(reading->requests[0].paths.count + 1, sizeof *missing);
    for (const SideRequest *request = reading->requests;
         request != END_OF(reading->requests, reading->count); request++) {
        for (size_t i = 0; ok && needs_trees(reading, request) && i < request->paths.count; i++) {
            Tree *tree = add_tree(reading, request, i);
            bool is_missing = false;
            ok = find_parts(reading, request, tree, &is_missing, error) &&
                 (!is_missing || !missing[i] || check_is_somewhere(tree, error));
            if (is_missing)
                missing[i] = true;
        }
    }
    free(missing);
    return ok && check_values_are_taken(reading, error);
}

static bool find_edits(Reading *reading, Error *error) {
    Run *run = &reading->run;
    size_t half = reading->is_base ? reading->tree_count / 2 : 0;
    for (size_t i = 0; i < half; i++)
        if (!checkouts_add_edits(run->checkouts, &reading->trees[i].place,
                                 &reading->trees[i + half].place, &run->edits, error))
            return false;
    return true;
}

/* One that --app leaves out may fail, unless it could be why a selected one is missing. */
static void select_failures(const Reading *reading) {
    Table found[2] = {0};
    size_t half = reading->is_base ? reading->tree_count / 2 : reading->tree_count;
    for (size_t i = 0; i < reading->tree_count; i++) {
        const Applications *all = &reading->trees[i].applications;
        for (size_t j = 0; j < all->count; j++)
            if (all->items[j]->is_selected)
                table_put(&found[i >= half], text_of(all->items[j]->name), all->items[j]);
    }
    for (size_t i = 0; i < reading->tree_count; i++) {
        const Table *own = &found[i >= half];
        const Table *other = &found[i < half];
        bool lacks_one = !own->count && !other->count;
        for (size_t j = 0; j < other->capacity; j++)
            lacks_one |= other->entries[j].value && !table_get(own, other->entries[j].key);
        const Applications *all = &reading->trees[i].applications;
        for (size_t j = 0; j < all->count; j++)
            all->items[j]->is_selected |= all->items[j]->result.outcome == APPLICATION_FAILED &&
                                          (lacks_one || !all->items[j]->kind);
    }
    table_free(&found[0]);
    table_free(&found[1]);
}

static void warn_once(const Run *run, Table *said, Arena *arena, const Application *application) {
    for (size_t i = 0; run->options->warn && i < application->result.notes.warnings.count; i++) {
        Text message =
            arena_format(arena, "%s: %s", application_shown(application, application->name, arena),
                         application->result.notes.warnings.items[i]);
        if (!table_get(said, message))
            run->options->warn(message.data);
        table_put(said, message, said);
    }
}

/* Gives the first failure of the newest side that has one, since that is the one to mend. */
static bool check_failures(const Reading *reading, Error *error) {
    size_t half = reading->is_base ? reading->tree_count / 2 : 0;
    const Application *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < reading->tree_count && !(half && i == half && count); i++) {
        const Applications *all = &reading->trees[(i + half) % reading->tree_count].applications;
        for (size_t j = 0; j < all->count; j++)
            if (all->items[j]->is_selected && all->items[j]->result.outcome == APPLICATION_FAILED &&
                !all->items[j]->result.is_repaired && !count++)
                first = all->items[j];
    }
    if (count > 1)
        return fail(error, "%s (and %zu more failed, which --keep-going lists)",
                    first->result.reason, count - 1);
    return !first || fail(error, "%s", first->result.reason);
}

/* Gives the warnings, and a failure unless --keep-going goes past it. */
static bool check_results(Reading *reading, Error *error) {
    const SourceOptions *options = reading->run.options;
    Table said = {0};
    bool has_match = !options->applications.count;
    for (size_t i = 0; i < reading->tree_count; i++) {
        const Tree *tree = &reading->trees[i];
        for (size_t j = 0; j < tree->applications.count; j++) {
            Application *application = tree->applications.items[j];
            has_match |= application->is_selected;
            application->is_selected |=
                tree->may_be_live && tree->applications.count == tree->parts.count;
            if (application->is_selected)
                warn_once(&reading->run, &said, &reading->run.shared_arena, application);
            if (application->result.outcome == APPLICATION_FAILED && tree->revision &&
                !application->result.fails_in_both)
                application->result.reason =
                    arena_format(&application->result.notes.arena, "at %s: %s", tree->revision,
                                 application->result.reason)
                        .data;
        }
    }
    table_free(&said);
    return (options->keep_going || check_failures(reading, error)) &&
           (has_match || fail(error, "--app %s: no application has such a name",
                              options->applications.items[0]));
}

/* Under limits, what the trusted trees name must be known before any other may fetch. */
static bool render_trees(Reading *reading, Error *error) {
    Run *run = &reading->run;
    size_t first = 0;
    while (permits_are_limited(run) && first < reading->tree_count &&
           tree_is_trusted(&reading->trees[first]))
        first++;
    do {
        if (!trees_render(run, reading->trees, first, error) ||
            !trees_render(run, reading->trees + first, reading->tree_count - first, error))
            return false;
    } while (run->options->defers_charts &&
             deferral_wake(run, reading->trees, reading->tree_count));
    return true;
}

static bool read_sides(Reading *reading, SourceSide *sides, Error *error) {
    Run *run = &reading->run;
    if (!selection_compile(&run->selection, run->options, error) || !find_trees(reading, error) ||
        !find_edits(reading, error) || !render_trees(reading, error))
        return false;
    for (size_t i = 0; run->options->defers_charts && i < reading->tree_count; i++)
        sides[reading->trees[i].is_past ? OLDER : NEWER].unreached +=
            deferral_end(&reading->trees[i]);
    select_failures(reading);
    if (reading->is_base)
        account_for_edits(run, reading->trees, reading->tree_count, &sides[NEWER]);
    workspace_free(run->workspace); /* an interrupt ends the process here, before any message */
    run->workspace = NULL;
    if ((run->options->render && !cache_trim(error)) || !check_results(reading, error))
        return false;
    Tree *tree = reading->trees;
    for (size_t i = 0; i < reading->count; i++) {
        const SideRequest *request = &reading->requests[i];
        if (!needs_trees(reading, request) && !list_plain(run, request, &sides[i], error))
            return false;
        for (size_t j = 0; needs_trees(reading, request) && j < request->paths.count; j++, tree++) {
            side_add_tree(&sides[i], tree, reading->is_base || reading->count == 1,
                          reading->is_base);
            sides[i].is_from_git |= tree->is_from_git;
        }
        sides[i].is_from_git |=
            run->options->render && !(request->may_be_live && sides[i].has_live_objects);
    }
    return true;
}

/* `reading` has its requests, and nothing of the run. */
static bool read_all(const SourceOptions *options, Reading reading, SourceSide *sides,
                     Error *error) {
    reading.run = (Run){.options = options,
                        .is_between_revisions = reading.is_base,
                        .workspace = workspace_new(!options->skips_cache)};
    Run *run = &reading.run;
    size_t paths = 1;
    Words revisions = {0};
    if (options->base_name)
        VECTOR_PUSH(revisions) = options->base_name;
    for (size_t i = 0; i < reading.count; i++) {
        sides[i] = (SourceSide){0};
        paths += reading.requests[i].paths.count;
        if (reading.requests[i].revision && (i || !options->base_name))
            VECTOR_PUSH(revisions) = reading.requests[i].revision;
    }
    reading.trees = memory_new(paths, sizeof(Tree));
    pthread_mutex_init(&run->host_lock, NULL);
    pthread_mutex_init(&run->share_lock, NULL);
    bool ok = checkouts_open(&run->checkouts, options->repositories,
                             (Strings){revisions.items, revisions.count}, reading.is_base, error) &&
              read_sides(&reading, sides, error);
    if (run->workspace)
        workspace_free(run->workspace);
    for (size_t i = 0; i < reading.tree_count; i++)
        tree_free(&reading.trees[i]);
    for (size_t i = 0; i < run->shared.capacity; i++)
        snapshot_free(run->shared.entries[i].value);
    free(reading.trees);
    table_free(&run->shared);
    table_free(&run->named);
    edits_free(&run->edits);
    checkouts_free(run->checkouts);
    free(revisions.items);
    arena_free(&run->shared_arena);
    arena_free(&run->selection.arena);
    pthread_mutex_destroy(&run->host_lock);
    pthread_mutex_destroy(&run->share_lock);
    return ok;
}

bool sources_read(const SourceOptions *options, const SideRequest *requests, SourceSide *sides,
                  size_t count, Error *error) {
    return read_all(options, (Reading){.requests = requests, .count = count}, sides, error);
}

bool sources_read_revisions(const SourceOptions *options, const SideRequest *older,
                            const char *revision, SourceSide sides[2], Error *error) {
    SideRequest requests[] = {*older, *older};
    requests[NEWER].revision = revision;
    return read_all(options,
                    (Reading){.requests = requests, .count = COUNT_OF(requests), .is_base = true},
                    sides, error);
}

bool sources_read_applications(const SourceOptions *options, const Value *definitions,
                               const char *path, const char *revision, SourceSide *side,
                               Error *error) {
    SourceOptions rendering = *options;
    SideRequest request = {.paths = {&path, 1}, .revision = revision};
    rendering.render = true;
    return read_all(&rendering,
                    (Reading){.requests = &request, .count = 1, .definitions = definitions}, side,
                    error);
}

bool sources_add_kustomization(SourceSide *side, const char *folder,
                               void (*warn)(const char *message), Error *error) {
    Buffer built = {0};
    Buffer said = {0};
    bool ok = kustomize_in_place(KUSTOMIZE_OF_KUBECTL, NULL, (const char *[]){"--", folder, NULL},
                                 &built, &said, error) ||
              fail_within(error, "%s: cannot build", folder);
    for (Text warnings = buffer_text(&said); ok && warnings.size;)
        warn(arena_text(&side->arena, text_split(&warnings, '\n')).data);
    files_add_text(&side->files, arena_format(&side->arena, "kustomize %s", folder).data,
                   arena_take(&side->arena, &built));
    buffer_free(&said);
    return ok;
}
