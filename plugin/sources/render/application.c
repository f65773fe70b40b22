/* Renders one application, and answers what it asks meanwhile. The catalogs do not change while
 * jobs run. */
#include "plugin/sources/render/tree.h"
#include "plugin/sources/tools/permit.h"
#include "src/process/interrupt.h"
#include "src/read/manifest.h"

#include <stdlib.h>

static const char *keep(Application *application, const char *string) {
    return string ? arena_text(&application->result.notes.arena, text_of(string)).data : NULL;
}

static void remember(Application *application, Text key, bool is_list,
                     const Rendered *const *answers, size_t count) {
    Arena *arena = &application->result.notes.arena;
    Question question = {arena_text(arena, key), is_list,
                         arena_array(arena, count, sizeof *answers), count};
    for (size_t i = 0; i < count; i++)
        question.answers[i] = answers[i];
    VECTOR_PUSH(application->result.questions) = question;
}

/* The object as it reaches the cluster, with its application's namespace if it names none. */
static Value *answer_value(const Job *job, const Rendered *object) {
    Value *value = rendered_value(object, job->arena);
    if (*object->namespace)
        map_put_text(job->arena, map_ensure(job->arena, value, "metadata"), "namespace",
                     text_of(object->namespace));
    return value;
}

/* The cluster that the application's definition goes to. */
static const char *home_cluster(const Application *application) {
    return application->definition ? application->definition->owner->result.cluster : "";
}

Value *job_peek(Job *job, const char *group, const char *kind, const char *namespace,
                const char *name) {
    Application *application = job->application;
    const Tree *tree = application->tree;
    Text key = catalog_key(job->arena, home_cluster(application), group, kind, namespace, name);
    const Rendered *object = catalog_find(&tree->catalog, key);
    const Rendered *earlier =
        object && object->owner->kind ? NULL : catalog_find(&tree->earlier, key);
    object = earlier ? earlier : object;
    remember(application, key, false, &object, 1);
    if (object && object->secrets && (object->secrets->count || !*group))
        job_note_secrets(job, object->secrets);
    job->has_unknown_inputs |= object && object->has_unknowns;
    return object ? answer_value(job, object) : NULL;
}

bool job_wait(Job *job) {
    return !job->application->may_wait ||
           fail_as(job->error, ERROR_NOT_YET, "it waits for other applications");
}

static void note_secret_data(Job *job, const Value *object) {
    static const char *const keys[] = {"data", "stringData"};
    Value *plain = value_new(job->arena, VALUE_MAP);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Value *data = map_get(object, keys[i]);
        for (size_t j = 0; j < map_count(data); j++) {
            Buffer value = {0};
            documents_data(object, data->members[j].key, &value);
            Text text = arena_take(job->arena, &value);
            if (documents_is_ciphertext(text))
                job_note_unknown_secret(job);
            else
                map_put(job->arena, plain, data->members[j].key,
                        value_new_borrowed(job->arena, text));
        }
    }
    if (!object && !job->options->lookup)
        job_note_unknown_secret(job);
    job_note_derived(job, plain, NULL);
}

bool job_find(Job *job, const char *group, const char *kind, const char *namespace,
              const char *name, Value **found) {
    *found = job_peek(job, group, kind, namespace, name);
    if (!*found && !job_wait(job))
        return false;
    bool is_data = !*group && (strcmp(kind, "ConfigMap") == 0 || strcmp(kind, "Secret") == 0);
    bool is_encrypted = is_data && *found && documents_is_encrypted(*found);
    bool ok = true;
    if (is_data && job->options->lookup && (!*found || is_encrypted)) {
        Value *live = NULL;
        pthread_mutex_lock(&job->run->host_lock);
        ok = job->options->lookup(job->options->context, home_cluster(job->application), kind,
                                  namespace, name, job->arena, &live, job->error);
        pthread_mutex_unlock(&job->run->host_lock);
        *found = live ? live : *found;
    }
    if (is_encrypted || (is_data && strcmp(kind, "Secret") == 0))
        note_secret_data(job, *found);
    return ok;
}

Value *job_list(Job *job, const char *group, const char *kind) {
    Application *application = job->application;
    const Tree *tree = application->tree;
    Text key = catalog_key(job->arena, home_cluster(application), group, kind, "", "");
    RenderedList objects = {0};
    catalog_list(tree->passes > 1 ? &tree->earlier : &tree->catalog, key, &objects);
    remember(application, key, true, objects.items, objects.count);
    Value *list = value_new(job->arena, VALUE_LIST);
    for (size_t i = 0; i < objects.count; i++)
        list_append(job->arena, list, answer_value(job, objects.items[i]));
    free(objects.items);
    return list;
}

