/* A part of a template is *unsure* if its result depends on something unknown. It is *reached* if
 * it may matter only together with such a thing: it is unsure itself, stands under an unsure
 * condition, or feeds a part that is reached. Both spread until nothing changes. */
#include "plugin/sources/tools/reach.h"

#include "plugin/sources/tools/documents.h"
#include "plugin/sources/tools/template_parts.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_CAUSES = 3 };

/* Each text that tpl may run counts as a define of this name, which tpl includes. */
#define RUN_BY_TPL "what tpl runs"

typedef enum {
    IS_REACHED = 1 << 0,
    IS_GATED = 1 << 1,     /* an unknown decides whether it runs */
    CALLS_MATTER = 1 << 2, /* so does all in the templates that it includes */
    IS_UNSURE = 1 << 3,    /* for a define, a part of it is */
    IS_INCLUDED = 1 << 4,  /* a define that is reached as a whole */
} Mark;

typedef struct {
    Certainty certainty;
    TemplateParts parts;
    unsigned char *marks;  /* for each part */
    Table unsure, reached; /* variables, by their scope and name; defines, by their quoted name */
    Table fields;
    Words causes;
    bool builds_text;  /* for tpl to run, which may then use any value */
    bool has_packages; /* whose templates are not known */
    bool reaches_all, has_news;
    Table defined;
    Arena arena;
} Search;

static bool has_segment(Text word, const char *name) {
    while (word.size)
        if (text_is(text_split(&word, '.'), name))
            return true;
    return false;
}

/* What a report calls the unknown that a word asks for, or NULL. */
static const char *unknown_in(Text word, Certainty certainty) {
    static const char *const random[] = {"uuidv4",  "htpasswd", "bcrypt", "encryptAES",
                                         "shuffle", "now",      "ago",    NULL};
    if (text_is(word, "lookup") || text_is(word, "getHostByName"))
        return "lookup";
    if (text_starts(word, "rand") || text_starts(word, "gen") || text_among(word, random))
        return "what it makes up on each render";
    if (has_segment(word, "IsUpgrade") || has_segment(word, "IsInstall") ||
        text_contains(word, "Release.Revision"))
        return "whether it is an upgrade";
    if (has_segment(word, "Capabilities") && !has_segment(word, "HelmVersion") &&
        !(certainty.knows_version && has_segment(word, "KubeVersion")) &&
        !(certainty.knows_apis && has_segment(word, "APIVersions")))
        return ".Capabilities";
    return !certainty.knows_values && has_segment(word, "Values")
               ? "values that only the cluster knows"
               : NULL;
}

static bool is_string(Text word) {
    return word.size > 1 && strchr("\"`", *word.data);
}

static Text unquoted(Text word) {
    return is_string(word) ? (Text){word.data + 1, word.size - 2} : word;
}

bool reach_starts_in(Text text) {
    TemplateParts parts = {0};
    bool starts = false;
    if (text_contains(text, "{{"))
        template_parts_add(&parts, text);
    for (size_t i = 0; i < parts.count; i++)
        for (Text code = parts.items[i].code, word; (word = template_next_word(&code)).size;)
            starts |= !is_string(word) && unknown_in(word, (Certainty){.knows_values = true});
    free(parts.items);
    return starts;
}

static void mark(Search *search, size_t index, unsigned marks) {
    search->has_news |= (search->marks[index] & marks) != marks;
    search->marks[index] |= marks;
}

static void add_once(Search *search, Table *table, Text key) {
    if (table_get(table, key))
        return;
    table_put(table, arena_text(&search->arena, key), search);
    search->has_news = true;
}

static void mark_block(Search *search, size_t opener, unsigned marks) {
    for (size_t i = opener; i < search->parts.items[opener].end; i++)
        mark(search, i, marks);
}

