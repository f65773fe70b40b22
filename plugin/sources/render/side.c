/* Hands a rendered tree over as files with origins. The side takes over the applications' arenas.
 */
#include "plugin/sources/render/tree.h"

#include <stdlib.h>

void source_side_free(SourceSide *side) {
    files_free(&side->files);
    free(side->applications.items);
    free((void *)side->declared.items);
    free(side->omissions.items);
    free(side->other_edits.items);
    arena_free(&side->arena);
    *side = (SourceSide){0};
}

static const char *copy(SourceSide *side, const char *string) {
    return string ? arena_text(&side->arena, text_of(string)).data : NULL;
}

static const char *cluster_name(SourceSide *side, const Application *application,
                                const char *cluster, bool is_own_cluster) {
    const Tree *tree = application->tree;
    if (application->result.is_own_cluster)
        return copy(side, application->part.name);
    if (!is_own_cluster)
        return *cluster ? copy(side, cluster) : NULL;
    return arena_format(&side->arena, "%s%s%s", tree->path, *cluster ? ": " : "", cluster).data;
}

static void add_omissions(SourceSide *side, const Application *application) {
    const ApplicationResult *result = &application->result;
    const Origin *origin = result->origin;
    Omission omission = {OMISSION_VARIABLE, origin->cluster, .application = origin->application,
                         .declaration = origin->declaration, .shown = origin->shown};
    for (size_t i = 0; i < result->notes.unknowns.count; i++) {
        omission.detail = result->notes.unknowns.items[i];
        VECTOR_PUSH(side->omissions) = omission;
    }
    omission.kind = OMISSION_REFUSED;
    omission.is_new = result->is_newly_refused;
    for (size_t i = 0; !application->tree->is_past && i < result->notes.refusals.count; i++) {
        omission.detail = result->notes.refusals.items[i];
        VECTOR_PUSH(side->omissions) = omission;
    }
    omission.is_new = false;
    if (result->outcome == APPLICATION_FAILED) {
        side->failures++;
        omission.kind = OMISSION_FAILED;
        omission.file = part_is_plain_file(&application->part) ? origin->file : NULL;
        omission.detail = result->reason;
        omission.is_untouched = result->is_untouched;
        VECTOR_PUSH(side->omissions) = omission;
        return;
    }
    omission.covers_nothing = result->lacks_no_more_than_other;
    for (size_t i = 0; i < result->notes.left_out.count; i++) {
        omission.kind = result->notes.left_out.items[i].kind;
        omission.detail = result->notes.left_out.items[i].name;
        VECTOR_PUSH(side->omissions) = omission;
    }
}

static bool is_deployed_by_owner(const Rendered *object) {
    return catalog_deployed(&object->owner->tree->catalog, object) == object &&
           !object->is_abandoned;
}

static void add_objects(SourceSide *side, const Application *application) {
    const Tree *tree = application->tree;
    const Part *part = &application->part;
    Text folder = arena_text(&side->arena, part->folder);
    bool is_whole = part_is_plain_file(part);
    for (size_t i = 0; is_whole && i < application->result.objects.count; i++)
        is_whole = is_deployed_by_owner(&application->result.objects.items[i]);
    if (is_whole) {
        File *file = files_add_text(&side->files, part->name,
                                    part->path ? part->text : arena_text(&side->arena, part->text));
        file->walked = part->is_walked;
        file->folder = folder;
        file->origin =
            part->has_live_objects && tree->may_be_live ? NULL : application->result.origin;
        side->has_live_objects |= part->has_live_objects;
        return;
    }
    for (size_t i = 0; i < application->result.objects.count; i++) {
        const Rendered *object = &application->result.objects.items[i];
        if (!is_deployed_by_owner(object) ||
            (!application->kind && !part_is_plain_file(part) &&
             selection_excludes(&tree->run->selection, object->file, 0)))
            continue;
        Origin *origin = ARENA_NEW(&side->arena, Origin);
        *origin = *application->result.origin;
        origin->file = object->file;
        origin->random_paths = object->random;
        origin->pins = object->pins;
        origin->is_upstream = object->is_upstream;
        origin->secrets = object->secrets;
        Text name =
            part_is_built_below(part) && !text_starts(text_of(object->file), part->file)
                ? arena_format(&side->arena, "<rendered %s for %s>", object->file, part->name)
                : arena_format(&side->arena, "<rendered %s>", object->file);
        File *file = files_add_text(&side->files, name.data, object->yaml);
        file->is_rendered = true;
        file->folder = folder;
        file->origin = origin;
    }
}

