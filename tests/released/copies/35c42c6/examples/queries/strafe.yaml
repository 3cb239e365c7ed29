# Circle the target: a point on a ring around it that is a short step away and can be walked to.
version: 1
query: strafe
parameters:
  ring: 4
generate:
  circle: { around: attack_target, radius: ring, points: 5 }
tests:
  - distance: { to: self }
    keep: { min: 1.5, max: 5 }
  - path_exists: { from: self }
    keep: true
pick: best
