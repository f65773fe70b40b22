/* Any bytes through the whole pipeline, in both forms. */
#include "normalizers/crds.h"
#include "normalizers/rules/rules.h"
#include "normalizers/sieve.h"
#include "src/stream/stream.h"
#include "src/tests/oracle.h"
#include "src/write/yaml.h"

typedef struct {
    const Policy *policy;
    Buffer *output;
} Job;

static bool warned;

static void note_warning(const char *message) {
    (void)message;
    warned = true;
}

static bool normalize(void *context, Task *task) {
    const Job *job = context;
    Canon canon;
    canon_open(&canon, job->policy, task->arena, task->object, task->location, task->error);
    if (!canon_normalize(&canon))
        return false;
    buffer_put(task->out, "---\n");
    yaml_write(task->out, canon.root.value);
    return true;
}

static bool collect(void *context, Text result, Error *error) {
    (void)error;
    buffer_add(((Job *)context)->output, result);
    return true;
}

static bool run(const Policy *policy, Sieve sieve, Text text, Buffer *output) {
    Job job = {policy, output};
    Stream stream = {.jobs = 1,
                     .sieve = sieve,
                     .transform = normalize,
                     .deliver = collect,
                     .context = &job,
                     .warn = note_warning};
    Error error;
    return stream_text(&stream, text, &(File){.path = "input"}, &error);
}

static void check_form(const Policy *policy, Text text) {
    Buffer once = {0};
    Buffer sieved = {0};
    Buffer twice = {0};
    warned = false;
    bool ok = run(policy, (Sieve){0}, text, &once);
    require(run(policy, (Sieve){.defers_field_sets = true}, text, &sieved) == ok,
            "deferring hides no error, and adds none");
    if (ok) {
        require_same_text(buffer_text(&once), buffer_text(&sieved), "deferring changes nothing");
        sieved.size = 0;
        require(run(policy, sieve_for(policy, false), text, &sieved), "the sieve adds no error");
        /* The sieve goes by the first `kind`, which a repeat or a merge may yet replace. */
        if (!warned && !text_contains(text, "<<"))
            require_same_text(buffer_text(&once), buffer_text(&sieved),
                              "the sieve changes nothing");
        run(policy, (Sieve){0}, buffer_text(&once), &twice);
        require_same_text(buffer_text(&once), buffer_text(&twice), "normalizing is idempotent");
    }
    buffer_free(&once);
    buffer_free(&sieved);
    buffer_free(&twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Policy policy;
    if (!policy.rules)
        policy = (Policy){.crds = crds_new(NULL), .rules = rules_new()};
    policy.form = size % 4 ? FORM_COMPARE : FORM_APPLY;
    check_form(&policy, (Text){(const char *)data, size});
    return 0;
}
