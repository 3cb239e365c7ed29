version: 1
archetype: shaman
tree: rite
targeting: { selector: game.farthest }
actions: { default: spells, poll: tree }
---
version: 1
tree: rite
blackboard: { beats: int, pulses: int, sum: float, spot: point }
root:
  services: [game.pulse: pulses]
  sequence:
    - game.drum: { times: 3, into: beats }
    - game.is_odd: beats
    - set: sum = game.half(beats)
    - query: { run: highest, into: spot }
    - game.walk: spot
    - action
    - game.drum: 1000
---
version: 1
query: highest
generate: { game.row: 5 }
project: false
tests: [{ game.along: 2, keep: { max: 7 }, score: linear }]
---
version: 1
action_set: spells
choose: best
actions:
  barred: { gates: [game.allowed: false], scorers: [game.liking: 1] }
  dull: { scorers: [game.liking: 0.2] }
  hex: { gates: [game.allowed: true], scorers: [game.liking: 0.7] }
