# Nearby cover at a rifle's range, apart from the others.
version: 1
query: front_cover
generate:
  cover_points: { radius: 20 }
tests:
  - influence: { layer: danger }
    keep: { max: 0.05 }
  - distance: { to: target }
    keep: { min: 8 }
    score: { ideal: 18, range: [8, 35] }
  - path_length: { from: self }
    score: { curve: inverse, range: [0, 30] }
  - distance: { to: { allies: { within: 40 } } }
    score: { of: min, range: [0, 4], weight: 0.3 }
---
# Cover well to the side of the line between the squad's start and the target.
version: 1
query: flank_cover
generate:
  cover_points: { around: target, radius: 18 }
tests:
  - influence: { layer: danger }
    keep: { max: 0.05 }
  - dot: { a: { from: target, to: home }, b: { from: target, to: item }, flat: true }
    keep: { min: -0.3, max: 0.5 }
  - distance: { to: target }
    keep: { min: 7 }
  - path_length: { from: self }
    score: inverse
---
# Cover far from the target, near where the squad set out.
version: 1
query: rear_cover
generate:
  cover_points: { around: home, radius: 12 }
tests:
  - distance: { to: target }
    keep: { min: 28 }
  - path_length: { from: self }
    score: inverse
---
version: 1
query: out_of_danger
generate:
  pathing_grid: { max_path: 12, spacing: 1.5 }
tests:
  - influence: { layer: danger }
    score: { curve: inverse, range: [0, 0.5], weight: 3 }
  - path_length: { from: self }
    score: { curve: inverse, range: [0, 12] }
