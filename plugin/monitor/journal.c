#include "plugin/monitor/journal.h"

#include "src/read/documents.h"
#include "src/write/json.h"

#include <stdio.h>
#include <time.h>

enum { MOST_UNSEEN_SERIES = 1000 };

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
static bool remember(const Journal *last, Journal *next, Text line, Text series) {
    if (table_get(&next->lines, line))
        return false;
    table_put(&next->lines, arena_text(&next->arena, line),
              (void *)arena_text(&next->arena, series).data);
    return !table_get(&last->lines, line);
}

void journal_messages(Journal *journal, const char *check, Text err) {
    Journal next = {0};
    while (err.size) {
        Text line = text_trim(text_split(&err, '\n'));
        if (line.size && remember(journal, &next, line, text_of("")))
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

/* Adds a series to those on the page, and returns whether it is new there. */
static bool show(Table *shown, Text series) {
    while (series.size && series.data[series.size - 1] != '}')
        series.size--;
    bool is_new = !table_get(shown, series);
    table_put(shown, series, shown);
    return is_new;
}

/* A drift that the round could not look at is still known. Otherwise each outage of a repository
 * would resolve its alert, and have it logged anew. */
static Buffer keep_unseen(const Journal *last, Journal *next, const Value *gaps, Table *shown) {
    Buffer unseen = {0};
    Arena scratch = {0};
    size_t most = shown->count + MOST_UNSEEN_SERIES;
    for (size_t i = 0; i < last->lines.capacity; i++) {
        const TableEntry *known = &last->lines.entries[i];
        if (!known->value || table_get(&next->lines, known->key) ||
            !is_in_gap(gaps, parse(known->key, &scratch)))
            continue;
        Text series = text_of(known->value);
        remember(last, next, known->key, series);
        if (shown->count < most && show(shown, series))
            buffer_format(&unseen, "%s\n", series.data);
    }
    arena_free(&scratch);
    return unseen;
}

Buffer journal_drifts(Journal *journal, Text out) {
    Journal next = {0};
    Arena scratch = {0};
    Table shown = {0};
    Value *gaps = value_new(&scratch, VALUE_LIST);
    for (Text series = text_of(""); out.size;) {
        Text line = text_split(&out, '\n');
        Text record = text_from(line, strlen("# "));
        if (!text_starts(line, "#")) {
            series = line;
            show(&shown, series);
        }
        if (text_starts(line, "# {\"event\":\"drift\"") && remember(journal, &next, record, series))
            log_record(record);
        Value *gap =
            text_starts(line, "# {\"event\":\"not-compared\"") ? parse(record, &scratch) : NULL;
        if (gap)
            list_append(&scratch, gaps, gap);
    }
    Buffer unseen = keep_unseen(journal, &next, gaps, &shown);
    table_free(&shown);
    arena_free(&scratch);
    journal_free(journal);
    *journal = next;
    return unseen;
}

void journal_free(Journal *journal) {
    table_free(&journal->lines);
    arena_free(&journal->arena);
}
