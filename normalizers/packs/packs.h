/* The YAML files of this folder, which packs.cmake turns into a table at build time. */
#ifndef KUBECANON_PACKS_H
#define KUBECANON_PACKS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;    /* the file's, without .yaml */
    const char *summary; /* its first line */
    const char *groups;  /* one glob for the `group` of all its rules */
    bool only_warns;     /* it shapes no hash, so only diff needs it */
    const char *text;
} Pack;

extern const Pack builtin_packs[];
extern const size_t builtin_pack_count;

#endif
