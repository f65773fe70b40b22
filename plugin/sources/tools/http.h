/* Downloads with curl and with no credentials, one request at a time. Helm and flux follow any
 * redirect and cannot be told not to, so what must stay on certain hosts is downloaded here. */
#ifndef KUBECANON_SOURCES_HTTP_H
#define KUBECANON_SOURCES_HTTP_H

#include "plugin/sources/tools/permit.h"

enum { HTTP_UNAUTHORIZED = 401, HTTP_NOT_FOUND = 404 };

typedef struct {
    const Permit *permit; /* without credentials, it holds for each host on the way */
    const char *folder;   /* where curl runs */
    const char *headers;  /* lines for the first request alone; may be NULL */
} HttpClient;

/* It lives in the job's arena. */
typedef struct {
    int status;
    Text headers, body;
    const char *location; /* where it redirects to, or "" */
} HttpAnswer;

/* Makes one request. Any status is an answer. */
bool http_ask(const HttpClient *client, const char *url, HttpAnswer *answer, Error *error);
/* Follows redirects, and fails unless the last status is 200. `answer` is filled in either way. */
bool http_get(const HttpClient *client, const char *url, HttpAnswer *answer, Error *error);
/* The value of a header of the answer, or "". */
Text http_header(const HttpAnswer *answer, const char *name);

#endif
