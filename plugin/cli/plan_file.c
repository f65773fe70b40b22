#include "plugin/cli/plan_file.h"

#include "plugin/common/command.h"
#include "plugin/common/repository.h"
#include "src/read/documents.h"
#include "src/write/yaml.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    const Proposal *proposal;
    const Place *side;
    const char *prefix; /* of the names of this side's files, as in `git show` */
    const char *file;
    Arena *arena;
    Error *error;
    Text text; /* of the file, while it is checked */
} Reader;

static Reader reader_of(const Proposal *proposal, const Place *side, Error *error) {
    Arena *arena = proposal->arena;
    const char *prefix =
        side == &proposal->older ? arena_format(arena, "%.12s:", proposal->base).data : "";
    return (Reader){proposal, side,
                    prefix,   arena_format(arena, "%s" PLAN_FILE, prefix).data,
                    arena,    .error = error};
}

/* Puts the place of `value` before the error's message. */
static bool fail_there(const Reader *reader, const Value *value) {
    return fail_at(reader->error, (Location){reader->file, value->line, value->column}, "%s",
                   reader->error->message);
}

/* Only a value knows its place, and a block starts on a later line than its key. */
static bool fail_at_key(const Reader *reader, const Member *member) {
    Location location = {reader->file, member->value->line, member->value->column};
    Text rest = reader->text;
    for (size_t number = 1; rest.size && number <= member->value->line; number++) {
        Text line = text_split(&rest, '\n');
        line = text_split(&line, '#');
        const char *key = memmem(line.data, line.size, member->key.data, member->key.size);
        if (key && memchr(key, ':', line.size - (size_t)(key - line.data)) &&
            (number < member->value->line || (size_t)(key - line.data) + 1 < member->value->column))
            location = (Location){reader->file, number, (size_t)(key - line.data) + 1};
    }
    return fail_at(reader->error, location, "%s", reader->error->message);
}

static bool expect(const Reader *reader, bool holds, const Value *value, const char *key,
                   const char *wanted) {
    return holds ||
           fail_at(
               reader->error, (Location){reader->file, value->line, value->column},
               "`%s` takes %s, not %s%s", key, wanted,
               value->type == VALUE_STRING && !value->count ? "nothing" : value_type_name(value),
               value->type == VALUE_FLOAT || value->type == VALUE_BOOL ? "; put it in quotes" : "");
}

static bool check_keys(const Reader *reader, const Value *map, const char *const *known) {
    for (size_t i = 0; i < map_count(map); i++)
        if (!text_among(map->members[i].key, known))
            return fail_unknown(reader->error, "key", map->members[i].key.data, known) ||
                   fail_at_key(reader, &map->members[i]);
    return true;
}

/* YAML would respell a number such as 1.10, or a word such as `no`, so those need quotes. */
static bool read_word(const Reader *reader, const Value *value, const char *key,
                      const char **word) {
    *word = value->type == VALUE_INT
                ? arena_format(reader->arena, "%lld", (long long)value->integer).data
                : value_text(value).data;
    return expect(reader, **word && (value->type == VALUE_INT || strlen(*word) == value->count),
                  value, key, "a string");
}

/* One word stands for a list of it. */
static bool read_words(const Reader *reader, const Value *value, const char *key, Strings *words) {
    bool is_list = value_is(value, VALUE_LIST);
    size_t count = is_list ? value->count : value != NULL;
    const char **items = arena_array(reader->arena, count, sizeof *items);
    *words = (Strings){items, count};
    for (size_t i = 0; i < count; i++)
        if (!read_word(reader, is_list ? value->items[i] : value, key, &items[i]))
            return false;
    return true;
}

static bool resolve_path(const Reader *reader, const Value *value, const char **path) {
    if (**path == '/')
        return fail(reader->error, "%s: a path starts at the top of the checkout, with no slash",
                    *path) ||
               fail_there(reader, value);
    *path = snapshot_join(reader->arena, "", text_of(*path), reader->error);
    return *path || fail_there(reader, value);
}

