apiVersion: v1
kind: Pod
metadata: {name: web, finalizers: [shop.example/b, shop.example/a]}
spec:
  containers:
  - {name: second, image: "web:1", args: [b, a], env: [{name: B, value: b}, {name: A, value: $(B)}]}
  - {name: first, image: "web:1"}
