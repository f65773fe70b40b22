apiVersion: v1
kind: A
spec:
  a: |+
    kept

  b: c
  "é": 'd'
  b: again
  e:
  - f
  - "g" # h
  - |
    i
  - j: k
    l: m
    n:
      o: {}
      p: q
    r: s
  t:
  u: v
  ? w
  : - x
  y1: z
  naïve: 1
  longer: 2 # c
  empty: {}
  true: ~
