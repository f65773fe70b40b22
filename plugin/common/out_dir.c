#include "plugin/common/out_dir.h"

#include "plugin/common/out_index.h"
#include "plugin/common/terminal.h"
#include "src/base/escape.h"
#include "src/base/table.h"
#include "src/edit/transaction.h"
#include "src/read/input.h"
#include "src/read/pipes.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Where the folder is its own input, this tells the files that were made from others in it from
 * those that are rewritten in place. It counts as a part of the selection "". */
#define FROM_THIS_FOLDER "made from other files in this folder"
/* This starts a selection that is a part of the selection "". */
#define PART_OF_INPUT "the input with "

typedef struct {
    OutFile file;
    Text name;
    bool is_from_this_folder;
} Output;

/* What is known of one name in the folder. */
typedef struct {
    const Output *output;
    bool is_listed, is_from_this_folder; /* by the index */
    bool is_selected;                    /* listed for this selection */
    const char *other_selection;         /* one that lists it too, or NULL */
    bool is_of_whole;                    /* listed for the selection "" */
    bool is_input, gave_output;
    bool is_disputed; /* our own output, which a PATH names beside other inputs */
} Entry;

struct OutDir {
    OutDirOptions options;
    Arena arena;
    const char *real_path; /* ends in a slash; NULL until the folder is known to exist */
    Table entries;         /* by name */
    Table copies;          /* the contents of SOPS files */
    VECTOR(Output *) outputs, unnamed;
    OutIndex index, next_index;
    FileEdits edits;
    Words notices;
    bool lacks_objects;
    Words unjudged; /* files that stay, since their objects may be among those left out */
};

OutDir *out_dir_new(OutDirOptions options) {
    OutDir *out_dir = memory_new(1, sizeof *out_dir);
    out_dir->options = options;
    if (options.is_part)
        out_dir->options.selection =
            arena_format(&out_dir->arena, PART_OF_INPUT "%s", options.selection).data;
    return out_dir;
}

void out_dir_free(OutDir *out_dir) {
    if (!out_dir)
        return;
    table_free(&out_dir->entries);
    table_free(&out_dir->copies);
    free(out_dir->outputs.items);
    free(out_dir->unnamed.items);
    free(out_dir->index.items);
    free(out_dir->next_index.items);
    free(out_dir->edits.items);
    free(out_dir->notices.items);
    free(out_dir->unjudged.items);
    arena_free(&out_dir->arena);
    free(out_dir);
}

static Entry *entry_of(OutDir *out_dir, Text name) {
    Entry *entry = table_get(&out_dir->entries, name);
    if (!entry) {
        entry = ARENA_NEW(&out_dir->arena, Entry);
        table_put(&out_dir->entries, arena_text(&out_dir->arena, name), entry);
    }
    return entry;
}

