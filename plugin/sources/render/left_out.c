/* What --charts local and --exclude leave unrendered. Its objects are not known, but the files that
 * go into it are, and a change to one of those must not pass for no change. */
#include "plugin/sources/render/tree.h"
#include "plugin/sources/repository/repository_url.h"
#include "src/read/documents.h"

enum { MOST_NAMES = 5 };

static void leave(Job *job, OmissionKind kind, const char *name) {
    Application *application = job->application;
    VECTOR_PUSH(application->left_out) =
        (LeftOut){kind, arena_text(&application->arena, text_of(name)).data};
}

/* Nothing is downloaded for an application that --app leaves out. */
bool job_leaves_chart(Job *job, const char *chart) {
    bool leaves = job->options->local_charts || !job->application->is_selected;
    if (leaves)
        leave(job, OMISSION_CHART, chart);
    return leaves;
}

bool job_leaves_source(Job *job, const char *source) {
    const char *shown = repository_url_shown(job->arena, source);
    bool leaves = job_excludes(job, source) || job_excludes(job, shown);
    if (leaves)
        leave(job, OMISSION_EXCLUDED, shown);
    return leaves;
}

size_t job_count_left_out(const Job *job) {
    return job->application->left_out.count;
}

void job_cut_short(Job *job) {
    job->application->is_cut_short = true;
}

bool job_give_up(Job *job) {
    job_cut_short(job);
    job->application->state = APPLICATION_LEFT_OUT;
    return fail(job->error, "it is left out");
}

bool job_resume(Job *job) {
    if (job->application->state != APPLICATION_LEFT_OUT)
        return false;
    job->application->state = APPLICATION_NEW;
    return true;
}

bool job_may_download(Job *job, const char *chart) {
    return !job_leaves_chart(job, chart) || job_give_up(job);
}

/* The comments and the layout of YAML make no change, but those of a template may. */
static Text meaning_of(Arena *arena, const char *name, Text content) {
    Error error;
    Value *list = NULL;
    bool is_yaml = text_ends(text_of(name), ".yaml") || text_ends(text_of(name), ".yml");
    if (!is_yaml || (strstr(name, "templates/") && text_contains(content, "{{")) ||
        !documents_parse(content, name, arena, &list, &error))
        return content;
    return documents_yaml(arena, list);
}

void job_leaves_file(Job *job, const char *name, Text content) {
    Application *application = job->application;
    VECTOR_PUSH(application->unrendered) =
        (UnrenderedFile){arena_text(&application->arena, text_of(name)).data,
                         sha256(meaning_of(job->arena, name, content))};
}

/* A change to an object shows as such, unless --app or --selector may keep it out of the report. */
static bool is_narrowed(const Application *application) {
    const SourceOptions *options = application->tree->run->options;
    return application->is_selected && (options->applications.count || options->selects_objects);
}

void job_leaves_object(Job *job, const char *group, const char *kind, const char *namespace,
                       const char *name) {
    Value *unused = NULL;
    if (is_narrowed(job->application))
        job_peek(job, group, kind, namespace, name, &unused);
}

static void leave_object(Job *job, const Rendered *object) {
    if (!object || (object->owner->is_selected && !job->options->selects_objects))
        return;
    Value *value = rendered_value(object, job->arena);
    map_take(value, "metadata");
    job_leaves_file(job, arena_format(job->arena, "%s/%s", object->kind, object->name).data,
                    documents_yaml(job->arena, value));
}

void left_out_note_objects(Job *job) {
    const Application *application = job->application;
    if (!application->left_out.count || !is_narrowed(application))
        return;
    leave_object(job, application->definition);
    for (size_t i = 0; i < application->questions.count; i++)
        for (size_t j = 0; j < application->questions.items[i].count; j++)
            leave_object(job, application->questions.items[i].answers[j]);
}

static Text key_of_file(Arena *arena, const UnrenderedFile *file) {
    return arena_format(arena, "%s %s", file->digest.hex, file->name);
}

/* Adds the names of the files that `rival` does not have with the same content. */
static void find_changed(const Application *side, const Application *rival, Arena *arena,
                         Table *named, Buffer *names) {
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

/* `shown` is the side on which the change is reported, and `other` may be all zero. */
static void note_change(Application *shown, const Application *other) {
    const Application *leaver = shown->left_out.count ? shown : other;
    Arena arena = {0};
    Table named = {0};
    Buffer text = {0};
    find_changed(shown, other, &arena, &named, &text);
    find_changed(other, shown, &arena, &named, &text);
    if (named.count > MOST_NAMES)
        buffer_format(&text, " and %zu more", named.count - MOST_NAMES);
    buffer_put(&text, " changed, but the effect cannot be shown without ");
    for (size_t i = 0; i < leaver->left_out.count && i < MOST_NAMES; i++)
        buffer_format(&text, "%s%s%s", i ? ", " : "",
                      leaver->left_out.items[i].kind == OMISSION_CHART ? "the chart " : "",
                      leaver->left_out.items[i].name);
    if (named.count)
        shown->unrendered_change = arena_text(&shown->arena, buffer_text(&text)).data;
    buffer_free(&text);
    table_free(&named);
    arena_free(&arena);
}

static bool lacks_more(const Application *one, const Application *other) {
    return other->tree && (one->left_out.count > other->left_out.count ||
                           (one->is_cut_short && !other->is_cut_short));
}

/* The parts of a PATH all have its name. */
static Text key_of(Arena *arena, const Application *application) {
    const char *place =
        application->kind ? application->definition->owner->cluster : application->part.name;
    return arena_format(arena, "%s\n%s", application->name, place);
}

/* One that is only on this side shows as added or removed by its definition, if it has one. */
static void compare_side(Tree *tree, const Tree *other_tree, bool is_newer) {
    static const Application none;
    Arena arena = {0};
    Table others = {0};
    for (size_t i = 0; i < other_tree->applications.count; i++)
        table_put(&others, key_of(&arena, other_tree->applications.items[i]),
                  other_tree->applications.items[i]);
    for (size_t i = 0; i < tree->applications.count; i++) {
        Application *own = tree->applications.items[i];
        const Application *found = table_get(&others, key_of(&arena, own));
        const Application *other = found ? found : &none;
        if (own->state == APPLICATION_FAILED || other->state == APPLICATION_FAILED)
            continue;
        own->lacks_as_much = !lacks_more(own, other);
        if ((own->left_out.count || other->left_out.count) &&
            (found ? is_newer : !own->kind || is_narrowed(own)))
            note_change(own, other);
    }
    table_free(&others);
    arena_free(&arena);
}

void left_out_compare(Tree *older, Tree *newer) {
    compare_side(older, newer, false);
    compare_side(newer, older, true);
}
