/* Turns parameters into Helm's arguments. Each value is joined to its flag by `=`, and escaped for
 * the list syntax behind that flag, so that none can become another flag or another file. */
#include "plugin/argocd/helm.h"

typedef struct {
    Application *app;
    const Value *const *given;
    Words *argv;
} Builder;

static void add(const Builder *builder, const char *word) {
    VECTOR_PUSH(*builder->argv) = word;
}

static void add_flag(const Builder *builder, const char *flag, const char *value) {
    if (*value)
        add(builder, arena_format(&builder->app->arena, "%s=%s", flag, value).data);
}

/* Adds the buffer's text as a word, and frees the buffer. */
static void add_built(const Builder *builder, Buffer *word) {
    add(builder, arena_text(&builder->app->arena, buffer_text(word)).data);
    buffer_free(word);
}

static const char *given_or(const Builder *builder, ParameterId id, const char *variable) {
    return builder->given[id] ? builder->given[id]->string : application_variable(variable);
}

static void add_cluster(const Builder *builder) {
    const Value *apis = builder->given[PARAMETER_API_VERSIONS];
    add_flag(builder, "--namespace",
             given_or(builder, PARAMETER_NAMESPACE, "ARGOCD_APP_NAMESPACE"));
    add_flag(builder, "--kube-version", given_or(builder, PARAMETER_KUBE_VERSION, "KUBE_VERSION"));
    if (!apis)
        add_flag(builder, "--api-versions", application_variable("KUBE_API_VERSIONS"));
    for (size_t i = 0; i < list_count(apis); i++)
        add_flag(builder, "--api-versions", apis->items[i]->string);
}

static void add_switches(const Builder *builder) {
    const Parameters *parameters = &builder->app->parameters;
    if (!parameter_is_on(parameters, PARAMETER_SKIP_CRDS))
        add(builder, "--include-crds");
    if (parameter_is_on(parameters, PARAMETER_SKIP_TESTS))
        add(builder, "--skip-tests");
    if (parameter_is_on(parameters, PARAMETER_SKIP_SCHEMA_VALIDATION))
        add(builder, "--skip-schema-validation");
}

/* Why a value file that is not there is of a sort that only Argo CD's own Helm source takes. These
 * never count as merely missing: the chart would be rendered without their values. */
static const char *why_unsupported(const char *path) {
    if (path[0] == '$')
        return "a plugin cannot see another source's files";
    if (strstr(path, "://"))
        return "a value file must be in the repository, not at a URL";
    return strpbrk(path, "*?[") ? "patterns are not expanded; name each file" : NULL;
}

static bool add_value_file(const Builder *builder, const char *path) {
    Application *app = builder->app;
    const char *real = application_file(app, PARAMETER_VALUE_FILES, path);
    if (!real && why_unsupported(path))
        return fail(app->error, "parameter valueFiles: %s: %s", path, why_unsupported(path));
    if (!real)
        return parameter_is_on(&app->parameters, PARAMETER_IGNORE_MISSING_VALUE_FILES);
    Buffer word = {0};
    buffer_put(&word, "--values=\""); /* Helm reads it as a line of CSV */
    for (; *real; real++)
        buffer_repeat(&word, *real, *real == '"' ? 2 : 1);
    buffer_char(&word, '"');
    add_built(builder, &word);
    return true;
}

static bool add_values(const Builder *builder) {
    const Value *files = builder->given[PARAMETER_VALUE_FILES];
    for (size_t i = 0; i < list_count(files); i++)
        if (!add_value_file(builder, application_expand(builder->app, value_text(files->items[i]))))
            return false;
    if (builder->given[PARAMETER_VALUES])
        add(builder, "--values=-");
    return true;
}

/* As in Argo CD, {a,b} is a list and any other comma is text, whether or not it was escaped. */
static void write_value(Buffer *word, const char *value) {
    bool is_list = value[0] == '{' && text_ends(text_of(value), "}");
    for (size_t i = 0; value[i]; i++) {
        if (value[i] == ',' && !is_list && (i == 0 || value[i - 1] != '\\'))
            buffer_char(word, '\\');
        buffer_char(word, value[i]);
    }
}

static void write_path(Buffer *word, const char *path) {
    for (; *path; path++) {
        if (*path == ',' || *path == '\\')
            buffer_char(word, '\\');
        buffer_char(word, *path);
    }
}

static bool add_setting(const Builder *builder, ParameterId id, const char *flag,
                        const Member *setting) {
    Application *app = builder->app;
    Text key = setting->key;
    if (!key.size || text_contains(key, "=") || text_contains(key, ",") || text_ends(key, "\\"))
        return fail(app->error, "parameter %s: '%.*s' is not the name of one value",
                    parameter_name(id), TEXT_ARGS(key));
    const char *value = application_expand(app, value_text(setting->value));
    if (id == PARAMETER_SET_FILE)
        value = application_file(app, id, value);
    if (!value)
        return false;
    Buffer word = {0};
    buffer_format(&word, "%s=%.*s=", flag, TEXT_ARGS(key));
    (id == PARAMETER_SET_FILE ? write_path : write_value)(&word, value);
    add_built(builder, &word);
    return true;
}

static bool add_settings(const Builder *builder, ParameterId id, const char *flag) {
    for (size_t i = 0; i < map_count(builder->given[id]); i++)
        if (!add_setting(builder, id, flag, &builder->given[id]->members[i]))
            return false;
    return true;
}

/* The name is an operand, since --name-template would run it as a template. */
static bool add_operands(const Builder *builder) {
    const char *name = given_or(builder, PARAMETER_RELEASE_NAME, "ARGOCD_APP_NAME");
    /* An Application outside Argo CD's namespace is called NAMESPACE_NAME. */
    if (!builder->given[PARAMETER_RELEASE_NAME] && strchr(name, '_'))
        name = strchr(name, '_') + 1;
    add(builder, "--");
    add(builder, name);
    add(builder, ".");
    add(builder, NULL);
    return *name || fail(builder->app->error, "the chart needs a release name: set ARGOCD_APP_NAME "
                                              "or the parameter releaseName");
}

bool helm_write_command(Application *app, Words *argv) {
    Builder builder = {app, app->parameters.given, argv};
    add(&builder, "helm");
    add(&builder, "template");
    add_cluster(&builder);
    add_switches(&builder);
    return add_values(&builder) && add_settings(&builder, PARAMETER_SET, "--set") &&
           add_settings(&builder, PARAMETER_SET_STRING, "--set-string") &&
           add_settings(&builder, PARAMETER_SET_FILE, "--set-file") && add_operands(&builder);
}
