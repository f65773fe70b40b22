#include "plugin/sources/argocd/template.h"

#include "plugin/sources/argocd/plain_template.h"
#include "plugin/sources/tools/go_template.h"

#include <stdlib.h>

/* A tree is walked twice in the same order: to list its templates, and to use their results. */
typedef struct {
    Arena *arena;
    VECTOR(TemplateCall) calls;
    size_t next;
} Filling;

static bool is_template(Text text) {
    return text_contains(text, "{{");
}

static void note(Filling *filling, Text text, const Fill *fill) {
    if (is_template(text))
        VECTOR_PUSH(filling->calls) =
            (TemplateCall){text, fill->parameters, .is_tentative = fill->is_tentative};
}

static void collect(Filling *filling, const Value *tree, const Fill *fill) {
    note(filling, value_text(tree), fill);
    for (size_t i = 0; i < list_count(tree); i++)
        collect(filling, tree->items[i], fill);
    for (size_t i = 0; i < map_count(tree); i++) {
        note(filling, tree->members[i].key, fill);
        collect(filling, tree->members[i].value, fill);
    }
}

static Text result_of(Filling *filling, Text text) {
    return is_template(text) && filling->next < filling->calls.count
               ? filling->calls.items[filling->next++].result
               : text;
}

static Value *build(Filling *filling, const Value *tree) {
    Arena *arena = filling->arena;
    if (value_is(tree, VALUE_STRING))
        return value_new_string(arena, result_of(filling, value_text(tree)));
    if (!value_is(tree, VALUE_LIST) && !value_is(tree, VALUE_MAP))
        return value_copy(arena, tree);
    Value *copy = value_new(arena, tree->type);
    for (size_t i = 0; i < list_count(tree); i++)
        list_append(arena, copy, build(filling, tree->items[i]));
    for (size_t i = 0; i < map_count(tree); i++) {
        Text key = result_of(filling, tree->members[i].key);
        map_put(arena, copy, key, build(filling, tree->members[i].value));
    }
    return copy;
}

static bool replace_names(TemplateCall *call, Arena *arena, Error *error) {
    Buffer out = {0};
    bool ok = plain_template_fill(&out, call->text, call->parameters);
    call->result = arena_take(arena, &out);
    return ok ||
           fail(error, "the template `%.*s` has a {{ that is not closed", TEXT_ARGS(call->text));
}

/* Whatever a Go template makes of a secret is secret too. If the templates refuse the stand-ins,
 * that is all of each result that could depend on one. */
static void find_secrets(Job *job, GoDialect dialect, const Filling *filling) {
    Arena *arena = job->arena;
    const Value *secrets = job->notes->secrets;
    TemplateCall *others = arena_array(arena, filling->calls.count, sizeof *others);
    Value *results = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < filling->calls.count; i++) {
        TemplateCall call = filling->calls.items[i];
        if (!job_is_secret(job, call.text) && !substituted_are_in(secrets, call.parameters))
            continue;
        call.text = value_text(derived_stand_in(
            arena, secrets, text_of(""), value_new_borrowed(arena, call.text), STAND_IN_SCRAMBLED));
        call.parameters =
            derived_stand_in(arena, secrets, text_of(""), call.parameters, STAND_IN_SCRAMBLED);
        call.is_stand_in = true;
        others[results->count] = call;
        list_append(arena, results, value_new_string(arena, call.result));
    }
    bool pairs = go_templates_evaluate(job, dialect, others, results->count);
    for (size_t i = 0; i < results->count; i++)
        job_note_derived(job, results->items[i],
                         value_new_string(arena, pairs ? others[i].result : text_of("")));
}

bool templates_fill(const Templates *templates, Fills fills) {
    Job *job = templates->job;
    Filling filling = {.arena = job->arena};
    for (size_t i = 0; i < fills.count; i++)
        if (map_count(fills.items[i].parameters))
            collect(&filling, fills.items[i].tree, &fills.items[i]);

    GoDialect dialect = templates->refuses_missing_key ? GO_OF_STRICT_ARGOCD : GO_OF_ARGOCD;
    bool ok = !templates->is_go || !filling.calls.count ||
              go_templates_evaluate(job, dialect, filling.calls.items, filling.calls.count);
    if (ok && templates->is_go && filling.calls.count && job_has_secrets(job))
        find_secrets(job, dialect, &filling);
    for (size_t i = 0; ok && !templates->is_go && i < filling.calls.count; i++)
        ok = replace_names(&filling.calls.items[i], job->arena, job->error);

    /* Argo CD leaves a template alone if there is no parameter at all. */
    for (size_t i = 0; ok && i < fills.count; i++) {
        Fill *fill = &fills.items[i];
        fill->result = map_count(fill->parameters) ? build(&filling, fill->tree)
                                                   : value_copy(job->arena, fill->tree);
    }
    free(filling.calls.items);
    return ok;
}
