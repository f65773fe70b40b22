/* Two spellings of one selection that get different lines only leave a stale file behind. Two
 * selections with one line would delete each other's files. So an unknown word always counts. */
#include "plugin/kubectl/selection.h"

#include "plugin/cluster/kubeconfig.h"
#include "plugin/kubectl/words.h"
#include "src/base/escape.h"

#include <stdlib.h>

enum { CLUSTER_DIGITS = 8 };

typedef struct {
    Arena *arena;
    Words operands, flags;
    const char *namespace;
    bool all_namespaces, reads_files;
} Selection;

/* The value of -x VALUE, -xVALUE, --name VALUE or --name=VALUE; or NULL for any other word. */
static const char *take_value(const char *const **words, const char *name, char letter) {
    const char *word = **words;
    const char *attached = NULL;
    if (word_is_option(word, name))
        attached = word + 2 + strlen(name);
    else if (letter && word[0] == '-' && word[1] == letter)
        attached = word + 2;
    if (!attached || *attached || !(*words)[1])
        return attached ? attached + (*attached == '=') : NULL;
    return *++*words;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_sorted(Buffer *out, Words *words, const char *separator) {
    if (words->count)
        qsort(words->items, words->count, sizeof *words->items, by_text);
    for (size_t i = 0; i < words->count; i++) {
        buffer_put(out, i ? separator : " ");
        escape_line(out, text_of(words->items[i]));
    }
}

static void read_word(Selection *selection, const char *const **words) {
    const char *word = **words;
    const char *namespace = take_value(words, "namespace", 'n');
    const char *labels = take_value(words, "selector", 'l');
    const char *fields = take_value(words, "field-selector", 0);
    Text letters = text_from(text_of(word), strspn(word, "-AR"));
    selection->reads_files |=
        word_is_option(word, "filename") || word_is_option(word, "kustomize") ||
        (word[0] == '-' && word[1] != '-' && letters.size && strchr("fk", letters.data[0]));
    if (namespace)
        selection->namespace = namespace;
    else if (labels || fields)
        VECTOR_PUSH(selection->flags) =
            arena_format(selection->arena, "%s=%s", labels ? "--selector" : "--field-selector",
                         labels ? labels : fields)
                .data;
    else if (text_among(text_of(word), (const char *[]){"-A", "--all-namespaces", NULL}))
        selection->all_namespaces = true;
    else
        VECTOR_PUSH(selection->operands) = word;
}

/* The kinds come first, and their order does not matter. Nor does that of the names. */
static void write_operands(Buffer *out, Selection *selection) {
    Words names = selection->operands;
    if (names.count && !strchr(names.items[0], '/')) {
        Words kinds = {0};
        words_split(&kinds, selection->arena, names.items[0], ',');
        write_sorted(out, &kinds, ",");
        free(kinds.items);
        names = (Words){.items = names.items + 1, .count = names.count - 1};
    }
    write_sorted(out, &names, " ");
}

static void write_selection(Buffer *out, Selection *selection, const KubeContext *context) {
    buffer_put(out, "kubectl canon get");
    write_operands(out, selection);
    for (size_t i = 0; i < selection->flags.count; i++) {
        buffer_char(out, ' ');
        escape_line(out, text_of(selection->flags.items[i]));
    }
    bool names_one = selection->namespace && *selection->namespace;
    buffer_put(out, selection->all_namespaces ? " --all-namespaces" : " --namespace=");
    if (!selection->all_namespaces)
        escape_line(out, text_of(names_one ? selection->namespace : context->namespace));
}

bool selection_describe(Cluster *cluster, const char *const *words, bool with_secrets,
                        OutDirOptions *options, Error *error) {
    KubeContext context;
    if (!kubeconfig_current(cluster, &context, error))
        return false;
    Selection selection = {.arena = &cluster->arena};
    Words rest = {0};
    words_take_connection(words, NULL, &rest);
    VECTOR_PUSH(rest) = NULL;
    for (const char *const *word = rest.items; *word; word++)
        read_word(&selection, &word);

    Buffer line = {0};
    write_selection(&line, &selection, &context);
    buffer_format(&line, "%s, in cluster %.*s", with_secrets ? " --show-secrets" : "",
                  CLUSTER_DIGITS, hash_text(text_of(context.server)).hex);
    options->selection = arena_text(&cluster->arena, buffer_text(&line)).data;
    options->keeps_files = selection.reads_files;
    buffer_free(&line);
    free(rest.items);
    free(selection.operands.items);
    free(selection.flags.items);
    return true;
}