static bool read_paths(const Reader *reader, const Value *value, const char *key, Strings *paths) {
    bool ok = read_words(reader, value, key, paths);
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = resolve_path(reader, value, (const char **)&paths->items[i]);
    return ok;
}

static bool read_optional(const Reader *reader, const Value *map, const char *key,
                          const char **word) {
    return !map_get(map, key) || read_word(reader, map_get(map, key), key, word);
}

static bool check_chart_settings(const Reader *reader, const Value *map) {
    bool ok = !map || expect(reader, map->type == VALUE_MAP, map, "set", "a map");
    for (size_t i = 0; ok && i < map_count(map); i++) {
        const Value *value = map->members[i].value;
        ok = expect(reader, value->type < VALUE_LIST && value->type != VALUE_FLOAT, value,
                    map->members[i].key.data, "one value, under a key such as image.tag");
    }
    return ok;
}

static bool read_target(const Reader *reader, const Value *map, PlanTarget *target) {
    static const char *const keys[] = {"name", "path",      "repo",    "values",
                                       "set",  "namespace", "command", NULL};
    const Value *command = map_get(map, "command");
    *target = (PlanTarget){.name = ".", .settings = map_get(map, "set")};
    if (!expect(reader, map->type == VALUE_MAP, map, "targets", "maps such as {path: apps}") ||
        !check_keys(reader, map, keys) || !read_optional(reader, map, "path", &target->path))
        return false;
    if (!target->path)
        return fail(reader->error, "a target needs a `path`") || fail_there(reader, map);
    if (command && (target->settings || map_get(map, "values") || map_get(map, "repo")))
        return fail(reader->error, "a target with a `command` has no `values`, `set` or `repo`") ||
               fail_there(reader, map);
    if (!resolve_path(reader, map_get(map, "path"), &target->path))
        return false;
    if (*target->path)
        target->name = target->path;
    return read_optional(reader, map, "name", &target->name) &&
           read_optional(reader, map, "repo", &target->repository) &&
           read_optional(reader, map, "namespace", &target->namespace) &&
           read_paths(reader, map_get(map, "values"), "values", &target->values) &&
           check_chart_settings(reader, target->settings) &&
           (!command || expect(reader, list_count(command), command, "command",
                               "a list of words, such as [helmfile, template]")) &&
           read_words(reader, command, "command", &target->command);
}

static bool read_targets(const Reader *reader, const Value *list, PlanTargets *targets) {
    if (value_is_set(list) && !expect(reader, list->type == VALUE_LIST, list, "targets", "a list"))
        return false;
    for (size_t i = 0; i < list_count(list); i++) {
        PlanTarget target;
        if (!read_target(reader, list->items[i], &target))
            return false;
        for (size_t j = 0; j < targets->count; j++)
            if (strcmp(targets->items[j].name, target.name) == 0)
                return fail(reader->error, "two targets are called '%s'; give each its own `name`",
                            target.name) ||
                       fail_there(reader, list->items[i]);
        VECTOR_PUSH(*targets) = target;
    }
    return true;
}

static const char *camel_case(Arena *arena, const char *name) {
    Buffer key = {0};
    for (; *name; name++)
        buffer_char(&key, (char)(*name == '-' ? toupper((unsigned char)*++name) : *name));
    return arena_take(arena, &key).data;
}

/* With these a file would choose what is compared, shown, run, contacted or written. */
static bool is_for_the_command_line(OptionId id) {
    static const char *const names[] = {"allow-commands", "base",     "decrypt", "fetch",
                                        "help",           "json-out", "out-dir", "rev",
                                        "show-secrets",   "version",  NULL};
    return text_among(text_of(option_specs[id].name), names);
}

static bool find_option(const Reader *reader, const Member *member, OptionId *found) {
    const char *known[OPTION_COUNT + 2] = {"targets"};
    size_t count = 1;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const char *key = camel_case(reader->arena, option_specs[id].name);
        bool is_taken = id >= FIRST_COMMON_OPTION || (plan_command.options & OPTION_BIT(id));
        if (text_is(member->key, key) && is_for_the_command_line(id))
            return fail(reader->error, "no file can set `%s`; only the command line has --%s", key,
                        option_specs[id].name) ||
                   fail_at_key(reader, member);
        *found = id;
        if (is_taken && text_is(member->key, key))
            return true;
        if (is_taken && !is_for_the_command_line(id))
            known[count++] = key;
    }
    return fail_unknown(reader->error, "key", member->key.data, known) ||
           fail_at_key(reader, member);
}

