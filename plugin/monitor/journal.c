#include "plugin/monitor/journal.h"

#include "src/read/documents.h"
#include "src/write/json.h"

#include <stdio.h>
#include <time.h>

/* Puts the time first among the members of a record that has no newline. */
static void log_record(Text record) {
    char stamp[sizeof "2000-01-01T00:00:00Z"];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    printf("{\"time\":\"%s\",%.*s\n", stamp, TEXT_ARGS(text_from(record, 1)));
    fflush(stdout);
}

/* Another program's complaint need not be UTF-8, as JSON must. */
static void add_as_utf8(Buffer *out, Text text) {
    while (text.size) {
        size_t size = text_character_size(text);
        buffer_add(out, size ? (Text){text.data, size} : text_of("?"));
        text = text_from(text, size ? size : 1);
    }
}

void journal_say(const char *event, const char *check, Text message) {
    Buffer record = {0};
    Buffer clean = {0};
    add_as_utf8(&clean, message);
    json_begin_record(&record);
    json_add_word(&record, "event", event);
    json_add_word(&record, "check", check);
    json_add_string(&record, "message", buffer_text(&clean));
    json_end_record(&record);
    log_record(text_trim(buffer_text(&record)));
    buffer_free(&clean);
    buffer_free(&record);
}

/* Adds a line to `next`, and returns whether neither journal had it. */
static bool remember(const Journal *last, Journal *next, Text line) {
    if (table_get(&next->lines, line))
        return false;
    Text kept = arena_text(&next->arena, line);
    table_put(&next->lines, kept, (void *)kept.data);
    return !table_get(&last->lines, line);
}

void journal_messages(Journal *journal, const char *check, Text err) {
    Journal next = {0};
    while (err.size) {
        Text line = text_trim(text_split(&err, '\n'));
        if (line.size && remember(journal, &next, line))
            journal_say("message", check, line);
    }
    journal_free(journal);
    *journal = next;
}

static Value *parse(Text record, Arena *arena) {
    Value *documents = NULL;
    Error error;
    bool ok = documents_parse(record, "the report", arena, &documents, &error) && documents->count;
    return ok ? documents->items[0] : NULL;
}

/* KIND.GROUP with a star for a name stands for all such objects, and for all that they deploy. */
static bool covers_identity(const Value *gap, const Value *drift) {
    Text name = map_text(gap, "identity");
    Text identity = map_text(drift, "identity");
    Text application = map_text(drift, "application");
    if (!name.size || text_equal(name, identity))
        return true;
    Text type = text_split(&name, '/');
    return text_is(name, "*") &&
           (text_equal(type, text_split(&identity, '/')) ||
            text_equal(text_split(&type, '.'), text_split(&application, '/')));
}

static bool covers_member(const Value *gap, const Value *drift, const char *key) {
    return !map_get(gap, key) || value_equal(map_get(gap, key), map_get(drift, key));
}

static bool is_in_gap(const Value *gaps, const Value *drift) {
    for (size_t i = 0; i < gaps->count; i++)
        if (covers_member(gaps->items[i], drift, "application") &&
            covers_member(gaps->items[i], drift, "cluster") &&
            covers_identity(gaps->items[i], drift))
            return true;
    return false;
}

/* A drift that the round could not look at is still known, or it would be logged anew after every
 * outage of a repository. */
void journal_drifts(Journal *journal, Text out) {
    Journal next = {0};
    Arena scratch = {0};
    Value *gaps = value_new(&scratch, VALUE_LIST);
    while (out.size) {
        Text line = text_split(&out, '\n');
        Text record = text_from(line, strlen("# "));
        if (text_starts(line, "# {\"event\":\"drift\"") && remember(journal, &next, record))
            log_record(record);
        Value *gap =
            text_starts(line, "# {\"event\":\"not-compared\"") ? parse(record, &scratch) : NULL;
        if (gap)
            list_append(&scratch, gaps, gap);
    }
    for (size_t i = 0; i < journal->lines.capacity; i++) {
        const TableEntry *known = &journal->lines.entries[i];
        if (known->value && !table_get(&next.lines, known->key) &&
            is_in_gap(gaps, parse(known->key, &scratch)))
            remember(journal, &next, known->key);
    }
    arena_free(&scratch);
    journal_free(journal);
    *journal = next;
}

void journal_free(Journal *journal) {
    table_free(&journal->lines);
    arena_free(&journal->arena);
}
