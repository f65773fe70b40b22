#include "plugin/common/repository.h"

#include "plugin/common/terminal.h"

#include <ctype.h>

static bool check_variable(const char *setting, Error *error) {
    size_t size = 0;
    while (isalnum((unsigned char)setting[size]) || setting[size] == '_')
        size++;
    return (size && setting[size] == '=') ||
           fail(error, "--var takes NAME=VALUE, with a name of letters, digits and underscores");
}

bool repository_check_options(const Options *options, Error *error) {
    static const OptionId for_render[] = {OPTION_FETCH,    OPTION_REPO,   OPTION_CHARTS,
                                          OPTION_APP,      OPTION_VAR,    OPTION_API_VERSIONS,
                                          OPTION_CLUSTERS, OPTION_VALUES, OPTION_SET};
    static const OptionId revisions[] = {OPTION_REV, OPTION_BASE};
    for (size_t i = 0; i < COUNT_OF(for_render); i++)
        if (option_given(options, for_render[i]) && !option_given(options, OPTION_RENDER))
            return fail(error, "--%s goes with --render", option_specs[for_render[i]].name);
    for (size_t i = 0; i < COUNT_OF(revisions); i++) /* an unset shell variable, most likely */
        if (option_given(options, revisions[i]) && !*option_value(options, revisions[i]))
            return fail(error, "--%s needs the name of a revision",
                        option_specs[revisions[i]].name);
    for (size_t i = 0; i < options->given[OPTION_ALLOW_HOST].count; i++)
        if (strpbrk(options->given[OPTION_ALLOW_HOST].items[i], "/*@"))
            return fail(error, "--allow-host takes HOST or HOST:PORT, not '%s'",
                        options->given[OPTION_ALLOW_HOST].items[i]);
    for (size_t i = 0; i < options->given[OPTION_VAR].count; i++)
        if (!check_variable(options->given[OPTION_VAR].items[i], error))
            return false;
    for (size_t i = 0; i < options->given[OPTION_SET].count; i++)
        if (!strchr(options->given[OPTION_SET].items[i], '='))
            return fail(error, "--set takes KEY=VALUE");
    return true;
}

bool repository_options(const Session *session, SourceOptions *options, Error *error) {
    const Options *given = session->options;
    const char *form = option_value(given, OPTION_FOR);
    size_t charts = 0;
    bool ok = repository_check_options(given, error) &&
              option_choice(given, OPTION_CHARTS, chart_names, &charts, error);
    *options = (SourceOptions){
        .render = option_given(given, OPTION_RENDER),
        .keep_going = option_given(given, OPTION_KEEP_GOING),
        .local_charts = charts != 0,
        .fetches = option_given(given, OPTION_FETCH),
        .is_offline = option_given(given, OPTION_OFFLINE),
        .skips_cache = option_given(given, OPTION_NO_CACHE),
        .allowed_hosts = strings_of(&given->given[OPTION_ALLOW_HOST]),
        .keeps_random = form ? strcmp(form, "compare") != 0 : option_given(given, OPTION_OUT_DIR),
        .shows_secrets = option_given(given, OPTION_SHOW_SECRETS),
        .decrypts = option_given(given, OPTION_DECRYPT),
        .selects_objects = option_given(given, OPTION_SELECTOR),
        .repositories = strings_of(&given->given[OPTION_REPO]),
        .applications = strings_of(&given->given[OPTION_APP]),
        .excluded = strings_of(&given->given[OPTION_EXCLUDE]),
        .variables = strings_of(&given->given[OPTION_VAR]),
        .chart_values = strings_of(&given->given[OPTION_VALUES]),
        .chart_settings = strings_of(&given->given[OPTION_SET]),
        .namespace = option_value(given, OPTION_NAMESPACE),
        .kube_version = option_value(given, OPTION_KUBE_VERSION),
        .api_versions = strings_of(&given->given[OPTION_API_VERSIONS]),
        .jobs = session->jobs,
        .warn = terminal_say,
        .progress = terminal_render_progress,
        .fetching = terminal_fetch_progress,
    };
    return ok && clusters_load(strings_of(&given->given[OPTION_CLUSTERS]), &given->held,
                               &session->options->storage, &options->cluster_secrets, error);
}

ComparisonInput repository_input(const SourceSide *side, const char *name) {
    return (ComparisonInput){.name = name,
                             .files = &side->files,
                             .is_from_git = side->is_from_git,
                             .omissions = &side->omissions,
                             .declared = &side->declared};
}

static const char *name_of(const char *path) {
    return file_name(&(File){.path = (char *)path});
}

bool repository_read_pair(const Session *session, const SourceOptions *options,
                          const char *const paths[2], SourceSide sides[2], Comparison *comparison,
                          Error *error) {
    const char *revision = option_value(session->options, OPTION_REV);
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0)
        return fail(error, "only one side can be standard input");
    const SideRequest requests[] = {{{&paths[0], 1}, .revision = revision},
                                    {{&paths[1], 1}, revision, .may_be_live = true}};
    SourceOptions paired = *options;
    paired.faces_cluster = true;
    if (!sources_read(&paired, requests, sides, COUNT_OF(requests), error))
        return false;
    comparison->baseline = repository_input(&sides[0], name_of(paths[0]));
    comparison->candidate = repository_input(&sides[1], name_of(paths[1]));
    comparison->is_repository = options->render || revision;
    return true;
}

void repository_say_left_out(const SourceSide *side) {
    Arena arena = {0};
    size_t charts = 0;
    for (size_t i = 0; i < side->omissions.count; i++) {
        const Omission *omission = &side->omissions.items[i];
        charts += omission->kind == OMISSION_CHART;
        if (omission->kind == OMISSION_FAILED)
            terminal_say(omission->detail);
        if (omission->kind == OMISSION_EXCLUDED)
            terminal_say(
                arena_format(&arena,
                             "%s: its source %s is excluded, so what that deploys is left out",
                             omission_names(omission).application, omission->detail)
                    .data);
        if (omission->kind == OMISSION_UNFETCHED || omission->kind == OMISSION_PLUGIN)
            terminal_say(arena_format(&arena, "%s: left out %s",
                                      omission_names(omission).application, omission->detail)
                             .data);
        if (omission->kind == OMISSION_REFUSED)
            terminal_say(arena_format(&arena, "%s: %s, so Flux applies nothing of it",
                                      omission_names(omission).application, omission->detail)
                             .data);
        if (omission->kind == OMISSION_VARIABLE)
            terminal_say(arena_format(&arena, "%s: only the cluster knows %s",
                                      omission_names(omission).application, omission->detail)
                             .data);
    }
    if (charts)
        terminal_say(arena_format(&arena, "--charts local or --offline left %zu chart%s unrendered",
                                  charts, charts == 1 ? "" : "s")
                         .data);
    arena_free(&arena);
}

void repository_say_omissions(const SourceSide *side) {
    Arena arena = {0};
    repository_say_left_out(side);
    for (size_t i = 0; i < side->files.count; i++) {
        const Origin *origin = side->files.items[i].origin;
        for (size_t j = 0; origin && j < list_count(origin->random_paths); j++)
            terminal_say(
                arena_format(&arena,
                             "%s: the chart makes up %s on each render, so it stands as <random>",
                             origin->file, origin->random_paths->items[j]->string)
                    .data);
    }
    arena_free(&arena);
}

bool repository_check_complete(const SourceSide *sides, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (sides[i].failures)
            return fail(error,
                        "the result is incomplete: not everything could be rendered or read");
    return true;
}
