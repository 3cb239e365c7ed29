version: 1
archetype: champion
tree: champion
leash: 20
senses:
  sight: { radius: 20, half_angle: 120, detects: hostile }
  damage:
targeting: { selector: closest }
actions: { default: swordplay }
reactions: champion_answers
movement: { walk: 1.8, run: 4.2 }
---
# The tree only keeps the distance. The action set decides when to strike, and with what.
version: 1
tree: champion
blackboard:
  foe: actor
root:
  services:
    - track: { target: foe }
  selector:
    - when: is_set(foe) and not past_leash(foe)
      repeat: forever
      sequence:
        - focus: foe
        - set_speed: run
        - move_to: { target: foe, within: 2 }
          optional: true
        - wait: 0.2
    - name: go home
      hold_tag: action.blocked
      sequence: [clear_focus, set_speed: run, move_to: home(), idle]
---
version: 1
action_set: swordplay
choose: weighted
recovery: 1
actions:
  leap:
    cooldown: 8
    gates: [distance: { min: 4.5, max: 7 }, room_to_lunge: { distance: 4 }]
  slash:
    weight: 2
    gates: { distance: { max: 2.6 } }
    windows:
      combo: { follow_ups: backhand, chance: 0.8, delay: 0.05, deviation: 0.15 }
  backhand:
    automatic: false
    windows:
      combo: { follow_ups: [thrust, overhead], chance: 0.7 }
  thrust: { automatic: false }
  overhead: { automatic: false, recovery: 1.6 }
  false_overhead:
    weight: 4
    cooldown: 9
    gates: { distance: { max: 2.6 } }
    feint: { after: 0.45, into: thrust }
---
version: 1
reaction_set: champion_answers
reactions:
  punish: { priority: 1, gates: { source_distance: { max: 7 } } }
  parry: { cooldown: 6, gates: { incoming_angle: { half_angle: 60 } } }
rules:
  heal: { stimulus: stimulus.heal, links: punish }
  blow: { stimulus: stimulus.attack_telegraphed, links: parry }
