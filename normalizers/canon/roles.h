/* Whether each manager in managedFields is a person, a deploy tool or a controller. */
#ifndef KUBECANON_ROLES_H
#define KUBECANON_ROLES_H

#include "normalizers/canon/canon.h"

typedef enum { ROLE_CONTROLLER, ROLE_PERSON, ROLE_DEPLOYER } Role;

/* What gives a manager its role, the weakest first. One of which nothing is known is a person. */
typedef enum { BASIS_NONE, BASIS_NAME, BASIS_VALUES, BASIS_RULE, BASIS_STATUS } Basis;

/* One entry of managedFields. */
struct Manager {
    Text name, time, api_version;
    const Value *fields;      /* its fieldsV1, or NULL */
    bool applies;             /* it uses server-side apply */
    bool through_subresource; /* such as status or scale */
    Role role;
    Basis basis;
    bool is_controller_since_v3; /* the earlier hash versions take it for a client */
};

/* One Manager for each entry, in `arena`, with the role that the entries alone give it. */
Manager *roles_read(Arena *arena, const Value *entries);
/* As roles_read, with what the object's rules say, and git's values if it is one of a pair. */
Manager *roles_find(const Canon *live);

/* Whether a name is on the built-in list of controllers. */
bool roles_name_controller(Text name);
/* False if the entries' names alone show that no person wrote. It parses no field set. */
bool roles_may_include_person(const Value *entries);

bool manager_owns_annotation(const Manager *manager, const char *key);

/* Each test below takes NULL for a value with no owner. */

static inline bool manager_is(const Manager *manager, Role role) {
    return manager && manager->role == role;
}

/* Whether it is one of the known tools that people edit with. */
static inline bool manager_is_editor(const Manager *manager) {
    return manager_is(manager, ROLE_PERSON) && manager->basis == BASIS_NAME;
}

#endif
