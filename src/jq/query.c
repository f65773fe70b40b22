#include "src/jq/query.h"

#include "src/base/host.h"
#include "src/base/table.h"
#include "src/jq/bridge.h"
#include "src/jq/watchdog.h"
#include "src/read/manifest.h"

#include <jq.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
    Text expression;
    const char *name;
    JqDialect dialect;
    Buffer
        warning; /* of the failures so far the first in byte order, which no thread count changes */
} Query;

/* What a set of expressions shares with those that descend from it. */
typedef struct {
    Arena arena;
    Table programs;       /* each jq_state, by the text of its program */
    pthread_mutex_t lock; /* held to touch a program, or any value that came out of one */
    Watchdog *watchdog;
} Shared;

struct Queries {
    VECTOR(Query) list;
    size_t compiled; /* how many of them `jq` holds */
    jq_state *jq;
    Shared *shared, own; /* `own` is in use only if there is no base */
};

/* An expression sees the object and nothing else, or a hash would depend on where it was taken. */
static const char *const forbidden[] = {
    "input",      "inputs",     "input_filename", "input_line_number",
    "halt",       "halt_error", "halt_error(f)",  "debug",
    "stderr",     "now",        "localtime",      "strflocaltime(f)",
    "modulemeta",
};

Queries *queries_new(Queries *base) {
    Queries *queries = memory_new(1, sizeof *queries);
    queries->shared = base ? base->shared : &queries->own;
    pthread_mutex_init(&queries->own.lock, NULL);
    return queries;
}

void queries_free(Queries *queries) {
    Shared *own = &queries->own;
    watchdog_free(own->watchdog);
    for (size_t i = 0; i < own->programs.capacity; i++)
        jq_teardown(&(jq_state *){own->programs.entries[i].value});
    table_free(&own->programs);
    arena_free(&own->arena);
    pthread_mutex_destroy(&own->lock);
    for (size_t i = 0; i < queries->list.count; i++)
        buffer_free(&queries->list.items[i].warning);
    free(queries->list.items);
    free(queries);
}

size_t queries_add(Queries *queries, Text expression, const char *name, JqDialect dialect) {
    VECTOR_PUSH(queries->list) =
        (Query){.expression = expression, .name = name, .dialect = dialect};
    return queries->list.count - 1;
}

/* gojq refuses to delete a slice of a string. */
#define DELETABLE                                                                                  \
    ". as $object | path(%s) | if (.[-1] | type) == \"object\" and "                               \
    "(. as $path | $object | getpath($path) | type) == \"string\" "                                \
    "then error(\"a part of a string cannot be deleted\") else . end"

static void write_dialect(Buffer *out, const Query *list, size_t count, JqDialect dialect) {
    buffer_put(out, jq_dialect_definitions(dialect));
    for (size_t i = 0; i < count; i++) {
        if (list[i].dialect != dialect)
            continue;
        Buffer expression = {0};
        jq_dialect_rewrite(&expression, list[i].expression, dialect);
        buffer_format(out, "def _query%zu: ", i);
        buffer_format(out, dialect == JQ_STRICT ? DELETABLE "; " : "path(%s); ",
                      buffer_string(&expression));
        buffer_free(&expression);
    }
}

/* The program's input is [number, object]. No expression stands first, where `import` could. */
static void write_program(Buffer *out, const Query *list, size_t count) {
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        buffer_format(out, "def %s: error(\"`%s` is not available\"); ", forbidden[i],
                      forbidden[i]);
    buffer_put(out, "{} as $ENV | ");
    write_dialect(out, list, count, JQ_LENIENT);
    write_dialect(out, list, count, JQ_STRICT);
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "if .[0] == %zu then .[1] | _query%zu else ", i, i);
    buffer_put(out, "empty");
    for (size_t i = 0; i < count; i++)
        buffer_put(out, " end");
}

/* Keeps jq's first complaint, less the parts that speak of our program or of a shell. */
static void note_complaint(void *context, jv message) {
    Error *complaint = context;
    if (!complaint->message[0] && jv_get_kind(message) == JV_KIND_STRING) {
        const char *cause = jv_string_value(message);
        if (text_starts(text_of(cause), "jq: error: "))
            cause += strlen("jq: error: ");
        const char *end = strstr(cause, " (Unix shell");
        end = end ? end : strstr(cause, " at <top-level>");
        fail(complaint, "%.*s", (int)(end ? (size_t)(end - cause) : strlen(cause)), cause);
    }
    jv_free(message);
}

static void on_no_memory(void *context) {
    (void)context;
    memory_exhausted();
}

static jq_state *compile_text(const char *program, Error *complaint) {
    jq_state *jq = jq_init();
    if (!jq)
        memory_exhausted();
    complaint->message[0] = '\0';
    jq_set_nomem_handler(jq, on_no_memory, NULL);
    jq_set_attr(jq, jv_string("JQ_LIBRARY_PATH"), jv_array());
    jq_set_error_cb(jq, note_complaint, complaint);
    host_hide_home(true); /* or libjq would read ~/.jq into the program */
    bool compiled = jq_compile(jq, program);
    host_hide_home(false);
    jq_set_error_cb(jq, NULL, NULL);
    if (!compiled)
        jq_teardown(&jq);
    return jq;
}

