/* The defaults that depend on other fields. by_hand.toml says which fields have them, and why.
 * A result is static, borrowed from the object, or made in the arena. */
#ifndef KUBECANON_COMPUTED_DEFAULTS_H
#define KUBECANON_COMPUTED_DEFAULTS_H

#include "src/schema/schema.h"

/* Pods */
ComputedDefault default_image_pull_policy, default_volume_pull_policy, default_empty_dir;
ComputedDefault default_stop_signal;

/* Workloads */
ComputedDefault default_rolling_update, default_stateful_set_strategy;
ComputedDefault default_daemon_set_max_unavailable;
ComputedDefault default_completions, default_parallelism, default_backoff_limit;
ComputedDefault default_pod_replacement_policy;

/* Networking */
ComputedDefault default_target_port, default_allocate_node_ports, default_external_traffic_policy;
ComputedDefault default_ip_family_policy, default_ip_families, default_cluster_ips;
ComputedDefault default_policy_types;

/* RBAC, CRDs and device claims */
ComputedDefault default_subject_group, default_list_kind, default_singular;
ComputedDefault default_allocation_mode, default_device_count;

#endif
