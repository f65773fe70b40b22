/* Runs a program of the user's that prints manifests, such as helmfile. */
#ifndef KUBECANON_SOURCES_COMMAND_H
#define KUBECANON_SOURCES_COMMAND_H

#include "plugin/sources/tools/job.h"

/* Everything is borrowed. */
typedef struct {
    Strings argv;
    Snapshot *snapshot;
    const char *folder; /* where it runs */
    Snapshot *trusted;  /* the revision that gives its script, if it has one there */
} UserCommand;

/* The path of the script that the command runs, if `trusted` has it, or else NULL. */
const char *command_script(const UserCommand *command, Arena *arena);

/* Runs it in a copy of the whole snapshot, and adds the objects that it prints to `out`. It runs
 * twice, to replace the values that differ each time. */
bool command_render(Job *job, const UserCommand *command, Documents *out);

#endif
