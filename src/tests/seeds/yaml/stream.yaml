# comment
--- # first
a: 1
...
---
---
{b: [c, {d: e}]}
