/* Terraform's Kubernetes provider adds no label or annotation of its own. */
#include "normalizers/deployers/deployers.h"

/* Its server-side applies have defaultFieldManagerName. Other providers write under their program's
 * name, such as terraform-provider-helm_v2.13.0_x5. */
const Deployer terraform_deployer = {
    .managers = "{Terraform,terraform-provider-*}", .applier = "Terraform", .also_patches = true};

/* Its typed resources write under the first word of its user agent. */
const Deployer terraform_typed_deployer = {.managers = "HashiCorp", .also_patches = true};
