#include "plugin/common/options.h"

#include "src/base/suggest.h"

#include <getopt.h>
#include <stdlib.h>

const OptionSpec option_specs[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", 'o', "FORMAT", "the output format"},
    [OPTION_FOR] = {"for", 0, "FORM", "compare; or apply or argocd, to be deployed"},
    [OPTION_MODE] = {"mode", 0, "MODE", "legacy, server-side-apply or server-side-diff"},
    [OPTION_STAMP] = {"stamp", 0, NULL, "add the kubecanon/hash annotation, for verify"},
    [OPTION_OUT_DIR] = {"out-dir", 0, "DIR", "write a file an object"},
    [OPTION_CHECK] = {"check", 0, NULL, "name what is out of date, and exit 1 if anything is"},
    [OPTION_TOTAL] = {"total", 0, NULL, "print one hash for the whole set"},
    [OPTION_BY_DIR] = {"by-dir", 0, NULL, "pair objects within each relative directory"},
    [OPTION_STRICT] = {"strict", 0, NULL, "excuse nothing that the cluster or a controller set"},
    [OPTION_SHOW_SECRETS] = {"show-secrets", 0, NULL, "show the values of Secrets"},
    [OPTION_TITLE] = {"title", 0, "TEXT", "a heading for the report"},
    [OPTION_FILENAME] = {"filename", 'f', "PATH", "a file, a directory, a pipe or -"},
    [OPTION_KUSTOMIZE] = {"kustomize", 'k', "DIR", "a kustomization"},
    [OPTION_RECURSIVE] = {"recursive", 'R', NULL, "no effect: directories are always read whole"},
    [OPTION_FROM_CRDS] = {"from-crds", 0, "PATH", "print the rules that these CRDs imply"},
    [OPTION_ALL_APPLICATIONS] = {"all", 'A', NULL,
                                 "every Application, in every namespace unless -n is given"},
    [OPTION_LOCAL] = {"local", 0, NULL, "take the checkout's files, not the deployed revision"},
    [OPTION_ASK_ARGOCD] = {"ask-argocd", 0, NULL, "take the manifests from the argocd command"},
    [OPTION_CURE] = {"cure", 0, "CURE", "for fix: server-side-diff, rules or plugin"},
    [OPTION_WRITE] = {"write", 0, NULL, "for fix: change the files, all or none"},
    [OPTION_ASK_SERVER] = {"ask-server", 0, NULL,
                           "excuse what a dry run shows that the server would store"},
    [OPTION_PRUNE] = {"prune", 0, NULL, "also report tracked objects that git no longer has"},
    [OPTION_DECRYPT] = {"decrypt", 0, NULL, "run sops, and compare the encrypted values too"},
    [OPTION_BASE] = {"base", 0, "REV", "the git revision to compare the work tree with"},
    [OPTION_FAIL_ON] = {"fail-on", 0, "CLASS,...",
                        "exit 3 for destroy, refuse, access, restart or unknown"},
    [OPTION_JSON_OUT] = {"json-out", 0, "PATH", "also write the JSON report to this file"},
    [OPTION_LOCAL_SERVER] = {"local-server", 0, NULL,
                             "ask a throwaway kube-apiserver what it refuses"},
    [OPTION_ALLOW_COMMANDS] = {"allow-commands", 0, NULL, "run the commands of .kubecanon.yaml"},
    [OPTION_RENDER] = {"render", 0, NULL, "build kustomizations, charts, Flux and Argo CD trees"},
    [OPTION_REV] = {"rev", 0, "REV", "read the PATHs at this git revision"},
    [OPTION_FETCH] = {"fetch", 0, NULL, "get other repositories, remote bases and OCI artifacts"},
    [OPTION_OFFLINE] = {"offline", 0, NULL, "use no network, and leave out what is not cached"},
    [OPTION_ALLOW_HOST] = {"allow-host", 0, "HOST", "a host that the new revision may fetch from"},
    [OPTION_NO_CACHE] = {"no-cache", 0, NULL, "neither read nor write rendered results"},
    [OPTION_REPO] = {"repo", 0, "URL=DIR", "where another repository is checked out"},
    [OPTION_CHARTS] = {"charts", 0, "WHICH", "all, or local to download no chart"},
    [OPTION_VALUES] = {"values", 0, "FILE", "a values file, for a PATH that is a chart"},
    [OPTION_SET] = {"set", 0, "KEY=VALUE", "one value, for a PATH that is a chart"},
    [OPTION_VAR] = {"var", 0, "NAME=VALUE", "a Flux variable that only the cluster knows"},
    [OPTION_CLUSTERS] = {"clusters", 0, "FILE", "Argo CD's cluster Secrets, for ApplicationSets"},
    [OPTION_KUBE_VERSION] = {"kube-version", 0, "VERSION",
                             "the server's Kubernetes version, for charts and lint"},
    [OPTION_API_VERSIONS] = {"api-versions", 0, "API,...", "further APIs that charts see"},
    [OPTION_KEEP_GOING] = {"keep-going", 0, NULL,
                           "report the rest after a failure, and still exit 2"},
    [OPTION_APP] = {"app", 0, "GLOB", "only the applications of this name"},
    [OPTION_SELECTOR] = {"selector", 'l', "LABELS", "only the objects with these labels"},
    [OPTION_EXCLUDE] = {"exclude", 0, "GLOB", "leave out these files, folders and URLs"},
    [OPTION_SKIP_CHECK] = {"skip-check", 0, "NAME,...", "turn off checks"},
    [OPTION_NAMESPACE] = {"namespace", 'n', "NS", "the namespace of objects that name none"},
    [OPTION_CRDS] = {"crds", 0, "PATH", "CRDs whose schemas apply (also KUBECANON_CRDS)"},
    [OPTION_RULES] = {"rules", 0, "PATH",
                      "rules, Applications or argocd-cm (also KUBECANON_RULES)"},
    [OPTION_IGNORE] = {"ignore", 0, "FIELD", "ignore a field in every kind"},
    [OPTION_SKIP] = {"skip", 0, "NAME,...", "turn off normalizers or rule packs, or all"},
    [OPTION_HASH_VERSION] = {"hash-version", 0, "N",
                             "know only what that hash version knew (default: the newest)"},
    [OPTION_JOBS] = {"jobs", 'j', "N", "threads (default: the CPUs available)"},
    [OPTION_COLOR] = {"color", 0, "WHEN", "auto, always or never"},
    [OPTION_VERBOSE] = {"verbose", 'v', NULL,
                        "list what was excused or ignored, and rules that matched nothing"},
    [OPTION_HELP] = {"help", 'h', NULL, "show help"},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version"},
};

