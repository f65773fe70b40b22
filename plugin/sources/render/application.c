/* Renders one application, and answers what it asks meanwhile. The catalogs do not change while
 * jobs run. */
#include "plugin/sources/render/tree.h"
#include "src/process/interrupt.h"
#include "src/read/manifest.h"

#include <stdlib.h>

static const char *keep(Application *application, const char *string) {
    return string ? arena_text(&application->arena, text_of(string)).data : NULL;
}

static void remember(Application *application, Text key, bool is_list,
                     const Rendered *const *answers, size_t count) {
    Question question = {arena_text(&application->arena, key), is_list,
                         arena_array(&application->arena, count, sizeof *answers), count};
    for (size_t i = 0; i < count; i++)
        question.answers[i] = answers[i];
    VECTOR_PUSH(application->questions) = question;
}

/* The object as it reaches the cluster, with its application's namespace if it names none. */
static Value *answer_value(const Job *job, const Rendered *object) {
    Value *value = rendered_value(object, job->arena);
    if (*object->namespace)
        map_put(job->arena, map_ensure(job->arena, value, "metadata"), text_of("namespace"),
                value_new_string(job->arena, text_of(object->namespace)));
    return value;
}

bool job_peek(Job *job, const char *group, const char *kind, const char *namespace,
              const char *name, Value **found) {
    Application *application = job->application;
    const Tree *tree = application->tree;
    const char *cluster = application->definition ? application->definition->owner->cluster : "";
    Text key = catalog_key(job->arena, cluster, group, kind, namespace, name);
    const Rendered *object = catalog_find(&tree->catalog, key);
    const Rendered *earlier =
        object && object->owner->kind ? NULL : catalog_find(&tree->earlier, key);
    object = earlier ? earlier : object;
    remember(application, key, false, &object, 1);
    *found = object ? answer_value(job, object) : NULL;
    return true;
}

bool job_wait(Job *job) {
    if (job->application->may_wait)
        job->application->state = APPLICATION_WAITING;
    return !job->application->may_wait;
}

static bool ask_host(Job *job, const char *kind, const char *namespace, const char *name,
                     Value **found) {
    Run *run = job->application->tree->run;
    const Rendered *definition = job->application->definition;
    Value *live = NULL;
    pthread_mutex_lock(&run->host_lock);
    bool ok =
        run->options->lookup(run->options->context, definition ? definition->owner->cluster : "",
                             kind, namespace, name, job->arena, &live, job->error);
    pthread_mutex_unlock(&run->host_lock);
    *found = live ? live : *found;
    return ok;
}

bool job_find(Job *job, const char *group, const char *kind, const char *namespace,
              const char *name, Value **found) {
    if (!job_peek(job, group, kind, namespace, name, found) || (!*found && !job_wait(job)))
        return false;
    bool is_data = !*group && (strcmp(kind, "ConfigMap") == 0 || strcmp(kind, "Secret") == 0);
    if (!is_data || !job->options->lookup || (*found && !documents_is_encrypted(*found)))
        return true;
    return ask_host(job, kind, namespace, name, found);
}

bool job_list(Job *job, const char *group, const char *kind, Value **list) {
    Application *application = job->application;
    const Tree *tree = application->tree;
    const char *cluster = application->definition ? application->definition->owner->cluster : "";
    Text key = catalog_key(job->arena, cluster, group, kind, "", "");
    RenderedList objects = {0};
    catalog_list(tree->passes > 1 ? &tree->earlier : &tree->catalog, key, &objects);
    remember(application, key, true, objects.items, objects.count);
    *list = value_new(job->arena, VALUE_LIST);
    for (size_t i = 0; i < objects.count; i++)
        list_append(job->arena, *list, answer_value(job, objects.items[i]));
    free(objects.items);
    return true;
}

bool job_lacks_repository(const Job *job, const char *url) {
    const Tree *tree = job->application->tree;
    return checkouts_lack(tree->run->checkouts, &tree->place, url);
}

