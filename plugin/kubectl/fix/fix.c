/* Picks the Applications that a cure would reach, and the file that it goes into. */
#include "plugin/kubectl/fix/fix.h"

#include "plugin/kubectl/fix/owners.h"
#include "src/read/manifest.h"

#include <stdlib.h>

typedef enum { CURE_BY_SERVER_SIDE_DIFF, CURE_BY_RULES, CURE_BY_PLUGIN, CURE_BY_EITHER } Cure;

const char *const cure_names[] = {"server-side-diff", "rules", "plugin", NULL};

static bool has_no_trace(Definition definition) {
    return !definition.file && !definition.obstacle;
}

static Definition find_settings(Fix *fix, const Value *application) {
    Text own = value_text(map_dig(application, "status.controllerNamespace"));
    return definitions_find(&fix->definitions,
                            object_reference(&fix->arena, text_of("v1"), text_of("ConfigMap"),
                                             own.size ? own : manifest_namespace(application),
                                             text_of(argocd_deployer.config_maps[0])));
}

/* A template reaches all Applications of its set, and argocd-cm all that there are. So those are
 * rendered too, and `*only` names the owner that was asked for. */
static bool render(Fix *fix, Cure cure, const char **only) {
    if (!inquiry_render(&fix->inquiry, fix->session, fix->query, fix->error))
        return false;
    if (!fix->query.name)
        return true;
    const Value *application = value_copy(
        &fix->arena, fix->inquiry.delivery.sides.items[0]->declared.items[0]->declaration);
    bool needs_settings = (cure == CURE_BY_RULES || cure == CURE_BY_EITHER) &&
                          has_no_trace(fix_find_definition(fix, application)) &&
                          find_settings(fix, application).file;
    if (!needs_settings && !argocd_owning_set(application).size)
        return true;
    *only = fix_owner_name(fix, application);
    fix->query.name = NULL;
    fix->query.namespace = needs_settings ? NULL : manifest_namespace(application).data;
    fix->query.set = needs_settings ? NULL : argocd_owning_set(application).data;
    inquiry_free(&fix->inquiry);
    return inquiry_render(&fix->inquiry, fix->session, fix->query, fix->error);
}

static void say_remedy(Fix *fix, const char *name, const Remedy *remedy, const char *file) {
    const Value *addition = remedy->addition;
    size_t rules = list_count(map_dig(addition, argocd_deployer.ignore_differences));
    size_t before = 0;
    size_t after = 0;
    for (size_t i = 0; i < remedy->applications.count; i++) {
        before += remedy->applications.items[i].unsynced_before;
        after += remedy->applications.items[i].unsynced_after;
    }
    bool has_mode = map_get(addition, "metadata");
    if (addition->count && file)
        fix_say("%s: in %s, %s%s%s%s turn%s %zu of %zu objects Synced", name, file,
                has_mode ? "server-side diff" : "", has_mode && rules ? " and " : "",
                rules ? arena_format(&fix->arena, "%zu rule", rules).data : "",
                rules > 1 ? "s" : "", has_mode + rules > 1 ? "" : "s",
                before > after ? before - after : 0, before);
    if (remedy->volatile_fields)
        fix_say("%s: Argo CD will see no change in %zu field%s that a chart makes up or a program "
                "fills in",
                name, remedy->volatile_fields, remedy->volatile_fields > 1 ? "s" : "");
    for (size_t i = 0; i < remedy->objections->count; i++)
        fix_say("%s: %s", name, value_text(remedy->objections->items[i]).data);
    if (after && !remedy->is_global) {
        fix_say("%s: %zu object%s OutOfSync; `kubectl canon argocd diff` says why", name, after,
                after > 1 ? "s stay" : " stays");
        fix->falls_short = true;
    }
}

static void say_disputed(Fix *fix, const Owner *owner) {
    size_t count = 0;
    for (size_t i = 0; i < owner->remedy.applications.count; i++)
        count += owner->remedy.applications.items[i].disputed;
    if (count)
        fix_say("%s: Argo CD does not call %zu object%s Synced, and no cause was found; refresh it "
                "and run this again",
                owner->name, count, count > 1 ? "s" : "");
    fix->falls_short |= count > 0;
}

/* A cure is found from what the cluster has, which may be behind the checkout. */
static const char *add_to_file(Fix *fix, Definition definition, const Value *wanted,
                               const Remedy *remedy) {
    if (remedy->addition->count && value_equal(definition_value(definition), wanted))
        fix_say("%s has this cure already, but the cluster does not; commit and sync it:",
                definition.file->draft.name);
    return fix_edit(fix, definition, wanted);
}

static const char *add_to_definition(Fix *fix, const Owner *owner) {
    if (owner->unrendered)
        return arena_format(&fix->arena, "the cure would also reach %s, which was not compared",
                            owner->unrendered)
            .data;
    Value *wanted = value_copy(&fix->arena, definition_value(owner->definition));
    Value *application = (Value *)argocd_as_application(wanted);
    if (!addition_fits(application))
        return arena_format(&fix->arena, "%s has a value of another type where the cure would go",
                            owner->definition.file->draft.name)
            .data;
    addition_apply(&fix->arena, application, owner->remedy.addition);
    return add_to_file(fix, owner->definition, wanted, &owner->remedy);
}

