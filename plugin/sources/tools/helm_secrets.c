/* Renders a release that takes secrets. They reach Helm only by private files, and the chart is
 * rendered again with stand-ins, to find all that it makes of them. */
#include "plugin/sources/tools/helm.h"

#include "src/write/json.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

/* Helm refuses a larger index. A float holds any whole number of up to 15 digits. */
enum { MOST_INDEX = 65536 };
#define FIRST_INEXACT 1000000000000000LL

typedef struct {
    Job *job;
    const Chart *chart;
    HelmRelease release; /* with no values, and only the settings that hold no secret */
    Value *values;       /* of all files, and of the other settings */
    Value *integers;     /* for each whole number among those settings, the path to it */
} SecretRelease;

/* The value that --set makes of one word. */
static Value *typed(Arena *arena, Text word, HelmSettingType type) {
    Value *string = value_new_string(arena, word);
    const char *text = string->string;
    if (type != HELM_SET || !word.size)
        return string;
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return value_new_bool(arena, strcasecmp(text, "true") == 0);
    if (strcasecmp(text, "null") == 0)
        return value_new(arena, VALUE_NULL);
    errno = 0;
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    bool is_number = strchr("+-123456789", *text) ? !*end && !errno : text_is(word, "0");
    return is_number ? value_new_int(arena, number) : string;
}

static Value *setting_value(Arena *arena, const HelmSetting *setting) {
    Text text = setting->value;
    if (setting->type == HELM_SET_FILE || !text_starts(text, "{") || !text_ends(text, "}"))
        return typed(arena, text, setting->type);
    Value *list = value_new(arena, VALUE_LIST);
    Text rest = {text.data + 1, text.size - 2};
    do
        list_append(arena, list, typed(arena, text_split(&rest, ','), setting->type));
    while (rest.size);
    return list;
}

Value *helm_setting_path(Arena *arena, Text key) {
    Value *path = value_new(arena, VALUE_LIST);
    Buffer name = {0};
    for (size_t at = 0; at < key.size; at++) {
        if (key.data[at] == '[') {
            list_append(arena, path, value_new_int(arena, strtol(key.data + at + 1, NULL, 10)));
            while (at < key.size && key.data[at] != ']')
                at++;
        } else if (key.data[at] != '.') {
            at += key.data[at] == '\\' && at + 1 < key.size;
            buffer_char(&name, key.data[at]);
        }
        if (name.size && (at + 1 >= key.size || strchr(".[", key.data[at + 1]))) {
            list_append(arena, path, value_new_string(arena, buffer_text(&name)));
            name.size = 0;
        }
    }
    buffer_free(&name);
    return path;
}

/* Gives `into`, or what replaces it, with `value` at the path. NULL if an index is out of range. */
static Value *put_at(Arena *arena, Value *into, const Value *path, size_t depth, Value *value) {
    if (depth == path->count)
        return value;
    const Value *step = path->items[depth];
    ValueType type = step->type == VALUE_INT ? VALUE_LIST : VALUE_MAP;
    into = value_is(into, type) ? into : value_new(arena, type);
    if (type == VALUE_MAP) {
        value = put_at(arena, map_find(into, value_text(step)), path, depth + 1, value);
        if (value)
            map_put(arena, into, value_text(step), value);
        return value ? into : NULL;
    }
    if (!depth || step->integer < 0 || step->integer > MOST_INDEX)
        return NULL;
    while (into->count <= step->integer)
        list_append(arena, into, value_new(arena, VALUE_NULL));
    Value **item = &into->items[step->integer];
    return (*item = put_at(arena, *item, path, depth + 1, value)) ? into : NULL;
}

static bool is_set_again(const HelmRelease *release, size_t index) {
    for (size_t i = index + 1; i < release->settings.count; i++)
        if (text_equal(release->settings.items[i].key, release->settings.items[index].key))
            return true;
    return false;
}

/* Other users can read a command line, so a secret setting joins the values. */
static bool move_setting(SecretRelease *secret, const HelmSetting *setting) {
    Job *job = secret->job;
    Value *path = helm_setting_path(job->arena, setting->key);
    Value *value = setting_value(job->arena, setting);
    Value *alone = path->count ? put_at(job->arena, NULL, path, 0, value) : NULL;
    if (!alone)
        return fail(job->error, "'%.*s' is not the name of one value", TEXT_ARGS(setting->key));
    job_note_derived(job, alone, NULL);
    put_at(job->arena, secret->values, path, 0, value);
    if (value->type == VALUE_INT && path->items[path->count - 1]->type == VALUE_STRING)
        list_append(job->arena, secret->integers, path);
    return true;
}