/* What one action does, as far as it matters here. Its owner frees the lists. */
typedef struct {
    VECTOR(Text) targets; /* the variables that it sets or changes */
    VECTOR(Text) uses;    /* the variables that it reads */
    VECTOR(Text) calls;   /* the templates that it includes */
    const char *unknown;
    bool outlasts_block; /* it changes something that was there before */
    bool changes_values, calls_any, runs_text, is_plain_call;
} Action;

static bool changes_map(Text word) {
    return text_is(word, "set") || text_is(word, "unset") || text_starts(word, "merge") ||
           text_starts(word, "mustMerge");
}

static void read_action(Search *search, const TemplatePart *part, Action *action) {
    Text previous = text_of("");
    for (Text code = part->code, word; (word = template_next_word(&code)).size; previous = word) {
        Text rest = word;
        Text name = text_split(&rest, '.');
        bool is_variable = name.size > 1 && *name.data == '$';
        if (is_variable)
            VECTOR_PUSH(action->uses) =
                arena_format(&search->arena, "%zu%.*s", part->scope, TEXT_ARGS(name));
        if (changes_map(previous) && is_variable)
            VECTOR_PUSH(action->targets) = action->uses.items[action->uses.count - 1];
        action->changes_values |= changes_map(previous) && (!is_variable || rest.size) &&
                                  (*word.data == '.' || *word.data == '$');
        action->outlasts_block |= changes_map(word) || text_is(word, "=");
        while (text_ends(word, "=") && !is_string(word) && action->uses.count)
            VECTOR_PUSH(action->targets) = action->uses.items[--action->uses.count];
        if (text_is(previous, "include") || text_is(previous, "template")) {
            VECTOR_PUSH(action->calls) = unquoted(word);
            action->calls_any |= !is_string(word);
        }
        action->is_plain_call |=
            !previous.size && (text_is(word, "include") || text_is(word, "template"));
        action->runs_text |= text_is(word, "tpl");
        search->builds_text |= is_string(word) && text_contains(word, "{{") &&
                               (text_contains(word, "Values") || text_contains(word, "include") ||
                                text_contains(word, "%"));
        if (!action->unknown && !is_string(word))
            action->unknown = unknown_in(word, search->certainty);
    }
    if (action->runs_text)
        VECTOR_PUSH(action->calls) = text_of(RUN_BY_TPL);
}

static bool has_any(const Table *table, const Text *keys, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (table_get(table, keys[i]))
            return true;
    return false;
}

static bool calls_unsure(const Search *search, const Action *action) {
    for (size_t i = 0; search->has_packages && i < action->calls.count; i++)
        if (!table_get(&search->defined, action->calls.items[i]))
            return true;
    return has_any(&search->unsure, action->calls.items, action->calls.count);
}

/* What is printed beside a made-up word cannot be told from it. */
static void mark_line(Search *search, size_t index) {
    const TemplatePart *parts = search->parts.items;
    for (size_t i = index - 1;
         parts[i].kind != PART_FILE && parts[i].last_line == parts[index].first_line; i--)
        mark(search, i, parts[i].kind == PART_ACTION ? IS_REACHED | CALLS_MATTER : 0);
    for (size_t i = index + 1; i < search->parts.count && parts[i].kind != PART_FILE &&
                               parts[i].first_line == parts[index].last_line;
         i++)
        mark(search, i, parts[i].kind == PART_ACTION ? IS_REACHED | CALLS_MATTER : 0);
}

