#include "plugin/sources/tools/sops.h"

#include "src/read/documents.h"
#include "src/read/pipes.h"

/* Takes the text up to the next line that starts a YAML document, and counts its lines. */
static Text take_document(Text *rest, size_t *lines) {
    Text document = *rest;
    do {
        text_split(rest, '\n');
        ++*lines;
    } while (rest->size && !text_starts(*rest, "---"));
    document.size -= rest->size;
    return document;
}

/* The document that holds `line`, and its neighbours as far as they all hold `mac`, if given. */
static Text documents_around(Text rest, size_t line, const char *mac) {
    Text run = {rest.data, 0};
    bool is_joined = false;
    for (size_t lines = 0; rest.size;) {
        bool is_past = lines >= line;
        Text document = take_document(&rest, &lines);
        bool joins = mac && text_contains(document, mac);
        if (is_past && !joins)
            break;
        if (joins && is_joined)
            run.size += document.size;
        else
            run = document;
        is_joined = joins;
    }
    return run;
}

Text sops_documents_with(Text text, size_t line, const Value *object) {
    return documents_around(text, line, value_text(map_dig(object, "sops.mac")).data);
}

bool sops_original_text(const Task *task, Text *text) {
    const Value *mac = map_dig(task->object, "sops.mac");
    Value *documents = NULL;
    Error unparsed;
    if (task->file->is_rendered)
        return fail_at(task->error, task->location,
                       "rendering has broken the MAC of this object, which SOPS encrypted; leave "
                       "its file out with --exclude");
    if (!pipes_read_again(task->file, task->arena, text, task->error))
        return false;
    *text = sops_documents_with(*text, task->location.line, task->object);
    bool is_whole =
        documents_parse(*text, "", task->arena, &documents, &unparsed) && list_count(documents) > 0;
    for (size_t i = 0; is_whole && i < list_count(documents); i++)
        is_whole = value_equal(map_dig(documents->items[i], "sops.mac"), mac);
    return is_whole ||
           fail_at(task->error, task->location,
                   "this object is encrypted by SOPS, and cannot be copied apart from its "
                   "neighbours; give it a file or a YAML document of its own");
}

static bool holds_ciphertext(const Value *value) {
    bool found = text_starts(value_text(value), SOPS_CIPHERTEXT);
    for (size_t i = 0; !found && i < list_count(value); i++)
        found = holds_ciphertext(value->items[i]);
    for (size_t i = 0; !found && i < map_count(value); i++)
        found = holds_ciphertext(value->members[i].value);
    return found;
}

bool sops_is_list_item(const Value *object, Text text) {
    return !sops_is_encrypted(object) && holds_ciphertext(object) &&
           (text_contains(text, "\nsops:") || text_contains(text, "\"sops\":"));
}

bool sops_check_not_in_list(const Task *task) {
    Text text;
    if (!pipes_read_again(task->file, task->arena, &text, task->error))
        return false;
    text = documents_around(text, task->location.line, NULL);
    return !sops_is_list_item(task->object, text) ||
           fail_at(task->error, task->location,
                   "this object is part of a List that SOPS has encrypted, and could not be "
                   "decrypted without the rest; encrypt each object on its own");
}