static bool take_values(SecretRelease *secret, const HelmRelease *release) {
    Job *job = secret->job;
    for (size_t i = 0; i < release->values.count; i++) {
        Value *more = NULL;
        if (!helm_parse_values(job, release->values.items[i], "the release's values", &more))
            return false;
        helm_merge_values(job->arena, secret->values, more);
    }
    for (size_t i = 0; i < release->settings.count; i++) {
        const HelmSetting *setting = &release->settings.items[i];
        if (is_set_again(release, i))
            continue;
        /* YAML cannot hold other bytes, and such a file is private too. */
        if (!job_is_secret(job, setting->value) || !text_is_utf8(setting->value)) {
            HelmSetting *kept = &VECTOR_PUSH(secret->release.settings);
            *kept = *setting;
            kept->type = text_is_utf8(kept->value) ? kept->type : HELM_SET_FILE;
        } else if (!move_setting(secret, setting)) {
            return false;
        }
    }
    return true;
}

/* Helm reads each number of a file as a float, where --set gives an integer. This template restores
 * that, and `values` gets the digits of a number that a float would round. */
static Text integer_template(const SecretRelease *secret, Value *values) {
    Arena *arena = secret->job->arena;
    Buffer out = {0};
    for (size_t i = 0; i < secret->integers->count; i++) {
        const Value *path = secret->integers->items[i];
        Value *number = values;
        Buffer map = {0};
        for (size_t j = 0; j < path->count; j++) {
            const Value *step = path->items[j];
            bool is_item = step->type == VALUE_INT && step->integer < (int64_t)list_count(number);
            number = is_item ? number->items[step->integer] : map_find(number, value_text(step));
            buffer_put(&map, j + 1 < path->count ? " " : ") ");
            json_write(&map, step);
        }
        if (value_is(number, VALUE_INT)) {
            const char *place = buffer_string(&map);
            buffer_format(&out, "{{ $_ := set (index .Values%s (int64 (get (index .Values%s)) }}",
                          place, place);
            if (number->integer >= FIRST_INEXACT || number->integer <= -FIRST_INEXACT)
                *number = *value_new_string(
                    arena, arena_format(arena, "%lld", (long long)number->integer));
        }
        buffer_free(&map);
    }
    return arena_take(arena, &out);
}

static bool render(const SecretRelease *secret, Job *job, HelmRelease release, Value *values,
                   Documents *out) {
    release.first_template = integer_template(secret, values);
    VECTOR_PUSH(release.values) = documents_yaml(job->arena, values);
    bool ok = helm_render(job, secret->chart, &release, out);
    free(release.values.items);
    return ok;
}

/* It goes by the definition's secrets, since a Secret of values may well hold the release's name as
 * that of a user. */
static const char *name_stand_in(const Job *job, const char *name, StandIn kind) {
    const Value *own = value_new_string(job->arena, text_of(name ? name : ""));
    return value_text(derived_stand_in(job->arena, job->defining_secrets, text_of(""), own, kind))
        .data;
}

static bool has_secret_name(const Job *job, const HelmRelease *release) {
    const char *names[] = {release->name, release->namespace ? release->namespace : ""};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (substituted_are_in(job->defining_secrets,
                               value_new_string(job->arena, text_of(names[i]))))
            return true;
    return false;
}

