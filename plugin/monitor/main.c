/* `kubecanon-monitor`: checks a cluster at an interval, and serves the last result to Prometheus.
 * It is a program of its own, so that kubecanon loads no HTTP server. */
#include "plugin/monitor/check.h"
#include "plugin/monitor/server.h"
#include "plugin/monitor/signals.h"
#include "src/base/escape.h"
#include "src/base/host.h"
#include "src/read/json.h"
#include "src/scalar/duration.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#define PROGRAM "kubecanon-monitor"

enum { STATUS_ERROR = 2, DEFAULT_INTERVAL = 5 * 60, DEFAULT_TIMEOUT = 10 * 60 };

static const char help[] =
    "Usage: " PROGRAM " [OPTION...] [-- OPTION of drift...]\n\n"
    "Runs `kubectl canon drift` at an interval, and serves the last result on\n"
    "/metrics, beside /healthz. It logs each newly drifted object as a line of JSON.\n\n"
    "Options:\n"
    "  --listen IP:PORT     where to serve (default 127.0.0.1:9808)\n"
    "  --interval DURATION  how often a round starts (default 5m)\n"
    "  --timeout DURATION   how long a round may take (default 10m)\n"
    "  --app GLOB           check only these applications; may be repeated\n"
    "  --argocd             also run `argocd diff -A`, for the causes of OutOfSync\n"
    "  -h, --help           show this help\n"
    "  --version            show the version\n\n"
    "Examples:\n"
    "  " PROGRAM " --app 'shop-*' --interval 1m\n"
    "  " PROGRAM " --listen 0.0.0.0:9808 -- --context prod --rules rules.yaml\n";

typedef struct {
    Schedule schedule;
    const char *address;
    bool checks_argocd;
    const char *answer; /* to print instead of running, or NULL */
} Settings;

static bool read_duration(const char *option, const char *word, double *seconds, Error *error) {
    int64_t nanoseconds = 0;
    bool ok = duration_parse(text_of(word), &nanoseconds) && nanoseconds > 0;
    *seconds = (double)nanoseconds / 1e9;
    return ok || fail(error, "%s takes a duration such as 30s or 5m, not '%s'", option, word);
}

static bool read_option(Settings *settings, int letter, const char *word, Error *error) {
    Schedule *schedule = &settings->schedule;
    switch (letter) {
    case 'l':
        settings->address = optarg;
        return true;
    case 'i':
        return read_duration("--interval", optarg, &schedule->interval, error);
    case 't':
        return read_duration("--timeout", optarg, &schedule->timeout, error);
    case 'a':
        words_append(&schedule->arguments, (const char *const[]){"--app", optarg, NULL});
        return true;
    case 'c':
        settings->checks_argocd = true;
        return true;
    case 'h':
        settings->answer = help;
        return true;
    case 'V':
        settings->answer = PROGRAM " " KUBECANON_VERSION "\n";
        return true;
    case ':':
        return fail(error, "%s needs a value", word);
    default:
        return fail(error, "unknown option '%s'; those of drift go after --", word);
    }
}

static bool read_settings(Settings *settings, int argc, char **argv, Error *error) {
    static const struct option options[] = {
        {"listen", required_argument, NULL, 'l'},  {"interval", required_argument, NULL, 'i'},
        {"timeout", required_argument, NULL, 't'}, {"app", required_argument, NULL, 'a'},
        {"argocd", no_argument, NULL, 'c'},        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},       {0}};
    for (;;) {
        const char *word = argv[optind];
        int letter = getopt_long(argc, argv, "+:h", options, NULL);
        if (letter == -1 && word && strcmp(word, "--") != 0)
            return fail(error, "'%s' is no option; see " PROGRAM " --help", word);
        if (letter == -1)
            break;
        if (!read_option(settings, letter, word, error))
            return false;
    }
    words_append(&settings->schedule.arguments, (const char *const *)argv + optind);
    return true;
}

/* A monitor that was started by its path runs the kubecanon beside it. */
static const char *find_program(Buffer *path, const char *own) {
    const char *slash = strrchr(own, '/');
    buffer_format(path, "%.*skubecanon", slash ? (int)(slash + 1 - own) : 0, own);
    return buffer_string(path);
}

static void run_rounds(Server *server, Check *checks, size_t count, const Schedule *schedule) {
    while (!signals_ask_to_stop()) {
        double next = signals_now() + schedule->interval;
        for (size_t i = 0; i < count && !signals_ask_to_stop(); i++) {
            check_run(&checks[i], schedule);
            server_publish(server, checks_page(checks, count, schedule));
        }
        while (!signals_ask_to_stop() && signals_wait(next))
            continue;
    }
}

static bool monitor(const Settings *settings, Error *error) {
    static Server server = {.lock = PTHREAD_MUTEX_INITIALIZER};
    Check checks[] = {{.kind = &drift_check}, {.kind = &argocd_check}};
    size_t count = 1 + settings->checks_argocd;
    signals_set_up();
    server_publish(&server, checks_page(checks, count, &settings->schedule));
    bool ok = server_start(&server, settings->address, error);
    if (ok) {
        Buffer url = {0};
        buffer_format(&url, "http://%.*s:%u/metrics",
                      (int)(strrchr(settings->address, ':') - settings->address), settings->address,
                      server_port(&server));
        journal_say("listening", NULL, buffer_text(&url));
        buffer_free(&url);
        run_rounds(&server, checks, count, &settings->schedule);
    }
    server_stop(&server);
    for (size_t i = 0; i < count; i++)
        check_free(&checks[i]);
    return ok;
}

static void stop(const char *message) {
    fprintf(stderr, "%s\n", message);
    _Exit(STATUS_ERROR);
}

static void complain(const Error *error) {
    Buffer line = {0};
    escape_line(&line, text_of(error->message));
    fprintf(stderr, PROGRAM ": %s\n", buffer_string(&line));
    buffer_free(&line);
}

int main(int argc, char **argv) {
    host_install((HostHooks){.stop = stop});
    json_set_up();
    Buffer program = {0};
    Settings settings = {.schedule = {.program = find_program(&program, argv[0]),
                                      .interval = DEFAULT_INTERVAL,
                                      .timeout = DEFAULT_TIMEOUT},
                         .address = "127.0.0.1:9808"};
    Error error;
    bool ok = read_settings(&settings, argc, argv, &error);
    if (ok && settings.answer)
        fputs(settings.answer, stdout);
    else
        ok = ok && monitor(&settings, &error);
    if (!ok)
        complain(&error);
    free((void *)settings.schedule.arguments.items);
    buffer_free(&program);
    return ok ? EXIT_SUCCESS : STATUS_ERROR;
}
