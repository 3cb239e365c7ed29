version: 1
archetype: sentry
tree: sentry
senses: { sight: { radius: 12, half_angle: 50 }, hearing: true, damage: true }
threat: {}
targeting: {}
actions: { default: sword, poll: tree }
reactions: shield
---
version: 1
tree: sentry
blackboard:
  state: { type: name, default: calm }
  foe: actor
  spot: point
root:
  selector:
    - name: fight
      when: state == 'fighting'
      restart_on_change: [foe]
      claim: { radius: 1 }
      sequence:
        - query: { run: ahead, into: spot, with: { target: foe } }
        - action
        - move_to: spot
    - name: <b>doze</b>
      wait: 100
---
version: 1
query: ahead
generate:
  grid: { around: self, half_size: 2, spacing: 1 }
tests:
  - distance: { to: target }
    keep: { max: 6.5 }
    score: { curve: inverse, range: [0, 10] }
pick: best
---
version: 1
action_set: sword
actions:
  lunge:
    cooldown: 3
    gates: [token: token.attack]
  stab:
    gates: [distance: { max: 2 }]
---
version: 1
reaction_set: shield
reactions:
  parry: { cooldown: 5 }
rules:
  swing: { stimulus: stimulus.attack_telegraphed, links: parry }
