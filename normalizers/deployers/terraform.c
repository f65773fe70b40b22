/* Terraform's Kubernetes provider adds no label or annotation of its own. */
#include "normalizers/deployers/deployers.h"

/* Its server-side applies have defaultFieldManagerName, and other providers their program's name.
 */
const Deployer terraform_deployer = {
    .managers = "[Tt]erraform*", .applier = "Terraform", .also_patches = true};

/* Its typed resources write under the first word of its user agent. */
const Deployer terraform_typed_deployer = {.managers = "HashiCorp", .also_patches = true};
