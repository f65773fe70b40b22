#include "plugin/sources/tools/pin_guesses.h"

#include "plugin/sources/tools/chart_package.h"
#include "src/read/manifest.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#define VALUES ".Values."
#define TEMPLATES "/templates/"

/* What speaks for a key: a word that it shares with the value's name or the object's, and a mention
 * within some lines of that name or of a function that makes things up. */
enum { FOR_NAME_WORD = 3, FOR_OBJECT_WORD = 1, FOR_NAME_NEARBY = 3, FOR_FUNCTION_NEARBY = 2 };
enum { NEARBY_LINES = 2, LEAST_SCORE = 3, MOST_NESTED = 3 };

typedef struct {
    Text key;
    size_t score;
} Guess;

typedef struct {
    Arena *arena;
    Text name, object_name;
    const Value *defaults; /* of the chart that is being read */
    VECTOR(Guess) guesses;
} Ranking;

static void add_unpacked(PinGuesser *guesser, const char *path, Text text, unsigned nesting) {
    Text tar = {0};
    Error unused;
    if (!text_ends(text_of(path), ".tgz"))
        tool_files_put(&guesser->files, path, text);
    else if (nesting < MOST_NESTED &&
             package_unzip(guesser->job->run->workspace, text, &tar, &unused))
        for (Text name; package_next_file(&tar, &name, &text);)
            add_unpacked(guesser,
                         arena_format(guesser->job->arena, "%s/%.*s", path, TEXT_ARGS(name)).data,
                         text, nesting + 1);
}

/* Takes the next word off a name such as `admin-password`, `ADMIN_PASSWORD` or `adminPassword`. */
static Text next_word(Text *rest) {
    while (rest->size && !isalnum((unsigned char)*rest->data))
        *rest = text_from(*rest, 1);
    Text word = {rest->data, rest->size > 0};
    while (word.size < rest->size && isalnum((unsigned char)word.data[word.size]) &&
           !(isupper((unsigned char)word.data[word.size]) &&
             islower((unsigned char)word.data[word.size - 1])))
        word.size++;
    *rest = text_from(*rest, word.size);
    return word;
}

static bool has_word(Text name, Text word) {
    for (Text own; (own = next_word(&name)).size;)
        if (own.size == word.size && strncasecmp(own.data, word.data, word.size) == 0)
            return true;
    return false;
}

static bool is_blank(const Value *value) {
    return !value || value->type == VALUE_NULL ||
           (value->type == VALUE_STRING && !value_text(value).size);
}

/* A chart makes up only what is not set. A key that names an existing Secret gives no value. Each
 * word that the names lack counts against a key, and a global one may reach other charts too. */
static void add_guess(Ranking *ranking, Text key, size_t score) {
    size_t strangers = 0;
    key = arena_text(ranking->arena, key);
    if (!is_blank(map_dig(ranking->defaults, key.data)) || has_word(key, text_of("existing")))
        return;
    for (Text word, rest = key; (word = next_word(&rest)).size;)
        if (has_word(ranking->name, word))
            score += FOR_NAME_WORD;
        else if (has_word(ranking->object_name, word))
            score += FOR_OBJECT_WORD;
        else
            strangers++;
    bool comes_last = strangers > score || text_starts(key, "global.");
    if (score >= LEAST_SCORE)
        VECTOR_PUSH(ranking->guesses) = (Guess){key, comes_last ? 0 : score - strangers};
}

static size_t key_size(Text text) {
    size_t size = 0;
    while (size < text.size && (isalnum((unsigned char)text.data[size]) || text.data[size] == '_' ||
                                text.data[size] == '.'))
        size++;
    return size;
}

/* A chart may hand a helper the key as a string, so that no template mentions it. */
static void guess_from_defaults(Ranking *ranking, const Value *map, const char *prefix) {
    for (size_t i = 0; i < map_count(map); i++) {
        const Member *member = &map->members[i];
        if (key_size(member->key) < member->key.size || text_contains(member->key, "."))
            continue;
        Text key = arena_format(ranking->arena, "%s%.*s", prefix, TEXT_ARGS(member->key));
        if (is_blank(member->value))
            add_guess(ranking, key, 0);
        else if (map_count(member->value))
            guess_from_defaults(ranking, member->value,
                                arena_format(ranking->arena, "%s.", key.data).data);
    }
}

