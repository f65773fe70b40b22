#include "plugin/cluster/dry_run.h"

#include "plugin/cluster/live.h"
#include "src/process/platform.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/stream/parallel.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { LONGEST_REFUSAL = 600 };

/* One run of kubectl, which goes on past an object that is refused. */
typedef struct {
    const Cluster *cluster;
    DryRun *runs;
    size_t count;
    Buffer out, err;
    bool ran;
    Error error;
} Call;

/* Strict validation makes a field that the server would drop a refusal, and so keeps it as drift.
 */
static void send_one(void *context, size_t index) {
    static const char *const create[] = {
        "create", "--dry-run=server", "--validate=strict", "--filename=-", "--output=json", NULL,
    };
    Call *call = (Call *)context + index;
    Buffer objects = {0};
    for (size_t i = 0; i < call->count; i++) {
        json_write(&objects, call->runs[i].object);
        buffer_char(&objects, '\n');
    }
    Text input = buffer_text(&objects);
    Child kubectl = {.argv = create, .input = &input, .out = &call->out, .err = &call->err};
    int status = 0;
    call->ran = cluster_run(call->cluster, kubectl, &status, &call->error);
    buffer_free(&objects);
}

/* kubectl takes the namespace off an object that can have none. */
static bool match_replies(Call *call, Arena *arena, Error *error) {
    Value *replies = NULL;
    if (!call->ran)
        return fail(error, "cannot ask the server: %s", call->error.message);
    if (!documents_parse(buffer_text(&call->out), KUBECTL_OUTPUT, arena, &replies, error))
        return false;
    Table by_key = {0};
    for (size_t i = 0; i < replies->count; i++)
        table_put(&by_key, live_key(arena, replies->items[i]), replies->items[i]);
    for (DryRun *run = call->runs; run != END_OF(call->runs, call->count); run++) {
        const Value *reply = table_get(&by_key, live_key(arena, run->object));
        Value *unplaced = object_reference(arena, map_text(run->object, "apiVersion"),
                                           map_text(run->object, "kind"), text_of(""),
                                           manifest_name(run->object));
        reply = reply ? reply : table_get(&by_key, live_key(arena, unplaced));
        run->stored = reply ? value_copy(arena, reply) : NULL;
    }
    table_free(&by_key);
    return true;
}

/* What kubectl said, on one line, less its warnings, its log and what it puts before a reason. */
static const char *reason_in(Text complaint, Arena *arena) {
    static const char preamble[] = "\"STDIN\": ";
    Buffer reason = {0};
    while (complaint.size) {
        Text line = text_trim(text_split(&complaint, '\n'));
        const char *at = memmem(line.data, line.size, preamble, strlen(preamble));
        if (!line.size || text_starts(line, "Warning:") || text_contains(line, ".go:"))
            continue;
        buffer_put(&reason, reason.size ? " " : "");
        buffer_add(&reason, text_from(line, at ? (size_t)(at - line.data) + strlen(preamble) : 0));
    }
    buffer_put(&reason, reason.size ? "" : "kubectl gave no reason");
    const char *text = arena_text(arena, text_clip(buffer_text(&reason), LONGEST_REFUSAL)).data;
    buffer_free(&reason);
    return text;
}

static bool make_calls(const DryRunner *runner, Call *calls, size_t count, Arena *arena,
                       Error *error) {
    bool ok = true;
    parallel_for(runner->jobs, count, send_one, calls);
    for (Call *call = calls; call != END_OF(calls, count); call++) {
        ok = ok && match_replies(call, arena, error);
        if (ok && call->count == 1 && !call->runs->stored)
            call->runs->refusal = reason_in(buffer_text(&call->err), arena);
        buffer_free(&call->out);
        buffer_free(&call->err);
    }
    return ok;
}

/* kubectl does not say which object a complaint is about, so each refused one is sent again. */
static bool create(void *context, DryRun *runs, size_t count, Arena *arena, Error *error) {
    DryRunner *runner = context;
    platform_sleep_until(CLOCK_MONOTONIC, runner->next);
    Call all = {.cluster = runner->cluster, .runs = runs, .count = count};
    bool ok = make_calls(runner, &all, 1, arena, error);
    VECTOR(Call) singles = {0};
    for (DryRun *run = runs; ok && run != END_OF(runs, count); run++)
        if (!run->stored && !run->refusal)
            VECTOR_PUSH(singles) = (Call){.cluster = runner->cluster, .runs = run, .count = 1};
    ok = ok && (!singles.count || make_calls(runner, singles.items, singles.count, arena, error));
    free(singles.items);
    clock_gettime(CLOCK_MONOTONIC, &runner->next);
    runner->next.tv_sec++;
    return ok;
}

ApiServer dry_run_server(DryRunner *runner) {
    return (ApiServer){create, runner};
}