static const char *path_of(OutDir *out_dir, Text name) {
    const char *folder = out_dir->options.path;
    const char *slash = text_ends(text_of(folder), "/") ? "" : "/";
    return arena_format(&out_dir->arena, "%s%s%s", folder, slash, name.data).data;
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* git may have checked a file out with CRLF. */
static Text without_carriage_returns(Buffer *content) {
    size_t kept = 0;
    for (size_t i = 0; i < content->size; i++)
        if (!text_starts(text_from(buffer_text(content), i), "\r\n"))
            content->data[kept++] = content->data[i];
    content->size = kept;
    return buffer_text(content);
}

static bool is_selected(const OutDir *out_dir, Text selection) {
    const char *ours = out_dir->options.selection;
    return text_is(selection, ours) || (!*ours && (text_is(selection, FROM_THIS_FOLDER) ||
                                                   text_starts(selection, PART_OF_INPUT)));
}

static bool read_index(OutDir *out_dir, Error *error) {
    const char *path = path_of(out_dir, text_of(OUT_INDEX_NAME));
    Buffer text = {0};
    out_dir->index.count = 0;
    bool ok = !exists(path) || (input_read_all(path, &text, error) &&
                                out_index_parse(&out_dir->index, without_carriage_returns(&text),
                                                path, &out_dir->arena, error));
    buffer_free(&text);
    for (size_t i = 0; i < out_dir->index.count; i++) {
        OutIndexEntry line = out_dir->index.items[i];
        Entry *entry = entry_of(out_dir, line.name);
        entry->is_listed = true;
        entry->is_of_whole |= !line.selection.size;
        entry->is_from_this_folder |= text_is(line.selection, FROM_THIS_FOLDER);
        if (is_selected(out_dir, line.selection))
            entry->is_selected = true;
        else
            entry->other_selection = line.selection.data;
    }
    return ok;
}

/* Inputs */

static const char *resolve(OutDir *out_dir, const char *path, const char *suffix) {
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_format(&out_dir->arena, "%s%s", real, suffix).data : NULL;
    free(real);
    return copy;
}

/* The file's path from the folder, with links followed; or nothing if it is elsewhere. */
static Text path_within(OutDir *out_dir, const File *file) {
    const char *real = out_dir->real_path && file && strcmp(file->path, "-") != 0
                           ? resolve(out_dir, file->path, "")
                           : NULL;
    return real && text_starts(text_of(real), out_dir->real_path)
               ? text_of(real + strlen(out_dir->real_path))
               : text_of("");
}

/* A file of ours is an input only if the user has made a link to it, or names nothing but what is
 * in its folder. Beside other inputs, it may as well be there by a shell's pattern. */
static bool is_own_output(Entry *entry, const File *file, bool has_other_inputs) {
    struct stat status;
    if (!entry->is_listed || (lstat(file->path, &status) == 0 && S_ISLNK(status.st_mode)))
        return false;
    bool is_named = !file->folder.size && !entry->is_from_this_folder;
    entry->is_disputed |= is_named && has_other_inputs;
    return !is_named || has_other_inputs;
}

/* What was rendered from our own output cannot be taken off the list, since the renderer may have
 * preferred it to the same object in its source. */
static bool check_not_rendered_from_us(OutDir *out_dir, const File *file, Error *error) {
    for (const Origin *origin = file->origin; file->is_rendered && origin;
         origin = origin->parent) {
        Text name = origin->file ? path_within(out_dir, &(File){.path = (char *)origin->file})
                                 : text_of("");
        if (name.size && entry_of(out_dir, name)->is_listed)
            return fail(error,
                        "%s: rendering reads this output of an earlier run, which keeps deleted "
                        "objects alive; leave the folder out with --exclude",
                        origin->file);
    }
    return true;
}

/* Two output folders inside one input feed each other, and then no object ever leaves them. The
 * other one may also be meant as input, so it is read all the same. */
static void warn_of_other_outputs(OutDir *out_dir, const FileList *files) {
    Text previous = {0};
    for (size_t i = 0; i < files->count; i++) {
        const File *file = &files->items[i];
        const char *slash = strrchr(file->path, '/');
        Text folder = {file->path, slash ? (size_t)(slash - file->path) : 0};
        if (!file->folder.size || text_equal(folder, previous) || path_within(out_dir, file).size)
            continue;
        previous = folder;
        if (exists(arena_format(&out_dir->arena, "%.*s/" OUT_INDEX_NAME, TEXT_ARGS(folder)).data))
            terminal_say(
                arena_format(&out_dir->arena,
                             "%.*s: warning: this output of kubecanon's is read as input, "
                             "which keeps deleted objects alive; leave it out with --exclude",
                             TEXT_ARGS(folder))
                    .data);
    }
}

bool out_dir_choose_inputs(OutDir *out_dir, FileList *files, Error *error) {
    if (!pipes_load(files, &out_dir->arena, error) ||
        (!out_dir->options.only_checks && !transaction_recover(out_dir->options.path, error)) ||
        !read_index(out_dir, error))
        return false;
    out_dir->real_path = resolve(out_dir, out_dir->options.path, "/");
    bool has_other_inputs = false;
    for (size_t i = 0; i < files->count; i++) {
        has_other_inputs = has_other_inputs || !path_within(out_dir, &files->items[i]).size;
        if (!check_not_rendered_from_us(out_dir, &files->items[i], error))
            return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        File *file = &files->items[i];
        Text path = path_within(out_dir, file);
        Entry *entry = path.size ? entry_of(out_dir, path) : NULL;
        if (entry && is_own_output(entry, file, has_other_inputs)) {
            free(file->path);
            continue;
        }
        if (entry)
            entry->is_input = true;
        files->items[kept++] = *file;
    }
    if (kept < files->count)
        warn_of_other_outputs(out_dir, &(FileList){.items = files->items, .count = kept});
    files->count = kept;
    return true;
}

void out_dir_note_omission(OutDir *out_dir) {
    out_dir->lacks_objects = true;
}

/* Outputs */

/* What group and others may not do with a file, if it is there and keeps others from reading it. */
static unsigned withheld_by(const char *path) {
    struct stat status;
    bool is_private =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && !(status.st_mode & S_IROTH);
    return is_private ? ~status.st_mode & 077U : 0;
}

static void claim(OutDir *out_dir, Output *output, Text name) {
    output->name = name;
    entry_of(out_dir, name)->output = output;
    VECTOR_PUSH(out_dir->outputs) = output;
}

static bool add_named(OutDir *out_dir, Output *output, Error *error) {
    const OutFile *file = &output->file;
    Text name = arena_format(&out_dir->arena, "%s.%s", file->stem.data, file->extension);
    Output *earlier = (Output *)entry_of(out_dir, name)->output;
    if (!earlier) {
        claim(out_dir, output, name);
        return true;
    }
    earlier->is_from_this_folder |= output->is_from_this_folder;
    Location place = earlier->file.location;
    return text_equal(earlier->file.content, file->content) ||
           fail_at(error, file->location,
                   "this object and a different one at %s:%zu:%zu both belong in %s", place.file,
                   place.line, place.column, name.data);
}

bool out_dir_add(OutDir *out_dir, Text bytes, Error *error) {
    Arena *arena = &out_dir->arena;
    Output *output = ARENA_NEW(arena, Output);
    OutFile *file = &output->file;
    *file = out_file_read(bytes);
    Text source = path_within(out_dir, file->source);
    if (source.size) {
        Entry *input = entry_of(out_dir, source);
        input->gave_output = true;
        output->is_from_this_folder = !input->is_listed;
    }
    if (file->is_copy && table_get(&out_dir->copies, file->content))
        return true;
    if (file->source && !file->source->text.data && !file->source->name)
        file->withheld |= withheld_by(file->source->path);
    file->stem = arena_text(arena, file->stem);
    file->content = arena_text(arena, file->content);
    if (file->is_copy)
        table_put(&out_dir->copies, file->content, output);
    if (!file->generates_name)
        return add_named(out_dir, output, error);
    VECTOR_PUSH(out_dir->unnamed) = output;
    return true;
}

static int by_stem_and_content(const void *a, const void *b) {
    const OutFile *first = &(*(Output *const *)a)->file;
    const OutFile *second = &(*(Output *const *)b)->file;
    int order = text_compare(first->stem, second->stem);
    return order ? order : text_compare(first->content, second->content);
}

/* Each object with a generateName is created, however alike two are. The second gets __2, which no
 * stem holds. They are sorted first, so that the order of the input does not matter. */
static void number_unnamed(OutDir *out_dir) {
    Output **outputs = out_dir->unnamed.items;
    if (out_dir->unnamed.count)
        qsort(outputs, out_dir->unnamed.count, sizeof(Output *), by_stem_and_content);
    for (size_t i = 0, number = 1; i < out_dir->unnamed.count; i++) {
        const OutFile *file = &outputs[i]->file;
        if (i && !text_equal(file->stem, outputs[i - 1]->file.stem))
            number = 1;
        Text name = arena_format(&out_dir->arena, "%s.%s", file->stem.data, file->extension);
        if (entry_of(out_dir, name)->output)
            name = arena_format(&out_dir->arena, "%s__%zu.%s", file->stem.data, ++number,
                                file->extension);
        claim(out_dir, outputs[i], name);
    }
}

/* The plan */

static bool is_accepted(const OutFile *file, Text current) {
    Buffer content = {0};
    buffer_add(&content, file->content);
    bool is_same = text_equal(without_carriage_returns(&content), current);
    buffer_free(&content);
    Hash hash = is_same ? (Hash){0} : hash_text(current);
    for (size_t i = 0; !is_same && i < COUNT_OF(file->older); i++)
        is_same = hash_equal(&file->older[i], &hash);
    return is_same;
}

/* A new file is as private as its source, and as the file of the other format that it follows. */
static unsigned withheld_from(OutDir *out_dir, const OutFile *file) {
    if (!file->extension)
        return 0;
    const char *other = strcmp(file->extension, "json") == 0 ? "yaml" : "json";
    Text predecessor = arena_format(&out_dir->arena, "%s.%s", file->stem.data, other);
    return file->withheld | withheld_by(path_of(out_dir, predecessor));
}

static bool plan_write(OutDir *out_dir, Text name, const OutFile *file, const Entry *entry,
                       Error *error) {
    const char *path = path_of(out_dir, name);
    Buffer current = {0};
    bool is_there = exists(path);
    bool ok = !is_there || input_read_all(path, &current, error);
    bool is_current = ok && is_accepted(file, without_carriage_returns(&current));
    buffer_free(&current);
    if (!ok || is_current)
        return ok;
    VECTOR_PUSH(out_dir->edits) =
        (FileEdit){name.data, file->content, is_there ? 0 : withheld_from(out_dir, file)};
    if (is_there && !entry->is_selected && entry->other_selection && *entry->other_selection)
        VECTOR_PUSH(out_dir->notices) =
            arena_format(&out_dir->arena, "replaced %s, which was written for: %s", path,
                         entry->other_selection)
                .data;
    return !is_there || entry->is_listed ||
           fail(error, "%s: kubecanon did not write this file, and won't replace it", path);
}

/* Carries a line of the index over, or drops it and perhaps its file. */
static bool plan_listed(OutDir *out_dir, OutIndexEntry line, Error *error) {
    Entry *entry = entry_of(out_dir, line.name);
    const char *path = path_of(out_dir, line.name);
    bool is_ours = is_selected(out_dir, line.selection);
    /* An old index does not say who wrote a file, so the first selection to write it takes it. */
    if (entry->output ? is_ours || !line.selection.size : !exists(path))
        return true;
    if (!is_ours || out_dir->options.keeps_files || out_dir->lacks_objects ||
        (entry->is_input && !entry->gave_output)) {
        VECTOR_PUSH(out_dir->next_index) = line;
        if (is_ours ? out_dir->lacks_objects : out_dir->options.is_part && !line.selection.size)
            VECTOR_PUSH(out_dir->unjudged) = path;
    } else if (!entry->other_selection && entry->is_listed) {
        if (entry->is_disputed)
            return fail(error,
                        "%s: no other input holds this object, and a PATH names the output itself; "
                        "delete the file if the object is gone, or else leave it out of the PATHs",
                        path);
        entry->is_listed = false;
        VECTOR_PUSH(out_dir->edits) = (FileEdit){.name = line.name.data};
        VECTOR_PUSH(out_dir->notices) = arena_format(&out_dir->arena, "deleted %s", path).data;
    }
    return true;
}

/* A part of the input takes over files of the whole only if it writes them all. Otherwise it could
 * later delete an object that had only moved to another part. */
static const char *selection_of(const OutDir *out_dir, const Output *output, const Entry *entry) {
    if (output->is_from_this_folder)
        return FROM_THIS_FOLDER;
    return out_dir->options.is_part && out_dir->unjudged.count && entry->is_of_whole
               ? ""
               : out_dir->options.selection;
}

static void say_unjudged(OutDir *out_dir) {
    size_t more = out_dir->unjudged.count - 1;
    terminal_say(
        arena_format(&out_dir->arena,
                     "kept %s%s, which may come from what this run left out or did not select",
                     out_dir->unjudged.items[0],
                     more ? arena_format(&out_dir->arena, " and %zu more", more).data : "")
            .data);
}

static int by_name(const void *a, const void *b) {
    return text_compare((*(Output *const *)a)->name, (*(Output *const *)b)->name);
}

static bool plan(OutDir *out_dir, Error *error) {
    number_unnamed(out_dir);
    /* More likely a renderer that failed than a wish to delete everything. */
    if (!out_dir->outputs.count)
        return fail(error, "%s: left as it is, because the input holds no objects",
                    out_dir->options.path);
    qsort(out_dir->outputs.items, out_dir->outputs.count, sizeof(Output *), by_name);
    bool ok = read_index(out_dir, error);
    for (size_t i = 0; ok && i < out_dir->index.count; i++)
        ok = plan_listed(out_dir, out_dir->index.items[i], error);
    if (ok && out_dir->unjudged.count)
        say_unjudged(out_dir);
    for (size_t i = 0; ok && i < out_dir->outputs.count; i++) {
        const Output *output = out_dir->outputs.items[i];
        const Entry *entry = entry_of(out_dir, output->name);
        ok = plan_write(out_dir, output->name, &output->file, entry, error);
        const char *selection = selection_of(out_dir, output, entry);
        /* An input that happens to be its own canonical form stays the user's file. */
        if (entry->is_listed || !entry->is_input)
            VECTOR_PUSH(out_dir->next_index) = (OutIndexEntry){text_of(selection), output->name};
    }
    return ok;
}

static void write_stale(Buffer *out, const char *state, const char *path) {
    buffer_format(out, "%-10s", state);
    escape_line(out, text_of(path));
    buffer_char(out, '\n');
}

bool out_dir_check(OutDir *out_dir, Buffer *stale, Error *error) {
    if (!plan(out_dir, error))
        return false;
    for (const char *const *path = transaction_leftovers(out_dir->options.path, &out_dir->arena);
         *path; path++)
        write_stale(stale, "obsolete", *path);
    for (size_t i = 0; i < out_dir->edits.count; i++) {
        const FileEdit *edit = &out_dir->edits.items[i];
        const char *path = path_of(out_dir, text_of(edit->name));
        write_stale(stale,
                    !edit->content.data ? "obsolete"
                    : exists(path)      ? "stale"
                                        : "missing",
                    path);
    }
    return true;
}

static bool plan_with_index(void *context, const FileEdits **edits, Error *error) {
    OutDir *out_dir = context;
    *edits = &out_dir->edits;
    if (!plan(out_dir, error))
        return false;
    Buffer text = {0};
    out_index_write(&text, &out_dir->next_index);
    OutFile index = {.content = arena_take(&out_dir->arena, &text)};
    return plan_write(out_dir, text_of(OUT_INDEX_NAME), &index, &(Entry){.is_listed = true}, error);
}

bool out_dir_commit(OutDir *out_dir, Error *error) {
    if (!transaction_run(out_dir->options.path, plan_with_index, out_dir, error))
        return false;
    for (size_t i = 0; i < out_dir->notices.count; i++)
        terminal_say(out_dir->notices.items[i]);
    return true;
}
