/* A file, on disk or in git, is decrypted whole, so that sops checks its MAC. A renderer reorders
 * and adds fields, which breaks the MAC, so its output is decrypted object by object without that
 * check, as Flux does. Each value is still authenticated, with its path. */
#include "plugin/sources/tools/decrypt.h"

#include "normalizers/engine.h"
#include "plugin/sources/tools/documents.h"
#include "plugin/sources/tools/sops.h"
#include "src/process/child.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/read/pipes.h"
#include "src/scalar/base64.h"
#include "src/stream/parallel.h"
#include "src/write/json.h"

#include <stdlib.h>

typedef struct {
    File *file;
    bool is_as_written; /* by SOPS, so that its MAC holds */
    Arena arena;
    bool changed, ok;
    Error error;
} Decryption;

typedef struct {
    const char *from, *to; /* formats */
    bool checks_mac;
} SopsCall;

static bool run_sops(Decryption *job, SopsCall call, Text input, Text *plain) {
    const char *argv[] = {
        "sops",
        "--decrypt",
        arena_format(&job->arena, "--input-type=%s", call.from).data,
        arena_format(&job->arena, "--output-type=%s", call.to).data,
        call.checks_mac ? "--ignore-mac=false" : "--ignore-mac",
        "/dev/stdin",
        NULL,
    };
    Buffer out = {0};
    Buffer err = {0};
    bool ok = child_run(&(Child){argv, .input = &input, .out = &out, .err = &err}, &job->error) ||
              fail_within(&job->error, "%s: cannot decrypt", file_name(job->file));
    *plain = arena_take(&job->arena, &out);
    buffer_free(&err);
    job->changed = true;
    return ok;
}

static bool decrypt_documents(Decryption *job, SopsCall call, Text input, Value **documents) {
    Text plain;
    return run_sops(job, call, input, &plain) &&
           documents_parse(plain, file_name(job->file), &job->arena, documents, &job->error) &&
           (list_count(*documents) ||
            fail(&job->error, "%s: sops gave nothing", file_name(job->file)));
}

static Text decoded(Arena *arena, const Value *value) {
    Buffer bytes = {0};
    if (!base64_decode(&bytes, value_text(value)))
        bytes.size = 0;
    return arena_take(arena, &bytes);
}

static Value *encoded(Arena *arena, Text bytes) {
    Buffer text = {0};
    base64_encode(&text, bytes);
    return value_new_borrowed(arena, arena_take(arena, &text));
}

/* The format of a file that SOPS has encrypted, or NULL. A binary one is wrapped in JSON. */
static const char *encrypted_format(Text text) {
    if (!text_contains(text, SOPS_CIPHERTEXT))
        return NULL;
    if (text_contains(text, "sops_mac=ENC["))
        return "dotenv";
    if (text_contains(text, "[sops]"))
        return "ini";
    if (text_contains(text, "\"mac\": \"ENC["))
        return "json";
    return text_contains(text, "mac: ENC[") ? "yaml" : NULL;
}

static const char *format_by_name(Text name) {
    if (text_ends(name, ".yaml") || text_ends(name, ".yml"))
        return "yaml";
    if (text_ends(name, ".json"))
        return "json";
    if (text_ends(name, ".env"))
        return "dotenv";
    return text_ends(name, ".ini") ? "ini" : "binary";
}

/* A secretGenerator makes a key of each line of an encrypted dotenv file, the metadata included. */
static bool decrypt_variables(Decryption *job, Value *data) {
    Buffer lines = {0};
    Value *plain = NULL;
    for (size_t i = 0; i < data->count; i++) {
        const Member *member = &data->members[i];
        Text value = decoded(&job->arena, member->value);
        if (text_starts(member->key, "sops_") || text_starts(value, SOPS_CIPHERTEXT)) {
            buffer_format(&lines, "%.*s=%s\n", TEXT_ARGS(member->key), value.data);
            member->value->marks |= MARK_GONE;
        }
    }
    value_sweep(data);
    bool ok =
        decrypt_documents(job, (SopsCall){"dotenv", "json", false}, buffer_text(&lines), &plain);
    for (size_t i = 0; ok && i < map_count(plain->items[0]); i++) {
        const Member *member = &plain->items[0]->members[i];
        map_put(&job->arena, data, member->key, encoded(&job->arena, value_text(member->value)));
    }
    buffer_free(&lines);
    return ok;
}

/* A Secret that was generated from encrypted files. */
static bool decrypt_data(Decryption *job, Value *data) {
    bool ok = !text_starts(decoded(&job->arena, map_get(data, "sops_mac")), SOPS_CIPHERTEXT) ||
              decrypt_variables(job, data);
    for (size_t i = 0; ok && i < map_count(data); i++) {
        Member *member = &data->members[i];
        Text content = decoded(&job->arena, member->value);
        SopsCall call = {encrypted_format(content), format_by_name(member->key), true};
        if (!call.from)
            continue;
        ok = run_sops(job, call, content, &content);
        member->value = encoded(&job->arena, content);
    }
    return ok;
}

