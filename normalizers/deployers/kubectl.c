#include "normalizers/deployers/deployers.h"

const Deployer kubectl_deployer = {
    .managers = "kubectl*", .applier = "kubectl", .creator = "kubectl-create"};
