#include "plugin/kubectl/wrapper.h"

#include "plugin/common/diff.h"
#include "plugin/kubectl/plugin.h"
#include "src/match/glob.h"

#include <dirent.h>
#include <stdlib.h>

/* kubectl calls each file [GROUP.]VERSION.Kind.NAMESPACE.NAME. */
static bool holds_only_kubectl_files(const char *path) {
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    bool matches = true;
    for (const struct dirent *entry; matches && (entry = readdir(directory));)
        matches =
            entry->d_name[0] == '.' || glob_constant_matches("?*.?*.*.?*", text_of(entry->d_name));
    closedir(directory);
    return matches;
}

static bool is_side(const char *path, const char *prefix) {
    const char *name = base_name(path);
    if (!text_starts(text_of(name), prefix))
        return false;
    const char *digits = name + strlen(prefix);
    return *digits && !digits[strspn(digits, "0123456789")] && holds_only_kubectl_files(path);
}

static bool is_live(const char *path) {
    return is_side(path, "LIVE-");
}

static bool is_merged(const char *path) {
    return is_side(path, "MERGED-");
}

/* A script between kubectl and us may put words in front of the directories, or swap the two. */
static size_t find_sides(const char *const *argv) {
    for (size_t i = 1; argv[i] && argv[i + 1]; i++) {
        if ((is_live(argv[i]) && is_merged(argv[i + 1])) ||
            (is_merged(argv[i]) && is_live(argv[i + 1])))
            return i;
        if (strcmp(argv[i], "diff") != 0 && plugin_find_command(argv[i]))
            break;
    }
    return 0;
}

/* kubectl silently drops each word of KUBECTL_EXTERNAL_DIFF that holds a dot, a slash or the like,
 * which would leave `--ignore` to swallow the next option. The variable itself still has them. */
static bool recover_words(const char *const *argv, Arena *arena, Words *arguments) {
    Words written = {0};
    words_split(&written, arena, getenv("KUBECTL_EXTERNAL_DIFF"), ' ');
    const char *const *survivor = argv + 3;
    for (size_t i = 1; i < written.count && *survivor; i++)
        survivor += strcmp(written.items[i], *survivor) == 0;
    bool is_ours = written.count && strcmp(written.items[0], argv[0]) == 0 && !*survivor;
    for (size_t i = 1; is_ours && i < written.count; i++)
        VECTOR_PUSH(*arguments) = written.items[i];
    free(written.items);
    return is_ours;
}

bool wrapper_recognize(const char *const *argv, Arena *arena, Words *arguments) {
    size_t at = find_sides(argv);
    if (!at)
        return false;
    bool live_first = is_live(argv[at]);
    VECTOR_PUSH(*arguments) = argv[live_first ? at : at + 1];
    VECTOR_PUSH(*arguments) = argv[live_first ? at + 1 : at];
    words_split(arguments, arena, getenv(WRAPPER_ARGUMENTS), '\n');
    bool recovered = at == 1 && recover_words(argv, arena, arguments);
    for (size_t i = 1; !recovered && argv[i]; i++)
        if (i != at && i != at + 1)
            VECTOR_PUSH(*arguments) = argv[i];
    return true;
}

static bool check_operands(const Words *operands, Error *error) {
    for (size_t i = 2; i < operands->count; i++)
        if (strcmp(operands->items[i], "diff") != 0)
            return fail(error, "KUBECTL_EXTERNAL_DIFF: '%s' is neither an option nor 'diff'",
                        operands->items[i]);
    return true;
}

static Outcome run(Session *session, Error *error) {
    const Words *operands = &session->options->operands;
    FileList live = {0};
    FileList merged = {0};
    Outcome outcome = OUTCOME_ERROR;
    if (check_operands(operands, error) && files_expand_all(&live, operands->items[0], error) &&
        files_expand_all(&merged, operands->items[1], error))
        outcome = diff_run(session,
                           (Comparison){.baseline = {.name = "merged", .files = &merged},
                                        .candidate = {.name = "live", .files = &live},
                                        .may_be_empty = true,
                                        .profile = PROFILE_SERVER_PAIR},
                           error);
    files_free(&live);
    files_free(&merged);
    return outcome;
}

const Command wrapper_command = {
    .name = "diff",
    .usage = "LIVE MERGED [OPTION...]",
    .details = "As the program that KUBECTL_EXTERNAL_DIFF names, reports what kubectl apply would\n"
               "change.\n",
    .options = WRAPPER_OPTIONS | OPTION_BIT(OPTION_STRICT),
    .run = run,
};