static void spread_unsure(Search *search, size_t index, const Action *action) {
    const TemplatePart *part = &search->parts.items[index];
    bool is_direct =
        action->unknown || has_any(&search->unsure, action->uses.items, action->uses.count);
    bool is_unsure = is_direct || calls_unsure(search, action);
    if (action->unknown)
        words_add_once(&search->causes, action->unknown);
    if (is_unsure) {
        /* An include that only prints an unsure template leaves the rest of that template alone. */
        bool only_prints = !is_direct && action->is_plain_call && action->calls.count == 1;
        mark(search, index, IS_REACHED | (only_prints ? 0 : CALLS_MATTER));
        mark(search, part->scope, IS_UNSURE);
        if (part->kind == PART_ACTION)
            mark_line(search, index);
    }
    if (is_unsure && (part->kind == PART_BRANCH || part->kind == PART_ELSE))
        mark_block(search, part->kind == PART_ELSE ? part->block : index,
                   IS_REACHED | IS_GATED | CALLS_MATTER);
    if (!is_unsure && !((search->marks[index] & IS_GATED) && action->outlasts_block))
        return;
    for (size_t i = 0; i < action->targets.count; i++)
        add_once(search, &search->unsure, action->targets.items[i]);
    search->has_news |= action->changes_values && search->certainty.knows_values;
    search->certainty.knows_values &= !action->changes_values;
}

static void note_fields(Search *search, Text code) {
    static const char *const objects[] = {"Values", "Chart", "Files", NULL};
    for (Text word; (word = template_next_word(&code)).size;) {
        for (word = unquoted(word); word.size; text_split(&word, '.')) {
            Text rest = word;
            if (text_among(text_split(&rest, '.'), objects)) {
                add_once(search, &search->fields, word);
                break;
            }
        }
    }
}

static void spread_reach(Search *search, size_t index, const Action *action) {
    if (has_any(&search->reached, action->targets.items, action->targets.count) ||
        (action->changes_values && search->fields.count))
        mark(search, index, IS_REACHED | CALLS_MATTER);
    if (!(search->marks[index] & IS_REACHED))
        return;
    note_fields(search, search->parts.items[index].code);
    for (size_t i = 0; i < action->uses.count; i++)
        add_once(search, &search->reached, action->uses.items[i]);
    for (size_t i = 0; (search->marks[index] & CALLS_MATTER) && i < action->calls.count; i++)
        add_once(search, &search->reached, action->calls.items[i]);
    search->reaches_all |= action->calls_any || (action->runs_text && search->builds_text);
}

static Text defined_name(const TemplatePart *part) {
    Text code = part->code;
    template_next_word(&code);
    return unquoted(template_next_word(&code));
}

/* The conditions around a part that is reached decide whether it runs at all. */
static void spread_by_blocks(Search *search, size_t index) {
    const TemplatePart *part = &search->parts.items[index];
    bool closes = part->kind == PART_ELSE || part->kind == PART_END;
    if (part->kind == PART_DEFINE && (search->marks[index] & IS_UNSURE))
        add_once(search, &search->unsure, defined_name(part));
    if (part->kind == PART_DEFINE && !(search->marks[index] & IS_INCLUDED) &&
        table_get(&search->reached, defined_name(part)))
        mark_block(search, index, IS_REACHED | CALLS_MATTER | IS_INCLUDED);
    if (closes && (search->marks[part->block] & IS_REACHED))
        mark(search, index, IS_REACHED | CALLS_MATTER);
    if ((search->marks[index] & IS_REACHED) && search->parts.items[part->block].kind != PART_FILE)
        mark(search, part->block, IS_REACHED | CALLS_MATTER);
}

static void spread(Search *search) {
    size_t count = search->parts.count;
    Action *actions = memory_new(count + 1, sizeof *actions);
    for (size_t i = 0; i < count; i++)
        if (search->parts.items[i].kind == PART_DEFINE)
            add_once(search, &search->defined, defined_name(&search->parts.items[i]));
    bool knew_values = !search->certainty.knows_values;
    do {
        bool reads_again = knew_values != search->certainty.knows_values;
        knew_values = search->certainty.knows_values;
        search->has_news = reads_again;
        for (size_t i = 0; i < count; i++) {
            if (reads_again) {
                actions[i].targets.count = actions[i].uses.count = actions[i].calls.count = 0;
                read_action(search, &search->parts.items[i], &actions[i]);
            }
            spread_unsure(search, i, &actions[i]);
            spread_reach(search, i, &actions[i]);
            spread_by_blocks(search, i);
        }
    } while (search->has_news);
    for (size_t i = 0; i < count; i++) {
        free(actions[i].targets.items);
        free(actions[i].uses.items);
        free(actions[i].calls.items);
    }
    free(actions);
}

