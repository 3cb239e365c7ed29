# A place to shoot from: in sight of the target, about the ideal range from it, high up, and soon
# reached without running through a friend's line of fire.
version: 1
query: vantage
parameters:
  ideal_range: 8
  reach: 15
generate:
  pathing_grid: { max_path: reach, spacing: 1.5 }
tests:
  - line_of_sight: { to: target }
    keep: true
  - crosses_line_of_fire: { shooters: { allies: { nearest: 4 } }, target: target }
    keep: false
  - distance: { to: target }
    score: { ideal: ideal_range, range: [0, 30], weight: 4 }
  - distance: { to: target, mode: height }
    score: { range: [-3, 3] }
  - path_length: { from: self }
    keep: { max: reach }
    score: { curve: inverse, range: [0, reach] }
pick: best