static bool decrypt_object(Decryption *job, Value **object) {
    if (deployers_keep_ciphertext(*object))
        return true;
    if (!sops_is_encrypted(*object))
        return !manifest_is_core(*object, "Secret") || decrypt_data(job, map_get(*object, "data"));
    Buffer json = {0};
    Value *plain = NULL;
    json_write(&json, *object);
    bool ok = decrypt_documents(job, (SopsCall){"json", "json", false}, buffer_text(&json), &plain);
    if (ok)
        *object = plain->items[0];
    buffer_free(&json);
    return ok;
}

bool decrypt_rendered(const Value *object, Arena *arena, Value **plain, Error *error) {
    *plain = NULL;
    if (!sops_is_encrypted(object) && !manifest_is_core(object, "Secret"))
        return true;
    Text name =
        arena_format(arena, "%s/%s", map_text(object, "kind").data, manifest_name(object).data);
    Decryption job = {.file = &(File){.path = (char *)name.data}};
    Value *copy = value_copy(&job.arena, object);
    bool ok = decrypt_object(&job, &copy) || fail(error, "%s", job.error.message);
    *plain = ok && job.changed ? value_copy(arena, copy) : NULL;
    arena_free(&job.arena);
    return ok;
}

static bool shares_one_mac(const Value *objects) {
    for (size_t i = 0; i < objects->count; i++)
        if (!sops_is_encrypted(objects->items[i]) ||
            !value_equal(map_dig(objects->items[i], "sops.mac"),
                         map_dig(objects->items[0], "sops.mac")))
            return false;
    return true;
}

/* A file may join documents that were encrypted apart, and plain ones. */
static bool decrypt_each_part(Decryption *job, Text text, Value *objects) {
    for (size_t i = 0; i < objects->count; i++) {
        if (!sops_is_encrypted(objects->items[i]))
            continue;
        Text part = sops_documents_with(text, objects->items[i]->line, objects->items[i]);
        const Value *encrypted = documents_try(&job->arena, part);
        Value *plain = NULL;
        if (!encrypted || !shares_one_mac(encrypted))
            continue;
        if (!decrypt_documents(job, (SopsCall){"yaml", "yaml", true}, part, &plain))
            return false;
        for (size_t j = 0; j < plain->count && i + j < objects->count; j++)
            objects->items[i + j] = plain->items[j];
    }
    return true;
}

static void replace_text(Decryption *job, const Value *encrypted, const Value *plain) {
    Arena *arena = &job->arena;
    job->file->text = documents_json_lines(arena, plain);

    Origin *origin = ARENA_NEW(arena, Origin);
    if (job->file->origin)
        *origin = *job->file->origin;
    Value *secrets =
        origin->secrets ? value_copy(arena, origin->secrets) : value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < plain->count && i < encrypted->count; i++)
        derived_add(arena, secrets, plain->items[i], encrypted->items[i], STAND_IN_BLANK);
    origin->secrets = secrets;
    job->file->origin = origin;
}

/* A file that cannot be parsed is left for its next reader to complain of. */
static bool decrypt_file(Decryption *job) {
    Arena *arena = &job->arena;
    Text text;
    if (!pipes_read_again(job->file, arena, &text, &job->error))
        return false;
    bool may_hold_secrets = text_contains(text, SOPS_CIPHERTEXT) || text_contains(text, "Secret");
    const Value *encrypted = may_hold_secrets ? documents_try(arena, text) : NULL;
    if (!encrypted)
        return true;
    Value *plain = value_copy(arena, encrypted);
    const char *format = text_starts(text_trim(text), "{") ? "json" : "yaml";
    bool is_list = false;
    bool takes_all = job->is_as_written;
    for (size_t i = 0; i < encrypted->count; i++) {
        is_list |= sops_is_list_item(encrypted->items[i], text);
        takes_all &= !deployers_keep_ciphertext(encrypted->items[i]);
    }
    bool ok = true;
    if (is_list || (takes_all && shares_one_mac(encrypted)))
        ok = decrypt_documents(job, (SopsCall){format, format, job->is_as_written}, text, &plain);
    else if (takes_all)
        ok = decrypt_each_part(job, text, plain);
    for (size_t i = 0; ok && i < plain->count; i++)
        ok = decrypt_object(job, &plain->items[i]);
    if (ok && job->changed)
        replace_text(job, encrypted, plain);
    return ok;
}

static void run_job(void *context, size_t index) {
    Decryption *job = (Decryption *)context + index;
    job->ok = decrypt_file(job);
    if (!job->changed)
        arena_free(&job->arena);
}

/* What comes down a pipe may have been through kustomize. */
static bool is_as_written(const File *file) {
    return !file->is_rendered && !pipes_is_pipe(file->path) &&
           strcmp(file->path, file_name(&(File){.path = "-"})) != 0;
}

bool decrypt_files(FileList *files, size_t jobs, Arena *arena, Error *error) {
    if (!pipes_load(files, arena, error))
        return false;
    Decryption *all = memory_new(files->count + 1, sizeof *all);
    for (size_t i = 0; i < files->count; i++)
        all[i] = (Decryption){.file = &files->items[i],
                              .is_as_written = is_as_written(&files->items[i])};
    parallel_for(jobs, files->count, run_job, all);
    bool ok = true;
    for (size_t i = 0; i < files->count; i++) {
        ok = ok && (all[i].ok || fail(error, "%s", all[i].error.message));
        if (all[i].changed)
            arena_adopt(arena, &all[i].arena);
    }
    free(all);
    return ok;
}
