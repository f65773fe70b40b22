/* A GitRepository as source-controller packs it: at its reference, with its includes, and without
 * what is ignored. */
#include "plugin/sources/flux/flux.h"
#include "plugin/sources/repository/submodules.h"
#include "plugin/sources/tools/fetch.h"
#include "src/match/ignore_list.h"

enum { MOST_SOURCE_DEPTH = 8 };

FluxReference flux_reference(const Value *reference, const char *namespace) {
    Text own = map_text(reference, "namespace");
    return (FluxReference){map_text(reference, "kind").data, own.size ? own.data : namespace,
                           map_text(reference, "name").data};
}

bool flux_find_source(Job *job, FluxReference reference, Value **source) {
    if (!job_find(job, FLUX_SOURCE_GROUP, reference.kind, reference.namespace, reference.name,
                  source))
        return false;
    if (!*source && job->options->takes_deployed)
        return fail(job->error, "its source, %s %s/%s, is not in the cluster, or may not be listed",
                    reference.kind, reference.namespace, reference.name);
    return *source ||
           fail(job->error, "its source, %s %s/%s, is not among the rendered objects%s",
                reference.kind, reference.namespace, reference.name,
                strcmp(reference.kind, "GitRepository") == 0
                    ? arena_format(job->arena, "; pass --repo %s=DIR", reference.name).data
                    : "");
}

typedef struct {
    Snapshot *snapshot;
    Text more_lines; /* spec.ignore */
} Filtering;

typedef struct {
    IgnoreList list;
    bool has_lines;
    bool has_exceptions; /* which can bring back a part of an ignored folder */
} Ignored;

static bool is_ignored(const void *context, const char *path, EntryType type) {
    const Ignored *ignored = context;
    bool is_folder = type == ENTRY_FOLDER;
    return !(is_folder && ignored->has_exceptions) &&
           ignore_list_matches(ignored->list, text_of(path), is_folder);
}

static void add_lines(Ignored *ignored, const char *folder, Text lines, Arena *arena) {
    ignore_list_add(&ignored->list, arena_text(arena, text_of(folder)), lines, arena);
    while (lines.size) {
        Text line = text_split(&lines, '\n');
        ignored->has_lines |= text_trim(line).size && !text_starts(line, "#");
        ignored->has_exceptions |= text_starts(line, "!");
    }
}

typedef struct {
    Job *job;
    Snapshot *snapshot;
    Ignored *ignored;
} IgnoreSearch;

static WalkStep read_ignore_file(void *context, const char *folder, EntryType type) {
    const IgnoreSearch *search = context;
    Job *job = search->job;
    Text lines;
    if (type != ENTRY_FOLDER || !snapshot_has_file(search->snapshot, folder, ".sourceignore"))
        return WALK_ON;
    if (!snapshot_read(search->snapshot,
                       snapshot_join(job->arena, folder, text_of(".sourceignore"), job->error),
                       job->arena, &lines, job->error))
        return WALK_FAILED;
    add_lines(search->ignored, folder, lines, job->arena);
    return WALK_ON;
}

/* Flux drops its default patterns as soon as the repository has any of its own. */
static bool filter(Job *job, const void *context, Snapshot **snapshot) {
    static const char always[] = ".git/\n.gitignore\n.gitmodules\n.gitattributes\n";
    static const char by_default[] =
        "*.jpg\n*.jpeg\n*.gif\n*.png\n*.wmv\n*.flv\n*.tar.gz\n*.zip\n"
        ".github/\n.circleci/"
        "\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n.drone.yml\ncloudbuild.yaml\n"
        "codeship-services.yml\ncodeship-steps.yml\n.goreleaser.yml\n.sops.yaml\n.flux.yaml\n";
    const Filtering *filtering = context;
    IgnoreSearch search = {job, filtering->snapshot, ARENA_NEW(job->arena, Ignored)};
    ignore_list_add(&search.ignored->list, text_of(""), text_of(always), job->arena);
    if (read_ignore_file(&search, "", ENTRY_FOLDER) == WALK_FAILED ||
        !snapshot_walk(search.snapshot, "", read_ignore_file, &search, job->error))
        return false;
    add_lines(search.ignored, "", arena_text(job->arena, filtering->more_lines), job->arena);
    if (!search.ignored->has_lines)
        add_lines(search.ignored, "", text_of(by_default), job->arena);
    *snapshot = snapshot_filtered(search.snapshot, is_ignored, search.ignored);
    return true;
}