/* The result belongs to `shared`. */
static jq_state *compile(Shared *shared, const Query *list, size_t count, Error *complaint) {
    Buffer program = {0};
    write_program(&program, list, count);
    jq_state *jq = table_get(&shared->programs, buffer_text(&program));
    if (!jq && (jq = compile_text(buffer_string(&program), complaint)))
        table_put(&shared->programs, arena_text(&shared->arena, buffer_text(&program)), jq);
    buffer_free(&program);
    return jq;
}

/* Finds the expression that broke the program. If none does alone, the last takes the blame. */
static bool blame(const Queries *queries, Error *complaint, Error *error) {
    const Query *culprit = &queries->list.items[queries->compiled];
    for (; culprit < &queries->list.items[queries->list.count - 1]; culprit++) {
        Error own;
        if (!compile(queries->shared, culprit, 1, &own)) {
            *complaint = own;
            break;
        }
    }
    return fail(error, "%s does not compile: %s", culprit->name, complaint->message);
}

static bool check_form(const Query *query, Error *error) {
    Buffer unused = {0};
    const char *problem = jq_dialect_rewrite(&unused, query->expression, query->dialect);
    buffer_free(&unused);
    return !problem || fail(error, "%s does not compile: %s", query->name, problem);
}

bool queries_compile(Queries *queries, Error *error) {
    if (queries->compiled == queries->list.count)
        return true;
    for (size_t i = queries->compiled; i < queries->list.count; i++)
        if (!check_form(&queries->list.items[i], error))
            return false;
    Error complaint;
    jq_state *jq = compile(queries->shared, queries->list.items, queries->list.count, &complaint);
    if (!jq)
        return blame(queries, &complaint, error);
    queries->jq = jq;
    queries->compiled = queries->list.count;
    if (!queries->shared->watchdog)
        queries->shared->watchdog = watchdog_new();
    return true;
}

static void halt(void *jq) {
    jq_halt(jq, jv_invalid(), jv_invalid());
}

/* Returns the paths, or an invalid value with jq's message. Consumes `input`. */
static jv collect_paths(Queries *queries, const Query *query, jv input, const char **breach) {
    jq_start(queries->jq, input, 0);
    watchdog_begin(queries->shared->watchdog, (WatchedJob){query->name, halt, queries->jq});
    jv paths = jv_array();
    jv result = jq_next(queries->jq);
    for (; jv_is_valid(result); result = jq_next(queries->jq))
        paths = jv_array_append(paths, result);
    *breach = watchdog_end(queries->shared->watchdog);

    bool failed = jv_invalid_has_msg(jv_copy(result));
    jv_free(failed ? paths : result);
    return failed ? result : paths;
}

/* Consumes `message`. Expressions often iterate over a list that may be absent, so that gets no
 * warning. */
static void note_failure(Query *query, jv message, const Value *object, bool confidential) {
    if (jv_get_kind(message) != JV_KIND_STRING)
        message = jv_dump_string(message, 0);
    const char *cause = jv_string_value(message);
    Buffer warning = {0};
    buffer_format(&warning, "warning: %s is skipped where it fails, as on ", query->name);
    size_t start = warning.size;
    manifest_write_identity(&warning, object);
    if (confidential) /* a line that is indented too far joins the name */
        warning.size = start + strcspn(buffer_string(&warning) + start, " :=");
    buffer_format(&warning, ": %s",
                  confidential ? "jq's message is left out, since it may quote a secret" : cause);
    if (!text_starts(text_of(cause), "Cannot iterate over null") &&
        (!query->warning.size ||
         text_compare(buffer_text(&warning), buffer_text(&query->warning)) < 0)) {
        query->warning.size = 0;
        buffer_add(&query->warning, buffer_text(&warning));
    }
    buffer_free(&warning);
    jv_free(message);
}

void queries_warn(Queries *queries, void (*warn)(const char *message)) {
    pthread_mutex_lock(&queries->shared->lock);
    for (size_t i = 0; i < queries->list.count; i++) {
        Buffer *warning = &queries->list.items[i].warning;
        if (warning->size)
            warn(buffer_string(warning));
        warning->size = 0;
    }
    pthread_mutex_unlock(&queries->shared->lock);
}

bool queries_visit(Queries *queries, size_t number, const Site *root, bool confidential,
                   PathVisitor visitor, Error *error) {
    Query *query = &queries->list.items[number];
    jv input = JV_ARRAY(jv_number((double)number), jq_bridge_copy(root->value));
    const char *breach = NULL;
    bool succeeded = true;

    pthread_mutex_lock(&queries->shared->lock);
    jv paths = collect_paths(queries, query, input, &breach);
    if (breach)
        succeeded = fail(error, "%s %s", query->name, breach);
    else if (jv_is_valid(paths))
        jq_bridge_visit(paths, root, visitor);
    else
        note_failure(query, jv_invalid_get_msg(jv_copy(paths)), root->value, confidential);
    jv_free(paths);
    pthread_mutex_unlock(&queries->shared->lock);
    return succeeded;
}
