# Run from the threats to somewhere far, hidden and reached before any of them could get there.
# If cornered, take whatever is farthest from them.
version: 1
query: flee
parameters:
  reach: 20
generate:
  pathing_grid: { max_path: reach, spacing: 2.5 }
tests:
  - distance: { to: self }
    keep: { min: 4 }
  - reach_before: { rival: threats, margin: 1 }
    keep: true
  - distance: { to: threats }
    score: { of: min, weight: 3 }
  - line_of_sight: { to: threats }
    score: inverse
fallbacks:
  - generate:
      pathing_grid: { max_path: reach, spacing: 2.5 }
    tests:
      - distance: { to: threats }
        score: { of: min }
pick: { near_best: 0.95 }
