/* `--cure plugin`: an Application is converted only if it then renders the same objects. */
#include "plugin/kubectl/fix/owners.h"

#include "src/edit/revise.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/write/yaml.h"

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

/* Gives the Application with the checkout's sources, or NULL if its file does not decide them. */
static const Value *find_written(Fix *fix, const Value *application) {
    Definition definition = fix_find_definition(fix, application);
    bool decides =
        definition.file && !argocd_owning_set(application).size &&
        !definitions_find_override(&fix->definitions, definition, &(Value){.type = VALUE_MAP});
    return decides ? definition_value(definition) : NULL;
}

static bool differs_only_by_nulls(const Value *written, const Value *live) {
    if (!value_is_set(written) || !live)
        return !value_is_set(written) && !value_is_set(live);
    if (written->type < VALUE_LIST || written->type != live->type || live->count > written->count)
        return value_equal(written, live);
    for (size_t i = 0; i < map_count(written); i++)
        if (!differs_only_by_nulls(written->members[i].value,
                                   map_find(live, written->members[i].key)))
            return false;
    for (size_t i = 0; i < list_count(written); i++)
        if (i >= live->count || !differs_only_by_nulls(written->items[i], live->items[i]))
            return false;
    return true;
}

/* A null in a valuesObject may be lost on its way into the cluster, but not from a string. So the
 * conversion must render what the cluster's sources do, unless the file has other news. */
void fix_take_written(void *context, Value *application, Arena *arena) {
    const Value *written = find_written(context, application);
    map_take(map_get(application, "status"), "sync");
    for (size_t i = 0; written && i < COUNT_OF(source_keys); i++)
        if (!differs_only_by_nulls(map_get(map_get(written, "spec"), source_keys[i]),
                                   map_get(map_get(application, "spec"), source_keys[i])))
            copy_sources(arena, application, written);
}

static void take_converted(void *context, Value *application, Arena *arena) {
    Error unused;
    const Value *written = find_written(context, application);
    map_take(map_get(application, "status"), "sync");
    if (written)
        copy_sources(arena, application, written);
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

static Value *helm_of(const Value *application, size_t index) {
    const Value *sources = map_dig(application, "spec.sources");
    if (!list_count(sources))
        return map_get(map_dig(application, "spec.source"), "helm");
    return index < sources->count ? map_get(sources->items[index], "helm") : NULL;
}

/* An ApplicationSet fills its parameters into a string of YAML without quoting them. */
static bool fills_in_alike(const Value *template, const Value *filled, Text lines) {
    for (size_t i = 0; i < map_count(template); i++)
        if (!fills_in_alike(template->members[i].value, map_find(filled, template->members[i].key),
                            lines))
            return false;
    for (size_t i = 0; i < list_count(template); i++)
        if (i >= list_count(filled) || !fills_in_alike(template->items[i], filled->items[i], lines))
            return false;
    Text text = value_text(filled);
    return filled && (!text_contains(value_text(template), "{{") ||
                      (text_contains(lines, value_text(template).data) &&
                       !strpbrk(text.data, "'\"\\\n#") && !text_contains(text, ": ")));
}

/* As `values`, the lines of a `valuesObject` keep their order and their comments. Returns false if
 * they would then mean something else to one of the owner's Applications. */
static bool quote_values(Fix *fix, const Owner *owner, Value *application, size_t index) {
    const Value *written = definition_value(owner->definition);
    bool is_template = argocd_as_application(written) != written;
    Value *helm = helm_of(application, index);
    const Value *values = map_get(helm, "valuesObject");
    const char *place = list_count(map_dig(application, "spec.sources"))
                            ? arena_format(&fix->arena, "sources.%zu", index).data
                            : "source";
    Text path = arena_format(&fix->arena, "%sspec.%s.helm.valuesObject",
                             is_template ? "spec.template." : "", place);
    if (!map_count(values))
        return true;
    Text lines =
        revise_quote(&fix->arena, owner->definition.file->draft.text, written, path, values);
    if (!lines.size) {
        Buffer yaml = {0};
        yaml_write(&yaml, values);
        lines = arena_take(&fix->arena, &yaml);
    }
    for (size_t i = 0; is_template && i < owner->remedy.applications.count; i++) {
        const Value *filled = helm_of(owner->remedy.applications.items[i].application, index);
        if (!fills_in_alike(values, map_get(filled, "valuesObject"), lines))
            return false;
    }
    map_take(helm, "valuesObject");
    map_put_text(&fix->arena, helm, "values", lines);
    return true;
}

/* Returns why the definition stays as it is, or NULL. */
static const char *convert_definition(Fix *fix, const Owner *owner) {
    Error error;
    Value *wanted = value_copy(&fix->arena, definition_value(owner->definition));
    Value *application = (Value *)argocd_as_application(wanted);
    if (!addition_fits(application))
        return "its ignoreDifferences, annotations or syncPolicy are of the wrong type";
    for (size_t i = 0; i == 0 || i < list_count(map_dig(application, "spec.sources")); i++)
        if (!quote_values(fix, owner, application, i))
            return "as a string, its valuesObject would not give each Application the same values";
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
