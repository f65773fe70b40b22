#include "normalizers/compare/queue.h"

#include "normalizers/compare/application.h"
#include "normalizers/compare/inspect.h"
#include "src/stream/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Enough work that starting threads costs nothing, and little enough that memory stays flat. */
enum { ROUND_BYTES = 4 * 1024 * 1024, BYTES_FOR_A_THREAD = 32 * 1024 };

/* What one thread works with. */
typedef struct {
    Inspector inspector;
    Report findings;
    Error error;
    const Inspection *failed;
} Worker;

struct InspectionQueue {
    const Comparison *comparison;
    const Policy *policy;
    Report *report;
    ArgoRules argo_rules;
    VECTOR(Inspection) waiting;
    size_t added;
    size_t bytes; /* of the waiting objects */
    Arena copies; /* of those that were borrowed */
    atomic_size_t next;
    VECTOR(Worker *) workers;
};

InspectionQueue *queue_new(const Comparison *comparison, const Policy *policy, Report *report) {
    InspectionQueue *queue = memory_new(1, sizeof *queue);
    queue->comparison = comparison;
    queue->policy = policy;
    queue->report = report;
    queue->argo_rules.base = policy->rules;
    return queue;
}

void queue_free(InspectionQueue *queue) {
    for (size_t i = 0; i < queue->workers.count; i++) {
        Worker *worker = queue->workers.items[i];
        report_free(&worker->findings);
        arena_free(&worker->inspector.scratch);
        free(worker);
    }
    free((void *)queue->workers.items);
    free(queue->waiting.items);
    argo_rules_free(&queue->argo_rules);
    arena_free(&queue->copies);
    free(queue);
}

static void add_worker(InspectionQueue *queue) {
    Worker *worker = VECTOR_PUSH(queue->workers) = memory_new(1, sizeof *worker);
    worker->findings.against_live = queue->report->against_live;
    worker->findings.is_repository = queue->report->is_repository;
    worker->inspector =
        (Inspector){queue->comparison, *queue->policy, &worker->findings, &worker->error, {0}};
}

static void work(void *context, size_t index) {
    InspectionQueue *queue = context;
    Worker *worker = queue->workers.items[index];
    while (!worker->failed) {
        size_t next = queue->next++;
        if (next >= queue->waiting.count)
            return;
        if (!inspect(&worker->inspector, &queue->waiting.items[next]))
            worker->failed = &queue->waiting.items[next];
    }
}

static bool run_round(InspectionQueue *queue, Error *error) {
    size_t threads = queue->bytes / BYTES_FOR_A_THREAD;
    threads = threads < queue->comparison->stream.jobs ? threads : queue->comparison->stream.jobs;
    while (queue->workers.count < (threads ? threads : 1))
        add_worker(queue);
    queue->next = 0;
    parallel_for(queue->workers.count, queue->workers.count, work, queue);
    const Worker *first = NULL;
    for (size_t i = 0; i < queue->workers.count; i++) {
        const Worker *worker = queue->workers.items[i];
        if (worker->failed && (!first || worker->failed < first->failed))
            first = worker;
    }
    if (first)
        *error = first->error;
    queue->waiting.count = queue->bytes = 0;
    arena_reset(&queue->copies);
    return !first;
}

bool queue_add(InspectionQueue *queue, const ObjectRecord *baseline, const ObjectRecord *candidate,
               bool is_borrowed, Error *error) {
    if (baseline && candidate &&
        inspect_is_needless(queue->comparison, queue->policy, baseline, candidate)) {
        queue->report->in_sync++;
        return true;
    }
    Inspection inspection = {baseline,
                             is_borrowed ? record_keep(&queue->copies, candidate, true) : candidate,
                             queue->added++, queue->policy->rules};
    if (baseline && candidate && candidate->is_live &&
        !argo_rules_find(&queue->argo_rules, baseline->file->origin, &inspection.rules, error))
        return false;
    VECTOR_PUSH(queue->waiting) = inspection;
    queue->bytes +=
        (baseline ? baseline->packed.size : 0) + (candidate ? candidate->packed.size : 0);
    return queue->bytes < ROUND_BYTES || run_round(queue, error);
}

bool queue_finish(InspectionQueue *queue, Error *error) {
    if (!run_round(queue, error))
        return false;
    for (size_t i = 0; i < queue->workers.count; i++)
        report_absorb(queue->report, &queue->workers.items[i]->findings);
    return true;
}