static bool is_template(const ToolFiles *files, const char *path, Arena *arena) {
    for (const char *at = path; (at = strstr(at, "/templates/")); at++)
        if (table_get(&files->by_path,
                      arena_format(arena, "%.*s/Chart.yaml", (int)(at - path), path)))
            return true;
    return false;
}

static void add_text_for_tpl(Search *search, Text text) {
    if (text_contains(text, "{{"))
        template_parts_add(&search->parts,
                           arena_format(&search->arena, "{{define \"" RUN_BY_TPL "\"}}%.*s{{end}}",
                                        TEXT_ARGS(text)));
}

static void add_strings_for_tpl(Search *search, const Value *value) {
    add_text_for_tpl(search, value_text(value));
    for (size_t i = 0; i < list_count(value); i++)
        add_strings_for_tpl(search, value->items[i]);
    for (size_t i = 0; i < map_count(value); i++) {
        add_text_for_tpl(search, value->members[i].key);
        add_strings_for_tpl(search, value->members[i].value);
    }
}

static void add_texts_for_tpl(Search *search, const ToolFiles *files, bool reads_files) {
    for (size_t i = 0; i < files->list.count; i++) {
        const ToolFile *file = files->list.items[i];
        Text name = path_name(text_of(file->path));
        if (!text_contains(file->text, "{{") || text_ends(name, ".md") ||
            is_template(files, file->path, &search->arena))
            continue;
        bool is_whole = reads_files && !text_starts(name, "values");
        const Value *documents = is_whole ? NULL : documents_try(&search->arena, file->text);
        if (documents)
            add_strings_for_tpl(search, documents);
        else
            add_text_for_tpl(search, file->text);
    }
}

/* A value that turns a dependency on or off decides about all that is reached in that. */
static void add_switches(Search *search, Text metadata) {
    const Value *documents = documents_try(&search->arena, metadata);
    const Value *list = documents ? map_get(documents->items[0], "dependencies") : NULL;
    for (size_t i = 0; i < list_count(list); i++) {
        for (Text paths = map_text(list->items[i], "condition"); paths.size;) {
            Text path = text_trim(text_split(&paths, ','));
            add_once(search, &search->fields,
                     arena_format(&search->arena, "Values.%.*s", TEXT_ARGS(path)));
        }
    }
    add_once(search, &search->fields, text_of("Values.tags"));
    add_once(search, &search->fields, text_of("Chart.dependencies"));
}

static TemplateReach describe_template(const Search *search, size_t file, Text text, Arena *arena) {
    const TemplatePart *parts = search->parts.items;
    size_t end = parts[file].end;
    size_t line_count = parts[end - 1].last_line + 1;
    bool *is_reached = arena_array(arena, line_count, sizeof *is_reached);
    for (size_t i = file + 1; i < end; i++)
        for (size_t line = parts[i].first_line; line <= parts[i].last_line; line++)
            is_reached[line] |= search->reaches_all || (search->marks[i] & IS_REACHED);
    return (TemplateReach){sha256(text), is_reached, line_count};
}

static const char *describe_causes(const Search *search, Arena *arena) {
    Buffer words = {0};
    for (size_t i = 0; i < search->causes.count && i < MOST_CAUSES; i++)
        buffer_format(&words, "%s%s", i ? ", or on " : "", search->causes.items[i]);
    return words.size ? arena_take(arena, &words).data : NULL;
}

