/* Spares the download of the charts that a change does not reach.
 *
 * Each application that needs a download is deferred at first, and one whose inputs differ between
 * the revisions is then woken. The others yield the same on both sides, but what they yield may
 * bear on the change: a CRD, a ConfigMap, another application. Where it could, all of them are
 * woken. */
#include "plugin/sources/render/account.h"

#include <stdlib.h>

/* Values are often a text of YAML within an object. */
static bool embeds_deployment(const Tree *tree, const Value *value, Arena *arena) {
    bool found = text_contains(value_text(value), "\n") &&
                 deferral_text_may_deploy(tree, value_text(value), arena);
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = embeds_deployment(tree, value->items[i], arena);
    for (size_t i = 0; !found && i < map_count(value); i++)
        found = embeds_deployment(tree, value->members[i].value, arena);
    return found;
}

static bool may_deploy(const Tree *tree, const Value *values, Arena *arena) {
    return values && (unfollowed_is_hinted(tree, values) || embeds_deployment(tree, values, arena));
}

/* Only a text with a URL, or with a key or a kind that names a repository, is worth parsing. */
bool deferral_text_may_deploy(const Tree *tree, Text text, Arena *arena) {
    return unfollowed_is_hinted(tree, value_new_borrowed(arena, text)) ||
           ((text_contains(text, "://") || text_contains(text, "@") ||
             text_contains(text, "epo")) &&
            may_deploy(tree, documents_try(arena, text), arena));
}

static bool answer_may_deploy(const Tree *tree, const Rendered *answer, Arena *arena) {
    static const char *const keys[] = {"data", "stringData"};
    const Value *object = answer && !*answer->group ? rendered_value(answer, arena) : NULL;
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Value *data = map_get(object, keys[i]);
        for (size_t j = 0; !found && j < map_count(data); j++) {
            Buffer text = {0};
            documents_data(object, data->members[j].key, &text);
            found = deferral_text_may_deploy(tree, arena_take(arena, &text), arena);
        }
    }
    return found;
}

/* The deploy tools' own charts hold their settings and the CRDs of their applications. */
static bool may_define_applications(const Application *application, Arena *arena) {
    const ApplicationResult *result = &application->result;
    const Tree *tree = application->tree;
    const Value *spec = application->definition
                            ? map_get(rendered_value(application->definition, arena), "spec")
                            : NULL;
    const Value *sources = map_get(spec, "sources");
    bool found = result->may_deploy || may_deploy(tree, map_get(spec, "values"), arena) ||
                 may_deploy(tree, map_dig(spec, "source.helm"), arena);
    for (size_t i = 0; !found && i < list_count(sources); i++)
        found = may_deploy(tree, map_get(sources->items[i], "helm"), arena);
    for (size_t i = 0; !found && i < result->notes.left_out.count; i++) {
        Text name = path_name(text_of(result->notes.left_out.items[i].name));
        found = text_starts(name, "argo-cd") || text_starts(name, "argocd") ||
                text_starts(name, "flux");
    }
    for (size_t i = 0; !found && i < result->questions.count; i++)
        for (size_t j = 0; j < result->questions.items[i].count; j++)
            found |= answer_may_deploy(tree, result->questions.items[i].answers[j], arena);
    return found;
}

static bool is_deferred(const Application *application) {
    return application && application->result.notes.deferred;
}

/* Whether the application has more to it than deferred charts. */
static bool cannot_wait(const Application *application, Arena *scratch) {
    const ApplicationResult *result = &application->result;
    arena_reset(scratch);
    return result->outcome == APPLICATION_FAILED || result->has_more_than_charts ||
           result->notes.left_out.count > result->notes.deferred ||
           may_define_applications(application, scratch);
}

static bool is_reached(const Counterparts *pair) {
    const Application *older = pair->sides[OLDER];
    const Application *newer = pair->sides[NEWER];
    return !older || !newer || older->result.notes.reads.count || newer->result.notes.reads.count ||
           !rendered_equal(older->definition, newer->definition) ||
           !account_has_same_answers(&older->result, &newer->result);
}

/* A deferred application has yielded nothing, so no catalog points into its result. */
static void wake(Application *application) {
    Tree *tree = application->tree;
    table_put(&tree->awake, text_of(application_label(application)), tree);
    tree->run->found++;
    application_result_free(&application->result);
}

