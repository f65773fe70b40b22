/* `--cure plugin`: an Application is converted only if it then renders the same objects. */
#include "plugin/kubectl/fix/owners.h"

#include "src/edit/revise.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"

static const char *const source_keys[] = {"source", "sources"};

static void copy_sources(Arena *arena, Value *to, const Value *from) {
    Value *spec = map_ensure(arena, to, "spec");
    for (size_t i = 0; i < COUNT_OF(source_keys); i++) {
        const Value *sources = map_get(map_get(from, "spec"), source_keys[i]);
        map_take(spec, source_keys[i]);
        if (sources)
            map_put(arena, spec, text_of(source_keys[i]), value_copy(arena, sources));
    }
}

void fix_take_written(void *context, Value *application, Arena *arena) {
    Fix *fix = context;
    Definition definition = fix_find_definition(fix, application);
    map_take(map_get(application, "status"), "sync");
    if (definition.file && !argocd_owning_set(application).size &&
        !definitions_find_override(&fix->definitions, definition, &(Value){.type = VALUE_MAP}))
        copy_sources(arena, application, definition_value(definition));
}

static void take_converted(void *context, Value *application, Arena *arena) {
    Error unused;
    fix_take_written(context, application, arena);
    conversion_to_plugin(arena, application, &unused);
}

static bool is_same_application(const Value *a, const Value *b) {
    return text_equal(manifest_name(a), manifest_name(b)) &&
           text_equal(manifest_namespace(a), manifest_namespace(b));
}

/* Gives a sorted list, or NULL after an error. */
static Value *objects_of(Arena *arena, const SourceSide *side, const Value *application,
                         Error *error) {
    for (size_t i = 0; i < side->applications.count; i++) {
        const SideApplication *each = &side->applications.items[i];
        if (each->rendered || !is_same_application(each->definition, application))
            continue;
        fail(error, "it cannot be rendered");
        for (size_t j = 0; j < side->omissions.count; j++)
            if (side->omissions.items[j].application == each->origin->application)
                fail(error, "it cannot be rendered: %s", side->omissions.items[j].detail);
        return NULL;
    }
    Value *objects = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < side->files.count; i++) {
        const File *file = &side->files.items[i];
        Value *documents = NULL;
        if (!is_same_application(file->origin->declaration, application))
            continue;
        if (!documents_of_file(file, arena, &documents, error))
            return NULL;
        for (size_t j = 0; j < documents->count; j++)
            list_append(arena, objects, documents->items[j]);
    }
    list_sort(objects);
    return objects;
}

/* Adds the number of objects to `*count`. */
static bool check_renders_same(Fix *fix, const Inquiry *converted, const Value *application,
                               size_t *count, Error *error) {
    Arena scratch = {0};
    const Value *before =
        objects_of(&scratch, fix->inquiry.delivery.sides.items[0], application, error);
    const Value *after =
        before ? objects_of(&scratch, converted->delivery.sides.items[0], application, error)
               : NULL;
    size_t same = 0;
    while (same < list_count(after) && same < before->count &&
           value_equal(before->items[same], after->items[same]))
        same++;
    bool ok = after && same == before->count && same == after->count;
    if (after && !ok) {
        Buffer identity = {0};
        manifest_write_identity(&identity, (same < before->count ? before : after)->items[same]);
        fail(error, "it renders another %s", buffer_string(&identity));
        buffer_free(&identity);
    }
    arena_free(&scratch);
    *count += same;
    return ok || fail_within(error, "%s, once converted", manifest_name(application).data);
}

/* As `values`, the lines of a `valuesObject` keep their order and their comments. */
static void quote_values(Fix *fix, Definition definition, Value *application) {
    const Value *written = definition_value(definition);
    const Value *sources = map_dig(application, "spec.sources");
    for (size_t i = 0; i < list_count(sources) || i == 0; i++) {
        const Value *source =
            list_count(sources) ? sources->items[i] : map_dig(application, "spec.source");
        const char *place =
            list_count(sources) ? arena_format(&fix->arena, "sources.%zu", i).data : "source";
        Text path =
            arena_format(&fix->arena, "%sspec.%s.helm.valuesObject",
                         argocd_as_application(written) == written ? "" : "spec.template.", place);
        Value *helm = map_get(source, "helm");
        Text lines = revise_quote(&fix->arena, definition.file->draft.text, written, path,
                                  map_get(helm, "valuesObject"));
        if (lines.size) {
            map_take(helm, "valuesObject");
            map_put_text(&fix->arena, helm, "values", lines);
        }
    }
}

/* Returns why the definition stays as it is, or NULL. */
static const char *convert_definition(Fix *fix, const Owner *owner) {
    Error error;
    Value *wanted = value_copy(&fix->arena, definition_value(owner->definition));
    Value *application = (Value *)argocd_as_application(wanted);
    if (!addition_fits(application))
        return "its ignoreDifferences, annotations or syncPolicy are of the wrong type";
    quote_values(fix, owner->definition, application);
    return conversion_to_plugin(&fix->arena, application, &error)
               ? fix_edit(fix, owner->definition, wanted)
               : arena_text(&fix->arena, text_of(error.message)).data;
}

static void convert_owner(Fix *fix, const Inquiry *converted, const Owner *owner) {
    Error error;
    Value *lines = NULL;
    size_t count = 0;
    bool is_changed = false;
    bool ok = !owner->unrendered || fail(&error, "%s was not rendered", owner->unrendered);
    for (size_t i = 0; ok && i < owner->remedy.applications.count; i++) {
        const Value *application = owner->remedy.applications.items[i].application;
        Value *copy = value_copy(&fix->arena, application);
        ok = conversion_to_plugin(&fix->arena, copy, &error) &&
             check_renders_same(fix, converted, application, &count, &error);
        is_changed |= !value_equal(copy, application);
        lines = application_ignores_stamp(copy) ? addition_of_stamp_rule(&fix->arena)
                                                : value_new(&fix->arena, VALUE_MAP);
        copy_sources(&fix->arena, lines, copy);
    }
    if (!ok) {
        fix_say("%s: not converted: %s", owner->name, error.message);
        fix->falls_short = true;
    }
    if (!ok || !is_changed)
        return;
    fix_say("%s: with the plugin it renders the same %zu object%s", owner->name, count,
            count == 1 ? "" : "s");
    const char *obstacle =
        owner->definition.file ? convert_definition(fix, owner) : owner->definition.obstacle;
    if (obstacle || !owner->definition.file)
        fix_leave_to_user(fix, owner, obstacle, lines);
}

bool fix_with_plugin(Fix *fix) {
    Inquiry converted;
    DeployedQuery query = fix->query;
    query.rewrite = take_converted;
    bool ok = inquiry_render(&converted, fix->session, query, fix->error);
    for (size_t i = 0; ok && i < fix->owners.count; i++)
        if (fix->owners.items[i]->remedy.applications.count)
            convert_owner(fix, &converted, fix->owners.items[i]);
    if (ok)
        fix_say("A converted Application needs the plugin's sidecar, which has none of Argo CD's "
                "Helm credentials, and one sync.");
    inquiry_free(&converted);
    return ok;
}