bool job_repository(Job *job, const char *url, Revision revision, Snapshot **snapshot) {
    const Tree *tree = job->application->tree;
    if (url && job_lacks_repository(job, url) && job_leaves_source(job, url))
        return job_give_up(job);
    return checkouts_find(tree->run->checkouts, &tree->place, url, revision, snapshot, job->error);
}

bool job_has_repository(const Job *job, const char *url) {
    return checkouts_has(job->application->tree->run->checkouts, url);
}

bool job_share(Job *job, Text key, SnapshotMaker *make, const void *context, Snapshot **snapshot) {
    Run *run = job->application->tree->run;
    bool ok = true;
    pthread_mutex_lock(&run->share_lock);
    *snapshot = table_get(&run->shared, key);
    if (!*snapshot) {
        Job lasting = *job;
        lasting.arena = &run->shared_arena;
        ok = make(&lasting, context, snapshot);
        if (ok)
            table_put(&run->shared, arena_text(&run->shared_arena, key), *snapshot);
        else
            snapshot_free(*snapshot);
    }
    pthread_mutex_unlock(&run->share_lock);
    return ok;
}

void job_lacks(Job *job, const char *name) {
    Application *application = job->application;
    for (size_t i = 0; i < application->unknowns.count; i++)
        if (strcmp(application->unknowns.items[i], name) == 0)
            return;
    VECTOR_PUSH(application->unknowns) = keep(application, name);
}

void job_uses_secret(Job *job, Text value) {
    Application *application = job->application;
    for (size_t i = 0; i < application->secrets.count; i++)
        if (text_equal(application->secrets.items[i], value))
            return;
    if (value.size)
        VECTOR_PUSH(application->secrets) = arena_text(&application->arena, value);
}

bool job_decrypts(const Job *job) {
    return job->options->decrypts && job->application->is_selected;
}

bool job_excludes(const Job *job, const char *file) {
    return selection_excludes(&job->application->tree->run->selection, file, 0);
}

static bool is_of_path(const Job *job, Snapshot *snapshot) {
    return snapshot_unfiltered(snapshot) ==
           snapshot_unfiltered(job->application->tree->place.snapshot);
}

void job_passes_over(Job *job, Snapshot *snapshot, const char *path) {
    if (is_of_path(job, snapshot))
        VECTOR_PUSH(job->application->passed_over) = keep(job->application, path);
}

void job_deploys_folder(Job *job, Snapshot *snapshot, const char *folder) {
    const Tree *tree = job->application->tree;
    if (!is_of_path(job, snapshot) || strcmp(folder, tree->place.path) != 0)
        return;
    for (size_t i = 0; i < tree->parts.count; i++) {
        const Part *part = &tree->parts.items[i];
        Entry entry;
        Error unused;
        if (part->is_walked &&
            (!snapshot_find(snapshot, part->path, &entry, &unused) || entry.type == ENTRY_MISSING))
            job_passes_over(job, snapshot, part->path);
    }
}

