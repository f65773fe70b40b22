#include "plugin/sources/argocd/definitions.h"

#include "normalizers/engine.h"
#include "plugin/sources/repository/git.h"
#include "plugin/sources/repository/snapshot.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/write/json.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_NAMED_FILES = 5 };

static bool has_ending(const char *name, const char *const *endings) {
    while (*endings && !text_ends(text_of(name), *endings))
        endings++;
    return *endings;
}

static bool is_kustomization(const char *name) {
    return has_ending(
        name, (const char *[]){"kustomization.yaml", "kustomization.yml", "Kustomization", NULL});
}

static bool is_manifest(const char *name) {
    return has_ending(name, (const char *[]){".yaml", ".yml", ".json", "Kustomization", NULL});
}

static bool is_program(const char *name) {
    return has_ending(name, (const char *[]){".jsonnet", ".libsonnet", ".tpl", ".gotmpl", ".j2",
                                             ".tf", ".cue", NULL});
}

/* A link is passed over, since the file that it leads to is listed too, or is not the checkout's.
 */
static bool add_file(Definitions *definitions, const char *name, Error *error) {
    Arena scratch = {0};
    Draft draft;
    struct stat status;
    bool is_listed =
        (is_manifest(name) || is_program(name)) &&
        lstat(arena_format(&scratch, "%s/%s", definitions->top, name).data, &status) == 0 &&
        S_ISREG(status.st_mode);
    bool ok = !is_listed || draft_read(&draft, definitions->top, name, &scratch, error);
    if (ok && is_listed &&
        (is_kustomization(name) || text_contains(draft.text, "Application") ||
         text_contains(draft.text, "argocd-cm"))) {
        DefinitionFile *file = VECTOR_PUSH(definitions->files) =
            ARENA_NEW(definitions->arena, DefinitionFile);
        Error fault;
        file->draft = draft;
        if (is_manifest(name) &&
            !documents_parse(draft.text, name, &scratch, &file->documents, &fault)) {
            file->documents = NULL;
            file->fault = arena_text(&scratch, text_of(fault.message)).data;
        }
        arena_adopt(definitions->arena, &scratch);
    }
    arena_free(&scratch);
    return ok;
}

static bool ask_git(Arena *arena, const char *folder, const char *const *arguments, Text *answer,
                    Error *error) {
    Buffer out = {0};
    bool ok = git_run(folder, arguments, &out, error);
    *answer = arena_take(arena, &out);
    return ok;
}

bool definitions_open(Definitions *definitions, Arena *arena, Error *error) {
    *definitions = (Definitions){.arena = arena};
    Text rest;
    if (!ask_git(arena, ".",
                 (const char *[]){"rev-parse", "--show-toplevel", "--show-prefix", NULL}, &rest,
                 error))
        return fail_within(error, "run this in the checkout that defines the Applications");
    definitions->top = arena_text(arena, text_split(&rest, '\n')).data;
    definitions->here = arena_text(arena, text_split(&rest, '\n')).data;
    bool ok = ask_git(
        arena, definitions->top,
        (const char *[]){"ls-files", "-z", "--cached", "--others", "--exclude-standard", NULL},
        &rest, error);
    for (Text previous = {0}; ok && rest.size;) {
        Text name = text_split(&rest, '\0');
        ok = text_equal(name, previous) || add_file(definitions, name.data, error);
        previous = name; /* a file with a conflict is listed for each of its stages */
    }
    return ok;
}

/* Whether two values are the same wherever both say something. */
static bool agree(const Value *written, const Value *live) {
    if (!value_is_set(written) || !value_is_set(live))
        return true;
    for (size_t i = 0; i < map_count(written); i++)
        if (!agree(written->members[i].value, map_find(live, written->members[i].key)))
            return false;
    for (size_t i = 0; i < list_count(written) && i < list_count(live); i++)
        if (!agree(written->items[i], live->items[i]))
            return false;
    return written->type >= VALUE_LIST || value_equal(written, live);
}

static bool agree_at(const Value *written, const Value *live, const char *path) {
    return agree(map_dig(written, path), map_dig(live, path));
}

static bool share_sources(const Value *written, const Value *live) {
    return agree_at(written, live, "spec.source") && agree_at(written, live, "spec.sources");
}

/* A patch has the kind and the name too, but only a part of the rest. */
static bool is_whole_of_kind(const Value *written, const Value *live) {
    const Value *application = argocd_as_application(written);
    return text_equal(map_text(written, "kind"), map_text(live, "kind")) &&
           (manifest_is_core(written, "ConfigMap") || map_dig(application, "spec.destination"));
}

typedef VECTOR(Definition) Candidates;
typedef bool Preference(const Definitions *definitions, Definition candidate, const Value *live);

static bool is_as_deployed(const Definitions *definitions, Definition candidate,
                           const Value *live) {
    (void)definitions;
    const Value *written = definition_value(candidate);
    return share_sources(written, live) && agree_at(written, live, "spec.destination") &&
           agree_at(written, live, "spec.project") &&
           (map_get(written, "spec") || map_count(map_get(written, "data")));
}

