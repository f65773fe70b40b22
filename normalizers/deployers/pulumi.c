#include "normalizers/deployers/deployers.h"

/* See fieldManagerName in pulumi-kubernetes: its server-side applies have a random suffix. */
const Deployer pulumi_deployer = {.managers = "pulumi-*kubernetes*", .also_patches = true};
