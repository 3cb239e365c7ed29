# Hide from the threats behind a nearby wall. With no such wall, settle for any hidden ground.
version: 1
query: take_cover
parameters:
  reach: 12
  crouch_height: 1
generate:
  cover: { radius: reach, spacing: 1.5 }
tests:
  - line_of_sight: { to: threats, item_height: crouch_height }
    keep: false
  # The wall must lie between the point and each threat.
  - dot:
      a: { facing: item }
      b: { from: threats, to: item }
      flat: true
    keep: { min: 0.2 }
    score: { range: [0, 1] }
  - distance: { to: threats }
    keep: { min: 3 }
  - path_length: { from: self }
    keep: { max: reach }
    score: { curve: inverse, range: [0, reach], weight: 2 }
  - in_volume: { around: claims, margin: 0.5 }
    keep: false
fallbacks:
  - generate:
      pathing_grid: { max_path: reach, spacing: 2 }
    tests:
      - line_of_sight: { to: threats, item_height: crouch_height }
        keep: false
      - distance: { to: self }
        score: { curve: inverse, range: [0, reach] }
pick: best
