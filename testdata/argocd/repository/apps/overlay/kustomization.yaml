resources: [../../base]
namePrefix: prod-
images:
- {name: shop/worker, newTag: "3.1"}
configMapGenerator:
- name: queue
  literals: [DEPTH=20]
