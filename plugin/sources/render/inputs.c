/* Notes what went into one application: the edited files that it read, and the objects that went
 * into what it left out. */
#include "plugin/sources/render/tree.h"
#include "plugin/sources/tools/kustomize.h"

bool application_is_narrowed(const Application *application) {
    const SourceOptions *options = application->tree->run->options;
    return application->is_selected && (options->applications.count || options->selects_objects);
}

void inputs_hear_read(void *context, const char *location, bool is_fixed, Text *text) {
    Job *job = context;
    JobNotes *notes = job->notes;
    const Edit *edit = table_get(&job->run->edits.by_location, text_of(location));
    Text name = path_name(text_of(location));
    Read read = {edit, is_fixed ? USE_FIXED : text ? job->use : USE_WHOLE};
    if (edit)
        VECTOR_PUSH(notes->reads) = read;
    if (edit && text && !is_fixed && edit == job->application->alteration.edit)
        *text = job->application->alteration.text;
    if (text && job->defers_charts && !job->application->result.may_deploy)
        job->application->result.may_deploy =
            deferral_text_may_deploy(job->application->tree, *text, job->arena);
    /* The folder of a kustomization or a chart belongs to the application that builds it. */
    if (read.use == USE_WHOLE &&
        (text_among(name, kustomization_names) || text_is(name, "Chart.yaml")))
        VECTOR_PUSH(notes->folders) =
            (Folder){arena_text(&notes->arena, path_folder(text_of(location))).data, FOLDER_OWN};
}

/* A change to an object shows as such, unless --app or --selector keeps it out of the report. */
static void leave_object(Job *job, const Rendered *object) {
    if (!object || (object->owner->is_selected && !job->options->selects_objects))
        return;
    Value *value = rendered_value(object, job->arena);
    map_take(value, "metadata");
    job_note_unrendered(job, arena_format(job->arena, "%s/%s", object->kind, object->name).data,
                        documents_yaml(job->arena, value));
}

void inputs_note_objects(Job *job) {
    const Application *application = job->application;
    const Rendered *definition = application->definition;
    if (definition && definition->has_unknowns) {
        const Value *written = rendered_value(&(Rendered){.yaml = definition->written}, job->arena);
        if (text_contains(value_text(map_dig(written, "spec.path")), "${"))
            job_note_unexpanded(job, "has a variable in its path");
    }
    if (!application->result.notes.left_out.count || !job->is_narrowed)
        return;
    leave_object(job, definition);
    for (size_t i = 0; i < application->result.questions.count; i++)
        for (size_t j = 0; j < application->result.questions.items[i].count; j++)
            leave_object(job, application->result.questions.items[i].answers[j]);
}