void job_warn(Job *job, const char *format, ...) {
    size_t size = 0;
    va_list arguments;
    va_start(arguments, format);
    char *message = memory_format(&size, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(job->application->warnings) = keep(job->application, message);
    free(message);
}

static void warn_of_unfollowed(Job *job, const Rendered *object) {
    if (strcmp(object->kind, "ResourceSet") == 0 &&
        strcmp(object->group, "fluxcd.controlplane.io") == 0 &&
        (text_contains(object->yaml, "Kustomization") ||
         text_contains(object->yaml, "HelmRelease")))
        job_warn(job,
                 "the ResourceSet %s is not expanded, so what its applications deploy is not read",
                 object->name);
}

bool job_check_object(Job *job, const Value *object, Location location) {
    return job->options->allows_wrong_types ? manifest_check_kind(object, location, job->error)
                                            : manifest_check(object, location, job->error);
}

static bool add_object(Job *job, const Document *document) {
    Application *application = job->application;
    Arena *arena = &application->arena;
    const Value *object = document->object;
    const char *file = document->file ? document->file : job->file;
    if (application->kind && job_excludes(job, file))
        return true;
    if (!job_check_object(job, object, (Location){file, 0, 0}))
        return false;
    Text namespace = value_text(map_dig(object, "metadata.namespace"));
    const Value *written = map_get(document->written, "metadata");
    VECTOR_PUSH(application->objects) = (Rendered){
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
    };
    warn_of_unfollowed(job, &application->objects.items[application->objects.count - 1]);
    return true;
}

/* The size of the longest secret that starts the text, or 0. Very short ones would hide too much.
 */
static size_t secret_size(const Application *application, Text text) {
    size_t size = 0;
    for (; application; application = application->parent) {
        for (size_t i = 0; i < application->secrets.count; i++) {
            Text secret = application->secrets.items[i];
            if (secret.size > 3 && secret.size > size && text_starts(text, secret.data))
                size = secret.size;
        }
    }
    return size;
}

/* A tool may quote a value that came from a Secret. */
static const char *describe_failure(Job *job) {
    Application *application = job->application;
    Buffer message = {0};
    if (application->kind)
        buffer_format(&message, "%s (%s): ", application->name, job->file);
    for (Text rest = text_of(job->error->message); rest.size;) {
        size_t hidden = secret_size(application, rest);
        buffer_add(&message, hidden ? text_of("***") : (Text){rest.data, 1});
        rest = text_from(rest, hidden ? hidden : 1);
    }
    for (size_t i = 0; i < application->unknowns.count; i++)
        buffer_format(&message, "%s%s", i ? ", " : "; only the cluster knows ",
                      application->unknowns.items[i]);
    const char *reason = keep(application, buffer_string(&message));
    buffer_free(&message);
    return reason;
}

void application_reset(Application *application) {
    free(application->objects.items);
    free(application->questions.items);
    free(application->warnings.items);
    free(application->unknowns.items);
    free(application->secrets.items);
    free(application->passed_over.items);
    free(application->left_out.items);
    free(application->unrendered.items);
    arena_free(&application->arena);
    *application = (Application){application->tree,       application->kind,
                                 application->part,       application->parent,
                                 application->definition, application->name,
                                 application->depth,      application->is_selected,
                                 application->rival,      .may_wait = application->may_wait};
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

void application_render(Application *application) {
    const Run *run = application->tree->run;
    const Rendered *definition = application->definition;
    Arena arena = {0};
    Error error = {.message = "interrupted"};
    application_reset(application);
    Job job = {
        .definition = definition ? rendered_value(definition, &arena) : NULL,
        .file = definition ? definition->file : application->part.name,
        .own_namespace = definition ? definition->namespace : "",
        .options = run->options,
        .workspace = run->workspace,
        .arena = &arena,
        .error = &error,
        .cluster = definition ? definition->owner->cluster : "",
        .application = application,
    };
    bool ok = !interrupt_is_pending() && check_definition(application, &error) &&
              (application->kind ? application->kind->render(&job)
                                 : part_render(&job, &application->part));
    for (size_t i = 0; ok && i < job.documents.count; i++)
        ok = add_object(&job, &job.documents.items[i]);
    left_out_note_objects(&job);
    if (ok) {
        application->state =
            application->left_out.count ? APPLICATION_LEFT_OUT : APPLICATION_RENDERED;
    } else if (application->state == APPLICATION_NEW) {
        application->state = APPLICATION_FAILED;
        application->reason = describe_failure(&job);
    }
    application->objects.count = ok ? application->objects.count : 0;
    application->cluster = keep(application, job.cluster ? job.cluster : "");
    application->namespace = keep(application, job.namespace);
    application->only_declares = job.only_declares;
    free(job.documents.items);
    arena_free(&arena);
}
