base: &base {a: 1, b: [&n 2, *n]}
&key other: &other {a: 3}
merged:
  a: 0
  <<: [*base, *other]
  *key : 4
  b: 5
  b: 6
