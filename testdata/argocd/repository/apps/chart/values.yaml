replicas: 1
image: {tag: "1.4"}
extra: {}
