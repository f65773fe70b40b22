/* How far the things that a render cannot know reach into a chart: what the chart asks of the
 * cluster, what it makes up, and values that only the cluster has. An edit within that reach may
 * matter although the output stays the same. The reach may be too wide, but never too narrow. */
#ifndef KUBECANON_SOURCES_REACH_H
#define KUBECANON_SOURCES_REACH_H

#include "plugin/sources/tools/workspace.h"
#include "src/base/sha256.h"
#include "src/base/words.h"

/* What is known of the place where a chart is installed. */
typedef struct {
    bool knows_version, knows_apis, knows_values;
} Certainty;

/* A template, known by its content. */
typedef struct {
    Sha256 digest;
    const bool *is_reached; /* for each line */
    size_t line_count;
} TemplateReach;

/* All of it lives in the arena that it was found with. */
typedef struct {
    const char *cause;   /* what is unknown, in words; NULL if nothing is */
    const Value *fields; /* the keys of a map, such as Values.image.tag and Chart.Version */
    const TemplateReach *templates;
    size_t template_count;
    bool has_subcharts; /* so a value has several paths */
    bool reads_files;   /* some template does, by .Files */
    bool reaches_files;
} Reach;

/* Finds the reach into all charts among the files. */
Reach reach_find(const ToolFiles *files, Certainty certainty, Arena *arena);

/* NULL if the text is none of the chart's templates. */
const TemplateReach *reach_template(const Reach *reach, Text text);
/* Whether the value at a path of keys is reached. `object` is Values or Chart. */
bool reach_has_field(const Reach *reach, const char *object, Strings keys);
/* Whether a value is a template in which something is unknown, for a chart that runs it by tpl. */
bool reach_starts_in(Text text);

#endif
