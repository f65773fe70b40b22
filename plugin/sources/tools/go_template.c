#include "plugin/sources/tools/go_template.h"

#include "src/read/documents.h"
#include "src/scalar/base64.h"
#include "src/write/json.h"

#include <stdlib.h>

#define CHART "set"
#define FILE_PREFIX "templates/_text-"

/* Base64 keeps Helm from touching the results, in which it would blank out "<no value>". A call has
 * the numbers of its file and its parameters, and then its text if that is secret and has no file.
 */
static const char main_template[] =
    "{{- $input := .Values.input | fromJson }}\n"
    "{{- $_ := include \"prepare\" (dict \"value\" $input.parameters) }}\n"
    "results:\n"
    "{{- range $input.calls }}\n"
    "{{- $file := printf \"" CHART "/" FILE_PREFIX "%d.tpl\" (int (index . 0)) }}\n"
    "{{- $parameters := index $input.parameters (int (index . 1)) }}\n"
    "{{- if gt (len .) 2 }}\n"
    "- {{ tpl (last .) $parameters | b64enc | quote }}\n"
    "{{- else }}\n"
    "- {{ include $file $parameters | b64enc | quote }}\n"
    "{{- end }}{{ end }}\n";

typedef struct {
    Job *job;
    GoDialect dialect;
    bool has_secret;
    ToolFiles files;
    Table file_of_text;       /* to the text's number, as a Value */
    VECTOR(Text) texts;       /* by number */
    Buffer parameters, calls; /* the items of the two lists in input.json */
    const Value *last_parameters;
    size_t parameter_count;
    VECTOR(TemplateCall *) pending;
} Batch;

static Text rewritten(const Batch *batch, Text text) {
    Buffer out = {0};
    go_dialect_rewrite(&out, text, batch->dialect);
    return arena_take(batch->files.arena, &out);
}

static int64_t number_of(Batch *batch, Text text) {
    Arena *arena = batch->files.arena;
    const Value *known = table_get(&batch->file_of_text, text);
    if (known)
        return known->integer;
    size_t number = batch->texts.count;
    tool_files_put(&batch->files, arena_format(arena, CHART "/" FILE_PREFIX "%zu.tpl", number).data,
                   rewritten(batch, text));
    table_put(&batch->file_of_text, text, value_new_int(arena, (int64_t)number));
    VECTOR_PUSH(batch->texts) = text;
    return (int64_t)number;
}

static void add_call(Batch *batch, TemplateCall *call) {
    const Value *parameters = call->parameters;
    call->result = call->text;
    if (call->is_tentative && !go_dialect_can_resolve(call->text, parameters))
        return;
    if (parameters != batch->last_parameters) {
        json_add_value(&batch->parameters, NULL, parameters);
        batch->has_secret |= substituted_are_in(batch->job->notes->secrets, parameters);
        batch->parameter_count++;
        batch->last_parameters = parameters;
    }
    Arena *arena = batch->files.arena;
    bool is_secret = call->is_stand_in || job_is_secret(batch->job, call->text);
    batch->has_secret |= is_secret;
    json_open_list(&batch->calls, NULL);
    json_add_count(&batch->calls, NULL, is_secret ? 0 : (size_t)number_of(batch, call->text));
    json_add_count(&batch->calls, NULL, batch->parameter_count - 1);
    if (is_secret)
        json_add_value(&batch->calls, NULL,
                       value_new_borrowed(arena, rewritten(batch, call->text)));
    json_close_list(&batch->calls);
    VECTOR_PUSH(batch->pending) = call;
}

/* Names the template that Helm's message is about, as the user wrote it. */
static bool blame(const Batch *batch, Error *error) {
    const char *file = strstr(error->message, FILE_PREFIX);
    size_t number = file ? strtoul(file + strlen(FILE_PREFIX), NULL, 10) : SIZE_MAX;
    if (number >= batch->texts.count)
        return fail_within(error, "Go templates are evaluated by Helm");
    return fail_within(error, "the Go template `%.*s` fails",
                       TEXT_ARGS(text_clip(batch->texts.items[number], 200)));
}

static bool take_results(const Batch *batch, Text output) {
    const Job *job = batch->job;
    Value *documents = NULL;
    if (!documents_parse(output, "<helm template>", job->arena, &documents, job->error))
        return false;
    const Value *results = list_count(documents) ? map_get(documents->items[0], "results") : NULL;
    bool ok = results && list_count(results) == batch->pending.count;
    for (size_t i = 0; ok && i < batch->pending.count; i++) {
        Buffer text = {0};
        ok =
            base64_decode(&text, value_text(results->items[i])) && text_is_utf8(buffer_text(&text));
        batch->pending.items[i]->result = arena_take(job->arena, &text);
    }
    return ok || fail(job->error, "a Go template gives something that is not text");
}

static bool run(Batch *batch) {
    Job *job = batch->job;
    ToolFiles *files = &batch->files;
    tool_files_put(files, CHART "/Chart.yaml",
                   text_of("{apiVersion: v2, name: " CHART ", version: 1.0.0}"));
    tool_files_put(files, CHART "/templates/_functions.tpl",
                   text_of(go_dialect_definitions(batch->dialect)));
    tool_files_put(files, CHART "/templates/results.yaml", text_of(main_template));
    Buffer input = {0};
    json_begin_record(&input);
    json_add_items(&input, "parameters", &batch->parameters);
    json_add_items(&input, "calls", &batch->calls);
    json_end_record(&input);
    tool_files_put(files, "input.json", arena_take(files->arena, &input))->is_secret =
        batch->has_secret;
    ToolRun helm = {.files = files,
                    .argv = (const char *[]){"helm", "template", ("./" CHART),
                                             "--set-file=input=input.json", NULL}};
    Text output;
    return workspace_run(job->run->workspace, &helm, &output, job->error)
               ? take_results(batch, output)
               : blame(batch, job->error);
}

bool go_templates_evaluate(Job *job, GoDialect dialect, TemplateCall *calls, size_t count) {
    Batch batch = {job, dialect, .files = {.arena = job->arena}};
    for (size_t i = 0; i < count; i++)
        add_call(&batch, &calls[i]);
    bool ok = !batch.pending.count || run(&batch);
    tool_files_free(&batch.files);
    table_free(&batch.file_of_text);
    buffer_free(&batch.parameters);
    buffer_free(&batch.calls);
    free(batch.texts.items);
    free(batch.pending.items);
    return ok;
}
