# Three agents want the point nearest to one post, and claim what they get.
version: 1
scene: rivals
assets: []
seconds: 1
actors:
  - { name: rival, count: 3, archetype: rival, keys: { centre: [0, 0, 0], post: [0.3, 0, 0.1] } }
---
version: 1
archetype: rival
tree: rival
---
version: 1
tree: rival
blackboard: { centre: point, post: point, spot: point }
root:
  claim: 0.4
  sequence:
    - query: { run: near, into: spot }
    - wait: 9
---
version: 1
query: near
generate:
  grid: { around: centre, half_size: 1, spacing: 1 }
tests:
  - distance: { to: post }
    score: { curve: inverse }
