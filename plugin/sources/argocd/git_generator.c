/* The git generator: a set of parameters for each folder, or for each file's content. */
#include "plugin/sources/argocd/generator.h"

#include "src/base/words.h"
#include "src/match/glob.h"

#include <stdlib.h>

typedef struct {
    const Templates *templates;
    Job *job;
    const Value *git;
    Snapshot *snapshot;
    bool wants_files;
    Glob included, excluded;
    Words starts; /* of each including pattern, up to its first wildcard */
    Table seen;
    Words found;
} Search;

/* git's own syntax, in which `*` crosses slashes, braces are plain, and a folder means all in it.
 */
static bool add_pathspec(const Search *search, Glob *glob, Text pattern) {
    Job *job = search->job;
    Buffer spelled = {0};
    for (size_t i = 0; i < pattern.size; i++) {
        buffer_put(&spelled, strchr("{}", pattern.data[i]) ? "\\" : "");
        bool negates = i && pattern.data[i - 1] == '[' && pattern.data[i] == '^';
        buffer_add(&spelled, negates ? text_of("!") : (Text){&pattern.data[i], 1});
    }
    Text text = arena_take(job->arena, &spelled);
    Text below = arena_format(job->arena, "%s%s*", text.data, text.size ? "/" : "");
    return glob_add(glob, text, job->arena, job->error) &&
           (strpbrk(text.data, "*?[") || glob_add(glob, below, job->arena, job->error));
}

static bool add_pattern(Search *search, const Value *item) {
    Job *job = search->job;
    bool excludes = value_is_true(map_get(item, "exclude"));
    Glob *glob = excludes ? &search->excluded : &search->included;
    const char *pattern = map_text(item, "path").data;
    if (search->wants_files)
        pattern = snapshot_join(job->arena, "", text_of(pattern), job->error);
    if (!pattern)
        return false;
    if (!excludes)
        VECTOR_PUSH(search->starts) =
            arena_text(job->arena, (Text){pattern, strcspn(pattern, "*?[\\")}).data;
    return search->wants_files
               ? add_pathspec(search, glob, text_of(pattern))
               : glob_add_as(glob, GLOB_SEGMENTS, text_of(pattern), job->arena, job->error);
}

static void consider(Search *search, Text path) {
    if (table_get(&search->seen, path) || !glob_matches(search->included, path) ||
        glob_matches(search->excluded, path))
        return;
    path = arena_text(search->job->arena, path);
    table_put(&search->seen, path, search);
    VECTOR_PUSH(search->found) = path.data;
}

static bool is_worth_entering(const Search *search, const char *path) {
    if (strcmp(snapshot_peek(search->snapshot, path).path, path) != 0)
        return false; /* a link */
    for (size_t i = 0; i < search->starts.count; i++)
        if (text_starts(text_of(path), search->starts.items[i]) ||
            text_starts(text_of(search->starts.items[i]), path))
            return true;
    return false;
}

/* A folder counts once a file is found in it, since git keeps no empty ones. */
static WalkStep visit(void *context, const char *path, EntryType type) {
    Search *search = context;
    if (type == ENTRY_FOLDER && !is_worth_entering(search, path))
        return WALK_SKIP;
    if (type == ENTRY_FOLDER)
        return job_check_submodule(search->job, search->snapshot, path) ? WALK_ON : WALK_FAILED;
    if (search->wants_files) {
        consider(search, text_of(path));
        return WALK_ON;
    }
    for (const char *name = path, *end = NULL; *name != '.' && (end = strchr(name, '/'));
         name = end + 1)
        consider(search, (Text){path, (size_t)(end - path)});
    return WALK_ON;
}