static bool is_of_path(const Job *job, Snapshot *snapshot) {
    return snapshot_unfiltered(snapshot) == snapshot_unfiltered(job->place->snapshot);
}

void job_passes_over(Job *job, Snapshot *snapshot, const char *path) {
    if (is_of_path(job, snapshot))
        VECTOR_PUSH(job->application->result.passed_over) = keep(job->application, path);
}

void job_passes_over_hidden(Job *job, Snapshot *snapshot, const char *folder) {
    const Tree *tree = job->application->tree;
    if (!is_of_path(job, snapshot) || strcmp(folder, tree->place.path) != 0)
        return;
    for (size_t i = 0; i < tree->parts.count; i++) {
        const Part *part = &tree->parts.items[i];
        if (part->is_walked && snapshot_peek(snapshot, part->path).type == ENTRY_MISSING)
            job_passes_over(job, snapshot, part->path);
    }
}

static void note_written(Job *job, const Document *document, Rendered *rendered) {
    const Words *assumed = &job->notes->assumed;
    if (!job->run->edits.list.count)
        return;
    rendered->written =
        document->written ? documents_yaml(&job->notes->arena, document->written) : rendered->yaml;
    for (size_t i = 0; !rendered->has_unknowns && i < assumed->count; i++)
        rendered->has_unknowns = job_text_uses_variable(rendered->written, assumed->items[i]);
}

bool job_check_object(Job *job, const Value *object, Location location) {
    return job->options->allows_wrong_types ? manifest_check_kind(object, location, job->error)
                                            : manifest_check(object, location, job->error);
}

/* What went into a definition may come out in any of its objects. */
static const Value *secrets_of(Application *application, const Document *document) {
    Arena *arena = &application->result.notes.arena;
    const Value *inherited = application_secrets(application);
    if (!list_count(document->secrets) && (inherited || !document->secrets))
        return inherited;
    Value *secrets = value_copy(arena, document->secrets);
    for (size_t i = 0; i < list_count(inherited); i++)
        list_append(arena, secrets, value_copy(arena, inherited->items[i]));
    return secrets;
}

const Value *application_secrets(const Application *application) {
    static const Value none = {.type = VALUE_LIST};
    if (application->definition && application->definition->secrets)
        return application->definition->secrets;
    return application->result.notes.secrets ? &none : NULL;
}

const char *application_shown(const Application *application, const char *name, Arena *arena) {
    const Rendered *definition = application->definition;
    bool hides = definition && !application->tree->run->options->shows_secrets;
    return substituted_hide(arena, hides ? definition->secrets : NULL,
                            arena_text(arena, text_of(name)))
        .data;
}

static bool add_object(Job *job, const Document *document) {
    Application *application = job->application;
    Arena *arena = &application->result.notes.arena;
    const Value *object = document->object;
    const char *file = document->file ? document->file : job->file;
    if (application->kind && job_excludes(job, file))
        return true;
    if (!job_check_object(job, object, (Location){file, 0, 0})) {
        job_note_secrets(job, document->secrets);
        return false;
    }
    Text namespace = value_text(map_dig(object, "metadata.namespace"));
    const Value *written = map_get(document->written, "metadata");
    Rendered *rendered = &VECTOR_PUSH(application->result.objects);
    *rendered = (Rendered){
        .owner = application,
        .yaml = documents_yaml(arena, object),
        .group = arena_text(arena, manifest_group(map_text(object, "apiVersion"))).data,
        .kind = keep(application, map_text(object, "kind").data),
        .name = keep(application, value_text(map_dig(object, "metadata.name")).data),
        .namespace =
            keep(application, namespace.size || !job->namespace ? namespace.data : job->namespace),
        .written_name = keep(application, value_text(map_get(written, "name")).data),
        .written_namespace = keep(application, value_text(map_get(written, "namespace")).data),
        .file = keep(application, file),
        .random = document->random ? value_copy(arena, document->random) : NULL,
        .pins = document->pins ? value_copy(arena, document->pins) : NULL,
        .is_upstream = document->is_upstream,
        .secrets = secrets_of(application, document),
    };
    /* A source names its repository even while no application uses it. */
    if (text_starts(text_of(rendered->group), "source.") && map_dig(object, "spec.url"))
        permit_note(job, value_text(map_dig(object, "spec.url")).data,
                    value_is_true(map_dig(object, "spec.insecure")));
    note_written(job, document, rendered);
    served_apis_of(object, arena,
                   strstr(file, "templates/") ? &application->result.own_apis
                                              : &application->result.apis);
    return true;
}

/* A name, a warning or an error may quote a secret. */
static const char *without_secrets(Job *job, const char *text) {
    Text hidden = substituted_hide(job->arena, job->notes->secrets, text_of(text));
    return credential_hide_in_urls(&job->notes->arena, hidden).data;
}