/* A map stands for a list of NAME=VALUE. */
static bool read_pairs(const Reader *reader, const Member *member, Strings *pairs) {
    const Value *map = member->value;
    const char **items = arena_array(reader->arena, map->count, sizeof *items);
    *pairs = (Strings){items, map->count};
    for (size_t i = 0; i < map->count; i++) {
        const char *name = map->members[i].key.data;
        if (!read_word(reader, map->members[i].value, name, &items[i]))
            return false;
        items[i] = arena_format(reader->arena, "%s=%s", name, items[i]).data;
    }
    return true;
}

/* A path for the file system. Its links are the work tree's, so where they lead is checked. */
static bool place_in_checkout(const Reader *reader, const Value *value, const char **path) {
    const char *written = *path;
    if (!resolve_path(reader, value, path))
        return false;
    *path = arena_format(reader->arena, "%s/%s", reader->proposal->top, *path).data;
    char *real = realpath(*path, NULL);
    bool is_inside = !real || path_within(real, reader->proposal->top);
    free(real);
    return is_inside || fail(reader->error, "%s: leads out of the repository", written) ||
           fail_there(reader, value);
}

/* A values file or a checkout is an input, which each side reads for itself. Any other file says
 * how to compare, and so is held as this side has it. */
static bool resolve_argument(const Reader *reader, OptionId id, const Value *value,
                             const char **word, FileList *held) {
    const char *argument = option_specs[id].argument;
    if (id == OPTION_VALUES)
        return place_in_checkout(reader, value, word);
    if (id == OPTION_REPO && strchr(*word, '=')) {
        const char *folder = strchr(*word, '=') + 1;
        Text url = {*word, (size_t)(folder - *word)};
        bool ok = place_in_checkout(reader, value, &folder);
        *word = ok ? arena_format(reader->arena, "%.*s%s", TEXT_ARGS(url), folder).data : *word;
        return ok;
    }
    if (strcmp(argument, "PATH") != 0 && strcmp(argument, "FILE") != 0)
        return true;
    if (!resolve_path(reader, value, word))
        return false;
    if (!proposal_add_files(reader->proposal, reader->side, *word, reader->prefix, held,
                            reader->error))
        return fail_there(reader, value);
    *word = arena_format(reader->arena, "%s%s", reader->prefix, *word).data;
    return true;
}

static bool read_arguments(const Reader *reader, const Member *member, OptionId id,
                           Strings *arguments, FileList *held) {
    static const char *const flag[] = {""};
    const char *argument = option_specs[id].argument;
    const Value *value = member->value;
    if (!argument) {
        *arguments = (Strings){flag, value_is_true(value)};
        return expect(reader, value->type == VALUE_BOOL, value, member->key.data, "true or false");
    }
    bool ok = value->type == VALUE_MAP && strchr(argument, '=')
                  ? read_pairs(reader, member, arguments)
                  : read_words(reader, value, member->key.data, arguments);
    for (size_t i = 0; ok && i < arguments->count; i++)
        ok = resolve_argument(reader, id, value, (const char **)&arguments->items[i], held);
    return ok;
}

static bool read_options(const Reader *reader, const Value *map, Options *options) {
    for (size_t i = 0; i < map_count(map); i++) {
        OptionId id = 0;
        Strings arguments = {0};
        if (!find_option(reader, &map->members[i], &id) ||
            !read_arguments(reader, &map->members[i], id, &arguments, &options->held))
            return false;
        Words all = {0};
        for (size_t j = 0; j < arguments.count; j++)
            VECTOR_PUSH(all) = arguments.items[j];
        for (size_t j = 0; j < options->given[id].count; j++)
            VECTOR_PUSH(all) = options->given[id].items[j];
        free(options->given[id].items);
        options->given[id] = all;
    }
    return true;
}

