#include "plugin/sources/render/chart_values.h"

#include "src/read/input.h"
#include "src/write/json.h"

struct GivenValues {
    Place place; /* with a checkout only if each of its revisions has its own version of the file */
    Text text;   /* as it is on disk; `data` is NULL if it is not there */
    const GivenValues *next;
};

static bool find_file(Run *run, const char *path, Arena *arena, GivenValues *file, Error *error) {
    Buffer content = {0};
    Error unused;
    bool is_on_disk = input_read_all(path, &content, error);
    Text text = arena_take(arena, &content);
    bool is_versioned =
        checkouts_locate(run->checkouts, path, NULL, &file->place, &unused) &&
        file->place.is_in_git &&
        (!is_on_disk || snapshot_peek(file->place.snapshot, file->place.path).type == ENTRY_FILE);
    file->text = is_on_disk ? text : (Text){0};
    file->place.checkout = is_versioned ? file->place.checkout : NULL;
    return is_on_disk || is_versioned;
}

bool chart_values_find(Run *run, Arena *arena, const GivenValues **given, Error *error) {
    Strings paths = run->options->chart_values;
    for (size_t i = paths.count; i--;) {
        GivenValues *file = ARENA_NEW(arena, GivenValues);
        file->next = *given;
        *given = file;
        if (!find_file(run, paths.items[i], arena, file, error))
            return false;
    }
    return true;
}

bool chart_values_are_missing(const PlanTarget *target, Snapshot *snapshot) {
    for (size_t i = 0; i < target->values.count; i++)
        if (snapshot_has_file(snapshot, "", target->values.items[i]))
            return false;
    return target->values.count > 0;
}

static bool add_file(Job *job, const char *path, bool may_lack, HelmRelease *release) {
    Text text;
    if (!snapshot_read(job->place->snapshot, path, job->arena, &text, job->error))
        return may_lack && job->error->code == ERROR_NOT_FOUND;
    VECTOR_PUSH(release->values) = text;
    job_note_unrendered(job, snapshot_name(job->place->snapshot, path, job->arena), text);
    return true;
}

static bool add_given(Job *job, const GivenValues *file, bool may_lack, HelmRelease *release) {
    if (file->place.checkout == job->place->checkout)
        return add_file(job, file->place.path, may_lack && file->text.data, release);
    VECTOR_PUSH(release->values) = file->text;
    return file->text.data || fail(job->error, "/%s: no such file", file->place.absolute);
}

/* A string stays one, even if it looks like a number. */
static HelmSetting setting_of(const Member *member, Arena *arena) {
    Buffer text = {0};
    if (member->value->type == VALUE_STRING)
        return (HelmSetting){HELM_SET_STRING, member->key, value_text(member->value)};
    json_write(&text, member->value);
    return (HelmSetting){HELM_SET, member->key, arena_take(arena, &text)};
}

bool chart_values_add(Job *job, const PlanTarget *target, const GivenValues *given, bool may_lack,
                      HelmRelease *release) {
    Strings settings = job->options->chart_settings;
    bool ok = true;
    for (size_t i = 0; ok && target && i < target->values.count; i++)
        ok = add_file(job, target->values.items[i], may_lack || !target->is_required, release);
    for (; ok && given; given = given->next)
        ok = add_given(job, given, may_lack, release);
    for (size_t i = 0; target && i < map_count(target->settings); i++)
        VECTOR_PUSH(release->settings) = setting_of(&target->settings->members[i], job->arena);
    for (size_t i = 0; i < settings.count; i++) {
        Text value = text_of(settings.items[i]);
        Text key = text_split(&value, '=');
        VECTOR_PUSH(release->settings) = (HelmSetting){HELM_SET, key, value};
    }
    return ok;
}
