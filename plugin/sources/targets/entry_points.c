/* A wrong guess here hides nothing: an edit that no entry point reads has an unknown effect. */
#include "plugin/sources/targets/entry_points.h"

#include "plugin/sources/targets/survey.h"

#include <limits.h>
#include <stdlib.h>

#define FLUX_OWN_SOURCE "flux-system"

/* What a walk along the leads has met. */
typedef struct {
    Survey *survey;
    unsigned mark;
    unsigned declares;
    size_t declaring_units;
    bool deploys_here; /* an application among them deploys files of this checkout */
} Reach;

static void reach_unit(Reach *reach, Unit *unit);

static bool is_deployed_with(const Unit *unit, const Lead *lead) {
    const char *below = path_within(unit->path, lead->path);
    return below &&
           (lead->kind == LEAD_RECURSIVE || (unit->kind == UNIT_FILE && !strchr(below, '/')));
}

static void follow(Reach *reach, const Lead *lead) {
    const Units *units = &reach->survey->units;
    Unit *named = table_get(&reach->survey->by_path, text_of(lead->path));
    reach->deploys_here |= lead->kind != LEAD_INCLUDE;
    if (named)
        reach_unit(reach, named);
    if (named || lead->kind == LEAD_INCLUDE)
        return;
    Arena arena = {0};
    Glob glob = {0};
    Error unused;
    if (strchr(lead->path, '*') && glob_add(&glob, text_of(lead->path), &arena, &unused))
        glob_add(&glob, arena_format(&arena, "%s/*", lead->path), &arena, &unused);
    for (size_t i = 0; i < units->count; i++)
        if (is_deployed_with(units->items[i], lead) ||
            glob_matches(glob, text_of(units->items[i]->path)))
            reach_unit(reach, units->items[i]);
    arena_free(&arena);
}

static void reach_unit(Reach *reach, Unit *unit) {
    if (unit->visit == reach->mark)
        return;
    unit->visit = reach->mark;
    reach->declares |= unit->declares;
    reach->declaring_units += unit->declares != 0;
    reach->deploys_here |= unit->kind == UNIT_CHART && unit->declares;
    for (const Lead *lead = unit->leads; lead; lead = lead->next)
        if (unit->kind != UNIT_CHART || unit->declares || lead->kind == LEAD_INCLUDE)
            follow(reach, lead);
}

/* Whether a kustomization takes in the file, as a resource or a patch, however far down. */
static bool includes(const Survey *survey, const char *path, const Unit *file, Table *seen) {
    Unit *unit = table_get(&survey->by_path, text_of(path));
    if (!unit || table_get(seen, text_of(unit->path)))
        return false;
    table_put(seen, text_of(unit->path), unit);
    for (const Lead *lead = unit->leads; lead; lead = lead->next)
        if (lead->kind == LEAD_INCLUDE && includes(survey, lead->path, file, seen))
            return true;
    return unit == file;
}

/* A cluster's folder may take the object that syncs it from a base that all clusters share, and
 * patch its own path in. */
static void note_synced_clusters(Survey *survey) {
    for (size_t i = 0; i < survey->units.count; i++) {
        const Unit *unit = survey->units.items[i];
        Table seen = {0};
        if (unit->synced && includes(survey, unit->synced, unit, &seen))
            words_add_once(&survey->flux_clusters, unit->synced);
        table_free(&seen);
    }
}

static void reach_clusters(Reach *reach) {
    const Words *clusters = &reach->survey->flux_clusters;
    for (size_t i = 0; i < clusters->count; i++)
        follow(reach, &(Lead){LEAD_RECURSIVE, .path = clusters->items[i]});
}

/* A unit that nothing leads to, and what it leads to itself. */
typedef struct {
    Unit *unit;
    Reach reach;
} Root;

typedef VECTOR(Root) Roots;

/* A file that its folder's list of applications leaves out has been turned off. */
static bool is_turned_off(const Survey *survey, const Unit *unit) {
    const Unit *owner = table_get(&survey->by_path, path_folder(text_of(unit->path)));
    for (const Lead *lead = owner && unit->kind == UNIT_FILE ? owner->leads : NULL; lead;
         lead = lead->next) {
        const Unit *listed = table_get(&survey->by_path, text_of(lead->path));
        if (listed && listed->kind == UNIT_FILE)
            return true;
    }
    return false;
}

/* Applications may deploy their own root. Of such a circle, the first unit stands for all: a unit
 * that starts a later walk is led to by none of those before it. */
static void find_roots(Survey *survey, Roots *roots) {
    Units starts = {0};
    Reach forward = {survey, .mark = 1};
    Reach backward = {survey, .mark = 2};
    reach_clusters(&forward);
    for (size_t i = 0; i < survey->units.count; i++) {
        if (survey->units.items[i]->visit != forward.mark)
            VECTOR_PUSH(starts) = survey->units.items[i];
        reach_unit(&forward, survey->units.items[i]);
    }
    for (size_t i = starts.count; i--;) {
        Unit *unit = starts.items[i];
        if (unit->visit != backward.mark && !unit->is_fragment && !is_turned_off(survey, unit))
            VECTOR_PUSH(*roots) = (Root){unit, {survey, .mark = backward.mark + 1 + (unsigned)i}};
        reach_unit(&backward, unit);
    }
    for (size_t i = 0; i < roots->count; i++)
        reach_unit(&roots->items[i].reach, roots->items[i].unit);
    free(starts.items);
}

