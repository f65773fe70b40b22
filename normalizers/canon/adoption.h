/* Tells an object that a controller made from one that was deployed and that a controller then
 * adopted, as Cluster API adopts a cluster's parts. Both have the controller as their owner. */
#ifndef KUBECANON_ADOPTION_H
#define KUBECANON_ADOPTION_H

#include "src/value/value.h"

/* Whether managedFields, or else the last-applied annotation, shows that a live object, as it was
 * read, was deployed. */
bool adoption_followed_deploy(const Value *object);
/* Whether managedFields shows that a live object's stamp is its own, and no copy of its owner's. */
bool adoption_followed_stamp(const Value *object);

#endif
