/* What each named profile normalizes, and what it keeps. */
#ifndef KUBECANON_PROFILE_H
#define KUBECANON_PROFILE_H

#include "normalizers/canon/public.h"
#include "normalizers/packs/packs.h"

typedef struct Normalizer Normalizer;

typedef enum { FORM_COMPARE, FORM_APPLY } Form;

typedef struct {
    Form form;
    /* The three lists end in NULL. Each may be NULL itself, to leave the choice to `form` and to
     * --skip. */
    const Normalizer *const *only_normalizers;
    const char *const *only_packs;
    const Normalizer *const *except_normalizers;

    bool keeps_assigned;       /* addresses and the like stay, with MARK_ASSIGNED */
    bool keeps_empty_lists;    /* in custom resources */
    bool keeps_unknown_status; /* of a kind with no schema, which may store it */
    bool finds_crds;           /* a CRD later in the input may yet describe an unknown kind */
    bool excuses;              /* in a pair, what the cluster or a controller added is no drift */
    /* Only what the API server stores alike is the same, whatever an operator makes of it. */
    bool is_as_stored;
} Profile;

const Profile *profile_get(ProfileId id);

bool profile_runs(const Profile *profile, const Normalizer *normalizer);
bool profile_uses_pack(const Profile *profile, const Pack *pack);

#endif
