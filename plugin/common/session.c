#include "plugin/common/session.h"

#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"
#include "src/stream/cpus.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_JOBS = 1024 };

const char *const chart_names[] = {"all", "local", NULL};
const char *const color_names[] = {"auto", "always", "never", NULL};
const char *const profile_names[] = {"compare", "apply", "argocd", NULL};
static const ProfileId named_profiles[] = {PROFILE_COMPARE, PROFILE_APPLY, PROFILE_ARGOCD};

static bool choose_jobs(Session *session, Error *error) {
    const char *word = option_value(session->options, OPTION_JOBS);
    char *end = NULL;
    long jobs = word ? strtol(word, &end, 10) : (long)cpus_available();
    if (word && (*end || jobs < 1))
        return fail(error, "--jobs takes a number of 1 or more, not '%s'", word);
    session->jobs = jobs < MOST_JOBS ? (size_t)jobs : MOST_JOBS;
    return true;
}

static bool choose_color(Session *session, Error *error) {
    enum { AUTO, ALWAYS };
    size_t when = AUTO;
    bool ok = option_choice(session->options, OPTION_COLOR, color_names, &when, error);
    const char *refusal = getenv("NO_COLOR");
    session->color =
        when == ALWAYS || (when == AUTO && !(refusal && *refusal) && isatty(STDOUT_FILENO));
    return ok;
}

bool session_read_hash_version(const char *label, const char *word, unsigned *version,
                               Error *error) {
    char *end = NULL;
    long number = word ? strtol(word, &end, 10) : NEWEST_HASH_VERSION;
    if ((word && *end) || number < OLDEST_HASH_VERSION || number > NEWEST_HASH_VERSION)
        return fail(error, "%s takes a number from %d to %d, not '%s'", label, OLDEST_HASH_VERSION,
                    NEWEST_HASH_VERSION, word);
    *version = (unsigned)number;
    return true;
}

static bool choose_argo_mode(const Options *options, ArgoMode *mode, Error *error) {
    size_t choice = 0;
    bool ok = option_choice(options, OPTION_MODE, argo_mode_names, &choice, error);
    *mode = option_given(options, OPTION_MODE) ? (ArgoMode)(ARGO_MODE_LEGACY + choice)
                                               : ARGO_MODE_UNSET;
    return ok;
}

/* The paths in a variable of the environment, then those of an option. */
static Words paths_of(Options *options, const char *variable, OptionId id) {
    Words paths = {0};
    words_split(&paths, &options->storage, getenv(variable), ':');
    for (size_t i = 0; i < options->given[id].count; i++)
        VECTOR_PUSH(paths) = options->given[id].items[i];
    return paths;
}

static bool choose_selector(Session *session, Error *error) {
    Options *options = session->options;
    const char *text = option_value(options, OPTION_SELECTOR);
    return !text || selector_parse(&session->selector, text_of(text), &options->storage, error) ||
           fail(error, "--selector: %s", error->message);
}

static bool choose_release(const Options *options, unsigned *release, Error *error) {
    const char *version = option_value(options, OPTION_KUBE_VERSION);
    if (!version || !*version)
        return true;
    *release = engine_release_of(version);
    return *release ||
           fail(error, "--kube-version takes a version such as 1.34, not '%s'", version);
}

bool session_open(Session *session, Options *options, Error *error) {
    const char *namespace = option_value(options, OPTION_NAMESPACE);
    const Words *skips = &options->given[OPTION_SKIP];
    EngineOptions engine = {
        .namespace = namespace && *namespace ? namespace : NULL,
        .crd_paths = paths_of(options, "KUBECANON_CRDS", OPTION_CRDS),
        .rule_paths = paths_of(options, "KUBECANON_RULES", OPTION_RULES),
        .held_files = &options->held,
        .ignored_fields = options->given[OPTION_IGNORE],
    };
    for (size_t i = 0; i < skips->count; i++)
        words_split(&engine.skip, &options->storage, skips->items[i], ',');
    *session = (Session){.options = options};
    bool ok =
        choose_jobs(session, error) && choose_color(session, error) &&
        choose_selector(session, error) &&
        session_read_hash_version("--hash-version", option_value(options, OPTION_HASH_VERSION),
                                  &engine.hash_version, error) &&
        choose_release(options, &engine.release, error) &&
        choose_argo_mode(options, &engine.argo_mode, error) &&
        session_extend(session, engine, error);
    free(engine.skip.items);
    free(engine.crd_paths.items);
    free(engine.rule_paths.items);
    return ok;
}

void session_close(Session *session) {
    while (session->engines.count)
        engine_free(session->engines.items[--session->engines.count]);
    free(session->engines.items);
}

bool session_extend(Session *session, EngineOptions more, Error *error) {
    more.jobs = session->jobs;
    more.warn = terminal_say;
    Engine *engine = engine_new(session->engine, &more, error);
    if (engine)
        session->engine = VECTOR_PUSH(session->engines) = engine;
    return engine != NULL;
}

bool session_choose_profile(const Session *session, ProfileId *profile, Error *error) {
    size_t choice = COUNT_OF(named_profiles);
    bool ok = option_choice(session->options, OPTION_FOR, profile_names, &choice, error);
    if (choice < COUNT_OF(named_profiles))
        *profile = named_profiles[choice];
    if (ok && *profile != PROFILE_ARGOCD && option_given(session->options, OPTION_MODE))
        return fail(error, "--mode goes with --for argocd");
    return ok;
}

static bool print(void *context, Text result, Error *error) {
    (void)context;
    return terminal_write(result, error);
}

static bool flush(void *context, Error *error) {
    (void)context;
    return terminal_flush(error);
}

Stream session_stream(const Session *session, void *context) {
    return (Stream){.jobs = session->jobs,
                    .selector = session->selector,
                    .deliver = print,
                    .idle = flush,
                    .context = context,
                    .warn = terminal_say,
                    .progress = terminal_progress};
}

bool session_read_chosen(const Session *session, const Stream *stream, FileChooser *choose,
                         Error *error) {
    const Words *paths = &session->options->operands;
    SideRequest request = {paths->count ? strings_of(paths) : (Strings){(const char *[]){"-"}, 1},
                           .revision = option_value(session->options, OPTION_REV)};
    SourceOptions options;
    SourceSide side = {0};
    bool ok = repository_options(session, &options, error) &&
              sources_read(&options, &request, &side, 1, error) &&
              (!choose || choose(stream->context, &side.files, &side.omissions, error));
    if (ok)
        repository_say_omissions(&side);
    ok = ok && stream_files(stream, &side.files, error) &&
         repository_check_complete(&side, 1, error);
    source_side_free(&side);
    return ok;
}

bool session_read(const Session *session, const Stream *stream, Error *error) {
    return session_read_chosen(session, stream, NULL, error);
}

void session_report_unused_rules(const Session *session) {
    Buffer lines = {0};
    Arena arena = {0};
    if (option_given(session->options, OPTION_VERBOSE))
        engine_write_unused_rules(session->engine, &lines);
    for (Text rest = buffer_text(&lines); rest.size;)
        terminal_say(arena_text(&arena, text_split(&rest, '\n')).data);
    arena_free(&arena);
    buffer_free(&lines);
}
