# The benchmark's query. peer/queries.h does the same by hand, so change both or neither.
version: 1
query: vantage
generate:
  grid: { around: self, half_size: 9.5, spacing: 1 }
project: { sideways: 0.5, up: 4, down: 4 }
tests:
  - { path_length: { from: self }, keep: { max: 15 }, score: { curve: inverse, range: [0, 15] } }
  - { line_of_sight: { to: target, item_height: 1.6, context_height: 1.6 }, keep: true }
  - { distance: { to: target }, score: { ideal: 8, range: [0, 30], weight: 2 } }
pick: all
