# peer/queries.h does the same by hand, so change both or neither.
version: 1
query: cover
generate:
  cover: { radius: 12, spacing: 1.5 }
tests:
  - { distance: { to: target }, keep: { min: 3 } }
  - { line_of_sight: { to: target, item_height: 1, context_height: 1.6 }, keep: false }
  - { path_length: { from: self }, keep: { max: 12 }, score: { curve: inverse, range: [0, 12] } }
pick: all