static const Value *list_fields(Search *search, const ToolFiles *files, Arena *arena) {
    Value *fields = value_new(arena, VALUE_MAP);
    for (size_t i = 0; search->causes.count && i < files->list.count; i++) {
        Text name = path_name(text_of(files->list.items[i]->path));
        if (text_is(name, "Chart.yaml") || text_is(name, "requirements.yaml"))
            add_switches(search, files->list.items[i]->text);
    }
    if (search->reaches_all || search->has_packages)
        note_fields(search, text_of("Values Chart Files"));
    for (size_t i = 0; i < search->fields.capacity; i++)
        if (search->fields.entries[i].value)
            map_put(arena, fields, search->fields.entries[i].key, value_new(arena, VALUE_NULL));
    return fields;
}

Reach reach_find(const ToolFiles *files, Certainty certainty, Arena *arena) {
    Search search = {.certainty = certainty};
    TemplateReach *templates = arena_array(arena, files->list.count, sizeof *templates);
    Reach reach = {.templates = templates};
    VECTOR(Text) texts = {0};
    size_t charts = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        const ToolFile *file = files->list.items[i];
        Text path = text_of(file->path);
        charts += text_ends(path, "/Chart.yaml");
        search.has_packages |= text_ends(path, ".tgz");
        if (!is_template(files, file->path, &search.arena))
            continue;
        VECTOR_PUSH(texts) = file->text;
        reach.reads_files |= text_contains(file->text, "Files");
        /* The notes are only printed. */
        template_parts_add(&search.parts, text_ends(path, "/NOTES.txt") ? text_of("") : file->text);
    }
    add_texts_for_tpl(&search, files, reach.reads_files);
    if (search.has_packages)
        VECTOR_PUSH(search.causes) = "what a packaged chart asks of the cluster";
    /* An unknown value may turn a whole dependency on. */
    search.reaches_all = !certainty.knows_values && charts > 1;
    if (search.reaches_all)
        VECTOR_PUSH(search.causes) = unknown_in(text_of("Values"), certainty);
    search.marks = arena_array(&search.arena, search.parts.count + 1, 1);
    spread(&search);
    for (size_t file = 0; reach.template_count < texts.count; file = search.parts.items[file].end) {
        templates[reach.template_count] =
            describe_template(&search, file, texts.items[reach.template_count], arena);
        reach.template_count++;
    }
    reach.cause = describe_causes(&search, arena);
    reach.fields = list_fields(&search, files, arena);
    reach.has_subcharts = charts > 1;
    reach.reaches_files = reach.reads_files && reach_has_field(&reach, "Files", (Strings){0});
    Table *tables[] = {&search.unsure, &search.reached, &search.fields, &search.defined};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i]);
    free(texts.items);
    free(search.parts.items);
    free(search.causes.items);
    arena_free(&search.arena);
    return reach;
}

const TemplateReach *reach_template(const Reach *reach, Text text) {
    Sha256 digest = sha256(text);
    for (size_t i = 0; i < reach->template_count; i++)
        if (strcmp(reach->templates[i].digest.hex, digest.hex) == 0)
            return &reach->templates[i];
    return NULL;
}

/* Whether one path leads to the other. Helm spells the keys of Chart.yaml with capitals. */
static bool overlaps(Text field, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count && field.size; i++) {
        Text name = text_split(&field, '.');
        if (name.size != strlen(keys[i]) || strncasecmp(name.data, keys[i], name.size) != 0)
            return false;
    }
    return true;
}

/* A subchart knows a value by the end of the path that its parent knows it by. */
static bool overlaps_an_end(Text field, Strings keys) {
    for (size_t i = 1; i < keys.count; i++)
        if (overlaps(field, keys.items + i, keys.count - i))
            return true;
    for (text_split(&field, '.'); field.size; text_split(&field, '.'))
        if (overlaps(field, keys.items, keys.count))
            return true;
    return false;
}

bool reach_has_field(const Reach *reach, const char *object, Strings keys) {
    for (size_t i = 0; i < map_count(reach->fields); i++) {
        Text field = reach->fields->members[i].key;
        if (text_is(text_split(&field, '.'), object) &&
            (overlaps(field, keys.items, keys.count) ||
             (reach->has_subcharts && overlaps_an_end(field, keys))))
            return true;
    }
    return false;
}
