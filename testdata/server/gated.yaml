apiVersion: v1
kind: PodTemplate
metadata: {name: gated-fields}
template:
  spec:
    hostnameOverride: app.example
    hostUsers: false
    containers:
    - name: app
      image: app:1
      restartPolicy: Never
      restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]
      env: [{name: MODE, valueFrom: {fileKeyRef: {volumeName: scratch, path: env, key: MODE}}}]
    volumes:
    - {name: scratch, emptyDir: {}}
    - {name: model, image: {reference: registry.example/model}}
    - {name: pinned, image: {reference: "registry.example/model:3"}}
    - name: trust
      projected:
        sources:
        - clusterTrustBundle: {name: shop, path: ca.crt}
        - podCertificate: {signerName: shop.example/pods, keyType: ED25519, credentialBundlePath: id}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: label-sets}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
    - {operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: [sets]}
  mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{}"}}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: label-sets}
spec: {policyName: label-sets}
---
apiVersion: certificates.k8s.io/v1beta1
kind: ClusterTrustBundle
metadata: {name: shop}
spec:
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    MIIBNDCB56ADAgECAhRJHY+eBnq9Hipocm3aBEs/IuJc9zAFBgMrZXAwDzENMAsG
    A1UEAwwEc2hvcDAgFw0yNjEyMjUyMTU3NDhaGA8yMTI2MTIwMTIxNTc0OFowDzEN
    MAsGA1UEAwwEc2hvcDAqMAUGAytlcAMhAPDJUhOsqgQGq9Lmp4duMtwcp46cmbms
    iJIkz6nbjhK+o1MwUTAdBgNVHQ4EFgQUtNYJYUV6XwHf02myDsbTtpipeyowHwYD
    VR0jBBgwFoAUtNYJYUV6XwHf02myDsbTtpipeyowDwYDVR0TAQH/BAUwAwEB/zAF
    BgMrZXADQQDKgrGmjABNJCWrTYK+itJggcUVXOy8GK63xghKwsT7N/1BQezbMqVF
    hZus+lleDnpjEOlBrp9vEo5DpYyjJqMO
    -----END CERTIFICATE-----
---
apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata: {name: candidate}
spec: {leaseName: leader, binaryVersion: 1.0.0, emulationVersion: 1.0.0, strategy: OldestEmulationVersion}
---
apiVersion: internal.apiserver.k8s.io/v1alpha1
kind: StorageVersion
metadata: {name: orchard.example.groves}
spec: {}
---
apiVersion: storagemigration.k8s.io/v1alpha1
kind: StorageVersionMigration
metadata: {name: groves}
spec:
  resource: {group: orchard.example, version: v1, resource: groves}
---
apiVersion: resource.k8s.io/v1alpha3
kind: DeviceTaintRule
metadata: {name: overheating}
spec:
  deviceSelector: {}
  taint: {key: gpu.example/hot, effect: NoSchedule, timeAdded: "2024-05-06T07:08:09Z"}
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaim
metadata: {name: older-gpu}
spec:
  devices:
    requests:
    - {name: one, deviceClassName: gpu.example, tolerations: [{key: gpu.example/hot}]}
    - {name: either, firstAvailable: [{name: any, deviceClassName: gpu.example}]}
