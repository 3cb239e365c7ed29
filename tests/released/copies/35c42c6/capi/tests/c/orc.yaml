version: 1
archetype: orc
tree: chase
senses: { sight: { radius: 30, half_angle: 180, detects: hostile }, hearing: { range: 20 }, damage: }
targeting:
actions: { default: swings, poll: tree }
---
version: 1
tree: chase
blackboard: { foe: actor, beat: route, gift: int }
root:
  services: [track: { target: foe }]
  selector:
    - when: is_alive(foe)
      sequence: [set_speed: run, move_to: { target: foe, within: 1.5 }, action, wait: { seconds: 0.3, deviation: 0.2 }]
    - wait_for_event: { event: present, into: gift }
---
# It does only what the game tells it to.
version: 1
archetype: puppet
senses: { damage: , hearing: { range: 20 } }
threat: { margin: 1.1 }
targeting: { roles: parts }
actions: { default: swings, poll: tree }
reactions: guards
---
version: 1
action_set: swings
actions:
  swing: { gates: { token: token.attack }, cooldown: 0.3 }
---
version: 1
action_set: rage
actions: { smash: { cooldown: 5 } }
---
version: 1
reaction_set: guards
reactions:
  parry: { category: defence }
rules:
  blow: { stimulus: stimulus.attack_telegraphed, links: parry }
---
version: 1
role_set: parts
roles: [{ tag: role.front, limit: 1, priority: 1 }, { tag: role.rear }]
---
version: 1
query: flee
parameters: { range: 4 }
generate: { circle: { around: self, radius: range, points: 8 } }
project: false
tests: [{ distance: { to: danger }, score: linear }]
