/* Keeps what a tool printed for later runs of kubecanon. */
#ifndef KUBECANON_SOURCES_RESULTS_H
#define KUBECANON_SOURCES_RESULTS_H

#include "plugin/sources/tools/workspace.h"

/* Appends what shapes a tool's output beside its files and arguments: the program, its version and
 * its settings. False if the tool does not tell those, and then nothing may be kept. */
bool results_describe_tool(Workspace *workspace, const ToolRun *run, Buffer *key);

bool results_read(Text key, Buffer *out);
/* Keeps the output, unless it holds a secret, is made from one, or may depend on the clock. */
void results_write(Text key, const ToolRun *run, Text output);

#endif
