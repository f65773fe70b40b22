#include "plugin/sources/argocd/parameters.h"

#include "src/base/suggest.h"
#include "src/read/documents.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

typedef enum { SHAPE_STRING, SHAPE_ARRAY, SHAPE_MAP, SHAPE_COUNT } Shape;

static const struct {
    const char *key;
    ValueType type;
} shapes[SHAPE_COUNT] = {{"string", VALUE_STRING}, {"array", VALUE_LIST}, {"map", VALUE_MAP}};

enum {
    FOR_DIRECTORY = 1 << SOURCE_DIRECTORY,
    FOR_HELM = 1 << SOURCE_HELM,
    FOR_KUSTOMIZE = 1 << SOURCE_KUSTOMIZE,
    FOR_ANY = FOR_DIRECTORY | FOR_HELM | FOR_KUSTOMIZE,
};

typedef struct {
    const char *name; /* that of the Application's own field, where it has one */
    unsigned sources;
    Shape shape;
    const char *tooltip;
    const char *truth; /* the default of a boolean, or NULL for the rest */
} ParameterSpec;

const char *const source_type_names[] = {"directory", "helm", "kustomize", NULL};

static const ParameterSpec specs[PARAMETER_COUNT] = {
    [PARAMETER_TYPE] = {"type", FOR_ANY, SHAPE_STRING,
                        "directory, helm or kustomize; by default the files decide", NULL},
    [PARAMETER_STAMP] = {"stamp", FOR_ANY, SHAPE_STRING,
                         "Annotate each object with its hash, for kubecanon verify", "true"},
    [PARAMETER_HASH_VERSION] = {"hashVersion", FOR_ANY, SHAPE_STRING,
                                "The stamp's hash version; by default the newest", NULL},
    [PARAMETER_RESPELL] = {"respell", FOR_ANY, SHAPE_STRING,
                           "Spell objects so that Argo CD finds them Synced", "true"},
    [PARAMETER_RULES] = {"rules", FOR_ANY, SHAPE_ARRAY,
                         "Rule files in the repository that shape the stamp", NULL},
    [PARAMETER_CRDS] = {"crds", FOR_ANY, SHAPE_ARRAY,
                        "CRDs in the repository whose schemas shape the stamp", NULL},
    [PARAMETER_ALLOW_EMPTY] = {"allowEmpty", FOR_ANY, SHAPE_STRING,
                               "Succeed with no objects, which lets a sync prune them all",
                               "false"},
    [PARAMETER_CHART_REPO_URL] = {"chartRepoURL", FOR_ANY, SHAPE_STRING,
                                  "The Helm or OCI repository of a chart to render instead", NULL},
    [PARAMETER_CHART] = {"chart", FOR_ANY, SHAPE_STRING, "That chart's name", NULL},
    [PARAMETER_CHART_VERSION] = {"chartVersion", FOR_ANY, SHAPE_STRING, "That chart's version",
                                 NULL},
    [PARAMETER_RECURSE] = {"recurse", FOR_DIRECTORY, SHAPE_STRING, "Read subdirectories too",
                           "false"},
    [PARAMETER_INCLUDE] = {"include", FOR_DIRECTORY, SHAPE_STRING,
                           "Read only the files whose path matches this glob", NULL},
    [PARAMETER_EXCLUDE] = {"exclude", FOR_DIRECTORY, SHAPE_STRING,
                           "Leave out the files whose path matches this glob", NULL},
    [PARAMETER_EXT_VARS] = {"extVars", FOR_DIRECTORY, SHAPE_MAP,
                            "External variables for Jsonnet, as strings", NULL},
    [PARAMETER_EXT_CODE] = {"extCode", FOR_DIRECTORY, SHAPE_MAP,
                            "External variables for Jsonnet, as code", NULL},
    [PARAMETER_TLAS] = {"tlas", FOR_DIRECTORY, SHAPE_MAP,
                        "Top-level arguments for Jsonnet, as strings", NULL},
    [PARAMETER_TLA_CODE] = {"tlaCode", FOR_DIRECTORY, SHAPE_MAP,
                            "Top-level arguments for Jsonnet, as code", NULL},
    [PARAMETER_LIBS] = {"libs", FOR_DIRECTORY, SHAPE_ARRAY,
                        "Folders of Jsonnet libraries, from the repository's root", NULL},
    [PARAMETER_RELEASE_NAME] = {"releaseName", FOR_HELM, SHAPE_STRING,
                                "The release's name; by default the Application's", NULL},
    [PARAMETER_NAMESPACE] = {"namespace", FOR_HELM | FOR_KUSTOMIZE, SHAPE_STRING,
                             "The namespace to render for; by default the destination's", NULL},
    [PARAMETER_VALUE_FILES] = {"valueFiles", FOR_HELM, SHAPE_ARRAY,
                               "Value files in the repository; the last one wins", NULL},
    [PARAMETER_IGNORE_MISSING_VALUE_FILES] = {"ignoreMissingValueFiles", FOR_HELM, SHAPE_STRING,
                                              "Pass over value files that do not exist", "false"},
    [PARAMETER_VALUES] = {"values", FOR_HELM, SHAPE_STRING,
                          "Values as YAML, which win over the value files", NULL},
    [PARAMETER_SET] = {"set", FOR_HELM, SHAPE_MAP, "Values for Helm's --set", NULL},
    [PARAMETER_SET_STRING] = {"setString", FOR_HELM, SHAPE_MAP, "Values for Helm's --set-string",
                              NULL},
    [PARAMETER_SET_FILE] = {"setFile", FOR_HELM, SHAPE_MAP,
                            "Files in the repository for Helm's --set-file", NULL},
    [PARAMETER_KUBE_VERSION] = {"kubeVersion", FOR_HELM | FOR_KUSTOMIZE, SHAPE_STRING,
                                "The Kubernetes version; by default the destination's", NULL},
    [PARAMETER_API_VERSIONS] = {"apiVersions", FOR_HELM | FOR_KUSTOMIZE, SHAPE_ARRAY,
                                "The API versions on offer; by default the destination's", NULL},
    [PARAMETER_SKIP_CRDS] = {"skipCrds", FOR_HELM, SHAPE_STRING,
                             "Leave out the chart's crds folder", "false"},
    [PARAMETER_SKIP_TESTS] = {"skipTests", FOR_HELM, SHAPE_STRING, "Leave out the chart's tests",
                              "false"},
    [PARAMETER_SKIP_SCHEMA_VALIDATION] = {"skipSchemaValidation", FOR_HELM, SHAPE_STRING,
                                          "Do not check the values against the chart's schema",
                                          "false"},
    [PARAMETER_NAME_PREFIX] = {"namePrefix", FOR_KUSTOMIZE, SHAPE_STRING, "A prefix for every name",
                               NULL},
    [PARAMETER_NAME_SUFFIX] = {"nameSuffix", FOR_KUSTOMIZE, SHAPE_STRING, "A suffix for every name",
                               NULL},
    [PARAMETER_IMAGES] = {"images", FOR_KUSTOMIZE, SHAPE_ARRAY,
                          "Images to replace, as for kustomize edit set image", NULL},
    [PARAMETER_REPLICAS] = {"replicas", FOR_KUSTOMIZE, SHAPE_MAP,
                            "The replicas of each workload, by its name", NULL},
    [PARAMETER_COMMON_LABELS] = {"commonLabels", FOR_KUSTOMIZE, SHAPE_MAP,
                                 "Labels for every object and selector", NULL},
    [PARAMETER_FORCE_COMMON_LABELS] = {"forceCommonLabels", FOR_KUSTOMIZE, SHAPE_STRING,
                                       "Replace labels that the kustomization sets", "false"},
    [PARAMETER_LABEL_WITHOUT_SELECTOR] = {"labelWithoutSelector", FOR_KUSTOMIZE, SHAPE_STRING,
                                          "Leave selectors and templates unlabelled", "false"},
    [PARAMETER_LABEL_INCLUDE_TEMPLATES] = {"labelIncludeTemplates", FOR_KUSTOMIZE, SHAPE_STRING,
                                           "Label templates even so", "false"},
    [PARAMETER_COMMON_ANNOTATIONS] = {"commonAnnotations", FOR_KUSTOMIZE, SHAPE_MAP,
                                      "Annotations for every object", NULL},
    [PARAMETER_FORCE_COMMON_ANNOTATIONS] = {"forceCommonAnnotations", FOR_KUSTOMIZE, SHAPE_STRING,
                                            "Replace annotations that the kustomization sets",
                                            "false"},
    [PARAMETER_COMMON_ANNOTATIONS_ENVSUBST] = {"commonAnnotationsEnvsubst", FOR_KUSTOMIZE,
                                               SHAPE_STRING, "Expand variables in the annotations",
                                               "false"},
    [PARAMETER_PATCHES] = {"patches", FOR_KUSTOMIZE, SHAPE_STRING, "A YAML list of patches to add",
                           NULL},
    [PARAMETER_COMPONENTS] = {"components", FOR_KUSTOMIZE, SHAPE_ARRAY, "Components to add", NULL},
    [PARAMETER_IGNORE_MISSING_COMPONENTS] = {"ignoreMissingComponents", FOR_KUSTOMIZE, SHAPE_STRING,
                                             "Pass over components that do not exist", "false"},
};

