/* Any bytes as a line of `git cat-file --batch`, and as a tree with either size of object name. */
#include "plugin/sources/repository/git_format.h"
#include "src/base/buffer.h"
#include "src/tests/oracle.h"

#include <stdlib.h>

#define SHA1_NAME "0123456789abcdef0123456789abcdef01234567"

static void check_heading(Text line) {
    GitObject object;
    size_t size = 0;
    if (!git_parse_heading(line, &object, &size) || !object.id[0]) {
        require(!object.id[0] && !size, "a line with no object promises no content");
        return;
    }
    Buffer said = {0};
    buffer_add(&said, line);
    require(!strpbrk(buffer_string(&said), "\r\n"), "a heading is one line");
    require_same_text(text_split(&line, ' '), text_of(object.id), "the name is the first word");
    require(strtoull(strrchr(said.data, ' '), NULL, 10) == size, "the size is the last word");
    buffer_free(&said);
}

static void write_entry(Buffer *out, const GitEntry *entry) {
    static const char *const modes[] = {[GIT_FILE] = "100644",
                                        [GIT_LINK] = "120000",
                                        [GIT_TREE] = "40000",
                                        [GIT_SUBMODULE] = "160000"};
    buffer_format(out, "%s %.*s%c", modes[entry->type], TEXT_ARGS(entry->name), 0);
    for (const char *digit = entry->object.id; *digit; digit += 2)
        buffer_char(out, (char)strtoul((char[]){digit[0], digit[1], 0}, NULL, 16));
}

static void check_entry(Text bytes, const char *tree, const GitEntry *entry) {
    Buffer written = {0};
    GitEntry again;
    write_entry(&written, entry);
    Text ours = buffer_text(&written);
    require(git_next_entry(&ours, tree, &again) && !ours.size && again.type == entry->type,
            "an entry reads back as the same type");
    Text cut = {bytes.data, bytes.size - 1};
    require(!git_next_entry(&cut, tree, &again) && cut.size,
            "an entry that is cut short is damage");
    ours = buffer_text(&written);
    text_split(&ours, ' ');
    text_split(&bytes, ' ');
    require_same_text(bytes, ours, "the name and the object are all the bytes after the mode");
    buffer_free(&written);
}

static void check_tree(Text rest, const char *tree) {
    Text before = rest;
    for (GitEntry entry; git_next_entry(&rest, tree, &entry); before = rest) {
        require(strlen(entry.object.id) == strlen(tree), "all object names have one size");
        check_entry((Text){before.data, before.size - rest.size}, tree, &entry);
    }
    require(rest.size == before.size, "damage is left for the caller to see");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {size ? (const char *)data : "", size};
    check_heading(text);
    check_tree(text, SHA1_NAME);
    check_tree(text, SHA1_NAME "89abcdef0123456789abcdef");
    return 0;
}
