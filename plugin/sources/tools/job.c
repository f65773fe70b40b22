#include "plugin/sources/tools/job.h"

#include "plugin/sources/repository/repository_url.h"
#include "plugin/sources/repository/submodules.h"
#include "plugin/sources/tools/fetch.h"
#include "src/read/documents.h"

#include <ctype.h>
#include <stdlib.h>

static const char *keep(Job *job, const char *string) {
    return arena_text(&job->notes->arena, text_of(string)).data;
}

/* A commit is the same in any checkout that has it, whatever its remotes are called. What a
 * checkout knows of a branch may be stale. */
static bool open_deployed(Job *job, const char *url, Revision revision, Snapshot **snapshot) {
    Checkouts *checkouts = job->run->checkouts;
    bool is_commit = revision.type == REVISION_COMMIT;
    if (job_leaves_source(job, url))
        return job_give_up(job);
    if (((is_commit || checkouts_has(checkouts, url)) &&
         checkouts_find(checkouts, job->place, url, revision, snapshot, job->error)) ||
        (is_commit && checkouts_find(checkouts, job->place, NULL, revision, snapshot, job->error)))
        return true;
    return fetch_repository(job, url, revision, snapshot) ||
           (job->error->code == ERROR_LEFT_OUT && job_give_up(job));
}

bool job_repository(Job *job, const char *url, Revision revision, Snapshot **snapshot) {
    Checkouts *checkouts = job->run->checkouts;
    if (url && job->options->takes_deployed)
        return open_deployed(job, url, revision, snapshot);
    url = url ? url : job->root_url;
    bool is_lacking = url && checkouts_lack(checkouts, job->place, url);
    bool may_fetch = url && fetch_is_wanted(job) && !checkouts_has(checkouts, url);
    if (url)
        permit_note(job, url, false);
    if (is_lacking && job_leaves_source(job, url))
        return job_give_up(job);
    /* A shallow clone may lack a tag or a commit of its own repository. */
    if (!checkouts_find(checkouts, job->place, url, revision, snapshot, job->error))
        return may_fetch && (is_lacking || job->error->code == ERROR_NOT_FOUND) &&
               (fetch_repository(job, url, revision, snapshot) ||
                (job->error->code == ERROR_LEFT_OUT && job_give_up(job)));
    if (job->run->edits.list.count && checkouts_lack_branch(checkouts, job->place, url, revision))
        words_add_once(&job->notes->lacking_branches, keep(job, revision.name));
    if (revision.name && !is_lacking && !snapshot_location(*snapshot, "", job->arena))
        words_add_once(&job->notes->fixed_revisions, keep(job, revision.name));
    return true;
}

bool job_check_submodule(Job *job, Snapshot *snapshot, const char *folder) {
    if (!submodule_is_absent(snapshot, folder, job->arena))
        return true;
    const char *name = snapshot_name(snapshot, folder, job->arena);
    if (fetch_is_wanted(job) && !snapshot_location(snapshot, folder, job->arena)) {
        fail(job->error, "no submodule is fetched");
        return !fetch_fail(job, name, "") && job->error->code == ERROR_LEFT_OUT;
    }
    return job_leaves_source(job, name) ||
           fail(job->error,
                "%s: the submodule is not checked out; run `git submodule update --init`, or leave "
                "it out with --exclude %s",
                name, name);
}

bool job_share(Job *job, Text key, SnapshotMaker *make, const void *context, Snapshot **snapshot) {
    Run *run = job->run;
    bool ok = true;
    pthread_mutex_lock(&run->share_lock);
    *snapshot = table_get(&run->shared, key);
    if (!*snapshot) {
        Job lasting = *job;
        lasting.arena = &run->shared_arena;
        ReadListener listener = snapshot_listen((ReadListener){0}); /* a copy is no use of a file */
        ok = make(&lasting, context, snapshot);
        snapshot_listen(listener);
        if (ok)
            table_put(&run->shared, arena_text(&run->shared_arena, key), *snapshot);
        else
            snapshot_free(*snapshot);
    }
    pthread_mutex_unlock(&run->share_lock);
    return ok;
}

bool job_excludes(const Job *job, const char *file) {
    return selection_excludes(&job->run->selection, file, 0);
}

void job_leave(Job *job, OmissionKind kind, const char *name) {
    VECTOR_PUSH(job->notes->left_out) = (LeftOut){kind, keep(job, name)};
}

bool job_leaves_plugin(Job *job, const char *name) {
    if (job->run->is_between_revisions)
        job_leave(job, OMISSION_PLUGIN, name);
    return job->run->is_between_revisions;
}

bool job_leaves_chart(Job *job, const char *chart) {
    bool leaves = job->options->local_charts || !job->is_selected;
    if (leaves)
        job_leave(job, OMISSION_CHART, chart);
    return leaves;
}

bool job_leaves_source(Job *job, const char *source) {
    const char *shown = repository_url_shown(job->arena, source);
    bool leaves = job_excludes(job, source) || job_excludes(job, shown);
    if (leaves)
        job_leave(job, OMISSION_EXCLUDED, shown);
    return leaves;
}

bool job_give_up(Job *job) {
    job->notes->is_cut_short = true;
    return fail_as(job->error, ERROR_LEFT_OUT, "it is left out");
}

bool job_may_download(Job *job, const char *chart) {
    return !job_leaves_chart(job, chart) || job_give_up(job);
}

