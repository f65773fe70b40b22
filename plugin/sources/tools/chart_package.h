/* A chart as `helm package` leaves it: a tar archive, compressed with gzip. */
#ifndef KUBECANON_SOURCES_CHART_PACKAGE_H
#define KUBECANON_SOURCES_CHART_PACKAGE_H

#include "plugin/sources/tools/workspace.h"

/* Its name among Helm's files. */
#define PACKAGED_CHART "chart.tgz"

/* The layout of a tar header. */
enum { TAR_BLOCK = 512, TAR_SIZE_AT = 124, TAR_SIZE_DIGITS = 12, TAR_TYPE_AT = 156 };

/* Passes `input` through gzip with one flag. `folder` is that of a workspace's task. */
bool package_gzip(const char *folder, const char *flag, Text input, Buffer *out, Error *error);

/* Gives a package's tar archive, which lasts as long as the workspace. */
bool package_unzip(Workspace *workspace, Text package, Text *tar, Error *error);

/* The size of the entry that follows a header, or SIZE_MAX if it is not in plain octal. */
size_t package_entry_size(const char *header);
/* Takes the next entry off a tar archive. Both results are borrowed, and a path of more than 100
 * bytes is not whole. */
bool package_next_file(Text *tar, Text *path, Text *content);

/* Replaces `package` with one in `arena` that holds this file too. Helm disregards the first folder
 * of its path, which must be under 100 bytes. */
bool package_add(Workspace *workspace, Arena *arena, ToolFile file, Text *package, Error *error);

#endif
