version: 1
archetype: sapper
tree: advance
---
version: 1
tree: advance
root:
  - set_speed: run
  - move_to: { target: [13, 0, 0], within: 2 }
  - log: is past the gatehouse
  - { retry: forever, sequence: [wait: 0.3, move_to: { target: [22, 0, 0], within: 2 }] }
  - log: is through the wall
  - { retry: forever, sequence: [wait: 0.3, move_to: { target: [38, 0.2, 0], within: 2 }] }
  - log: is on the terrace
  - idle
