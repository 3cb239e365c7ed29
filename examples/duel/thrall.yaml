version: 1
archetype: thrall
tree: thrall
targeting: { selector: closest }
movement: { walk: 2.2, run: 4.2 }
---
# Each keeps its slot in the ring while it steps in to strike, so the others do not shuffle.
version: 1
tree: thrall
blackboard:
  foe: actor
root:
  services:
    - track: { target: foe }
  selector:
    - when: is_set(foe)
      hold_slot: { anchor: foe, radius: 3 }
      repeat: forever
      sequence:
        - focus: foe
        - race: [keep_slot, wait: { seconds: 3, deviation: 1.5 }]
        - token: token.attack
          if: distance(self, foe) < 4
          optional: true
          sequence:
            - set_speed: run
            - move_to: { target: foe, within: 1.8 }
            - ability: jab
    - idle
