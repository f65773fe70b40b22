#include "plugin/sources/argocd/conversion.h"

#include "normalizers/engine.h"
#include "plugin/sources/argocd/shape.h"
#include "plugin/sources/argocd/source.h"
#include "plugin/sources/repository/repository_url.h"

typedef struct {
    Arena *arena;
    const Value *siblings;
    bool stamps;
    Error *error;

    /* The following members are for the source at hand. */
    Value *source;
    const Value *lender; /* the source that its files come from, or NULL */
    Text own_file;       /* one that comes from the source itself, or empty */
} Converter;

static bool share_files(Arena *arena, const Value *a, const Value *b) {
    return text_equal(repository_url_key(arena, map_text(a, "repoURL")),
                      repository_url_key(arena, map_text(b, "repoURL"))) &&
           text_equal(map_text(a, "targetRevision"), map_text(b, "targetRevision"));
}

/* $REF/PATH becomes /PATH, from the root of the repository that the plugin will be sent. */
static bool move_file(Converter *converter, Value *file) {
    Text written = value_text(file);
    Text rest = written;
    const Value *lender = source_by_reference(converter->siblings, text_split(&rest, '/'));
    if (!lender) {
        converter->own_file = written;
        return true;
    }
    const Value *only =
        source_names_chart(converter->source) ? converter->lender : converter->source;
    if (only && !share_files(converter->arena, only, lender))
        return fail(converter->error, "a plugin sees one repository, and %s is in a second",
                    written.data);
    converter->lender = lender;
    *file = *value_new_borrowed(converter->arena, arena_format(converter->arena, "/%s", rest.data));
    return true;
}

static bool move_files(Converter *converter, const Value *helm) {
    const Value *values = map_get(helm, "valueFiles");
    const Value *parameters = map_get(helm, "fileParameters");
    converter->lender = NULL;
    converter->own_file = text_of("");
    for (size_t i = 0; i < list_count(values); i++)
        if (!move_file(converter, values->items[i]))
            return false;
    for (size_t i = 0; i < list_count(parameters); i++)
        if (!move_file(converter, map_get(parameters->items[i], "path")))
            return false;
    return !source_names_chart(converter->source) || !converter->lender ||
           !converter->own_file.size ||
           fail(converter->error, "a plugin sees one repository, and %s is in the chart's",
                converter->own_file.data);
}

/* The git source takes the chart's place, and names the chart in its parameters. */
static void name_chart(const Converter *converter, Parameters *parameters) {
    Value *source = converter->source;
    const Value *revision = map_get(converter->lender, "targetRevision");
    parameters->given[PARAMETER_CHART_REPO_URL] = map_take(source, "repoURL");
    parameters->given[PARAMETER_CHART] = map_take(source, "chart");
    parameters->given[PARAMETER_CHART_VERSION] = map_take(source, "targetRevision");
    map_put_text(converter->arena, source, "repoURL", map_text(converter->lender, "repoURL"));
    map_put_text(converter->arena, source, "path", text_of("."));
    if (revision)
        map_put_text(converter->arena, source, "targetRevision", value_text(revision));
}

/* Argo CD tells a plugin that it was named only if it has a parameter of its own. */
static bool convert(Converter *converter) {
    Arena *arena = converter->arena;
    Value *source = converter->source;
    const Value *plugin = map_get(source, "plugin");
    if (value_is_set(plugin))
        return text_is(map_text(plugin, "name"), PLUGIN_NAME) ||
               fail(converter->error, "it uses a plugin already");
    Parameters parameters = {0};
    parameters.given[PARAMETER_STAMP] =
        converter->stamps ? CONST_STRING("true") : CONST_STRING("false");
    source_drop_empty_blocks(source);
    map_take(map_get(source, "helm"), "version"); /* Argo CD has only one Helm */
    if (!move_files(converter, map_get(source, "helm")))
        return false;
    for (SourceType type = 0; source_type_names[type]; type++) {
        const Value *block = map_take(source, source_type_names[type]);
        if (!parameters_from_block(&parameters, type, block, arena, converter->error))
            return false;
        if (block && !source_names_chart(source))
            parameters.given[PARAMETER_TYPE] =
                value_new_string(arena, text_of(source_type_names[type]));
    }
    if (converter->lender && source_names_chart(source))
        name_chart(converter, &parameters);
    Value *block = map_ensure(arena, source, "plugin");
    map_put_text(arena, block, "name", text_of(PLUGIN_NAME));
    map_put(arena, block, text_of("parameters"), parameters_write(&parameters, arena));
    return true;
}

/* Under RespectIgnoreDifferences a stamp would go stale, or keep the Application OutOfSync. */
bool conversion_to_plugin(Arena *arena, Value *application, Error *error) {
    Value *spec = map_get(application, "spec");
    const Value *sources = map_get(spec, "sources");
    Converter converter = {arena, sources, !argocd_has_sync_option(application, RESPECT_OPTION),
                           .error = error};
    if (map_get(spec, "sourceHydrator"))
        return fail(error, "it has a sourceHydrator");
    Value *converted = value_new(arena, VALUE_LIST);
    bool is_changed = false;
    for (size_t i = 0; i < list_count(sources) || i == 0; i++) {
        const Value *source = list_count(sources) ? sources->items[i] : map_get(spec, "source");
        if (!map_text(source, "path").size && !source_names_chart(source))
            continue;
        converter.source = value_copy(arena, source);
        if (!shape_check_source(source, error) || !convert(&converter))
            return false;
        is_changed |= !value_equal(converter.source, source);
        map_take(converter.source, "ref");
        list_append(arena, converted, converter.source);
    }
    if (!is_changed)
        return converted->count || fail(error, "it has no source with a `path` or a `chart`");
    map_take(spec, converted->count == 1 ? "sources" : "source");
    map_put(arena, spec, text_of(converted->count == 1 ? "source" : "sources"),
            converted->count == 1 ? converted->items[0] : converted);
    if (converter.stamps)
        addition_apply(arena, application, addition_of_stamp_rule(arena));
    return true;
}
