api-versions:
  git: [kafka.strimzi.io/v1beta2, KafkaTopic, loads, {spec: {partitions: 3}}]
  live: {apiVersion: kafka.strimzi.io/v1}
  hashes: true
  real:
  - git: {spec: {partitions: 6}}
finalizer:
  git: [kafka.strimzi.io/v1, KafkaTopic, loads, {spec: {partitions: 3}}]
  live: {metadata: {finalizers: [strimzi.io/topic-operator]}}
  real:
  - live: {metadata: {finalizers: [example.com/hold]}}
claim:
  made: [v1, PersistentVolumeClaim, data-loads-main-0, {metadata: {labels: {
    app.kubernetes.io/managed-by: strimzi-cluster-operator, strimzi.io/cluster: loads}}}]
  real:
  - live: {metadata: {labels: {app.kubernetes.io/managed-by: null}}}
topic-written-back:
  git: [kafka.strimzi.io/v1beta2, KafkaTopic, loads, {spec: {partitions: 3}}]
  live: {spec: {topicName: loads, config: {}}}
  real:
  - live: {spec: {topicName: cargo}}
  - git: {spec: {topicName: cargo}}
  - live: {spec: {config: {retention.ms: '0'}}}
