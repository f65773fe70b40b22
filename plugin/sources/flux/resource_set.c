/* A ResourceSet yields the objects that the Flux Operator would make from its templates. */
#include "plugin/sources/flux/flux.h"
#include "plugin/sources/tools/go_template.h"
#include "src/read/manifest.h"

#include <stdlib.h>

/* Stands for a string of a resource while the rest is written as YAML. */
#define HELD "kubecanon-held-string"

/* The operator writes a resource as YAML, and that text is the template. So whether its YAML
 * library quotes a string decides whether the result is a string. */
static Text spelled(Arena *arena, Text text) {
    bool has_indicator = strchr("#,[]{}&*!|>'\"%@` ", *text.data) ||
                         (strchr("-?:", *text.data) && text.data[1] == ' ');
    if (!has_indicator && !text_contains(text, ": ") && !text_contains(text, " #") &&
        !text_ends(text, ":") && !text_ends(text, " "))
        return text;
    Buffer quoted = {0};
    buffer_char(&quoted, '\'');
    for (size_t i = 0; i < text.size; i++)
        buffer_repeat(&quoted, text.data[i], 1 + (text.data[i] == '\''));
    buffer_char(&quoted, '\'');
    return arena_take(arena, &quoted);
}

static Text hold_text(Arena *arena, Text text, Words *held) {
    if (!text_contains(text, HELD) && (!text_contains(text, "<<") || text_contains(text, "\n")))
        return text;
    VECTOR_PUSH(*held) = spelled(arena, text).data;
    return text_of(HELD);
}

static void hold_templates(Arena *arena, Value *value, Words *held) {
    if (value->type == VALUE_STRING)
        *value = *value_new_borrowed(arena, hold_text(arena, value_text(value), held));
    for (size_t i = 0; i < list_count(value); i++)
        hold_templates(arena, value->items[i], held);
    for (size_t i = 0; i < map_count(value); i++) {
        value->members[i].key = hold_text(arena, value->members[i].key, held);
        hold_templates(arena, value->members[i].value, held);
    }
}

static Text template_of(Arena *arena, const Value *resource) {
    Words held = {0};
    Buffer template = {0};
    Value *copy = value_copy(arena, resource);
    hold_templates(arena, copy, &held);
    const char *rest = documents_yaml(arena, copy).data;
    for (size_t i = 0; i < held.count; i++) {
        const char *found = strstr(rest, HELD);
        buffer_format(&template, "%.*s%s", (int)(found - rest), rest, held.items[i]);
        rest = found + strlen(HELD);
    }
    buffer_put(&template, rest);
    free(held.items);
    return arena_take(arena, &template);
}

typedef VECTOR(TemplateCall) TemplateCalls;

static void add_calls(Text template, const Value *inputs, TemplateCalls *calls) {
    static const Value none = {.type = VALUE_MAP};
    for (size_t i = 0; i < list_count(inputs); i++)
        VECTOR_PUSH(*calls) = (TemplateCall){template, .parameters = inputs->items[i]};
    if (!list_count(inputs))
        VECTOR_PUSH(*calls) = (TemplateCall){template, .parameters = &none};
}

/* Gives every object of a step, with any repeats. A spec with no steps is one itself. */
static bool fill(Job *job, const Value *step, const Value *inputs, bool is_stand_in,
                 Documents *out) {
    const Value *resources = map_get(step, "resources");
    TemplateCalls calls = {0};
    for (size_t i = 0; i < list_count(resources); i++)
        add_calls(template_of(job->arena, resources->items[i]), inputs, &calls);
    if (map_text(step, "resourcesTemplate").size)
        add_calls(map_text(step, "resourcesTemplate"), inputs, &calls);
    for (size_t i = 0; i < calls.count; i++)
        calls.items[i].is_stand_in = is_stand_in;
    bool ok = go_templates_evaluate(job, GO_OF_FLUX_OPERATOR, calls.items, calls.count);
    for (size_t i = 0; ok && i < calls.count; i++)
        ok = documents_add(out, calls.items[i].result, "<its template, filled in>", job->arena,
                           job->error);
    free(calls.items);
    return ok;
}

