#include "plugin/cli/session.h"

#include "normalizers/crds.h"
#include "normalizers/list.h"
#include "normalizers/rules/rules.h"
#include "normalizers/sieve.h"
#include "plugin/cli/terminal.h"
#include "src/stream/cpus.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_JOBS = 1024 };

const char *const color_names[] = {"auto", "always", "never", NULL};
const char *const form_names[] = {[FORM_COMPARE] = "compare", [FORM_APPLY] = "apply", NULL};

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

Words session_skip_names(void) {
    Words names = {0};
    for (size_t i = 0; normalizers[i]; i++)
        VECTOR_PUSH(names) = normalizers[i]->name;
    for (size_t i = 0; rules_pack_name(i); i++)
        VECTOR_PUSH(names) = rules_pack_name(i);
    VECTOR_PUSH(names) = "all";
    VECTOR_PUSH(names) = NULL;
    return names;
}

static bool skip(Session *session, const char *name, Error *error) {
    bool all = strcmp(name, "all") == 0;
    for (size_t i = 0; normalizers[i]; i++)
        if (all || strcmp(name, normalizers[i]->name) == 0)
            session->policy.skipped |= policy_bit(normalizers[i]);
    for (size_t i = 0; rules_pack_name(i); i++)
        if (all || strcmp(name, rules_pack_name(i)) == 0)
            rules_skip_pack(session->policy.rules, i);
    Words names = session_skip_names();
    bool is_known = text_among(text_of(name), names.items) ||
                    fail_unknown(error, "normalizer or rule pack", name, names.items);
    free(names.items);
    return is_known;
}

static bool load_crds(Session *session, const char *path, Error *error) {
    return crds_load(session->crds, path, session->jobs, error);
}

static bool load_rules(Session *session, const char *path, Error *error) {
    session->has_user_rules = true;
    return rules_load(session->policy.rules, path, error);
}

static bool add_ignore(Session *session, const char *field, Error *error) {
    session->has_user_rules = true;
    return rules_add_ignore(session->policy.rules, field, error);
}

typedef bool Setting(Session *session, const char *word, Error *error);

static bool apply_list(Session *session, Setting *apply, const char *list, char separator,
                       Error *error) {
    Arena words = {0};
    bool ok = true;
    for (Text rest = text_of(list ? list : ""); ok && rest.size;) {
        Text word = text_split(&rest, separator);
        ok = !word.size || apply(session, arena_text(&words, word).data, error);
    }
    arena_free(&words);
    return ok;
}

static bool skip_each(Session *session, const char *names, Error *error) {
    return apply_list(session, skip, names, ',', error);
}

static bool apply_option(Session *session, Setting *apply, OptionId id, Error *error) {
    const Words *words = &session->options->given[id];
    for (size_t i = 0; i < words->count; i++)
        if (!apply(session, words->items[i], error))
            return false;
    return true;
}

bool session_open(Session *session, Options *options, Error *error) {
    const char *namespace = option_value(options, OPTION_NAMESPACE);
    *session = (Session){.options = options, .crds = crds_new(NULL)};
    session->policy = (Policy){
        .form = FORM_COMPARE,
        .namespace = namespace && *namespace ? namespace : NULL,
        .crds = session->crds,
        .rules = rules_new(),
    };
    return choose_jobs(session, error) && choose_color(session, error) &&
           apply_option(session, skip_each, OPTION_SKIP, error) &&
           apply_list(session, load_crds, getenv("KUBECANON_CRDS"), ':', error) &&
           apply_option(session, load_crds, OPTION_CRDS, error) &&
           apply_list(session, load_rules, getenv("KUBECANON_RULES"), ':', error) &&
           apply_option(session, load_rules, OPTION_RULES, error) &&
           apply_option(session, add_ignore, OPTION_IGNORE, error);
}

void session_close(Session *session) {
    rules_free(session->policy.rules);
    crds_free(session->crds);
}

bool session_choose_form(Session *session, Form fallback, Error *error) {
    size_t form = fallback;
    bool ok = option_choice(session->options, OPTION_FOR, form_names, &form, error);
    session->policy.form = (Form)form;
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
                    .deliver = print,
                    .idle = flush,
                    .context = context,
                    .warn = terminal_say,
                    .progress = terminal_progress};
}

Sieve session_sieve(const Session *session) {
    return sieve_for(&session->policy, session->has_user_rules);
}

bool session_read(const Session *session, const Stream *stream, Error *error) {
    const Words *paths = &session->options->operands;
    FileList files = {0};
    bool ok = paths->count || files_expand(&files, "-", error);
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = files_expand(&files, paths->items[i], error);
    ok = ok && stream_files(stream, &files, error);
    files_free(&files);
    return ok;
}

void session_report_unused_rules(const Session *session) {
    Buffer lines = {0};
    Arena arena = {0};
    if (option_given(session->options, OPTION_VERBOSE))
        rules_write_unused(session->policy.rules, &lines);
    for (Text rest = buffer_text(&lines); rest.size;)
        terminal_say(arena_text(&arena, text_split(&rest, '\n')).data);
    arena_free(&arena);
    buffer_free(&lines);
}
