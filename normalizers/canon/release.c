#include "normalizers/canon/release.h"

#include <ctype.h>
#include <stdlib.h>

unsigned engine_release_of(const char *version) {
    enum { LAST_MINOR = 9999 };
    version += *version == 'v';
    if (!text_starts(text_of(version), "1.") || !isdigit((unsigned char)version[2]))
        return 0;
    char *end = NULL;
    unsigned long minor = strtoul(version + 2, &end, 10);
    return minor <= LAST_MINOR && strchr(".-+", *end) ? (unsigned)minor : 0;
}

bool release_may_have(const Policy *policy, const Site *site) {
    return policy->release > NEWEST_RELEASE && site_is_unknown(site) &&
           !site_schema(site->parent)->custom;
}

/* A custom resource that embeds a built-in struct has the fields of its CRD, in any release. */
const Field *release_lacks(const Canon *canon, const Site *site) {
    if (!canon->builtin || !canon->policy->release || !site->key.data)
        return NULL;
    const Field *field = schema_member(site_schema(site->parent), site->key);
    return field && !field_is_in(field, canon->policy->release) ? field : NULL;
}

bool release_drops(const Canon *canon, const Site *site) {
    if (canon->policy->profile == profile_get(PROFILE_SERVER_PAIR))
        return false; /* both sides are what the server itself returned */
    return site_is_unknown(site) ? !release_may_have(canon->policy, site)
                                 : release_lacks(canon, site) != NULL;
}
