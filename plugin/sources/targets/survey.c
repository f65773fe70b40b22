#include "plugin/sources/targets/survey.h"

#include "plugin/sources/repository/repository_url.h"
#include "plugin/sources/tools/kustomize.h"
#include "plugin/sources/tools/kustomize_fields.h"
#include "src/read/manifest.h"

#include <stdlib.h>

#define FLUX_GROUP "kustomize.toolkit.fluxcd.io"
#define ARGOCD_GROUP "argoproj.io"

typedef struct {
    Survey *survey;
    Checkouts *checkouts;
    const Place *place;
    const Selection *selection;
    Arena *arena;
    Arena scratch; /* for one file */
    Unit *chart;   /* the one whose folder is being walked, or NULL */
} Surveyor;

static Unit *ensure_unit(Surveyor *surveyor, UnitKind kind, Text path) {
    Arena *arena = surveyor->arena;
    Unit *unit = table_get(&surveyor->survey->by_path, path);
    if (unit)
        return unit;
    unit = VECTOR_PUSH(surveyor->survey->units) = ARENA_NEW(arena, Unit);
    *unit = (Unit){kind, arena_text(arena, path).data, .names = value_new(arena, VALUE_LIST),
                   .environments = value_new(arena, VALUE_LIST)};
    table_put(&surveyor->survey->by_path, text_of(unit->path), unit);
    return unit;
}

static Text with_wildcards(Arena *arena, Text path) {
    Buffer pattern = {0};
    while (path.size) {
        const char *closing = text_starts(path, "{{") ? "}}" : text_starts(path, "${") ? "}" : NULL;
        const char *end = closing ? memmem(path.data, path.size, closing, strlen(closing)) : NULL;
        buffer_add(&pattern, closing ? text_of("*") : (Text){path.data, 1});
        path = text_from(path, end       ? (size_t)(end - path.data) + strlen(closing)
                               : closing ? path.size
                                         : 1);
    }
    return arena_take(arena, &pattern);
}

/* A path that starts with a variable could be anything, and so tells nothing. */
static void add_lead(Surveyor *surveyor, Unit *unit, LeadKind kind, Text written) {
    Error unused;
    const char *path = snapshot_join(surveyor->arena, kind == LEAD_INCLUDE ? unit->path : "",
                                     with_wildcards(&surveyor->scratch, written), &unused);
    if (!path || *path == '*')
        return;
    Lead *lead = ARENA_NEW(surveyor->arena, Lead);
    *lead = (Lead){kind, path, unit->leads};
    unit->leads = lead;
}

/* The folder that a path from the top names, or NULL if there is none. */
static const char *find_folder(Surveyor *surveyor, Text written) {
    Error unused;
    const char *path = snapshot_join(surveyor->arena, "", written, &unused);
    return path && snapshot_peek(surveyor->place->snapshot, path).type == ENTRY_FOLDER ? path
                                                                                       : NULL;
}

static void add_flux_cluster(Surveyor *surveyor, Text written) {
    const char *path = find_folder(surveyor, written);
    if (path)
        words_add_once(&surveyor->survey->flux_clusters, path);
}

/* An artifact may be packed from a folder of the checkout, which then holds the file too. */
static void add_packed_cluster(Surveyor *surveyor, const char *file, Text written) {
    for (Text top = path_folder(text_of(file)); top.size; top = path_folder(top)) {
        Text path = arena_format(&surveyor->scratch, "%.*s/%s", TEXT_ARGS(top), written.data);
        if (!find_folder(surveyor, path))
            continue;
        add_flux_cluster(surveyor, path);
        surveyor->survey->packed = arena_text(surveyor->arena, top).data;
        return;
    }
}

/* A FluxInstance may also stand in the values of the chart that installs it. */
static void note_flux_instance(Surveyor *surveyor, const char *file, const Value *document) {
    const Value *sync =
        map_dig(document, text_is(map_text(document, "kind"), "FluxInstance") ? "spec.sync"
                          : map_get(document, "kind") ? "spec.values.instance.sync"
                                                      : "instance.sync");
    Text path = map_text(sync, "path");
    if (!map_text(sync, "url").size || !path.size)
        return;
    if (find_folder(surveyor, path))
        add_flux_cluster(surveyor, path);
    else if (text_among(map_text(sync, "kind"), (const char *[]){"OCIRepository", "Bucket", NULL}))
        add_packed_cluster(surveyor, file, path);
}