/* Whatever changes with the secrets among the inputs is secret too. */
static void find_secrets(Job *job, const Value *step, const Value *inputs, Documents *objects) {
    Arena *arena = job->arena;
    const Value *secrets = job->notes->secrets;
    if (!substituted_are_in(secrets, step) && !substituted_are_in(secrets, inputs))
        return;
    Documents others = {0};
    const Value *other_inputs =
        inputs ? derived_stand_in(arena, secrets, text_of(""), inputs, STAND_IN_SCRAMBLED) : NULL;
    bool pairs = fill(job, derived_stand_in(arena, secrets, text_of(""), step, STAND_IN_SCRAMBLED),
                      other_inputs, true, &others) &&
                 others.count == objects->count;
    for (size_t i = 0; i < objects->count; i++)
        derived_add(arena, document_secrets(arena, &objects->items[i]), objects->items[i].object,
                    pairs ? others.items[i].object : NULL, STAND_IN_SCRAMBLED);
    free(others.items);
}

/* A copy of what only the cluster has is not known either, so it yields no object. */
static bool copy_data(Job *job, Value *object, bool *is_known) {
    static const char *const keys[] = {"data", "binaryData", "stringData", "type", "sops"};
    Text kind = map_text(object, "kind");
    Text name = annotation_of(object, FLUX_OPERATOR_GROUP "/copyFrom");
    *is_known = true;
    if (!name.size || !text_is(map_text(object, "apiVersion"), "v1") ||
        (!text_is(kind, "ConfigMap") && !text_is(kind, "Secret")))
        return true;
    const char *namespace = arena_text(job->arena, text_split(&name, '/')).data;
    Value *source = NULL;
    if (!name.size)
        return fail(job->error, "copyFrom takes NAMESPACE/NAME, not '%s'", namespace);
    if (!job_find(job, "", kind.data, namespace, name.data, &source))
        return false;
    *is_known = source != NULL;
    if (!source)
        job_note_unknown(
            job, arena_format(job->arena, "the %s %s/%s", kind.data, namespace, name.data).data);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (map_get(source, keys[i]) && (strcmp(keys[i], "type") != 0 || !map_get(object, "type")))
            map_put(job->arena, object, text_of(keys[i]), map_get(source, keys[i]));
    return true;
}

/* Of a step's objects with one identity, the operator keeps the first. `steps` has the step of each
 * identity so far. */
static bool add_object(Job *job, Document document, const Value *step, Table *steps) {
    Value *object = document.object;
    Text group = manifest_group(map_text(object, "apiVersion"));
    Text key =
        arena_format(job->arena, "%.*s/%s/%s/%s", TEXT_ARGS(group), map_text(object, "kind").data,
                     value_text(map_dig(object, "metadata.namespace")).data,
                     value_text(map_dig(object, "metadata.name")).data);
    bool is_known = false;
    if (text_is(annotation_of(object, FLUX_OPERATOR_GROUP "/reconcile"), "disabled") ||
        table_get(steps, key) == step)
        return true;
    if (table_get(steps, key))
        return fail(job->error, "two steps have the %s %s", map_text(object, "kind").data,
                    path_name(key).data);
    table_put(steps, key, (Value *)step);
    flux_set_common_metadata(job, object);
    if (!copy_data(job, object, &is_known))
        return false;
    if (is_known)
        VECTOR_PUSH(job->documents) = (Document){object, .secrets = document.secrets};
    return true;
}

static bool add_step(Job *job, const Value *step, const Value *inputs, Table *steps) {
    Documents objects = {0};
    bool ok = fill(job, step, inputs, false, &objects);
    if (ok)
        find_secrets(job, step, inputs, &objects);
    for (size_t i = 0; ok && i < objects.count; i++)
        ok = add_object(job, objects.items[i], step, steps);
    free(objects.items);
    return ok;
}

static bool render(Job *job) {
    const Value *spec = map_get(job->definition, "spec");
    const Value *steps = map_get(spec, "steps");
    Value *inputs = NULL;
    if (list_count(steps) &&
        (list_count(map_get(spec, "resources")) || map_text(spec, "resourcesTemplate").size))
        return fail(job->error, "it cannot have both `steps` and resources of its own");
    if (!flux_combine_inputs(job, &inputs))
        return false;
    if (!list_count(inputs) && list_count(map_get(spec, "inputsFrom")))
        return true;
    Table seen = {0};
    bool ok = add_step(job, spec, inputs, &seen);
    for (size_t i = 0; ok && i < list_count(steps); i++)
        ok = add_step(job, steps->items[i], inputs, &seen);
    table_free(&seen);
    return ok;
}

const ApplicationKind flux_resource_set_kind = {FLUX_OPERATOR_GROUP, "ResourceSet", render};
