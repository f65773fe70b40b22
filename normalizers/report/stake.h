/* What a change between two revisions will do, and the versions that it moves. */
#ifndef KUBECANON_REPORT_STAKE_H
#define KUBECANON_REPORT_STAKE_H

#include "normalizers/report/finding.h"

/* The worst comes first. */
typedef enum {
    STAKE_DESTROY,
    STAKE_REFUSE,
    STAKE_ACCESS,
    STAKE_RESTART,
    STAKE_UNKNOWN,
    STAKE_HELD, /* no class: something that merging will not do, though the diff suggests it */
} StakeClass;

/* The name of each class before STAKE_HELD, then NULL. */
extern const char *const stake_class_names[];

/* Its texts are fit for a terminal. */
typedef struct {
    StakeClass class;
    Subject subject;
    Text outcome; /* words that follow the identity, such as "will be deleted" */
    Text detail;  /* from the manifests; may be empty */
} Stake;

typedef enum { MOVE_CHART, MOVE_SOURCE, MOVE_IMAGE } MoveKind;
extern const char *const move_kind_names[];

/* A new version of something, in one object. Its texts are fit for a terminal. */
typedef struct {
    MoveKind kind;
    Subject subject;
    Text name;                 /* the chart's, or the image's repository */
    Text versions[SIDE_COUNT]; /* the old one is a whole reference if its repository is another */
    bool is_major;
    bool is_replaced; /* by an image of another repository */
} Move;

/* Orders moves by what moves and how, whatever their subjects. */
int move_compare(const Move *a, const Move *b);

#endif
