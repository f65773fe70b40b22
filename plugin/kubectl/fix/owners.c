#include "plugin/kubectl/fix/owners.h"

#include "plugin/common/terminal.h"
#include "src/edit/revise.h"
#include "src/edit/style.h"
#include "src/edit/transaction.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"

#include <stdlib.h>

enum { CONTEXT_LINES = 3 };

void fix_say(const char *format, ...) {
    va_list arguments;
    size_t size = 0;
    va_start(arguments, format);
    char *line = memory_format(&size, format, arguments);
    va_end(arguments);
    terminal_say(line);
    free(line);
}

static const Value *owner_of(Arena *arena, const Value *application) {
    Text set = argocd_owning_set(application);
    return set.size
               ? object_reference(arena, map_text(application, "apiVersion"),
                                  text_of("ApplicationSet"), manifest_namespace(application), set)
               : application;
}

Definition fix_find_definition(Fix *fix, const Value *application) {
    return definitions_find(&fix->definitions, owner_of(&fix->arena, application));
}

const char *fix_owner_name(Fix *fix, const Value *application) {
    const Value *owner = owner_of(&fix->arena, application);
    return arena_format(&fix->arena, "%s %s/%s", map_text(owner, "kind").data,
                        manifest_namespace(owner).data, manifest_name(owner).data)
        .data;
}

static bool is_compared(const Inquiry *inquiry, const Value *application) {
    for (size_t i = 0; i < inquiry->applications.count; i++)
        if (inquiry->applications.items[i]->declaration == application)
            return true;
    return false;
}

void fix_find_owners(Fix *fix, const char *only) {
    const OriginList *declared = &fix->inquiry.delivery.sides.items[0]->declared;
    Table by_name = {0};
    for (size_t i = 0; i < declared->count; i++) {
        Value *application = (Value *)declared->items[i]->declaration;
        const char *name = fix_owner_name(fix, application);
        if (only && strcmp(name, only) != 0)
            continue;
        Owner *owner = table_get(&by_name, text_of(name));
        if (!owner) {
            owner = VECTOR_PUSH(fix->owners) = ARENA_NEW(&fix->arena, Owner);
            *owner = (Owner){name, .definition = fix_find_definition(fix, application)};
            table_put(&by_name, text_of(name), owner);
        }
        if (is_compared(&fix->inquiry, application))
            VECTOR_PUSH(owner->remedy.applications) = (Affected){application, .is_asked_for = true};
        else
            owner->unrendered = manifest_name(application).data;
    }
    table_free(&by_name);
}

static size_t count_actions(const Value *value) {
    size_t count = 0;
    for (const char *at = value_text(value).data; (at = strstr(at, "{{")); at++)
        count++;
    for (size_t i = 0; i < list_count(value); i++)
        count += count_actions(value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        count += count_actions(value->members[i].value);
    return count;
}

const char *fix_edit(Fix *fix, Definition definition, const Value *wanted) {
    DefinitionFile *file = definition.file;
    const Value *written = definition_value(definition);
    const char *name = file->draft.name;
    if (value_equal(written, wanted))
        return NULL;
    const char *override = definitions_find_override(&fix->definitions, definition, wanted);
    if (override)
        return override;
    if (text_contains(file->draft.text, "{{") && count_actions(wanted) > count_actions(written))
        return arena_format(&fix->arena, "%s would take the `{{` in a rule for a template", name)
            .data;
    Error error;
    Text revised;
    Value *documents = NULL;
    Revisal revisal = {name, file->draft.text, definition.index, wanted, argocd_first_keys};
    if (!revise_document(&fix->arena, &revisal, &revised, &error) ||
        !documents_parse(revised, name, &fix->arena, &documents, &error))
        return arena_text(&fix->arena, text_of(error.message)).data;
    file->draft.text = revised;
    file->documents = documents;
    return NULL;
}

void fix_leave_to_user(Fix *fix, const Owner *owner, const char *obstacle, const Value *lines) {
    Style style = style_of(text_of(""), NULL, argocd_first_keys);
    Buffer yaml = {0};
    fix_say("%s: not changed: %s", owner->name,
            obstacle ? obstacle : "no file of this checkout defines it");
    fix_say("Merge these lines into %s:",
            argocd_owning_set(owner->remedy.applications.items[0].application).size
                ? "its spec.template"
                : "it");
    style_write_block(&yaml, &style, lines, 0);
    for (Text rest = buffer_text(&yaml); rest.size;) {
        Text line = text_split(&rest, '\n');
        fix_say("    %.*s", TEXT_ARGS(line));
    }
    buffer_free(&yaml);
    fix->falls_short = true;
}

/* The lines around an edit must not show a Secret that shares its file. */
static size_t context_for(const DefinitionFile *file) {
    for (size_t i = 0; i < file->documents->count; i++)
        if (manifest_is_core(file->documents->items[i], "Secret"))
            return 1;
    return CONTEXT_LINES;
}

typedef struct {
    Fix *fix;
    FileEdits edits;
    VECTOR(const Draft *) drafts; /* one for each edit */
} Writing;

/* Rendering takes a while, in which someone may have saved a file. */
static bool plan_edits(void *context, const FileEdits **edits, Error *error) {
    Writing *writing = context;
    for (size_t i = 0; i < writing->drafts.count; i++) {
        const Draft *draft = writing->drafts.items[i];
        Draft now;
        if (!draft_read(&now, writing->fix->definitions.top, draft->name, &writing->fix->arena,
                        error))
            return false;
        if (!text_equal(now.saved, draft->saved))
            return fail(error, "%s: has changed since it was read; run this again", draft->name);
    }
    *edits = &writing->edits;
    return true;
}

bool fix_deliver(Fix *fix) {
    Writing writing = {.fix = fix};
    Buffer patch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < fix->definitions.files.count; i++) {
        const DefinitionFile *file = fix->definitions.files.items[i];
        Text bytes;
        ok = draft_encode(&file->draft, &fix->arena, &bytes, fix->error);
        if (!ok || text_equal(bytes, file->draft.saved))
            continue;
        VECTOR_PUSH(writing.edits) = (FileEdit){file->draft.name, bytes, 0};
        VECTOR_PUSH(writing.drafts) = &file->draft;
        draft_write_patch(&patch, &file->draft, bytes, context_for(file));
    }
    if (ok && !writing.edits.count)
        fix_say(fix->falls_short ? "There is nothing to write." : "No file needs a change.");
    else if (ok && option_given(fix->session->options, OPTION_WRITE))
        ok = transaction_run(fix->definitions.top, plan_edits, &writing, fix->error) ||
             fail_within(fix->error, "no file was changed");
    else if (ok)
        ok = terminal_write(buffer_text(&patch), fix->error);
    buffer_free(&patch);
    free(writing.edits.items);
    free((void *)writing.drafts.items);
    return ok;
}
