/* Finds what may deploy files of the checkout without having been followed to them. */
#include "plugin/sources/render/account.h"

typedef struct {
    const Tree *tree;
    bool names_repository, names_path, deploys;
} Search;

static bool is_application_kind(const Tree *tree, Text kind) {
    for (const ApplicationKind *const *known = tree->kinds; *known; known++)
        if (text_is(kind, (*known)->kind))
            return true;
    return false;
}

/* An object may hold an application as a value or as the text of a template. */
static bool holds_application(const Tree *tree, Text text) {
    for (const ApplicationKind *const *kind = tree->kinds; *kind; kind++)
        if (text_contains(text, (*kind)->group) && text_contains(text, (*kind)->kind) &&
            text_contains(text, "spec"))
            return true;
    return false;
}

static bool is_own_repository(const Tree *tree, Text url) {
    return url.size && strpbrk(url.data, ":") && !strpbrk(url.data, " \n") &&
           !checkouts_lack(tree->run->checkouts, &tree->place, url.data);
}

/* What syncs the PATH itself deploys nothing that was not followed. A path from the root that the
 * checkout lacks is that of a probe, a route or a mount. */
static bool may_be_unfollowed(const Tree *tree, Text path) {
    if (text_starts(path, "/") && !text_contains(path, "*") && !text_contains(path, "{")) {
        Arena arena = {0};
        Error unused;
        const char *here = snapshot_join(&arena, "", text_from(path, 1), &unused);
        bool exists = here && snapshot_peek(tree->place.snapshot, here).type != ENTRY_MISSING;
        arena_free(&arena);
        return exists;
    }
    path = path_without_slash(text_from(path, text_starts(path, "./") ? 2 : 0));
    return !path.size || !text_is(path, tree->place.path);
}

static void search_value(Search *search, Text key, const Value *value) {
    static const char *const repositories[] = {"repo",    "repoURL",     "repoUrl",
                                               "gitRepo", "projectRepo", NULL};
    static const char *const paths[] = {"path",    "paths",  "dir", "directory",
                                        "subPath", "folder", NULL};
    static const char *const sources[] = {"GitRepository", "OCIRepository", "Bucket", NULL};
    Text text = value_text(value);
    search->names_path |= text_among(key, paths) && may_be_unfollowed(search->tree, text);
    search->names_repository |= (text.size && text_among(key, repositories)) ||
                                (text_is(key, "kind") && text_among(text, sources)) ||
                                is_own_repository(search->tree, text) ||
                                (text_is(key, "sync") && map_get(value, "url"));
    search->deploys |=
        holds_application(search->tree, text) ||
        (is_application_kind(search->tree, map_text(value, "kind")) && map_get(value, "spec"));
    for (size_t i = 0; i < list_count(value); i++)
        search_value(search, key, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        search_value(search, value->members[i].key, value->members[i].value);
}

static bool names_files(const Tree *tree, const Value *value) {
    Search search = {.tree = tree};
    search_value(&search, text_of(""), value);
    return search.deploys || (search.names_repository && search.names_path);
}

bool unfollowed_is_hinted(const Tree *tree, const Value *value) {
    Search search = {.tree = tree};
    search_value(&search, text_of(""), value);
    return search.deploys || search.names_repository;
}

/* Kubernetes' own kinds deploy nothing, and Flux's other kinds serve its applications. */
static bool may_deploy(const Tree *tree, const Rendered *object) {
    static const char *const deployers[] = {"GitRepo", "RootSync", "RepoSync", NULL};
    Text group = text_of(object->group);
    if (!text_contains(group, ".") || text_ends(group, ".k8s.io") ||
        text_ends(group, ".fluxcd.io") || tree_kind_of(tree, object))
        return false;
    Arena arena = {0};
    bool deploys = text_among(text_of(object->kind), deployers) ||
                   names_files(tree, map_get(rendered_value(object, &arena), "spec"));
    arena_free(&arena);
    return deploys;
}

/* A chart that is left out is taken to define applications only if its values name some. */
static bool lacks_applications(const Application *application) {
    const JobNotes *notes = &application->result.notes;
    bool lacks_chart = false;
    for (size_t i = 0; i < notes->left_out.count; i++) {
        if (notes->left_out.items[i].kind != OMISSION_CHART &&
            (notes->is_cut_short || !application->result.objects.count))
            return true;
        lacks_chart |= notes->left_out.items[i].kind == OMISSION_CHART;
    }
    if (!lacks_chart || !application->definition)
        return lacks_chart && notes->is_cut_short;
    Arena arena = {0};
    const Value *spec = map_get(rendered_value(application->definition, &arena), "spec");
    bool lacks = names_files(application->tree, map_get(spec, "values")) ||
                 names_files(application->tree, map_dig(spec, "source.helm.valuesObject"));
    arena_free(&arena);
    return lacks;
}

static const char *reason_of(const Application *application, Arena *arena) {
    const ApplicationResult *result = &application->result;
    const char *name = application_shown(application, application_label(application), arena);
    if (result->notes.unexpanded)
        return arena_format(arena, "%s %s", name, result->notes.unexpanded).data;
    const PlanTarget *target = application->tree->target;
    if (result->outcome == APPLICATION_FAILED &&
        (application->kind || !target || !target->has_environments))
        return arena_format(arena, "%s could not be rendered", name).data;
    if (lacks_applications(application))
        return arena_format(arena, "%s was rendered without %s", name,
                            result->notes.left_out.items[0].name)
            .data;
    for (size_t i = 0; i < result->objects.count; i++) {
        const Rendered *object = &result->objects.items[i];
        if (may_deploy(application->tree, object))
            return arena_format(
                       arena, "what the %s %s deploys is not followed", object->kind,
                       substituted_hide(arena, object->secrets, text_of(object->name)).data)
                .data;
    }
    return NULL;
}

const char *unfollowed_reason(const Tree *tree, Arena *arena) {
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < tree->applications.count; i++)
        if (tree->applications.items[i]->is_selected)
            reason = reason_of(tree->applications.items[i], arena);
    return reason;
}