static void add_source(Surveyor *surveyor, Words *sources, Text name) {
    if (name.size && !words_contain(sources, name.data))
        VECTOR_PUSH(*sources) = arena_text(surveyor->arena, name).data;
}

/* Every repository has a top, and a variable may stand for any folder, so neither tells whose it
 * is. */
static void note_source_use(Surveyor *surveyor, const Value *spec) {
    Survey *survey = surveyor->survey;
    const Value *reference = map_get(spec, "sourceRef");
    Text path = map_text(spec, "path");
    const char *folder = find_folder(surveyor, path);
    if (text_is(map_text(reference, "kind"), "GitRepository") && !text_contains(path, "$") &&
        (!folder || *folder))
        add_source(surveyor, folder ? &survey->near_sources : &survey->other_sources,
                   map_text(reference, "name"));
}

/* A GitRepository may also stand in a ResourceSet or in a chart's values. */
static void note_source_definitions(Surveyor *surveyor, const Value *value) {
    if (text_is(map_text(value, "kind"), "GitRepository"))
        add_source(surveyor, &surveyor->survey->other_sources,
                   value_text(map_dig(value, "metadata.name")));
    for (size_t i = 0; i < list_count(value); i++)
        note_source_definitions(surveyor, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        note_source_definitions(surveyor, value->members[i].value);
}

/* Another source's top is most likely that of another repository. */
static void note_flux_kustomization(Surveyor *surveyor, Unit *unit, const Value *document) {
    Text path = value_text(map_dig(document, "spec.path"));
    const char *folder = path.size ? find_folder(surveyor, path) : NULL;
    bool is_sync = text_is(value_text(map_dig(document, "metadata.name")), "flux-system");
    note_source_use(surveyor, map_get(document, "spec"));
    unit->synced = is_sync ? folder : unit->synced;
    if (folder && ((is_sync && path_within(unit->path, folder)) ||
                   text_is(path_name(text_of(unit->path)), "gotk-sync.yaml")))
        add_flux_cluster(surveyor, path);
    if (path.size && (!folder || *folder ||
                      text_is(value_text(map_dig(document, "spec.sourceRef.name")), "flux-system")))
        add_lead(surveyor, unit, LEAD_RECURSIVE, path);
}

static bool is_own_url(Surveyor *surveyor, Text url, Text path) {
    Survey *survey = surveyor->survey;
    if (text_contains(url, "{{") || text_contains(url, "${"))
        return true;
    if (!checkouts_lack(surveyor->checkouts, surveyor->place, url.data))
        return survey->has_own_url = true;
    const char *folder = find_folder(surveyor, path);
    if (folder && *folder && !survey->own_url)
        survey->own_url =
            repository_url_shown(surveyor->arena, arena_text(surveyor->arena, url).data);
    return false;
}

/* Sources, git generators and the elements of lists all name a folder under the key `path`. */
static void add_argocd_leads(Surveyor *surveyor, Unit *unit, const Value *value) {
    Text url = map_text(value, "repoURL");
    Text path = map_text(value, "path");
    if (url.size && !is_own_url(surveyor, url, path))
        return;
    if (path.size && !text_starts(path, "/"))
        add_lead(surveyor, unit,
                 value_is_true(map_dig(value, "directory.recurse")) ? LEAD_RECURSIVE : LEAD_FOLDER,
                 path);
    for (size_t i = 0; i < list_count(value); i++)
        add_argocd_leads(surveyor, unit, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        add_argocd_leads(surveyor, unit, value->members[i].value);
}

/* A template may put a path together from any value of a generator. */
static void add_generator_leads(Surveyor *surveyor, Unit *unit, const Value *value) {
    if (text_contains(value_text(value), "/") && value->string[0] != '.' &&
        value->string[0] != '/' && find_folder(surveyor, value_text(value)))
        add_lead(surveyor, unit, LEAD_RECURSIVE, value_text(value));
    for (size_t i = 0; i < list_count(value); i++)
        add_generator_leads(surveyor, unit, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        if (!text_is(value->members[i].key, "git"))
            add_generator_leads(surveyor, unit, value->members[i].value);
}

static unsigned declared_by(const Value *document) {
    Text group = manifest_group(map_text(document, "apiVersion"));
    Text kind = map_text(document, "kind");
    if (text_is(group, FLUX_GROUP) && text_is(kind, "Kustomization"))
        return DECLARES_FLUX;
    return text_is(group, ARGOCD_GROUP) &&
                   (text_is(kind, "Application") || text_is(kind, "ApplicationSet"))
               ? DECLARES_ARGOCD
               : 0;
}

static unsigned may_declare(Text text) {
    return (text_contains(text, FLUX_GROUP "/v1") ? DECLARES_FLUX : 0U) |
           (text_contains(text, ARGOCD_GROUP "/v1") && text_contains(text, "Application")
                ? DECLARES_ARGOCD
                : 0U);
}

static void note_documents(Surveyor *surveyor, const char *path, Text text) {
    bool has_source = text_contains(text, "GitRepository");
    const Value *documents = may_declare(text) || has_source || text_contains(text, "sync")
                                 ? documents_try(&surveyor->scratch, text)
                                 : NULL;
    if (has_source)
        note_source_definitions(surveyor, documents);
    for (size_t i = 0; i < list_count(documents); i++) {
        const Value *document = documents->items[i];
        unsigned declares = declared_by(document);
        note_flux_instance(surveyor, path, document);
        if (!declares)
            continue;
        Unit *unit = ensure_unit(surveyor, UNIT_FILE, text_of(path));
        const Value *spec = map_get(document, "spec");
        unit->is_fragment = (unit->is_fragment || !unit->declares) && !map_get(spec, "sourceRef") &&
                            !map_get(spec, "destination") && !map_get(spec, "generators");
        unit->declares |= declares;
        list_append(
            surveyor->arena, unit->names,
            value_new_string(surveyor->arena, value_text(map_dig(document, "metadata.name"))));
        if (declares == DECLARES_FLUX)
            note_flux_kustomization(surveyor, unit, document);
        else
            add_argocd_leads(surveyor, unit, spec);
        add_generator_leads(surveyor, unit, map_get(spec, "generators"));
    }
}

/* NULL if the file is missing or cannot be read. */
static Value *load_first(Surveyor *surveyor, const char *folder, const char *name) {
    Error unused;
    Value *list = NULL;
    const char *path = snapshot_join(&surveyor->scratch, folder, text_of(name), &unused);
    return path &&
                   snapshot_load(surveyor->place->snapshot, path, &surveyor->scratch, &list,
                                 &unused) &&
                   list->count
               ? list->items[0]
               : NULL;
}

/* An overlay may send an application to another folder. */
static void add_patch_leads(Surveyor *surveyor, Unit *unit, const Value *patch) {
    const Value *inline_patch = documents_try(&surveyor->scratch, map_text(patch, "patch"));
    const Value *content = inline_patch ? inline_patch->items[0]
                           : map_text(patch, "path").size
                               ? load_first(surveyor, unit->path, map_text(patch, "path").data)
                               : NULL;
    if (declared_by(content))
        add_argocd_leads(surveyor, unit, map_get(content, "spec"));
    for (size_t i = 0; i < list_count(content); i++) {
        Text pointer = map_text(content->items[i], "path");
        Text folder = map_text(content->items[i], "value");
        bool is_of_flux = text_is(pointer, "/spec/path");
        if (folder.size && !text_starts(folder, "/") &&
            (is_of_flux || (text_contains(pointer, "/spec/source") && text_ends(pointer, "/path"))))
            add_lead(surveyor, unit, is_of_flux ? LEAD_RECURSIVE : LEAD_FOLDER, folder);
    }
}

static void note_kustomization(Surveyor *surveyor, const char *folder, const char *name) {
    Value *kustomization = load_first(surveyor, folder, name);
    if (declared_by(kustomization)) /* Flux's kind, in a file that has kustomize's name */
        return;
    Unit *unit = ensure_unit(surveyor, UNIT_KUSTOMIZATION, text_of(folder));
    FieldValues values = {0};
    unit->is_fragment = text_is(map_text(kustomization, "kind"), "Component");
    for (const ReferenceField *field = kustomization_fields; kustomization && field->keys; field++)
        kustomize_field_values(kustomization, text_of(field->keys), &values);
    for (size_t i = 0; i < values.count; i++)
        add_lead(surveyor, unit, LEAD_INCLUDE, value_text(values.items[i]));
    free(values.items);
    const Value *patches = map_get(kustomization, "patches");
    for (size_t i = 0; i < list_count(patches); i++)
        add_patch_leads(surveyor, unit, patches->items[i]);
    const Value *charts = map_get(kustomization, "helmCharts");
    Text home = value_text(map_dig(kustomization, "helmGlobals.chartHome"));
    for (size_t i = 0; i < list_count(charts); i++)
        add_lead(surveyor, unit, LEAD_INCLUDE,
                 arena_format(&surveyor->scratch, "%s/%s", home.size ? home.data : "charts",
                              map_text(charts->items[i], "name").data));
}

static Unit *note_chart(Surveyor *surveyor, const char *folder) {
    const Value *metadata = load_first(surveyor, folder, "Chart.yaml");
    const Value *dependencies = map_get(metadata, "dependencies");
    Unit *unit = ensure_unit(surveyor, UNIT_CHART, text_of(folder));
    const Value *values = load_first(surveyor, folder, "values.yaml");
    unit->is_fragment |= text_is(map_text(metadata, "type"), "library");
    for (size_t i = 0; i < map_count(values); i++)
        unit->has_blanks |= !value_is_set(values->members[i].value) ||
                            value_equal(values->members[i].value, CONST_STRING(""));
    for (size_t i = 0; i < list_count(dependencies); i++) {
        Text url = map_text(dependencies->items[i], "repository");
        if (text_starts(url, "file://"))
            add_lead(surveyor, unit, LEAD_INCLUDE, text_from(url, strlen("file://")));
        if (text_is(map_text(dependencies->items[i], "name"), "argocd-apps"))
            unit->declares |= DECLARES_ARGOCD;
    }
    return unit;
}

/* A template is no YAML, so its lines are all there is to go by. */
static void note_template(Surveyor *surveyor, Text text) {
    Unit *chart = surveyor->chart;
    unsigned declares = 0;
    for (Text rest = may_declare(text) ? text : text_of(""); rest.size;) {
        Text line = text_trim(text_split(&rest, '\n'));
        line = text_from(line, text_starts(line, "- ") ? 2 : 0);
        Text key = text_split(&line, ':');
        Text value = text_trim(line);
        if (value.size > 1 && strchr("\"'", value.data[0]))
            value = (Text){value.data + 1, value.size - 2};
        if (text_is(key, "kind") &&
            text_among(value,
                       (const char *[]){"Application", "ApplicationSet", "Kustomization", NULL}))
            declares = may_declare(text);
        if (text_is(key, "path") && value.size && !text_starts(value, "/"))
            add_lead(surveyor, chart, LEAD_FOLDER, value);
    }
    chart->declares |= declares;
}

static void note_chart_file(Surveyor *surveyor, const char *path) {
    Unit *chart = surveyor->chart;
    Text below = text_of(path_within(path, chart->path));
    Text text;
    Error unused;
    bool is_environment = (text_starts(below, "values-") || text_starts(below, "values.")) &&
                          !text_is(below, "values.yaml") && !text_contains(below, "/") &&
                          documents_is_yaml_name(path);
    if (is_environment)
        list_append(surveyor->arena, chart->environments,
                    value_new_string(surveyor->arena, text_of(path)));
    if (text_starts(below, "templates/") &&
        snapshot_read(surveyor->place->snapshot, path, &surveyor->scratch, &text, &unused))
        note_template(surveyor, text);
}

static void note_mixed(Surveyor *surveyor, Text folder) {
    Table *mixed = &surveyor->survey->mixed_folders;
    for (; folder.size && !table_get(mixed, folder); folder = path_folder(folder))
        table_put(mixed, arena_text(surveyor->arena, folder), mixed);
}

static void note_manifest(Surveyor *surveyor, const char *path) {
    Words *folders = &surveyor->survey->manifest_folders;
    Text folder = path_folder(text_of(path));
    const char *place = arena_text(&surveyor->scratch, folder.size ? folder : text_of(path)).data;
    note_mixed(surveyor, path_folder(folder));
    if (folders->count && path_within(place, folders->items[folders->count - 1]))
        return;
    while (folders->count && path_within(folders->items[folders->count - 1], place))
        folders->count--;
    VECTOR_PUSH(*folders) = arena_text(surveyor->arena, text_of(place)).data;
}

/* A helmfile may have any name. One with the usual name is found with its folder. */
static void note_helmfile(Surveyor *surveyor, const char *path, Text text) {
    if ((!text_starts(text, "releases:") && !text_contains(text, "\nreleases:")) ||
        !text_contains(text, " chart:") || strstr(path, "helmfile"))
        return;
    const char *file = arena_text(surveyor->arena, text_of(path)).data;
    const char *const words[] = {"helmfile", "-f", path_name(text_of(file)).data, "template"};
    VECTOR_PUSH(surveyor->survey->commands) = (PlanTarget){
        file, arena_text(surveyor->arena, path_folder(text_of(file))).data,
        .command = {memcpy(arena_alloc(surveyor->arena, sizeof words), words, sizeof words),
                    COUNT_OF(words)}};
}

static void note_file(Surveyor *surveyor, const char *path) {
    Text text;
    Error unused;
    Text folder = path_folder(text_of(path));
    if (!documents_is_yaml_name(path) && !text_ends(text_of(path), ".json"))
        return;
    if (!snapshot_read(surveyor->place->snapshot, path, &surveyor->scratch, &text, &unused))
        return;
    if (memchr(text.data, '\0', text.size)) { /* UTF-16 */
        const Value *documents = documents_try(&surveyor->scratch, text);
        text = documents_json_lines(&surveyor->scratch, documents);
    }
    if (text_contains(text, "apiVersion") && text_contains(text, "metadata"))
        note_manifest(surveyor, path);
    else
        note_mixed(surveyor, folder);
    note_helmfile(surveyor, path, text);
    note_documents(surveyor, path, text);
}

static void note_command_folder(Surveyor *surveyor, const char *folder) {
    static const char *const helmfile[] = {"helmfile", "template"};
    static const char *const tanka[] = {"tk", "show", "--dangerous-allow-redirect", "."};
    static const struct {
        const char *marker, *second_marker;
        Strings command;
    } tools[] = {
        {"helmfile.yaml", NULL, {helmfile, COUNT_OF(helmfile)}},
        {"helmfile.yaml.gotmpl", NULL, {helmfile, COUNT_OF(helmfile)}},
        {"helmfile.d", NULL, {helmfile, COUNT_OF(helmfile)}},
        {"main.jsonnet", "spec.json", {tanka, COUNT_OF(tanka)}},
    };
    Snapshot *snapshot = surveyor->place->snapshot;
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        Text marker = arena_format(&surveyor->scratch, "%s/%s", folder, tools[i].marker);
        if (snapshot_peek(snapshot, marker.data).type == ENTRY_MISSING ||
            (tools[i].second_marker &&
             !snapshot_has_file(snapshot, folder, tools[i].second_marker)))
            continue;
        const char *path = arena_text(surveyor->arena, text_of(folder)).data;
        VECTOR_PUSH(surveyor->survey->commands) =
            (PlanTarget){*path ? path : ".", path, .command = tools[i].command};
        return;
    }
}

static void note_folder(Surveyor *surveyor, const char *folder) {
    const char *name = kustomization_name(surveyor->place->snapshot, folder);
    note_command_folder(surveyor, folder);
    if (name)
        note_kustomization(surveyor, folder, name);
    else if (snapshot_has_file(surveyor->place->snapshot, folder, "Chart.yaml"))
        surveyor->chart = note_chart(surveyor, folder);
    if (name || surveyor->chart)
        note_mixed(surveyor, text_of(folder));
}

static WalkStep visit(void *context, const char *path, EntryType type) {
    static const char *const passed_over[] = {".github", "node_modules", "testdata", NULL};
    Surveyor *surveyor = context;
    arena_reset(&surveyor->scratch);
    if (text_among(path_name(text_of(path)), passed_over) ||
        selection_excludes(surveyor->selection, path, 0))
        return WALK_SKIP;
    if (surveyor->chart && !path_within(path, surveyor->chart->path))
        surveyor->chart = NULL;
    if (surveyor->chart && type == ENTRY_FILE)
        note_chart_file(surveyor, path);
    else if (!surveyor->chart)
        (type == ENTRY_FILE ? note_file : note_folder)(surveyor, path);
    return WALK_ON;
}

bool survey_make(Survey *survey, Checkouts *checkouts, const Place *place,
                 const Selection *selection, Arena *arena, Error *error) {
    Surveyor surveyor = {survey, checkouts, place, selection, .arena = arena};
    *survey = (Survey){0};
    note_folder(&surveyor, "");
    bool ok = snapshot_walk(place->snapshot, "", visit, &surveyor, error);
    arena_free(&surveyor.scratch);
    return ok;
}

void survey_free(Survey *survey) {
    free(survey->units.items);
    free(survey->flux_clusters.items);
    free(survey->near_sources.items);
    free(survey->other_sources.items);
    free(survey->manifest_folders.items);
    free(survey->commands.items);
    table_free(&survey->by_path);
    table_free(&survey->mixed_folders);
}
