/* The file .kubecanon.yaml, which lists a checkout's targets and options for `plan`. */
#ifndef KUBECANON_CLI_PLAN_FILE_H
#define KUBECANON_CLI_PLAN_FILE_H

#include "plugin/common/options.h"
#include "plugin/sources/sources.h"

/* One revision of the file. All zero is no file. The owner frees `targets.items`, and the rest
 * lives in the proposal's arena. */
typedef struct {
    bool exists;
    PlanTargets targets;
    Value *options; /* a map, by their names in camel case */
} PlanFile;

/* Finds a wrong argument before anything is rendered, and before a file that has it is merged. */
bool plan_check_options(const Options *options, Error *error);

/* Reads and checks the file on one side of the proposal. */
bool plan_file_read(PlanFile *file, const Proposal *proposal, const Place *side, Error *error);
/* Puts the options of the base's file before those of the command line, which so win. The files
 * that they name are the base's too. */
bool plan_file_apply(const PlanFile *file, const Proposal *proposal, Options *options,
                     Error *error);

/* Appends a target as the file has it, on one line. */
void plan_file_write_target(Buffer *out, const PlanTarget *target);
/* Appends the line that says which folder of the checkout stands for a source. */
void plan_file_write_sources(Buffer *out, const EntryPoints *found);

#endif