static Value *describe_path(Arena *arena, Text path, bool is_file) {
    Value *facts = value_new(arena, VALUE_MAP);
    if (is_file) {
        Text name = path_name(path);
        map_put_text(arena, facts, "filename", name);
        map_put(arena, facts, text_of("filenameNormalized"), parameter_normalized(arena, name));
        path = name.size < path.size ? path_folder(path) : text_of(".");
    }
    Value *segments = value_new(arena, VALUE_LIST);
    for (Text rest = path; rest.size;)
        list_append(arena, segments, value_new_string(arena, text_split(&rest, '/')));
    map_put(arena, facts, text_of("segments"), segments);
    map_put_text(arena, facts, "path", path);
    map_put_text(arena, facts, "basename", path_name(path));
    map_put(arena, facts, text_of("basenameNormalized"),
            parameter_normalized(arena, path_name(path)));
    return facts;
}

/* `content` is a map, or NULL. */
static Value *parameters_of(const Search *search, const char *path, Value *content) {
    Arena *arena = search->job->arena;
    Text prefix = map_text(search->git, "pathParamPrefix");
    Value *facts = describe_path(arena, text_of(path), search->wants_files);
    Value *set = value_new(arena, VALUE_MAP);
    if (search->templates->is_go) {
        set = content ? content : set;
        if (prefix.size)
            map_take(set, prefix.data);
        map_put(arena, prefix.size ? map_ensure(arena, set, prefix.data) : set, text_of("path"),
                facts);
        return set;
    }
    if (content)
        parameters_flatten(arena, set, text_of(""), content);
    Text key = arena_format(arena, "%s%spath", prefix.data, prefix.size ? "." : "");
    const Value *segments = map_take(facts, "segments");
    for (size_t i = 0; i < segments->count; i++)
        map_put(arena, set, arena_format(arena, "%s[%zu]", key.data, i), segments->items[i]);
    map_put(arena, set, key, map_take(facts, "path"));
    parameters_flatten(arena, set, key, facts);
    return set;
}

/* A file holds one map, or a list of them. Argo CD reads only its first document. */
static bool add_file(const Search *search, const char *path, ParameterSets *out) {
    const Job *job = search->job;
    Value *documents = NULL;
    if (!snapshot_load(search->snapshot, path, job->arena, &documents, job->error))
        return false;
    Value *content = list_count(documents) ? documents->items[0] : NULL;
    bool is_list = value_is(content, VALUE_LIST);
    for (size_t i = 0; i < (is_list ? content->count : 1); i++) {
        Value *item = is_list ? content->items[i] : content;
        if (value_is_set(item) && item->type != VALUE_MAP)
            return fail(job->error, "git generator: %s holds %s where a map should be", path,
                        value_type_name(item));
        VECTOR_PUSH(*out) = parameters_of(search, path, value_is_set(item) ? item : NULL);
    }
    return true;
}

bool generate_from_git(const Templates *templates, const Value *git, ParameterSets *out) {
    Job *job = templates->job;
    Search search = {.templates = templates, .job = job, .git = git};
    search.wants_files = !list_count(map_get(git, "directories"));
    const Value *patterns = map_get(git, search.wants_files ? "files" : "directories");
    Revision revision = {REVISION_ANY, .name = map_text(git, "revision").data};
    bool ok = list_count(patterns) ||
              fail(job->error, "git generator: it has neither `directories` nor `files`");
    for (size_t i = 0; ok && i < list_count(patterns); i++)
        ok = add_pattern(&search, patterns->items[i]);
    ok = ok && job_repository(job, map_text(git, "repoURL").data, revision, &search.snapshot) &&
         snapshot_walk(search.snapshot, "", visit, &search, job->error);
    if (search.wants_files)
        words_sort(&search.found, 0);
    for (size_t i = 0; ok && i < search.found.count; i++) {
        if (search.wants_files)
            ok = add_file(&search, search.found.items[i], out);
        else
            VECTOR_PUSH(*out) = parameters_of(&search, search.found.items[i], NULL);
    }
    table_free(&search.seen);
    free(search.starts.items);
    free(search.found.items);
    return ok && parameter_sets_add_values(templates, git, *out);
}