static bool wake_reached(const Account *account) {
    Arena scratch = {0};
    bool has_woken = false;
    for (size_t i = 0; i < account->pairs.count; i++) {
        const Counterparts *pair = &account->pairs.items[i];
        bool wakes = is_reached(pair) ||
                     is_deferred(pair->sides[OLDER]) != is_deferred(pair->sides[NEWER]) ||
                     (is_deferred(pair->sides[NEWER]) && cannot_wait(pair->sides[NEWER], &scratch));
        for (size_t side = 0; wakes && side < REVISION_COUNT; side++) {
            if (is_deferred(pair->sides[side])) {
                wake(pair->sides[side]);
                has_woken = true;
            }
        }
    }
    arena_free(&scratch);
    return has_woken;
}

/* The list of clusters gives an Argo CD Application no more than a name for its destination. */
static bool takes_list(const Application *application) {
    const ApplicationResult *result = &application->result;
    bool takes = false;
    for (size_t i = 0; i < result->questions.count; i++)
        takes |= result->questions.items[i].is_list;
    return takes && strcmp(application->definition->kind, "Application") != 0;
}

/* Flux's own source is seldom in git, and no ordinary chart makes it. */
static bool is_unanswered(const Question *question) {
    static const char own_source[] = "\0GitRepository\0flux-system";
    return !question->is_list && !question->answers[0] &&
           !memmem(question->key.data, question->key.size, own_source, sizeof own_source);
}

/* Whether a deferred chart could hold what the application went without, or what one went without
 * that it was rendered from. `seen` has the applications that need no second look. */
static bool may_lack_something(Account *account, Table *seen, const Application *application) {
    Text address = arena_format(&account->arena, "%p", (const void *)application);
    if (!application || table_get(seen, address))
        return false;
    table_put(seen, address, seen);
    const ApplicationResult *result = &application->result;
    bool lacks =
        result->notes.apis.groups.count || may_lack_something(account, seen, application->parent);
    for (size_t i = 0; !lacks && i < result->questions.count; i++) {
        const Question *question = &result->questions.items[i];
        lacks = is_unanswered(question) ||
                (!question->is_list && question->answers[0] &&
                 may_lack_something(account, seen, question->answers[0]->owner));
    }
    return lacks || notes_lack_unfetched(&result->notes);
}

/* A custom resource is judged by its CRD, a CRD bears on its resources, and an autoscaler on its
 * workload. */
static bool is_judged_alone(const Tree *tree, const Rendered *object, const Value *value) {
    return tree_kind_of(tree, object) || text_ends(text_of(object->group), ".fluxcd.io") ||
           (engine_is_builtin(value) && strcmp(object->kind, "CustomResourceDefinition") != 0 &&
            strcmp(object->group, "autoscaling") != 0);
}

/* Whether `replicas` is set matters under an autoscaler, as does whether Argo CD ignores it. */
static bool is_scaled_alike(const Value *before, const Value *after) {
    static const char *const settings[] = {"spec.ignoreDifferences", "spec.syncPolicy"};
    bool is_alike = value_is_set(map_dig(before, "spec.replicas")) ==
                    value_is_set(map_dig(after, "spec.replicas"));
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        is_alike &= value_equal(map_dig(before, settings[i]), map_dig(after, settings[i]));
    return is_alike;
}

static bool changes_alone(const Rendered *before, const Rendered *after) {
    Arena arena = {0};
    const Value *older = rendered_value(before, &arena);
    const Value *newer = rendered_value(after, &arena);
    bool is_alone = is_judged_alone(before->owner->tree, before, older) &&
                    is_judged_alone(after->owner->tree, after, newer) &&
                    is_scaled_alike(older, newer);
    arena_free(&arena);
    return is_alone;
}

typedef enum { EFFECT_NONE, EFFECT_ALONE, EFFECT_WIDE } Effect;