/* It leaves no notes. The caller frees the items of `out`. */
static bool render_stand_ins(const SecretRelease *secret, StandIn kind, Documents *out,
                             Error *error) {
    JobNotes notes = {.secrets = secret->job->notes->secrets};
    Job job = *secret->job;
    HelmRelease release = secret->release;
    job.notes = &notes;
    job.error = error;
    release.finds_pins = false;
    release.is_secret = kind != STAND_IN_BLANK;
    release.has_secret_name &= release.is_secret;
    release.name = name_stand_in(&job, release.name, kind);
    release.namespace = name_stand_in(&job, release.namespace, kind);
    release.settings.items =
        arena_array(job.arena, release.settings.count + 1, sizeof(HelmSetting));
    for (size_t i = 0; i < release.settings.count; i++) {
        release.settings.items[i] = secret->release.settings.items[i];
        if (job_is_secret(secret->job, release.settings.items[i].value))
            release.settings.items[i].value = text_of("hidden");
    }
    Value *values =
        derived_stand_in(job.arena, secret->job->notes->secrets, text_of(""), secret->values, kind);
    bool ok = render(secret, &job, release, value_copy(job.arena, values), out);
    if (!ok && release.is_secret && !release.skips_schema_validation) {
        release.skips_schema_validation = true;
        out->count = 0;
        ok = render(secret, &job, release, values, out);
    }
    out->count = ok ? out->count : 0;
    arena_adopt(&secret->job->notes->arena, &notes.arena);
    notes.arena = (Arena){0};
    job_notes_free(&notes);
    return ok;
}

/* A chart may refuse scrambled values, and then do without them. If it refuses that too, nothing
 * shows what is free of them. */
static void find_derived(const SecretRelease *secret, Document *documents, size_t count) {
    Job *job = secret->job;
    Documents stand_ins = {0};
    Error unused;
    StandIn kind = STAND_IN_SCRAMBLED;
    if (!render_stand_ins(secret, kind, &stand_ins, &unused) &&
        !render_stand_ins(secret, kind = STAND_IN_DROPPED, &stand_ins, &unused))
        job_warn(job, "the chart cannot be rendered with stand-ins for its secrets, so reports "
                      "hide all of its values");
    documents_find_secrets(job->arena, documents, count, &stand_ins, kind);
    const Value *flipped = derived_stand_in(job->arena, job->notes->secrets, text_of(""),
                                            secret->values, STAND_IN_FLIPPED);
    if (!value_equal(flipped, secret->values) &&
        render_stand_ins(secret, STAND_IN_FLIPPED, &stand_ins, &unused))
        documents_find_secrets(job->arena, documents, count, &stand_ins, STAND_IN_FLIPPED);
    free(stand_ins.items);
}

/* What Helm says of blank values is fit to show, and is often the same complaint. */
static bool explain_failure(const SecretRelease *secret) {
    Error *error = secret->job->error;
    Error blank;
    Documents unused = {0};
    if (error->code == ERROR_FAILED && !render_stand_ins(secret, STAND_IN_BLANK, &unused, &blank) &&
        strcmp(blank.message, error->message) != 0)
        fail(error, "%s; with stand-ins for the secrets, %s", error->message, blank.message);
    free(unused.items);
    return false;
}

static bool takes_secrets(Job *job, const HelmRelease *release) {
    bool found = has_secret_name(job, release);
    for (size_t i = 0; i < release->values.count; i++)
        found |= job_note_secret_values(job, release->values.items[i]);
    for (size_t i = 0; i < release->settings.count; i++)
        found |= job_is_secret(job, release->settings.items[i].value);
    return found;
}

static bool render_with_secrets(Job *job, const Chart *chart, const HelmRelease *release,
                                Documents *out) {
    SecretRelease secret = {job, chart, *release, value_new(job->arena, VALUE_MAP),
                            value_new(job->arena, VALUE_LIST)};
    memset(&secret.release.values, 0, sizeof secret.release.values);
    memset(&secret.release.settings, 0, sizeof secret.release.settings);
    secret.release.is_secret = true;
    secret.release.has_secret_name = has_secret_name(job, release);
    size_t first = out->count;
    bool ok = take_values(&secret, release) &&
              (render(&secret, job, secret.release, value_copy(job->arena, secret.values), out) ||
               explain_failure(&secret));
    if (ok && out->count > first)
        find_derived(&secret, out->items + first, out->count - first);
    free(secret.release.settings.items);
    return ok;
}

bool helm_template(Job *job, const Chart *chart, const HelmRelease *release, Documents *out) {
    size_t first = out->count;
    bool ok =
        (takes_secrets(job, release) ? render_with_secrets : helm_render)(job, chart, release, out);
    for (size_t i = first; i < out->count && substituted_has_unknown(job->notes->secrets); i++)
        list_append(job->arena, document_secrets(job->arena, &out->items[i]),
                    value_new_bool(job->arena, true));
    return ok;
}
