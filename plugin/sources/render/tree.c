/* Renders in rounds. The applications of a round run in parallel, and see only what earlier rounds
 * yielded, so the result does not depend on timing.
 *
 * One that lacks an object waits until nothing else can go on. If in the end an application was
 * told something that no longer holds, the whole tree gets another pass, which knows what the last
 * one found. That costs little, since no tool runs twice on the same input. */
#include "plugin/sources/render/tree.h"

#include "src/stream/parallel.h"

#include <stdlib.h>

enum { MOST_PASSES = 8 };

static Application *add_application(Tree *tree, Application fields) {
    Application *application = ARENA_NEW(&tree->arena, Application);
    *application = fields;
    application->tree = tree;
    application->is_selected = selection_has_application(&tree->run->selection, fields.name);
    tree->run->found += !part_is_plain_file(&fields.part);
    return VECTOR_PUSH(tree->applications) = application;
}

static void start_pass(Tree *tree) {
    for (size_t i = 0; i < tree->applications.count; i++)
        VECTOR_PUSH(tree->retired) = tree->applications.items[i];
    tree->applications.count = 0;
    table_free(&tree->by_identity);
    catalog_free(&tree->earlier);
    tree->earlier = tree->catalog;
    tree->catalog = (Catalog){0};
    tree->passes++;
    for (size_t i = 0; i < tree->parts.count; i++)
        add_application(tree, (Application){.part = tree->parts.items[i], .name = tree->path});
}

const ApplicationKind *tree_kind_of(const Tree *tree, const Rendered *object) {
    for (const ApplicationKind *const *kind = tree->kinds; *kind; kind++)
        if (strcmp((*kind)->kind, object->kind) == 0 && strcmp((*kind)->group, object->group) == 0)
            return *kind;
    return NULL;
}

/* An application that deploys its own definition, perhaps to another cluster, ends the cycle. */
static bool is_own_ancestor(const Application *parent, const Rendered *definition) {
    for (; parent && parent->kind; parent = parent->parent)
        if (text_equal(parent->definition->yaml, definition->yaml))
            return true;
    return false;
}

/* The PATH's own copy of a file gives way to an application's in the next pass. */
static bool is_same_definition(const Rendered *first, const Rendered *second) {
    return rendered_equal(first, second) ||
           (!first->owner->kind && second->owner->kind && strcmp(first->file, second->file) == 0);
}

static void add_child(Application *parent, const Rendered *object) {
    Tree *tree = parent->tree;
    const ApplicationKind *kind = tree->run->options->render ? tree_kind_of(tree, object) : NULL;
    if (!kind || is_own_ancestor(parent, object))
        return;
    object = tree->has_definitions ? object : catalog_deployed(&tree->earlier, object);
    Text key = catalog_key(&tree->arena, object->owner->result.cluster, object->group, object->kind,
                           object->namespace, object->name);
    Text name = arena_format(&tree->arena, "%s/%s%s%s", object->kind, object->namespace,
                             *object->namespace ? "/" : "", object->name);
    const Application *twin = table_get(&tree->by_identity, key);
    if ((twin && is_same_definition(twin->definition, object)) ||
        (tree->has_definitions && !selection_has_application(&tree->run->selection, name.data)))
        return;
    Application *child = add_application(tree, (Application){.kind = kind,
                                                             .parent = parent,
                                                             .definition = object,
                                                             .name = name.data,
                                                             .depth = parent->depth + 1});
    if (twin)
        child->rival = twin->definition;
    else
        table_put(&tree->by_identity, key, child);
}

static void add_apis(Tree *tree, const Application *application) {
    const ApplicationResult *result = &application->result;
    for (size_t i = 0; i < result->apis.count; i++)
        served_apis_add(&tree->served, result->cluster, result->apis.items[i], "");
    for (size_t i = 0; i < result->own_apis.count; i++)
        served_apis_add(&tree->served, result->cluster, result->own_apis.items[i],
                        application_label(application));
}

static bool lacks_apis(const Application *application) {
    const ApplicationResult *result = &application->result;
    Words names = {0};
    api_question_answer(&result->notes.apis, &application->tree->served, result->notes.apis.seen,
                        result->cluster, application_label(application), &names);
    free(names.items);
    return names.count > 0;
}

/* Takes in what the last round yielded. Returns whether any application came to an end, or was
 * woken. */
static bool take_results(Tree *tree) {
    bool has_news = false;
    for (size_t i = 0, count = tree->applications.count; i < count; i++) {
        Application *application = tree->applications.items[i];
        has_news |= application->result.outcome == APPLICATION_NEW;
        if (application->result.outcome <= APPLICATION_WAITING || application->result.is_cataloged)
            continue;
        has_news = application->result.is_cataloged = true;
        if (tree->has_definitions && application->kind)
            continue; /* an application from a cluster depends only on what the cluster has */
        add_apis(tree, application);
        for (size_t j = 0; j < application->result.objects.count; j++) {
            catalog_add(&tree->catalog, &application->result.objects.items[j]);
            add_child(application, &application->result.objects.items[j]);
        }
    }
    return has_news;
}

