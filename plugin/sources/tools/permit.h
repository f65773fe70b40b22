/* What a job may contact, and with what. Between revisions the new one may be a stranger's, so
 * under --fetch or --offline it is held to what the old one names. */
#ifndef KUBECANON_SOURCES_PERMIT_H
#define KUBECANON_SOURCES_PERMIT_H

#include "plugin/sources/repository/remote.h"
#include "plugin/sources/tools/job.h"

/* It lasts for its job. */
typedef struct {
    Job *job;
    const char *url;      /* the address to use, which is the old revision's if that names it */
    bool is_insecure;     /* an OCI registry does without TLS */
    bool has_credentials; /* the user's own tools may fetch it, and follow where it sends them */
} Permit;

/* Whether the run has those limits. Its trusted jobs must then end before any other starts. */
bool permits_are_limited(const Run *run);

/* Notes that the job names a repository, if the job is trusted. */
void permit_note(Job *job, const char *url, bool is_insecure);
/* Notes the repository too. Fails with the reason if the job may not fetch it at all. */
bool permit_get(Job *job, const char *url, bool is_insecure, Permit *permit);
/* Fails unless the old revision or --allow-host names the host. */
bool permit_check_host(const Permit *permit, const Remote *remote, Error *error);

#endif
