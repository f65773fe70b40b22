apiVersion: batch/v1
kind: Job
metadata:
  name: generated
spec:
  template:
    metadata:
      labels:
        app: migrate
    spec:
      containers:
      - image: migrate:1
        name: main
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: manual
spec:
  manualSelector: true
  selector:
    matchLabels:
      controller-uid: 6f1c0a52
  template:
    metadata:
      labels:
        controller-uid: 6f1c0a52
        job-name: manual
    spec:
      containers:
      - image: migrate:1
        name: main
      restartPolicy: Never