static bool still_holds(const Catalog *catalog, const Question *question) {
    if (!question->is_list)
        return rendered_equal(question->answers[0], catalog_find(catalog, question->key));
    RenderedList list = {0};
    catalog_list(catalog, question->key, &list);
    bool holds = list.count == question->count;
    for (size_t i = 0; holds && i < list.count; i++)
        holds = rendered_equal(question->answers[i], list.items[i]);
    free(list.items);
    return holds;
}

/* The first application that would now be rendered from other objects, or NULL. */
static const Application *first_outdated(const Tree *tree) {
    for (size_t i = 0; i < tree->applications.count; i++) {
        const Application *application = tree->applications.items[i];
        if (lacks_apis(application))
            return application;
        for (size_t j = 0; j < application->result.questions.count; j++)
            if (!still_holds(&tree->catalog, &application->result.questions.items[j]))
                return application;
        for (size_t j = 0; !application->kind && j < application->result.objects.count; j++) {
            const Rendered *object = &application->result.objects.items[j];
            if (tree_kind_of(tree, object) &&
                !rendered_equal(catalog_deployed(&tree->earlier, object),
                                catalog_deployed(&tree->catalog, object)))
                return application;
        }
    }
    return NULL;
}

/* Returns whether the PATH had a part that an application passes over. */
static bool drop_passed_over(Tree *tree) {
    Table paths = {0};
    size_t kept = 0;
    for (size_t i = 0; i < tree->applications.count; i++) {
        const Application *application = tree->applications.items[i];
        for (size_t j = 0; j < application->result.passed_over.count; j++)
            table_put(&paths, text_of(application->result.passed_over.items[j]), tree);
    }
    for (size_t i = 0; i < tree->parts.count; i++) {
        Part part = tree->parts.items[i];
        if (!part.is_walked || !table_get(&paths, text_of(part.path)))
            tree->parts.items[kept++] = part;
    }
    bool has_dropped = kept < tree->parts.count;
    tree->parts.count = kept;
    table_free(&paths);
    return has_dropped;
}

/* When all are stuck, those of the first kind go on without what they lack. */
static void schedule(const Tree *tree, bool is_stuck, Applications *round) {
    size_t before = round->count;
    for (const ApplicationKind *const *kind = tree->kinds; *kind && round->count == before;
         kind++) {
        for (size_t i = 0; i < tree->applications.count; i++) {
            Application *application = tree->applications.items[i];
            if (application->result.outcome > APPLICATION_WAITING ||
                (is_stuck && application->kind != *kind))
                continue;
            application->may_wait = !is_stuck && application->kind;
            VECTOR_PUSH(*round) = application;
        }
    }
}

/* Adds the applications that are to run next, which are none once the tree is complete. */
static bool advance(Tree *tree, Applications *round, Error *error) {
    size_t before = round->count;
    bool has_news = take_results(tree);
    if (tree->applications.count > tree->parts.count + MOST_APPLICATIONS)
        return fail(error, "%s: leads to more than %d applications", tree->path, MOST_APPLICATIONS);
    schedule(tree, !has_news, round);
    if (round->count > before)
        return true;
    const Application *outdated = has_news ? first_outdated(tree) : NULL;
    if (outdated && tree->passes >= MOST_PASSES)
        return fail(error, "%s: depends on objects that its own output keeps changing",
                    application_shown(outdated, outdated->name, &tree->arena));
    if ((has_news && drop_passed_over(tree)) || outdated || !tree->passes) {
        start_pass(tree);
        schedule(tree, false, round);
    }
    return true;
}

static void show_progress(const Run *run) {
    if (run->options->progress && run->found)
        run->options->progress(run->rendered, run->found);
}

static void render_one(void *context, size_t index) {
    Application *application = ((const Applications *)context)->items[index];
    Run *run = application->tree->run;
    application_render(application);
    pthread_mutex_lock(&run->host_lock);
    run->rendered += application->result.outcome != APPLICATION_WAITING &&
                     !part_is_plain_file(&application->part);
    show_progress(run);
    pthread_mutex_unlock(&run->host_lock);
}

bool trees_render(Run *run, Tree *trees, size_t count, Error *error) {
    Applications round = {0};
    bool ok = true;
    do {
        round.count = 0;
        for (size_t i = 0; ok && i < count; i++)
            ok = advance(&trees[i], &round, error);
        show_progress(run);
        if (ok && round.count)
            parallel_for(run->options->jobs ? run->options->jobs : 1, round.count, render_one,
                         &round);
    } while (ok && round.count);
    free(round.items);
    return ok;
}

void tree_free(Tree *tree) {
    for (size_t i = 0; i < tree->applications.count; i++)
        application_result_free(&tree->applications.items[i]->result);
    for (size_t i = 0; i < tree->retired.count; i++)
        application_result_free(&tree->retired.items[i]->result);
    free(tree->applications.items);
    free(tree->retired.items);
    free(tree->parts.items);
    table_free(&tree->by_identity);
    table_free(&tree->awake);
    catalog_free(&tree->catalog);
    catalog_free(&tree->earlier);
    served_apis_free(&tree->served);
    arena_free(&tree->arena);
}
