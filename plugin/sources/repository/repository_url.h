/* The forms of a repository's URL. */
#ifndef KUBECANON_REPOSITORY_URL_H
#define KUBECANON_REPOSITORY_URL_H

#include "src/base/arena.h"

/* The host and path alone, so that the HTTPS and SSH addresses of a repository are the same. */
Text repository_url_key(Arena *arena, Text url);
/* The URL without any credentials, for a message. It is `url` itself if that has none. */
const char *repository_url_shown(Arena *arena, const char *url);

#endif
