/* Tells a credential by its looks, where nothing says that a value came from a Secret. */
#ifndef KUBECANON_CREDENTIALS_H
#define KUBECANON_CREDENTIALS_H

#include "src/base/arena.h"

typedef enum {
    CREDENTIAL_UNLIKELY,
    CREDENTIAL_POSSIBLE, /* as DATABASE_URL and tokenFile are */
    CREDENTIAL_LIKELY,   /* as adminPassword is */
} CredentialOdds;

/* Judges a value by the name of its key or its variable. */
CredentialOdds credential_odds(Text name);
/* Whether the text has a URL with a password, or a private key. */
bool credential_is_in(Text text);
/* The text, in `arena`, with a placeholder for the user and password of each web or OCI URL. A
 * user with no password goes too, since a token may stand there. */
Text credential_hide_in_urls(Arena *arena, Text text);

#endif