static bool is_nearby(const Definitions *definitions, Definition candidate, const Value *live) {
    (void)live;
    return text_starts(text_of(candidate.file->draft.name), definitions->here);
}

static void prefer(const Definitions *definitions, Candidates *candidates, const Value *live,
                   Preference *is_preferred) {
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++)
        if (is_preferred(definitions, candidates->items[i], live))
            candidates->items[kept++] = candidates->items[i];
    candidates->count = kept ? kept : candidates->count;
}

static const char *names_of(Arena *arena, const Candidates *candidates, const char *word) {
    Buffer names = {0};
    for (size_t i = 0; i < candidates->count && i < MOST_NAMED_FILES; i++)
        buffer_format(&names, "%s%s", i ? word : "", candidates->items[i].file->draft.name);
    if (candidates->count > MOST_NAMED_FILES)
        buffer_format(&names, "%s%zu more", word, candidates->count - MOST_NAMED_FILES);
    return arena_take(arena, &names).data;
}

/* A chart's template takes the name from its values, as a rule. */
static bool has_name(const Definitions *definitions, Definition candidate, const Value *live) {
    const Draft *draft = &candidate.file->draft;
    const char *templates = strstr(draft->name, "templates/");
    Draft values = {0};
    Error unused;
    if (templates)
        draft_read(&values, definitions->top,
                   arena_format(definitions->arena, "%.*svalues.yaml",
                                (int)(templates - draft->name), draft->name)
                       .data,
                   definitions->arena, &unused);
    return text_contains(draft->text, manifest_name(live).data) ||
           (templates && text_contains(values.text, manifest_name(live).data));
}

static bool has_word(Text text, const char *word) {
    for (const char *at = text.data; (at = strstr(at, word)); at++)
        if (strchr("\"' ,}\r\n", at[strlen(word)]))
            return true;
    return false;
}

/* Kustomize may put a prefix or a suffix to a name. */
static bool may_make(const DefinitionFile *file, const Value *live) {
    for (size_t i = 0; i < list_count(file->documents); i++) {
        const Value *written = file->documents->items[i];
        Text name = manifest_name(written);
        if (is_whole_of_kind(written, live) && !text_equal(name, manifest_name(live)) &&
            (text_contains(name, "{{") || text_contains(name, "${") ||
             (text_contains(manifest_name(live), name.data) && map_get(live, "spec") &&
              share_sources(written, live))))
            return true;
    }
    return !file->documents && text_contains(file->draft.text, "argoproj.io/v1alpha1") &&
           has_word(file->draft.text, map_text(live, "kind").data);
}

static const char *find_template(const Definitions *definitions, const Value *live) {
    Arena *arena = definitions->arena;
    Candidates makers = {0};
    for (size_t i = 0; i < definitions->files.count; i++)
        if (may_make(definitions->files.items[i], live))
            VECTOR_PUSH(makers) = (Definition){.file = definitions->files.items[i]};
    prefer(definitions, &makers, live, has_name);
    const DefinitionFile *first = makers.count ? makers.items[0].file : NULL;
    const char *obstacle = NULL;
    if (makers.count == 1 && first->fault && !text_contains(first->draft.text, "{{"))
        obstacle = first->fault;
    else if (makers.count)
        obstacle = arena_format(arena, "a template %s it, %s",
                                has_name(definitions, makers.items[0], live) ? "makes" : "may make",
                                names_of(arena, &makers, " or "))
                       .data;
    free(makers.items);
    return obstacle;
}

Definition definitions_find(const Definitions *definitions, const Value *live) {
    Candidates candidates = {0};
    for (size_t i = 0; i < definitions->files.count; i++) {
        DefinitionFile *file = definitions->files.items[i];
        for (size_t j = 0; j < list_count(file->documents); j++) {
            const Value *written = file->documents->items[j];
            Text namespace = manifest_namespace(written);
            if (is_whole_of_kind(written, live) &&
                text_equal(manifest_name(written), manifest_name(live)) &&
                (!namespace.size || strchr(namespace.data, '{') ||
                 text_equal(namespace, manifest_namespace(live))) &&
                (share_sources(written, live) || agree_at(written, live, "spec.destination")))
                VECTOR_PUSH(candidates) = (Definition){file, j, NULL};
        }
    }
    prefer(definitions, &candidates, live, is_as_deployed);
    prefer(definitions, &candidates, live, is_nearby);
    Definition found = candidates.count == 1 ? candidates.items[0] : (Definition){0};
    if (!candidates.count)
        found.obstacle = find_template(definitions, live);
    else if (candidates.count > 1)
        found.obstacle =
            arena_format(definitions->arena,
                         "%s each define it; run this in the folder of the one that is deployed",
                         names_of(definitions->arena, &candidates, " and "))
                .data;
    free(candidates.items);
    return found;
}

