# Look for a lost target: ground that it could have reached from the last sighting, best where the
# searcher cannot see already, along the way that it was facing, and away from other searchers.
version: 1
query: search
parameters:
  reach: 10
generate:
  pathing_grid: { around: last_seen, max_path: reach, spacing: 2 }
tests:
  - distance: { to: self }
    keep: { min: 3 }
  - path_exists: { from: self }
    keep: true
  - line_of_sight: { to: self }
    score: { curve: inverse, weight: 3 }
  - dot:
      a: { facing: last_seen }
      b: { from: last_seen, to: item }
      flat: true
    score: { range: [-1, 1] }
  - distance: { to: claims }
    score: { of: min, range: [0, 6] }
pick: { near_best: 0.9 }
