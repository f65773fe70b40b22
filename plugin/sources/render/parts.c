/* Reads a PATH itself: its plain files, and under --render its kustomizations and charts. */
#include "plugin/sources/render/tree.h"
#include "plugin/sources/repository/submodules.h"
#include "plugin/sources/tools/helm.h"
#include "plugin/sources/tools/kustomize.h"
#include "src/read/input.h"
#include "src/read/manifest.h"
#include "src/read/pipes.h"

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
    if (part->path && !snapshot_read(tree->place.snapshot, part->path, &job->notes->arena,
                                     &part->text, job->error))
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
    KustomizeBuild build = {.snapshot = place->snapshot,
                            .folder = part->path,
                            .loads_any_file = true,
                            .enables_helm = true,
                            .drops_sops_lines = !job->decrypts};
    if (!kustomization_load(job, build.snapshot, build.folder, &build.kustomization))
        return false;
    if (part->is_walked && text_is(map_text(build.kustomization, "kind"), "Component"))
        return true;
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
    Chart chart = {.snapshot = job->place->snapshot, .folder = part->path};
    HelmRelease release = {.name = "release-name", .namespace = job->options->namespace};
    return helm_template(job, &chart, &release, &job->documents);
}

static bool check_submodule(Job *job, Part *part) {
    return job_check_submodule(job, job->place->snapshot, part->path);
}

static const PartKind plain_file = {.render = read_file};
static const PartKind absent_submodule = {.render = check_submodule};

/* The folders that a tool renders under --render. The first kind that fits wins. */
static const PartKind tool_kinds[] = {
    {kustomization_names, build},
    {(const char *const[]){"Chart.yaml", NULL}, template},
};

static const PartKind *kind_marked_by(const char *file) {
    for (size_t i = 0; i < COUNT_OF(tool_kinds); i++)
        if (text_among(text_of(basename(file)), tool_kinds[i].markers))
            return &tool_kinds[i];
    return NULL;
}

/* NULL for a folder whose files are read one by one. */
static const PartKind *kind_of_folder(Tree *tree, const char *folder) {
    if (submodule_is_absent(tree->place.snapshot, folder, &tree->arena))
        return &absent_submodule;
    for (size_t i = 0; tree->run->options->render && i < COUNT_OF(tool_kinds); i++)
        for (const char *const *name = tool_kinds[i].markers; *name; name++)
            if (snapshot_has_file(tree->place.snapshot, folder, *name))
                return &tool_kinds[i];
    return NULL;
}

bool part_is_plain_file(const Part *part) {
    return part->kind == &plain_file;
}

bool part_render(Job *job, Part *part) {
    part->file = part->path ? snapshot_name(job->place->snapshot, part->path, &job->notes->arena)
                            : part->name;
    if (part->kind->render(job, part))
        return true;
    /* A tool's message gets the part's name, unless it starts with a file of the part already. */
    if (part->kind->markers && !text_starts(text_of(job->error->message), part->file))
        fail_within(job->error, "%s", part->name);
    return false;
}

static WalkStep add_entry(void *context, const char *path, EntryType type) {
    Tree *tree = context;
    Arena *arena = &tree->arena;
    size_t fixed = strlen(tree->place.path);
    Text text = text_of(path);
    Part part = {.kind = &plain_file, .is_walked = true};
    if (selection_excludes(&tree->run->selection, path, fixed))
        return WALK_SKIP;
    if (type == ENTRY_FOLDER)
        part.kind = kind_of_folder(tree, path);
    if (type == ENTRY_FOLDER ? !part.kind
                             : !documents_is_yaml_name(path) && !text_ends(text, ".json"))
        return WALK_ON;
    part.path = arena_text(arena, text).data;
    Text below = text_from(text_of(part.path), fixed + (fixed > 0));
    part.folder = type == ENTRY_FOLDER ? below : path_folder(below);
    part.name = arena_format(arena, "%s%s%s", tree->path,
                             text_ends(text_of(tree->path), "/") ? "" : "/", below.data)
                    .data;
    VECTOR_PUSH(tree->parts) = part;
    return WALK_SKIP;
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

bool parts_find(Tree *tree, const char *revision, bool *is_missing, Error *error) {
    Place *place = &tree->place;
    Entry entry;
    tree->revision = revision;
    if (is_stream(tree->path))
        return revision
                   ? fail(error, "%s: is a pipe, so it has no revision %s", tree->path, revision)
                   : add_stream(tree, error);
    if (!checkouts_locate(tree->run->checkouts, tree->path, revision, place, error) ||
        !snapshot_find(place->snapshot, place->path, &entry, error))
        return false;
    if (entry.type == ENTRY_MISSING && is_missing)
        return *is_missing = true;
    if (entry.type == ENTRY_MISSING)
        return fail(error, "%s: cannot open: No such file or directory%s%s", tree->path,
                    revision ? " at " : "", revision ? revision : "");
    Part part = {.kind = &plain_file, .path = place->path, .name = tree->path, .folder = {"", 0}};
    const char *folder = arena_text(&tree->arena, path_folder(text_of(place->path))).data;
    if (entry.type == ENTRY_FOLDER) {
        part.kind = kind_of_folder(tree, place->path);
        if (!part.kind)
            return snapshot_walk(place->snapshot, place->path, add_entry, tree, error);
    } else if (kind_marked_by(place->path) &&
               kind_marked_by(place->path) == kind_of_folder(tree, folder)) {
        part.kind = kind_marked_by(place->path); /* the marker stands for its folder */
        part.path = folder;
    } else if (!place->is_in_git) {
        return add_stream(tree, error);
    }
    VECTOR_PUSH(tree->parts) = part;
    return true;
}

bool parts_define(Tree *tree, const Value *definitions, const char *revision, Error *error) {
    add_text(tree, "in the cluster", documents_json_lines(&tree->arena, definitions));
    tree->revision = revision;
    tree->is_from_git = tree->has_definitions = true;
    return checkouts_locate(tree->run->checkouts, tree->path, revision, &tree->place, error);
}
