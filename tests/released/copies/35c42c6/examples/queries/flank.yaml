# Surround the target as a group: prefer its sides and back, and keep clear of the other attackers
# and of the points that they have claimed.
version: 1
query: flank
parameters:
  ring: 4
generate:
  circle:
    around: attack_target
    radius: ring
    points: 16
    direction: { facing: attack_target }
tests:
  - distance: { to: self }
    keep: { min: 1.5, max: 9 }
    score: { curve: inverse, range: [0, 9], weight: 0.5 }
  - path_exists: { from: self }
    keep: true
  # Full marks from the shoulders back, and none straight ahead.
  - dot:
      a: { facing: attack_target }
      b: { from: attack_target, to: item }
      flat: true
    score: { curve: inverse, range: [0, 1], weight: 2 }
  - distance: { to: { allies: { within: 15, nearest: 8 } } }
    score: { of: min, range: [0, 5] }
  - distance: { to: { claims: { within: 15 } } }
    score: { of: min, range: [0, 5], weight: 1.5 }
  - in_volume: { around: { claims: { within: 15 } }, margin: 0.5 }
    keep: false
pick: best