/* The comments and the layout of YAML make no change, but those of a template may. */
static Text meaning_of(Arena *arena, const char *name, Text content) {
    Error error;
    Value *list = NULL;
    if (!documents_is_yaml_name(name) ||
        (strstr(name, "templates/") && text_contains(content, "{{")) ||
        !documents_parse(content, name, arena, &list, &error))
        return content;
    return documents_yaml(arena, list);
}

void job_note_unrendered(Job *job, const char *name, Text content) {
    VECTOR_PUSH(job->notes->unrendered) =
        (UnrenderedFile){keep(job, name), sha256(meaning_of(job->arena, name, content))};
}

void job_note_folder(Job *job, Snapshot *snapshot, const char *folder, FolderRole role) {
    const char *location = snapshot_location(snapshot, folder, &job->notes->arena);
    if (location)
        VECTOR_PUSH(job->notes->folders) = (Folder){location, role};
}

void job_note_unexpanded(Job *job, const char *why) {
    job->notes->unexpanded = keep(job, why);
}

void job_note_charts(Job *job, const ToolFiles *files, bool is_kustomized, Words *apis) {
    JobNotes *notes = job->notes;
    Certainty certainty = {job->options->kube_version != NULL, job->options->api_versions.count > 0,
                           !notes->unknowns.count && !job->has_unknown_inputs};
    if (notes->reads.count)
        VECTOR_PUSH(notes->charts) =
            (ChartNotes){reach_find(files, certainty, &notes->arena), is_kustomized};
    if (!apis || job->options->has_all_apis)
        return;
    api_question_ask(&notes->apis, files, &notes->arena);
    notes->apis.seen = job->served->list.count;
    api_question_answer(&notes->apis, job->served, 0, job->cluster, job->name, apis);
}

void job_note_assumed(Job *job, Text name) {
    if (!words_contain(&job->notes->assumed, arena_text(job->arena, name).data))
        VECTOR_PUSH(job->notes->assumed) = arena_text(&job->notes->arena, name).data;
}

bool job_text_uses_variable(Text text, const char *name) {
    while (text.size) {
        text_split(&text, '$');
        Text rest = text_from(text, text_starts(text, "{#") ? 2 : 1);
        Text after = text_from(rest, strlen(name));
        if (text_starts(text, "{") && text_starts(rest, name) && after.size &&
            !isalnum((unsigned char)*after.data) && *after.data != '_')
            return true;
    }
    return false;
}

void job_note_refusal(Job *job, Text why) {
    words_add_once(&job->notes->refusals, arena_text(&job->notes->arena, why).data);
}

void job_note_unknown(Job *job, const char *name) {
    if (!words_contain(&job->notes->unknowns, name))
        VECTOR_PUSH(job->notes->unknowns) = keep(job, name);
}

void job_note_secrets(Job *job, const Value *more) {
    JobNotes *notes = job->notes;
    if (!notes->secrets)
        notes->secrets = value_new(&notes->arena, VALUE_LIST);
    for (size_t i = 0; i < list_count(more); i++)
        list_append(&notes->arena, notes->secrets, value_copy(&notes->arena, more->items[i]));
}

void job_note_unknown_secret(Job *job) {
    job_note_secrets(job, NULL);
    list_append(&job->notes->arena, job->notes->secrets, value_new_bool(&job->notes->arena, true));
}

bool job_has_secrets(const Job *job) {
    for (size_t i = 0; i < list_count(job->notes->secrets); i++)
        if (job->notes->secrets->items[i]->type != VALUE_BOOL)
            return true;
    return false;
}

bool job_is_secret(const Job *job, Text text) {
    return substituted_are_in(job->notes->secrets, value_new_string(job->arena, text));
}

void job_note_derived(Job *job, const Value *value, const Value *stand_in) {
    job_note_secrets(job, NULL);
    derived_add(&job->notes->arena, job->notes->secrets, value, stand_in, STAND_IN_SCRAMBLED);
}

bool job_note_secret_values(Job *job, Text yaml) {
    if (documents_is_ciphertext(yaml))
        job_note_unknown_secret(job);
    const Value *secrets = job->notes->secrets;
    if (!list_count(secrets))
        return false;
    const Value *text = value_new_string(job->arena, yaml);
    const Value *values = documents_try(job->arena, yaml);
    SecretBytes bytes = substituted_bytes(job->arena, secrets, text_of(""), text);
    if (values && bytes.flags) {
        bool is_whole = !memchr(bytes.flags, false, yaml.size);
        const Value *stand_in =
            derived_stand_in(job->arena, secrets, text_of(""), text, STAND_IN_SCRAMBLED);
        job_note_derived(job, values,
                         is_whole ? NULL : documents_try(job->arena, value_text(stand_in)));
    }
    return bytes.flags || substituted_are_in(secrets, values);
}

void job_warn(Job *job, const char *format, ...) {
    size_t size = 0;
    va_list arguments;
    va_start(arguments, format);
    char *message = memory_format(&size, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(job->notes->warnings) = keep(job, message);
    free(message);
}

void job_notes_free(JobNotes *notes) {
    free(notes->left_out.items);
    free(notes->unrendered.items);
    free(notes->unknowns.items);
    free(notes->warnings.items);
    free(notes->refusals.items);
    free(notes->assumed.items);
    free(notes->lacking_branches.items);
    free(notes->fixed_revisions.items);
    free(notes->reads.items);
    free(notes->folders.items);
    free(notes->charts.items);
    free(notes->apis.groups.items);
    arena_free(&notes->arena);
}