/* Flux's own layout has a folder for each cluster in `clusters`. Git may lack the object that syncs
 * one, as when Terraform makes it. */
static void note_unsynced_cluster(Survey *survey, const Unit *unit, Arena *arena) {
    Text folder = unit->kind == UNIT_FILE ? path_folder(text_of(unit->path)) : text_of(unit->path);
    while (folder.size && !text_is(path_name(path_folder(folder)), "clusters"))
        folder = path_folder(folder);
    const char *path = arena_text(arena, folder).data;
    for (size_t i = 0; i < survey->flux_clusters.count; i++)
        if (path_within(survey->flux_clusters.items[i], path))
            return;
    if (folder.size)
        VECTOR_PUSH(survey->flux_clusters) = path;
}

/* Beside a cluster that deploys applications, a Kustomization that it does not reach is turned off.
 * If Flux syncs nothing but itself, the Kustomizations are applied by hand. */
static bool syncs_only_itself(Survey *survey) {
    Reach reach = {survey, .mark = UINT_MAX};
    reach_clusters(&reach);
    for (size_t i = 0; i < survey->units.count; i++) {
        const Unit *unit = survey->units.items[i];
        if (unit->visit == reach.mark && unit->declares &&
            !(unit->synced && unit->names->count == 1))
            return false;
    }
    return true;
}

/* Keeps the roots that are entry points beside the survey's Flux clusters. */
static void choose_roots(Survey *survey, Roots *roots, Arena *arena) {
    for (size_t i = 0; i < roots->count; i++)
        if (roots->items[i].reach.declares & DECLARES_FLUX)
            note_unsynced_cluster(survey, roots->items[i].unit, arena);
    const Words *clusters = &survey->flux_clusters;
    unsigned tools = DECLARES_ARGOCD | (syncs_only_itself(survey) ? DECLARES_FLUX : 0U);
    bool is_deployed = clusters->count;
    for (size_t i = 0; i < roots->count; i++)
        is_deployed |= roots->items[i].reach.deploys_here;
    size_t kept = 0;
    for (size_t i = 0; i < roots->count; i++) {
        Root root = roots->items[i];
        bool is_in_cluster = false;
        for (size_t j = 0; j < clusters->count; j++)
            is_in_cluster |= path_within(root.unit->path, clusters->items[j]) != NULL;
        if (!is_in_cluster && ((root.reach.declares & tools) || !is_deployed))
            roots->items[kept++] = root;
    }
    roots->count = kept;
}

typedef struct {
    EntryPoints *found;
    Survey surveys[2];
    Roots roots; /* of all revisions */
    Table names; /* of the targets */
    Arena *arena;
} Finder;

static const char *name_of(const char *path) {
    return *path ? path : ".";
}

static void add_target(Finder *finder, PlanTarget target) {
    target.name = target.name ? target.name : name_of(target.path);
    if (!table_get(&finder->names, text_of(target.name)))
        VECTOR_PUSH(finder->found->targets) = target;
    table_put(&finder->names, text_of(target.name), finder);
}

/* Two files that each lead to a tree of applications, or that declare the same one, are likely to
 * be for two installations of Argo CD. */
static bool are_rivals(const Root *a, const Root *b) {
    if (strcmp(a->unit->path, b->unit->path) == 0 || a->reach.survey != b->reach.survey)
        return false;
    for (size_t i = 0; i < a->unit->names->count; i++)
        for (size_t j = 0; j < b->unit->names->count; j++)
            if (value_equal(a->unit->names->items[i], b->unit->names->items[j]))
                return true;
    return a->reach.declaring_units > 1 && b->reach.declaring_units > 1;
}

static bool is_file_in(const Root *root, Text folder) {
    return root->unit->kind == UNIT_FILE &&
           text_equal(path_folder(text_of(root->unit->path)), folder);
}

/* The files of one folder go together where they can, so that an application may move among them,
 * and find its source or its project beside it. */
static bool goes_with_its_folder(const Finder *finder, const Root *root, Text folder) {
    const Roots *roots = &finder->roots;
    if (!folder.size || root->unit->declares & DECLARES_FLUX)
        return folder.size && !root->reach.survey->flux_clusters.count &&
               !table_get(&root->reach.survey->by_path, folder);
    for (size_t i = 0; i < COUNT_OF(finder->surveys); i++)
        if (table_get(&finder->surveys[i].mixed_folders, folder))
            return false;
    for (size_t i = 0; i < roots->count; i++)
        for (size_t j = 0; j < i && is_file_in(&roots->items[i], folder); j++)
            if (is_file_in(&roots->items[j], folder) &&
                are_rivals(&roots->items[i], &roots->items[j]))
                return false;
    return true;
}