const char *parameter_name(ParameterId id) {
    return specs[id].name;
}

bool parameter_is_on(const Parameters *parameters, ParameterId id) {
    const Value *given = parameters->given[id];
    return text_is(given ? value_text(given) : text_of(specs[id].truth), "true");
}

static bool find(Text name, ParameterId *id, Error *error) {
    const char *names[PARAMETER_COUNT + 1] = {0};
    for (*id = 0; *id < PARAMETER_COUNT; ++*id) {
        names[*id] = specs[*id].name;
        if (text_is(name, names[*id]))
            return true;
    }
    fail_unknown(error, "parameter", name.data, names);
    return false;
}

/* A NUL would cut a path or an argument short. */
static bool is_c_string(Text text) {
    return strlen(text.data) == text.size;
}

static bool holds_strings(const Value *value) {
    if (value_is(value, VALUE_STRING))
        return is_c_string(value_text(value));
    for (size_t i = 0; i < value->count; i++) {
        bool is_map = value->type == VALUE_MAP;
        const Value *item = is_map ? value->members[i].value : value->items[i];
        if (!value_is(item, VALUE_STRING) || !is_c_string(value_text(item)))
            return false;
    }
    return true;
}

static bool check_shape(const ParameterSpec *spec, const Value *entry, Error *error) {
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        const Value *value = map_get(entry, shapes[shape].key);
        if (!value_is_set(value) || (value->type == shapes[shape].type && !value->count))
            continue;
        if (shape != spec->shape)
            return fail(error, "parameter %s takes `%s`, not `%s`", spec->name,
                        shapes[spec->shape].key, shapes[shape].key);
        if (value->type != shapes[shape].type || !holds_strings(value))
            return fail(error, "parameter %s: its `%s` must hold text only", spec->name,
                        shapes[shape].key);
    }
    return true;
}