/* What a GitRepository's clone holds. */
typedef struct {
    Snapshot *snapshot;
    Value *sparse;  /* how the paths start, if only some are checked out */
    Value *omitted; /* submodules */
    bool has_submodules;
} Clone;

static bool is_not_cloned(const void *context, const char *path, EntryType type) {
    const Clone *clone = context;
    size_t size = strlen(path);
    for (size_t i = 0; i < list_count(clone->omitted); i++) {
        if (text_is(value_text(clone->omitted->items[i]), path))
            return true;
    }
    for (size_t i = 0; i < list_count(clone->sparse); i++) {
        Text start = value_text(clone->sparse->items[i]);
        start = text_from(start, text_starts(start, "./") ? 2 : 0);
        if (text_starts(text_of(path), start.data) ||
            (type == ENTRY_FOLDER && text_starts(start, path) && start.data[size] == '/'))
            return false;
    }
    return list_count(clone->sparse) > 0;
}

static bool make_clone(Job *job, const void *context, Snapshot **snapshot) {
    Clone *clone = ARENA_NEW(job->arena, Clone);
    *clone = *(const Clone *)context;
    clone->sparse = clone->sparse ? value_copy(job->arena, clone->sparse) : NULL;
    clone->omitted = clone->has_submodules ? NULL : submodules_list(clone->snapshot, job->arena);
    *snapshot = snapshot_filtered(clone->snapshot, is_not_cloned, clone);
    snapshot_drop_links(*snapshot, "Flux");
    return true;
}

/* A source that is not defined in git may well ask for submodules. */
static bool narrow_to_clone(Job *job, const Value *spec, Snapshot **snapshot) {
    Clone clone = {*snapshot, map_get(spec, "sparseCheckout"),
                   .has_submodules = !spec || value_is_true(map_get(spec, "recurseSubmodules"))};
    Text key = arena_format(job->arena, "clone %p %d %s", (void *)*snapshot, clone.has_submodules,
                            clone.sparse ? documents_yaml(job->arena, clone.sparse).data : "");
    return job_share(job, key, make_clone, &clone, snapshot);
}

typedef struct {
    Snapshot *snapshot;
    const char *from, *to;
} Include;

typedef struct {
    const Include *items;
    size_t count;
} Includes;

static bool combine(Job *job, const void *context, Snapshot **snapshot) {
    const Includes *includes = context;
    bool ok = true;
    *snapshot = snapshot_in_memory();
    for (size_t i = 0; ok && i < includes->count; i++) {
        const Include *include = &includes->items[i];
        ok = flux_copy(job, &(FluxCopy){.source = include->snapshot, .target = *snapshot},
                       include->from, include->to);
    }
    return ok;
}

static bool add_includes(Job *job, const Value *source, size_t depth, Snapshot **snapshot) {
    const Value *list = map_dig(source, "spec.include");
    if (!list_count(list))
        return true;
    Include *items = arena_array(job->arena, list->count + 1, sizeof *items);
    items[0] = (Include){*snapshot, "", ""};
    Text key = arena_format(job->arena, "include %p", (void *)*snapshot);
    for (size_t i = 0; i < list->count; i++) {
        Include *include = &items[i + 1];
        FluxReference other = {"GitRepository",
                               value_text(map_dig(source, "metadata.namespace")).data,
                               value_text(map_dig(list->items[i], "repository.name")).data};
        Text to = map_text(list->items[i], "toPath");
        include->from =
            snapshot_join(job->arena, "", map_text(list->items[i], "fromPath"), job->error);
        include->to = snapshot_join(job->arena, "", to.size ? to : text_of(other.name), job->error);
        if (!include->from || !include->to ||
            !flux_open_source(job, other, depth + 1, &include->snapshot))
            return false;
        key = arena_format(job->arena, "%s\n%p/%s//%s", key.data, (void *)include->snapshot,
                           include->from, include->to);
    }
    return job_share(job, key, combine, &(Includes){items, list->count + 1}, snapshot);
}

static Revision revision_of(const Value *reference) {
    static const struct {
        const char *key;
        RevisionType type;
    } by_precedence[] = {{"commit", REVISION_COMMIT},
                         {"name", REVISION_ANY},
                         {"semver", REVISION_SEMVER},
                         {"tag", REVISION_TAG},
                         {"branch", REVISION_BRANCH}};
    for (size_t i = 0; i < COUNT_OF(by_precedence); i++)
        if (map_text(reference, by_precedence[i].key).size)
            return (Revision){by_precedence[i].type,
                              .name = map_text(reference, by_precedence[i].key).data};
    return (Revision){0};
}

