# peer/queries.h does the same by hand, so change both or neither.
version: 1
query: ring
generate:
  donut: { around: target, inner: 4, outer: 10, rings: 4, points: 24 }
project: { sideways: 0.5, up: 4, down: 4 }
tests:
  - { path_cost: { from: self }, keep: { max: 40 }, score: { curve: inverse, range: [0, 40] } }
pick: all