static bool add(Parameters *parameters, const Value *entry, Error *error) {
    ParameterId id = 0;
    if (!map_text(entry, "name").size)
        return fail(error, "a parameter has no name");
    if (!find(map_text(entry, "name"), &id, error) || !check_shape(&specs[id], entry, error))
        return false;
    const ParameterSpec *spec = &specs[id];
    const Value *value = map_get(entry, shapes[spec->shape].key);
    if (!value_is_set(value) || !value->count)
        return true;
    if (parameters->given[id])
        return fail(error, "parameter %s is given twice", spec->name);
    if (spec->truth && !text_among(value_text(value), (const char *[]){"true", "false", NULL}))
        return fail(error, "parameter %s takes \"true\" or \"false\", not '%s'", spec->name,
                    value->string);
    parameters->given[id] = value;
    return true;
}

/* An oci:// URL may end in the chart's name. */
static bool settle_remote_chart(Parameters *parameters, Error *error) {
    static const Value helm = {.type = VALUE_STRING, .count = 4, .string = "helm"};
    const Value **given = parameters->given;
    const Value *type = given[PARAMETER_TYPE];
    if (!given[PARAMETER_CHART_REPO_URL] && !given[PARAMETER_CHART] &&
        !given[PARAMETER_CHART_VERSION])
        return true;
    bool is_named = text_starts(value_text(given[PARAMETER_CHART_REPO_URL]), "oci://");
    for (ParameterId id = PARAMETER_CHART_REPO_URL; id <= PARAMETER_CHART_VERSION; id++)
        if (!given[id] && !(id == PARAMETER_CHART && is_named))
            return fail(error, "a remote chart also needs the parameter %s", specs[id].name);
    given[PARAMETER_TYPE] = &helm;
    return !type || value_equal(type, &helm) ||
           fail(error, "parameter type is %s, but chartRepoURL names a chart", type->string);
}

