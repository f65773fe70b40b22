/* The applications of each side, and what they wait for. */
#include "normalizers/secrets/conceal.h"
#include "normalizers/stakes/stakes.h"
#include "src/value/pack.h"

#include <stdlib.h>

static Text namespace_of(const Value *declaration, const Origin *parent) {
    Text own = manifest_namespace(declaration);
    return own.size || !parent || !parent->namespace ? own : text_of(parent->namespace);
}

static Text key_of(Arena *arena, Text scope, const Value *declaration, Text namespace, Text name) {
    return arena_format(arena, "%s\n%s/%s/%s", scope.data, map_text(declaration, "kind").data,
                        namespace.data, name.data);
}

static Declared describe(Arena *arena, const Value *declaration, const Origin *parent,
                         Text folder) {
    Text scope = arena_format(arena, "%s\n%.*s", parent && parent->cluster ? parent->cluster : "",
                              TEXT_ARGS(folder));
    return (Declared){.declaration = declaration,
                      .parent = parent,
                      .scope = scope,
                      .key = key_of(arena, scope, declaration, namespace_of(declaration, parent),
                                    manifest_name(declaration))};
}

static Declared *find(Assessment *assessment, SideId side, const Value *declaration,
                      const Origin *parent, Text folder) {
    if (!deployer_of(declaration)->kind)
        return NULL;
    return table_get(&assessment->declared[side].by_key,
                     describe(&assessment->arena, declaration, parent, folder).key);
}

const Declared *declared_by_origin(Assessment *assessment, SideId side, const Origin *origin) {
    return origin ? find(assessment, side, origin->declaration, origin->parent, text_of("")) : NULL;
}

const Declared *declared_by_record(Assessment *assessment, SideId side, const ObjectRecord *record,
                                   const Value *object) {
    return find(assessment, side, object, record->file->origin, record->folder);
}

static Declared *add(Assessment *assessment, SideId side, const Value *declaration,
                     const Origin *parent, Text folder) {
    Declarations *declarations = &assessment->declared[side];
    Declared *declared = VECTOR_PUSH(declarations->all) = ARENA_NEW(&assessment->arena, Declared);
    *declared = describe(&assessment->arena, declaration, parent, folder);
    table_put(&declarations->by_key, declared->key, declared);
    return declared;
}

/* Without --render, a declaration is only one of the objects. */
static void add_unfollowed(Assessment *assessment, SideId side, const ObjectRecord *record) {
    if (!deployer_of_kind(record_key_part(record, KEY_GROUP), record_key_part(record, KEY_KIND))
             ->kind)
        return;
    const Value *object = value_unpack(&assessment->arena, record->packed.data);
    if (!declared_by_record(assessment, side, record, object))
        add(assessment, side, object, record->file->origin, record->folder);
}

void declarations_find(Assessment *assessment, SideId side) {
    const Side *objects = assessment_side(assessment, side);
    const OriginList *origins = objects->input->declared;
    for (size_t i = 0; origins && i < origins->count; i++) {
        const Origin *origin = origins->items[i];
        add(assessment, side, origin->declaration, origin->parent, text_of(""))->origin = origin;
    }
    const Value *last = NULL;
    for (size_t i = 0; i < objects->input->files->count; i++) {
        const Origin *origin = objects->input->files->items[i].origin;
        if (!origin || origin->declaration == last)
            continue;
        last = origin->declaration;
        Declared *declared = find(assessment, side, last, origin->parent, text_of(""));
        if (declared)
            declared->has_objects = true;
    }
    for (size_t i = 0; i < objects->objects.count; i++)
        add_unfollowed(assessment, side, objects->objects.items[i]);
}

void declarations_free(Declarations *declarations) {
    table_free(&declarations->by_key);
    free((void *)declarations->all.items);
}

static bool is_left_out(const Assessment *assessment, const Origin *origin) {
    const OmissionList *omissions = assessment->sides->candidate.input->omissions;
    for (size_t i = 0; origin && origin->application && omissions && i < omissions->count; i++) {
        const Omission *omission = &omissions->items[i];
        if (omission->kind != OMISSION_VARIABLE && omission->application &&
            strcmp(omission->application, origin->application) == 0)
            return true;
    }
    return false;
}

bool declared_is_rendered(const Assessment *assessment, const Declared *declared) {
    return declared && declared->origin && declared->has_objects &&
           !is_left_out(assessment, declared->origin);
}

static const Value *dependencies_of(const Declared *declared) {
    const Value *declaration = declared ? declared->declaration : NULL;
    return declaration_field(declaration, deployer_of(declaration)->dependencies);
}

static Text dependency_key(Assessment *assessment, const Declared *declared, size_t index) {
    const Value *entry = dependencies_of(declared)->items[index];
    Text namespace = map_text(entry, "namespace");
    return key_of(&assessment->arena, declared->scope, declared->declaration,
                  namespace.size ? namespace
                                 : namespace_of(declared->declaration, declared->parent),
                  map_text(entry, "name"));
}

