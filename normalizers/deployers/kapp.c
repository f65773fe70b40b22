#include "normalizers/deployers/deployers.h"

/* It sets no field manager, so the server takes the name of its program. */
const Deployer kapp_deployer = {.managers = "kapp", .creator = "kapp"};
