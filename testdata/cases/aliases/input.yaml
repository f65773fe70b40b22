apiVersion: v1
kind: Pod
metadata: {name: old-name}
spec: {serviceAccount: web, containers: [{name: main, image: "web:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: both-names}
spec: {serviceAccount: ignored, serviceAccountName: web, containers: [{name: main, image: "web:1"}]}