/* A part of an Application that a cure changes, and the words by which a patch shows that it sets
 * that part. One with a slash is the end of a JSON pointer. */
static const struct {
    const char *path, *words[3];
} parts[] = {
    {"metadata.annotations", {"compare-options", "/annotations"}},
    {"spec.syncPolicy", {"syncOptions", "/syncPolicy"}},
    {"spec.ignoreDifferences", {"ignoreDifferences"}},
    {"spec.source", {"source"}},
    {"spec.sources", {"source"}},
};

/* The path of a changed part that the patch sets too, or NULL. */
static const char *part_set_by(Text patch, const Value *written, const Value *wanted) {
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (value_equal(map_dig(argocd_as_application(written), parts[i].path),
                        map_dig(argocd_as_application(wanted), parts[i].path)))
            continue;
        for (const char *const *word = parts[i].words; *word; word++)
            if ((**word == '/' ? has_word : text_contains)(patch, *word))
                return parts[i].path;
    }
    return NULL;
}

static void write_templates(Buffer *out, const Value *generator) {
    for (size_t i = 0; i < list_count(generator); i++)
        write_templates(out, generator->items[i]);
    for (size_t i = 0; i < map_count(generator); i++)
        (text_is(generator->members[i].key, "template") ? json_write : write_templates)(
            out, generator->members[i].value);
}

static const char *override_in_set(Arena *arena, Definition definition, const Value *wanted) {
    const Value *spec = map_get(wanted, "spec");
    const Value *ignored = map_get(spec, "ignoreApplicationDifferences");
    const char *name = definition.file->draft.name;
    Text policy = value_text(map_dig(spec, "syncPolicy.applicationsSync"));
    if (text_is(policy, "create-only") || text_is(policy, "create-delete"))
        return arena_format(arena, "%s has `applicationsSync: %s`, and so updates no Application",
                            name, policy.data)
            .data;
    Buffer others = {0};
    buffer_add(&others, map_text(spec, "templatePatch"));
    write_templates(&others, map_get(spec, "generators"));
    if (ignored)
        json_write(&others, ignored);
    const char *part =
        part_set_by(arena_take(arena, &others), definition_value(definition), wanted);
    return part ? arena_format(arena,
                               "in %s, a templatePatch, a generator's template or "
                               "ignoreApplicationDifferences also decides %s",
                               name, part)
                      .data
                : NULL;
}

/* Gives the patch, and the name of the file that holds it. */
static Draft read_patch(const Definitions *definitions, const Draft *kustomization,
                        const Value *entry) {
    Text path = value_is(entry, VALUE_STRING) ? value_text(entry) : map_text(entry, "path");
    Draft patch = {.name = kustomization->name,
                   .text = path.size ? path : map_text(entry, "patch")};
    Error unused;
    const char *folder = arena_text(definitions->arena, path_folder(text_of(patch.name))).data;
    const char *name = path.size && !text_contains(path, "\n")
                           ? snapshot_join(definitions->arena, folder, path, &unused)
                           : NULL;
    if (name)
        draft_read(&patch, definitions->top, name, definitions->arena, &unused);
    return patch;
}

/* A target's name is a regular expression, and any that is more than a name may match. */
static bool may_select(const Value *target, Text patch, const Value *object) {
    Text name = map_text(target, "name");
    Text kind = map_text(target, "kind");
    if (!target)
        return has_word(patch, map_text(object, "kind").data) &&
               has_word(patch, manifest_name(object).data);
    return (!kind.size || text_equal(kind, map_text(object, "kind"))) &&
           (!name.size || text_equal(name, manifest_name(object)) || strpbrk(name.data, "*+?|[("));
}

static const char *override_in_patches(const Definitions *definitions, const DefinitionFile *file,
                                       const Value *written, const Value *wanted) {
    static const char *const keys[] = {"patches", "patchesJson6902", "patchesStrategicMerge"};
    for (size_t i = 0; list_count(file->documents) && i < COUNT_OF(keys); i++) {
        const Value *entries = map_get(file->documents->items[0], keys[i]);
        for (size_t j = 0; j < list_count(entries); j++) {
            Draft patch = read_patch(definitions, &file->draft, entries->items[j]);
            const char *part = part_set_by(patch.text, written, wanted);
            if (part && may_select(map_get(entries->items[j], "target"), patch.text, written))
                return arena_format(definitions->arena, "a kustomize patch in %s sets its %s",
                                    patch.name, part)
                    .data;
        }
    }
    return NULL;
}

const char *definitions_find_override(const Definitions *definitions, Definition definition,
                                      const Value *wanted) {
    const char *found = override_in_set(definitions->arena, definition, wanted);
    for (size_t i = 0; !found && i < definitions->files.count; i++)
        if (is_kustomization(definitions->files.items[i]->draft.name))
            found = override_in_patches(definitions, definitions->files.items[i],
                                        definition_value(definition), wanted);
    return found;
}
