/* Tells the readers which parts of a live object normalizing would only throw away. */
#ifndef KUBECANON_SIEVE_H
#define KUBECANON_SIEVE_H

#include "normalizers/canon.h"
#include "src/read/parse.h"

/* Borrows `policy`. */
Sieve sieve_for(const Policy *policy, bool has_user_rules);

#endif