/* An object that comes or goes may be a deferred chart's too, or hold that chart's objects. */
static Effect effect_on(const Counterparts *pair) {
    const Application *older = pair->sides[OLDER];
    const Application *newer = pair->sides[NEWER];
    if (!older || !newer || older->result.outcome != newer->result.outcome ||
        older->result.objects.count != newer->result.objects.count ||
        strcmp(older->result.cluster, newer->result.cluster) != 0)
        return EFFECT_WIDE;
    Effect effect = EFFECT_NONE;
    for (size_t i = 0; i < older->result.objects.count; i++) {
        const Rendered *before = &older->result.objects.items[i];
        const Rendered *after = &newer->result.objects.items[i];
        if (strcmp(before->namespace, after->namespace) != 0)
            return EFFECT_WIDE;
        if (text_equal(before->yaml, after->yaml))
            continue;
        if (strcmp(before->group, after->group) != 0 || strcmp(before->kind, after->kind) != 0 ||
            strcmp(before->name, after->name) != 0 || !changes_alone(before, after))
            return EFFECT_WIDE;
        effect = EFFECT_ALONE;
    }
    return effect;
}

/* An application that a deferred chart defines could be the one that such an edit is meant for.
 * `has_effect` has a place for each edit. */
static bool has_idle_edit(Account *account, const bool *has_effect) {
    const Edits *edits = &account->run->edits;
    bool found = false;
    for (size_t i = 0; !found && i < edits->list.count; i++) {
        const Edit *edit = edits->list.items[i];
        if (has_effect[i] || text_ends(text_of(edit->path), ".md") ||
            file_is_aside(edit, &account->arena))
            continue;
        Slices slices = slices_cut(edit, &account->arena);
        found = slices.list.count > 0;
        free(slices.list.items);
    }
    return found;
}

static bool needs_all(Account *account) {
    bool *has_effect =
        arena_array(&account->arena, account->run->edits.list.count + 1, sizeof(bool));
    Table seen = {0};
    bool needs = false;
    for (size_t i = 0; !needs && i < account->pairs.count; i++) {
        const Counterparts *pair = &account->pairs.items[i];
        Effect effect = effect_on(pair);
        needs = effect == EFFECT_WIDE;
        for (size_t side = 0; !needs && side < REVISION_COUNT; side++) {
            const Application *application = pair->sides[side];
            const ApplicationResult *result = &application->result;
            needs = takes_list(application) ||
                    ((is_reached(pair) || result->outcome == APPLICATION_FAILED) &&
                     may_lack_something(account, &seen, application));
            for (size_t j = 0; effect == EFFECT_ALONE && j < result->notes.reads.count; j++)
                has_effect[result->notes.reads.items[j].edit->index] = true;
        }
    }
    table_free(&seen);
    return needs || has_idle_edit(account, has_effect);
}

/* Each tree gets a new pass, since what went on without an object or a permit must be rendered
 * again too. */
static bool wake_all_if_needed(Account *account) {
    bool has_deferred = false;
    for (size_t i = 0; i < account->pairs.count; i++)
        has_deferred |= is_deferred(account->pairs.items[i].sides[NEWER]);
    if (!has_deferred || !needs_all(account))
        return false;
    for (size_t i = 0; i < account->tree_count; i++) {
        account->trees[i].defers_charts = false;
        account->trees[i].passes = 0;
    }
    return true;
}

bool deferral_wake(Run *run, Tree *trees, size_t count) {
    Account account = {.run = run, .trees = trees, .tree_count = count};
    for (size_t i = 0; i < count / 2; i++)
        account_pair_up(&account, &trees[i], &trees[i + count / 2]);
    bool has_woken = wake_reached(&account) || wake_all_if_needed(&account);
    free(account.pairs.items);
    arena_free(&account.arena);
    return has_woken;
}

/* A chart below the PATH is told from its overlays by its objects, so it cannot wait. */
bool deferral_applies(const Application *application) {
    const Tree *tree = application->tree;
    return tree->defers_charts && (application->kind || part_takes_values(&application->part)) &&
           !table_get(&tree->awake, text_of(application_label(application)));
}

size_t deferral_end(Tree *tree) {
    size_t count = 0;
    for (size_t i = 0; i < tree->applications.count; i++) {
        ApplicationResult *result = &tree->applications.items[i]->result;
        if (!result->notes.deferred)
            continue;
        count++;
        result->outcome = APPLICATION_RENDERED;
        result->notes.left_out.count = result->notes.unrendered.count = 0;
        result->notes.is_cut_short = false;
    }
    return count;
}