static void hide_secrets_in_notes(Job *job) {
    JobNotes *notes = job->notes;
    for (size_t i = 0; i < notes->warnings.count; i++)
        notes->warnings.items[i] = without_secrets(job, notes->warnings.items[i]);
    for (size_t i = 0; i < notes->left_out.count; i++)
        notes->left_out.items[i].name = without_secrets(job, notes->left_out.items[i].name);
    for (size_t i = 0; i < notes->unknowns.count; i++)
        notes->unknowns.items[i] = without_secrets(job, notes->unknowns.items[i]);
}

static const char *describe_failure(Job *job) {
    Application *application = job->application;
    Buffer message = {0};
    if (application->kind)
        buffer_format(&message, "%s (%s): ", application->name, job->file);
    buffer_put(&message, job->error->message);
    bool has_variable = application->parent && application->parent->result.notes.unknowns.count &&
                        text_contains(text_of(job->error->message), "${");
    for (size_t i = 0; i < job->notes->unknowns.count; i++) {
        const char *name = job->notes->unknowns.items[i];
        buffer_format(&message, "%s%s", i ? ", " : "; only the cluster knows ", name);
        has_variable |= *name == '$';
    }
    buffer_put(&message, has_variable ? "; --var NAME=VALUE gives a variable" : "");
    return without_secrets(job, arena_take(&job->notes->arena, &message).data);
}

void application_result_free(ApplicationResult *result) {
    free(result->objects.items);
    free(result->questions.items);
    free(result->passed_over.items);
    free(result->apis.items);
    free(result->own_apis.items);
    job_notes_free(&result->notes);
    *result = (ApplicationResult){0};
}

static bool check_definition(const Application *application, Error *error) {
    if (application->rival)
        return fail(error,
                    "%s defines it too, and differently; if these are two clusters, name each "
                    "one's folder as a PATH of its own",
                    application->rival->file);
    return application->depth <= MOST_DEPTH ||
           fail(error, "applications nest more than %d deep", MOST_DEPTH);
}

static ApplicationOutcome run_job(Job *job) {
    Application *application = job->application;
    bool ok =
        (!interrupt_is_pending() || fail(job->error, "interrupted")) &&
        check_definition(application, job->error) &&
        (application->kind ? application->kind->render(job) : part_render(job, &application->part));
    application->result.has_more_than_charts = job->notes->deferred && job->documents.count;
    for (size_t i = 0; ok && !job->notes->deferred && i < job->documents.count; i++)
        ok = add_object(job, &job->documents.items[i]);
    inputs_note_objects(job);
    if (ok)
        return job->notes->left_out.count ? APPLICATION_LEFT_OUT : APPLICATION_RENDERED;
    application->result.objects.count = 0;
    if (job->error->code == ERROR_NOT_YET)
        return APPLICATION_WAITING;
    return job->error->code == ERROR_LEFT_OUT ? APPLICATION_LEFT_OUT : APPLICATION_FAILED;
}

void application_render(Application *application) {
    const SourceOptions *options = application->tree->run->options;
    const Rendered *definition = application->definition;
    ApplicationResult *result = &application->result;
    Arena arena = {0};
    Error error = {0};
    application_result_free(result);
    Job job = {
        .run = application->tree->run,
        .options = options,
        .place = &application->tree->place,
        .root_url = application->tree->target ? application->tree->target->repository : NULL,
        .definition = definition ? rendered_value(definition, &arena) : NULL,
        .defining_secrets = definition ? definition->secrets : NULL,
        .file = definition ? definition->file : application->part.name,
        .own_namespace = definition ? definition->namespace : "",
        .is_selected = application->is_selected,
        .is_trusted = tree_is_trusted(application->tree),
        .decrypts = application->is_selected && options->decrypts,
        .is_narrowed = application_is_narrowed(application),
        .defers_charts = deferral_applies(application),
        .arena = &arena,
        .error = &error,
        .notes = &result->notes,
        .name = application_label(application),
        .served = &application->tree->served,
        .has_unknown_inputs = definition && definition->has_unknowns,
        .cluster = home_cluster(application),
        .application = application,
    };
    if (definition && definition->secrets)
        job_note_secrets(&job, definition->secrets);
    ReadListener before =
        snapshot_listen((ReadListener){job.run->edits.list.count ? inputs_hear_read : NULL, &job});
    result->outcome = run_job(&job);
    snapshot_listen(before);
    hide_secrets_in_notes(&job);
    result->reason = result->outcome == APPLICATION_FAILED ? describe_failure(&job) : NULL;
    result->lacks_program = result->reason && error.code == ERROR_NO_PROGRAM;
    result->cluster = keep(application, job.cluster ? job.cluster : "");
    result->namespace = keep(application, job.namespace);
    free(job.documents.items);
    arena_free(&arena);
}
