/* The JSON writer. What it makes of a Value is canonical JSON, which is what gets hashed, and which
 * docs/hashes.md defines byte for byte. */
#ifndef KUBECANON_WRITE_JSON_H
#define KUBECANON_WRITE_JSON_H

#include "src/base/buffer.h"
#include "src/value/value.h"

/* Appends a value as one line, without its newline. */
void json_write(Buffer *out, const Value *value);

/* A record is an object on a line of its own, whose members come in the order of the calls between
 * these two. */
void json_begin_record(Buffer *out);
void json_end_record(Buffer *out);

/* Each of the functions below adds the member `key` to the object that is open in `out`, or an item
 * to the open list if `key` is NULL. An empty buffer takes items too. */
void json_open_object(Buffer *out, const char *key);
void json_close_object(Buffer *out);
void json_open_list(Buffer *out, const char *key);
void json_close_list(Buffer *out);
void json_add_string(Buffer *out, const char *key, Text text);
void json_add_bool(Buffer *out, const char *key, bool truth);
void json_add_count(Buffer *out, const char *key, size_t count);
/* Adds a list of the items that were added to a buffer of their own. */
void json_add_items(Buffer *out, const char *key, const Buffer *items);
/* The optional members: a NULL value, an empty text, a NULL word and a false flag add nothing. */
void json_add_value(Buffer *out, const char *key, const Value *value);
void json_add_text(Buffer *out, const char *key, Text text);
void json_add_word(Buffer *out, const char *key, const char *word);
void json_add_flag(Buffer *out, const char *key, bool flag);

#endif
