/* What --charts local and --exclude leave unrendered. Its objects are not known, but the files that
 * go into it are, and a change to one of those must not pass for no change. */
#include "plugin/sources/render/tree.h"

enum { MOST_NAMES = 5 };

bool application_is_narrowed(const Application *application) {
    const SourceOptions *options = application->tree->run->options;
    return application->is_selected && (options->applications.count || options->selects_objects);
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

void left_out_note_objects(Job *job) {
    const Application *application = job->application;
    if (!application->result.notes.left_out.count || !job->is_narrowed)
        return;
    leave_object(job, application->definition);
    for (size_t i = 0; i < application->result.questions.count; i++)
        for (size_t j = 0; j < application->result.questions.items[i].count; j++)
            leave_object(job, application->result.questions.items[i].answers[j]);
}

static Text key_of_file(Arena *arena, const UnrenderedFile *file) {
    return arena_format(arena, "%s %s", file->digest.hex, file->name);
}

/* Adds the names of the files that `rival` does not have with the same content. */
static void find_changed(const JobNotes *side, const JobNotes *rival, Arena *arena, Table *named,
                         Buffer *names) {
    Table known = {0};
    for (size_t i = 0; i < rival->unrendered.count; i++)
        table_put(&known, key_of_file(arena, &rival->unrendered.items[i]), &known);
    for (size_t i = 0; i < side->unrendered.count; i++) {
        const UnrenderedFile *file = &side->unrendered.items[i];
        if (table_get(&known, key_of_file(arena, file)) || table_get(named, text_of(file->name)))
            continue;
        if (named->count < MOST_NAMES)
            buffer_format(names, "%s%s", named->count ? ", " : "", file->name);
        table_put(named, text_of(file->name), named);
    }
    table_free(&known);
}

/* Says which files differ between the two, in the arena of `own`. NULL if none does. */
static const char *describe_change(JobNotes *own, const JobNotes *other) {
    const JobNotes *leaver = own->left_out.count ? own : other;
    Arena arena = {0};
    Table named = {0};
    Buffer text = {0};
    find_changed(own, other, &arena, &named, &text);
    find_changed(other, own, &arena, &named, &text);
    if (named.count > MOST_NAMES)
        buffer_format(&text, " and %zu more", named.count - MOST_NAMES);
    buffer_put(&text, " changed, but the effect cannot be shown without ");
    for (size_t i = 0; i < leaver->left_out.count && i < MOST_NAMES; i++)
        buffer_format(&text, "%s%s%s", i ? ", " : "",
                      leaver->left_out.items[i].kind == OMISSION_CHART ? "the chart " : "",
                      leaver->left_out.items[i].name);
    const char *description = named.count ? arena_take(&own->arena, &text).data : NULL;
    buffer_free(&text);
    table_free(&named);
    arena_free(&arena);
    return description;
}

/* The parts of a PATH all have its name. */
static Text key_of(Arena *arena, const Application *application) {
    const char *place =
        application->kind ? application->definition->owner->result.cluster : application->part.name;
    return arena_format(arena, "%s\n%s", application->name, place);
}

/* An application that is only on this side shows as added or removed by its definition, if it has
 * one. */
static void compare_side(Tree *tree, const Tree *other_tree, bool is_newer) {
    static const ApplicationResult none;
    Arena arena = {0};
    Table others = {0};
    for (size_t i = 0; i < other_tree->applications.count; i++)
        table_put(&others, key_of(&arena, other_tree->applications.items[i]),
                  other_tree->applications.items[i]);
    for (size_t i = 0; i < tree->applications.count; i++) {
        Application *own = tree->applications.items[i];
        const Application *found = table_get(&others, key_of(&arena, own));
        const ApplicationResult *other = found ? &found->result : &none;
        JobNotes *notes = &own->result.notes;
        if (own->result.outcome == APPLICATION_FAILED || other->outcome == APPLICATION_FAILED)
            continue;
        own->result.lacks_no_more_than_other =
            !found || (notes->left_out.count <= other->notes.left_out.count &&
                       (!notes->is_cut_short || other->notes.is_cut_short));
        if ((notes->left_out.count || other->notes.left_out.count) &&
            (found ? is_newer : !own->kind || application_is_narrowed(own)))
            own->result.unrendered_change = describe_change(notes, &other->notes);
    }
    table_free(&others);
    arena_free(&arena);
}

void left_out_compare(Tree *older, Tree *newer) {
    compare_side(older, newer, false);
    compare_side(newer, older, true);
}