static Text lines_around(Text text, size_t at) {
    size_t start = at;
    size_t end = at;
    for (size_t lines = 0; start && (lines += text.data[start - 1] == '\n') <= NEARBY_LINES;)
        start--;
    for (size_t lines = 0; end < text.size && (lines += text.data[end] == '\n') <= NEARBY_LINES;)
        end++;
    return (Text){text.data + start, end - start};
}

static void guess_from_template(Ranking *ranking, Text text) {
    const char *written = arena_format(ranking->arena, " %.*s:", TEXT_ARGS(ranking->name)).data;
    Text rest = text;
    for (const char *at = NULL;
         rest.size && (at = memmem(rest.data, rest.size, VALUES, strlen(VALUES)));) {
        Text nearby = lines_around(text, (size_t)(at - text.data));
        bool makes_up = text_contains(nearby, "rand") || text_contains(nearby, "uuidv4");
        rest = text_from(text, (size_t)(at - text.data) + strlen(VALUES));
        add_guess(ranking, (Text){rest.data, key_size(rest)},
                  (text_contains(nearby, written) ? FOR_NAME_NEARBY : 0U) +
                      (makes_up ? FOR_FUNCTION_NEARBY : 0U));
    }
}

static void guess_from_chart(Ranking *ranking, const ToolFiles *files, Text folder) {
    Arena *arena = ranking->arena;
    const ToolFile *values =
        table_get(&files->by_path, arena_format(arena, "%.*s/values.yaml", TEXT_ARGS(folder)));
    const Value *documents = values ? documents_try(arena, values->text) : NULL;
    const char *templates = arena_format(arena, "%.*s" TEMPLATES, TEXT_ARGS(folder)).data;
    ranking->defaults = documents ? documents->items[0] : NULL;
    for (size_t i = 0; i < files->list.count; i++)
        if (text_starts(text_of(files->list.items[i]->path), templates))
            guess_from_template(ranking, files->list.items[i]->text);
    guess_from_defaults(ranking, ranking->defaults, "");
}

/* Helm calls a subchart's template PARENT/charts/ALIAS/templates/FILE, and keeps its values under
 * ALIAS. */
static Text full_key(Arena *arena, Text charts, Text key) {
    Buffer out = {0};
    text_split(&charts, '/');
    while (!text_starts(key, "global.") && text_is(text_split(&charts, '/'), "charts"))
        buffer_format(&out, "%s.", arena_text(arena, text_split(&charts, '/')).data);
    buffer_add(&out, key);
    return arena_take(arena, &out);
}

/* Takes every guess of the best key out of the ranking. */
static Text take_best(Ranking *ranking) {
    Guess best = ranking->guesses.items[0];
    size_t kept = 0;
    for (size_t i = 0; i < ranking->guesses.count; i++)
        best = ranking->guesses.items[i].score > best.score ? ranking->guesses.items[i] : best;
    for (size_t i = 0; i < ranking->guesses.count; i++)
        if (!text_equal(ranking->guesses.items[i].key, best.key))
            ranking->guesses.items[kept++] = ranking->guesses.items[i];
    ranking->guesses.count = kept;
    return best.key;
}

/* A subchart's folder need not have its name, so each chart that has such a template is read. */
Value *pin_guesses(PinGuesser *guesser, const Document *document, Text name) {
    Arena *arena = guesser->job->arena;
    Value *keys = value_new(arena, VALUE_LIST);
    const char *template = strstr(document->template, TEMPLATES);
    if (!template)
        return keys;
    if (!guesser->files.list.count)
        for (size_t i = 0; i < guesser->given->list.count; i++)
            add_unpacked(guesser, guesser->given->list.items[i]->path,
                         guesser->given->list.items[i]->text, 0);
    Ranking ranking = {arena, name, .object_name = manifest_name(document->object)};
    for (size_t i = 0; i < guesser->files.list.count; i++) {
        Text path = text_of(guesser->files.list.items[i]->path);
        if (text_ends(path, template))
            guess_from_chart(&ranking, &guesser->files,
                             (Text){path.data, path.size - strlen(template)});
    }
    Text charts = {document->template, (size_t)(template - document->template)};
    while (ranking.guesses.count && keys->count < MOST_PIN_GUESSES)
        list_append(arena, keys,
                    value_new_borrowed(arena, full_key(arena, charts, take_best(&ranking))));
    free(ranking.guesses.items);
    return keys;
}
