apiVersion: batch/v1
kind: Job
metadata:
  name: generated
  labels: &generated
    app: migrate
    batch.kubernetes.io/controller-uid: 6f1c0a52
    batch.kubernetes.io/job-name: generated
    controller-uid: 6f1c0a52
    job-name: generated
spec:
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: 6f1c0a52}}
  template:
    metadata: {labels: *generated}
    spec: {restartPolicy: Never, containers: [{name: main, image: "migrate:1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: manual}
spec:
  manualSelector: true
  selector: {matchLabels: {controller-uid: 6f1c0a52}}
  template:
    metadata: {labels: {controller-uid: 6f1c0a52, job-name: manual}}
    spec: {restartPolicy: Never, containers: [{name: main, image: "migrate:1"}]}
