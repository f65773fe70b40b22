apiVersion: v1
kind: Pod
metadata:
  finalizers:
  - shop.example/a
  - shop.example/b
  name: web
spec:
  containers:
  - args:
    - b
    - a
    env:
    - name: B
      value: b
    - name: A
      value: $(B)
    image: web:1
    name: second
  - image: web:1
    name: first
