apiVersion: v1
kind: Service
metadata: {name: minimal}
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: storefront, annotations: {}}
spec:
  type: ClusterIP
  sessionAffinity: None
  selector: {tier: web}
  ports:
  - {name: http, port: 80, targetPort: http, protocol: TCP, nodePort: null, appProtocol: http}
  - {name: dns, port: 53, targetPort: 53, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: database}
  ports: [{port: 5432}]
---
apiVersion: v1
kind: Service
metadata: {name: headless-without-selector}
spec: {clusterIP: None}
---
apiVersion: v1
kind: Service
metadata: {name: node-port}
spec:
  type: NodePort
  sessionAffinity: ClientIP
  ipFamilyPolicy: PreferDualStack
  selector: {tier: web}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: v1
kind: Service
metadata: {name: balanced}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  loadBalancerSourceRanges: [192.0.2.0/24]
  ipFamilies: [IPv4]
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  selector: {tier: web}
  ports: [{name: https, port: 443}]
---
apiVersion: v1
kind: Service
metadata: {name: external-address}
spec:
  externalIPs: [192.0.2.7]
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: external-name}
spec: {type: ExternalName, externalName: db.example}
---
apiVersion: v1
kind: Endpoints
metadata: {name: outside}
subsets:
- addresses: [{ip: 192.0.2.9}, {ip: 192.0.2.8, hostname: b}]
  notReadyAddresses: [{ip: 192.0.2.10}]
  ports: [{name: metrics, port: 9100}, {name: api, port: 443}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: outside-1, labels: {kubernetes.io/service-name: outside}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.9], conditions: {ready: true}, hints: {forZones: [{name: a}]}}]
ports: [{port: 443}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: storefront}
spec:
  ingressClassName: edge
  defaultBackend: {service: {name: minimal, port: {number: 80}}}
  tls: [{hosts: [shop.example], secretName: tls}]
  rules:
  - host: shop.example
    http:
      paths:
      - {path: /, pathType: Prefix, backend: {service: {name: storefront, port: {name: http}}}}
      - pathType: ImplementationSpecific
        backend: {resource: {apiGroup: storage.example, kind: Bucket, name: assets}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: edge, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
spec:
  controller: edge.example/controller
  parameters: {apiGroup: edge.example, kind: Settings, name: edge}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny-ingress}
spec: {podSelector: {}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: storefront}
spec:
  podSelector: {matchLabels: {tier: web}}
  ingress:
  - ports: [{port: 8080}, {port: http, protocol: TCP}]
    from: [{namespaceSelector: {}, podSelector: {}}, {ipBlock: {cidr: 192.0.2.0/24, except: []}}]
  egress: [{}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny-all}
spec: {podSelector: {}, policyTypes: [Ingress, Egress], egress: []}
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: extra}
spec: {cidrs: [10.97.0.0/24]}
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: 192.0.2.77}
spec:
  parentRef: {group: edge.example, resource: gateways, name: edge}
