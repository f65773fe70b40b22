/* What an edited file is for, as far as its name, its place and the kustomizations can tell. */
#include "plugin/sources/render/account.h"
#include "plugin/sources/tools/kustomize.h"
#include "plugin/sources/tools/kustomize_fields.h"

#include <stdlib.h>
#include <strings.h>

static bool ends_in_any(Text text, const char *const *ends) {
    for (; *ends; ends++)
        if (text_ends(text, *ends))
            return true;
    return false;
}

/* The file's path within the innermost chart that holds it. `data` is NULL if none does. */
static Text path_in_chart(const Edit *edit, Arena *arena) {
    Text folder = text_of(edit->path);
    do {
        folder = arena_text(arena, path_folder(folder));
        if (snapshot_has_file(edit->snapshots[OLDER], folder.data, "Chart.yaml") ||
            snapshot_has_file(edit->snapshots[NEWER], folder.data, "Chart.yaml"))
            return text_of(path_within(edit->path, folder.data));
    } while (folder.size);
    return (Text){0};
}

bool file_is_in_chart(const Edit *edit, Arena *arena) {
    return path_in_chart(edit, arena).data != NULL;
}

bool file_is_aside(const Edit *edit, Arena *arena) {
    static const char *const of_ci[] = {".github",
                                        ".gitlab",
                                        ".gitea",
                                        ".forgejo",
                                        ".circleci",
                                        ".buildkite",
                                        ".woodpecker",
                                        ".tekton",
                                        ".gitlab-ci",
                                        ".travis",
                                        ".drone",
                                        ".cirrus",
                                        "appveyor",
                                        "azure-pipelines",
                                        "bitbucket-pipelines",
                                        "cloudbuild",
                                        ".pre-commit-config",
                                        ".yamllint",
                                        "renovate",
                                        ".renovaterc",
                                        ".goreleaser",
                                        ".sops",
                                        ".kubecanon",
                                        NULL};
    Text rest = text_of(edit->path);
    Text top = text_split(&rest, '/');
    const char *dot = memchr(top.data + 1, '.', top.size - 1);
    Text stem = {top.data, dot ? (size_t)(dot - top.data) : top.size};
    if (text_among(stem, of_ci) && (!rest.size || *top.data == '.'))
        return true;
    Text below = path_in_chart(edit, arena);
    return below.data && (strncasecmp(below.data, "README", strlen("README")) == 0 ||
                          text_starts(below, "ci/") || text_starts(below, "tests/"));
}

static bool is_env_file(Text name) {
    return text_ends(name, ".env") || text_starts(name, ".env.") || text_contains(name, ".env.");
}

static bool is_jsonnet(Text name) {
    return text_ends(name, ".jsonnet") || text_ends(name, ".libsonnet");
}

bool file_may_configure(const Edit *edit, Arena *arena) {
    static const char *const ends[] = {".yaml",   ".yml",      ".json",      ".tpl",
                                       ".tmpl",   ".gotmpl",   ".j2",        ".jinja",
                                       ".jinja2", ".template", "Chart.lock", NULL};
    Text name = path_name(text_of(edit->path));
    if (edit->is_absent_submodule || ends_in_any(name, ends) || is_jsonnet(name) ||
        is_env_file(name) || text_among(name, kustomization_names))
        return true;
    Text below = path_in_chart(edit, arena);
    return below.data && (text_starts(below, "templates/") || text_starts(below, "files/") ||
                          text_ends(below, ".tgz") || text_is(below, ".helmignore"));
}

bool file_is_for_deploying(const Edit *edit, const Slices *slices, Arena *arena) {
    Text name = path_name(text_of(edit->path));
    if (edit->is_absent_submodule || is_jsonnet(name) || text_among(name, kustomization_names) ||
        strstr(edit->path, "helmfile") || text_starts(name, "fleet.y") ||
        file_is_in_chart(edit, arena))
        return true;
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        const Value *documents = slices->documents[side];
        for (size_t i = 0; i < list_count(documents); i++)
            if ((map_get(documents->items[i], "apiVersion") &&
                 map_get(documents->items[i], "kind") &&
                 map_get(documents->items[i], "metadata")) ||
                list_count(map_get(documents->items[i], "releases")))
                return true;
        if (!documents && slices->texts[side].size &&
            text_contains(slices->texts[side], "apiVersion:") &&
            text_contains(slices->texts[side], "kind:"))
            return true;
    }
    return false;
}

typedef struct {
    Account *account;
    Snapshot *snapshot;
    Text root; /* its location, and a slash */
} Gathering;

static unsigned namings_by(const ReferenceField *field) {
    Text keys = text_of(field->keys);
    bool is_secret = text_starts(keys, "secretGenerator") || field->type == REFERENCE_ENV_FILE;
    return NAMED_AT_ALL | (text_starts(keys, "patches") ? NAMED_AS_PATCH : 0) |
           (is_secret ? NAMED_AS_SECRET : 0);
}

static void add_naming(const Gathering *gathering, const char *folder, Text reference,
                       unsigned namings) {
    Account *account = gathering->account;
    Error unused;
    if (text_contains(reference, "="))
        text_split(&reference, '=');
    const char *path = snapshot_join(&account->arena, folder, reference, &unused);
    if (!path)
        return;
    Text location = arena_format(&account->arena, "%.*s%s", TEXT_ARGS(gathering->root), path);
    unsigned *known = table_get(&account->references, location);
    if (!known)
        table_put(&account->references, location, known = ARENA_NEW(&account->arena, unsigned));
    *known |= namings;
}

static WalkStep gather(void *context, const char *path, EntryType type) {
    const Gathering *gathering = context;
    Arena arena = {0};
    Error unused;
    Value *documents = NULL;
    FieldValues found = {0};
    if (type == ENTRY_FOLDER) /* a link may lead to the same folders many times */
        return strcmp(snapshot_peek(gathering->snapshot, path).path, path) == 0 ? WALK_ON
                                                                                : WALK_SKIP;
    bool is_loaded = text_among(path_name(text_of(path)), kustomization_names) &&
                     snapshot_load(gathering->snapshot, path, &arena, &documents, &unused);
    for (const ReferenceField *field = kustomization_fields; is_loaded && field->keys; field++) {
        found.count = 0;
        kustomize_field_values(documents, text_of(field->keys), &found);
        for (size_t i = 0; i < found.count; i++)
            add_naming(gathering, arena_text(&arena, path_folder(text_of(path))).data,
                       value_text(found.items[i]), namings_by(field));
    }
    free(found.items);
    arena_free(&arena);
    return WALK_ON;
}

unsigned file_namings(Account *account, const Edit *edit) {
    Text root = {edit->location, (size_t)(edit->path - edit->location)};
    Error unused;
    for (size_t side = 0; !table_get(&account->searched, root) && side < REVISION_COUNT; side++)
        snapshot_walk(edit->snapshots[side], "", gather,
                      &(Gathering){account, edit->snapshots[side], root}, &unused);
    table_put(&account->searched, root, account);
    const unsigned *namings = table_get(&account->references, text_of(edit->location));
    return namings ? *namings : 0;
}

bool file_is_private(Account *account, const Edit *edit) {
    return edit->is_private || is_env_file(path_name(text_of(edit->path))) ||
           (file_namings(account, edit) & NAMED_AS_SECRET);
}
