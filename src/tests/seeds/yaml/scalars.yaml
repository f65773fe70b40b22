words: [yes, No, ~, 0644, 0x1F, 0b-11, 1_000, 1e3, .5, 1:30, 2024-01-02, 18446744073709551615]
on: !!str 1
1.5: !!float "2"
? !!binary aGk=
: "tab\t \u2028 \0 \xe9"
kept: |+
   indented

folded: >-
  one
  two
'it''s': "a: b #c"