bool parameters_read(Parameters *parameters, const Value *list, Error *error) {
    *parameters = (Parameters){0};
    for (size_t i = 0; i < list_count(list); i++)
        if (!add(parameters, list->items[i], error))
            return false;
    return settle_remote_chart(parameters, error);
}

static bool applies(const ParameterSpec *spec, SourceType type) {
    return spec->sources & (1U << type);
}

/* A parameter that is a map, where the Application has a list of entries with a `name`. */
typedef struct {
    ParameterId id;
    bool is_jsonnet;
    const char *list, *value_key, *flag;
} EntryList;

static const EntryList entry_lists[] = {
    {PARAMETER_EXT_VARS, true, "extVars", "value", NULL},
    {PARAMETER_EXT_CODE, true, "extVars", "value", "code"},
    {PARAMETER_TLAS, true, "tlas", "value", NULL},
    {PARAMETER_TLA_CODE, true, "tlas", "value", "code"},
    {PARAMETER_SET, false, "parameters", "value", NULL},
    {PARAMETER_SET_STRING, false, "parameters", "value", "forceString"},
    {PARAMETER_SET_FILE, false, "fileParameters", "path", NULL},
    {PARAMETER_REPLICAS, false, "replicas", "count", NULL},
};

static void add_entries(Arena *arena, Value *block, const EntryList *form, const Value *given) {
    Value *holder = form->is_jsonnet ? map_ensure(arena, block, "jsonnet") : block;
    if (!map_get(holder, form->list))
        map_put(arena, holder, text_of(form->list), value_new(arena, VALUE_LIST));
    for (size_t i = 0; i < given->count; i++) {
        Value *entry = value_new(arena, VALUE_MAP);
        map_put_text(arena, entry, "name", given->members[i].key);
        map_put(arena, entry, text_of(form->value_key), value_copy(arena, given->members[i].value));
        if (form->flag)
            map_put(arena, entry, text_of(form->flag), value_new_bool(arena, true));
        list_append(arena, map_get(holder, form->list), entry);
    }
}

static bool add_field(const Parameters *parameters, ParameterId id, Arena *arena, Value *block,
                      Error *error) {
    const Value *given = parameters->given[id];
    for (size_t i = 0; i < COUNT_OF(entry_lists); i++) {
        if (entry_lists[i].id == id) {
            add_entries(arena, block, &entry_lists[i], given);
            return true;
        }
    }
    Value *value = specs[id].truth ? value_new_bool(arena, parameter_is_on(parameters, id))
                                   : value_copy(arena, given);
    if (id == PARAMETER_PATCHES) {
        if (!documents_parse(value_text(given), "parameter patches", arena, &value, error))
            return false;
        if (value->count > 1)
            return fail(error, "parameter patches takes one YAML list, not several documents");
        value = value->count ? value->items[0] : value;
    }
    map_put(arena, id == PARAMETER_LIBS ? map_ensure(arena, block, "jsonnet") : block,
            text_of(specs[id].name), value);
    return true;
}

static bool fail_on_type(const ParameterSpec *spec, SourceType type, Error *error) {
    SourceType wanted = SOURCE_DIRECTORY;
    while (!applies(spec, wanted))
        wanted++;
    return fail(error,
                "parameter %s is for the source type %s, but this application's is %s; "
                "remove it, or set the parameter type",
                spec->name, source_type_names[wanted], source_type_names[type]);
}