/* A kustomization below the PATH goes by its folder, so that its failure covers no other's objects.
 */
static const char *report_name(const Application *application, bool is_of_revisions) {
    const Part *part = &application->part;
    return is_of_revisions && part_is_built_below(part) ? part->name : application->name;
}

static ShownNames shown_names(SourceSide *side, const Application *application, const char *name,
                              bool is_own_cluster) {
    const char *cluster = application_shown(application, application->result.cluster, &side->arena);
    return (ShownNames){cluster_name(side, application, cluster, is_own_cluster),
                        name ? application_shown(application, name, &side->arena) : NULL};
}

void side_name_application(SourceSide *side, const Application *application, Omission *omission) {
    const Rendered *definition = application->definition;
    omission->cluster = cluster_name(side, application, application->result.cluster, true);
    omission->application = copy(side, report_name(application, true));
    omission->shown = shown_names(side, application, omission->application, true);
    omission->file = copy(side, definition ? definition->file : application->part.file);
}

static void add_application(SourceSide *side, Application *application, bool is_named,
                            bool is_own_cluster) {
    ApplicationResult *result = &application->result;
    const Tree *tree = application->tree;
    const Rendered *definition = application->definition;
    Origin *origin = ARENA_NEW(&side->arena, Origin);
    *origin = (Origin){
        .application =
            definition || is_named ? copy(side, report_name(application, is_own_cluster)) : NULL,
        .declaration = definition ? rendered_value(definition, &side->arena) : NULL,
        .cluster = cluster_name(side, application, result->cluster, is_own_cluster),
        .namespace = result->namespace && *result->namespace ? result->namespace : NULL,
        .parent = definition ? application->parent->result.origin : NULL,
        .file = copy(side, definition ? definition->file : application->part.file),
        .secrets = application_secrets(application),
        .lacks_values = result->notes.unknowns.count > 0,
        .chart = copy(side, result->notes.chart),
        .edited_version = copy(side, result->notes.edited_version),
        .may_run_older_chart = result->notes.may_run_older_chart,
    };
    origin->shown = shown_names(side, application, origin->application, is_own_cluster);
    result->origin = origin;
    if (definition)
        VECTOR_PUSH(side->declared) = origin;
    if (!application->is_selected || result->is_repaired)
        return;
    add_omissions(side, application);
    if (definition)
        VECTOR_PUSH(side->applications) = (SideApplication){
            origin, origin->declaration, copy(side, definition->owner->result.cluster),
            result->outcome == APPLICATION_RENDERED};
    /* An application from a cluster gets one verdict, which a part of it cannot give, and the
     * definitions are not among the objects. */
    if (tree->has_definitions ? definition && result->outcome == APPLICATION_RENDERED
                              : result->outcome != APPLICATION_FAILED)
        add_objects(side, application);
}

void side_add_tree(SourceSide *side, Tree *tree, bool is_named, bool is_own_cluster) {
    for (size_t i = 0; i < tree->applications.count; i++)
        add_application(side, tree->applications.items[i], is_named, is_own_cluster);
    for (size_t i = 0; i < tree->applications.count; i++)
        arena_adopt(&side->arena, &tree->applications.items[i]->result.notes.arena);
}
