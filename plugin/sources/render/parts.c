/* Reads a PATH itself: its plain files, and under --render its kustomizations and charts. */
#include "plugin/sources/render/tree.h"
#include "plugin/sources/repository/submodules.h"
#include "plugin/sources/tools/command.h"
#include "plugin/sources/tools/kustomize.h"
#include "src/read/input.h"
#include "src/read/manifest.h"
#include "src/read/pipes.h"

#include <stdlib.h>

struct PartKind {
    const char *const *markers; /* a folder is of this kind if it has a file of such a name */
    bool (*render)(Job *job, Part *part);
};

static const PartKind *kind_marked_by(const char *file);

static bool is_for_a_tool(const Tree *tree, const Part *part) {
    for (const ApplicationKind *const *kind = tree->kinds; *kind; kind++)
        if (text_contains(part->text, (*kind)->group) && text_contains(part->text, (*kind)->kind))
            return true;
    return kind_marked_by(part->file) != NULL;
}

/* The file is handed on as it is. Its objects are read only to find applications and faults. */
static bool read_file(Job *job, Part *part) {
    const Tree *tree = job->application->tree;
    job->use = USE_OF_PATH;
    if (part->path &&
        !snapshot_read(part->snapshot, part->path, &job->notes->arena, &part->text, job->error))
        return false;
    if (!job->options->render && tree->is_from_git && is_for_a_tool(tree, part)) {
        job_warn(job, "holds a kustomization, a chart or an application; without --render, what "
                      "they deploy is not read");
        job_note_unexpanded(job, "is not followed without --render");
    }
    if (!job->options->render && !job->options->keep_going)
        return true;
    Documents *documents = &job->documents;
    if (!documents_add(documents, part->text, part->name, job->arena, job->error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < documents->count; i++) {
        Value *object = documents->items[i].object;
        if (part->is_walked && object->type == VALUE_MAP && !map_get(object, "kind"))
            continue;
        if (!job_check_object(job, object, (Location){part->name, object->line, object->column}))
            return false;
        part->has_live_objects |= !tree->is_from_git && manifest_is_live(object);
        documents->items[kept++] = (Document){object, .file = part->file};
    }
    documents->count = part->has_live_objects || !job->options->render ? 0 : kept;
    return true;
}

/* With no checkout to keep it within, a kustomization is held to kustomize's own rule. */
static bool build(Job *job, Part *part) {
    const Place *place = job->place;
    KustomizeBuild build = {.snapshot = part->snapshot,
                            .folder = part->path,
                            .loads_any_file = true,
                            .enables_helm = true,
                            .drops_sops_lines = !job->decrypts};
    if (!kustomization_load(job, build.snapshot, build.folder, &build.kustomization))
        return false;
    if (part->is_walked && text_is(map_text(build.kustomization, "kind"), "Component")) {
        job->notes->reads.count = 0; /* only a kustomization that takes it in has a use for it */
        return true;
    }
    if (!place->is_in_git) {
        Text root = {place->absolute, strlen(place->absolute) - strlen(place->path)};
        build.snapshot = checkouts_file_system(job->run->checkouts);
        build.folder = snapshot_join(
            job->arena, "", arena_format(job->arena, "%.*s/%s", TEXT_ARGS(root), part->path),
            job->error);
        build.loads_any_file = false;
    }
    return kustomize_build(job, &build, &job->documents);
}

/* The release has the name that `helm template` gives it by default. */
static bool template(Job *job, Part *part) {
    const Tree *tree = job->application->tree;
    Chart chart = {.snapshot = part->snapshot, .folder = part->path};
    HelmRelease release = {.name = "release-name",
                           .namespace = job->namespace ? job->namespace : job->options->namespace};
    bool ok = (part->is_walked ||
               chart_values_add(job, tree->target, tree->given_values, tree->is_past, &release)) &&
              helm_template(job, &chart, &release, &job->documents);
    helm_release_free(&release);
    return ok;
}

static bool check_submodule(Job *job, Part *part) {
    return job_check_submodule(job, part->snapshot, part->path);
}

/* The script is the base's, so that a change cannot have it print what hides that change. */
static bool run_command(Job *job, Part *part) {
    const Tree *tree = job->application->tree;
    const PlanTarget *target = tree->target;
    UserCommand command = {target->command, part->snapshot, part->path,
                           tree->is_past ? part->snapshot : tree->past_snapshot};
    const char *script = command_script(&command, job->arena);
    bool has_run = !target->refusal && command_render(job, &command, &job->documents);
    job_note_folder(job, part->snapshot, part->path, has_run ? FOLDER_READ : FOLDER_NOT_RUN);
    if (script)
        job_note_folder(job, command.trusted, script, FOLDER_NOT_RUN);
    if (!target->refusal)
        return has_run;
    job_note_unexpanded(job, "has a command that did not run");
    VECTOR_PUSH(job->notes->left_out) = (LeftOut){OMISSION_COMMAND, target->refusal};
    return true;
}

static bool read_elsewhere(Job *job, Part *part);

static const PartKind plain_file = {.render = read_file};
static const PartKind absent_submodule = {.render = check_submodule};
static const PartKind command_folder = {.render = run_command};
static const PartKind elsewhere = {.render = read_elsewhere};

/* The folders that a tool renders under --render. The first kind that fits wins. */
static const PartKind tool_kinds[] = {
    {kustomization_names, build},
    {(const char *const[]){"Chart.yaml", NULL}, template},
};

static const PartKind *kind_marked_by(const char *file) {
    for (size_t i = 0; i < COUNT_OF(tool_kinds); i++)
        if (text_among(text_of(base_name(file)), tool_kinds[i].markers))
            return &tool_kinds[i];
    return NULL;
}

bool part_is_plain_file(const Part *part) {
    return part->kind == &plain_file;
}

bool part_takes_values(const Part *part) {
    return part->kind->render == template && !part->is_walked;
}

bool part_render(Job *job, Part *part) {
    const PlanTarget *target = job->application->tree->target;
    part->file =
        part->path ? snapshot_name(part->snapshot, part->path, &job->notes->arena) : part->name;
    job->namespace = target ? target->namespace : NULL;
    if (part->kind->render(job, part))
        return true;
    /* A tool's message gets the part's name, unless it starts with a file of the part already. */
    if (part->kind->markers && !text_starts(text_of(job->error->message), part->file))
        fail_within(job->error, "%s", part->name);
    return false;
}

/* Looks for the parts of a path that is there. */
typedef struct {
    const Tree *tree;
    Snapshot *snapshot;
    const char *path;
    Parts *parts;
    Arena *arena;
} Search;

/* NULL for a folder whose files are read one by one. */
static const PartKind *kind_of_folder(const Search *search, const char *folder) {
    if (submodule_is_absent(search->snapshot, folder, search->arena))
        return &absent_submodule;
    for (size_t i = 0; search->tree->run->options->render && i < COUNT_OF(tool_kinds); i++)
        for (const char *const *name = tool_kinds[i].markers; *name; name++)
            if (snapshot_has_file(search->snapshot, folder, *name))
                return &tool_kinds[i];
    return NULL;
}

static WalkStep add_entry(void *context, const char *path, EntryType type) {
    const Search *search = context;
    const Tree *tree = search->tree;
    size_t fixed = strlen(search->path);
    Text text = text_of(path);
    Part part = {&plain_file, search->snapshot, .is_walked = true};
    if (selection_excludes(&tree->run->selection, path, fixed))
        return WALK_SKIP;
    if (type == ENTRY_FOLDER)
        part.kind = kind_of_folder(search, path);
    if (type == ENTRY_FOLDER ? !part.kind
                             : !documents_is_yaml_name(path) && !text_ends(text, ".json"))
        return WALK_ON;
    part.path = arena_text(search->arena, text).data;
    Text below = text_from(text_of(part.path), fixed + (fixed > 0));
    part.folder = type == ENTRY_FOLDER ? below : path_folder(below);
    part.name = arena_format(search->arena, "%s%s%s", tree->path,
                             text_ends(text_of(tree->path), "/") ? "" : "/", below.data)
                    .data;
    VECTOR_PUSH(*search->parts) = part;
    return WALK_SKIP;
}

static bool add_parts(Search *search, EntryType type, Error *error) {
    const Tree *tree = search->tree;
    const char *path = search->path;
    const char *folder = arena_text(search->arena, path_folder(text_of(path))).data;
    Part part = {&plain_file, search->snapshot, path, tree->path, .folder = {"", 0}};
    if (type == ENTRY_FOLDER) {
        part.kind = kind_of_folder(search, path);
    } else if (kind_marked_by(path) && kind_marked_by(path) == kind_of_folder(search, folder)) {
        part.kind = kind_marked_by(path); /* the marker stands for its folder */
        part.path = folder;
    }
    if (tree->target && (tree->target->values.count || tree->target->settings) &&
        !(part.kind && part_takes_values(&part)) && !tree->is_past && tree->target->is_required)
        return fail(error, "the target %s has `values` or `set`, but %s is no chart", tree->path,
                    path);
    if (!part.kind)
        return snapshot_walk(search->snapshot, path, add_entry, search, error);
    VECTOR_PUSH(*search->parts) = part;
    return true;
}

/* A root in another repository is one part, since only a job can get at that repository. */
static bool read_elsewhere(Job *job, Part *part) {
    const Tree *tree = job->application->tree;
    Parts parts = {0};
    Search search = {tree, NULL, tree->target->path, &parts, job->arena};
    Documents all = {0};
    Entry entry;
    (void)part;
    bool ok = job_repository(job, NULL, (Revision){0}, &search.snapshot) &&
              snapshot_find(search.snapshot, search.path, &entry, job->error) &&
              (entry.type != ENTRY_MISSING ||
               fail(job->error, "%s: no such file or folder",
                    snapshot_name(search.snapshot, search.path, job->arena))) &&
              add_parts(&search, entry.type, job->error);
    for (size_t i = 0; ok && i < parts.count; i++, job->documents.count = 0) {
        job->use = USE_WHOLE;
        ok = part_render(job, &parts.items[i]);
        for (size_t j = 0; j < job->documents.count; j++)
            VECTOR_PUSH(all) = job->documents.items[j];
    }
    free(job->documents.items);
    free(parts.items);
    job->documents = all;
    return ok;
}

static bool is_stream(const char *path) {
    return pipes_is_pipe(path) || text_starts(text_of(path), "/dev/fd/") ||
           strcmp(path, "/dev/stdin") == 0;
}

static void add_text(Tree *tree, const char *name, Text text) {
    VECTOR_PUSH(tree->parts) = (Part){&plain_file, .name = name, .folder = {"", 0}, .text = text};
}

/* For a pipe, or a file in no repository, the current folder's checkout serves. It is read at once,
 * since an interrupt has to wait while tools run. */
static bool add_stream(Tree *tree, Error *error) {
    Buffer content = {0};
    bool ok = input_read_all(tree->path, &content, error);
    add_text(tree, file_name(&(File){.path = (char *)tree->path}),
             arena_take(&tree->arena, &content));
    return ok && checkouts_locate(tree->run->checkouts, ".", NULL, &tree->place, error);
}

/* A target's path is looked up within its checkout, and so cannot lead out of it. */
static bool locate(Tree *tree, Error *error) {
    const PlanTarget *target = tree->target;
    if (!checkouts_locate(tree->run->checkouts, target ? tree->top : tree->path, tree->revision,
                          &tree->place, error))
        return false;
    if (target && !target->repository)
        tree->place.path = target->path;
    return true;
}

static bool add_whole(Tree *tree, const PartKind *kind, const char *path) {
    VECTOR_PUSH(tree->parts) =
        (Part){kind, tree->place.snapshot, path, tree->path, .folder = {"", 0}};
    return true;
}

bool parts_find(Tree *tree, const char *revision, bool *is_missing, Error *error) {
    const PlanTarget *target = tree->target;
    Place *place = &tree->place;
    Entry entry;
    tree->revision = revision;
    if (!target && is_stream(tree->path))
        return revision
                   ? fail(error, "%s: is a pipe, so it has no revision %s", tree->path, revision)
                   : add_stream(tree, error);
    if (!locate(tree, error) || !snapshot_find(place->snapshot, place->path, &entry, error))
        return false;
    if (target && (tree->is_past || !target->is_required) &&
        chart_values_are_missing(target, place->snapshot))
        entry.type = ENTRY_MISSING;
    if (entry.type == ENTRY_MISSING && is_missing)
        return *is_missing = true;
    if (entry.type == ENTRY_MISSING)
        return fail(error, "%s: cannot open: No such file or directory%s%s", tree->path,
                    revision ? " at " : "", revision ? revision : "");
    if (target && target->repository)
        return add_whole(tree, &elsewhere, NULL);
    if (target && target->command.count)
        return entry.type == ENTRY_FOLDER
                   ? add_whole(tree, &command_folder, place->path)
                   : fail(error, "the target %s has a `command`, but %s is no folder to run it in",
                          tree->path, place->path);
    Search search = {tree, place->snapshot, place->path, &tree->parts, &tree->arena};
    if (!add_parts(&search, entry.type, error))
        return false;
    if (entry.type == ENTRY_FOLDER || place->is_in_git || !part_is_plain_file(tree->parts.items))
        return true;
    tree->parts.count = 0;
    return add_stream(tree, error);
}

bool parts_define(Tree *tree, const Value *definitions, const char *revision, Error *error) {
    add_text(tree, "in the cluster", documents_json_lines(&tree->arena, definitions));
    tree->revision = revision;
    tree->is_from_git = tree->has_definitions = true;
    return checkouts_locate(tree->run->checkouts, tree->path, revision, &tree->place, error);
}
