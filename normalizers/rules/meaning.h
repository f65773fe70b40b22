/* What rules say that a field means to someone who reviews a change. */
#ifndef KUBECANON_RULES_MEANING_H
#define KUBECANON_RULES_MEANING_H

typedef enum {
    MEANING_NONE,
    /* What a bump moves. */
    MEANING_IMAGE,  /* a whole reference */
    MEANING_TAG,    /* the tag or the digest alone */
    MEANING_CHART,  /* the version of a chart that a deploy tool fetches */
    MEANING_SOURCE, /* the version of a repository or an artifact */
    /* What may follow from a bump. */
    MEANING_VERSION_LABEL,
    MEANING_CHECKSUM,
    /* Access. */
    MEANING_GRANT,
    MEANING_LATER_GRANT, /* a grant that is no news in a new object */
    MEANING_RESTRICTION,
    MEANING_PERMISSION, /* one rule of a role */
    MEANING_SUBJECT,    /* of a binding */
    MEANING_COUNT,
    LAST_MEANING_OF_A_BUMP = MEANING_CHECKSUM,
} Meaning;

#endif