static bool leads_to(Assessment *assessment, SideId side, Text from, Text goal, Table *seen) {
    Declared *declared = table_get(&assessment->declared[side].by_key, from);
    if (!declared || table_get(seen, from))
        return false;
    table_put(seen, from, declared);
    for (size_t i = 0; i < list_count(dependencies_of(declared)); i++) {
        Text next = dependency_key(assessment, declared, i);
        if (text_equal(next, goal) || leads_to(assessment, side, next, goal, seen))
            return true;
    }
    return false;
}

static bool waits_for(Assessment *assessment, SideId side, Text waiter, Text awaited) {
    Table seen = {0};
    bool waits = leads_to(assessment, side, waiter, awaited, &seen);
    table_free(&seen);
    return waits;
}

/* Whether the cluster may have an application that the new side lacks. */
static bool may_remain(Assessment *assessment, const Declared *gone) {
    for (const Origin *above = gone->parent; above; above = above->parent)
        if (is_left_out(assessment, above))
            return true;
    return fate_spares(assessment, gone->parent, gone->declaration) != NULL;
}

/* What is newly wrong with one dependency, or NULL. One that never was here may be defined
 * elsewhere, so it counts only when the change names it. */
static const char *judge_dependency(Assessment *assessment, const Declared *declared, Text key) {
    const Declared *old = table_get(&assessment->declared[SIDE_FROM].by_key, key);
    if (table_get(&assessment->declared[SIDE_TO].by_key, key))
        return waits_for(assessment, SIDE_TO, key, declared->key) &&
                       !waits_for(assessment, SIDE_FROM, declared->key, declared->key)
                   ? "will wait for ever on a dependency that waits for it"
                   : NULL;
    if (old)
        return may_remain(assessment, old) ? NULL
                                           : "will wait for ever on a dependency that is removed";
    const Declared *before = table_get(&assessment->declared[SIDE_FROM].by_key, declared->key);
    for (size_t i = 0; i < list_count(dependencies_of(before)); i++)
        if (text_equal(dependency_key(assessment, before, i), key))
            return NULL;
    return "will wait for ever on a dependency that nothing here defines";
}

static void add_stake(Assessment *assessment, const Declared *declared, StakeClass class,
                      const char *outcome, Text detail) {
    Report *report = assessment->report;
    Arena *arena = &report->arena;
    const Origin *own = declared->origin ? declared->origin : declared->parent;
    const Value *secrets =
        own && !assessment->sides->comparison->show_secrets ? own->secrets : NULL;
    Buffer identity = {0};
    conceal_write_identity(&identity, declared->declaration, secrets);
    Subject subject = describe_origin(arena, report->is_repository ? declared->parent : NULL);
    subject.identity = arena_take(arena, &identity);
    subject.file = describe_name(arena, own && report->is_repository ? own->file : NULL);
    report_add_stake(report, class, subject, outcome, substituted_hide(arena, secrets, detail));
}

/* Flux builds a chart from git anew only when its version or the HelmRelease's `chart` changes. */
static bool keeps_old_chart(const Origin *old, const Origin *new) {
    return old->edited_version &&
           new->edited_version &&strcmp(old->edited_version, new->edited_version) == 0 &&
           value_equal(map_dig(old->declaration, "spec.chart"),
                       map_dig(new->declaration, "spec.chart"));
}

static void assess_release(Assessment *assessment, const Declared *declared) {
    const Deployer *tool = deployer_of(declared->declaration);
    const Declared *before = table_get(&assessment->declared[SIDE_FROM].by_key, declared->key);
    if (!tool->reinstalls || !before ||
        (declared->origin &&
         !assessment_touches(assessment, describe_origin(&assessment->arena, declared->origin))))
        return;
    Origin old = before->origin ? *before->origin : (Origin){.declaration = before->declaration};
    Origin new =
        declared->origin ? *declared->origin : (Origin){.declaration = declared->declaration};
    const char *cause = tool->reinstalls(&assessment->arena, &old, &new);
    if (cause)
        add_stake(assessment, declared, STAKE_DESTROY,
                  "will be uninstalled and installed anew, which deletes all that it deployed",
                  text_of(cause));
    else if (keeps_old_chart(&old, &new))
        add_stake(assessment, declared, STAKE_HELD,
                  "gets no edit of its chart until the chart's version changes", text_of(""));
}

void assess_declarations(Assessment *assessment) {
    const Declarations *new = &assessment->declared[SIDE_TO];
    for (size_t i = 0; i < new->all.count; i++) {
        const Declared *declared = new->all.items[i];
        assess_release(assessment, declared);
        for (size_t j = 0; j < list_count(dependencies_of(declared)); j++) {
            Text key = dependency_key(assessment, declared, j);
            const char *outcome = judge_dependency(assessment, declared, key);
            if (outcome)
                add_stake(assessment, declared, STAKE_REFUSE, outcome,
                          text_from(key, declared->scope.size + 1));
        }
    }
}
