version: 1
archetype: brute
tree: brute
senses:
  sight: { radius: 20, half_angle: 90, detects: hostile }
---
version: 1
mapping: brute_senses
rules:
  - on: seeing
    set: { foe: source }
---
version: 1
tree: brute
blackboard:
  foe: actor
root:
  services:
    - perceive: brute_senses
  selector:
    - when: is_alive(foe)
      sequence:
        - set_speed: run
        - move_to: { target: foe, within: 1.5 }
        - ability: { run: punch, target: foe }
        - wait: 1
    - idle