static bool open_artifact(Job *job, const Value *source, size_t depth, Snapshot **snapshot) {
    const Value *spec = map_get(source, "spec");
    Text deployed = flux_deployed_digest(job, source, depth);
    const Value *pin = map_get(spec, "ref");
    Artifact artifact = {
        .url = map_text(spec, "url").data,
        .digest = deployed.size ? deployed.data : map_text(pin, "digest").data,
        .range = map_text(pin, "semver").data,
        .tag = map_text(pin, "tag").size ? map_text(pin, "tag").data : "latest",
        .media_type = value_text(map_dig(spec, "layerSelector.mediaType")).data,
        .is_insecure = value_is_true(map_get(spec, "insecure")),
    };
    if (job_leaves_source(job, artifact.url))
        return job_give_up(job);
    if (!*artifact.digest && *artifact.range && map_text(pin, "semverFilter").size) {
        fail(job->error, "a semverFilter is not applied");
        fetch_fail(job, artifact.url, artifact.range);
    } else if (fetch_artifact(job, &artifact, snapshot)) {
        return true;
    }
    return job->error->code == ERROR_LEFT_OUT && job_give_up(job);
}

/* Bootstrapping may create the flux-system source outside git, so that one need not be found.
 * Nor need one that --repo names in place of a URL. */
static bool open_repository(Job *job, FluxReference reference, size_t depth, Snapshot **snapshot) {
    bool is_own = strcmp(reference.name, "flux-system") == 0 && !job->options->takes_deployed;
    bool is_given = checkouts_has(job->run->checkouts, reference.name);
    Value *source = NULL;
    if (is_own || is_given)
        source =
            job_peek(job, FLUX_SOURCE_GROUP, reference.kind, reference.namespace, reference.name);
    else if (!flux_find_source(job, reference, &source))
        return false;
    const Value *spec = map_get(source, "spec");
    bool is_git = strcmp(reference.kind, "GitRepository") == 0;
    Text url = is_git || !map_get(spec, "bucketName") ? map_text(spec, "url")
                                                      : map_text(spec, "bucketName");
    Revision revision = is_git ? revision_of(map_get(spec, "ref")) : (Revision){0};
    Text commit = flux_deployed_commit(job, source, depth);
    if (is_git && commit.size)
        revision = (Revision){REVISION_COMMIT, .name = commit.data};
    Filtering filtering = {.more_lines = map_text(spec, "ignore")};
    bool serves =
        is_own && !is_given && (!url.size || !checkouts_has(job->run->checkouts, url.data));
    url = is_given ? text_of(reference.name) : url;
    /* With no ref, Flux takes this branch whatever the server's default is. */
    if (is_git && !serves && !revision.name &&
        checkouts_lack(job->run->checkouts, job->place, url.data))
        revision = (Revision){REVISION_BRANCH, .name = "master"};
    bool is_pulled = !serves && strcmp(reference.kind, "OCIRepository") == 0 &&
                     fetch_is_wanted(job) && !checkouts_has(job->run->checkouts, url.data);
    if (!(is_pulled ? open_artifact(job, source, depth, &filtering.snapshot)
                    : job_repository(job, serves ? NULL : url.data, revision, &filtering.snapshot)))
        return fail_within(job->error, "%s %s/%s", reference.kind, reference.namespace,
                           reference.name);
    if (is_git && !narrow_to_clone(job, spec, &filtering.snapshot))
        return false;
    Text key = arena_format(job->arena, "ignore %p %s", (void *)filtering.snapshot,
                            filtering.more_lines.data);
    return job_share(job, key, filter, &filtering, snapshot) &&
           add_includes(job, source, depth, snapshot);
}

bool flux_open_source(Job *job, FluxReference reference, size_t depth, Snapshot **snapshot) {
    static const char *const repositories[] = {"GitRepository", "OCIRepository", "Bucket", NULL};
    if (depth > MOST_SOURCE_DEPTH)
        return fail(job->error, "%s %s/%s: sources include each other more than %d deep",
                    reference.kind, reference.namespace, reference.name, MOST_SOURCE_DEPTH);
    if (strcmp(reference.kind, "ExternalArtifact") == 0)
        return flux_generate_artifact(job, reference, depth, snapshot);
    if (!*reference.name || !text_among(text_of(reference.kind), repositories))
        return fail(job->error, "its sourceRef needs a name and a kind: GitRepository, "
                                "OCIRepository, Bucket or ExternalArtifact");
    return open_repository(job, reference, depth, snapshot);
}
