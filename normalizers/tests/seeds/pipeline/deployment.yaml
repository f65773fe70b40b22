apiVersion: apps/v1
kind: Deployment
metadata: {name: web, uid: "1", annotations: {deployment.kubernetes.io/revision: "2"}}
spec:
  replicas: 1
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%}}
  template:
    metadata: {creationTimestamp: null, labels: {app: web}}
    spec:
      hostNetwork: false
      serviceAccount: web
      containers:
      - name: web
        image: web:1
        imagePullPolicy: IfNotPresent
        args: []
        ports: [{containerPort: 80, protocol: TCP}]
        resources: {limits: {cpu: 0.5, memory: 1024Mi}, requests: {cpu: null}}
status: {replicas: 1}
