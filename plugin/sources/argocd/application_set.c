/* An ApplicationSet yields the Applications that its controller would create. */
#include "plugin/sources/argocd/argocd.h"
#include "plugin/sources/argocd/generator.h"
#include "plugin/sources/argocd/merge.h"
#include "plugin/sources/argocd/shape.h"
#include "plugin/sources/argocd/source.h"
#include "src/read/documents.h"

#include <stdlib.h>

/* The set's template under the generator's own, with the patch beside it so that one fill does for
 * both. */
static Value *template_of(const Job *job, const Value *block) {
    const Value *spec = map_get(job->definition, "spec");
    const Value *shared = map_get(spec, "template");
    Value *template =
        map_count(shared) ? value_copy(job->arena, shared) : value_new(job->arena, VALUE_MAP);
    merge_maps(job->arena, template, map_get(block, "template"), MERGE_SET_ONLY);
    map_put_text(job->arena, template, "patch", map_text(spec, "templatePatch"));
    return template;
}

/* A patch adds to the finalizers, and cannot change the project. */
static bool apply_patch(const Job *job, Value *application, Text text) {
    Arena *arena = job->arena;
    Value *documents = NULL;
    if (!documents_parse(text, "templatePatch", arena, &documents, job->error))
        return false;
    const Value *patch = list_count(documents) ? documents->items[0] : NULL;
    if (value_is_set(patch) && patch->type != VALUE_MAP)
        return fail(job->error, "templatePatch gives %s, not a map", value_type_name(patch));
    Value *project = map_dig(application, "spec.project");
    const Value *had = map_dig(application, "metadata.finalizers");
    merge_maps(arena, application, patch, MERGE_STRATEGIC);
    if (project)
        map_put(arena, map_ensure(arena, application, "spec"), text_of("project"), project);
    Value *has = map_dig(application, "metadata.finalizers");
    for (size_t i = 0; value_is(has, VALUE_LIST) && i < list_count(had); i++) {
        bool is_there = false;
        for (size_t j = 0; j < has->count; j++)
            is_there |= value_equal(has->items[j], had->items[i]);
        if (!is_there)
            list_append(arena, has, had->items[i]);
    }
    return true;
}

static void tidy_sources(const Value *application) {
    const Value *sources = map_dig(application, "spec.sources");
    source_drop_empty_blocks(map_dig(application, "spec.source"));
    for (size_t i = 0; i < list_count(sources); i++)
        source_drop_empty_blocks(sources->items[i]);
}

static bool add_application(Job *job, const Fill *fill, Table *names) {
    Arena *arena = job->arena;
    Value *application = fill->result;
    Value *metadata = map_ensure(arena, application, "metadata");
    if (map_count(fill->parameters) && !list_count(map_get(metadata, "finalizers")) &&
        !value_is_true(map_dig(job->definition, "spec.syncPolicy.preserveResourcesOnDeletion"))) {
        Value *finalizers = value_new(arena, VALUE_LIST);
        list_append(arena, finalizers, value_new_string(arena, text_of(RESOURCES_FINALIZER)));
        map_put(arena, metadata, text_of("finalizers"), finalizers);
    }
    if (!apply_patch(job, application, value_text(map_take(application, "patch"))))
        return false;
    map_put_text(arena, application, "apiVersion", text_of("argoproj.io/v1alpha1"));
    map_put_text(arena, application, "kind", text_of("Application"));
    metadata = map_ensure(arena, application, "metadata");
    map_take(metadata, "namespace");
    if (*job->own_namespace)
        map_put_text(arena, metadata, "namespace", text_of(job->own_namespace));
    tidy_sources(application);

    Text name = map_text(metadata, "name");
    if (!name.size || name.size != strspn(name.data, "abcdefghijklmnopqrstuvwxyz0123456789-."))
        return fail(job->error, "its template gives '%s', which is no name for an Application",
                    name.data);
    if (table_get(names, name))
        return fail(job->error, "it generates two Applications called %s", name.data);
    table_put(names, name, application);
    Document document = {.object = application, .file = job->file};
    if (substituted_are_in(job->notes->secrets, application))
        derived_add(arena, document_secrets(arena, &document), application,
                    derived_stand_in(arena, job->notes->secrets, text_of(""), application,
                                     STAND_IN_SCRAMBLED),
                    STAND_IN_SCRAMBLED);
    VECTOR_PUSH(job->documents) = document;
    return true;
}

static bool refuses_missing_key(const Value *options) {
    bool refuses = false;
    for (size_t i = 0; i < list_count(options); i++)
        refuses = text_is(value_text(options->items[i]), "missingkey=error");
    return refuses;
}

static bool render(Job *job) {
    const Value *spec = map_get(job->definition, "spec");
    const Value *entries = map_get(spec, "generators");
    Templates templates = {job, value_is_true(map_get(spec, "goTemplate")),
                           refuses_missing_key(map_get(spec, "goTemplateOptions"))};
    ParameterSets sets = {0};
    Fills fills = {0};
    Table names = {0};
    bool ok = shape_check_application_set(job->definition, job->error);
    for (size_t i = 0; ok && i < list_count(entries); i++) {
        const Value *block = NULL;
        ok = generator_run(&templates, entries->items[i], &block, &sets) ||
             job->error->code == ERROR_LEFT_OUT;
        if (sets.count == fills.count && !job->notes->left_out.count)
            job_note_unexpanded(job, "has a generator that matches nothing");
        const Value *template = template_of(job, block);
        for (size_t j = fills.count; ok && j < sets.count; j++)
            VECTOR_PUSH(fills) = (Fill){.tree = template, .parameters = sets.items[j]};
    }
    ok = ok && templates_fill(&templates, fills);
    for (size_t i = 0; ok && i < fills.count; i++)
        ok = add_application(job, &fills.items[i], &names);
    table_free(&names);
    free(fills.items);
    free(sets.items);
    return ok;
}

const ApplicationKind argocd_application_set_kind = {"argoproj.io", "ApplicationSet", render};
