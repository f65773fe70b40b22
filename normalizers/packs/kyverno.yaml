# The defaults of Kyverno's policies, the rules that it derives, and the objects that it generates
# Read from kyverno v1.7.0, v1.11.0 and v1.19.0: the API types, pkg/autogen, pkg/policymutation and
# pkg/background.
# Limits: what a policy mutates in other objects is drift, even an image's digest. `kubectl canon
# learn` covers it.
hashVersion: 2
rules:
- group: kyverno.io
  kind: '{PolicyException,{,Cluster}CleanupPolicy}'
  versions: [v2beta1]
  sameAs: kyverno.io/v2
- group: policies.kyverno.io
  kind: '*'
  versions: [v1alpha1, v1beta1]
  sameAs: policies.kyverno.io/v1

# Up to v1.7 it wrote the rules for Pod controllers into the policy, and spelled its default `audit`.
# Up to v1.12 the sections of a rule were Go structs, which are written even when they are empty.
- group: kyverno.io
  kind: '{,Cluster}Policy'
  controllers: [kyverno]
  omitted:
  - .spec.rules[]["{exclude,mutate,generate,validate}"]
  - .spec.rules[].generate["{clone,cloneList}"]
  - .spec.rules[]["{match,exclude}"].resources
  - .spec.rules[]["{match,exclude}"]["{any,all}"][].resources
  filled:
    .metadata.annotations["pod-policies.kyverno.io/autogen-controllers"]:
    - DaemonSet,Deployment,Job,StatefulSet,CronJob
    - none
  overwritten: {.spec.validationFailureAction: {git: null, live: audit}}
- group: kyverno.io
  kind: '{,Cluster}Policy'
  when: {'.metadata.annotations["pod-policies.kyverno.io/autogen-controllers"]': '*'}
  appended: &derived {.spec.rules: [{name: autogen-*}]}
- group: kyverno.io
  kind: '{,Cluster}Policy'
  appended: *derived
  writtenBy: [kyverno]

# What a generate rule made, and Kyverno's own webhooks and certificates.
- group: '*'
  kind: '*'
  when: {'.metadata.labels["generate.kyverno.io/policy-name"]': '?*'}
  generated: true
  unlessDeployed: true
- group: '{,admissionregistration.k8s.io}'
  kind: '{Secret,*WebhookConfiguration}'
  when: {'.metadata.labels["{webhook,cert}.kyverno.io/managed-by"]': kyverno}
  generated: true
  unlessDeployed: true
# It marks the object that a generate rule clones.
- group: '*'
  kind: '*'
  filled: ['.metadata.labels["generate.kyverno.io/clone-source"]']
# Older releases note what they mutated. The mutation itself is drift.
- group: '*'
  kind: '*'
  filled: {'.metadata.annotations["policies.kyverno.io/last-applied-patches"]': '?*'}
# It records the images that it verified. A digest that it adds to one is drift, since a digest that
# git has just dropped looks the same.
- group: '{,apps,batch}'
  kind: '{Pod,Deployment,StatefulSet,DaemonSet,ReplicaSet,Job,CronJob}'
  filled:
    .metadata.annotations["kyverno.io/{verify-images,verify-images-scoped,image-verification-outcomes}"]: '\{*'
