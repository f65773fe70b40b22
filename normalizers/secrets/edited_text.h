/* What a report may show of an edited file that was not rendered. */
#ifndef KUBECANON_EDITED_TEXT_H
#define KUBECANON_EDITED_TEXT_H

#include "src/base/arena.h"

typedef struct {
    const char *name;
    Text before, after; /* empty where there is no such file */
    bool is_data;       /* it is YAML or JSON, and no template */
    bool is_private;    /* any of its values may be a secret, so only its keys are shown */
} EditedFile;

/* Gives two texts, in `arena`, whose difference is the edit with its secrets hidden. Data is cut
 * down to the members that differ. Both are empty if nothing of the file can be shown. */
void edited_text_conceal(const EditedFile *file, bool shows_secrets, Arena *arena, Text texts[2]);

#endif
