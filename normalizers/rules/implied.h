/* Some defaults depend on another field, as a pull policy does on the image's tag. Ignoring that
 * field must not change what the object means by leaving them out. So the object is completed as
 * the server would, before anything is ignored, and what it still implies is taken out again. */
#ifndef KUBECANON_IMPLIED_H
#define KUBECANON_IMPLIED_H

#include "normalizers/canon/canon.h"

typedef struct Implied Implied;

/* The result lives in the canon's arena, and is NULL if nothing was written. */
Implied *implied_write(Canon *canon);
void implied_withdraw(Canon *canon, Implied *written);

#endif
