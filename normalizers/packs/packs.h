/* The YAML files of this folder, which tool/index_packs.c turns into tables at build time. */
#ifndef KUBECANON_PACKS_H
#define KUBECANON_PACKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;      /* the file's name, without .yaml */
    const char *summary;   /* the file's first line */
    unsigned hashes_since; /* the first hash version that it shapes, or 0 if it shapes no hash */
    const char *text;      /* the file, and then its CRD facts */
} Pack;

/* One rule of a pack. It holds offsets, since the loader would adjust pointers at each start. */
typedef struct {
    uint32_t group, kind, versions; /* globs, in pack_patterns */
    uint32_t packed;                /* the rule, in packed_rules, as value_pack wrote it */
    uint16_t pack;                  /* in builtin_packs */
    uint8_t hash_version;
    bool shapes_hashes;
} PackRule;

extern const Pack builtin_packs[];
extern const size_t builtin_pack_count;
extern const PackRule pack_rules[];
extern const size_t pack_rule_count;
extern const char pack_patterns[];
/* Every rule, packed. A number in a rule's `schema` stands for the part at that offset here. */
extern const char packed_rules[];

#endif