bool plan_check_options(const Options *options, Error *error) {
    size_t unused = 0;
    unsigned classes = 0;
    return option_choices(options, OPTION_FAIL_ON, "class", stake_class_names, &classes, error) &&
           option_choice(options, OPTION_OUTPUT, plan_command.formats, &unused, error) &&
           option_choice(options, OPTION_COLOR, color_names, &unused, error) &&
           option_choice(options, OPTION_CHARTS, chart_names, &unused, error) &&
           repository_check_options(options, error);
}

static bool check_rules(const Options *options, Error *error) {
    EngineOptions wanted = {.rule_paths = options->given[OPTION_RULES],
                            .held_files = &options->held,
                            .ignored_fields = options->given[OPTION_IGNORE]};
    if (!wanted.rule_paths.count && !wanted.ignored_fields.count)
        return true;
    Engine *engine = engine_new(NULL, &wanted, error);
    bool ok = engine != NULL;
    if (ok)
        engine_free(engine);
    return ok;
}

bool plan_file_read(PlanFile *file, const Proposal *proposal, const Place *side, Error *error) {
    Reader reader = reader_of(proposal, side, error);
    Text text;
    Value *documents = NULL;
    *file = (PlanFile){0};
    if (!proposal_read(proposal, side, PLAN_FILE, &text, error) ||
        (text.data && !documents_parse(text, reader.file, reader.arena, &documents, error)))
        return false;
    file->exists = text.data != NULL;
    reader.text = text;
    if (!list_count(documents))
        return true;
    Value *map = documents->items[documents->count > 1];
    if (documents->count > 1 || map->type != VALUE_MAP)
        return fail(error, "it takes one map, with keys such as `targets`") ||
               fail_there(&reader, map);
    const Value *targets = map_take(map, "targets");
    Options checked = {0};
    VECTOR_PUSH(checked.given[OPTION_RENDER]) = "";
    file->options = map->count ? map : NULL;
    bool ok = read_options(&reader, map, &checked) &&
              (plan_check_options(&checked, error) || fail_within(error, "%s", reader.file)) &&
              check_rules(&checked, error) && read_targets(&reader, targets, &file->targets);
    options_free(&checked);
    return ok;
}

bool plan_file_apply(const PlanFile *file, const Proposal *proposal, Options *options,
                     Error *error) {
    Reader reader = reader_of(proposal, &proposal->older, error);
    return read_options(&reader, file->options, options);
}

static void write_word(Buffer *out, const char *before, const char *word) {
    buffer_put(out, before);
    yaml_write_inline(
        out, &(Value){.type = VALUE_STRING, .count = (uint32_t)strlen(word), .string = word});
}

static void write_words(Buffer *out, const char *opening, Strings words) {
    for (size_t i = 0; i < words.count; i++)
        write_word(out, i ? ", " : opening, words.items[i]);
    buffer_put(out, words.count ? "]" : "");
}

void plan_file_write_target(Buffer *out, const PlanTarget *target) {
    const char *path = *target->path ? target->path : ".";
    write_word(out, "{path: ", path);
    if (strcmp(target->name, path) != 0)
        write_word(out, ", name: ", target->name);
    if (target->repository)
        write_word(out, ", repo: ", target->repository);
    if (target->namespace)
        write_word(out, ", namespace: ", target->namespace);
    write_words(out, ", values: [", target->values);
    if (target->settings) {
        buffer_put(out, ", set: ");
        yaml_write_inline(out, target->settings);
    }
    write_words(out, ", command: [", target->command);
    buffer_char(out, '}');
}

void plan_file_write_sources(Buffer *out, const EntryPoints *found) {
    for (size_t i = 0; i < found->sources.count; i++) {
        write_word(out, i ? ", " : "repo: {", found->sources.items[i].name);
        write_word(out, ": ", found->sources.items[i].folder);
    }
    buffer_put(out, found->sources.count ? "}\n" : "");
}