static void add_file(Finder *finder, const Root *root, Table *split) {
    Text folder = arena_text(finder->arena, path_folder(text_of(root->unit->path)));
    if (table_get(&finder->names, folder) && !table_get(&root->reach.survey->by_path, folder))
        return;
    if (table_get(split, folder) || !goes_with_its_folder(finder, root, folder))
        table_put(split, folder, split);
    add_target(finder,
               (PlanTarget){.path = table_get(split, folder) ? root->unit->path : folder.data});
}

static void add_folder(Finder *finder, const Unit *unit) {
    const Value *files = unit->environments;
    add_target(finder, (PlanTarget){.path = unit->path,
                                    .is_doubtful = files->count || unit->has_blanks,
                                    .has_environments = files->count});
    for (size_t i = 0; i < files->count; i++)
        add_target(finder, (PlanTarget){files->items[i]->string, unit->path,
                                        .values = {&files->items[i]->string, 1}});
    if (files->count)
        words_add_once(&finder->found->hints,
                       "each values file beside a chart's own was taken for an environment; if "
                       "that is wrong, run `kubecanon init` and edit .kubecanon.yaml");
}

static bool add_revision(Finder *finder, Survey *survey, const Proposal *proposal,
                         const Place *place, const Selection *selection, Error *error) {
    Roots roots = {0};
    if (!survey_make(survey, proposal->checkouts, place, selection, finder->arena, error))
        return false;
    note_synced_clusters(survey);
    find_roots(survey, &roots);
    choose_roots(survey, &roots, finder->arena);
    for (size_t i = 0; i < survey->flux_clusters.count; i++)
        add_target(finder, (PlanTarget){.path = survey->flux_clusters.items[i]});
    for (size_t i = 0; i < roots.count; i++)
        VECTOR_PUSH(finder->roots) = roots.items[i];
    free(roots.items);
    return true;
}

static void add_advice(EntryPoints *found, const Survey *survey, Arena *arena) {
    for (size_t i = 0; i < survey->commands.count; i++)
        VECTOR_PUSH(found->suggestions) = survey->commands.items[i];
    for (size_t i = 0; i < survey->manifest_folders.count; i++) {
        const char *path = survey->manifest_folders.items[i];
        VECTOR_PUSH(found->suggestions) = (PlanTarget){path, .path = path};
    }
    if (survey->own_url && !survey->has_own_url)
        VECTOR_PUSH(found->hints) =
            arena_format(arena,
                         "the applications name %s, which is no remote of this checkout; if it is "
                         "this repository, run `git remote add upstream %s`",
                         survey->own_url, survey->own_url)
                .data;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const PlanTarget *)a)->name, ((const PlanTarget *)b)->name);
}

static void add_roots(Finder *finder) {
    PlanTargets *targets = &finder->found->targets;
    Table split = {0};
    for (size_t i = 0; i < finder->roots.count; i++) {
        const Root *root = &finder->roots.items[i];
        if (root->unit->kind == UNIT_FILE)
            add_file(finder, root, &split);
        else
            add_folder(finder, root->unit);
    }
    table_free(&split);
    if (targets->count)
        qsort(targets->items, targets->count, sizeof(PlanTarget), compare_names);
}

/* What installs Flux, such as Terraform, often makes the repository's own source outside git. The
 * base decides, since a pull request must not choose what stands for its files. */
static void add_sources(EntryPoints *found, const Survey *base) {
    if (base->packed)
        VECTOR_PUSH(found->sources) = (OwnSource){FLUX_OWN_SOURCE, base->packed};
    for (size_t i = 0; i < base->near_sources.count; i++) {
        const char *name = base->near_sources.items[i];
        if (strcmp(name, FLUX_OWN_SOURCE) != 0 && !strpbrk(name, "$={") &&
            !words_contain(&base->other_sources, name))
            VECTOR_PUSH(found->sources) = (OwnSource){name, "."};
    }
}

bool entry_points_find(EntryPoints *found, const Proposal *proposal, Strings excluded,
                       Error *error) {
    Finder finder = {found, .arena = proposal->arena};
    Selection selection = {0};
    *found = (EntryPoints){0};
    bool ok =
        selection_compile(&selection, &(SourceOptions){.excluded = excluded}, error) &&
        add_revision(&finder, &finder.surveys[0], proposal, &proposal->newer, &selection, error) &&
        (!proposal->base ||
         add_revision(&finder, &finder.surveys[1], proposal, &proposal->older, &selection, error));
    if (ok) {
        add_roots(&finder);
        add_sources(found, &finder.surveys[proposal->base != NULL]);
        add_advice(found, &finder.surveys[0], finder.arena);
    }
    for (size_t i = 0; i < COUNT_OF(finder.surveys); i++)
        survey_free(&finder.surveys[i]);
    free(finder.roots.items);
    table_free(&finder.names);
    arena_free(&selection.arena);
    return ok;
}

void entry_points_free(EntryPoints *found) {
    free(found->targets.items);
    free(found->suggestions.items);
    free(found->sources.items);
    free(found->hints.items);
}