bool parameters_to_block(const Parameters *parameters, SourceType type, Arena *arena, Value **block,
                         Error *error) {
    *block = value_new(arena, VALUE_MAP);
    for (ParameterId id = 0; id < PARAMETER_COUNT; id++) {
        if (!parameters->given[id] || specs[id].sources == FOR_ANY)
            continue;
        if (!applies(&specs[id], type))
            return fail_on_type(&specs[id], type, error);
        if (!add_field(parameters, id, arena, *block, error))
            return false;
    }
    return true;
}

/* A parameter holds only text: a number or a boolean as it is spelled, and else YAML. */
static Value *as_text(Arena *arena, const Value *value) {
    if (!value_is_set(value) || value->type == VALUE_STRING)
        return value_new_string(arena, value_text(value));
    Buffer text = {0};
    (value->type < VALUE_STRING ? json_write : yaml_write)(&text, value);
    return value_new_borrowed(arena, arena_take(arena, &text));
}

/* Returns false if the field is no list of entries. */
static bool take_entries(Parameters *parameters, const Member *field, Arena *arena) {
    bool is_known = false;
    for (size_t i = 0; i < list_count(field->value); i++) {
        const Value *entry = field->value->items[i];
        const EntryList *form = NULL;
        for (const EntryList *at = entry_lists; at < entry_lists + COUNT_OF(entry_lists); at++)
            if (text_is(field->key, at->list) &&
                (!at->flag || value_is_true(map_get(entry, at->flag))))
                form = at;
        if (!form)
            return false;
        if (!parameters->given[form->id])
            parameters->given[form->id] = value_new(arena, VALUE_MAP);
        map_put(arena, (Value *)parameters->given[form->id], map_text(entry, "name"),
                as_text(arena, map_get(entry, form->value_key)));
        is_known = true;
    }
    return is_known;
}

bool parameters_from_block(Parameters *parameters, SourceType type, const Value *block,
                           Arena *arena, Error *error) {
    for (size_t i = 0; i < map_count(block); i++) {
        const Member *field = &block->members[i];
        Text name = text_is(field->key, "valuesObject") ? text_of("values") : field->key;
        ParameterId id = 0;
        if (text_is(name, "jsonnet")) {
            if (!parameters_from_block(parameters, type, field->value, arena, error))
                return false;
        } else if (text_is(field->key, "valuesObject") && value_is(field->value, VALUE_MAP) &&
                   !field->value->count) {
            parameters->given[PARAMETER_VALUES] = NULL; /* it still takes the place of `values` */
        } else if (value_is_set(field->value) && !value_is_zero(field->value) &&
                   !take_entries(parameters, field, arena)) {
            if (!find(name, &id, error) || specs[id].sources == FOR_ANY)
                return fail(error, "the plugin has no parameter for %s.%s", source_type_names[type],
                            name.data);
            parameters->given[id] =
                specs[id].shape == SHAPE_STRING ? as_text(arena, field->value) : field->value;
        }
    }
    return true;
}

Value *parameters_write(const Parameters *parameters, Arena *arena) {
    Value *list = value_new(arena, VALUE_LIST);
    for (ParameterId id = 0; id < PARAMETER_COUNT; id++) {
        if (!parameters->given[id])
            continue;
        Value *entry = value_new(arena, VALUE_MAP);
        map_put_text(arena, entry, "name", text_of(specs[id].name));
        map_put(arena, entry, text_of(shapes[specs[id].shape].key),
                value_copy(arena, parameters->given[id]));
        list_append(arena, list, entry);
    }
    return list;
}

void parameters_announce(Buffer *out, SourceType type) {
    json_open_list(out, NULL);
    for (const ParameterSpec *spec = specs; spec < specs + PARAMETER_COUNT; spec++) {
        if (!applies(spec, type))
            continue;
        json_open_object(out, NULL);
        json_add_word(out, "name", spec->name);
        json_add_word(out, "collectionType", shapes[spec->shape].key);
        json_add_word(out, "tooltip", spec->tooltip);
        json_add_word(out, "itemType", spec->truth ? "boolean" : NULL);
        json_add_word(out, "string", spec->truth);
        json_close_object(out);
    }
    json_close_list(out);
    buffer_char(out, '\n');
}
