#include "plugin/sources/tools/chart_archive.h"

#include <stdlib.h>

void chart_archive_add(Buffer *archive, const char *path, Text content) {
    buffer_format(archive, "%s%c%zu%c", path, 0, content.size, 0);
    buffer_add(archive, content);
}

/* NULL if no NUL ends it. */
static const char *next_string(Text *rest) {
    return rest->size && memchr(rest->data, '\0', rest->size) ? text_split(rest, '\0').data : NULL;
}

bool chart_archive_next(Text *rest, const char **path, Text *content) {
    Text after = *rest;
    *path = next_string(&after);
    const char *digits = next_string(&after);
    if (!digits || !**path || !*digits || digits[strspn(digits, "0123456789")] ||
        (digits[0] == '0' && digits[1]))
        return false;
    size_t size = strtoull(digits, NULL, 10);
    if (size > after.size)
        return false;
    *content = (Text){after.data, size};
    *rest = text_from(after, size);
    return true;
}
