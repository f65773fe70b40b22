#include "normalizers/deployers/deployers.h"

const Deployer fleet_deployer = {.managers = "fleetagent", .creator = "fleetagent"};
