#include "plugin/git/directives.h"

#include "src/base/table.h"
#include "src/read/input.h"

#include <ctype.h>

/* What follows the line's first `#` that can start a comment, or nothing. */
static Text comment_of(Text line) {
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] == '#' && (i == 0 || isblank((unsigned char)line.data[i - 1])))
            return text_from(line, i + 1);
    return text_of("");
}

/* No list of tools could be complete, so a comment is for people only if it reads like prose: it
 * starts with a plain word, and has none of the signs that markers are made of. */
static bool is_directive(Text comment) {
    for (size_t i = 0; i < comment.size; i++)
        if (strchr("+$@{=", comment.data[i]))
            return true;
    Text rest = text_trim(comment);
    Text word = text_split(&rest, ' ');
    bool has_letter = false;
    bool has_joint = false;
    for (size_t i = 0; i < word.size; i++) {
        has_letter |= isalpha((unsigned char)word.data[i]) != 0;
        has_joint |= strchr(":-_/![", word.data[i]) != NULL;
    }
    return has_letter && has_joint;
}

/* `kept` has the lines of block scalars, where a `#` is data. A comment on a line of its own is
 * followed by the next line with a value, which is what it speaks of. */
static void write_directives(Buffer *out, Text source, const Table *kept) {
    for (bool wants_next = false; source.size;) {
        Text line = text_trim(text_split(&source, '\n'));
        bool stands_alone = text_starts(line, "#");
        bool is_wanted = is_directive(comment_of(line)) && !table_get(kept, line);
        if (is_wanted || (wants_next && line.size && !stands_alone)) {
            buffer_format(out, "# %.*s\n", TEXT_ARGS(line));
            wants_next = stands_alone;
        }
    }
}

bool directives_append(Buffer *yaml, Text file, const char *name, Error *error) {
    Input input;
    bool ok = input_open_text(&input, file, name, error);
    while (ok && !input.ended)
        ok = input_fill(&input);
    Table kept = {0};
    Buffer found = {0};
    for (Text rest = buffer_text(yaml); rest.size;)
        table_put(&kept, text_trim(text_split(&rest, '\n')), yaml);
    if (ok)
        write_directives(&found, input_pending(&input), &kept);
    if (found.size)
        buffer_format(yaml, "--- # comments that a tool may obey\n%s", buffer_string(&found));
    buffer_free(&found);
    table_free(&kept);
    input_close(&input);
    return ok;
}