enum { OPERAND = 1, FIRST_LONG_CODE = 256 };

static bool fail_on_option(Error *error, const char *word) {
    const char *names[OPTION_COUNT + 1] = {0};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        names[i] = option_specs[i].name;
    Text rest = text_of(word + strspn(word, "-"));
    Text name = text_split(&rest, '=');
    const char *nearest = name.size > 1 ? suggest(name, names) : NULL;
    if (nearest && text_is(name, nearest) && text_starts(text_of(word), "--"))
        return fail(error, "--%s takes no argument", nearest);
    if (nearest)
        return fail(error, "unknown option '%s'; did you mean '--%s'?", word, nearest);
    return fail(error, "unknown option '%s'; see --help", word);
}

/* getopt takes any abbreviation, which a new option would later make ambiguous. */
static bool is_spelled_out(const char *word, const char *name) {
    Text rest = text_of(word + 2);
    return text_is(text_split(&rest, '='), name);
}

static size_t id_of(int code) {
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (code == option_specs[id].letter || code == FIRST_LONG_CODE + (int)id)
            return id;
    return OPTION_COUNT;
}

static void describe_for_getopt(struct option *longs, char *letters) {
    letters += strlen(letters);
    for (size_t id = 0; id < OPTION_COUNT; id++) {
        const OptionSpec *spec = &option_specs[id];
        int argument = spec->argument       ? required_argument
                       : id == OPTION_CHECK ? optional_argument
                                            : no_argument;
        longs[id] = (struct option){spec->name, argument, NULL, FIRST_LONG_CODE + (int)id};
        if (spec->letter)
            *letters++ = spec->letter;
        if (spec->letter && spec->argument)
            *letters++ = ':';
    }
}

bool options_parse(Options *options, int argc, char **argv, Error *error) {
    struct option longs[OPTION_COUNT + 1] = {0};
    char letters[2 * OPTION_COUNT + 3] = "-:"; /* operands come in order, and errors are ours */
    describe_for_getopt(longs, letters);
    *options = (Options){0};
    optind = 0;
    for (size_t previous = OPTION_COUNT;;) {
        const char *word = argv[optind ? optind : 1];
        int code = getopt_long(argc, argv, letters, longs, NULL);
        size_t id = id_of(code);
        if (code == -1)
            break;
        if (code == ':')
            return fail(error, "%s needs an argument", word);
        if (code == '?' || (code >= FIRST_LONG_CODE && !is_spelled_out(word, longs[id].name)))
            return fail_on_option(error, word);
        if (code == OPERAND && previous == OPTION_CHECK)
            options->after_check = optarg;
        /* kubectl users write -o=json. */
        const char *argument = optarg ? optarg + (code < FIRST_LONG_CODE && code != OPERAND &&
                                                  optarg == word + 2 && *optarg == '=')
                                      : "";
        Words *words = code == OPERAND ? &options->operands : &options->given[id];
        VECTOR_PUSH(*words) = argument;
        previous = id;
    }
    while (optind < argc)
        VECTOR_PUSH(options->operands) = argv[optind++];
    return true;
}

void options_free(Options *options) {
    for (size_t id = 0; id < OPTION_COUNT; id++)
        free(options->given[id].items);
    free(options->operands.items);
    free(options->for_kubectl);
    files_free(&options->held);
    arena_free(&options->storage);
}

const char *option_value(const Options *options, OptionId id) {
    const Words *words = &options->given[id];
    return words->count ? words->items[words->count - 1] : NULL;
}

bool option_choice(const Options *options, OptionId id, const char *const *choices, size_t *choice,
                   Error *error) {
    const char *word = option_value(options, id);
    for (size_t i = 0; word && choices[i]; i++) {
        if (strcmp(word, choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    return !word || fail_unknown(error, "value", word, choices) ||
           fail(error, "--%s: %s", option_specs[id].name, error->message);
}

bool option_choices(const Options *options, OptionId id, const char *what,
                    const char *const *choices, unsigned *bits, Error *error) {
    Arena arena = {0};
    Words names = {0};
    bool ok = true;
    for (size_t i = 0; i < options->given[id].count; i++)
        words_split(&names, &arena, options->given[id].items[i], ',');
    for (size_t i = 0; ok && i < names.count; i++) {
        unsigned choice = 0;
        while (choices[choice] && strcmp(choices[choice], names.items[i]) != 0)
            choice++;
        ok = choices[choice] || fail_unknown(error, what, names.items[i], choices);
        *bits |= 1U << choice;
    }
    free((void *)names.items);
    arena_free(&arena);
    return ok;
}

void options_remove_operand(Options *options, const char *operand) {
    Words *operands = &options->operands;
    size_t kept = 0;
    for (size_t i = 0; i < operands->count; i++)
        if (operands->items[i] != operand)
            operands->items[kept++] = operands->items[i];
    operands->count = kept;
}
