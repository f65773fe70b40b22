apiVersion: v1
kind: Secret
metadata:
  name: r
  namespace: mill
stringData:
  user: miller
  word: made-up-one