static void cure_owner(Fix *fix, const Owner *owner) {
    const Remedy *remedy = &owner->remedy;
    const DefinitionFile *file = owner->definition.file;
    const char *obstacle = owner->definition.obstacle;
    if (remedy->addition->count && file)
        obstacle = add_to_definition(fix, owner);
    if (remedy->addition->count && (obstacle || !file))
        fix_leave_to_user(fix, owner, obstacle, remedy->addition);
    say_remedy(fix, owner->name, remedy, file && !obstacle ? file->draft.name : NULL);
    say_disputed(fix, owner);
}

static bool has_no_owner_here(const Fix *fix, const Value *application) {
    for (size_t i = 0; i < fix->owners.count; i++) {
        const Owner *owner = fix->owners.items[i];
        for (size_t j = 0; j < owner->remedy.applications.count; j++)
            if (owner->remedy.applications.items[j].application == application)
                return has_no_trace(owner->definition);
    }
    return false;
}

/* Rules go into argocd-cm only for Applications that the checkout knows nothing of, and only if
 * every Application that they would reach was compared. */
static bool cure_in_settings(Fix *fix) {
    const Inquiry *inquiry = &fix->inquiry;
    Definition settings = find_settings(fix, inquiry->applications.items[0]->declaration);
    if (!settings.file || fix->query.name || fix->query.namespace ||
        inquiry->applications.count < inquiry->delivery.sides.items[0]->declared.count)
        return true;
    Remedy remedy = {.is_global = true};
    Value *before = value_new(&fix->arena, VALUE_LIST);
    bool is_needed = false;
    for (size_t i = 0; i < inquiry->applications.count; i++) {
        Value *application = (Value *)inquiry->applications.items[i]->declaration;
        bool is_asked_for = has_no_owner_here(fix, application);
        VECTOR_PUSH(remedy.applications) = (Affected){application, .is_asked_for = is_asked_for};
        list_append(&fix->arena, before, value_copy(&fix->arena, application));
        is_needed |= is_asked_for;
    }
    RemedyRequest request = {inquiry_comparison(inquiry), (Remedy *[]){&remedy}, 1,
                             .takes_rules = true};
    bool ok = !is_needed ||
              engine_argocd_find_remedies(fix->session->engine, &request, &fix->arena, fix->error);
    if (ok && is_needed) {
        Error error;
        Value *wanted = value_copy(&fix->arena, definition_value(settings));
        const char *obstacle =
            addition_apply_to_settings(&fix->arena, wanted, remedy.addition, &error)
                ? add_to_file(fix, settings, wanted, &remedy)
                : error.message;
        for (size_t i = 0; obstacle && i < before->count; i++)
            *remedy.applications.items[i].application = *before->items[i];
        if (obstacle)
            fix_say("argocd-cm: not changed: %s", obstacle);
        else
            say_remedy(fix, "argocd-cm", &remedy, settings.file->draft.name);
    }
    free(remedy.applications.items);
    return ok;
}

static bool cure_by_settings(Fix *fix, Cure cure) {
    Remedy **remedies = (Remedy **)arena_array(&fix->arena, fix->owners.count, sizeof(Remedy *));
    for (size_t i = 0; i < fix->owners.count; i++)
        remedies[i] = &fix->owners.items[i]->remedy;
    RemedyRequest request = {inquiry_comparison(&fix->inquiry), remedies, fix->owners.count,
                             .takes_server_side_diff = cure != CURE_BY_RULES,
                             .takes_rules = cure != CURE_BY_SERVER_SIDE_DIFF};
    if ((request.takes_rules && !cure_in_settings(fix)) ||
        !engine_argocd_find_remedies(fix->session->engine, &request, &fix->arena, fix->error))
        return false;
    for (size_t i = 0; i < fix->owners.count; i++)
        cure_owner(fix, fix->owners.items[i]);
    return true;
}

static bool run(Fix *fix, Cure cure) {
    const char *only = NULL;
    if (cure == CURE_BY_PLUGIN) {
        fix->query.rewrite = fix_take_written;
        fix->query.context = fix;
    }
    if (!definitions_open(&fix->definitions, &fix->arena, fix->error) ||
        !render(fix, cure, &only) || !inquiry_fetch(&fix->inquiry))
        return false;
    fix_find_owners(fix, only);
    return (cure == CURE_BY_PLUGIN ? fix_with_plugin(fix) : cure_by_settings(fix, cure)) &&
           fix_deliver(fix) && inquiry_check_complete(&fix->inquiry);
}

Outcome fix_run(Session *session, DeployedQuery query, Error *error) {
    Fix fix = {session, query, .error = error};
    size_t cure = CURE_BY_EITHER;
    bool ok =
        option_choice(session->options, OPTION_CURE, cure_names, &cure, error) &&
        (cure != CURE_BY_PLUGIN || !option_given(session->options, OPTION_ASK_ARGOCD) ||
         fail(error, "--cure plugin renders the sources itself, so it takes no --ask-argocd")) &&
        run(&fix, (Cure)cure);
    for (size_t i = 0; i < fix.owners.count; i++)
        free(fix.owners.items[i]->remedy.applications.items);
    free((void *)fix.owners.items);
    free((void *)fix.definitions.files.items);
    inquiry_free(&fix.inquiry);
    arena_free(&fix.arena);
    return outcome_of(ok, fix.falls_short);
}
